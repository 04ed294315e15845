"""What flows of formats 1 and 2 name, and a flow of today does not.

They judged the classes after the fact, and their logs may hand over a division by another method than the route's.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from engines.core.progress import Tick, silent
from engines.robust.climb import Shape, fit_runs, spheres
from engines.robust.starts import MEANS_STARTS, best_centres, ward_means
from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import Fit, Task, distances_described
from wizard.analysis.methods.robust import Robust, points_of, robust_fits
from wizard.analysis.methods.tree import cut_into
from wizard.analysis.solution import Solution, merge, solve
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.search import fitted
from wizard.analysis.topics.structure import draw_up_shortlist, solution_evidence, take_groups
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import one_of
from wizard.flow.schema import Node
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message

REPORTED = {"supple": "gmm", "centres": "kmeans", "segments": "kmeans", "ward": "hierarchical"}
UNMEASURED = "share_seeing_gaps support runner_up_k kinds_gain unseen_distance gap_margin"


@dataclass(frozen=True, eq=False)
class Rival(Robust):
    method: str = "gmm"

    def describe(self, task: Task) -> Iterator[Message]:
        yield from distances_described(task.table, self.space)
        yield Message("results.paper_rival", method=METHODS["robust" if self.method == "gmm" else self.method].title)


def _refitted(state: State, name: str | None, k: int, tick: Tick) -> Fit:
    table, sample = state.prepared, state.prepared.survey.sample
    if name == "robust":
        return robust_fits(table, True, [k], tick)[0]
    if name not in REPORTED:
        own = state.candidates.grown and cut_into(state.task, state.grown.tree, k)
        return state.classes.fit if k == state.classes.model_k else own or state.search.at(k) or fitted(state, k, tick)
    space = table.clipped if name == "segments" else table.survey.spaces[0]
    points, weights = points_of(table, space, sample.source), sample.weights
    if name == "supple":
        others = (state.classes.fit, *(_refitted(state, each, k, tick) for each in ("ward", "centres", "robust")))
        fresh = best_centres(points, np.tile(weights, (MEANS_STARTS, 1)), k, 1)
        starts = [fit.surveyed_labels(table) for fit in others if fit.k == k]
        starts += [spheres(means).log_odds(points).argmax(axis=1) for means in fresh]
        runs = fit_runs(points, weights, starts, Shape(8, 0.5, 0.01))
        found = max(runs, key=lambda run: (len(run.components.means), run.loglik)).components
    else:
        tries = state.settings["starts"] if name == "segments" else MEANS_STARTS
        found = spheres(
            ward_means(points, weights, [k])[k] if name == "ward" else best_centres(points, weights[None], k, tries)[0]
        )
    return Rival(found, found.log_odds(points).argmax(axis=1), {"k": k}, space, method=REPORTED[name])


def _restored(state: State, logged: Evidence | None, tick: Tick) -> Solution | None:
    if logged is None:
        return None
    solution = solve(
        state.prepared, _refitted(state, logged.get("method"), min(int(logged["classes"]), MOST_CLUSTERS), tick)
    )
    group = np.array(logged["group"], int) - 1
    return solution if np.array_equal(group, solution.group) else merge(state.prepared, solution, group)


def weigh_divisions(state: State, tick: Tick) -> State:
    """The flow's own search stands as it was."""
    weighed = draw_up_shortlist(state, tick)
    return state.with_structure(replace(weighed.structure, shortlist=()), taken=weighed.candidates.taken)


def _recorded(taken: Solution | None) -> Evidence | None:
    return {"method": taken.fit.entry, "classes": taken.model_k, "group": taken.group + 1} if taken else None


def proposal_evidence(state: State) -> Evidence:
    kinds = state.structure.kinds
    return {"kinds": kinds, "proposal": _recorded(state.candidates.taken if kinds else None)}


def keep_proposal(state: State, logged: Evidence, tick: Tick) -> State:
    taken = _restored(state, logged["proposal"], tick)
    poll = replace(state.structure.poll, groups=max(taken.k if taken else 2, 2) if logged["kinds"] else 1)
    return state.with_structure(replace(state.structure, poll=poll), taken=taken or state.candidates.taken)


def find_segments(state: State, tick: Tick) -> State:
    structure, found = state.candidates.structure, weigh_divisions(state, tick)
    return found.with_structure(structure or found.structure)


def keep_segments(state: State, logged: Evidence, tick: Tick) -> State:
    return state.with_structure(state.structure, taken=_restored(state, logged["advised"], tick))


def keep_one(state: State, logged: Evidence, tick: Tick) -> State:
    """Format 1 reported one population as one cluster."""
    if logged.get("k") != 1:
        return state
    return state.with_chosen(solution=merge(state.prepared, state.classes, np.zeros(state.classes.model_k, int)))


def offer_segments(state: State, node: Node) -> Offer:
    k, settings = need(state.candidates.taken, "segments").k, state.settings
    ks = {k, *range(settings["k"] or settings["min_k"] or 2, (settings["k"] or settings["max_k"]) + 1)}
    choices = tuple(
        Choice(str(each), Message("walk.k_option", k=each)) for each in sorted(ks) if each <= state.prepared.size
    )
    return Offer("choice", str(k), Message("walk.advised_segments", k=k), choices)


def take_segments(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    if (k := one_of(offer, node, value)) == offer.recommended:
        return k, state
    name = "segments" if state.settings["rivals"] and state.prepared.has_variables else None
    return k, state.with_structure(state.structure, taken=solve(state.prepared, _refitted(state, name, int(k), silent)))


def _relation(state: State, solution: Solution | None) -> str | None:
    if solution is None or state.chosen.classes is None:
        return None
    same = (solution.fit.entry, solution.model_k) == (state.classes.fit.entry, state.classes.model_k)
    return "other" if not same else "merged" if solution.k < state.classes.k else "classes"


def _proposal(state: State) -> str | None:
    structure = state.candidates.structure
    return ((structure.kinds and _relation(state, state.candidates.taken)) or "none") if structure else None


of_taken, of_solution = facts_of("candidates.taken"), facts_of("chosen.solution")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={"rivals": Setting(bool)},
    steps={
        "weigh_divisions": Step(weigh_divisions, proposal_evidence, keep_proposal),
        "find_segments": Step(
            find_segments, lambda state: {"advised": _recorded(state.candidates.taken)}, keep_segments
        ),
        "use_segments": Step(take_groups, solution_evidence, keep_one),
    },
    facts={
        "proposal": Fact(Literal["none", "classes", "merged", "other"], _proposal),
        "division": Fact(Literal["classes", "merged", "other"], lambda state: _relation(state, state.result)),
        "proposed_method": of_taken(str, lambda taken: METHODS[taken.fit.method].title),
        "segments": of_taken(int, lambda taken: taken.k),
        "candidates": facts_of("candidates.structure")(int, lambda found: len(found.poll.ballots)),
        "parts": of_solution(int, lambda solution: solution.k),
        "classes_per_cluster": of_solution(float, lambda solution: solution.model_k / solution.k),
        "checks_passed": Fact(int, lambda state: sum(remark.trust == "solid" for remark in state.remarks)),
        "checks_in_doubt": Fact(int, lambda state: sum(each.trust in ("weak", "tentative") for each in state.remarks)),
        **{name: Fact(float, lambda state: None) for name in UNMEASURED.split()},
    },
    questions={"segments": Question(offer_segments, take_segments)},
    sections={"segments": lambda state: False},
)
