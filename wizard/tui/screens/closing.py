"""The workbench, which takes the question's place once the results are written."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message

from wizard.analysis.scorecard import obstacle
from wizard.analysis.walk import Walk
from wizard.data.options import ReadOptions
from wizard.errors import WizardError
from wizard.locales import Language, printable, say
from wizard.report.export import FILE_NAMES, export
from wizard.report.folder import EARLIER, free_name
from wizard.report.predicting import predict_file
from wizard.report.views.cards import why
from wizard.report.views.writer import writer_for
from wizard.tui.dialogs import Ask, Dialog, Pick, Problem, Waiting
from wizard.tui.jobs import aside
from wizard.tui.lines import hang, wrap
from wizard.tui.look import Look, Worded
from wizard.tui.screens.picker import picker
from wizard.tui.widgets.menu import Entry, Menu
from wizard.tui.widgets.text import Prose

T = TypeVar("T")
REPORT_NAME = "report.html"
ACTIONS = {
    "open": "open_report",
    "adjust": "adjust",
    "compare": "screen.branches",
    "hand_over": "hand_over",
    "predict": "predict",
    "why": "why",
    "rewrite": "screen.rewrite",
    "another": "screen.another_file",
    "quit": "app.quit",
}
EXPORTS = ("pptx", "template", "typing", "docx")
ASKED_AGAIN = {"clusters": "number", "cut": "number", "variables": "variables"}  # by the question that a node asks
BACK = "back"


def _exported(walk: Walk, kind: str, path: Path, language: Language, template: Path | None) -> Path:
    export(walk, kind, path, language, template)
    return path


class Closing(Vertical, Worded):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open_report", "key_report")]

    class Again(Message):
        """Go back to a decision, and perhaps give it another answer."""

        def __init__(self, decision: int, answer: str | None) -> None:
            super().__init__()
            self.decision, self.answer = decision, answer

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
        result, tries = bool(self._walk.state.result), len(self._walk.tries)
        wanted = {"rewrite": look.language != self._language, "why": result, "predict": result, "compare": tries > 1}
        return [Entry(name, look(f"closing_{name}")) for name in ACTIONS if wanted.get(name, True)]

    async def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        await self.run_action(ACTIONS[event.option_id or ""])

    @work(exit_on_error=False)
    async def action_open_report(self) -> None:
        report = (self._folder / REPORT_NAME).resolve()
        opened = await aside(lambda: webbrowser.open(report.as_uri()))
        self.app.clear_notifications()
        self.notify(self.look("opened") if opened else self.look("no_browser", path=str(report)), markup=False)

    def _adjustments(self, look: Look) -> list[Entry]:
        """The questions of how many and of which variables, and what the last question offered. Ids are places."""
        walk = self._walk
        asked = {ASKED_AGAIN.get(walk.flow.nodes[walk.trail[at].node].ask or ""): at for at in walk.decisions}
        entries = [
            Entry(f"{asked[name]}:", look(f"adjust_{name}")) for name in ("number", "variables") if name in asked
        ]
        for at in walk.decisions[-1:]:
            visit = walk.trail[at]
            others = (each for each in visit.prompt.offer.choices if each.id != visit.value) if visit.prompt else ()
            entries += [Entry(f"{at}:{x.id}", x.label.text(look.language)) for x in others if not x.blocked]
        return [*entries, Entry(BACK, look("closing_back"))]

    @work
    async def action_adjust(self) -> None:
        chosen = await self.app.push_screen_wait(Pick("closing_adjust", self._adjustments))
        if chosen == BACK:
            await self.run_action("screen.decisions")
        elif chosen:
            decision, _, answer = chosen.partition(":")
            self.post_message(self.Again(int(decision), answer or None))

    @work(exclusive=True, group="export")
    async def action_hand_over(self) -> None:
        no_tool = await aside(lambda: obstacle(self._walk.state))

        def entries(look: Look) -> list[Entry]:
            closed = {"typing": no_tool.text(look.language)} if no_tool else {}
            return [Entry(x, look(f"closing_{x}"), closed.get(x, ""), blocked=x in closed) for x in EXPORTS]

        kind, template = await self.app.push_screen_wait(Pick("closing_hand_over", entries)), None
        if kind == "template":
            template = await self.app.push_screen_wait(picker(self.look, (".pptx", ".potx")))
            kind = "pptx" if template else None
        if kind:
            path, language = free_name(self._folder / FILE_NAMES[kind]), self.look.language
            if await self._waited(partial(_exported, self._walk, kind, path, language, template)):
                self.app.clear_notifications()
                self.notify(say("cli.exported", language, path=str(path)), markup=False)

    @work(exclusive=True, group="export")
    async def action_predict(self) -> None:
        if file := await self.app.push_screen_wait(picker(self.look)):
            out, language = free_name(self._folder / f"{file.stem}-classified.csv"), self.look.language
            if said := await self._waited(lambda: predict_file(self._folder, file, out, language, ReadOptions())):
                lines = [said[0], *said[1]]
                self.app.push_screen(
                    Dialog("closing_predict", lambda look: " ".join(x.text(look.language) for x in lines))
                )

    async def _waited(self, work: Callable[[], T]) -> T | None:
        """None if it was cancelled, or failed and said why."""
        result = await self.app.push_screen_wait(Waiting(lambda look: look("writing"), lambda _: work()))
        if isinstance(result, WizardError):
            self.app.push_screen(Problem("cannot_go_on", result))
            return None
        return result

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
