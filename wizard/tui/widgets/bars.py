"""The bars at the top and bottom of every screen, and the bar of progress."""

import time
from collections.abc import Callable

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen

from wizard.locales import printable
from wizard.tui.lines import clip, flow
from wizard.tui.look import Look
from wizard.tui.widgets.text import Prose

SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class TitleBar(Prose):
    def __init__(self, subject: Callable[[Look], str]) -> None:
        def draw(width: int, look: Look) -> list[Text]:
            name = "cluster-wizard  "
            rest = clip(printable(subject(look)), width - cell_len(name))
            return [Text.assemble((name, f"bold {look.ink.accent}"), rest)]

        super().__init__(draw)

    def words(self) -> str:
        return ""


class Hints(Prose):
    """The keys that work now, each of which can be clicked. A binding's description is the key of its wording.

    Textual's footer has one line, which hides keys at 80 columns, and cannot change language.
    """

    def __init__(self) -> None:
        super().__init__(self._hints)
        self._bindings_shown: list[Binding] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)
        self._follow(self.screen)

    def _follow(self, screen: Screen[object]) -> None:
        active = [entry.binding for entry in screen.active_bindings.values() if entry.enabled]
        if active != self._bindings_shown:
            self._bindings_shown = active
            self.reword()

    def _hints(self, width: int, look: Look) -> list[Text]:
        hints: dict[str, Text] = {}
        for binding in self._bindings_shown:
            if binding.description.startswith("key_") and binding.description not in hints:
                key = binding.key_display or self.app.get_key_display(binding)
                hint = Text.assemble((key, f"bold {look.ink.accent}"), " ", look(binding.description))
                hint.stylize(Style(meta={"@click": f"app.simulate_key({binding.key!r})"}))
                hints[binding.description] = hint
        return flow(sorted(hints.values(), key=lambda hint: not hint.plain.startswith("Enter")), width)

    def words(self) -> str:
        return ""


class Progress(Prose):
    """Keeps turning, even while the work reports nothing."""

    def __init__(self, status: Callable[[Look], tuple[str, float]]) -> None:
        def draw(width: int, look: Look) -> list[Text]:
            label, done = status(look)
            length = max(width - 7, 1)
            filled = round(length * min(max(done, 0), 1))
            spinner = SPINNER[int(time.monotonic() * 10) % len(SPINNER)]
            bar = ("━" * filled, look.ink.accent), ("─" * (length - filled), look.ink.rule)
            return [
                Text.assemble((spinner, look.ink.accent), " ", clip(label, width - 2)),
                Text.assemble("  ", *bar, f"{done:5.0%}" if done else ""),
            ]

        super().__init__(draw)

    def on_mount(self) -> None:
        self.set_interval(0.1, lambda: self.display and self.refresh())
