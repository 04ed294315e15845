"""From a model's classes to distinct groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engines.arrays import Floats, Ints
from engines.progress import Tick, silent
from engines.scaling import row_blocks
from engines.separation.axis import Cloud, gather, mean, project
from engines.separation.dip import Curve, Dip, measure_dip
from engines.separation.sample import Sample, draw_sample

GAP_Z = 1.5
OUTLIER_SHARE = 0.05
MIN_GROUP_ROWS = 5

Classes = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Pair:
    """One comparison. Each side is a class, or several that had already been merged."""

    first: Classes
    second: Classes
    depth: float  # how far the density falls below the lower peak: 0 not at all, 1 to nothing
    z: float  # the evidence for a gap
    merged: bool
    by_items: bool  # kept because the items tell the two apart, though the continuous variables do not
    curve: Curve


@dataclass(frozen=True, eq=False)
class Separation:
    group: Ints  # (classes,) each one's group, numbered by falling size; -1 if it is empty or set aside as outliers
    labels: Ints  # (n,) each row's group
    k: int
    pairs: tuple[Pair, ...]  # the merges in order, then every pair of groups that stayed apart, closest first
    margin: float  # how far the closest call's z was from the z needed; infinite if there was no call to make
    centres: list[list[float]]  # (k, p) in the units of `values`, for `nearest_group`
    rows_checked: float

    @property
    def closest(self) -> Pair | None:
        """The pair to show: the closest that stayed apart, or else the last merged."""
        return next((pair for pair in self.pairs if not pair.merged), self.pairs[-1] if self.pairs else None)


def separate(
    values: Floats,
    labels: Ints,
    weights: Floats | None = None,
    *,
    codes: Ints | None = None,
    membership: Floats | None = None,
    seed: int = 0,
    tick: Tick = silent,
    gap_z: float = GAP_Z,
    outlier_share: float = OUTLIER_SHARE,
    min_group_rows: int = MIN_GROUP_ROWS,
) -> Separation:
    """Merge the classes `labels` (n,) of scaled `values` (n, p) until a gap lies between every two groups.

    `codes` (n, q) are the items of a mixed table, -1 where missing. Pass a mixture's `membership` (n, classes) too.
    """
    weights = np.ones(len(values)) if weights is None else weights
    classes = int(labels.max()) + 1 if membership is None else membership.shape[1]
    sample = draw_sample(values, weights, labels, seed)
    own = labels[sample.source]
    clouds = {(int(c),): gather(sample, own == c) for c in np.unique(own)}
    clouds = _without_outliers(clouds, sample, gap_z, outlier_share, min_group_rows)
    pairs, groups = _merge(clouds, sample, own, gap_z, tick)
    sizes = np.bincount(labels, weights, classes)
    groups.sort(key=lambda members: -sizes[list(members)].sum())
    group = np.full(classes, -1)
    for index, members in enumerate(groups):
        group[list(members)] = index
    seen = values[sample.source]
    centres = [mean(seen, sample.weights * (group[own] == index)).tolist() for index in range(len(groups))]
    placed = group[labels]
    placed[placed < 0] = nearest_group(values[placed < 0], centres)
    margin = min((abs(pair.z - gap_z) for pair in pairs), default=np.inf)
    return Separation(group, placed, len(groups), tuple(pairs), margin, centres, float(sample.weights.sum()))


def nearest_group(values: Floats, centres: Sequence[Sequence[float]]) -> Ints:
    """For each row of `values` (n, p), the nearest of `centres` (k, p) on the cells that it has."""
    points = np.asarray(centres)
    nearest = np.empty(len(values), np.intp)
    for rows in row_blocks(len(values), points.size):
        nearest[rows] = np.nansum((values[rows, None] - points) ** 2, axis=2).argmin(axis=1)
    return nearest


def _compare(clouds: dict[Classes, Cloud], a: Classes, b: Classes, sample: Sample) -> Dip:
    rest = [cloud for members, cloud in clouds.items() if members not in (a, b)]
    return measure_dip(project(clouds[a], clouds[b], rest, sample.steps))


def _without_outliers(
    clouds: dict[Classes, Cloud], sample: Sample, gap_z: float, share: float, fewest: int
) -> dict[Classes, Cloud]:
    total = sample.weights.sum()
    largest = max(clouds, key=lambda c: clouds[c].size)
    clouds = {c: cloud for c, cloud in clouds.items() if cloud.size >= min(fewest, total / 8) or c == largest}
    large = {c: cloud for c, cloud in clouds.items() if cloud.size >= share * total or c == largest}
    typical = np.average([cloud.radius for cloud in large.values()], weights=[cloud.size for cloud in large.values()])
    return {c: cloud for c, cloud in clouds.items() if c in large or cloud.radius < 2.5 * typical}


def _merge(
    clouds: dict[Classes, Cloud], sample: Sample, own: Ints, gap_z: float, tick: Tick
) -> tuple[list[Pair], list[Classes]]:
    dips: dict[tuple[Classes, Classes], Dip] = {}
    merges: list[Pair] = []
    count = len(clouds)
    while True:
        standing = []
        for a, b in combinations(sorted(clouds), 2):
            tick(len(merges) / count)
            if (a, b) not in dips:
                dips[a, b] = _compare(clouds, a, b, sample)
            dip = dips[a, b]
            standing.append(Pair(a, b, dip.depth, dip.z, dip.z < gap_z, False, dip.curve))
        standing.sort(key=lambda pair: pair.z)
        if not standing or not standing[0].merged:
            return merges + standing, list(clouds)
        weakest = standing[0]
        merges.append(weakest)
        union = tuple(sorted(weakest.first + weakest.second))
        clouds = {c: cloud for c, cloud in clouds.items() if c not in (weakest.first, weakest.second)}
        clouds[union] = gather(sample, np.isin(own, union))
