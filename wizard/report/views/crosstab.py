"""Every variable by cluster: first those that made the clusters, then the others, with letters for what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from string import ascii_uppercase as LETTERS

import numpy as np

from engines.core.arrays import Bools, Floats
from engines.core.estimates import Moments, groups, moments, row_weights
from engines.follow_up import pairwise
from wizard.analysis.state import State
from wizard.analysis.tabulated import Tabulated
from wizard.locales import Message, printable
from wizard.report.blocks import Block, Cell, Number, Paragraph, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, number, numbers

MOST_VARIABLES = 300
POINTS = (0.05, 0.10)  # the gaps to the total from which a share is shaded
DEVIATIONS = (0.25, 0.5)  # and an amount


@dataclass(frozen=True)
class TableLine:
    """One figure of a variable, for each cluster and then for all rows."""

    label: str
    what: str
    cells: Sequence[Number]
    tests: pairwise.PairTests | None = None

    @property
    def row(self) -> list[Cell]:
        return [self.label, self.what, self.cells[-1], *self.cells[:-1]]


def crosstab(state: State, w: Writer) -> Iterator[Block]:
    found = state.portrayal
    # Answers that were replaced by their scores made the clusters too.
    replaced = [column for column in found.describing if column.variable.aside == "replaced"]
    defining = [*found.defining, *replaced][:MOST_VARIABLES]
    describing = [column for column in found.describing if column not in replaced][:MOST_VARIABLES]
    lines = [*_sizes(state, w), *(line for column in defining for line in _lines(state, column, w))]
    yield _table(w("crosstab"), titles(state, w), lines, w)
    notes = [w("crosstab_explained")]
    notes += [w("crosstab_top_two")] * any(column.top_two is not None for column in (*defining, *describing))
    notes += [w("crosstab_weighted")] * state.prepared.sampling
    if (total := len(found.defining) + len(found.describing)) > (shown := len(defining) + len(describing)):
        notes.append(w("first_variables", shown=shown, all=total))
    yield Paragraph(w.sentences(notes), "aside")
    if describing:
        yield from _describing(state, describing, w)


def _describing(state: State, columns: list[Tabulated], w: Writer) -> Iterator[Block]:
    """The table of the variables that only describe, and what its letters mean."""
    title, names = w.text(Message("page.describing")), titles(state, w)
    tested, rate = 1 < len(names) <= len(LETTERS), state.settings["significance"]
    lines = _sizes(state, w)
    for column in columns:
        lines += _lines(state, column, w, _moments(state, column) if tested else None)
    if not tested:
        yield _table(title, names, lines, w)
        return
    above = iter(pairwise.discoveries([line.tests for line in lines if line.tests], rate))
    lines = [_lettered(line, next(above)) if line.tests else line for line in lines]
    if any(cell.letters for line in lines for cell in line.cells):
        yield Paragraph(w.text(Message("page.reading_letters")))
    yield _table(title, [f"{name} ({letter})" for name, letter in zip(names, LETTERS, strict=False)], lines, w)
    notes = [Message("page.letters", percent=100 * rate, fewest=pairwise.FEWEST_CASES)]
    notes += [Message("page.letters_weighted")] * state.prepared.sampling
    yield Paragraph(w.sentences([w.text(note) for note in notes]), "aside")


def _table(title: str, names: list[str], lines: list[TableLine], w: Writer) -> Table:
    return Table(title, [*w.header("variable"), "", *w.header("total"), *names], [line.row for line in lines])


def _sizes(state: State, w: Writer) -> list[TableLine]:
    counts, sizes, sampling = state.portrayal.counts, state.solution.sizes, state.prepared.sampling
    counts, sizes, label = np.r_[counts, counts.sum()], np.r_[sizes, sizes.sum()], w("row_size")
    return [
        TableLine(label, "n", numbers(counts, ",.0f")),
        *[TableLine(label, w("row_weighted_n"), numbers(sizes, ",.1f"))] * sampling,
        TableLine(label, w("row_weighted_share") if sampling else "%", numbers(sizes / sizes[-1], ".0%")),
    ]


def _moments(state: State, column: Tabulated) -> Moments:
    """What the tests of a variable need. One that is given by its median is tested on its ranks."""
    encoded, solution = state.prepared.encoded, state.solution
    cells = column.cells(encoded.rows).astype(float)
    if not column.amounts:
        cells[cells < 0] = np.nan
    elif column.amounts.median is not None:
        cells = pairwise.mid_ranks(cells, row_weights(encoded.weights, len(cells)))
    return moments(cells, list(groups(solution.labels, solution.k, encoded.weights, state.prepared.sampling)))


def _lines(state: State, column: Tabulated, w: Writer, sample: Moments | None = None) -> Iterator[TableLine]:
    """A variable's lines. With its `sample`, those of a mean, a median or a share carry their tests."""
    label, counts = printable(column.variable.label), state.portrayal.counts

    def of_shares(what: str, shares: Floats) -> TableLine:
        tests = pairwise.share_tests(shares[:-1], sample.effective) if sample else None
        return TableLine(label, what, _shaded(shares, ".0%", shares - shares[-1], POINTS), tests)

    if found := column.amounts:
        gaps = (found.even_mean - found.even_mean[-1]) / (found.even_sd or np.inf)
        cells = _shaded(found.usual, column.form, gaps, DEVIATIONS)
        what = w("row_mean" if found.median is None else "row_median")
        yield TableLine(label, what, cells, pairwise.mean_tests(sample) if sample else None)
    if column.portions is not None:
        yield TableLine(label, w("row_portion"), numbers(column.portions, ".0%"))
    if column.top_two is not None:
        yield of_shares(w("row_top_two"), column.top_two)
    elif column.answers:
        for level in np.flatnonzero(column.answers.shares[-1] > 0) if column.yes is None else [column.yes]:
            yield of_shares(printable(column.variable.levels[level]), column.answers.shares[:, level])
    if not np.allclose(column.answering, np.r_[counts, counts.sum()], rtol=0):
        yield TableLine(label, w("row_base"), list(map(count, column.answering)))


def _lettered(line: TableLine, above: Bools) -> TableLine:
    """Give each cell the letters of the clusters that it is `above` (k, k), where the digits printed show it too."""
    *cells, total = line.cells
    values = np.array([cell.value for cell in cells], float)
    texts = np.array([cell.text for cell in cells])
    shown = above & (values[:, None] > values) & (texts[:, None] != texts)
    lettered = [replace(cell, letters="".join(compress(LETTERS, own))) for cell, own in zip(cells, shown, strict=True)]
    return replace(line, cells=[*lettered, total])


def _shaded(values: Floats, form: str, gaps: Floats, steps: tuple[float, float]) -> list[Number]:
    gaps = np.nan_to_num(gaps).round(9)
    shades = (np.sign(gaps) * np.searchsorted(steps, np.abs(gaps), "right")).astype(int).tolist()
    return [replace(number(value, form), shade=shade) for value, shade in zip(values, shades, strict=True)]
