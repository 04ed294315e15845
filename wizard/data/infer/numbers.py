"""What a column of numbers is: a measurement, a rating, a code, an ID or a date."""

import numpy as np

from engines.core.arrays import Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import fold, spell
from wizard.data.cells.scales import true_order
from wizard.data.coding import Coding
from wizard.data.infer.sentinels import suspect_codes
from wizard.data.infer.verdicts import MANY_LEVELS, Verdict, taken_as
from wizard.data.levels import LONGEST_SCALE, is_worded, off_scale
from wizard.data.limits import MAX_LEVELS
from wizard.data.table import Declared

LONGEST_RATING = 11  # points, as from 0 to 10
ID_DIGITS = 6
FEW_ROWS = 100
LARGE = 20_000


def of_numbers(column: Column, coding: Coding, declared: Declared, suggested: frozenset[str], totals: Ints) -> Verdict:
    assert column.values is not None
    if column.index is None and len(column) > LARGE and _plainly_measured(column, suggested):
        return taken_as("continuous", "measurement")
    distinct, counts = column.tally(totals)
    kept = ~np.isin(distinct, [code for code in coding.missing if not isinstance(code, str)])
    distinct, counts = distinct[kept], counts[kept]
    if len(distinct) < 2:
        return (
            taken_as("unused", "constant", value=spell(distinct[0])) if len(distinct) else taken_as("unused", "empty")
        )
    if column.categories is not None and len(distinct) <= MAX_LEVELS:
        return taken_as("ordinal" if column.categories.ordered else "nominal", "declared")
    if verdict := _of_labelled(distinct, declared):
        return verdict
    if suggested & {"frequency", "maybe_frequency", "sampling"}:
        return taken_as("continuous", "measurement")
    whole = not (distinct % 1).any()
    if whole and (verdict := _of_identifier(column, distinct, counts, suggested)):
        return verdict
    kept = ~np.isin(distinct, suspect_codes(distinct, counts))
    distinct, counts = distinct[kept], counts[kept]
    if whole and (verdict := _of_calendar(distinct, suggested)):
        return verdict
    if whole and "count" in suggested and "rating" not in suggested and (len(distinct) > 2 or distinct[-1] > 2):
        return taken_as("continuous", "count")
    if len(distinct) == 2 and counts.sum() > 3:
        return taken_as("nominal", "binary")
    if not whole:
        return taken_as("continuous", "measurement")
    if "category" in suggested and 2 * len(distinct) <= counts.sum() and 0 <= distinct[0] <= 1 and distinct[-1] < 50:
        return taken_as("nominal", "codes", levels=len(distinct))
    low, high = int(distinct[0]), int(distinct[-1])
    if _is_scale(distinct, counts, "rating" in suggested):
        return taken_as("ordinal", "digits", low=low, high=high)
    return taken_as("continuous", "whole_numbers", low=low, high=high)


def _plainly_measured(column: Column, suggested: frozenset[str]) -> bool:
    """Whether the first rows of a large column settle it, which spares sorting the rest."""
    first = np.asarray(column.values)[:LARGE]
    distinct, counts = np.unique(first[~np.isnan(first)], return_counts=True)
    if len(distinct) <= MAX_LEVELS:
        return False
    coded = column.padded or suggested & {"id", "code", "serial"} or _of_calendar(distinct, suggested)
    return bool((distinct != np.floor(distinct)).any() or (counts.max() > 1 and not coded))


def _of_labelled(distinct: Floats, declared: Declared) -> Verdict | None:
    if len(distinct) > MAX_LEVELS or not (declared.labels or declared.measure == "ordinal"):
        return None
    if declared.measure == "ordinal" and len(distinct) <= LONGEST_SCALE:
        return taken_as("ordinal", "declared")
    labels = [fold(declared.labels[code]) for code in map(spell, distinct) if code in declared.labels]
    if sum(map(is_worded, labels)) < 0.8 * len(distinct):
        return None  # only the ends of a scale, or a special value, have labels
    labels = [label for label in labels if not off_scale(label)]
    if 2 < len(labels) <= LONGEST_SCALE and true_order(labels)[1]:
        return taken_as("ordinal", "words", low=labels[0], high=labels[-1])
    return taken_as("nominal", "labelled", levels=len(distinct))


