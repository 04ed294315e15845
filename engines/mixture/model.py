"""A fitted mixture: its parameters, and what it says of any rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import Floats, Ints
from engines.mixture.family import Covariance, Family, Parameters, count_parameters
from engines.mixture.kernel import Sample
from engines.mixture.rows import Columns, Rows, distinct
from engines.progress import Tick, silent


@dataclass(frozen=True, eq=False)
class Model:
    """Means and spreads are in the standardised units of `columns`."""

    columns: Columns
    covariance: Covariance | None
    shares: Floats  # (k,)
    probabilities: Floats  # (k, L): the levels of all items, side by side
    means: Floats  # (k, p)
    spread: Floats  # (k, p) variances, or (k, p, p) for a full covariance

    @property
    def k(self) -> int:
        return len(self.shares)

    @property
    def full(self) -> bool:
        return self.spread.ndim == 3

    @property
    def n_parameters(self) -> int:
        return count_parameters(self.k, self.columns.n_levels, self.columns.p, self.covariance)

    def reordered(self, order: Ints) -> "Model":
        arrays = (array[order] for array in (self.shares, self.probabilities, self.means, self.spread))
        return Model(self.columns, self.covariance, *arrays)

    def item_probabilities(self) -> list[Floats]:
        """For each item, the probability (k, levels) of each level in each class."""
        return np.split(self.probabilities, np.cumsum(self.columns.n_levels, dtype=int), axis=1)[:-1]

    def classify(self, rows: Rows, tick: Tick = silent) -> tuple[Floats, Floats]:
        """The membership (n, k) and the log-density (n,), in standardised units, of each row."""
        family = Family(self.columns, self.full, rows.incomplete)
        parameters = Parameters(self.shares[None], self.probabilities[None], self.means[None], self.spread[None])
        sample = Sample(rows, family, np.float64, tick)
        sample.keeps = False
        return sample.classify(family.density(parameters, self.columns.floor))

    def membership(self, values: Floats, codes: Ints) -> Floats:
        """The membership (n, k) of rows in the data's own units."""
        return self.classify(Rows(self.columns, self.columns.scaling.apply(values), codes, np.ones(len(codes))))[0]

    @cached_property
    def _level_limits(self) -> Floats:
        """For each level but the last, the probability (k, q) of an answer at or below it."""
        items = self.item_probabilities()
        limits = np.ones((max(self.columns.n_levels, default=1) - 1, self.k, len(items)), np.float32)
        for j, chances in enumerate(items):
            limits[: chances.shape[1] - 1, :, j] = chances.cumsum(axis=1).T[:-1]
        return limits

    def simulate(self, like: Rows, size: int, rng: np.random.Generator) -> Rows:
        """`size` rows drawn from the model, missing the cells that rows drawn from `like` miss."""
        classes = rng.choice(self.k, size, p=self.shares)
        values = rng.standard_normal((size, self.columns.p))
        for c in range(self.k if self.columns.p else 0):
            inside = classes == c
            if self.full:
                variances, axes = np.linalg.eigh(self.spread[c])
                values[inside] = self.means[c] + values[inside] * np.sqrt(variances.clip(0)) @ axes.T
            else:
                values[inside] = self.means[c] + values[inside] * np.sqrt(self.spread[c].clip(0))
        codes = np.empty((size, len(self.columns.n_levels)), like.codes.dtype)
        draws = rng.random(codes.shape, np.float32)
        codes[:] = 0
        for limits in self._level_limits:
            codes += draws > limits[classes]
        if like.incomplete or (like.codes < 0).any():
            donors = rng.choice(len(like), size, p=like.weights / like.total)
            values[np.isnan(like.values[donors])] = np.nan
            codes[like.codes[donors] < 0] = -1
        drawn = Rows(self.columns, values, codes, np.ones(size))
        return drawn if self.columns.p else distinct(drawn)[0]
