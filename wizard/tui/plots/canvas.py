"""A grid of terminal cells that takes text, ruled lines and braille dots."""

from itertools import groupby

from rich.cells import split_graphemes
from rich.text import Text

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"
DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
BRAILLE = 0x2800


class Canvas:
    """What is drawn later covers what was there; anything outside the grid is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", "")] * width for _ in range(height)]
        self._joints: dict[tuple[int, int], int] = {}
        self._dots: dict[tuple[int, int], int] = {}

    def is_blank(self, x: int, y: int, width: int = 1) -> bool:
        return 0 <= x <= self.width - width and all(cell[0] == " " for cell in self._cells[y][x : x + width])

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        for start, end, cells in split_graphemes(text)[0]:
            self._put(x, y, text[start:end], style, cells)
            x += cells

    def rule(self, start: tuple[int, int], end: tuple[int, int], style: str) -> None:
        """A level or upright line, which joins any other that it meets."""
        (left, top), (right, bottom) = sorted((start, end))
        for x in range(left, right + 1):
            for y in range(top, bottom + 1):
                ways = UP * (y > top) | DOWN * (y < bottom) | LEFT * (x > left) | RIGHT * (x < right)
                if ways:
                    self._joints[x, y] = self._joints.get((x, y), 0) | ways
                    self._put(x, y, JOINTS[self._joints[x, y]], style)

    def stroke(self, start: tuple[float, float], end: tuple[float, float], style: str) -> None:
        """A line of dots between two places, given in cells."""
        steps = int(max(2 * abs(end[0] - start[0]), 4 * abs(end[1] - start[1]))) + 1
        for step in range(steps + 1):
            x, across = divmod(int(2 * (start[0] + (end[0] - start[0]) * step / steps + 0.5)), 2)
            y, down = divmod(int(4 * (start[1] + (end[1] - start[1]) * step / steps + 0.5)), 4)
            self._dots[x, y] = self._dots.get((x, y), 0) | DOTS[across][down]
            self._put(x, y, chr(BRAILLE + self._dots[x, y]), style)

    def lines(self) -> list[Text]:
        runs = (groupby(row, key=lambda cell: cell[1]) for row in self._cells)
        return [Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in row)) for row in runs]

    def _put(self, x: int, y: int, glyph: str, style: str, cells: int = 1) -> None:
        if not (cells and 0 <= x <= self.width - cells and 0 <= y < self.height):
            return
        row = self._cells[y]
        # The second cell of a wide character is empty. Covering either half removes the other.
        if not row[x][0]:
            row[x - 1] = (" ", "")
        if x + cells < self.width and not row[x + cells][0]:
            row[x + cells] = (" ", "")
        row[x : x + cells] = [(glyph, style), *[("", style)] * (cells - 1)]