def _of_identifier(column: Column, distinct: Floats, counts: Ints, suggested: frozenset[str]) -> Verdict | None:
    n, span = int(counts.sum()), distinct[-1] - distinct[0] + 1
    unique = len(distinct) == n
    if distinct[0] < 0 or "rank" in suggested:
        return None
    if distinct[0] > 2**53:  # too long for any measurement, or even to be told apart as numbers
        return taken_as("id", "all_different")
    named = suggested & {"id", "code"} or ("serial" in suggested and len(distinct) > 0.9 * n)
    if named or column.padded:
        if len(distinct) > min(n / 2, MAX_LEVELS) or ("id" in suggested and len(distinct) > MANY_LEVELS):
            return taken_as("id", "named_id" if named else "leading_zeros")
        # Answers are coded 1, 2, 3; long codes stand for places, periods or products.
        key = "id" in suggested or distinct[-1] >= 1000
        return taken_as("nominal", "codes", "describe" if key else None, levels=len(distinct))
    if _is_serial(distinct, counts) and not suggested & {"count", "money", "price", "income", "population"}:
        return None if _of_calendar(distinct, suggested) else taken_as("id", "all_different")
    if not unique or "count" in suggested or _of_calendar(distinct, suggested):
        return None
    if span == n:
        values = column.spread(np.asarray(column.values))
        counting = n + 1 >= len(values) and (np.diff(values[~np.isnan(values)]) == 1).all()
        if n >= 15 or (n >= 4 and (distinct[0] <= 1 or n >= 8) and counting):
            return taken_as("id", "row_number")
    # So many measurements in so narrow a range would have met by chance: about n²/2span pairs of them.
    crowded = n * n > 30 * span and np.diff(distinct).min() == 1
    long = distinct[0] >= 1e8 and n >= 10 and span < distinct[0] / 20
    return taken_as("id", "all_different") if crowded or long else None


def _is_serial(distinct: Floats, counts: Ints) -> bool:
    """Long unrounded numbers of one length, which recur more than chance would have them, or are spread flat."""
    low, high, n = distinct[0], distinct[-1], counts.sum()
    long = low >= 10 ** (ID_DIGITS - 1) and len(spell(float(low))) == len(spell(float(high)))
    if not long or len(distinct) <= MANY_LEVELS or (distinct % 10 == 0).mean() > 0.3:
        return False
    recurring = n - len(distinct) > max(0.1 * n, 10 * n * n / (high - low))
    # By Kolmogorov's test at about 5%. Amounts of fewer digits look flat too, within a narrow range.
    evenness = np.abs((distinct - low) / (high - low) - np.linspace(0, 1, len(distinct))).max() * np.sqrt(len(distinct))
    wide = (high > 5 * low and len(distinct) >= FEW_ROWS) or low >= 10 ** (ID_DIGITS + 1)
    return bool(recurring or (wide and evenness < 1.4))


def _of_calendar(distinct: Floats, suggested: frozenset[str]) -> Verdict | None:
    low, high = distinct[0], distinct[-1]
    if (low >= 1800 and high <= 2100 and "year" in suggested) or (low >= 1940 and high <= 2035):
        return taken_as("ordinal" if len(distinct) <= MANY_LEVELS else "continuous", "year", "describe")
    if low >= 19000101 and high <= 21001231:
        month, day = distinct // 100 % 100, distinct % 100
        if ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
            return taken_as("unused", "date")
    return taken_as("unused", "date") if "date" in suggested and low > 10_000 else None


def _is_scale(distinct: Floats, counts: Ints, named: bool) -> bool:
    low, high, n = distinct[0], distinct[-1], counts.sum()
    if low < 0:
        return bool(low >= -3 and high <= 3 and n >= 3 * len(distinct))
    if high > 10 or named:
        return bool(high <= 10)
    # A count starts at 0 and thins out, where a scale is used up to its end.
    thins_out = low == 0 and high >= 5 and counts[-1] <= max(0.02 * n, 1) and counts[-2] <= 0.06 * n
    if high <= 7:
        return bool(n >= 2 * len(distinct) and not thins_out)
    return bool(
        n >= 5 * len(distinct) and not thins_out and len(distinct) >= 6 and (high == 10 or (low, high) == (1, 9))
    )
