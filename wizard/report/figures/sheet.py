"""A figure laid out by hand, in points from its top left corner, so that it is drawn only once for each format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from matplotlib.transforms import Affine2D

from wizard.report.blocks import COLOURS
from wizard.report.figures.lettering import SIZE, drawable, families_for, fitted, width

WIDTH = 520.0
MARGIN = 8.0
LINE = 14.0
INK, GREY, FAINT, ACCENT, PALE = "#1f2933", "#66717e", "#d9dee4", "#0b5c8f", "#e1eff8"
# With the eight colours, these give 56 different pairs.
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":")


def colour(cluster: int) -> str:
    return COLOURS[cluster % len(COLOURS)] if cluster >= 0 else GREY


def marked(cluster: int) -> dict[str, Any]:
    return {"color": colour(cluster), "marker": MARKERS[cluster % len(MARKERS)] if cluster >= 0 else "o"}


@dataclass(frozen=True)
class Key:
    """An entry of a legend, with the properties of its Line2D."""

    label: str
    style: dict[str, Any]


class Sheet:
    """The legend runs across the top, and `height` is what lies below it, from `top` down."""

    def __init__(self, height: float, keys: Sequence[Key] = (), across: float = WIDTH) -> None:
        places, x, y = [], MARGIN, MARGIN + LINE / 2
        for key in keys:
            label = fitted(key.label, across / 2 - 50)
            needed = 26 + width(label) + 14
            if x + needed > across:
                x, y = MARGIN, y + LINE
            places.append((x, y, label))
            x += needed
        self.top = y + LINE if keys else MARGIN
        self.width, self.height = across, self.top + height
        self.figure = Figure((self.width / 72, self.height / 72))
        self.points = Affine2D().scale(1 / 72, -1 / 72).translate(0, self.height / 72) + self.figure.dpi_scale_trans
        for key, (x, y, label) in zip(keys, places, strict=True):
            self.figure.add_artist(
                Line2D([x, x + 11, x + 22], [y] * 3, markevery=[1], transform=self.points, **key.style)
            )
            self.write(x + 26, y, label)

    def write(self, x: float, y: float, text: str, size: float = SIZE, ha: str = "left", **style: Any) -> None:
        style = {"va": "center_baseline", "color": INK, "family": families_for(text), **style}
        self.figure.text(x, y, drawable(text), size=size, ha=ha, transform=self.points, **style)

    def add(self, collection: Collection) -> None:
        collection.set_transform(self.points)
        self.figure.add_artist(collection)

    def axes(self, left: float, top: float, across: float, down: float) -> Axes:
        bottom = self.height - top - down
        axes = self.figure.add_axes((left / self.width, bottom / self.height, across / self.width, down / self.height))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(ScalarFormatter(useOffset=False))
        return axes

    def plot_area(self, x_label: str, y_label: str) -> Axes:
        """Axes that fill the sheet, with room for the widest numbers that matplotlib writes."""
        left, down = 68.0, self.height - self.top - 46
        axes = self.axes(left, self.top + 8, self.width - left - 24, down)
        self.label_x(left, self.width - left - 24, x_label)
        self.write(MARGIN + 4, self.top + 8 + down / 2, fitted(y_label, down), ha="center", va="center", rotation=90)
        return axes

    def label_x(self, left: float, across: float, label: str) -> None:
        self.write(left + across / 2, self.height - 11, fitted(label, across), ha="center")


def label_room(labels: Sequence[str], most: float, size: float = SIZE) -> float:
    return min(max((width(label[:200], size) for label in labels), default=0), most)
