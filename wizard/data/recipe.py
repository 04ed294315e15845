"""All that was done to a table before the engines saw it, stored so that the same is done to new rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import fold
from wizard.data.coding import Coding
from wizard.data.dataset import Dataset, Origin, parsed
from wizard.data.encoding import Encoded, answered, arrays, first_reasons
from wizard.data.ingredient import Ingredient
from wizard.data.options import Reading
from wizard.data.table import Table, some
from wizard.data.transforms.derived import Derivation
from wizard.data.transforms.edits import Repeated, Reshaping, Summarise, spelt_condition
from wizard.data.transforms.filters import Filter, Unmet, first_unmet, meets
from wizard.data.transforms.periods import Period
from wizard.data.transforms.receipts import Receipts, summarise_alike
from wizard.data.transforms.reshaping import reshape
from wizard.errors import WizardError
from wizard.locales import Message

LISTED_ANSWERS = 20
Pairs = Sequence[tuple[Coding, Column]]
Stored = Callable[[], Table | None]
"""Gives the table that was trained on, if it is still there."""


@dataclass(frozen=True, eq=False)
class Cases:
    """How the cases stand to the rows that come out."""

    output: Table
    case: Ints | None = None  # each row's, or -1; None if the rows are the cases
    left_out: Mapping[str, Ints] = field(default_factory=dict)  # the rows that have no case
    made: Mapping[str, Floats] = field(default_factory=dict)  # amounts that define the groups, and are not in `output`
    unmet: Unmet = ()  # among the rows of `output`

    def rows_of(self, cases: Ints) -> Ints:
        return cases if self.case is None else np.flatnonzero(np.isin(self.case, cases))

    def with_unmet(self, of_cases: Unmet) -> "Cases":
        return replace(self, unmet=[*self.unmet, *((condition, self.rows_of(cases)) for condition, cases in of_cases)])

    def filtered(self) -> list[Message]:
        """How many rows each condition left out."""
        counts = ((spelt_condition(condition), len(rows)) for condition, rows in self.unmet)
        return [Message("variables.filtered_out", condition=condition, rows=rows) for condition, rows in counts]


class LeftOut(msgspec.Struct, frozen=True):
    """Positions mean something only in the very table whose cells have this digest."""

    cells: str
    rows: dict[str, list[int]]


class Recipe(msgspec.Struct, frozen=True, omit_defaults=True):
    """The variables that reached the engines, with only the levels that they saw."""

    reading: Reading
    ingredients: tuple[Ingredient, ...]
    left_out: LeftOut | None = None
    distances: bool = False  # the variables are the cases of a distance matrix
    derivations: tuple[Derivation, ...] = ()
    filters: tuple[Filter, ...] = ()
    reshaping: Reshaping | None = None
    before: "Recipe | None" = None  # what chooses the rows that are reshaped
    period: Period | None = None  # of the receipts that were summarised

    @property
    def conditions(self) -> list[Filter]:
        return [*(self.before.conditions if self.before else ()), *self.filters]

    def lifting(self, names: Sequence[str]) -> "Recipe":
        """Without the conditions on these columns."""
        lifted = set(map(fold, names))
        filters = tuple(each for each in self.filters if fold(each.condition.variable) not in lifted)
        return msgspec.structs.replace(self, filters=filters, before=self.before and self.before.lifting(names))

    def apply(self, table: Table, stored: Stored = lambda: None) -> tuple[Encoded, Cases, list[Message]]:
        """Encode new rows, and say what in them is unlike the rows that were trained on."""
        table, cases, said = self._cases(table, stored)
        pairs, kept, left_out, unmet = self._read(table)
        cases = cases.with_unmet(unmet)
        usable = kept if self.distances else answered(pairs, table.n_rows)
        if (kept & ~usable).any():
            left_out["no_answer"] = np.flatnonzero(kept & ~usable)
        encoded = arrays(pairs, np.flatnonzero(kept & usable), left_out)
        notices = [
            Message("variables.unseen", name=coding.name, levels=some(found, LISTED_ANSWERS))
            for coding, column in pairs
            if (found := coding.unseen(column))
        ]
        made = _made(pairs, [each.names[0] for each in self.ingredients], cases.output)
        if not encoded.n_used:
            raise none_placed(cases, len(left_out.get("no_answer", ())))
        return encoded, replace(cases, made=made), [*cases.filtered(), *said, *notices, *self._far_values(encoded)]

    def _cases(self, table: Table, stored: Stored) -> tuple[Table, Cases, list[Message]]:
        edit, before = self.reshaping, self.before
        if not (edit and before):
            return table, Cases(table), []
        wide = isinstance(edit, Repeated) and edit.occasion and table.find(edit.occasion) is None
        if wide and all(table.find(*names) for names in self.needed()):  # it has a column for each occasion already
            return table, Cases(table), []
        table = before._cases(table, stored)[0]
        _, kept, left_out, unmet = before._read(table)
        if not kept.any():
            raise none_placed(Cases(table, unmet=unmet))
        if not isinstance(edit, Summarise):
            shaped, case = reshape(table, edit, kept)
            return shaped, Cases(shaped) if case is None else _grouped(table, case, kept, left_out, unmet), []

        def history() -> Receipts | None:
            if (old := stored()) is None:
                return None
            old = before._cases(old, stored)[0]
            return Receipts.of(old, edit, before._read(old)[1])

        shaped, case, said = summarise_alike(Receipts.of(table, edit, kept), self.period, history)
        return shaped, _grouped(table, case, kept, left_out, unmet), said

    def _read(self, table: Table) -> tuple[Pairs, Bools, dict[str, Ints], Unmet]:
        """Each ingredient's coding and cells, the rows that are kept, and the others by reason and by condition."""
        if absent := [names[0] for names in self.needed() if table.find(*names) is None]:
            raise WizardError("variables.absent", names=some(absent, 12), file=table.name)
        settled, options, made = self.reading.settled, table.options, dict[str, Column]()
        alike = options.decimal in (None, settled.decimal) and options.separator in (None, settled.separator)

        def read(each: Ingredient) -> tuple[Coding, Column]:
            if each.names[0] in made:
                return each.coding, made[each.names[0]]
            decimal = (alike and each.decimal) or options.decimal or settled.decimal or "."
            return each.column(table, table.find(*each.names) or "", decimal)

        for step in self.derivations:
            made |= zip(step.names, step.rule.columns([read(each) for each in step.inputs]), strict=True)
        unmet = first_unmet([(each.condition, meets(each.condition, *read(each.variable))) for each in self.filters])
        reasons = [("where", rows) for _, rows in unmet]
        kept, left_out = first_reasons(table.n_rows, [*reasons, *self._left_out(table).items()])
        return [read(each) for each in self.ingredients], kept, left_out, unmet

    def needed(self) -> list[tuple[str, ...]]:
        """The names of each column that its table must have."""
        made = {name for step in self.derivations for name in step.names}
        inputs = (
            *self.ingredients,
            *(f.variable for f in self.filters),
            *(i for d in self.derivations for i in d.inputs),
        )
        return list(dict.fromkeys(each.names for each in inputs if each.names[0] not in made))

    def _left_out(self, table: Table) -> dict[str, Ints]:
        """In the training table, the same rows; in another, its own totals, if totals were left out."""
        if self.left_out is None:
            return {}
        if table.cells_digest == self.left_out.cells:
            return {reason: np.array(rows, int) for reason, rows in self.left_out.rows.items()}
        return {"total_row": parsed(table)[1]} if "total_row" in self.left_out.rows else {}

    def _far_values(self, encoded: Encoded) -> list[Message]:
        by_name = {each.coding.name: each for each in self.ingredients}
        counts = {
            name: count
            for name, values in zip(encoded.continuous_names, encoded.continuous.T, strict=True)
            if (count := by_name[name].far_values(values))
        }
        listed = [Message("variables.far_in", name=name, cells=count) for name, count in counts.items()]
        return [Message("variables.far_values", places=some(listed, 8))] if listed else []


