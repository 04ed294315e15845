"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace as replace_field
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from msgspec.structs import replace

from wizard.data.cells.marks import spell
from wizard.data.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, check_shape
from wizard.data.options import ReadOptions
from wizard.data.read import grid
from wizard.data.read.layout import SAMPLE_ROWS
from wizard.data.table import Contents, some
from wizard.errors import WizardError
from wizard.locales import Message

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')


def open_sheet(
    path: Path, options: ReadOptions, usual: str | None = None
) -> tuple[tuple[str, ...], ReadOptions, Iterator[list[str]]]:
    """The sheets' names, the options with one chosen (the `usual` one if it is there), and its rows from row 1."""
    import python_calamine as calamine

    try:
        if zipfile.is_zipfile(path):
            _check_size(path)
        with path.open("rb") as file:  # by content, since exports often carry the wrong suffix
            book = calamine.CalamineWorkbook.from_filelike(file)
        about = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in about)
        visible = [sheet.name for sheet in about if sheet.visible == calamine.SheetVisibleEnum.Visible]
        wanted = [_named(options.sheet, names)] if options.sheet else [usual] if usual in names else visible or names
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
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
    rows = ([_text(cell) for cell in row] for row in (sheet.iter_rows() if sheet.height else ()))
    return names, replace(options, sheet=sheet.name, encoding=None, separator=None), rows


def read_workbook(path: Path, options: ReadOptions, like: ReadOptions | None) -> Contents:
    usual = like.sheet if like else None
    sheets, chosen, rows = open_sheet(path, options, usual)
    top = list(islice(rows, SAMPLE_ROWS + (options.header_row or 0)))
    resolved, notices = grid.resolve(top, chosen, path.name, like)
    if len(sheets) > 1 and not options.sheet and resolved.sheet != usual:
        others = some(name for name in sheets if name != resolved.sheet)
        notices = (Message("reading.sheet_chosen", sheet=resolved.sheet, others=others), *notices)
    header, start = grid.split(top, resolved)
    body = grid.gather(chain(top[start:], rows), max(map(len, top)))
    return replace_field(grid.assemble(header, body, resolved, notices, path.name), sheets=sheets)


def _named(wanted: str, names: tuple[str, ...]) -> str:
    if wanted in names:
        return wanted
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise WizardError("reading.unknown_sheet", sheet=wanted, sheets=some(names, 12))


def _text(cell: Any) -> str:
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
