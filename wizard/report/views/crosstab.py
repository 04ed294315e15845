"""Every variable by cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engines.core.arrays import Floats
from wizard.analysis.state import State
from wizard.analysis.tabulated import Tabulated
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Paragraph, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, number, numbers

MOST_VARIABLES = 300
POINTS = (0.05, 0.10)  # the gaps to the total from which a share is shaded
DEVIATIONS = (0.25, 0.5)  # and an amount


def crosstab(state: State, w: Writer) -> Iterator[Block]:
    found, sizes = state.portrayal, state.solution.sizes
    sizes = np.r_[sizes, sizes.sum()]
    counts, sampling = np.r_[found.counts, found.counts.sum()], state.prepared.sampling
    rows = [[w("row_size"), "n", *_total_first(numbers(counts, ",.0f"))]]
    if sampling:
        rows.append([w("row_size"), w("row_weighted_n"), *_total_first(numbers(sizes, ",.1f"))])
    rows.append(
        [w("row_size"), w("row_weighted_share") if sampling else "%", *_total_first(numbers(sizes / sizes[-1], ".0%"))]
    )
    columns = [*found.defining[:MOST_VARIABLES], *found.describing[:MOST_VARIABLES]]
    for column in columns:
        lines = list(_lines(column, w))
        if not np.allclose(column.answering, counts, rtol=0):
            lines.append((w("row_base"), list(map(count, column.answering))))
        rows += [[printable(column.variable.label), what, *_total_first(cells)] for what, cells in lines]
    yield Table(w("crosstab"), [*w.header("variable"), "", *w.header("total"), *titles(state, w)], rows)
    notes = [w("crosstab_explained")]
    notes += [w("crosstab_top_two")] * any(column.top_two is not None for column in columns)
    notes += [w("crosstab_weighted")] * sampling
    if (total := len(found.defining) + len(found.describing)) > len(columns):
        notes.append(w("first_variables", shown=len(columns), all=total))
    yield Paragraph(w.sentences(notes), "aside")


def _lines(column: Tabulated, w: Writer) -> Iterator[tuple[str, list[Cell]]]:
    if found := column.amounts:
        gaps = (found.even_mean - found.even_mean[-1]) / (found.even_sd or np.inf)
        cells = _shaded(found.usual, column.form, gaps, DEVIATIONS)
        yield w("row_mean" if found.median is None else "row_median"), cells
    if column.portions is not None:
        yield w("row_portion"), list(numbers(column.portions, ".0%"))
    if column.top_two is not None:
        yield w("row_top_two"), _shares(column.top_two)
    elif column.answers:
        for level in np.flatnonzero(column.answers.shares[-1] > 0) if column.yes is None else [column.yes]:
            yield printable(column.variable.levels[level]), _shares(column.answers.shares[:, level])


def _shares(shares: Floats) -> list[Cell]:
    return _shaded(shares, ".0%", shares - shares[-1], POINTS)


def _shaded(values: Floats, form: str, gaps: Floats, steps: tuple[float, float]) -> list[Cell]:
    gaps = np.nan_to_num(gaps).round(9)
    shades = (np.sign(gaps) * np.searchsorted(steps, np.abs(gaps), "right")).astype(int).tolist()
    return [replace(number(value, form), shade=shade) for value, shade in zip(values, shades, strict=True)]


def _total_first(cells: Sequence[Cell]) -> list[Cell]:
    return [cells[-1], *cells[:-1]]
