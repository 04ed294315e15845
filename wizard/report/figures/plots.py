"""Curves, scatter plots and histograms."""

from collections.abc import Sequence

import numpy as np

from wizard.report.blocks import COLOURS, Curve, Histograms, Line, Scatter, Sizes
from wizard.report.figures.lettering import fitted, width
from wizard.report.figures.sheet import (
    DASHES,
    FAINT,
    GREY,
    INK,
    MARGIN,
    SMALL,
    WIDTH,
    Axis,
    Pen,
    Sheet,
    colour,
    label_room,
    marked,
)

PANEL_HEIGHT = 92.0
MOST_SIDEWAYS_BARS = 7
LEFT = 74.0  # of a plot: room for the widest numbers


def curve(block: Curve) -> Sheet:
    if block.whole_x:
        pens = [marked(j, dashes=DASHES[j % len(DASHES)], size=4.5) for j in range(len(block.lines))]
    else:
        # A total is drawn wide and pale, so that its parts show on top of it.
        parts = zip(block.lines, _pens(block.lines), strict=True)
        pens = [Pen(FAINT, 5) if line.cluster is None else pen for line, pen in parts]
    keys, rule = [(line.name, pen) for line, pen in zip(block.lines, pens, strict=True)], Pen(GREY, 1.2, DASHES[-1])
    sheet = Sheet(170, keys + [(block.mark_label, rule)] * (block.mark is not None))
    across, up = _plot_area(sheet, block, [block.mark], [], block.whole_x)
    if block.whole_x:
        sheet.lines([[(across.start, y), (across.end, y)] for y in up(up.ticks)], Pen(FAINT, 0.5))
    _draw_lines(sheet, across, up, block.lines, pens)
    if block.mark is not None:
        sheet.lines([[(across(block.mark), y) for y in (up.start, up.end)]], rule)
    if block.whole_x and block.lines and block.mark in block.lines[0].x:
        at = block.lines[0].x.index(block.mark)
        sheet.marks([(across(block.mark), up(block.lines[0].y[at]))], Pen(INK, 1, marker="o", size=12), "")
    return sheet


def scatter(block: Scatter) -> Sheet:
    pens, dots = _pens(block.lines), [(name, marked(c, width=0)) for c, name in enumerate(block.clusters)]
    sheet = Sheet(290, dots * (len(dots) > 1) + [(line.name, pen) for line, pen in zip(block.lines, pens, strict=True)])
    across, up = _plot_area(sheet, block, block.x, block.y, False)
    points, clusters = np.c_[across(block.x), up(block.y)], np.array(block.cluster, int)
    size, alpha = (5.5, 0.85) if len(points) < 200 else (3.6, 0.55)
    present = np.unique(clusters).tolist()
    for c in present:
        sheet.marks(points[clusters == c], marked(c, size=size, alpha=alpha))
    # Among a few points a number would hide one of them, and the markers are easy to tell apart.
    for c in (c for c in present if c >= 0 and len(dots) > 1 and (clusters == c).sum() >= 20 and not block.lines):
        x, y = np.median(points[clusters == c], axis=0)
        sheet.marks([(x, y)], Pen(colour(c), 1, marker="o", size=14), "#ffffff")
        sheet.write(x, y, str(c + 1), side="center")
    _draw_lines(sheet, across, up, block.lines, pens)
    return sheet


def _plot_area(
    sheet: Sheet, block: Curve | Scatter, x: Sequence[float | None], y: Sequence[float], whole: bool
) -> tuple[Axis, Axis]:
    across = Axis([*x, *(value for line in block.lines for value in line.x)], LEFT, WIDTH - 24, whole=whole)
    up = Axis([*y, *(value for line in block.lines for value in line.y)], sheet.height - 38, sheet.top + 8)
    across.along_foot(sheet, up.start, block.x_label)
    up.up_the_side(sheet, LEFT, block.y_label)
    return across, up


def _pens(lines: Sequence[Line]) -> list[Pen]:
    return [
        Pen(INK if line.cluster is None else colour(line.cluster), dashes=DASHES[j % len(DASHES)])
        for j, line in enumerate(lines)
    ]


