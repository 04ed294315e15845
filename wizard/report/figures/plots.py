"""Curves, scatter plots and histograms."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.ticker import MaxNLocator

from wizard.report.blocks import COLOURS, Curve, Histograms, Line, Scatter, Sizes
from wizard.report.figures.lettering import fitted, width
from wizard.report.figures.sheet import DASHES, FAINT, GREY, INK, MARGIN, WIDTH, Key, Sheet, colour, label_room, marked

SMALL = 7.5
PANEL_HEIGHT = 92.0
MOST_SIDEWAYS_BARS = 7


def curve(block: Curve) -> Sheet:
    if block.whole_x:
        styles = [{**marked(j), "linestyle": DASHES[j % 4], "markersize": 4.5} for j in range(len(block.lines))]
    else:
        # A total is drawn wide and pale, so that its parts show on top of it.
        total = {"color": FAINT, "linewidth": 5}
        parts = zip(block.lines, _line_styles(block.lines), strict=True)
        styles = [total if line.cluster is None else style for line, style in parts]
    keys = [Key(line.name, style) for line, style in zip(block.lines, styles, strict=True)]
    rule: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.2}
    sheet = Sheet(170, keys + [Key(block.mark_label, rule)] * (block.mark is not None))
    axes = sheet.plot_area(block.x_label, block.y_label)
    _draw_lines(axes, block.lines, styles)
    if block.whole_x:
        axes.xaxis.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
        axes.grid(axis="y", color=FAINT, linewidth=0.5)
    if block.mark is not None:
        axes.axvline(block.mark, **rule)
    if block.whole_x and block.lines and block.mark in block.lines[0].x:
        at = block.lines[0].x.index(block.mark)
        axes.plot(
            block.lines[0].x[at],
            block.lines[0].y[at],
            "o",
            markersize=12,
            markerfacecolor="none",
            color=INK,
            clip_on=False,
        )
    return sheet


def scatter(block: Scatter) -> Sheet:
    styles = _line_styles(block.lines)
    dots = [Key(name, {**marked(c), "linestyle": "", "markersize": 5}) for c, name in enumerate(block.clusters)]
    lines = [Key(line.name, style) for line, style in zip(block.lines, styles, strict=True)]
    sheet = Sheet(290, dots * (len(dots) > 1) + lines)
    axes = sheet.plot_area(block.x_label, block.y_label)
    x, y, clusters = np.array(block.x), np.array(block.y), np.array(block.cluster, int)
    size, alpha = (5.5, 0.85) if len(x) < 200 else (3.6, 0.55)
    for c in np.unique(clusters).tolist():
        own = clusters == c
        axes.plot(x[own], y[own], linestyle="", markersize=size, alpha=alpha, markeredgewidth=0, **marked(c))
        # Among a few points a number would hide one of them, and the markers are easy to tell apart.
        if c >= 0 and len(dots) > 1 and own.sum() >= 20 and not block.lines:
            badge = {"boxstyle": "circle,pad=0.25", "facecolor": "white", "edgecolor": colour(c)}
            axes.text(np.median(x[own]), np.median(y[own]), str(c + 1), ha="center", va="center", bbox=badge)
    _draw_lines(axes, block.lines, styles)
    return sheet


def _line_styles(lines: Sequence[Line]) -> list[dict[str, Any]]:
    return [
        {"color": INK if line.cluster is None else colour(line.cluster), "linestyle": DASHES[j % len(DASHES)]}
        for j, line in enumerate(lines)
    ]


def _draw_lines(axes: Axes, lines: Sequence[Line], styles: Sequence[dict[str, Any]]) -> None:
    for line, style in zip(lines, styles, strict=True):
        axes.plot(line.x, line.y, **style)


def sizes(block: Sizes) -> Sheet:
    step, left = 20.0, WIDTH * 0.48
    sheet, longest = Sheet(step * len(block.shares) + MARGIN), WIDTH - left - max(map(width, block.texts)) - 2 * MARGIN
    bars = []
    for c, (name, share, text) in enumerate(zip(block.clusters, block.shares, block.texts, strict=True)):
        y, end = sheet.top + step * (c + 0.5), left + longest * share / max(block.shares)
        sheet.write(MARGIN, y, fitted(name, left - 2 * MARGIN))
        sheet.write(end + 4, y, text)
        bars.append([(left, y - 7), (end, y - 7), (end, y + 7), (left, y + 7)])
    sheet.add(PolyCollection(bars, facecolors=list(map(colour, range(len(bars)))), linewidths=0))
    return sheet


def histograms(block: Histograms) -> Sheet:
    """The panels are drawn straight onto the sheet: a dozen axes would cost more than all the other figures."""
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
    corners = [[(x, y), (x + across, y), (x + across, y + down), (x, y + down)] for x, y, across, down in boxes]
    sheet.add(PolyCollection(corners, facecolors=COLOURS[0], alpha=0.75, linewidths=0))
    sheet.add(LineCollection(floors, colors=GREY, linewidths=0.6))
    return sheet


Bars = Sequence[tuple[str, int]]
Boxes = list[tuple[float, float, float, float]]


def _upright(sheet: Sheet, bars: Bars, left: float, top: float, room: float, roomy: bool) -> Boxes:
    """The tallest bar carries its count. Where the labels are too many, those of the two ends stand for them."""
    counts, step = [count for _, count in bars], room / len(bars)
    most = max(*counts, 1)
    sheet.write(
        left + step * (counts.index(max(counts)) + 0.5), top - 5, f"{max(counts):,}", SMALL, "center", color=GREY
    )
    if roomy:
        for j, (label, _) in enumerate(bars):
            sheet.write(left + step * (j + 0.5), top + 51, label, SMALL, "center", color=GREY)
    else:
        sheet.write(left, top + 51, fitted(bars[0][0], room / 2 - 3, SMALL), SMALL, color=GREY)
        sheet.write(left + room, top + 51, fitted(bars[-1][0], room / 2 - 3, SMALL), SMALL, "right", color=GREY)
    return [(left + step * j + 0.5, top + 44, step - 1, -44 * count / most) for j, count in enumerate(counts)]


def _sideways(sheet: Sheet, bars: Bars, left: float, top: float, room: float) -> Boxes:
    counts, step = [count for _, count in bars], min(64 / len(bars), 14)
    most, labels = max(*counts, 1), label_room([label for label, _ in bars], 0.68 * room, SMALL) + 3
    start, longest = left + labels, room - labels - width(f"{most:,}", SMALL) - 3
    for j, (label, _) in enumerate(bars):
        sheet.write(start - 3, top + step * (j + 0.5), fitted(label, labels - 2.9, SMALL), SMALL, "right", color=GREY)
    middle = top + step * (counts.index(max(counts)) + 0.5)
    sheet.write(start + longest + 3, middle, f"{max(counts):,}", SMALL, color=GREY)
    return [(start, top + step * j + 1, longest * count / most, step - 2) for j, count in enumerate(counts)]
