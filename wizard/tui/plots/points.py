"""Figures on two axes: curves and scatter plots."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len
from rich.text import Text

from wizard.report.blocks import Curve, Line, Scatter
from wizard.tui.lines import clip, flow, pad, widest
from wizard.tui.look import Look, cluster_mark
from wizard.tui.plots.axes import Scale, cluster_legend, level_axis
from wizard.tui.plots.canvas import Canvas

MARKERS = "●◇▲□"


def curve(figure: Curve, width: int, height: int, look: Look) -> list[Text]:
    pens = [_pen(line, index, figure.whole_x, look) for index, line in enumerate(figure.lines)]
    keys = [Text.assemble((f"{mark} {line.name}", ink)) for line, (mark, ink) in zip(figure.lines, pens, strict=True)]
    if figure.mark is not None:
        where = f" (k = {figure.mark:g})" if figure.whole_x else ""
        keys.append(Text.assemble((f"┊ {figure.mark_label}{where}", f"bold {look.ink.good}")))
    heading = flow([Text.assemble((figure.title, "bold")), *keys], width, 3)
    xs, ys = [x for line in figure.lines for x in line.x], [y for line in figure.lines for y in line.y]
    label = "k" if figure.whole_x else figure.x_label
    canvas, across, up = _frame(xs, ys, width, height - len(heading), label, look, figure.whole_x)
    if figure.mark is not None:
        for row in range(up.first + 1):
            canvas.write(across.cell(figure.mark), row, "┊", look.ink.good)
    drawn = list(zip(figure.lines, pens, strict=True))[:: -1 if figure.whole_x else 1]  # the governing one on top
    for line, (_, ink) in drawn:
        _trace(canvas, line, across, up, ink)
    for line, (mark, ink) in drawn:
        points = _finite(line)
        peak = sorted(points, key=lambda point: point[1])[-1:] if line.cluster is not None else []
        for x, y in points if figure.whole_x else peak:
            canvas.write(across.cell(x), up.cell(y), mark, f"bold {ink}")
    return heading + canvas.lines()


def scatter(figure: Scatter, width: int, height: int, look: Look) -> list[Text]:
    """Each cell shows the mark of the cluster that has most points in it."""
    canvas, across, up = _frame(figure.x, figure.y, width, height, figure.x_label, look)
    cells: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for x, y, cluster in zip(figure.x, figure.y, figure.cluster, strict=True):
        if math.isfinite(x + y):
            cells[across.cell(x), up.cell(y)][cluster] += 1
    for (column, row), clusters in cells.items():
        cluster = clusters.most_common(1)[0][0]
        canvas.write(column, row, cluster_mark(cluster) if len(figure.clusters) > 1 else "·", look.cluster(cluster))
    keys = [Text.assemble((figure.title, "bold")), Text.assemble((f"↑ {figure.y_label}", look.ink.aside))]
    for line in figure.lines:
        ink = look.ink.text if line.cluster is None else look.cluster(line.cluster)
        _trace(canvas, line, across, up, ink)
        keys.append(Text.assemble((f"⠒⠒ {line.name}", ink)))
    legend = cluster_legend(figure.clusters, width, look) if len(figure.clusters) > 1 else []
    return flow(keys, width, 3) + canvas.lines() + legend


def _pen(line: Line, index: int, whole: bool, look: Look) -> tuple[str, str]:
    if line.cluster is not None:
        return cluster_mark(line.cluster), look.cluster(line.cluster)
    return (MARKERS[index % len(MARKERS)], look.cluster(index)) if whole else ("⠒⠒", look.ink.aside)


def _frame(
    xs: Sequence[float], ys: Sequence[float], width: int, height: int, x_label: str, look: Look, whole: bool = False
) -> tuple[Canvas, Scale, Scale]:
    rows = max(height - 2, 4)
    up = Scale(ys, rows - 1, 0)
    ticks = up.ticks(max(rows // 2, min(rows - 1, 6)))
    margin, label = widest(text for _, text in ticks) + 1, clip(x_label, width - 16)
    beside = cell_len(label) < 4
    canvas = Canvas(width, rows + 2 + (not beside))
    across = Scale(xs, margin + 2, width - 6)
    canvas.rule((margin, 0), (margin, rows), look.ink.rule)
    canvas.rule((margin, rows), (across.last, rows), look.ink.rule)
    for value, text in ticks:
        canvas.write(0, up.cell(value), pad(text, margin - 1, right=True), look.ink.aside)
        canvas.write(margin, up.cell(value), "┤", look.ink.rule)
    level_axis(canvas, across, rows, look, whole)
    place = (width - 4, rows) if beside else ((width + margin - cell_len(label)) // 2, rows + 2)
    canvas.write(*place, label, look.ink.aside)
    return canvas, across, up


def _finite(line: Line) -> list[tuple[float, float]]:
    return [(x, y) for x, y in zip(line.x, line.y, strict=True) if math.isfinite(x + y)]


def _trace(canvas: Canvas, line: Line, across: Scale, up: Scale, ink: str) -> None:
    for ends in pairwise(_finite(line)):
        start, end = ((across(x), up(y)) for x, y in ends)
        if all(-0.5 <= row < up.first + 0.5 for _, row in (start, end)):  # a fitted line may leave the points' range
            canvas.stroke(start, end, ink)
