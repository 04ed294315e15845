"""Fitting a table to a page."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rich.cells import cell_len

from wizard.report.blocks import Interval, Number, Table, text_of

PAGE_CELLS = 112  # the characters that fit across A4 at 8 pt
UNDER_A_NAME = 12  # a narrower column would break the words of a long heading


def pieces(table: Table, across: int = PAGE_CELLS, wrap_intervals: bool = False) -> Iterator[Table]:
    """Without its empty columns, and in pieces if it is wide, each starting with the columns that name the rows."""
    used = [j for j in range(len(table.header)) if any(row[j] != "" for row in table.rows)]
    needs = [_need(table, j, wrap_intervals) for j in used]
    parts = [used]
    if sum(needs) > across and any(numeric := table.numeric):
        naming = min(max(numeric.index(True), 1), 2)
        # An even number, so that an estimate stays beside its interval.
        pair = max(map(sum, pairwise(needs[naming:])), default=1)
        step = 2 * max((across - sum(needs[:naming])) // pair, 1)
        parts = [used[:naming] + used[start : start + step] for start in range(naming, len(used), step)]
    for kept in parts:
        yield replace(
            table, header=[table.header[j] for j in kept], rows=[[row[j] for j in kept] for row in table.rows]
        )


def _need(table: Table, column: int, wrap_intervals: bool) -> int:
    """The width of a column with its heading. An interval that may wrap takes a line for each end."""
    width = least_width(table, column)
    if wrap_intervals and any(isinstance(row[column], Interval) for row in table.rows):
        width = width // 2 + 2
    return max(width, min(cell_len(table.header[column]) // 2, UNDER_A_NAME))


def least_width(table: Table, column: int) -> int:
    """Words can be wrapped, and numbers cannot."""
    cells = (row[column] for row in table.rows)
    return 2 + max(7, *(len(cell.text) if isinstance(cell, Number) else min(cell_len(cell), 14) for cell in cells))


def column_shares(table: Table) -> list[float]:
    """Of the width. What the numbers leave goes to the words."""
    wanted: list[float] = [
        least_width(table, j)
        if numeric
        else 8 + min(max(cell_len(text_of(row[j])) for row in (table.header, *table.rows)), 34)
        for j, numeric in enumerate(table.numeric)
    ]
    wanted = [
        max(width, min(max([cell_len(heading) / 3, *(len(word) + 2 for word in heading.split())]), 16))
        for width, heading in zip(wanted, table.header, strict=True)
    ]
    return [width / sum(wanted) for width in wanted]


def without_repeats(table: Table) -> Table:
    """A run of rows about one thing names it once."""
    rows = [["" if before and row[0] == before[0] else row[0], *row[1:]] for before, row in pairwise([[], *table.rows])]
    return replace(table, rows=rows)
