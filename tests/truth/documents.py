"""What a reader is shown, from each kind of file, in one plain form."""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise

import docx
import lxml.html
import openpyxl
import pptx


@dataclass
class Card:
    cluster: int
    name: str
    size: str
    lines: list[str] = field(default_factory=list)  # headings and sentences


@dataclass
class Chart:
    title: str
    labels: list[str]
    values: list[float]
    texts: list[str]  # written beside the bars
    cluster: int | None  # whose slide it is on


@dataclass
class Document:
    name: str
    lines: list[str] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    tables: list[tuple[str, list[str], list[list[str]]]] = field(default_factory=list)  # title, header and rows
    charts: list[Chart] = field(default_factory=list)

    def add_table(self, title, grid):
        """A row that leaves its first cell blank continues the one above."""
        header, *rows = [[cell.strip() for cell in row] for row in grid]
        for before, row in pairwise(rows):
            row[0] = row[0] or before[0]
        self.tables.append((title, header, rows))

    @property
    def texts(self):
        cells = (cell for _, header, rows in self.tables for row in (header, *rows) for cell in row)
        on_cards = (line for card in self.cards for line in (card.name, card.size, *card.lines))
        return [*self.lines, *on_cards, *cells, *(label for chart in self.charts for label in chart.labels)]


def read_page(path):
    page, found = lxml.html.fromstring(path.read_text(encoding="utf-8")), Document(path.name)
    found.lines = [each.text_content() for each in page.xpath("//section/p | //section/ul/li | //footer")]
    for article in page.xpath("//article"):
        title, size, *lines = (each.text_content() for each in article)
        cluster, _, name = title.partition(" ")
        found.cards.append(Card(int(cluster), name, size, lines))
    for table in page.xpath("//table"):
        title = table.xpath("ancestor::figure/figcaption/b")[0].tail.strip()
        found.add_table(title, [[cell.text_content() for cell in row] for row in table.xpath(".//tr")])
    return found


def read_word(path):
    found, caption, card = Document(path.name), "", None
    for block in docx.Document(path).iter_inner_content():
        if isinstance(block, docx.table.Table):
            found.add_table(
                caption, [[cell.text for cell in row.tc_lst for cell in cell.p_lst] for row in block._tbl.tr_lst]
            )
        elif block.style.name == "Heading 3":
            cluster, name, size = re.fullmatch(r"\D*(\d+):? ?(.*) — (.*)", block.text).groups()
            found.cards.append(card := Card(int(cluster), name, size))
        elif block.paragraph_format.keep_with_next:
            caption, card = block.text.partition("\n")[2], None
        elif card and "\n" in block.text:
            card.lines += block.text.split("\n")
        else:
            found.lines.append(re.sub("^[✓△✗] ", "", block.text))
    return found


def read_slides(path):
    """A chart or table goes by its alternative text. A cluster's slide is a card, with the speaker's notes."""
    found = Document(path.name)
    for slide in pptx.Presentation(path).slides:
        title, lines = slide.shapes.title.text, []
        named = re.fullmatch(r"(?:Cluster|Segment|クラスタ|セグメント) (\d+)(?:: |：|$)(.*)", title)
        for shape in (each for each in slide.shapes if each != slide.shapes.title):
            about = shape.element.xpath("string(.//p:cNvPr/@descr)")
            if shape.has_text_frame and not shape.element.xpath(".//p:ph[@type='sldNum' or @type='ftr']"):
                lines += [each.text for each in shape.text_frame.paragraphs]
            elif getattr(shape, "has_table", False):
                found.add_table(about, [[cell.text for cell in row.cells] for row in shape.table.rows])
            elif getattr(shape, "has_chart", False):
                plot = shape.chart.plots[0]
                texts = shape.chart._chartSpace.xpath(".//c:dLbl//a:t/text()")
                labels = [label.replace(" \n", " ") for label in plot.categories]
                cluster = named and int(named[1])
                found.charts.append(Chart(about, labels, list(plot.series[0].values), texts, cluster))
        if named:
            spoken = slide.notes_slide.notes_text_frame.text.splitlines() if slide.has_notes_slide else []
            found.cards.append(Card(int(named[1]), named[2], lines[0], lines[1:] + spoken))
        else:
            found.lines += [title, *lines]
    return found


def read_typing_tool(path):
    """Its words and its table of points, without the formulas."""
    found, book = Document(path.name), openpyxl.load_workbook(path)
    found.lines = [cell.value for sheet in book for row in sheet for cell in row if cell.data_type == "s"]
    title, *grid = book.worksheets[2].iter_rows(min_row=4, values_only=True)
    width = len(list(filter(None, grid[0])))
    found.add_table(title[0], [["" if cell is None else str(cell) for cell in row[:width]] for row in grid])
    return found


def read_result(path):
    result, found = json.loads(path.read_bytes()), Document(path.name)
    found.lines = [*result["notices"], *(each["text"] for each in result.get("trust", {}).get("reasons", ()))]
    found.lines.append(json.dumps(result["edits"], ensure_ascii=False))
    return found


def read_screen(text):
    """A screen wide enough that no sentence is broken. A cluster's line gives its name and size."""
    found = Document("screen")
    for line in (re.sub("^[•✓△✗] ", "", each.strip()) for each in text.splitlines()):
        if named := re.fullmatch(r"(\d+): (.*) — (.*)", line):
            found.cards.append(Card(int(named[1]), named[2], named[3]))
        else:
            found.lines.append(line)
    return found


READERS = {"report.html": read_page, "report.docx": read_word, "report.pptx": read_slides, "result.json": read_result}
READERS["typing-tool.xlsx"] = read_typing_tool


def documents_in(folder):
    return [read(folder / name) for name, read in READERS.items() if (folder / name).exists()]
