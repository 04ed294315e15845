"""The rows that the check looks at: the same ones whatever their order, their units, or how repeats are written."""

from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.components import principal_axes
from engines.core.progress import silent
from engines.core.sampling import pool_by_content
from engines.mixture.rows import prepare

MOST_ROWS = 20_000
FIRST_DRAW = 5 * MOST_ROWS
MOST_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats  # (m, p) standardised, or the leading principal components of a wider table; NaN is missing
    weights: Floats  # (m,)
    source: Ints  # (m,) an input row that each one stands for
    steps: Floats  # (p,) what each column is rounded to


def draw_sample(values: Floats, codes: Ints | None, weights: Floats, seed: int) -> Sample:
    """The distinct rows of `values` (n, p) and `codes` (n, q), thinned evenly if there are more than MOST_ROWS."""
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
    rows = rows.thinned(MOST_ROWS, np.random.default_rng(seed))
    kept = rows.values
    if kept.shape[1] > MOST_COLUMNS:
        kept = np.nan_to_num(kept)
        kept = kept @ principal_axes(kept, MOST_COLUMNS, rows.weights)
    return Sample(kept, rows.weights, rows.codes[:, 0], np.array([_step(x, rows.weights) for x in kept.T]))


def _step(column: Floats, weights: Floats) -> float:
    """The usual distance between neighbouring values. A few odd ones, such as filled-in means, do not change it."""
    seen = ~np.isnan(column)
    levels, index = np.unique(column[seen], return_inverse=True)
    if len(levels) < 2:
        return 0.0
    counts = np.bincount(index, weights[seen])
    return float(quantiles(np.diff(levels), np.minimum(counts[1:], counts[:-1]), 0.5))


def quantiles(values: Floats, weights: Floats, shares: float | tuple[float, ...]) -> Floats:
    """Weighted quantiles. One that falls between two values is their mean, so a change of sign only mirrors it."""
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    marks = np.multiply.outer((1 - 1e-9, 1 + 1e-9), shares) * below[-1]
    return values[order[np.searchsorted(below, marks)]].mean(axis=0)
