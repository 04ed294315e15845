"""Compare a mixture's classes on outcomes, allowing for rows that were put in the wrong class.

This is the BCH method (Bolck, Croon and Hagenaars 2004; Vermunt 2010). It sees only the membership
probabilities, so the classes cannot move.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import NORMAL_QUANTILE, Estimates, ratio, row_weights, wilson, with_interval
from engines.core.progress import Tick, portion, silent
from engines.follow_up.comparison import (
    Comparison,
    Comparisons,
    Significance,
    compare,
    cramers_v,
    epsilon_squared,
    mean_differences,
    share_differences,
)

MIN_DISTINCTNESS = 0.01
"""The correction multiplies noise by up to one over the error matrix's smallest singular value."""

# Wald's test rejects too often in small samples. There the test of the assigned classes is kept, which has the
# same null hypothesis: the true classes are alike exactly when the assigned ones are.
WALD_ROWS = 30
WALD_CELL_ROWS = 5
WALD_CELLS = 500


@dataclass(frozen=True)
class Classification:
    """Each row's likeliest class, and how often that is wrong."""

    labels: Ints
    """(n,) with -1 for a row that has no probabilities or no weight."""
    errors: Floats
    """(k, k) the probability that a row of class c (row) is assigned to class s (column)."""
    distinct: bool
    """Whether the errors can be undone. They cannot if, say, some class is never the likeliest."""


def classify(membership: Floats, weights: Floats) -> Classification:
    k = membership.shape[1]
    used = (membership.sum(axis=1) > 0) & (weights > 0)
    labels = np.where(used, membership.argmax(axis=1), -1)
    if not np.bincount(labels[used], minlength=k).all():
        return Classification(labels, np.full((k, k), np.nan), distinct=False)
    errors = assigned_by_true(membership[used], weights[used]).T
    errors /= errors.sum(axis=1, keepdims=True)
    return Classification(labels, errors, bool(np.linalg.svdvals(errors)[-1] > MIN_DISTINCTNESS))


def assigned_by_true(membership: Floats, weights: Floats) -> Floats:
    """(k, k) the expected weight of the rows that are assigned to s (row) and are of class c (column)."""
    labels, k = membership.argmax(axis=1), membership.shape[1]
    return np.array([np.bincount(labels, weights * column, k) for column in membership.T], float).T


def compare_corrected(
    values: Floats,
    codes: Ints,
    levels: Sequence[int],
    membership: Floats,
    weights: Floats | None = None,
    sampling: bool = False,
    seed: int = 0,
    tick: Tick = silent,
) -> Comparisons:
    """Like `comparison.compare`, from membership probabilities (n, k); a row of NaN is unassigned."""
    n, k = membership.shape
    weights = row_weights(weights, n)
    squares = weights**2 if sampling else weights
    classes = classify(membership, weights)
    plain = compare(values, codes, levels, classes.labels, k, weights, sampling, seed, portion(tick, 0, 2))
    found = []
    for index, (column, each) in enumerate(
        zip([*values.T, *codes.T], plain.continuous + plain.categorical, strict=True)
    ):
        tick((1 + index / (values.shape[1] + len(levels))) / 2)
        continuous = index < values.shape[1]
        used = (classes.labels >= 0) & (np.isfinite(column) if continuous else column >= 0)
        if not classes.distinct or not used.any():
            found.append(_withheld(each))
            continue
        rows = _Rows(classes.labels[used], weights[used], squares[used], np.linalg.inv(classes.errors))
        found.append((_correct_means if continuous else _correct_shares)(column[used], rows, each))
    return Comparisons.adjusted(found, values.shape[1])


def _withheld(plain: Comparison) -> Comparison:
    unknown = Estimates(*np.full((4, *plain.estimates.value.shape), np.nan))
    problem = "indistinct_classes" if plain.sizes.any() else plain.problem
    return Comparison(plain.sizes, unknown, unknown, np.nan, np.nan, np.zeros_like(plain.tested), None, problem)


class _Rows:
    """The rows that have one outcome. A row assigned to s counts `inverse[s, c]` times in class c."""

    def __init__(self, labels: Ints, weights: Floats, squares: Floats, inverse: Floats) -> None:
        self.labels, self.weights, self.squares, self.k = labels, weights, squares, len(inverse)
        total, total_squares = self.by_label(weights), self.by_label(squares)
        assigned = ratio(total, ratio(total_squares, total))
        # A class with no answer of its own would be described by the others' rows alone.
        self.sizes = np.where(total > 0, np.maximum(total @ inverse, 0), 0)
        self.effective = np.nan_to_num(assigned * ratio(self.sizes, total))
        self.shares = ratio(inverse, self.sizes)
        self.df = np.where(np.minimum(assigned, self.effective) >= 2 - 1e-9, self.effective - 1, np.nan)
        # n / (n − 1), so that classes without overlap get their ordinary standard errors.
        self.influence = self.shares * np.sqrt(self.effective / self.df)

    def by_label(self, values: Floats) -> Floats:
        return np.bincount(self.labels, values, self.k).astype(float)


