"""The blocks of a table's indicators, side by side: from statistics to parameters, and from those to a log-density."""

import numpy as np

from engines.core.arrays import Floats
from engines.mixture.indicators import BLOCKS
from engines.mixture.indicators.block import Block, Constraints, Covariance, Density, Parameters
from engines.mixture.indicators.gaussian import Gaussian
from engines.mixture.rows import Columns, Rows


def count_parameters(columns: Columns, k: int, covariance: Covariance | None = None) -> int:
    """With no `covariance`, continuous variables have one variance each, whatever the class."""
    return k - 1 + sum(kind.count_parameters(columns, k, covariance) for kind in BLOCKS if kind.is_in(columns))


class Family:
    """The layout of a table's m statistics: the constant 1, then each block's. Its parameters include `shares`."""

    def __init__(self, columns: Columns, full: bool, incomplete: bool) -> None:
        self.columns, self.full, self.p = columns, full, columns.p
        self.blocks: list[Block] = []
        self.width = 1
        self.counts = slice(0, 1)  # the statistics whose sums must stay positive, which come first
        for kind in sorted(BLOCKS, key=lambda kind: not kind.counts):
            if kind.is_in(columns):
                self.blocks.append(kind(columns, self.width, full, incomplete))
                self.width = self.blocks[-1].span.stop
                self.counts = slice(0, self.width) if kind.counts else self.counts
        # Under a full covariance, missing cells alone are not linear in the statistics.
        self.correlated = next((block for block in self.blocks if isinstance(block, Gaussian) and full), None)

    def statistics(self, rows: Rows, dtype: type) -> Floats:
        """The statistics (m, n) of each row."""
        table: Floats = np.empty((self.width, len(rows)), dtype)
        table[0] = 1
        for block in self.blocks:
            block.fill_statistics(rows, table)
        return table

    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        """The M-step, from each class's weighted `sums` (R, k, m)."""
        sizes = sums[..., 0]
        parameters = {"shares": sizes / sizes.sum(axis=1, keepdims=True)}
        for block in self.blocks:
            parameters |= block.estimate(sums, constraints)
        return parameters

    def density(self, parameters: Parameters, floor: Floats) -> Density:
        runs, k = parameters["shares"].shape
        density = Density(np.empty((runs, k, self.width)), np.zeros((runs, 0), bool))
        density.theta[..., 0] = np.log(parameters["shares"])
        for block in self.blocks:
            block.fill_density(parameters, floor, density)
        return density

    def expected(self, parameters: Parameters) -> Floats:
        """The sums (k, m) of one row under one run's `parameters`: those from which an M-step gives them back."""
        expected = np.ones((len(parameters["shares"]), self.width))
        for block in self.blocks:
            block.fill_expected(parameters, expected)
        return expected * parameters["shares"][:, None]
