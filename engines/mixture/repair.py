"""What to merge or drop when a latent class model has too many parameters for its rows.

A loss is given as a share of the information of all items.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import floor
from typing import Literal

import numpy as np

from engines.core.arrays import Ints
from engines.core.progress import Tick, silent
from engines.mixture.design import Design
from engines.mixture.information import (
    Item,
    measure,
)

CELL_REWARDS = (0, *np.geomspace(1e-3, 1e3, 19))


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
    items, rows = measure(design, tick)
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
    items, measured = measure(design, tick)
    options = []
    for item in items:
        tick(1)
        options.append(list(item.coarsenings()))
    rows = _answering(design, [True] * len(items))
    while True:
        spare = floor(rows / max(design.min_rows_per_parameter, 1e-9) + 1e-9) - design.parameters(0)
        if spare >= design.cost * (sum(design.n_levels) - len(items)):
            return Remedies((), measured)
        # If the cheapest table is not identified, reward more and more the tables that keep many answer patterns.
        for reward in CELL_REWARDS if spare >= design.cost else ():
            chosen = _cheapest(options, spare // design.cost, reward / len(items), tick)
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


def _steps(design: Design, items: list[Item], chosen: list[Ints]) -> tuple[Remedy, ...]:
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


def _merges(design: Design, j: int, item: Item, groups: Ints) -> Iterator[Remedy]:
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


def _merge(design: Design, j: int, item: Item, level: int, into: int, before: int, loss: float) -> Remedy:
    return Remedy("merge", j, level, into, float(item.shares[level]), before, before - design.cost, float(loss))


def _drop(design: Design, j: int, item: Item, before: int) -> Remedy:
    return Remedy("drop", j, None, None, None, before, before - design.cost * (item.size - 1), item.information())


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
