"""Growing a tree, and choosing where to cut it."""

from typing import Any, Literal

import msgspec
import numpy as np

from engines.core.arrays import Ints
from engines.core.distances import METRICS
from engines.core.progress import Tick, portion
from engines.hierarchical.grow import LINKAGES, ROW_LIMITS
from engines.hierarchical.history import history, suggest_k, supported
from engines.hierarchical.tree import cut, height_for, k_at_height, recurrence
from wizard.analysis.candidates import Grown, Threshold
from wizard.analysis.methods.tree import Cut, grow, grower
from wizard.analysis.polling import begin_rivals, poll_of
from wizard.analysis.solution import solve
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.structure import solution_evidence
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


def grow_tree(state: State, tick: Tick) -> State:
    table = state.prepared
    state = state.with_data(prepared=table.standardized(state.settings["standardize"]) if table.p else table)
    begin_rivals(state.task)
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
    k = suggest_k(tree, state.grown.history, settings["max_k"])
    most = min(max(min(settings["max_k"], tree.n // 2), k), len(table.rows) if table.has_variables else tree.n)
    poll = poll_of(state.task, [Cut(tree, cut(tree, each)) for each in range(2, most + 1)], [], tick)
    # Where the cuts show gaps, the one that agrees most with them; else the one that the sums of squares speak for.
    whole = {
        entry.k: support
        for entry, support in zip(poll.entries, poll.support, strict=True)
        if entry.k == len(entry.group)
    }
    k = max(whole, key=whole.__getitem__) if whole and poll.seeing_gaps else min(k, most)
    return with_cut(state, k, None, k)


def keep_cut(state: State, logged: Evidence, tick: Tick) -> State:
    k = int(logged["k"])
    return state if _threshold(state).fixed else with_cut(state, k, None, k)


def with_cut(state: State, k: int | None, height: float | None, suggested_k: int | None) -> State:
    """Cut into `k` clusters, or else at `height`. Anything but the suggested number of clusters is the user's own."""
    tree = state.grown.tree
    if k is None:
        height = need(height, "threshold")
        k, fixed = k_at_height(tree, height), True
    elif not 1 <= k <= tree.n:
        raise WizardError("walk.k_too_large", k=k, rows=tree.n)
    elif k > (distinct := len(state.prepared.rows) if state.prepared.has_variables else tree.n):
        raise WizardError("walk.k_splits_twins", k=k, rows=distinct)
    else:
        height, fixed = height_for(tree, k), k != suggested_k
    return state.with_candidates(threshold=Threshold(k, height, suggested_k or k, fixed))


def cut_evidence(state: State) -> Evidence:
    return {"k": _threshold(state).k, "height": _threshold(state).height}


def offer_cut(state: State, node: Node) -> Offer:
    k = _threshold(state).suggested_k
    rsq = 1.0 if k >= state.grown.tree.n else float(state.grown.history.rsq[-k])
    return Offer("cut", {"k": k}, Message("walk.suggested_cut", k=k, rsq=rsq))


def take_cut(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    at = read_answer(value, _CutAt, node)
    if (at.k is None) == (at.height is None) or not 0 <= (at.height or 0) < float("inf"):
        raise WizardError("walk.bad_cut")
    plain = {"height": at.height} if at.k is None else {"k": at.k}
    return plain, with_cut(state, at.k, at.height, offer.recommended["k"])


def cut_tree(state: State, tick: Tick) -> State:
    tree, threshold = state.grown.tree, _threshold(state)
    solution = solve(state.prepared, Cut(tree, cut(tree, threshold.k)))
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
        "tree_row_limit": Fact(int, lambda state: ROW_LIMITS[state.settings["linkage"]]),
        "cut_k": of_cut(int, lambda threshold: threshold.k),
        "cut_height": of_cut(float, lambda threshold: threshold.height),
    },
    questions={"cut": Question(offer_cut, take_cut)},
    sections={"tree": lambda state: state.candidates.grown, "history": lambda state: state.candidates.grown},
)
