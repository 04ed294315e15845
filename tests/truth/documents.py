"""What a reader is shown, from each kind of file, in one plain form."""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise

import docx
import lxml.html
import pptx


@dataclass
class Card:
    cluster: int
    name: str
    size: str
    lines: list[str] = field(default_factory=list)  # headings and sentences


@dataclass
class Document:
    name: str
    lines: list[str] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    tables: list[tuple[str, list[str], list[list[str]]]] = field(default_factory=list)  # title, header and rows
    charts: list[tuple[str, list[str], list[list[float]]]] = field(default_factory=list)  # title, labels and series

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
        return [*self.lines, *on_cards, *cells, *(label for _, labels, _ in self.charts for label in labels)]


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
    found = Document(path.name)
    for slide in pptx.Presentation(path).slides:
        title, lines = re.sub(r" ?[(（](continued|続き)[)）]$", "", slide.shapes.title.text), []
        for shape in (each for each in slide.shapes if each != slide.shapes.title):
            if shape.has_text_frame:
                lines += [re.sub("^[•✓△✗] ", "", each.text) for each in shape.text_frame.paragraphs]
            elif getattr(shape, "has_table", False):
                found.add_table(
                    lines[-1] if lines else title, [[c.text for c in row.cells] for row in shape.table.rows]
                )
            elif getattr(shape, "has_chart", False):
                plot = shape.chart.plots[0]
                found.charts.append((title, list(plot.categories), [list(each.values) for each in plot.series]))
        if (named := re.fullmatch(r"(\d+): (.*)", title)) and found.cards and found.cards[-1].cluster == int(named[1]):
            found.cards[-1].lines += lines
        elif named:
            found.cards.append(Card(int(named[1]), named[2], lines[0], lines[1:]))
        else:
            found.lines += lines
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


def documents_in(folder):
    return [read(folder / name) for name, read in READERS.items() if (folder / name).exists()]
