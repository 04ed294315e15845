"""What takes the question's place once the results are written."""

import webbrowser
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from wizard.analysis.walk import Walk
from wizard.errors import WizardError
from wizard.locales import Language, printable, say
from wizard.report.export import export
from wizard.report.folder import EARLIER, free_name
from wizard.report.views.cards import why
from wizard.report.views.writer import writer_for
from wizard.tui.dialogs import Ask, Dialog, Problem
from wizard.tui.jobs import Job, aside
from wizard.tui.lines import hang, wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.menu import Entry, Menu
from wizard.tui.widgets.text import Prose

REPORT_NAME = "report.html"
ACTIONS = {
    "open": "open_report",
    "pptx": "export('pptx')",
    "docx": "export('docx')",
    "why": "why",
    "rewrite": "screen.rewrite",
    "back": "screen.decisions",
    "another": "screen.another_file",
    "quit": "app.quit",
}


class Closing(Vertical, Worded):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open_report", "key_report")]

    def __init__(self, walk: Walk, folder: Path, language: Language) -> None:
        super().__init__()
        self._walk, self._folder, self._language = walk, folder, language

    def compose(self) -> ComposeResult:
        yield Prose(self._saved, classes="preamble")
        yield Menu(self._entries)

    def _saved(self, width: int, look: Look) -> list[Text]:
        said = look("saved_in", folder=printable(self._folder))
        lines = wrap(said, width - 2, look.ink.good)
        if self._walk.state.result:
            lines += wrap(say("session.holds_data", look.language), width - 2)
        if (self._folder / EARLIER).is_dir():
            lines += wrap(look("exports_moved", folder=EARLIER), width - 2)
        return hang(Text.assemble(("✓ ", f"bold {look.ink.good}")), lines)

    def _entries(self, look: Look) -> list[Entry]:
        offered = [name for name in ACTIONS if name != "rewrite" or look.language != self._language]
        return [Entry(name, look(f"closing_{name}")) for name in offered if name != "why" or self._walk.state.result]

    async def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        await self.run_action(ACTIONS[event.option_id or ""])

    @work(exit_on_error=False)
    async def action_open_report(self) -> None:
        report = (self._folder / REPORT_NAME).resolve()
        opened = await aside(lambda: webbrowser.open(report.as_uri()))
        self.app.clear_notifications()
        self.notify(self.look("opened") if opened else self.look("no_browser", path=str(report)), markup=False)

    @work(exclusive=True, group="export")
    async def action_export(self, kind: str) -> None:
        path, language = free_name(self._folder / f"report.{kind}"), self.look.language
        self.notify(self.look("please_wait"))
        try:
            await Job().run(lambda _: export(self._walk, kind, path, language))
        except WizardError as error:
            self.app.push_screen(Problem("cannot_go_on", error))
        else:
            self.app.clear_notifications()
            self.notify(say("cli.exported", language, path=str(path)), markup=False)

    @work
    async def action_why(self) -> None:
        row, state = (
            await self.app.push_screen_wait(Ask("why_title", lambda look: look("why_about"), "")),
            self._walk.state,
        )
        try:
            if row:
                lines = await aside(lambda: why(state, row, writer_for(state, self.look.language)))
                self.app.push_screen(Dialog("why_title", lambda look: " ".join(lines)))
        except WizardError as error:
            self.app.push_screen(Problem("cannot_accept", error))
