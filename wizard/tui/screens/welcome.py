"""The first screen when no file was named: open one, or try an example."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen

from wizard.examples import EXAMPLES, about
from wizard.tui.lines import wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.bars import Hints, TitleBar
from wizard.tui.widgets.menu import Entry, Menu
from wizard.tui.widgets.text import Prose

OPEN = ""


class Welcome(Screen[Path | str], Worded):
    """Closes with a file, or with the name of an example."""

    def __init__(self, examples_first: bool) -> None:
        super().__init__()
        self._first = next(iter(EXAMPLES)) if examples_first else OPEN

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda look: "")
        with Vertical(id="middle"), Vertical(id="card"):
            yield Prose(_greeting)
            yield Menu(_entries, self._first)
        yield Hints()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if event.option_id:
            self._chosen(event.option_id)
        else:
            from wizard.tui.screens.picker import picker

            self.app.push_screen(picker(self.look), self._chosen)

    def _chosen(self, source: Path | str | None) -> None:
        if source and self.is_active:  # a second Enter may arrive after it has closed
            self.dismiss(source)


def _greeting(width: int, look: Look) -> list[Text]:
    return [*wrap(look("welcome"), width, f"bold {look.ink.accent}"), *wrap(look("welcome_about"), width), Text()]


def _entries(look: Look) -> list[Entry]:
    return [
        Entry(OPEN, look("open_file")),
        Entry("heading", "\n" + look("try_example"), blocked=True),
        *(Entry(name, about(name).text(look.language)) for name in EXAMPLES),
    ]
