"""What each merge adds to the within-cluster sum of squares, whatever the linkage."""

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick
from engines.hierarchical.tree import lay_out


def costs_from_coordinates(merges: Floats, values: Floats) -> Floats:
    """B = K L / (K + L) times the squared distance between the means, for clusters of K and L complete rows."""
    means, sizes, costs = list(values), [1] * len(values), []
    for left, right in merges[:, :2].astype(int).tolist():
        gap = means[right] - means[left]
        sizes.append(sizes[left] + sizes[right])
        share = sizes[right] / sizes[-1]
        means.append(means[left] + share * gap)
        costs.append(sizes[left] * share * gap.dot(gap))
    return np.array(costs)


def costs_from_distances(merges: Floats, condensed: Floats, tick: Tick) -> Floats:
    """The same from distances alone: a cluster's sum of squares is its sum of squared distances over its size."""
    n = len(merges) + 1
    layout = lay_out(merges)
    positions = np.argsort(layout.order)
    # Two rows meet in the latest of the merges whose borders lie between them in the dendrogram.
    borders = np.argsort(layout.splits)
    across, meeting, used = np.zeros(n - 1), np.zeros(n, np.intp), 0
    for row, at in enumerate(positions[:-1].tolist()):
        tick(row / n)
        meeting[at + 1 :] = np.maximum.accumulate(borders[at:])
        meeting[:at] = np.maximum.accumulate(borders[:at][::-1])[::-1]
        later = positions[row + 1 :]
        across += np.bincount(meeting[later], condensed[used : used + len(later)] ** 2, n - 1)
        used += len(later)
    children = merges[:, :2].astype(int)
    within = subtree_sums(children, across) / np.r_[np.ones(n), merges[:, 3]]
    return within[n:] - within[children].sum(axis=1)


def subtree_sums(children: np.ndarray, amounts: Floats) -> Floats:
    """For each of the 2n - 1 nodes, the sum of `amounts` (n - 1,) over the merges that made it."""
    sums = [0.0] * (len(amounts) + 1)
    for (left, right), amount in zip(children.tolist(), amounts.tolist(), strict=True):
        sums.append(sums[left] + sums[right] + amount)
    return np.array(sums)
