"""The language and the colours in use."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from textual.dom import DOMNode
from textual.theme import Theme

from wizard.locales import Language, say


class Colours(NamedTuple):
    text: str
    aside: str
    rule: str
    accent: str
    good: str
    caution: str
    bad: str
    ground: str
    panel: str
    cursor: str
    clusters: tuple[str, ...]


# The clusters' hues are Okabe and Ito's colour-blind safe set, darkened where the ground is light.
DARK = Colours(
    "#e3e7ee", "#98a2b3", "#4b5566", "#6cb8f0", "#4cc9a0", "#f0b849", "#ff8a65", "#14181f", "#222936", "#27405c",
    ("#56b4e9", "#e69f00", "#1fbf92", "#de8cba", "#f0e442", "#f0742a", "#7f92f5", "#c8c8c8"),
)  # fmt: skip
LIGHT = Colours(
    "#1d2430", "#5a6474", "#aab3c0", "#0b62a8", "#00734f", "#8f5c00", "#b93c0c", "#fbfbf9", "#e9ecf1", "#d3e6f8",
    ("#0072b2", "#a86f00", "#00805d", "#b04a86", "#6e6a00", "#c44e00", "#4b3fb5", "#444444"),
)  # fmt: skip
CLUSTER_MARKS = "123456789" + ascii_uppercase + ascii_uppercase.lower()


@dataclass(frozen=True)
class Look:
    language: Language
    dark: bool = True

    def __call__(self, key: str, /, **values: Any) -> str:
        """The sentence `tui.key`."""
        return say(f"tui.{key}", self.language, **values)

    @property
    def ink(self) -> Colours:
        return DARK if self.dark else LIGHT

    def cluster(self, number: int) -> str:
        return self.ink.aside if number < 0 else self.ink.clusters[number % len(self.ink.clusters)]

    def theme(self) -> Theme:
        ink = self.ink
        variables = {
            "rule": ink.rule,
            "cursor": ink.cursor,
            "border": ink.accent,
            "border-blurred": ink.rule,
            "block-cursor-background": ink.cursor,
            "block-cursor-foreground": ink.text,
            "block-cursor-text-style": "none",
            "scrollbar": ink.rule,
            "scrollbar-background": ink.ground,
            "scrollbar-corner-color": ink.ground,
        }
        return Theme(
            "wizard-dark" if self.dark else "wizard-light",
            primary=ink.accent,
            accent=ink.accent,
            foreground=ink.text,
            background=ink.ground,
            surface=ink.ground,
            panel=ink.panel,
            success=ink.good,
            warning=ink.caution,
            error=ink.bad,
            dark=self.dark,
            variables=variables,
        )


def cluster_mark(number: int) -> str:
    """One cell that tells a cluster without its colour."""
    return "·" if number < 0 else CLUSTER_MARKS[number % len(CLUSTER_MARKS)]


class Worded(DOMNode):
    """A screen or widget that is drawn again when the language or the colours change."""

    @property
    def look(self) -> Look:
        return self.app.look  # type: ignore[attr-defined]

    def reword(self) -> None:
        self.refresh(layout=True)

    def words(self) -> str:
        """What it says, so that the glossary can begin with those terms."""
        return ""
