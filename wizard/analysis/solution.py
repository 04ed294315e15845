"""A division of the used rows: a fit's classes, and the clusters that they were put into."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick, silent
from engines.structure.check import place_outliers
from wizard.analysis.methods.base import Fit
from wizard.analysis.prepared import Prepared


@dataclass(frozen=True, eq=False)
class Solution:
    """Classes and clusters are both numbered from 0 by falling size."""

    fit: Fit
    classes: Ints  # (n_used,)
    class_sizes: Floats  # (model_k,) sums of weights
    class_membership: Floats | None  # (n_used, model_k)
    group: Ints  # (model_k,) each class's cluster; -1 if it has no rows, or is scattered outliers
    labels: Ints  # (n_used,)
    sizes: Floats  # (k,)
    centres: Floats | None = None  # (k, p), scaled, if a class is outliers: its rows join the nearest

    @property
    def k(self) -> int:
        return len(self.sizes)

    @property
    def model_k(self) -> int:
        return len(self.class_sizes)

    @property
    def merged(self) -> bool:
        return self.k < int(np.count_nonzero(self.class_sizes))

    @cached_property
    def membership(self) -> Floats | None:
        """(n_used, k), if the method gives one."""
        if self.class_membership is None or self.k == self.model_k:
            return self.class_membership
        return pool_membership(self.class_membership, self.group, self.labels)

    @property
    def whole_sizes(self) -> list[float]:
        return [int(size) if size.is_integer() else size for size in self.sizes.tolist()]

    def digest(self, table: Prepared) -> str:
        digest = hashlib.sha256(table.encoded.rows.astype("<i4").tobytes())
        digest.update(self.labels.astype("<i4").tobytes())
        return digest.hexdigest()[:16]


def pool_membership(membership: Floats, group: Ints, labels: Ints) -> Floats:
    """Add up the classes of each cluster. What belongs to no cluster goes to the one that the row joined."""
    pooled = membership @ (group[:, None] == np.arange(group.max() + 1))
    pooled[np.arange(len(labels)), labels] += membership[:, group < 0].sum(axis=1)
    return pooled


def by_size(table: Prepared, labels: Ints, k: int) -> tuple[Ints, Floats, Ints]:
    """The labels numbered by falling size, those sizes, and the old number of each."""
    sizes = np.bincount(labels, table.encoded.weights, k).astype(float)
    order = np.argsort(-sizes.round(6), kind="stable")
    return np.argsort(order).astype(np.int32)[labels], sizes[order], order


def solve(table: Prepared, fit: Fit, tick: Tick = silent) -> Solution:
    """Each class is a cluster, unless it is no row's likeliest."""
    labels, membership = fit.classify(table, tick)
    classes, sizes, order = by_size(table, labels, fit.k)
    membership = None if membership is None else membership[:, order]
    group = np.where(sizes > 0, np.arange(fit.k), -1)
    return Solution(fit.reordered(order), classes, sizes, membership, group, classes, sizes[sizes > 0])


def merge(table: Prepared, solution: Solution, group: Ints, seed: int = 0) -> Solution:
    """With each class in the given group. The rows of a class that is in none join the nearest."""
    group = np.where(solution.class_sizes > 0, group, -1)
    group = np.where(group < 0, -1, np.searchsorted(np.unique(group[group >= 0]), group))
    labels, centres = group[solution.classes], None
    if (labels < 0).any() and table.p and group.max() > 0:
        labels, centres = place_outliers(labels, table.scaled, table.encoded.codes, table.encoded.weights, seed)
    elif (labels < 0).any():
        group = np.where(solution.class_sizes > 0, group.clip(min=0), -1)
        labels = group[solution.classes]
    labels, sizes, order = by_size(table, labels, group.max() + 1)
    centres = None if centres is None else centres[order]
    return replace(solution, group=np.append(np.argsort(order), -1)[group], labels=labels, sizes=sizes, centres=centres)


def as_one(table: Prepared, solution: Solution) -> Solution:
    return merge(table, solution, np.zeros(solution.model_k, int))
