"""Which cluster each row is in, and the stored recipe and rules that place new rows the same way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.partitions import matching
from engines.core.space import Space
from wizard.analysis.changes import Change, changed_membership
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.kmeans import NearestCentre
from wizard.analysis.prepared import Prepared, in_space
from wizard.analysis.short_form import ShortRule
from wizard.analysis.solution import Solution, pool_membership
from wizard.data.cells.marks import fold
from wizard.data.encoding import Encoded
from wizard.data.recipe import Cases, Recipe, Stored, none_placed
from wizard.data.table import Table
from wizard.data.transforms.filters import Unmet
from wizard.errors import WizardError
from wizard.locales import Message

FORMAT = 3


@dataclass(frozen=True, eq=False)
class Assignment:
    """Clusters and classes from 0, for the table's `rows`; the others are in `left_out` under their reason."""

    rows: Ints
    left_out: Mapping[str, Ints]
    labels: Ints
    classes: Ints
    membership: Floats | None
    names: list[str] | None
    made: Mapping[str, Floats] = field(default_factory=dict)  # for every row, not only those in `rows`
    unmet: Unmet = ()

    def of_rows(self, cases: Cases) -> "Assignment":
        """From the cases to the rows that come out: each takes its case's."""
        case = cases.case
        if case is None:
            return replace(self, made=cases.made, unmet=cases.unmet)
        place = np.full(case.max() + 2, -1)
        place[self.rows] = np.arange(len(self.rows))
        rows = np.flatnonzero(place[case] >= 0)
        left_out = dict(cases.left_out)
        for reason, found in self.left_out.items():
            left_out[reason] = np.union1d(left_out.get(reason, found[:0]), cases.rows_of(found))
        arrays = ("labels", "classes", "membership")
        taken: dict[str, Any] = {
            name: each[place[case[rows]]] for name in arrays if (each := getattr(self, name)) is not None
        }
        made = {name: np.append(values, np.nan)[case] for name, values in cases.made.items()}
        return replace(self, rows=rows, left_out=left_out, made=made, unmet=cases.unmet, **taken)


class Division(msgspec.Struct, frozen=True, omit_defaults=True):
    """A method's rule gives the class, and `group` the cluster of each class."""

    method: str
    rule: dict[str, Any]
    group: list[int]
    outliers: NearestCentre | None = None  # for the rows of a class that is in no cluster
    space: dict[str, Any] | None = None  # in which the rule takes the rows
    changes: tuple[Change, ...] = ()

    @classmethod
    def of(cls, table: Prepared, solution: Solution) -> "Division":
        outliers = None if solution.centres is None else NearestCentre.of(table, solution.centres)
        fit, space = solution.fit, solution.fit.space
        rule, cells = msgspec.to_builtins(fit.rule(table)), space.cells() if space else None
        return cls(fit.entry, rule, solution.group.tolist(), outliers, cells, solution.changes)

    def place(self, rows: Encoded) -> tuple[Ints, Ints, Floats | None]:
        """Each row's cluster, class and membership. The class is -1 if the row has nothing to go on."""
        seen = in_space(rows, Space.of(self.space)) if self.space else rows
        classes, membership = msgspec.convert(self.rule, METHODS[self.method].rule).place(seen)
        group = np.array(self.group)
        labels = group[classes]
        if self.outliers and (labels < 0).any():
            labels = np.where(labels < 0, self.outliers.place(rows)[0], labels)
        elif membership is not None:  # a class that had no rows gives way to the likeliest that had
            labels = group[np.where(group >= 0, membership, -1).argmax(axis=1)]
        labels = labels.clip(min=0)
        membership = None if membership is None else pool_membership(membership, group, labels)
        for change in self.changes:
            labels = change.apply(labels, rows)
        return labels, classes, changed_membership(membership, self.changes)


