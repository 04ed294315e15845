"""What a flow may name: steps, facts, settings, questions and sections of evidence."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar

from engines.core.progress import Tick
from wizard.flow.prompt import Field, Offer
from wizard.flow.schema import LookUp, Node

S = TypeVar("S")
Evidence = Mapping[str, Any]
"""Ids and numbers, for the log."""


@dataclass(frozen=True)
class Step(Generic[S]):
    """`run` returns a new state, and never picks the next node.

    A step that decides something has `keep`. Given the state after `run` and the evidence of a log, it makes the logged
    decision stand, whatever this release would have decided.
    """

    run: Callable[[S, Tick], S]
    evidence: Callable[[S], Evidence] = lambda _: {}
    keep: Callable[[S, Evidence, Tick], S] = lambda state, evidence, tick: state
    reads: bool = False  # its evidence shows how the table was read


@dataclass(frozen=True)
class Fact(Generic[S]):
    """`measure` gives a value of `type`, or None while it has not been measured."""

    type: Any
    measure: Callable[[S], Any]


@dataclass(frozen=True)
class Setting(Generic[S]):
    """Its default is in the bundled flow. `field` shows it on a form, if its type alone does not say how."""

    type: Any
    field: Callable[[S, Field], Field] | None = None


@dataclass(frozen=True)
class Question(Generic[S]):
    """`apply` gives the answer in its plain form too.

    `portable` takes an answer and what was recommended, and gives the part that means the same for another table.
    """

    offer: Callable[[S, Node], Offer]
    apply: Callable[[S, Node, Offer, Any], tuple[Any, S]]
    portable: Callable[[Any, Any], Any] = lambda value, recommended: value


@dataclass(frozen=True, eq=False)
class Vocabulary(Generic[S]):
    """Each topic declares one, and `joined` makes them into the one that flows are checked against."""

    settings: dict[str, Setting[S]] = field(default_factory=dict)
    steps: dict[str, Step[S]] = field(default_factory=dict)
    facts: dict[str, Fact[S]] = field(default_factory=dict)
    questions: dict[str, Question[S]] = field(default_factory=dict)
    sections: dict[str, Callable[[S], object]] = field(default_factory=dict)  # with whether a state has what it needs

    def look_up(self, state: S, settings: Mapping[str, Any]) -> LookUp:
        return lambda name: self.facts[name].measure(state) if name in self.facts else settings[name]


def joined(topics: Iterable[Vocabulary[S]]) -> Vocabulary[S]:
    whole: Vocabulary[S] = Vocabulary()
    for topic in topics:
        for kind in fields(topic):
            known, new = getattr(whole, kind.name), getattr(topic, kind.name)
            if twice := known.keys() & new.keys():
                raise ValueError(f"two topics declare the {kind.name} {sorted(twice)}")
            known.update(new)
    return whole
