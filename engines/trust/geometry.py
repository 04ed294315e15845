"""Rows of any type as points, and the distances between them."""

import numpy as np

from engines.arrays import Floats, Ints
from engines.progress import Tick

BLOCK_COLUMNS = 200


def as_points(values: Floats, codes: Ints) -> Floats:
    """Centred `values` beside centred one-hot `codes`, NaN where missing; columns that are all missing are left out.

    Two different answers lie as far apart as two typical values of a standardised variable.
    """
    parts = [values]
    for answers in codes.T:
        parts.append(np.where(answers[:, None] < 0, np.nan, answers[:, None] == np.unique(answers[answers >= 0])))
    points = np.hstack(parts, dtype=float)
    points = points[:, ~np.isnan(points).all(axis=0)]
    return points - np.nanmean(points, axis=0)


def distances(points: Floats, tick: Tick) -> Floats:
    """Euclidean distances (n, n) over the columns that both rows have, scaled up to all columns (Dixon, 1979)."""
    n, width = points.shape
    incomplete = np.isnan(points).any()
    squares, shared = np.zeros((n, n)), np.zeros((n, n) if incomplete else 0)
    for start in range(0, width, BLOCK_COLUMNS):
        tick(start / width)
        block = points[:, start : start + BLOCK_COLUMNS]
        x = np.nan_to_num(block)
        squares -= x @ x.T
        if incomplete:
            seen = (~np.isnan(block)).astype(float)
            squares += (x * x) @ seen.T
            shared += seen @ seen.T
        else:
            squares += (x * x).sum(axis=1)[:, None]
    squares = np.maximum(squares + squares.T, 0)
    if incomplete:
        squares *= width / np.maximum(shared, 1)
        squares[shared == 0] = squares[shared > 0].mean()
    np.fill_diagonal(squares, 0)
    # Rounding leaves identical rows a hair apart, and the square root would magnify it.
    squares[squares < 1e-14 * squares.max(initial=0)] = 0
    return np.sqrt(squares, out=squares)
