"""The divisions to choose from: a search over k, or a tree."""

from dataclasses import dataclass, replace

from engines.hierarchical.history import History
from engines.hierarchical.tree import Tree
from engines.mixture.repair import Remedy
from wizard.analysis.methods.base import Fit, Joining

MOST_CLUSTERS = 50  # past this, nobody could read the result, and a flow that gets there has run away


@dataclass(frozen=True, eq=False)
class Search:
    k: int  # the next to be fitted, or the last
    fits: tuple[Fit, ...] = ()  # the best at each k
    criterion_k: int | None = None
    chosen_k: int | None = None
    joining: Joining | None = None  # a pair of items whose dependence would make a better model
    confirmed: bool = False  # a repaired table showed that more classes would not help

    def at(self, k: int | None) -> Fit | None:
        return next((fit for fit in self.fits if fit.k == k), None)

    def with_fit(self, new: Fit) -> "Search":
        fits = [new, *(fit for fit in self.fits if fit.k != new.k)]
        return replace(self, fits=tuple(sorted(fits, key=lambda fit: fit.k)))

    @property
    def current(self) -> Fit | None:
        return self.at(self.k)

    @property
    def eligible(self) -> list[Fit]:
        return [fit for fit in self.fits if fit.score < float("inf")]

    @property
    def best(self) -> Fit | None:
        return min(self.eligible, key=lambda fit: fit.score, default=None)

    @property
    def chosen(self) -> Fit | None:
        """Or the best, until one has been chosen."""
        return self.at(self.chosen_k) or self.best

    @property
    def at_last_fit(self) -> bool:
        """Whether no sound fit with more classes has shown the best k to be a minimum."""
        return not self.confirmed and self.best is next(reversed(self.eligible), None)

    @property
    def exhausted(self) -> bool:
        """Whether the best k is the last because the table cannot support one more."""
        return self.at_last_fit and (self.current is None or self.current is not self.best)

    @property
    def still_decreasing(self) -> bool:
        return self.at_last_fit and not self.exhausted

    def best_by(self, criterion: str) -> int | None:
        scores = {fit.k: fit.figures()[criterion] for fit in self.eligible if criterion in fit.figures()}
        return min(scores, key=scores.__getitem__, default=None)


@dataclass(frozen=True, eq=False)
class Repair:
    """`plan` makes the model fit; `others` are further single remedies; `chosen` are those to apply."""

    plan: tuple[Remedy, ...]
    others: tuple[Remedy, ...]
    chosen: tuple[Remedy, ...]


@dataclass(frozen=True, eq=False)
class Grown:
    tree: Tree
    history: History


@dataclass(frozen=True, eq=False)
class Threshold:
    """Where a tree is to be cut."""

    k: int
    height: float
    suggested_k: int
    fixed: bool  # by the user
