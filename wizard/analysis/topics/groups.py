"""From a fit's classes to the clusters that are reported, with their profiles and names."""

from dataclasses import replace
from typing import Any

import numpy as np

from engines.core.progress import Tick
from engines.structure.check import regrouped, separate
from wizard.analysis.solution import merge, profile, solve
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.flow.settings import LARGEST, SHARE, number
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary
from wizard.locales import Message

GAP_SETTINGS = ("gap_z", "outlier_share", "min_group_rows")


def gap_settings(state: State) -> dict[str, Any]:
    return {"seed": state.seed} | {name: state.settings[name] for name in GAP_SETTINGS}


def solution_evidence(state: State) -> Evidence:
    solution = state.solution
    return {
        "k": solution.k,
        "model_k": solution.model_k,
        "sizes": solution.whole_sizes,
        "partition": solution.digest(state.prepared),
    }


def check_separation(state: State, tick: Tick) -> State:
    table, solution = state.prepared, state.solution
    need(table.p or None, "continuous variables")
    separation = separate(
        table.scaled,
        solution.classes,
        table.encoded.weights,
        codes=table.encoded.codes if table.n_levels else None,
        membership=solution.class_membership,
        tick=tick,
        **gap_settings(state),
    )
    return state.with_chosen(separation=separation)


def separation_evidence(state: State) -> Evidence:
    separation = need(state.chosen.separation, "separation")
    return {"k": separation.k, "group": separation.group + 1}


def keep_separation(state: State, logged: Evidence, tick: Tick) -> State:
    table, found = state.prepared, need(state.chosen.separation, "separation")
    group = np.array(logged["group"], int) - 1
    if np.array_equal(group, found.group):
        return state
    encoded = table.encoded
    kept = regrouped(found, group, table.scaled, state.solution.classes, encoded.weights, encoded.codes, state.seed)
    return state.with_chosen(separation=kept)


def merge_classes(state: State, tick: Tick) -> State:
    separation = state.chosen.separation
    if separation is None or separation.k == state.solution.k:
        return state
    return state.with_chosen(solution=merge(state.prepared, state.solution, separation))


def find_split(state: State, tick: Tick) -> State:
    """The best division into two or more, for a table that has no distinct groups."""
    if state.solution.model_k > 1:
        return state.with_chosen(segments=state.solution)
    fits = [fit for fit in state.search.eligible if fit.k > 1] if state.candidates.search else []
    best = min(fits, key=lambda fit: fit.score, default=None)
    return state.with_chosen(segments=best and solve(state.prepared, best, tick))


def split_evidence(state: State) -> Evidence:
    return {"sizes": state.chosen.segments and state.chosen.segments.whole_sizes}


def use_split(state: State, tick: Tick) -> State:
    chosen, search = state.chosen, state.candidates.search
    segments = need(chosen.segments, "split")
    state = state.with_candidates(search=search and replace(search, chosen_k=segments.model_k))
    return state.with_chosen(solution=segments, fixed=chosen.fixed, separation=chosen.separation)


def profile_clusters(state: State, tick: Tick) -> State:
    solution, earlier = state.solution, state.request.earlier_names
    empty = np.count_nonzero(solution.class_sizes == 0)
    notices = [Message("walk.empty_classes", empty=empty, classes=solution.model_k)] if empty else []
    if earlier and not state.settings["names"]:
        names = earlier.given_to(solution, state.prepared, state.request.table, state.settings["same_cluster"])
        state = state.with_settings(names=names if any(names) else [])
        if lost := [name for name in earlier.names if name and name not in names]:
            notices.append(Message("walk.names_dropped", names=lost))
    return state.with_found(*notices, profiles=profile(state.prepared, solution))


def keep_names(state: State, logged: Evidence, tick: Tick) -> State:
    return state.with_settings(names=list(map(str, logged.get("names", state.settings["names"]))))


def _fixed(state: State) -> bool:
    return state.chosen.fixed or bool(state.candidates.threshold and state.candidates.threshold.fixed)


def _distinct_groups(state: State) -> int | None:
    return state.chosen.separation.k if state.chosen.separation else state.result.model_k if state.result else None


def _surplus_clusters(state: State) -> int | None:
    return state.solution.k - state.chosen.separation.k if state.chosen.separation else None


of_solution = facts_of("chosen.solution")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "gap_z": Setting(number(0)),
        "outlier_share": Setting(SHARE),
        "min_group_rows": Setting(number(0)),
        "same_cluster": Setting(SHARE),
        "names": Setting(
            list[str],
            lambda s, field: replace(field, kind="texts", choices=tuple(map(str, range(1, s.solution.k + 1)))),
        ),
    },
    steps={
        "check_separation": Step(check_separation, separation_evidence, keep_separation),
        "merge_classes": Step(merge_classes, solution_evidence),
        "find_split": Step(find_split, split_evidence),
        "use_split": Step(use_split, solution_evidence),
        "profile_clusters": Step(profile_clusters, lambda state: {"names": state.settings["names"]}, keep_names),
    },
    facts={
        "fixed": Fact(bool, _fixed),
        "model_k": of_solution(int, lambda solution: solution.model_k),
        "clusters": of_solution(int, lambda solution: solution.k),
        "merged": of_solution(bool, lambda solution: solution.merged),
        "smallest_cluster": of_solution(int, lambda solution: round(float(solution.sizes.min()))),
        "distinct_groups": Fact(int, _distinct_groups),
        "surplus_clusters": Fact(int, _surplus_clusters),
        "gap_margin": facts_of("chosen.separation")(float, lambda found: min(float(found.margin), LARGEST)),
        "split_k": facts_of("chosen.segments")(int, lambda segments: segments.k),
        "given_names": Fact(int, lambda state: len(state.settings["names"])),
    },
    sections={
        "summary": lambda state: state.found.profiles,
        "separation": lambda s: s.chosen.segments or (s.chosen.separation and s.chosen.separation.pairs),
        "profiles": lambda state: state.found.profiles and state.prepared.has_variables,
    },
)
