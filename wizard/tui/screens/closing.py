"""What takes the question's place once the results are written."""

import webbrowser
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from wizard.locales import Language, printable
from wizard.tui.jobs import aside
from wizard.tui.lines import hang, wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.menu import Entry, Menu
from wizard.tui.widgets.text import Prose

REPORT_NAME = "report.html"
ACTIONS = {
    "open": "open_report",
    "rewrite": "screen.rewrite",
    "back": "screen.decisions",
    "another": "screen.another_file",
    "quit": "app.quit",
}


class Closing(Vertical, Worded):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open_report", "key_report")]

    def __init__(self, folder: Path, language: Language) -> None:
        super().__init__()
        self._folder, self._language = folder, language

    def compose(self) -> ComposeResult:
        yield Prose(self._saved, classes="preamble")
        yield Menu(self._entries)

    def _saved(self, width: int, look: Look) -> list[Text]:
        said = look("saved_in", folder=printable(self._folder))
        return hang(Text.assemble(("✓ ", f"bold {look.ink.good}")), wrap(said, width - 2, look.ink.good))

    def _entries(self, look: Look) -> list[Entry]:
        offered = [name for name in ACTIONS if name != "rewrite" or look.language != self._language]
        return [Entry(name, look(f"closing_{name}")) for name in offered]

    async def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        await self.run_action(ACTIONS[event.option_id or ""])

    @work(exit_on_error=False)
    async def action_open_report(self) -> None:
        report = (self._folder / REPORT_NAME).resolve()
        opened = await aside(lambda: webbrowser.open(report.as_uri()))
        self.app.clear_notifications()
        self.notify(self.look("opened") if opened else self.look("no_browser", path=str(report)), markup=False)
