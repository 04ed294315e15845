"""The top of a file as it will be read, with the choices that can be corrected."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.screen import Screen

from wizard.data.options import ENCODINGS, SEPARATORS, ReadOptions
from wizard.data.read.files import preview
from wizard.data.table import Preview
from wizard.errors import WizardError
from wizard.locales import printable
from wizard.tui.fields import BETWEEN_FIELDS, Dial, Labelled
from wizard.tui.jobs import Job, load_the_walk
from wizard.tui.lines import pad, widest, wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.bars import Hints, TitleBar
from wizard.tui.widgets.text import SCROLLING, Prose, Sheet

MOST_COLUMNS, WIDEST_CELL, MOST_HEADER_ROWS = 60, 22, 10
SIGN_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space", ".": "point"}
ENCODING_NAMES = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp932": "Shift_JIS (CP932)",
    "gb18030": "GB18030",
    "cp1252": "Windows-1252",
}


class PreviewScreen(Screen[ReadOptions | None], Worded):
    """Closes with what the user has set; the rest is still to be found out."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "key_read", key_display="Enter"),
        *BETWEEN_FIELDS,
        *SCROLLING,
        Binding("escape", "leave", "key_other_file", key_display="Esc"),
    ]

    def __init__(self, path: Path, given: ReadOptions) -> None:
        super().__init__()
        self.path, self.given = path, given
        self.found: Preview | None = None
        self.sheet = Sheet()
        self._dials = {name: Dial((), None, partial(_spell, name), name) for name in ReadOptions.__struct_fields__}

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda look: self.path.name)
        with Vertical(id="question"):
            yield Prose(self._advice, classes="preamble")
            with Grid(id="options"):
                for name, dial in self._dials.items():
                    row = Labelled(partial(_label, name), dial)
                    row.display = False
                    yield row
        yield self.sheet
        yield Hints()

    def on_mount(self) -> None:
        self.reword()
        self.call_after_refresh(self._load)

    def reword(self) -> None:
        self.query_one("#question").border_title = Text(self.look("preview_title"))

    def on_dial_turned(self, event: Dial.Turned) -> None:
        name = event.dial.id or ""
        self.given = replace(ReadOptions() if name == "sheet" else self.given, **{name: event.dial.value})
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return self.sheet.can_move(*parameters)
        return action != "accept" or not (self.found and self.found.problem)

    def action_accept(self) -> None:
        if self.is_active:
            self.dismiss(self.given)

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss(None)

    def action_move(self, across: float, down: float) -> None:
        self.sheet.move(across, down)

    @work(exclusive=True)
    async def _load(self) -> None:
        given = self.given
        try:
            found = await Job().run(lambda _: preview(self.path, given))
        except WizardError as error:
            found = Preview(self.found.sheets if self.found else (), (), given, error.message)
        self.found = found
        for name, values in _choices(found).items():
            dial, value = self._dials[name], getattr(found.options, name)
            dial.values, dial.value = values, value
            row = dial.query_ancestor(Labelled)
            row.display = (
                row.display or value is not None or (name in ("encoding", "header_row") and bool(found.problem))
            )
            dial.refresh()
        if not self.focused:
            self.focus_next()
        self.query(".preamble").refresh(layout=True)
        self.refresh_bindings()
        self.sheet.show(partial(_grid, found))
        with suppress(WizardError):  # it comes again when the file is read
            await Job().run(lambda _: load_the_walk())

    def _advice(self, width: int, look: Look) -> list[Text]:
        if self.found is None:
            return wrap(look("reading", name=self.path.name), width, look.ink.aside)
        if self.found.problem:
            return wrap(self.found.problem.text(look.language), width, look.ink.bad)
        return wrap(look("preview_about"), width)


def _choices(found: Preview) -> dict[str, Any]:
    return {
        "sheet": found.sheets,
        "header_row": range(1, max(len(found.rows), 1) + 1),
        "header_rows": range(MOST_HEADER_ROWS + 1),
        "encoding": ENCODINGS,
        "separator": SEPARATORS,
        "decimal": (".", ","),
    }


def _label(name: str, look: Look) -> str:
    return look(f"option_{name}")


def _spell(name: str, value: Any, look: Look) -> str:
    if name in ("separator", "decimal") and value in SIGN_NAMES:
        return look(f"sign_{SIGN_NAMES[value]}")
    return ENCODING_NAMES.get(value, value) if name == "encoding" else str(value)


def _grid(found: Preview, width: int, height: int, look: Look) -> list[Text]:
    rows = [[printable(cell) for cell in row[:MOST_COLUMNS]] for row in found.rows]
    first = found.options.header_row if found.options.header_row is not None else 1
    data = first + (found.options.header_rows if found.options.header_rows is not None else 1)
    table = rows[max(first - 1, 0) :]
    widths = [
        min(max(widest(row[c] for row in table if c < len(row)), 3), WIDEST_CELL)
        for c in range(max(map(len, rows), default=0))
    ]
    lines = []
    for number, row in enumerate(rows, 1):
        heading = first <= number < data
        line = Text.assemble((f"{'▸' if heading else ' '}{number:>3} ", look.ink.accent if heading else look.ink.aside))
        if number < first:
            line.append("  " + pad("  ".join(filter(None, row)), width - 7), f"italic {look.ink.aside}")
        else:
            for cell, cells in zip(row, widths, strict=False):
                line.append("│ ", look.ink.rule).append(pad(cell, cells) + " ", "bold" if heading else "")
        if heading:
            line.stylize(f"on {look.ink.cursor}")
        lines.append(line)
    return lines
