"""How much each item, and each distinction between its levels, tells of the classes.

An item's information is its association with the other variables (the sum of its mean square contingencies, which is
all that classes can explain), corrected for chance, plus a little of its entropy. Merging two levels loses their Ward
distance in the chi-squared metric (Greenacre, 1988).
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.progress import Tick
from engines.mixture.design import Design
from engines.mixture.rows import prepare

ENTROPY_WORTH = 0.02  # only enough to rank items that go with nothing else
MOST_ROWS, FEWEST_ROWS, MOST_PRODUCTS = 20_000, 1_000, 2e10  # rows to measure on, in about a second
RARE_SHARE = 0.06  # of an item's answers: one that fewer give has too few rows to show what it resembles
BLOCK_LEVELS = 200  # whose products are held at once


@dataclass(frozen=True, eq=False)
class Item:
    shares: Floats  # (levels,) of the item's answers
    products: Floats  # (levels, levels) inner products of the levels' profiles, each times its share
    entropy_worth: float
    ordinal: bool
    rare: Bools

    @property
    def size(self) -> int:
        return len(self.shares)

    def information(self) -> float:
        association = (np.diag(self.products) / self.shares).sum() - self.products.sum() / self.shares.sum()
        return max(float(association + self.entropy_worth * _entropy(self.shares).sum()), 0)

    def merge_costs(self) -> Floats:
        """The loss (levels, levels) of merging each pair; infinite where that is not allowed."""
        own, joint = np.diag(self.products), self.shares[:, None] + self.shares
        apart = own / self.shares + self.entropy_worth * _entropy(self.shares)
        together = (own[:, None] + own + 2 * self.products) / joint + self.entropy_worth * _entropy(joint)
        gap = np.abs(np.arange(self.size)[:, None] - np.arange(self.size))
        # Chance alone makes a rare answer look like some common one, so it pools only with other rare answers.
        allowed = gap == 1 if self.ordinal else (gap > 0) & ((self.rare[:, None] == self.rare) | (self.size == 2))
        return np.where(allowed, (apart[:, None] + apart - together).clip(0), np.inf)

    def grouped(self, groups: Ints) -> "Item":
        member = (groups == np.arange(groups.max() + 1)[:, None]).astype(float)
        products = member @ self.products @ member.T
        return replace(self, shares=member @ self.shares, products=products, rare=member @ ~self.rare == 0)

    def coarsenings(self) -> Iterator[tuple[Ints, float]]:
        """Each level's group, and the loss so far, as the cheapest pair is merged again and again until one is left."""
        item, groups, loss = self, np.arange(self.size), 0.0
        yield groups, loss
        while item.size > 1:
            costs = item.merge_costs()
            low, high = sorted(divmod(int(costs.argmin()), item.size))
            renumber = np.arange(item.size) - (np.arange(item.size) > high)
            renumber[high] = low
            item, groups, loss = item.grouped(renumber), renumber[groups], loss + costs[low, high]
            yield groups, loss


def _entropy(shares: Floats) -> Floats:
    return -shares * np.log(shares)


def measure(design: Design, tick: Tick) -> tuple[list[Item], int]:
    """The items, scaled so that their information adds up to 1, and the number of rows that it was measured on."""
    values = np.empty((len(design.codes), 0)) if design.values is None else design.values
    table = prepare(values, design.codes, design.n_levels, design.weights)[0]
    tick(0)
    ends = np.cumsum([0, *design.n_levels]).tolist()
    size = int(np.clip(MOST_PRODUCTS / (1 + ends[-1] + table.columns.p) ** 2, FEWEST_ROWS, MOST_ROWS))
    rows = table.thinned(size, np.random.default_rng(0))
    n, weights = rows.total, rows.weights.astype(np.float32)
    z = rows.features()
    spans = list(map(slice, ends, ends[1:]))
    counts = []
    for span, answers in zip(spans, rows.codes.T, strict=True):
        tick(0)
        counts.append((z[span] @ weights).astype(float).clip(1e-9))
        shares = counts[-1][:, None] / counts[-1].sum()
        z[span] = (z[span] - shares) * (answers >= 0) / np.sqrt(shares)
    lengths = np.einsum("ln,ln->n", z, z)
    items, block, at = [], np.empty((0, 0)), 0
    for j, span in enumerate(spans):
        tick(j / len(spans))
        if span.stop > at + len(block):
            at, block = span.start, (z[span.start : span.stop + BLOCK_LEVELS] * weights) @ z.T / np.float32(n)
        profiles = block[span.start - at : span.stop - at].astype(float)
        profiles[:, span] = 0
        others = lengths - np.einsum("ln,ln->n", z[span], z[span])
        chance = max(float(others @ (weights * (rows.codes[:, j] >= 0))), 0) / n / max(n - 1, 1)
        answers = table.codes[:, j]
        shares = np.bincount(answers[answers >= 0], table.weights[answers >= 0], design.n_levels[j]).clip(1e-9)
        products = _believed(profiles @ profiles.T, counts[j] / counts[j].sum(), chance, shares / shares.sum())
        shares /= shares.sum()
        items.append(Item(shares, products, ENTROPY_WORTH, bool(design.ordinal[j]), shares < RARE_SHARE))
    total = max(sum(item.information() for item in items), 1e-12)
    scaled = [replace(item, products=item.products / total, entropy_worth=ENTROPY_WORTH / total) for item in items]
    return scaled, round(n)


def _believed(raw: Floats, measured: Floats, chance: float, shares: Floats) -> Floats:
    """The expected inner products of the true profiles, given `raw` ones that hold `chance` per degree of freedom.

    An empirical Bayes estimate: a rare level's profile is mostly noise, and so counts as an ordinary one of its item.
    """
    signal = max(np.trace(raw) - chance * ((measured > 1e-8).sum() - 1), 0) / max(1 - float(measured @ measured), 1e-9)
    trust = signal * measured / (signal * measured + chance + 1e-300)
    pull = shares * trust / np.sqrt(measured)
    return pull[:, None] * raw * pull + np.diag(shares**2 * signal * (1 - trust))
