"""Items whose levels have no order: a probability for each level in each class."""

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.mixture.indicators.block import TINY, Block, Constraints, Covariance, Density, Parameters
from engines.mixture.rows import Columns, Rows


class Categorical(Block):
    """Takes every item that no other kind has. `probabilities` holds the levels of all of them, side by side."""

    counts = True
    name = "probabilities"

    def __init__(self, columns: Columns, start: int, full: bool, incomplete: bool) -> None:
        self.items = np.array(self._items(columns), np.intp)
        self.n_levels = np.array(columns.n_levels, np.intp)[self.items]
        self.first_level = np.cumsum(self.n_levels) - self.n_levels
        self.owner = np.repeat(np.arange(len(self.items)), self.n_levels)  # of each level, among `items`
        self.level = (np.arange(len(self.owner)) - self.first_level[self.owner]).astype(np.int32)
        self.span = slice(start, start + len(self.owner))

    @staticmethod
    def _items(columns: Columns) -> list[int]:
        taken = {item for items in columns.kinds.values() for item in items}
        return [item for item in range(len(columns.n_levels)) if item not in taken]

    @classmethod
    def is_in(cls, columns: Columns) -> bool:
        return bool(cls._items(columns))

    @staticmethod
    def count_parameters(columns: Columns, k: int, covariance: Covariance | None) -> int:
        return k * sum(columns.n_levels[item] - 1 for item in Categorical._items(columns))

    def fill_statistics(self, rows: Rows, table: Floats) -> None:
        table[self.span] = rows.codes.T[self.items[self.owner]] == self.level[:, None]

    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        counts = sums[..., self.span] + TINY
        return {self.name: counts / np.add.reduceat(counts, self.first_level, axis=2)[..., self.owner]}

    def fill_density(self, parameters: Parameters, floor: Floats, density: Density) -> None:
        density.theta[..., self.span] = np.log(parameters[self.name])

    def fill_expected(self, parameters: Parameters, expected: Floats) -> None:
        expected[:, self.span] = parameters[self.name]

    def simulate(self, parameters: Parameters, classes: Ints, rng: np.random.Generator, drawn: Rows) -> None:
        chances = parameters[self.name]
        running = chances.cumsum(axis=1)
        at_or_below = running - (running - chances)[:, self.first_level[self.owner]]
        limits = np.ones((self.n_levels.max(), len(chances), len(self.items)), np.float32)
        inner = self.level < self.n_levels[self.owner] - 1
        limits[self.level[inner], :, self.owner[inner]] = at_or_below.T[inner]
        draws = rng.random((len(classes), len(self.items)), np.float32)
        codes = np.zeros(draws.shape, drawn.codes.dtype)
        for limit in limits[:-1]:
            codes += draws > limit[classes]
        drawn.codes[:, self.items] = codes

    def push_apart(self, parameters: Parameters, twins: list[int], rng: np.random.Generator) -> None:
        parameters[self.name][twins] *= 1 + np.array([[1], [-1]]) * rng.uniform(-0.5, 0.5, len(self.owner))

    def item_probabilities(self, parameters: Parameters) -> dict[int, Floats]:
        each = np.split(parameters[self.name], self.first_level[1:], axis=1)
        return dict(zip(self.items.tolist(), each, strict=True))
