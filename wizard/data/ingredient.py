"""One variable of a recipe: how its cells were read, so that another file's are read alike."""

from dataclasses import replace

import msgspec
import numpy as np

from engines.core.arrays import Bools, Floats
from wizard.data.cells.column import Column, parse
from wizard.data.cells.marks import fold, merged_labels
from wizard.data.cells.numerals import magnitude, same_unit
from wizard.data.coding import Coding, Level
from wizard.data.levels import declared_missing
from wizard.data.table import Declared, Table
from wizard.data.variable import Variable
from wizard.errors import WizardError

FAR = 0.5  # of the trained range, beyond either end: over 5 standard deviations from the mean of 200 normal rows
FEWEST_TO_SHIFT = 10  # with so many values, most of them just outside the trained range is no chance either


class Ingredient(msgspec.Struct, frozen=True, omit_defaults=True):
    """One variable: its coding, and how its numbers were written and how far they ran, after any log."""

    coding: Coding
    unit: str = ""
    decimal: str | None = None
    span: tuple[float, float] | None = None
    headings: tuple[str, ...] = ()  # of its column, if there are others than the variable's own name

    @classmethod
    def of(
        cls, variable: Variable, coding: Coding | None = None, span: tuple[float, float] | None = None
    ) -> "Ingredient":
        headings = tuple(filter(None, (variable.heading or variable.name, variable.declared.alias)))
        unit, decimal = variable.column.unit, variable.column.decimal
        return cls(coding or variable.coding, unit, decimal, span, () if headings == (variable.name,) else headings)

    @property
    def names(self) -> tuple[str, ...]:
        return self.headings or (self.coding.name,)

    def column(self, table: Table, name: str, decimal: str) -> tuple[Coding, Column]:
        """The coding, with the missing codes that this table declares too, and the cells on the trained scale."""
        coding, declared = self.coding, table.codebook.get(name) or Declared()
        column = parse(table.cells[name], decimal, coding.numeric)
        if coding.levels and (column.words if coding.numeric else declared.labels):
            return self._by_label(table, name, declared)
        missing = tuple(dict.fromkeys([*coding.missing, *declared_missing(declared, coding.numeric)]))
        coding = msgspec.structs.replace(coding, missing=missing)
        if column.unit and self.unit and not same_unit(column.unit, self.unit):
            raise WizardError("variables.other_unit", name=coding.name, found=column.unit, trained=self.unit)
        factor = magnitude(column.unit)[0] / magnitude(self.unit)[0]
        if column.values is not None and column.unit and factor != 1:
            column = replace(column, values=column.values * factor)
        if column.values is not None and not coding.levels and (column.unit == "%") != (self.unit == "%"):
            # A workbook gives a cell that shows 45% as 0.45, and a text file gives 45.
            other = replace(column, values=column.values / 100 if column.unit == "%" else column.values * 100)
            column = min(column, other, key=lambda each: self._outside(coding.entry_numbers(each), 0).sum())
        return coding, column

    def _by_label(self, table: Table, name: str, declared: Declared) -> tuple[Coding, Column]:
        """One file holds codes with labels, and the other the labels themselves."""
        code_of = {fold(label): fold(code) for code, label in declared.labels.items()}
        levels = []
        for level in self.coding.levels:
            spellings = [*level.answers, *(fold(part) for part in (level.label, *merged_labels(level.label)))]
            spellings += [code_of[key] for key in spellings if key in code_of]
            levels.append(Level(level.label, tuple(spellings), level.score))
        coding = msgspec.structs.replace(self.coding, numeric=False, levels=tuple(levels))
        return coding, parse(table.cells[name], numeric=False)

    def far_values(self, values: Floats) -> int:
        """How many of the coded `values` the model has no experience of."""
        given, outside = np.count_nonzero(~np.isnan(values)), int(self._outside(values, 0).sum())
        return outside if given >= FEWEST_TO_SHIFT and 2 * outside > given else int(self._outside(values, FAR).sum())

    def _outside(self, values: Floats, margin: float) -> Bools:
        low, high = self.span or (-np.inf, np.inf)
        reach = margin * (high - low) if self.span else 0
        return (values < low - reach) | (values > high + reach)
