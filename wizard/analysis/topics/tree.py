"""Growing a tree, and choosing where to cut it."""

from typing import Any, Literal

import msgspec
import numpy as np

from engines.core.arrays import Ints
from engines.core.distances import METRICS
from engines.core.progress import Tick, portion
from engines.hierarchical.grow import LINKAGES, ROW_LIMITS
from engines.hierarchical.history import history, suggest_k, supported
from engines.hierarchical.tree import height_for, k_at_height, recurrence
from wizard.analysis.candidates import Grown, Threshold
from wizard.analysis.methods.tree import cut_into, grow, grower
from wizard.analysis.solution import divided, solve, without_lone_rows
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.how_many import keep_shortlist, label_of, shortlist_evidence, why_advised
from wizard.analysis.topics.structure import check_alternative, draw_up_shortlist, is_elsewhere, solution_evidence
from wizard.errors import WizardError
from wizard.flow.prompt import Offer
from wizard.flow.questions import read_answer
from wizard.flow.schema import Node
from wizard.flow.settings import number, whole
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message

RIVAL_LINKAGES = ("ward", "complete", "average", "centroid", "single")
RECURRENCE_ROWS = 1_000  # four more trees of so many take a tenth of a second


class _CutAt(msgspec.Struct, forbid_unknown_fields=True):
    k: int | None = None
    height: float | None = None
    alternative: int | None = None  # an entry of the shortlist, from 1


def grow_tree(state: State, tick: Tick) -> State:
    table = state.prepared
    state = state.with_data(prepared=table.standardized(state.settings["standardize"]) if table.p else table)
    tree = grow(state.task, tick)
    return state.with_candidates(grown=Grown(tree, history(tree)))


def tree_evidence(state: State) -> Evidence:
    tree = state.grown.tree
    return {
        "linkage": tree.linkage,
        "metric": tree.metric,
        "convention": tree.convention,
        "last_heights": tree.heights[-10:],
        "supported": supported(state.grown.history, state.settings["max_k"]),
    }


def suggest_cut(state: State, tick: Tick) -> State:
    tree, table, settings = state.grown.tree, state.prepared, state.settings
    if settings["k"] or settings["threshold"] is not None:
        return with_cut(state, settings["k"], settings["threshold"], None)
    state = draw_up_shortlist(state, tick) if settings["advice"] else state
    k = min(suggest_k(tree, state.grown.history, settings["max_k"]), len(table.rows) if table.has_variables else tree.n)
    return _suggested(state, k)


def _suggested(state: State, k: int) -> State:
    """`k` stands only where there is no shortlist."""
    if not state.candidates.taken:
        return with_cut(state, k, None, k)
    return with_alternative(state, state.settings["alternative"])


def keep_cut(state: State, logged: Evidence, tick: Tick) -> State:
    return state if _threshold(state).fixed else _suggested(keep_shortlist(state, logged, tick), int(logged["k"]))


def with_alternative(state: State, number: int) -> State:
    """Where that entry is of another method, the tree stays cut as was advised."""
    check_alternative(state, number)
    listed = need(state.structure.shortlist or None, "shortlist")
    cut = listed[0 if is_elsewhere(state, listed[number - 1]) else number - 1]
    threshold = Threshold(cut.k, height_for(state.grown.tree, cut.model_k), listed[0].k, False)
    return state.with_candidates(threshold=threshold, taken=listed[number - 1])


def answered(state: State, at: dict[str, Any]) -> State:
    suggested = _threshold(state).suggested_k
    if "alternative" in at:
        return with_alternative(state, at["alternative"])
    if state.candidates.taken and at.get("k") == suggested:
        return with_alternative(state, 1)
    return with_cut(state, at.get("k"), at.get("height"), suggested)


