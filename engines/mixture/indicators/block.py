"""What a kind of indicator must supply.

Within a class the blocks are independent, and each one's log-density is linear in its own statistics of a row. A
missing cell is zeros. While fitting, arrays have two leading axes: R runs, and k classes.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.mixture.rows import Columns, Rows

Covariance = Literal["spherical_equal", "spherical", "diag_equal", "diag", "full_equal", "full"]
COVARIANCES: tuple[Covariance, ...] = get_args(Covariance)
TINY = 1e-12  # keeps a sum that may be empty from dividing by zero

Parameters = dict[str, Floats]
"""Arrays under names that each block chooses for itself. Each has a row for each class."""


@dataclass(frozen=True)
class Constraints:
    """What each of R runs asks of its covariances."""

    equal: Bools
    spherical: Bools


@dataclass
class Density:
    """The blocks fill it in, one after another."""

    theta: Floats  # (R, k, m) coefficients of the statistics; the first statistic is the constant 1
    floored: Bools  # (R, p) whether some class's variance had to be raised to the floor
    precision: Floats | None = None  # (p, p, R, k), for full covariances


class Block(ABC):
    """Some indicators of one kind. Their statistics stand at `span` among those of all the blocks."""

    counts: ClassVar[bool]  # whether the statistics are counts, whose sums must stay positive
    span: slice

    @abstractmethod
    def __init__(self, columns: Columns, start: int, full: bool, incomplete: bool) -> None: ...

    @classmethod
    @abstractmethod
    def is_in(cls, columns: Columns) -> bool:
        """Whether the table has indicators of this kind."""

    @staticmethod
    @abstractmethod
    def count_parameters(columns: Columns, k: int, covariance: Covariance | None) -> int: ...

    @abstractmethod
    def fill_statistics(self, rows: Rows, table: Floats) -> None:
        """Write its part of `table` (m, n)."""

    @abstractmethod
    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        """The M-step, from each class's weighted `sums` (R, k, m)."""

    @abstractmethod
    def fill_density(self, parameters: Parameters, floor: Floats, density: Density) -> None: ...

    @abstractmethod
    def fill_expected(self, parameters: Parameters, expected: Floats) -> None:
        """Write its part of one row's `expected` statistics (k, m), from which an M-step gives `parameters` back."""

    @abstractmethod
    def simulate(self, parameters: Parameters, classes: Ints, rng: np.random.Generator, drawn: Rows) -> None:
        """Write its columns of the `drawn` rows, which are of the given `classes`."""

    @abstractmethod
    def push_apart(self, parameters: Parameters, twins: list[int], rng: np.random.Generator) -> None:
        """Move two classes that are copies of one another apart, in place, in a random direction."""

    def item_probabilities(self, parameters: Parameters) -> dict[int, Floats]:
        """For each of its items, the probability (k, levels) of each level in each class."""
        return {}
