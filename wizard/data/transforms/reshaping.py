"""Making one row for each case, from a table whose rows are something else."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column, parse
from wizard.data.cells.dates import days_of
from wizard.data.cells.marks import NO_ANSWER, fold, spell
from wizard.data.cells.scales import natural
from wizard.data.cells.series import index_labels, plain_series
from wizard.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_SPREAD
from wizard.data.table import Table, some, unique_names
from wizard.data.transforms import edits as ed
from wizard.errors import WizardError

COMPLETE = 0.8  # of the fullest period's cases: the latest period is often only partly reported


class NoCases(WizardError):
    """No row that is kept names a case."""


def reshape(
    table: Table, edit: ed.Transpose | ed.Spread | ed.Repeated | ed.OnePeriod, kept: Bools
) -> tuple[Table, Ints | None]:
    """The new table, and each old row's place in it, or -1; None if it was turned."""
    if isinstance(edit, ed.Transpose):
        return with_cells(table, _turned(table, kept)), None
    case = codes_of(column_of(table, edit.key, False))
    case = np.where(kept, case, -1)
    match edit:
        case ed.Spread():
            used = kept if edit.period is None else _in_period(table, case, edit.period, edit.at)
            case = renumbered(case, used)
            cells = _spread(table, case, used, ed.Repeated(edit.key, (edit.values,), edit.names), "{label}")
        case ed.Repeated():
            case, form = renumbered(case, kept), "{measure} [{heading} {label}]" if edit.occasion else "{measure}"
            cells = _spread(table, case, kept, edit, form)
        case ed.OnePeriod():
            used = _in_period(table, case, edit.period, edit.at)
            case = renumbered(case, used)
            rows = np.flatnonzero(used & (case >= 0))
            cells = table.cells.iloc[rows[np.unique(case[rows], return_index=True)[1]]].reset_index(drop=True)
    return with_cells(table, cells), case


def codes_of(column: Column) -> Ints:
    """Each row's answer by its place in sorted order, or -1 where it is missing."""
    answers = column.answers
    codes = np.array([-1 if NO_ANSWER.fullmatch(key) else at for at, key in enumerate(answers.keys)], int)
    return column.spread(codes[answers.of_entry])


def is_constant_within(codes: Ints, case: Ints) -> bool:
    given = case >= 0
    one = np.zeros(case.max() + 1, codes.dtype)
    one[case[given]] = codes[given]
    return bool((one[case[given]] == codes[given]).all())


def latest_period(column: Column, name: str, case: Ints) -> str:
    """The last that most cases have."""
    keys, codes = column.answers.keys, np.where(case >= 0, codes_of(column), -1)
    counts = np.bincount(codes + 1, minlength=len(keys) + 1)[1:]
    dates = np.nan_to_num(days_of(keys, name), nan=-np.inf)
    full = np.flatnonzero(counts >= COMPLETE * counts.max())
    return keys[max(full, key=lambda at: (dates[at], natural(keys[at])))]


def with_cells(table: Table, cells: pd.DataFrame) -> Table:
    codebook = {name: declared for name, declared in table.codebook.items() if name in cells}
    return replace(table, cells=cells, codebook=codebook, hidden_rows=())


def _named(table: Table, name: str) -> str:
    if (found := table.find(name)) is None:
        raise WizardError("variables.absent", names=[name], file=table.name)
    return found


def column_of(table: Table, name: str, numeric: bool | None) -> Column:
    return parse(table.cells[_named(table, name)], table.options.decimal or ".", numeric)


def numbers_of(table: Table, name: str) -> Floats:
    column = column_of(table, name, True)
    return column.spread(np.asarray(column.values))


def renumbered(case: Ints, used: Bools) -> Ints:
    """From 0, among the cases that have a `used` row."""
    present = np.unique(case[used & (case >= 0)])
    if not len(present):
        raise NoCases("variables.no_cases")
    return np.where(np.isin(case, present), np.searchsorted(present, case), -1)


def _in_period(table: Table, case: Ints, period: str, at: str) -> Bools:
    """In a file without that period, its own latest."""
    column = column_of(table, period, False)
    keys = column.answers.keys
    return (codes_of(column) == keys.index(at if at in keys else latest_period(column, period, case))) & (case >= 0)


def carried(table: Table, case: Ints, key: str, *spent: str | None) -> pd.DataFrame:
    """The key, and every other column that has one value for each case."""
    rows, key = np.flatnonzero(case >= 0), _named(table, key)
    gone = [_named(table, name) for name in spent if name]
    same = [
        name
        for name in table.names
        if name == key
        or (name not in gone and is_constant_within(pd.factorize(plain_series(table.cells[name]))[0], case))
    ]
    return table.cells[same].iloc[rows[np.unique(case[rows], return_index=True)[1]]].reset_index(drop=True)


