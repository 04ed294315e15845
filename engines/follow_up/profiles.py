"""The means and shares of the variables that made the clusters, on the scale on which they were fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import Estimates, Group, Moments, groups, level_counts, level_shares, moments


@dataclass(frozen=True)
class Profile:
    """The profile of g groups: the k clusters, or all assigned rows as one group."""

    sizes: Floats
    """(g,) sums of weights; fractional when they come from membership probabilities."""
    continuous: tuple[Moments, ...]
    """Per continuous variable: `mean` with its interval, and `sd`, each (g,)."""
    shares: tuple[Estimates, ...]
    """Per categorical variable, (g, levels), among the rows that have an answer."""
    counts: tuple[Floats, ...]
    """The sums of weights behind `shares`."""


@dataclass(frozen=True)
class Profiles:
    clusters: Profile
    overall: Profile


def profiles(
    values: Floats,
    codes: Ints,
    levels: Sequence[int],
    clusters: Ints | Floats,
    k: int,
    weights: Floats | None = None,
    sampling: bool = False,
) -> Profiles:
    """Profile continuous `values` (n, p) and categorical `codes` (n, q), whose columns have `levels` levels each.

    `clusters` is labels (n,) or membership probabilities (n, k). With probabilities, the means and shares are
    the mixture's own. Unassigned rows count nowhere, not even overall.
    """
    assigned = clusters >= 0 if clusters.ndim == 1 else np.nansum(clusters, axis=1) > 0
    each = list(groups(clusters, k, weights, sampling))
    together = list(groups(np.where(assigned, 0, -1), 1, weights, sampling))
    return Profiles(_profile(values, codes, levels, each), _profile(values, codes, levels, together))


def _profile(values: Floats, codes: Ints, levels: Sequence[int], members: Sequence[Group]) -> Profile:
    tables = [level_counts(column, count, members) for column, count in zip(codes.T, levels, strict=True)]
    return Profile(
        sizes=np.array([group.weights.sum() for group in members]),
        continuous=tuple(moments(column, members) for column in values.T),
        shares=tuple(level_shares(*table) for table in tables),
        counts=tuple(counts for counts, _ in tables),
    )
