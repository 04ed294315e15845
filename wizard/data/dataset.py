"""A table with its columns typed and the edits so far applied."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa

from engines.core.arrays import Floats, Ints
from wizard.data.cells.column import parse
from wizard.data.cells.marks import fold, spell
from wizard.data.cells.series import index_labels, plain_series
from wizard.data.coding import Coding
from wizard.data.encoding import Encoded, answered, arrays
from wizard.data.infer.proposal import propose
from wizard.data.infer.totals import find_totals
from wizard.data.options import Role, VariableType, WeightKind
from wizard.data.table import Table, some, unknown_column
from wizard.data.transforms import edits as ed
from wizard.data.transforms import recoding
from wizard.data.variable import Variable, off_scale
from wizard.errors import WizardError
from wizard.locales import Message

MANY_ROWS = 50_000
MOST_NOTICES = 5


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    variables: Mapping[str, Variable]
    totals: Ints = field(repr=False)  # rows that look like totals; they are used until an edit leaves them out
    edits: tuple[ed.Edit, ...] = ()
    weight_kind: WeightKind | None = None

    def variable(self, name: str) -> Variable:
        """The variable of this name, or the only one that differs from it just in case, width or spacing."""
        if name in self.variables:
            return self.variables[name]
        alike = [other for other in self.variables if fold(other) == fold(str(name))]
        if len(alike) != 1:
            raise unknown_column(str(name), self.variables)
        return self.variables[alike[0]]

    def names(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, variable in self.variables.items() if variable.role == role)

    def numbers(self, name: str) -> Floats:
        """(n_rows,), NaN where missing; levels give their scores. Not to be written to."""
        return self.variable(name).numbers()

    def codes(self, name: str) -> Ints:
        """(n_rows,) positions in the variable's levels, -1 where missing."""
        return self.variable(name).codes()

    def row_labels(self, rows: Ints | None = None) -> list[str]:
        """A name for each row, or for the given ones: from the label column, a frame's index, or its number from 1."""
        rows = np.arange(self.table.n_rows) if rows is None else np.asarray(rows, int)
        labels = [name for name in self.names("label") if name in self.table.cells]
        if labels:
            texts = plain_series(self.table.cells[labels[0]].iloc[rows]).astype(object).fillna("").map(spell).tolist()
        else:
            texts = index_labels(self.table.cells.iloc[rows, :0]) or [""] * len(rows)
        return [text.strip() or str(row + 1) for text, row in zip(texts, rows.tolist(), strict=True)]

    def edit(self, *edits: ed.Edit) -> "Dataset":
        variables = dict(self.variables)
        edited = replace(self, variables=variables, edits=self.edits + edits)
        kind = self.weight_kind
        for edit in edits:
            kind = edited._apply(edit, variables) or kind
        return replace(edited, weight_kind=kind if edited.names("weight") else None)

    def retyped(self, name: str, kind: VariableType, role: Role) -> "Dataset":
        """As if this type and role had been proposed: no edit is listed."""
        variable = self.variable(name)
        if (variable.type, variable.role) == (kind, role):
            return self
        changed = self.edit(ed.SetType(name, kind), ed.SetRole(name, role))
        logged = replace(changed.variables[variable.name], reason=Message("variables.as_logged"))
        return replace(changed, variables={**changed.variables, variable.name: logged}, edits=self.edits)

    def _apply(self, edit: ed.Edit, variables: dict[str, Variable]) -> WeightKind | None:
        if isinstance(edit, ed.LeaveOutRows):
            if outside := [row for row in edit.rows if not 0 <= row < self.table.n_rows]:
                raise WizardError("variables.unknown_row", row=outside[0] + 1, rows=self.table.n_rows)
            return None
        if isinstance(edit, ed.CombineDummies):
            if edit.name in variables or not edit.name:
                raise WizardError("variables.name_taken", name=edit.name)
            dummies = [self.variable(name) for name in edit.variables]
            variables[edit.name] = recoding.combine_dummies(dummies, edit.name)
            variables.update({dummy.name: replace(dummy, role="none") for dummy in dummies})
            return None
        variable, kind = self.variable(edit.variable), None
        match edit:
            case ed.SetType():
                variable = recoding.set_type(variable, edit.type)
            case ed.SetWeights():
                variable, kind = recoding.as_weights(variable, edit.kind)
            case ed.SetRole(role="weight"):
                variable, kind = recoding.as_weights(variable, None)
            case ed.SetRole():
                variable = recoding.set_role(variable, edit.role)
            case ed.MissingCodes():
                variable = recoding.add_missing(variable, edit.values)
            case ed.TakeLog():
                variable = recoding.take_log(variable)
            case ed.MergeLevels():
                variable = recoding.merge_levels(variable, edit.level, edit.into)
            case ed.DropVariable() if variable.role == "define":
                variable = replace(variable, role="describe")
        if variable.role in ("weight", "label"):  # there is only one of each
            variables.update({name: replace(variables[name], role="none") for name in self.names(variable.role)})
        variables[variable.name] = variable
        return kind

    @cached_property
    def notices(self) -> tuple[Message, ...]:
        """What was counted as missing in the analysed columns though the cell was not empty."""
        found: dict[str, list[Message]] = {}
        for variable in self.variables.values():
            if variable.role in ("define", "describe", "weight"):
                for notice in _notices(variable, self.totals):
                    found.setdefault(notice.key, []).append(notice)
        notices = [notice for kind in found.values() for notice in kind[:MOST_NOTICES]]
        if rest := [notice.values["name"] for kind in found.values() for notice in kind[MOST_NOTICES:]]:
            notices.append(Message("variables.more_notices", columns=len(set(rest)), names=some(dict.fromkeys(rest))))
        return tuple(notices)

    def kept_rows(self) -> tuple[np.ndarray, dict[str, Ints]]:
        """A mask of the rows that no edit or weight leaves out, and the others under their first reason."""
        kept = np.ones(self.table.n_rows, bool)
        reasons = [(edit.reason, np.array(edit.rows, int)) for edit in self.edits if isinstance(edit, ed.LeaveOutRows)]
        for name in self.names("weight"):
            weights = self.numbers(name)
            reasons += [("zero_weight", np.flatnonzero(weights == 0)), ("no_weight", np.flatnonzero(np.isnan(weights)))]
        left_out: dict[str, Ints] = {}
        for reason, rows in reasons:
            if len(rows := rows[kept[rows]]):
                left_out[reason] = np.union1d(left_out.get(reason, rows), rows)
                kept[rows] = False
        return kept, left_out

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
        if (kept & ~usable).any():
            left_out["no_answer"] = np.flatnonzero(kept & ~usable)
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


