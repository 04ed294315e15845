"""The table of variables. Only the rows in view are measured and drawn, so its length does not matter."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events, work
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from wizard.data.dataset import Dataset
from wizard.data.transforms.edits import type_name
from wizard.data.variable import Variable
from wizard.locales import printable
from wizard.tui.jobs import aside
from wizard.tui.lines import pad, widest
from wizard.tui.look import Look, Worded
from wizard.tui.plots.bars import sparkline
from wizard.tui.widgets.text import strip_of

ROLE_MARKS = {"define": "●", "describe": "○", "label": "≡", "weight": "×", "none": "–"}
COLUMNS = {"type": 10, "role": 14, "missing": 7, "shape": 12}
FIXED_WIDTH = 2 + sum(width + 1 for width in COLUMNS.values())


def bars_of(variable: Variable) -> list[tuple[str, int]]:
    """Names and free text have no shape worth drawing."""
    shapeless = variable.type == "id" or (variable.type == "unused" and not variable.coding.numeric)
    return [] if shapeless else [(printable(label), count) for label, count in variable.histogram]


class VariableTable(ScrollView, Worded, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("shift+down", "step(1, True)"),
        Binding("shift+up", "step(-1, True)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
        Binding("home", "page(-100000)"),
        Binding("end", "page(100000)"),
        Binding("a", "select_all", "key_all"),
    ]

    class Moved(Message):
        """The cursor has moved, or what is known of its variable has changed."""

    class Clicked(Message):
        def __init__(self, column: str) -> None:
            super().__init__()
            self.column = column

    def __init__(self, dataset: Dataset) -> None:
        super().__init__()
        self.dataset, self.names = dataset, list(dataset.variables)
        self.cursor = self._anchor = 0
        self.measured: set[Variable] = set()
        self._selection = range(1)
        self._longest_name = widest(printable(variable.label) for variable in dataset.variables.values())
        self.virtual_size = Size(0, len(self.names))

    @property
    def current(self) -> Variable:
        return self.dataset.variables[self.names[self.cursor]]

    @property
    def selected(self) -> list[Variable]:
        return [self.dataset.variables[self.names[row]] for row in self._selection]

    def show(self, dataset: Dataset) -> None:
        """A new variable is gone to."""
        names, known = list(dataset.variables), set(self.names)
        self.dataset, changed, self.names = dataset, names != self.names, names
        self._longest_name = widest(printable(variable.label) for variable in dataset.variables.values())
        self.virtual_size = Size(0, len(names))
        if changed:
            self.go_to(next((row for row, name in enumerate(names) if name not in known), self.cursor))
        self._changed()

    def go_to(self, row: int, extend: bool = False) -> None:
        self.cursor = min(max(row, 0), len(self.names) - 1)
        self._anchor = self._anchor if extend else self.cursor
        self._selection = range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self._changed()

    def action_step(self, rows: int, extend: bool = False) -> None:
        self.go_to(self.cursor + rows, extend)

    def action_page(self, pages: int) -> None:
        self.go_to(self.cursor + pages * self.size.height)

    def action_select_all(self) -> None:
        everything = range(len(self.names))
        self._selection = range(self.cursor, self.cursor + 1) if self._selection == everything else everything
        self._changed()

    def on_click(self, event: events.Click) -> None:
        if (row := event.y + self.scroll_offset.y) < len(self.names):
            self.go_to(row, event.shift)
            start = self._name_width() + 3
            if 0 <= event.x - start <= COLUMNS["type"] + COLUMNS["role"]:
                self.post_message(self.Clicked("type" if event.x - start <= COLUMNS["type"] else "role"))

    def on_resize(self) -> None:
        self._changed()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._changed()

    def _changed(self) -> None:
        self.refresh()
        self.post_message(self.Moved())
        in_view = [self.dataset.variables[name] for name in self.names[self.scroll_offset.y :][: self.size.height]]
        if waiting := [variable for variable in (self.current, *in_view) if variable not in self.measured]:
            self._measure(waiting)

    @work(exclusive=True, exit_on_error=False)
    async def _measure(self, variables: Sequence[Variable]) -> None:
        # Each is a cached property, and takes a while on a million rows.
        await aside(lambda: [(variable.n_missing, variable.histogram) for variable in variables])
        self.measured.update(variables)
        self.refresh()
        self.post_message(self.Moved())

    def _name_width(self) -> int:
        room = self.size.width - 1 - FIXED_WIDTH
        return max(min(self._longest_name, room if room < 48 else room * 3 // 5), 10)

    def _cells(self, mark: str, name: str, cells: Sequence[tuple[str, str]], why: str, style: str) -> Text:
        line = Text.assemble((mark, f"bold {self.look.ink.accent}"), (pad(name, self._name_width()), style))
        for (column, width), (text, ink) in zip(COLUMNS.items(), cells, strict=True):
            line.append(" " + pad(text, width, right=column == "missing"), ink)
        rest = self.size.width - 2 - line.cell_len
        line.append(" " + pad(why if rest >= 12 else "", rest), self.look.ink.aside)
        return line

    def heading(self, width: int, look: Look) -> list[Text]:
        cells = [(look(f"column_{column}"), look.ink.aside) for column in COLUMNS]
        return [self._cells("  ", look("column_name"), cells, look("column_why"), look.ink.aside)]

    def render_line(self, y: int) -> Strip:
        row, look = y + self.scroll_offset.y, self.look
        if row >= len(self.names):
            return strip_of(self, Text())
        variable = self.dataset.variables[self.names[row]]
        role = self.dataset.weight_kind if variable.role == "weight" else variable.role
        ink, known = look.ink.aside if variable.role == "none" else "", variable in self.measured
        cells = [
            (type_name(variable.type).text(look.language), ink),
            (f"{ROLE_MARKS[variable.role]} {look(f'role_{role}')}", look.ink.good if role == "define" else ink),
            (f"{variable.n_missing:,}" if known else "", ink if known and variable.n_missing else look.ink.aside),
            (sparkline(bars_of(variable)) if known else "", ink or look.ink.accent),
        ]
        mark = "❯ " if row == self.cursor else "┃ " if row in self._selection else "  "
        line = self._cells(mark, printable(variable.label), cells, variable.reason.text(look.language), ink)
        if row in self._selection:
            line.stylize(f"on {look.ink.cursor}")
        return strip_of(self, line)
