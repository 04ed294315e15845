"""A summary of receipts belongs to its period, so new receipts are summed over one of the same length."""

from dataclasses import dataclass

import msgspec
import numpy as np

from engines.core.arrays import Bools, Floats
from wizard.data.cells.dates import spell_day
from wizard.errors import WizardError

SLACK = 0.05  # of a period: two half-years differ by a few days, and totals by less than their own noise
STRAYS = 0.01  # of the receipts at either end, which may have mistyped dates


class Period(msgspec.Struct, frozen=True):
    """Days from 1970, with both ends."""

    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def holds(self, days: Floats, margin: float = 0) -> Bools:
        return (self.first - margin <= days) & (days <= self.last + margin)

    def spelt(self, prefix: str) -> dict[str, str]:
        """As the values of a message."""
        return {f"{prefix}_first": spell_day(self.first), f"{prefix}_last": spell_day(self.last)}


@dataclass(frozen=True)
class Window:
    """The days over which new receipts are summed."""

    period: Period
    own: Period  # that of the new receipts
    trimmed: bool  # they begin earlier
    filled: bool  # the stored receipts supply the days that they lack


def period_of(days: Floats) -> Period | None:
    """From the first to the last of these days, without a few that lie far from the rest."""
    days = days[np.isfinite(days)]
    if not len(days):
        return None
    low, high = np.quantile(days, [STRAYS, 1 - STRAYS], method="nearest")
    days = days[Period(low, high).holds(days, (high - low) / 4)]
    return Period(int(days.min()), int(days.max()))


def window_for(days: Floats, trained: Period, known_customers: bool) -> Window:
    """As long as the `trained` period. Raises WizardError if some of it is covered by no receipts, old or new.

    The stored receipts are of use only if they hold some of these customers.
    """
    own, slack = period_of(days), SLACK * trained.length
    if own is None:
        raise WizardError("variables.period_undated", **trained.spelt("old"))
    within = trained.first - slack <= own.first and own.last <= trained.last
    last = trained.last if within else own.last
    period = Period(last - trained.length + 1, last)
    wanted = np.arange(period.first, period.last + 1.0)
    # Receipts that lie so many days apart may as well begin or end so many days short.
    quiet = np.diff(np.unique(days[own.holds(days)])).max(initial=0)
    lacking = ~own.holds(wanted, quiet) & ~(known_customers & trained.holds(wanted))
    if lacking.sum() > slack:
        raise WizardError("variables.other_period", days=trained.length, **trained.spelt("old"), **own.spelt("new"))
    short = (~own.holds(wanted) & trained.holds(wanted)).sum()
    return Window(period, own, own.first < period.first - slack, known_customers and bool(short > slack * (not within)))
