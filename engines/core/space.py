"""Rows of any types as points, with or without each column's skew evened out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engines.core.arrays import Bools, Floats, Ints, row_blocks
from engines.core.components import principal_axes
from engines.core.filling import fill_missing, learn_to_fill
from engines.core.scaling import fit_scaling, observed_means

POWERS = np.linspace(-1, 3, 17)  # Yeo-Johnson's, from strong right skew to strong left; 1 leaves a column alone
WIDE, KEPT_AXES = 40, 30  # a table with more columns than the first is reduced to so many principal components
RARE_SPREAD = 0.3  # of an answer that one in ten gives; a rarer one is scaled as that, or its few rows would be a group
MOST_FILLED = 200  # columns; in a wider table, a missing cell hardly moves the row's components
UNRELATED = 0.01  # an item is kept if chance would give its link with the other variables less often than this


@dataclass(frozen=True, eq=False)
class Space:
    """All arrays, so that it can be stored. There are f coordinates: the values, then the items' columns."""

    item: Ints  # (f - p,) the item of each further coordinate,
    level: Ints  # and the level that it marks, or -1 if it is the item's rank
    centre: Floats  # (f,)
    scale: Floats
    powers: Floats
    evened_centre: Floats
    evened_scale: Floats
    precision: Floats  # (f, f) to fill missing cells with, or empty
    axes: Floats  # (f, KEPT_AXES) for a wide table, or empty
    reach: float | None = None  # a coordinate beyond it counts as this
    hellinger: bool = False  # the values are abundances, and a row is the square roots of its shares

    @classmethod
    def of(cls, cells: Mapping[str, Any]) -> "Space":
        """From the plain lists that it was stored as."""
        arrays = {name: np.array(each, int if name in ("item", "level") else float) for name, each in cells.items()}
        return cls(**{**arrays, "reach": cells.get("reach"), "hellinger": bool(cells.get("hellinger"))})  # type: ignore[arg-type]

    def cells(self) -> dict[str, Any]:
        """As plain lists, to be stored."""
        return {name: np.asarray(each).tolist() for name, each in vars(self).items()}

    def standardised(self, values: Floats, codes: Ints) -> Floats:
        """Standardised coordinates, NaN where missing."""
        values = root_shares(values) if self.hellinger else values
        return (coordinates(values, codes, self.item, self.level) - self.centre) / self.scale

    def points(self, values: Floats, codes: Ints) -> Floats:
        """Complete, and of a manageable width."""
        blocks = row_blocks(len(codes), len(self.centre))
        return np.vstack([self._points(values[rows], codes[rows]) for rows in blocks])

    def of_cells(self, cells: Floats) -> Floats:
        """The points of a table that holds the values and then the codes, with NaN for any missing cell."""
        cells, p = np.asarray(cells, float), len(self.centre) - len(self.item)
        return self.points(cells[:, :p], np.nan_to_num(cells[:, p:], nan=-1).astype(np.intp))

    def _points(self, values: Floats, codes: Ints) -> Floats:
        points = self.standardised(values, codes)
        if (self.powers != 1).any():
            points = (yeo_johnson(points, self.powers) - self.evened_centre) / self.evened_scale
        points = fill_missing(points, self.precision) if self.precision.size else np.nan_to_num(points)
        if self.axes.size:
            return points @ self.axes
        return points if self.reach is None else points.clip(-self.reach, self.reach)


def fit_spaces(
    values: Floats, codes: Ints, n_levels: Sequence[int], ordinal: Sequence[bool], weights: Floats
) -> tuple[Space, Space]:
    """The plain space and the evened one.

    An item that has an order, or two levels, is a score. One that goes with no other variable is left out.
    """
    kept = related_items(values, codes, n_levels, weights)
    columns = [
        (j, level)
        for j in np.flatnonzero(kept if kept.any() or values.shape[1] else ~kept).tolist()
        for level in ([-1] if ordinal[j] or n_levels[j] == 2 else range(n_levels[j]))
    ]
    item, level = np.array(columns, np.intp).reshape(-1, 2).T
    raw, p = coordinates(values, codes, item, level), values.shape[1]
    scaling = fit_scaling(raw, weights)
    scale = scaling.scale.copy()
    # All the columns of a nominal item together weigh as much as one variable.
    scale[p:] = np.maximum(np.sqrt(np.bincount(item, scale[p:] ** 2)[item]), RARE_SPREAD)
    plain = (raw - scaling.centre) / scale

    def space(powers: Floats) -> Space:
        powered = yeo_johnson(plain, powers)
        evened = fit_scaling(powered, weights)
        evened.scale[p:] = 1
        points: Floats = evened.apply(powered)
        precision: Floats = np.empty((0, 0))
        if len(powers) <= MOST_FILLED:
            points, precision = learn_to_fill(points, weights)
        axes = principal_axes(np.nan_to_num(points), KEPT_AXES, weights) if len(powers) > WIDE else np.empty((0, 0))
        return Space(item, level, scaling.centre, scale, powers, evened.centre, evened.scale, precision, axes)

    unchanged = space(np.ones(len(scale)))
    return unchanged, space(np.r_[best_powers(plain[:, :p], weights), np.ones(len(item))]) if p else unchanged


