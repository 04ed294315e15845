"""How the columns go with one another: which were computed from others, and which are codes for given groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

import numpy as np
import pandas as pd

from engines.core.arrays import Floats, Ints
from engines.core.scaling import fit_scaling
from wizard.data.cells.marks import fold
from wizard.data.infer.headings import hints
from wizard.data.variable import Variable

JUDGED_ROWS, JUDGED_COLUMNS = 1_000, 300
FEWEST_ROWS = 30  # fewer rows fall into such patterns by chance
FEWEST_UNUSUAL = 5  # answers; two columns with fewer may agree by chance
MOST_BANDS = 12
ROUNDING = 4  # times the variance that rounding adds, is what an exact relation may leave unexplained,
UNEXPLAINED = 1e-9, 1e-3  # within these shares of the whole: floats are inexact, and coarse columns agree by chance
TAKING_PART = 0.03  # of the largest weight in a relation
SAME_ORDER = 0.999  # a correlation of ranks
RELATED = 0.3  # a correlation that a sampling weight seldom has with a measurement, and a body weight does
PREDICTED = 0.95  # of a column's variance
APART = 0.15  # of the measurements' variance, lying between a column's values but not along them
Relation = Literal["copy", "bands", "ranks", "total"]


@dataclass(frozen=True, eq=False)
class Relations:
    """Among the `variables` that define or describe, on some of the `rows`."""

    variables: Sequence[Variable]
    rows: Ints

    @cached_property
    def _cells(self) -> dict[Variable, Floats]:
        rows = self.rows[:: len(self.rows) // JUDGED_ROWS + 1]
        judged = [each for each in self.variables if each.content != "abundance" and each.declared.measure != "summary"]
        return {each: each.amounts()[rows] for each in judged[:JUDGED_COLUMNS]}

    @cached_property
    def _scores(self) -> dict[Variable, Floats]:
        """Of those that could define and have an order: centred, of length 1, and 0 where missing."""
        ordered = [each for each in self._cells if each.role == "define" and each.type != "nominal"]
        return dict(zip(ordered, _unit([self._cells[each] for each in ordered]), strict=True))

    @cached_property
    def measurements(self) -> list[Variable]:
        return [each for each in self.variables if each.role == "define" and each.type == "continuous"]

    @cached_property
    def computed(self) -> dict[Variable, tuple[Relation, list[Variable]]]:
        """Each column that follows from others, with how and from which."""
        found = dict(self._copies())
        if len(self.rows) >= FEWEST_ROWS:
            found = dict(self._bands()) | found
            found |= self._totals([each for each in self._scores if each not in found])
        return found

    @cached_property
    def named(self) -> defaultdict[str, list[Variable]]:
        """The variables whose names give each hint."""
        found = defaultdict(list)
        for variable in self.variables:
            for hint in hints(variable.name):
                found[hint].append(variable)
        return found

    def hinted(self, variable: Variable, hint: str) -> bool:
        """A name says nothing of an item in a block, nor if most of the columns have such a name."""
        return hint in hints(variable.name) and not variable.block and 2 * len(self.named[hint]) <= len(self.variables)

    @cached_property
    def events(self) -> set[Variable]:
        """Categories named as an outcome, and two answers that a time is named after, as in "time to relapse"."""
        times = " ".join(fold(each.name) for each in self.named["time"] if each.type == "continuous")
        timed = (each for each in self.variables if len(each.levels) == 2 and len(each.name) > 2 and not each.block)
        named = {each for each in self.named["outcome"] if each.categorical and self.hinted(each, "outcome")}
        return named | {each for each in timed if times and fold(each.name) in times}

    def goes_with_measurements(self, variable: Variable) -> bool:
        others = (self._scores[each] for each in self.measurements if each is not variable and each in self._scores)
        return variable in self._scores and any(abs(self._scores[variable] @ other) > RELATED for other in others)

    def is_predicted(self, variable: Variable) -> bool:
        """Whether the other numbers together explain nearly all of it, by the adjusted R², and none does alone."""
        others = np.array(
            [own for each, own in self._scores.items() if each is not variable and each not in self.computed]
        )
        if variable not in self._scores or not 1 < len(others) < len(own := self._scores[variable]) / 2:
            return False
        left = own - np.linalg.solve(others @ others.T + UNEXPLAINED[0] * np.eye(len(others)), others @ own) @ others
        unexplained = left @ left * len(own) / (len(own) - len(others))
        return bool(unexplained < min(1 - PREDICTED, (1 - ((others @ own) ** 2).max()) / 2))

    def codes_groups(self, variable: Variable) -> bool:
        """Whether the measurements differ between its numbers, but not in their order."""
        scores = [self._scores[each] for each in self.measurements if each in self._scores]
        if variable.type != "ordinal" or variable.block or variable not in self._scores or len(scores) < 2:
            return False
        levels = pd.DataFrame(np.transpose(scores)).groupby(self._cells[variable])
        between = (levels.mean() ** 2).mul(levels.size(), axis=0).sum().mean()
        along = np.mean((scores @ self._scores[variable]) ** 2)
        return bool(between - 2 * levels.ngroups / len(scores[0]) > max(along + APART, 1.5 * along))

    def among_demographics(self, variable: Variable) -> bool:
        return variable in self._profile

    @cached_property
    def _profile(self) -> set[Variable]:
        """Categories between named demographics, and short codes next to them, where those are a third or more."""

        def is_short(each: Variable) -> bool:
            return not each.block and (each.categorical or _are_codes(self._cells[each]))

        found = set[Variable]()
        for run in (list(run) for short, run in groupby(self._cells, is_short) if short):
            named = [at for at, each in enumerate(run) if "demographic" in hints(each.name)]
            if len(named) >= max(2, len(run) / 3):
                found.update(each for at, each in enumerate(run) if each.coding.numeric or named[0] < at < named[-1])
        return found

    def _copies(self) -> Iterator[tuple[Variable, tuple[Relation, list[Variable]]]]:
        """An earlier column again, with other labels or in other units."""
        patterns: dict[bytes, Variable] = {}
        enough = len(self.rows) >= FEWEST_ROWS
        for each in (
            each for each in self._cells if enough and (each.categorical or each.column.n_entries <= MOST_BANDS)
        ):
            codes = pd.factorize(each.numbers()[self.rows], use_na_sentinel=False)[0]
            original = patterns.setdefault(codes.tobytes(), each)
            if original is not each and len(codes) - np.bincount(codes).max() >= FEWEST_UNUSUAL:
                yield each, ("copy", [original])
        numbers = [each for each in self._scores if not each.categorical and len(self.rows) > FEWEST_UNUSUAL]
        if numbers:
            scores, rounding = np.array([self._scores[each] for each in numbers]), self._rounding(numbers)
            exact = np.tril(1 - (scores @ scores.T) ** 2 <= _allowed(rounding[:, None] + rounding), -1)
            for at in np.flatnonzero(exact.any(axis=1)):
                yield numbers[at], ("copy", [numbers[exact[at].argmax()]])

    def _rounding(self, variables: Sequence[Variable]) -> Floats:
        """The share of each one's variance that rounding to its last digit accounts for."""
        values = np.column_stack([self._cells[each] for each in variables])
        steps, shown = np.zeros(len(variables)), np.nan_to_num(values).clip(-1e15, 1e15)
        for decimals in range(6, -1, -1):
            steps[(np.abs(shown.round(decimals) - shown) < 1e-9).all(axis=0)] = 10.0**-decimals
        steps *= [each.column.n_entries > MOST_BANDS for each in variables]  # a few values are counted, not rounded
        return np.minimum(steps / fit_scaling(values).scale, 1) ** 2 / 12

    def _bands(self) -> Iterator[tuple[Variable, tuple[Relation, list[Variable]]]]:
        """Each of whose values is one stretch of a finer column; and those in another's order, such as its ranks."""
        ordered = [each for each in self._cells if each.type != "nominal" and each.content != "year"]
        frame = pd.DataFrame(self._cells)
        sizes, values, ranks = frame.nunique(), frame[ordered].to_numpy(), _unit(frame.rank().to_numpy().T)
        fineness, agreements = sizes[ordered].to_numpy(), np.abs(ranks @ ranks[frame.columns.isin(ordered)].T)
        straight = dict(zip(frame, np.abs((ranks * _unit(frame.to_numpy().T)).sum(axis=1)) > SAME_ORDER, strict=True))
        for (variable, own), agreement in zip(self._cells.items(), agreements, strict=True):
            if sizes[variable] > MOST_BANDS:
                alike = [ordered[at] for at in np.flatnonzero(agreement > SAME_ORDER) if not straight[ordered[at]]]
                first = ordered[int((agreement > 1 - UNEXPLAINED[0]).argmax())] if variable in ordered else variable
                if straight[variable] and alike:
                    yield variable, ("ranks", alike[:1])
                elif first is not variable and first in alike and first.role == "define":
                    yield variable, ("copy", [first])
            elif sizes[variable] > 1 and (finer := np.flatnonzero(fineness >= 2 * sizes[variable])).size:
                gaps = _gaps(own, values[:, finer])
                # Quantiles of a count cut through its ties.
                if (banded := finer[(gaps > 0) | ((gaps == 0) & (agreement[finer] > 0.93))]).size:
                    yield variable, ("bands", [ordered[banded[0]]])

    def _totals(self, variables: list[Variable]) -> Iterator[tuple[Variable, tuple[Relation, list[Variable]]]]:
        """In an exact linear relation, the total is the member so named, or with the largest standardised weight."""
        variables = [each for each in variables if np.isfinite(self._cells[each]).mean() > 0.8]
        values = np.array([self._cells[each] for each in variables], ndmin=2)
        values = values[:, np.isfinite(values).all(axis=0)]
        if len(variables) < 3 or values.shape[1] < max(FEWEST_ROWS, 1.5 * len(variables)):
            return
        scores, rounding, basis = _unit(values), self._rounding(variables), list[int]()
        links = scores @ scores.T
        for at in np.flatnonzero(scores.any(axis=1)).tolist():
            weights = np.linalg.solve(links[np.ix_(basis, basis)], links[basis, at])
            if 1 - weights @ links[basis, at] > _allowed(rounding[at] + weights**2 @ rounding[basis]):
                basis.append(at)
                continue
            members, weights = np.array([*basis, at]), np.r_[weights, -1.0001]
            taking = np.abs(weights) > TAKING_PART * np.abs(weights).max()
            named = taking & ["score" in hints(variables[j].name) for j in members]
            top = int((np.abs(weights) * (named if named.any() else 1)).argmax())
            if taking.sum() > 2 and len(set(np.sign(weights[taking]))) > 1:  # shares of a whole all have one sign
                basis = np.delete(members, top).tolist()
                yield variables[members[top]], ("total", [variables[j] for j in members[taking] if j != members[top]])