def none_placed(cases: Cases, unanswered: int = 0) -> WizardError:
    """Only the condition that left out the last of the rows is offered for lifting: another may be for consent."""
    names = [condition.variable for condition, _ in cases.unmet[-1:] if not unanswered]
    details = [*cases.filtered(), *(Message("variables.lift_hint", name=name) for name in names)]
    details += [Message("variables.none_answered", rows=unanswered)] * bool(unanswered)
    return WizardError("variables.none_placed", rows=cases.output.n_rows, file=cases.output.name).with_details(details)


def recipe_of(dataset: Dataset, encoded: Encoded, cases: tuple[str, ...] = ()) -> Recipe:
    """`encoded` is the dataset's own. With `cases`, the table is a matrix of the distances to those."""
    spans = dict(zip(encoded.continuous_names, _spans(encoded.continuous), strict=True))
    codings: Mapping[str, Coding] = {name: Coding(name, "continuous", True) for name in cases} or dataset.selection[0]
    ingredients = [Ingredient.of(dataset.variables[name], coding, spans.get(name)) for name, coding in codings.items()]
    return msgspec.structs.replace(_recipe(dataset, ingredients, encoded.left_out), distances=bool(cases))


def narrowed(dataset: Dataset, recipe: Recipe, names: list[str]) -> Recipe:
    """For a file that holds only these variables. Its conditions are those of the whole recipe."""
    kept = [each for each in recipe.ingredients if each.coding.name in names]
    return _recipe(replace(dataset, filters=()), kept, {})


