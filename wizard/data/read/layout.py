"""Find the header among the first rows of a sheet or text file, and name the columns from it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from wizard.data.cells.marks import INVISIBLE, fold, is_mark
from wizard.data.cells.numerals import is_number
from wizard.data.infer.headings import hints
from wizard.data.options import ReadOptions
from wizard.errors import WizardError

Rows = Sequence[Sequence[str]]

SAMPLE_ROWS = 150
MAX_HEADER_ROWS = 10
JUDGED_COLUMNS = 60
APART = 0.9  # of the names in a long row of headings; a few, such as "Other", may come twice

YEAR = re.compile(r"(19|20)\d\d(\.0)?")
FRACTION = re.compile(r"[.,]\d*[1-9]\d*$")
LIMIT = re.compile(r"[<>≤≥]=? ?[\d.,]+|[\d.,]+(未満|以下)")
FILLER = re.compile(r'response|open-ended response|\{"importid".*')
UNIT = re.compile(
    r"[(\[【<].{0,20}[)\]】>]|(単位|units?)\b.*|[kcmµμn]?(m|g|l|s)[23]?(/\w+)?|%|‰|°[cf]?|ha|t|min|sec|years?|yrs?|"
    r"percent|prozent|anzahl|count|number|persons?|(tsd\. |mill\. |1 ?000 )?(eur|usd|jpy|yen)|[$€£¥]|"
    r"(千|万|百万|億)?(人|円|件|戸|世帯|台|トン)|歳|点|回|個|分|秒|時間|か所"
)


class _Sample:
    """The first rows, with what the lower ones show about each column."""

    def __init__(self, rows: Rows) -> None:
        used = sorted({j for row in rows for j, cell in enumerate(row) if cell.strip()})[:JUDGED_COLUMNS]
        self.rows = [[fold(row[j]) if j < len(row) else "" for j in used] for row in rows]
        self.filled = [[j for j, cell in enumerate(row) if cell] for row in self.rows]
        occupied = [i for i, filled in enumerate(self.filled) if filled]
        fullest = max(map(len, self.filled))
        full = [i for i in occupied if 3 * len(self.filled[i]) > fullest and len(self.filled[i]) > 1]
        full = full if len(full) > 1 and 10 * len(full) > len(occupied) else occupied
        body = full[min(len(full) // 2, 2 * MAX_HEADER_ROWS) :]
        self.width = median_high(len(self.filled[i]) for i in body)
        self.edge = median_high(self.filled[i][-1] for i in body)
        self.counts = [Counter(column) for column in zip(*self.rows, strict=True)]
        self.body = [[self.rows[i][j] for i in body if not is_mark(self.rows[i][j])] for j in range(len(used))]
        self.numeric = [j for j, cells in enumerate(self.body) if sum(map(is_number, cells)) > 0.7 * len(cells)]
        self.repeating = [
            j for j, cells in enumerate(self.body) if j not in self.numeric and 2 * len(set(cells)) <= len(cells) > 0
        ]

    def is_title(self, i: int) -> bool:
        filled = self.filled[i]
        if not filled or self.rows[i][filled[0]].startswith(("```", "sep=", "# ")):
            return True
        if self.width == 1:
            below = self.filled[i + 1 : i + 3]
            return len(below) == 2 and not below[0] and bool(below[1]) and not is_number(self.rows[i + 2][below[1][0]])
        if len(filled) == 1:
            return not (self.width == 2 and filled == [self.edge] and self.is_data(i + 1))
        # "Exported by, Sato" stops short of the table's right edge, or stands apart from a header of its own.
        if len(filled) <= 3 and filled[-1] < self.edge and not self.is_data(i + 1):
            under = self.filled[i + 1] if i + 1 < len(self.rows) else []
            return not under or under[0] <= filled[0]  # a heading merged downwards leaves a gap below it
        gap = next((g for g in range(i + 1, min(i + MAX_HEADER_ROWS, len(self.rows) - 1)) if not self.filled[g]), None)
        if gap is None or len(filled) > max(len(self.filled[gap + 1]) - 1, 2):
            return False
        return self.words(gap + 1) > 0.8 * len(self.numeric)

    def is_data(self, i: int) -> bool:
        if i >= len(self.rows):
            return False
        return self.recurs(i) or (not self.words(i) and any(is_number(self.rows[i][j]) for j in self.numeric))

    def words(self, i: int) -> int:
        """How many words stand above columns of numbers; 0 if the row also has numbers there."""
        cells = [(j, self.rows[i][j]) for j in self.numeric if not is_mark(self.rows[i][j]) or self.rows[i][j] == "x"]
        numbers = sum(is_number(cell) and not YEAR.fullmatch(cell) for _, cell in cells)
        words = sum(not is_number(cell) and self.counts[j][cell] <= 2 for j, cell in cells)
        return words if words > 3 * numbers and 2 * words >= len(cells) and not self.recurs(i) else 0

    def recurs(self, i: int) -> bool:
        """Whether the row gives answers that other rows give too."""
        return any(self.rows[i][j] and self.counts[j][self.rows[i][j]] > 2 for j in self.repeating)

    def is_years(self, i: int) -> bool:
        columns = [j for j in self.numeric if self.rows[i][j]]
        years = [j for j in columns if YEAR.fullmatch(self.rows[i][j])]
        odd = [j for j in years if 2 * sum(bool(YEAR.fullmatch(cell)) for cell in self.body[j]) < len(self.body[j])]
        return len(odd) > 1 and not any(is_number(self.rows[i][j]) for j in columns if j not in years)

    def is_codes(self, i: int) -> bool:
        """Whether the row numbers the columns, beside a heading such as "item no." where the others have a name."""
        words = [cell for j, cell in enumerate(self.rows[i]) if j not in self.numeric and self.counts[j][cell] == 1]
        heading = any(hints(word) & {"code", "serial"} and not any(map(str.isdigit, word)) for word in words)
        cells = [self.rows[i][j] for j in self.numeric if is_number(self.rows[i][j])]
        return heading and len(set(cells)) == len(cells) > 1 and not any(map(FRACTION.search, cells))

    def continues_header(self, i: int) -> bool:
        cells = [cell for cell in self.rows[i] if cell]
        if any(FILLER.fullmatch(cell) and self.counts[j][cell] == 1 for j, cell in enumerate(self.rows[i])):
            return True
        if self.is_codes(i):
            return True
        if not cells or self.recurs(i):
            return False
        if self.is_years(i):
            return True
        if self.is_below_limits(i):
            return False
        if self.words(i) > 1:
            return True
        if all(UNIT.fullmatch(cell) for cell in cells) and any(self.rows[i][j] for j in self.numeric):
            return True
        if any(is_number(self.rows[i][j]) for j in self.numeric):
            return False
        # With few numbers to go by, a header row answers closed questions as no one else does, or fills gaps above.
        closed = [j for j in self.repeating if 5 * len(self.counts[j]) < len(self.rows)]
        if len(closed) > 1 and all(not is_mark(self.rows[i][j]) for j in closed):
            return True
        gaps = set(self.filled[i]) - set(self.filled[i - 1])
        return bool(gaps) and (self.words(i) > 0 or (len(gaps) > 1 and len(self.repeating) > 1))

    def is_below_limits(self, i: int) -> bool:
        """Whether the words above columns of numbers are readings such as "<0.5", or one remark given for each."""
        cells = [self.rows[i][j] for j in self.numeric if self.rows[i][j]]
        named = len(set(self.rows[i - 1]) - {""}) == len(self.rows[i])  # so no further row is needed to tell them apart
        remarks = 2 * len(set(cells)) <= len(cells) and not all(UNIT.fullmatch(cell) for cell in cells)
        return named and len(self.filled[i]) > len(cells) > 0 and (remarks or all(map(LIMIT.fullmatch, cells)))

    def is_header(self, i: int) -> bool:
        row = self.rows[i]
        if not self.numeric:
            return not (self.repeating and all(self.counts[j][row[j]] > 2 for j in self.repeating))
        cells = [row[j] for j in self.numeric]
        if self.is_years(i) or any(cell and not is_number(cell) and cell not in ("na", "nan", "-") for cell in cells):
            return True
        if self.repeating:
            return not self.recurs(i)
        # Columns may be named 0, 1, 2 or 400, 410, 420.
        numbers = [float(cell) for cell in cells if re.fullmatch(r"\d+(\.\d+)?", cell)]
        steps = {round(b - a, 6) for a, b in pairwise(numbers)}
        counted = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
        if len(numbers) < sum(map(bool, cells)) or not numbers:
            return not any(cells)
        evenly_spaced = len(numbers) > 3 and len(steps) == 1 and 0 not in steps
        return evenly_spaced or (counted and (len(numbers) > 1 or cells == ["0"]))


def find_header(rows: Rows, options: ReadOptions, name: str) -> tuple[int, int]:
    """The header's first row, counted from 1, and its length; the user's choices stand."""
    if not any(cell.strip() for row in rows for cell in row):
        raise WizardError("reading.empty", name=name)
    if options.header_row == 0:
        return 1, 0
    if (options.header_row or 0) > len(rows):
        raise WizardError("reading.header_past_end", row=options.header_row, rows=len(rows))
    if options.header_row and options.header_rows is not None:
        return options.header_row, options.header_rows
    sample = _Sample(rows)
    if options.header_row:
        top = options.header_row - 1
    else:
        first = next(i for i, filled in enumerate(sample.filled) if filled)
        top = next((i for i in range(len(rows)) if not sample.is_title(i)), first)
        if options.header_rows is not None:
            return top + 1, options.header_rows
        if not sample.is_header(top):
            return top + 1, 0
    end = top + 1
    while end < min(len(rows) - 1, top + MAX_HEADER_ROWS) and sample.continues_header(end):
        end += 1
    if not options.header_row:
        top += max((i for i in _complete(_headings(rows[top:end])) if not sample.is_codes(top + i)), default=0)
    return top + 1, end - top


def short_names(rows: Rows, options: ReadOptions) -> list[str]:
    """The codes, such as Q3_1, in a row just above the header that also tells all columns apart; or none."""
    top = (options.header_row or 1) - 1
    if not options.header_rows:
        return []
    above = _headings(rows[max(top - MAX_HEADER_ROWS, 0) : top + 1][::-1])
    return next((above[i] for i in _complete(above) if i), [])


def column_names(header: Rows) -> list[str]:
    """The first header row if it tells all columns apart, and otherwise all rows joined, as in "Population Male"."""
    rows = _headings(header)
    if len(rows) == 1 or 0 in _complete(rows):
        return rows[0]
    names, above = [], [""] * len(rows)
    for cells in zip(*rows, strict=True):
        # A merged cell holds its text only in its first column.
        first = next((i for i, cell in enumerate(cells) if cell), 0)
        above = [*above[:first], *cells[first:]]
        names.append(" ".join(dict.fromkeys(filter(None, above))))
    return names


def _headings(header: Rows) -> list[list[str]]:
    width = max(map(len, header), default=0)
    rows = [[" ".join(INVISIBLE.sub("", cell).split()) for cell in row] + [""] * (width - len(row)) for row in header]
    for row in rows[1:]:
        keys = [fold(cell) for cell in row]
        units = 2 * sum(bool(UNIT.fullmatch(key)) for key in keys) > sum(map(bool, keys))
        row[:] = ["" if units or FILLER.fullmatch(key) else cell for key, cell in zip(keys, row, strict=True)]
    return rows


def _complete(rows: list[list[str]]) -> list[int]:
    """The rows that name every column, and tell nearly all of them apart."""
    named = sum(any(cells) for cells in zip(*rows, strict=True))
    fewest = APART * named if named > JUDGED_COLUMNS else named
    return [i for i, row in enumerate(rows) if sum(map(bool, row)) == named and len(set(row) - {""}) >= fewest]
