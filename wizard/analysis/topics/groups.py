"""The clusters that are reported, with their profiles and names."""

from dataclasses import replace

import numpy as np

from engines.core.progress import Tick
from engines.structure.merging import measure_gaps
from wizard.analysis import short_form
from wizard.analysis.methods.base import unused_items
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.state import Finding, State
from wizard.analysis.topics.by_hand import changes_said
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.structure import weighed
from wizard.data.table import some
from wizard.flow.settings import SHARE
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary
from wizard.locales import Message


def profile_clusters(state: State, tick: Tick) -> State:
    if state.candidates.structure is None:
        state = state.with_structure(weighed(state, tick).structure)
    solution, earlier = state.solution, state.request.earlier_names
    empty = np.count_nonzero(solution.class_sizes == 0)
    notices = [Message("walk.empty_classes", empty=empty, classes=solution.model_k)] if empty else []
    notices += changes_said(state)
    if unused := unused_items(state.prepared, solution.fit.space):
        notices.append(Message("walk.items_unused", names=some(unused, 8)))
    if state.named and any(names := state.surviving_names()):
        state = state.with_settings(names=names)
    if earlier and not state.settings["names"]:
        names = earlier.given_to(solution, state.prepared, state.request.table, state.settings["same_cluster"])
        state = state.with_settings(names=names if any(names) else [])
        if lost := [name for name in earlier.names if name and name not in names]:
            notices.append(Message("walk.names_dropped", names=lost))
    gaps = measure_gaps(state.prepared.survey.sample, solution.labels, state.task.gap_rule)
    return state.with_found(*notices, portrayal=Portrayal(state.dataset, state.task, solution), gaps=gaps)


def keep_names(state: State, logged: Evidence, tick: Tick) -> State:
    return state.with_settings(names=list(map(str, logged.get("names", state.first_settings["names"]))))


def _fixed(state: State) -> bool:
    return state.chosen.fixed or bool(state.candidates.threshold and state.candidates.threshold.fixed)


def _smallest_cluster(state: State) -> int | None:
    solution = state.result
    return round(float(state.prepared.counts(solution.labels, solution.k).min())) if solution else None


def _surplus_clusters(state: State) -> int | None:
    structure = state.candidates.structure
    return state.solution.k - structure.poll.groups if structure and state.result else None


of_solution = facts_of("chosen.solution")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "same_cluster": Setting(SHARE),
        "name_rows": Setting(bool),
        "names": Setting(
            list[str],
            lambda s, field: replace(field, kind="texts", choices=tuple(map(str, range(1, s.solution.k + 1)))),
        ),
    },
    steps={"profile_clusters": Step(profile_clusters, lambda state: {"names": state.settings["names"]}, keep_names)},
    facts={
        "fixed": Fact(bool, _fixed),
        "finding": Fact(Finding, lambda state: state.finding),
        "model_k": of_solution(int, lambda solution: solution.model_k),
        "clusters": of_solution(int, lambda solution: solution.k),
        "merged": of_solution(bool, lambda solution: solution.merged),
        "smallest_cluster": Fact(int, _smallest_cluster),
        "smallest_share": of_solution(float, lambda solution: float(solution.sizes.min() / solution.sizes.sum())),
        "surplus_clusters": Fact(int, _surplus_clusters),
        "strays": of_solution(int, lambda solution: len(solution.strays)),
        "given_names": Fact(int, lambda state: len(state.settings["names"])),
    },
    sections={
        "summary": lambda state: state.found.portrayal,
        "sample": lambda state: state.found.portrayal and state.prepared.has_variables and state.task.for_a_paper,
        "model": lambda state: state.found.portrayal and "entropy" in state.solution.fit.figures(),
        "crosstab": lambda state: state.found.portrayal and state.prepared.has_variables,
        "short_form": lambda state: state.found.portrayal and short_form.is_possible(state.prepared, state.solution),
        "profiles": lambda state: state.found.portrayal and state.prepared.has_variables,
    },
)
