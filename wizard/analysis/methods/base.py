"""What a method must supply: one entry in `METHODS`, a `Fit`, and a `Rule` for new rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.distances import as_points, square_distances
from engines.core.progress import Pending, Tick, known
from engines.core.space import Space
from engines.mixture.inference import Inference
from engines.structure.merging import Rule as GapRule
from engines.structure.traits import Traits
from engines.trust.agreement import SecondOpinion, second_opinion
from engines.trust.dependence import Dependence
from engines.trust.goodness import Goodness
from engines.trust.outliers import distant_rows
from engines.trust.ratio_test import RatioTest
from engines.trust.slices import Slices
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.flow.settings import Settings
from wizard.helper import beside
from wizard.locales import Message

SEED_STRIDE = 1_000_003  # keeps the seeds of further starts clear of those that a user would type

Placed = tuple[Ints, Floats | None]
"""Each row's class from 0, or -1 if it has nothing to go on; and its membership (n, k), if the method gives one."""


@dataclass(frozen=True, eq=False)
class Task:
    """What a method works from."""

    table: Prepared
    settings: Settings
    seed: int
    to_beat: float = np.inf  # the best score at another k; a fit that cannot reach it need not be exact

    @property
    def for_a_paper(self) -> bool:
        return self.settings["purpose"] == "model"

    @property
    def for_segments(self) -> bool:
        return self.settings["purpose"] == "segment"

    @property
    def evened(self) -> bool:
        return self.table.abundances or (self.settings["even_out"] and self.table.has_variables)

    @property
    def gap_rule(self) -> GapRule:
        return GapRule(*(self.settings[name] for name in ("gap_z", "outlier_share", "min_group_rows")))


@dataclass(frozen=True, eq=False)
class ItemKinds:
    kinds: bool
    traits: Traits | None  # the closest contest with continuous traits, if any was held


@dataclass(frozen=True)
class Joining:
    items: tuple[int, int]
    bundles: tuple[tuple[int, ...], ...]  # all of them, with these two in one
    k: int
    gain: float  # in the criterion


class Rule(msgspec.Struct, frozen=True):
    """Plain JSON, stored in model.json."""

    def place(self, rows: Encoded) -> Placed:
        raise NotImplementedError


