"""The blocks that are words and numbers, as Rich renderables. The command line prints them too."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from wizard.report.blocks import Bullets, Command, Number, Paragraph, Table

TextBlock = Paragraph | Bullets | Command | Table
MARKS = {"good": "✓", "caution": "△", "bad": "✗"}


def renderable(block: TextBlock) -> RenderableType:
    match block:
        case Paragraph():
            return Text(block.text, "dim" if block.tone == "aside" else "")
        case Command():
            return Text(f"  {block.text}", "bold")
        case Bullets():
            grid = Grid.grid(padding=(0, 1))
            for item in block.items:
                grid.add_row(MARKS.get(item.tone, "•"), Text(item.text))
            return Group(Text(block.title, "bold"), grid) if block.title else grid
    table = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(block.header):
        numeric = any(isinstance(row[index], Number) for row in block.rows)
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for index, row in enumerate(block.rows):
        cells = (Text(cell.text if isinstance(cell, Number) else cell) for cell in row)
        table.add_row(*cells, style="bold" if index == block.marked else None)
    return Group(Text(block.title, "bold"), table)
