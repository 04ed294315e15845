"""The rules that make new columns from others. Each is fitted once, and serves old rows and new ones."""

from collections.abc import Sequence

import msgspec
import numpy as np

from engines.core.arrays import Floats
from wizard.data.cells.column import Column
from wizard.data.cells.dates import days
from wizard.data.cells.lists import is_blank, parts
from wizard.data.cells.marks import fold
from wizard.data.coding import Coding, as_dummy, combine
from wizard.data.ingredient import Ingredient

Inputs = Sequence[tuple[Coding, Column]]


class _Rule(msgspec.Struct, frozen=True, tag_field="rule"):
    def columns(self, inputs: Inputs) -> list[Column]:
        with np.errstate(over="ignore", invalid="ignore"):  # what is too large for a number is missing
            return [Column(None, np.where(np.isfinite(values), values, np.nan)) for values in self.values(inputs).T]

    def values(self, inputs: Inputs) -> Floats:
        raise NotImplementedError


class Combined(_Rule, frozen=True, tag="dummies"):
    def columns(self, inputs: Inputs) -> list[Column]:
        return [combine([as_dummy(coding.name, column) for coding, column in inputs])]


class Ticked(_Rule, frozen=True, tag="ticks"):
    separator: str
    options: tuple[str, ...]

    def columns(self, inputs: Inputs) -> list[Column]:
        answers, column = inputs[0][1].answers, inputs[0][1]
        position = {fold(option): at for at, option in enumerate(self.options)}
        marks = np.zeros((len(self.options), len(answers.keys)), np.uint8)
        for at, text in enumerate(answers.labels):
            marks[[position[key] for key in map(fold, parts(text, self.separator)) if key in position], at] = 1
            marks[:, at] += np.uint8(2 * is_blank(text))
        entries = column.spread(answers.of_entry)
        return [Column(each[entries], np.array([0, 1, np.nan, np.nan])) for each in marks]


class Ratios(_Rule, frozen=True, tag="ratios"):
    """Each input over the last; or, with as many `times` as inputs, over their sum."""

    times: tuple[float, ...]

    def values(self, inputs: Inputs) -> Floats:
        values, count = matrix(inputs), len(self.times)
        whole = values.sum(axis=1, keepdims=True) if count == len(inputs) else values[:, -1:]
        return values[:, :count] * self.times / np.where(whole == 0, np.nan, whole)


class DaysBefore(_Rule, frozen=True, tag="days"):
    day: float

    def values(self, inputs: Inputs) -> Floats:
        return self.day - days(inputs[0][1], inputs[0][0].name)[:, None]


class Hours(_Rule, frozen=True, tag="hours"):
    """A time of day before `start` belongs to the night before, so that 1:30 is 25.5."""

    start: float
    per_hour: int  # 60 for times with seconds, which are read as minutes

    def values(self, inputs: Inputs) -> Floats:
        return (matrix(inputs) / self.per_hour - self.start) % 24 + self.start


class Centred(_Rule, frozen=True, tag="centred"):
    def values(self, inputs: Inputs) -> Floats:
        values = matrix(inputs)
        return values - (np.nansum(values, axis=1) / (~np.isnan(values)).sum(axis=1).clip(1))[:, None]


class Mirrored(_Rule, frozen=True, tag="mirrored"):
    ends: float  # the sum of the two

    def values(self, inputs: Inputs) -> Floats:
        return self.ends - matrix(inputs)


class Banded(_Rule, frozen=True, tag="bands"):
    edges: tuple[float, ...]

    def values(self, inputs: Inputs) -> Floats:
        values = matrix(inputs)
        return np.where(np.isnan(values), np.nan, np.searchsorted(self.edges, values, "right") + 1.0)


class Scored(_Rule, frozen=True, tag="scores"):
    """A missing cell counts as its variable's mean."""

    means: list[float]
    weights: list[list[float]]  # (inputs, scores)
    loadings: list[list[float]]

    def values(self, inputs: Inputs) -> Floats:
        values = np.column_stack([coding.numbers(column) for coding, column in inputs]) - self.means
        return np.where(np.isnan(values).all(axis=1, keepdims=True), np.nan, np.nan_to_num(values) @ self.weights)


Rule = Combined | Ticked | Ratios | DaysBefore | Hours | Centred | Mirrored | Banded | Scored


class Derivation(msgspec.Struct, frozen=True):
    rule: Rule
    inputs: tuple[Ingredient, ...]
    names: tuple[str, ...]


def matrix(inputs: Inputs) -> Floats:
    return np.column_stack([coding.unlogged().numbers(column) for coding, column in inputs])
