"""Keys are acted on one at a time, in the order typed.

Textual runs a priority binding at once, while the keys before it may still wait in a widget's queue; and it sends a key
to the widget in focus, although the key before it may be about to move the focus.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App

PATIENCE = 2.0  # seconds; no key waits longer for the one before it


class Keys:
    def __init__(self, app: App[Any], deliver: Callable[[events.Key], Awaitable[None]]) -> None:
        self._app, self._deliver, self._waiting = app, deliver, asyncio.Queue[events.Key]()
        self.idle = True

    def put(self, key: events.Key) -> None:
        self.idle = False
        self._waiting.put_nowait(key)

    async def run(self) -> None:
        while True:
            await self._deliver(await self._waiting.get())
            await asyncio.wait([asyncio.ensure_future(self._settled())], timeout=PATIENCE)
            self.idle = self._waiting.empty()

    async def _settled(self) -> None:
        """Twice up from the focus: once for the key, and once for the message that it caused."""
        for _ in range(2):
            for node in (self._app.focused or self._app.screen).ancestors_with_self:
                passed = asyncio.Event()
                if node.call_later(passed.set):
                    while node.is_running and not passed.is_set():
                        await asyncio.sleep(0.001)
        while getattr(self._app.screen, "opening_form", False):
            await asyncio.sleep(0.005)
