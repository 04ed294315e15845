"""What the flowchart's classes are, and which division is handed over: groups, or the segments of a continuum."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from engines.core.progress import Tick, portion
from engines.hierarchical.tree import cut
from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import Fit
from wizard.analysis.methods.tree import Cut
from wizard.analysis.polling import name_of
from wizard.analysis.segments import Option, Segments, choose_segments, measured
from wizard.analysis.solution import Solution, as_one, merge, solve
from wizard.analysis.splits import spelt_shares
from wizard.analysis.state import State, need
from wizard.analysis.structure import Structure, find_structure
from wizard.analysis.topics.declaring import facts_of
from wizard.errors import WizardError
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import one_of
from wizard.flow.schema import Node
from wizard.flow.settings import SHARE, number, whole
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message


def solution_evidence(state: State) -> Evidence:
    clusters, table = state.clusters, state.prepared
    found = {"k": clusters.k, "model_k": state.classes.model_k, "sizes": clusters.whole_sizes}
    segments = {"segments": state.solution.digest(table)} if state.chosen.whole else {}
    return {**found, "partition": clusters.digest(table), **segments}


def weighed(state: State, with_rivals: bool, tick: Tick) -> Structure:
    search, classes = state.candidates.search, state.classes
    own = [classes.fit]
    if not state.chosen.fixed:
        onwards = search is None or (classes.fit.stops_early and not with_rivals)
        last = min(state.settings["max_k"], state.prepared.encoded.n_used // 2) if onwards else 1
        own = [*(search.eligible if search else ()), *_own_fits(state, range(2, last + 1), portion(tick, 0, 2))]
    complete = search is not None and not search.at_last_fit and not state.chosen.fixed
    unique = list({each.k: each for each in own}.values())
    return find_structure(state.task, classes, unique, with_rivals, complete, portion(tick, 1, 2))


def weigh_divisions(state: State, tick: Tick) -> State:
    return state.with_chosen(structure=weighed(state, state.settings["rivals"], tick))


def structure_evidence(state: State) -> Evidence:
    structure = state.structure
    return {"kinds": structure.kinds, "proposal": _recorded(structure.proposal)}


def keep_structure(state: State, logged: Evidence, tick: Tick) -> State:
    if structure_evidence(state) == {name: logged[name] for name in ("kinds", "proposal")}:
        return state
    proposal = _restored(state, logged["proposal"], tick)
    return state.with_chosen(structure=replace(state.structure, kinds=bool(logged["kinds"]), proposal=proposal))


def take_groups(state: State, tick: Tick) -> State:
    """The proposed division; or where there is none, one cluster, with any segments that were found."""
    structure, segments = state.chosen.structure, state.chosen.segments
    if structure.proposal if structure else not segments:
        return state.with_chosen(solution=structure.proposal if structure else state.solution, whole=None)
    one = as_one(state.prepared, state.classes)
    return state.with_chosen(solution=segments.advised.solution if segments else one, whole=one if segments else None)


def find_segments(state: State, tick: Tick) -> State:
    settings, table, structure = state.settings, state.prepared, state.chosen.structure
    wanted = settings["purpose"] == "segment"
    proposal = structure.proposal if structure else None
    most = settings["k"] or (settings["max_k"] if wanted else min(settings["max_k"], settings["most_segments"]))
    fewest = settings["k"] or settings["min_k"] or 2
    if fewest > max(most, 2):
        raise WizardError("walk.min_above_max", fewest=fewest, most=most)
    distinct = len(table.rows) if table.has_variables else table.encoded.n_used
    if wanted and fewest > distinct:
        raise WizardError("walk.k_splits_twins", k=fewest, rows=distinct)
    ks, fitting = range(fewest, min(most, distinct) + 1), portion(tick, 0, 2)
    fits = [] if settings["rivals"] and table.has_variables else _own_fits(state, ks, fitting)
    if table.has_variables and not fits:
        fits = [METHODS["segments"].fit(state.task, k, fitting) for k in ks]
    # A person who needs segments to act on seldom means two halves, unless the table really has two kinds.
    advisable = fewest if not wanted or settings["min_k"] or settings["k"] else min(settings["fewest_segments"], most)
    preferred = proposal or (None if wanted else state.classes)
    largest = settings["max_k"] if state.candidates.search and not wanted else most  # a tree's cut is only a suggestion
    preferred = preferred if preferred and fewest <= preferred.k <= largest else None
    plain = [solve(table, each) for each in fits]
    return state.with_chosen(segments=choose_segments(state.task, plain, preferred, advisable, portion(tick, 1, 2)))


def segments_evidence(state: State) -> Evidence:
    segments = state.chosen.segments
    return {"advised": _recorded(segments.advised.solution if segments else None)}


def keep_segments(state: State, logged: Evidence, tick: Tick) -> State:
    if segments_evidence(state)["advised"] == logged["advised"]:
        return state
    solution, found = _restored(state, logged["advised"], tick), state.chosen.segments
    if solution is None:
        return state.with_chosen(segments=None)
    advised = measured(state.task, solution, tick)
    options = {option.solution.k: option for option in (*(found.options if found else ()), advised)}
    return state.with_chosen(segments=Segments(tuple(options[k] for k in sorted(options)), advised))


def offer_segments(state: State, node: Node) -> Offer:
    segments, settings = need(state.chosen.segments, "segments"), state.settings
    advised = segments.advised
    natural = state.chosen.structure and advised.solution is state.structure.proposal
    meets = advised.smallest >= settings["min_share"] and advised.stability >= settings["stable_jaccard"]
    why = "natural" if natural else "best" if meets else "nearest"
    reason = Message(f"walk.segments_{why}", k=advised.solution.k, share=settings["min_share"])
    choices = tuple(_segment_choice(state, option) for option in segments.options)
    return Offer("choice", str(advised.solution.k), reason, choices)


def take_segments(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    k, segments = one_of(offer, node, value), need(state.chosen.segments, "segments")
    return k, state.with_chosen(segments=replace(segments, advised=need(segments.at(int(k)), "segments")))


def use_segments(state: State, tick: Tick) -> State:
    """As the clusters."""
    return state.with_chosen(solution=need(state.chosen.segments, "segments").advised.solution, whole=None)


def _segment_choice(state: State, option: Option) -> Choice:
    solution = option.solution
    shares = spelt_shares(state.prepared, solution.sizes)
    means = Message("walk.segments_option", shares=shares, stability=option.stability, silhouette=option.silhouette)
    return Choice(str(solution.k), Message("walk.k_option", k=solution.k), means)


def _own_fits(state: State, ks: range, tick: Tick) -> list[Fit]:
    """The sound fits of the flowchart's own method, with those that its search did not reach."""
    search, grown = state.candidates.search, state.candidates.grown
    if grown:
        return [Cut(grown.tree, cut(grown.tree, k)) for k in ks if k <= grown.tree.n]
    method = METHODS[state.classes.fit.method]
    fits = (
        (search and search.at(k)) or method.fit(state.task, k, portion(tick, at, len(ks))) for at, k in enumerate(ks)
    )
    return [fit for fit in fits if not fit.fault]


