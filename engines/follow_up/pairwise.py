"""Which clusters lie above which, on each line of a cross-tabulation.

A sample's size is Kish's effective one. Without sampling weights, that is the number of cases.
"""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats
from engines.core.estimates import Moments, ratio

FEWEST_CASES = 10  # in each cluster of a pair; with fewer, a t-test leans too much on normality
FEWEST_EXPECTED = 5  # in each cell of a pair's two-by-two table: Cochran's rule


@dataclass(frozen=True)
class PairTests:
    """Every pair of clusters on one figure. Both arrays are (k, k)."""

    gap: Floats  # the row's cluster less the column's
    p: Floats  # two-sided, and NaN for a pair that was not tested


def mean_tests(found: Moments) -> PairTests:
    """Welch's t-test of each pair of means."""
    from scipy.special import stdtr

    variance = ratio(found.sd**2, np.where(found.effective >= FEWEST_CASES - 1e-9, found.effective, 0))
    gap = np.subtract.outer(found.mean.value, found.mean.value)
    gap_variance = np.add.outer(variance, variance)
    satterthwaite = ratio(variance**2, found.effective - 1)
    df = ratio(gap_variance**2, np.add.outer(satterthwaite, satterthwaite))
    return PairTests(gap, 2 * stdtr(df, -ratio(np.abs(gap), np.sqrt(gap_variance))))


def share_tests(shares: Floats, effective: Floats) -> PairTests:
    """The pooled z-test of each pair of `shares` (k,), from samples of `effective` (k,) cases."""
    from scipy.special import ndtr

    pooled = ratio(np.add.outer(shares * effective, shares * effective), np.add.outer(effective, effective))
    least_expected = np.minimum(pooled, 1 - pooled) * np.minimum.outer(effective, effective)
    variance = pooled * (1 - pooled) * np.add.outer(ratio(1, effective), ratio(1, effective))
    se = np.sqrt(np.where(least_expected >= FEWEST_EXPECTED - 1e-9, variance, np.nan))
    gap = np.subtract.outer(shares, shares)
    return PairTests(gap, 2 * ndtr(-np.abs(gap) / se))


def mid_ranks(values: Floats, weights: Floats) -> Floats:
    """The weight below each value (n,), and half of that tied with it; NaN stays (Lumley and Scott, 2013)."""
    seen = ~np.isnan(values)
    place = np.unique(values[seen], return_inverse=True)[1]
    tied = np.bincount(place, weights[seen])
    ranks = np.full(len(values), np.nan)
    ranks[seen] = (np.cumsum(tied) - tied / 2)[place]
    return ranks


def discoveries(tests: list[PairTests], rate: float) -> list[Bools]:
    """Where the row's cluster is above the column's, at this false discovery rate over all the tests together.

    The step-up procedure is that of Benjamini and Hochberg (1995).
    """
    p = np.array([value for each in tests for value in each.p[np.triu_indices_from(each.p, 1)]])
    p = np.sort(p[~np.isnan(p)])
    threshold = p[p * len(p) <= rate * np.arange(1, len(p) + 1)].max(initial=-1)
    return [(each.p <= threshold) & (each.gap > 0) for each in tests]
