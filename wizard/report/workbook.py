"""report.xlsx: a sheet for each section, and one of the rows with their clusters."""

import math
import re
from collections.abc import Collection, Mapping, Sequence, Set
from io import BytesIO
from typing import Any

import pandas as pd
import pyarrow as pa
import xlsxwriter
from rich.cells import cell_len

from engines.core.progress import Tick
from wizard.data.cells.series import plain_series
from wizard.locales import Language, printable, say
from wizard.report.blocks import (
    SHADE_MARKS,
    SHADES,
    Bullets,
    Cards,
    Cell,
    Command,
    Interval,
    Number,
    Paragraph,
    Section,
    Table,
)

MOST_CELLS = 50_000  # XlsxWriter takes about a second for 100,000
WIDEST, PROSE_WIDTH = 60, 110
# What a spreadsheet shows again as it was written: no leading zero or plus sign, and at most 15 whole digits.
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
HEADING = {"bold": True, "top": 1, "bottom": 1, "bg_color": "#EEF5FA", "text_wrap": True, "valign": "vcenter"}


class Book:
    """Built in memory, so that there are no temporary files and only the caller's own write can fail."""

    def __init__(self, language: Language) -> None:
        self.language, self.buffer = language, BytesIO()
        font = {"font_name": "Yu Gothic"} if language == "ja" else {}
        self.book = xlsxwriter.Workbook(self.buffer, {"in_memory": True, "default_format_properties": font})
        self.formats: dict[tuple[tuple[str, Any], ...], Any] = {}

    def content(self) -> bytes:
        self.book.close()
        return self.buffer.getvalue()

    def add_section(self, section: Section) -> None:
        sheet = self.book.add_worksheet(section.title)
        sheet.hide_gridlines(2)
        tables = {id(block): _split(block, self.language) for block in section.blocks if isinstance(block, Table)}
        widths = _widths(tables.values())
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        self._text(sheet, 0, 0, section.title, bold=True, font_size=14)
        row = 2
        for block in section.blocks:
            match block:
                case Paragraph() | Command():
                    self._prose(sheet, row, block.text, widths)
                    row += 2
                case Bullets():
                    self._text(sheet, row, 0, block.title, bold=True)
                    row += bool(block.title)
                    for item in block.items:
                        self._prose(sheet, row, item.text, widths)
                        row += 1
                    row += 1
                case Cards():
                    for card in block.cards:
                        self._text(sheet, row, 0, f"{card.title} — {card.size}", bold=True)
                        for at, (heading, sentences) in enumerate(card.parts, row + 1):
                            self._prose(sheet, at, f"{heading}: {' '.join(sentences)}", widths)
                        row += len(card.parts) + 2
                case Table():
                    self._table(sheet, row, tables[id(block)])
                    row += len(block.rows) + 3

    def add_rows(self, columns: Mapping[str, pd.Series], essential: Set[str], texts: Set[str], tick: Tick) -> None:
        """Of a large table only the `essential` columns are written. Text in `texts` never becomes a number."""
        sheet, names = self.book.add_worksheet(say("report.assignments", self.language)), list(columns)
        rows = len(columns[names[0]])
        written = list(columns.items())
        if rows * len(names) > MOST_CELLS:
            written = [(say("results.column_row", self.language), pd.Series(range(1, rows + 1)))]
            written += [(name, columns[name]) for name in names if name in essential]
        if rows * len(written) > MOST_CELLS:
            self._text(sheet, 0, 0, say("report.rows_in_csv", self.language, rows=rows, most=MOST_CELLS))
            return
        for column, (name, series) in enumerate(written):
            tick(column / len(written))
            self._text(sheet, 0, column, name, **HEADING)
            values = _values(series, name in texts)
            for row, value in enumerate(values, 1):
                if isinstance(value, str):
                    self._text(sheet, row, column, value)
                elif value is not None:
                    sheet.write_number(row, column, value)
            longest = max(cell_len(str(value or "")) for value in [f"{name}  ", *values[:200]])
            sheet.set_column(column, column, min(max(longest + 2, 8), 40))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, rows, len(written) - 1)

    def _table(self, sheet: Any, top: int, table: Table) -> None:
        self._text(sheet, top, 0, table.title, bold=True)
        for column, (heading, numeric) in enumerate(zip(table.header, table.numeric, strict=True)):
            self._text(sheet, top + 1, column, heading, align="right" if numeric else "left", **HEADING)
        for index, cells in enumerate(table.rows):
            style = {"valign": "top", "bold": index == table.marked, "bottom": int(index == len(table.rows) - 1)}
            for column, cell in enumerate(cells):
                if not isinstance(cell, Number):
                    self._text(sheet, top + 2 + index, column, printable(cell), text_wrap=True, **style)
                elif cell.value is None:
                    self._text(sheet, top + 2 + index, column, cell.text, align="right", **style)
                else:
                    shade = {"bg_color": SHADES[cell.shade]} if cell.shade else {}
                    form = _number_format(cell.text, cell.shade) + (cell.letters and f'" {cell.letters}"')
                    shown = self._format(num_format=form, **style, **shade)
                    sheet.write_number(top + 2 + index, column, cell.value, shown)

    def _prose(self, sheet: Any, row: int, text: str, widths: list[int]) -> None:
        """Across enough merged cells to be read; Excel does not fit the height of those itself."""
        spans = [*widths, *[9] * PROSE_WIDTH]
        last = next(j for j in range(1, len(spans)) if sum(spans[: j + 1]) >= PROSE_WIDTH)
        sheet.merge_range(row, 0, row, last, "", self._format(text_wrap=True, valign="top"))
        self._text(sheet, row, 0, printable(text), text_wrap=True, valign="top")
        sheet.set_row(row, min(18 * math.ceil(1.1 * cell_len(text) / sum(spans[: last + 1]) or 1), 409))

    def _text(self, sheet: Any, row: int, column: int, text: str, **style: Any) -> None:
        shown = [self._format(**style)] if style else []
        # XlsxWriter takes a string of this shape for markup of its own making, and writes it unescaped.
        if text.startswith("<r>") and text.endswith("</r>"):
            sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *shown)
        elif text:
            sheet.write_string(row, column, text, *shown)
        else:
            sheet.write_blank(row, column, None, *shown)

    def _format(self, **style: Any) -> Any:
        key = tuple(style.items())
        if key not in self.formats:
            self.formats[key] = self.book.add_format(style)
        return self.formats[key]


