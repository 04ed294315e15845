"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace as replace_field
from datetime import timedelta
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from msgspec.structs import replace

from wizard.data.cells.marks import spell
from wizard.data.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, check_shape
from wizard.data.options import ReadOptions
from wizard.data.read import grid
from wizard.data.read.hidden import Hidden, hidden_cells
from wizard.data.read.layout import SAMPLE_ROWS
from wizard.data.table import Contents, some
from wizard.errors import WizardError
from wizard.locales import Message

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')


def open_sheet(path: Path, options: ReadOptions, usual: str | None = None) -> tuple[tuple[str, ...], ReadOptions, Any]:
    """The sheets' names, the options with one chosen (the `usual` one if it is there), and that sheet."""
    import python_calamine as calamine

    try:
        if zipfile.is_zipfile(path):
            _check_size(path)
        book = _open_book(path)
        about = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in about)
        visible = [sheet.name for sheet in about if sheet.visible == calamine.SheetVisibleEnum.Visible]
        wanted = [_named(options.sheet, names)] if options.sheet else [usual] if usual in names else visible or names
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not _is_ods(path)) for name in wanted]
    except calamine.PasswordError as error:
        raise WizardError("reading.password", name=path.name) from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise WizardError("reading.damaged", name=path.name, detail=str(error)) from error
    if not sheets:
        raise WizardError("reading.empty", name=path.name)
    # A cover or a list of notes often comes first, and is much smaller than the data.
    largest = max(sheet.height * sheet.width for sheet in sheets)
    sheet = next(sheet for sheet in sheets if 4 * sheet.height * sheet.width >= largest)
    check_shape(sheet.height, sheet.width, MAX_SHEET_CELLS)
    return names, replace(options, sheet=sheet.name, encoding=None, separator=None), sheet


def rows_of(sheet: Any) -> Iterator[list[str]]:
    """From row 1, and from the first column that holds anything."""
    return ([_text(cell) for cell in row] for row in (sheet.iter_rows() if sheet.height else ()))


def read_workbook(path: Path, options: ReadOptions, like: ReadOptions | None) -> Contents:
    usual = like.sheet if like else None
    sheets, chosen, sheet = open_sheet(path, options, usual)
    rows = rows_of(sheet)
    top = list(islice(rows, SAMPLE_ROWS + (options.header_row or 0)))
    resolved, notices = grid.resolve(top, chosen, path.name, like)
    if len(sheets) > 1 and not options.sheet and resolved.sheet != usual:
        others = some(name for name in sheets if name != resolved.sheet)
        notices = (Message("reading.sheet_chosen", sheet=resolved.sheet, others=others), *notices)
    header, start = grid.split(top, resolved)
    left, hidden = sheet.start[1], hidden_cells(path, sheet.name)
    merged = [(head - start, j - left, foot - start) for (head, j), (foot, _) in sheet.merged_cell_ranges or ()]
    body = grid.gather(_unmerged(chain(top[start:], rows), merged), max(map(len, top)))
    hidden = Hidden(tuple(row - start for row in hidden.rows), frozenset(j - left for j in hidden.columns))
    return replace_field(grid.assemble(top, header, body, resolved, notices, path.name, hidden), sheets=sheets)


def _open_book(path: Path) -> Any:
    import python_calamine as calamine

    try:
        with path.open("rb") as file:  # by content, since exports often carry the wrong suffix
            return calamine.CalamineWorkbook.from_filelike(file)
    except calamine.CalamineError:  # only this way does calamine tell a password from damage
        return calamine.CalamineWorkbook.from_path(path)


def _is_ods(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "content.xml" in archive.namelist()


def _unmerged(rows: Iterator[list[str]], merged: list[tuple[int, int, int]]) -> Iterator[list[str]]:
    """A merged cell, given as its first row, column and last row, holds for each of its rows that has anything else."""
    starting, held = defaultdict(list), dict[int, tuple[str, int]]()
    for first, column, last in merged:
        starting[first].append((column, last))
    for at, row in enumerate(rows):
        for column, (text, last) in held.items() if any(row) else ():
            row[column] = text if at <= last else row[column]
        held |= {column: (row[column], last) for column, last in starting.get(at, ()) if 0 <= column < len(row)}
        yield row


def _named(wanted: str, names: tuple[str, ...]) -> str:
    if wanted in names:
        return wanted
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise WizardError("reading.unknown_sheet", sheet=wanted, sheets=some(names, 12))


def _text(cell: Any) -> str:
    if isinstance(cell, timedelta):  # Python would write "1 day, 2:03:04"
        minutes, seconds = divmod(abs(cell.total_seconds()), 60)
        return f"{'-' * (cell < timedelta())}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(
            ".000"
        )
    return cell if isinstance(cell, str) else spell(cell)


def _check_size(path: Path) -> None:
    """Calamine holds a sheet as a full rectangle and aborts the process if that does not fit, so look first."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise WizardError("reading.unpacks_too_large", name=path.name, limit=MAX_UNPACKED_BYTES // 10**6)
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise WizardError("reading.password", name=path.name)
        for part in archive.infolist():
            with archive.open(part) as file:
                if part.filename == "content.xml":
                    check_shape(*_ods_extent(file), MAX_SHEET_CELLS)
                elif part.filename.endswith(".xml"):
                    check_shape(*_xlsx_extent(file), MAX_SHEET_CELLS)


def _xlsx_extent(file: IO[bytes]) -> tuple[int, int]:
    rows, letters, rest = 0, {b""}, b""
    while block := file.read(1 << 20):
        if found := FILLED_CELL.findall(rest + block):
            letters.update(column for column, _ in found)
            rows = max(rows, int(found[-1][1]))
        rest = block[-200:]
    last = max(letters, key=lambda name: (len(name), name))
    return rows, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))


def _ods_extent(file: IO[bytes]) -> tuple[int, int]:
    from xml.parsers import expat

    row = column = 0
    largest = extent = (0, 0)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, extent, largest
        if tag == "table:table":
            row, extent = 0, (0, 0)
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                extent = (row, max(column, extent[1]))
                if row * extent[1] > largest[0] * largest[1]:
                    largest = extent

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    try:
        parser.ParseFile(file)
    except (expat.ExpatError, ValueError) as error:
        raise zipfile.BadZipFile(error) from error
    return largest
