"""Weighted means and shares with their 95% intervals: what profiles, comparisons and regressions have in common.

A frequency weight stands for that many identical rows. A sampling weight says how much one row represents, and
adds no information. The two differ only in what a row adds to a variance: its weight, or its weight squared.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints

CONFIDENCE = 0.95
NORMAL_QUANTILE = 1.959963984540054


@dataclass(frozen=True)
class Estimates:
    """Values with standard errors and 95% intervals, all of one shape. NaN marks what cannot be computed."""

    value: Floats
    se: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Group:
    """The rows of one cluster, with what each adds to a sum (`weights`) and to the variance of that sum (`squares`)."""

    rows: Ints | slice
    weights: Floats
    squares: Floats


@dataclass(frozen=True)
class Moments:
    """One continuous variable in each group, over the rows where it is present. All shapes are (groups,)."""

    total: Floats
    effective: Floats
    """Kish's effective number of rows, which is `total` unless the weights are sampling weights."""
    mean: Estimates
    sd: Floats
    sum_of_squares: Floats


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    """The quotient, or NaN where the divisor is not positive."""
    return np.asarray(top / np.where(np.asarray(bottom) > 0, bottom, np.nan))


def row_weights(weights: Floats | None, n: int) -> Floats:
    """One weight per row; a missing weight leaves its row out."""
    return np.ones(n) if weights is None else np.nan_to_num(np.asarray(weights, dtype=float))


def with_interval(value: Floats, se: Floats, df: Floats | float = np.inf) -> Estimates:
    """Student's interval, which is the normal one at infinite degrees of freedom."""
    from scipy.special import stdtrit

    margin = se * stdtrit(np.where(np.asarray(df) >= 1 - 1e-9, df, np.nan), (1 + CONFIDENCE) / 2)
    return Estimates(value, se, value - margin, value + margin)


def wilson(share: Floats, effective: Floats) -> Estimates:
    """Wilson's score interval, which stays honest for shares near 0 or 1 and for few rows."""
    pull = ratio(NORMAL_QUANTILE**2, effective)
    variance = ratio(share * (1 - share), effective)
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(NORMAL_QUANTILE**2 * variance + pull**2 / 4) / (1 + pull)
    return Estimates(share, np.sqrt(variance), np.clip(centre - margin, 0, share), np.clip(centre + margin, share, 1))


def groups(clusters: Ints | Floats, k: int, weights: Floats | None, sampling: bool) -> Iterator[Group]:
    """The k groups given by labels (n,), or by membership probabilities (n, k) with NaN for an unassigned row."""
    weights = row_weights(weights, len(clusters))
    squares = weights**2 if sampling else weights
    for cluster in range(k):
        if clusters.ndim == 1:
            rows = np.flatnonzero(clusters == cluster)
            yield Group(rows, weights[rows], squares[rows])
        else:
            membership = np.nan_to_num(clusters[:, cluster].astype(float))
            part = weights * membership
            yield Group(slice(None), part, squares * membership if sampling else part)


def moments(values: Floats, members: Sequence[Group]) -> Moments:
    """Means and standard deviations of `values` (n,). Under sampling weights the errors are robust ones."""
    values = np.ascontiguousarray(values, dtype=float)
    total, squares, mean, spread, scatter = np.array([_sums(values, group) for group in members]).T
    effective = ratio(total, ratio(squares, total))
    df = np.where(effective > 1 + 1e-9, effective - 1, np.nan)
    se = ratio(np.sqrt(scatter * effective / df), total)
    sd = np.sqrt(ratio(spread, total) * effective / df)
    return Moments(total, np.nan_to_num(effective), with_interval(mean, se, df), sd, spread)


def _sums(values: Floats, group: Group) -> tuple[float, float, float, float, float]:
    x, weights, squares = values[group.rows], group.weights, group.squares
    present = np.isfinite(x)
    if not present.all():
        x, weights, squares = x[present], weights[present], squares[present]
    total = weights.sum()
    if total <= 0:
        return 0, 0, np.nan, 0, 0
    # Measuring from one of the group's own values gives a constant variable a spread of exactly zero.
    origin = x[weights.argmax()]
    x = x - origin
    mean = weights @ x / total
    x -= mean
    x *= x
    return total, squares.sum(), origin + mean, weights @ x, squares @ x


def level_counts(codes: Ints, levels: int, members: Sequence[Group]) -> tuple[Floats, Floats]:
    """The weight of each level in each group (groups, levels), and each group's effective rows (groups, 1)."""
    shifted = codes.astype(np.intp) + 1
    counts = np.array([np.bincount(shifted[g.rows], g.weights, levels + 1)[1:] for g in members], dtype=float)
    squares = np.array([[g.squares @ (shifted[g.rows] > 0)] for g in members])
    total = counts.sum(axis=1, keepdims=True)
    return counts, np.nan_to_num(ratio(total, ratio(squares, total)))


def level_shares(counts: Floats, effective: Floats) -> Estimates:
    """Each group's shares, from the two results of `level_counts`."""
    return wilson(ratio(counts, counts.sum(axis=1, keepdims=True)), effective)


def quantiles(values: Floats, weights: Floats, shares: float | tuple[float, ...]) -> Floats:
    """Weighted quantiles. One that falls between two values is their mean, so a change of sign only mirrors it."""
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    marks = np.multiply.outer((1 - 1e-9, 1 + 1e-9), shares) * below[-1]
    return values[order[np.searchsorted(below, marks)]].mean(axis=0)