def _draw_lines(sheet: Sheet, across: Axis, up: Axis, lines: Sequence[Line], pens: Sequence[Pen]) -> None:
    for line, pen in zip(lines, pens, strict=True):
        sheet.lines([points := np.c_[across(line.x), up(line.y)]], pen)
        sheet.marks(points, pen)


def sizes(block: Sizes) -> Sheet:
    step, left = 20.0, WIDTH * 0.48
    sheet, longest = Sheet(step * len(block.shares) + MARGIN), WIDTH - left - max(map(width, block.texts)) - 2 * MARGIN
    for c, (name, share, text) in enumerate(zip(block.clusters, block.shares, block.texts, strict=True)):
        y, end = sheet.top + step * (c + 0.5), left + longest * share / max(block.shares)
        sheet.write(MARGIN, y, fitted(name, left - 2 * MARGIN))
        sheet.write(end + 4, y, text)
        sheet.boxes([(left, y - 7, end - left, 14)], colour(c))
    return sheet


def histograms(block: Histograms) -> Sheet:
    count = len(block.panels)
    columns = 2 if count in (1, 2, 4) else 3
    sheet, step = Sheet(PANEL_HEIGHT * -(-count // columns)), (WIDTH - MARGIN) / columns
    boxes, floors = [], []
    for index, (name, bars) in enumerate(block.panels):
        left, top, room = MARGIN + step * (index % columns), sheet.top + PANEL_HEIGHT * (index // columns), step - 18
        sheet.write(left, top + 4, fitted(name, room))
        if not bars:
            continue
        roomy = all(width(label, SMALL) < room / len(bars) - 2 for label, _ in bars)
        if roomy or len(bars) > MOST_SIDEWAYS_BARS:
            boxes += _upright(sheet, bars, left, top + 22, room, roomy)
            floors.append([(left, top + 66), (left + room, top + 66)])
        else:
            boxes += _sideways(sheet, bars, left, top + 14, room)
    sheet.boxes(boxes, COLOURS[0], 0.75)
    sheet.lines(floors, Pen(GREY, 0.6))
    return sheet


Bars = Sequence[tuple[str, int]]
Boxes = list[tuple[float, float, float, float]]


def _upright(sheet: Sheet, bars: Bars, left: float, top: float, room: float, roomy: bool) -> Boxes:
    """The tallest bar carries its count. Where the labels are too many, those of the two ends stand for them."""
    counts, step = [count for _, count in bars], room / len(bars)
    most = max(*counts, 1)
    sheet.write(
        left + step * (counts.index(max(counts)) + 0.5), top - 5, f"{max(counts):,}", SMALL, "center", colour=GREY
    )
    if roomy:
        for j, (label, _) in enumerate(bars):
            sheet.write(left + step * (j + 0.5), top + 51, label, SMALL, "center", colour=GREY)
    else:
        sheet.write(left, top + 51, fitted(bars[0][0], room / 2 - 3, SMALL), SMALL, colour=GREY)
        sheet.write(left + room, top + 51, fitted(bars[-1][0], room / 2 - 3, SMALL), SMALL, "right", colour=GREY)
    return [(left + step * j + 0.5, top + 44, step - 1, -44 * count / most) for j, count in enumerate(counts)]


def _sideways(sheet: Sheet, bars: Bars, left: float, top: float, room: float) -> Boxes:
    counts, step = [count for _, count in bars], min(64 / len(bars), 14)
    most, labels = max(*counts, 1), label_room([label for label, _ in bars], 0.68 * room, SMALL) + 3
    start, longest = left + labels, room - labels - width(f"{most:,}", SMALL) - 3
    for j, (label, _) in enumerate(bars):
        sheet.write(start - 3, top + step * (j + 0.5), fitted(label, labels - 2.9, SMALL), SMALL, "right", colour=GREY)
    middle = top + step * (counts.index(max(counts)) + 0.5)
    sheet.write(start + longest + 3, middle, f"{max(counts):,}", SMALL, colour=GREY)
    return [(start, top + step * j + 1, longest * count / most, step - 2) for j, count in enumerate(counts)]
