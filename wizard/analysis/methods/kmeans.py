"""k-means."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.progress import Tick
from engines.core.scaling import Scaling
from engines.core.space import Space
from engines.kmeans.estimator import pipeline
from engines.kmeans.search import KMeansFit, fit_kmeans, pooled
from engines.robust.starts import best_centres
from wizard.analysis.methods.base import SEED_STRIDE, Fit, Method, Placed, Rule, Task, distances_described
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.locales import Message


class NearestCentre(Rule, frozen=True):
    """`centres` are in the units of (x - centre) / scale."""

    centre: list[float]
    scale: list[float]
    centres: list[list[float]]

    @classmethod
    def of(cls, table: Prepared, centres: Floats) -> Self:
        return cls(table.scaling.centre.tolist(), table.scaling.scale.tolist(), centres.tolist())

    def place(self, rows: Encoded) -> Placed:
        scaled = Scaling(np.array(self.centre), np.array(self.scale)).apply(rows.continuous)
        return nearest_centre(scaled, np.array(self.centres)), None


@dataclass(frozen=True, eq=False)
class Means(Fit):
    found: KMeansFit
    space: Space | None = None
    method = "kmeans"
    criteria = ("cic",)
    stops_early = True  # CIC favours clusters of equal size

    @property
    def k(self) -> int:
        return self.found.k

    @property
    def fault(self) -> str | None:
        return "collapsed" if self.found.too_few_distinct_rows else None if self.found.converged else "unconverged"

    def figures(self) -> Mapping[str, Any]:
        names = ("k", "cic", "within_ss", "rsq", "starts", "starts_at_best", "converged")
        return {name: getattr(self.found, name) for name in names}

    def explain_figures(self, task: Task) -> Iterator[Message]:
        yield Message("results.cic_explained")

    def classify(self, table: Prepared, tick: Tick) -> Placed:
        return self.found.labels, None

    def reordered(self, order: Ints) -> Self:
        found = self.found
        return replace(self, found=replace(found, centres=found.centres[order], labels=np.argsort(order)[found.labels]))

    def with_more_starts(self, task: Task, tick: Tick) -> Self:
        """As many again, pooled with those already made."""
        starts = self.found.starts
        again = replace(task, settings={**task.settings, "starts": starts}, seed=task.seed + SEED_STRIDE * starts)
        return replace(self, found=pooled(self.found, fit(again, self.k, tick).found))

    def refits(self, task: Task, rows: Ints, counts: Floats, seed: int) -> list[Ints]:
        values = task.table.seen_in(self.space).scaled[rows]
        points = np.nan_to_num(values) / (np.nanmax(np.abs(values)) or 1)  # for single precision
        return [nearest_centre(points, each.astype(float)) for each in best_centres(points, counts, self.k, seed=seed)]

    def rule(self, table: Prepared) -> Rule:
        return NearestCentre.of(table.seen_in(self.space), self.found.centres)

    def describe(self, task: Task) -> Iterator[Message]:
        yield Message("results.paper_kmeans", starts=self.found.starts)
        yield from distances_described(task.table, self.space)

    def to_sklearn(self, table: Prepared) -> Any:
        return pipeline(self.found.centres, table.seen_in(self.space).scaling, self.space)


def fit(task: Task, k: int, tick: Tick) -> Means:
    space = task.table.clipped if task.evened else None
    table, starts = task.table.seen_in(space), task.settings["starts"]
    if not table.all_continuous:
        raise WizardError("walk.needs_numbers")
    given = {"weights": table.encoded.weights, "spectrum": table.spectrum, "ranks": table.ranks}
    return Means(fit_kmeans(table.scaled, k, starts=starts, seed=task.seed, tick=tick, **given), space)  # type: ignore[arg-type]


METHOD = Method(Message("results.method_kmeans"), fit, NearestCentre)
