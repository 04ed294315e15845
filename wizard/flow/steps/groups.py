"""Steps from a model's classes to the clusters that are reported."""

import hashlib
from dataclasses import replace
from typing import Any

import numpy as np

from engines.arrays import Ints
from engines.progress import Tick
from engines.separation.check import separate
from engines.trust.classification import Silhouettes, silhouettes, silhouettes_from_distances
from engines.trust.geometry import as_points
from wizard.flow.solution import Solution, from_fit, merge, profile
from wizard.flow.state import State, need

GAP_SETTINGS = ("gap_z", "outlier_share", "min_group_rows")


def gap_settings(state: State) -> dict[str, Any]:
    return {"seed": state.seed} | {name: state.settings[name] for name in GAP_SETTINGS}


def solved(state: State, solution: Solution) -> State:
    """With a new solution. Names that were typed for the old clusters do not pass to the new ones."""
    return state.afresh("solution", solution=solution).with_settings(names=state.first_settings["names"])


def classify(state: State, tick: Tick) -> State:
    search = need(state.search, "search")
    k = search.chosen_k or search.k
    state = replace(state, search=replace(search, chosen_k=k), fixed=k != search.advised_k)
    return solved(state, from_fit(need(state.material, "material"), need(search.trial(k), "fit").fit, tick))


def solution_evidence(state: State) -> dict[str, Any]:
    solution = need(state.solution, "solution")
    digest = hashlib.sha256(need(state.material, "material").encoded.rows.astype("<i4").tobytes())
    digest.update(solution.labels.astype("<i4").tobytes())
    return {
        "k": solution.k,
        "model_k": solution.model_k,
        "sizes": sizes(solution),
        "partition": digest.hexdigest()[:16],
    }


def sizes(solution: Solution) -> list[float]:
    return [int(size) if size.is_integer() else size for size in solution.sizes.tolist()]


def check_separation(state: State, tick: Tick) -> State:
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    need(material.p or None, "continuous variables")
    separation = separate(
        material.scaled,
        solution.classes,
        material.encoded.weights,
        codes=material.encoded.codes if material.n_levels else None,
        membership=solution.class_membership,
        tick=tick,
        **gap_settings(state),
    )
    return replace(state, separation=separation)


def separation_evidence(state: State) -> dict[str, Any]:
    separation = need(state.separation, "separation")
    return {"k": separation.k, "group": np.where(separation.group < 0, 0, separation.group + 1)}


def silhouettes_of(state: State, labels: Ints, tick: Tick) -> Silhouettes | None:
    material = need(state.material, "material")
    if not material.has_variables:
        square = need(state.matrix, "matrix").values
        return silhouettes_from_distances(square[np.triu_indices(len(square), 1)], labels, seed=state.seed, tick=tick)
    points = as_points(material.scaled, material.encoded.codes) if material.n_levels else material.scaled
    return silhouettes(points, labels, weights=material.encoded.weights, seed=state.seed, tick=tick)


def find_split(state: State, tick: Tick) -> State:
    """The best division into two or more, for a table that has no distinct groups."""
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    if solution.model_k == 1:
        trials = [trial for trial in state.search.eligible if trial.k > 1] if state.search else []
        if not trials:
            return state
        solution = from_fit(material, min(trials, key=lambda trial: trial.score).fit, tick)
    return replace(state, split=(solution, profile(material, solution)))


def split_evidence(state: State) -> dict[str, Any]:
    return {"sizes": sizes(state.split[0]) if state.split else None}


def use_split(state: State, tick: Tick) -> State:
    solution = need(state.split, "split")[0]
    search = state.search and replace(state.search, chosen_k=solution.model_k)
    return replace(state, solution=solution, split=None, search=search)


def merge_classes(state: State, tick: Tick) -> State:
    solution = need(state.solution, "solution")
    if state.separation is None or state.separation.k == solution.k:
        return state
    return replace(state, solution=merge(need(state.material, "material"), solution, state.separation))


def profile_clusters(state: State, tick: Tick) -> State:
    return replace(state, profiles=profile(need(state.material, "material"), need(state.solution, "solution")))
