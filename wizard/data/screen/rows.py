"""Noticing that a row is not a case: a long table, the same places over several periods, or receipts."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

import numpy as np
from msgspec import structs

from engines.core.arrays import Ints
from wizard.data.cells.dates import days, spell_day
from wizard.data.dataset import Dataset
from wizard.data.infer.headings import hints
from wizard.data.transforms import edits as ed
from wizard.data.transforms.reshaping import codes_of, is_constant_within, latest_period
from wizard.data.variable import Variable
from wizard.errors import WizardError

FEWEST_CASES = 8
CROSSED = 0.6  # the share of all combinations that must be there
REPEATED = 1.3  # rows for each case
MOST_KEYS = 12
MOST_MEASURES = 8  # of a receipt
JAPANESE = ("最終購入からの日数", "購入回数", "購入金額の合計")


def find_reshaping(dataset: Dataset) -> ed.Reshaping | None:
    if dataset.weight_kind == "frequency" or (dataset.origin and dataset.origin.case is not None):
        return None
    return next(_Rows(dataset).reshapings(), None)


class _Rows:
    def __init__(self, dataset: Dataset) -> None:
        self.rows = dataset.kept_positions()
        variables = [v for v in dataset.variables.values() if v.name in dataset.table.cells and v.role != "weight"]
        variables = [v for v in variables if not (v.type == "unused" and v.reason.key == "variables.chosen")]
        self.periods = [v for v in variables if v.reason.key in ("variables.year", "variables.date")][:MOST_KEYS]
        self.measures = [v for v in variables if v.coding.numeric and v.role == "define" and not _is_key(v)]
        self.by_year = [v for v in variables if v.coding.numeric and hints(v.name) & {"calendar"}]
        self.keys = [v for v in variables if _is_key(v) and v not in self.periods and self._repeats(v)][:MOST_KEYS]
        self.codes = cache(self._codes)

    def _repeats(self, variable: Variable) -> bool:
        column = variable.column
        distinct = column.n_entries if column.values is None else len(np.unique(column.values))
        return bool(1 < distinct <= len(column) / REPEATED or "receipt" in hints(variable.name))

    def _codes(self, variable: Variable) -> Ints:
        codes = codes_of(variable.column)[self.rows]
        return np.where(codes < 0, -1, np.unique(codes, return_inverse=True)[1] - (codes < 0).any())

    def count(self, variable: Variable) -> int:
        return int(self.codes(variable).max()) + 1

    def crossed(self, *variables: Variable) -> bool:
        """Whether hardly any combination comes twice, and most come once."""
        counts = [self.count(variable) for variable in variables]
        possible = float(np.prod(counts, dtype=float))
        if min(counts) < 2 or not CROSSED * possible <= len(self.rows) <= 1.1 * possible:
            return False
        codes = np.array([self.codes(variable) for variable in variables])
        cells = np.ravel_multi_index(tuple(codes[:, (codes >= 0).all(axis=0)]), counts)
        return bool(len(np.unique(cells)) >= max(0.98 * len(cells), CROSSED * possible))

    def reshapings(self) -> Iterator[ed.Reshaping]:
        # A name reads better than its code.
        cases = sorted(
            (v for v in self.keys if self.count(v) >= FEWEST_CASES),
            key=lambda v: (v.coding.numeric, "code" in hints(v.name)),
        )
        if cases and self.measures:
            yield from self.long_tables(cases)
            yield from self.receipts([v for v in cases if v.type == "id" or hints(v.name) & {"customer", "id"}], True)
            for key, period in ((key, period) for period in self.periods for key in cases):
                if self.crossed(key, period):
                    yield ed.OnePeriod(key.name, period.name, self.latest(key, period))
            yield from self.receipts([v for v in cases if hints(v.name) & {"id", "code"} or v.type == "id"], False)

    def latest(self, key: Variable, period: Variable) -> str:
        case = np.full(len(key.column), -1)
        case[self.rows] = self.codes(key)
        return latest_period(period.column, period.name, case)

    def long_tables(self, cases: list[Variable]) -> Iterator[ed.Spread]:
        """One column of values, or one for each year. The indicator is the key that says most about their size."""
        yearly = all(measure in self.by_year for measure in self.measures)
        if not (yearly or len(self.measures) == 1) or hints(self.measures[0].name) & {"frequency", "maybe_frequency"}:
            return
        fullest = min(measure.n_missing for measure in self.measures)
        values = [each for each in self.measures if each.n_missing <= fullest + 0.2 * len(self.rows)][-1]
        sizes = np.arcsinh(values.numbers()[self.rows])
        pairs = [(key, names) for key, names in permutations(self.keys, 2) if key in cases and not names.coding.numeric]
        pairs.sort(
            key=lambda pair: (
                -round(_explained(sizes, self.codes(pair[1])), 3),
                "code" in hints(pair[1].name),
                cases.index(pair[0]),
            )
        )
        for key, names in pairs:
            if self.crossed(key, names):
                yield ed.Spread(key.name, names.name, values.name)
            for period in (each for each in self.periods if self.crossed(key, names, each)):
                yield ed.Spread(key.name, names.name, values.name, period.name, self.latest(key, period))

    def receipts(self, cases: list[Variable], named: bool) -> Iterator[ed.Summarise]:
        """Purchases fall on any day, unlike a panel's. With `named`, only if a column's name says that it is money."""
        money, price, quantity = (
            [v for v in self.measures if hint in hints(v.name)] for hint in ("money", "price", "quantity")
        )
        cases = [v for v in cases if self.count(v) <= len(self.rows) / REPEATED and "receipt" not in hints(v.name)]
        amounts = [v for v in money if v not in (*price, *quantity)][-1:] or price[:1]
        amounts = amounts or (
            [] if named or len(self.measures) > 2 else [v for v in self.measures if v.type == "continuous"][-1:]
        )
        if not (cases and amounts) or len(self.measures) > MOST_MEASURES:
            return
        # Namesakes are two customers, so a number is a better key than a name.
        key = max(cases, key=lambda v: ("customer" in hints(v.name), "person" not in hints(v.name), v.type == "id"))
        case = self.codes(key)
        dates = [
            v for v in self.periods if v.reason.key == "variables.date" and not is_constant_within(self.codes(v), case)
        ]
        inner = [
            v
            for v in self.keys
            if v is not key
            and self.count(v) > self.count(key)
            and all(
                is_constant_within(self.codes(of), np.where(case < 0, -1, self.codes(v))) for of in (key, *dates[:1])
            )
        ]
        if not (dates or inner or "customer" in hints(key.name)) or any(
            self.crossed(key, period) for period in self.periods
        ):
            return
        until = None
        try:
            found = days(dates[0].column, dates[0].name)[self.rows] if dates else np.empty(0)
            until = spell_day(float(np.nanmax(found))) if np.isfinite(found).any() else None
        except WizardError:  # raised again when the table is reshaped, so a mere guess must not get that far
            if not named:
                return
        receipt = min(inner, key=self.count, default=None)
        summary = ed.Summarise(
            key.name,
            amounts[0].name,
            quantity[0].name if quantity and amounts[0] in price and quantity[0] is not amounts[0] else None,
            dates[0].name if dates else None,
            receipt.name if receipt and self.count(receipt) < len(self.rows) else None,
            until,
        )
        yield summary if key.name.isascii() else structs.replace(summary, names=JAPANESE)


def _is_key(variable: Variable) -> bool:
    coded = variable.reason.key in ("variables.codes", "variables.labelled") or hints(variable.name) & {"id", "code"}
    texts = not variable.coding.numeric and variable.type != "ordinal" and variable.reason.key != "variables.empty"
    return bool(
        variable.type == "id"
        or coded
        or texts
        or (hints(variable.name) & {"receipt", "customer"} and hints(variable.name) & {"serial"})
    )


def _explained(values: np.ndarray, codes: Ints) -> float:
    """The share of the variance that lies between the groups, less what chance would give."""
    given = np.isfinite(values) & (codes >= 0)
    values, codes = values[given] - values[given].mean() if given.any() else values[given], codes[given]
    counts = np.bincount(codes)
    between = (np.bincount(codes, values) ** 2 / counts.clip(1)).sum()
    return float(between / max(values @ values, 1e-300) - len(counts) / max(len(values), 1))
