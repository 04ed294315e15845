"""Noticing that another k shows the groups better than the criterion's choice."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints
from engines.progress import Tick, portion, silent
from engines.separation.check import GAP_Z, MIN_GROUP_ROWS, OUTLIER_SHARE, Separation, place_rows
from engines.separation.merging import Grouping, Rule, find_groups
from engines.separation.sample import draw_sample

CLEARER = 0.5  # added to the z needed, for a candidate whose clusters are all distinct
CLEARER_MERGED = 0.8  # and for one that needs merging


@dataclass(frozen=True, eq=False)
class Choice:
    k: int  # the candidate to use: the criterion's, unless another is clearly better
    separation: Separation  # of that candidate
    groups: dict[int, int]  # how many distinct groups each candidate that was checked shows


def best_partition(
    values: Floats,
    candidates: Mapping[int, Ints],
    chosen: int,
    weights: Floats | None = None,
    *,
    seed: int = 0,
    tick: Tick = silent,
    gap_z: float = GAP_Z,
    outlier_share: float = OUTLIER_SHARE,
    min_group_rows: int = MIN_GROUP_ROWS,
) -> Choice:
    """Which of `candidates`, the labels (n,) for each k, shows the most distinct groups with the least merging."""
    weights = np.ones(len(values)) if weights is None else weights
    sample, rule = draw_sample(values, None, weights, seed), Rule(gap_z, outlier_share, min_group_rows)
    found = {
        k: find_groups(sample, labels, rule, portion(tick, index, len(candidates)))
        for index, (k, labels) in enumerate(sorted(candidates.items()))
    }
    groups = {k: len(grouping.groups) for k, grouping in found.items()}
    best = chosen
    for k, grouping in found.items():
        # Trying many partitions gives chance many tries, and merging gives it more, so a rival must clear a higher bar.
        merged = groups[k] < k
        clear = _narrowest_gap(grouping) >= gap_z + (CLEARER_MERGED if merged else CLEARER)
        simpler = k < best and not merged and _narrowest_gap(grouping) >= _narrowest_gap(found[best]) - CLEARER
        if clear and (groups[k] > groups[best] or (groups[k] == groups[best] and simpler)):
            best = k
    labels = candidates[best]
    return Choice(
        best, place_rows(values, labels, np.bincount(labels, weights).astype(float), sample, found[best]), groups
    )


def _narrowest_gap(grouping: Grouping) -> float:
    return min((pair.z for pair in grouping.pairs if not pair.merged), default=0.0)