def _correct_means(y: Floats, rows: _Rows, plain: Comparison) -> Comparison:
    origin = float(y[0])
    y = y - origin
    means = rows.by_label(rows.weights * y) @ rows.shares
    # The sandwich, summed within each assigned class s about that class's own centre.
    mass = rows.by_label(rows.squares)
    centres = np.nan_to_num(ratio(rows.by_label(rows.squares * y), mass))
    scatter = rows.by_label(rows.squares * (y - centres[rows.labels]) ** 2)
    offsets = rows.influence * (centres[:, None] - means)
    covariance = (rows.influence.T * scatter) @ rows.influence + (offsets.T * mass) @ offsets
    estimates = with_interval(means + origin, np.sqrt(covariance.diagonal()))

    overall = np.average(y, weights=rows.weights)
    between = np.nansum(rows.sizes * (means - overall) ** 2)
    effect = float(np.minimum(ratio(between, rows.weights @ (y - overall) ** 2), 1))
    return Comparison(
        sizes=rows.sizes,
        estimates=estimates,
        differences=mean_differences(estimates, None, covariance[0]),
        effect=effect,
        adjusted_effect=epsilon_squared(effect, rows.effective),
        tested=plain.tested,
        test=plain.test and _equal_means(means, covariance, rows, plain),
        problem=plain.problem,
        covariance=covariance,
    )


def _equal_means(means: Floats, covariance: Floats, rows: _Rows, plain: Comparison) -> Significance | None:
    if not np.all((rows.df + 1 >= WALD_ROWS) & (plain.estimates.se > 0)):
        return plain.test
    contrasts = np.diff(np.eye(rows.k), axis=0)
    return wald(contrasts @ means, contrasts @ covariance @ contrasts.T)


def _correct_shares(codes: Ints, rows: _Rows, plain: Comparison) -> Comparison:
    k, levels = plain.estimates.value.shape
    cells = rows.labels * levels + codes
    sums = np.array([np.bincount(cells, part, k * levels) for part in (rows.weights, rows.squares)], dtype=float)
    counts, mass = sums.reshape(2, k, levels)
    raw = rows.shares.T @ counts

    def covariance(first: int, second: int) -> Floats:
        """(levels,) the sandwich covariance of each level's share in two classes."""
        having = (rows.influence[:, first] * rows.influence[:, second]) @ mass
        return having * (1 - raw[first] - raw[second]) + having.sum() * raw[first] * raw[second]

    se = np.sqrt(np.maximum([covariance(each, each) for each in range(k)], 0))
    correlation = np.nan_to_num(ratio(np.array([covariance(each, 0) for each in range(k)]), se * se[0]))
    # The correction can overshoot 0 or 1. No interval is narrower than if every row's class were known.
    share = np.maximum(raw, 0)
    share /= share.sum(axis=1, keepdims=True)
    known = wilson(share, rows.effective[:, None])
    low, high = np.minimum(raw - NORMAL_QUANTILE * se, known.low), np.maximum(raw + NORMAL_QUANTILE * se, known.high)
    estimates = Estimates(share, se, np.maximum(low, 0), np.minimum(high, 1))

    test, seen = plain.test, counts.any(axis=0)
    filled = np.all(ratio(counts**2, mass)[:, seen] >= WALD_CELL_ROWS)
    if test and np.isfinite(rows.df).all() and filled and seen.sum() * k <= WALD_CELLS:
        test = _equal_shares(raw[:, seen], mass[:, seen], rows.influence)
    return Comparison(
        rows.sizes,
        estimates,
        share_differences(estimates, correlation),
        *cramers_v(np.nan_to_num(share) * rows.sizes[:, None], float(rows.effective.sum())),
        tested=plain.tested,
        test=test,
        problem=plain.problem,
        covariance=np.array([[covariance(a, b) for b in range(k)] for a in range(k)]),
    )


def _equal_shares(shares: Floats, mass: Floats, influence: Floats) -> Significance:
    k, levels = shares.shape
    # Axes: assigned class, answer, class, level. The last level follows from the others.
    effects = influence[:, None, :, None] * (np.eye(levels)[None, :, None, :] - shares)
    contrasts = np.diff(effects, axis=2)[..., :-1].reshape(k * levels, -1)
    return wald(np.diff(shares, axis=0)[:, :-1].ravel(), (contrasts.T * mass.ravel()) @ contrasts)


def wald(values: Floats, covariance: Floats) -> Significance:
    """The chi-square test that all `values` are zero."""
    from scipy.special import chdtrc

    solved, _, rank, _ = np.linalg.lstsq(covariance, values)
    statistic, df = max(float(values @ solved), 0.0), max(int(rank), 1)
    return Significance("wald", statistic, df, float(chdtrc(df, statistic)))
