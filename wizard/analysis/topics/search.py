"""Raising k: one step fits one k."""

from dataclasses import replace
from typing import Any, Literal

import msgspec
import numpy as np

from engines.core.progress import Tick, portion
from engines.mixture.indicators.block import COVARIANCES
from engines.regression.piecewise import elbow
from wizard.analysis.candidates import MOST_CLUSTERS, Search
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import Fit, Joining, Task
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.errors import WizardError
from wizard.flow.settings import LARGEST, number, whole
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary
from wizard.locales import Message


def start_search(state: State, tick: Tick) -> State:
    table, k = state.prepared.standardized(state.settings["standardize"]), state.settings["k"] or 1
    if state.settings["ordinal"] != table.ordered:
        table = replace(table, ordered=state.settings["ordinal"])
    if k > table.encoded.n_used:
        raise WizardError("walk.k_too_large", k=k, rows=table.encoded.n_used)
    return state.with_data(prepared=table).with_candidates(search=Search(k))


def raise_k(state: State, tick: Tick) -> State:
    if state.search.k >= MOST_CLUSTERS:
        raise WizardError("walk.k_runs_away", most=MOST_CLUSTERS)
    return _with(state, k=state.search.k + 1)


def fit(state: State, tick: Tick) -> State:
    return state.with_candidates(search=state.search.with_fit(fitted(state, state.search.k, tick)))


def add_starts(state: State, tick: Tick) -> State:
    better = _reported(state.search).with_more_starts(_task(state), tick)
    return state.with_candidates(search=state.search.with_fit(better))


def split_classes(state: State, tick: Tick) -> State:
    search = state.search
    better = need(search.current, "fit").with_splits(_task(state), search.at(search.k - 1), tick)
    return state.with_candidates(search=search.with_fit(better))


def finish_fit(state: State, tick: Tick) -> State:
    search = state.search
    return state.with_candidates(search=search.with_fit(_reported(search).finished(state.task, tick)))


def _reported(search: Search) -> Fit:
    """The last to be fitted, until one is chosen."""
    return need(search.at(search.chosen_k or search.k), "fit")


def check_models(state: State, tick: Tick) -> State:
    search, count = state.search, len(state.search.fits)
    tested = (
        fit.tested(state.task, search.at(fit.k - 1), portion(tick, at, count)) for at, fit in enumerate(search.fits)
    )
    return _with(state, fits=tuple(tested))


def pick_k(state: State, tick: Tick) -> State:
    """The criterion's choice: its minimum, or its elbow."""
    search = state.search
    k = need(search.best, "fit").k
    if state.settings["stop"] == "elbow":
        k = elbow([each.k for each in search.eligible], [each.score for each in search.eligible])
    return _with(state, criterion_k=k, chosen_k=k).with_candidates(repair=None)


def pick_evidence(state: State) -> Evidence:
    return {"criterion_k": state.search.criterion_k, "fitted_to": state.search.fits[-1].k}


def keep_pick(state: State, logged: Evidence, tick: Tick) -> State:
    k = int(logged["criterion_k"])
    for further in range(state.search.fits[-1].k + 1, min(max(k, logged["fitted_to"]), MOST_CLUSTERS) + 1):
        state = state.with_candidates(search=state.search.with_fit(fitted(state, further, tick)))
    return _with(state, criterion_k=k, chosen_k=k)


def seek_dependence(state: State, tick: Tick) -> State:
    best = need(state.search.best, "fit")
    smaller = [each for each in state.search.eligible if each.k < best.k]
    joining = best.better_with_joined_items(state.task, smaller, tick)
    # Classes that the search did not reach also leave items related. A pair must then explain more than a class does.
    if joining and smaller and state.search.still_decreasing and joining.gain < smaller[-1].score - best.score:
        joining = None
    return _with(state, joining=joining)


def joining_evidence(state: State) -> Evidence:
    return {"joining": state.search.joining}


def keep_joining(state: State, logged: Evidence, tick: Tick) -> State:
    return _with(state, joining=msgspec.convert(logged["joining"], Joining | None))


def join_items(state: State, tick: Tick) -> State:
    joining, names = need(state.search.joining, "dependent pair"), state.prepared.encoded.categorical_names
    notice = Message("walk.joined", names=[names[item] for item in joining.items])
    return state.with_data(notice, prepared=replace(state.prepared, bundles=joining.bundles), unrepaired=None)


def _with(state: State, **changes: Any) -> State:
    return state.with_candidates(search=replace(state.search, **changes))


def _task(state: State) -> Task:
    best = state.search.best
    return replace(state.task, to_beat=best.score if best else np.inf)


def fitted(state: State, k: int, tick: Tick) -> Fit:
    """A flow that has not asked for a method gets the mixture that suits the variables."""
    table, name = state.prepared, state.settings["method"]
    suited = "gmm" if not table.n_levels else "mixed" if table.p else "lca"
    return METHODS[suited if name == "auto" else name].fit(_task(state), k, tick)


