"""The questions that an `ask` node can name. A node with options is a plain choice, and needs no code of its own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from wizard.data.edits import Edit
from wizard.errors import WizardError
from wizard.flow import forms
from wizard.flow.facts import look_up
from wizard.flow.findings import Trial
from wizard.flow.prompt import Choice, Offer
from wizard.flow.schema import Node
from wizard.flow.settings import override
from wizard.flow.state import State, need
from wizard.flow.steps.repair import describe_step, step_id
from wizard.flow.steps.tree import with_cut
from wizard.locales import Message


class Question(NamedTuple):
    offer: Callable[[State, Node], Offer]
    apply: Callable[[State, Node, Offer, Any], tuple[Any, State]]  # gives the answer in its plain form too


class _CutAt(msgspec.Struct, forbid_unknown_fields=True):
    k: int | None = None
    height: float | None = None


def question_for(node: Node) -> Question:
    return Question(_offer_options, _take_option) if node.options else QUESTIONS[node.ask or ""]


def _read(value: Any, kind: Any, node: Node) -> Any:
    try:
        return msgspec.convert(msgspec.to_builtins(value), kind, strict=False)
    except (msgspec.ValidationError, TypeError, RecursionError) as error:
        raise WizardError("walk.bad_answer", question=node.text.filled(str), problem=str(error)) from None


def _one_of(offer: Offer, node: Node, value: Any) -> str:
    chosen = next((choice for choice in offer.choices if choice.id.lower() == str(value).lower()), None)
    if chosen is None:
        known = [choice.id for choice in offer.choices if not choice.blocked]
        raise WizardError("walk.not_an_option", value=str(value), question=node.text.filled(str), known=known)
    if chosen.blocked:
        raise WizardError("walk.blocked", option=chosen.label, reason=chosen.blocked)
    return chosen.id


def _ticked(offer: Offer, node: Node, value: Any) -> dict[str, bool]:
    given = _read(value, dict[str, bool], node)
    return {name: given.get(name, default) for name, default in offer.recommended.items()}


def _offer_options(state: State, node: Node) -> Offer:
    facts, choices = look_up(state), []
    for name, option in node.options.items():
        unmet = next((each.otherwise.filled(facts) for each in option.needs if not each.holds(facts)), None)
        means = option.means.filled(facts) if option.means else None
        choices.append(Choice(name, option.text.filled(facts), means, option.more, unmet))
    still_open = [choice.id for choice in choices if not choice.blocked]
    if not still_open:
        raise WizardError("walk.refused", reason=choices[0].blocked)
    for advice in node.recommend:
        answer = advice.answer or str(state.settings[node.ask or ""])
        if answer in still_open and advice.holds(facts):
            return Offer("choice", answer, advice.because.filled(facts), tuple(choices))
    return Offer("choice", still_open[0], Message("walk.first_open"), tuple(choices))


def _take_option(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    name = _one_of(offer, node, value)
    if node.ask in state.settings and not node.options[name].detour:
        state = replace(state, settings=override(state.settings, {node.ask or "": name}))
    return name, state


def _offer_variables(state: State, node: Node) -> Offer:
    dataset = need(state.dataset, "dataset")
    kinds = [dataset.variables[name].type for name in dataset.names("define")]
    counts = {kind: kinds.count(kind) for kind in ("continuous", "ordinal", "nominal")}
    others = len(dataset.variables) - len(kinds)
    return Offer("variables", [], Message("walk.proposed_variables", defining=len(kinds), others=others, **counts))


def _take_variables(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    edits = _read(value, list[Edit], node)
    plain = msgspec.json.decode(msgspec.json.encode(edits))
    return plain, state.afresh("concerns", dataset=need(state.dataset, "dataset").edit(*edits))


def _offer_concerns(state: State, node: Node) -> Offer:
    choices = tuple(
        Choice(each.id, each.question, blocked=None if each.edits else Message("walk.only_informs"))
        for each in state.concerns
    )
    defaults = {each.id: bool(each.accept) for each in state.concerns if each.edits}
    return Offer("checklist", defaults, Message("walk.safe_defaults"), choices)


def _take_concerns(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    ticked = _ticked(offer, node, value)
    edits = [edit for each in state.concerns if ticked.get(each.id) for edit in each.edits]
    return ticked, replace(state, dataset=need(state.dataset, "dataset").edit(*edits))


def _offer_remedies(state: State, node: Node) -> Offer:
    repair, material = need(state.repair, "repair"), need(state.material, "material")
    steps = repair.plan + repair.others
    choices = tuple(Choice(step_id(step), describe_step(material, step)) for step in steps)
    defaults = {step_id(step): step in (repair.plan or steps[:1]) for step in steps}
    return Offer("checklist", defaults, Message("walk.ticked_plan"), choices)


def _take_remedies(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    repair, ticked = need(state.repair, "repair"), _ticked(offer, node, value)
    chosen = tuple(step for step in repair.plan + repair.others if ticked[step_id(step)])
    if not chosen:
        raise WizardError("walk.no_remedy_chosen")
    return ticked, replace(state, repair=replace(repair, chosen=chosen))


def _offer_cut(state: State, node: Node) -> Offer:
    k = need(state.cut, "cut").suggested_k
    rsq = 1.0 if k >= need(state.tree, "tree").n else float(need(state.history, "history").rsq[-k])
    material = need(state.material, "material")
    key = "walk.suggested_cut_to_check" if material.all_continuous else "walk.suggested_cut"
    return Offer("cut", {"k": k}, Message(key, k=k, rsq=rsq))


def _take_cut(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    at = _read(value, _CutAt, node)
    if (at.k is None) == (at.height is None) or not 0 <= (at.height or 0) < float("inf"):
        raise WizardError("walk.bad_cut")
    plain = {"height": at.height} if at.k is None else {"k": at.k}
    return plain, with_cut(state, at.k, at.height, offer.recommended["k"])


def _offer_k(state: State, node: Node) -> Offer:
    search = need(state.search, "search")
    advised = need(search.trial(search.advised_k), "advised_k")
    facts = {"criterion": advised.criterion.upper(), "k": search.criterion_k}
    if advised.k != search.criterion_k:
        reason = Message("walk.k_clearer", better=advised.k, groups=search.groups[advised.k], **facts)
    elif state.settings["stop"] == "elbow":
        reason = Message("walk.k_elbow", **facts)
    elif search.still_decreasing:
        reason = Message("walk.k_decreasing", **facts)
    else:
        reason = Message("walk.k_minimum", value=advised.score, tried=search.trials[-1].k, **facts)
    return Offer("choice", str(advised.k), reason, tuple(_k_choice(trial, advised) for trial in search.trials))


def _k_choice(trial: Trial, advised: Trial) -> Choice:
    label, criterion = Message("walk.k_option", k=trial.k), trial.criterion.upper()
    if not trial.usable:
        return Choice(str(trial.k), label, blocked=Message("walk.k_unusable"))
    value = getattr(trial.fit, trial.criterion)
    means = Message("walk.k_score", criterion=criterion, value=value)
    if trial is not advised and max(trial.score, advised.score) < float("inf"):
        means = Message("walk.k_against", criterion=criterion, value=value, gap=value - advised.score, k=advised.k)
    return Choice(str(trial.k), label, means)


def _take_k(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    k = _one_of(offer, node, value)
    return k, replace(state, search=replace(need(state.search, "search"), chosen_k=int(k)))


def _take_settings(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    given = _read(value, dict[str, Any], node)
    changed = override({name: state.settings[name] for name in node.fields}, given)
    return changed, state.with_settings(**changed)


QUESTIONS = {
    "variables": Question(_offer_variables, _take_variables),
    "concerns": Question(_offer_concerns, _take_concerns),
    "remedies": Question(_offer_remedies, _take_remedies),
    "cut": Question(_offer_cut, _take_cut),
    "clusters": Question(_offer_k, _take_k),
    "settings": Question(forms.offer, _take_settings),
}
