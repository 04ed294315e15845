"""Gaussian mixtures, latent class analysis, and the model of both kinds of variable."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Self

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.processor import steady_rounding
from engines.core.progress import Pending, Tick, known, portion
from engines.core.scaling import Scaling
from engines.mixture import estimators, refine
from engines.mixture.family import count_parameters
from engines.mixture.indicators.block import COVARIANCES, Covariance
from engines.mixture.indicators.ordinal import KIND as ORDINAL
from engines.mixture.inference import Inference, infer
from engines.mixture.model import Model
from engines.mixture.race import Effort
from engines.mixture.refit import MOST_ROWS, Refitter, Schedule
from engines.mixture.rows import Columns
from engines.mixture.search import SECOND_ROWS, MixtureFit, fit_mixture, pooled, usable_covariances
from engines.trust.agreement import SecondOpinion
from engines.trust.classification import Classification, classification
from engines.trust.dependence import Dependence, bivariate_residuals
from engines.trust.goodness import Goodness, calibrated, goodness, with_simulated_p
from engines.trust.outliers import improbable_rows
from engines.trust.ratio_test import RatioTest, ratio_test
from engines.trust.slices import Slices, ordered_slices
from wizard import helper
from wizard.analysis.methods import robust
from wizard.analysis.methods.base import SEED_STRIDE, Fit, ItemKinds, Joining, Method, Placed, Rule, Task
from wizard.analysis.methods.items import best_joining, item_kinds
from wizard.analysis.methods.mixture_search import criterion_of, searched
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.locales import Message

# For standard errors: rows times the square of the sums; a tenth of a second, and ten.
USUAL_WORK, PAPER_WORK = 1e9, 1e11
FEW_ITEMS, FEWEST_DRAWS = 6, 30  # among more items, fitting absorbs little of any one pair's residual
# The model itself is one more start. Alone it would hide a rival solution; without it, a missed optimum would pass
# for instability.
RESAMPLED = Schedule(4, ((Effort(2, 0.02), 3), (Effort(25, 0.02), 1)))


class Likeliest(Rule, frozen=True):
    """A mixture's parameters, in the units of (x - centre) / scale."""

    centre: list[float]
    scale: list[float]
    floor: list[float]
    covariance: Covariance | None
    parameters: dict[str, list[Any]]
    kinds: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict)

    def place(self, rows: Encoded) -> Placed:
        scaling, p = Scaling(np.array(self.centre), np.array(self.scale)), len(self.scale)
        columns = Columns(tuple(map(len, rows.levels)), scaling, np.array(self.floor), np.ones(p), kinds=self.kinds)
        model = Model(columns, self.covariance, {name: np.array(values) for name, values in self.parameters.items()})
        membership = model.membership(rows.continuous, rows.codes)
        return membership.argmax(axis=1), membership


