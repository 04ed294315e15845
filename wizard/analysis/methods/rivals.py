"""The methods that stand against the flowchart's own. They are fitted to the surveyed rows, and place the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Self, get_args

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.distances import square_distances
from engines.core.progress import Pending, Tick
from engines.structure.rivals import Family, best_centres, fit_rivals, fit_supple, refit_rival
from engines.structure.robust import Components, spheres
from engines.structure.space import Space
from engines.structure.survey import Embedding
from engines.trust.agreement import SecondOpinion, second_opinion
from engines.trust.stability import Stability, batched_stability
from wizard.analysis.methods.base import Fit, Method, Placed, Rule, Task
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.helper import beside
from wizard.locales import Message

FAMILIES: dict[str, Family] = {**{family: family for family in get_args(Family)}, "segments": "centres"}
FARTHEST = 2.5  # standard deviations: for segments, a value beyond counts as this, so that no few rows get a centre


class InSpace(Rule, frozen=True):
    space: dict[str, Any]
    components: dict[str, Any]
    reach: float | None

    def place(self, rows: Encoded) -> Placed:
        space = {
            name: np.array(cells, int if name in ("item", "level") else float) for name, cells in self.space.items()
        }
        components = Components(**{name: np.array(cells, float) for name, cells in self.components.items()})
        return _place(Space(**space), components, self.reach, rows.continuous, rows.codes)


@dataclass(frozen=True, eq=False)
class Rival(Fit):
    method: str
    embedding: Embedding
    components: Components
    reach: float | None = None

    @property
    def k(self) -> int:
        return len(self.components.means)

    def classify(self, table: Prepared, tick: Tick) -> Placed:
        return _place(self.embedding.space, self.components, self.reach, table.encoded.continuous, table.encoded.codes)

    def surveyed_labels(self, table: Prepared) -> Ints:
        return self.components.log_odds(self.embedding.points).argmax(axis=1)

    def reordered(self, order: Ints) -> Self:
        return replace(self, components=self.components.reordered(order))

    def refit(self, task: Task, rows: Ints, seed: int) -> Ints:
        points = self._points(task.table, rows)
        return refit_rival(FAMILIES[self.method], self.components, points, np.ones((1, len(rows))), seed)[0]

    def stability(self, task: Task, labels: Ints, group: Ints, tick: Tick) -> Stability | None:
        """Many resamples climb together, which is far quicker than `refit` for each."""
        sample = task.table.survey.sample
        return batched_stability(
            labels[sample.source],
            sample.weights,
            partial(refit_rival, FAMILIES[self.method], self.components, self.embedding.points),
            merged=group.max() + 1 < len(group),
            resamples=task.settings["resamples"],
            bars=task.stability_bars,
            seed=task.seed,
            share=beside,
            tick=tick,
        )

    def distances(self, table: Prepared, rows: Ints, tick: Tick) -> Floats:
        return square_distances(self._points(table, rows), tick=tick)

    def second_opinion(self, task: Task, labels: Ints) -> Pending[SecondOpinion | None]:
        """In its own space. A tree is no second opinion on Ward's method."""
        sample = task.table.survey.sample
        asked = partial(
            second_opinion,
            self.embedding.points,
            np.empty((len(sample.source), 0), int),
            labels[sample.source],
            from_tree=self.method == "ward",
            weights=sample.weights,
            seed=task.seed,
        )
        return beside(asked)

    def rule(self, table: Prepared) -> Rule:
        space, components = (
            {name: a.tolist() for name, a in asdict(each).items()} for each in (self.embedding.space, self.components)
        )
        return InSpace(space, components, self.reach)

    def describe(self, task: Task) -> Iterator[Message]:
        yield Message(
            f"results.paper_rival_{self.method}", k=self.k, rows=round(task.table.survey.sample.weights.sum())
        )
        names, used = task.table.encoded.categorical_names, set(self.embedding.space.item.tolist())
        if used:
            yield Message("results.paper_rival_items")
        if unused := [name for item, name in enumerate(names) if item not in used]:
            yield Message("results.paper_rival_unrelated", names=unused)
        if task.table.encoded.incomplete:
            yield Message("results.paper_missing_filled")

    def _points(self, table: Prepared, rows: Ints) -> Floats:
        return _within(
            self.embedding.space.points(table.encoded.continuous[rows], table.encoded.codes[rows]), self.reach
        )


def as_rivals(table: Prepared, found: Mapping[tuple[Family, int], Components]) -> list[Rival]:
    plain, evened = embeddings(table)
    return [Rival(family, evened if family == "robust" else plain, each) for (family, _), each in found.items()]


def supple(table: Prepared, k: int, fits: Sequence[Fit]) -> list[Rival]:
    """For a k that was given, starting from the other `fits` of that k. None if the rows do not fill so many."""
    plain, starts = embeddings(table)[0], [fit.surveyed_labels(table) for fit in fits if fit.k == k]
    found = fit_supple(plain.points, table.survey.sample.weights, k, starts)
    return [Rival("supple", plain, found)] if len(found.means) == k else []


def segmentation(task: Task, k: int, tick: Tick) -> Rival:
    """k-means, where neither skew nor outliers can make a tiny segment."""
    evened = embeddings(task.table)[1]
    reach = None if evened.space.axes.size else FARTHEST
    points = _within(evened.points, reach)
    centres = best_centres(points, task.table.survey.sample.weights[None], k, task.settings["starts"])[0]
    return Rival("segments", Embedding(evened.space, points), spheres(centres), reach)


def method(name: str) -> Method:
    return Method(
        Message(f"results.method_{name}"), segmentation if name == "segments" else partial(_fit, name), InSpace
    )


def _fit(name: str, task: Task, k: int, tick: Tick) -> Rival:
    plain, evened = embeddings(task.table)
    fits = as_rivals(task.table, fit_rivals(plain.points, evened.points, task.table.survey.sample.weights, [k], tick))
    found = [rival for rival in (*fits, *supple(task.table, k, fits)) if rival.method == name]
    if not found:
        raise WizardError("walk.k_splits_twins", k=k, rows=len(task.table.rows))
    return found[0]


def embeddings(table: Prepared) -> tuple[Embedding, Embedding]:
    if not (table.survey.plain and table.survey.evened):
        raise WizardError("walk.no_variables")
    return table.survey.plain, table.survey.evened


def _within(points: Floats, reach: float | None) -> Floats:
    return points if reach is None else points.clip(-reach, reach)


def _place(space: Space, components: Components, reach: float | None, values: Floats, codes: Ints) -> Placed:
    odds = np.empty((len(codes), len(components.means)))
    for rows in row_blocks(len(codes), len(space.centre)):
        odds[rows] = components.log_odds(_within(space.points(values[rows], codes[rows]), reach))
    if not components.precisions.size:
        return odds.argmax(axis=1), None
    odds = np.exp(odds - odds.max(axis=1, keepdims=True))
    return odds.argmax(axis=1), odds / odds.sum(axis=1, keepdims=True)
