"""How long work reports its progress and is cancelled."""

from collections.abc import Callable

Tick = Callable[[float], None]
"""Called often with the share of the work done, from 0 to 1. The caller cancels by raising from it."""


def silent(done: float) -> None:
    """The tick of a caller that neither watches nor cancels."""


def portion(tick: Tick, index: int, count: int) -> Tick:
    """The tick for part `index` of `count` equal parts of the work."""
    return lambda done: tick((index + done) / count)
