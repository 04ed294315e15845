"""The table of variables. Only the rows in view are measured and drawn, so its length does not matter."""

from collections import Counter
from collections.abc import Hashable, Sequence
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
MOST_UNFOLDED, FEWEST_FOLDED = 16, 5  # variables of a table that is listed in full, and of a family that is one line


def bars_of(variable: Variable) -> list[tuple[str, int]]:
    """Names and free text have no shape worth drawing."""
    shapeless = variable.type == "id" or (variable.type == "unused" and not variable.coding.numeric)
    return [] if shapeless else [(printable(label), count) for label, count in variable.histogram]


def family_of(variable: Variable) -> Hashable:
    """What the variables that are taken in or left out together share."""
    return variable.block or (variable.aside, variable.type)


def _lines(dataset: Dataset, opened: set[Hashable]) -> list[list[Variable]]:
    """A family whose members are all alike is one line, where its first member stands."""
    variables, lines = list(dataset.variables.values()), dict[Hashable, list[Variable]]()
    keys = [(family_of(each), each.type, each.role) for each in variables]
    sizes = Counter(keys if len(variables) > MOST_UNFOLDED else ())
    for variable, key in zip(variables, keys, strict=True):
        folded = sizes[key] >= FEWEST_FOLDED and key[0] not in opened
        lines.setdefault(key if folded else variable, []).append(variable)
    return list(lines.values())


def _title(line: list[Variable]) -> str:
    return printable(line[0].label if len(line) == 1 else f"▸ ×{len(line)} {line[0].label} … {line[-1].label}")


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
        Binding("right", "open(True)", "key_open", key_display="→"),
        Binding("left", "open(False)"),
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
        self.cursor = self._anchor = 0
        self.measured: set[Variable] = set()
        self._selection, self._opened = range(1), set[Hashable]()
        self._lay_out(dataset)

    @property
    def current(self) -> Variable:
        return self.lines[self.cursor][0]

    @property
    def selected(self) -> list[Variable]:
        return [variable for row in self._selection for variable in self.lines[row]]

    def _lay_out(self, dataset: Dataset) -> None:
        self.dataset, self.lines = dataset, _lines(dataset, self._opened)
        self._longest_name = widest(map(_title, self.lines))
        self.virtual_size = Size(0, len(self.lines))

    def show(self, dataset: Dataset) -> None:
        """A new variable is gone to."""
        before, known, current = self._names(), self.dataset.variables, self.current.name
        self._lay_out(dataset)
        if self._names() != before:
            self.go_to(self._row_of(next((name for name in dataset.variables if name not in known), current)))
        self._changed()

    def reveal(self, variable: Variable, opened: bool = True) -> None:
        """Go to it, with its family listed in full or folded."""
        self._opened = self._opened - {family_of(variable)} | ({family_of(variable)} if opened else set())
        self._lay_out(self.dataset)
        self.go_to(self._row_of(variable.name))

    def action_open(self, opened: bool) -> None:
        self.reveal(self.current, opened)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or len(self.dataset.variables) > MOST_UNFOLDED

    def _names(self) -> list[list[str]]:
        return [[variable.name for variable in line] for line in self.lines]

    def _row_of(self, name: str) -> int:
        return next((row for row, names in enumerate(self._names()) if name in names), self.cursor)

    def go_to(self, row: int, extend: bool = False) -> None:
        self.cursor = min(max(row, 0), len(self.lines) - 1)
        self._anchor = self._anchor if extend else self.cursor
        self._selection = range(min(self._anchor, self.cursor), max(self._anchor, self.cursor) + 1)
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self._changed()

    def action_step(self, rows: int, extend: bool = False) -> None:
        self.go_to(self.cursor + rows, extend)

    def action_page(self, pages: int) -> None:
        self.go_to(self.cursor + pages * self.size.height)

    def action_select_all(self) -> None:
        everything = range(len(self.lines))
        self._selection = range(self.cursor, self.cursor + 1) if self._selection == everything else everything
        self._changed()

    def on_click(self, event: events.Click) -> None:
        if (row := event.y + self.scroll_offset.y) < len(self.lines):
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
        in_view = [line[0] for line in self.lines[self.scroll_offset.y :][: self.size.height]]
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
        if row >= len(self.lines):
            return strip_of(self, Text())
        variable, alone = self.lines[row][0], len(self.lines[row]) == 1
        role = self.dataset.weight_kind if variable.role == "weight" else variable.role
        ink, known = look.ink.aside if variable.role == "none" else "", alone and variable in self.measured
        cells = [
            (type_name(variable.type).text(look.language), ink),
            (f"{ROLE_MARKS[variable.role]} {look(f'role_{role}')}", look.ink.good if role == "define" else ink),
            (f"{variable.n_missing:,}" if known else "", ink if known and variable.n_missing else look.ink.aside),
            (sparkline(bars_of(variable)) if known else "", ink or look.ink.accent),
        ]
        mark = "❯ " if row == self.cursor else "┃ " if row in self._selection else "  "
        line = self._cells(mark, _title(self.lines[row]), cells, variable.reason.text(look.language), ink)
        if row in self._selection:
            line.stylize(f"on {look.ink.cursor}")
        return strip_of(self, line)
