"""One specimen of every kind of block, drawn by every renderer and compared with a drawing that was looked at.

After a deliberate change, run this file with APPROVE=1, and look at what changed in `approved/`.
"""

import io
import os
import re
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image
from rich.console import Console

from tests.tables import blobs
from wizard.cli.text_blocks import TextBlock, renderable
from wizard.report import blocks as b
from wizard.report.export.word import _Pages
from wizard.report.figures.drawing import raster, sheet_of, svg
from wizard.report.html import Drawn, Part, report_html
from wizard.report.views.sections import report_sections
from wizard.report.workbook import Book

APPROVED = Path(__file__).parent / "approved"
NAMES = ["1: Low spend", "2: High spend and many visits in a year", "3: Middling"]
X = np.linspace(0, 9, 12)
ENDS = b.Number(0.25, "25.0%"), b.Number(0.5, "50.0%")
LINES = [b.Line("BIC", [1, 2, 3, 4], [940, 610, 580, 600]), b.Line("AIC", [1, 2, 3, 4], [930, 590, 540, 535])]
MEANS = np.array([[-1.2, -0.4, 0.1], [1.4, 0.9, 0.15], [0.1, -0.3, np.nan]])
BOXES = [("a", "Start", "start", 0, 1), ("b", "How many rows", "check", 1, 1), ("c", "Tree", "ask", 2, 0)]
BOXES += [("d", "Mixture of normal classes", "do", 2, 1), ("e", "k-means", "option", 2, 2), ("f", "Done", "end", 3, 1)]
EDGES = [("a", "b", False, ""), ("b", "c", False, "under 100"), ("b", "d", False, "more"), ("b", "e", False, "")]
EDGES += [("c", "f", False, ""), ("d", "f", False, "lowest"), ("e", "b", True, "again"), ("c", "d", True, "")]
FIGURES = {
    "sizes": b.Sizes("Sizes", NAMES, [0.5, 0.3, 0.2], ["50 rows (50%)", "30 rows (30%)", "20 rows (20%)"]),
    "profile": b.Profile(
        "Profile", "SD", ["spend", "visits", "age"], NAMES, *(MEANS + np.c_[[0, -0.2, 0.3]][..., None]).tolist()
    ),
    "curve": b.Curve("Criterion", "k", "BIC, AIC", LINES, mark=3, mark_label="minimum"),
    "density": b.Curve("Density", "x", "Rows", [b.Line(NAMES[0], X, np.sin(X) ** 2, 0)], False, 3.1, "gap"),
    "histograms": b.Histograms(
        "Shapes", [("age", [("20–30", 4), ("30–40", 9)]), ("sex", [("Female", 7), ("Male", 6)])]
    ),
    "heatmap": b.Heatmap(
        "Answers", [("q1", "yes"), ("q1", "no"), ("q2", "a")], NAMES, [[1, 0.3, 0], [0, 0.7, 1], [0.5] * 3]
    ),
    "scale": b.Heatmap(
        "Scale", [(f"q{j}", v) for j in range(14) for v in "abc"], NAMES[:2], np.linspace(0, 1, 84).reshape(42, 2)
    ),
    "scatter": b.Scatter("Rows", "x", "y", X, X**2, [0, 1, 2, -1] * 3, NAMES, [b.Line("fit", [0, 9], [-10, 70], 1)]),
    "tree": b.Dendrogram(
        "Tree",
        "Distance",
        [("Aomori", 0), ("Iwate", 0), ("Tokyo +3", 1), ("Osaka", 2)],
        [
            b.Link((0, 1), (0, 0), 1, (0, 0)),
            b.Link((2, 3), (0, 0), 2.5, (1, 2)),
            b.Link((0.5, 2.5), (1, 2.5), 4, (0, -1)),
        ],
        NAMES,
        1.7,
    ),
    "flowchart": b.FlowMap(
        tuple(b.Box(*box, box[0] in "abdf", box[0] == "f") for box in BOXES),
        tuple(b.Edge(source, target, back, source + target in "abdf", label) for source, target, back, label in EDGES),
        tuple("abdf"),
        4,
        3,
        "Finding: 3 clusters",
    ),
}
CELLS = [
    b.Number(1234.5, "1,234.5", shade=2),
    b.Number(0.3, "30%", shade=-1, letters="AC"),
    b.Interval(None, "[25.0%, 50.0%]", ENDS),
]
TEXT = [
    b.Bullets("", [b.Paragraph("The answer."), b.Paragraph("It is tentative.", "caution")]),
    b.Paragraph("Solid.", "good"),
    b.Paragraph("A remark that runs on. " * 9, "aside"),
    b.Bullets("Why", [b.Paragraph("A check failed.", "bad")]),
    b.Command("cluster-wizard replay ."),
    b.Table(
        "Figures",
        ["Variable", *NAMES],
        [["spend", *CELLS], ["spend", b.Number(1e-5, "< 0.001"), b.Number(None, "–"), "n/a"]],
        1,
    ),
    b.Cards([b.Card(1, NAMES[1], "30 rows (30%)", [("What sets it apart", ["High spend.", "Many visits."])])]),
]


def approved(name, text):
    if os.environ.get("APPROVE"):
        (APPROVED / name).write_text(text, encoding="utf-8")
    return (APPROVED / name).read_text(encoding="utf-8")


