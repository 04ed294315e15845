"""The encoded table, and the forms of it that the routes need, each made when first asked for."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.ccc import Spectrum, covariance_spectrum
from engines.core.progress import Pending, Tick, silent
from engines.core.sampling import RowPool, column_ranks, pool_by_content
from engines.core.scaling import Scaling, fit_scaling
from engines.core.space import Space
from engines.mixture.indicators import ordinal as ordinal_items
from engines.mixture.indicators.joint import joined
from engines.mixture.rows import Rows, prepare
from engines.structure.sample import matrix_sample, sampled_rows
from engines.structure.survey import Survey, survey_table
from wizard.data.encoding import Encoded

FARTHEST = 2.5  # standard deviations


@dataclass(frozen=True, eq=False)
class Prepared:
    encoded: Encoded
    standardize: bool
    distances: Floats | None = None  # (n, n), for a table that is a matrix of them and so has no variables
    bundles: tuple[tuple[int, ...], ...] = ()  # of items that a mixture lets depend on one another
    ordered: bool = False  # whether a mixture takes the order of ratings into account
    by_content: bool = True  # whether random starts are drawn alike in any order of the columns
    abundances: bool = False  # whether rows are compared by the Hellinger distance

    @property
    def n_levels(self) -> tuple[int, ...]:
        return tuple(map(len, self.encoded.levels))

    @property
    def p(self) -> int:
        return len(self.encoded.continuous_names)

    @property
    def has_variables(self) -> bool:
        return bool(self.p or self.n_levels)

    @property
    def all_continuous(self) -> bool:
        return bool(self.p and not self.n_levels)

    def standardized(self, wanted: bool) -> "Prepared":
        """Itself, with what it has already computed, unless the setting has changed."""
        return self if wanted == self.standardize else replace(self, standardize=wanted)

    @property
    def sampling(self) -> bool:
        return self.encoded.weight_kind == "sampling"

    @property
    def frequencies(self) -> Floats | None:
        """How many cases each used row is. A sampling weight is no number of cases."""
        return None if self.sampling else self.encoded.weights

    def counts(self, labels: Ints, k: int) -> Floats:
        """The cases in each of k clusters."""
        return np.bincount(labels, self.frequencies, k).astype(float)

    @cached_property
    def begun(self) -> dict[Hashable, Pending[Any]]:
        """Work on this table that was handed to the helper before it was needed."""
        return {}

    @cached_property
    def known(self) -> dict[Hashable, Any]:
        """What the look-ahead worked out, and a later step would work out again."""
        return {}

    @cached_property
    def ranks(self) -> Ints | None:
        return column_ranks(self.scaled, self.encoded.codes, self.encoded.weights) if self.by_content else None

    def seen_in(self, space: Space | None) -> "Prepared":
        """With the rows as points of the `space`."""
        if space is not None and space not in self.known:
            self.known[space] = Prepared(in_space(self.encoded, space), False, by_content=self.by_content)
        return self if space is None else self.known[space]

    @cached_property
    def size(self) -> int:
        """The sample size: a frequency counts as that many rows."""
        weights = self.encoded.weights
        return self.encoded.n_used if weights is None else round(float(weights.sum()))

    @cached_property
    def scaling(self) -> Scaling:
        return fit_scaling(self.encoded.continuous, self.encoded.weights, self.standardize)

    @cached_property
    def scaled(self) -> Floats:
        return self.scaling.apply(self.encoded.continuous)

    @property
    def ordinal(self) -> Bools:
        return np.array(self.encoded.ordinal, bool)

    def pool(self, labels: Ints, tick: Tick = silent) -> RowPool:
        """The rows that are in a cluster, to draw from. Cases of a matrix are lined up by their sorted distances."""
        content, ranks = (self.scaled, self.ranks) if self.distances is None else (np.sort(self.distances), None)
        return pool_by_content(content, self.encoded.codes, labels, self.encoded.weights, tick, ranks)

    @cached_property
    def survey(self) -> Survey:
        """Of a bundle, which says one thing several times, only the first item counts."""
        if self.distances is not None:
            return Survey(sample := matrix_sample(self.distances), sample)
        encoded, codes = self.encoded, self.encoded.codes
        if repeats := [item for items in self.bundles for item in items[1:]]:
            codes = np.where(np.isin(range(codes.shape[1]), repeats), -1, codes)
        weights = np.ones(encoded.n_used) if encoded.weights is None else encoded.weights
        rows = sampled_rows(self.scaled if self.by_content else encoded.continuous, codes, weights, self.ranks)
        return survey_table(encoded.continuous, codes, self.n_levels, encoded.ordinal, *rows, self.abundances)

    @cached_property
    def clipped(self) -> Space:
        """The evened space, in which no few rows lie far enough out to get a centre of their own."""
        return replace(self.survey.spaces[1], reach=FARTHEST)

    @cached_property
    def spectrum(self) -> Spectrum:
        return covariance_spectrum(self.scaled, self.encoded.weights)

    @cached_property
    def rows(self) -> Rows:
        """The distinct rows, as mixtures take them."""
        return self._distinct[0].of_kinds(kinds) if (kinds := self.kinds(self.bundles)) else self._distinct[0]

    @property
    def ratings(self) -> tuple[int, ...]:
        """The items whose order would save parameters."""
        return tuple(item for item, size in enumerate(self.n_levels) if size > 2 and self.encoded.ordinal[item])

    def kinds(self, bundles: tuple[tuple[int, ...], ...]) -> dict[str, tuple[int, ...]]:
        alone = tuple(item for item in self.ratings if self.ordered and not any(item in each for each in bundles))
        return joined(bundles) | ({ordinal_items.KIND: alone} if alone else {})

    @property
    def position(self) -> Ints:
        """Where each used row stands among `rows`."""
        return self._distinct[1]

    @cached_property
    def _distinct(self) -> tuple[Rows, Ints]:
        encoded = self.encoded
        return prepare(encoded.continuous, encoded.codes, self.n_levels, encoded.weights, self.standardize, self.ranks)


def in_space(rows: Encoded, space: Space) -> Encoded:
    points = space.points(rows.continuous, rows.codes)
    names, none = tuple(map(str, range(points.shape[1]))), rows.codes[:, :0]
    return replace(
        rows, continuous=points, continuous_names=names, codes=none, categorical_names=(), levels=(), ordinal=()
    )
