"""All that was done to a table before the engines saw it, stored so that the same is done to new rows."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec
import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column, parse
from wizard.data.cells.marks import fold
from wizard.data.cells.numerals import same_unit
from wizard.data.coding import Coding, Level, as_dummy, combine
from wizard.data.dataset import Dataset, prepare
from wizard.data.encoding import Encoded, answered, arrays
from wizard.data.infer.proposal import declared_missing
from wizard.data.options import Reading
from wizard.data.table import Declared, Table, some
from wizard.errors import WizardError
from wizard.locales import Message

FAR = 0.5  # of the trained range, beyond either end: over 5 standard deviations from the mean of 200 normal rows
FEWEST_TO_SHIFT = 10  # with so many values, most of them just outside the trained range is no chance either
LISTED_ANSWERS = 20


class Ingredient(msgspec.Struct, frozen=True, omit_defaults=True):
    """One variable: its coding, and how its numbers were written and how far they ran, after any log."""

    coding: Coding
    unit: str = ""
    decimal: str | None = None
    span: tuple[float, float] | None = None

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
            spellings = [*level.answers, *(fold(part) for part in (level.label, *level.label.split(" + ")))]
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


class LeftOut(msgspec.Struct, frozen=True):
    """Positions mean something only in the very table whose cells have this digest."""

    cells: str
    rows: dict[str, list[int]]


class Recipe(msgspec.Struct, frozen=True, omit_defaults=True):
    """The variables that reached the engines, with only the levels that they saw."""

    reading: Reading
    ingredients: tuple[Ingredient, ...]
    left_out: LeftOut | None = None
    distances: bool = False  # the variables are the cases of a distance matrix

    def apply(self, table: Table) -> tuple[Encoded, list[Message]]:
        """Encode new rows, and say what in them is unlike the rows that were trained on."""
        source, pairs = self._sources(table), []
        settled = self.reading.settled
        alike = table.options.decimal in (None, settled.decimal) and table.options.separator in (
            None,
            settled.separator,
        )
        for each in self.ingredients:
            if dummies := each.coding.dummies:
                marks = [as_dummy(name, parse(table.cells[source[name]])) for name in dummies]
                pairs.append((each.coding, combine(marks)))
            else:
                decimal = (alike and each.decimal) or table.options.decimal or settled.decimal or "."
                pairs.append(each.column(table, source[each.coding.name], decimal))
        left_out = self._left_out(table)
        kept = np.ones(table.n_rows, bool)
        for rows in left_out.values():
            kept[rows] = False
        usable = kept if self.distances else answered(pairs, table.n_rows)
        if (kept & ~usable).any():
            left_out["no_answer"] = np.flatnonzero(kept & ~usable)
        encoded = arrays(pairs, np.flatnonzero(kept & usable), left_out)
        notices = [
            Message("variables.unseen", name=coding.name, levels=some(found, LISTED_ANSWERS))
            for coding, column in pairs
            if (found := coding.unseen(column))
        ]
        return encoded, [*notices, *self._far_values(encoded)]

    def _sources(self, table: Table) -> dict[str, str]:
        folded = {fold(name): name for name in table.names}
        wanted = [name for each in self.ingredients for name in each.coding.dummies or (each.coding.name,)]
        if absent := [name for name in wanted if name not in table.cells and fold(name) not in folded]:
            raise WizardError("variables.absent", names=some(absent, 12), file=table.name)
        return {name: name if name in table.cells else folded[fold(name)] for name in wanted}

    def _left_out(self, table: Table) -> dict[str, Ints]:
        """In the training table, the same rows; in another, its own totals, if totals were left out."""
        if self.left_out is None:
            return {}
        if table.cells_digest == self.left_out.cells:
            return {reason: np.array(rows, int) for reason, rows in self.left_out.rows.items()}
        totals = prepare(table).totals if "total_row" in self.left_out.rows else ()
        return {"total_row": np.asarray(totals)} if len(totals) else {}

    def _far_values(self, encoded: Encoded) -> list[Message]:
        by_name = {each.coding.name: each for each in self.ingredients}
        counts = {
            name: count
            for name, values in zip(encoded.continuous_names, encoded.continuous.T, strict=True)
            if (count := by_name[name].far_values(values))
        }
        listed = [Message("variables.far_in", name=name, cells=count) for name, count in counts.items()]
        return [Message("variables.far_values", places=some(listed, 8))] if listed else []


def recipe_of(dataset: Dataset, encoded: Encoded, cases: tuple[str, ...] = ()) -> Recipe:
    """`encoded` is the dataset's own. With `cases`, the table is a matrix of the distances to those."""
    table, spans = dataset.table, dict(zip(encoded.continuous_names, _spans(encoded.continuous), strict=True))
    codings: Mapping[str, Coding] = {name: Coding(name, "continuous", True) for name in cases} or dataset.selection[0]
    columns = {name: dataset.variables[name].column for name in codings}
    ingredients = tuple(
        Ingredient(coding, columns[name].unit, columns[name].decimal, spans.get(name))
        for name, coding in codings.items()
    )
    needed = tuple(name for coding in codings.values() for name in coding.dummies or (coding.name,))
    rows = {reason: found.tolist() for reason, found in encoded.left_out.items() if reason != "no_answer"}
    left_out = LeftOut(table.cells_digest, rows) if rows else None
    return Recipe(Reading(table.given, table.options, table.sha256, needed), ingredients, left_out, bool(cases))


def _spans(values: Floats) -> list[tuple[float, float]]:
    return list(zip(np.fmin.reduce(values).tolist(), np.fmax.reduce(values).tolist(), strict=True))
