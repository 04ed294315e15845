"""What to merge or drop when a latent class model has too many parameters for its rows.

An item's information is its association with the other variables (the sum of its mean square contingencies, which is
all that classes can explain), corrected for chance, plus a little of its entropy. Merging two levels loses their Ward
distance in the chi-squared metric (Greenacre, 1988). A loss is given as a share of the information of all items.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import floor
from typing import Literal

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.progress import Tick, silent
from engines.mixture.identification import unidentified_parameters
from engines.mixture.rows import prepare

ENTROPY_WORTH = 0.02  # only enough to rank items that go with nothing else
MOST_ROWS, FEWEST_ROWS, MOST_PRODUCTS = 20_000, 1_000, 2e10  # rows to measure on, in about a second
RARE_SHARE = 0.06  # of an item's answers: one that fewer give has too few rows to show what it resembles
BLOCK_LEVELS = 200  # whose products are held at once
CELL_REWARDS = (0, *np.geomspace(1e-3, 1e3, 19))


@dataclass(frozen=True, eq=False)
class Design:
    """A k-class model and the table that it is to be fitted to."""

    codes: Ints  # (n, q); -1 is missing
    n_levels: tuple[int, ...]
    ordinal: Sequence[bool]
    k: int
    min_rows_per_parameter: float
    weights: Floats | None = None
    other_parameters: int = 0  # the Gaussian part of a mixed model, which also identifies the classes
    values: Floats | None = None  # (n, p) its variables: an item's association with them counts too

    def parameters(self, freedom: int) -> int:
        """For items whose levels, less one each, add up to `freedom`."""
        return self.k - 1 + self.k * freedom + self.other_parameters

    def identified(self, n_levels: Iterable[int]) -> bool:
        kept = sorted(levels for levels in n_levels if levels > 1)
        # That many items always meet Kruskal's condition.
        if self.other_parameters or len(kept) >= 3 * self.k.bit_length():
            return bool(kept)
        return bool(kept) and not unidentified_parameters(tuple(kept), self.k)


@dataclass(frozen=True)
class Remedy:
    """Items and levels go by their original indices. A merged level carries along any that were merged into it."""

    action: Literal["merge", "drop"]
    item: int
    level: int | None  # for a merge, the level that disappears
    into: int | None
    share: float | None  # of the item's answers that move
    parameters_before: int
    parameters_after: int
    loss: float


@dataclass(frozen=True)
class Remedies:
    steps: tuple[Remedy, ...]
    rows: int  # how many the losses were measured on


def remedies(design: Design, limit: int = 20, tick: Tick = silent) -> Remedies:
    """The best single steps, by loss per parameter saved. Each leaves the model identified."""
    items, rows = _measure(design, tick)
    before = design.parameters(sum(design.n_levels) - len(items))
    found = []
    for j, item in enumerate(items):
        if item.size > 1:
            found.append(_drop(design, j, item, before))
        if item.size > 2:
            costs = item.merge_costs()
            pairs = {(a, a + 1) for a in range(item.size - 1)} if item.ordinal else enumerate(costs.argmin(axis=1))
            for pair in {tuple(sorted(pair, key=lambda level: (item.shares[level], level))) for pair in pairs}:
                if np.isfinite(costs[pair]):
                    found.append(_merge(design, j, item, int(pair[0]), int(pair[1]), before, costs[pair]))
    found.sort(key=lambda step: (step.loss / (before - step.parameters_after), step.item, step.level or 0))
    offered: list[Remedy] = []
    for step in found:
        tick(1)
        if len(offered) < limit and design.identified(levels_after(design.n_levels, [step])):
            offered.append(step)
    return Remedies(tuple(offered), rows)


def plan(design: Design, tick: Tick = silent) -> Remedies | None:
    """The steps, in order, that make the model fit with the least loss: no steps if it fits, None if nothing helps.

    An ordinal step always joins two levels that were neighbours to begin with, so any subset can be applied too.
    """
    if not design.identified(design.n_levels):
        return None  # fewer patterns cannot cure too few patterns
    items, measured = _measure(design, tick)
    options = []
    for item in items:
        tick(1)
        options.append(list(item.coarsenings()))
    rows = _answering(design, [True] * len(items))
    while True:
        spare = floor(rows / max(design.min_rows_per_parameter, 1e-9) + 1e-9) - design.parameters(0)
        if spare >= design.k * (sum(design.n_levels) - len(items)):
            return Remedies((), measured)
        # If the cheapest table is not identified, reward more and more the tables that keep many answer patterns.
        for reward in CELL_REWARDS if spare >= design.k else ():
            chosen = _cheapest(options, spare // design.k, reward / len(items), tick)
            steps = _steps(design, items, chosen)
            if _stays_identified(design, steps):
                break
        else:
            return None
        # A row that answered only dropped items no longer counts.
        rows = _answering(design, [bool(groups.any()) for groups in chosen])
        if rows >= design.min_rows_per_parameter * steps[-1].parameters_after - 1e-9:
            return Remedies(steps, measured)


def levels_after(n_levels: Sequence[int], steps: Iterable[Remedy]) -> tuple[int, ...]:
    """Each item's number of levels after any choice of steps, in any order. An item left with one is dropped."""
    groups: dict[int, Ints] = {}
    for step in steps:
        group = groups.setdefault(step.item, np.arange(n_levels[step.item]))
        if step.action == "drop":
            group[:] = 0
        else:
            group[group == group[step.level]] = group[step.into]
    return tuple(len(set(groups[j].tolist())) if j in groups else levels for j, levels in enumerate(n_levels))


