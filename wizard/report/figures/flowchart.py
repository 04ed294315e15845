"""The flowchart, with the route taken in heavy lines and filled boxes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.path import Path

from wizard.report.blocks import Box, Edge, FlowMap
from wizard.report.figures.lettering import two_lines, width
from wizard.report.figures.sheet import ACCENT, GREY, INK, MARGIN, PALE, Pen, Shape, Sheet

SLOT, LAYER, HALF_HEIGHT, SIZE = 62.0, 49.0, 11.5, 8.0  # eight slots print at their own size
END = "ED"  # the original chart's id
UNUSED, WHITE, BACK = "#a9b2bc", "#ffffff", (3.0, 1.5)
Point = tuple[float, float]


@dataclass(frozen=True)
class Placed:
    box: Box
    x: float
    y: float
    half: float  # of its width
    lines: list[str]


def flowchart(chart: FlowMap, legend: tuple[str, str, str]) -> Sheet:
    """`legend` names the lines that were taken, that were not, and that lead back."""
    keys = list(zip(legend, (Pen(ACCENT, 2), Pen(UNUSED, 0.8), Pen(GREY, 0.8, BACK)), strict=True))
    sheet = Sheet(LAYER * (chart.layers - 1) + 2 * HALF_HEIGHT + 16, keys, max(SLOT * chart.width, 400) + 3 * MARGIN)
    placed = {box.id: _place(box, chart, sheet) for box in chart.boxes}
    edges = sorted(chart.edges, key=lambda edge: edge.taken)
    routes = [_route(edge, placed) for edge in edges]
    for edge, route in zip(edges, routes, strict=True):
        pen = Pen(ACCENT if edge.taken else UNUSED, 1.8 if edge.taken else 0.7, BACK * edge.back)
        sheet.items.append(Shape(_smooth(route), pen=pen))
        sheet.polygon(_arrowhead(route), pen.colour)
    for each in placed.values():
        box = each.box
        fill, ink = (ACCENT, WHITE) if box.current else (PALE, INK) if box.visited else (WHITE, GREY)
        sheet.polygon(_outline(each), fill, Pen(ACCENT, 1.5) if box.visited else Pen(UNUSED, 0.7))
        for j, line in enumerate(each.lines):
            sheet.write(each.x, each.y + 9.5 * (j - (len(each.lines) - 1) / 2), line, SIZE, "center", ink)
    for edge, route in zip(edges, routes, strict=True):
        if edge.label:
            (x0, y0), (x1, y1) = route[:2]
            y = y0 + (y1 - y0) * 0.55 if abs(y1 - y0) < LAYER else y0 + np.sign(y1 - y0) * 11
            sheet.write((x0 + x1) / 2, y, edge.label, SIZE, "center", INK if edge.taken else GREY, backing=WHITE)
    if chart.finding and (end := placed.get(END)):
        x, side = (end.x - end.half - 8, "right") if end.x > sheet.width / 2 else (end.x + end.half + 8, "left")
        sheet.write(x, end.y, chart.finding, SIZE + 1, side, backing="#fde6cf")
    return sheet


def _place(box: Box, chart: FlowMap, sheet: Sheet) -> Placed:
    x = sheet.width / 2 + SLOT * (box.position - (chart.width - 1) / 2)
    gaps = [abs(other.position - box.position) for other in chart.boxes if other.layer == box.layer and other != box]
    room = min(SLOT * min([*gaps, 2.4]) - 4, 2 * min(x, sheet.width - x) - 4)
    padding = 14 if box.kind in ("check", "ask") else 6
    lines = two_lines(box.label, room - padding, SIZE)
    half = max(max(width(line, SIZE) for line in lines) + padding + 4, 36)
    return Placed(box, x, sheet.top + HALF_HEIGHT + 4 + LAYER * box.layer, min(half, room) / 2, lines)


def _outline(each: Placed) -> list[Point]:
    """A decision is pointed at its sides, and a start or an end has its corners cut."""
    inset, side = {"check": (7, 0), "ask": (7, 0), "start": (5, 6), "end": (5, 6)}.get(each.box.kind, (0, 0))
    right = [(each.half - inset, -HALF_HEIGHT), (each.half, -side), (each.half, side), (each.half - inset, HALF_HEIGHT)]
    return [(each.x + sign * x, each.y + sign * y) for sign in (1, -1) for x, y in right]


def _route(edge: Edge, placed: dict[str, Placed]) -> list[Point]:
    """From the face of one box to that of the other, through the nearest gap of each layer between them."""
    source, target = placed[edge.source], placed[edge.target]
    way = int(np.sign(target.box.layer - source.box.layer))
    if not way:
        y = source.y + HALF_HEIGHT
        return [(source.x, y), ((source.x + target.x) / 2, y + 12), (target.x, y + 4), (target.x, y)]
    points: list[Point] = []
    for layer in range(source.box.layer + way, target.box.layer, way):
        row = [each for each in placed.values() if each.box.layer == layer]
        wanted = source.x + (target.x - source.x) * (layer - source.box.layer) / (target.box.layer - source.box.layer)
        clear = 9 if edge.back else 4
        options = [wanted, *(each.x + sign * (each.half + clear) for each in row for sign in (-1, 1))]
        free = [x for x in options if all(abs(x - each.x) >= each.half + 3 for each in row)]
        x = min(free, key=lambda x: round(abs(x - wanted)))
        points += [(x, row[0].y - way * HALF_HEIGHT), (x, row[0].y + way * HALF_HEIGHT)]
    start, end = source.x, target.x
    if edge.back:  # it keeps to the side, clear of the lines that come down
        towards = (points[0][0], points[-1][0]) if points else (max(start, end) + 10,) * 2
        start, end = (
            min(max(x, at.x - at.half + 8), at.x + at.half - 8) for x, at in zip(towards, (source, target), strict=True)
        )
    face = target.y - way * HALF_HEIGHT
    return [(start, source.y + way * HALF_HEIGHT), *points, (end, face - way * 4), (end, face)]


def _smooth(route: list[Point]) -> Path:
    vertices = [route[0]]
    for (x0, y0), (x1, y1) in pairwise(route[:-1]):
        vertices += [(x0, (y0 + y1) / 2 + (y1 - y0) / 4), (x1, (y0 + y1) / 2 - (y1 - y0) / 4), (x1, y1)]
    return Path(vertices, [Path.MOVETO] + [Path.CURVE4] * (len(vertices) - 1))


def _arrowhead(route: list[Point]) -> list[Point]:
    (_, before), (x, y) = route[-2:]
    base = y + 1.3 * (before - y)
    return [(x, y), (x - 2.8, base), (x + 2.8, base)]
