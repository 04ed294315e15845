"""The robust mixture as a fitted scikit-learn estimator, in the data's own units."""

from sklearn.base import BaseEstimator

from engines.core.arrays import Floats, Ints
from engines.core.space import Space
from engines.robust.climb import Components


class RobustMixture(BaseEstimator):
    def __init__(self, space: Space, components: Components) -> None:
        self.space, self.components = space, components

    def predict_proba(self, cells: Floats) -> Floats:
        return self.components.membership(self.space.of_cells(cells))

    def predict(self, cells: Floats) -> Ints:
        return self.predict_proba(cells).argmax(axis=1)
