"""The arrays that the engines take, and the recipe that makes the same arrays of new rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from engines.arrays import Floats, Ints
from wizard.data.coding import Coding, combine, ticks
from wizard.data.column import Column, parse
from wizard.data.marks import fold
from wizard.data.options import WeightKind
from wizard.data.table import Table, some
from wizard.errors import WizardError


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


class Recipe(msgspec.Struct, frozen=True):
    """The codings of the variables that reached the engines, with only the levels that they saw."""

    codings: tuple[Coding, ...]
    decimal: str = "."

    def apply(self, table: Table) -> tuple[Encoded, dict[str, tuple[str, ...]]]:
        """Encode new rows, and list by variable the answers that were never seen and so count as missing."""
        folded = {fold(name): name for name in table.names}
        wanted = [name for coding in self.codings for name in coding.dummies or (coding.name,)]
        source = {name: name if name in table.cells else folded.get(fold(name)) for name in wanted}
        if absent := [name for name in wanted if source[name] is None]:
            raise WizardError("variables.absent", names=some(absent, 12), file=table.name)
        decimal = table.options.decimal or self.decimal
        columns = []
        for coding in self.codings:
            if coding.dummies:
                columns.append(combine([as_dummy(name, parse(table.cells[source[name]])) for name in coding.dummies]))
            else:
                columns.append(parse(table.cells[source[coding.name]], decimal, coding.numeric))
        pairs = list(zip(self.codings, columns, strict=True))
        answered = np.zeros(table.n_rows, bool)
        for coding, column in pairs:
            answered |= column.spread(~np.isnan(coding.entry_numbers(column)))
        left_out = {} if answered.all() else {"no_answer": np.flatnonzero(~answered)}
        unseen = {coding.name: tuple(found) for coding, column in pairs if (found := coding.unseen(column))}
        return arrays(pairs, np.flatnonzero(answered), left_out), unseen


def as_dummy(name: str, column: Column) -> Floats:
    marks = ticks(column)
    if marks is None:
        raise WizardError("variables.not_dummy", name=name)
    return marks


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
