"""Missing cells under a full covariance, where zeros alone do not leave the density of the observed cells.

With precision P, a row x holding zeros at its missing cells M, and g = (P (x - mean))[M]:
the missing cells have conditional mean -inv(P[M, M]) g and conditional covariance inv(P[M, M]), and the observed
cells' log-density exceeds that of x by (g' inv(P[M, M]) g - log det P[M, M] + |M| log 2 pi) / 2.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.sweep import invert
from engines.mixture.indicators.gaussian import LOG_2PI, Gaussian


@dataclass(frozen=True)
class _Group:
    """The n rows that each miss r cells, sorted by which cells those are."""

    rows: Ints  # (n,)
    cells: Ints  # (r, n) their places in the list of missing cells
    patterns: Ints  # (r, r, u) for each distinct pattern, where its pairs of columns stand in a flat p x p matrix
    pattern: Ints  # (n,)
    totals: Any  # a sparse (p * p, r * r * n) that adds up each row's pairs by their columns


@dataclass(frozen=True)
class Completion:
    """What B classes make of the missing cells."""

    gain: Floats  # (B, n) to add to each row's log-density
    means: Floats  # (missing cells, B)
    covariances: list[Floats]  # for each group, (r, r, n, B)


class MissingCells:
    """The missing cells of a block of `values` (n, p). It is quickest if the rows miss much the same cells."""

    def __init__(self, values: Floats, dtype: type = np.float64) -> None:
        from scipy.sparse import csc_array

        missing = np.isnan(values)
        self.n, self.p = n, p = values.shape
        self.column, self.row = np.nonzero(missing.T)
        ends = np.searchsorted(self.column, range(p + 1)).tolist()
        self.by_column = {j: slice(*span) for j, span in enumerate(pairwise(ends)) if span[0] < span[1]}
        self.context: Floats = np.ones((len(self.row), p + 1), dtype)
        self.context[:, :p] = np.where(missing, 0, values).take(self.row, axis=0)
        place = np.zeros(values.shape, np.intp)
        place[self.row, self.column] = np.arange(len(self.row))
        counts = np.bincount(self.row, minlength=n)
        self.groups = []
        for r in np.unique(counts[counts > 0]):
            rows = np.flatnonzero(counts == r)
            absent = np.nonzero(missing[rows])[1].reshape(-1, r)
            order = np.lexsort(absent.T)
            rows, absent = rows[order], np.ascontiguousarray(absent[order].T, np.int32)
            new, pairs = np.r_[True, (absent[:, 1:] != absent[:, :-1]).any(axis=0)], absent[:, None] * p + absent
            entries = np.ones(pairs.size, dtype), pairs.ravel(), np.arange(pairs.size + 1, dtype=np.int32)
            totals = csc_array(entries, shape=(p * p, pairs.size))
            self.groups.append(_Group(rows, place[rows, absent], pairs[..., new], np.cumsum(new) - 1, totals))

    def complete(self, precision: Floats, slopes: Floats) -> Completion:
        """From the `precision` (p, p, B) and precision times mean (B, p) of B classes."""
        dtype, classes = self.context.dtype, len(slopes)
        coefficients = np.concatenate([precision, -slopes.T[:, None]], axis=1, dtype=dtype)
        means = np.empty((len(self.row), classes), dtype)
        for j, cells in self.by_column.items():
            np.matmul(self.context[cells], coefficients[j], out=means[cells])
        gain, covariances, flat = np.zeros((self.n, classes), dtype), [], coefficients[:, :-1].reshape(-1, classes)
        for group in self.groups:
            r = len(group.cells)
            covariance, pivots = invert(flat.take(group.patterns, axis=0), np.full(r, 1e-12, dtype))
            covariance, pull = covariance.take(group.pattern, axis=2), means.take(group.cells, axis=0)
            shift = np.einsum("ijnb,jnb->inb", covariance, pull)
            constant = (r * LOG_2PI - np.log(pivots).sum(axis=0)).take(group.pattern, axis=0)
            gain[group.rows] = 0.5 * (np.einsum("inb,inb->nb", pull, shift) + constant)
            means[group.cells] = -shift
            covariances.append(covariance)
        return Completion(gain.T, means, covariances)

    def add_expected(self, sums: Floats, block: Gaussian, completion: Completion, membership: Floats) -> None:
        """Add to `sums` (B, m) the expected statistics of the missing cells, given weighted `membership` (B, n)."""
        p, weight = self.p, np.ascontiguousarray(membership.T)
        weighted, with_observed = completion.means * weight.take(self.row, axis=0), np.zeros((p, p + 1, len(sums)))
        for j, cells in self.by_column.items():
            with_observed[j] = self.context[cells].T @ weighted[cells]
        second = with_observed[:, :p] + with_observed[:, :p].transpose(1, 0, 2)
        for group, covariance in zip(self.groups, completion.covariances, strict=True):
            means = completion.means.take(group.cells, axis=0)
            products = means[:, None] * means
            products += covariance
            products *= weight.take(group.rows, axis=0)
            second += (group.totals @ products.reshape(-1, len(sums))).reshape(second.shape)
        sums[:, block.linear] += with_observed[:, p].T
        sums[:, block.second] += second[block.upper].T

    def completed(self, statistics: Floats, block: Gaussian, completion: Completion) -> Floats:
        """The `statistics` (m, n) that each of B classes expects (B, m, n), given the observed cells."""
        found = np.repeat(statistics[None], len(completion.gain), axis=0)
        x = found[:, block.linear]
        x[:, self.column, self.row] = completion.means.T
        found[:, block.second] = x[:, block.upper[0]] * x[:, block.upper[1]]
        for group, covariance in zip(self.groups, completion.covariances, strict=True):
            absent = self.column[group.cells]
            for i, j in combinations_with_replacement(range(len(absent)), 2):
                found[:, block.square[absent[i], absent[j]], group.rows] += covariance[i, j].T
        return found
