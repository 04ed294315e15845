"""Distances between rows, from the cells that both rows have."""

from collections.abc import Callable

import numpy as np

from engines.core.arrays import BLOCK_CELLS, Bools, Floats, Ints
from engines.core.progress import Tick, silent
from engines.core.scaling import safe_unit

METRICS = ("euclidean", "manhattan", "correlation", "gower")
WORK_PER_TICK = 50_000_000  # differences of cells: about a twentieth of a second

Measure = Callable[[slice, slice], Floats]
"""The distances from one run of rows to another; NaN where two rows have nothing to compare."""


def distances(
    continuous: Floats | None,
    codes: Ints | None = None,
    ordinal: Bools | None = None,
    metric: str = "euclidean",
    tick: Tick = silent,
    among: Ints | None = None,
) -> Floats:
    """The distances between all rows, or `among` some of them, in SciPy's condensed form.

    `continuous` is (n, p) with NaN for missing. `codes` (n, q), for Gower only, count from 0 with -1 for missing,
    and `ordinal` (q,) marks the columns whose codes are ranks. A pair is compared on the cells it shares, scaled up
    to all columns; a pair with nothing to compare gets the mean of the other distances.
    """
    numbers, nominal = split_columns(continuous, codes, ordinal, metric)
    unit = safe_unit(numbers)
    numbers = numbers / unit
    if metric == "gower":
        numbers = (numbers - np.fmin.reduce(numbers, axis=0)) / column_ranges(numbers)
    if among is not None:
        numbers, nominal = numbers[among], nominal[among]
    n, width = len(numbers), numbers.shape[1] + nominal.shape[1]
    measure = _measure(numbers, nominal, metric)
    condensed = np.empty(n * (n - 1) // 2)
    step = max(1, min(BLOCK_CELLS, WORK_PER_TICK // width) // max(n, 1))
    filled = 0
    for start in range(0, n - 1, step):
        tick(filled / len(condensed))
        for offset, row in enumerate(measure(slice(start, start + step), slice(start + 1, n))):
            condensed[filled : filled + len(row) - offset] = row[offset:]
            filled += len(row) - offset
    if metric == "correlation" or np.isnan(numbers).any() or (nominal < 0).any():
        unknown = np.isnan(condensed)
        condensed[unknown] = 1.0 if unknown.all() else condensed.mean(where=~unknown)
    if unit != 1 and metric in ("euclidean", "manhattan"):
        condensed *= unit
    return condensed


def square_distances(
    continuous: Floats | None,
    codes: Ints | None = None,
    ordinal: Bools | None = None,
    metric: str = "euclidean",
    tick: Tick = silent,
    among: Ints | None = None,
) -> Floats:
    """As `distances`, as a square matrix."""
    from scipy.spatial.distance import squareform

    return squareform(distances(continuous, codes, ordinal, metric, tick, among))


def as_points(values: Floats, codes: Ints) -> Floats:
    """Centred `values` beside centred one-hot `codes`, NaN where missing; columns that are all missing are left out.

    Two different answers lie as far apart as two typical values of a standardised variable.
    """
    parts = [values]
    for answers in codes.T:
        parts.append(np.where(answers[:, None] < 0, np.nan, answers[:, None] == np.unique(answers[answers >= 0])))
    points = np.hstack(parts, dtype=float)
    points = points[:, ~np.isnan(points).all(axis=0)]
    return points - np.nanmean(points, axis=0)


def split_columns(
    continuous: Floats | None, codes: Ints | None, ordinal: Bools | None, metric: str
) -> tuple[Floats, Ints]:
    """The columns compared by difference (continuous, then ordinal) and those compared by equality (nominal)."""
    if metric not in METRICS:
        raise ValueError(f"unknown metric {metric!r}; choose from {METRICS}")
    given = [table for table in (continuous, codes) if table is not None and table.shape[1]]
    if not given:
        raise ValueError("distances need at least one column")
    n = len(given[0])
    numbers = np.empty((n, 0)) if continuous is None else np.asarray(continuous, dtype=np.float64)
    if codes is None or not codes.shape[1]:
        return numbers, np.empty((n, 0), np.intp)
    if metric != "gower":
        raise ValueError(f"category codes need the gower metric, not {metric!r}")
    ranked = np.zeros(codes.shape[1], bool) if ordinal is None else np.asarray(ordinal, bool)
    return np.hstack([numbers, np.where(codes[:, ranked] < 0, np.nan, codes[:, ranked])]), codes[:, ~ranked]


def column_ranges(numbers: Floats) -> Floats:
    """Gower's divisor for each column: its range, or 1 if it has none."""
    spread = np.fmax.reduce(numbers, axis=0) - np.fmin.reduce(numbers, axis=0)
    return np.where(spread > 0, spread, 1.0)


def row_shapes(numbers: Floats) -> Floats:
    """Each row with mean 0 and mean square 1 over its observed cells; a constant row becomes zeros."""
    shifted = numbers - np.fmin.reduce(numbers, axis=1, keepdims=True)
    shifted = shifted / column_ranges(shifted.T)[:, None]
    count = np.maximum((~np.isnan(numbers)).sum(axis=1, keepdims=True), 1)
    centred = shifted - np.nansum(shifted, axis=1, keepdims=True) / count
    spread = np.sqrt(np.nansum(centred**2, axis=1, keepdims=True) / count)
    return centred / np.where(spread > 0, spread, 1)


def correlation_measure(numbers: Floats) -> Measure:
    """1 - r across the shared columns. A flat row is 0 from another flat row and 1 from any other."""
    seen = (~np.isnan(numbers)).astype(np.float64)
    shapes = np.nan_to_num(row_shapes(numbers))
    squares = shapes**2

    def measure(a: slice, b: slice) -> Floats:
        shared = seen[a] @ seen[b].T
        count = np.maximum(shared, 1)
        sum_a, sum_b = shapes[a] @ seen[b].T, seen[a] @ shapes[b].T
        spread_a, spread_b = squares[a] @ seen[b].T - sum_a**2 / count, seen[a] @ squares[b].T - sum_b**2 / count
        flat_a, flat_b = spread_a < 1e-12 * count, spread_b < 1e-12 * count
        flat = flat_a | flat_b
        r = (shapes[a] @ shapes[b].T - sum_a * sum_b / count) / np.sqrt(np.where(flat, 1, spread_a * spread_b))
        # Rounded so that rows of the same shape are exactly 0 apart.
        apart = np.where(flat, flat_a != flat_b, np.round(1 - r, 12).clip(0, 2))
        return np.where(shared < 2, np.nan, apart)

    return measure


def _measure(numbers: Floats, nominal: Ints, metric: str) -> Measure:
    if metric == "correlation":
        return correlation_measure(numbers)
    width = numbers.shape[1] + nominal.shape[1]
    kinds = [(numbers, "sqeuclidean" if metric == "euclidean" else "cityblock")]
    kinds.append((np.where(nominal < 0, np.nan, nominal + 1.0), "hamming"))
    first, *others = (_gap_sums(table, kind) for table, kind in kinds if table.shape[1])
    seen = np.hstack([~np.isnan(numbers), nominal >= 0]).astype(np.float32)
    complete = seen.all()

    def measure(a: slice, b: slice) -> Floats:
        total = sum((other(a, b) for other in others), first(a, b))
        if not complete:
            shared = (seen[a] @ seen[b].T).astype(np.float64)
            total *= width / np.where(shared > 0, shared, np.nan)
        if metric == "euclidean":
            return np.sqrt(total, out=total)
        return total / width if metric == "gower" else total

    return measure


def _gap_sums(table: Floats, kind: str) -> Measure:
    """Squared gaps, absolute gaps or mismatches, added up over the cells that both rows have."""
    from scipy.spatial.distance import cdist

    missing = np.isnan(table).astype(np.float64)
    incomplete = missing.any()
    filled = np.ascontiguousarray(np.nan_to_num(table))
    # Missing cells are compared as zeros, at SciPy's speed, and what that added is taken off again.
    from_zero = 1 - missing if kind == "hamming" else filled**2 if kind == "sqeuclidean" else np.abs(filled)

    def measure(a: slice, b: slice) -> Floats:
        total = cdist(filled[a], filled[b], kind)
        if kind == "hamming":
            total = np.rint(total * table.shape[1])
        if not incomplete:
            return total
        shared = total - from_zero[a] @ missing[b].T - missing[a] @ from_zero[b].T
        return np.where(shared > 1e-13 * total, shared, 0.0)

    return measure
