"""A question as a front end sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from wizard.locales import Message

AnswerKind = Literal["choice", "variables", "checklist", "cut", "form"]
"""What a question takes as its answer, always plain JSON:

choice      the id of one of the choices
variables   a list of edits of the data
checklist   true or false by the id of each choice; one left out keeps its recommendation
cut         {"k": clusters} or {"height": threshold}
form        the value of each field by its name, as itself or as typed
"""


@dataclass(frozen=True)
class Choice:
    id: str
    label: Message
    means: Message | None = None
    more: bool = False
    blocked: Message | None = None  # why it cannot be chosen for this table
    cluster: int | None = None  # that it stands for, from 0, so that a screen can give its name


@dataclass(frozen=True)
class Field:
    """A setting on a form: a flag, one or several of `choices`, typed text, or one text for each of `choices`."""

    name: str
    kind: Literal["flag", "one", "several", "text", "texts"]
    label: Message
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Offer:
    kind: AnswerKind
    recommended: Any
    reason: Message
    choices: tuple[Choice, ...] = ()
    fields: tuple[Field, ...] = ()
    preview: Callable[[str], Any] | None = None  # the state that a choice would give, where that is quick to show


@dataclass(frozen=True)
class Prompt:
    node: str
    text: Message
    about: Message | None
    offer: Offer
    show: str | None  # the section of evidence to have in front
