"""The arrays that the engines take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.coding import Coding
from wizard.data.options import WeightKind


@dataclass(frozen=True, eq=False)
class Encoded:
    """The defining variables in the used rows."""

    continuous: Floats  # (n_used, p), NaN where missing
    continuous_names: tuple[str, ...]
    codes: Ints  # (n_used, q), -1 where missing
    categorical_names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]
    ordinal: tuple[bool, ...]
    rows: Ints  # (n_used,), positions in the table
    left_out: Mapping[str, Ints]
    weights: Floats | None = None
    weight_kind: WeightKind | None = None
    constant: tuple[str, ...] = ()

    @property
    def n_used(self) -> int:
        return len(self.rows)

    @property
    def incomplete(self) -> bool:
        return bool(np.isnan(self.continuous).any() or (self.codes < 0).any())

    @property
    def names(self) -> tuple[str, ...]:
        return self.continuous_names + self.categorical_names


def first_reasons(n_rows: int, reasons: Sequence[tuple[str, Ints]]) -> tuple[Bools, dict[str, Ints]]:
    """A mask of the rows that have no reason to be left out, and the others under their first."""
    kept, left_out = np.ones(n_rows, bool), dict[str, Ints]()
    for reason, rows in reasons:
        if len(rows := rows[kept[rows]]):
            left_out[reason] = np.union1d(left_out.get(reason, rows), rows)
            kept[rows] = False
    return kept, left_out


def answered(pairs: Sequence[tuple[Coding, Column]], n_rows: int) -> Bools:
    """The rows that have a value in any of these columns."""
    found = np.zeros(n_rows, bool)
    for coding, column in pairs:
        given = ~np.isnan(coding.entry_numbers(column))
        if given.all():
            return ~np.zeros(n_rows, bool)
        found |= column.spread(given)
    return found


def arrays(pairs: Sequence[tuple[Coding, Column]], rows: Ints, left_out: Mapping[str, Ints]) -> Encoded:
    measured = [pair for pair in pairs if pair[0].type == "continuous"]
    items = [pair for pair in pairs if pair[0].type != "continuous"]
    continuous = np.empty((len(rows), len(measured)))
    for j, (coding, column) in enumerate(measured):
        continuous[:, j] = coding.numbers(column)[rows]
    small = all(len(coding.levels) < 128 for coding, _ in items)
    codes = np.empty((len(rows), len(items)), np.int8 if small else np.int16)
    for j, (coding, column) in enumerate(items):
        codes[:, j] = coding.codes(column)[rows]
    return Encoded(
        continuous=continuous,
        continuous_names=tuple(coding.name for coding, _ in measured),
        codes=codes,
        categorical_names=tuple(coding.name for coding, _ in items),
        levels=tuple(tuple(level.label for level in coding.levels) for coding, _ in items),
        ordinal=tuple(coding.type == "ordinal" for coding, _ in items),
        rows=rows,
        left_out=left_out,
    )
