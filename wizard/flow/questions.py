"""The questions that need no topic: a choice among a node's options, and a form of settings."""

from collections.abc import Mapping
from typing import Any, Protocol, Self

import msgspec

from wizard.errors import WizardError
from wizard.flow import settings
from wizard.flow.prompt import Choice, Field, Offer
from wizard.flow.schema import Node
from wizard.flow.vocabulary import Question, Vocabulary
from wizard.locales import Message, catalogue

FORM = "settings"


class HasSettings(Protocol):
    @property
    def settings(self) -> Mapping[str, Any]: ...

    def with_settings(self, **changes: Any) -> Self: ...

    def with_answer(self, name: str, value: Any, advised: bool) -> Self: ...


def question_for(node: Node, vocabulary: Vocabulary[Any]) -> Question[Any]:
    if node.options:
        return _options(vocabulary)
    return _form(vocabulary) if node.ask == FORM else vocabulary.questions[node.ask or ""]


def read_answer(value: Any, kind: Any, node: Node) -> Any:
    try:
        return msgspec.convert(msgspec.to_builtins(value), kind, strict=False)
    except (msgspec.ValidationError, TypeError, RecursionError) as error:
        raise WizardError("walk.bad_answer", question=node.text.filled(str), problem=str(error)) from None


def one_of(offer: Offer, node: Node, value: Any) -> str:
    chosen = next((choice for choice in offer.choices if choice.id.lower() == str(value).lower()), None)
    if chosen is None:
        known = [choice.id for choice in offer.choices if not choice.blocked]
        raise WizardError("walk.not_an_option", value=str(value), question=node.text.filled(str), known=known)
    if chosen.blocked:
        raise WizardError("walk.blocked", option=chosen.label, reason=chosen.blocked)
    return chosen.id


def ticked(offer: Offer, node: Node, value: Any) -> dict[str, bool]:
    """The whole checklist, with the recommendation wherever `value` is silent."""
    given = read_answer(value, dict[str, bool], node)
    known = [choice.id for choice in offer.choices]
    if unknown := [name for name in given if name not in known]:
        raise WizardError("walk.unknown_items", names=unknown, question=node.text.filled(str), known=known)
    return {name: given.get(name, default) for name, default in offer.recommended.items()}


def departures(value: Any, recommended: Any) -> Any:
    """The entries of a checklist or form that are not the recommended ones."""
    if not (isinstance(value, dict) and isinstance(recommended, dict)):
        return value
    return {name: given for name, given in value.items() if given != recommended.get(name)}


def _options(vocabulary: Vocabulary[Any]) -> Question[Any]:
    def offer(state: HasSettings, node: Node) -> Offer:
        facts, choices = vocabulary.look_up(state, state.settings), []
        for name, option in node.options.items():
            unmet = next((each.otherwise.filled(facts) for each in option.needs if not each.holds(facts)), None)
            means = option.means.filled(facts) if option.means else None
            choices.append(Choice(name, option.text.filled(facts), means, option.more, unmet))
        still_open = [choice.id for choice in choices if not choice.blocked]
        if not still_open:
            raise WizardError("walk.refused", reason=choices[-1].blocked)  # the last resort says what is left to do
        for advice in node.recommend:
            answer = advice.answer or str(state.settings[node.ask or ""])
            if answer in still_open and advice.holds(facts):
                return Offer("choice", answer, advice.because.filled(facts), tuple(choices))
        return Offer("choice", still_open[0], Message("walk.first_open"), tuple(choices))

    def apply(state: HasSettings, node: Node, offer: Offer, value: Any) -> tuple[Any, HasSettings]:
        name = one_of(offer, node, value)
        if node.ask and node.ask in state.settings and not node.options[name].detour:
            state = state.with_answer(node.ask, settings.parse(node.ask, name, vocabulary), name == offer.recommended)
        return name, state

    return Question(offer, apply)


def _form(vocabulary: Vocabulary[Any]) -> Question[Any]:
    def field(state: HasSettings, name: str) -> Field:
        label = Message(f"settings.{name}") if name in catalogue("en", "settings") else Message("walk.plain", text=name)
        kind, declared = settings.type_of(name, vocabulary), vocabulary.settings.get(name)
        words = settings.words(kind)
        plain = Field(name, "one" if words else "flag" if kind is bool else "text", label, words)
        return declared.field(state, plain) if declared and declared.field else plain

    def offer(state: HasSettings, node: Node) -> Offer:
        values = {name: state.settings[name] for name in node.fields}
        fields = tuple(field(state, name) for name in node.fields)
        return Offer("form", values, Message("walk.form_unchanged"), fields=fields)

    def apply(state: HasSettings, node: Node, offer: Offer, value: Any) -> tuple[Any, HasSettings]:
        changed = settings.override(offer.recommended, read_answer(value, dict[str, Any], node), vocabulary)
        return changed, state.with_settings(**changed)

    return Question(offer, apply)
