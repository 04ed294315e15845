"""The figures with a label on every row: profiles, heat maps and dendrograms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import ceil

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Normalize, to_hex

from engines.core.arrays import Floats
from wizard.report.blocks import COLOURS, Dendrogram, Heatmap, Profile
from wizard.report.figures.lettering import SIZE, fitted, two_lines, width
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

PAGE = 570.0  # rows close up to fit this height, which leaves room on a page for a legend and an axis
MOST_WRITTEN_CELLS = 150
LEAST_STEP = SMALL + 1.5  # between rows of text


def profile(block: Profile) -> Sheet:
    means, k, n = np.array(block.means, float), len(block.clusters), len(block.variables)
    if k > len(COLOURS):
        return _profile_grid(block, means)
    step = min(max(26, 6 * k + 10), max(PAGE / n, 22))
    sheet = Sheet(step * n + 38, [(name, marked(c, width=0.8)) for c, name in enumerate(block.clusters)])
    left, foot = _row_labels(sheet, block.variables, sheet.top, step, 190) + 8, sheet.top + step * n
    across = Axis([0, *np.ravel([means, block.low, block.high])], left, WIDTH - 16)
    sheet.lines([[(left, y), (across.end, y)] for y in sheet.top + step * np.arange(n)], Pen(FAINT, 0.5))
    sheet.lines([[(across(0), sheet.top), (across(0), foot)]], Pen(GREY, 0.8))
    for c in range(k):
        y = sheet.top + step * (np.arange(n) + 0.2 + 0.6 * (c + 0.5) / k)
        sheet.lines(
            np.stack([np.c_[across(ends[c]), y] for ends in (block.low, block.high)], axis=1), Pen(colour(c), 1.6)
        )
        sheet.lines([points := np.c_[across(means[c]), y]], Pen(colour(c), 0.7, alpha=0.4))
        sheet.marks(points, marked(c))
    across.along_foot(sheet, foot, block.axis_label)
    return sheet


def _profile_grid(block: Profile, means: Floats) -> Sheet:
    """Lines for more clusters than there are colours could not be followed."""
    step, top = 16.0, 16.0
    sheet = Sheet(top + step * len(block.variables) + 56)
    left = _row_labels(sheet, block.variables, sheet.top + top, step, 130) + 6
    _cluster_headings(sheet, block.clusters, left, sheet.top + top)
    reach = float(np.ceil(np.abs(np.nan_to_num(means)).max().clip(1, 3)))
    _grid(sheet, means.T, left, sheet.top + top, step, "RdBu_r", Normalize(-reach, reach), "+.1f")
    _scale(sheet, left, sheet.height - 42, "RdBu_r", (f"−{reach:g}", f"+{reach:g}"))
    sheet.write(left, sheet.height - 16, fitted(block.axis_label, WIDTH - left - MARGIN))
    return sheet


def heatmap(block: Heatmap) -> Sheet:
    items = [(name, [level for _, level in rows]) for name, rows in groupby(block.rows, lambda row: row[0])]
    shares, k, levels = np.array(block.shares, float), len(block.clusters), items[0][1]
    # Items on one scale take a row each, with the scale repeated under each cluster.
    if len(block.rows) > 40 and all(own == levels for _, own in items) and k * len(levels) <= 36:
        return _by_scale(block, [name for name, _ in items], levels, shares)
    step, top = min(15.0, max(PAGE / len(block.rows), LEAST_STEP)), 28.0
    size = min(SIZE, step - 1.5)
    sheet = Sheet(top + step * len(block.rows) + 34)
    top += sheet.top
    names_room = label_room([name for name, _ in items], 250 if k < 3 else 170 if k < 12 else 90, size)
    level_labels = [level for _, level in block.rows]
    left = _row_labels(sheet, level_labels, top, step, 120 if k < 12 else 60, MARGIN + names_room + 10) + 6
    y, rules = top, []
    for name, own in items:
        lines = two_lines(name, names_room, size) if len(own) > 1 else [fitted(name, names_room, size)]
        for j, line in enumerate(lines):
            sheet.write(MARGIN, y + step * (j + 0.5), line, size)
        rules.append([(MARGIN, y), (WIDTH - MARGIN, y)])
        y += step * len(own)
    _cluster_headings(sheet, block.clusters, left, top)
    _grid(sheet, shares, left, top, step, "Blues", Normalize(0, 1), ".0%")
    sheet.lines([*rules, [(MARGIN, y), (WIDTH - MARGIN, y)]], Pen(GREY, 0.5))
    _scale(sheet, left, y + 12, "Blues", ("0%", "100%"))
    return sheet


def _by_scale(block: Heatmap, names: list[str], levels: list[str], shares: Floats) -> Sheet:
    k, n, step = len(block.clusters), len(names), min(15.0, max(PAGE / len(names), LEAST_STEP))
    left = MARGIN + label_room(names, 150, min(SIZE, step - 1.5)) + 6
    gapped = np.pad(
        shares.reshape(n, len(levels), k).transpose(0, 2, 1), ((0, 0), (0, 0), (0, 1)), constant_values=np.nan
    )
    cells = gapped.reshape(n, -1)[:, :-1]
    across = (WIDTH - MARGIN - left) / cells.shape[1]
    level = all(width(text, SMALL) < across - 1 for text in levels)
    foot = 12 if level else label_room(levels, 100, SMALL) + 6
    sheet = Sheet(28 + step * n + foot + 32)
    top = sheet.top + 28
    _row_labels(sheet, names, top, step, 150)
    _cluster_headings(sheet, block.clusters, left - across / 2, top, WIDTH - MARGIN + across / 2)
    _grid(sheet, cells, left, top, step, "Blues", Normalize(0, 1), ".0%")
    for c in range(k):
        for j, text in enumerate(levels):
            x, y = left + across * (c * (len(levels) + 1) + j + 0.5), top + step * n + 3
            sheet.write(
                x, y + SMALL / 2 * level, fitted(text, 100, SMALL), SMALL, "center" if level else "right", upright=level
            )
    _scale(sheet, left, sheet.height - 22, "Blues", ("0%", "100%"))
    return sheet


def _row_labels(
    sheet: Sheet, labels: Sequence[str], top: float, step: float, most: float, left: float = MARGIN
) -> float:
    """Gives the x at which they end."""
    size = min(SIZE, step - 1.5)
    room = label_room(labels, most, size)
    for j, label in enumerate(labels):
        lines = two_lines(label, room, size) if step >= 21 else [fitted(label, room, size)]
        for i, line in enumerate(lines):
            sheet.write(left + room, top + step * (j + 0.5) + 10 * (i - (len(lines) - 1) / 2), line, size, "right")
    return left + room


def _cluster_headings(
    sheet: Sheet, names: Sequence[str], left: float, top: float, right: float = WIDTH - MARGIN
) -> None:
    """In narrow columns, the clusters' numbers alone, and only as many as there is room for."""
    across = (right - left) / len(names)
    for c, name in enumerate(names):
        x = left + across * (c + 0.5)
        if across < 46:
            if c % ceil((width(str(len(names))) + 2) / across) == 0:
                sheet.write(x, top - 8, str(c + 1), side="center")
            continue
        for j, line in enumerate(reversed(two_lines(name, across - 4))):
            sheet.write(x, top - 8 - 11 * j, line, side="center")


