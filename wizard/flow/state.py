"""Everything a walk knows at one moment. Steps and answers return a new State, and never change one."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import msgspec

from engines.hierarchical.history import History
from engines.hierarchical.tree import Tree
from engines.profiles import Profiles
from engines.separation.check import Separation
from wizard.data.concerns import Concern
from wizard.data.dataset import Dataset
from wizard.data.edits import Edit
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.flow.findings import (
    Assessment,
    Compared,
    Grouping,
    Predicted,
    Regressed,
    Repair,
    Resampling,
    Search,
)
from wizard.flow.material import Material
from wizard.flow.matrices import Matrix
from wizard.flow.schema import Flow, Trust
from wizard.flow.settings import Settings, override
from wizard.flow.solution import Solution
from wizard.locales import Message

T = TypeVar("T")
WORST_FIRST: tuple[Trust, ...] = ("weak", "tentative", "solid")


class Given(msgspec.Struct, frozen=True):
    """An answer known before the question is asked."""

    value: Any
    note: str = ""


@dataclass(frozen=True, eq=False)
class Request:
    """What is given at the start. `answers` has, for a node, the answer on each visit; None takes the default."""

    table: Table
    settings: Settings = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    seed: int = 0
    answers: dict[str, tuple[Given | None, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Remark:
    """What a check said of the result: a reason for the verdict, a notice, or both."""

    node: str
    text: Message
    trust: Trust | None
    notice: bool


@dataclass(frozen=True, eq=False)
class Cut:
    k: int
    height: float
    suggested_k: int


@dataclass(frozen=True, eq=False)
class State:
    """The fields are in the order in which they are found, and each rests on those before it: see `afresh`."""

    request: Request
    first_settings: Settings
    settings: Settings
    notices: tuple[Message, ...] = ()
    grouping: Grouping | None = None  # clusters of variables
    unrepaired: "State | None" = None  # the search as it stood before the latest repair
    dataset: Dataset | None = None
    matrix: Matrix | None = None
    concerns: tuple[Concern, ...] = ()
    material: Material | None = None
    search: Search | None = None
    repair: Repair | None = None
    tree: Tree | None = None
    history: History | None = None
    cut: Cut | None = None
    fixed: bool = False  # the user set the number of clusters, so they are never merged
    solution: Solution | None = None
    separation: Separation | None = None
    split: tuple[Solution, Profiles] | None = None  # the best split, where there are no distinct groups
    profiles: Profiles | None = None
    recurrence: dict[str, Any] | None = None
    assessment: Assessment | None = None
    resampling: Resampling | None = None
    remarks: tuple[Remark, ...] = ()
    compared: Compared | None = None
    predicted: Predicted | None = None
    regressed: Regressed | None = None

    def afresh(self, since: str, /, **changes: Any) -> "State":
        """With `changes`, and with everything else from the field `since` onwards forgotten."""
        names = [entry.name for entry in fields(self)]
        forgotten: dict[str, Any] = {entry.name: entry.default for entry in fields(self)[names.index(since) :]}
        return replace(self, **(forgotten | changes))

    def with_settings(self, **changes: Any) -> "State":
        return replace(self, settings={**self.settings, **changes})

    def noticing(self, *notices: Message) -> "State":
        return replace(self, notices=self.notices + tuple(new for new in notices if new not in self.notices))

    @property
    def seed(self) -> int:
        return self.request.seed

    @property
    def verdict(self) -> Trust | None:
        return next((trust for trust in WORST_FIRST if any(remark.trust == trust for remark in self.remarks)), None)

    @property
    def names(self) -> list[str] | None:
        """The names that the user gave the clusters; an empty one is unnamed."""
        names = self.settings["names"]
        return names if self.solution and len(names) == self.solution.k else None


def first_state(flow: Flow, request: Request) -> State:
    settings = override(flow.settings, request.settings)
    return State(request, settings, settings)


def need(found: T | None, name: str) -> T:
    """What an earlier step should have left. An edited flow may have its steps in an order that cannot work."""
    if found is None:
        raise WizardError("walk.too_early", name=name)
    return found