@dataclass(frozen=True, eq=False)
class Mixture(Fit):
    method: str
    found: MixtureFit
    governing: str
    clarity: Classification
    likeliest: Ints  # the class of each distinct row
    structures: tuple[MixtureFit, ...] = ()  # the best under each covariance structure, for a paper
    test: RatioTest | None = None
    simulated: Goodness | None = None
    criteria = ("bic", "aic")
    is_model = True

    @property
    def model(self) -> Model:
        return self.found.model

    @property
    def k(self) -> int:
        return self.found.k

    @property
    def criterion(self) -> str:
        return self.governing

    @property
    def fault(self) -> str | None:
        return "collapsed" if self.found.collapsed else None if self.found.converged else "unconverged"

    @property
    def score(self) -> float:
        return np.inf if self.fault else getattr(self.found, self.governing)

    def figures(self) -> Mapping[str, Any]:
        return {
            **{name: getattr(self.found, name) for name in ("k", "bic", "aic", "loglik")},
            "n_parameters": self.model.n_parameters,
            **{name: getattr(self.found, name) for name in ("sabic", "caic")},
            **{name: getattr(self.clarity, name) for name in ("icl", "entropy", "smallest_share")},
            "covariance": self.model.covariance,
            **{name: getattr(self.found, name) for name in ("starts", "starts_at_best", "converged", "collapsed")},
        }

    def explain_figures(self, task: Task) -> Iterator[Message]:
        yield Message("results.fit_table_explained")

    def classify(self, table: Prepared, tick: Tick) -> Placed:
        membership = self.model.classify(table.rows, tick)[0]
        return membership.argmax(axis=1)[table.position], membership[table.position]

    def labels(self, table: Prepared) -> Ints:
        return self.likeliest[table.position]

    def reordered(self, order: Ints) -> Self:
        found = replace(self.found, model=self.model.reordered(order))
        return replace(self, found=found, likeliest=np.argsort(order).astype(np.int8)[self.likeliest])

    def with_more_starts(self, task: Task, tick: Tick) -> "Mixture":
        """As many again, pooled with those already made."""
        now, then = ((self.k, n, task.seed + SEED_STRIDE * n) for n in (self.found.starts, 2 * self.found.starts))
        more = searched(task, now, then if then[1] < task.settings["max_starts"] else None, tick)
        return _assessed(self.method, task, pooled(self.found, more, self.governing), tick)

    def with_splits(self, task: Task, smaller: Fit | None, tick: Tick) -> "Mixture":
        rows, rng = task.table.rows, np.random.default_rng([task.seed, self.k, SEED_STRIDE])
        smaller = smaller if isinstance(smaller, Mixture) else None
        if task.for_a_paper:
            return self._searched_thoroughly(task, smaller, rng, tick)
        if smaller is None or not smaller.found.sound:
            return self
        start, cost = smaller.found, np.log(rows.total) if self.governing == "bic" else 2
        extra = count_parameters(rows.columns, self.k, start.model.covariance) - self.model.n_parameters
        # On a long table, only a split that could win is worth climbing.
        lead = max(self.score - task.to_beat, 0) if len(rows) > SECOND_ROWS else 0
        rival = self.found.loglik + (extra * cost + lead) / 2 if self.found.sound else -np.inf
        found = refine.from_splits(rows, start, self.model, rival, rng, tick)
        return _assessed(self.method, task, pooled(self.found, found, self.governing), tick) if found else self

    def _searched_thoroughly(
        self, task: Task, smaller: "Mixture | None", rng: np.random.Generator, tick: Tick
    ) -> "Mixture":
        rows, fits = task.table.rows, [self.found]
        if self.model.covariance and task.settings["covariance"] == "auto":
            others = (name for name in usable_covariances(rows, self.k) if name != self.model.covariance)
            fits += [fit_mixture(rows, self.k, covariances=[name], seed=task.seed, tick=tick) for name in others]
        before = {fit.model.covariance: fit for fit in (smaller.structures if smaller else ()) if fit.sound}
        if self.k > 2 and smaller is None:
            shapes = (fit.model.covariance for fit in fits)
            before = {
                name: fit_mixture(rows, self.k - 1, covariances=name and [name], seed=task.seed, tick=tick)
                for name in shapes
            }
        if self.k > 1:
            fits = [
                refine.thorough(rows, fit, before.get(fit.model.covariance), rng, portion(tick, at, len(fits)))
                for at, fit in enumerate(fits)
            ]
        best = min(fits, key=lambda fit: (not fit.sound, getattr(fit, self.governing)))
        return replace(_assessed(self.method, task, best, tick), structures=tuple(fits))

    def by_structure(self) -> Mapping[str, float | None]:
        found = {fit.model.covariance: getattr(fit, self.governing) if fit.sound else None for fit in self.structures}
        return {name: found[name] for name in COVARIANCES if name in found}

    def finished(self, task: Task, tick: Tick) -> "Mixture":
        found = self.found if self.structures else refine.finished(task.table.rows, self.found, tick)
        return self if found is self.found else _assessed(self.method, task, found, tick)

    def tested(self, task: Task, smaller: Fit | None, tick: Tick) -> "Mixture":
        draws, rows = task.settings["resamples"], task.table.rows
        if self.fault or not draws:
            return self
        found = self.goodness(task.table)
        if found and found.sparse and found.df > 0 and rows.total <= MOST_ROWS:
            found = with_simulated_p(found, rows, self.model, draws, task.seed, portion(tick, 0, 2))
        return replace(self, test=self.ratio_test(task, smaller)(tick=portion(tick, 1, 2)), simulated=found)

    @property
    def ratio_p(self) -> float | None:
        return self.test.p if self.test else None

    def goodness(self, table: Prepared) -> Goodness | None:
        return self.simulated or (None if table.sampling else goodness(table.rows, self.model))

    def inference(self, task: Task) -> Inference:
        return _inferred(task.table, self.model, PAPER_WORK if task.for_a_paper else USUAL_WORK)

    def calibrated(self, task: Task, found: Dependence | None) -> Pending[Dependence | None]:
        draws, rows = task.settings["resamples"], task.table.rows
        if found and draws >= FEWEST_DRAWS and (task.for_a_paper or len(task.table.encoded.names) <= FEW_ITEMS):
            return helper.beside(partial(calibrated, found, rows, self.model, draws, task.seed), len(rows))
        return known(found)

    def kinds_by_items(self, task: Task, groups: Ints, tick: Tick) -> ItemKinds:
        return item_kinds(task, self.model, self.surveyed_labels(task.table), groups, tick)

    def better_with_joined_items(self, task: Task, smaller: Sequence[Fit], tick: Tick) -> Joining | None:
        models = [fit.model for fit in (*smaller, self) if isinstance(fit, Mixture)]
        return best_joining(task, models, self.governing, self.score, tick)

    def second_opinion(self, task: Task, labels: Ints) -> Pending[SecondOpinion | None]:
        """Distances between rows of answers say too little for a tree to contradict a model of them."""
        return known(None) if len(task.table.n_levels) > task.table.p else super().second_opinion(task, labels)

    def refits(self, task: Task, rows: Ints, counts: Floats, seed: int) -> list[Ints]:
        """All the resamples climb together."""
        table, places = task.table.rows, task.table.position[rows]
        refitter = Refitter(table, self.model, lambda _: None)
        samples = [refitter.load(table.gathered(places.repeat(each.astype(int)))) for each in counts]
        models = refitter.models(samples, [self.model], RESAMPLED, np.random.default_rng(seed))
        placed = table.take(places)
        with np.errstate(all="ignore"):
            return [model.classify(placed)[0].argmax(axis=1) for model in models]

    def outliers(self, task: Task, labels: Ints, tick: Tick) -> tuple[Ints, Floats]:
        table = task.table
        if not table.n_levels:
            return super().outliers(task, labels, tick)
        found, scores = improbable_rows(table.rows, self.model, tick=tick), np.zeros(len(table.rows))
        scores[found.index] = found.scores
        scores = scores[table.position]
        rows = np.flatnonzero(scores)
        rows = rows[np.argsort(-scores[rows], kind="stable")]
        return rows, scores[rows]

    def dependence(self, task: Task, tick: Tick) -> Dependence | None:
        table = task.table
        return bivariate_residuals(table.rows, self.model, seed=task.seed, tick=tick) if table.n_levels else None

    def slices(self, table: Prepared) -> Slices | None:
        return ordered_slices(self.model, table.encoded.ordinal) if table.n_levels else None

    def ratio_test(self, task: Task, smaller: Fit | None) -> Pending[RatioTest | None]:
        if self.test:
            return known(self.test)
        rows, level = task.table.rows, None if task.for_a_paper else task.settings["significance"]
        null = smaller.under(self.model.covariance) if isinstance(smaller, Mixture) else None
        draws = task.settings["resamples"]
        test = partial(ratio_test, rows, self.found, null, draws=draws, seed=task.seed, level=level)
        return helper.beside(test, len(rows))

    def under(self, covariance: Covariance | None) -> MixtureFit | None:
        """Its sound fit with this structure, if it has one. With one class, equal and varying are the same."""

        def structure(name: str | None) -> str | None:
            return name.removesuffix("_equal") if name and self.k == 1 else name

        fits = (fit for fit in (self.found, *self.structures) if fit.sound)
        return next((fit for fit in fits if structure(fit.model.covariance) == structure(covariance)), None)

    def rule(self, table: Prepared) -> Rule:
        model, columns = self.model, self.model.columns
        centre, scale, floor = (
            each.tolist() for each in (columns.scaling.centre, columns.scaling.scale, columns.floor)
        )
        parameters = {name: array.tolist() for name, array in model.parameters.items()}
        return Likeliest(centre, scale, floor, model.covariance, parameters, dict(columns.kinds))

    def describe(self, task: Task) -> Iterator[Message]:
        yield Message(f"results.paper_{self.method}", starts=self.found.starts)
        if self.model.covariance:
            shape, _, equal = self.model.covariance.partition("_")
            yield Message(f"results.paper_covariance_{equal or 'varying'}", shape=Message(f"results.shape_{shape}"))
        if ORDINAL in self.model.columns.kinds:
            yield Message("results.paper_ordinal")
        for items in task.table.bundles:
            yield Message("results.paper_joined", names=[task.table.encoded.categorical_names[item] for item in items])
        if task.table.encoded.incomplete:
            yield Message("results.paper_missing_model")

    def to_sklearn(self, table: Prepared) -> Any:
        return super().to_sklearn(table) if table.n_levels else estimators.gaussian_mixture(self.model)

    def to_stepmix(self) -> Any:
        if set(self.model.columns.kinds) - {ORDINAL}:
            raise WizardError("session.no_stepmix_joined")
        return estimators.stepmix(self.model)


@lru_cache(maxsize=1)
def _inferred(table: Prepared, model: Model, work: float) -> Inference:
    weights = table.encoded.weights
    squares = np.bincount(table.position, weights**2).astype(float) if table.sampling and weights is not None else None
    with steady_rounding():
        return infer(table.rows, model, squares, work)


def method(name: str) -> Method:
    """The three differ only in the variables that the flow leaves them."""
    return Method(Message(f"results.method_{name}"), partial(_fit, name), Likeliest)


def _fit(name: str, task: Task, k: int, tick: Tick) -> Fit:
    if task.settings["covariance"] == "robust":
        return robust.fit(task, k, tick)
    starts, raising = task.settings["starts"], 1 < k < task.settings["max_k"] and not task.settings["k"]
    found = searched(task, (k, starts, task.seed), (k + 1, starts, task.seed) if raising else None, tick)
    return _assessed(name, task, found, tick)


def _assessed(name: str, task: Task, found: MixtureFit, tick: Tick) -> Mixture:
    rows = task.table.rows
    membership = found.model.classify(rows, lambda _: tick(1))[0]
    clarity = classification(membership, found.bic, rows.weights)
    return Mixture(name, found, criterion_of(task), clarity, membership.argmax(axis=1).astype(np.int8))