def with_cut(state: State, k: int | None, height: float | None, suggested_k: int | None) -> State:
    """Cut into `k` clusters, or else at `height`.

    A k that was given at the start leaves no row on its own. A cut that the user makes on the tree stands as it is.
    """
    tree, taken = state.grown.tree, None
    if k is None:
        k = k_at_height(tree, height := need(height, "threshold"))
        return state.with_candidates(threshold=Threshold(k, height, suggested_k or k, True), taken=None)
    if not 1 <= k <= tree.n:
        raise WizardError("walk.k_too_large", k=k, rows=tree.n)
    if k > (distinct := len(state.prepared.rows) if state.prepared.has_variables else tree.n):
        raise WizardError("walk.k_splits_twins", k=k, rows=distinct)
    if state.settings["advice"] and k == state.settings["k"]:
        for fit in (cut_into(state.task, tree, branches) for branches in range(k, min(distinct, tree.n // 2 + k) + 1)):
            if (group := without_lone_rows(state.prepared, fit.classes, fit.k)).max() + 1 == k:
                taken = divided(state.prepared, fit, group)
                break
    threshold = Threshold(k, height_for(tree, taken.model_k if taken else k), suggested_k or k, k != suggested_k)
    return state.with_candidates(threshold=threshold, taken=taken)


def cut_evidence(state: State) -> Evidence:
    return {"k": _threshold(state).k, "height": _threshold(state).height, **shortlist_evidence(state)}


def offer_cut(state: State, node: Node) -> Offer:
    k = _threshold(state).suggested_k
    rsq = 1.0 if k >= state.grown.tree.n else float(state.grown.history.rsq[-k])
    if state.candidates.taken is None:
        return Offer("cut", {"k": k}, Message("walk.suggested_cut", k=k, rsq=rsq))
    number, listed = state.settings["alternative"], enumerate(state.structure.shortlist, 1)
    others = [Message("walk.numbered", number=at, label=label_of(state, each)) for at, each in listed if at != number]
    reason = Message("walk.cut_advised", label=label_of(state, state.candidates.taken), reason=why_advised(state))
    reason = Message("walk.two", first=reason, second=Message("walk.other_cuts", others=others)) if others else reason
    return Offer("cut", {"k": k} if number == 1 else {"alternative": number}, reason)


def take_cut(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    at = {
        name: each
        for name, each in msgspec.structs.asdict(read_answer(value, _CutAt, node)).items()
        if each is not None
    }
    if len(at) != 1 or not 0 <= at.get("height", 0) < float("inf"):
        raise WizardError("walk.bad_cut")
    return at, answered(state, at)


def cut_tree(state: State, tick: Tick) -> State:
    tree, threshold = state.grown.tree, _threshold(state)
    check_alternative(state, state.settings["alternative"])
    solution = state.candidates.taken or solve(state.prepared, cut_into(state.task, tree, threshold.k))
    return state.with_candidates().with_chosen(classes=solution, solution=solution, fixed=threshold.fixed)


def compare_linkages(state: State, tick: Tick) -> State:
    others = [linkage for linkage in RIVAL_LINKAGES if linkage != state.grown.tree.linkage]
    labels = state.solution.labels
    rows: Ints = np.arange(len(labels))
    if len(rows) > RECURRENCE_ROWS:
        pool = state.prepared.pool(labels, tick)
        rows = pool.draw_each_cluster(labels, RECURRENCE_ROWS, np.random.default_rng(state.seed))
    trees = {
        name: grower(state.task, name, rows)(tick=portion(tick, at, len(others))) for at, name in enumerate(others)
    }
    return state.with_found(recurrence=recurrence(labels[rows], trees))


def _threshold(state: State) -> Threshold:
    return need(state.candidates.threshold, "cut")


of_cut = facts_of("candidates.threshold")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "linkage": Setting(Literal[LINKAGES]),
        "distance": Setting(Literal[METRICS]),
        "squared": Setting(bool),
        "beta": Setting(number(-1, 0.99)),
        "neighbours": Setting(whole(2, 1000) | None),
        "threshold": Setting(number(0) | None),
    },
    steps={
        "grow_tree": Step(grow_tree, tree_evidence),
        "suggest_cut": Step(suggest_cut, cut_evidence, keep_cut),
        "cut_tree": Step(cut_tree, solution_evidence),
        "compare_linkages": Step(compare_linkages, lambda state: {"jaccard": state.found.recurrence}),
    },
    facts={
        "has_tree": Fact(bool, lambda state: state.candidates.grown is not None),
        "tree_row_limit": Fact(int, lambda state: ROW_LIMITS[state.settings["linkage"]]),
        "cut_k": of_cut(int, lambda threshold: threshold.k),
        "cut_height": of_cut(float, lambda threshold: threshold.height),
    },
    questions={
        "cut": Question(offer_cut, take_cut, lambda value, recommended: None if "alternative" in value else value)
    },
    sections={"tree": lambda state: state.candidates.grown, "history": lambda state: state.candidates.grown},
)
