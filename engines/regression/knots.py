"""Where a continuous broken line should bend, by least squares.

With the other knots held, the fall in the sum of squares from a knot at distance s into a gap between two data
points is (a + b·s)² / (c + 2·d·s + e·s²). Cumulative sums give the five numbers for all gaps at once, and the
maximum in each gap has a closed form, so one knot is placed exactly in linear time. Several knots are started from
a search over a grid, then moved exactly in turn.
"""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick, silent

GRID = 64
BEAM = GRID * (GRID - 1) // 2  # every pair survives, so up to three knots the grid is searched in full
STARTS = 6
SEARCH_POINTS = 2000
MAX_ROUNDS = 50
TINY = 1e-11


@dataclass(frozen=True)
class Points:
    """The distinct values of x in rising order, with the mean y and the total weight at each."""

    x: Floats
    y: Floats
    weights: Floats

    @classmethod
    def of(cls, x: Floats, y: Floats, weights: Floats) -> "Points":
        distinct, index = np.unique(x, return_inverse=True)
        total = np.bincount(index, weights).astype(float)
        return cls(distinct, np.bincount(index, weights * y) / total, total)


def hinge_columns(x: Floats, knots: Floats) -> Floats:
    """The columns 1, x and max(x − knot, 0): shape (n, 2 + knots)."""
    return np.vstack([np.ones_like(x), x, np.maximum(x - knots[:, None], 0)]).T


def step_columns(x: Floats, knots: Floats) -> Floats:
    """How the hinges change as their knots move left; on the knot itself, the mean of the two one-sided rates."""
    return np.heaviside(x - knots[:, None], 0.5).T


def _project(points: Points, columns: Floats) -> tuple[Floats, Floats]:
    """An orthonormal basis of the columns and the residual of y, both multiplied by the root of the weights."""
    root = np.sqrt(points.weights)
    basis, singular, _ = np.linalg.svd(columns * root[:, None], full_matrices=False)
    basis = basis[:, singular > 1e-13 * singular[0]]
    y = points.y * root
    return basis, y - basis @ (y @ basis)


def _misfit(points: Points, knots: Floats) -> float:
    residual = _project(points, hinge_columns(points.x, knots))[1]
    return float(residual @ residual)


class Scan:
    """What one more knot would gain, anywhere, over the regression on `columns` (which include 1 and x)."""

    def __init__(self, points: Points, columns: Floats) -> None:
        x, weights = points.x, points.weights
        basis, residual = _project(points, columns)
        terms = np.vstack([residual, basis.T]) * np.sqrt(weights)
        # A hinge may open to either side, as the two differ by a straight line. The smaller one loses fewer digits.
        middle = int(np.clip(np.searchsorted(x, weights @ x / weights.sum()), 1, len(x) - 1))
        gaps = np.diff(x)
        left = _gap_sums(gaps[:middle], weights[:middle], terms[:, :middle])
        right = _gap_sums(gaps[middle:][::-1], weights[:middle:-1], terms[:, :middle:-1])
        self.x, self.misfit = x, float(residual @ residual)
        self._sums = np.hstack([left, right[:, ::-1]])
        self._origins = np.delete(x, middle)
        self._middle = middle

    def signed_gains(self, knots: Floats) -> Floats:
        """The fall in the sum of squares for each position, negative where the line would bend downwards."""
        gap = np.clip(np.searchsorted(self.x, knots) - 1, 0, len(self.x) - 2)
        s = np.abs(knots - self._origins[gap])
        a, b, c, d, e, size = self._sums[:, gap]
        top, bottom = a + b * s, c + s * (2 * d + e * s)
        return top * np.abs(top) / np.where(bottom > TINY * size, bottom, np.inf)

    def gains(self, knots: Floats) -> Floats:
        return np.abs(self.signed_gains(knots))

    def candidates(self) -> Floats:
        """Every position at which the gain can peak: the inner data points, then the turning points in the gaps."""
        a, b, c, d, e, _ = self._sums
        # Where c·e = d² the gain is flat across the gap, and an end of the gap serves as well.
        s = (a * d - b * c) / np.where((c * e - d * d > 1e-9 * c * e) & (b * d != a * e), b * d - a * e, np.inf)
        inside = (s > 0) & (s < np.diff(self.x))
        inside[[0, -1]] = False
        s[self._middle :] *= -1
        return np.concatenate([self.x[1:-1], (self._origins + s)[inside]])

    def best(self) -> tuple[float, float]:
        """The best knot and the sum of squares that it leaves."""
        candidates = self.candidates()
        gains = self.gains(candidates)
        return float(candidates[gains.argmax()]), self.misfit - float(gains.max())

    def best_jump(self) -> Floats:
        """The two ends of the gap where a pair of knots gains most, by letting the line jump."""
        a, b, c, d, e, size = self._sums
        determinant = c * e - d * d
        gains = (a * a * e - 2 * a * b * d + b * b * c) / np.where(
            determinant > TINY * size * np.abs(e), determinant, np.inf
        )
        gap = 1 + int(gains[1:-1].argmax())
        return self.x[gap : gap + 2]


