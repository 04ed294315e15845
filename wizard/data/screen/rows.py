"""Noticing that a row is not a case: a long table, repeated measures, the same places over years, or receipts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import permutations, product

import numpy as np
from msgspec import structs

from engines.core.arrays import Floats, Ints
from wizard.data.cells.dates import days, spell_day
from wizard.data.cells.marks import fold
from wizard.data.dataset import Dataset
from wizard.data.infer.headings import hints
from wizard.data.transforms import edits as ed
from wizard.data.transforms.reshaping import codes_of, is_constant_within, latest_period, occasions_of
from wizard.data.variable import Variable
from wizard.errors import WizardError

FEWEST_CASES = 8
CROSSED = 0.6  # the share of all combinations that must be there
ONCE = 0.98  # the share of rows whose combination comes only once
REPEATED = 1.3  # rows for each case
ALIKE = 0.25  # of the measures' variance lies between cases, where their rows are the same thing measured again
MOST_KEYS, MOST_JUDGED = 12, 20  # columns
MOST_MEASURES = 8  # of a receipt
MOST_SPREAD = 40  # columns, from several measures on several occasions; beyond that, each measure's mean is taken
JAPANESE = ("最終購入からの日数", "購入回数", "購入金額の合計")


def find_reshaping(dataset: Dataset) -> ed.Reshaping | None:
    if dataset.weight_kind == "frequency" or (dataset.origin and dataset.origin.case is not None):
        return None
    rows = _Rows(dataset)
    finders = (rows.long_tables, rows.receipts, rows.repeated_measures) if rows.measures else ()
    return next((edit for finder in finders for edit in finder()), None)


def _named(variable: Variable, *hinted: str) -> bool:
    return not hints(variable.name).isdisjoint(hinted)


class _Rows:
    def __init__(self, dataset: Dataset) -> None:
        self.rows, self.totals, self.codes = dataset.kept_positions(), dataset.totals, cache(self._codes)
        variables = [v for v in dataset.variables.values() if v.name in dataset.table.cells and v.role != "weight"]
        variables = [v for v in variables if not (v.type == "unused" and v.chosen)]
        keys = [v for v in variables if _is_key(v)]
        self.periods = [v for v in variables if v.content in ("year", "date")][:MOST_KEYS]
        self.measures = [v for v in variables if v.coding.numeric and v.role == "define" and v not in keys]
        self.keys = [v for v in keys if v.column.n_entries <= len(v.column) / REPEATED or _named(v, "receipt")]
        self.keys = self.keys[:MOST_KEYS]
        # Numbers may name cases too, but only a column of times that is crossed with them can show it.
        self.numbered = [v for v in self.measures[:MOST_JUDGED] if v.column.n_entries * 2 <= len(self.rows)]
        cases = (v for v in self.keys if v.column.n_entries >= FEWEST_CASES)
        cases = (v for v in cases if FEWEST_CASES <= self.count(v) <= len(self.rows) / REPEATED)
        self.cases = sorted(cases, key=lambda v: (v.coding.numeric, _named(v, "code")))  # a name reads better

    def _codes(self, variable: Variable) -> Ints:
        codes = codes_of(variable.column)[self.rows]
        return np.where(codes < 0, -1, np.unique(codes, return_inverse=True)[1] - (codes < 0).any())

    def count(self, variable: Variable) -> int:
        return int(self.codes(variable).max()) + 1

    def filled(self, *variables: Variable) -> float:
        """The share of their combinations that is there, or 0 if some come twice."""
        if np.prod([float(each.column.n_entries) for each in variables]) < len(self.rows) / 1.1:
            return 0.0
        counts, codes = [self.count(each) for each in variables], np.array([self.codes(each) for each in variables])
        possible = float(np.prod(counts, dtype=float))
        if min(counts) < 2 or possible > 1e18:
            return 0.0
        cells = np.ravel_multi_index(tuple(codes[:, (codes >= 0).all(axis=0)]), counts)
        distinct = len(np.unique(cells))
        return distinct / possible if distinct >= ONCE * len(cells) else 0.0

    def latest(self, key: Variable, period: Variable) -> str:
        case = np.full(len(key.column), -1)
        case[self.rows] = self.codes(key)
        return latest_period(period.column, period.name, case)

    def totals_of(self, breakdown: Variable) -> list[str]:
        """Its answers, such as 総数 beside 男 and 女, whose rows are all totals."""
        every, others = (breakdown.column.answer_counts(rows) for rows in (self.totals[:0], self.totals))
        return [answer for answer, rows in every.items() if answer not in others and rows >= FEWEST_CASES]

    def long_tables(self) -> Iterator[ed.Spread]:
        """One column of values, or one for each year. The indicator is the key that says most about their size."""
        yearly = all(_named(measure, "calendar") for measure in self.measures)
        if not (yearly or len(self.measures) == 1) or _named(self.measures[0], "frequency", "cases"):
            return
        fullest = min(measure.n_missing for measure in self.measures)
        values = [each for each in self.measures if each.n_missing <= fullest + 0.2 * len(self.rows)][-1]
        sizes = np.arcsinh(values.numbers()[self.rows])
        told = {each: round(_explained(sizes, self.codes(each)), 3) for each in self.keys if not each.coding.numeric}
        pairs = [(key, names) for key, names in permutations(self.keys, 2) if key in self.cases and names in told]
        pairs.sort(key=lambda pair: (-told[pair[1]], _named(pair[1], "code"), self.cases.index(pair[0])))
        for key, names in pairs:
            if self.filled(key, names) >= CROSSED:
                yield ed.Spread(key.name, names.name, values.name)
            for period in (each for each in self.periods if self.filled(key, names, each) >= CROSSED):
                yield ed.Spread(key.name, names.name, values.name, period.name, self.latest(key, period))

    def repeated_measures(self) -> Iterator[ed.OnePeriod | ed.Repeated]:
        """Each case comes once on each occasion, and its rows are alike. Occasions that all cases share come first."""
        times = [
            v for v in (*self.measures, *self.keys) if _named(v, "time") or fold(v.name).rstrip("0123456789") == "age"
        ][:MOST_KEYS]
        short = [
            v for v in (*self.keys, *self.measures[:MOST_JUDGED]) if v.column.n_entries * FEWEST_CASES <= len(self.rows)
        ]
        occasions = dict.fromkeys([*self.periods, *times, *short])
        pairs = [(key, when, self.filled(key, when)) for key, when in product(self.cases, occasions) if key is not when]
        numbered = (v for v in self.numbered if v not in times and v.column.n_entries >= FEWEST_CASES)
        shown = ((key, when, self.filled(key, when)) for key, when in product(numbered, times))
        pairs, n = pairs + [pair for pair in shown if pair[2] >= CROSSED], len(self.rows)
        for key, when, filled in sorted(pairs, key=lambda pair: pair[2] < CROSSED):
            timed, identified = when in (*self.periods, *times), key.content in ("id", "position") or _named(key, "id")
            if not (
                filled >= (CROSSED if timed else ONCE) or (filled and timed and identified and 2 * self.count(key) <= n)
            ):
                continue
            case = self.codes(key)
            measures = [v for v in self.measures if v not in (key, when, *times)]
            measures = [v for v in measures if not is_constant_within(np.nan_to_num(v.numbers()[self.rows]), case)]
            alike = [_explained(v.numbers()[self.rows], case, self.codes(when)) for v in measures[:MOST_JUDGED]]
            if totals := [at for at in self.totals_of(when) if filled >= CROSSED]:
                yield ed.OnePeriod(key.name, when.name, totals[0])
            elif when in self.periods and filled >= CROSSED and len(measures) != 1:
                yield ed.OnePeriod(key.name, when.name, self.latest(key, when))
            elif (
                measures
                and (timed or identified or len(measures) == 1)
                and (np.mean(alike) >= ALIKE or (identified and timed and filled >= CROSSED))
            ):
                spread = filled >= CROSSED and (len(measures) == 1 or len(measures) * self.count(when) <= MOST_SPREAD)
                shared = (when.name, occasions_of(when.column, self.rows)) if spread else (None, ())
                yield ed.Repeated(key.name, tuple(v.name for v in measures), *shared)

    def receipts(self) -> Iterator[ed.Summarise]:
        """Purchases fall on any day, unlike a panel's, and have an amount that is money by its name or its values."""
        cases = [v for v in self.cases if (v.type == "id" or _named(v, "customer", "id")) and not _named(v, "receipt")]
        if not cases or len(self.measures) > MOST_MEASURES:
            return
        # Namesakes are two customers, so a number is a better key than a name.
        key = max(cases, key=lambda v: (_named(v, "customer"), not _named(v, "person"), v.type == "id"))
        money, price, quantity = ([v for v in self.measures if _named(v, x)] for x in ("money", "price", "quantity"))
        amounts = [v for v in money if v not in (*price, *quantity)][-1:] or price[:1] or self._paid(key)
        if not amounts or any(self.filled(key, period) >= CROSSED for period in self.periods):
            return
        case = self.codes(key)
        dates = [v for v in self.periods if v.content == "date" and not is_constant_within(self.codes(v), case)][:1]
        finer = [v for v in self.keys if self.count(v) > self.count(key)]
        within = {v: np.where(case < 0, -1, self.codes(v)) for v in finer}
        receipts = [v for v in finer if all(is_constant_within(self.codes(of), within[v]) for of in (key, *dates))]
        if not (dates or receipts or _named(key, "customer")):
            return
        until = None
        with suppress(WizardError):  # it is raised again when the table is reshaped
            found = days(dates[0].column, dates[0].name)[self.rows] if dates else np.empty(0)
            until = spell_day(float(np.nanmax(found))) if np.isfinite(found).any() else None
        receipt = min(receipts, key=self.count, default=None)
        summary = ed.Summarise(
            key.name,
            amounts[0].name,
            quantity[0].name if quantity and amounts[0] in price and quantity[0] is not amounts[0] else None,
            dates[0].name if dates else None,
            receipt.name if receipt and self.count(receipt) < len(self.rows) else None,
            until,
        )
        yield summary if key.name.isascii() else structs.replace(summary, names=JAPANESE)

    def _paid(self, key: Variable) -> list[Variable]:
        """The last amount, if it is a customer's, or rises with a number of pieces that is most often 1."""
        amounts = [v for v in self.measures if v.type == "continuous" and np.nanmin(v.numbers()) >= 0][-1:]
        if not amounts or _named(key, "customer"):
            return amounts if len(self.measures) <= 2 else []
        for pieces in (v for v in self.measures if v is not amounts[0]):
            distinct, counts = pieces.column.tally(self.totals)
            rises = _explained(amounts[0].numbers()[self.rows], self.codes(pieces)) >= ALIKE
            if distinct[0] == 1 and counts[0] > counts[1:].max(initial=0) and not (distinct % 1).any() and rises:
                return amounts
        return []


def _is_key(variable: Variable) -> bool:
    """Whether its values could name a case."""
    texts = variable.content in ("category", "text") and not variable.coding.numeric
    named = _named(variable, "id", "code") or (_named(variable, "receipt", "customer") and _named(variable, "serial"))
    return variable.type == "id" or variable.content == "code" or texts or named


def _explained(values: Floats, codes: Ints, apart_from: Ints | None = None) -> float:
    """The share of the variance that lies between the groups of `codes`, beyond what chance would give."""
    given = np.isfinite(values) & (codes >= 0)
    values, codes = values[given], codes[given]
    if apart_from is not None and REPEATED**3 * apart_from.max() < len(values):
        values = values - _means(values, apart_from[given] + 1)
    chance = len(np.unique(codes)) / max(len(values), 1)
    share = _means(values, codes).var() / max(values.var(), 1e-300) if len(values) else 0.0
    return float((share - chance) / max(1 - chance, 1e-9))


def _means(values: Floats, codes: Ints) -> Floats:
    """Each value's group's mean."""
    return (np.bincount(codes, values) / np.bincount(codes).clip(1))[codes]
