"""The rows that the check looks at: the same ones whatever their order, their units, or how repeats are written."""

from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.components import principal_axes
from engines.core.estimates import quantiles
from engines.core.progress import silent
from engines.core.sampling import pool_by_content
from engines.mixture.rows import Rows, prepare

MOST_ROWS = 20_000  # more would not deepen any dip: see WOBBLE
FIRST_DRAW = 5 * MOST_ROWS
HEAP_SHARE, HEAP_ROWS = 0.1, 5  # a value that so many give is a heap
MOST_COLUMNS = 100  # a discriminant of more is mostly noise


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats  # (m, p) standardised, or the leading principal components of a wider table; NaN is missing
    weights: Floats  # (m,)
    source: Ints  # (m,) an input row that each one stands for
    steps: Floats  # (p,) what each column is rounded to

    def take(self, rows: Bools) -> "Sample":
        return Sample(self.values[rows], self.weights[rows], self.source[rows], self.steps)


def draw_sample(values: Floats, codes: Ints | None, weights: Floats, seed: int) -> Sample:
    rows = distinct_sample(values, codes, weights, seed, MOST_ROWS)
    return as_sample(rows.values, rows.weights, rows.codes[:, 0])


def as_sample(values: Floats, weights: Floats, source: Ints, most_columns: int = MOST_COLUMNS) -> Sample:
    if values.shape[1] > most_columns:
        values = np.nan_to_num(values)
        values = values @ principal_axes(values, most_columns, weights)
    return Sample(values, weights, source, np.array([_step(x, weights) for x in values.T]))


def distinct_sample(values: Floats, codes: Ints | None, weights: Floats, seed: int, size: int) -> Rows:
    """The distinct rows of `values` (n, p) and `codes` (n, q), thinned evenly to `size`. Their one code is the
    number of an input row that each stands for.
    """
    codes, origin = np.empty((len(values), 0), int) if codes is None else codes, np.arange(len(values))
    if len(values) > FIRST_DRAW:  # or sorting out the distinct rows would copy the whole table twice
        pool = pool_by_content(values, codes, np.zeros(len(values), int), weights, silent)
        origin, counts = np.unique(pool.draw(FIRST_DRAW, np.random.default_rng(seed)), return_counts=True)
        values, codes, weights = values[origin], codes[origin], counts.astype(float)
    rows, position = prepare(values, codes, (), weights)
    # The codes have done their work of telling rows apart; their place now carries the row number through the draw.
    source = np.empty((len(rows), 1), np.intp)
    source[position, 0] = origin
    rows = replace(rows, codes=source).take(rows.weights > 0)
    return rows.thinned(size, np.random.default_rng(seed))


def _step(column: Floats, weights: Floats) -> float:
    """The usual distance between neighbouring values, or between the heaps if most answers are heaped on a few.

    A few odd values, such as filled-in means, do not change it.
    """
    seen = ~np.isnan(column)
    levels, index = np.unique(column[seen], return_inverse=True)
    if len(levels) < 2:
        return 0.0
    counts = np.bincount(index, weights[seen])
    heaps = counts >= max(HEAP_SHARE * counts.sum(), HEAP_ROWS)
    if heaps.sum() > 1 and counts[heaps].sum() > counts.sum() / 2:
        levels, counts = levels[heaps], counts[heaps]
    return float(quantiles(np.diff(levels), np.minimum(counts[1:], counts[:-1]), 0.5))
