"""Laying text out in terminal cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells
from rich.text import Text

# Rich and Textual break lines only at spaces, which Japanese does not have.
WIDE = "\u3000-\u9fff\uff00-\uffef"
UNBROKEN = re.compile(
    rf"[「『（]*(?:k = \d+[.,]?|[ァ-ヶー]+|[^\s{WIDE}]+|[{WIDE}])[、。，」』）？！：…ゃゅょっ]*\s*|\s+"
)


def wrap(text: str, width: int, style: str = "") -> list[Text]:
    width, lines = max(width, 2), []
    for paragraph in text.split("\n"):
        line = ""
        for word in UNBROKEN.findall(paragraph):
            if line and cell_len(line + word.rstrip()) > width:
                lines.append(line)
                line = ""
            line += word
            if cell_len(line.rstrip()) > width:
                *whole, line = chop_cells(line, width)
                lines += whole
        lines.append(line)
    return [Text.assemble((line.rstrip(), style)) for line in lines]


def hang(mark: Text, lines: Sequence[Text]) -> list[Text]:
    """The lines indented, with `mark` before the first."""
    return [Text.assemble(" " * mark.cell_len if row else mark, line) for row, line in enumerate(lines)]


def clip(text: str, width: int) -> str:
    clipped = Text(text)
    clipped.truncate(max(width, 1), overflow="ellipsis")
    return clipped.plain


def pad(text: str, width: int, right: bool = False) -> str:
    """Exactly `width` cells."""
    text = clip(text, width)
    space = " " * (width - cell_len(text))
    return space + text if right else text + space


def widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts), default=0)


def beside(columns: Sequence[Sequence[Text]], widths: Sequence[int], gap: int = 2) -> list[Text]:
    lines = []
    for parts in zip_longest(*columns, fillvalue=Text()):
        padded = (
            Text.assemble(part, " " * (width - part.cell_len)) for part, width in zip(parts, widths, strict=False)
        )
        lines.append(Text(" " * gap).join(padded))
    return lines


def flow(items: Iterable[Text], width: int, gap: int = 2) -> list[Text]:
    """As many items to a line as fit."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * gap, item)
        else:
            lines.append(item)
    return lines
