"""Making an over-parameterised latent class model fit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from engines.core.progress import Tick, portion
from engines.mixture.design import Design
from engines.mixture.family import count_parameters
from engines.mixture.identification import unidentified_parameters
from engines.mixture.indicators.joint import independent_parts
from engines.mixture.information import RARE_SHARE
from engines.mixture.repair import Remedy, plan, remedies
from wizard.analysis.candidates import Repair
from wizard.analysis.prepared import Prepared
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.table import encoded, encoding_evidence
from wizard.data.dataset import Dataset
from wizard.data.transforms.edits import DropVariable, MergeLevels
from wizard.errors import WizardError
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import ticked
from wizard.flow.schema import Node
from wizard.flow.settings import number
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message


def parameters_at(table: Prepared, k: int) -> int:
    """Of the simplest model that will be compared at this k; or with ordered ratings, those that its classes add.

    Such classes share the items' intercepts, which all the rows estimate, however many classes there are.
    """
    return _added(table, k) if table.ordered else count_parameters(table.rows.columns, k)


def _added(table: Prepared, k: int) -> int:
    """Beyond those of one class, if ratings are taken in their order."""
    ordered = table if table.ordered else replace(table, ordered=True)
    columns = replace(table.rows.columns, kinds=ordered.kinds(table.bundles))
    return count_parameters(columns, k) - count_parameters(columns, 1)


def plan_repair(state: State, tick: Tick) -> State:
    table, k = state.prepared, state.search.k
    codes, n_levels = table.encoded.codes.copy(), list(table.n_levels)
    for item in table.ratings if table.ordered else ():  # each costs a class what a yes-or-no item does, merged or not
        answers = codes[:, item]
        codes[:, item], n_levels[item] = np.where(answers < 0, -1, answers > answers[answers >= 0].mean()), 2
    design = Design(
        codes,
        tuple(n_levels),
        table.encoded.ordinal,
        k,
        state.settings["min_rows_per_parameter"],
        table.encoded.weights,
        values=table.scaled if table.p else None,
        shared_margins=table.ordered,
    )
    design = replace(
        design, other_parameters=parameters_at(table, k) - design.parameters(sum(n_levels) - len(n_levels))
    )
    found = plan(design, portion(tick, 0, 2))
    steps = found.steps if found else ()
    planned = set(map(remedy_id, steps))
    others = tuple(each for each in remedies(design, tick=portion(tick, 1, 2)).steps if remedy_id(each) not in planned)
    return state.with_candidates(repair=Repair(steps, others, steps))


def plan_evidence(state: State) -> Evidence:
    return {"plan": list(map(remedy_id, _repair(state).plan))}


def keep_plan(state: State, logged: Evidence, tick: Tick) -> State:
    """A remedy that this release would not have planned has no figures."""
    repair, parameters = _repair(state), parameters_at(state.prepared, state.search.k)
    known = {remedy_id(each): each for each in repair.plan + repair.others}

    def remedy(name: str) -> Remedy:
        action, item, *levels = name.split(":")
        level, into = map(int, levels) if levels else (None, None)
        return Remedy("drop" if action == "drop" else "merge", int(item), level, into, None, parameters, parameters, 0)

    steps = tuple(known.pop(name) if name in known else remedy(name) for name in map(str, logged["plan"]))
    return state.with_candidates(repair=Repair(steps, tuple(known.values()), steps))


def remedy_id(remedy: Remedy) -> str:
    return f"drop:{remedy.item}" if remedy.action == "drop" else f"merge:{remedy.item}:{remedy.level}:{remedy.into}"


def describe_remedy(table: Prepared, remedy: Remedy) -> Message:
    facts = {
        "variable": table.encoded.categorical_names[remedy.item],
        "before": remedy.parameters_before,
        "after": remedy.parameters_after,
        "loss": remedy.loss,
    }
    if remedy.level is None or remedy.into is None:
        return Message("walk.remedy_drop", **facts)
    level, into = (table.encoded.levels[remedy.item][index] for index in (remedy.level, remedy.into))
    return Message("walk.remedy_merge", level=level, into=into, share=remedy.share, **facts)


def offer_remedies(state: State, node: Node) -> Offer:
    repair = _repair(state)
    every = repair.plan + repair.others
    choices = tuple(Choice(remedy_id(each), describe_remedy(state.prepared, each)) for each in every)
    defaults = {remedy_id(each): each in (repair.plan or every[:1]) for each in every}
    return Offer("checklist", defaults, Message("walk.ticked_plan"), choices)


def take_remedies(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    repair, answers = _repair(state), ticked(offer, node, value)
    chosen = tuple(each for each in repair.plan + repair.others if answers[remedy_id(each)])
    if not chosen:
        raise WizardError("walk.no_remedy_chosen")
    return answers, state.with_candidates(repair=replace(repair, chosen=chosen))


def order_items(state: State, tick: Tick) -> State:
    before = replace(state, data=replace(state.data, unrepaired=None))
    return state.with_data(Message("walk.ordered"), unrepaired=before).with_settings(ordinal=True)


def merge_levels(state: State, tick: Tick) -> State:
    dataset, table = state.dataset, state.prepared.encoded
    for remedy in _repair(state).chosen:
        if remedy.level is not None and remedy.into is not None:
            name = table.categorical_names[remedy.item]
            # A level's label changes when it is merged, but the answers that it stands for do not.
            answer = {level.label: level.answers[0] for level in state.dataset.variables[name].coding.levels}
            label = {key: level.label for level in dataset.variables[name].coding.levels for key in level.answers}
            level, into = (label[answer[table.levels[remedy.item][index]]] for index in (remedy.level, remedy.into))
            if level != into:
                codes = table.codes[:, remedy.item]
                shares = np.bincount(codes + 1, table.weights)[1:] / np.bincount(codes >= 0, table.weights)[1]
                rare = not table.ordinal[remedy.item] and shares[[remedy.level, remedy.into]].max() < RARE_SHARE
                dataset = dataset.edit(MergeLevels(name, level, into, bool(rare)))
    return _partly_repaired(state, dataset)


def drop_variables(state: State, tick: Tick) -> State:
    items = state.prepared.encoded.categorical_names
    names = [items[remedy.item] for remedy in _repair(state).chosen if remedy.action == "drop"]
    return _partly_repaired(state, state.dataset.edit(*map(DropVariable, names)), Message("walk.dropped", names=names))


def encode_repaired(state: State, tick: Tick) -> State:
    return encoded(state, state.dataset)


def undo_repair(state: State, tick: Tick) -> State:
    """The repaired table wanted no more classes than the whole one could hold, so nothing need be lost."""
    before = need(state.data.unrepaired, "repair")
    return before.with_candidates(search=replace(before.search, confirmed=True), repair=None)


def _partly_repaired(state: State, dataset: Dataset, *notices: Message) -> State:
    """The plan stays until the table is encoded again. The search goes, and is kept in case the repair is undone."""
    before = state.data.unrepaired
    if state.candidates.search:
        before = replace(state, data=replace(state.data, unrepaired=None))
    return state.with_data(*notices, dataset=dataset, unrepaired=before).with_candidates(repair=_repair(state))


def _repair(state: State) -> Repair:
    return need(state.candidates.repair, "repair")


def _needless_repair(state: State) -> bool:
    before, search = state.data.unrepaired, state.candidates.search
    if not (before and before.search.best and search and search.best):
        return False
    better = before.dataset is state.dataset and search.best.score < before.search.best.score  # so nothing was lost
    return not better and 1 < before.search.best.k >= search.best.k


def _of_next_fit(kind: type, measure: Callable[[Prepared, int], Any]) -> Fact[State]:
    return Fact(kind, lambda state: measure(state.prepared, state.search.k) if state.candidates.search else None)


def _ordered_k(state: State) -> int | None:
    """The best k so far, if the order of ratings is being used."""
    best = state.candidates.search and state.search.best
    return best.k if best and state.prepared.ordered else None


def _rows_per_parameter(table: Prepared, k: int) -> float:
    return table.size / max(parameters_at(table, k), 1)


def _unidentified(table: Prepared, k: int) -> int:
    return 0 if table.p else unidentified_parameters(independent_parts(table.rows.columns), k)


def is_supported(state: State, k: int) -> bool:
    """Whether k classes can be fitted without any repair."""
    table = state.prepared
    if not table.n_levels or state.settings["even_out"]:
        return k <= len(table.survey.sample.source)
    return _rows_per_parameter(table, k) >= state.settings["min_rows_per_parameter"] and not _unidentified(table, k)


def _affordable(state: State) -> bool | None:
    """Whether there are rows enough for a model of all the variables, with two classes or as many as were asked."""
    table, settings = state.data.prepared, state.settings
    if table is None:
        return None
    enough = _rows_per_parameter(table, settings["k"] or 2) >= settings["min_rows_per_parameter"]
    return enough and table.size >= settings["large_n"]


of_repair = facts_of("candidates.repair")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={"min_rows_per_parameter": Setting(number(0, 1000))},
    steps={
        "plan_repair": Step(plan_repair, plan_evidence, keep_plan),
        "order_items": Step(order_items),
        "merge_levels": Step(merge_levels),
        "drop_variables": Step(drop_variables),
        "encode_repaired": Step(encode_repaired, encoding_evidence),
        "undo_repair": Step(undo_repair, encoding_evidence),
    },
    facts={
        "rows_per_two_class_parameter": facts_of("data.prepared")(float, lambda table: _rows_per_parameter(table, 2)),
        "model_affordable": Fact(bool, _affordable),
        "unordered_ratings": facts_of("data.prepared")(int, lambda table: 0 if table.ordered else len(table.ratings)),
        "ordered_k": Fact(int, _ordered_k),
        "ordered_parameters": _of_next_fit(int, _added),
        "parameters": _of_next_fit(int, parameters_at),
        "rows_per_parameter": _of_next_fit(float, _rows_per_parameter),
        "unidentified_parameters": _of_next_fit(int, _unidentified),
        "plan_steps": of_repair(int, lambda repair: len(repair.plan)),
        "plan_loss": of_repair(float, lambda repair: sum(each.loss for each in repair.plan)),
        "plan_parameters": of_repair(int, lambda repair: repair.plan[-1].parameters_after if repair.plan else None),
        "remedies": of_repair(int, lambda repair: len(repair.plan) + len(repair.others)),
        "chosen_merges": of_repair(int, lambda repair: sum(each.action == "merge" for each in repair.chosen)),
        "chosen_drops": of_repair(int, lambda repair: sum(each.action == "drop" for each in repair.chosen)),
        "needless_repair": Fact(bool, _needless_repair),
    },
    # A remedy is named by positions among the items and their levels, which another table need not share.
    questions={"remedies": Question(offer_remedies, take_remedies, lambda value, recommended: None)},
    sections={"repair": lambda state: state.candidates.repair},
)