def _recorded(solution: Solution | None) -> Evidence | None:
    if solution is None:
        return None
    return {"method": solution.fit.method, "classes": solution.model_k, "group": (solution.group + 1).tolist()}


def _restored(state: State, logged: Evidence | None, tick: Tick) -> Solution | None:
    """A log of format 1 names no method, for there was only the flowchart's."""
    if logged is None:
        return None
    classes, k = state.classes, min(int(logged["classes"]), MOST_CLUSTERS)
    name = (logged.get("method", classes.fit.method), k)
    solution = classes
    if name != name_of(classes.fit):
        known = state.chosen.structure.fits.get(name) if state.chosen.structure else None
        own = _own_fits(state, range(k, k + 1), tick) if name[0] == classes.fit.method else []
        solution = solve(state.prepared, known or next(iter(own), None) or METHODS[name[0]].fit(state.task, k, tick))
    group = np.array(logged["group"], int) - 1
    return solution if np.array_equal(group, solution.group) else merge(state.prepared, solution, group, state.seed)


def _proposal(state: State) -> str | None:
    structure = state.chosen.structure
    if structure is None or structure.proposal is None:
        return "none" if structure else None
    if structure.proposal.fit is not state.classes.fit:
        return "other"
    return "merged" if structure.proposal.merged else "classes"


