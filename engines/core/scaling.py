"""Putting continuous variables on a common scale."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, row_blocks


@dataclass(frozen=True)
class Scaling:
    """The centre (p,) and scale (p,) of each column, kept so that new rows are treated like the fitted ones."""

    centre: Floats
    scale: Floats

    def apply(self, values: Floats) -> Floats:
        """A scaled, row-major copy of `values` (n, p). Missing cells stay NaN."""
        # Halving is exact, and keeps the difference of two values near the largest float finite.
        scaled = np.multiply(values, 0.5, dtype=np.float64, order="C")
        scaled -= self.centre * 0.5
        scaled /= self.scale
        scaled *= 2
        return scaled


def safe_unit(values: Floats) -> float:
    """A power of two to divide `values` by so that squares neither overflow nor vanish; 1 for ordinary numbers."""
    largest = max(np.fmax.reduce(values, axis=None, initial=0), -np.fmin.reduce(values, axis=None, initial=0))
    return 1.0 if largest == 0 or 1e-60 < float(largest) < 1e60 else float(np.ldexp(0.5, np.frexp(largest)[1]))


def observed_means(values: Floats, weights: Floats | None = None) -> Floats:
    """The mean of the observed cells of each column of `values` (n, p), and 0 for an empty column."""
    count, sums = np.zeros(values.shape[1]), np.zeros(values.shape[1])
    for rows in row_blocks(*values.shape):
        block = values[rows]
        weight = np.ones(len(block)) if weights is None else weights[rows]
        plain = weight @ block
        if np.isnan(plain).any():
            seen = ~np.isnan(block)
            count += weight @ seen
            sums += weight @ np.where(seen, block, 0)
        else:
            count += weight.sum()
            sums += plain
    return sums / np.where(count > 0, count, 1)


def fit_scaling(values: Floats, weights: Floats | None = None, standardize: bool = True) -> Scaling:
    """The mean and standard deviation (divisor n - 1) of the observed cells of each column of `values` (n, p).

    A weight counts as that many rows. The scale is 1 for a constant or empty column, and if not `standardize`.
    """
    low, high = np.full(values.shape[1], np.nan), np.full(values.shape[1], np.nan)
    for block, _ in _weighted_blocks(values, weights):
        low = np.fmin(low, np.fmin.reduce(block, axis=0, initial=np.nan))
        high = np.fmax(high, np.fmax.reduce(block, axis=0, initial=np.nan))
    low, high = np.nan_to_num(low), np.nan_to_num(high)
    varies = high > low
    # Dividing by a power of two near the largest value is exact, and stops squares overflowing or vanishing.
    unit = np.ldexp(0.5, np.frexp(np.maximum(-low, high))[1])

    count, sums = _sums(values, weights, unit, low / unit, power=1)
    mean = low / unit + sums / np.where(count > 0, count, 1)
    scale = np.ones_like(mean)
    if standardize:
        _, squares = _sums(values, weights, unit, mean, power=2)
        # Weights that are shares add up to about 1, and leave no degree of freedom to subtract.
        freedom = np.where(count >= 2, count - 1, count)
        deviation = np.sqrt(squares / np.where(varies, freedom, 1))
        with np.errstate(over="ignore"):
            deviation = np.minimum(deviation * unit, np.finfo(float).max)
        scale = np.where(varies & (deviation > 0), deviation, 1.0)
    return Scaling(np.where(varies, mean * unit, low), scale)


def _weighted_blocks(values: Floats, weights: Floats | None) -> Iterator[tuple[Floats, Floats]]:
    for rows in row_blocks(*values.shape):
        block = values[rows]
        if weights is None:
            yield block, np.ones(len(block))
        else:
            counted = weights[rows] > 0
            yield block[counted], weights[rows][counted]


def _sums(values: Floats, weights: Floats | None, unit: Floats, origin: Floats, power: int) -> tuple[Floats, Floats]:
    """For each column, the weight of its observed cells and their weighted sum of (x / unit - origin) ** power."""
    count, sums = np.zeros(len(unit)), np.zeros(len(unit))
    for block, weight in _weighted_blocks(values, weights):
        gaps = block / unit - origin
        missing = np.isnan(gaps)
        if missing.any():
            gaps[missing] = 0
            count += weight @ ~missing
        else:
            count += weight.sum()
        sums += weight @ gaps**power
    return count, sums
