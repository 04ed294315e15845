"""The blocks that are words and numbers, as Rich renderables."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from wizard.report.blocks import MARKS, Bullets, Command, Paragraph, Table, text_of

TextBlock = Paragraph | Bullets | Command | Table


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
    for heading, numeric in zip(block.header, block.numeric, strict=True):
        table.add_column(Text(heading), justify="right" if numeric else "left", overflow="fold")
    for index, row in enumerate(block.rows):
        cells = (Text(text_of(cell)) for cell in row)
        table.add_row(*cells, style="bold" if index == block.marked else None)
    return Group(Text(block.title, "bold"), table)
