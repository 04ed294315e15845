"""What each edit does to a variable."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import msgspec
import numpy as np

from wizard.data.cells.marks import OTHER, fold, merged_labels
from wizard.data.coding import Level, as_key
from wizard.data.levels import levels_of, off_scale
from wizard.data.options import Role, VariableType, WeightKind
from wizard.data.table import some
from wizard.data.transforms import edits as ed
from wizard.data.transforms.edits import type_name
from wizard.data.variable import Variable
from wizard.errors import WizardError
from wizard.locales import Message

ANALYSED = ("continuous", "ordinal", "nominal")
CHOSEN: dict[str, Any] = {"chosen": True, "aside": None, "reason": Message("variables.chosen")}


def _recoded(variable: Variable, **changes: Any) -> Variable:
    return replace(variable, coding=msgspec.structs.replace(variable.coding, **changes))


def set_type(variable: Variable, kind: VariableType) -> Variable:
    """To call a column continuous, or to name any analysed type for one that had none, lets it define the groups."""
    if kind not in get_args(VariableType):
        raise WizardError("variables.unknown_type", type=kind, types=get_args(VariableType))
    if kind == variable.type:
        role = "define" if kind == "continuous" and variable.role != "weight" else variable.role
        return replace(variable, role=role, **CHOSEN)
    if kind not in variable.types:
        possible = [type_name(other) for other in variable.types]
        raise WizardError("variables.wrong_type", name=variable.name, type=type_name(kind), types=possible)
    old = variable.coding
    # "Don't know" has no place on a scale, but is a category like any other.
    missing = tuple(code for code in old.missing if not (isinstance(code, str) and off_scale(code)))
    coding = msgspec.structs.replace(old, type=kind, log_shift=None, missing=missing)
    merged = any(len(level.answers) > 1 for level in old.levels)
    if not ((merged or variable.made) and kind in ("ordinal", "nominal") and old.levels):
        coding = levels_of(variable.column, variable.declared, coding)
    role = variable.role
    if kind not in ANALYSED:
        role = "label" if role == "label" else "none"
    elif variable.type not in ANALYSED or role == "weight" or kind == "continuous":
        role = "define"
    return replace(variable, coding=coding, role=role, **CHOSEN)


def set_role(variable: Variable, role: Role) -> Variable:
    if role not in get_args(Role):
        raise WizardError("variables.unknown_role", role=role, roles=get_args(Role))
    if role in ("define", "describe") and variable.type not in ANALYSED:
        kind = next((kind for kind in ("continuous", "nominal") if kind in variable.types), None)
        if kind is None:
            raise WizardError("variables.cannot_analyse", name=variable.name, reason=variable.reason)
        variable = set_type(variable, "continuous" if kind == "continuous" else "nominal")
    return replace(variable, role=role)


def as_weights(variable: Variable, kind: WeightKind | None) -> tuple[Variable, WeightKind]:
    """With no kind given, whole numbers are frequencies."""
    if not variable.coding.numeric or variable.column.words:
        words = variable.column.words.values() or [label for label, _ in variable.histogram]
        raise WizardError("variables.weights_not_numbers", name=variable.name, examples=some(words, 3))
    variable = replace(_recoded(variable, type="continuous", levels=(), log_shift=None), role="weight")
    values = variable.numbers()
    if (values < 0).any():
        raise WizardError("variables.weights_negative", name=variable.name, row=int(np.argmax(values < 0)) + 1)
    if not (values > 0).any():
        raise WizardError("variables.weights_zero", name=variable.name)
    whole = not (values % 1 > 0).any()
    if kind == "frequency" and not whole:
        raise WizardError("variables.weights_fractional", name=variable.name)
    return variable, kind or ("frequency" if whole else "sampling")


def add_missing(variable: Variable, values: Sequence[float | str]) -> Variable:
    codes = [key for value in values for key in as_key(value, variable.coding)]
    variable = _recoded(variable, missing=tuple(dict.fromkeys([*variable.coding.missing, *codes])))
    gone = variable.coding.missing_keys()
    levels = [
        Level(level.label, answers, level.score)
        for level in variable.coding.levels
        if (answers := tuple(answer for answer in level.answers if answer not in gone))
    ]
    return _recoded(variable, levels=tuple(levels))


def log_shift(values: np.ndarray) -> float:
    """What is added before the log so that zeros keep a value: 1 for counts, else the smallest positive value."""
    if not (values == 0).any():
        return 0.0
    return float(values[values > 0].min()) if (values % 1 > 0).any() else 1.0


def take_log(variable: Variable, shift: float | None) -> Variable:
    if variable.logged:
        return variable
    if variable.type != "continuous":
        raise WizardError("variables.log_not_continuous", name=variable.name)
    values = variable.numbers()
    if (values < 0).any():
        raise WizardError("variables.log_negative", name=variable.name, value=float(np.nanmin(values)))
    return _recoded(variable, log_shift=shift if shift and 0 < shift < np.inf else log_shift(values))


def merge_levels(variable: Variable, label: str, into: str, rare: bool) -> Variable:
    for wanted in (label, into):
        if wanted not in variable.levels:
            raise WizardError("variables.unknown_level", name=variable.name, level=wanted, levels=some(variable.levels))
    source, target = variable.levels.index(label), variable.levels.index(into)
    if source == target:
        raise WizardError("variables.same_level", name=variable.name, level=label)
    levels = list(variable.coding.levels)
    first, second = (levels[i] for i in sorted((source, target)))
    both = " + ".join([*merged_labels(first.label), *merged_labels(second.label)])
    levels[target] = Level(f"{OTHER}{both})" if rare else both, first.answers + second.answers, levels[target].score)
    del levels[source]
    return _recoded(variable, levels=tuple(levels))


def label_levels(variable: Variable, labels: Mapping[str, str]) -> Variable:
    wanted = {fold(code): label for code, label in labels.items()}
    known = {key for level in variable.coding.levels for key in (fold(level.label), *level.answers)}
    if unknown := [code for code in labels if fold(code) not in known]:
        raise WizardError("variables.unknown_level", name=variable.name, level=unknown[0], levels=some(variable.levels))
    levels = [
        Level(
            next((wanted[key] for key in (fold(each.label), *each.answers) if key in wanted), each.label),
            each.answers,
            each.score,
        )
        for each in variable.coding.levels
    ]
    if len({level.label for level in levels}) < len(levels) or not all(level.label for level in levels):
        raise WizardError("variables.same_labels", name=variable.name)
    named = {level.answers[0]: level.label for level in levels}  # so that they outlast a change of type
    return replace(_recoded(variable, levels=tuple(levels)), declared=replace(variable.declared, labels=named))


def renamed(variable: Variable, name: str) -> Variable:
    return replace(_recoded(variable, name=name), heading=variable.heading or variable.name, short="")


def recoded(variable: Variable, edit: ed.Recoding) -> Variable:
    """For any edit but one that sets weights."""
    match edit:
        case ed.SetType():
            return set_type(variable, edit.type)
        case ed.SetRole():
            return set_role(variable, edit.role)
        case ed.MissingCodes():
            return add_missing(variable, edit.values)
        case ed.TakeLog():
            return take_log(variable, edit.shift)
        case ed.MergeLevels():
            return merge_levels(variable, edit.level, edit.into, edit.rare)
        case ed.LabelLevels():
            return label_levels(variable, edit.labels)
    return replace(variable, role="describe") if variable.role == "define" else variable