def hellinger_space(values: Floats, weights: Floats) -> Space:
    """All species keep one scale, so a rare one weighs little, and one that two rows both lack weighs nothing."""
    scaling, none, p = fit_scaling(roots := root_shares(values), weights), np.empty((0, 0)), values.shape[1]
    scale, ones = np.full(p, max(roots.std(axis=0).max(), 1e-9)), np.ones(p)
    axes = principal_axes(roots - scaling.centre, KEPT_AXES, weights) if p > WIDE else none
    no_items = np.empty(0, np.intp)
    return Space(no_items, no_items, scaling.centre, scale, ones, 0 * ones, ones, none, axes, hellinger=True)


def root_shares(values: Floats) -> Floats:
    """The Hellinger transform (Legendre and Gallagher, 2001). A missing cell counts as an absence."""
    values = np.nan_to_num(values).clip(0)
    return np.sqrt(values / values.sum(axis=1, keepdims=True).clip(1e-300))


def coordinates(values: Floats, codes: Ints, item: Ints, level: Ints) -> Floats:
    answers = codes[:, item]
    return np.hstack([values, np.where(answers < 0, np.nan, np.where(level < 0, answers, answers == level))])


def yeo_johnson(z: Floats, powers: Floats | float) -> Floats:
    """Yeo and Johnson (2000), of standardised columns."""
    exponent = np.where(z >= 0, powers, 2 - powers) + 1e-9
    return np.sign(z) * np.expm1(exponent * np.log1p(np.abs(z).clip(max=1e30))) / exponent


def best_powers(z: Floats, weights: Floats) -> Floats:
    """For each standardised column of `z` (n, p), the power under which it is likeliest to be normal."""
    slope = observed_means(np.sign(z) * np.log1p(np.abs(z)), weights)
    likelihoods = []
    for power in POWERS:
        powered = yeo_johnson(z, power)
        variances = observed_means(powered**2, weights) - observed_means(powered, weights) ** 2
        likelihoods.append((power - 1) * slope - np.log(variances.clip(1e-300)) / 2)
    return POWERS[np.argmax(likelihoods, axis=0)]


def related_items(values: Floats, codes: Ints, n_levels: Sequence[int], weights: Floats) -> Bools:
    """Which items go with some other variable by more than chance, by the largest chi-squared of each pair."""
    p, q, total = values.shape[1], len(n_levels), weights.sum()
    if not q or p + q < 2 or p + sum(n_levels) > 5 * MOST_FILLED:
        return np.ones(q, bool)
    from scipy.special import chdtrc

    item = np.repeat(np.arange(q), n_levels)
    raw = coordinates(values, codes, item, np.concatenate([np.arange(levels) for levels in n_levels]))
    scaling = fit_scaling(raw, weights)
    spread = np.r_[scaling.scale[:p], np.sqrt(scaling.centre[p:].clip(1e-12))]
    z = np.nan_to_num((raw - scaling.centre) / spread)
    firsts, freedom = np.r_[:p, p + np.cumsum(n_levels) - n_levels], np.r_[np.ones(p), np.subtract(n_levels, 1).clip(1)]
    squares = np.square((z.T * weights) @ z) / total
    chances = chdtrc(np.outer(freedom, freedom), np.add.reduceat(np.add.reduceat(squares, firsts, 0), firsts, 1))
    np.fill_diagonal(chances, 1)
    return chances[p:].min(axis=1) * (p + q - 1) < UNRELATED
