"""The rows on which a table's structure is judged: the same ones whatever their order, units or seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.components import principal_axes
from engines.core.sampling import evenly_spaced
from engines.structure.sample import Sample, as_sample, distinct_sample
from engines.structure.space import KEPT_AXES, WIDE, Space, fit_spaces

SURVEYED_ROWS = 4_000  # a group of 0.5% still has twenty of them
MATRIX_ROWS = 1_000  # placing them takes an eigendecomposition
MATRIX_AXES = 10


@dataclass(frozen=True, eq=False)
class Embedding:
    """The surveyed rows as points of a space."""

    space: Space
    points: Floats


@dataclass(frozen=True, eq=False)
class Survey:
    """The cases of a matrix of distances are in no space, since a new case has no coordinates."""

    sample: Sample  # among which gaps are sought
    columns: Sample  # the same rows, never reduced to components
    plain: Embedding | None = None
    evened: Embedding | None = None

    @property
    def has_nominal(self) -> bool:
        return self.plain is not None and bool((self.plain.space.level >= 0).any())


def survey_table(
    values: Floats, codes: Ints, n_levels: Sequence[int], ordinal: Sequence[bool], weights: Floats | None
) -> Survey:
    rows = distinct_sample(values, codes, np.ones(len(values)) if weights is None else weights, 0, SURVEYED_ROWS)
    source = rows.codes[:, 0]
    values, codes = values[source], codes[source]
    space, evened = fit_spaces(values, codes, n_levels, ordinal, rows.weights)
    plain = space.standardised(values, codes)
    columns = as_sample(plain, rows.weights, source, plain.shape[1])
    # Two levels of a nominal item lie a step apart in each of two columns.
    columns = replace(columns, steps=columns.steps * np.r_[np.ones(values.shape[1]), np.where(space.level < 0, 1, 2)])
    sample = as_sample(plain, rows.weights, source, KEPT_AXES) if plain.shape[1] > WIDE else columns
    return Survey(sample, columns, *(Embedding(s, s.points(values, codes)) for s in (space, evened)))


def survey_matrix(distances: Floats) -> Survey:
    """The cases as points with much the same distances, by classical scaling (Torgerson, 1952)."""
    order = np.argsort(np.sort(distances).sum(axis=1), kind="stable")
    source = order[evenly_spaced(np.ones(len(order)), min(len(order), MATRIX_ROWS), 0.5)[0]]
    squares = (distances[np.ix_(source, source)] / (distances.max() or 1)) ** 2
    products = (squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares - squares.mean()) / 2
    axes = principal_axes(products, MATRIX_AXES)
    sizes = (products @ axes * axes).sum(axis=0)
    kept = sizes >= max(0.01 * sizes.max(), 0)  # thinner ones hold only rounding, or what no flat space can
    points = axes[:, kept] * np.sqrt(sizes[kept] / max(sizes.max(), 1e-300) * len(source))
    sample = as_sample(points, np.ones(len(source)), source)
    return Survey(sample, sample)
