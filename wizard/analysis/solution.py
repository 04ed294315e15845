"""A division of the used rows: a fit's classes, and the clusters that they were put into."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.progress import Tick, silent
from engines.core.scaling import observed_means
from wizard.analysis.changes import Change, changed_membership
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
    adopted: tuple[int, ...] = ()  # without measurements, such a class joins a cluster as a whole
    changes: tuple[Change, ...] = ()  # made by hand; they give the `labels` from those of the `unchanged` division
    unchanged: "Solution | None" = None

    @property
    def as_made(self) -> "Solution":
        return self.unchanged or self

    @property
    def k(self) -> int:
        return len(self.sizes)

    @property
    def model_k(self) -> int:
        return len(self.class_sizes)

    @property
    def merged(self) -> bool:
        return self.as_made.k < int(np.count_nonzero(self.group >= 0)) - len(self.adopted)

    @property
    def strays(self) -> Ints:
        """The used rows whose class is no cluster, and which joined the nearest."""
        return np.flatnonzero(np.isin(self.classes, [*np.flatnonzero(self.group < 0), *self.adopted]))

    @cached_property
    def membership(self) -> Floats | None:
        """(n_used, k), if the method gives one."""
        if self.unchanged:
            return changed_membership(self.unchanged.membership, self.changes)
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
    return _solved(table, fit, tick)[0]


def _solved(table: Prepared, fit: Fit, tick: Tick) -> tuple[Solution, Ints]:
    labels, membership = fit.classify(table, tick)
    classes, sizes, order = by_size(table, labels, fit.k)
    membership = None if membership is None else membership[:, order]
    group = np.where(sizes > 0, np.arange(fit.k), -1)
    return Solution(fit.reordered(order), classes, sizes, membership, group, classes, sizes[sizes > 0]), order


def merge(table: Prepared, solution: Solution, group: Ints) -> Solution:
    """With each class in the given group. The rows of a class that is in none join the nearest."""
    group = np.where(solution.class_sizes > 0, group, -1)
    group = np.where(group < 0, -1, np.searchsorted(np.unique(group[group >= 0]), group))
    labels, centres, k = group[solution.classes], None, max(group.max() + 1, 1)
    aside, weights = np.unique(solution.classes[labels < 0]), table.encoded.weights
    if len(aside) and table.p and k > 1:
        centres = np.array(
            [observed_means(table.scaled, (labels == c) * (1 if weights is None else weights)) for c in range(k)]
        )
        labels[labels < 0] = nearest_centre(table.scaled[labels < 0], centres).clip(min=0)
        aside = aside[:0]
    elif len(aside):
        sample = table.survey.sample
        means = [
            observed_means(sample.values, sample.weights * inside[sample.source])
            for inside in (*(labels == c for c in range(k)), *(solution.classes == c for c in aside))
        ]
        group[aside] = nearest_centre(np.array(means[k:]), np.array(means[:k]))
        labels = group[solution.classes]
    labels, sizes, order = by_size(table, labels, k)
    group, centres = np.append(np.argsort(order), -1)[group], None if centres is None else centres[order]
    return replace(solution, group=group, labels=labels, sizes=sizes, centres=centres, adopted=tuple(aside.tolist()))


def without_lone_rows(table: Prepared, classes: Ints, k: int) -> Ints:
    """The group of each of k `classes` (n_used,): its own, or -1 if it holds no more than one row."""
    kept = table.counts(classes, k) > 1
    return np.where(kept, np.cumsum(kept) - 1, -1)


def divided(table: Prepared, fit: Fit, group: Ints) -> Solution:
    """Given the group of each class as the fit itself numbers them."""
    solution, order = _solved(table, fit, silent)
    group = np.r_[group, np.full(fit.k - len(group), -1)][order]
    return (
        solution
        if sorted(group[solution.class_sizes > 0]) == list(range(solution.k))
        else merge(table, solution, group)
    )
