"""The working state of variable clustering: clusters, their first components, and the moves between them."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.progress import Tick

TOLERANCE = 1e-9
SORTING_ROUNDS = 10
SEARCH_VISITS = 1000
"""The search makes this many over p passes, and at least one."""
SCREENED_AT_ONCE = 128
LANCZOS_FROM = 150


@dataclass(frozen=True)
class Component:
    """A cluster's variables in rising order, with the two leading eigenvalues and unit eigenvectors (size, 2)."""

    members: Ints
    first: float
    second: float
    vectors: Floats


def component(matrix: Floats, members: Ints) -> Component:
    size = len(members)
    if size == 1:
        return Component(members, 1.0, 0.0, np.array([[1.0, 0.0]]))
    block = matrix[members[:, None], members]
    values: Floats = np.empty(0)
    if size > 16:
        from scipy.linalg import eigh

        values, vectors = eigh(block, subset_by_index=(size - 2, size - 1), check_finite=False)
    if len(values) < 2:  # LAPACK's partial solver can come back short when eigenvalues tie
        values, vectors = np.linalg.eigh(block)
    return Component(members, float(values[-1]), max(float(values[-2]), 0.0), vectors[:, :-3:-1].copy())


def _trial(matrix: Floats, members: Ints) -> Component:
    """The component of a cluster that the search is trying out; a large one is found by Lanczos iteration."""
    if len(members) < LANCZOS_FROM:
        return component(matrix, members)
    from scipy.sparse.linalg import ArpackError, eigsh

    start = np.random.default_rng(0).normal(size=len(members))
    try:
        values, vectors = eigsh(matrix[members[:, None], members], 2, which="LA", v0=start, tol=1e-8)
    except ArpackError:
        return component(matrix, members)
    return Component(members, float(values[1]), max(float(values[0]), 0.0), vectors[:, ::-1])


class Partition:
    """Clusters of the variables of a correlation matrix, starting from one that holds them all."""

    def __init__(self, matrix: Floats) -> None:
        p = len(matrix)
        self.matrix = matrix
        self.labels = np.zeros(p, dtype=np.int32)
        self.components: list[Component] = []
        self._first, self._gap = np.zeros((2, p))
        self._r_squared = np.zeros((p, p))
        # Per cluster and variable: the part of the squared correlations with the members that the component misses.
        self._remainder = np.zeros((p, p))
        # Per variable: a lower bound on the fall in its cluster's first eigenvalue, were it to leave.
        self._loss = np.zeros(p)
        self._place(0, component(matrix, np.arange(p)))

    @property
    def r_squared(self) -> Floats:
        """(clusters, p) squared correlations between components and variables."""
        return self._r_squared[: len(self.components)]

    def _place(self, cluster: int, new: Component) -> None:
        self.components[cluster : cluster + 1] = [new]
        self.labels[new.members] = cluster
        rows = self.matrix[new.members]
        along = (new.vectors[:, 0] @ rows) ** 2
        gap = new.first - new.second
        self._first[cluster], self._gap[cluster] = new.first, gap
        self._r_squared[cluster] = along / new.first
        self._remainder[cluster] = np.einsum("ij,ij->j", rows, rows) - along
        # Leaving is a rank-one downdate. Its secular equation, with all later eigenvalues raised to the second,
        # is loss² − (gap + 1)·loss + R²·gap = 0.
        product = along[new.members] / new.first * gap
        bound = 2 * product / (gap + 1 + np.sqrt(np.maximum((gap + 1) ** 2 - 4 * product, 0)))
        self._loss[new.members] = bound if len(new.members) > 1 else np.inf

    def split(self, cluster: int) -> None:
        """Divide a cluster along its first two eigenvectors, rotated by quartimax. The larger part keeps the number."""
        old = self.components[cluster]
        z = old.vectors @ np.array([1, 1j])
        z = z * np.exp(-1j * np.angle((z**4).sum()) / 4)
        rotated = np.column_stack([z.real, z.imag])
        covariances = self.matrix[old.members[:, None], old.members] @ rotated
        fit = covariances**2 / np.maximum((rotated * covariances).sum(axis=0), TOLERANCE)
        leaning = fit[:, 0] - fit[:, 1]
        side = leaning >= 0
        if side.all() or not side.any():
            side[np.abs(leaning).argmin()] ^= True
        parts = [component(self.matrix, old.members[part]) for part in (side, ~side)]
        kept, new = sorted(parts, key=lambda part: (-round(part.first, 9), part.members[0]))
        self._place(cluster, kept)
        self._place(len(self.components), new)

    def sort_to_nearest(self, tick: Tick) -> None:
        """Move every variable to the component it correlates with most, and repeat."""
        everyone = np.arange(len(self.labels))
        for _ in range(SORTING_ROUNDS):
            tick(0.0)
            own = self.r_squared[self.labels, everyone]
            movers = np.flatnonzero(self.r_squared.max(axis=0) > own + TOLERANCE)
            labels = self.labels.copy()
            labels[movers] = self.r_squared[:, movers].argmax(axis=0)
            while len(emptied := np.flatnonzero(np.bincount(labels, minlength=len(self.components)) == 0)):
                members = self.components[emptied[0]].members
                labels[members[own[members].argmax()]] = emptied[0]
            moved = labels != self.labels
            if not moved.any():
                return
            for cluster in np.union1d(labels[moved], self.labels[moved]):
                self._place(cluster, component(self.matrix, np.flatnonzero(labels == cluster)))

    def search(self, tick: Tick) -> None:
        """Move each variable in turn to the cluster where it raises the sum of first eigenvalues most, if any.

        Bounds rule out nearly all moves without an eigen-decomposition, and never one that would help.
        """
        p = len(self.labels)
        for _ in range(max(SEARCH_VISITS // p, 1)):
            moved, start = False, 0
            while start < p:
                screened = slice(start, min(start + SCREENED_AT_ONCE, p))
                start = screened.stop
                for variable in (screened.start + np.flatnonzero(self._may_gain(screened).any(axis=0))).tolist():
                    tick(variable / p)
                    if self._move(variable):
                        moved, start = True, variable + 1
                        break
            if not moved:
                return

    def _may_gain(self, variables: slice) -> Bools:
        """(clusters, variables): could joining that cluster gain more than leaving its own loses?

        Joining borders the cluster's matrix. The gain is the root of a falling secular function, which is bounded
        here by raising all later eigenvalues to the second, and evaluated at the loss.
        """
        k = len(self.components)
        first, gap, loss = self._first[:k, None], self._gap[:k, None], self._loss[variables] + TOLERANCE
        pull = first * self._r_squared[:k, variables] / loss + self._remainder[:k, variables] / (loss + gap)
        possible = pull > first + loss - 1
        possible[self.labels[variables], np.arange(len(loss))] = False
        return possible

    def _move(self, variable: int) -> bool:
        source = self.labels[variable]
        old = self.components[source]
        smaller = _trial(self.matrix, old.members[old.members != variable])
        self._loss[variable] = max(old.first - smaller.first, 0)  # exact until the cluster changes
        best, needed = None, self._loss[variable] + TOLERANCE
        for target in np.flatnonzero(self._may_gain(slice(variable, variable + 1))):
            larger = _trial(self.matrix, np.sort(np.append(self.components[target].members, variable)))
            gain = larger.first - self.components[target].first
            if gain > needed:
                best, needed = (int(target), larger), gain + TOLERANCE
        if best:
            self._place(source, smaller)
            self._place(*best)
        return best is not None
