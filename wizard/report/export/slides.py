"""The client's part of the report as a PowerPoint deck, whose charts and tables can be edited."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from math import ceil, isfinite
from typing import Any, TypeVar

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt
from rich.cells import cell_len

from wizard.analysis.walk import Walk
from wizard.locales import Language, printable, say
from wizard.report import blocks
from wizard.report.blocks import COLOURS, MARKS, SHADES, Number, Table, text_of
from wizard.report.folder import stamp
from wizard.report.tables import column_shares, pieces, without_repeats
from wizard.report.views.sections import FOR_THE_CLIENT, answer_name, report_sections

T = TypeVar("T")
WIDTH, HEIGHT, MARGIN, TOP = 960, 540, 40, 84  # points
ACROSS, DOWN, FOOT = WIDTH - 2 * MARGIN, HEIGHT - TOP - 24, 44
LEAD, TEXT, TABLE_TEXT = 22, 16, 11
INK, GREY, PALE, ACCENT = "#1f2933", "#56616e", "#eef5fa", "#0b5c8f"
BARS_ON_A_SLIDE = 40
Words = tuple[str, int, str]  # a paragraph, its size and its colour


def content(walk: Walk, language: Language) -> bytes:
    deck, wanted = (
        _Deck(language),
        (answer_name(walk.state), *(set(FOR_THE_CLIENT) - {"comparisons"}), "notes", "methods"),
    )
    for section in report_sections(walk, language):
        if section.id in wanted:
            first = section.id == wanted[0]
            deck.add(
                say("report.page_title", language, name=walk.request.table.name) if first else section.title,
                section.blocks,
            )
    deck.presentation.core_properties.identifier = stamp(walk)
    deck.presentation.save(buffer := BytesIO())
    return buffer.getvalue()


class _Deck:
    def __init__(self, language: Language) -> None:
        self.presentation: Any = Presentation()
        self.presentation.slide_width, self.presentation.slide_height = Pt(WIDTH), Pt(HEIGHT)
        self.top: float = HEIGHT  # of the room that is left on the last slide
        about, self.language = self.presentation.core_properties, language
        about.author, about.last_modified_by, about.comments, about.title = "", "", "", say("report.title", language)

    def add(self, title: str, content: Sequence[blocks.Block]) -> None:
        """Words and short tables share a slide while there is room."""
        self.top = HEIGHT
        for block in content:
            match block:
                case blocks.Paragraph(tone="aside"):
                    self._prose(title, [(block.text, 10, GREY)], reach=HEIGHT - 10)
                case blocks.Paragraph() | blocks.Command():
                    self._prose(title, [(block.text, TEXT, INK)])
                case blocks.Bullets():
                    size = TEXT if block.title else LEAD
                    items = [(f"{MARKS.get(item.tone, '•')} {item.text}", size, INK) for item in block.items]
                    self._prose(title, [(block.title, TEXT, GREY)] * bool(block.title) + items)
                case _:
                    self._show(block)

    def _show(self, block: Table | blocks.Cards | blocks.Figure) -> None:
        match block:
            case blocks.Cards():
                for card in block.cards:
                    words, self.top = [(card.size, LEAD, INK)], HEIGHT
                    for heading, sentences in card.parts:
                        words += [(heading, 14, GREY), *((f"• {sentence}", 18, INK) for sentence in sentences)]
                    self._prose(card.title, words, COLOURS[card.cluster % len(COLOURS)])
                self.top = HEIGHT
            case Table():
                for piece in pieces(block):
                    self._table(piece)
            case blocks.Sizes():
                self._sizes(block)
            case blocks.Profile():
                self._profile(block)
            case _:
                from wizard.report.figures.drawing import png, raster, sheet_of

                file = BytesIO(png(raster(sheet_of(block, self.language))))
                picture = self._slide(block.title).shapes.add_picture(file, Pt(MARGIN), Pt(TOP), height=Pt(DOWN - FOOT))
                scale = min(Pt(ACROSS) / picture.width, 1)
                picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)
                self.top = TOP + DOWN - FOOT

    def _slide(self, title: str, again: bool = False, accent: str = ACCENT) -> Any:
        slide = self.presentation.slides.add_slide(self.presentation.slide_layouts.get_by_name("Title Only"))
        title, box = say("report.continued", self.language, title=title) if again else title, slide.shapes.title
        box.left, box.top, box.width, box.height = Pt(MARGIN), Pt(16), Pt(ACROSS), Pt(TOP - 26)
        _fill(box.text_frame, [(title, 22 if cell_len(title) < 130 else 16, INK)], bold=True)
        rule = slide.shapes.add_connector(1, Pt(MARGIN), Pt(TOP - 8), Pt(WIDTH - MARGIN), Pt(TOP - 8))
        rule.line.color.rgb, rule.line.width = _rgb(accent), Pt(2.5)
        self.top = TOP
        return slide

    def _prose(self, title: str, words: list[Words], accent: str = ACCENT, reach: float = TOP + DOWN) -> None:
        heights = [_height(text, size, ACROSS) + size / 2 for text, size, _ in words]
        for at, part in enumerate(_paged(range(len(words)), heights, DOWN)):
            down = sum(heights[line] for line in part)
            slide = self._slide(title, at > 0, accent) if self.top + down > reach else self.presentation.slides[-1]
            box = slide.shapes.add_textbox(Pt(MARGIN), Pt(self.top), Pt(ACROSS), Pt(down))
            _fill(box.text_frame, [words[line] for line in part], spaced=True)
            self.top += down + 4

    def _table(self, table: Table) -> None:
        widths, numeric = [ACROSS * share for share in column_shares(table)], table.numeric

        def height(cells: Iterable[blocks.Cell]) -> float:
            return 5 + max(_height(text_of(cell), TABLE_TEXT, width) for cell, width in zip(cells, widths, strict=True))

        room = DOWN - FOOT - height(table.header)
        for at, part in enumerate(_paged(range(len(table.rows)), list(map(height, table.rows)), room)):
            rows = [table.header, *without_repeats(Table("", table.header, [table.rows[row] for row in part])).rows]
            down = sum(map(height, rows)) + 10
            if at or self.top + 30 + down > TOP + DOWN - FOOT:
                self._slide(table.title, at > 0)
            else:
                self._prose(table.title, [(table.title, TEXT, GREY)])
            place = map(Pt, (MARGIN, self.top, ACROSS, 1))
            frame, self.top = (
                self.presentation.slides[-1].shapes.add_table(len(rows), len(widths), *place),
                self.top + down,
            )
            for column, width in zip(frame.table.columns, widths, strict=True):
                column.width = Pt(width)
            for index, (row, cells) in enumerate(zip(frame.table.rows, rows, strict=True)):
                row.height = Pt(height(cells))
                for box, cell, right in zip(row.cells, cells, numeric, strict=True):
                    shade = SHADES.get(cell.shade) if isinstance(cell, Number) else None
                    box.fill.solid()
                    box.fill.fore_color.rgb = _rgb(shade or (PALE if index == 0 else "#f8f9fb"))
                    box.margin_top = box.margin_bottom = Pt(2)
                    box.vertical_anchor = MSO_ANCHOR.MIDDLE
                    _fill(box.text_frame, [(text_of(cell) or " ", TABLE_TEXT, INK)], index == 0, right)

    def _chart(self, slide: Any, names: Sequence[str], series: Iterable[tuple[str, Sequence[float]]], form: str) -> Any:
        data = CategoryChartData(number_format=form)
        data.categories = [_inert(name) for name in names]
        for name, values in series:
            data.add_series(_inert(name), [value if isfinite(value) else None for value in values])
        place = map(Pt, (MARGIN, TOP, ACROSS, DOWN - FOOT))
        chart = slide.shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *place, data).chart
        self.top = TOP + DOWN - FOOT
        chart.has_title, chart.font.size, chart.plots[0].gap_width = False, Pt(12), 50
        chart.category_axis.reverse_order, chart.value_axis.has_major_gridlines = True, False
        chart.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
        return chart

    def _sizes(self, block: blocks.Sizes) -> None:
        chart = self._chart(self._slide(block.title), block.clusters, [(block.title, block.shares)], "0%")
        chart.has_legend, chart.value_axis.visible, chart.value_axis.minimum_scale = False, False, 0
        for c, (point, text) in enumerate(zip(chart.series[0].points, block.texts, strict=True)):
            _paint(point, c)
            _fill(point.data_label.text_frame, [(text, 12, INK)])
            point.data_label.text_frame.word_wrap = False

    def _profile(self, block: blocks.Profile) -> None:
        count, reach = (
            len(block.variables),
            ceil(max((abs(x) for each in block.means for x in each if isfinite(x)), default=1)),
        )
        step = ceil(count / ceil(count / max(BARS_ON_A_SLIDE // len(block.clusters), 1)))
        for start in range(0, count, step):
            part = slice(start, start + step)
            series = [(name, means[part]) for name, means in zip(block.clusters, block.means, strict=True)]
            chart = self._chart(self._slide(block.title, start > 0), block.variables[part], series, "0.0")
            chart.has_legend, chart.value_axis.minimum_scale, chart.value_axis.maximum_scale = True, -reach, reach
            chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
            _fill(chart.value_axis.axis_title.text_frame, [(block.axis_label, 12, GREY)])
            for c, each in enumerate(chart.series):
                each.invert_if_negative = False
                _paint(each, c)


def _paged(items: Iterable[T], heights: Sequence[float], room: float) -> Iterator[list[T]]:
    page, used = list[T](), 0.0
    for item, height in zip(items, heights, strict=True):
        if page and used + height > room:
            yield page
            page, used = [], 0.0
        page, used = [*page, item], used + height
    yield from [page] * bool(page)


def _height(text: str, size: float, width: float) -> float:
    return 1.25 * size * max(ceil(cell_len(text) * 0.54 * size / max(width - 15, size)), 1)


def _fill(frame: Any, words: Sequence[Words], bold: bool = False, right: bool = False, spaced: bool = False) -> None:
    frame.word_wrap = True
    for at, (text, size, ink) in enumerate(words):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_after = PP_ALIGN.RIGHT if right else PP_ALIGN.LEFT, Pt(size / 2 * spaced)
        run = paragraph.add_run()
        run.text, run.font.size, run.font.bold, run.font.color.rgb = printable(text), Pt(size), bold, _rgb(ink)


def _paint(bar: Any, cluster: int) -> None:
    bar.format.fill.solid()
    bar.format.fill.fore_color.rgb = _rgb(COLOURS[cluster % len(COLOURS)])


def _inert(name: str) -> str:
    """A chart's labels go into a workbook, whose writer takes some texts for a formula, a link or its own markup."""
    name = printable(name)
    return f" {name}" if name.startswith(("=", "{=", "<r>")) or ":" in name.partition(" ")[0][:-1] else name


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour[1:])
