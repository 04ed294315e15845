"""Widgets that draw lines of text for the width that they are given. No string is ever read as markup."""

from collections.abc import Callable
from typing import Self

from rich.cells import cell_len
from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from wizard.errors import WizardError
from wizard.tui.jobs import aside
from wizard.tui.lines import wrap
from wizard.tui.look import Look, Worded

Draw = Callable[[int, Look], list[Text]]
DrawPage = Callable[[int, int, Look], list[Text]]
# For a screen whose `action_move` passes them on to its sheet.
SCROLLING: list[BindingType] = [
    Binding("pagedown", "move(0, 1)", "key_scroll", key_display="PgUp/Dn"),
    Binding("pageup", "move(0, -1)"),
    Binding("greater_than_sign,shift+right", "move(0.5, 0)", "key_sideways", key_display="< >"),
    Binding("less_than_sign,shift+left", "move(-0.5, 0)"),
]


def strip_of(widget: Widget, line: Text, start: int = 0) -> Strip:
    """The part of a line that shows in a widget, from the cell `start`."""
    if not line:
        return Strip.blank(widget.size.width, widget.rich_style)
    strip = Strip(Text.assemble(line).render(widget.app.console)).apply_style(widget.rich_style)
    return strip.crop_extend(start, start + widget.size.width, widget.rich_style)


class Prose(Widget, Worded):
    """A few lines, as tall as they need to be."""

    ALLOW_SELECT = False
    _drawn: tuple[Size, list[Text]] | None = None

    def __init__(self, draw: Draw, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.draw, self.auto_links = draw, False

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, self.look))

    def render_line(self, y: int) -> Strip:
        return strip_of(self, self.lines[y] if y < len(self.lines) else Text())

    @property
    def lines(self) -> list[Text]:
        if self._drawn is None or self._drawn[0] != self.size:
            self._drawn = (self.size, self.draw(self.size.width, self.look))
        return self._drawn[1]

    def refresh(self, *regions: Region, **what: bool) -> Self:
        self._drawn = None
        return super().refresh(*regions, **what)

    def words(self) -> str:
        return "\n".join(line.plain for line in self.lines)


class Sheet(ScrollView, Worded, can_focus=False):
    """Any number of lines, drawn off the UI thread, which scroll both ways."""

    ALLOW_SELECT = False

    class Drawn(Message):
        pass

    def __init__(self, draw: DrawPage | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._room = (0, 0)
        self.lines: list[Text] = []

    def show(self, draw: DrawPage) -> None:
        self._draw = draw
        self.reword()

    def reword(self) -> None:
        self._room = (self.size.width - 1, self.size.height)  # one column is kept for the scroll bar
        if self._draw and min(self._room) > 0:
            self._fill(self._draw)

    def on_resize(self) -> None:
        if self._room != (self.size.width - 1, self.size.height):
            self.reword()

    @work(exclusive=True)
    async def _fill(self, draw: DrawPage) -> None:
        look, (width, height) = self.look, self._room
        try:
            self.lines = await aside(lambda: draw(width, height, look))
        except WizardError as error:
            self.lines = wrap(error.text(look.language), width, look.ink.bad)
        self.virtual_size = Size(max((line.cell_len for line in self.lines), default=0), len(self.lines))
        self.refresh()
        if self.is_attached:
            self.call_after_refresh(self.screen.refresh_bindings)
        self.post_message(self.Drawn())

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        line, width = self.lines[top + y] if top + y < len(self.lines) else Text(), self.size.width - 1
        strip = strip_of(self, line, left)
        if cell_len(line.plain.rstrip()) <= left + width:
            return strip
        # A number cut short by the edge must not pass for a whole one.
        more = strip_of(self, Text(" ›", f"bold {self.look.ink.accent}"))
        return Strip.join([strip.crop(0, width - 2), more.crop(0, 3)])

    def move(self, pages_across: float, pages_down: float) -> None:
        across, down = pages_across * self.size.width, pages_down * max(self.size.height - 1, 1)
        self.scroll_relative(round(across), round(down), animate=False)

    def can_move(self, pages_across: object, pages_down: object) -> bool:
        return bool(self.max_scroll_x if pages_across else self.max_scroll_y)

    def words(self) -> str:
        return "\n".join(line.plain for line in self.lines[self.scroll_offset.y :][: self.size.height])
