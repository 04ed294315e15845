"""Shorthand for a topic's facts."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from wizard.analysis.state import State
from wizard.flow.vocabulary import Fact


def facts_of(part: str) -> Callable[[Any, Callable[[Any], Any]], Fact[State]]:
    """Makes facts about one `part` of the state, such as "data.prepared". They are None while that part is."""
    get = attrgetter(part)

    def fact(kind: Any, measure: Callable[[Any], Any]) -> Fact[State]:
        return Fact(kind, lambda state: None if get(state) is None else measure(get(state)))

    return fact
