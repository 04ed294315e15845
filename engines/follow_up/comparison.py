"""Do the clusters differ on variables that played no part in making them?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.estimates import Estimates, Moments, groups, level_counts, level_shares, moments, ratio, with_interval
from engines.core.progress import Tick, silent

Problem = Literal["too_few_clusters", "constant", "no_spread_within", "indistinct_classes"]

MOST_TABLES, FEWEST_TABLES = 9999, 199
SIMULATED_CELLS = 500_000


@dataclass(frozen=True)
class Significance:
    """A test that all clusters are alike."""

    method: Literal["welch", "chi_square", "monte_carlo", "wald"]
    statistic: float
    df: float
    p: float
    df_within: float | None = None
    """The second degrees of freedom of Welch's F."""
    p_holm: float = np.nan
    """Adjusted for all the variables tested in the same call."""


@dataclass(frozen=True)
class Comparison:
    """One variable across the clusters. Estimates are (k,) means or (k, levels) shares."""

    sizes: Floats
    """(k,) sums of weights over the rows where the variable is present."""
    estimates: Estimates
    differences: Estimates
    """Each cluster minus the first, whose own entry is NaN."""
    effect: float
    """Eta squared, or Cramér's V."""
    adjusted_effect: float
    """The same less what chance alone gives (epsilon squared; Bergsma's V): the one to put into words."""
    tested: Bools
    """(k,) the clusters that have enough rows to take part in the test."""
    test: Significance | None
    problem: Problem | None
    """Why there is no test."""
    covariance: Floats | None = None
    """(k, k) or (k, k, levels) of the estimates, if those of different clusters are not independent."""


@dataclass(frozen=True)
class Contrast:
    first: int
    second: int
    level: int | None
    difference: Estimates
    """The first less the second."""
    test: Significance | None


@dataclass(frozen=True)
class Comparisons:
    continuous: tuple[Comparison, ...]
    categorical: tuple[Comparison, ...]

    @classmethod
    def adjusted(cls, found: Sequence[Comparison], n_continuous: int) -> "Comparisons":
        """Gather the variables, continuous ones first, as one family of tests."""
        tests = with_holm([each.test for each in found])
        found = tuple(replace(each, test=test) for each, test in zip(found, tests, strict=True))
        return cls(found[:n_continuous], found[n_continuous:])


def compare(
    values: Floats,
    codes: Ints,
    levels: Sequence[int],
    labels: Ints,
    k: int,
    weights: Floats | None = None,
    sampling: bool = False,
    seed: int = 0,
    tick: Tick = silent,
) -> Comparisons:
    """Compare the clusters on continuous `values` (n, p) and on `codes` (n, q) with `levels` levels each."""
    members = list(groups(labels, k, weights, sampling))
    count = values.shape[1] + len(levels)
    found: list[Comparison] = []
    for column in values.T:
        tick(len(found) / count)
        found.append(_compare_means(moments(column, members)))
    for answers, size in zip(codes.T, levels, strict=True):
        tick(len(found) / count)
        found.append(_compare_shares(*level_counts(answers, size, members), seed))
    return Comparisons.adjusted(found, values.shape[1])


def contrasts(found: Comparison) -> list[Contrast]:
    """Wald's test of every pair of clusters, with Holm's adjustment within the variable. Of two levels, the last."""
    from scipy.special import chdtrc

    k = len(found.sizes)
    value, se = (each.reshape(k, -1) for each in (found.estimates.value, found.estimates.se))
    shared = np.zeros((k, *value.shape)) if found.covariance is None else found.covariance.reshape(k, *value.shape)
    made = []
    for level in range(value.shape[1] == 2, value.shape[1]):
        for a, b in combinations(range(k), 2):
            gap = value[a, level] - value[b, level]
            variance = max(se[a, level] ** 2 + se[b, level] ** 2 - 2 * shared[a, b, level], 0)
            statistic = float(ratio(gap**2, variance)) if found.tested[[a, b]].all() else np.nan
            test = Significance("wald", statistic, 1, float(chdtrc(1, statistic))) if np.isfinite(statistic) else None
            made.append(
                Contrast(
                    a, b, level if found.estimates.value.ndim > 1 else None, with_interval(gap, np.sqrt(variance)), test
                )
            )
    return [replace(each, test=test) for each, test in zip(made, with_holm([each.test for each in made]), strict=True)]