def _gap_sums(gaps: Floats, weights: Floats, terms: Floats) -> Floats:
    """Rows a, b, c, d, e and the hinge's own sum of squares, for hinges that cover the points before each gap."""

    def before(steps: Floats) -> Floats:
        sums = np.zeros_like(steps)
        np.cumsum(steps[..., :-1], axis=-1, out=sums[..., 1:])
        return sums

    count, step = weights.cumsum(), terms.cumsum(axis=1)
    first, hinge = before(count * gaps), before(step * gaps)
    growth = gaps * (2 * first + count * gaps)
    second = before(growth)
    c = second - np.einsum("ij,ij->j", hinge[1:], hinge[1:])
    d = first - np.einsum("ij,ij->j", hinge[1:], step[1:])
    e = count - np.einsum("ij,ij->j", step[1:], step[1:])
    return np.array([hinge[0], step[0], c, d, e, second + growth])


def best_knots(points: Points, count: int, tick: Tick = silent) -> Floats:
    """The `count` knots of least squares, in rising order. There must be at least `count` + 2 points."""
    if count == 1:
        return _add_knots(points, np.empty(0), 1)
    coarse = _thinned(points)
    greedy = _add_knots(coarse, np.empty(0), count)
    starts = [*_grid_starts(coarse, count), greedy]
    # A jump is too narrow for the grid to see.
    for held in (greedy[:size] for size in range(count - 1)):
        jump = Scan(coarse, hinge_columns(coarse.x, held)).best_jump()
        starts.append(_add_knots(coarse, np.append(held, jump), count))
    found = []
    for index, start in enumerate(starts):
        tick(index / len(starts))
        found.append(_refine(coarse, start))
    knots = _escape(coarse, min(found, key=lambda knots: _misfit(coarse, knots)))
    return knots if coarse is points else _refine(points, knots, tick)


def _add_knots(points: Points, knots: Floats, count: int) -> Floats:
    while len(knots) < count:
        knots = np.append(knots, Scan(points, hinge_columns(points.x, knots)).best()[0])
    return knots


def _thinned(points: Points) -> Points:
    """Neighbouring points averaged, so that the cost of the many starts does not grow with the data."""
    x, weights = points.x, points.weights
    if len(x) <= SEARCH_POINTS:
        return points
    # Half by rank and half by value, so that neither a crowded stretch nor a long tail is blurred.
    position = np.arange(len(x)) / len(x) + (x - x[0]) / (x[-1] - x[0])
    firsts = np.flatnonzero(np.diff((position * SEARCH_POINTS / 2).astype(int), prepend=-1))
    total = np.add.reduceat(weights, firsts)
    mean_x, mean_y = (np.add.reduceat(weights * values, firsts) / total for values in (x, points.y))
    return Points(mean_x, mean_y, total)


def _grid_starts(points: Points, count: int) -> list[Floats]:
    """The best sets of knots on a grid, no two of them alike."""
    grid = points.x[1:-1]
    if len(grid) > GRID:
        position = np.linspace(0, 1, len(grid)) + (grid - grid[0]) / (grid[-1] - grid[0]) / 2
        grid = np.interp(np.linspace(0, 1.5, GRID), position, grid)
    basis, residual = _project(points, hinge_columns(points.x, np.empty(0)))
    hinges = hinge_columns(points.x, grid)[:, 2:] * np.sqrt(points.weights)[:, None]
    hinges -= basis @ (basis.T @ hinges)
    hinges /= np.maximum(np.linalg.norm(hinges, axis=0), np.finfo(float).tiny)
    sets = _beam_search(hinges.T @ hinges, residual @ hinges, count)
    starts: list[Floats] = []
    while len(sets) and len(starts) < STARTS:
        starts.append(grid[sets[0]])
        sets = sets[np.abs(sets - sets[0]).max(axis=1) > 2]
    return starts


