"""Missing cells under a full covariance, where zeros alone do not leave the density of the observed cells.

With precision P, a row x holding zeros at its missing cells M, and g = (P (x - mean))[M]:
the missing cells have conditional mean -inv(P[M, M]) g and conditional covariance inv(P[M, M]), and the observed
cells' log-density exceeds that of x by (g' inv(P[M, M]) g - log det P[M, M] + |M| log 2 pi) / 2.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.sweep import invert
from engines.mixture.indicators.gaussian import LOG_2PI, Gaussian


@dataclass(frozen=True)
class _Group:
    """The n rows that each miss r cells, sorted by which cells those are."""

    rows: Ints  # (n,)
    cells: Ints  # (r, n) their places in the list of missing cells
    patterns: Ints  # (r, u) the missing columns of each distinct pattern
    pattern: Ints  # (n,)
    first: Ints  # (u,) where each pattern's rows start


@dataclass(frozen=True)
class Completion:
    """What B classes make of the missing cells."""

    gain: Floats  # (B, n) to add to each row's log-density
    means: Floats  # (missing cells, B)
    covariances: list[Floats]  # for each group, (r, r, u, B)


class MissingCells:
    """The missing cells of a block of `values` (n, p)."""

    def __init__(self, values: Floats) -> None:
        missing = np.isnan(values)
        self.n, self.p = values.shape
        column, self.row = np.nonzero(missing.T)
        self.by_column = list(map(slice, *np.searchsorted(column, [range(self.p), range(1, self.p + 1)])))
        self.context = np.c_[np.nan_to_num(values), np.ones(self.n)][self.row]
        place = np.zeros(values.shape, np.intp)
        place[self.row, column] = np.arange(len(column))
        counts = missing.sum(axis=1)
        self.groups = []
        for r in np.unique(counts[counts > 0]):
            rows = np.flatnonzero(counts == r)
            absent = np.nonzero(missing[rows])[1].reshape(-1, r)
            order = np.lexsort(absent.T)
            rows, absent = rows[order], absent[order]
            new = np.r_[True, (absent[1:] != absent[:-1]).any(axis=1)]
            group = _Group(rows, place[rows, absent.T], absent[new].T, np.cumsum(new) - 1, np.flatnonzero(new))
            self.groups.append(group)

    def complete(self, precision: Floats, slopes: Floats) -> Completion:
        """From the `precision` (p, p, B) and precision times mean (B, p) of B classes."""
        coefficients = np.concatenate([precision, -slopes.T[:, None]], axis=1)
        pull = np.concatenate([self.context[cells] @ coefficients[j] for j, cells in enumerate(self.by_column)])
        gain, means, covariances = np.zeros((self.n, len(slopes))), np.empty_like(pull), []
        for group in self.groups:
            r = len(group.cells)
            covariance, pivots = invert(precision[group.patterns[:, None], group.patterns], np.full(r, 1e-12))
            g = pull[group.cells]
            shift = np.einsum("ijnb,jnb->inb", covariance[:, :, group.pattern], g)
            constant = r * LOG_2PI - np.log(pivots).sum(axis=0)
            gain[group.rows] = 0.5 * (np.einsum("inb,inb->nb", g, shift) + constant[group.pattern])
            means[group.cells] = -shift
            covariances.append(covariance)
        return Completion(gain.T, means, covariances)

    def add_expected(self, sums: Floats, block: Gaussian, completion: Completion, membership: Floats) -> None:
        """Add to `sums` (B, m) the expected statistics of the missing cells, given weighted `membership` (B, n)."""
        p, weight = self.p, np.ascontiguousarray(membership.T)
        weighted = completion.means * weight[self.row]
        with_observed = np.stack([self.context[cells].T @ weighted[cells] for cells in self.by_column])
        second = with_observed[:, :p] + with_observed[:, :p].transpose(1, 0, 2)
        classes = np.arange(len(sums))
        for group, covariance in zip(self.groups, completion.covariances, strict=True):
            products = np.add.reduceat(weighted[group.cells][:, None] * completion.means[group.cells], group.first, 2)
            products += covariance * np.add.reduceat(weight[group.rows], group.first)
            target = (group.patterns[:, None] * p + group.patterns)[..., None] * len(sums) + classes
            second += np.bincount(target.ravel(), products.ravel(), second.size).reshape(second.shape)
        sums[:, block.linear] += with_observed[:, p].T
        sums[:, block.second] += second[block.upper].T

    def completed(self, statistics: Floats, block: Gaussian, completion: Completion) -> Floats:
        """The `statistics` (m, n) that each of B classes expects (B, m, n), given the observed cells."""
        found = np.repeat(statistics[None], len(completion.gain), axis=0)
        x = found[:, block.linear]
        for j, cells in enumerate(self.by_column):
            x[:, j, self.row[cells]] = completion.means[cells].T
        found[:, block.second] = x[:, block.upper[0]] * x[:, block.upper[1]]
        for group, covariance in zip(self.groups, completion.covariances, strict=True):
            absent = group.patterns[:, group.pattern]
            for i, j in combinations_with_replacement(range(len(absent)), 2):
                found[:, block.square[absent[i], absent[j]], group.rows] += covariance[i, j, group.pattern].T
        return found
