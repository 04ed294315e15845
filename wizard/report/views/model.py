"""A mixture as a paper reports it: the sample, the estimates with their errors, and the classification."""

from collections.abc import Iterator

import numpy as np

from engines.core.estimates import Estimates, ratio
from engines.follow_up.three_step import assigned_by_true
from engines.mixture.inference import Inference
from wizard.analysis.state import State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Paragraph, Profile, Table
from wizard.report.views.writer import Writer, count, decimals, interval, numbers, share, variable_label, weighted

MOST_DRAWN = 30
MOST_VARIABLES = 300


def sample(state: State, w: Writer) -> Iterator[Block]:
    found, table = state.portrayal, state.prepared
    rows: list[list[Cell]] = []
    for column in (*found.defining[:MOST_VARIABLES], *found.describing[:MOST_VARIABLES]):
        name, base = printable(column.variable.label), column.answering[-1]
        if column.answers:
            levels = column.variable.levels
            counts = table.counts(column.variable.codes()[table.encoded.rows] + 1, len(levels) + 1)[1:]
            for level in np.flatnonzero(counts):
                part = share(column.answers.shares[-1, level])
                rows.append([name, printable(levels[level]), count(counts[level]), part, "", ""])
        elif column.amounts:
            sd = column.amounts.sd * np.sqrt(ratio(base, base - 1))
            rows.append([name, "", count(base), "", *numbers((column.amounts.mean[-1], sd), decimals(float(sd)))])
        if missing := round(table.size - base):
            rows.append([name, w("column_missing"), count(missing), "", "", ""])
    header = [*w.header("variable", "level"), "n", *(weighted(state, each, w) for each in ("%", "M", "SD"))]
    yield Table(w("sample_table", rows=table.size), header, rows)


def model(state: State, w: Writer) -> Iterator[Block]:
    classes, plain = state.solution, w.plain
    found = need(classes.fit.inference(state.task), "model")
    names, sizes = [plain("class", number=c + 1) for c in range(classes.model_k)], classes.class_sizes
    counts = state.prepared.counts(classes.classes, classes.model_k)
    rows: list[list[Cell]] = [
        [
            name,
            share(found.shares.value[c]),
            share(found.shares.se[c]),
            interval(found.shares.low[c], found.shares.high[c], ".1%"),
            count(counts[c]),
            share(sizes[c] / sizes.sum()),
        ]
        for c, name in enumerate(names)
    ]
    header = plain.header("class", "model_share", "se", "interval", "assigned")
    yield Table(plain("class_sizes"), [*header, weighted(state, plain("column_assigned_share"), plain)], rows)
    notes = [plain("class_sizes_explained"), plain("errors_sandwich" if found.rows else "errors_not_computed")]
    yield Paragraph(plain.sentences(notes), "aside")
    if state.task.for_a_paper:
        yield from _items(state, found, names, plain)
        yield from _means(state, found, names, plain)
        yield from _classification(state, names, plain)


def _items(state: State, found: Inference, names: list[str], w: Writer) -> Iterator[Block]:
    """A yes-or-no item takes one row."""
    encoded, columns = state.prepared.encoded, {each.variable.name: each for each in state.portrayal.defining}
    lines = []
    for name, levels, each in zip(encoded.categorical_names, encoded.levels, found.items, strict=True):
        yes = columns[name].yes
        for level in range(len(levels)) if len(levels) > 2 else [1 if yes is None else yes]:
            lines.append((printable(columns[name].variable.label), printable(levels[level]), _column(each, level)))
    if lines:
        yield _estimates(w("model_items"), lines, [".3f"] * len(lines), names, w)
        yield w.paragraph("model_items_explained", "aside")
        yield _plot(
            w("model_items_plot"), w("probability"), [(f"{name}: {level}", each) for name, level, each in lines], names
        )


def _means(state: State, found: Inference, names: list[str], w: Writer) -> Iterator[Block]:
    labels = [variable_label(state.dataset.variables[name]) for name in state.prepared.encoded.continuous_names]
    scaling, lines = (
        state.prepared.rows.columns.scaling,
        [(label, "", _column(found.means, j)) for j, label in enumerate(labels)],
    )
    if lines:
        yield _estimates(w("model_means"), lines, [decimals(scale / 10) for scale in scaling.scale], names, w)
        variances = [(label, "", _column(found.variances, j)) for j, label in enumerate(labels)]
        yield _estimates(w("model_variances"), variances, [decimals(each**2 / 10) for each in scaling.scale], names, w)
        standard = [
            (label, Estimates(*((part - centre) / scale for part in (each.value, each.se, each.low, each.high))))
            for (label, _, each), centre, scale in zip(lines, scaling.centre, scaling.scale, strict=True)
        ]
        yield _plot(w("model_means_plot"), w("profile_axis"), standard, names)


def _column(found: Estimates, at: int) -> Estimates:
    return Estimates(found.value[:, at], found.se[:, at], found.low[:, at], found.high[:, at])


def _estimates(
    title: str, lines: list[tuple[str, str, Estimates]], forms: list[str], names: list[str], w: Writer
) -> Table:
    rows: list[list[Cell]] = [
        [name, level, *(cell for pair in zip(each.value, each.se, strict=True) for cell in numbers(pair, form))]
        for (name, level, each), form in zip(lines, forms, strict=True)
    ]
    return Table(title, [*w.header("variable", "level"), *(text for name in names for text in (name, "SE"))], rows)


def _plot(title: str, axis: str, lines: list[tuple[str, Estimates]], names: list[str]) -> Profile:
    lines = [
        lines[at] for at in sorted(np.argsort([-np.ptp(each.value) for _, each in lines], kind="stable")[:MOST_DRAWN])
    ]
    parts = (np.transpose([getattr(each, part) for _, each in lines]).tolist() for part in ("value", "low", "high"))
    return Profile(title, axis, [label for label, _ in lines], names, *parts)


def _classification(state: State, names: list[str], w: Writer) -> Iterator[Block]:
    membership, weights = need(state.solution.class_membership, "membership"), state.prepared.encoded.weights
    if len(names) > 1:
        table = assigned_by_true(membership, np.ones(len(membership)) if weights is None else weights)
        rows: list[list[Cell]] = [
            [name, *numbers(ratio(row, row.sum()), ".3f")] for name, row in zip(names, table, strict=True)
        ]
        yield Table(w("classification_table"), [w("column_assigned_to"), *names], rows)
