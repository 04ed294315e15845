"""The question of how many: the shortlist, beside the criterion's own k and every other that was fitted."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick
from wizard.analysis.advice import wanted
from wizard.analysis.candidates import MOST_CLUSTERS, Search
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import Fit
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.solution import Solution, divided, merge, solve, without_lone_rows
from wizard.analysis.state import State, need
from wizard.analysis.topics.search import fitted, pick_k
from wizard.analysis.topics.structure import (
    check_alternative,
    draw_up_shortlist,
    is_elsewhere,
    is_evened,
    solution_evidence,
    with_fits,
)
from wizard.analysis.traits import telling
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import one_of
from wizard.flow.schema import Node
from wizard.flow.vocabulary import Evidence, Question, Step, Vocabulary
from wizard.locales import Later, Message

TELLING_VARIABLES = 2


def shortlist(state: State, tick: Tick) -> State:
    """It may fit further k, among which the criterion may find a better one."""
    return pick_k(draw_up_shortlist(state, tick), tick)


def shortlist_evidence(state: State) -> Evidence:
    if (found := state.candidates.structure) is None:
        return {}
    return {"groups": found.poll.groups, "shortlist": [_recorded(state, each) for each in found.shortlist]}


def _recorded(state: State, solution: Solution) -> Evidence:
    made = {"method": solution.fit.entry, "evened": is_evened(state, solution), "classes": solution.model_k}
    return {**made, "group": (solution.group + 1).tolist()}


def keep_shortlist(state: State, logged: Evidence, tick: Tick) -> State:
    if shortlist_evidence(state) == {name: logged[name] for name in ("groups", "shortlist") if name in logged}:
        return state
    listed = []
    for entry in logged["shortlist"]:
        task, k = state.with_settings(even_out=bool(entry["evened"])).task, min(int(entry["classes"]), MOST_CLUSTERS)
        if entry["method"] == "robust" or not state.candidates.search:
            fit = METHODS[entry["method"]].fit(task, k, tick)
        else:
            state = with_fits(state, [k], tick)
            fit = need(state.search.at(k), "fit").finished(task, tick)
        listed.append(merge(state.prepared, solve(state.prepared, fit), np.array(entry["group"], int) - 1))
    found = replace(state.structure, poll=replace(state.structure.poll, groups=int(logged["groups"])))
    taken = listed[state.settings["alternative"] - 1] if listed else None
    return state.with_structure(replace(found, shortlist=tuple(listed)), taken=taken)


def switch_method(state: State, tick: Tick) -> State:
    """To the robust mixture, since one of its divisions was taken from the shortlist."""
    taken, ks = need(state.candidates.taken, "shortlist"), need(state.data.advice, "look-ahead").ks
    state = state.without_ordering().with_settings(method="gmm", covariance="robust", even_out=is_evened(state, taken))
    fits = tuple(METHODS[taken.fit.entry].fit(state.task, k, tick) for k in range(1, max(ks.stop, taken.model_k + 1)))
    state = pick_k(state.with_candidates(search=Search(fits[-1].k, fits), grown=None, threshold=None), tick)
    return state.with_candidates(search=replace(state.search, chosen_k=taken.model_k))


def set_lone_rows_aside(state: State, tick: Tick) -> State:
    """For a k that was given: one class more for each that a single row takes up."""
    table, search = state.prepared, state.search
    for classes in range(search.k, min(2 * search.k + 1, table.encoded.n_used // 2, MOST_CLUSTERS) + 1):
        fit = search.at(classes) or fitted(state, classes, tick)
        group = without_lone_rows(table, fit.labels(table), classes)
        if fit.fault or group.min() >= 0:
            break
        if group.max() + 1 == search.k:
            search = replace(search.with_fit(fit), chosen_k=classes)
            return state.with_candidates(search=search, taken=divided(table, fit, group))
    return state


def _listed(state: State) -> dict[str, Solution]:
    """By the id of its option: k, if it is simply the route's fit with so many classes."""
    shortlist = state.structure.shortlist if state.candidates.structure else ()
    plain = (each.k == each.model_k and not is_elsewhere(state, each) for each in shortlist)
    return {str(each.k) if next(plain) else f"alternative{at}": each for at, each in enumerate(shortlist, 1)}


def offer_k(state: State, node: Node) -> Offer:
    search, listed = state.search, _listed(state)
    own = need(search.at(search.criterion_k), "criterion_k")
    choices = [Choice(name, label_of(state, x), Later(partial(_means, state, x, own))) for name, x in listed.items()]
    choices += [_plain_choice(state, fit, own, bool(listed)) for fit in search.fits if str(fit.k) not in listed]
    advised, reason = str(own.k), criterion_says(state)
    if listed:
        advised, why = list(listed)[state.settings["alternative"] - 1], why_advised(state)
        # Whoever wants segments chooses by what they are like, and leaves the criterion to the appendix.
        reason = why if state.task.for_segments else Message("walk.two", first=why, second=reason)
    return Offer("choice", advised, reason, tuple(choices), preview=partial(_taking, state))