def _beam_search(gram: Floats, products: Floats, count: int) -> Ints:
    """Sets of `count` columns, best first, by a Cholesky factorisation carried along for each set."""
    size = len(gram)
    sets, factors = np.empty((1, 0), dtype=int), np.empty((1, 0, size))
    gained, top, bottom = np.zeros(1), products[None], np.ones((1, size))
    while True:
        allowed = bottom > TINY
        if sets.shape[1] < 3:  # nothing has been pruned yet, so rising order reaches every set once
            allowed &= np.arange(size) > sets.max(axis=1, initial=-1)[:, None]
        parent, column = np.nonzero(allowed)
        totals = gained[parent] + top[allowed] ** 2 / bottom[allowed]
        keep = np.argpartition(-totals, BEAM)[:BEAM] if len(totals) > BEAM else np.arange(len(totals))
        parent, column, gained = parent[keep], column[keep], totals[keep]
        sets = np.column_stack([sets[parent], column])
        if sets.shape[1] == count:
            return np.sort(sets[np.argsort(-gained)], axis=1)
        pivot = np.sqrt(bottom[parent, column])[:, None]
        row = (gram[column] - np.einsum("ij,ijk->ik", factors[parent, :, column], factors[parent])) / pivot
        top = top[parent] - row * top[parent, column][:, None] / pivot
        bottom = bottom[parent] - row**2
        factors = np.concatenate([factors[parent], row[:, None]], axis=1)


def _refine(points: Points, knots: Floats, tick: Tick = silent) -> Floats:
    """Move the knots together, then each to its exact best place, until the fit stops improving."""
    knots, misfit = knots.copy(), _misfit(points, knots)
    for _ in range(MAX_ROUNDS):
        knots, misfit = _move_together(points, knots, misfit)
        before = misfit
        for index in range(len(knots)):
            tick(1.0)
            knot, after = Scan(points, hinge_columns(points.x, np.delete(knots, index))).best()
            if after <= misfit * (1 + 1e-12):
                knots[index], misfit = knot, after
        if not _improves(points, before, misfit):
            break
    return np.sort(knots)


def _escape(points: Points, knots: Floats) -> Floats:
    """Leave a shallow local minimum: nudge a knot onto a nearby data point and let its neighbour settle anew."""
    x = points.x
    for _ in range(MAX_ROUNDS):
        trials = []
        for left in range(len(knots) - 1):
            for nudged, settled in ((left, left + 1), (left + 1, left)):
                at = int(np.searchsorted(x, knots[nudged]))
                for place in x[max(at - 2, 1) : min(at + 2, len(x) - 1)]:
                    held = np.append(np.delete(knots, [nudged, settled]), place)
                    knot, misfit = Scan(points, hinge_columns(x, held)).best()
                    trials.append((misfit, np.append(held, knot)))
        misfit, best = min(trials, key=lambda trial: trial[0])
        if not _improves(points, _misfit(points, knots), misfit):
            break
        knots = _refine(points, best)
    return knots


def _improves(points: Points, before: float, after: float) -> bool:
    return bool(before - after > 1e-9 * abs(before) + 1e-15 * points.weights.sum())


def _move_together(points: Points, knots: Floats, misfit: float) -> tuple[Floats, float]:
    """Gauss–Newton steps. They put each knot where its two free lines cross, which is exact within the same gaps."""
    x, root = points.x, np.sqrt(points.weights)
    for _ in range(MAX_ROUNDS):
        free = ~np.isin(knots, x)  # a knot on a data point sits in a kink of the sum of squares
        if not free.any():
            break
        columns = np.hstack([hinge_columns(x, knots), step_columns(x, knots[free])]) * root[:, None]
        fitted = np.linalg.lstsq(columns, points.y * root)[0]
        bends, jumps = fitted[2 : 2 + len(knots)][free], fitted[2 + len(knots) :]
        moved = knots.copy()
        moved[free] = np.clip(knots[free] - jumps / np.where(bends == 0, np.inf, bends), x[1], x[-2])
        after = _misfit(points, moved)
        if after >= misfit * (1 - 1e-12):
            break
        knots, misfit = moved, after
    return knots, misfit


def knot_interval(points: Points, knots: Floats, index: int, allowance: float) -> tuple[float, float]:
    """The outermost positions of one knot that raise the sum of squares by no more than `allowance`.

    The other knots follow to first order, through their step columns. An interval that the data do not close
    ends at the neighbouring knot or at the end of the data.
    """
    others = np.delete(knots, index)
    scan = Scan(points, np.hstack([hinge_columns(points.x, others), step_columns(points.x, others)]))
    first, knot, last = np.concatenate([points.x[:1], knots, points.x[-1:]])[index : index + 3]
    needed = scan.gains(knots[index : index + 1])[0] - allowance
    candidates = scan.candidates()
    places = np.unique(np.append(candidates[(candidates > first) & (candidates < last)], [first, knot, last]))
    within = np.flatnonzero((scan.gains(places) >= needed) | (places == knot))

    def edge(inner: float, outer: float) -> float:
        for _ in range(3):
            steps = np.linspace(inner, outer, 101)
            at = np.flatnonzero(scan.gains(steps[:-1]) >= needed).max(initial=0)
            inner, outer = steps[at], steps[at + 1]
        return float(outer)

    low, high = within[0], within[-1]
    return edge(places[low], places[max(low - 1, 0)]), edge(places[high], places[min(high + 1, len(places) - 1)])
