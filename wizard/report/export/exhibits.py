"""A slide's chart or table, as PowerPoint's own objects and in the theme's colours."""

from collections.abc import Sequence
from math import ceil, isfinite
from typing import Any

import numpy as np
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from wizard.locales import printable
from wizard.report.blocks import Cell, Number, Table, text_of
from wizard.report.export.lettering import (
    INSETS,
    JAPANESE,
    broken,
    element,
    fitting,
    set_language,
    text_height,
    text_width,
    theme_fill,
    write,
)
from wizard.report.export.template import Box
from wizard.report.slide import Bars

ACCENTS = 6  # of a theme; further clusters take them again, lighter or darker
TALLEST_BAR, TALLEST_ROW = 104, 64  # points, with the space around them
LABEL_SHARE = 0.55  # of a chart's width, at most
UNSTYLED = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
OPACITY = {1: 18_000, 2: 42_000}  # of a cell's shade, in 100,000; its text then shows on a dark template too


def add_bars(shapes: Any, bars: Bars, box: Box, scale: float) -> Any:
    above, below, count = 34 * scale, (46 if bars.axis else 6) * scale, len(bars.labels)
    box = box._replace(height=min(box.height, above + below + count * TALLEST_BAR * scale))
    down, widest = box.height - above - below, LABEL_SHARE * box.width

    def fits(size: float) -> bool:
        return all(text_height(broken(label, size, widest), size, box.width) <= down / count for label in bars.labels)

    size = fitting(15 * scale, 8 * scale, fits)
    labels = [broken(label, size, widest) for label in bars.labels]
    data = CategoryChartData(number_format="0.0" if bars.axis else "0%")
    data.categories = list(map(_inert, labels))
    data.add_series(_inert(bars.title), [value if isfinite(value) else None for value in bars.values])
    frame = shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *box.lengths, data)
    chart, left = frame.chart, max(text_width(label, size) for label in labels) + 2 * INSETS
    plot = Box(left, above, box.width - left - INSETS, down)
    _place_plot(chart, plot, box)
    _letter(chart, bars, size, scale)
    _colour_bars(chart.series[0], bars)
    if bars.axis:
        _show_distances(chart, bars, scale)
    else:
        _show_shares(chart, bars, size, plot.width)
    return frame


def _letter(chart: Any, bars: Bars, size: float, scale: float) -> None:
    """The title, and the bars' labels from the top down."""
    chart.has_legend, chart.value_axis.has_major_gridlines, chart.plots[0].gap_width = False, False, 70
    chart.font.size, chart.font.color.theme_color = Pt(size), MSO_THEME_COLOR.TEXT_1
    set_language(chart.font, "".join(bars.labels))
    if JAPANESE.search("".join([bars.title, *bars.labels])):
        chart._chartSpace.xpath("./c:date1904")[0].addnext(element("c:lang", val="ja-JP"))
    write(chart.chart_title.text_frame.paragraphs[0], bars.title, 16 * scale, bold=True)
    axis = chart.category_axis
    axis.reverse_order, axis.major_tick_mark = True, XL_TICK_MARK.NONE
    axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW


def _place_plot(chart: Any, plot: Box, box: Box) -> None:
    """Left to itself, PowerPoint gives long labels half the chart, or cuts them."""
    shares = {
        "x": plot.left / box.width,
        "y": plot.top / box.height,
        "w": plot.width / box.width,
        "h": plot.height / box.height,
    }
    modes = [element("c:layoutTarget", val="inner"), element("c:xMode", val="edge"), element("c:yMode", val="edge")]
    lengths = [element(f"c:{name}", val=round(share, 4)) for name, share in shares.items()]
    chart._chartSpace.chart.plotArea.insert(0, element("c:layout", element("c:manualLayout", *modes, *lengths)))


def _show_distances(chart: Any, bars: Bars, scale: float) -> None:
    """On an axis that reaches as far to either side of 0."""
    axis, reach = chart.value_axis, ceil(max([1, *(abs(value) for value in bars.values if isfinite(value))]))
    axis.minimum_scale, axis.maximum_scale, axis.major_unit = -reach, reach, reach / 2
    axis.tick_labels.font.size = Pt(11 * scale)
    axis._element.xpath("./c:crosses")[0].set("val", "max")  # at the foot, as the bars run downwards
    write(axis.axis_title.text_frame.paragraphs[0], bars.axis, 11 * scale, bold=False)


