"""Steps of the hierarchical route."""

import threading
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engines.arrays import Floats, Ints
from engines.hierarchical import grow
from engines.hierarchical.history import history, suggest_k, supported
from engines.hierarchical.tree import Tree, cut, height_for, k_at_height, recurrence
from engines.progress import Tick, portion
from engines.separation.choice import best_partition
from engines.trust.sampling import clustered_rows
from wizard.errors import WizardError
from wizard.flow.apart import run_apart
from wizard.flow.solution import from_labels
from wizard.flow.state import Cut, State, need
from wizard.flow.steps.groups import gap_settings, silhouettes_of, solved

RIVAL_LINKAGES = ("ward", "complete", "average", "centroid", "single")
RECURRENCE_ROWS = 1_000
QUICK_ROWS = 4_000


def grow_tree(state: State, tick: Tick) -> State:
    material, linkage = need(state.material, "material"), state.settings["linkage"]
    if material.encoded.weights is not None:
        raise WizardError("walk.tree_weights")
    if material.encoded.n_used > grow.ROW_LIMITS[linkage]:
        raise WizardError("walk.tree_too_large", rows=material.encoded.n_used, most=grow.ROW_LIMITS[linkage])
    if material.p:
        state = replace(state, material=material.standardized(state.settings["standardize"]))
    growing = grower(state, linkage)
    # SciPy's linkage keeps the interpreter's lock throughout, which would freeze a screen in the main thread.
    freezes = material.encoded.n_used > QUICK_ROWS and threading.current_thread() is not threading.main_thread()
    tree = run_apart(growing, tick) if freezes else growing(tick=tick)
    return state.afresh("search", tree=tree, history=history(tree))


def grower(state: State, linkage: str, rows: Any = slice(None)) -> partial[Tree]:
    material, settings = need(state.material, "material"), state.settings
    options: dict[str, Any] = {
        "linkage": linkage,
        **{name: settings[name] for name in ("squared", "beta", "neighbours")},
    }
    if not material.has_variables:
        return partial(grow.grow_tree, matrix=need(state.matrix, "matrix").values[rows][:, rows], **options)
    # Only Gower's distance can compare categories.
    metric = "gower" if material.n_levels else settings["distance"]
    encoded = material.encoded
    ordinal = np.array(encoded.ordinal, bool)
    return partial(grow.grow_tree, material.scaled[rows], encoded.codes[rows], ordinal, metric=metric, **options)


def row_features(state: State) -> Floats:
    """What tells the rows apart whatever their order. For a distance matrix, that is each one's sorted distances."""
    material = need(state.material, "material")
    return material.scaled if material.has_variables else np.sort(need(state.matrix, "matrix").values)


def tree_evidence(state: State) -> dict[str, Any]:
    tree, merges = need(state.tree, "tree"), need(state.history, "history")
    return {
        "linkage": tree.linkage,
        "metric": tree.metric,
        "convention": tree.convention,
        "last_heights": tree.heights[-10:],
        "supported": supported(merges, state.settings["max_k"]),
    }


def suggest_cut(state: State, tick: Tick) -> State:
    tree, material, settings = need(state.tree, "tree"), need(state.material, "material"), state.settings
    if settings["k"] or settings["threshold"] is not None:
        return with_cut(state, settings["k"], settings["threshold"], None)
    k = suggest_k(tree, need(state.history, "history"), settings["max_k"])
    candidates = {each: cut(tree, each) for each in range(2, max(min(settings["max_k"], tree.n // 2), k) + 1)}
    if material.all_continuous:
        k = best_partition(material.scaled, candidates, k, tick=tick, **gap_settings(state)).k
    else:
        # No check of gaps will follow to merge a cut that is too fine, so the suggestion must stand alone.
        widths = {each: silhouettes_of(state, labels, tick) for each, labels in candidates.items()}
        k = max(widths, key=lambda each: found.mean if (found := widths[each]) else -1)
    return with_cut(state, k, None, k)


def with_cut(state: State, k: int | None, height: float | None, suggested_k: int | None) -> State:
    """Cut into `k` clusters, or else at `height`. Anything but the suggested number of clusters is the user's own."""
    tree = need(state.tree, "tree")
    if k is None:
        height = need(height, "threshold")
        k, fixed = k_at_height(tree, height), True
    elif not 1 <= k <= tree.n:
        raise WizardError("walk.k_too_large", k=k, rows=tree.n)
    else:
        height, fixed = height_for(tree, k), k != suggested_k
    return state.afresh("cut", cut=Cut(k, height, suggested_k or k), fixed=fixed)


def cut_evidence(state: State) -> dict[str, Any]:
    chosen = need(state.cut, "cut")
    return {"k": chosen.k, "height": chosen.height}


def cut_tree(state: State, tick: Tick) -> State:
    k = need(state.cut, "cut").k
    return solved(state, from_labels(need(state.material, "material"), cut(need(state.tree, "tree"), k), k)[0])


def compare_linkages(state: State, tick: Tick) -> State:
    others = [linkage for linkage in RIVAL_LINKAGES if linkage != need(state.tree, "tree").linkage]
    labels = need(state.solution, "solution").labels
    rows: Ints = np.arange(len(labels))
    if len(rows) > RECURRENCE_ROWS:
        urn = clustered_rows(row_features(state), need(state.material, "material").encoded.codes, labels, None, tick)
        rows = urn.draw_each_cluster(labels, RECURRENCE_ROWS, np.random.default_rng(state.seed))
    trees = {name: grower(state, name, rows)(tick=portion(tick, at, len(others))) for at, name in enumerate(others)}
    return replace(state, recurrence=recurrence(labels[rows], trees))


def recurrence_evidence(state: State) -> dict[str, Any]:
    return {"jaccard": state.recurrence}
