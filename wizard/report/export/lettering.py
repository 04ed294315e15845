"""Text on slides: how much room it takes, its language, and the markup that python-pptx has no call for."""

import re
from collections.abc import Callable
from math import ceil
from typing import Any

from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Pt
from rich.cells import cell_len

from wizard.locales import printable

JAPANESE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
# Where a line may end: after a space, or after a Japanese character, which keeps its brackets and stops.
WORD = re.compile(
    r"[「（]*(?:[\u3040-\u30ff\u3400-\u9fff]|[^\s「（\u3040-\u30ff\u3400-\u9fff]{1,20})[」）、。ー]*\s*|.", re.DOTALL
)
CELL, LINE = 0.54, 1.25  # the width of a narrow letter, with some slack for wrapping, and a line's height; in ems
INSETS = 15  # points that a box or a cell keeps free at its sides


def text_width(text: str, size: float) -> float:
    return max(map(cell_len, text.split("\n"))) * CELL * size


def text_height(text: str, size: float, width: float) -> float:
    """An estimate, in points: the reader's fonts are not known here."""
    lines = (ceil(text_width(line, size) / max(width - INSETS, size)) for line in text.split("\n"))
    return LINE * size * max(sum(lines), 1)


def broken(text: str, size: float, width: float) -> str:
    """With " \\n" where a line is full. A chart does not always wrap its labels, and is then squeezed to hold them."""
    most = max(int((width - INSETS) / (CELL * size)), 4)
    lines = [""]
    for word in WORD.findall(text):
        if cell_len(lines[-1] + word.rstrip(" \n")) > most and lines[-1]:
            lines[-1:] = [f"{lines[-1].rstrip()} \n", ""]
        lines[-1] += word
        if word.endswith("\n"):
            lines.append("")
    return "".join(lines)


def fitting(largest: float, smallest: float, fits: Callable[[float], bool]) -> float:
    """The largest type size that fits, going down by whole points; or else the smallest."""
    return next((size for size in range(round(largest), round(smallest), -1) if fits(size)), round(smallest))


def write(paragraph: Any, text: str, size: float | None = None, bold: bool | None = None) -> Any:
    """Add a run, and give it. Whatever is not set here, it takes from the template."""
    run = paragraph.add_run()
    run.text, run.font.bold = printable(text), bold
    if size:
        run.font.size = Pt(size)
    set_language(run.font, text)
    return run


def set_language(font: Any, text: str) -> None:
    """Unless it is told that the text is Japanese, PowerPoint may draw the Chinese forms of its characters."""
    font._rPr.set("lang", "ja-JP" if JAPANESE.search(text) else "en-US")


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(tag)
    made.attrib.update({name: str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def theme_fill(colour: str, *changes: Any) -> Any:
    """A solid fill in one of the theme's colours, such as `accent1`."""
    return element("a:solidFill", element("a:schemeClr", *changes, val=colour))
