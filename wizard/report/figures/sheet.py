"""A figure as a list of outlines, in points from its top left corner.

matplotlib supplies the fonts, markers, ticks and rasteriser. Its Figure and Axes are not used: they take longer to
load and draw than the analysis takes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from wizard.report.blocks import COLOURS
from wizard.report.figures.lettering import SIZE, Glyph, drawable, fitted, glyph, width

WIDTH = 520.0
MARGIN = 8.0
LINE = 14.0
SMALL = 8.0  # no text is smaller, and a sheet of the usual width prints at its own size
INK, GREY, FAINT, ACCENT, PALE = "#1f2933", "#66717e", "#d9dee4", "#0b5c8f", "#e1eff8"
MARKERS = ("o", "s", "^", "D", "v", "P", "X")  # with the eight colours, these give 56 different pairs
DASHES: tuple[tuple[float, ...], ...] = ((), (5, 2.5), (7, 2, 1.5, 2), (1.5, 2))
MIDDLE = 0.36  # of the font's size: how far the middle of a line of text lies above its baseline
Points = Any  # (n, 2)


def colour(cluster: int) -> str:
    return COLOURS[cluster % len(COLOURS)] if cluster >= 0 else GREY


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 1.4
    dashes: tuple[float, ...] = ()
    marker: str = ""
    size: float = 5.0
    alpha: float = 1.0


def marked(cluster: int, **style: Any) -> Pen:
    return Pen(colour(cluster), marker=MARKERS[cluster % len(MARKERS)] if cluster >= 0 else "o", **style)


@dataclass(frozen=True, eq=False)
class Shape:
    """With `at`, the path is stamped at each of those points."""

    path: Path
    fill: str | None = None
    pen: Pen | None = None
    alpha: float = 1.0
    at: Points | None = None


@dataclass(frozen=True, eq=False)
class Label:
    text: str
    x: float  # where its baseline starts
    y: float
    size: float
    colour: str
    upright: bool  # or it runs upwards

    @property
    def glyphs(self) -> list[tuple[Glyph, float]]:
        """Each with its distance along the baseline."""
        found = [each for each in map(glyph, self.text) if each]
        return list(zip(found, accumulate((each.advance for each in found), initial=0.0), strict=False))

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        length, above, below = width(self.text, self.size), self.size * (0.5 + MIDDLE), self.size * (0.5 - MIDDLE)
        if self.upright:
            return self.x, self.y - above, self.x + length, self.y + below
        return self.x - above, self.y - length, self.x + below, self.y


class Sheet:
    """The legend runs across the top, and `height` is what lies below it, from `top` down."""

    def __init__(self, height: float, keys: Sequence[tuple[str, Pen]] = (), across: float = WIDTH) -> None:
        self.items: list[Shape | Label] = []
        x, y = MARGIN, MARGIN + LINE / 2
        for text, pen in keys:
            label = fitted(text, across - 50)
            if x + (needed := 26 + width(label) + 14) > across and x > MARGIN:
                x, y = MARGIN, y + LINE
            self.lines([[(x, y), (x + 22, y)]], pen)
            self.marks([(x + 11, y)], pen)
            self.write(x + 26, y, label)
            x += needed
        self.top = y + LINE if keys else MARGIN
        self.width, self.height = across, self.top + height

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float = SIZE,
        side: str = "left",
        colour: str = INK,
        upright: bool = True,
        backing: str | None = None,
    ) -> None:
        """Centred across its line at (x, y), which is at its left, centre or right `side`."""
        before = width(text, size) * {"left": 0, "center": 0.5, "right": 1}[side]
        start = (x - before, y + MIDDLE * size) if upright else (x + MIDDLE * size, y + before)
        label = Label(drawable(text), *start, size, colour, upright)
        if backing:
            left, top, right, bottom = label.box
            self.boxes([(left - 1.5, top - 0.5, right - left + 3, bottom - top + 1)], backing)
        self.items.append(label)

    def lines(self, lines: Iterable[Points], pen: Pen) -> None:
        paths = [
            Path(points[np.isfinite(points).all(axis=1)]) for each in lines if len(points := np.array(each, float))
        ]
        if pen.width and (paths := [path for path in paths if len(path) > 1]):
            self.items.append(Shape(Path.make_compound_path(*paths), pen=pen, alpha=pen.alpha))

    def marks(self, points: Points, pen: Pen, hollow: str | None = None) -> None:
        """Or rings, filled with the colour `hollow` unless that is empty."""
        points = np.array(points, float).reshape(-1, 2)
        if pen.marker:
            style = MarkerStyle(pen.marker)
            path = style.get_path().transformed(style.get_transform() + Affine2D().scale(pen.size, -pen.size))
            fill, edge = (pen.colour, None) if hollow is None else (hollow or None, pen)
            self.items.append(Shape(path, fill, edge, pen.alpha, points[np.isfinite(points).all(axis=1)]))

    def polygon(self, corners: Points, fill: str, pen: Pen | None = None) -> None:
        self.items.append(Shape(Path([*corners, corners[0]], closed=True), fill, pen))

    def boxes(self, boxes: Points, fill: str, alpha: float = 1.0) -> None:
        """Each is its left, top, width and height."""
        boxes = np.array(boxes, float).reshape(-1, 1, 4)
        corners = boxes[..., :2] + boxes[..., 2:] * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        if len(corners):
            self.items.append(Shape(Path.make_compound_path_from_polys(corners), fill, alpha=alpha))


class Axis:
    """Maps the range of some values, and a margin, to the points from `start` to `end`."""

    def __init__(self, values: Any, start: float, end: float, margin: float = 0.05, whole: bool = False) -> None:
        known = np.array(values, float).ravel()
        known = known[np.isfinite(known)]
        low, high = (known.min(), known.max()) if len(known) else (0.0, 1.0)
        room = margin * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 20 or 0.5
        self.low, self.high, self.start, self.end = low - room, high + room, start, end
        locator = MaxNLocator(16 if whole else 6, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 3)
        ticks = np.array(locator.tick_values(self.low, self.high))
        self.ticks = ticks[(self.low <= ticks) & (ticks <= self.high)]

    def __call__(self, values: Any) -> Any:
        return self.start + (np.array(values, float) - self.low) / (self.high - self.low) * (self.end - self.start)

    def _labelled(self) -> Iterable[tuple[float, str]]:
        ticks = np.where(np.abs(self.ticks) < 1e-9 * (self.high - self.low), 0, self.ticks)
        return zip(self(ticks), (f"{tick:,.8g}".replace("-", "−") for tick in ticks), strict=True)

    def along_foot(self, sheet: Sheet, y: float, label: str) -> None:
        sheet.lines(
            [[(self.start, y), (self.end, y)], *([(x, y), (x, y + 3.5)] for x in self(self.ticks))], Pen(GREY, 0.8)
        )
        for x, text in self._labelled():
            sheet.write(min(x, sheet.width - width(text, SMALL) / 2 - 1), y + 11, text, SMALL, "center", GREY)
        sheet.write((self.start + self.end) / 2, sheet.height - 11, fitted(label, self.end - self.start), side="center")

    def up_the_side(self, sheet: Sheet, x: float, label: str) -> None:
        sheet.lines(
            [[(x, self.start), (x, self.end)], *([(x, y), (x - 3.5, y)] for y in self(self.ticks))], Pen(GREY, 0.8)
        )
        for y, text in self._labelled():
            sheet.write(x - 6, y, text, SMALL, "right", GREY)
        sheet.write(
            MARGIN + 4, (self.start + self.end) / 2, fitted(label, self.start - self.end), side="center", upright=False
        )


def label_room(labels: Sequence[str], most: float, size: float = SIZE) -> float:
    return min(max((width(label[:200], size) for label in labels), default=0), most)
