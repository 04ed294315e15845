"""Every change to the data is one of these. They go into the log, so they hold names and numbers, never rows."""

from collections.abc import Iterable

import msgspec

from wizard.data.cells.marks import spell
from wizard.data.options import Role, VariableType, WeightKind
from wizard.locales import Message

LEFT_OUT_REASONS = ("no_answer", "total_row", "zero_weight", "no_weight", "outlier", "user")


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
    variable: str
    kind: WeightKind


class MissingCodes(_Edit, frozen=True, tag="missing_codes"):
    """Count these numbers, or the levels with these labels, as missing."""

    variable: str
    values: tuple[float | str, ...]


class TakeLog(_Edit, frozen=True, tag="take_log"):
    variable: str


class CombineDummies(_Edit, frozen=True, tag="combine_dummies"):
    variables: tuple[str, ...]
    name: str


class LeaveOutRows(_Edit, frozen=True, tag="leave_out_rows"):
    """`rows` are positions in the table, from 0; `reason` is one of LEFT_OUT_REASONS."""

    rows: tuple[int, ...]
    reason: str


class MergeLevels(_Edit, frozen=True, tag="merge_levels"):
    """Both levels are named by their labels; the merged one is labelled with both."""

    variable: str
    level: str
    into: str


class DropVariable(_Edit, frozen=True, tag="drop_variable"):
    """The variable stops defining the groups, and only describes them."""

    variable: str


Edit = (
    SetType | SetRole | SetWeights | MissingCodes | TakeLog | CombineDummies | LeaveOutRows | MergeLevels | DropVariable
)


def portable(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    """Those that mean the same in another file, where a row's position does not."""
    return tuple(edit for edit in edits if not isinstance(edit, LeaveOutRows))


def describe(edit: Edit) -> Message:
    """The edit as a sentence for the list of recodes."""
    match edit:
        case SetType(variable, kind):
            return Message("variables.edit_type", variable=variable, type=type_name(kind))
        case SetRole(variable, role):
            return Message(f"variables.edit_role_{role}", variable=variable)
        case SetWeights(variable, weights):
            return Message(f"variables.edit_weights_{weights}", variable=variable)
        case MissingCodes(variable, values):
            return Message("variables.edit_missing", variable=variable, values=[spell(value) for value in values])
        case TakeLog(variable):
            return Message("variables.edit_log", variable=variable)
        case CombineDummies(variables, name):
            return Message("variables.edit_dummies", variables=variables, name=name)
        case LeaveOutRows(rows, reason):
            return Message("variables.edit_rows", rows=len(rows), reason=why_left_out(reason))
        case MergeLevels(variable, level, into):
            return Message("variables.edit_merge", variable=variable, level=level, into=into)
        case DropVariable(variable):
            return Message("variables.edit_role_describe", variable=variable)


def type_name(kind: VariableType) -> Message:
    return Message(f"variables.type_{kind}")


def role_name(role: Role) -> Message:
    return Message(f"variables.role_{role}")


def why_left_out(reason: str) -> Message:
    return Message(f"variables.left_out_{reason if reason in LEFT_OUT_REASONS else 'user'}")
