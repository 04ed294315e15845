"""Dialogs. Each is titled with a key of the wording, and Esc closes it with None."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input

from wizard.errors import WizardError
from wizard.locales import printable
from wizard.tui.jobs import Job, Tick
from wizard.tui.lines import wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.bars import Hints, Progress
from wizard.tui.widgets.menu import Entry, Menu, Ticks
from wizard.tui.widgets.text import Prose

T = TypeVar("T")
Say = Callable[[Look], str]


class Dialog(ModalScreen[T | None], Worded):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "key_close", key_display="Esc"),
        Binding("l,f2", "app.language"),
        Binding("d,f3", "app.shade"),
    ]

    def __init__(self, title: str, about: Say | None = None) -> None:
        super().__init__()
        self._title_key, self._about, self._frame = title, about, Vertical(id="dialog")

    def compose(self) -> ComposeResult:
        with self._frame:
            if about := self._about:
                with VerticalScroll(id="about", can_focus=False):
                    yield Prose(lambda width, look: wrap(about(look), width))
            yield from self.body()
            yield Hints()

    def body(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.reword()

    def reword(self) -> None:
        self._frame.border_title = Text(self.look(self._title_key))

    def close(self, result: T | None) -> None:
        if self.is_active:  # keys that were typed ahead may arrive after it has closed
            self.dismiss(result)

    def action_close(self) -> None:
        self.close(None)


class Problem(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", "key_close", key_display="Enter")]

    def __init__(self, title: str, error: WizardError) -> None:
        super().__init__(title, lambda look: error.text(look.language))


class Pick(Dialog[str]):
    def __init__(
        self, title: str, entries: Callable[[Look], Sequence[Entry]], first: str | None = None, about: Say | None = None
    ) -> None:
        super().__init__(title, about)
        self.menu = Menu(entries, first)

    def body(self) -> ComposeResult:
        yield self.menu

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.close(event.option_id)


class PickSome(Dialog[list[str]]):
    """Closes with the entries that are ticked, or if none is, with the one under the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "key_accept", key_display="Enter", priority=True)
    ]

    def __init__(self, title: str, entries: Callable[[Look], Sequence[Entry]]) -> None:
        super().__init__(title)
        self._entries = entries

    def body(self) -> ComposeResult:
        self._ticks = Ticks(self._entries, {entry.id: False for entry in self._entries(self.look)})
        yield self._ticks

    def action_accept(self) -> None:
        self.close([name for name, tick in self._ticks.ticked.items() if tick] or [self._ticks.current or ""])


class Ask(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "key_accept", key_display="Enter", priority=True)
    ]

    def __init__(self, title: str, about: Say, text: str = "") -> None:
        super().__init__(title, about)
        self._box = Input(printable(text), compact=True)

    def body(self) -> ComposeResult:
        yield self._box

    def action_accept(self) -> None:
        self.close(self._box.value.strip())


class Waiting(Dialog[T | WizardError]):
    """Does the work once it has been painted, and closes with the result or the error. Closing it cancels."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "key_cancel", key_display="Esc")]

    def __init__(self, label: Say, work: Callable[[Tick], T]) -> None:
        super().__init__("please_wait")
        self._label, self._work, self._job = label, work, Job()

    def body(self) -> ComposeResult:
        yield Progress(lambda look: (self._label(look), self._job.done))

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._do)

    async def _do(self) -> None:
        try:
            self.close(await self._job.run(self._work))
        except WizardError as error:
            self.close(error)
