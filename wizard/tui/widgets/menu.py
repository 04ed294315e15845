"""A list to choose from, with what each entry means beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from wizard.tui.lines import beside, clip, hang, widest, wrap
from wizard.tui.look import Look, Worded

ROOMY_HEIGHT = 32


@dataclass(frozen=True)
class Entry:
    id: str
    label: str
    means: str = ""
    mark: str = ""
    blocked: bool = False


class Menu(OptionList, Worded, inherit_bindings=False):
    """On a short screen only the entry under the cursor has its meaning in full."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "key_choose", key_display="Enter"),
        Binding("down", "cursor_down", "key_move", key_display="↑↓"),
        Binding("up", "cursor_up"),
        Binding("home", "first"),
        Binding("end", "last"),
    ]

    def __init__(self, entries: Callable[[Look], Sequence[Entry]], first: str | None = None) -> None:
        super().__init__(markup=False, compact=True)
        self._entries, self._first = entries, first
        self.entries: Sequence[Entry] = ()
        self._laid_for = (0, False)
        self._cursor: int | None = None

    @property
    def current(self) -> str | None:
        return None if self.highlighted is None else self.entries[self.highlighted].id

    def on_mount(self) -> None:
        self.fill(self._first)

    def on_resize(self) -> None:
        if self._laid_for != self._room():
            self.reword()

    def reword(self) -> None:
        self.fill(self.current)

    def fill(self, cursor: str | None) -> None:
        self.entries, self._laid_for, self._cursor = self._entries(self.look), self._room(), None
        width = self._laid_for[0]
        self._marks = widest(entry.mark for entry in self.entries)
        explained = [entry for entry in self.entries if entry.means]
        room = max(width // 3, width - widest(entry.means for entry in explained) - 8)
        self._labels = min(widest(entry.label for entry in explained), room)
        drawn = [self._entry_lines(entry, False) for entry in self.entries]
        self.set_options(
            Option(Text("\n").join(lines), entry.id, entry.blocked)
            for entry, lines in zip(self.entries, drawn, strict=True)
        )
        # Room for the longest meaning, so that nothing below moves with the cursor.
        grown = (len(self._entry_lines(e, True)) - len(lines) for e, lines in zip(self.entries, drawn, strict=True))
        self.styles.height = sum(map(len, drawn)) + max(grown, default=0)
        still_open = [index for index, entry in enumerate(self.entries) if not entry.blocked]
        self.highlighted = next((i for i in still_open if self.entries[i].id == cursor), next(iter(still_open), None))
        self._move_cursor()

    def on_option_list_option_highlighted(self) -> None:
        self._move_cursor()

    def _move_cursor(self) -> None:
        for index in {self._cursor, self.highlighted}:
            if index is not None:
                lines = self._entry_lines(self.entries[index], index == self.highlighted)
                self.replace_option_prompt_at_index(index, Text("\n").join(lines))
        self._cursor = self.highlighted
        self.call_after_refresh(self.scroll_to_highlight)

    def _room(self) -> tuple[int, bool]:
        return (self.size.width or self.app.size.width) - 1, self.app.size.height >= ROOMY_HEIGHT

    def _entry_lines(self, entry: Entry, current: bool) -> list[Text]:
        ink, (width, roomy) = self.look.ink, self._laid_for
        mark = Text.assemble(
            ("❯ " if current else "  ", f"bold {ink.accent}"),
            (entry.mark.ljust(self._marks + 1) if self._marks else "", f"bold {ink.good}"),
        )
        width -= mark.cell_len
        style = ink.aside if entry.blocked else "bold" if current else ""
        if not entry.means:
            return hang(mark, wrap(entry.label, width, style))
        rest = width - self._labels - 2
        means = entry.means if roomy or current or entry.blocked else clip(entry.means, rest)
        columns = wrap(entry.label, self._labels, style), wrap(means, rest, "" if current else ink.aside)
        return hang(mark, beside(columns, (self._labels, rest)))

    def words(self) -> str:
        return "\n".join(f"{entry.label} {entry.means}" for entry in self.entries)


class Ticks(Menu):
    """Space or a click ticks an entry. Enter is left to the question."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", "key_tick", key_display="Space")]

    def __init__(self, entries: Callable[[Look], Sequence[Entry]], ticked: dict[str, bool]) -> None:
        def marked(look: Look) -> list[Entry]:
            boxes = {True: "[✓]", False: "[ ]", None: " i "}
            return [Entry(e.id, e.label, e.means, boxes[self.ticked.get(e.id)]) for e in entries(look)]

        super().__init__(marked)
        self.ticked = dict(ticked)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if event.option_id in self.ticked:
            self.ticked[event.option_id] = not self.ticked[event.option_id]
            self.reword()
