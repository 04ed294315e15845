"""The route so far: a column beside the question, or one line above it on a narrow screen."""

from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.flow.walk import Visit
from wizard.report.flowmap import flow_map
from wizard.report.views.record import answer_text
from wizard.report.views.writer import Writer
from wizard.tui.lines import clip, hang, wrap
from wizard.tui.look import Look
from wizard.tui.widgets.text import Prose


class Stop(NamedTuple):
    title: str
    outcome: str
    decision: int | None  # its place in the trail, if the user was asked
    noted: bool


def node_title(walk: Walk, node: str, look: Look) -> str:
    return walk.flow.nodes[node].text.filled(str).text(look.language)


def stops(walk: Walk, look: Look) -> list[Stop]:
    """The decisions and the chart's own nodes. A loop between two decisions shows only its last lap."""
    found: dict[tuple[int, str], Stop] = {}
    asked = 0
    for index, visit in enumerate(walk.trail):
        if visit.asked or walk.flow.nodes[visit.node].chart:
            asked += visit.asked
            title, decision = node_title(walk, visit.node, look), index if visit.asked else None
            found[asked, visit.node] = Stop(title, _outcome(walk, visit, look), decision, bool(visit.note))
    return list(found.values())


def _outcome(walk: Walk, visit: Visit[State], look: Look) -> str:
    if visit.prompt:
        return answer_text(visit, Writer(look.language))
    return visit.said.text(look.language) if visit.said and walk.flow.nodes[visit.node].check else ""


class Route(Prose):
    """A click on a decision offers to go back to it."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(self._column)
        self.walk = walk

    def _column(self, width: int, look: Look) -> list[Text]:
        """In full if it fits, else a line for each part, and else without its beginning."""
        height = max(self.size.height, 2)
        lines = self._stops(width, look, 2)
        lines = lines if len(lines) <= height else self._stops(width, look, 1)
        return lines if len(lines) <= height else [Text.assemble(("⋮", look.ink.aside)), *lines[1 - height :]]

    def _stops(self, width: int, look: Look, most_lines: int) -> list[Text]:
        ink, lines = look.ink, []

        def part(text: str, style: str) -> list[Text]:
            wrapped = wrap(text, width - 2, style)
            return wrapped if len(wrapped) <= most_lines else [Text(clip(text, width - 2), style)]

        for stop in stops(self.walk, look):
            chosen = stop.decision is not None
            mark = ("✓ ", ink.good) if chosen else ("○ ", ink.aside)
            own = part(stop.title, ink.aside)
            own += part("✎ " * stop.noted + stop.outcome, "bold" if chosen else "") if stop.outcome else []
            own = [Text.assemble(("│ ", ink.rule) if row else mark, line) for row, line in enumerate(own)]
            for line in own * chosen:
                line.stylize(Style(meta={"@click": f"screen.decisions({stop.decision})"}))
            lines += own
        here = wrap(node_title(self.walk, self.walk.node_id, look), width - 2, f"bold {ink.accent}")
        return lines + hang(Text.assemble(("● ", ink.accent)), here)

    def words(self) -> str:
        return ""


class Crumbs(Prose):
    """The flowchart's boxes that were passed, each once, up to the present one."""

    def __init__(self, walk: Walk) -> None:
        def draw(width: int, look: Look) -> list[Text]:
            flow = flow_map(walk, look.language)
            labels = {box.id: box.label for box in flow.boxes}
            here = flow.route[-1] if flow.route else ""
            line = Text.assemble((f"● {clip(labels.get(here, ''), width // 2)}", f"bold {look.ink.accent}"))
            for box in reversed([box for box in dict.fromkeys(flow.route) if box != here]):
                longer = Text.assemble((f"{labels[box]} › ", look.ink.aside), line)
                if longer.cell_len > width - 4:
                    return [Text.assemble(("… › ", look.ink.aside), line)]
                line = longer
            return [line]

        super().__init__(draw)

    def words(self) -> str:
        return ""
