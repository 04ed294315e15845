"""From a model's classes to distinct groups."""

from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.progress import Tick, silent
from engines.core.scaling import observed_means
from engines.structure.items import count_answers
from engines.structure.merging import Pair, Rule, find_groups
from engines.structure.sample import Sample, draw_sample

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
    centres: list[list[float]]  # (k, p) in the units of `values`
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
    placed, centres = _placed(group, values, labels, sample)
    return Separation(
        group, placed, len(centres), grouping.pairs, grouping.margin, centres, float(sample.weights.sum())
    )


def regrouped(
    found: Separation, group: Ints, values: Floats, labels: Ints, weights: Floats | None, codes: Ints, seed: int
) -> Separation:
    """With the classes put into the given groups, whatever the gaps between them."""
    sample = draw_sample(values, codes, np.ones(len(values)) if weights is None else weights, seed)
    placed, centres = _placed(group, values, labels, sample)
    return replace(found, group=group, labels=placed, k=len(centres), centres=centres)


def _placed(group: Ints, values: Floats, labels: Ints, sample: Sample) -> tuple[Ints, list[list[float]]]:
    """Each row's group, and each group's centre. The rows of a class that is in none join the nearest."""
    placed = group[labels]
    checked, own = values[sample.source], placed[sample.source]
    centres = [observed_means(checked, sample.weights * (own == index)).tolist() for index in range(group.max() + 1)]
    placed[placed < 0] = nearest_centre(values[placed < 0], np.array(centres)).clip(min=0)
    return placed, centres
