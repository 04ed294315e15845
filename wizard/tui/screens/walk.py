"""The main screen: the route, the question or the work in hand, and the evidence."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar, Literal

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widget import Widget

from wizard.analysis.state import State
from wizard.errors import WizardError
from wizard.flow.prompt import AnswerKind, Prompt
from wizard.flow.questions import FORM
from wizard.flow.walk import Visit
from wizard.locales import printable
from wizard.report.views import sections
from wizard.report.views.notices import notices
from wizard.tui.answers.base import Answer
from wizard.tui.answers.choice import ChecklistAnswer, ChoiceAnswer
from wizard.tui.answers.cut import CutAnswer
from wizard.tui.answers.form import FormAnswer
from wizard.tui.answers.variables import VariablesAnswer
from wizard.tui.dialogs import Problem
from wizard.tui.guide import Guide
from wizard.tui.lines import clip
from wizard.tui.look import Look, Worded
from wizard.tui.screens.chart import Chart
from wizard.tui.screens.closing import Closing
from wizard.tui.screens.decisions import Decisions, note_dialog
from wizard.tui.screens.tries import choose_try
from wizard.tui.widgets.bars import Hints, Progress, TitleBar
from wizard.tui.widgets.evidence import Evidence
from wizard.tui.widgets.route import Crumbs, Route, node_title
from wizard.tui.widgets.text import SCROLLING

ANSWERS: dict[AnswerKind, type[Answer]] = {
    "choice": ChoiceAnswer,
    "variables": VariablesAnswer,
    "checklist": ChecklistAnswer,
    "cut": CutAnswer,
    "form": FormAnswer,
}
QUIET_SECONDS = 0.15  # quicker work shows no progress, which would only flicker
Leaving = Literal["reread", "another"]


class WalkScreen(Screen[Leaving], Worded):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "escape", "key_cancel", key_display="Esc"),
        Binding("s", "skip", "key_skip"),
        Binding("right", "turn(1)", "key_tabs", key_display="←→"),
        Binding("left", "turn(-1)"),
        *SCROLLING,
        Binding("e", "enlarge", "key_enlarge"),
        Binding("u", "undo", "key_undo"),
        Binding("escape", "undo", "key_undo", key_display="Esc"),
        Binding("b", "decisions", "key_decisions"),
        Binding("n", "note", "key_note"),
        Binding("f4", "note", "key_note", key_display="F4"),
        Binding("c", "branches", "key_branches"),
        Binding("m", "chart", "key_chart"),
    ]

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self.guide, self.walk = guide, guide.walk
        self.busy = True
        self.opening_form = False  # what is typed meanwhile belongs to it
        self.prompt: Prompt | None = None
        self._note = ""
        self._earlier: Visit[State] | None = None
        self._entered: dict[str, Any] = {}  # what the user said of the table, which is offered again on another branch
        self._route, self._question, self._evidence = Route(self.walk), Vertical(id="question"), Evidence()

    def compose(self) -> ComposeResult:
        table = self.walk.request.table
        yield TitleBar(lambda look: look("table_size", name=table.name, rows=table.n_rows, columns=len(table.names)))
        yield Crumbs(self.walk)
        with Horizontal(id="body"):
            yield self._route
            with Vertical():
                with self._question:
                    yield Progress(self._status)
                yield self._evidence
        yield Hints()

    def on_mount(self) -> None:
        self._pulse = self.set_interval(QUIET_SECONDS, self._show_progress)
        self._start(self._go_on)

    def on_unmount(self) -> None:
        self.guide.stop_looking()

    def on_screen_resume(self) -> None:
        self.reword()

    def reword(self) -> None:
        look, working = self.look, self.has_class("working")
        title = self.prompt.text.text(look.language) if self.prompt else look("finished")
        self._question.border_title = Text(look("working") if working else title)
        note = clip(printable(self._note), 40) if self._note and not working else ""
        self._question.border_subtitle = Text(f"✎ {note}") if note else None
        self._route.border_title = Text(look("route"))
        self.query("Route, Crumbs").refresh()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[Any, ...]) -> bool:
        in_view = self.has_class("enlarged") or self.has_class("working") or not self.has_class("filled")
        allowed = {
            "escape": self.busy,
            "skip": self.busy and self.walk.node.optional,
            "turn": in_view and len(self._evidence.names) > 1,
            "move": in_view and action == "move" and self._evidence.sheet.can_move(*parameters),
            "enlarge": not self.busy,
            "undo": not self.busy,
            "decisions": not self.busy and bool(self.walk.decisions),
            "note": not self.busy and bool(self.prompt or self.walk.decisions),
            "branches": not self.busy and len(self.walk.tries) > 1,
        }
        return allowed.get(action, True)

    # ------------------------------------------------------------ Walking

    def _start(self, task: Callable[[], Awaitable[None]]) -> None:
        self.busy = True
        self._run_alone(task)
        self._pulse.reset()

    @work(group="walk", exclusive=True)
    async def _run_alone(self, task: Callable[[], Awaitable[None]]) -> None:
        await task()

    def _show_progress(self) -> None:
        if self.busy and self.is_active:
            self.add_class("working")
            self.reword()

    def _status(self, look: Look) -> tuple[str, float]:
        if self.walk.finished:
            return look("writing"), self.guide.job.done
        return node_title(self.walk, self.walk.node_id, look), self.guide.job.done

    async def _answer(self, value: Any) -> None:
        try:
            await self.guide.answer(value, self._note)
        except WizardError as error:
            self._rest()
            self.app.push_screen(Problem("cannot_accept", error))
            return
        self._note, self._earlier, self.prompt = "", None, None
        await self.guide.keep(self.app)
        await self._go_on()

    async def _go_on(self) -> None:
        guide, walk = self.guide, self.walk
        self.prompt = None
        try:
            while not walk.finished and not (prompt := await guide.question()):
                front = walk.node.show
                await guide.advance()
                if front:
                    self._evidence.show(walk.state, front)
            if not walk.finished:
                assert prompt is not None
                await self._ask(prompt)
            elif guide.saved_in or await guide.save(self.app, self.look.language):
                await self._close_with_results()
            else:
                self._go_back()
        except WizardError as error:
            await self.app.push_screen_wait(Problem("cannot_go_on", error))
            self._go_back()

    async def _ask(self, prompt: Prompt) -> None:
        if self.walk.decisions:
            await self.guide.keep(self.app)
        earlier = self._entered.get(prompt.node)
        earlier = self._earlier.value if self._earlier and self._earlier.node == prompt.node else earlier
        widget = ANSWERS[prompt.offer.kind](prompt, self.walk.state, earlier)
        self.prompt = prompt
        await self._present(widget, self._just_added(prompt) or prompt.show, widget.FILLS_SCREEN)
        self.guide.look_ahead()

    def _just_added(self, prompt: Prompt) -> str | None:
        """The one section that a detour has added since this question was last asked."""
        before = next((visit.after for visit in reversed(self.walk.trail) if visit.node == prompt.node), None)
        added = set(sections.available(self.walk.state)) - set(sections.available(before)) if before else set()
        return added.pop() if len(added) == 1 else None

    async def _close_with_results(self) -> None:
        assert self.guide.session.folder is not None
        closing = Closing(self.walk, self.guide.session.folder, self.guide.saved_in or self.look.language)
        await self._present(closing, sections.answer_name(self.walk.state), False)

    async def _present(self, widget: Widget, front: str | None, fills: bool) -> None:
        with self.app.batch_update():
            await self._question.remove_children("Answer, Closing")
            self.remove_class("enlarged", "working").set_class(fills, "filled")
            await self._question.mount(widget)
            self._evidence.show(self.walk.state, front, notices(self.walk))
            self._rest()

    def _rest(self) -> None:
        self.busy = self.opening_form = False
        self.remove_class("working")
        self._refocus()

    def _refocus(self) -> None:
        self._evidence.can_focus = self.has_class("enlarged")
        if self.focused not in self.focus_chain:
            self.set_focus(next(iter(self.focus_chain), None))
        self.reword()

    def _go_back(self, index: int | None = None, answer: str | None = None) -> None:
        """To a decision or the last, with what was entered there or a new `answer`. Before the first is the file."""
        self.workers.cancel_group(self, "walk")
        self.guide.stop_looking()
        if not self.walk.decisions:
            self._leave("reread")
            return
        index = self.walk.decisions[-1] if index is None else index
        self._earlier = self.walk.trail[index]
        self._note, self.guide.saved_in = self._earlier.note, None
        for visit in (self.walk.trail[at] for at in self.walk.decisions):
            if visit.prompt and visit.prompt.offer.kind in ("variables", "checklist") and not visit.after.result:
                self._entered[visit.node] = visit.value if visit.by == "user" else None
        self.walk.go_back(index)
        self._start(self._go_on if answer is None else partial(self._answer, answer))

    def on_closing_again(self, event: Closing.Again) -> None:
        self._go_back(event.decision, event.answer)

    def _leave(self, why: Leaving) -> None:
        if self in self.app.screen_stack:
            while not self.is_active:
                self.app.pop_screen()
            self.dismiss(why)

    def on_answer_given(self, event: Answer.Given) -> None:
        if not self.busy:
            option = self.walk.node.options.get(str(event.value))
            self.opening_form = bool(option and self.walk.flow.nodes[option.to].ask == FORM)
            self._start(partial(self._answer, event.value))

    def on_answer_tried(self, event: Answer.Tried) -> None:
        self._evidence.show(event.state, None)

    # ------------------------------------------------------------ Keys

    def action_escape(self) -> None:
        if self.prompt:  # the answer has not been taken yet
            self.workers.cancel_group(self, "walk")
            self._rest()
        else:
            self._go_back()

    def action_undo(self) -> None:
        self._go_back()

    def action_skip(self) -> None:
        self.workers.cancel_group(self, "walk")
        self.guide.stop_looking()
        self.walk.skip()
        self._start(self._go_on)

    def action_rewrite(self) -> None:
        self.guide.saved_in = None
        self._start(self._go_on)

    def action_another_file(self) -> None:
        self._leave("another")

    def action_turn(self, step: int) -> None:
        self._evidence.turn(step)

    def action_move(self, across: float, down: float) -> None:
        self._evidence.sheet.move(across, down)

    def action_enlarge(self) -> None:
        self.toggle_class("enlarged")
        self._refocus()

    def action_decisions(self, first: int | None = None) -> None:
        trail = self.walk.trail

        def closed(index: str | None) -> None:
            if index:
                self._go_back(int(index))
            elif self.walk.trail is not trail:
                self._noted()

        self.app.push_screen(Decisions(self.walk, self.walk.decisions[-1] if first is None else first), closed)

    def action_note(self) -> None:
        def written(note: str | None) -> None:
            self._note = self._note if note is None else note
            self.reword()

        if self.prompt:
            self.app.push_screen(note_dialog(self.walk, self.prompt.node, self._note), written)
        else:
            self.action_decisions()

    def _noted(self) -> None:
        if self.walk.finished:  # the report holds the notes
            self.action_rewrite()

    @work(group="tries", exclusive=True)
    async def action_branches(self) -> None:
        kept = await choose_try(self.app, self.walk.tries, self.walk.trail)
        if kept and kept is not self.walk.trail:
            self.guide.stop_looking()
            self.guide.saved_in, self._earlier, self._note = None, None, ""
            self.walk.return_to(kept)
            self._start(self._go_on)

    def action_chart(self) -> None:
        self.app.push_screen(Chart(self.walk))
