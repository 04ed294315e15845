"""Walking the recommended branch while the user reads. Its visits are taken over if the user answers alike."""

import asyncio
import contextlib
import threading
from copy import copy

from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.flow.walk import Visit
from wizard.tui.jobs import Job, one_at_a_time

MOST_CELLS = 2_000_000  # on a larger table, work that is not wanted takes too long to stop


class Scout:
    def __init__(self, walk: Walk) -> None:
        self._walk, self.job = copy(walk), Job()
        self._walk.listeners = []
        self._thread = threading.Thread(target=self._run, name="wizard-scout", daemon=True)
        self._thread.start()

    def leads(self, walk: Walk) -> bool:
        """Whether the walk stands where this one is, or has been."""
        at, trail = len(walk.trail), self._walk.trail
        return 0 < at <= len(trail) and trail[at - 1].after is walk.state and trail[at - 1].to == walk.trail[-1].to

    async def next_visit(self, walk: Walk) -> Visit[State] | None:
        """None if it has stopped short, for a reason that the walk will meet by itself."""
        at = len(walk.trail)
        while len(self._walk.trail) <= at and self._thread.is_alive():
            await asyncio.sleep(0.01)
        return next(iter(self._walk.trail[at:]), None)

    def _run(self) -> None:
        walk = self._walk
        with contextlib.suppress(Exception):  # the worker boundary
            while not walk.finished:
                with one_at_a_time:
                    self.job.tick(0)
                    walk.answer(prompt.offer.recommended) if (prompt := walk.prompt) else walk.advance(self.job.tick)
