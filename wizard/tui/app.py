"""The Textual app. Nothing heavy may be imported here: the first screen is painted before the data libraries load."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from wizard.locales import say
from wizard.tui.jobs import wind_down
from wizard.tui.launch import Launch
from wizard.tui.look import Look, Worded
from wizard.tui.opening import Opening
from wizard.tui.typing_ahead import Keys

if TYPE_CHECKING:
    from wizard.tui.guide import Guide

INTERRUPTED, INTERNAL_FAULT = 130, 70


class WizardApp(App[None], inherit_bindings=False):
    TITLE = "cluster-wizard"
    CSS_PATH = "wizard.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]  # noqa: RUF012 (Textual declares it so)
    VERTICAL_BREAKPOINTS = [(0, "short"), (32, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "key_help"),
        Binding("f1", "help", "key_help", key_display="F1"),
        Binding("l", "language", "key_language"),
        Binding("f2", "language", "key_language", key_display="F2"),
        Binding("d", "shade", "key_shade"),
        Binding("f3", "shade", "key_shade", key_display="F3"),
        Binding("q", "quit", "key_quit"),
        Binding("ctrl+q", "quit", "key_quit", key_display="Ctrl+Q", priority=True),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch, self.look = launch, Look(launch.language)
        self.guides: list[Guide] = []
        self.keys = Keys(self, super().on_event)
        for dark in (True, False):
            self.register_theme(Look(launch.language, dark).theme())
        self.theme = self.look.theme().name

    def on_mount(self) -> None:
        self.run_worker(self.keys.run())
        self.run_worker(Opening(self, self.launch).run())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.keys.put(event)
        else:
            await super().on_event(event)

    def action_language(self) -> None:
        self._change(replace(self.look, language="ja" if self.look.language == "en" else "en"))

    def action_shade(self) -> None:
        self._change(replace(self.look, dark=not self.look.dark))

    def action_help(self) -> None:
        from wizard.tui.screens.reading import Help

        shown = [node for node in self.screen.query("*") if isinstance(node, Worded) and node.is_on_screen]
        self.push_screen(Help("\n".join(f"{node.border_title or ''} {node.words()}" for node in shown)))

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def _change(self, look: Look) -> None:
        self.look, self.theme = look, look.theme().name
        for screen in self.screen_stack:
            for node in screen.walk_children(Worded, with_self=True):
                node.reword()

    def _fatal_error(self) -> None:
        # Textual's own prints every local variable, and so the user's data.
        if os.environ.get("CLUSTER_WIZARD_DEBUG"):
            super()._fatal_error()
            return
        error = getattr(self._exception, "error", self._exception)
        self.panic(Text(say("cli.internal", self.look.language, error=repr(error))))

    def farewell(self) -> list[str]:
        """Where each report, or each log that can be resumed, is."""
        language, lines = self.look.language, []
        for guide in self.guides:
            folder = guide.session.folder
            if folder and guide.saved_in:
                lines.append(say("cli.saved", language, report=str(folder / "report.html")))
            elif folder and guide.walk.trail:
                lines.append(say("cli.interrupted", language, folder=str(folder)))
        return lines


def run(launch: Launch) -> int:
    app = WizardApp(launch)
    try:
        app.run()
    finally:
        for line in app.farewell():
            print(line)
        wind_down(1.0)
    return INTERNAL_FAULT if app.return_code == 1 else app.return_code or 0
