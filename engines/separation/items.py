"""Whether the items of a mixed table tell two groups apart."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints

ALONE = 3  # one item can tell two groups apart by itself, at this many times its price


@dataclass(frozen=True, eq=False)
class Answers:
    counts: list[Floats]  # for each item, how many rows of each class gave each answer (classes, levels)
    sizes: Floats  # (classes,)

    def difference(self, first: tuple[int, ...], second: tuple[int, ...]) -> float:
        """Above 1 if separate answer probabilities for the two groups are worth their price in BIC.

        It is the root of G² over that price, for all the items or for the most telling one, and so grows like a z.
        """
        tables = (np.array([item[list(side)].sum(axis=0) for side in (first, second)]) for item in self.counts)
        gains, freedoms = np.array([_g_test(table) for table in tables]).T
        prices = np.maximum(freedoms, 1) * np.log(self.sizes[list(first + second)].sum() + np.e)
        return float(np.sqrt(max(gains.sum() / prices.sum(), (gains / prices).max() / ALONE, 0)))


def count_answers(codes: Ints, shares: Floats) -> Answers:
    """Tally the items `codes` (m, q) by `shares` (m, classes), the weight that each row gives each class."""
    counts = [np.array([np.bincount(item + 1, share, 2)[1:] for share in shares.T]) for item in codes.T.astype(np.intp)]
    return Answers(counts, shares.sum(axis=0))


def _g_test(table: Floats) -> tuple[float, int]:
    """G² and its degrees of freedom for independence in `table` (2, levels)."""
    expected = table.sum(axis=1, keepdims=True) * table.sum(axis=0) / max(table.sum(), 1e-300)
    seen = (table > 0) & (expected > 0)
    return 2 * float(table[seen] @ np.log(table[seen] / expected[seen])), int((table.sum(axis=0) >= 0.5).sum()) - 1
