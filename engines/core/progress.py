"""How long work reports its progress and is cancelled."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Tick = Callable[[float], None]
"""Called often with the share of the work done, from 0 to 1. The caller cancels by raising from it."""


def silent(done: float) -> None:
    """The tick of a caller that neither watches nor cancels."""


class Pending(Protocol[T_co]):
    """Work that has all it needs. Calling it gives the result."""

    def __call__(self, *, tick: Tick = silent) -> T_co: ...


def portion(tick: Tick, index: int, count: int) -> Tick:
    """The tick for part `index` of `count` equal parts of the work."""
    return lambda done: tick((index + done) / count)


def known(result: T) -> Pending[T]:
    return lambda tick=silent: result


Share = Callable[[Pending[Any]], Pending[Any]]
"""Offers picklable work to another process. The result must be the same wherever it is done."""


def here(work: Pending[T]) -> Pending[T]:
    """The `Share` of a caller that has no other process."""
    return work
