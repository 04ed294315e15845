"""What the steps find, as the State holds it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from engines.arrays import Floats, Ints
from engines.comparison import Comparison, Comparisons
from engines.kmeans import KMeansFit
from engines.mixture.repair import Step
from engines.mixture.search import MixtureFit
from engines.piecewise import Regressions
from engines.predictors import MembershipModel, Predictor
from engines.trust.agreement import SecondOpinion
from engines.trust.classification import Classification, Silhouettes
from engines.trust.dependence import Dependence
from engines.trust.ratio_test import RatioTest
from engines.trust.slices import Slices
from engines.trust.stability import Stability
from engines.varclus import VariableClusters
from wizard.flow.material import Material


@dataclass(frozen=True, eq=False)
class Trial:
    """The best fit at one k."""

    fit: MixtureFit | KMeansFit
    criterion: str
    clarity: Classification | None = None
    likeliest: Ints | None = None  # a mixture's class for each distinct row

    def labels(self, material: Material) -> Ints:
        """Each used row's class."""
        return self.fit.labels if isinstance(self.fit, KMeansFit) else np.asarray(self.likeliest)[material.position]

    @property
    def k(self) -> int:
        return self.fit.k

    @property
    def mixture(self) -> MixtureFit | None:
        return self.fit if isinstance(self.fit, MixtureFit) else None

    @property
    def usable(self) -> bool:
        fit = self.fit
        return fit.sound if isinstance(fit, MixtureFit) else fit.converged and not fit.too_few_distinct_rows

    @property
    def score(self) -> float:
        """The governing criterion; infinite for a fit that it must not choose."""
        value = getattr(self.fit, self.criterion)
        return value if self.usable and value is not None else float("inf")

    def figures(self) -> dict[str, Any]:
        fit = self.fit
        run = {"starts": fit.starts, "starts_at_best": fit.starts_at_best, "converged": fit.converged}
        if isinstance(fit, KMeansFit):
            return {"k": fit.k, "within_ss": fit.within_ss, "rsq": fit.rsq, "cic": fit.cic, **run}
        return {
            "k": fit.k,
            "loglik": fit.loglik,
            "n_parameters": fit.model.n_parameters,
            **{name: getattr(fit, name) for name in ("aic", "bic", "sabic", "caic")},
            **{name: getattr(self.clarity, name) for name in ("icl", "entropy", "smallest_share")},
            "covariance": fit.model.covariance,
            **run,
            "collapsed": fit.collapsed,
        }


@dataclass(frozen=True, eq=False)
class Search:
    k: int  # the next to be fitted, or the last
    trials: tuple[Trial, ...] = ()
    criterion_k: int | None = None
    advised_k: int | None = None  # the criterion's, unless another k shows clearly more distinct groups
    chosen_k: int | None = None
    groups: Mapping[int, int] = field(default_factory=dict)  # the distinct groups at each k, where they were counted
    hint_k: int | None = None  # a k that all but shows more distinct groups
    confirmed: bool = False  # a repaired table showed that more classes would not help

    def trial(self, k: int | None) -> Trial | None:
        return next((trial for trial in self.trials if trial.k == k), None)

    def with_trial(self, new: Trial) -> "Search":
        trials = [new, *(trial for trial in self.trials if trial.k != new.k)]
        return replace(self, trials=tuple(sorted(trials, key=lambda trial: trial.k)))

    @property
    def current(self) -> Trial | None:
        return self.trial(self.k)

    @property
    def eligible(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.score < float("inf")]

    @property
    def best(self) -> Trial | None:
        return min(self.eligible, key=lambda trial: trial.score, default=None)

    @property
    def still_decreasing(self) -> bool:
        """Whether no sound fit with more classes has shown the best k to be a minimum."""
        return not self.confirmed and self.best is next(reversed(self.eligible), None)

    def best_by(self, criterion: str) -> int | None:
        fits = [trial.mixture for trial in self.eligible if trial.mixture]
        return min(fits, key=lambda fit: getattr(fit, criterion)).k if fits else None


@dataclass(frozen=True, eq=False)
class Repair:
    """`plan` makes the model fit; `others` are further single remedies; `chosen` are those to apply."""

    plan: tuple[Step, ...]
    others: tuple[Step, ...]
    chosen: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Assessment:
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

    def by_variable(self) -> Iterator[tuple[str, tuple[str, ...], Predictor]]:
        return self.variables.beside(self.model)


@dataclass(frozen=True, eq=False)
class Regressed:
    y_name: str
    x_name: str
    y: Floats
    x: Floats
    found: Regressions


@dataclass(frozen=True, eq=False)
class Grouping:
    names: tuple[str, ...]
    clusters: VariableClusters

    @property
    def representatives(self) -> list[str]:
        return [self.names[j] for j in self.clusters.representatives]
