"""Growing a tree from coordinates, category codes or a distance matrix."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.ccc import covariance_spectrum
from engines.core.distances import distances, split_columns
from engines.core.progress import Tick, portion, silent
from engines.core.scaling import safe_unit
from engines.hierarchical import agglomerate
from engines.hierarchical.costs import costs_from_coordinates, costs_from_distances
from engines.hierarchical.density import default_neighbours, density_linkage
from engines.hierarchical.matrix import canonical_order, round_off
from engines.hierarchical.tree import Tree, lay_out

HEIGHT_SCALES = {
    "single": "distance",
    "complete": "distance",
    "centroid": "centre_distance",
    "ward": "ward",
    "average": "distance",
    "median": "centre_distance",
    "mcquitty": "distance",
    "flexible": "distance",
    "density": "radius",
    "twostage": "radius",
    "eml": "ward",
}
LINKAGES = tuple(HEIGHT_SCALES)

# SciPy holds two condensed matrices, 8 n² bytes. Our loops hold 12 n², and density up to 41 n² if all distances tie.
ROW_LIMITS = dict.fromkeys(LINKAGES, 10_000) | dict.fromkeys(("flexible", "density", "twostage", "eml"), 5_000)


@dataclass(frozen=True)
class _Rows:
    """The input in canonical order, divided by `unit` where its squares would overflow or vanish."""

    order: Ints
    condensed: Floats
    unit: float
    dimension: int
    coordinates: Floats | None  # Only where the distances are Euclidean.


def grow_tree(
    continuous: Floats | None = None,
    codes: Ints | None = None,
    ordinal: Bools | None = None,
    *,
    matrix: Floats | None = None,
    linkage: str = "ward",
    metric: str = "euclidean",
    squared: bool = False,
    beta: float = -0.25,
    neighbours: int | None = None,
    tick: Tick = silent,
) -> Tree:
    """The tree of scaled rows (as for `distances`), or of a square `matrix` that passed `check_distance_matrix`.

    `squared` follows SAS in averaging squared distances. It changes only `average`: centroid, median, Ward and EML
    always square, and the others never do. `beta` is for `flexible`, `neighbours` for `density` and `twostage`.
    """
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    n = max((len(table) for table in (continuous, codes, matrix) if table is not None), default=0)
    _check(n, linkage, beta, neighbours)
    if matrix is None:
        rows = _from_columns(continuous, codes, ordinal, metric, portion(tick, 0, 3))
    else:
        rows, metric = _from_matrix(matrix), "given"
    condensed, growing = round_off(rows.condensed), portion(tick, 1, 3)
    scale = "rms_distance" if squared and linkage == "average" else HEIGHT_SCALES[linkage]
    fusion, unconnected = None, 0

    growing(0.0)
    if linkage == "flexible":
        merges = agglomerate.flexible(squareform(condensed), beta, growing)
    elif linkage == "eml":
        merges = agglomerate.eml(squareform(condensed), rows.dimension, growing)
    elif scale == "radius":
        neighbours = neighbours or default_neighbours(n)
        grown = density_linkage(squareform(condensed), neighbours, rows.dimension, linkage == "twostage", growing)
        merges, fusion, unconnected = grown.merges, grown.fusion, grown.unconnected
    elif scale == "rms_distance":
        # Squared in place and restored, since a third matrix would break the memory limit.
        merges = hierarchy.linkage(np.square(condensed, out=condensed), "average")
        np.sqrt(condensed, out=condensed)
        merges[:, 2] = np.sqrt(merges[:, 2])
    else:
        merges = hierarchy.linkage(condensed, "weighted" if linkage == "mcquitty" else linkage)

    costs = _cost_shares(merges, rows, scale, portion(tick, 2, 3))
    normalised = fusion if fusion is not None else costs if scale == "ward" else _normalise(merges, condensed, scale)
    merges[:, :2] = np.r_[rows.order, n : 2 * n - 1][merges[:, :2].astype(int)]
    merges[:, 2] = np.minimum(merges[:, 2], np.finfo(float).max / 2 / max(rows.unit, 1)) * rows.unit
    spectrum = None if rows.coordinates is None else covariance_spectrum(rows.coordinates, None, lambda _: tick(1.0))
    convention = "distances" if scale in ("distance", "radius") else "squared_distances"
    return Tree(merges, lay_out(merges), linkage, metric, convention, scale, unconnected, normalised, costs, spectrum)


def _check(n: int, linkage: str, beta: float, neighbours: int | None) -> None:
    if linkage not in LINKAGES:
        raise ValueError(f"unknown linkage {linkage!r}; choose from {LINKAGES}")
    if not 2 <= n <= ROW_LIMITS[linkage]:
        raise ValueError(f"{linkage} linkage takes 2 to {ROW_LIMITS[linkage]} rows, not {n}")
    if not -1 <= beta < 1:
        raise ValueError(f"beta must be at least -1 and below 1, not {beta}")
    if neighbours is not None and neighbours < 2:
        raise ValueError(f"neighbours counts the row itself, so it must be at least 2, not {neighbours}")


def _from_columns(
    continuous: Floats | None, codes: Ints | None, ordinal: Bools | None, metric: str, tick: Tick
) -> _Rows:
    numbers, nominal = split_columns(continuous, codes, ordinal, metric)
    cells: Floats = np.hstack([np.where(np.isnan(numbers), np.inf, numbers), nominal])
    order = np.lexsort(cells.T[::-1])
    unit = safe_unit(numbers) if metric in ("euclidean", "manhattan") else 1.0
    numbers, cells = numbers[order] / unit, cells[order]
    condensed = distances(numbers, nominal[order], None, metric, tick)
    if metric == "correlation" or np.isnan(numbers).any() or (nominal < 0).any():
        _favour_twins(condensed, cells)
    return _Rows(order, condensed, unit, cells.shape[1], numbers if metric == "euclidean" else None)


def _favour_twins(condensed: Floats, cells: Floats) -> None:
    """Leave only identical rows 0 apart, so that they join first. Rows that merely share cells could part them."""
    n = len(cells)
    np.maximum(condensed, 1e-12 * condensed.max() or 1e-12, out=condensed)
    kinds = np.r_[0, np.cumsum((cells[1:] != cells[:-1]).any(axis=1))]
    twins_after = np.searchsorted(kinds, kinds, "right") - np.arange(n) - 1
    for row in np.flatnonzero(twins_after):
        start = row * (2 * n - row - 1) // 2
        condensed[start : start + twins_after[row]] = 0


def _from_matrix(matrix: Floats) -> _Rows:
    matrix = np.asarray(matrix, dtype=np.float64)
    order, unit = canonical_order(matrix), safe_unit(matrix)
    condensed: Floats = np.concatenate([matrix[row, order[at + 1 :]] for at, row in enumerate(order)])
    condensed /= unit
    return _Rows(order, condensed, unit, 1, None)


def _cost_shares(merges: Floats, rows: _Rows, scale: str, tick: Tick) -> Floats:
    if scale == "ward":
        costs: Floats = merges[:, 2] ** 2 / 2
    elif rows.coordinates is not None and not np.isnan(rows.coordinates).any():
        costs = costs_from_coordinates(merges, rows.coordinates)
    else:
        costs = costs_from_distances(merges, rows.condensed, tick)
    return costs / (costs.sum() or 1.0)


def _normalise(merges: Floats, condensed: Floats, scale: str) -> Floats:
    typical = condensed.mean() if scale == "distance" else np.sqrt(condensed @ condensed / len(condensed))
    return merges[:, 2] / (typical or 1.0)