class Predictor(msgspec.Struct, frozen=True, omit_defaults=True):
    """The contents of model.json."""

    format: int
    recipe: Recipe
    clusters: Division
    names: list[str] | None = None
    short: ShortRule | None = None

    def apply(
        self, table: Table, stored: Stored = lambda: None, lifted: Sequence[str] = ()
    ) -> tuple[Assignment, Cases, list[Message]]:
        """Of the cases, without the conditions on the `lifted` columns. Also says what in the table is unusual."""
        filtered = list(dict.fromkeys(each.condition.variable for each in self.recipe.conditions))
        if unknown := [name for name in lifted if fold(name) not in map(fold, filtered)]:
            raise WizardError("variables.no_such_filter", name=unknown[0], names=filtered or [None])
        try:
            if self.short and self._holds_only(self.short, table):
                return self._by_few(self.short, table, stored, lifted)
            encoded, cases, notices = self.recipe.lifting(lifted).apply(table, stored)
            labels, classes, membership = self.clusters.place(encoded)
            placed = classes >= 0
        except (ValueError, LookupError, TypeError, msgspec.ValidationError) as error:  # the file was edited
            raise WizardError("session.damaged_model", problem=str(error)) from None
        unplaced = np.union1d(encoded.left_out.get("no_answer", encoded.rows[:0]), encoded.rows[~placed])
        if not placed.any():
            raise none_placed(cases, len(unplaced))
        assignment = Assignment(
            encoded.rows[placed],
            {**encoded.left_out, "no_answer": unplaced},
            labels[placed],
            classes[placed],
            None if membership is None else membership[placed],
            self.names,
        )
        return assignment, cases, notices

    def _holds_only(self, short: ShortRule, table: Table) -> bool:
        """A file that lacks one or two of many columns is a mistake, and is refused."""
        few, every = short.recipe.needed(), msgspec.structs.replace(self.recipe, filters=()).needed()
        others = [table.find(*names) is not None for names in every if names not in few]
        return all(table.find(*names) is not None for names in few) and sum(others) < len(others) / 2

    def _by_few(
        self, short: ShortRule, table: Table, stored: Stored, lifted: Sequence[str]
    ) -> tuple[Assignment, Cases, list[Message]]:
        """Such a file need not have the columns that chose the rows. Where it has one, the condition holds."""
        filters = self.recipe.lifting(lifted).filters
        absent = [each.condition.variable for each in filters if table.find(*each.variable.names) is None]
        recipe = msgspec.structs.replace(short.recipe, filters=filters).lifting([*lifted, *absent])
        encoded, cases, notices = recipe.apply(table, stored)
        notices += [Message("variables.filter_unchecked", name=name) for name in dict.fromkeys(absent)]
        said = Message("session.by_short_form", count=len(short.names), rate=short.hit_rate)
        found = Assignment(
            encoded.rows, encoded.left_out, short.place(encoded), np.full(encoded.n_used, -1), None, self.names
        )
        return found, cases, [said, *notices]


@dataclass(frozen=True, eq=False)
class EarlierNames:
    """The names of an earlier analysis's clusters, and what tells which of today's clusters are those."""

    names: list[str]
    partition: str | None
    predictor: Predictor | None

    def given_to(self, solution: Solution, table: Prepared, source: Table, least_overlap: float) -> list[str]:
        """A cluster takes the name of the earlier one whose profile claims much the same rows; "" if there is none."""
        if solution.digest(table) == self.partition:
            return self.names
        earlier = np.full(max(source.n_rows, len(source.names)), -1)
        try:
            if self.predictor:
                assignment = self.predictor.apply(source)[0]
                earlier[assignment.rows] = assignment.labels
        except WizardError:  # other variables, so the profiles do not compare
            return [""] * solution.k
        pairs = matching(solution.labels, earlier[table.encoded.rows], table.encoded.weights, least_overlap)
        return [
            self.names[pairs[c]] if pairs.get(c, len(self.names)) < len(self.names) else "" for c in range(solution.k)
        ]
