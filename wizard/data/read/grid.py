"""From the rows of a sheet or text file to a table: settle the options, then clear away what is not data."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from engines.core.arrays import Ints
from wizard.data.cells.marks import STATISTIC, fold, is_mark
from wizard.data.cells.numerals import find_decimal, is_number
from wizard.data.options import ReadOptions
from wizard.data.read.hidden import NOTHING_HIDDEN, Hidden
from wizard.data.read.layout import JUDGED_COLUMNS, Rows, column_names, find_header, short_names
from wizard.data.table import Contents, Declared, unique_names
from wizard.errors import WizardError
from wizard.locales import Message

NOTE = re.compile(
    r"[*※†‡#©]|```|_{3}|-{3}|\(?(注|備考|資料|出典|出所|単位)|\(?\d\) ?\D|"
    r"(foot)?notes?\b|sources?\b|quelle\b|stand:|copyright\b|\(c\)"
)
# A long name has none of these: five words, a clause's punctuation, a figure, or a Japanese sentence's length.
SENTENCE = re.compile(r"(\S+ ){4}|\w{3}[.:;=]( |$)|[。、：]|\d|[^\x00-\u2fff]{14}")
TAIL_ROWS = 200


def resolve(
    rows: Rows, options: ReadOptions, name: str, like: ReadOptions | None = None
) -> tuple[ReadOptions, tuple[Message, ...]]:
    """The options with the header and the decimal mark filled in, and what the user should know about them.

    Cells such as 3.067 are read as in the file that this one is `like`, if it has the same separator.
    """
    top, length = find_header(rows, options, name)
    notices = []
    if any(cell.strip() for row in rows[: top - 1] for cell in row):
        notices.append(Message("reading.title_rows", rows=top - 1, row=top))
    if length > 1:
        notices.append(Message("reading.header_rows", first=top, last=top + length - 1))
    if length == 0:
        notices.append(Message("reading.no_header"))
    decimal = options.decimal
    if decimal is None:
        columns = zip_longest(*rows[top - 1 + length :], fillvalue="")
        usual = like.decimal if like and like.separator == options.separator else None
        decimal, doubtful = find_decimal(islice(columns, 5 * JUDGED_COLUMNS), options.separator, usual)
        if doubtful:
            notices.append(Message("reading.doubtful_decimal", cell=doubtful, decimal=decimal))
    return replace(options, header_row=top, header_rows=length, decimal=decimal), tuple(notices)


def split(rows: Rows, options: ReadOptions) -> tuple[Rows, int]:
    """The header rows, and the position of the first data row, under resolved options."""
    top = (options.header_row or 1) - 1
    start = top + (options.header_rows or 0)
    return rows[top:start], start


def gather(rows: Iterable[Sequence[str]], width: int) -> pa.Table:
    """Rows of at most `width` cells as columns of text, a batch at a time so that few Python strings are alive."""
    rows, names = iter(rows), [str(j) for j in range(width)]
    batches = []
    while batch := list(islice(rows, max(500_000 // width, 500))):
        columns = list(zip_longest(*batch, fillvalue=""))
        columns += [("",) * len(batch)] * (width - len(columns))
        batches.append(pa.record_batch([pa.array(column, pa.string()) for column in columns], names))
    return pa.Table.from_batches(batches, pa.schema(dict.fromkeys(names, pa.string())))


def assemble(
    top: Rows,
    header: Rows,
    body: pa.Table,
    options: ReadOptions,
    notices: tuple[Message, ...],
    name: str,
    hidden: Hidden = NOTHING_HIDDEN,
) -> Contents:
    """`top` holds the file's first rows. The `hidden` rows are counted from the start of the `body`."""
    headings = column_names(header) if header else []
    headings += [""] * (body.num_columns - len(headings))
    end, notes = _footnotes(body)
    body = body.slice(0, end)
    if notes:
        notices += (Message("reading.footnotes", rows=len(notes), first=notes[0][:60]),)
    empty = _rows_like(body, [""] * body.num_columns)
    if len(empty) and options.separator and not _starts_with_names(body, len(empty)):
        # A line of bare separators is a respondent who answered nothing, unlike a blank line.
        empty = empty[pc.not_equal(body.column(0).take(empty), "").to_numpy()]
    repeats = _rows_like(body, header[-1]) if header and not any(map(is_number, header[-1])) else empty[:0]
    if len(empty):
        notices += (Message("reading.empty_rows", rows=len(empty)),)
    if len(repeats) and body.num_columns > 1:
        notices += (Message("reading.repeated_header", rows=len(repeats)),)
        empty = np.union1d(empty, repeats)
    if len(empty) == body.num_rows:
        raise WizardError("reading.no_rows", name=name)
    unseen = np.flatnonzero(np.isin(np.delete(np.arange(end), empty), hidden.rows)).tolist() if hidden.rows else []
    body = _without(body, empty)
    kept = [j for j in range(body.num_columns) if headings[j] or not pc.all(_equal(body.column(j), "")).as_py()]
    names, renamed = unique_names(headings[j] for j in kept)
    cells = body.select(kept).rename_columns(names).to_pandas(types_mapper=pd.ArrowDtype, use_threads=False)
    codes = dict(enumerate(short_names(top, options)))
    codebook = {
        heading: Declared(alias=codes.get(j, ""), hidden=j in hidden.columns)
        for j, heading in zip(kept, names, strict=True)
        if codes.get(j, heading) != heading or j in hidden.columns
    }
    return Contents(cells, options, notices=notices + renamed, codebook=codebook, hidden_rows=tuple(unseen))


