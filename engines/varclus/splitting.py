"""Clusters of variables, each summarised by its first principal component (the method of SAS PROC VARCLUS)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.progress import Tick, silent
from engines.varclus.partition import TOLERANCE, Partition


@dataclass(frozen=True)
class Level:
    """The solution with one number of clusters. Variables move freely, so successive levels need not nest."""

    labels: Ints
    """(p,)"""
    first_eigenvalues: Floats
    """(k,) the variance that each cluster's component explains."""
    second_eigenvalues: Floats
    """(k,) with 0 for a single variable."""
    parent: int | None
    """The cluster whose split gave this level its last cluster."""

    @property
    def k(self) -> int:
        return len(self.first_eigenvalues)

    @property
    def explained(self) -> float:
        return float(self.first_eigenvalues.sum())

    @property
    def proportion(self) -> float:
        return self.explained / len(self.labels)

    @property
    def proportions(self) -> Floats:
        """(k,) the share of each cluster's own variance that its component explains."""
        return self.first_eigenvalues / np.bincount(self.labels)


@dataclass(frozen=True)
class VariableClusters:
    """Every level, and the last one in detail. Arrays are (p,) unless they say otherwise."""

    levels: tuple[Level, ...]
    stopped: Literal["criterion", "max_clusters"]
    r_squared_own: Floats
    r_squared_next: Floats
    """NaN when there is one cluster."""
    ratio: Floats
    """(1 − own) / (1 − next); small is good."""
    scoring: Floats
    """Each standardised variable's weight in its own cluster's component, which has variance 1."""
    representatives: Ints
    """(k,) the variable with the lowest ratio in each cluster."""
    tree: Floats
    """(p − 1, 4) in SciPy's linkage form. Heights are the share of variance left unexplained."""

    @property
    def labels(self) -> Ints:
        return self.levels[-1].labels

    @property
    def k(self) -> int:
        return self.levels[-1].k


def varclus(
    matrix: Floats,
    max_eigen: float | None = None,
    proportion: float | None = None,
    max_clusters: int | None = None,
    tick: Tick = silent,
) -> VariableClusters:
    """Split the variables of a matrix from `engines.varclus.correlations` until every cluster meets the criteria.

    A cluster is split while its second eigenvalue is above `max_eigen`, or its component explains less than
    `proportion` of it. With no argument `max_eigen` is 1; `max_clusters` alone splits for as long as it can.
    """
    if max_eigen is None and proportion is None:
        max_eigen = 1.0 if max_clusters is None else 0.0
    most = len(matrix) if max_clusters is None else max_clusters
    tick(0.0)
    partition = Partition(np.asarray(matrix, dtype=float))
    levels = [_level(partition, None)]
    done = 0.0
    while (cluster := _next_split(levels[-1], max_eigen, proportion)) is not None and len(levels) < most:
        # The end is not known in advance: the share of variables in clusters that need no split stands in for it.
        settled = ~np.logical_or(*_failing(levels[-1], max_eigen, proportion))
        done = max(done, len(levels) / most, float(settled[partition.labels].mean()))

        def working(_: float, done: float = done) -> None:
            tick(done)

        partition.split(cluster)
        partition.sort_to_nearest(working)
        partition.search(working)
        levels.append(_level(partition, cluster))
    tick(1.0)
    return _describe(partition, levels, "criterion" if cluster is None else "max_clusters")


def _level(partition: Partition, parent: int | None) -> Level:
    first, second = np.array([(each.first, each.second) for each in partition.components]).T
    return Level(partition.labels.copy(), first, second, parent)


def _failing(level: Level, max_eigen: float | None, proportion: float | None) -> tuple[Bools, Bools]:
    """The clusters that fail each of the two criteria."""
    return (
        level.second_eigenvalues > (np.inf if max_eigen is None else max(max_eigen, 0) + TOLERANCE),
        level.proportions < min(proportion or 0, 1) - TOLERANCE,
    )


def _next_split(level: Level, max_eigen: float | None, proportion: float | None) -> int | None:
    by_eigenvalue, by_proportion = _failing(level, max_eigen, proportion)
    if by_eigenvalue.any():
        return int(level.second_eigenvalues.argmax())
    return int(level.proportions.argmin()) if by_proportion.any() else None


def _describe(
    partition: Partition, levels: list[Level], stopped: Literal["criterion", "max_clusters"]
) -> VariableClusters:
    p = len(partition.labels)
    r_squared = np.minimum(partition.r_squared, 1)
    own = r_squared[partition.labels, np.arange(p)]
    r_squared[partition.labels, np.arange(p)] = 0
    nearest = r_squared.max(axis=0) if len(levels) > 1 else np.full(p, np.nan)
    ratio = (1 - own) / np.where(nearest < 1 - TOLERANCE, 1 - nearest, np.nan)
    # Rounding lets the earlier column win a tie on every machine.
    merit = np.round(np.where(np.isnan(ratio), 1 - own, ratio), 9)
    scoring, ranked = np.zeros(p), []
    for each in partition.components:
        vector = each.vectors[:, 0]
        direction = vector.sum() if abs(vector.sum()) > TOLERANCE else vector[np.abs(vector) > TOLERANCE][0]
        scoring[each.members] = vector * np.sign(direction) / np.sqrt(each.first)
        ranked.append(each.members[np.argsort(merit[each.members], kind="stable")])
    representatives = np.array([members[0] for members in ranked])
    return VariableClusters(
        tuple(levels), stopped, own, nearest, ratio, scoring, representatives, _tree(levels, ranked)
    )


def _tree(levels: list[Level], clusters: list[Ints]) -> Floats:
    """Each final cluster joined at one height, then the splits undone from the last to the first."""
    p = len(levels[0].labels)
    heights = np.minimum.accumulate([max(1 - level.proportion, 0) for level in levels])
    rows: list[tuple[int, int, float, int]] = []
    sizes = [1] * p

    def join(left: int, right: int, height: float) -> int:
        sizes.append(sizes[left] + sizes[right])
        rows.append((left, right, height, sizes[-1]))
        return len(sizes) - 1

    nodes = [int(members[0]) for members in clusters]
    for cluster, members in enumerate(clusters):
        for variable in members[1:]:
            nodes[cluster] = join(nodes[cluster], int(variable), heights[-1])
    for level in reversed(levels):
        if level.parent is not None:
            nodes[level.parent] = join(nodes[level.parent], nodes[level.k - 1], heights[level.k - 2])
    return np.array(rows, dtype=float).reshape(-1, 4)
