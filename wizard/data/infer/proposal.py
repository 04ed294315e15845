"""Propose a type and a role for every column, each with its reason."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import msgspec
import numpy as np

from engines.core.arrays import Ints
from wizard.data.cells.column import SAMPLE, Column
from wizard.data.cells.marks import OFF_SCALE, fold, spell
from wizard.data.cells.numerals import CLOCK
from wizard.data.coding import Coding
from wizard.data.infer.batteries import is_one_scale
from wizard.data.infer.headings import hints
from wizard.data.infer.numbers import (
    FEW_ROWS,
    LONGEST_RATING,
    of_numbers,
)
from wizard.data.infer.privacy import names_people
from wizard.data.infer.sentinels import suspect_codes
from wizard.data.infer.texts import of_text
from wizard.data.infer.verdicts import taken_as
from wizard.data.levels import declared_missing, levels_of
from wizard.data.table import Declared
from wizard.data.thresholds import Thresholds
from wizard.data.variable import Variable
from wizard.locales import Message


def propose(
    columns: Mapping[str, Column], codebook: Mapping[str, Declared], totals: Ints, thresholds: Thresholds
) -> dict[str, Variable]:
    """Total rows are no evidence of a column's type, so they are passed over."""
    variables = {
        name: _variable(name, column, codebook.get(name) or Declared(), totals) for name, column in columns.items()
    }
    variables |= _as_their_neighbours(list(variables.values()), totals)
    variables = {name: _fit_to_define(variable, thresholds) for name, variable in variables.items()}
    if label := _best_label(variables):
        variables[label] = replace(variables[label], role="label")
        variables |= _small_counts(variables, totals)
    return {name: _unless_personal(variable) for name, variable in variables.items()}


def _unless_personal(variable: Variable) -> Variable:
    if variable.analysed and names_people(variable):
        return replace(variable, role="none", reason=Message("variables.personal"))
    return variable


def _variable(name: str, column: Column, declared: Declared, totals: Ints) -> Variable:
    numeric = column.values is not None
    coding = Coding(
        name, "unused", numeric, missing=declared_missing(declared, numeric), missing_ranges=declared.missing_ranges
    )
    suggested = hints(name)
    if declared.measure == "date":
        kind, role, reason = taken_as("unused", "date")
    elif column.unit == CLOCK and suggested & {"clock", "date"}:
        kind, role, reason = taken_as("continuous", "clock", "describe")
    elif numeric:
        kind, role, reason = of_numbers(column, coding, declared, suggested, totals)
    else:
        kind, role, reason = of_text(column, coding, suggested, totals)
    if kind == "ordinal" and numeric:
        unsure = [code for code, label in declared.labels.items() if OFF_SCALE.fullmatch(fold(label))]
        coding = msgspec.structs.replace(coding, missing=(*coding.missing, *map(float, unsure)))
    coding = levels_of(column, declared, msgspec.structs.replace(coding, type=kind), totals)
    return Variable(coding, role, reason, column, declared)


def _fit_to_define(variable: Variable, thresholds: Thresholds) -> Variable:
    suggested, levels = hints(variable.name), len(variable.levels)
    if variable.role != "define":
        return variable
    if "paradata" in suggested:
        return replace(variable, role="describe", reason=Message("variables.paradata"))
    if variable.type == "nominal" and levels > thresholds.many_levels // (2 if "name" in suggested else 1):
        return replace(variable, role="describe", reason=Message("variables.many_levels", levels=levels))
    if (share := variable.n_missing / len(variable.column)) > thresholds.mostly_missing:
        return replace(variable, role="describe", reason=Message("variables.mostly_missing", share=share))
    return variable


def _as_their_neighbours(variables: list[Variable], totals: Ints) -> dict[str, Variable]:
    """In a run of columns with the same few numbers, most of them ratings, all are ratings, whatever their names."""

    def points(variable: Variable) -> frozenset[str]:
        column = variable.column
        plain = variable.coding.numeric and not variable.declared.labels and column.categories is None
        if not plain or len(np.unique(np.asarray(column.values)[:SAMPLE])) > 2 * LONGEST_RATING:
            return frozenset()
        distinct, counts = column.tally(totals)
        distinct = distinct[~np.isin(distinct, suspect_codes(distinct, counts))]
        return frozenset(map(spell, distinct.tolist()) if len(distinct) <= LONGEST_RATING else ())

    if not any(variable.reason.key == "variables.digits" for variable in variables):
        return {}
    scales, changed = [points(variable) for variable in variables], {}
    breaks = [at for at in range(1, len(scales)) if not is_one_scale(scales[at - 1], scales[at])]
    for low, high in pairwise([0, *breaks, len(scales)]):
        rated = [variable for variable in variables[low:high] if variable.reason.key == "variables.digits"]
        for at in range(low, high) if len(rated) >= max(3, (high - low) / 2) else ():
            variable = variables[at]
            beside = at in (low, high - 1) and hints(variable.name) & {"demographic", "label", "id", "code"}
            if variable.type != "ordinal" and not beside:
                coding = msgspec.structs.replace(variable.coding, type="ordinal")
                coding, reason = (
                    levels_of(variable.column, variable.declared, coding, totals),
                    Message("variables.as_neighbours"),
                )
                changed[variable.name] = replace(variable, coding=coding, role="define", reason=reason)
    return changed


def _best_label(variables: Mapping[str, Variable]) -> str | None:
    """A real name if there is one, then a code, then a name that recurs, as in one row a year for each town."""

    def merit(variable: Variable) -> int:
        reason, named = variable.reason.key.removeprefix("variables."), "name" in hints(variable.name)
        if reason == "names":
            return 4 if named else 3
        if reason == "many_levels" and not variable.coding.numeric:
            counts = variable.column.counts
            return 1 if named or counts.max() <= 1.2 * np.median(counts) else 0
        return 2 if variable.type == "id" and reason != "row_number" else 0

    best = max(variables.values(), key=merit)
    return best.name if merit(best) else None


def _small_counts(variables: Mapping[str, Variable], totals: Ints) -> dict[str, Variable]:
    """In a short list of named things, small numbers from 0 with no common top are counts, not answers on a scale."""
    defining = [variable for variable in variables.values() if variable.role == "define" and variable.categorical]
    small = [v for v in defining if v.coding.numeric and v.reason.key in ("variables.digits", "variables.binary")]
    if len(small) < 3 or len(small) < len(defining) or len(small[0].column) >= FEW_ROWS:
        return {}
    ranges = [variable.column.tally(totals)[0] for variable in small]
    longer = [values for values in ranges if len(values) > 2]
    tops = {values[-1] for values in ranges}
    if len(tops) < 3 or not longer or 3 * sum(values[0] == 0 for values in longer) < len(longer):
        return {}
    return {
        variable.name: replace(
            variable,
            coding=msgspec.structs.replace(variable.coding, type="continuous", levels=()),
            reason=Message("variables.small_counts"),
        )
        for variable in small
    }
