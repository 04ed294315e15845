"""A finished tree, and the partitions that it holds."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.ccc import Spectrum

SAME_HEIGHT = 1e-9  # Relative: distances are rounded to about ten digits before the tree is grown.


@dataclass(frozen=True)
class Layout:
    """The rows as a dendrogram lists them. Every cluster is one run of `order`."""

    order: Ints  # (n,)
    starts: Ints  # (n - 1,): where each merge's cluster begins in `order`,
    splits: Ints  # and where its second child begins.


@dataclass(frozen=True)
class Tree:
    """`merges` is SciPy's linkage matrix: merge i joins two nodes at a height into node n + i, of a given size.

    `convention` says what the linkage combined: `distances` or `squared_distances`. `height_scale` is `distance`,
    `rms_distance` (between the members of the two clusters), `centre_distance`, `ward` (the square root of twice
    the rise in the sum of squares) or `radius` (of a neighbourhood as dense as the link).
    """

    merges: Floats  # (n - 1, 4)
    layout: Layout
    linkage: str
    metric: str  # One of METRICS, or `given` for a distance matrix.
    convention: str
    height_scale: str
    unconnected: int  # This many final merges join clusters with no link between them, at nominal heights.
    normalised: Floats  # (n - 1,): the heights on the scale that SAS prints.
    costs: Floats  # (n - 1,): each merge's rise in the within-cluster sum of squares, as a share of the total.
    spectrum: Spectrum | None  # Only for Euclidean distances between coordinates.

    @property
    def n(self) -> int:
        return len(self.merges) + 1

    @property
    def order(self) -> Ints:
        return self.layout.order

    @property
    def heights(self) -> Floats:
        return self.merges[:, 2]


def lay_out(merges: Floats) -> Layout:
    n = len(merges) + 1
    sizes = [1] * n + merges[:, 3].astype(int).tolist()
    children = merges[:, :2].astype(int)
    positions = [0] * (2 * n - 1)
    for node, (left, right) in reversed(list(enumerate(children.tolist(), n))):
        positions[left], positions[right] = positions[node], positions[node] + sizes[left]
    start = np.array(positions)
    return Layout(np.argsort(start[:n]), start[n:], start[children[:, 1]])


def cut(tree: Tree, k: int) -> Ints:
    """Labels 0 to k - 1 in dendrogram order. Undoing the last merges gives exactly k, whatever their heights."""
    _check(tree, k)
    borders = np.zeros(tree.n, np.intp)
    borders[tree.layout.splits[tree.n - k :]] = 1
    labels = np.empty(tree.n, np.intp)
    labels[tree.order] = np.cumsum(borders)
    return labels


def k_at_height(tree: Tree, height: float) -> int:
    """The number of clusters left when merging stops at the first merge above `height`."""
    return tree.n - int(np.searchsorted(np.maximum.accumulate(tree.heights), height * (1 + SAME_HEIGHT), "right"))


def height_for(tree: Tree, k: int) -> float:
    """A threshold midway in the range that gives k clusters.

    Where heights tie or invert no threshold gives k. This is then the height at which k is passed over, and
    `k_at_height` gives fewer.
    """
    _check(tree, k)
    levels = np.r_[0, np.maximum.accumulate(tree.heights)]
    return float(levels[-1] * 1.05 if k == 1 else levels[tree.n - k] / 2 + levels[tree.n - k + 1] / 2)


def recurrence(labels: Ints, trees: Mapping[str, Tree]) -> dict[str, Floats]:
    """For each tree and each cluster of `labels` (0 to k - 1), the best Jaccard index with a branch of that tree."""
    return {
        name: np.array([_best_match(labels == cluster, tree) for cluster in range(labels.max() + 1)])
        for name, tree in trees.items()
    }


def _best_match(members: np.ndarray, tree: Tree) -> float:
    running = np.r_[0, np.cumsum(members[tree.order])]
    size, sizes, starts = running[-1], tree.merges[:, 3].astype(int), tree.layout.starts
    shared = running[starts + sizes] - running[starts]
    single_row = 1 / size if size else 0.0
    return float(max(single_row, (shared / (size + sizes - shared)).max()))


def _check(tree: Tree, k: int) -> None:
    if not 1 <= k <= tree.n:
        raise ValueError(f"a tree of {tree.n} rows cannot be cut into {k} clusters")
