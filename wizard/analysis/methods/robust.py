"""The Gaussian mixture's robust form. It is fitted to the surveyed rows, and places the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from math import lgamma, log, pi
from typing import Any, Self

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick
from engines.core.space import Space
from engines.robust.climb import ROBUST, Components, fit_runs, spheres
from engines.robust.starts import best_centres, first_partitions
from wizard.analysis.methods.base import Fit, Method, Placed, Rule, Task, distances_described
from wizard.analysis.methods.mixture_search import criterion_of
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.locales import Message


class Likeliest(Rule, frozen=True):
    components: dict[str, Any]

    def place(self, rows: Encoded) -> Placed:
        return _place(Components(**{name: np.array(each, float) for name, each in self.components.items()}), rows)


@dataclass(frozen=True, eq=False)
class Robust(Fit):
    components: Components
    surveyed: Ints  # the class of each surveyed row
    line: Mapping[str, Any]  # of the table of fits
    space: Space | None = None
    governing: str = "bic"
    method, entry, criteria = "gmm", "robust", ("bic", "aic")
    is_model = True
    stops_early = True  # shrunk covariances pay for more parameters than they use

    @property
    def k(self) -> int:
        return int(self.line["k"])

    @property
    def criterion(self) -> str:
        return self.governing

    @property
    def fault(self) -> str | None:
        return "collapsed" if len(np.unique(self.surveyed)) < self.k else None

    def figures(self) -> Mapping[str, Any]:
        return {**self.line, "collapsed": bool(self.fault)}

    def explain_figures(self, task: Task) -> Iterator[Message]:
        yield Message("results.robust_table_explained")
        if (rows := _surveyed(task.table)) < task.table.size:
            yield Message("results.table_sampled", rows=rows, all=task.table.size)

    def classify(self, table: Prepared, tick: Tick) -> Placed:
        return _place(self.components, table.seen_in(self.space).encoded)

    def surveyed_labels(self, table: Prepared) -> Ints:
        return self.surveyed

    def reordered(self, order: Ints) -> Self:
        return replace(self, components=self.components.reordered(order), surveyed=np.argsort(order)[self.surveyed])

    def refits(self, task: Task, rows: Ints, counts: Floats, seed: int) -> list[Ints]:
        points = points_of(task.table, self.space, rows)
        starts = [
            spheres(means).log_odds(points).argmax(axis=1) for means in best_centres(points, counts, self.k, seed=seed)
        ]
        return [run.labels for run in fit_runs(points, counts, starts)] if self.components.precisions.size else starts

    def rule(self, table: Prepared) -> Rule:
        return Likeliest({name: each.tolist() for name, each in asdict(self.components).items()})

    def describe(self, task: Task) -> Iterator[Message]:
        yield from distances_described(task.table, self.space)
        yield Message("results.paper_robust", freedom=ROBUST.freedom)
        if (rows := _surveyed(task.table)) < task.table.size:
            yield Message("results.paper_sampled", rows=rows, all=task.table.size)

    def to_sklearn(self, table: Prepared) -> Any:
        from engines.robust.estimator import RobustMixture

        return RobustMixture(self.space or table.survey.spaces[0], self.components)


def points_of(table: Prepared, space: Space | None, rows: Ints) -> Floats:
    if not table.survey.spaces:
        raise WizardError("walk.no_variables")
    return (space or table.survey.spaces[0]).points(table.encoded.continuous[rows], table.encoded.codes[rows])


def robust_fits(table: Prepared, evened: bool, ks: Sequence[int], tick: Tick) -> list[Robust]:
    """They all climb at once. Each is fitted only once for a table."""
    sample = table.survey.sample
    if new := [k for k in ks if ("starts", k) not in table.known]:
        starts = first_partitions(points_of(table, None, sample.source), sample.weights, new)
        table.known.update({("starts", k): starts[2 * at : 2 * at + 2] for at, k in enumerate(new)})
    space = table.survey.spaces[evened]
    if new := [k for k in ks if (space, k) not in table.known]:
        points, starts = points_of(table, space, sample.source), [x for k in new for x in table.known["starts", k]]
        runs = fit_runs(points, sample.weights, starts, tick=tick)
        for k, pair in zip(new, zip(runs[::2], runs[1::2], strict=True), strict=True):
            run = max(pair, key=lambda run: run.loglik)
            line = _line(k, run.loglik, float(sample.weights.sum()), points.shape[1])
            table.known[space, k] = Robust(run.components, run.labels, line, space)
    return [table.known[space, k] for k in ks]


def fit(task: Task, k: int, tick: Tick) -> Robust:
    return replace(robust_fits(task.table, task.evened, [k], tick)[0], governing=criterion_of(task))


def _line(k: int, kernel: float, rows: float, p: int) -> dict[str, Any]:
    freedom, parameters = ROBUST.freedom, k * (p + 1) * (p + 2) // 2 - 1
    loglik = kernel + rows * (lgamma((freedom + p) / 2) - lgamma(freedom / 2) - p / 2 * log(freedom * pi))
    criteria = {"bic": parameters * log(rows) - 2 * loglik, "aic": 2 * parameters - 2 * loglik}
    return {"k": k, **criteria, "loglik": loglik, "n_parameters": parameters, "covariance": "robust"}


def _surveyed(table: Prepared) -> int:
    return round(float(table.survey.sample.weights.sum()))


def _place(components: Components, rows: Encoded) -> Placed:
    membership = components.membership(rows.continuous)
    return membership.argmax(axis=1), membership if components.precisions.size else None


METHOD = Method(Message("results.method_robust"), fit, Likeliest)
