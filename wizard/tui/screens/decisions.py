"""The decisions so far: go back to one, or attach a note to it."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from wizard.analysis.walk import Walk
from wizard.locales import printable
from wizard.tui.dialogs import Ask, Pick
from wizard.tui.look import Look
from wizard.tui.widgets.menu import Entry
from wizard.tui.widgets.route import node_title, stops


def note_dialog(walk: Walk, node: str, note: str) -> Ask:
    return Ask("note_title", lambda look: look("note_about", question=node_title(walk, node, look)), note)


class Decisions(Pick):
    """Closes with the place in the trail to go back to."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n,f4", "note", "key_note")]

    def __init__(self, walk: Walk, first: int) -> None:
        super().__init__("decisions_title", self._entries, str(first), lambda look: look("decisions_about"))
        self.walk = walk

    def _entries(self, look: Look) -> list[Entry]:
        entries = []
        for title, outcome, index, noted in stops(self.walk, look):
            if index is not None:
                visit = self.walk.trail[index]
                means = f"{outcome}  ✎ {printable(visit.note)}" if noted else outcome
                entries.append(Entry(str(index), title, means, "★" if visit.by == "default" else ""))
        return entries

    def action_note(self) -> None:
        index = int(self.menu.current or 0)
        visit = self.walk.trail[index]

        def noted(note: str | None) -> None:
            if note is not None and note != visit.note:
                self.walk.annotate(index, note)
                self.menu.reword()

        self.app.push_screen(note_dialog(self.walk, visit.node, visit.note), noted)
