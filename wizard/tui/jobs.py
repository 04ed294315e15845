"""Slow work, done off the UI thread. Cancelling the task that awaits it returns at once."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from typing import TypeVar

from wizard.errors import Cancelled, WizardError

T = TypeVar("T")
Tick = Callable[[float], None]
THREAD_NAME = "wizard-job"
one_at_a_time = threading.Lock()


class Job:
    """Progress, to be polled by a screen."""

    def __init__(self) -> None:
        self.done = 0.0
        self._dropped = False

    def tick(self, done: float) -> None:
        if self._dropped:
            raise Cancelled
        self.done = done

    def drop(self) -> None:
        self._dropped = True

    async def run(self, work: Callable[[Tick], T], heavy: bool = True) -> T:
        """Raises only WizardError. Heavy work waits for any that was dropped inside a call that does not tick."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def attempt() -> None:
            try:
                with one_at_a_time if heavy else contextlib.nullcontext():
                    self.tick(0.0)
                    future.set_result(work(self.tick))
            except (WizardError, Cancelled) as error:
                future.set_exception(error)
            except MemoryError:
                future.set_exception(WizardError("cli.out_of_memory"))
            except Exception as error:  # noqa: BLE001 (the worker boundary)
                future.set_exception(WizardError("tui.unexpected", error=repr(error)[:300]))

        # Not one of Textual's thread workers, since quitting would wait for it.
        threading.Thread(target=attempt, name=THREAD_NAME, daemon=True).start()
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            self.drop()
            raise


async def aside(work: Callable[[], T]) -> T:
    """Light work, which may run beside a fit."""
    return await Job().run(lambda _: work(), heavy=False)


def wind_down(seconds: float) -> None:
    """Give dropped work a moment to notice, so that it can take back a half-written file."""
    if one_at_a_time.acquire(timeout=seconds):
        one_at_a_time.release()


def load_the_walk() -> None:
    """Import all that a walk needs. It takes a third of a second, which is best spent while the user reads."""
    import_module("wizard.tui.screens.walk")
