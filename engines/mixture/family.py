"""How sufficient statistics become parameters, and parameters become a log-density.

A class's log-density is linear in a row's statistics: a constant, one-hot levels, x, and squares or cross products.
A missing cell is zeros. Arrays carry a leading axis of R runs, so that every start is handled in the same call.
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from engines.arrays import Bools, Floats
from engines.mixture.rows import Columns, Rows
from engines.mixture.sweep import invert

Covariance = Literal["spherical_equal", "spherical", "diag_equal", "diag", "full_equal", "full"]
COVARIANCES: tuple[Covariance, ...] = get_args(Covariance)
LOG_2PI = float(np.log(2 * np.pi))
TINY = 1e-12


@dataclass(frozen=True)
class Parameters:
    shares: Floats  # (R, k)
    probabilities: Floats  # (R, k, L): the levels of all items, side by side
    means: Floats  # (R, k, p), standardised
    spread: Floats  # (R, k, p) variances, or (R, k, p, p) covariances


@dataclass(frozen=True)
class Density:
    theta: Floats  # (R, k, m) coefficients of the statistics
    floored: Bools  # (R, p) whether some class's variance had to be raised to the floor
    precision: Floats | None  # (p, p, R, k), for full covariances


def count_parameters(k: int, n_levels: tuple[int, ...], p: int = 0, covariance: Covariance | None = None) -> int:
    spread = 0
    if covariance:
        shape, _, equal = covariance.partition("_")
        spread = {"spherical": 1, "diag": p, "full": p * (p + 1) // 2}[shape] * (1 if equal else k)
    return k - 1 + k * (sum(n_levels) - len(n_levels) + p) + spread


class Family:
    """The layout of the m statistics of a table, with cross products (`full`) or without."""

    def __init__(self, columns: Columns, full: bool, incomplete: bool) -> None:
        p = self.p = columns.p
        self.columns, self.full = columns, full
        self.n_levels = np.array(columns.n_levels, np.intp)
        self.first_level = np.cumsum(self.n_levels) - self.n_levels
        self.item = np.repeat(np.arange(len(self.n_levels)), self.n_levels)
        self.level = (np.arange(len(self.item)) - self.first_level[self.item]).astype(np.int32)
        self.levels = slice(1, 1 + len(self.item))
        self.linear = slice(self.levels.stop, self.levels.stop + p)
        self.second = slice(self.linear.stop, self.linear.stop + (p * (p + 1) // 2 if full else p))
        self.counts_seen = incomplete and not full
        self.seen = slice(self.second.stop, self.second.stop + p) if self.counts_seen else slice(0, 1)
        self.width = max(self.second.stop, self.seen.stop)
        if full:
            self.upper = np.triu_indices(p)
            self.square = np.empty((p, p), np.intp)  # where the product of two variables stands
            self.square[self.upper] = self.square.T[self.upper] = np.arange(self.second.start, self.second.stop)
            self.half = np.where(self.upper[0] == self.upper[1], -0.5, -1.0)[:, None, None]

    def statistics(self, rows: Rows, dtype: type) -> Floats:
        """The statistics (m, n) of each row."""
        table: Floats = np.empty((self.width, len(rows)), dtype)
        table[0] = 1
        table[self.levels] = rows.codes.T[self.item] == self.level[:, None]
        x = table[self.linear]
        x[:] = rows.values.T
        missing = np.isnan(x)
        x[missing] = 0
        if self.full:
            for j in range(self.p):
                np.multiply(x[j], x[j:], out=table[self.square[j, j] : self.square[j, -1] + 1])
        else:
            np.square(x, out=table[self.second])
        if self.counts_seen:
            table[self.seen] = ~missing
        return table

    def estimate(self, sums: Floats, equal: Bools, spherical: Bools) -> Parameters:
        """The M-step, from each class's weighted `sums` (R, k, m) and each run's constraints (R,)."""
        sizes = sums[..., 0]
        shares = sizes / sizes.sum(axis=1, keepdims=True)
        probabilities = counts = sums[..., self.levels] + TINY
        if len(self.item):
            probabilities = counts / np.add.reduceat(counts, self.first_level, axis=2)[..., self.item]
        first = sums[..., self.linear]
        if not self.p:
            return Parameters(shares, probabilities, first, first)
        seen = sums[..., self.seen] + TINY
        means = first / seen
        if self.full:
            scatter = sums[..., self.square] - first[..., None] * means[..., None, :]
            seen = seen[..., None]
        else:
            scatter = sums[..., self.second] - first * means
        if equal.any():
            scatter[equal] = scatter[equal].sum(axis=1, keepdims=True)
            seen[equal] = seen[equal].sum(axis=1, keepdims=True)
        spread = scatter / seen
        if spherical.any():
            sphere = self.columns.sphere
            cells = seen[spherical].mean(axis=2, keepdims=True)
            spread[spherical] = (scatter[spherical] @ (1 / sphere))[..., None] / cells * (sphere / self.p)
        return Parameters(shares, probabilities, means, spread)

    def density(self, parameters: Parameters, floor: Floats) -> Density:
        runs, k = parameters.shares.shape
        theta = np.empty((runs, k, self.width))
        theta[..., 0] = np.log(parameters.shares)
        theta[..., self.levels] = np.log(parameters.probabilities)
        if not self.p:
            return Density(theta, np.zeros((runs, 0), bool), None)
        means, precision = parameters.means, None
        if self.full:
            precision, pivots = invert(parameters.spread.transpose(2, 3, 0, 1), floor)
            variances = pivots.transpose(1, 2, 0)
            slopes = np.einsum("ijrk,rkj->rki", precision, means)
            theta[..., self.second] = (precision[self.upper] * self.half).transpose(1, 2, 0)
        else:
            variances = np.maximum(parameters.spread, floor)
            slopes = means / variances
            theta[..., self.second] = -0.5 / variances
        theta[..., self.linear] = slopes
        constants = -0.5 * (slopes * means + np.log(variances) + LOG_2PI)
        if self.counts_seen:
            theta[..., self.seen] = constants
        else:
            theta[..., 0] += constants.sum(axis=2)
        return Density(theta, np.asarray((variances <= floor).any(axis=1)), precision)
