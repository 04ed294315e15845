"""The pieces that a section is made of, already in one language. The screen and the report each draw all of them.

Every string may hold a user's text, and must stay text. Clusters are numbered from 0 here, and -1 is none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["plain", "aside", "good", "caution", "bad"]


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Bullets:
    title: str
    items: Sequence[Paragraph]


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Number:
    """A cell that is shown as `text`, and that a spreadsheet gets as `value`."""

    value: float | None
    text: str
    shade: int = field(default=0, kw_only=True)  # from -2, far below the total, to 2, far above
    letters: str = field(default="", kw_only=True)  # of the columns that it exceeds by more than chance


@dataclass(frozen=True)
class Interval(Number):
    """One cell on a page, and two in a spreadsheet."""

    ends: tuple[Number, Number]


Cell = str | Number
SHADE_MARKS = {-2: "▼", -1: "▽", 1: "△", 2: "▲"}
SHADES = {-2: "#9ecae9", -1: "#dcecf7", 1: "#fde6cf", 2: "#f8bd8b"}
MARKS = {"good": "✓", "caution": "△", "bad": "✗"}
# Okabe and Ito's colours, with wine for their yellow
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#000000")


def text_of(cell: Cell) -> str:
    """With its letters, and the mark of its shade, so that colour is not the only cue."""
    if isinstance(cell, str):
        return cell
    return SHADE_MARKS.get(cell.shade, "") + cell.text + (cell.letters and f" {cell.letters}")


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: int | None = None  # the row that was chosen

    @property
    def numeric(self) -> list[bool]:
        return [any(isinstance(row[j], Number) for row in self.rows) for j in range(len(self.header))]


@dataclass(frozen=True)
class Card:
    cluster: int
    title: str
    size: str
    parts: Sequence[tuple[str, Sequence[str]]]  # each a heading and its sentences


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]


@dataclass(frozen=True)
class Sizes:
    title: str
    clusters: Sequence[str]
    shares: Sequence[float]
    texts: Sequence[str]


@dataclass(frozen=True)
class Line:
    name: str
    x: Sequence[float]
    y: Sequence[float]
    cluster: int | None = None  # draw it in this cluster's colour


@dataclass(frozen=True)
class Curve:
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]
    whole_x: bool = True  # x is a number of clusters, and each point is marked
    mark: float | None = None  # an x to point out,
    mark_label: str = ""  # and why


@dataclass(frozen=True)
class Histograms:
    title: str
    panels: Sequence[tuple[str, Sequence[tuple[str, int]]]]  # a variable, and the label and count of each bar


@dataclass(frozen=True)
class Profile:
    """Each cluster's means and their intervals, by cluster and then by variable; NaN where unknown."""

    title: str
    axis_label: str
    variables: Sequence[str]
    clusters: Sequence[str]
    means: Sequence[Sequence[float]]
    low: Sequence[Sequence[float]]
    high: Sequence[Sequence[float]]


@dataclass(frozen=True)
class Heatmap:
    """Shares from 0 to 1 by row and then by cluster; NaN where unknown."""

    title: str
    rows: Sequence[tuple[str, str]]  # a variable and one of its levels
    clusters: Sequence[str]
    shares: Sequence[Sequence[float]]


@dataclass(frozen=True)
class Scatter:
    title: str
    x_label: str
    y_label: str
    x: Sequence[float]
    y: Sequence[float]
    cluster: Sequence[int]
    clusters: Sequence[str]
    lines: Sequence[Line] = ()


@dataclass(frozen=True)
class Link:
    """Joins two branches at `height`. Leaf i stands at position i, and a link midway between its branches."""

    positions: tuple[float, float]
    heights: tuple[float, float]  # where each branch starts; may be above `height` in an inverted tree
    height: float
    clusters: tuple[int, int]  # of each branch; the link itself belongs to a cluster if both do


@dataclass(frozen=True)
class Dendrogram:
    title: str
    axis_label: str
    leaves: Sequence[tuple[str, int]]  # the label and cluster of each, in order; a leaf may stand for several rows
    links: Sequence[Link]  # children before parents
    clusters: Sequence[str]
    cut: float | None


@dataclass(frozen=True)
class Box:
    """`position` is the centre, from 0 to the map's `width` - 1. Boxes of one layer are at least 1 apart."""

    id: str
    label: str
    kind: str  # start, option, or the kind of its node
    layer: int
    position: float
    visited: bool
    current: bool


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    back: bool  # it does not lead to a lower layer
    taken: bool
    label: str = ""


@dataclass(frozen=True)
class FlowMap:
    """The boxes run from the top layer down, and from left to right. They stay put as the walk goes on."""

    boxes: tuple[Box, ...]
    edges: tuple[Edge, ...]
    route: tuple[str, ...]  # the boxes passed, in order, with repeats
    layers: int
    width: int
    finding: str = ""  # what the clusters turned out to be, to stand beside the box that ends the analysis


Figure = Sizes | Curve | Histograms | Profile | Heatmap | Scatter | Dendrogram
Block = Paragraph | Bullets | Command | Table | Cards | Figure


APPENDIX = "appendix"  # the id of the section that ends the client's part of a report


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]
