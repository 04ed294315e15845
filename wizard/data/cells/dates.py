"""Dates as people write them: 2026/3/1 9:00, 令和8年3月1日, 20260301, 1 Mar 2026, 03/01/2026."""

import re

import numpy as np
import pandas as pd

from engines.core.arrays import Floats
from wizard.data.cells.column import Column
from wizard.errors import WizardError

ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
ERA = re.compile(rf"^({'|'.join(ERAS)}) ?(\d\d?|元)")
YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?)日?|月)?|(\d\d)(\d\d))(?:[ t(].*)?")
YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?:[ t].*)?")
AS_NUMBER = re.compile(r"(\d\d)[,. ]?(\d{3})[,. ]?(\d{3})(?:[.,]0+)?")  # 20220131 in a format for numbers
EXCEL_DAYS, EXCEL_EPOCH = (20_000, 80_000), 25_569  # its day numbers from 1954 to 2119, and that of 1970
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ t].*)?|(19|20)\d\d([-/]\d\d?|[- ]?q[1-4])|"
    r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?|(\d{4}|(令和|平成|昭和|[rhs]) ?(\d\d?|元))(年 ?\d\d?月.*|\.\d\d?\.\d\d?)|"
    rf"\d\d?月\d\d?日.*|(\w+, )?(\d\d?[- ])?{MONTH}[- ](\d\d?,? )?\d{{2,4}}( .*)?"
)


def are_dates(keys: list[str]) -> bool:
    """Whether nearly all these folded cells are dates or times."""
    return sum(bool(DATE.fullmatch(key)) for key in keys) > 0.8 * len(keys)


def days(column: Column, name: str) -> Floats:
    """Each row's day, counted from 1970; NaN where it has none."""
    answers = column.answers
    return column.spread(days_of(answers.keys, name)[answers.of_entry])


def days_of(keys: list[str], name: str) -> Floats:
    """Of folded cells. Whether the day or the month comes first is settled by all of them together."""
    keys = [ERA.sub(lambda era: str(ERAS[era[1]] + int(era[2].replace("元", "1"))), key) for key in keys]
    keys = ["".join(found.groups()) if (found := AS_NUMBER.fullmatch(key)) else key for key in keys]
    last = [found for key in keys if (found := YEAR_LAST.fullmatch(key))]
    day_first, month_first = (any(int(found[at]) > 12 for found in last) for at in (1, 2))
    if last and day_first == month_first and not all("." in found[0][:3] for found in last):
        raise WizardError("variables.ambiguous_date", name=name, example=last[0][0])

    def plain(key: str) -> str | None:
        if found := YEAR_FIRST.fullmatch(key):
            return f"{found[1]}-{found[2] or found[4]}-{found[3] or found[5] or 1}"
        if found := YEAR_LAST.fullmatch(key):
            year = int(found[3]) + (0 if len(found[3]) == 4 else 2000 if int(found[3]) < 69 else 1900)
            return f"{year}-{found[1]}-{found[2]}" if month_first else f"{year}-{found[2]}-{found[1]}"
        return None

    dates = pd.to_datetime(pd.Series([plain(key) for key in keys], dtype="str"), format="%Y-%m-%d", errors="coerce")
    found = (dates - pd.Timestamp(0)).dt.days.to_numpy(float, na_value=np.nan, copy=True)
    for at in np.flatnonzero(np.isnan(found)):
        found[at] = _other_day(keys[at])
    return found


def spell_day(day: float) -> str:
    return str(np.datetime64(int(day), "D"))


def _other_day(key: str) -> float:
    if re.fullmatch(r"\d{5}(\.\d+)?", key):
        return int(key[:5]) - EXCEL_EPOCH if EXCEL_DAYS[0] <= int(key[:5]) < EXCEL_DAYS[1] else np.nan
    worded = re.search("[a-z]{3}", key) and re.search(r"\d\d", key) and len(key) < 40
    date = pd.to_datetime(key, errors="coerce", utc=True) if worded else pd.NaT
    return np.nan if pd.isna(date) else float(date.timestamp() // 86_400)
