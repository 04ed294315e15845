"""Everything a walk knows at one moment, in four parts. Changing one part forgets those after it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.structure.merging import Gaps
from engines.varclus.splitting import VariableClusters
from wizard.analysis.advice import Advice, Structure
from wizard.analysis.candidates import Grown, Repair, Search, Threshold
from wizard.analysis.findings import Assessment, Compared, Predicted, Regressed, Resampling
from wizard.analysis.matrices import Matrix
from wizard.analysis.methods.base import Task
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.predictor import EarlierNames
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution
from wizard.data.dataset import Dataset
from wizard.data.roles.families import Families
from wizard.data.screen.question import Concern
from wizard.data.table import Table
from wizard.data.transforms.edits import Edit
from wizard.errors import WizardError
from wizard.flow.schema import Remark, Trust
from wizard.flow.settings import Settings
from wizard.flow.walk import Answers
from wizard.locales import Message

T = TypeVar("T")
Finding = Literal["distinct", "overlapping", "continuum"]
SAME_CASES = 0.8  # of those in either of two clusters are in both, if a name is to pass from one to the other
WORST_FIRST: tuple[Trust, ...] = ("weak", "tentative", "solid")


@dataclass(frozen=True, eq=False)
class Request:
    """What is given at the start."""

    table: Table
    settings: Settings = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    seed: int = 0
    answers: Answers = field(default_factory=dict)
    earlier_names: EarlierNames | None = None  # of the analysis whose answers are applied
    notices: tuple[Message, ...] = ()  # what of that analysis could not be carried over


@dataclass(frozen=True, eq=False)
class Grouping:
    """Clusters of variables."""

    names: tuple[str, ...]
    clusters: VariableClusters

    @property
    def representatives(self) -> list[str]:
        return [self.names[j] for j in self.clusters.representatives]


@dataclass(frozen=True, eq=False)
class Data:
    """The table, and what was done to get it ready."""

    dataset: Dataset | None = None
    reshaped: Dataset | None = None  # with one row for each case, while that is only advised
    unproposed: Dataset | None = None  # before its roles were proposed
    families: Families | None = None  # where several could define the groups
    matrix: Matrix | None = None
    concerns: tuple[Concern, ...] = ()
    prepared: Prepared | None = None
    advice: Advice | None = None  # while the user's answers follow it
    grouping: Grouping | None = None
    unrepaired: "State | None" = None  # the search as it stood before the latest repair
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True, eq=False)
class Candidates:
    search: Search | None = None
    repair: Repair | None = None
    grown: Grown | None = None
    threshold: Threshold | None = None
    structure: Structure | None = None
    taken: Solution | None = None  # from the shortlist


@dataclass(frozen=True, eq=False)
class Chosen:
    classes: Solution | None = None  # before any joining
    fixed: bool = False  # the user set their number
    solution: Solution | None = None  # the division that is handed over


@dataclass(frozen=True, eq=False)
class Found:
    portrayal: Portrayal | None = None
    gaps: Gaps | None = None  # between the parts of the solution
    recurrence: dict[str, Floats] | None = None
    assessment: Assessment | None = None
    resampling: Resampling | None = None
    remarks: tuple[Remark, ...] = ()
    compared: Compared | None = None
    predicted: Predicted | None = None
    regressed: Regressed | None = None
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True, eq=False)
class Named:
    """The cases to which the user gave a name."""

    name: str
    table: Table
    rows: Ints

    def is_among(self, table: Table, rows: Ints) -> bool:
        """Whether these cases are much the same ones."""
        shared = len(np.intersect1d(self.rows, rows, assume_unique=True))
        return table.n_rows == self.table.n_rows and shared >= SAME_CASES * (len(self.rows) + len(rows) - shared)


@dataclass(frozen=True, eq=False)
class State:
    """Steps and answers return a new one, and never change one."""

    request: Request
    first_settings: Settings
    settings: Settings
    overridden: frozenset[str] = frozenset()  # the settings whose question the user answered against the advice
    data: Data = field(default_factory=Data)
    candidates: Candidates = field(default_factory=Candidates)
    chosen: Chosen = field(default_factory=Chosen)
    found: Found = field(default_factory=Found)
    named: tuple[Named, ...] = ()  # earlier clusters, the latest last

    def with_data(self, *notices: Message, **changes: Any) -> "State":
        said = tuple(dict.fromkeys((*self.data.notices, *notices)))
        return self._afresh(data=replace(self.data, notices=said, **changes), candidates=Candidates(), chosen=Chosen())

    def with_candidates(self, **changes: Any) -> "State":
        return self._afresh(candidates=replace(self.candidates, **changes), chosen=Chosen())

    def without_advice(self) -> "State":
        """And without the settings that came of following it."""
        first = {name: self.first_settings[name] for name in ("covariance", "even_out")}
        return self.with_data(advice=None).with_settings(**first) if self.data.advice else self

    def without_ordering(self) -> "State":
        """For a method that takes ratings as scores, of which the notice of their order would be untrue."""
        notices = tuple(notice for notice in self.data.notices if notice != Message("walk.ordered"))
        return replace(self, data=replace(self.data, notices=notices))

    def with_structure(self, structure: Structure, **changes: Any) -> "State":
        """It describes the table, so what has been chosen stands."""
        return replace(self, candidates=replace(self.candidates, structure=structure, **changes))

    def with_chosen(self, **changes: Any) -> "State":
        return self._afresh(chosen=replace(self.chosen, **changes))

    def _afresh(self, **parts: Any) -> "State":
        """With nothing found. Names stay with the cases that they were given to, and not with their numbers."""
        named = self._all_named()
        names = [] if named else self.first_settings["names"]
        return replace(self, found=Found(), named=named, settings={**self.settings, "names": names}, **parts)

    def remembering(self, other: "State") -> "State":
        """With the names that were given on another branch."""
        named = other._all_named()
        return replace(self, named=named, settings={**self.settings, "names": self.names or []}) if named else self

    def _all_named(self) -> tuple[Named, ...]:
        if not self.found.portrayal:
            return self.named
        table, members, names = self.dataset.table, self._members(), self.names or [""] * self.solution.k
        others = (each for each in self.named if not any(each.is_among(table, rows) for rows in members))
        return *others, *(Named(name, table, rows) for name, rows in zip(names, members, strict=True) if name)

    def _members(self) -> list[Ints]:
        return [self.prepared.encoded.rows[self.solution.labels == c] for c in range(self.solution.k)]

    def surviving_names(self) -> list[str]:
        """For each cluster, the latest name that its cases were given, or ""."""
        table, latest = self.dataset.table, self.named[::-1]
        return [next((each.name for each in latest if each.is_among(table, rows)), "") for rows in self._members()]

    def with_found(self, *notices: Message, **changes: Any) -> "State":
        return replace(self, found=replace(self.found, notices=self.found.notices + notices, **changes))

    def with_settings(self, **changes: Any) -> "State":
        return replace(self, settings={**self.settings, **changes})

    def with_answer(self, name: str, value: Any, advised: bool) -> "State":
        overridden = self.overridden - {name} if advised else self.overridden | {name}
        return replace(self.with_settings(**{name: value}), overridden=overridden)

    def with_remarks(self, remarks: tuple[Remark, ...]) -> "State":
        return self if remarks == self.remarks else self.with_found(remarks=remarks)

    # What an earlier step must have left. Where it may be absent, ask the part that holds it.

    @property
    def dataset(self) -> Dataset:
        return need(self.data.dataset, "dataset")

    @property
    def prepared(self) -> Prepared:
        return need(self.data.prepared, "prepared table")

    @property
    def search(self) -> Search:
        return need(self.candidates.search, "search")

    @property
    def grown(self) -> Grown:
        return need(self.candidates.grown, "tree")

    @property
    def solution(self) -> Solution:
        return need(self.chosen.solution, "solution")

    @property
    def classes(self) -> Solution:
        return need(self.chosen.classes, "classes")

    @property
    def structure(self) -> Structure:
        return need(self.candidates.structure, "structure")

    @property
    def portrayal(self) -> Portrayal:
        return need(self.found.portrayal, "profiles")

    @property
    def withheld(self) -> frozenset[str] | None:
        """The columns that a document for sharing does not quote; None if the user lets it quote all."""
        return self.dataset.private if self.data.dataset and not self.settings["name_rows"] else None

    @property
    def task(self) -> Task:
        return Task(self.prepared, self.settings, self.seed)

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def result(self) -> Solution | None:
        return self.chosen.solution

    @property
    def finding(self) -> Finding | None:
        """What the parts of the solution are, once their gaps have been measured."""
        if not (self.candidates.structure and self.found.gaps):
            return None
        return "continuum" if not self.structure.kinds else "distinct" if self.found.gaps.distinct else "overlapping"

    @property
    def off_route(self) -> bool:
        """Whether the result is of another method than the route's, as one from a log of format 2 may be."""
        return bool(self.result and self.chosen.classes) and type(self.solution.fit) is not type(self.classes.fit)

    @property
    def alternatives(self) -> tuple[Solution, ...]:
        """The shortlist, or where none was drawn up, the result alone."""
        return (self.candidates.structure and self.structure.shortlist) or (self.solution,)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return self.found.remarks

    @property
    def notices(self) -> tuple[Message, ...]:
        return self.request.notices + self.data.notices + self.found.notices

    @property
    def verdict(self) -> Trust | None:
        return next((trust for trust in WORST_FIRST if any(remark.trust == trust for remark in self.remarks)), None)

    @property
    def names(self) -> list[str] | None:
        """The names that the user gave the clusters; an empty one is unnamed."""
        names = self.settings["names"]
        return names if self.result and len(names) == self.result.k else None


def need(found: T | None, name: str) -> T:
    """What an earlier step should have left. An edited flow may have its steps in an order that cannot work."""
    if found is None:
        raise WizardError("walk.too_early", name=name)
    return found
