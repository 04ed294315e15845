"""Items that depend on one another within a class: a probability for each combination of their answers."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from math import prod

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.mixture.indicators.block import TINY, Block, Constraints, Covariance, Density, Parameters
from engines.mixture.rows import Columns, Rows

KIND = "joint"  # in `Columns.kinds`, each bundle of items has a name that starts so
INNER_STEPS = 6  # of EM, to share out the rows that answered only part of a bundle


@dataclass(frozen=True)
class _Bundle:
    name: str
    items: tuple[int, ...]
    levels: tuple[int, ...]
    span: slice  # one statistic for each pattern of answers, in which "missing" comes before the levels


class Joint(Block):
    counts = True

    def __init__(self, columns: Columns, start: int, full: bool, incomplete: bool) -> None:
        self.bundles, stop = [], start
        for name, items in _bundles(columns).items():
            levels = tuple(columns.n_levels[item] for item in items)
            self.bundles.append(_Bundle(name, items, levels, slice(stop, stop + prod(size + 1 for size in levels))))
            stop = self.bundles[-1].span.stop
        self.span = slice(start, stop)

    @classmethod
    def is_in(cls, columns: Columns) -> bool:
        return bool(_bundles(columns))

    @staticmethod
    def count_parameters(columns: Columns, k: int, covariance: Covariance | None) -> int:
        return k * sum(prod(columns.n_levels[item] for item in items) - 1 for items in _bundles(columns).values())

    def fill_statistics(self, rows: Rows, table: Floats) -> None:
        for each in self.bundles:
            pattern = np.ravel_multi_index(rows.codes.T[list(each.items)].astype(np.intp) + 1, np.add(each.levels, 1))
            table[each.span] = pattern == np.arange(each.span.stop - each.span.start)[:, None]

    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        found = {}
        for each in self.bundles:
            counts, allows = sums[..., each.span], _allows(each.levels)
            whole = allows.sum(axis=1) == 1
            cells = counts[..., whole] + TINY
            for _ in range(INNER_STEPS if counts[..., ~whole].any() else 0):
                cells = cells * ((counts / (cells @ allows.T)) @ allows) + TINY
            found[each.name] = cells / cells.sum(axis=-1, keepdims=True)
        return found

    def fill_density(self, parameters: Parameters, floor: Floats, density: Density) -> None:
        for each in self.bundles:
            density.theta[..., each.span] = np.log(parameters[each.name] @ _allows(each.levels).T)

    def fill_expected(self, parameters: Parameters, expected: Floats) -> None:
        for each in self.bundles:
            allows = _allows(each.levels)
            expected[:, each.span] = parameters[each.name] @ (allows.T * (allows.sum(axis=1) == 1))

    def simulate(self, parameters: Parameters, classes: Ints, rng: np.random.Generator, drawn: Rows) -> None:
        for each in self.bundles:
            limits = parameters[each.name].cumsum(axis=1)[classes, :-1]
            cell = (rng.random((len(classes), 1)) > limits).sum(axis=1)
            drawn.codes[:, list(each.items)] = np.transpose(np.unravel_index(cell, each.levels))

    def push_apart(self, parameters: Parameters, twins: list[int], rng: np.random.Generator) -> None:
        for each in self.bundles:
            parameters[each.name][twins] *= 1 + np.array([[1], [-1]]) * rng.uniform(-0.5, 0.5, prod(each.levels))

    def item_probabilities(self, parameters: Parameters) -> dict[int, Floats]:
        found = {}
        for each in self.bundles:
            cells = parameters[each.name].reshape(-1, *each.levels)
            for axis, item in enumerate(each.items, 1):
                found[item] = cells.sum(axis=tuple(other for other in range(1, cells.ndim) if other != axis))
        return found


def joined(bundles: tuple[tuple[int, ...], ...]) -> dict[str, tuple[int, ...]]:
    """The entries of `Columns.kinds` for these bundles of items."""
    return {f"{KIND} {at}": items for at, items in enumerate(bundles)}


def independent_parts(columns: Columns) -> tuple[int, ...]:
    """The numbers of levels, with each bundle as one item."""
    bundles = _bundles(columns).values()
    alone = (levels for item, levels in enumerate(columns.n_levels) if not any(item in items for items in bundles))
    return (*alone, *(prod(columns.n_levels[item] for item in items) for items in bundles))


def are_joined(columns: Columns, first: int, second: int) -> bool:
    return any(first in items and second in items for items in _bundles(columns).values())


def _bundles(columns: Columns) -> dict[str, tuple[int, ...]]:
    return {name: items for name, items in columns.kinds.items() if name.startswith(KIND)}


@lru_cache(maxsize=64)
def _allows(levels: tuple[int, ...]) -> Floats:
    """Which cells (patterns, cells) each pattern of answers may be."""
    return reduce(np.kron, [np.vstack([np.ones(size), np.eye(size)]) for size in levels])
