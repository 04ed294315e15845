"""The pieces that a section is made of, already in one language. The screen and the report each draw all of them.

Every string may hold a user's text, and must stay text. Clusters are numbered from 0 here, and -1 is none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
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


Cell = str | Number


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    marked: int | None = None  # the row that was chosen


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


Figure = Curve | Histograms | Profile | Heatmap | Scatter | Dendrogram
Block = Paragraph | Bullets | Command | Table | Figure


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Block]