def _starts_with_names(body: pa.Table, n_empty: int) -> bool:
    """Whether every row that is not empty has a name or number of its own in the first column."""
    first = body.column(0)
    if body.num_columns == 1 or pc.any(pc.match_substring_regex(first.slice(0, 100), r"^-?\d+[.,]\d+$")).as_py():
        return False
    return pc.count_distinct(first).as_py() > body.num_rows - n_empty


def _equal(column: pa.ChunkedArray, text: str) -> pa.ChunkedArray:
    return pc.equal(pc.utf8_trim(column, " \t\r\n\xa0\u3000\x1a"), text.strip())


def _rows_like(body: pa.Table, cells: Sequence[str]) -> Ints:
    rows = np.flatnonzero(_equal(body.column(0), cells[0] if cells else "").to_numpy())
    for column, cell in zip(body.columns[1:], cells[1:], strict=False):
        if len(rows):
            rows = rows[_equal(column.take(rows), cell).to_numpy()]
    return rows


def _without(body: pa.Table, rows: Ints) -> pa.Table:
    if len(rows) > 100:
        return body.filter(~np.isin(np.arange(body.num_rows), rows))
    # Slices share the text, where a filter would copy all of it.
    edges = zip([-1, *rows], [*rows, body.num_rows], strict=True)
    return pa.concat_tables([body.slice(after + 1, before - after - 1) for after, before in edges])


def _footnotes(body: pa.Table) -> tuple[int, list[str]]:
    """Where the data end, and the notes below them. A last row that merely has few answers is data."""
    offset = max(body.num_rows - TAIL_ROWS, 0)
    rows = list(zip(*(column.slice(offset).to_pylist() for column in body.columns), strict=True))
    filled = [[(j, cell.strip()) for j, cell in enumerate(row) if cell.strip()] for row in rows]
    sparse = 2 if body.num_columns > 4 else 1
    last = max((i for i, cells in enumerate(filled) if len(cells) > sparse), default=-1)
    end = len(rows)
    # A "Median" line with figures under only a few columns is a remark on the table. A full one is kept as a row.
    while last > 5 and filled[last] and STATISTIC.fullmatch(fold(filled[last][0][1])):
        given = [sum(not is_mark(fold(cell)) for _, cell in cells) for cells in filled[last - 5 : last + 1]]
        if 2 * given[-1] > max(given):
            break
        end, last = last, last - 1
    for i in range(last + 1, end):
        if not filled[i]:
            continue
        j, text = filled[i][0]
        above = [row[j].strip() for row in rows[: last + 1 if last >= 0 else i] if row[j].strip()]
        if is_number(text) or text in above or any(is_number(cell) for _, cell in filled[i][1:]):
            continue
        apart = i > 0 and not filled[i - 1]
        prose = len(text) > 1.5 * max(map(len, above), default=0) and bool(SENTENCE.search(text))
        marked = NOTE.match(fold(text)) and not any(NOTE.match(fold(cell)) for cell in above)
        if (marked and (last >= 0 or len(rows) - i <= 5)) or (last >= 0 and (apart or prose)):
            end = i
            break
    notes = [cells[0][1] for cells in filled[end:] if cells]
    while end and not filled[end - 1]:
        end -= 1
    return offset + end, notes
