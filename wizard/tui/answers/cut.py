"""Where to cut the tree, on a dendrogram that follows the threshold."""

import math
import unicodedata
from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.state import need
from wizard.analysis.topics.how_many import in_brief, label_of
from wizard.analysis.topics.tree import answered
from wizard.report.views.structure import in_view, named_sizes
from wizard.report.views.trees import dendrogram
from wizard.report.views.writer import Writer
from wizard.tui.answers.base import ACCEPT, STAR, Answer
from wizard.tui.dialogs import Ask
from wizard.tui.lines import clip, flow, wrap
from wizard.tui.look import Look
from wizard.tui.plots import tree
from wizard.tui.widgets.text import Sheet

MOST_NAMED = 12  # clusters


class CutAnswer(Answer, can_focus=True):
    FILLS_SCREEN = True
    BINDINGS: ClassVar[list[BindingType]] = [
        ACCEPT,
        Binding("up,right", "step(-1)", "key_raise", key_display="↑→"),
        Binding("down,left", "step(1)", "key_lower", key_display="↓←"),
        Binding("h", "height", "key_height"),
        Binding("s", "alternative", "key_alternative"),
    ]

    def compose(self) -> ComposeResult:
        self._cut_at(self.start)
        self._sheet = Sheet(self._picture)
        yield self.preamble()
        yield self._sheet

    def value(self) -> dict[str, Any]:
        return self._at

    def action_step(self, step: int) -> None:
        k = need(self._tried.candidates.threshold, "cut").k + step
        if 1 <= k <= self.state.grown.tree.n:
            self._move({"k": k})

    def action_alternative(self) -> None:
        """The next entry of the shortlist."""
        structure, taken = self.state.candidates.structure, self._tried.candidates.taken
        if structure and (listed := structure.shortlist):
            at = (listed.index(taken) + 1) % len(listed) if taken else 0
            self._move({"alternative": at + 1} if at else {"k": listed[0].k})

    def action_height(self) -> None:
        self.app.push_screen(Ask("height_title", lambda look: look("height_about")), self._typed)

    def _typed(self, text: str | None) -> None:
        if not (text and self.is_attached):
            return
        try:
            height = float(unicodedata.normalize("NFKC", text))
        except ValueError:
            height = math.nan
        if 0 <= height < math.inf:
            self._move({"height": height})
        else:
            self.notify(self.look("bad_height", text=text), severity="warning", markup=False)

    def _cut_at(self, at: dict[str, Any]) -> None:
        self._at, self._tried = at, answered(self.state, at)

    def _move(self, at: dict[str, Any]) -> None:
        self._cut_at(at)
        self._sheet.reword()
        self.post_message(self.Tried(self._tried))

    def _picture(self, width: int, height: int, look: Look) -> list[Text]:
        """As many leaves as fit, but one for each cluster at least."""
        state, k = self._tried, need(self._tried.candidates.threshold, "cut").k
        title = look("cut_now", k=k) + f" {STAR}" * (self._at == self.offer.recommended)
        taken = state.candidates.taken
        w, shown = Writer(look.language), in_view(state) if 1 < k <= MOST_NAMED else None
        groups = [clip(each.text, width) for each in named_sizes(state, shown, w)] if shown else []
        brief = flow(map(Text, groups), width, 4)
        if shown and len(brief) > height // 3:
            brief = wrap(in_brief(state, shown).text(look.language), width)
        height -= len(brief)
        if taken and "alternative" in self._at:
            title = look("cut_alternative", number=self._at["alternative"], label=label_of(state, taken))

        def drawn(leaves: int) -> list[Text]:
            figure = dendrogram(state, w, max(leaves, min(k, MOST_CLUSTERS)))
            return tree.dendrogram(replace(figure, title=title), width, height, look)

        lines = drawn(height - tree.FRAME_ROWS)
        return brief + (lines if len(lines) <= height else drawn(height - tree.FRAME_ROWS - 1))
