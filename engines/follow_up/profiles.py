"""What each cluster looks like, and what sets it apart. Nothing here is a test: these variables made the clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import Estimates, Group, Moments, groups, level_counts, level_shares, moments, ratio

SMALL_EFFECT = 0.2
"""Cohen's bound for a small standardised difference. Anything less sets no cluster apart."""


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


@dataclass(frozen=True)
class Trait:
    """One way in which a cluster differs from the other rows."""

    variable: int
    """A column of `values` if `level` is None, otherwise a column of `codes`."""
    level: int | None
    size: float
    """The difference from the other rows in overall standard deviations: positive for higher or more common."""
    value: float
    """The cluster's mean or share."""
    others: float
    overall: float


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


def distinctive(found: Profiles, most: int = 3) -> tuple[tuple[Trait, ...], ...]:
    """For each cluster, up to `most` variables that set it apart, strongest first; none if it is like the rest.

    A cluster is compared with the other rows, since a large one is always close to the overall mean.
    """
    ranked = []
    for cluster in range(len(found.clusters.sizes)):
        traits: list[Trait | None] = []
        traits += [_mean_trait(found, cluster, variable) for variable in range(len(found.clusters.continuous))]
        traits += [_level_trait(found, cluster, variable) for variable in range(len(found.clusters.shares))]
        notable = [trait for trait in traits if trait and abs(trait.size) >= SMALL_EFFECT]
        ranked.append(tuple(sorted(notable, key=lambda trait: -abs(trait.size))[:most]))
    return tuple(ranked)


def _mean_trait(found: Profiles, cluster: int, variable: int) -> Trait:
    each, overall = found.clusters.continuous[variable], found.overall.continuous[variable]
    rest = np.delete(each.total, cluster)
    others = float(ratio(rest @ np.nan_to_num(np.delete(each.mean.value, cluster)), rest.sum()))
    value = float(each.mean.value[cluster])
    size = float(ratio(value - others, overall.sd[0]))
    return Trait(variable, None, size, value, others, float(overall.mean.value[0]))


def _level_trait(found: Profiles, cluster: int, variable: int) -> Trait | None:
    rest = np.delete(found.clusters.counts[variable], cluster, axis=0).sum(axis=0)
    others = ratio(rest, rest.sum())
    share, overall = found.clusters.shares[variable].value[cluster], found.overall.shares[variable].value[0]
    gap = share - others
    if not np.isfinite(gap).any():
        return None
    # The level is picked by its gap in share, or a level with a handful of rows would win on its tiny variance.
    # What a cluster has says more than what it lacks, so a lacking level must have twice the gap to be named.
    level = int(np.argmax(np.maximum(gap, -gap / 2)))
    size = float(ratio(gap[level], np.sqrt(overall[level] * (1 - overall[level]))))
    return Trait(variable, level, size, float(share[level]), float(others[level]), float(overall[level]))
