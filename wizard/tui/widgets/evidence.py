"""The sections of evidence, one to a tab."""

from functools import lru_cache
from typing import ClassVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from wizard.analysis.state import State
from wizard.locales import Message
from wizard.report.views import sections
from wizard.report.views.writer import writer_for
from wizard.tui.look import Look
from wizard.tui.page import page
from wizard.tui.widgets.text import Prose, Sheet

KEPT_SECTIONS = 24


class Evidence(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape", "screen.enlarge", "key_to_question", key_display="Enter"),
        Binding("down", "scroll(1)", "key_scroll", key_display="↑↓"),
        Binding("up", "scroll(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self._tabs = Sheet(), _Tabs(self._tab_line)
        self.names: list[str] = []
        self.front: str | None = None
        self._state: State | None = None
        self._notices: list[Message] = []
        self._section = lru_cache(KEPT_SECTIONS)(sections.section)

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self.sheet

    def show(self, state: State, front: str | None, notices: list[Message] | None = None) -> None:
        """Without a `front` that this state has, the tab in front stays. `notices` go under the answer."""
        self._state, self._notices, self.names = state, notices or [], sections.available(state)
        self.bring(next((name for name in (front, self.front, *self.names) if name in self.names), None))

    def turn(self, step: int) -> None:
        if self.front:
            self.bring(self.names[(self.names.index(self.front) + step) % len(self.names)])

    def bring(self, name: str | None) -> None:
        if name != self.front:
            self.sheet.scroll_to(0, 0, animate=False)
        self.front, state = name, self._state
        notices = self._notices if state and name == sections.answer_name(state) else []

        def draw(width: int, height: int, look: Look) -> list[Text]:
            blocks = self._section(name, state, look.language).blocks if name and state else []
            return page(
                [*blocks, *(writer_for(state, look.language).bullets("also", notices) if state else ())],
                width,
                height,
                look,
            )

        self.sheet.show(draw)
        self._tabs.refresh()

    def action_scroll(self, lines: int) -> None:
        self.sheet.scroll_relative(y=lines, animate=False)

    def _tab_line(self, width: int, look: Look) -> list[Text]:
        titles = [f" {sections.title(name, look.language)} " for name in self.names]
        front = self.names.index(self.front) if self.front else 0
        first, last = 0, len(titles)
        while cell_len("".join(titles[first:last])) > width - 4 and last - first > 1:
            first, last = (first, last - 1) if last - 1 - front >= front - first else (first + 1, last)

        def tab(text: str, index: int) -> Text:
            style = f"bold {look.ink.ground} on {look.ink.accent}" if index == front else look.ink.aside
            return Text.assemble((text, Style.parse(style) + Style(meta={"@click": f"bring({index})"})))

        before, after = [tab("‹ ", first - 1)] * (first > 0), [tab(" ›", last)] * (last < len(titles))
        return [Text.assemble(*before, *(tab(titles[index], index) for index in range(first, last)), *after)]


class _Tabs(Prose):
    def action_bring(self, index: int) -> None:
        evidence = self.query_ancestor(Evidence)
        evidence.bring(evidence.names[index])
