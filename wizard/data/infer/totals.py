"""Rows that sum up other rows: 全国, 合計, Total, and the regions above a list of districts."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engines.core.arrays import Floats, Ints
from engines.core.scaling import fit_scaling
from wizard.data.cells.column import Column
from wizard.data.cells.marks import STATISTIC, fold
from wizard.data.cells.scales import true_order
from wizard.data.infer.headings import hints

SUM = re.compile(
    r"(grand |sub-? ?)?totals?( ?[(:,-].*| for .*| all .*)?|.*[ ,(-](sub)?total\)?|sum|insgesamt|gesamt|summe|zusammen|"
    r"(\d+_)?(.*(合|総|小|累|男女|全国|[都道府県市区町村部方域国] ?|[ (]))?計\)?|"
    r"(\d+_)?(総数|総額|全体|合计|总计)|.{0,4}(区|市|郡|町村|島しょ)部"
)
NATION = re.compile(
    r"(\d+[ _]?)?(全国(平均|値|計)?|national( average)?|nationwide|all (japan|states|regions|countries))"
)
# The World Bank's groups of countries. Their figures are weighted means, which the values alone do not give away.
AGGREGATE = re.compile(
    r"world|.* income( .*)?|.*\b(ida|ibrd|oecd|hipc)\b.*|euro(pean union| area)|arab world|.*small states|"
    r".*demographic dividend|fragile and conflict.*|least developed.*|not classified|"
    r"(north america|south asia)( \(.*)?|(east asia|europe|latin america|middle east|central europe)(,| &| and) .*|"
    r"sub-saharan africa.*|africa \w+ and \w+"
)
FEWEST_AGGREGATES = 3
# A quick test that lets through all of the above, for columns of a million names.
SIEVE = r"(?i)total|sum|gesamt|zusammen|nation|all|av[eg]|mean|median|world|dev|imum|target|[計计総全平央準最目部]"
MOST_COLUMNS = 40
MOST_ROWS = 200_000
MOST_COUNTRIES = 400
TOP_RATING = 11  # a table with no larger number holds answers, not sums
NESTING = 2  # wards within cities within regions
AT_MEAN = 0.005  # standard deviations
ADDS_UP = 0.002  # what rounding may leave between a subtotal and its rows


def find_totals(columns: Mapping[str, Column], cells: pd.DataFrame, index: Column | None) -> Ints:
    amounts = [
        column
        for name, column in columns.items()
        if column.values is not None and not column.padded and not hints(name) & {"id", "code", "serial", "year"}
    ][:MOST_COLUMNS]
    found = [np.zeros(0, int)]
    for position, column in enumerate([*([index] if index else []), *columns.values()]):
        found += _by_label(column, amounts, position < 3)
        found += _aggregates(column) if position < 5 else ()
    if 4 < len(cells) <= MOST_ROWS and any(np.fmax.reduce(np.asarray(each.values)) > TOP_RATING for each in amounts):
        matrix = np.column_stack([column.spread(np.asarray(column.values)) for column in amounts])
        for name in list(columns)[:6]:
            if columns[name].padded or "code" in hints(name):
                found.append(_by_code(cells[name], matrix))
        matrix[np.concatenate(found)] = np.nan
        found.append(_of_all(matrix))
        for _ in range(NESTING):
            found.append(_by_run(matrix, np.concatenate(found)))
    rows = np.unique(np.concatenate(found))
    return rows if len(rows) <= len(cells) - 2 else rows[:0]


def _by_label(column: Column, amounts: list[Column], leading: bool) -> Iterator[Ints]:
    texts = column.words
    if column.texts is not None:
        entries = np.flatnonzero(pc.match_substring_regex(column.texts, SIEVE).to_numpy(zero_copy_only=False))
        texts = dict(zip(entries.tolist(), column.texts.take(entries).to_pylist(), strict=True))
    names = column.texts is None or column.n_entries > 0.5 * len(column)
    sums = []
    for entry, text in texts.items():
        key = fold(text) if text.isascii() else fold(text).replace(" ", "")
        once = column.counts[entry] == 1
        if len(key) > 40:
            continue
        if SUM.fullmatch(key) or NATION.fullmatch(key):
            places = column.n_entries > 15 and NATION.fullmatch(key) and _has_prefectures(column)
            if places or (leading and (names or (once and column.rows_of([entry])[0] in (0, len(column) - 1)))):
                yield column.rows_of([entry])
            else:
                sums.append(entry)
        elif STATISTIC.fullmatch(key) and once and leading:
            # "Mean" and "World" may be names, but then they seldom stand at the very top or foot.
            row = column.rows_of([entry])
            at_edge = row[0] == 0 or row[0] >= len(column) - 6
            if at_edge and (names or (row[0] == len(column) - 1 and true_order(column.answers.keys)[1] is None)):
                yield row
    # "Total" may be an answer like any other; it marks totals if its rows add up to all the rest.
    if sums and any(_adds_up(amount, column.rows_of(sums)) for amount in amounts):
        yield column.rows_of(sums)


def _aggregates(column: Column) -> Iterator[Ints]:
    if column.texts is not None and 2 * FEWEST_AGGREGATES < column.n_entries <= MOST_COUNTRIES:
        entries = [at for at, text in enumerate(column.texts.to_pylist()) if AGGREGATE.fullmatch(fold(text[:100]))]
        if FEWEST_AGGREGATES <= len(entries) < column.n_entries / 2 and column.counts.max() <= 2 * np.median(
            column.counts
        ):
            yield column.rows_of(entries)


def _by_run(matrix: Floats, known: Ints) -> Ints:
    """Rows, whatever they are called, that equal the sum of two or more just below or above them in most columns."""
    rows = np.delete(np.arange(len(matrix)), known)
    values = np.nan_to_num(matrix[rows])
    values = values[:, (values >= 0).all(axis=0) & values.any(axis=0)]
    if values.shape[1] < 2:
        return rows[:0]
    found, lead = [], int(np.median(values, axis=0).argmax())
    for step in (1, -1):
        ordered, at = values[::step], np.arange(len(rows))
        sums = np.cumsum(ordered, axis=0)
        last = np.searchsorted(sums[:, lead], sums[:, lead] + ordered[:, lead] * (1 - ADDS_UP)).clip(max=len(rows) - 1)
        equal = (np.abs(sums[last] - sums - ordered) <= ADDS_UP * ordered) & (ordered > 0)
        # Small numbers agree by chance, so each counts by the chance that a neighbour would have come as close.
        surprise = (equal * np.log(ordered.clip(1, 1 / ADDS_UP) / (last - at).clip(1)[:, None] ** 0.5).clip(0)).sum(
            axis=1
        )
        sure = equal[:, lead] & (last > at + 1) & (2 * equal.sum(axis=1) > values.shape[1]) & (equal.sum(axis=1) > 2)
        found.append(rows[::step][sure & (surprise > np.log(len(rows)) + 7)])
    return max(found, key=len)


def _has_prefectures(column: Column) -> bool:
    return bool(pc.sum(pc.match_substring_regex(column.texts, "[都道府県]|東京|大阪|青森|沖縄")).as_py() >= 3)


def _adds_up(amount: Column, rows: Ints) -> bool:
    values = amount.spread(np.asarray(amount.values))
    part = np.nansum(values[rows])
    return bool(part > 0 and 2.5 * len(rows) <= len(values) and abs(np.nansum(values) - 2 * part) <= 0.01 * part)


def _of_all(matrix: Floats) -> Ints:
    """A row that is the sum of all the others in most columns, or in some if it is last; or their mean, at an end."""
    filled, given = np.nan_to_num(matrix), np.isfinite(matrix)
    with np.errstate(over="ignore", invalid="ignore"):
        sums, counts = filled.sum(axis=0), given.sum(axis=0)
        adding = (filled.min(axis=0) >= 0) & ((filled > 0).sum(axis=0) > 4)
        votes = ((np.abs(2 * filled - sums) <= ADDS_UP * filled) & adding).sum(axis=1)
        found = votes >= np.maximum(2, given.sum(axis=1) // 2 + 1)
        found[-1] |= votes[-1] >= max(2, matrix.shape[1] / 5)
        means = np.abs(matrix[[0, -1]] - sums / counts.clip(1)) <= AT_MEAN * fit_scaling(matrix).scale
    fractions = (means & (filled[[0, -1]] % 1 > 0)).sum(axis=1)
    found[[0, -1]] |= (fractions >= 2) & (means.sum(axis=1) >= 0.75 * given[[0, -1]].sum(axis=1)) & (len(matrix) > 10)
    return np.flatnonzero(found)


def _by_code(cells: pd.Series, matrix: Floats) -> Ints:
    """Area codes nest, as 05 > 051 > 05111 or 01000 > 01100 > 01101. A parent's amounts are its children's sum."""
    index, uniques = pd.factorize(cells.astype("str").fillna("").str.strip(), sort=True)
    codes = list(uniques)
    if len(codes) > 20_000:
        return np.zeros(0, int)
    sums = np.column_stack([np.bincount(index, np.nan_to_num(values), len(codes)) for values in matrix.T])
    nested = len({len(code) for code in codes if code}) > 1
    stems = codes if nested else [code.rstrip("0") for code in codes]
    leaf = np.ones(len(codes), bool)
    parents, agree = [], []
    for i in sorted(range(len(codes)), key=lambda i: -len(stems[i])):
        below = slice(i + 1, bisect_left(codes, stems[i] + "\uffff"))
        if codes[i] and leaf[below].sum() > 1:
            close = np.abs(sums[below][leaf[below]].sum(0) - sums[i]) < (0.1 if nested else 0.005) * sums[i]
            parents.append(i)
            agree.append(close)
            leaf[i] = not (nested or close.mean() >= 0.25)
    if not parents or (nested and np.mean(agree, 0).max() < 0.6) or (~leaf).sum() < max(2, len(parents) / 10):
        return np.zeros(0, int)
    return np.flatnonzero(~leaf[index])
