"""What each cluster is like, counted from the rows assigned to it, in the data's own units."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.follow_up.profiles import Profiles
from engines.follow_up.tabulation import Amounts, Answers, Trait, amounts, answers, traits
from wizard.analysis import short_form
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution, profile
from wizard.data.dataset import Dataset
from wizard.data.infer.headings import hints
from wizard.data.levels import levels_of, order_of
from wizard.data.transforms.derived import Ratios
from wizard.data.variable import Variable

MOST_LEVELS = 50  # more would leave most cells of a cross-tabulation empty
RATING_POINTS = range(4, 12)
WORTH_SAYING = 0.35  # standard deviations, of a variable that only describes; chance alone often gives 0.2
SEARCHED_ROWS = 5_000  # for typical members
PLACES = {"prefectures": re.compile(r"..+[県府]|東京都|北海道"), "towns": re.compile(r".+[市区町村]")}
Noun = Literal["rows", "people", "customers", "prefectures", "towns"]


@dataclass(frozen=True, eq=False)
class Tabulated:
    """A rating has both `amounts` and `answers`."""

    variable: Variable
    amounts: Amounts | None
    answers: Answers | None
    top_two: Floats | None = None  # (k + 1,)
    portions: Floats | None = None  # (k + 1,) of the variable's total, if it is an amount that adds up

    @property
    def main(self) -> Amounts | Answers:
        found = self.amounts or self.answers
        assert found
        return found

    def affinity(self, rows: Ints) -> Floats:
        """(n, k), NaN where the cell is missing."""
        if isinstance(main := self.main, Amounts):
            return main.affinity(self.variable.amounts()[rows])
        return main.affinity(self.variable.codes()[rows])


@dataclass(frozen=True, eq=False)
class Placing:
    """For each of some rows."""

    runner_up: Ints
    evidence: Floats  # (n, variables) how far each speaks for the row's own cluster against that one; 0 if missing


@dataclass(frozen=True, eq=False)
class Portrayal:
    dataset: Dataset
    table: Prepared
    solution: Solution
    seed: int = 0

    @cached_property
    def profiles(self) -> Profiles:
        """Unlike the rest, on the fitted scale, and by membership where there is a model."""
        return profile(self.table, self.solution)

    @cached_property
    def questions(self) -> short_form.Questions | None:
        return short_form.choose(self.table, self.solution, self.seed)

    @cached_property
    def defining(self) -> list[Tabulated]:
        used = set(self.table.encoded.names)
        return [self._tabulated(variable) for name, variable in self.dataset.variables.items() if name in used]

    @cached_property
    def describing(self) -> list[Tabulated]:
        return [self._tabulated(each) for each in self.dataset.having("describe") if len(each.levels) <= MOST_LEVELS]

    @cached_property
    def traits(self) -> list[list[Trait]]:
        return traits([each.main for each in self.defining], self.solution.sizes)

    @cached_property
    def who(self) -> list[list[Trait]]:
        """Among `describing`: demographics, and then whatever else is notable and is no copy of what defines."""
        reasons = [each.variable.reason.key.removeprefix("variables.") for each in self.describing]
        copies = ("binned", "ranked", "combination", "paradata", "named_weight")
        return [
            [t for t in each if reasons[t.variable] == "demographic"][:2]
            + [
                t
                for t in each
                if t.notable and abs(t.size) > WORTH_SAYING and reasons[t.variable] not in (*copies, "demographic")
            ][:2]
            for each in traits([each.main for each in self.describing], self.solution.sizes)
        ]

    @cached_property
    def typical(self) -> list[Ints]:
        """Each cluster's rows of the table, those most like it first. A large cluster is sampled."""
        found = []
        for c in range(self.solution.k):
            own = np.flatnonzero(self.solution.labels == c)
            own = own[:: len(own) // SEARCHED_ROWS + 1]
            found.append(self.table.encoded.rows[own[np.argsort(-self._likeness(own, c).round(9), kind="stable")]])
        return found

    def _likeness(self, own: Ints, cluster: int) -> Floats:
        if self.table.distances is not None:
            return -self.table.distances[np.ix_(own, own)].mean(axis=1)
        rows = self.table.encoded.rows[own]
        # A missing cell counts as a poor match, or the emptiest row would be the most typical.
        return np.sum([np.nan_to_num(each.affinity(rows)[:, cluster], nan=-2) for each in self.defining], axis=0)

    def placing(self, used: Ints) -> Placing:
        """Of some of the used rows. The runner-up is the model's, if there is one."""
        rows, own, at = self.table.encoded.rows[used], self.solution.labels[used], np.arange(len(used))
        each = np.array([column.affinity(rows) for column in self.defining]).reshape(-1, len(used), self.solution.k)
        each[np.isnan(each).any(axis=2)] = 0
        scores = each.sum(axis=0)
        if self.table.distances is not None:
            member = np.eye(self.solution.k)[self.solution.labels]
            scores = -self.table.distances[used] @ member / member.sum(axis=0)
        elif self.solution.membership is not None:
            scores = np.log(self.solution.membership[used] + 1e-12) + 1e-6 * scores
        scores[at, own] = -np.inf
        second = scores.argmax(axis=1)
        return Placing(second, (each[:, at, own] - each[:, at, second]).T)

    @cached_property
    def noun(self) -> Noun:
        """What a case is, where the table shows it."""
        dataset = self.dataset
        if dataset.origin and dataset.origin.edit.__struct_config__.tag == "summarise":
            return "customers"
        labels = dataset.row_labels(self.table.encoded.rows[:200])
        for noun in ("prefectures", "towns"):
            if sum(bool(PLACES[noun].fullmatch(label)) for label in labels) > 0.8 * len(labels):
                return noun
        personal = ("variables.demographic", "variables.words", "variables.paradata")
        return "people" if any(each.reason.key in personal for each in dataset.variables.values()) else "rows"

    def _tabulated(self, variable: Variable) -> Tabulated:
        encoded, labels, k = self.table.encoded, self.solution.labels, self.solution.k
        weights = np.ones(len(labels)) if encoded.weights is None else encoded.weights
        if any(len(level.answers) > 1 for level in variable.coding.levels):  # merged to let a model be fitted
            variable = replace(variable, coding=levels_of(variable.column, variable.declared, variable.coding))
        given = None
        if variable.categorical:
            given = answers(variable.codes()[encoded.rows], len(variable.levels), labels, k, weights)
            if not self._is_rating(variable):
                return Tabulated(variable, None, given)
        values = variable.amounts()[encoded.rows]
        if variable.categorical or _is_scored_rating(variable, values):
            points = np.unique([level.score for level in variable.coding.levels] or values[~np.isnan(values)])
            top = amounts(np.where(np.isnan(values), np.nan, values >= points[-2:][0]), labels, k, weights, False)
            top_two = top.mean if len(points) in RATING_POINTS else None
            return Tabulated(variable, amounts(values, labels, k, weights, False), given, top_two)
        found = amounts(values, labels, k, weights, variable.logged or None)
        totals = np.nan_to_num(found.mean) * found.base
        adds_up = self._adds_up(variable, found) and np.nanmin(values, initial=0) >= 0 and totals[-1] > 0
        return Tabulated(variable, found, None, portions=totals / totals[-1] if adds_up else None)

    def _is_rating(self, variable: Variable) -> bool:
        """Bands, and an ordered question that stands alone, are better shown by their levels."""
        if variable.type == "nominal" or len(variable.levels) < 3 or variable.reason.key == "variables.demographic":
            return False
        if order_of(variable.column, [level.answers[0] for level in variable.coding.levels])[1] == "bands":
            return False
        others = (each for each in self.dataset.variables.values() if each.name != variable.name)
        return (
            variable.role == "define"
            or variable.coding.numeric
            or any(each.levels == variable.levels for each in others)
        )

    def _adds_up(self, variable: Variable, found: Amounts) -> bool:
        """Sales and populations do; rates, ages and days do not."""
        ratios = (name for step in self.dataset.derivations if isinstance(step.rule, Ratios) for name in step.names)
        named = hints(variable.name)
        if variable.name in ratios or variable.column.unit == "%" or named & {"rating", "demographic", "level_of"}:
            return False
        return found.median is not None or bool(named & {"money", "quantity", "population"})


def _is_scored_rating(variable: Variable, values: Floats) -> bool:
    """One that a method took as a number."""
    if variable.reason.key not in ("variables.chosen", "variables.as_logged") and not variable.coding.levels:
        return False
    points = np.unique(values[~np.isnan(values)])
    return len(points) in RATING_POINTS and not (points % 1).any() and bool(np.ptp(points) < RATING_POINTS.stop - 1)
