"""What is found about the clusters once they have been chosen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engines.core.arrays import Floats, Ints
from engines.follow_up.comparison import Comparison, Comparisons
from engines.follow_up.predictors import MembershipModel, Term
from engines.regression.piecewise import Regressions
from engines.trust.agreement import SecondOpinion
from engines.trust.classification import Silhouettes
from engines.trust.dependence import Dependence
from engines.trust.ratio_test import RatioTest
from engines.trust.slices import Slices
from engines.trust.stability import Stability


@dataclass(frozen=True, eq=False)
class Assessment:
    doubtful_share: float | None  # of the rows: those that might as well be in another cluster
    average_posterior: tuple[float | None, ...] | None
    silhouettes: Silhouettes | None
    dependence: Dependence | None
    slices: Slices | None
    outlying_rows: Ints  # among the used rows, worst first
    outlier_scores: Floats


@dataclass(frozen=True, eq=False)
class Resampling:
    stability: Stability | None
    ratio_test: RatioTest | None
    second_opinion: SecondOpinion | None


@dataclass(frozen=True)
class Outside:
    """Variables that played no part in making the clusters."""

    continuous: tuple[str, ...]
    categorical: Mapping[str, tuple[str, ...]]  # with their levels

    def beside(self, found: Comparisons | MembershipModel) -> Iterator[tuple[str, tuple[str, ...], Any]]:
        """Each variable's name, levels and result."""
        yield from ((name, (), each) for name, each in zip(self.continuous, found.continuous, strict=False))
        yield from ((*item, each) for item, each in zip(self.categorical.items(), found.categorical, strict=False))


@dataclass(frozen=True, eq=False)
class Compared:
    variables: Outside
    found: Comparisons
    corrected: bool  # for classification error

    def by_variable(self) -> Iterator[tuple[str, tuple[str, ...], Comparison]]:
        return self.variables.beside(self.found)


@dataclass(frozen=True, eq=False)
class Predicted:
    variables: Outside
    model: MembershipModel
    corrected: bool

    def by_variable(self) -> Iterator[tuple[str, tuple[str, ...], Term]]:
        return self.variables.beside(self.model)


@dataclass(frozen=True, eq=False)
class Regressed:
    y_name: str
    x_name: str
    y: Floats
    x: Floats
    found: Regressions
