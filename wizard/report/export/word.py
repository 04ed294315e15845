"""The whole report as a Word document. Tables and figures are set in APA's style."""

from io import BytesIO
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from wizard.analysis.walk import Walk
from wizard.locales import Language, printable, say
from wizard.report.blocks import (
    MARKS,
    SHADES,
    Bullets,
    Cards,
    Command,
    Figure,
    FlowMap,
    Number,
    Paragraph,
    Table,
    text_of,
)
from wizard.report.documents import with_route
from wizard.report.figures.drawing import png, raster, sheet_of
from wizard.report.folder import stamp
from wizard.report.tables import column_shares, pieces, without_repeats
from wizard.report.views.sections import report_sections

CELLS_ACROSS, WHOLE_ROWS = 125, 16  # a table of so few rows stays on one page
TEXT_WIDTH, TALLEST_FIGURE = 170, 215  # mm


def content(walk: Walk, language: Language) -> bytes:
    pages = _Pages(language)
    pages.document.add_heading(say("report.title", language), 0)
    pages.document.add_paragraph(printable(walk.request.table.name))
    for part in with_route(walk, report_sections(walk, language), language):
        pages.document.add_heading(part.section.title, 1)
        for block in part.blocks:
            pages.add(block)
    pages.document.core_properties.identifier = stamp(walk)
    pages.document.save(buffer := BytesIO())
    return buffer.getvalue()


class _Pages:
    def __init__(self, language: Language) -> None:
        self.document, self.language, self.numbers = Document(), language, {"table": 0, "figure": 0}
        page = self.document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm((210 - TEXT_WIDTH) / 2)
        normal = self.document.styles["Normal"]
        normal.font.name, normal.font.size, normal.paragraph_format.space_after = "Calibri", Pt(10), Pt(4)
        normal.element.rPr.rFonts.set(qn("w:eastAsia"), "Yu Gothic")
        normal.element.rPr.append(_element("lang", eastAsia="ja-JP"))
        self.cell_style = self.document.styles["No Spacing"]
        self.cell_style.base_style, self.cell_style.font.size = normal, Pt(8)
        about = self.document.core_properties
        about.author, about.comments, about.title = "", "", say("report.title", language)

    def add(self, block: object) -> None:
        document = self.document
        match block:
            case Paragraph():
                paragraph = document.add_paragraph()
                if block.tone == "aside":
                    note = paragraph.add_run(say("report.note", self.language) + " ")
                    note.italic, note.font.size = self.language == "en", Pt(8.5)
                run = paragraph.add_run(printable(block.text))
                run.font.size, run.bold = Pt(8.5) if block.tone == "aside" else None, block.tone in MARKS
            case Command():
                document.add_paragraph().add_run(block.text).font.name = "Consolas"
            case Bullets():
                if block.title:
                    document.add_heading(printable(block.title), 2)
                for item in block.items:
                    document.add_paragraph(f"{MARKS.get(item.tone, '')} {printable(item.text)}".strip(), "List Bullet")
            case Cards():
                self._cards(block)
            case Table():
                self._caption("table", block.title)
                for piece in pieces(block, CELLS_ACROSS):
                    self._table(without_repeats(piece))
            case _ if isinstance(block, Figure | FlowMap):
                self._caption(
                    "figure", say("report.flowchart", self.language) if isinstance(block, FlowMap) else block.title
                )
                picture = document.add_picture(
                    BytesIO(png(raster(sheet_of(block, self.language)))), width=Mm(TEXT_WIDTH)
                )
                scale = min(Mm(TALLEST_FIGURE) / picture.height, 1)
                picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)

    def _cards(self, cards: Cards) -> None:
        for card in cards.cards:
            self.document.add_heading(printable(f"{card.title} — {card.size}"), 3)
            for heading, sentences in card.parts:
                paragraph = self.document.add_paragraph()
                paragraph.paragraph_format.space_after = Pt(1)
                paragraph.add_run(heading).font.color.rgb = RGBColor(0x56, 0x61, 0x6E)
                paragraph.add_run("".join(f"\n{printable(sentence)}" for sentence in sentences))

    def _caption(self, kind: str, title: str) -> None:
        self.numbers[kind] += 1
        paragraph = self.document.add_paragraph()
        paragraph.paragraph_format.keep_with_next, paragraph.paragraph_format.space_before = True, Pt(10)
        paragraph.add_run(say(f"report.{kind}", self.language, number=self.numbers[kind]) + "\n").bold = True
        paragraph.add_run(printable(title)).italic = self.language == "en"

    def _table(self, table: Table) -> None:
        """Ruled only above, below and under the headings."""
        grid, numeric = self.document.add_table(len(table.rows) + 1, len(table.header)), table.numeric
        grid.autofit, widths = False, [Mm(TEXT_WIDTH * share) for share in column_shares(table)]
        grid._tbl.tblPr.insert_element_before(margins := _element("tblCellMar"), "w:tblLook")
        margins.extend(_element(side, w="40", type="dxa") for side in ("left", "right"))
        for column, width in zip(grid.columns, widths, strict=True):
            column.width = width
        for at, (row, cells) in enumerate(zip(grid.rows, [table.header, *table.rows], strict=True)):
            row._tr.get_or_add_trPr().extend(map(_element, ["cantSplit", *["tblHeader"] * (at == 0)]))
            for place, cell, width, right in zip(row.cells, cells, widths, numeric, strict=True):
                place.width, paragraph = width, place.paragraphs[0]
                paragraph._p.style = self.cell_style.style_id  # by name, it would be sought again for every cell
                paragraph.paragraph_format.keep_with_next = len(table.rows) <= WHOLE_ROWS or None
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if right else None
                paragraph.add_run(printable(text_of(cell))).bold = at - 1 == table.marked or None
                if sides := ["top"] * (at == 0) + ["bottom"] * (at in (0, len(table.rows))):
                    place._tc.get_or_add_tcPr().append(borders := _element("tcBorders"))
                    borders.extend(_element(side, val="single", sz="6") for side in sides)
                if isinstance(cell, Number) and cell.shade:
                    place._tc.get_or_add_tcPr().append(_element("shd", val="clear", fill=SHADES[cell.shade][1:]))
        self.document.add_paragraph(style=self.cell_style)


def _element(name: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
