import math

import pytest
from rich.cells import cell_len

from wizard.report import blocks
from wizard.tui.lines import wrap
from wizard.tui.look import Look
from wizard.tui.page import page
from wizard.tui.plots.canvas import Canvas

NAN = math.nan
NAMES = ["身長[cm]", "[/]"]
FIGURES = [
    blocks.Curve("t", "k", "y", [blocks.Line(name, [1, 2, 3], [5e12, NAN, 5e12]) for name in NAMES], mark=1),
    blocks.Histograms("t", [(NAMES[0], [("はい", 0), ("いいえ", 0)]), (NAMES[1], [(f"{n}–{n}", n) for n in range(8)])]),
    blocks.Profile("t", "z", NAMES, ["a", "b"], *[[[1.0, NAN], [1.0, -2.0]]] * 3),
    blocks.Heatmap("t", [(name, "はい") for name in NAMES], ["a", "b"], [[0.0, NAN], [1.0, 0.5]]),
    blocks.Scatter("t", "x", "y", [1e-9, 2e-9], [0, 0], [0, -1], NAMES, [blocks.Line("fit", [0, 1], [0, 1e12])]),
    blocks.Dendrogram("t", "h", [(NAMES[0], 0), (NAMES[1], 1)], [blocks.Link((0, 1), (0, 0), 0, (0, 1))], NAMES, 0),
]


def drawn(block, width=60, height=12):
    return [line.plain for line in page([block], width, height, Look("ja"))]


@pytest.mark.parametrize("width", [40, 77, 200])
@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: type(figure).__name__)
def test_awkward_figures_fit_their_width_and_keep_their_names(figure, width):
    lines = drawn(figure, width)
    assert max(map(cell_len, lines)) <= width
    assert all(name in "\n".join(lines) for name in NAMES)


def test_a_curve_has_its_lowest_point_on_the_mark():
    lines = drawn(blocks.Curve("", "k", "", [blocks.Line("BIC", [1, 2, 3], [30, 10, 20])], mark=2))[1:]
    lowest = [line for line in lines if "●" in line][-1]
    assert lowest.index("●") == lines[0].index("┊") == lines[-1].index("2")
    assert lowest.startswith("10")


def test_a_narrow_page_wraps_a_tables_prose_but_never_its_digits():
    number = blocks.Number(1, "-1,234,567,890.123")
    lines = drawn(blocks.Table("t", ["x"] * 6, [["word " * 20, *[number] * 5]]), 40)
    assert lines[3].count(number.text) == 5
    assert len(lines) > 6


def test_japanese_fills_its_lines_and_never_begins_one_with_punctuation():
    text = "47 行と 100 行に満たないため、モデルを仮定せずに全体を見渡せる樹形図が適しています。"
    for width in range(14, 60):
        lines = [line.plain for line in wrap(text, width)]
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(width - 7 <= cell_len(line) <= width for line in lines[:-1])
        assert not any(line[0] in "、。" for line in lines)


def test_covering_half_a_wide_character_keeps_the_row_aligned():
    canvas = Canvas(7, 1)
    canvas.write(0, 0, "東京都庁")
    canvas.write(1, 0, "xy")
    assert canvas.lines()[0].plain == " xy 都 "