def with_holm(tests: Sequence[Significance | None]) -> list[Significance | None]:
    """The tests with Holm's step-down p-values. A test that could not be made does not count."""
    made = sorted(((index, test) for index, test in enumerate(tests) if test), key=lambda pair: pair[1].p)
    adjusted, highest = list(tests), 0.0
    for rank, (index, test) in enumerate(made):
        highest = max(highest, min(test.p * (len(made) - rank), 1.0))
        adjusted[index] = replace(test, p_holm=highest)
    return adjusted


def _compare_means(found: Moments) -> Comparison:
    mean, present = found.mean, found.total > 0
    within = float(found.sum_of_squares.sum())
    centred = mean.value[present] - mean.value[found.total.argmax()]
    centred -= ratio(found.total[present] @ centred, found.total.sum())
    between = float(found.total[present] @ centred**2)
    effect = float(ratio(between, between + within))
    tested = np.isfinite(mean.low)
    problem: Problem | None = None
    if tested.sum() < 2:
        problem = "too_few_clusters"
    elif not mean.se[tested].any():
        problem = "no_spread_within" if between else "constant"
    return Comparison(
        sizes=found.total,
        estimates=mean,
        differences=mean_differences(mean, found.effective - 1),
        effect=effect,
        adjusted_effect=epsilon_squared(effect, found.effective),
        tested=tested,
        test=None if problem else _welch(mean.value[tested], mean.se[tested] ** 2, found.effective[tested]),
        problem=problem,
    )


def _welch(means: Floats, variances: Floats, sizes: Floats) -> Significance:
    """Welch (1951), from the means, their variances and the numbers of rows."""
    from scipy.special import fdtrc

    # A cluster without spread would get infinite weight, so it borrows the pooled variance.
    pooled = np.average(variances * sizes, weights=sizes - 1)
    precision = 1 / np.where(variances > 0, variances, pooled / sizes)
    k = len(means)
    between = precision @ (means - np.average(means, weights=precision)) ** 2 / (k - 1)
    imbalance = ((1 - precision / precision.sum()) ** 2 / (sizes - 1)).sum() / (k**2 - 1)
    statistic, df_within = float(between / (1 + 2 * (k - 2) * imbalance)), float(1 / (3 * imbalance))
    return Significance("welch", statistic, k - 1, float(fdtrc(k - 1, df_within, statistic)), df_within)


def epsilon_squared(eta_squared: float, effective: Floats) -> float:
    n, k = effective.sum(), np.count_nonzero(effective)
    return float(np.maximum(1 - (1 - eta_squared) * ratio(n - 1, n - k), 0))


def mean_differences(mean: Estimates, df: Floats | None, covariance: Floats | float = 0) -> Estimates:
    """Each mean minus the first, with Satterthwaite's degrees of freedom. `covariance` is with the first mean.

    A model's estimates have no `df`, and get normal intervals.
    """
    variance = mean.se**2
    parts = ratio(variance, variance + variance[0])
    pooled_df = np.inf if df is None else ratio(1, ratio(parts**2, df) + ratio((1 - parts) ** 2, df[0]))
    se = np.sqrt(np.maximum(variance + variance[0] - 2 * covariance, 0))
    difference = mean.value - mean.value[0]
    difference[0] = se[0] = np.nan
    return with_interval(difference, se, pooled_df)


