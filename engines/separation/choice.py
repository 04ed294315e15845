"""Noticing that another k shows the groups better than the criterion's choice."""

from collections.abc import Mapping
from dataclasses import dataclass

from engines.arrays import Floats, Ints
from engines.progress import Tick, portion, silent
from engines.separation.check import GAP_Z, MIN_GROUP_ROWS, OUTLIER_SHARE, Separation, separate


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
    found = {
        k: separate(
            values,
            labels,
            weights,
            seed=seed,
            tick=portion(tick, index, len(candidates)),
            gap_z=gap_z,
            outlier_share=outlier_share,
            min_group_rows=min_group_rows,
        )
        for index, (k, labels) in enumerate(sorted(candidates.items()))
    }
    clear = [k for k, s in found.items() if s.k > found[chosen].k and s.closest and s.closest.z > gap_z + 0.5]
    best = max(clear, key=lambda k: (found[k].k, -k), default=chosen)
    return Choice(best, found[best], {k: s.k for k, s in found.items()})