@dataclass(frozen=True, eq=False)
class _Item:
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

    def grouped(self, groups: Ints) -> "_Item":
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


def _measure(design: Design, tick: Tick) -> tuple[list[_Item], int]:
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
        items.append(_Item(shares, products, ENTROPY_WORTH, bool(design.ordinal[j]), shares < RARE_SHARE))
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


def _cheapest(options: list[list[tuple[Ints, float]]], freedom: int, reward: float, tick: Tick) -> list[Ints]:
    """One coarsening of each item, keeping at most `freedom` in all: a multiple-choice knapsack, solved exactly."""
    best, choices = np.zeros(freedom + 1), []
    for coarsenings in options:
        tick(1)
        totals = np.full((min(len(coarsenings), freedom + 1), freedom + 1), np.inf)
        for kept in range(len(totals)):
            totals[kept, kept:] = best[: freedom + 1 - kept] + coarsenings[-1 - kept][1] - reward * np.log(kept + 1)
        best = totals.min(axis=0)
        choices.append(totals.argmin(axis=0).astype(np.int32))
    chosen = []
    for coarsenings, choice in zip(options[::-1], choices[::-1], strict=True):
        chosen.append(coarsenings[-1 - choice[freedom]][0])
        freedom -= int(choice[freedom])
    return chosen[::-1]


def _steps(design: Design, items: list[_Item], chosen: list[Ints]) -> tuple[Remedy, ...]:
    """The steps that lead to the `chosen` groups of levels, with the items that lose least per parameter first."""
    by_item = []
    for j, (item, groups) in enumerate(zip(items, chosen, strict=True)):
        if groups.max() + 1 < item.size:
            by_item.append(list(_merges(design, j, item, groups)) if groups.any() else [_drop(design, j, item, 0)])
    by_item.sort(key=lambda steps: sum(s.loss for s in steps) / -sum(s.parameters_after for s in steps))
    ordered, before = [], design.parameters(sum(design.n_levels) - len(items))
    for step in (step for steps in by_item for step in steps):
        ordered.append(replace(step, parameters_before=before, parameters_after=before + step.parameters_after))
        before += step.parameters_after
    return tuple(ordered)


def _merges(design: Design, j: int, item: _Item, groups: Ints) -> Iterator[Remedy]:
    """Each group gathers in its commonest level; ordinal levels move there neighbour by neighbour, from the ends."""
    now, left = np.arange(item.size), item.information()
    for group in range(groups.max() + 1):
        levels = np.flatnonzero(groups == group).tolist()
        home = max(levels, key=lambda level: item.shares[level])
        for level in sorted(levels, key=lambda level: -abs(level - home))[:-1]:
            into = level + (1 if level < home else -1) if item.ordinal else home
            share = float(item.shares[now == level].sum())
            now[now == level] = into
            had, left = left, item.grouped(np.unique(now, return_inverse=True)[1]).information()
            yield replace(_merge(design, j, item, level, into, 0, max(had - left, 0)), share=share)


def _merge(design: Design, j: int, item: _Item, level: int, into: int, before: int, loss: float) -> Remedy:
    return Remedy("merge", j, level, into, float(item.shares[level]), before, before - design.k, float(loss))


def _drop(design: Design, j: int, item: _Item, before: int) -> Remedy:
    return Remedy("drop", j, None, None, None, before, before - design.k * (item.size - 1), item.information())


def _stays_identified(design: Design, steps: Sequence[Remedy]) -> bool:
    levels = dict(enumerate(design.n_levels))
    for step in steps:
        levels[step.item] = levels[step.item] - 1 if step.action == "merge" else 1
        if not design.identified(levels.values()):
            return False
    return True


def _answering(design: Design, kept: Sequence[bool]) -> float:
    """The weight of the rows that have anything to go on once only the `kept` items remain."""
    counted = (design.codes[:, np.array(kept, bool)] >= 0).any(axis=1)
    if design.other_parameters:
        counted |= True if design.values is None else ~np.isnan(design.values).all(axis=1)
    return float(counted.sum() if design.weights is None else design.weights[counted].sum())
