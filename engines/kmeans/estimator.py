"""Our k-means as a scikit-learn estimator, in the data's own units."""

from typing import Any

from engines.core.arrays import Floats
from engines.core.scaling import Scaling
from engines.core.space import Space


def pipeline(centres: Floats, scaling: Scaling, space: Space | None = None) -> Any:
    """A pipeline that scales the rows and finds the nearest centre."""
    from sklearn.cluster import KMeans
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    # Two rows with exactly this mean and deviation, and k rows that are their own centres, give the fitted state.
    scaler = StandardScaler().fit([scaling.centre - scaling.scale, scaling.centre + scaling.scale])
    placing = [FunctionTransformer(space.of_cells)] if space else []
    return make_pipeline(*placing, scaler, KMeans(len(centres), init=centres, n_init=1).fit(centres))
