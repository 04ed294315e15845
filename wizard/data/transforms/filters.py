"""Keeping only the rows that meet a condition."""

import operator
import re
from collections.abc import Sequence

import msgspec
import numpy as np
import pandas as pd

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column, parse
from wizard.data.cells.dates import days, days_of
from wizard.data.cells.marks import fold
from wizard.data.coding import Coding
from wizard.data.ingredient import Ingredient
from wizard.data.transforms.edits import KeepRows
from wizard.errors import WizardError

ORDERS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
SIGN = re.compile(r"!=|<=|>=|==?|<|>")


Unmet = Sequence[tuple[KeepRows, Ints]]
"""Each condition, with the rows that it is the first to leave out."""


class Filter(msgspec.Struct, frozen=True):
    variable: Ingredient
    condition: KeepRows


def conditions(texts: list[str], names: tuple[str, ...] = ()) -> list[KeepRows]:
    """From NAME=VALUE and the like. Several values for one name with = are alternatives.

    A name may itself hold a sign, if it is among `names`.
    """
    found: list[KeepRows] = []
    for text in texts:
        signs = [sign for sign in SIGN.finditer(text) if sign.start()]
        if not signs:
            raise WizardError("variables.bad_condition", text=text)
        at = next((sign for sign in signs if text[: sign.start()].strip() in names), signs[0])
        name, sign, values = text[: at.start()].strip(), at[0].replace("==", "="), [text[at.end() :].strip()]
        if sign == "=" and (same := [each for each in found if (each.variable, each.sign) == (name, sign)]):
            values = [*found.pop(found.index(same[0])).values, *values]
        found.append(msgspec.convert({"variable": name, "sign": sign, "values": values}, KeepRows))
    return found


def meets(condition: KeepRows, coding: Coding, column: Column) -> Bools:
    """A missing cell is neither above nor below anything."""
    if condition.sign in ORDERS:
        values, bound = _ordered(coding, column, condition.values[0] if condition.values else "")
        return ORDERS[condition.sign](values, bound)
    wanted = {fold(value) for value in condition.values}
    wanted |= {key for level in coding.levels if fold(level.label) in wanted for key in level.answers}
    if column.values is not None:
        wanted |= set(parse(pd.Series(condition.values, dtype="str"), numeric=True).answers.keys) - {""}
    equal = column.spread(np.array([key in wanted for key in column.answers.keys])[column.answers.of_entry])
    return equal if condition.sign == "=" else ~equal


def first_unmet(tests: Sequence[tuple[KeepRows, Bools]]) -> Unmet:
    """Of conditions and the rows that meet them. One that leaves out no row is not listed."""
    found, left = [], np.ones(1, bool)
    for condition, met in tests:
        found.append((condition, np.flatnonzero(left & ~met)))
        left = left & met
    return [(condition, rows) for condition, rows in found if len(rows)]


def _ordered(coding: Coding, column: Column, bound: str) -> tuple[Floats, float]:
    """As the levels of a scale, as numbers, or as dates."""
    level = next((level for level in coding.levels if fold(bound) in (fold(level.label), *level.answers)), None)
    if level and coding.type == "ordinal":
        return coding.numbers(column), level.score
    number = parse(pd.Series([bound]), numeric=True).values
    if column.values is not None and number is not None and np.isfinite(number[0]):
        return coding.unlogged().numbers(column), float(number[0])
    day, found = days_of([fold(bound)], coding.name)[0], days(column, coding.name)
    if np.isnan(day) or np.isnan(found).all():
        raise WizardError("variables.no_order", name=coding.name, value=bound)
    return found, day
