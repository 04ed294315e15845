"""Whether the items of a mixed table tell two groups apart."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints

ALONE = 3  # one item can tell two groups apart by itself, at this many times its price
BLEND_STEPS = 50

Classes = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Answers:
    counts: list[Floats]  # for each item, how many rows of each class gave each answer (classes, levels)
    sizes: Floats  # (classes,)

    def difference(self, first: Classes, second: Classes) -> float:
        """Above 1 if separate answer probabilities for the two groups are worth their price in BIC."""
        return _worth(self._tables([first, second]), self.sizes[list(first + second)].sum())

    def is_blend(self, group: Classes, others: list[Classes]) -> bool:
        """Whether `group` answers as a mix of rows from the `others` would."""
        tables = self._tables([group, *others])
        own = np.concatenate([table[0] for table in tables])
        chances = np.hstack([table[1:] / (table[1:].sum(axis=1, keepdims=True) + 1e-9) for table in tables]) + 1e-9
        mix = np.ones(len(others))
        for _ in range(BLEND_STEPS):
            mix *= chances @ (own / (mix @ chances)) / own.sum()
        sizes = np.array([self.sizes[list(members)].sum() for members in others])
        blended = [np.array([table[0], mix * sizes.sum() / sizes @ table[1:]]) for table in tables]
        return _worth(blended, self.sizes[list(group)].sum()) < 1

    def _tables(self, groups: list[Classes]) -> list[Floats]:
        return [np.array([item[list(members)].sum(axis=0) for members in groups]) for item in self.counts]


def count_answers(codes: Ints, shares: Floats) -> Answers:
    """Tally the items `codes` (m, q) by `shares` (m, classes), the weight that each row gives each class."""
    counts = [np.array([np.bincount(item + 1, share, 2)[1:] for share in shares.T]) for item in codes.T.astype(np.intp)]
    return Answers([item.astype(float) for item in counts], shares.sum(axis=0))


def _worth(tables: list[Floats], rows: float) -> float:
    """The root of G² over its price in BIC, for all the items or the most telling one. It grows like a z."""
    gains, freedoms = np.array([_g_test(table) for table in tables]).T
    prices = np.maximum(freedoms, 1) * np.log(rows + np.e)
    return float(np.sqrt(max(gains.sum() / prices.sum(), (gains / prices).max() / ALONE, 0)))


def _g_test(table: Floats) -> tuple[float, int]:
    """G² and its degrees of freedom for independence in `table` (2, levels)."""
    expected = table.sum(axis=1, keepdims=True) * table.sum(axis=0) / max(table.sum(), 1e-300)
    seen = (table > 0) & (expected > 0)
    return 2 * float(table[seen] @ np.log(table[seen] / expected[seen])), int((table.sum(axis=0) >= 0.5).sum()) - 1