class Fit(ABC):
    """One method's division of a table into k classes. Only the abstract parts must be written; the rest suit most."""

    method: str  # as it is reported
    space: Space | None = None  # in which its rule takes the rows, if not as they stand
    criteria: ClassVar[tuple[str, ...]] = ()  # the figures that can choose k, lower being better
    stops_early: ClassVar[bool] = False  # whether its criterion may turn upwards before the groups are all found
    is_model: ClassVar[bool] = False  # whether it spends classes on the shape of a group, so that they may be joined
    resampled_rows: ClassVar[int] = 10_000  # at most

    @property
    def entry(self) -> str:
        """Its name in `METHODS`."""
        return self.method

    @property
    @abstractmethod
    def k(self) -> int: ...

    @abstractmethod
    def classify(self, table: Prepared, tick: Tick) -> Placed:
        """The rows that it was fitted to."""

    @abstractmethod
    def reordered(self, order: Ints) -> Self:
        """With class `order[c]` as class c."""

    @abstractmethod
    def refits(self, task: Task, rows: Ints, counts: Floats, seed: int) -> Sequence[Ints]:
        """The classes of all the `rows` (m,) under a fit to each of R resamples of them, given as `counts` (R, m)."""

    @abstractmethod
    def rule(self, table: Prepared) -> Rule: ...

    @abstractmethod
    def describe(self, task: Task) -> Iterator[Message]:
        """The sentences of a methods section that say how it was fitted."""

    # ------------------------------------------------------------ Choosing k

    def figures(self) -> Mapping[str, Any]:
        """A line of the table of fits, with a value for each of `criteria`."""
        return {"k": self.k}

    @property
    def criterion(self) -> str | None:
        return next(iter(self.criteria), None)

    @property
    def fault(self) -> str | None:
        """Why it must not be chosen: `collapsed` or `unconverged`."""
        return None

    @property
    def score(self) -> float:
        """The governing criterion; infinite for a fit that it must not choose."""
        value = self.figures().get(self.criterion or "")
        return float("inf") if self.fault or value is None else value

    def labels(self, table: Prepared) -> Ints:
        return self.classify(table, lambda _: None)[0]

    def surveyed_labels(self, table: Prepared) -> Ints:
        return self.labels(table)[table.survey.sample.source]

    def with_more_starts(self, task: Task, tick: Tick) -> Self:
        raise WizardError("walk.no_starts", method=self.method)

    def with_splits(self, task: Task, smaller: "Fit | None", tick: Tick) -> Self:
        return self

    def finished(self, task: Task, tick: Tick) -> Self:
        """Converged as tightly as a reported fit should be."""
        return self

    def tested(self, task: Task, smaller: "Fit | None", tick: Tick) -> Self:
        """With the tests that a paper reports."""
        return self

    @property
    def ratio_p(self) -> float | None:
        return None

    def goodness(self, table: Prepared) -> Goodness | None:
        return None

    def inference(self, task: Task) -> Inference | None:
        return None

    def by_structure(self) -> Mapping[str, float | None]:
        """The criterion under each covariance structure, if each was searched in full."""
        return {}

    def explain_figures(self, task: Task) -> Iterator[Message]:
        return iter(())

    def kinds_by_items(self, task: Task, groups: Ints, tick: Tick) -> "ItemKinds":
        """Whether its classes are kinds where no gap shows them, given the surveyed rows' `groups` that gaps show."""
        return ItemKinds(False, None)

    def better_with_joined_items(self, task: Task, smaller: Sequence["Fit"], tick: Tick) -> "Joining | None":
        """The pair of items, if any, whose dependence would let this k or one of the `smaller` fit better."""
        return None

    # ------------------------------------------------------------ Checks

    def distances(self, table: Prepared, rows: Ints, tick: Tick) -> Floats:
        """The square matrix of distances among some rows, as this method measures them."""
        table = table.seen_in(self.space)
        return square_distances(as_points(table.scaled[rows], table.encoded.codes[rows]), tick=tick)

    # The next three only begin their work, so that it can go on beside the resampling.

    def second_opinion(self, task: Task, labels: Ints) -> Pending[SecondOpinion | None]:
        table = task.table.seen_in(self.space)
        asked = partial(
            second_opinion, table.scaled, table.encoded.codes, labels, weights=table.encoded.weights, seed=task.seed
        )
        return beside(asked, len(labels))

    def ratio_test(self, task: Task, smaller: "Fit | None") -> Pending[RatioTest | None]:
        return known(None)

    def calibrated(self, task: Task, found: Dependence | None) -> Pending[Dependence | None]:
        return known(found)

    def outliers(self, task: Task, labels: Ints, tick: Tick) -> tuple[Ints, Floats]:
        """The used rows that fit no cluster, worst first, and how unusual each is."""
        if not task.table.p:
            return np.empty(0, np.intp), np.empty(0)
        found = distant_rows(task.table.scaled, labels, weights=task.table.encoded.weights, seed=task.seed, tick=tick)
        return found.index, found.scores

    def dependence(self, task: Task, tick: Tick) -> Dependence | None:
        return None

    def slices(self, table: Prepared) -> Slices | None:
        return None

    # ------------------------------------------------------------ Export

    def to_sklearn(self, table: Prepared) -> Any:
        raise WizardError("session.no_sklearn", method=self.method)

    def to_stepmix(self) -> Any:
        raise WizardError("session.no_stepmix", method=self.method)


@dataclass(frozen=True)
class Method:
    """`title` names it within a sentence."""

    title: Message
    fit: Callable[[Task, int, Tick], Fit]
    rule: Any  # the type of the rules that its fits give


def unused_items(table: Prepared, space: Space | None) -> list[str]:
    return [name for item, name in enumerate(table.encoded.categorical_names) if space and item not in space.item]


def distances_described(table: Prepared, space: Space | None) -> Iterator[Message]:
    """What was done about units, skew, items and missing cells before rows were compared."""
    if space and (space.powers != 1).any():
        yield Message("results.paper_evened")
    if space and space.hellinger:
        yield Message("results.paper_hellinger")
    elif table.p and (table.standardize or space):
        yield Message("results.paper_standardised")
    if space and space.axes.size:
        yield Message("results.paper_axes", axes=space.axes.shape[1])
    elif space and space.reach:
        yield Message("results.paper_clipped", reach=space.reach)
    if space and len(space.item):
        yield Message("results.paper_items_scored")
    if unused := unused_items(table, space):
        yield Message("results.paper_items_unrelated", names=unused)
    if table.encoded.incomplete and not (space and space.hellinger):
        yield Message("results.paper_missing_filled" if space else "results.paper_missing_distance")