def cases_of(dataset: Dataset) -> Cases:
    origin, variables = dataset.origin, [dataset.variables[name] for name in dataset.selection[0]]
    made = _made([(v.coding, v.column) for v in variables], [v.heading or v.name for v in variables], dataset.output)
    if origin is None or origin.case is None:
        return Cases(dataset.table, made=made, unmet=dataset.unmet)
    cases = _grouped(origin.before.table, origin.case, *origin.before.kept_rows(), origin.before.unmet)
    return replace(cases.with_unmet(dataset.unmet), made=made)


def _recipe(dataset: Dataset, ingredients: list[Ingredient], left_out: Mapping[str, Ints]) -> Recipe:
    table, origin, filters = dataset.table, dataset.origin, tuple(each for each, _ in dataset.filters)
    wanted, derivations = {each.names[0] for each in (*ingredients, *(f.variable for f in filters))}, list[Derivation]()
    for step in reversed(dataset.derivations):
        if wanted & set(step.names):
            wanted |= {each.names[0] for each in step.inputs}
            derivations.insert(0, step)
    rows = {reason: found.tolist() for reason, found in left_out.items() if reason not in ("no_answer", "where")}
    before = _recipe(origin.before, [], origin.before.kept_rows()[1]) if origin else None
    columns = origin.before.table.names if origin else tuple(name for name in table.names if name in wanted)
    return Recipe(
        Reading(
            table.given, table.options, table.sha256, before.reading.columns if before and before.before else columns
        ),
        tuple(ingredients),
        LeftOut(table.cells_digest, rows) if rows else None,
        derivations=tuple(derivations),
        filters=filters,
        reshaping=origin.edit if origin else None,
        before=before,
        period=_period(origin),
    )


def _period(origin: Origin | None) -> Period | None:
    if origin is None or not isinstance(origin.edit, Summarise):
        return None
    return Receipts.of(origin.before.table, origin.edit, origin.before.kept_rows()[0]).period


def _grouped(table: Table, case: Ints, kept: Bools, left_out: Mapping[str, Ints], unmet: Unmet) -> Cases:
    return Cases(table, case, {**left_out, "no_case": np.flatnonzero(kept & (case < 0))}, unmet=unmet)


def _made(pairs: Pairs, headings: list[str], output: Table) -> dict[str, Floats]:
    new = [pair for pair, name in zip(pairs, headings, strict=True) if output.find(name) is None]
    return {coding.name: coding.unlogged().numbers(column) for coding, column in new if coding.numeric}


def _spans(values: Floats) -> list[tuple[float, float]]:
    return list(zip(np.fmin.reduce(values).tolist(), np.fmax.reduce(values).tolist(), strict=True))
