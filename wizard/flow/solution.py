"""A partition of the used rows: the model's classes, and the clusters that they were merged into."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engines.arrays import Floats, Ints
from engines.kmeans import KMeansFit
from engines.mixture.model import Model
from engines.mixture.search import MixtureFit
from engines.profiles import Profiles, profiles
from engines.progress import Tick, silent
from engines.separation.check import Separation
from wizard.flow.material import Material


@dataclass(frozen=True, eq=False)
class Solution:
    """Classes and clusters are both numbered from 0 by falling size."""

    classes: Ints  # (n_used,)
    class_sizes: Floats  # (model_k,) sums of weights
    group: Ints  # (model_k,) each class's cluster; -1 for scattered outliers, whose rows join the nearest cluster
    labels: Ints  # (n_used,)
    sizes: Floats  # (k,)
    model: Model | None = None
    class_membership: Floats | None = None  # (n_used, model_k)
    centres: Floats | None = None  # (model_k, p), scaled, for k-means
    group_centres: list[list[float]] | None = None  # (k, p), scaled, once classes have been merged

    @property
    def k(self) -> int:
        return len(self.sizes)

    @property
    def model_k(self) -> int:
        return len(self.class_sizes)

    @property
    def merged(self) -> bool:
        return self.group_centres is not None

    @cached_property
    def membership(self) -> Floats | None:
        """(n_used, k), for mixtures."""
        if self.class_membership is None or not self.merged:
            return self.class_membership
        return pool_membership(self.class_membership, self.group, self.labels)


def pool_membership(membership: Floats, group: Ints, labels: Ints) -> Floats:
    """Add up the classes of each cluster. What belongs to the outliers goes to the cluster that the row joined."""
    pooled = membership @ (group[:, None] == np.arange(group.max() + 1))
    pooled[np.arange(len(labels)), labels] += membership[:, group < 0].sum(axis=1)
    return pooled


def from_labels(material: Material, labels: Ints, k: int) -> tuple[Solution, Ints]:
    """The solution, and the old number of each of its classes."""
    sizes = np.bincount(labels, material.encoded.weights, k).astype(float)
    order = np.argsort(-sizes.round(6), kind="stable")
    classes = np.argsort(order).astype(np.int32)[labels]
    return Solution(classes, sizes[order], np.arange(k), classes, sizes[order]), order


def from_fit(material: Material, fit: MixtureFit | KMeansFit, tick: Tick = silent) -> Solution:
    if isinstance(fit, KMeansFit):
        solution, order = from_labels(material, fit.labels, len(fit.centres))
        return replace(solution, centres=fit.centres[order])
    membership = fit.model.classify(material.rows, tick)[0]
    solution, order = from_labels(material, membership.argmax(axis=1)[material.position], fit.k)
    return replace(solution, model=fit.model.reordered(order), class_membership=membership[:, order][material.position])


def merge(material: Material, solution: Solution, separation: Separation) -> Solution:
    clusters, order = from_labels(material, separation.labels, separation.k)
    return replace(
        solution,
        group=np.append(np.argsort(order), -1)[separation.group],
        labels=clusters.labels,
        sizes=clusters.sizes,
        group_centres=[separation.centres[index] for index in order],
    )


def profile(material: Material, solution: Solution) -> Profiles:
    encoded, membership = material.encoded, solution.membership
    clusters = solution.labels if membership is None else membership
    return profiles(
        encoded.continuous, encoded.codes, material.n_levels, clusters, solution.k, encoded.weights, material.sampling
    )
