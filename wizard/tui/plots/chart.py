"""The flowchart, with the route drawn over it."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from wizard.report.blocks import Box, FlowMap
from wizard.tui.lines import UNBROKEN, widest, wrap
from wizard.tui.look import Look
from wizard.tui.plots.canvas import Canvas

NARROWEST_COLUMN, WIDEST_COLUMN = 14, 24


class Hop(NamedTuple):
    """The part of an edge between one layer and the next."""

    layer: int
    start: int
    end: int
    taken: bool


def chart(flow: FlowMap, width: int, look: Look) -> tuple[list[Text], tuple[int, int]]:
    """The lines, and the cell at which the present box stands. Loops are marked ↺, and listed below."""
    column = min(max(width // flow.width, NARROWEST_COLUMN), WIDEST_COLUMN)
    margin = max(width - column * flow.width, 0) // 2
    centre = {box.id: margin + int((box.position + 0.5) * column) for box in flow.boxes}
    labels = {box.id: _label(box, flow, column) for box in flow.boxes}
    hops = _hops(flow, centre, labels)
    lanes = _lanes(hops)
    heights = [max(len(labels[box.id]) for box in flow.boxes if box.layer == n) for n in range(flow.layers)]
    gaps = [max((lanes[hop] + 1 for hop in hops if hop.layer == n), default=0) for n in range(flow.layers)]
    tops = [0, *accumulate(map(sum, zip(heights, gaps, strict=True)))]
    canvas, here = Canvas(margin + column * flow.width, tops[-1]), (0, 0)
    for hop in sorted(hops, key=lambda hop: hop.taken):
        ink, lane = look.ink.accent if hop.taken else look.ink.rule, tops[hop.layer] + heights[hop.layer] + lanes[hop]
        canvas.rule((hop.start, tops[hop.layer]), (hop.start, lane), ink)
        canvas.rule((hop.start, lane), (hop.end, lane), ink)
        canvas.rule((hop.end, lane), (hop.end, tops[hop.layer + 1]), ink)
    for box in flow.boxes:
        for row, line in enumerate(labels[box.id], tops[box.layer]):
            canvas.write(centre[box.id] - cell_len(line) // 2, row, line, _style(box.current, box.visited, look))
        here = (centre[box.id], tops[box.layer]) if box.current else here
    names = {box.id: box.label for box in flow.boxes}
    loops = [
        Text.assemble(
            (f"↺ {names[edge.source]} → {names[edge.target]}", look.ink.accent if edge.taken else look.ink.aside)
        )
        for edge in flow.edges
        if edge.back
    ]
    return [*canvas.lines(), Text(), *loops], here


def legend(width: int, look: Look) -> list[Text]:
    keys = (("● ", "chart_here", True, True), ("✓ ", "chart_passed", False, True), ("", "chart_other", False, False))
    return [
        Text("  ").join(Text(f" {mark}{look(key)} ", _style(here, passed, look)) for mark, key, here, passed in keys)
    ]


def _style(current: bool, visited: bool, look: Look) -> str:
    ink = look.ink
    if current:
        return f"bold {ink.ground} on {ink.accent}"
    return f"bold {ink.text} on {ink.cursor}" if visited else f"{ink.aside} on {ink.panel}"


def _label(box: Box, flow: FlowMap, column: int) -> list[str]:
    """Lines of one width, as wide as the neighbours allow."""
    apart = [abs(other.position - box.position) for other in flow.boxes if other.layer == box.layer and other != box]
    room = min([*apart, 2 * box.position + 1, 2 * (flow.width - box.position) - 1])
    mark = "● " if box.current else "✓ " if box.visited else ""
    loop = " ↺" if any(edge.back and edge.source == box.id for edge in flow.edges) else ""
    word = min(widest(word.strip() for word in UNBROKEN.findall(box.label)), column)
    lines = wrap(mark + box.label + loop, max(int(room * column) - 2, word))
    width = min(max(line.cell_len for line in lines) + 2, max(int(room * column) - 1, word))
    for line in lines:
        line.align("center", width)
    return [line.plain for line in lines]


def _hops(flow: FlowMap, centre: dict[str, int], labels: dict[str, list[str]]) -> list[Hop]:
    layer_of, hops = {box.id: box.layer for box in flow.boxes}, []
    for edge in flow.edges:
        x = centre[edge.source]
        for layer in range(layer_of[edge.source], layer_of[edge.target]):
            if layer + 1 == layer_of[edge.target]:
                end = centre[edge.target]
            else:  # pass beside the boxes of the layer between
                spans = [(centre[b.id], cell_len(labels[b.id][0]) // 2 + 1) for b in flow.boxes if b.layer == layer + 1]
                free = (n for n in range(max(centre.values()) + 7) if all(abs(n - at) > half for at, half in spans))
                end = min(free, key=lambda n: abs(n - x), default=x)
            hops.append(Hop(layer, x, end, edge.taken))
            x = end
    return hops


def _lanes(hops: list[Hop]) -> dict[Hop, int]:
    """Hops share a row unless they overlap and would seem to join boxes that are not joined."""
    lanes: dict[Hop, int] = {}
    forks = Counter(hop[:2] for hop in hops)
    for hop in hops:
        left, right = sorted((hop.start, hop.end))
        used = {
            lane
            for other, lane in lanes.items()
            if other.layer == hop.layer
            and hop.start != other.start
            and (hop.end != other.end or forks[hop[:2]] + forks[other[:2]] > 2)
            and min(other.start, other.end) <= right
            and left <= max(other.start, other.end)
        }
        lanes[hop] = min(set(range(len(used) + 1)) - used)
    return lanes
