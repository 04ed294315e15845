"""The nearest of some centres, by the cells that each row has."""

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.scaling import safe_unit


def nearest_centre(values: Floats, centres: Floats) -> Ints:
    """For each row of `values` (n, p), the centre nearest on its observed cells; -1 if it has none."""
    unit = safe_unit(centres)
    origin = (centres / unit).mean(axis=0)
    labels = np.empty(len(values), np.intp)
    for rows in row_blocks(len(values), max(centres.shape)):
        labels[rows] = nearest_of(*zero_missing(values[rows] / unit - origin), centres / unit - origin)
    return labels


def zero_missing(block: Floats) -> tuple[Floats, Floats | None]:
    """Zero the missing cells of `block` in place. Also gives 1 for each observed cell, or None if all are."""
    missing = np.isnan(block)
    if not missing.any():
        return block, None
    np.putmask(block, missing, 0)
    return block, (~missing).astype(np.float64)


def nearest_of(block: Floats, seen: Floats | None, centres: Floats) -> Ints:
    """As `nearest_centre`, for the two results of `zero_missing`."""
    scores = block @ (-2 * centres.T)
    scores += (centres**2).sum(axis=1) if seen is None else seen @ (centres**2).T
    labels = scores.argmin(axis=1)
    if seen is not None:
        labels[seen @ np.ones(seen.shape[1]) == 0] = -1
    return labels