def share_differences(share: Estimates, correlation: Floats | float = 0) -> Estimates:
    """Each row of shares minus the first, with Newcombe's interval. `correlation` is with the first row."""

    def combined(own: Floats, first: Floats) -> Floats:
        margin = np.sqrt(np.maximum(own**2 + first**2 - 2 * correlation * own * first, 0))
        margin[0] = np.nan
        return margin

    below, above = share.value - share.low, share.high - share.value
    difference = share.value - share.value[0]
    difference[0] = np.nan
    low, high = difference - combined(below, above[0]), difference + combined(above, below[0])
    return Estimates(difference, combined(share.se, share.se[0]), np.maximum(low, -1), np.minimum(high, 1))


def _compare_shares(counts: Floats, effective: Floats, seed: int) -> Comparison:
    shares, sizes = level_shares(counts, effective), counts.sum(axis=1)
    # Under sampling weights each cluster's counts shrink to its effective number of rows.
    table = _occupied(np.nan_to_num(shares.value) * effective)
    problem: Problem | None = None
    if min(table.shape) < 2:
        problem = "too_few_clusters" if len(table) < 2 else "constant"
    return Comparison(
        sizes,
        shares,
        share_differences(shares),
        *cramers_v(counts, float(effective.sum())),
        tested=sizes > 0,
        test=None if problem else _independence(table, seed),
        problem=problem,
    )


def _occupied(table: Floats) -> Floats:
    return table[table.any(axis=1)][:, table.any(axis=0)]


def _expected(table: Floats) -> Floats:
    return np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()


def _pearson(tables: Floats, expected: Floats) -> Floats:
    return ((tables - expected) ** 2 / expected).sum(axis=(-2, -1))


def cramers_v(counts: Floats, n: float) -> tuple[float, float]:
    """Cramér's V of a table that rests on n rows, and Bergsma's (2013) bias-corrected form."""
    table = _occupied(counts)
    fewer, more = sorted(size - 1 for size in table.shape)
    if fewer < 1:
        return np.nan, np.nan
    phi_squared = float(_pearson(table, _expected(table)) / table.sum())
    beyond_chance = np.maximum(phi_squared - ratio(fewer * more, n - 1), 0)
    room = np.minimum(*(size - ratio(size**2, n - 1) for size in (fewer, more)))
    adjusted = np.minimum(np.sqrt(ratio(beyond_chance, room)), 1) if beyond_chance > 1e-12 else 0
    return (phi_squared / fewer) ** 0.5, float(adjusted)


def _independence(table: Floats, seed: int) -> Significance:
    """Pearson's chi-square. Where Cochran's rule finds the table too sparse, the p-value is simulated."""
    from scipy.special import chdtrc

    expected = _expected(table)
    statistic, df = float(_pearson(table, expected)), (table.shape[0] - 1) * (table.shape[1] - 1)
    if expected.min() >= 1 and (expected < 5).mean() <= 0.2:
        return Significance("chi_square", statistic, df, float(chdtrc(df, statistic)))
    return Significance("monte_carlo", statistic, df, _simulated_p(_occupied(np.round(table)), seed))


def _simulated_p(table: Floats, seed: int) -> float:
    """The share of random tables with the same margins that are at least as far from independence."""
    if min(table.shape) < 2:
        return 1.0
    expected = _expected(table)
    observed = _pearson(table, expected) * (1 - 1e-12)
    draws, rng = int(np.clip(SIMULATED_CELLS // table.size, FEWEST_TABLES, MOST_TABLES)), np.random.default_rng(seed)
    # Cell by cell, each is hypergeometric given those before it. SciPy's random_table takes half a second to import.
    left, statistic = np.tile(table.sum(axis=0).astype(int), (draws, 1)), np.zeros(draws)
    for size, wanted in zip(table.sum(axis=1).astype(int), expected, strict=True):
        needed, beyond = np.full(draws, size), left.sum(axis=1)
        for column, mean in enumerate(wanted):
            beyond -= left[:, column]
            cell = rng.hypergeometric(left[:, column], beyond, needed)
            left[:, column] -= cell
            needed -= cell
            statistic += (cell - mean) ** 2 / mean
    extreme = int((statistic >= observed).sum())
    return (extreme + 1) / (draws + 1)
