"""One of several options, and a list of things to tick."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from wizard.analysis.state import State
from wizard.flow.prompt import Choice
from wizard.report.views.cards import size_of
from wizard.report.views.naming import titles
from wizard.report.views.writer import writer_for
from wizard.tui.answers.base import ACCEPT, STAR, Answer
from wizard.tui.look import Look
from wizard.tui.widgets.menu import Entry, Menu, Ticks

MORE = "\0more"  # no option of a flow can have this id


def _label(state: State, choice: Choice, look: Look) -> str:
    if choice.cluster is None:
        return choice.label.text(look.language)
    w = writer_for(state, look.language)
    return w("named_size", name=titles(state, w)[choice.cluster], size=size_of(state.portrayal, choice.cluster))


class ChoiceAnswer(Answer):
    unfolded = False

    def compose(self) -> ComposeResult:
        yield self.preamble()
        self._in_view = self.offer.recommended
        yield Menu(self._entries, self.offer.recommended)

    def advice(self, look: Look) -> str:
        advised = next(choice for choice in self.offer.choices if choice.id == self.offer.recommended)
        return look("recommended", answer=advised.label, reason=self.offer.reason)

    def _folded(self) -> list[Choice]:
        return [choice for choice in self.offer.choices if choice.more and choice.id != self.offer.recommended]

    def _entries(self, look: Look) -> list[Entry]:
        folded = self._folded()
        entries = [self._entry(choice, look) for choice in self.offer.choices if choice not in folded]
        if self.unfolded:
            return entries + [self._entry(choice, look) for choice in folded]
        return entries + [Entry(MORE, look("more_options", count=len(folded)), mark="+")] * bool(folded)

    def _entry(self, choice: Choice, look: Look) -> Entry:
        label = _label(self.state, choice, look)
        if choice.blocked:
            return Entry(choice.id, label, choice.blocked.text(look.language), "×", blocked=True)
        means = choice.means.text(look.language) if choice.means else ""
        return Entry(choice.id, label, means, STAR if choice.id == self.offer.recommended else "")

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if self.offer.preview and event.option_id not in (None, MORE, self._in_view):
            self._in_view = event.option_id
            self.post_message(self.Tried(self.offer.preview(event.option_id)))

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if event.option_id == MORE:
            self.unfolded = True
            first = next((choice.id for choice in self._folded() if not choice.blocked), self.offer.recommended)
            self.query_one(Menu).fill(first)
        else:
            self.post_message(self.Given(event.option_id))


class ChecklistAnswer(Answer):
    BINDINGS: ClassVar[list[BindingType]] = [ACCEPT]

    def compose(self) -> ComposeResult:
        def entries(look: Look) -> list[Entry]:
            return [Entry(choice.id, _label(self.state, choice, look)) for choice in self.offer.choices]

        yield self.preamble()
        yield Ticks(entries, {name: self.start.get(name, tick) for name, tick in self.offer.recommended.items()})

    def value(self) -> dict[str, bool]:
        return dict(self.query_one(Ticks).ticked)
