"""One row for each customer: days since the last purchase, if there are dates; the purchases; and their total."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.dates import days, days_of
from wizard.data.table import Declared, Table
from wizard.data.transforms.edits import Summarise
from wizard.data.transforms.periods import Period, period_of, window_for
from wizard.data.transforms.reshaping import carried, codes_of, column_of, joined, numbers_of, renumbered, with_cells
from wizard.errors import WizardError
from wizard.locales import Message

LIKE_PURCHASES = 1.5  # without dates, the most by which the same customers' purchases may differ from before


@dataclass(frozen=True, eq=False)
class Receipts:
    """The lines of a table. All arrays are (n_rows,)."""

    table: Table
    edit: Summarise
    customers: list[str]  # folded
    customer: Ints  # a place in `customers`, or -1 for a line that does not count
    day: Floats

    @classmethod
    def of(cls, table: Table, edit: Summarise, kept: Bools) -> "Receipts":
        keys = column_of(table, edit.key, False)
        day = days(column_of(table, edit.date, False), edit.date) if edit.date else np.full(table.n_rows, np.nan)
        return cls(table, edit, keys.answers.keys, np.where(kept, codes_of(keys), -1), day)

    @property
    def period(self) -> Period | None:
        return period_of(self.day[self.customer >= 0])

    def only(self, lines: Bools) -> "Receipts":
        return replace(self, customer=np.where(lines, self.customer, -1))

    def among(self, other: "Receipts") -> "Receipts":
        """The lines of the other's customers, numbered as it numbers them."""
        place = pd.Index(other.customers).get_indexer(self.customers)
        place = np.where(np.isin(place, other.customer), place, -1)
        return replace(self, customers=other.customers, customer=np.append(place, -1)[self.customer])

    def sums(self) -> tuple[Floats, Floats, Floats]:
        """Each customer's last day, purchases and total."""
        table, edit, count, given = self.table, self.edit, len(self.customers), self.customer >= 0
        customer = self.customer[given]
        amounts = numbers_of(table, edit.amount) * (numbers_of(table, edit.quantity) if edit.quantity else 1)
        purchase = codes_of(column_of(table, edit.receipt, False)) + 1 if edit.receipt else np.arange(table.n_rows)
        buyers = np.unique(customer * (purchase.max() + 1) + purchase[given]) // (purchase.max() + 1)
        last = np.full(count, np.nan)
        np.fmax.at(last, customer, self.day[given])
        purchases = np.bincount(buyers, minlength=count).astype(float)
        return last, purchases, np.bincount(customer, np.nan_to_num(amounts[given]), count).astype(float)


def summarise(receipts: Receipts) -> tuple[Table, Ints]:
    """The table of customers, and each line's place in it, or -1."""
    return _customers(receipts, receipts, None, _until(receipts.edit))


def summarise_alike(
    receipts: Receipts, trained: Period | None, stored: Callable[[], Receipts | None]
) -> tuple[Table, Ints, list[Message]]:
    """As `summarise`, but over as many days as the `stored` receipts were. Also says what that took."""
    history = stored()
    trained = trained or (history.period if history else None)
    history = history and history.among(receipts)
    if trained is None:
        return *summarise(receipts), _checked_without_dates(receipts, history)
    known = bool(history and (history.customer >= 0).any())
    window = window_for(receipts.day[receipts.customer >= 0], trained, known)
    said, facts = [], {"days": trained.length, **window.period.spelt("window"), **window.own.spelt("new")}
    counted = receipts.only(~(receipts.day < window.period.first)) if window.trimmed else receipts
    if window.trimmed:
        said.append(Message("variables.period_trimmed", **facts))
    added = None
    if history and window.filled:
        added = history.only(window.period.holds(history.day) & ~window.own.holds(history.day))
        said += [Message("variables.period_filled", **facts)] * bool((added.customer >= 0).any())
    # A few customers are counted to the same day as the others were, and another period to its own last day.
    until = max(window.period.last, _until(receipts.edit)) if window.period.last >= trained.last else -np.inf
    return *_customers(receipts, counted, added, until), said


def _checked_without_dates(receipts: Receipts, history: Receipts | None) -> list[Message]:
    """The period is unknown, but customers who are in both tables show whether it is about as long."""
    if history and (before := history.sums()[1]).any():
        now = receipts.sums()[1][before > 0].sum()
        if not 1 / LIKE_PURCHASES <= now / before.sum() <= LIKE_PURCHASES:
            raise WizardError("variables.other_purchases", now=int(now), before=int(before.sum()))
        return []
    return [Message("variables.period_unknown")]


def _until(edit: Summarise) -> float:
    return float(np.nan_to_num(days_of([edit.until or ""], edit.date or "")[0], nan=-np.inf))


def _customers(receipts: Receipts, counted: Receipts, added: Receipts | None, until: float) -> tuple[Table, Ints]:
    """Every line of a customer who has a `counted` one gets that customer's place."""
    table, edit = receipts.table, receipts.edit
    case = renumbered(receipts.customer, counted.customer >= 0)
    last, purchases, total = counted.sums()
    if added:
        before = added.sums()
        last, purchases, total = np.fmax(last, before[0]), purchases + before[1], total + before[2]
    present = np.unique(receipts.customer[case >= 0])
    columns = [purchases[present], total[present].round(8)]
    if edit.date:
        columns.insert(0, np.fmax.reduce([*last[present], until]) - last[present])
    same = carried(table, case, edit.key, edit.date, edit.receipt, edit.amount, edit.quantity)
    names = list(edit.names[-len(columns) :])
    table = with_cells(table, joined(same, names, np.column_stack(columns)))
    return replace(table, codebook={**table.codebook, **dict.fromkeys(names, Declared(measure="summary"))}), case