def _allowed(rounding: Floats) -> Floats:
    return np.clip(ROUNDING * rounding, *UNEXPLAINED)


def _unit(columns: Sequence[Floats] | Floats) -> Floats:
    """(p, n) from the same: each centred, of length 1, and 0 where missing."""
    if not len(columns):
        return np.empty((0, 0))
    scores = np.nan_to_num(fit_scaling(np.transpose(columns)).apply(np.transpose(columns))).T
    return scores / np.linalg.norm(scores, axis=1, keepdims=True).clip(1e-300)


def _are_codes(values: Floats) -> bool:
    given = values[np.isfinite(values)]
    return bool(len(given) and not (given % 1).any() and 0 <= given.min() <= 1 and given.max() < 20)


def _gaps(labels: Floats, values: Floats) -> Floats:
    """For each column of `values` (n, p), the least gap between the labels' ranges; NaN if too few rows show it."""
    order = np.argsort(labels)[: np.isfinite(labels).sum()]
    _, firsts, counts = np.unique(labels[order], return_index=True, return_counts=True)
    low, high = (each.reduceat(values[order], firsts) for each in (np.fmin, np.fmax))
    rising = np.argsort(low + high, axis=0)
    gaps = np.take_along_axis(low, rising, 0)[1:] - np.take_along_axis(high, rising, 0)[:-1]
    shown = (np.isfinite(values[order]).mean(axis=0) > 0.95) & (counts.sum() - counts.max() >= FEWEST_ROWS / 3)
    return np.where(shown, gaps.min(axis=0), np.nan)
