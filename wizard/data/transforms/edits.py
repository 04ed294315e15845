"""Every change to the data is one of these. They go into the log, so they hold names and numbers, never rows."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec

from wizard.data.cells.marks import merged_labels, spell
from wizard.data.options import Role, VariableType, WeightKind
from wizard.data.table import some
from wizard.locales import Message, Quote

LEFT_OUT_REASONS = (
    "no_answer",
    "total_row",
    "zero_weight",
    "no_weight",
    "outlier",
    "not_asked",
    "straight",
    "copy",
    "hidden",
    "where",
    "no_case",
    "user",
)


class _Edit(msgspec.Struct, frozen=True, tag_field="op", forbid_unknown_fields=True):
    pass


class SetType(_Edit, frozen=True, tag="set_type"):
    variable: str
    type: VariableType


class SetRole(_Edit, frozen=True, tag="set_role"):
    """The role "weight" takes whole numbers as frequencies and others as sampling weights."""

    variable: str
    role: Role


class SetWeights(_Edit, frozen=True, tag="set_weights"):
    """With no `kind`, the values tell."""

    variable: str
    kind: WeightKind | None = None


class MissingCodes(_Edit, frozen=True, tag="missing_codes"):
    """Count these numbers, or the levels with these labels, as missing."""

    variable: str
    values: tuple[float | str, ...]


class TakeLog(_Edit, frozen=True, tag="take_log", omit_defaults=True):
    variable: str
    shift: float | None = None  # added first


class CombineDummies(_Edit, frozen=True, tag="combine_dummies"):
    variables: tuple[str, ...]
    name: str


class LeaveOutRows(_Edit, frozen=True, tag="leave_out_rows"):
    """`rows` are positions in the table, from 0; `reason` is one of LEFT_OUT_REASONS."""

    rows: tuple[int, ...]
    reason: str


class MergeLevels(_Edit, frozen=True, tag="merge_levels", omit_defaults=True):
    """Both levels are named by their labels; the merged one is labelled with both, as "other" if they are `rare`."""

    variable: str
    level: str
    into: str
    rare: bool = False


class DropVariable(_Edit, frozen=True, tag="drop_variable"):
    """The variable stops defining the groups, and only describes them."""

    variable: str


class KeepRows(_Edit, frozen=True, tag="keep_rows"):
    variable: str
    sign: Literal["=", "!=", "<", ">", "<=", ">="]
    values: tuple[str, ...]


class Rename(_Edit, frozen=True, tag="rename"):
    variable: str
    name: str


class LabelLevels(_Edit, frozen=True, tag="label_levels"):
    variable: str
    labels: dict[str, str]  # by code, or by the present label


class SplitList(_Edit, frozen=True, tag="split_list"):
    variable: str
    separator: str
    options: tuple[str, ...]


class Divide(_Edit, frozen=True, tag="divide"):
    """With no `variables`, the counts are divided. With no `by`, they become shares of their sum."""

    variables: tuple[str, ...] = ()
    by: str | None = None


class DaysSince(_Edit, frozen=True, tag="days_since"):
    """Up to the `date`, or else to the column's latest."""

    variable: str
    date: str = ""


class PastMidnight(_Edit, frozen=True, tag="past_midnight"):
    """Times of day become hours, and those before the hour `start` count on from 24."""

    variable: str
    start: float


class Centre(_Edit, frozen=True, tag="centre"):
    variables: tuple[str, ...]


class Scores(_Edit, frozen=True, tag="scores"):
    """With no `count`, as many as have an eigenvalue above 1. Only a migrated log holds `raw_factors`."""

    variables: tuple[str, ...]
    kind: Literal["components", "factors", "raw_factors"]
    count: int | None = None


class Reverse(_Edit, frozen=True, tag="reverse"):
    variable: str


class Band(_Edit, frozen=True, tag="band"):
    variable: str
    edges: tuple[float, ...]


class Transpose(_Edit, frozen=True, tag="transpose"):
    pass


class Spread(_Edit, frozen=True, tag="spread"):
    """A row for each `key`, and a column of `values` for each of the `names`. Of any `period`, only the one `at`."""

    key: str
    names: str
    values: str
    period: str | None = None
    at: str = ""


class Repeated(_Edit, frozen=True, tag="repeated"):
    """A row for each `key`, and a column for each measure on each `occasion`; with none, for each measure's mean."""

    key: str
    measures: tuple[str, ...]
    occasion: str | None = None
    at: tuple[str, ...] = ()  # the occasions, in order; by default all that the table has


class OnePeriod(_Edit, frozen=True, tag="one_period"):
    key: str
    period: str
    at: str


