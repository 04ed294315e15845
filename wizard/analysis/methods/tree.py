"""Hierarchical clustering: a tree, and one cut of it."""

import hashlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.distances import square_distances
from engines.core.progress import Pending, Tick, known, silent
from engines.core.sampling import plain_cells
from engines.core.scaling import Scaling
from engines.core.space import Space
from engines.hierarchical.grow import ROW_LIMITS, grow_tree
from engines.hierarchical.matrix import round_off
from engines.hierarchical.placement import Prototypes, place, prototypes
from engines.hierarchical.tree import Tree, cut
from engines.trust.agreement import SecondOpinion, second_opinion
from wizard.analysis.child_process import in_child_process
from wizard.analysis.methods.base import Fit, Method, Placed, Rule, Task, distances_described
from wizard.analysis.prepared import Prepared
from wizard.data.encoding import Encoded
from wizard.errors import WizardError
from wizard.helper import beside
from wizard.locales import Message

QUICK_ROWS = 4_000  # SciPy joins so many in under a second
FEWEST_GROWN = 3


class NearestMean(Rule, frozen=True, tag="means"):
    """A row goes to the cluster whose mean is nearest, in the tree's own distance.

    A tree does not always put its own rows there, so those that it put elsewhere are known by a digest of their values.
    """

    centre: list[float]
    scale: list[float]
    prototypes: Prototypes
    elsewhere: dict[str, int] = msgspec.field(default_factory=dict)

    def place(self, rows: Encoded) -> Placed:
        scaled = Scaling(np.array(self.centre), np.array(self.scale)).apply(rows.continuous)
        classes = place(self.prototypes, scaled, rows.codes)
        for row, digest in enumerate(_digests(rows) if self.elsewhere else ()):
            classes[row] = self.elsewhere.get(digest, classes[row])
        return classes, None


class NearestCase(Rule, frozen=True, tag="cases"):
    """A row of distances to the cases of a matrix goes to the cluster of the nearest."""

    classes: list[int]

    def place(self, rows: Encoded) -> Placed:
        distances = np.nan_to_num(rows.continuous, nan=np.inf)
        if distances.shape[0] == distances.shape[1] and not np.nan_to_num(np.diag(rows.continuous)).any():
            np.fill_diagonal(distances, -1)  # the matrix itself, of which a triangle may be blank or zeros
        return np.where(distances.min(axis=1) < np.inf, np.array(self.classes)[distances.argmin(axis=1)], -1), None


@dataclass(frozen=True, eq=False)
class Cut(Fit):
    tree: Tree
    classes: Ints
    space: Space | None = None
    method = "hierarchical"
    resampled_rows = 600  # the time grows as the square

    @property
    def k(self) -> int:
        return int(self.classes.max()) + 1

    def classify(self, table: Prepared, tick: Tick) -> Placed:
        return self.classes, None

    def reordered(self, order: Ints) -> Self:
        return replace(self, classes=np.argsort(order)[self.classes])

    def refits(self, task: Task, rows: Ints, counts: Floats, seed: int) -> list[Ints]:
        """A row that was not drawn goes to the cluster whose centre is nearest."""
        apart, found = np.nan_to_num(self.distances(task.table, rows, silent)) ** 2, list[Ints]()
        for each in counts:
            drawn = np.arange(len(rows)).repeat(each.astype(int))
            if len(drawn) < max(self.k, FEWEST_GROWN):
                found.append(np.zeros(len(rows), np.intp))
                continue
            classes = cut(grower(task, self.tree.linkage, rows[drawn])(), self.k)
            shares = np.eye(self.k)[classes] / np.bincount(classes)
            squares = apart[:, drawn] @ shares
            found.append((squares - (squares[drawn] * shares).sum(axis=0) / 2).argmin(axis=1))
            found[-1][drawn] = classes
        return found

    def distances(self, table: Prepared, rows: Ints, tick: Tick) -> Floats:
        if table.distances is not None:
            return table.distances[np.ix_(rows, rows)]
        table = table.seen_in(self.space)
        return square_distances(table.scaled, table.encoded.codes, table.ordinal, self.tree.metric, tick, among=rows)

    def second_opinion(self, task: Task, labels: Ints) -> Pending[SecondOpinion | None]:
        table = task.table.seen_in(self.space)
        if not table.has_variables:
            return known(None)
        asked = partial(second_opinion, table.scaled, table.encoded.codes, labels, from_tree=True, seed=task.seed)
        return beside(asked, len(labels))

    def rule(self, table: Prepared) -> Rule:
        if table.distances is not None:
            return NearestCase(self.classes.tolist())
        table = table.seen_in(self.space)
        means = prototypes(self.classes, table.scaled, table.encoded.codes, table.ordinal, self.tree.metric)
        nearest, digests = place(means, table.scaled, table.encoded.codes), _digests(table.encoded)
        elsewhere = {digests[row]: int(self.classes[row]) for row in np.flatnonzero(nearest != self.classes)}
        return NearestMean(table.scaling.centre.tolist(), table.scaling.scale.tolist(), means, elsewhere)

    def describe(self, task: Task) -> Iterator[Message]:
        linkage, distance = f"results.linkage_{self.tree.linkage}", f"results.metric_{self.tree.metric}"
        yield Message("results.paper_tree", linkage=Message(linkage), distance=Message(distance))
        yield from distances_described(task.table, self.space)


def grow(task: Task, tick: Tick) -> Tree:
    encoded, linkage = task.table.encoded, task.settings["linkage"]
    if encoded.weights is not None:
        raise WizardError("walk.tree_weights")
    if encoded.n_used > ROW_LIMITS[linkage]:
        raise WizardError("walk.tree_too_large", rows=encoded.n_used, most=ROW_LIMITS[linkage])
    growing = grower(task, linkage)
    # SciPy's linkage keeps the interpreter's lock throughout, which would freeze a screen in the main thread.
    freezes = encoded.n_used > QUICK_ROWS and threading.current_thread() is not threading.main_thread()
    return in_child_process(growing, tick) if freezes else growing(tick=tick)


def grower(task: Task, linkage: str, rows: Any = slice(None)) -> partial[Tree]:
    table, settings = task.table.seen_in(space_of(task)), task.settings
    options = {"linkage": linkage, **{name: settings[name] for name in ("squared", "beta", "neighbours")}}
    if table.distances is not None:
        return partial(grow_tree, matrix=table.distances[rows][:, rows], **options)
    metric = "gower" if table.n_levels else settings["distance"]  # only Gower's distance can compare categories
    return partial(grow_tree, table.scaled[rows], table.encoded.codes[rows], table.ordinal, metric=metric, **options)


def fit(task: Task, k: int, tick: Tick) -> Cut:
    return cut_into(task, grow(task, tick), k)


def cut_into(task: Task, tree: Tree, k: int) -> Cut:
    return Cut(tree, cut(tree, k), space_of(task))


def space_of(task: Task) -> Space | None:
    return task.table.survey.spaces[1] if task.evened else None


def _digests(rows: Encoded) -> list[str]:
    cells = round_off(np.ascontiguousarray(plain_cells(rows.continuous, rows.codes), "<f8") + 0.0)
    return [hashlib.sha256(row).hexdigest()[:16] for row in cells]


METHOD = Method(Message("results.method_hierarchical"), fit, NearestMean | NearestCase)
