"""The spreadsheet formulas that score a respondent. They hold numbers and references, and never a user's text.

Only functions of Excel 2007 are used, and none that takes `*` or `?` in an answer for a wildcard.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_rowcol_to_cell

from wizard.analysis.scorecard import Question

UNKNOWN, START, BLANK = 0, 1, 2  # rows of the table of points, from 1; an answer that it lacks is given row 0
LARGEST = 1e300  # stands for the open end of a range


@dataclass(frozen=True)
class Lookup:
    """Where the workbook keeps what is needed to score one question."""

    question: Question
    first_row: int  # of its points
    spellings: str  # the range of the answers that it knows,
    rows: str  # and that of the row of points that each earns
    usual: tuple[float, float]  # an amount beyond these distances from the centre is remarked on


@dataclass(frozen=True)
class Ranges:
    points: Sequence[str]  # each cluster's column of the table
    names: str
    unknown: str  # a message for each question
    far: str  # likewise
    some_blank: str
    lookups: Sequence[Lookup]


@dataclass(frozen=True)
class Scoring:
    """Formulas, without their equals signs. Those of the outcome give "" where there is no cluster."""

    working: list[str]  # for cells side by side
    cluster: str
    name: str
    sure: str
    note: str
    chances: list[str]


def scoring(ranges: Ranges, answers: Sequence[str], row: int, column: int) -> Scoring:
    """Score the cells `answers`. The working is to be written from (row, column) to the right.

    It holds each answer's row of points, what each is multiplied by, whether all could be used, the first amount
    that is far out, and each cluster's total.
    """
    count, k = len(answers), len(ranges.points)
    cells = [xl_rowcol_to_cell(row, column + at) for at in range(2 * count + 2 + k)]
    rows, factors, (usable, far), totals = cells[:count], cells[count : 2 * count], cells[-k - 2 : -k], cells[-k:]
    all_rows, all_totals = f"{rows[0]}:{rows[-1]}", f"{totals[0]}:{totals[-1]}"

    def total(points: str) -> str:
        earned = "+".join(f"INDEX({points},{at})*{factor}" for at, factor in zip(rows, factors, strict=True))
        return f'IF({usable},INDEX({points},{START})+{earned},"")'

    def chance(own: str) -> str:
        return f'IF({usable},EXP({own}-MAX({all_totals}))/SUMPRODUCT(EXP({all_totals}-MAX({all_totals}))),"")'

    working = [
        *(_row_of_points(lookup, answer) for lookup, answer in zip(ranges.lookups, answers, strict=True)),
        *(_factor(*each) for each in zip(ranges.lookups, answers, rows, strict=True)),
        f"AND(MIN({all_rows})>{UNKNOWN},MAX({all_rows})>{BLANK})",
        _first_far(ranges.lookups, factors),
        *map(total, ranges.points),
    ]
    best = f"MATCH(MAX({all_totals}),{all_totals},0)"
    note = (
        f"IF(MIN({all_rows})={UNKNOWN},INDEX({ranges.unknown},MATCH({UNKNOWN},{all_rows},0)),"
        f"IF({far}>0,INDEX({ranges.far},{far}),"
        f'IF(AND({usable},MIN({all_rows})={BLANK}),{ranges.some_blank},"")))'
    )
    cluster, name = f'IF({usable},{best},"")', f'IF({usable},INDEX({ranges.names},{best}),"")'
    return Scoring(working, cluster, name, chance(f"MAX({all_totals})"), note, list(map(chance, totals)))


def position_of(heading: str, headings: str) -> str:
    """Where the heading stands in the row `headings`, from 1; 0 unless it stands there exactly once."""
    same = _same(headings, heading)
    return f"IF(SUMPRODUCT(1*{same})=1,SUMPRODUCT({same}*COLUMN({headings}))-COLUMN({headings.partition(':')[0]})+1,0)"


def _same(texts: str, text: str) -> str:
    """For each cell of the range `texts`, whether it is the `text`, whatever its case and spacing."""
    return f"EXACT(LOWER(TRIM({texts})),LOWER(TRIM({text})))"


def _row_of_points(lookup: Lookup, answer: str) -> str:
    coding, listed = lookup.question.coding, f"SUMPRODUCT(MAX({_same(lookup.spellings, answer)}*{lookup.rows}))"
    if not coding.levels:  # what is listed for an amount is the ways to say that there is none
        value, row = _value(lookup.question, answer), str(lookup.first_row)
        if coding.log_shift is not None:
            row = f"IF({value}+{_number(coding.log_shift)}>0,{row},{UNKNOWN})"
        for low, high in coding.missing_ranges:
            row = f"IF(AND({value}>={_number(low)},{value}<={_number(high)}),{BLANK},{row})"
        listed = f"IF({listed}>0,{BLANK},IF(ISNUMBER({answer}),{row},{UNKNOWN}))"
    return f'IFERROR(IF(TRIM({answer})="",{BLANK},{listed}),{UNKNOWN})'


def _factor(lookup: Lookup, answer: str, row: str) -> str:
    question = lookup.question
    if question.coding.levels:
        return "1"
    value = _value(question, answer)
    if question.coding.log_shift is not None:
        value = f"LN({value}+{_number(question.coding.log_shift)})"
    return f"IF({row}>{BLANK},{value}-{_number(question.centre)},0)"


def _value(question: Question, answer: str) -> str:
    return f"100*{answer}" if is_percentage(question) else answer


def is_percentage(question: Question) -> bool:
    """Whether the data had 45% for 45, which a spreadsheet holds as 0.45."""
    return not question.coding.levels and question.variable.column.unit == "%"


def _first_far(lookups: Sequence[Lookup], factors: Sequence[str]) -> str:
    formula = "0"
    for at in reversed(range(len(lookups))):
        if not lookups[at].question.coding.levels:
            low, high = map(_number, lookups[at].usual)
            formula = f"IF(OR({factors[at]}<{low},{factors[at]}>{high}),{at + 1},{formula})"
    return formula


def _number(value: float) -> str:
    value = value if math.isfinite(value) else math.copysign(LARGEST, value)
    return f"({value:.15G})" if value < 0 else f"{value:.15G}"