def _figure(fit: Fit | None, name: str) -> Any:
    return fit.figures().get(name) if fit else None


def _behind_best(search: Search) -> float | None:
    return min(search.current.score - search.best.score, LARGEST) if search.current and search.best else None


def _lead(search: Search) -> float | None:
    """How far a likelihood criterion at the chosen k lies below that at the best other k."""
    chosen = search.chosen
    others = [each.score for each in search.eligible if each is not chosen]
    return min(others) - chosen.score if chosen and "loglik" in chosen.figures() and others else None


def _search_end(state: State) -> str | None:
    search = state.candidates.search
    if not (search and search.fits):
        return None
    if state.settings["k"]:
        return "given"
    if all(each.k == 1 for each in search.eligible):
        return "untested"
    return "exhausted" if search.exhausted else "decreasing" if search.still_decreasing else "minimum"


def _of_joining(side: int) -> Fact[State]:
    def name(state: State) -> str | None:
        joining = state.candidates.search and state.search.joining
        return state.prepared.encoded.categorical_names[joining.items[side]] if joining else None

    return Fact(str, name)


def _range_given(state: State) -> bool:
    return "max_k" in state.request.settings or state.settings["max_k"] != state.first_settings["max_k"]


def _modelled_items(state: State) -> int | None:
    """Items that are evened out count as scores, and have no parameters."""
    return None if state.data.prepared is None else 0 if state.settings["even_out"] else len(state.prepared.n_levels)


def _k_evidence(state: State) -> Evidence:
    return {"k": state.search.k}


def _fit_evidence(state: State) -> Evidence:
    return _reported(state.search).figures()


of_search = facts_of("candidates.search")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "k": Setting(whole(1, MOST_CLUSTERS) | None),
        "max_k": Setting(whole(1, MOST_CLUSTERS)),
        "patience": Setting(whole(1, MOST_CLUSTERS)),
        "criterion": Setting(Literal["bic", "aic", "cic"]),
        "stop": Setting(Literal["minimum", "elbow"]),
        "starts": Setting(whole(1, 1000)),
        "max_starts": Setting(whole(1, 5000)),
        "min_repeats": Setting(number(0, 5000)),
        "contender_gap": Setting(number(0)),
        "most_joined_pairs": Setting(whole(0, 50)),
        "ordinal": Setting(bool),
        "most_incomplete": Setting(number(0, 1)),
        "covariance": Setting(Literal[("auto", "robust", *COVARIANCES)]),
    },
    steps={
        "start_search": Step(start_search, _k_evidence),
        "raise_k": Step(raise_k, _k_evidence),
        "fit": Step(fit, _fit_evidence),
        "add_starts": Step(add_starts, _fit_evidence),
        "split_classes": Step(split_classes, _fit_evidence),
        "finish_fit": Step(finish_fit, _fit_evidence),
        "check_models": Step(check_models, lambda state: {"ratio_p": [fit.ratio_p for fit in state.search.fits]}),
        "pick_k": Step(pick_k, pick_evidence, keep_pick),
        "seek_dependence": Step(seek_dependence, joining_evidence, keep_joining),
        "join_items": Step(join_items),
    },
    facts={
        "largest_k": facts_of("data.prepared")(int, lambda table: table.encoded.n_used),
        "modelled_items": Fact(int, _modelled_items),
        "range_given": Fact(bool, _range_given),
        "trial_k": of_search(int, lambda search: search.k),
        "fit_usable": of_search(bool, lambda search: search.current and not search.current.fault),
        "starts_run": of_search(int, lambda search: _figure(search.current, "starts")),
        "starts_at_best": of_search(int, lambda search: _figure(search.current, "starts_at_best")),
        "behind_best": of_search(float, _behind_best),
        "best_k": of_search(int, lambda search: search.best and search.best.k),
        "steps_since_best": of_search(int, lambda search: search.best and search.fits[-1].k - search.best.k),
        "search_end": Fact(Literal["given", "untested", "exhausted", "decreasing", "minimum"], _search_end),
        "aic_k": of_search(int, lambda search: search.best_by("aic")),
        "bic_k": of_search(int, lambda search: search.best_by("bic")),
        "sabic_k": of_search(int, lambda search: search.best_by("sabic")),
        "joined_pairs": facts_of("data.prepared")(int, lambda table: sum(len(items) - 1 for items in table.bundles)),
        "joining_gain": of_search(float, lambda search: search.joining and search.joining.gain),
        "joining_k": of_search(int, lambda search: search.joining and search.joining.k),
        "joining_first": _of_joining(0),
        "joining_second": _of_joining(1),
        "criterion_lead": of_search(float, _lead),
        "chosen_starts": of_search(int, lambda search: _figure(search.chosen, "starts")),
        "chosen_repeats": of_search(int, lambda search: _figure(search.chosen, "starts_at_best")),
    },
    sections={
        "criterion": lambda state: state.candidates.search and state.search.fits,
        "neighbours": lambda state: state.candidates.search and len(state.search.eligible) > 1,
    },
)
