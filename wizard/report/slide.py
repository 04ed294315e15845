"""What a slide holds, already in one language. As in a block, every string may hold a user's text."""

from collections.abc import Sequence
from dataclasses import dataclass

from wizard.report.blocks import Figure, Table

Part = tuple[str, Sequence[str]]  # a heading, which may be empty, and its sentences


@dataclass(frozen=True)
class Bars:
    """A bar chart of shares; or, with an `axis`, of distances to either side of 0."""

    title: str
    labels: Sequence[str]
    values: Sequence[float]
    clusters: Sequence[int]  # whose colour each bar has
    texts: Sequence[str] = ()  # shown in place of the shares
    axis: str = ""


@dataclass(frozen=True)
class Slide:
    title: str
    exhibit: Bars | Table | Figure | None = None
    parts: Sequence[Part] = ()  # beside the exhibit
    footnote: str = ""
    spoken: Sequence[str] = ()  # the speaker's notes
