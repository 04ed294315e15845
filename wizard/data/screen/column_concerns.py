"""Columns that would mislead: missing codes, weights, sizes, dummies, clock times and skew."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wizard.data.cells.marks import spell
from wizard.data.cells.numerals import CLOCK
from wizard.data.cells.series import index_labels
from wizard.data.coding import shared_stem
from wizard.data.dataset import Dataset
from wizard.data.infer.headings import hints
from wizard.data.infer.sentinels import beyond_doubt, suspect_codes
from wizard.data.infer.sizes import find_size
from wizard.data.screen.dummies import dummy_sets
from wizard.data.screen.question import ONE_BY_ONE, Concern, concern_about
from wizard.data.screen.shape import skew
from wizard.data.table import some
from wizard.data.transforms import edits as ed
from wizard.data.transforms.weights import has_distinct_patterns, is_cross_table, kind_of
from wizard.errors import WizardError
from wizard.locales import Message

MEAN_WEIGHT = 0.05  # sampling weights are scaled to a mean of 1, which a subsample misses by up to so much
NIGHT_GAP = 2  # hours
TOGETHER = 3  # codes of who people are, that are 0 in the same rows, where nobody filled them in
PLAIN_NAME = 9  # characters: "frequency" alone is worth a question, but not "birth weight"


def ask_about_missing_codes(dataset: Dataset) -> Iterator[Concern]:
    dropped = np.flatnonzero(~dataset.kept_rows()[0])
    found: list[tuple[ed.MissingCodes, Message, bool]] = []
    unfilled = _unfilled(dataset)
    for name, variable in dataset.variables.items():
        counted = hints(name) & {"frequency", "cases"} or variable.content in ("abundance", "rank")
        if not variable.analysed or not variable.coding.numeric or counted or variable.declared.measure == "summary":
            continue
        distinct, counts = variable.column.tally(dropped)
        kept = ~np.isin(distinct, [code for code in variable.coding.missing if not isinstance(code, str)])
        distinct, counts = distinct[kept], counts[kept]
        codes = [0.0] * (name in unfilled) + suspect_codes(distinct, counts)
        codes = [code for code in codes if spell(code) not in variable.declared.labels]
        if codes:
            coded = np.isin(distinct, codes)
            low, high = (spell(float(f"{value:.6g}")) for value in distinct[~coded][[0, -1]])
            values = {"codes": [spell(code) for code in codes], "cells": int(counts[coded].sum())}
            question = Message("concerns.missing_code", name=name, low=low, high=high, **values)
            sure = beyond_doubt(codes, int(counts[coded].sum()), *distinct[~coded][[0, -1]])
            found.append((ed.MissingCodes(name, tuple(codes)), question, sure))
    if len(found) <= ONE_BY_ONE:
        yield from (concern_about("missing_code", edit.variable, text, [edit], sure) for edit, text, sure in found)
        return
    question = Message(
        "concerns.missing_codes",
        columns=len(found),
        names=some(edit.variable for edit, *_ in found),
        codes=some(dict.fromkeys(code for _, one, _ in found for code in one.values["codes"])),
        cells=sum(one.values["cells"] for _, one, _ in found),
    )
    yield concern_about("missing_code", None, question, [edit for edit, *_ in found], any(sure for *_, sure in found))


def _unfilled(dataset: Dataset) -> set[str]:
    """Demographic codes that are 0 in the same few rows."""
    coded = (each for each in dataset.having("describe") if each.aside == "demographic" and each.coding.numeric)
    zeros = {each.name: each.numbers() == 0 for each in coded if len(each.column.tally(dataset.totals)[0]) > 2}
    together = np.sum(list(zeros.values()), axis=0) >= TOGETHER
    return {name for name, own in zeros.items() if 0 < 2 * own.sum() < min(len(own), 3 * (own & together).sum())}


def ask_about_weights(dataset: Dataset) -> Iterator[Concern]:
    """A name raises the question. Only the values can make the answer yes."""
    if dataset.names("weight"):
        return
    rows, taken = dataset.kept_positions(), False
    for name, variable in dataset.variables.items():
        named = hints(name) & {"frequency", "cases", "sampling", "weight"}
        if not named or variable.type != "continuous" or not variable.coding.numeric or variable.column.words:
            continue
        values = variable.numbers()[rows]
        values = values[~np.isnan(values)]
        if (variable.numbers() < 0).any() or not values.any():
            continue
        whole, others = not (values % 1).any(), [other for other in dataset.having("define") if other.name != name]
        counted = whole and (
            is_cross_table(others, rows) or ("frequency" in named and has_distinct_patterns(others, rows))
        )
        # A weight that was worked out is seldom exactly 1, as a serving or a pack often is.
        worked_out = not whole and (values == 1).mean() < MEAN_WEIGHT and abs(values.mean() - 1) < MEAN_WEIGHT
        scaled = worked_out and bool(named & {"sampling", "weight"})
        plain = named & {"frequency", "sampling"} or (variable.role == "define" and len(name) <= PLAIN_NAME)
        if counted or scaled or plain:
            kind, accept = kind_of(variable, others, rows), (counted or scaled) and bool(others) and not taken
            taken = taken or accept
            key = f"concerns.weights_{kind}" if accept else "concerns.weights_doubtful"
            question = Message(
                key, name=name, low=float(values.min()), high=float(values.max()), total=float(values.sum())
            )
            yield concern_about("weights", name, question, [ed.SetWeights(name, kind)], accept)


def ask_about_sizes(dataset: Dataset) -> Iterator[Concern]:
    """Counts are divided by a size that the table holds. Their sum is only offered, since they may differ in unit."""
    rows = dataset.kept_positions()
    summarised = dataset.origin and isinstance(dataset.origin.edit, ed.Summarise)
    if summarised or any(isinstance(edit, ed.Divide) for edit in dataset.edits):
        return
    counts, by = find_size(dataset.measured(), dataset.having("describe"), rows)
    named = any(label.content != "id" for label in dataset.having("label")) or index_labels(dataset.table.cells[:1])
    if counts and (by or named):  # the parts of an animal follow its size too
        edit = ed.Divide(tuple(variable.name for variable in counts), by.name if by else None)
        with suppress(WizardError):  # a column already has the name
            divided = dataset.edit(edit)
            made = divided.variables[divided.derivations[-1].names[0]]
            at = rows[np.isfinite(made.numbers()[rows]).argmax()]
            example = {"label": dataset.row_labels(np.array([at]))[0], "value": counts[0].amounts()[at]}
            values = {"columns": len(counts), "by": by and by.label, "made": made.label, "ratio": made.numbers()[at]}
            question = Message(
                "concerns.per_head" if by else "concerns.shares", name=counts[0].label, **example, **values
            )
            yield concern_about("sizes", None, question, [edit], by is not None)


def ask_about_dummies(dataset: Dataset) -> Iterator[Concern]:
    edits, taken = [], set(dataset.variables)
    for names in dummy_sets(dataset.having("define"), dataset.kept_positions()):
        name = shared_stem(names).rstrip("_.:=- [(（：＿") or "/".join(names)
        while name in taken:
            name += "*"
        taken.add(name)
        edits.append(ed.CombineDummies(tuple(names), name))
    if len(edits) > ONE_BY_ONE:
        question = Message("concerns.dummy_sets", sets=len(edits), names=some(edit.name for edit in edits))
        yield concern_about("dummies", None, question, list(edits))
        return
    for edit in edits:
        question = Message("concerns.dummies", names=some(edit.variables), name=edit.name)
        yield concern_about("dummies", edit.name, question, [edit])


def ask_about_midnight(dataset: Dataset) -> Iterator[Concern]:
    """Times of day that run through midnight, and leave their longest gap at some other hour."""
    for variable in (each for each in dataset.measured() if each.column.unit == CLOCK):
        times = variable.column.tally(dataset.totals)[0]
        hours = times if times[-1] <= 24 else times / 60
        gaps, at_midnight = np.diff(hours), hours[0] + 24 - hours[-1]
        if hours[0] >= 0 and 0 <= at_midnight < NIGHT_GAP and gaps.max(initial=0) > 2 * NIGHT_GAP:
            edit = ed.PastMidnight(variable.name, float(np.round(hours[gaps.argmax()] + gaps.max() / 2)))
            yield concern_about("midnight", variable.name, Message("concerns.midnight", name=variable.name), [edit])


def ask_about_skews(dataset: Dataset) -> Iterator[Concern]:
    rows, skews = dataset.kept_positions(), {}
    for variable in dataset.measured():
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
            yield concern_about(
                "skew", about, question, [ed.TakeLog(name, skews[name].shift) for name in group], accept
            )