class Summarise(_Edit, frozen=True, tag="summarise"):
    """A row for each customer. With a `quantity`, the `amount` is a price."""

    key: str
    amount: str
    quantity: str | None = None
    date: str | None = None
    receipt: str | None = None
    until: str | None = None
    names: tuple[str, str, str] = ("Days since last purchase", "Purchases", "Total spent")


Recoding = SetType | SetRole | SetWeights | MissingCodes | TakeLog | MergeLevels | DropVariable | LabelLevels
Deriving = CombineDummies | SplitList | Divide | DaysSince | PastMidnight | Centre | Scores | Reverse | Band
Reshaping = Transpose | Spread | Repeated | OnePeriod | Summarise
Edit = Recoding | Deriving | Reshaping | LeaveOutRows | KeepRows | Rename


def subjects(edit: Edit) -> tuple[str, ...]:
    """The variables that it starts from."""
    named = (getattr(edit, "variable", None), *getattr(edit, "variables", ()), getattr(edit, "by", None))
    return tuple(name for name in named if name is not None)


def portable(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Those that mean the same in another file, where a row's position does not, and factors are fitted afresh."""
    return tuple(_afresh(edit) for edit in edits if not isinstance(edit, LeaveOutRows))


def _afresh(edit: Edit) -> Edit:
    raw = isinstance(edit, Scores) and edit.kind == "raw_factors"
    return msgspec.structs.replace(edit, kind="factors") if raw else edit


def describe(edit: Edit) -> Message:
    """The edit as a sentence."""
    return _described(edit, subjects(edit))


def summarise(edits: Iterable[Edit]) -> Iterator[Message]:
    """One sentence for all the edits that did the same thing, and one for the merges within each variable."""
    alike: dict[object, list[Edit]] = {}
    for at, edit in enumerate(edits):
        if isinstance(edit, SetType | SetRole | MissingCodes | TakeLog | DropVariable | Reverse | SplitList):
            key: object = _described(edit, ()).text("en")
        else:
            key = (edit.variable,) if isinstance(edit, MergeLevels) else at
        alike.setdefault(key, []).append(edit)
    for first, *rest in alike.values():
        if isinstance(first, MergeLevels):
            yield Message("variables.edit_merges", variable=first.variable, levels=_merged([first, *rest]))
        else:
            yield _described(first, tuple(dict.fromkeys(name for each in (first, *rest) for name in subjects(each))))


def _merged(edits: list[Edit]) -> list[str]:
    """The levels that came of the merges."""
    groups: list[list[str]] = []
    for edit in (each for each in edits if isinstance(each, MergeLevels)):
        labels = [part for label in (edit.level, edit.into) for part in merged_labels(label)]
        groups = [*(group for group in groups if not set(group) & set(labels)), labels]
    return [" + ".join(group) for group in groups]


def _described(edit: Edit, names: tuple[str, ...]) -> Message:
    values = {**msgspec.structs.asdict(edit), "variable": some(names), "count": len(names)}
    key = f"variables.edit_{edit.__struct_config__.tag}"
    match edit:
        case SetType():
            values["type"] = type_name(edit.type)
        case SetRole() | DropVariable():
            key = f"variables.edit_role_{getattr(edit, 'role', 'describe')}"
        case SetWeights():
            key = f"variables.edit_weights_{edit.kind}" if edit.kind else "variables.edit_role_weight"
        case MissingCodes():
            values["values"] = [spell(value) for value in edit.values]
        case KeepRows():
            values["condition"] = spelt_condition(edit)
        case LeaveOutRows():
            values |= {"rows": len(edit.rows), "reason": why_left_out(edit.reason)}
        case Divide() if not edit.variables:
            key = "variables.edit_per"
        case Divide():
            key, values["variable"] = key if edit.by else "variables.edit_shares", some(edit.variables)
            values["count"] = len(edit.variables)
        case Scores():
            key = f"variables.edit_{edit.kind}"
        case Spread() if edit.period:
            key = "variables.edit_spread_period"
        case Summarise():
            key = key if edit.date else "variables.edit_summarise_undated"
            values["amount"] = " × ".join(filter(None, (edit.quantity, edit.amount)))
        case Repeated():
            key, values["measures"] = key if edit.occasion else "variables.edit_means", some(edit.measures)
    return Message(key, **values)


def spelt_condition(edit: KeepRows) -> Message:
    values = [Quote(value, edit.variable) for value in edit.values]
    return Message("variables.condition", variable=edit.variable, sign=edit.sign, values=values)


def why_unmet(edit: KeepRows) -> Message:
    return Message("variables.unmet", condition=spelt_condition(edit))


def type_name(kind: VariableType) -> Message:
    return Message(f"variables.type_{kind}")


def role_name(role: Role) -> Message:
    return Message(f"variables.role_{role}")


def why_left_out(reason: str) -> Message:
    return Message(f"variables.left_out_{reason if reason in LEFT_OUT_REASONS else 'user'}")
