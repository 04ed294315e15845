"""Density linkage on the k-th nearest neighbour estimate, in one stage or two."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.progress import Tick, portion
from engines.hierarchical.agglomerate import Forest

LINKS_AT_ONCE = 1024


@dataclass(frozen=True)
class DensityMerges:
    merges: Floats
    fusion: Floats  # The density of each link, where the densest row has 100; NaN where there is no link.
    unconnected: int


def default_neighbours(n: int) -> int:
    """5 for 50 rows and 13 for 1,000: few enough that a small group keeps a mode of its own."""
    return max(2, round(1.6 * n**0.3))


def density_linkage(square: Floats, neighbours: int, dimension: int, two_stage: bool, tick: Tick) -> DensityMerges:
    """Single linkage on the mean of 1 / density between neighbouring rows.

    `neighbours` counts the row itself. In two stages, clusters that both have that many rows are joined last.
    Densities are kept as logarithms, since a radius to the power of `dimension` soon overflows.
    """
    n = len(square)
    neighbours = min(neighbours, n)
    radii = np.concatenate([np.partition(square[r], neighbours - 1)[:, neighbours - 1] for r in row_blocks(n, n)])
    near = square <= radii[:, None]
    # A heap of identical rows has radius 0. It is taken to fill half the way to the closest distinct pair.
    smallest = square.min(where=square > 0, initial=square.max() or 1.0)
    sparsity = dimension * np.log(np.maximum(radii, smallest / 2)) - np.log(near.sum(axis=1))

    first, second = (rows[::-1] for rows in np.nonzero(np.tril(near | near.T, -1)))
    lengths = np.logaddexp(sparsity[first], sparsity[second]) - np.log(2)
    lengths[square[first, second] == 0] = -np.inf
    ranking = np.argsort(lengths, kind="stable")  # Ties go to the highest rows first, as in SAS's iris example.
    first, second, lengths = first[ranking], second[ranking], lengths[ranking]

    forest, slots = Forest(n), np.arange(n)
    for stage, mode in enumerate((neighbours if two_stage else n, n)):
        _take_links(forest, slots, first, second, lengths, mode, portion(tick, stage, 3))
    linked = forest.done
    fusion = np.full(n - 1, np.nan)
    fusion[:linked] = 100 * np.exp(np.minimum(sparsity.min() - forest.merges[:linked, 2], 0))
    forest.merges[:linked, 2] = np.exp((forest.merges[:linked, 2] + np.log(neighbours)) / dimension)
    if linked < n - 1:
        _join_islands(forest, slots, square, portion(tick, 2, 3))
    return DensityMerges(forest.merges, fusion, n - 1 - linked)


def _take_links(forest: Forest, slots: Ints, first: Ints, second: Ints, lengths: Floats, mode: int, tick: Tick) -> None:
    """Join along the links in order, except between two clusters of `mode` rows or more. Updates `slots`."""
    sizes = forest.sizes
    for start in range(0, len(first), LINKS_AT_ONCE):
        tick(start / len(first))
        a, b = slots[first[start : start + LINKS_AT_ONCE]], slots[second[start : start + LINKS_AT_ONCE]]
        for link in start + np.flatnonzero((a != b) & (np.minimum(sizes[a], sizes[b]) < mode)):
            kept, gone = slots[first[link]], slots[second[link]]
            if kept != gone and min(sizes[kept], sizes[gone]) < mode:
                forest.join(kept, gone, lengths[link])
                slots[slots == gone] = kept


def _join_islands(forest: Forest, slots: Ints, square: Floats, tick: Tick) -> None:
    """Complete the tree, closest islands first and above every real link, so that it can be cut at any k."""
    order = np.argsort(slots, kind="stable")
    islands, starts = np.unique(slots[order], return_index=True)
    gaps = np.array([np.minimum.reduceat(square[slots == island].min(axis=0)[order], starts) for island in islands])
    a, b = np.triu_indices(len(islands), 1)
    ranking = np.argsort(gaps[a, b], kind="stable")
    a, b = a[ranking], b[ranking]
    heights = np.maximum(gaps[a, b], 1.25 * forest.merges[: forest.done, 2].max())
    _take_links(forest, slots, islands[a], islands[b], heights, len(slots), tick)
