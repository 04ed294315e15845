"""The rule that turns one column's cells into numbers or codes. The same rule serves old rows and new ones."""

from collections.abc import Sequence
from itertools import takewhile

import msgspec
import numpy as np
import pyarrow as pa

from engines.core.arrays import Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import fold, is_mark, spell
from wizard.data.options import VariableType
from wizard.errors import WizardError

TICKS = {"1": 1.0, "true": 1.0, "yes": 1.0, "はい": 1.0, "0": 0.0, "false": 0.0, "no": 0.0, "いいえ": 0.0}
NO_DUMMY = "(none)"


class Level(msgspec.Struct, frozen=True):
    """`answers` are the folded cells that count as this level."""

    label: str
    answers: tuple[str, ...]
    score: float


class Coding(msgspec.Struct, frozen=True, omit_defaults=True):
    """A continuous variable has levels only if it was made from words, which then count as their scores."""

    name: str
    type: VariableType
    numeric: bool
    levels: tuple[Level, ...] = ()
    missing: tuple[float | str, ...] = ()
    log_shift: float | None = None  # the variable is ln(x + log_shift)
    missing_ranges: tuple[tuple[float, float], ...] = ()

    def unlogged(self) -> "Coding":
        return msgspec.structs.replace(self, log_shift=None)

    def numbers(self, column: Column) -> Floats:
        return column.spread(self.entry_numbers(column))

    def entry_numbers(self, column: Column) -> Floats:
        if self.levels:
            values = np.array([*(level.score for level in self.levels), np.nan])[self._entry_codes(column)]
        elif column.values is None:
            values = np.full(column.n_entries, np.nan)
        else:
            values = column.values
            if codes := [code for code in self.missing if not isinstance(code, str)]:
                values = np.where(np.isin(values, codes), np.nan, values)
            for low, high in self.missing_ranges:
                values = np.where((low <= values) & (values <= high), np.nan, values)
        if self.log_shift is not None:
            values = np.log(np.where(values + self.log_shift > 0, values + self.log_shift, np.nan))
        return values

    def codes(self, column: Column) -> Ints:
        return column.spread(self._entry_codes(column)) if self.levels else np.full(len(column), -1, np.int8)

    def missing_keys(self) -> set[str]:
        return {code if isinstance(code, str) else spell(float(code)) for code in self.missing}

    def unseen(self, column: Column) -> list[str]:
        """The answers that this rule has no place for, and so counts as missing."""
        found = list(column.words.values())
        if self.levels:
            known = self.missing_keys().union(*(level.answers for level in self.levels))
            pairs = zip(column.answers.keys, column.answers.labels, strict=True)
            found += [label for key, label in pairs if key not in known and not self._is_missing(key)]
        elif self.log_shift is not None and column.values is not None:
            below = np.unique(column.values[column.values + self.log_shift <= 0]).tolist()
            found += [spell(value) for value in below if value not in self.missing]
        return found

    def _is_missing(self, key: str) -> bool:
        return is_mark(key) or (self.numeric and any(low <= float(key) <= high for low, high in self.missing_ranges))

    def _entry_codes(self, column: Column) -> Ints:
        position = {answer: i for i, level in enumerate(self.levels) for answer in level.answers}
        codes = [position.get(key, -1) for key in column.answers.keys]
        small: Ints = np.array(codes, "int8" if len(self.levels) < 128 else "int16")
        return small[column.answers.of_entry]


def ticks(column: Column) -> Floats | None:
    """A yes-or-no column as 1, 0 and NaN; None for any other column."""
    if column.values is not None and not np.isin(column.values[~np.isnan(column.values)], (0, 1)).all():
        return None
    keys = column.answers.keys
    if not all(key in TICKS or is_mark(key) for key in keys):
        return None
    return column.spread(np.array([TICKS.get(key, np.nan) for key in keys], np.float32)[column.answers.of_entry])


def as_dummy(name: str, column: Column) -> Floats:
    marks = ticks(column)
    if marks is None:
        raise WizardError("variables.not_dummy", name=name)
    return marks


def shared_stem(names: Sequence[str]) -> str:
    """The "colour_" of colour_red and colour_blue."""
    prefix = "".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, zip(*names, strict=False)))
    stem = prefix[: max(prefix.rfind(mark) for mark in "_.:=- [(（：＿") + 1]
    return stem if all(len(name) > len(stem) for name in names) else ""


def dummy_labels(names: Sequence[str]) -> list[str]:
    stem = shared_stem(names)
    labels = [name[len(stem) :].rstrip("])）" if stem[-1:] in tuple("[(（") else "") for name in names]
    return [*labels, NO_DUMMY]


def combine(dummies: Sequence[Floats]) -> Column:
    """A column of which dummy is set, as "0", "1", …; one past the last if none is, and blank if that is unclear."""
    marks = np.column_stack(dummies)
    n_set, count = (marks == 1).sum(1), len(dummies)
    index = np.where(n_set == 1, (marks == 1).argmax(1), np.where((marks == 0).all(1), count, count + 1))
    return Column(index.astype(np.min_scalar_type(count + 1)), texts=pa.array([*map(str, range(count + 1)), ""]))


def as_key(value: float | str, coding: Coding) -> list[float | str]:
    """What the user means by a missing code: a number, a level's label, or an answer."""
    if isinstance(value, str):
        level = next((level for level in coding.levels if level.label == value), None)
        keys = list(level.answers) if level else [fold(value)]
    else:
        keys = [spell(float(value))]
    if not coding.numeric:
        return list(keys)
    return [float(key) for key in keys if key.lstrip("-").replace(".", "", 1).isdecimal()]
