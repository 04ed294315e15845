"""The clusters on the scale that was fitted: the model's own estimates where they are its classes."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Floats
from engines.follow_up.profiles import Profile, profiles
from engines.mixture.inference import Inference
from wizard.analysis.methods.base import Task
from wizard.analysis.solution import Solution


@dataclass(frozen=True, eq=False)
class Fitted:
    source: Literal["model", "membership", "rows"]
    means: Floats  # (k, p)
    sds: Floats  # (k, p)
    shares: list[Floats]  # (k, levels) for each item
    overall: Profile  # counted from the rows
    model: Inference | None = None


def fitted_values(task: Task, solution: Solution) -> Fitted:
    table, encoded, membership, k = task.table, task.table.encoded, solution.membership, solution.k
    clusters = solution.labels if membership is None else membership
    found = profiles(encoded.continuous, encoded.codes, table.n_levels, clusters, k, encoded.weights, table.sampling)
    as_classes = np.array_equal(solution.group, range(solution.model_k)) and not solution.changes
    if as_classes and (model := solution.fit.inference(task)):
        shares = [item.value for item in model.items]
        return Fitted("model", model.means.value, np.sqrt(model.variances.value), shares, found.overall, model)
    means = np.array([each.mean.value for each in found.clusters.continuous]).reshape(-1, k).T
    sds = np.array([each.sd for each in found.clusters.continuous]).reshape(-1, k).T
    shares = [item.value for item in found.clusters.shares]
    return Fitted("rows" if membership is None else "membership", means, sds, shares, found.overall)