def _show_shares(chart: Any, bars: Bars, size: float, across: float) -> None:
    """At the end of each bar, with room left for the longest text."""
    axis, series = chart.value_axis, chart.series[0]
    free = min((max(text_width(text, size) for text in bars.texts or ["100%"]) + INSETS) / across, 0.6)
    axis.visible, axis.minimum_scale, axis.maximum_scale = (
        False,
        0,
        (max(bars.values) if bars.texts else 1) / (1 - free),
    )
    series.data_labels.show_value, series.data_labels.position = True, XL_LABEL_POSITION.OUTSIDE_END
    for point, text in zip(series.points, bars.texts, strict=False):
        write(point.data_label.text_frame.paragraphs[0], text, size)
        point.data_label.text_frame.word_wrap, point.data_label.position = False, XL_LABEL_POSITION.OUTSIDE_END


def _colour_bars(series: Any, bars: Bars) -> None:
    series.invert_if_negative = False
    _paint(series.format.fill, bars.clusters[0])
    if len(set(bars.clusters)) > 1:
        for point, cluster in zip(series.points, bars.clusters, strict=True):
            _paint(point.format.fill, cluster)


def _paint(fill: Any, cluster: int) -> None:
    fill.solid()
    fill.fore_color.theme_color = MSO_THEME_COLOR.from_xml(f"accent{cluster % ACCENTS + 1}")
    fill.fore_color.brightness = (0, -0.4, 0.5)[cluster // ACCENTS % 3]


def _inert(name: str) -> str:
    """A chart's labels go into a workbook, whose writer takes some texts for a formula, a link or its own markup."""
    name = "\n".join(map(printable, name.split("\n")))
    return f" {name}" if name.startswith(("=", "{=", "<r>")) or ":" in name.partition(" ")[0][:-1] else name


def add_table(shapes: Any, table: Table, box: Box, scale: float) -> Any:
    rows, numeric = [table.header, *table.rows], table.numeric

    def heights(size: float) -> list[float]:
        widths = _widths(table, size, box.width)
        return [size / 2 + max(map(text_height, map(text_of, row), [size] * len(row), widths)) for row in rows]

    def fits(size: float) -> bool:
        widths = _widths(table, size, box.width)
        cells = (each for row in table.rows for each in zip(row, widths, strict=True))
        unbroken = all(
            text_width(text_of(cell), size) + INSETS <= width for cell, width in cells if isinstance(cell, Number)
        )
        return unbroken and sum(heights(size)) <= box.height

    size = fitting((15 if any(numeric) else 17) * scale, 7 * scale, fits)
    spare = max(box.height - sum(heights(size)), 0) / len(rows)
    frame = shapes.add_table(len(rows), len(table.header), *box.lengths)
    frame.table.horz_banding, frame.table._tbl.tblPr[0].text = False, UNSTYLED
    for column, width in zip(frame.table.columns, _widths(table, size, box.width), strict=True):
        column.width = Pt(width)
    for at, (row, cells, height) in enumerate(zip(frame.table.rows, rows, heights(size), strict=True)):
        row.height = Pt(max(height, min(height + spare, TALLEST_ROW * scale if at else 0)))
        for place, cell, centred in zip(row.cells, cells, numeric, strict=True):
            _fill_cell(place, cell, size, heading=at == 0)
            place.text_frame.paragraphs[0].alignment = PP_ALIGN.CENTER if centred else PP_ALIGN.LEFT
    return frame


def _widths(table: Table, size: float, across: float) -> Sequence[float]:
    """A list gives its first column what the others leave. In a heat map the clusters share what is left."""
    slack = INSETS + 2 * size  # a short word may be all wide letters, and must not break
    needs = [slack + max(text_width(text_of(row[j]), size) for row in table.rows) for j in range(len(table.header))]
    figures = sum(table.numeric)
    if not figures:
        return [across - sum(needs[1:]), *needs[1:]]
    name, measure = np.clip(needs[:2], (0.1 * across, 0), (0.3 * across, 0.15 * across))
    total, clusters = max(needs[2], slack + text_width(table.header[2], size)), figures - 1
    return [name, measure, total, *[(across - name - measure - total) / clusters] * clusters]


def _fill_cell(place: Any, cell: Cell, size: float, heading: bool) -> None:
    write(place.text_frame.paragraphs[0], text_of(cell) or " ", size, bold=heading)
    place.margin_top = place.margin_bottom = Pt(size / 5)
    place.vertical_anchor = MSO_ANCHOR.BOTTOM if heading else MSO_ANCHOR.MIDDLE
    properties = place._tc.get_or_add_tcPr()
    rule = theme_fill("tx1") if heading else theme_fill("bg1", element("a:lumMod", val=75_000))
    properties.append(element("a:lnB", rule, w=Pt(1 if heading else 0.5)))
    if isinstance(cell, Number) and cell.shade:
        opacity = element("a:alpha", val=OPACITY[abs(cell.shade)])
        properties.append(theme_fill("accent2" if cell.shade > 0 else "accent1", opacity))
