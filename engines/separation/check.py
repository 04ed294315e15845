"""From a model's classes to distinct groups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints
from engines.kmeans import nearest_centre
from engines.progress import Tick, silent
from engines.scaling import observed_means
from engines.separation.items import count_answers
from engines.separation.merging import Pair, Rule, find_groups
from engines.separation.sample import draw_sample

GAP_Z = 1.5
OUTLIER_SHARE = 0.05
MIN_GROUP_ROWS = 5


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
    sample = draw_sample(values, codes, weights, seed)
    answers = None
    if codes is not None and codes.size:
        shares = np.eye(classes)[labels[sample.source]] if membership is None else membership[sample.source]
        answers = count_answers(codes[sample.source], shares * sample.weights[:, None])
    grouping = find_groups(sample, labels, Rule(gap_z, outlier_share, min_group_rows), tick, answers)
    sizes = np.bincount(labels, weights, classes)
    group = np.full(len(sizes), -1)
    for index, members in enumerate(sorted(grouping.groups, key=lambda members: -sizes[list(members)].sum())):
        group[list(members)] = index
    k, placed = len(grouping.groups), group[labels]
    checked, own = values[sample.source], placed[sample.source]
    centres = [observed_means(checked, sample.weights * (own == index)).tolist() for index in range(k)]
    placed[placed < 0] = nearest_group(values[placed < 0], centres)
    return Separation(group, placed, k, grouping.pairs, grouping.margin, centres, float(sample.weights.sum()))


def nearest_group(values: Floats, centres: Sequence[Sequence[float]]) -> Ints:
    """For each row of `values` (n, p), the nearest of `centres` (k, p); the first if it has no cells."""
    return nearest_centre(values, np.asarray(centres)).clip(min=0)
