"""A table with its columns typed and the edits so far applied."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, cast

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from engines.core.arrays import Bools, Floats, Ints
from wizard.data.cells.column import Column, parse
from wizard.data.cells.marks import fold, spell
from wizard.data.cells.series import index_labels, plain_series
from wizard.data.coding import Coding
from wizard.data.encoding import Encoded, answered, arrays, first_reasons
from wizard.data.infer.privacy import SAMPLE, is_private, names_things
from wizard.data.infer.proposal import propose
from wizard.data.infer.questions import with_shorts
from wizard.data.infer.sizes import amounts_to_divide
from wizard.data.infer.totals import find_totals
from wizard.data.ingredient import Ingredient
from wizard.data.options import Role, VariableType, WeightKind
from wizard.data.table import Table, some, unknown_column
from wizard.data.thresholds import Thresholds
from wizard.data.transforms import edits as ed
from wizard.data.transforms import recoding
from wizard.data.transforms.derived import Derivation
from wizard.data.transforms.deriving import derive, stood_down
from wizard.data.transforms.filters import Filter, Unmet, first_unmet, meets
from wizard.data.transforms.receipts import Receipts, summarise
from wizard.data.transforms.reshaping import reshape
from wizard.data.transforms.weights import kind_of
from wizard.data.variable import Variable
from wizard.errors import WizardError
from wizard.locales import Message, Quote

MANY_ROWS = 50_000
INDEX = ""  # stands for a frame's index, since no column is without a name


@dataclass(frozen=True, eq=False)
class Origin:
    """The dataset that another was reshaped from."""

    before: "Dataset"
    edit: ed.Reshaping
    case: Ints | None = field(repr=False)  # each of its rows' place in the new table, or -1; None if it was turned


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table  # one row for each case
    variables: Mapping[str, Variable]
    totals: Ints = field(repr=False)  # rows that look like totals; they are used until an edit leaves them out
    thresholds: Thresholds
    edits: tuple[ed.Edit, ...] = ()
    weight_kind: WeightKind | None = None
    derivations: tuple[Derivation, ...] = ()
    filters: tuple[tuple[Filter, Bools], ...] = field(default=(), repr=False)  # each with the rows that meet it
    origin: Origin | None = None

    @property
    def output(self) -> Table:
        """The table whose rows come out with their clusters."""
        return self.origin.before.table if self.origin and self.origin.case is not None else self.table

    @property
    def own_edits(self) -> tuple[ed.Edit, ...]:
        """Those made since any reshaping."""
        return self.edits[len(self.origin.before.edits) + 1 :] if self.origin else self.edits

    def having(self, *roles: Role) -> list[Variable]:
        return [variable for variable in self.variables.values() if variable.role in roles]

    def measured(self) -> list[Variable]:
        """The continuous variables that define the groups, each on a scale of its own."""
        continuous = (variable for variable in self.having("define") if variable.type == "continuous")
        return [variable for variable in continuous if variable.content not in ("abundance", "rank")]

    def with_variables(self, changed: Iterable[Variable]) -> "Dataset":
        """As if they had been proposed so: no edit is listed."""
        return replace(self, variables={**self.variables, **{variable.name: variable for variable in changed}})

    def variable(self, name: str) -> Variable:
        """The variable of this name or alias, or the only one that differs from it just in case, width or spacing."""
        if name in self.variables:
            return self.variables[name]
        key = fold(str(name))
        alike = [
            v for v in self.variables.values() if key in map(fold, filter(None, (v.name, v.declared.alias, v.short)))
        ]
        if len(alike) != 1:
            raise unknown_column(str(name), self.variables)
        return alike[0]

    def names(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, variable in self.variables.items() if variable.role == role)

    def numbers(self, name: str) -> Floats:
        """(n_rows,), NaN where missing; levels give their scores. Not to be written to."""
        return self.variable(name).numbers()

    def codes(self, name: str) -> Ints:
        """(n_rows,) positions in the variable's levels, -1 where missing."""
        return self.variable(name).codes()

    def row_numbers(self, rows: Ints) -> Ints:
        """Where each of these cases stands among the rows that come out, from 1; of several rows, the first."""
        if self.origin is None or self.origin.case is None:
            return rows + 1
        cases, firsts = np.unique(self.origin.case, return_index=True)
        return firsts[cases >= 0][rows] + 1

    def row_labels(self, rows: Ints | None = None) -> list[Quote]:
        """A name for each row, or for the given ones: from the label column, a frame's index, or its number."""
        rows = np.arange(self.table.n_rows) if rows is None else np.asarray(rows, int)
        labels = [name for each in self.having("label") if (name := each.heading or each.name) in self.table.cells]
        if labels:
            texts = plain_series(self.table.cells[labels[0]].iloc[rows]).astype(object).fillna("").map(spell).tolist()
        else:
            texts = index_labels(self.table.cells.iloc[rows, :0]) or [""] * len(rows)
        numbers, column = map(str, self.row_numbers(rows).tolist()), self.names("label")[0] if labels else INDEX
        return [Quote(text.strip() or number, column, number) for text, number in zip(texts, numbers, strict=True)]

    @cached_property
    def private(self) -> frozenset[str]:
        """The columns that may name people, now or before any reshaping or renaming."""
        found = [each for each in self.variables.values() if is_private(each)]
        index = self.table.cells.iloc[:SAMPLE, :0]
        unknown = [] if names_things(str(index.index.name or ""), index_labels(index) or []) else [INDEX]
        earlier = self.origin.before.private - self.variables.keys() if self.origin else ()
        return frozenset([*(name for each in found for name in (each.name, each.heading) if name), *unknown, *earlier])

    @property
    def unmet(self) -> Unmet:
        return first_unmet([(each.condition, met) for each, met in self.filters])

    def edit(self, *edits: ed.Edit) -> "Dataset":
        edited = replace(self, variables=dict(self.variables))  # copied once, and then changed in place
        for edit in edits:
            if isinstance(edit, ed.Divide) and not edit.variables:
                edit = edited._of_counts(edit)
            edited = edited._reshaped(edit) if isinstance(edit, ed.Reshaping) else edited._apply(edit)
        return edited if edited.names("weight") else replace(edited, weight_kind=None)

    def retyped(self, name: str, kind: VariableType, role: Role) -> "Dataset":
        """As if this type and role had been proposed: no edit is listed."""
        variable = self.variable(name)
        if (variable.type, variable.role) == (kind, role):
            return self
        changed = self.edit(ed.SetType(name, kind), ed.SetRole(name, role))
        aside = variable.aside if role != "define" else None
        logged = replace(changed.variables[variable.name], reason=Message("variables.as_logged"), aside=aside)
        return replace(changed, variables={**changed.variables, variable.name: logged}, edits=self.edits)

    def _apply(self, edit: ed.Edit) -> "Dataset":
        variables = cast(dict[str, Variable], self.variables)
        sources, changes = [self.variable(name) for name in ed.subjects(edit)], dict[str, Any]()
        if isinstance(edit, ed.LeaveOutRows):
            if outside := [row for row in edit.rows if not 0 <= row < self.table.n_rows]:
                raise WizardError("variables.unknown_row", row=outside[0] + 1, rows=self.table.n_rows)
        elif not sources:
            raise WizardError("variables.too_few_chosen", count=2)
        elif isinstance(edit, ed.KeepRows):
            met = meets(edit, sources[0].coding, sources[0].column)
            if not (met & self.kept_rows()[0]).any():
                examples = some(sources[0].levels or [key for key in sources[0].column.answers.labels if key])
                raise WizardError("variables.none_kept", examples=examples, **msgspec.structs.asdict(edit))
            changes["filters"] = (*self.filters, (Filter(Ingredient.of(sources[0]), edit), met))
        elif isinstance(edit, ed.Rename):
            self._check_free([edit.name])
            self._put({sources[0].name: [recoding.renamed(sources[0], edit.name)]})
        elif isinstance(edit, ed.Deriving):
            rule, made = derive(edit, sources, self.kept_rows()[0])
            self._check_free(names := [variable.name for variable in made])
            variables.update({source.name: stood_down(edit, source) for source in sources})
            last = max(sources, key=lambda source: list(variables).index(source.name)).name
            self._put({last: [variables[last], *with_shorts(made)]})
            changes["derivations"] = (
                *self.derivations,
                Derivation(rule, tuple(map(Ingredient.of, sources)), tuple(names)),
            )
        elif isinstance(edit, ed.Recoding):
            if isinstance(edit, ed.SetWeights) or getattr(edit, "role", "") == "weight":
                variable, changes["weight_kind"] = recoding.as_weights(sources[0], self._weight_kind(sources[0], edit))
                edit = ed.SetWeights(edit.variable, changes["weight_kind"]) if isinstance(edit, ed.SetWeights) else edit
            else:
                variable = recoding.recoded(sources[0], edit)
            if variable.role in ("weight", "label"):  # there is only one of each
                variables.update({name: replace(variables[name], role="none") for name in self.names(variable.role)})
            variables[variable.name] = variable
        return replace(self, edits=(*self.edits, edit), **changes)

    def _weight_kind(self, variable: Variable, edit: ed.Edit) -> WeightKind | None:
        if not isinstance(edit, ed.SetWeights):
            return None
        others = [other for other in self.having("define") if other is not variable]
        return edit.kind or kind_of(variable, others, self.kept_positions())

    def _of_counts(self, edit: ed.Divide) -> ed.Divide:
        by, rows = self.variable(edit.by) if edit.by else None, self.kept_positions(with_totals=False)
        return ed.Divide(
            tuple(v.name for v in amounts_to_divide(self.having("define"), by, rows)),
            by.name if by else None,
        )

    def _check_free(self, names: list[str]) -> None:
        made = {name for each in self.derivations for name in each.names}
        for name in names:
            if not name or name in self.variables or name in self.table.cells or name in made or names.count(name) > 1:
                raise WizardError("variables.name_taken", name=name)

    def _put(self, replacements: dict[str, list[Variable]]) -> None:
        variables = cast(dict[str, Variable], self.variables)
        ordered = [each for name, variable in variables.items() for each in replacements.get(name, [variable])]
        variables.clear()
        variables.update({variable.name: variable for variable in ordered})

    def _reshaped(self, edit: ed.Reshaping) -> "Dataset":
        """The columns are typed afresh. What was decided about one that remains is decided again."""
        if self.origin and self.origin.case is not None:
            raise WizardError("variables.reshaped_twice")
        kept = self.kept_rows()[0]
        case: Ints | None
        if isinstance(edit, ed.Summarise):
            table, case = summarise(Receipts.of(self.table, edit, kept))
        else:
            table, case = reshape(self.table, edit, kept)
        fresh = prepare(table, self.thresholds)
        if isinstance(edit, ed.Repeated):
            same = [
                each
                for each in fresh.having("define")
                if each.name in self.table.cells and each.name not in edit.measures
            ]
            fresh = fresh.with_variables(
                each.set_aside("other_family", Message("variables.same_throughout")) for each in same
            )
            if (key := fresh.variables.get(edit.key)) and key.analysed:
                fresh = fresh.retyped(key.name, "id", "none" if fresh.names("label") else "label")
                fresh = fresh.with_variables([replace(fresh.variables[key.name], reason=Message("variables.case_key"))])
        for earlier in self.own_edits if case is not None else ():
            if isinstance(earlier, ed.Recoding | ed.Deriving | ed.Rename):
                with suppress(WizardError):
                    fresh = fresh.edit(earlier)
        before = replace(self, variables=dict(self.variables))
        return replace(
            fresh, variables=dict(fresh.variables), edits=(*self.edits, edit), origin=Origin(before, edit, case)
        )

    def kept_rows(self) -> tuple[np.ndarray, dict[str, Ints]]:
        """A mask of the rows that no edit or weight leaves out, and the others under their first reason."""
        reasons = [
            (edit.reason, np.array(edit.rows, int)) for edit in self.own_edits if isinstance(edit, ed.LeaveOutRows)
        ]
        reasons = [*(("where", np.flatnonzero(~met)) for _, met in self.filters), *reasons]
        for name in self.names("weight"):
            weights = self.numbers(name)
            reasons += [("zero_weight", np.flatnonzero(weights == 0)), ("no_weight", np.flatnonzero(np.isnan(weights)))]
        return first_reasons(self.table.n_rows, reasons)

    def kept_positions(self, with_totals: bool = True) -> Ints:
        kept = self.kept_rows()[0]
        kept[self.totals] &= with_totals
        return np.flatnonzero(kept)

    @cached_property
    def selection(self) -> tuple[dict[str, Coding], Ints, dict[str, Ints]]:
        """The codings of the defining variables that vary, the used rows, and the rest by reason."""
        kept, left_out = self.kept_rows()
        dropped = np.flatnonzero(~kept)
        codings = {}
        for name in self.names("define"):
            coding, column = self.variables[name].coding, self.variables[name].column
            values = coding.entry_numbers(column)
            seen = values[~np.isnan(values) & (column.counts_without(dropped) > 0)]
            if not len(seen) or seen.min() == seen.max():
                continue
            if coding.type != "continuous":
                scores = set(np.unique(seen).tolist())
                levels = tuple(level for level in coding.levels if level.score in scores)
                coding = msgspec.structs.replace(coding, levels=levels)
            codings[name] = coding
        usable = answered([(coding, self.variables[name].column) for name, coding in codings.items()], len(kept))
        asked = np.zeros(len(kept), bool)
        for name in codings if (kept & ~usable).any() else ():
            asked |= each.rows if (each := self.variables[name].asked) else True
        for reason, rows in (("not_asked", ~asked & bool(codings)), ("no_answer", asked | (not codings))):
            if (kept & ~usable & rows).any():
                left_out[reason] = np.flatnonzero(kept & ~usable & rows)
        return codings, np.flatnonzero(kept & usable), left_out

    def encode(self) -> Encoded:
        """Made anew on each call, so that the datasets kept for undo hold no large arrays."""
        codings, rows, left_out = self.selection
        encoded = arrays([(coding, self.variables[name].column) for name, coding in codings.items()], rows, left_out)
        weights = None
        for name in self.names("weight"):
            weights = self.numbers(name)[rows]
            if self.weight_kind == "sampling" and len(rows):
                weights = weights / weights.mean()
        constant = tuple(name for name in self.names("define") if name not in codings)
        return replace(encoded, weights=weights, weight_kind=self.weight_kind, constant=constant)


def prepare(table: Table, thresholds: Thresholds) -> Dataset:
    """Parse every column and propose its type and role."""
    columns, totals = parsed(table)
    variables = propose(columns, table.codebook, totals, thresholds)
    return Dataset(table, {each.name: each for each in with_shorts(variables)}, totals, thresholds)


def parsed(table: Table) -> tuple[dict[str, Column], Ints]:
    """The columns, and the rows that look like totals."""
    read = partial(parse, decimal=table.options.decimal or ".")
    series = [column for _, column in table.cells.items()]
    try:
        # Arrow's kernels release the interpreter lock.
        with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
            columns = dict(zip(table.names, (pool.map if table.n_rows > MANY_ROWS else map)(read, series), strict=True))
        labels = index_labels(table.cells)
        return columns, find_totals(columns, table.cells, parse(pd.Series(labels), numeric=False) if labels else None)
    except MemoryError as error:
        raise WizardError("reading.out_of_memory", name=table.name) from error
