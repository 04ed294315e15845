"""Two coordinates for each of a sample of rows, for a picture of the clusters."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.components import principal_axes
from engines.core.distances import as_points
from engines.core.progress import Tick, silent
from engines.core.sampling import pool_by_content

PICTURE_ROWS = 2_000
ROWS_PER_DIRECTION = 30  # with fewer rows per column, a direction can be found that parts any labels at all

Axes = Literal["variable", "variables", "discriminant", "principal"]


@dataclass(frozen=True, eq=False)
class Projection:
    """With one variable the second coordinate is only jitter; with one or two, `index` also gives the raw values."""

    axes: Axes
    index: Ints  # (m,) the rows shown; a row with a weight may recur
    coordinates: Floats  # (m, 2)

    @property
    def rows(self) -> int:
        return len(self.index)


def project(
    values: Floats, codes: Ints, labels: Ints, *, weights: Floats | None = None, seed: int = 0, tick: Tick = silent
) -> Projection | None:
    """Rows in no cluster are shown too. None if fewer than two rows can be placed."""
    rng, plain = np.random.default_rng(seed), not codes.shape[1] and values.shape[1] <= 2
    shown = np.where(np.isnan(values).any(axis=1), -1, labels + 1) if plain else labels + 1
    index = pool_by_content(values, codes, shown, weights, tick).draw_each_cluster(shown, PICTURE_ROWS, rng)
    if len(index) < 2:
        return None
    if plain:
        coordinates = np.c_[values[index], rng.uniform(-1, 1, len(index))][:, :2]
        return Projection("variables" if values.shape[1] == 2 else "variable", index, coordinates)
    points, own = as_points(values[index], codes[index]), labels[index]
    missing = np.isnan(points)
    points[missing] = 0
    # Left at the mean, incomplete rows would gather between the clusters. The labels play no part in filling them.
    for _ in range(5 if missing.any() else 0):
        axes = principal_axes(points, 3, tick=tick)
        np.copyto(points, points @ axes @ axes.T, where=missing)
        points -= points.mean(axis=0)
    guided = len(np.unique(own[own >= 0])) > 1 and (own >= 0).sum() >= ROWS_PER_DIRECTION * points.shape[1]
    coordinates = _discriminant(points, own, tick) if guided else points @ principal_axes(points, 2, tick=tick)
    coordinates = np.c_[coordinates, np.zeros((len(index), 2))][:, :2]
    coordinates *= np.where((coordinates**3).sum(axis=0) < 0, -1, 1)
    return Projection("discriminant" if guided else "principal", index, coordinates)


def _discriminant(points: Floats, labels: Ints, tick: Tick) -> Floats:
    """Fisher's canonical variates. Two clusters have only one, so the second is the widest direction that remains."""
    clustered = points[labels >= 0] - points[labels >= 0].mean(axis=0)
    member = labels[labels >= 0] == np.unique(labels[labels >= 0])[:, None]
    variances, axes = np.linalg.eigh(clustered.T @ clustered / len(clustered))
    whiten = axes / np.sqrt(variances.clip(0) + 1e-4 * variances.mean() + 1e-300)
    between = member @ clustered @ whiten / np.sqrt(member.sum(axis=1, keepdims=True))
    found = points @ whiten @ np.linalg.svd(between, full_matrices=False)[2][: min(2, len(member) - 1)].T
    if found.shape[1] == 2:
        return found
    rest = points - found @ np.linalg.lstsq(found, points)[0]
    second = rest @ principal_axes(rest, 1, tick=tick)
    return np.c_[found, second / max(float(second.std()), 1e-6 * float(points.std()), 1e-300)]
