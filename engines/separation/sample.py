"""The rows that the check looks at: the same ones whatever their order, their units, or how repeats are written."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints
from engines.mixture.rows import prepare

MOST_ROWS = 20_000
MOST_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats  # (m, p) standardised, or the leading principal components of a wider table; NaN is missing
    weights: Floats  # (m,)
    source: Ints  # (m,) an input row that each one stands for
    steps: Floats  # (p,) what each column is rounded to


def draw_sample(values: Floats, weights: Floats, labels: Ints, seed: int) -> Sample:
    """The distinct rows of `values` (n, p), thinned evenly if there are more than MOST_ROWS."""
    # The label and the row number ride along as codes: the first keeps classes apart, the second is read back.
    rows, position = prepare(values, labels[:, None], (), weights)
    source = np.empty((len(rows), 1), np.intp)
    source[position, 0] = np.arange(len(values))
    rows = type(rows)(rows.columns, rows.values, source, rows.weights)
    rows = rows.take((rows.weights > 0) & ~np.isnan(rows.values).all(axis=1))
    rows = rows.thinned(MOST_ROWS, np.random.default_rng(seed))
    kept = rows.values
    if kept.shape[1] > MOST_COLUMNS:
        kept = _leading_components(np.nan_to_num(kept), rows.weights)
    return Sample(kept, rows.weights, rows.codes[:, 0], np.array([_step(x, rows.weights) for x in kept.T]))


def _leading_components(values: Floats, weights: Floats) -> Floats:
    weighted = values * np.sqrt(weights)[:, None]
    if len(values) < values.shape[1]:
        squares, scores = np.linalg.eigh(weighted @ weighted.T)
        return (scores * np.sqrt(squares.clip(0) / weights[:, None]))[:, -MOST_COLUMNS:]
    return values @ np.linalg.eigh(weighted.T @ weighted)[1][:, -MOST_COLUMNS:]


def _step(column: Floats, weights: Floats) -> float:
    """The usual distance between neighbouring values. A few odd ones, such as filled-in means, do not change it."""
    seen = ~np.isnan(column)
    levels, index = np.unique(column[seen], return_inverse=True)
    if len(levels) < 2:
        return 0.0
    counts = np.bincount(index, weights[seen])
    return float(quantiles(np.diff(levels), np.minimum(counts[1:], counts[:-1]), 0.5))


def quantiles(values: Floats, weights: Floats, shares: float | tuple[float, ...]) -> Floats:
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    return values[order[np.searchsorted(below, np.multiply(shares, below[-1] * (1 - 1e-9)))]]