def _grid(
    sheet: Sheet, cells: Floats, left: float, top: float, step: float, shades: str, norm: Normalize, form: str
) -> None:
    painted = colormaps[shades](norm(cells))
    _paint(sheet, painted, left, top, WIDTH - MARGIN - left, step * len(cells))
    across = (WIDTH - MARGIN - left) / cells.shape[1]
    if np.isfinite(cells).sum() <= MOST_WRITTEN_CELLS and across > 22:
        dark = painted[..., :3] @ (0.3, 0.59, 0.11) < 0.53
        for row, column in np.argwhere(np.isfinite(cells)):
            x, y, ink = (
                left + across * (column + 0.5),
                top + step * (row + 0.5),
                "#ffffff" if dark[row, column] else INK,
            )
            sheet.write(x, y, format(cells[row, column], form), SMALL, "center", colour=ink)


def _scale(sheet: Sheet, left: float, top: float, shades: str, ends: tuple[str, str]) -> None:
    _paint(sheet, colormaps[shades](np.linspace(0, 1, 20)[None]), left + 20, top, 100, 8)
    sheet.write(left + 16, top + 4, ends[0], SMALL, "right")
    sheet.write(left + 124, top + 4, ends[1], SMALL)


def _paint(sheet: Sheet, colours: Floats, left: float, top: float, across: float, down: float) -> None:
    """Rectangles: an image would be blurred by the programs that papers are written in."""
    rows, columns = np.nonzero(colours[..., 3])
    wide, tall = across / colours.shape[1], down / colours.shape[0]
    boxes = np.c_[left + wide * columns, top + tall * rows, np.tile([wide + 0.2, tall + 0.2], (len(rows), 1))]
    shades, shade = np.unique(colours[rows, columns], axis=0, return_inverse=True)
    for at, each in enumerate(shades):
        sheet.boxes(boxes[shade.ravel() == at], to_hex(each))


def dendrogram(block: Dendrogram, cut_label: str) -> Sheet:
    n = len(block.leaves)
    step = min(14.0, max(PAGE / n, LEAST_STEP))
    rule, keys = Pen(INK, 1, DASHES[1]), [(name, Pen(colour(c), 3)) for c, name in enumerate(block.clusters)]
    if len(keys) > len(COLOURS):  # the colours repeat, and only the numbered bands tell the clusters apart
        keys = []
    sheet = Sheet(step * n + 40, keys + [(cut_label, rule)] * (block.cut is not None))
    left, foot = (
        _row_labels(sheet, [label for label, _ in block.leaves], sheet.top, step, 170) + 20,
        sheet.top + step * n,
    )
    _cluster_bands(sheet, [cluster for _, cluster in block.leaves], left - 16, step)
    heights = [0, block.cut or 0, *(link.height for link in block.links)]
    across, branches = Axis([min(heights), 1.03 * max(heights) or 1], left, WIDTH - 20, 0), defaultdict(list)
    for link in block.links:
        x, ys = across(link.height), [sheet.top + step * (position + 0.5) for position in link.positions]
        for y, start, cluster in zip(ys, link.heights, link.clusters, strict=True):
            branches[cluster].append([(across(start), y), (x, y)])
        branches[link.clusters[0] if len(set(link.clusters)) == 1 else -1].append([(x, y) for y in ys])
    for cluster, lines in branches.items():
        sheet.lines(lines, Pen(colour(cluster), 1.2))
    if block.cut is not None:
        sheet.lines([[(across(block.cut), y) for y in (sheet.top, foot)]], rule)
    across.along_foot(sheet, foot, block.axis_label)
    return sheet


def _cluster_bands(sheet: Sheet, clusters: list[int], left: float, step: float) -> None:
    """A numbered band beside each run of leaves, so that colour is not the only cue."""
    y = sheet.top
    for cluster, run in groupby(clusters):
        down = step * len(list(run))
        if cluster >= 0:
            sheet.boxes([(left, y + 0.5, 13, down - 1)], colour(cluster), 0.3)
            sheet.write(left + 6.5, y + down / 2, str(cluster + 1), SMALL, "center")
        y += down
