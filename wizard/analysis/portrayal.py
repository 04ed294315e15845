"""What each cluster is like, counted from the rows assigned to it, in the data's own units."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.follow_up.tabulation import SMALL_EFFECT, Trait, traits
from wizard.analysis import short_form
from wizard.analysis.fitted import Fitted, fitted_values
from wizard.analysis.methods.base import Task
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution
from wizard.analysis.tabulated import Tabulated, tabulate
from wizard.analysis.traits import Claim, Members, Sketch, plain, sketches
from wizard.data.dataset import Dataset
from wizard.data.infer.privacy import MUNICIPALITY, PREFECTURE, are_all
from wizard.data.variable import Variable

MOST_LEVELS = 50  # more would leave most cells of a cross-tabulation empty
WORTH_SAYING = 0.35  # standard deviations, of a variable that only describes; chance alone often gives 0.2
SEARCHED_ROWS = 5_000  # for typical members and neighbours
Noun = Literal["rows", "cases", "people", "customers", "prefectures", "towns"]


def describing(dataset: Dataset, with_private: bool) -> list[Variable]:
    """The variables that only describe the clusters, but for those with too many levels, or that name people."""
    few = (each for each in dataset.having("describe") if len(each.levels) <= MOST_LEVELS)
    return [each for each in few if with_private or not (each.categorical and each.name in dataset.private)]


@dataclass(frozen=True, eq=False)
class Placing:
    """For each of some rows."""

    runner_up: Ints
    evidence: Floats  # (n, variables) how far each speaks for the row's own cluster against that one; 0 if missing


@dataclass(frozen=True, eq=False)
class Portrayal:
    dataset: Dataset
    task: Task
    solution: Solution

    @property
    def table(self) -> Prepared:
        return self.task.table

    @cached_property
    def counts(self) -> Floats:
        """The cases in each cluster. Under sampling weights, the solution's `sizes` are something else."""
        return self.table.counts(self.solution.labels, self.solution.k)

    @cached_property
    def fitted(self) -> Fitted:
        return fitted_values(self.task, self.solution)

    @cached_property
    def questions(self) -> short_form.Questions | None:
        return short_form.choose(self.table, self.solution, self.task.seed)

    @cached_property
    def defining(self) -> list[Tabulated]:
        used = set(self.table.encoded.names)
        variables = (variable for name, variable in self.dataset.variables.items() if name in used)
        return [tabulate(each, self.dataset, self.table, self.solution) for each in variables]

    @cached_property
    def describing(self) -> list[Tabulated]:
        variables = describing(self.dataset, self.task.settings["name_rows"])
        return [tabulate(each, self.dataset, self.table, self.solution) for each in variables]

    @cached_property
    def members(self) -> list[Members]:
        return [Members(self.table, self.solution, c) for c in range(self.solution.k)]

    @cached_property
    def sketches(self) -> list[Sketch]:
        return sketches(self.defining, traits([each.main for each in self.defining], self.solution.sizes), self.members)

    @cached_property
    def who(self) -> list[list[Claim]]:
        """Demographics that differ at all, and then whatever else is notable and is no copy of what defines."""
        reasons = [each.variable.aside for each in self.describing]

        def claim(trait: Trait, members: Members) -> Claim | None:
            column, reason = self.describing[trait.variable], reasons[trait.variable]
            notable = abs(trait.size) > WORTH_SAYING and not trait.middle and reason not in ("copy", "fieldwork")
            found = members.claim(column, trait) if notable else None
            if found is None and reason == "demographic" and abs(trait.size) >= SMALL_EFFECT:
                shows = not column.amounts or column.printed[members.cluster] != column.printed[-1]
                return plain(column, trait) if shows else None
            return found

        def first_two(own: list[Trait], members: Members, demographic: bool) -> list[Claim]:
            claims = (claim(t, members) for t in own if (reasons[t.variable] == "demographic") == demographic)
            return list(islice(filter(None, claims), 2))

        found = traits([each.main for each in self.describing], self.solution.sizes)
        pairs = zip(found, self.members, strict=True)
        return [first_two(own, members, True) + first_two(own, members, False) for own, members in pairs]

    @cached_property
    def typical(self) -> list[Ints]:
        """Each cluster's rows of the table, those most like it first and the doubtful last. A large one is sampled."""
        found, chances = [], self.solution.membership
        for c in range(self.solution.k):
            own = np.flatnonzero(self.solution.labels == c)
            own = own[:: len(own) // SEARCHED_ROWS + 1]
            doubtful = (
                np.zeros(len(own)) if chances is None else chances[own, c] < self.task.settings["clear_posterior"]
            )
            found.append(self.table.encoded.rows[own[np.lexsort((-self._likeness(own, c).round(9), doubtful))]])
        return found

    def neighbours(self) -> tuple[int, int]:
        """The two clusters that are most often each other's runner-up."""
        labels, k = self.solution.labels, self.solution.k
        used = np.arange(0, len(labels), len(labels) // SEARCHED_ROWS + 1)
        counts = np.bincount(labels[used] * k + self.placing(used).runner_up, minlength=k * k).reshape(k, k)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        first, second = divmod(int(np.argmax(np.triu(shares * shares.T + 1, 1))), k)
        return first, second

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
        if are_all(PREFECTURE, labels):
            return "prefectures"
        if are_all(MUNICIPALITY, labels):
            return "towns"
        variables = dataset.variables.values()
        worded = any(each.content == "rating" and each.block and not each.coding.numeric for each in variables)
        if worded or any(each.aside in ("demographic", "fieldwork") for each in variables):
            return "people"
        return "cases" if dataset.origin or dataset.weight_kind == "frequency" else "rows"
