"""Looking ahead, and drawing up the shortlist of the accepted method's divisions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from engines.core.progress import Tick, portion
from engines.hierarchical.tree import Tree
from engines.structure.vote import SHORTLIST
from wizard.analysis import advice
from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import Fit, Task
from wizard.analysis.methods.robust import robust_fits
from wizard.analysis.methods.tree import cut_into, grow
from wizard.analysis.solution import Solution
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.repair import is_supported
from wizard.errors import WizardError
from wizard.flow.settings import SHARE, number, whole
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary

SPARE_BRANCHES = 3  # for lone rows


def solution_evidence(state: State) -> Evidence:
    found = state.solution
    return {
        "k": found.k,
        "model_k": found.model_k,
        "sizes": found.whole_sizes,
        "partition": found.digest(state.prepared),
    }


def limit_of(state: State) -> int:
    """The largest k to which a search goes on by itself."""
    settings = state.settings
    given = "max_k" in state.request.settings or settings["max_k"] != state.first_settings["max_k"]
    return settings["max_k"] if given or state.task.for_segments else max(settings["furthest_k"], settings["max_k"])


def look_ahead(state: State, tick: Tick) -> State:
    """For a mixture or k-means."""
    task = state.task
    found = advice.look_ahead(task, limit_of(state), tick)
    fits = (robust_fits(task.table, evened, found.ks, tick) for evened in (False, True))
    evened, usable = advice.better_evened(task, found.poll, *fits)
    model = usable and found.poll.groups > 1
    return state.with_data(advice=replace(found, model=model, evened=evened or not model))


def look_at_trees(state: State, tick: Tick) -> State:
    found = advice.look_ahead(state.task, limit_of(state), tick)
    tasks = (state.with_settings(even_out=evened).task for evened in (False, True))
    evened = advice.better_evened(
        state.task, found.poll, *(cuts(task, grow(task, tick), found.ks[-1] if found.ks else 2) for task in tasks)
    )[0]
    # Gower's distance lets any category, however idle, part the rows.
    return state.with_data(advice=replace(found, evened=evened or bool(state.prepared.n_levels)))


def look_at_items(state: State, tick: Tick) -> State:
    """Latent classes have no rival in their box, so this waits for the table that any repair has left."""
    return replace(state, data=replace(state.data, advice=advice.look_ahead(state.task, 0, tick)))


def advise_scores(state: State, tick: Tick) -> State:
    """For segments where latent classes give none that are usable. What the classes showed of the table stands."""
    ahead, found = need(state.data.advice, "look-ahead"), state.structure
    return state.without_ordering().with_data(advice=replace(ahead, poll=found.poll, tested=found.tested, evened=True))


def follow_advice(state: State, tick: Tick) -> State:
    return state.with_settings(even_out=need(state.data.advice, "look-ahead").evened)


def advice_evidence(state: State) -> Evidence:
    found = need(state.data.advice, "look-ahead")
    return {"groups": found.poll.groups, "model": found.model, "evened": found.evened}


def keep_advice(state: State, logged: Evidence, tick: Tick) -> State:
    found = need(state.data.advice, "look-ahead")
    return state.with_data(advice=replace(found, model=bool(logged["model"]), evened=bool(logged["evened"])))


def cuts(task: Task, tree: Tree, most: int) -> list[Fit]:
    distinct = len(task.table.rows) if task.table.has_variables else tree.n
    return [cut_into(task, tree, k) for k in range(2, min(most + SPARE_BRANCHES, distinct) + 1)]


def with_fits(state: State, ks: Iterable[int], tick: Tick) -> State:
    """The search, with these k too where the table supports them."""
    search = state.search
    for k in ks:
        if not search.at(k) and is_supported(state, k):
            search = search.with_fit(METHODS[search.fits[0].entry].fit(state.task, k, tick))
    return replace(state, candidates=replace(state.candidates, search=search))


def own_fits(state: State) -> list[Fit]:
    """The accepted method's divisions. One whose criterion is no guide is heard only as far as the voters went."""
    settings, ahead, grown = state.settings, state.data.advice, state.candidates.grown
    most = max(settings["max_k"], settings["k"] or 0, *(ahead.ks if ahead else ()))
    if grown:
        return cuts(state.task, grown.tree, min(most, grown.tree.n // 2))
    sound = (fit for fit in state.search.fits if not fit.fault)
    return [fit for fit in sound if fit.k <= most or not (ahead and fit.stops_early)]


def weighed(state: State, tick: Tick) -> State:
    """With the table's structure, as the look-ahead and the accepted method see it."""
    search, ahead, given = state.candidates.search, state.data.advice, state.settings["k"]
    best = search.best if search and not (search.at_last_fit or given) else None
    if search and search.fits[0].stops_early and (ahead or not given):
        best = None if ahead else best
        if not ahead or search.fits[0].is_model:
            state = with_fits(
                state, range(1, ahead.ks.stop if ahead else state.settings["max_k"] + 1), portion(tick, 0, 2)
            )
    return state.with_structure(advice.structure_of(state.task, ahead, own_fits(state), best, portion(tick, 1, 2)))


def draw_up_shortlist(state: State, tick: Tick) -> State:
    settings, state = state.settings, weighed(state, portion(tick, 0, 2))
    ks = advice.wanted(state.task, state.structure.poll)
    if settings["min_k"] and not ks:
        raise WizardError("walk.min_above_max", fewest=ks.start, most=ks.stop - 1)
    if state.candidates.search and (state.task.for_segments or not state.structure.kinds):
        state = with_fits(state, ks, portion(tick, 1, 2))
    voters = state.data.advice.voters if state.data.advice else ()
    found = advice.with_shortlist(state.task, state.structure, own_fits(state), voters, tick)
    state = state.with_structure(found)
    check_alternative(state, settings["alternative"])
    return state.with_structure(found, taken=found.shortlist[settings["alternative"] - 1] if found.shortlist else None)


def check_alternative(state: State, number: int) -> None:
    """Where no shortlist was drawn up, the one division is its only entry."""
    count = max(len(state.structure.shortlist) if state.candidates.structure else 0, 1)
    if not 1 <= number <= count:
        raise WizardError("walk.no_alternative", asked=number, count=count)


def is_elsewhere(state: State, solution: Solution) -> bool:
    """Whether it is a voter's division, and the route has not fitted that voter."""
    on_route = state.settings["covariance"] == "robust" and is_evened(state, solution) == state.task.evened
    return solution.fit.entry == "robust" and not on_route


def is_evened(state: State, solution: Solution) -> bool:
    space = solution.fit.space
    return space is not None and (space.hellinger or space is not state.prepared.survey.spaces[0])


def take_groups(state: State, tick: Tick) -> State:
    return state.with_chosen(solution=state.candidates.taken or state.solution)


def _own_method(state: State) -> bool:
    return (
        "method" in state.overridden or state.first_settings["method"] != "auto" or "linkage" in state.request.settings
    )


of_advice, of_structure = facts_of("data.advice"), facts_of("candidates.structure")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "purpose": Setting(Literal["discover", "segment", "model"]),
        "advice": Setting(bool),
        "alternative": Setting(whole(1, SHORTLIST)),
        "even_out": Setting(bool),
        "furthest_k": Setting(whole(1, MOST_CLUSTERS)),
        "gap_z": Setting(number(0)),
        "likely_gap_z": Setting(number(0)),
        "gap_votes": Setting(SHARE),
        "outlier_share": Setting(SHARE),
        "min_group_rows": Setting(number(0)),
        "overlap_gain": Setting(number(0)),
        "overlap_share": Setting(SHARE),
        "trait_lead": Setting(number(0)),
        "min_k": Setting(whole(2, MOST_CLUSTERS) | None),
        "min_share": Setting(number(0, 0.5)),
        "fewest_segments": Setting(whole(2, MOST_CLUSTERS)),
        "most_segments": Setting(whole(2, MOST_CLUSTERS)),
    },
    steps={
        "look_ahead": Step(look_ahead, advice_evidence, keep_advice),
        "look_at_trees": Step(look_at_trees, advice_evidence, keep_advice),
        "look_at_items": Step(look_at_items),
        "follow_advice": Step(follow_advice),
        "advise_scores": Step(advise_scores),
        "drop_advice": Step(lambda state, tick: state.without_advice()),
        "take_groups": Step(take_groups, solution_evidence),
    },
    facts={
        "own_method": Fact(bool, _own_method),
        "k_limit": Fact(int, limit_of),
        "voters": of_advice(int, lambda found: len(found.poll.ballots)),
        "advised_groups": of_advice(int, lambda found: found.poll.groups),
        "advised_model": of_advice(bool, lambda found: found.model),
        "advised_evening": of_advice(bool, lambda found: found.evened),
        "tested": of_structure(bool, lambda found: found.tested),
        "distinct_groups": of_structure(int, lambda found: found.poll.groups),
        "alternatives": of_structure(int, lambda found: len(found.shortlist)),
        "usable": of_structure(bool, lambda found: found.usable),
        "traits": of_structure(int, lambda found: found.traits and found.traits.count),
        "traits_lead": of_structure(float, lambda found: found.traits and found.traits.bic_lead),
        "other_method": Fact(
            bool, lambda state: state.candidates.taken and is_elsewhere(state, state.candidates.taken)
        ),
        "joins": facts_of("candidates.taken")(bool, lambda solution: solution.merged),
    },
    sections={
        "separation": lambda state: state.candidates.structure,
        "shortlist": lambda state: state.candidates.structure and len(state.structure.shortlist) > bool(state.result),
    },
)
