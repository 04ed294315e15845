"""Continuous variables, normal within each class."""

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.sweep import invert
from engines.mixture.indicators.block import TINY, Block, Constraints, Covariance, Density, Parameters
from engines.mixture.rows import Columns, Rows

LOG_2PI = float(np.log(2 * np.pi))
PUSH = 0.7  # standard deviations: about where the centres of a normal's two halves lie


class Gaussian(Block):
    """The statistics are x, then squares or cross products, then with missing cells and no products, which were seen.

    `means` are standardised. `spread` holds each class's variances (p,), or its covariance (p, p) if `full`.
    """

    counts = False

    def __init__(self, columns: Columns, start: int, full: bool, incomplete: bool) -> None:
        p = self.p = columns.p
        self.full, self.sphere = full, columns.sphere
        self.linear = slice(start, start + p)
        self.second = slice(self.linear.stop, self.linear.stop + (p * (p + 1) // 2 if full else p))
        self.counts_seen = incomplete and not full
        self.seen = slice(self.second.stop, self.second.stop + p) if self.counts_seen else slice(0, 1)
        self.span = slice(start, max(self.second.stop, self.seen.stop))
        if full:
            self.upper = np.triu_indices(p)
            self.square = np.empty((p, p), np.intp)  # where the product of two variables stands
            self.square[self.upper] = self.square.T[self.upper] = np.arange(self.second.start, self.second.stop)
            self.half = np.where(self.upper[0] == self.upper[1], -0.5, -1.0)[:, None, None]

    @classmethod
    def is_in(cls, columns: Columns) -> bool:
        return columns.p > 0

    @staticmethod
    def count_parameters(columns: Columns, k: int, covariance: Covariance | None) -> int:
        p, (shape, _, equal) = columns.p, (covariance or "diag_equal").partition("_")
        return k * p + {"spherical": 1, "diag": p, "full": p * (p + 1) // 2}[shape] * (1 if equal else k)

    def fill_statistics(self, rows: Rows, table: Floats) -> None:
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

    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        equal, spherical = constraints.equal, constraints.spherical
        first, seen = sums[..., self.linear], sums[..., self.seen] + TINY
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
            cells = seen[spherical].mean(axis=2, keepdims=True)
            spread[spherical] = (scatter[spherical] @ (1 / self.sphere))[..., None] / cells * (self.sphere / self.p)
        return {"means": means, "spread": spread}

    def fill_density(self, parameters: Parameters, floor: Floats, density: Density) -> None:
        means, theta = parameters["means"], density.theta
        if self.full:
            precision, pivots = invert(parameters["spread"].transpose(2, 3, 0, 1), floor)
            variances = pivots.transpose(1, 2, 0)
            slopes = np.einsum("ijrk,rkj->rki", precision, means)
            theta[..., self.second] = (precision[self.upper] * self.half).transpose(1, 2, 0)
            density.precision = precision
        else:
            variances = np.maximum(parameters["spread"], floor)
            slopes = means / variances
            theta[..., self.second] = -0.5 / variances
        theta[..., self.linear] = slopes
        constants = -0.5 * (slopes * means + np.log(variances) + LOG_2PI)
        if self.counts_seen:
            theta[..., self.seen] = constants
        else:
            theta[..., 0] += constants.sum(axis=2)
        density.floored = np.asarray((variances <= floor).any(axis=1))

    def fill_expected(self, parameters: Parameters, expected: Floats) -> None:
        means = expected[:, self.linear] = parameters["means"]
        if self.full:
            expected[:, self.square] = parameters["spread"] + means[:, :, None] * means[:, None]
        else:
            expected[:, self.second] = parameters["spread"] + means**2
        expected[:, self.seen] = 1

    def simulate(self, parameters: Parameters, classes: Ints, rng: np.random.Generator, drawn: Rows) -> None:
        noise = rng.standard_normal(drawn.values.shape)
        for c, (mean, spread) in enumerate(zip(parameters["means"], parameters["spread"], strict=True)):
            drawn.values[classes == c] = mean + self._stretched(noise[classes == c], spread)

    def push_apart(self, parameters: Parameters, twins: list[int], rng: np.random.Generator) -> None:
        direction = rng.choice([-PUSH, PUSH], self.p) / np.sqrt(self.p)
        parameters["means"][twins] += np.array([[1], [-1]]) * self._stretched(direction, parameters["spread"][twins[0]])

    def _stretched(self, standard: Floats, spread: Floats) -> Floats:
        """Points (..., p) of a standard normal, as those of a class with this `spread`."""
        if not self.full:
            return standard * np.sqrt(spread.clip(0))
        variances, axes = np.linalg.eigh(spread)
        return standard * np.sqrt(variances.clip(0)) @ axes.T