def _distinct_groups(state: State) -> int | None:
    structure = state.chosen.structure
    if structure is None:
        return state.chosen.classes.model_k if state.chosen.classes else None
    return structure.supported_k


def _tested(state: State) -> bool | None:
    """Whether any sound division into two or more was fitted, by a method that suits the variables."""
    structure, search = state.chosen.structure, state.candidates.search
    if structure is None:
        return None
    modelled = search is None or any(fit.k > 1 for fit in search.eligible)
    return structure.kinds or (structure.poll.voters > 0 and (modelled or state.prepared.p > 0))


def _own_method(state: State) -> bool:
    return "method" in state.overridden or state.request.settings.get("method", "auto") != "auto"


of_structure, of_segments = facts_of("chosen.structure"), facts_of("chosen.segments")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "purpose": Setting(Literal["discover", "segment", "model"]),
        "rivals": Setting(bool),
        "gap_z": Setting(number(0)),
        "likely_gap_z": Setting(number(0)),
        "gap_votes": Setting(SHARE),
        "hint_votes": Setting(SHARE),
        "outlier_share": Setting(SHARE),
        "min_group_rows": Setting(number(0)),
        "overlap_gain": Setting(number(0)),
        "overlap_share": Setting(SHARE),
        "trait_lead": Setting(number(0)),
        "same_division": Setting(SHARE),
        "min_k": Setting(whole(2, MOST_CLUSTERS) | None),
        "min_share": Setting(number(0, 0.5)),
        "fewest_segments": Setting(whole(2, MOST_CLUSTERS)),
        "most_segments": Setting(whole(2, MOST_CLUSTERS)),
    },
    steps={
        "weigh_divisions": Step(weigh_divisions, structure_evidence, keep_structure),
        "take_groups": Step(take_groups, solution_evidence),
        "find_segments": Step(find_segments, segments_evidence, keep_segments),
        "use_segments": Step(use_segments, solution_evidence),
    },
    facts={
        "own_method": Fact(bool, _own_method),
        "tested": Fact(bool, _tested),
        "proposal": Fact(Literal["none", "classes", "merged", "other"], _proposal),
        "proposed_method": of_structure(str, lambda s: s.proposal and METHODS[s.proposal.fit.method].title),
        "distinct_groups": Fact(int, _distinct_groups),
        "candidates": of_structure(int, lambda structure: len({entry.candidate for entry in structure.poll.entries})),
        "share_seeing_gaps": of_structure(float, lambda s: s.poll.seeing_gaps / max(s.poll.voters, 1)),
        "support": of_structure(float, lambda structure: structure.support),
        "runner_up_k": of_structure(int, lambda structure: structure.runner_up_k),
        "kinds_gain": of_structure(float, lambda structure: structure.overlap_gain),
        "traits": of_structure(int, lambda structure: structure.traits and structure.traits.count),
        "traits_lead": of_structure(float, lambda structure: structure.traits and structure.traits.bic_lead),
        "unseen_distance": of_structure(float, lambda structure: structure.unseen),
        "segments": of_segments(int, lambda segments: segments.advised.solution.k),
    },
    questions={"segments": Question(offer_segments, take_segments)},
    sections={"separation": lambda state: state.chosen.structure, "segments": lambda state: state.chosen.segments},
)