def _split(table: Table, language: Language) -> Table:
    """With two columns of numbers for each column of intervals."""
    double = [any(isinstance(row[j], Interval) for row in table.rows) for j in range(len(table.header))]
    header: list[str] = []
    for heading, both in zip(table.header, double, strict=True):
        header += [say(f"report.{end}", language, name=heading) for end in ("lower", "upper")] if both else [heading]

    def cells(cell: Cell, both: bool) -> Sequence[Cell]:
        return cell.ends if isinstance(cell, Interval) else [cell] * (1 + both)

    rows = [[part for pair in zip(row, double, strict=True) for part in cells(*pair)] for row in table.rows]
    return Table(table.title, header, rows, table.marked)


def _widths(tables: Collection[Table]) -> list[int]:
    widths = [8] * max((len(table.header) for table in tables), default=0)
    for table in tables:
        for row in ([heading[:16] for heading in table.header], *table.rows):
            for j, cell in enumerate(row):
                widths[j] = max(widths[j], min(cell_len(cell if isinstance(cell, str) else cell.text) + 2, WIDEST))
    return widths


def _number_format(text: str, shade: int = 0) -> str:
    """Shows a number as the report does, while the cell keeps all its digits."""
    if text.startswith("<"):
        return f'"{text}"'
    decimals = re.search(r"\.\d+", text)
    form = ("#,##0" if "," in text else "0") + (re.sub(r"\d", "0", decimals[0]) if decimals else "")
    return (f'"{SHADE_MARKS[shade]}"' if shade else "") + form + ("%" if "%" in text else "E+00" if "e" in text else "")


def _values(series: pd.Series, keep_text: bool) -> list[Any]:
    """A column of text gives numbers if most of it is plainly numbers, and the rest is words such as "NA"."""
    series = plain_series(series)
    if series.dtype.kind not in "iuf":
        texts = [text or "" for text in pa.array(series).to_pylist()]
        plain = [bool(PLAIN_NUMBER.fullmatch(text)) for text in texts]
        rest = [text for text, number in zip(texts, plain, strict=True) if text and not number]
        if keep_text or len(rest) >= sum(plain) or any(re.match(r"\+?[0-9]", text) for text in rest):
            return texts
        return [float(text) if number else text for text, number in zip(texts, plain, strict=True)]
    values = pa.array(series, from_pandas=True).to_pylist()
    return [
        str(v) if v is not None and (math.isinf(v) or (isinstance(v, int) and abs(v) >= 1e15)) else v for v in values
    ]
