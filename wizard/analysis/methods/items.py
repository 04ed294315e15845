"""What a latent class model may mistake for classes: continuous traits, and items that repeat one another."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from engines.core.arrays import Ints
from engines.core.partitions import cross_table
from engines.core.progress import Tick, portion
from engines.core.sampling import column_ranks
from engines.mixture.model import Model
from engines.mixture.quick import QUICK_STARTS, quick_scores
from engines.mixture.rows import Rows, prepare
from engines.mixture.search import fit_mixture
from engines.structure.traits import Traits, traits_against_classes
from engines.trust.dependence import bivariate_residuals
from wizard.analysis.methods.base import ItemKinds, Joining, Task
from wizard.helper import beside

TRIED_PAIRS = 2
MOST_CELLS = 150  # of a bundle: three five-point items


def item_kinds(task: Task, model: Model, classes: Ints, groups: Ints, tick: Tick) -> ItemKinds:
    """Several classes within one group are kinds, unless traits explain that group's answers better.

    Both are of the surveyed rows.
    """
    table, contests = task.table, []
    if len(table.n_levels) <= table.p or model.k == 1:
        return ItemKinds(False, None)
    home = cross_table(classes, groups, table.survey.sample.weights, model.k).argmax(axis=1)
    for index, count in enumerate(np.bincount(home)):
        if count > 1:
            traits = _contest(task, model, groups == index, count, portion(tick, index, home.max() + 1))
            if not traits_win(task, traits):
                return ItemKinds(True, traits)
            contests.append(traits)
    return ItemKinds(not contests, min(filter(None, contests), key=lambda traits: traits.bic_lead, default=None))


def traits_win(task: Task, traits: Traits | None) -> bool:
    return traits is not None and traits.aic_lead > 0 and traits.bic_lead > task.settings["trait_lead"]


def _contest(task: Task, model: Model, inside: np.ndarray, k: int, tick: Tick) -> Traits | None:
    """Of k classes of the items alone against traits, among some surveyed rows. A bundle counts as its first item."""
    table, encoded, sample = task.table, task.table.encoded, task.table.survey.sample
    if inside.all() and not table.p and not table.bundles:
        return traits_against_classes(table.rows, model, encoded.ordinal, tick)
    repeats = [item for items in table.bundles for item in items[1:]]
    items = [item for item in range(len(table.n_levels)) if item not in repeats]
    # Levels that nobody in the group gave would count as parameters.
    seen = [
        np.unique(np.r_[-1, answers], return_inverse=True) for answers in encoded.codes[sample.source[inside]].T[items]
    ]
    varied = [(item, levels, codes) for item, (levels, codes) in zip(items, seen, strict=True) if len(levels) > 2]
    if not varied:
        return None
    codes = np.array([codes[1:] - 1 for *_, codes in varied]).T
    weights = sample.weights[inside]
    none, n_levels = np.empty((len(codes), 0)), tuple(len(levels) - 1 for _, levels, _ in varied)
    rows = prepare(none, codes, n_levels, weights, ranks=column_ranks(none, codes, weights))[0]
    classes = fit_mixture(rows, k, starts=QUICK_STARTS, tick=tick).model
    return traits_against_classes(rows, classes, [encoded.ordinal[item] for item, *_ in varied], tick)


def best_joining(task: Task, models: Sequence[Model], criterion: str, score: float, tick: Tick) -> Joining | None:
    """`models` run up to the best, whose criterion is `score`.

    The best one may have spent classes on the very dependence that is sought, so the smaller ones are asked too.
    """
    table, tried, settings = task.table, list[Any](), task.settings
    for pair in _suspects(table.rows, models, portion(tick, 0, 2)):
        touched = [items for items in table.bundles if set(items) & set(pair)]
        bundle = tuple(sorted({*pair, *(item for items in touched for item in items)}))
        bundles = (*(items for items in table.bundles if items not in touched), bundle)
        if prod(table.n_levels[item] for item in bundle) <= MOST_CELLS:
            rows, ks = table.rows.of_kinds(table.kinds(bundles)), range(settings["k"] or 1, models[-1].k + 1)
            work = partial(quick_scores, rows, ks, models[-1].covariance, criterion, settings["min_rows_per_parameter"])
            tried.append((pair, bundles, beside(work, len(rows)) if tried else work))
    found = [
        Joining(pair, bundles, k, score - each)
        for pair, bundles, scores in tried
        for k, each in scores(tick=portion(tick, 1, 2))
    ]
    best = max(found, key=lambda joining: joining.gain, default=None)
    if best is None or best.gain < task.settings["clear_lead"]:
        return None
    # Items that all go together through a trait are no fault of one pair.
    everyone = np.ones(len(table.survey.sample.source), bool)
    return None if traits_win(task, _contest(task, models[-1], everyone, models[-1].k, tick)) else best


def _suspects(rows: Rows, models: Sequence[Model], tick: Tick) -> list[tuple[int, int]]:
    """Each model's worst pair of items, those that are most often the worst first."""
    p, worst = rows.columns.p, []
    for done, model in enumerate(models):
        found = bivariate_residuals(rows, model, tick=portion(tick, done, len(models))) if model.k > 1 else None
        pairs = [(pair.first - p, pair.second - p) for pair in (found.flagged if found else ()) if pair.first >= p]
        worst += pairs[:1]
    return sorted(dict.fromkeys(reversed(worst)), key=lambda pair: -worst.count(pair))[:TRIED_PAIRS]