def prepare(table: Table) -> Dataset:
    """Parse every column and propose its type and role."""
    read = partial(parse, decimal=table.options.decimal or ".")
    series = [column for _, column in table.cells.items()]
    try:
        # Arrow's kernels release the interpreter lock.
        with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
            parsed = pool.map(read, series) if table.n_rows > MANY_ROWS else map(read, series)
            columns = dict(zip(table.names, parsed, strict=True))
        labels = index_labels(table.cells)
        totals = find_totals(columns, table.cells, parse(pd.Series(labels), numeric=False) if labels else None)
        return Dataset(table, propose(columns, table.codebook, totals), totals)
    except MemoryError as error:
        raise WizardError("reading.out_of_memory", name=table.name) from error


def _notices(variable: Variable, totals: Ints) -> Iterator[Message]:
    column, name = variable.column, variable.name
    if column.infinite:
        yield Message("variables.infinite", name=name, cells=column.infinite)
    if column.words and (cells := int(column.counts_without(totals)[list(column.words)].sum())):
        examples = some(sorted({word[:30] for word in column.words.values()}), 3)
        yield Message("variables.words_among_numbers", name=name, cells=cells, examples=examples)
    if unsure := [code for code in variable.coding.missing if isinstance(code, str) and off_scale(code)]:
        labels = dict(zip(column.answers.keys, column.answers.labels, strict=True))
        yield Message("variables.off_scale", name=name, answers=[labels.get(key, key) for key in unsure])
