"""Some settings, as a form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Input

from wizard.flow.prompt import Field
from wizard.locales import catalogue, printable, say
from wizard.report.views.naming import suggestions
from wizard.report.views.writer import writer_for
from wizard.tui.answers.base import ACCEPT, Answer
from wizard.tui.fields import BETWEEN_FIELDS, Dial, Labelled
from wizard.tui.look import Look
from wizard.tui.widgets.menu import Entry, Ticks


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = BETWEEN_FIELDS


class FormAnswer(Answer):
    BINDINGS: ClassVar[list[BindingType]] = [ACCEPT]

    def compose(self) -> ComposeResult:
        self._readers: dict[str, Callable[[], Any]] = {}
        self._names: list[Input] = []
        yield self.preamble()
        rows = (row for field in self.offer.fields for row in self._rows(field, self.start[field.name]))
        yield Fields(*rows, classes="texts" * all(field.kind == "texts" for field in self.offer.fields))

    def value(self) -> dict[str, Any]:
        return {name: read() for name, read in self._readers.items()}

    def action_accept(self) -> None:
        """After a name, Enter goes on to the next that is still to be typed."""
        box = self.app.focused
        if isinstance(box, Input) and box in self._names[:-1] and box.value and not self._names[-1].value:
            self.app.action_focus_next()
        else:
            super().action_accept()

    def _rows(self, field: Field, value: Any) -> Iterator[Labelled]:
        widget: Widget
        if field.kind == "texts":
            texts = value if len(value) == len(field.choices) else [""] * len(field.choices)
            advised = suggestions(self.state, writer_for(self.state, self.look.language))
            boxes = self._names = [
                Input(printable(text), name, compact=True) for text, name in zip(texts, advised, strict=True)
            ]
            self._readers[field.name] = lambda: _all_or_none([box.value.strip() for box in boxes])
            for number, box in zip(field.choices, boxes, strict=True):
                yield Labelled(partial(_cluster_label, number), box)
            return
        if field.kind == "several":
            entries = [Entry(name, printable(name)) for name in field.choices]
            widget = ticks = Ticks(lambda _: entries, {name: name in value for name in field.choices})
            self._readers[field.name] = lambda: [name for name, ticked in ticks.ticked.items() if ticked]
        elif field.kind == "text":
            widget = box = Input(_typed(value), compact=True)
            self._readers[field.name] = lambda: box.value
        else:
            widget = dial = Dial(field.choices or (True, False) * (field.kind == "flag"), value, partial(_spell, field))
            self._readers[field.name] = lambda: dial.value
        yield Labelled(lambda look: field.label.text(look.language), widget)


def _all_or_none(texts: list[str]) -> list[str]:
    return texts if any(texts) else []


def _cluster_label(number: str, look: Look) -> str:
    return say("results.cluster", look.language, number=number)


def _typed(value: Any) -> str:
    return ", ".join(map(_typed, value)) if isinstance(value, list) else "" if value is None else printable(value)


def _spell(field: Field, value: Any, look: Look) -> str:
    if field.kind == "flag":
        return look("flag_on" if value else "flag_off")
    key = f"{field.name}_{value}"
    return look(key) if key in catalogue("en", "tui") else value