def why_advised(state: State) -> Message:
    structure, k = state.structure, need(state.candidates.taken, "shortlist").k
    if state.settings["alternative"] > 1:
        return Message("walk.advised_as_set", number=state.settings["alternative"])
    if not structure.kinds:
        return Message("walk.advised_segments" if structure.tested else "walk.advised_untested", k=k)
    if state.task.for_segments and k != structure.poll.groups:
        return Message("walk.advised_in_range", k=k, groups=structure.poll.groups)
    return Message("walk.advised_classes" if structure.by_items else "walk.advised_groups", k=k)


def criterion_says(state: State) -> Message:
    search = state.search
    own = need(search.at(search.criterion_k), "criterion_k")
    facts = {"criterion": str(own.criterion).upper(), "k": own.k}
    if state.settings["stop"] == "elbow":
        return Message("walk.k_elbow", **facts)
    if search.at_last_fit:
        return Message("walk.k_exhausted" if search.exhausted else "walk.k_decreasing", **facts)
    return Message("walk.k_minimum", value=own.score, tried=search.fits[-1].k, **facts)


def take_k(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    name = one_of(offer, node, value)
    return name, _taking(state, name)


def _taking(state: State, name: str) -> State:
    taken = _listed(state).get(name)
    search = replace(state.search, chosen_k=taken.model_k if taken else int(name))
    return state.with_candidates(search=search, taken=taken)


def classify(state: State, tick: Tick) -> State:
    search, taken = state.search, state.candidates.taken
    k = search.chosen_k or search.k
    check_alternative(state, state.settings["alternative"])
    solution = solve(state.prepared, taken.fit if taken else need(search.at(k), "fit"), tick)
    fixed = bool(state.settings["k"]) or (taken is None and k != search.criterion_k)
    state = state.with_candidates(search=replace(search, chosen_k=k))
    return state.with_chosen(
        classes=solution, solution=solution if taken is None or taken.merged else taken, fixed=fixed
    )


def spelt_shares(state: State, sizes: Floats) -> Message:
    key = "walk.weighted_shares" if state.prepared.sampling else "walk.shares"
    return Message(key, shares=(sizes / sizes.sum()).tolist())


def in_brief(state: State, solution: Solution) -> Message:
    """Its sizes, and what tells its groups apart."""
    shares = spelt_shares(state, solution.sizes)
    columns = (
        telling(Portrayal(state.dataset, state.task, solution).defining)[:TELLING_VARIABLES] if solution.k > 1 else []
    )
    names = [Message("results.quoted", name=column.variable.label) for column in columns]
    return (
        Message("walk.sizes_and_traits", shares=shares, names=names) if names else Message("walk.sizes", shares=shares)
    )


def label_of(state: State, solution: Solution) -> Message:
    """With its method, if that is not the route's; or with how its columns were taken, if only that differs."""
    label = _counted(state, solution.k)
    label = Message("walk.k_joined", label=label, classes=solution.model_k) if solution.merged else label
    if solution.fit.entry != (state.search.fits[0].entry if state.candidates.search else "hierarchical"):
        return Message("walk.k_by", label=label, method=METHODS[solution.fit.entry].title)
    if (evened := is_evened(state, solution)) != state.task.evened:
        return Message("walk.k_evened" if evened else "walk.k_unevened", label=label)
    return label


def _counted(state: State, k: int) -> Message:
    cut = k > 1 and state.candidates.structure and not state.structure.kinds
    return Message("walk.k_segments" if cut else "walk.k_option", k=k)


def _means(state: State, shown: Solution | Fit, own: Fit) -> Message:
    solution = shown if isinstance(shown, Solution) else solve(state.prepared, shown)
    unscored = is_elsewhere(state, solution) or solution.k < solution.model_k or solution.fit.score == np.inf
    if unscored or state.task.for_segments:
        return in_brief(state, solution)
    criterion, gap = str(own.criterion).upper(), solution.fit.score - own.score
    score = Message("walk.k_own" if solution.model_k == own.k else "walk.k_against", gap=gap, criterion=criterion)
    return Message("walk.two", first=in_brief(state, solution), second=score)


def _plain_choice(state: State, fit: Fit, own: Fit, advised: bool) -> Choice:
    label, table, folded = _counted(state, fit.k), state.prepared, advised and fit is not own
    if advised and state.task.for_segments:
        folded = fit.k not in wanted(state.task, state.structure.poll)
    if fit.fault:
        return Choice(str(fit.k), label, more=folded, blocked=Message("walk.k_unusable"))
    few = advised and np.bincount(fit.surveyed_labels(table), minlength=fit.k).min() < 2
    if few and without_lone_rows(table, fit.labels(table), fit.k).min() < 0:
        return Choice(str(fit.k), label, more=folded, blocked=Message("walk.k_lone"))
    return Choice(str(fit.k), label, Later(partial(_means, state, fit, own)), folded)


TOPIC: Vocabulary[State] = Vocabulary(
    steps={
        "shortlist": Step(shortlist, shortlist_evidence, keep_shortlist),
        "set_lone_rows_aside": Step(set_lone_rows_aside),
        "switch_method": Step(switch_method),
        "classify": Step(classify, solution_evidence),
    },
    # An entry of one table's shortlist means nothing in another.
    questions={
        "clusters": Question(offer_k, take_k, lambda value, recommended: value if str(value).isdecimal() else None)
    },
)
