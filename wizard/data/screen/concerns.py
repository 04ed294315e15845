"""Things in a table that would mislead the analysis, each put as a question with a safe default."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engines.core.arrays import Ints
from wizard.data.cells.marks import spell
from wizard.data.cells.series import index_labels
from wizard.data.coding import shared_stem
from wizard.data.dataset import Dataset
from wizard.data.infer.batteries import batteries
from wizard.data.infer.headings import hints
from wizard.data.infer.sentinels import beyond_doubt, suspect_codes
from wizard.data.infer.sizes import find_size
from wizard.data.screen.redundancy import copies, dummy_sets
from wizard.data.screen.shape import far_out, skew
from wizard.data.table import some
from wizard.data.transforms import edits as ed
from wizard.data.transforms.weights import has_distinct_patterns, is_cross_table, kind_of
from wizard.data.variable import Variable
from wizard.errors import WizardError
from wizard.locales import Message

ONE_BY_ONE = 3  # more columns than this with the same trouble make one question
MEAN_WEIGHT = 0.05  # sampling weights are scaled to a mean of 1, which a subsample misses by up to so much
PLAIN_NAME = 9  # characters: "frequency" alone is worth a question, but not "birth weight"
STRAIGHT_ITEMS = 8  # on fewer, honest people give one answer to all
OPPOSED = 0.2  # a negative correlation
FEW_STRAIGHT, MOST_STRAIGHT = 0.03, 0.25  # of the rows: fewer make no class of their own, and more are no accident
MOST_OUTLIERS = 1_000


@dataclass(frozen=True)
class Concern:
    """`edits` are applied if the user accepts; `accept` is the default. One with no edits only informs."""

    id: str
    question: Message
    edits: tuple[ed.Edit, ...]
    accept: bool


def find_concerns(dataset: Dataset) -> tuple[Concern, ...]:
    """In the order to ask them. Each kind is sought in the data as the earlier defaults would leave it."""
    concerns: list[Concern] = []
    for finder in FINDERS:
        found = list(finder(dataset))
        concerns += found
        if accepted := [edit for concern in found if concern.accept for edit in concern.edits]:
            dataset = dataset.edit(*accepted)
    return tuple(concerns)


def _concern(kind: str, about: str | None, question: Message, edits: list[ed.Edit], accept: bool = True) -> Concern:
    return Concern(kind if about is None else f"{kind}:{about}", question, tuple(edits), bool(accept))


def _defining(dataset: Dataset) -> list[Variable]:
    return dataset.having("define")


def _rows(dataset: Dataset) -> Ints:
    return np.flatnonzero(dataset.kept_rows()[0])


def _total_rows(dataset: Dataset) -> Iterator[Concern]:
    rows = dataset.totals[dataset.kept_rows()[0][dataset.totals]]
    if len(rows):
        labels = some(dict.fromkeys(dataset.row_labels(rows[:100])))
        question = Message("concerns.total_rows", rows=len(rows), labels=labels)
        yield _concern("total_rows", None, question, [ed.LeaveOutRows(tuple(rows.tolist()), "total_row")])


def _missing_codes(dataset: Dataset) -> Iterator[Concern]:
    dropped = np.flatnonzero(~dataset.kept_rows()[0])
    found: list[tuple[ed.MissingCodes, Message, bool]] = []
    for name, variable in dataset.variables.items():
        counted = hints(name) & {"frequency", "maybe_frequency"}
        if variable.role not in ("define", "describe") or not variable.coding.numeric or counted:
            continue
        distinct, counts = variable.column.tally(dropped)
        kept = ~np.isin(distinct, [code for code in variable.coding.missing if not isinstance(code, str)])
        distinct, counts = distinct[kept], counts[kept]
        codes = [code for code in suspect_codes(distinct, counts) if spell(code) not in variable.declared.labels]
        if codes:
            coded = np.isin(distinct, codes)
            low, high = (spell(float(f"{value:.6g}")) for value in distinct[~coded][[0, -1]])
            values = {"codes": [spell(code) for code in codes], "cells": int(counts[coded].sum())}
            question = Message("concerns.missing_code", name=name, low=low, high=high, **values)
            sure = beyond_doubt(codes, int(counts[coded].sum()), *distinct[~coded][[0, -1]])
            found.append((ed.MissingCodes(name, tuple(codes)), question, sure))
    if len(found) <= ONE_BY_ONE:
        yield from (_concern("missing_code", edit.variable, text, [edit], sure) for edit, text, sure in found)
        return
    question = Message(
        "concerns.missing_codes",
        columns=len(found),
        names=some(edit.variable for edit, *_ in found),
        codes=some(dict.fromkeys(code for _, one, _ in found for code in one.values["codes"])),
        cells=sum(one.values["cells"] for _, one, _ in found),
    )
    yield _concern("missing_code", None, question, [edit for edit, *_ in found], any(sure for *_, sure in found))


def _hidden(dataset: Dataset) -> Iterator[Concern]:
    if names := [variable.name for variable in _defining(dataset) if variable.declared.hidden]:
        question, edits = Message("concerns.hidden_columns", names=some(names)), map(ed.DropVariable, names)
        yield _concern("hidden_columns", None, question, list(edits), len(names) < len(dataset.names("define")))
    if rows := dataset.table.hidden_rows:
        question = Message("concerns.hidden_rows", rows=len(rows), labels=some(dataset.row_labels(np.array(rows[:6]))))
        yield _concern("hidden_rows", None, question, [ed.LeaveOutRows(rows, "hidden")], False)


def _weights(dataset: Dataset) -> Iterator[Concern]:
    """A name raises the question. Only the values can make the answer yes."""
    if dataset.names("weight"):
        return
    rows, taken = _rows(dataset), False
    for name, variable in dataset.variables.items():
        named = hints(name) & {"frequency", "maybe_frequency", "sampling", "maybe_sampling"}
        if not named or variable.type != "continuous" or not variable.coding.numeric or variable.column.words:
            continue
        values = variable.numbers()[rows]
        values = values[~np.isnan(values)]
        if (variable.numbers() < 0).any() or not values.any():
            continue
        whole, others = not (values % 1).any(), [other for other in _defining(dataset) if other.name != name]
        counted = whole and (
            is_cross_table(others, rows) or ("frequency" in named and has_distinct_patterns(others, rows))
        )
        scaled = not whole and abs(values.mean() - 1) < MEAN_WEIGHT and bool(named & {"sampling", "maybe_sampling"})
        plain = named & {"frequency", "sampling"} or (variable.role == "define" and len(name) <= PLAIN_NAME)
        if counted or scaled or plain:
            kind, accept = kind_of(variable, others, rows), (counted or scaled) and bool(others) and not taken
            taken = taken or accept
            key = f"concerns.weights_{kind}" if accept else "concerns.weights_doubtful"
            question = Message(
                key, name=name, low=float(values.min()), high=float(values.max()), total=float(values.sum())
            )
            yield _concern("weights", name, question, [ed.SetWeights(name, kind)], accept)


def _sizes(dataset: Dataset) -> Iterator[Concern]:
    rows, named = _rows(dataset), any(not label.coding.numeric for label in dataset.having("label"))
    named = (named and all(label.reason.key != "variables.named_id" for label in dataset.having("label"))) or bool(
        index_labels(dataset.table.cells.iloc[:1])
    )
    summarised = dataset.origin and isinstance(dataset.origin.edit, ed.Summarise)
    found = None if summarised else find_size(dataset.having("define", "describe"), rows, named)
    if found and not any(isinstance(edit, ed.Divide) for edit in dataset.edits):
        counts, by = found
        edit = ed.Divide(tuple(variable.name for variable in counts), by.name if by else None)
        with suppress(WizardError):  # a column already has the name
            divided = dataset.edit(edit)
            made = divided.variables[divided.derivations[-1].names[0]]
            at = rows[np.isfinite(made.numbers()[rows]).argmax()]
            example = {
                "label": dataset.row_labels(np.array([at]))[0],
                "name": counts[0].label,
                "value": counts[0].amounts()[at],
            }
            values = {"columns": len(counts), "by": by and by.label, "made": made.label, "ratio": made.numbers()[at]}
            yield _concern(
                "sizes", None, Message("concerns.per_head" if by else "concerns.shares", **example, **values), [edit]
            )


def _straight_liners(dataset: Dataset) -> Iterator[Concern]:
    """They are left out only if some items are worded against others, so that one answer to all cannot be meant."""
    battery = max(batteries(_defining(dataset)), key=len, default=[])
    if len(battery) < STRAIGHT_ITEMS or max(len(variable.levels) for variable in battery) < 4:
        return
    rows, (low, high, given) = _rows(dataset), np.array([[np.inf], [-np.inf], [0]])
    for variable in battery:
        values = variable.numbers()[rows]
        low, high, given = np.fmin(low, values), np.fmax(high, values), given + np.isfinite(values)
    straight = (low == high) & (given >= STRAIGHT_ITEMS)
    if straight.any() and not straight.all():
        others = rows[~straight][:2_000]
        links = pd.DataFrame({variable.name: variable.numbers()[others] for variable in battery[:100]}).corr()
        opposed = bool((links < -OPPOSED).any(axis=None)) and FEW_STRAIGHT <= straight.mean() <= MOST_STRAIGHT
        question = Message(
            "concerns.straight",
            rows=int(straight.sum()),
            items=len(battery),
            labels=some(dataset.row_labels(rows[straight][:6])),
        )
        yield _concern(
            "straight", None, question, [ed.LeaveOutRows(tuple(rows[straight].tolist()), "straight")], opposed
        )


def _dummies(dataset: Dataset) -> Iterator[Concern]:
    edits, taken = [], set(dataset.variables)
    for names in dummy_sets(_defining(dataset), _rows(dataset)):
        name = shared_stem(names).rstrip("_.:=- [(（：＿") or "/".join(names)
        while name in taken:
            name += "*"
        taken.add(name)
        edits.append(ed.CombineDummies(tuple(names), name))
    if len(edits) > ONE_BY_ONE:
        question = Message("concerns.dummy_sets", sets=len(edits), names=some(edit.name for edit in edits))
        yield _concern("dummies", None, question, list(edits))
        return
    for edit in edits:
        question = Message("concerns.dummies", names=some(edit.variables), name=edit.name)
        yield _concern("dummies", edit.name, question, [edit])


def _duplicates(dataset: Dataset) -> Iterator[Concern]:
    pairs = list(copies(_defining(dataset), _rows(dataset)))
    if len(pairs) > ONE_BY_ONE:
        question = Message("concerns.duplicates", columns=len(pairs), pairs=some(" = ".join(pair) for pair in pairs))
        yield _concern("duplicate", None, question, [ed.DropVariable(copy) for copy, _ in pairs])
        return
    for copy, original in pairs:
        question = Message("concerns.duplicate", name=copy, original=original)
        yield _concern("duplicate", copy, question, [ed.DropVariable(copy)])


def _measured(dataset: Dataset) -> list[Variable]:
    return [variable for variable in _defining(dataset) if variable.type == "continuous"]


def _skews(dataset: Dataset) -> Iterator[Concern]:
    rows, skews = _rows(dataset), {}
    for variable in _measured(dataset):
        values = variable.numbers()
        if not variable.logged and not (values < 0).any():
            values = values[rows]
            if found := skew(values[~np.isnan(values)], dataset.thresholds.log_spread):
                skews[variable.name] = found
    extreme = [name for name in skews if skews[name].extreme]
    # Where many columns are sizes of the same things, those just short of the mark belong on the same scale.
    if len(extreme) >= max(3, len(skews) / 5):
        extreme = list(skews)
    milder = [name for name in skews if name not in extreme and skews[name].skewness > 2]
    for names, accept, degree in ((extreme, True, "extreme"), (milder, False, "mild")):
        for group in [names] if len(names) > ONE_BY_ONE else [[name] for name in names]:
            worst = max(group, key=lambda name: skews[name].skewness)
            values_of = {"name": worst, "median": skews[worst].median, "largest": skews[worst].largest}
            if len(group) > 1:
                question = Message(f"concerns.skews_{degree}", columns=len(group), names=some(group), **values_of)
            else:
                question = Message(f"concerns.skew_{degree}", **values_of)
            about = worst if len(group) == 1 else f"*{degree}"
            yield _concern("skew", about, question, [ed.TakeLog(name, skews[name].shift) for name in group], accept)


def _outliers(dataset: Dataset) -> Iterator[Concern]:
    rows = _rows(dataset)
    outlying, wild = np.zeros((2, len(rows)), bool)
    examples: dict[bool, list[tuple[float, str, int]]] = {True: [], False: []}
    for variable in _measured(dataset):
        values = variable.numbers()[rows]
        far, slips = far_out(values, dataset.thresholds.outlier_fence)
        outlying |= far
        wild |= slips
        for is_slip, mask in ((True, slips), (False, far & ~slips)):
            if mask.any():
                distance = np.abs(values - np.nanmedian(values))
                at = int(np.argmax(np.where(mask, distance, -1)))
                examples[is_slip].append((distance[at] / np.nanmean(distance), variable.name, at))
    if wild.sum() > max(2, 0.02 * len(rows)):  # so many slips are a trait of the data
        wild[:], examples = False, {True: [], False: examples[True] + examples[False]}
    for is_slip, mask in ((True, wild), (False, outlying & ~wild)):
        shown = [example for example in examples[is_slip] if mask[example[2]]]
        if not shown or mask.sum() > MOST_OUTLIERS:
            continue
        _, name, at = max(shown)
        variable = dataset.variables[name]
        raw = variable.column.spread(variable.column.values) if variable.column.values is not None else None
        values = (variable.numbers() if raw is None else raw)[rows]
        question = Message(
            "concerns.slips" if is_slip else "concerns.outliers",
            rows=int(mask.sum()),
            label=dataset.row_labels(rows[[at]])[0],
            name=name,
            value=float(values[at]),
            median=float(np.nanmedian(values)),
        )
        edit = ed.LeaveOutRows(tuple(rows[mask].tolist()), "outlier")
        yield _concern("outliers", "wild" if is_slip else None, question, [edit], is_slip)


def _wide(dataset: Dataset) -> Iterator[Concern]:
    variables, rows = len(dataset.names("define")), len(_rows(dataset))
    if variables > rows and dataset.weight_kind != "frequency":
        yield _concern("wide", None, Message("concerns.wide", variables=variables, rows=rows), [])


FINDERS: tuple[Callable[[Dataset], Iterator[Concern]], ...] = (
    _total_rows,
    _hidden,
    _missing_codes,
    _weights,
    _dummies,
    _duplicates,
    _sizes,
    _straight_liners,
    _skews,
    _outliers,
    _wide,
)
