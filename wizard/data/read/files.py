"""Open a file of any supported format. The libraries for a format are imported when one is met."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from wizard.data.cells.marks import spell
from wizard.data.limits import MAX_BYTES
from wizard.data.options import PARQUET_SUFFIXES, STATISTICAL_SUFFIXES, Reading, ReadOptions
from wizard.data.table import Contents, Preview, Table
from wizard.errors import WizardError
from wizard.locales import legible

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS = 30
FIND_OUT = ReadOptions()
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: str | Path, options: ReadOptions = FIND_OUT, like: ReadOptions | None = None) -> Table:
    """The sheet and the decimal mark of a file that this one is `like` settle what the file itself leaves open."""
    path, options = Path(path), _checked(options)
    with _opening(path) as kind, ThreadPoolExecutor(1) as pool:
        digest = pool.submit(_sha256, path)
        if kind == "text":
            from wizard.data.read.delimited import read_delimited

            found = read_delimited(path, options, like)
        elif kind == "workbook":
            from wizard.data.read.workbook import read_workbook

            found = read_workbook(path, options, like)
        else:
            found = _read_typed(path, kind, options)
        if found.cells.empty:
            raise WizardError("reading.no_rows", name=path.name)
        return Table(
            legible(path.name),
            path,
            digest.result(),
            found.options,
            found.cells,
            found.sheets,
            found.notices,
            found.codebook,
            options,
            found.hidden_rows,
        )


def read_alike(path: str | Path, options: ReadOptions, earlier: Reading) -> Table:
    """Read a file as an earlier one was, except for the `options` given now.

    What the user set then is set again, unless the table is not found that way. What was found out then is found out
    again, since a header that is one row shorter would otherwise cost a row of data.
    """
    path, settled = Path(path), earlier.settled
    with _opening(path):
        same_file = _sha256(path) == earlier.sha256
    carried = settled if same_file else replace(earlier.given, sheet=None, decimal=None)
    now = {name: value for name, value in asdict(options).items() if value is not None}
    wanted = {name.casefold() for name in earlier.columns}
    for attempt in dict.fromkeys(replace(each, **now) for each in (carried, FIND_OUT, replace(settled, sheet=None))):
        with suppress(WizardError):
            table = read_table(path, attempt, settled)
            if 2 * len(wanted & {name.casefold() for name in table.names}) >= len(wanted):
                return table
    return read_table(path, options, settled)


def preview(path: str | Path, options: ReadOptions = FIND_OUT) -> Preview:
    """The first rows as they stand. Only a file that cannot be opened at all raises an error."""
    from wizard.data.read import delimited, grid, layout, workbook

    path, options = Path(path), _checked(options)
    sheets: tuple[str, ...] = ()
    with _opening(path) as kind:
        if kind == "text":
            try:
                top = delimited.read_top(path, options)
            except WizardError as error:
                return Preview((), (), options, error.message)
            rows, options = top.rows, top.options
        elif kind == "workbook":
            sheets, options, sheet = workbook.open_sheet(path, options)
            rows = list(islice(workbook.rows_of(sheet), layout.SAMPLE_ROWS + (options.header_row or 0)))
        else:
            found = _read_typed(path, kind, options, PREVIEW_ROWS)
            cells = found.cells.astype(object).where(found.cells.notna(), "")
            return Preview((), (tuple(cells), *(tuple(map(spell, row)) for row in cells.to_numpy())), found.options)
    problem = None
    try:
        options, _ = grid.resolve(rows, options, path.name)
    except WizardError as error:
        problem = error.message
    shown = rows[: max(PREVIEW_ROWS, (options.header_row or 0) + 10)]
    return Preview(sheets, tuple(map(tuple, shown)), options, problem)


def from_frame(frame: pd.DataFrame, name: str = "data") -> Table:
    """A table of the frame's own cells and index, with its column names made unique text."""
    from wizard.data.read import frames

    return frames.frame_table(frame, name)


def save_table(table: Table, path: str | Path) -> None:
    """Write the cells as a Parquet file, which is typed in the same way given the same decimal mark."""
    from wizard.data.read import frames

    frames.write_parquet(table, Path(path))


def _read_typed(path: Path, kind: str, options: ReadOptions, rows: int | None = None) -> Contents:
    if kind == "parquet":
        from wizard.data.read.frames import read_parquet

        return read_parquet(path, rows)
    from wizard.data.read.statistical import read_statistical

    return read_statistical(path, options.encoding, rows)


@contextmanager
def _opening(path: Path) -> Iterator[str]:
    """Give the kind of file, and word what the system refuses while it is read."""
    try:
        if not path.exists():
            raise WizardError("reading.not_found", path=str(path))
        if not path.is_file():
            raise WizardError("reading.not_a_file", path=str(path))
        if path.stat().st_size > MAX_BYTES:
            raise WizardError("reading.too_large", name=path.name, limit=MAX_BYTES // 10**6)
        with path.open("rb") as file:
            signature = file.read(4)
        if not signature:
            raise WizardError("reading.empty", name=path.name)
        if signature in WORKBOOK_SIGNATURES:
            yield "workbook"
        elif path.suffix.lower() in PARQUET_SUFFIXES or signature == b"PAR1":
            yield "parquet"
        else:
            yield "statistical" if path.suffix.lower() in STATISTICAL_SUFFIXES else "text"
    except MemoryError as error:
        raise WizardError("reading.out_of_memory", name=path.name) from error
    except OSError as error:
        raise WizardError("reading.unreadable", path=str(path), detail=error.strerror or str(error)) from error


def _checked(options: ReadOptions) -> ReadOptions:
    separator = SEPARATOR_NAMES.get(options.separator or "", options.separator)
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise WizardError("reading.bad_separator", separator=separator)
    if options.decimal not in (None, ".", ","):
        raise WizardError("reading.bad_decimal", decimal=options.decimal)
    if not 0 <= (options.header_row or 0) <= 10_000 or not 0 <= (options.header_rows or 0) <= 100:
        raise WizardError("reading.bad_header")
    try:
        io.TextIOWrapper(io.BytesIO(), options.encoding or "utf_8")
    except (LookupError, ValueError) as error:
        raise WizardError("reading.unknown_encoding", encoding=options.encoding) from error
    return replace(options, separator=separator)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