def outline(element, depth=0):
    """The markup that says how an Office file looks: a line for each paragraph, row, cell or shape."""
    tag = element.tag.rpartition("}")[2]
    if tag in (
        "nvSpPr",
        "nvCxnSpPr",
        "style",
        "nvGraphicFramePr",
        "nvPicPr",
        "docPr",
        "sectPr",
        "blipFill",
        "axId",
        "crossAx",
    ):
        return ""
    values = " ".join(value for name, value in sorted(element.attrib.items()) if not name.endswith(("}id", "uri")))
    inner = " ".join(filter(None, [values, (element.text or "").strip(), *(outline(each) for each in element)]))
    return "\n" * (tag in ("p", "tr", "sp", "tc", "ser", "cxnSp", "catAx", "valAx")) + (
        f"{tag}({inner})" if inner else tag
    )


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_drawn_as_approved(name):
    sheet = sheet_of(FIGURES[name], "en")
    drawn = raster(sheet).convert("RGB")
    if os.environ.get("APPROVE"):
        drawn.quantize(128).save(APPROVED / f"{name}.png", optimize=True)
    expected = np.asarray(Image.open(APPROVED / f"{name}.png").convert("RGB"), int)
    assert expected.shape == (drawn.height, drawn.width, 3)
    assert (np.abs(np.asarray(drawn) - expected).max(axis=2) > 60).sum() < 25
    assert f'viewBox="0 0 {sheet.width:g}' in svg(sheet).decode()[:300]


def test_the_outlines_of_a_figure_are_as_approved():
    shapes = re.sub(r"<defs>.*</defs>", "", svg(sheet_of(FIGURES["density"], "en")).decode(), flags=re.DOTALL)
    text = re.sub(r"\.\d+", "", shapes).replace("><", ">\n<")
    assert text == approved("density.svg.txt", text)


def test_the_console_is_as_approved():
    console = Console(width=80, record=True, file=io.StringIO(), color_system="standard", force_terminal=True)
    console.print(*(renderable(block) for block in TEXT if isinstance(block, TextBlock)))
    text = console.export_text(styles=True).replace("\x1b", "␛")
    assert text == approved("console.txt", text)


def test_the_page_is_as_approved():
    drawn = [
        Drawn(name, at, b'<svg xmlns="x"><g id="a" xlink:href="#a"/></svg>', FIGURES[name])
        for at, name in enumerate(("sizes", "profile", "curve"), 1)
    ]
    page = report_html("table.csv", "1.0", [Part(b.Section("summary", "Answer", []), [*TEXT, *drawn])], "en")
    text = page[page.index("<body>") :]
    assert text == approved("page.html.txt", text)


def test_the_word_file_is_as_approved():
    pages = _Pages("en")
    for block in (*TEXT, FIGURES["curve"]):
        pages.add(block)
    styles = (pages.document.styles[name].element for name in ("Normal", "No Spacing"))
    page = pages.document.sections[0]
    text = "\n".join(
        [
            *map(outline, (pages.document.element.body, *styles)),
            str([page.page_width, page.page_height, page.top_margin]),
        ]
    )
    assert text == approved("word.txt", text)


def test_the_workbook_is_as_approved():
    book = Book("en")
    book.add_section(b.Section("summary", "Answer", TEXT))
    sheet = openpyxl.load_workbook(io.BytesIO(book.content()))["Answer"]
    lines = [
        str([round(each.width) for each in sheet.column_dimensions.values()]),
        str(sorted(map(str, sheet.merged_cells))),
    ]
    for cell in (cell for row in sheet for cell in row if cell.value is not None):
        looks = [
            cell.number_format,
            cell.font.b,
            cell.font.sz,
            cell.fill.fgColor.rgb,
            cell.border.top.style,
            cell.border.bottom.style,
        ]
        looks += [
            cell.alignment.horizontal,
            cell.alignment.vertical,
            cell.alignment.wrap_text,
            sheet.row_dimensions[cell.row].height,
        ]
        lines.append(f"{cell.coordinate} {cell.value!r} {looks}")
    text = "\n".join(lines)
    assert text == approved("workbook.txt", text)


def shape_of(block):
    """Its words and the form of its figures, whose digits the checker of claims recomputes."""
    if isinstance(block, b.Table):
        rows = [block.header, *block.rows[:3], *block.rows[3:][-1:]]
        return [f"{block.title} {block.marked}", *(" | ".join(map(b.text_of, row)) for row in rows)]
    if isinstance(block, b.Bullets):
        return [block.title, *(line for item in block.items for line in shape_of(item))]
    texts = [value for value in vars(block).values() if isinstance(value, str)]
    return [" / ".join([*texts, *(line.name for line in getattr(block, "lines", ()))])]


def test_the_sections_of_plain_tables_read_as_approved(routes, walked):
    apart = walked(blobs(30, gap=30), linkage="density", neighbours=3, k=3)
    walks = [*(routes[name] for name in ("towns", "distances", "variables", "regression", "paper", "follow-up")), apart]
    unsteady = ("shortlist", "neighbours", "reproduce", "decisions", "methods", "criterion")  # they show weaker fits
    sections = (each for walk in walks for each in report_sections(walk, "en") if each.id not in unsteady)
    lines = (line for section in sections for block in section.blocks for line in shape_of(block))
    shapes = (re.sub(r"\d", "9", re.sub(r"(?<![.\d])[-−+]?\d[\d,]*", "9", line)) for line in lines)
    text = "\n".join(dict.fromkeys(shapes))
    assert text == approved("sections.txt", text)
