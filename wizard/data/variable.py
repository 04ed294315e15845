"""A column together with the decisions about it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import fold, missing_answers, spell
from wizard.data.coding import Coding
from wizard.data.levels import NO_ROWS, answers_of, order_of
from wizard.data.limits import MAX_LEVELS
from wizard.data.options import Role, VariableType
from wizard.data.table import Declared
from wizard.locales import Message

BARS = 8
LONGEST_LABEL = 100

Content = Literal[
    "amount", "abundance", "rank", "rating", "bands", "category", "code", "year", "date", "position", "id", "name",
    "text", "nothing",
]  # fmt: skip
"""What a column's values are, whatever type it is given."""
Aside = Literal[
    "demographic", "outcome", "computed", "copy", "other_family", "conditional", "record", "fieldwork", "personal",
    "unfit", "unused", "replaced",
]  # fmt: skip
"""Why it was not proposed to define the groups."""
BlockKind = Literal["ratings", "items", "rankings", "abundances", "shares", "counts", "ranks"]


@dataclass(frozen=True)
class Block:
    """Columns that belong together."""

    kind: BlockKind
    first: str


@dataclass(frozen=True, eq=False)
class Asked:
    """Only some people were put the question."""

    gate: str | None  # the variable whose answer decided it, if the file has that
    answers: tuple[str, ...]  # to the gate, of those who were asked
    rows: Bools = field(repr=False)


@dataclass(frozen=True, eq=False)
class Variable:
    coding: Coding
    role: Role
    reason: Message
    column: Column = field(repr=False)
    declared: Declared = field(default_factory=Declared, repr=False)
    heading: str = ""  # of its column, if it was renamed
    short: str = ""  # the part of its question that differs from its neighbours'
    content: Content = "amount"
    aside: Aside | None = None
    block: Block | None = None
    asked: Asked | None = None
    made: bool = False  # from other variables
    chosen: bool = False  # its type is the user's

    def set_aside(self, aside: Aside, reason: Message) -> "Variable":
        return replace(self, role="none" if aside == "personal" else "describe", aside=aside, reason=reason)

    @property
    def label(self) -> str:
        """Of a very long question, its opening and its end, which is where it asks."""
        text = self.short or self.name
        return (
            text if len(text) <= LONGEST_LABEL else f"{_words(text[:30], 0)}… {_words(text[40 - LONGEST_LABEL :], 1)}"
        )

    @property
    def analysed(self) -> bool:
        return self.role in ("define", "describe")

    @property
    def name(self) -> str:
        return self.coding.name

    @property
    def type(self) -> VariableType:
        return self.coding.type

    @property
    def description(self) -> str:
        """The variable label of an SPSS, Stata or SAS file, or ""."""
        return self.declared.description

    @property
    def categorical(self) -> bool:
        return self.type in ("ordinal", "nominal")

    @property
    def logged(self) -> bool:
        return self.coding.log_shift is not None

    @property
    def levels(self) -> tuple[str, ...]:
        return tuple(level.label for level in self.coding.levels) if self.categorical else ()

    def numbers(self) -> Floats:
        return self.coding.numbers(self.column)

    def amounts(self) -> Floats:
        """As `numbers`, before any logarithm."""
        return self.coding.unlogged().numbers(self.column)

    def codes(self) -> Ints:
        return self.coding.codes(self.column)

    @cached_property
    def n_missing(self) -> int:
        column = self.column
        if self.coding.numeric or self.coding.levels:
            return int(column.counts[np.isnan(self.coding.entry_numbers(column))].sum())
        assert column.texts is not None
        short = np.flatnonzero(pc.less(pc.utf8_length(column.texts), 16).to_numpy(zero_copy_only=False))
        if len(short) > 20 * MAX_LEVELS:  # a mark for missing recurs, and an ID does not
            short = short[(column.counts[short] > 1) | (pc.utf8_length(column.texts).to_numpy()[short] < 4)]
        keys = [fold(text) for text in column.texts.take(short).to_pylist()]
        missing = missing_answers(set(keys)) | self.coding.missing_keys()
        return int(column.counts[short[[key in missing for key in keys]]].sum()) if keys else 0

    @cached_property
    def types(self) -> tuple[VariableType, ...]:
        """The types that this column can take."""
        column = self.column
        few = (column.n_entries if column.values is None else len(column.tally(NO_ROWS)[0])) <= MAX_LEVELS
        if self.n_missing == len(column):
            return ("id", "unused")
        scored = self.coding.numeric or self.type in ("continuous", "ordinal")
        scored = scored or (few and order_of(column, answers_of(column, self.coding))[1] is not None)
        numbers: tuple[VariableType, ...] = ("continuous",) if scored else ()
        levels: tuple[VariableType, ...] = ("ordinal", "nominal") if few else ()
        return (*numbers, *levels, "id", "unused")

    @property
    def examples(self) -> list[str]:
        """The first few cells."""
        column, entries = self.column, self.column.spread(np.arange(self.column.n_entries))[:20]
        cells = (
            column.texts.take(entries).to_pylist()
            if column.texts is not None
            else np.asarray(column.values)[entries].tolist()
        )
        return [text for text in dict.fromkeys(map(spell, cells)) if text.strip() and text != "nan"][:3]

    @cached_property
    def histogram(self) -> tuple[tuple[str, int], ...]:
        return self.histogram_of(slice(None))

    def histogram_of(self, rows: Ints | slice) -> tuple[tuple[str, int], ...]:
        """(label, count) for each level, for ranges of a number, or for the commonest texts; "…" holds the rest."""
        if self.categorical:
            codes = self.codes()[rows]
            bars = list(zip(self.levels, np.bincount(codes[codes >= 0], minlength=1).tolist(), strict=False))
            if len(bars) <= 12:
                return tuple(bars)
            bars.sort(key=lambda bar: -bar[1])
            return (*bars[: BARS - 1], ("…", sum(count for _, count in bars[BARS - 1 :])))
        if self.column.texts is not None and not self.coding.levels:
            top = np.argsort(-self.column.counts, kind="stable")[:BARS]
            pairs = zip(self.column.texts.take(top).to_pylist(), self.column.counts[top].tolist(), strict=True)
            return tuple((text, count) for text, count in pairs if text.strip())
        values = self.numbers()[rows]
        values = values[~np.isnan(values)]
        distinct, counts = np.unique(values, return_counts=True)
        if len(distinct) <= BARS:
            return tuple(zip(_short(distinct), counts.tolist(), strict=True))
        edges = distinct[0] + (distinct[-1] / BARS - distinct[0] / BARS) * np.arange(BARS + 1)
        counts = np.bincount(np.searchsorted(edges[1:-1], distinct, "right"), counts, BARS)
        labels = _short(edges)
        return tuple((f"{labels[i]}–{labels[i + 1]}", int(counts[i])) for i in range(BARS))


def _words(text: str, side: int) -> str:
    """Without the broken word at its end (0) or its start (1)."""
    parts = text.split(" ", 1) if side else text.rsplit(" ", 1)
    return max(parts, key=len)


def _short(values: Floats) -> list[str]:
    """With three significant digits, or as many more as tell the values apart."""
    for digits in range(3, 18):
        labels = [f"{x:,.0f}" if 10**digits <= abs(x) < 1e12 else f"{x:,.{digits}g}" for x in values]
        if len(set(labels)) == len(labels):
            break
    return labels
