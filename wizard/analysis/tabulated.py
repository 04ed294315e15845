"""One variable among the rows of each cluster, in the data's own units."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from engines.core.arrays import Floats, Ints
from engines.follow_up.tabulation import Amounts, Answers, amounts, answers
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution
from wizard.data.coding import TICKS
from wizard.data.dataset import Dataset
from wizard.data.infer.headings import hints
from wizard.data.levels import levels_of
from wizard.data.roles.families import FEWEST_AMOUNTS
from wizard.data.transforms.derived import Ratios
from wizard.data.variable import Variable

RATING_POINTS = range(4, 12)


@dataclass(frozen=True, eq=False)
class Tabulated:
    """A rating has both `amounts` and `answers`. Arrays have an entry for each cluster, and then one for all rows."""

    variable: Variable
    table: Prepared
    solution: Solution
    amounts: Amounts | None
    answers: Answers | None
    top_two: Floats | None = None
    portions: Floats | None = None  # of the variable's total, if it is an amount that adds up

    @property
    def main(self) -> Amounts | Answers:
        found = self.amounts or self.answers
        assert found
        return found

    def cells(self, rows: Ints) -> Floats | Ints:
        """Of some rows of the table: amounts with NaN where missing, or else codes with -1."""
        return (self.variable.amounts() if self.amounts else self.variable.codes())[rows]

    def affinity(self, rows: Ints) -> Floats:
        """(n, k), NaN where the cell is missing."""
        return self.main.affinity(self.cells(rows))  # type: ignore[arg-type]

    @cached_property
    def answering(self) -> Floats:
        """How many cases have a value. Sampling weights play no part."""
        if not self.table.sampling:
            return self.main.base
        cells = self.cells(self.table.encoded.rows)
        counts = np.bincount(self.solution.labels, np.isfinite(cells) if self.amounts else cells >= 0, self.solution.k)
        return np.r_[counts, counts.sum()]

    @cached_property
    def form(self) -> str:
        """How its usual amounts are printed: two digits of the spread, or of the median if that is much the smaller."""
        assert self.amounts
        usual, scale = np.abs(self.amounts.usual[np.isfinite(self.amounts.usual)]), self.amounts.sd
        if usual.any() and self.amounts.median is not None:
            scale = min(scale, np.median(usual[usual > 0]))
        if self.answers or self.top_two is not None:
            return ",.1f"
        digits = 1 - np.floor(np.log10(scale)) if scale > 0 else 0
        return f",.{max(int(digits), 0)}f" if -12 < digits < 7 else ".3g"

    @cached_property
    def printed(self) -> Floats:
        """Its usual amounts as a reader sees them."""
        assert self.amounts
        return np.array([float(format(value, self.form).replace(",", "")) for value in self.amounts.usual])

    @cached_property
    def yes(self) -> int | None:
        """The level of a yes-or-no variable that says yes."""
        levels = self.variable.coding.levels
        marks = [TICKS.get(level.answers[0], None if level.answers[0] else 0.0) for level in levels]
        plain = all(level.label in ("–", "✓") or level.label.casefold() == level.answers[0] for level in levels)
        return marks.index(1) if plain and sorted(marks, key=str) == [0, 1] else None

    @cached_property
    def standing(self) -> tuple[int | None, Floats]:
        """Each cluster's standard deviations from all rows; for a category, on the level that differs most."""
        if self.amounts:
            return None, (self.amounts.even_mean[:-1] - self.amounts.even_mean[-1]) / (self.amounts.even_sd or np.nan)
        assert self.answers
        overall, gaps = self.answers.shares[-1], self.answers.shares[:-1] - self.answers.shares[-1]
        level = int(np.nan_to_num(gaps).max(axis=0).round(9).argmax()) if self.yes is None else self.yes
        return level, gaps[:, level] / (np.sqrt(overall[level] * (1 - overall[level])) or np.nan)

    @cached_property
    def between(self) -> float:
        """The share of the variance of `standing`'s measure that lies between the clusters."""
        base = self.main.base
        return round(float(np.nan_to_num(self.standing[1]) ** 2 @ base[:-1] / (base[-1] or 1)), 9)


def tabulate(variable: Variable, dataset: Dataset, table: Prepared, solution: Solution) -> Tabulated:
    rows, labels, k = table.encoded.rows, solution.labels, solution.k
    weights = np.ones(len(labels)) if table.encoded.weights is None else table.encoded.weights
    if any(len(level.answers) > 1 for level in variable.coding.levels):  # merged to let a model be fitted
        variable = replace(variable, coding=levels_of(variable.column, variable.declared, variable.coding))
    if len(variable.coding.levels) == 2:  # two words have no mean, whatever a method took them as
        variable = replace(variable, coding=structs.replace(variable.coding, type="nominal", log_shift=None))
    given = answers(variable.codes()[rows], len(variable.levels), labels, k, weights) if variable.categorical else None
    if given and not _is_rating(variable, dataset):
        return Tabulated(variable, table, solution, None, given)
    values = variable.amounts()[rows]
    if given or _is_scored_rating(variable, values):
        points = np.unique([level.score for level in variable.coding.levels] or values[~np.isnan(values)])
        points = points[points <= np.nanmax(values, initial=points[0]) + 1]  # not a stray code in a row left out
        top = amounts(np.where(np.isnan(values), np.nan, values >= points[-2:][0]), labels, k, weights, False)
        top_two = top.mean if len(points) in RATING_POINTS else None
        return Tabulated(variable, table, solution, amounts(values, labels, k, weights, False), given, top_two)
    found = amounts(values, labels, k, weights, variable.logged or None)
    totals = np.nan_to_num(found.mean) * found.base
    adds_up = _adds_up(variable, dataset, found) and np.nanmin(values, initial=0) >= 0 and totals[-1] > 0
    return Tabulated(variable, table, solution, found, None, portions=totals / totals[-1] if adds_up else None)


def _is_rating(variable: Variable, dataset: Dataset) -> bool:
    """Bands, and an ordered question that stands alone, are better shown by their levels."""
    if (
        variable.type == "nominal"
        or len(variable.levels) < 3
        or variable.aside == "demographic"
        or variable.content == "bands"
    ):
        return False
    if variable.role != "define" and not variable.block and len(variable.levels) < FEWEST_AMOUNTS:
        return False  # so few numbers may as well be codes
    others = (each for each in dataset.variables.values() if each.name != variable.name)
    return (
        variable.role == "define" or variable.coding.numeric or any(each.levels == variable.levels for each in others)
    )


def _adds_up(variable: Variable, dataset: Dataset, found: Amounts) -> bool:
    """Sales and populations do; rates, ages and days do not."""
    ratios = (name for step in dataset.derivations if isinstance(step.rule, Ratios) for name in step.names)
    named = hints(variable.name)
    if variable.name in ratios or variable.column.unit == "%" or named & {"rating", "demographic", "level_of"}:
        return False
    return found.median is not None or bool(named & {"money", "quantity", "population"})


def _is_scored_rating(variable: Variable, values: Floats) -> bool:
    """One that a method took as a number."""
    if variable.content != "rating":
        return False
    points = np.unique(values[~np.isnan(values)])
    return len(points) in RATING_POINTS and not (points % 1).any() and bool(np.ptp(points) < RATING_POINTS.stop - 1)
