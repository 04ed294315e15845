"""Labelled fields, one to a line."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widget import Widget

from wizard.locales import printable
from wizard.tui.dialogs import Pick
from wizard.tui.lines import clip, wrap
from wizard.tui.look import Look
from wizard.tui.widgets.menu import Entry
from wizard.tui.widgets.text import Prose

BETWEEN_FIELDS: list[BindingType] = [
    Binding("down", "app.focus_next", "key_field", key_display="↑↓"),
    Binding("up", "app.focus_previous"),
    Binding("tab", "app.focus_next", "key_field", key_display="↑↓"),  # a text box hides the hint of the arrows
]


class Labelled(HorizontalGroup):
    def __init__(self, label: Callable[[Look], str], field: Widget) -> None:
        super().__init__(Prose(lambda width, look: wrap(label(look), width), classes="label"), field)


class Dial(Prose, can_focus=True):
    """One of several values: the arrows turn it, and Space or a click lists them all."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", "key_change", key_display="←→"),
        Binding("left", "turn(-1)"),
        Binding("space", "list", "key_list", key_display="Space"),
    ]

    class Turned(Message):
        def __init__(self, dial: "Dial") -> None:
            super().__init__()
            self.dial = dial

    def __init__(
        self, values: Sequence[Any], value: Any, spell: Callable[[Any, Look], str], id: str | None = None
    ) -> None:
        super().__init__(self._face, id)
        self.values, self.value, self._spell = values, value, spell

    def _name_of(self, value: Any, look: Look) -> str:
        return "–" if value is None else printable(self._spell(value, look))

    def _face(self, width: int, look: Look) -> list[Text]:
        name = clip(self._name_of(self.value, look), width - 4)
        return [Text.assemble(("‹ ", look.ink.accent), (name, "bold"), (" ›", look.ink.accent))]

    def action_turn(self, step: int) -> None:
        if self.values:
            self._set(
                (self.values.index(self.value) + step) % len(self.values) if self.value in self.values else min(step, 0)
            )

    def action_list(self) -> None:
        def entries(look: Look) -> list[Entry]:
            return [Entry(str(index), self._name_of(value, look)) for index, value in enumerate(self.values)]

        first = str(self.values.index(self.value)) if self.value in self.values else None
        self.app.push_screen(Pick("pick_one", entries, first), lambda index: self._set(int(index)) if index else None)

    def on_click(self, event: events.Click) -> None:
        self.action_list()

    def _set(self, index: int) -> None:
        self.value = self.values[index]
        self.refresh()
        self.post_message(self.Turned(self))
