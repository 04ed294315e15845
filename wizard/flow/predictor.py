"""Which cluster each row is in, and a stored rule, in plain JSON, that places new rows the same way."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import numpy as np

from engines.arrays import Floats, Ints
from engines.hierarchical.placement import Prototypes, place, prototypes
from engines.kmeans import nearest_centre
from engines.mixture.family import Covariance
from engines.mixture.model import Model
from engines.mixture.rows import Columns
from engines.scaling import Scaling
from engines.separation.check import nearest_group
from wizard.data.encoding import Encoded, Recipe
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.flow.solution import pool_membership
from wizard.flow.state import State, need

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Assignment:
    """Clusters and classes from 0, for the table's `rows`; the others are in `left_out` under their reason."""

    rows: Ints
    left_out: Mapping[str, Ints]
    labels: Ints
    classes: Ints
    membership: Floats | None
    names: list[str] | None
    segments: Ints | None = None  # the best split, where there are no distinct groups


class _Mixture(msgspec.Struct, frozen=True):
    covariance: Covariance | None
    floor: list[float]
    shares: list[float]
    probabilities: list[list[float]]
    means: list[list[float]]
    spread: list[list[float | list[float]]]


class Predictor(msgspec.Struct, frozen=True, omit_defaults=True):
    """A mixture, k-means centres or a tree's prototypes, all in the units of (x - centre) / scale."""

    format: int
    recipe: Recipe
    centre: list[float]
    scale: list[float]
    group: list[int]
    names: list[str] | None = None
    mixture: _Mixture | None = None
    centres: list[list[float]] | None = None
    tree: Prototypes | None = None
    group_centres: list[list[float]] | None = None  # for the rows of a class that was set aside as outliers

    def apply(self, table: Table) -> tuple[Assignment, dict[str, tuple[str, ...]]]:
        """Also gives, by variable, the answers that were never seen and so count as missing."""
        encoded, unseen = self.recipe.apply(table)
        scaling, group = Scaling(np.array(self.centre), np.array(self.scale)), np.array(self.group)
        try:
            classes, membership = self._classes(encoded, scaling)
            labels = group[classes]
            if self.group_centres and (strays := labels < 0).any():
                labels[strays] = nearest_group(scaling.apply(encoded.continuous[strays]), self.group_centres)
            if membership is not None:
                membership = pool_membership(membership, group, labels)
        except (ValueError, IndexError) as error:  # arrays whose shapes do not fit: the file was edited
            raise WizardError("session.damaged_model", problem=str(error)) from None
        placed = classes >= 0
        unplaced = np.union1d(encoded.left_out.get("no_answer", encoded.rows[:0]), encoded.rows[~placed])
        found = (encoded.rows[placed], {"no_answer": unplaced}, labels[placed], classes[placed])
        return Assignment(*found, membership, self.names), unseen

    def _classes(self, encoded: Encoded, scaling: Scaling) -> tuple[Ints, Floats | None]:
        if self.mixture:
            stored = self.mixture
            columns = Columns(
                tuple(map(len, encoded.levels)), scaling, np.array(stored.floor), np.ones(len(self.scale))
            )
            arrays = map(np.array, (stored.shares, stored.probabilities, stored.means, stored.spread))
            membership = Model(columns, stored.covariance, *arrays).membership(encoded.continuous, encoded.codes)
            return membership.argmax(axis=1), membership
        values = scaling.apply(encoded.continuous)
        if self.tree:
            return place(self.tree, values, encoded.codes), None
        return nearest_centre(values, np.array(self.centres)), None


def assignment_of(state: State) -> Assignment:
    solution, encoded = need(state.solution, "solution"), need(state.material, "material").encoded
    segments = state.split[0].labels if state.split else None
    return Assignment(
        encoded.rows, encoded.left_out, solution.labels, solution.classes, solution.membership, state.names, segments
    )


def predictor_of(state: State) -> Predictor | None:
    """None if there are no clusters of rows, or they came from a distance matrix."""
    solution, material = state.solution, state.material
    if not (solution and material and material.has_variables):
        return None
    model, encoded, tree = solution.model, material.encoded, None
    scaling = model.columns.scaling if model else material.scaling
    mixture = model and _Mixture(
        model.covariance,
        *(
            array.tolist()
            for array in (model.columns.floor, model.shares, model.probabilities, model.means, model.spread)
        ),
    )
    if state.tree:
        ordinal = np.array(encoded.ordinal, bool)
        tree = prototypes(solution.classes, material.scaled, encoded.codes, ordinal, state.tree.metric)
    group_centres = solution.group_centres
    if group_centres and model:  # a mixture is always standardised, whatever the units of the gaps
        group_centres = scaling.apply(material.scaling.centre + material.scaling.scale * group_centres).tolist()
    return Predictor(
        FORMAT,
        need(state.dataset, "dataset").recipe(),
        scaling.centre.tolist(),
        scaling.scale.tolist(),
        solution.group.tolist(),
        state.names,
        mixture or None,
        None if solution.centres is None else solution.centres.tolist(),
        tree,
        group_centres,
    )
