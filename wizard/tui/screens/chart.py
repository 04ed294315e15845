"""The whole flowchart, which follows the walk while it is open."""

from copy import copy
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from wizard.analysis.walk import Walk
from wizard.report.flowmap import flow_map
from wizard.tui.look import Look
from wizard.tui.plots.chart import chart, legend
from wizard.tui.screens.reading import Reading
from wizard.tui.widgets.text import Prose, Sheet


class Chart(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "close")]

    def __init__(self, walk: Walk) -> None:
        super().__init__("chart_title", self._page)
        self._walk, self._drawn_for = walk, walk.trail
        self._here: tuple[int, int] | None = None

    def body(self) -> ComposeResult:
        yield self.sheet
        yield Prose(legend)

    def on_mount(self) -> None:
        self.set_interval(0.2, self._follow)

    def _follow(self) -> None:
        if self._walk.trail is not self._drawn_for:
            self._drawn_for = self._walk.trail
            self.sheet.reword()

    def _page(self, width: int, height: int, look: Look) -> list[Text]:
        lines, self._here = chart(flow_map(copy(self._walk), look.language), width, look)
        return lines

    def on_sheet_drawn(self, event: Sheet.Drawn) -> None:
        if self._here:
            (x, y), size = self._here, self.sheet.size
            self.sheet.scroll_to(x - size.width // 2, y - size.height * 2 // 3, animate=False)
