"""A section's blocks as lines of a given width. Only a table may come out wider."""

from collections.abc import Callable, Iterable
from typing import Any

from rich.text import Text

from wizard.report import blocks
from wizard.report.blocks import MARKS, Block, Bullets, Card, Cards, Command, Paragraph, Table, text_of
from wizard.tui.lines import beside, hang, pad, widest, wrap
from wizard.tui.look import Look
from wizard.tui.plots import bars, points, tree

NARROWEST_PROSE = 16
TALLEST_FIGURE = 18
FIGURES: dict[type, Callable[[Any, int, int, Look], list[Text]]] = {
    blocks.Sizes: bars.sizes,
    blocks.Curve: points.curve,
    blocks.Scatter: points.scatter,
    blocks.Histograms: bars.histograms,
    blocks.Profile: bars.profile,
    blocks.Heatmap: bars.heatmap,
    blocks.Dendrogram: tree.dendrogram,
}


def page(content: Iterable[Block], width: int, height: int, look: Look) -> list[Text]:
    lines: list[Text] = []
    for block in content:
        lines += [*_block(block, width, min(height, TALLEST_FIGURE), look), Text()]
    return lines[:-1]


def _block(block: Block, width: int, height: int, look: Look) -> list[Text]:
    match block:
        case Paragraph() if block.tone in MARKS:
            return _bullet(block, width, look)
        case Paragraph():
            return wrap(block.text, width, look.ink.aside if block.tone == "aside" else "")
        case Command():
            return [Text.assemble("  ", (block.text, "bold"))]
        case Bullets():
            title = wrap(block.title, width, "bold") if block.title else []
            return title + [line for item in block.items for line in _bullet(item, width, look)]
        case Cards():
            return [line for card in block.cards for line in (*_card(card, width, look), Text())][:-1]
        case Table():
            return wrap(block.title, width, "bold") + _table(block, width, look)
    return FIGURES[type(block)](block, width, height, look)


def _card(card: Card, width: int, look: Look) -> list[Text]:
    lines = wrap(f"{card.title} — {card.size}", width, f"bold {look.cluster(card.cluster)}")
    for heading, sentences in card.parts:
        lines += wrap(heading, width, look.ink.aside)
        lines += [line for sentence in sentences for line in hang(Text("  "), wrap(sentence, width - 2))]
    return lines


def _bullet(item: Paragraph, width: int, look: Look) -> list[Text]:
    ink = getattr(look.ink, item.tone, look.ink.accent)
    return hang(Text.assemble((MARKS.get(item.tone, "•"), f"bold {ink}"), " "), wrap(item.text, width - 2))


def _table(table: Table, width: int, look: Look) -> list[Text]:
    """Prose wraps to help the table fit. Numbers never do."""
    texts = [list(map(text_of, row)) for row in table.rows]
    columns = range(len(table.header))
    numeric = table.numeric
    bodies = [widest(row[c] for row in texts) for c in columns]
    widths = [max(bodies[c], widest([table.header[c]])) for c in columns]
    least = [max(bodies[c], 12) if numeric[c] else NARROWEST_PROSE for c in columns]
    margin = 0 if table.marked is None else 2
    for _ in range(sum(widths) + 2 * (len(widths) - 1) + margin - width):
        if loose := [c for c in columns if widths[c] > least[c]]:
            widths[max(loose, key=widths.__getitem__)] -= 1

    def row_lines(cells: Iterable[str], style: str, mark: str = "") -> list[Text]:
        wrapped = [
            [Text(pad(line.plain, widths[c], numeric[c])) for line in wrap(cell, widths[c])]
            for c, cell in enumerate(cells)
        ]
        lines = hang(Text(mark.ljust(margin)), beside(wrapped, widths))
        return [Text.assemble((line.plain, style)) for line in lines]

    lines = row_lines(table.header, look.ink.aside)
    lines.append(Text.assemble(("─" * lines[0].cell_len, look.ink.rule)))
    for index, cells in enumerate(texts):
        lines += row_lines(cells, f"bold {look.ink.good}", "▸") if index == table.marked else row_lines(cells, "")
    return lines
