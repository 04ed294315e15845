"""The results that a walk has tried, in brief and two at a time."""

from collections.abc import Iterator

import numpy as np

from wizard.analysis.methods import METHODS
from wizard.analysis.outputs import both_labels
from wizard.analysis.state import State
from wizard.analysis.walk import Trail, shaping
from wizard.data.table import some
from wizard.report.blocks import Block, Cell, Paragraph, Table
from wizard.report.views.cards import cards
from wizard.report.views.clusters import verdict
from wizard.report.views.naming import titles
from wizard.report.views.record import answer_text
from wizard.report.views.writer import Writer, count


def in_one_line(trail: Trail, w: Writer) -> str:
    """Its sizes and method, and the answers that were the user's own."""
    state = trail[-1].after
    solution, shares = state.solution, (state.solution.sizes / state.solution.sizes.sum()).tolist()
    own = [answer_text(visit, w) for visit in shaping(trail) if visit.asked and visit.by == "user"]
    values = {"method": METHODS[solution.fit.entry].title, "variables": len(state.prepared.encoded.names)}
    brief = w("try_by_hand" if solution.changes else "try_brief", k=solution.k, shares=shares, **values)
    return w.sentences([brief, *[w("try_own", answers=own)] * bool(own)])


def described(trail: Trail, w: Writer) -> Iterator[Block]:
    state = trail[-1].after
    yield Paragraph(in_one_line(trail, w))
    yield verdict(state, w.plain)
    if state.solution.k > 1:
        yield cards(state, w)


def moves(first: State, second: State, w: Writer) -> Iterator[Block]:
    """Where the rows of each of the first's clusters went in the second."""
    labels = both_labels(first, second)
    if labels is None:
        yield w.paragraph("moves_unknown", "aside")
        return
    labels = labels[:, (labels >= 0).any(axis=0)]
    table = np.zeros((first.solution.k + 1, second.solution.k + 1), int)
    np.add.at(table, tuple(labels), 1)  # -1, for no cluster, is the last
    table = table[: len(table) - (not table[-1].any()), : table.shape[1] - (not table[:, -1].any())]
    names = [*(f"A{title}" for title in titles(first, w)), w("moves_none")]
    header = ["", *(f"B{c + 1}" for c in range(second.solution.k)), w("moves_none")][: table.shape[1] + 1]
    rows: list[list[Cell]] = [[name, *map(count, row)] for name, row in zip(names, table.tolist(), strict=False)]
    yield Table(w("moves"), header, rows)
    before, after = (set(state.prepared.encoded.names) for state in (first, second))
    for side, names in (("A", sorted(before - after)), ("B", sorted(after - before))):
        if names:
            yield w.paragraph("moves_only", "aside", side=side, names=some(names, 8))
