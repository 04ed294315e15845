"""The rows and columns that a sheet hides. Calamine does not report them."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) ([^>]*\bhidden="(?:1|true)"[^>]*)>')
POSITION = re.compile(rb'\b(r|min|max)="(\d{1,7})"')
LAST_COLUMN = 16_384


@dataclass(frozen=True)
class Hidden:
    """Positions from 0."""

    rows: tuple[int, ...] = ()
    columns: frozenset[int] = frozenset()


NOTHING_HIDDEN = Hidden()


def hidden_cells(path: Path, sheet: str) -> Hidden:
    """Of an .xlsx file, which has been read once already. Other formats give none."""
    if not zipfile.is_zipfile(path):
        return NOTHING_HIDDEN
    rows, columns = set[int](), set[int]()
    with zipfile.ZipFile(path) as archive:
        if (part := _part_of(archive, sheet)) is None:
            return NOTHING_HIDDEN
        with archive.open(part) as file:
            rest = b""
            while block := file.read(1 << 20):
                for tag, attributes in HIDDEN.findall(rest + block) if b"hidden" in rest + block else ():
                    at = {name: int(number) - 1 for name, number in POSITION.findall(attributes)}
                    if tag == b"row" and b"r" in at:
                        rows.add(at[b"r"])
                    elif tag == b"col":
                        columns.update(range(at.get(b"min", 0), min(at.get(b"max", -1) + 1, LAST_COLUMN)))
                rest = block[-400:]
    return Hidden(tuple(sorted(rows)), frozenset(columns))


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    try:
        book, links = (
            ElementTree.fromstring(archive.read(f"xl/{name}")) for name in ("workbook.xml", "_rels/workbook.xml.rels")
        )
    except (KeyError, ElementTree.ParseError):
        return None
    ids = {
        value
        for each in book.iterfind(".//{*}sheet")
        if each.get("name") == sheet
        for key, value in each.items()
        if key.endswith("}id")
    }
    parts = (str(PurePosixPath("/xl", link.get("Target", "")))[1:] for link in links if link.get("Id") in ids)
    return next((part for part in parts if part in archive.namelist()), None)