def joined(same: pd.DataFrame, names: list[str], values: Floats) -> pd.DataFrame:
    """The new columns keep their names."""
    unique = unique_names([*names, *same.columns])[0]
    made = pd.DataFrame(values, columns=unique[: len(names)])
    return pd.concat([same.set_axis(unique[len(names) :], axis="columns"), made], axis="columns")


def occasions_of(column: Column, rows: Ints) -> tuple[str, ...]:
    """The labels that these rows have, with week 2 before week 10."""
    labels = [_occasion(column.answers.labels[code]) for code in np.unique(codes_of(column)[rows]) if code >= 0]
    numbers = dict(zip(labels, np.nan_to_num(pd.to_numeric(labels, errors="coerce")).tolist(), strict=True))
    return tuple(sorted(numbers, key=lambda label: (numbers[label], natural(label))))


def _occasion(label: str) -> str:
    return re.sub(r"(?<=\d)[.,]0+$", "", label)


def _spread(table: Table, case: Ints, used: Bools, edit: ed.Repeated, form: str) -> pd.DataFrame:
    """A column, named by `form`, for each measure on each occasion. Several values count by their mean."""
    given, place, labels = used & (case >= 0), np.zeros(table.n_rows, int), [""]
    if edit.occasion:
        place, labels = _places(column_of(table, edit.occasion, False), edit, given)
        _check_occasions(table, edit, case, given, place)
        given = given & (place >= 0)
    rows, columns = int(case.max()) + 1, len(labels) * len(edit.measures)
    if columns > MAX_SPREAD or rows * columns > MAX_CELLS // 2:
        limits = {"limit": MAX_SPREAD, "cells": MAX_CELLS // 2}
        raise WizardError("variables.spread_too_large", rows=rows, columns=columns, **limits)
    values = pd.DataFrame({name: numbers_of(table, name)[given] for name in edit.measures})
    cell = case[given] * len(labels) + place[given]
    means = values.groupby(cell).mean().reindex(range(rows * len(labels))).to_numpy().reshape(rows, len(labels), -1)
    names = [form.format(measure=each, heading=edit.occasion, label=x) for each in edit.measures for x in labels]
    whole = np.where(given, case, -1) if len(np.unique(case[given])) == rows else case
    same = carried(table, whole, edit.key, edit.occasion, *edit.measures)
    return joined(same, names, means.transpose(0, 2, 1).reshape(rows, -1))


def _places(column: Column, edit: ed.Repeated, given: Bools) -> tuple[Ints, list[str]]:
    """Each row's place among the occasions, or -1; and their labels."""
    codes, labels = codes_of(column), column.answers.labels
    if not edit.at:
        present = np.unique(codes[given & (codes >= 0)])
        return np.where(codes < 0, -1, np.searchsorted(present, codes)), [labels[code] for code in present]
    known = {fold(label): at for at, label in enumerate(edit.at)}
    return np.array([*(known.get(fold(_occasion(label)), -1) for label in labels), -1])[codes], list(edit.at)


def _check_occasions(table: Table, edit: ed.Repeated, case: Ints, given: Bools, place: Ints) -> None:
    """A case that was measured on another occasion in place of a known one would be judged without that measure."""
    if edit.at and edit.occasion:
        column = column_of(table, edit.occasion, False)
        known = np.bincount(case[given & (place >= 0)], minlength=case.max() + 1)
        others = np.flatnonzero(given & (place < 0) & (codes_of(column) >= 0) & (known[case] < len(edit.at)))
        if len(others):
            found = some(occasions_of(column, others))
            raise WizardError("variables.other_occasions", name=edit.occasion, found=found, known=some(edit.at, 12))


def _turned(table: Table, kept: Bools) -> pd.DataFrame:
    """The first column names the new ones, unless it holds numbers."""
    cells = table.cells[kept]
    if len(cells) >= MAX_COLUMNS:
        raise WizardError("reading.too_many_columns", columns=len(cells), limit=MAX_COLUMNS)
    texts = pd.DataFrame(
        {name: plain_series(series).astype(object).map(spell, na_action="ignore") for name, series in cells.items()}
    )
    labels, corner = index_labels(cells), "case"
    first = column_of(table, table.names[0], None)
    if not labels and (first.values is None or (first.counts.max() == 1 and not (first.values % 1).any())):
        labels, texts = texts.iloc[:, 0].fillna("").tolist(), texts.iloc[:, 1:]
    names = unique_names([corner, *(labels or [f"row_{row + 1}" for row in np.flatnonzero(kept)])])[0]
    return pd.DataFrame(
        np.c_[np.array(texts.columns, object), texts.fillna("").to_numpy(object).T], columns=names, dtype="str"
    )
