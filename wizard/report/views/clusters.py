"""The clusters: the answer in five lines, and what each one is like."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from engines.trust.projection import project
from wizard.analysis.fitted import Fitted
from wizard.analysis.methods import METHODS
from wizard.analysis.methods.base import unused_items
from wizard.analysis.state import State
from wizard.analysis.traits import telling
from wizard.analysis.walk import fact
from wizard.locales import Message, printable
from wizard.report.blocks import Block, Bullets, Cell, Heatmap, Paragraph, Profile, Scatter, Sizes, Table, Tone
from wizard.report.views.cards import cards, counted, size_of
from wizard.report.views.naming import titles
from wizard.report.views.notices import unassigned_rows
from wizard.report.views.writer import Writer, decimals, numbers, variable_label, weighted

TONES: dict[str | None, Tone] = {"solid": "good", "tentative": "caution", "weak": "bad", None: "plain"}
MOST_LISTED_SIZES, TELLING_VARIABLES = 8, 3
MOST_DRAWN_VARIABLES = 30
MOST_DRAWN_LEVELS = 130
MOST_TABULATED_VARIABLES = 300


def headline(state: State, w: Writer) -> list[Paragraph]:
    """The answer in five plain lines."""
    solution, prepared, plain = state.solution, state.prepared, w.plain
    rows, variables = counted(state.portrayal, prepared.size), prepared.p + len(prepared.n_levels)
    variables -= len(unused_items(prepared, solution.fit.space))
    method = METHODS[solution.fit.entry].title
    how = plain.paragraph("line_method" if variables else "line_matrix", method=method, variables=variables)
    untested = fact(state, "tested") is False
    if solution.k == 1:
        fixed, one = state.chosen.fixed, state.finding == "continuum" and not untested
        found = w.paragraph(
            "line_one_by_choice"
            if fixed
            else "line_one_group"
            if one
            else "line_one_untested"
            if untested
            else "line_one_class",
            rows=rows,
        )
        sizes = w.paragraph("line_by_degree" if one and not fixed else "line_groups_unknown")
        traits = w.paragraph("line_no_split")
    else:
        if w.of_segments:
            found = plain.paragraph("line_untested" if untested else "line_segmented", rows=rows, k=solution.k)
        else:
            found = plain.paragraph(
                "line_untested_cut" if untested else f"line_{state.finding}", rows=rows, k=solution.k
            )
        each = [size_of(state.portrayal, c) for c in range(solution.k)]
        sizes = w.paragraph("line_sizes", sizes=each)
        if solution.k > MOST_LISTED_SIZES:
            sizes = w.paragraph("line_size_range", largest=each[0], smallest=each[-1])
        columns = telling(state.portrayal.defining)[:TELLING_VARIABLES]
        names = [Message("results.quoted", name=column.variable.label) for column in columns]
        traits = w.paragraph("line_traits", names=names) if names else w.paragraph("line_members")
    if left_out := unassigned_rows(state):
        how = Paragraph(w.sentences([how.text, w("line_left_out", rows=left_out)]))
    return [found, sizes, traits, how, verdict(state, plain)]


def verdict_line(state: State, w: Writer) -> str:
    """With its first reason."""
    if not state.verdict:
        return w("line_unchecked")
    reason = next(remark.text for remark in state.remarks if remark.trust == state.verdict)
    return w(f"line_{state.verdict}", reason=reason)


def verdict(state: State, w: Writer) -> Paragraph:
    """With its first reason, and the sentences that close it."""
    if not state.verdict:
        return Paragraph(verdict_line(state, w))
    closing = [w.text(remark.text) for remark in state.remarks if remark.closing]
    return Paragraph(w.sentences([verdict_line(state, w), *closing]), TONES[state.verdict])


def summary(state: State, w: Writer) -> Iterator[Block]:
    yield Bullets("", headline(state, w))
    found, sizes, names = state.portrayal, state.solution.sizes, titles(state, w)
    if len(sizes) > 1:
        texts = [w.text(size_of(found, c)) for c in range(len(sizes))]
        yield Sizes(w("size_chart"), names, (sizes / sizes.sum()).tolist(), texts)
        yield cards(state, w)
        yield from _profile_plot(state, names, w)


def _profile_plot(state: State, names: list[str], w: Writer) -> Iterator[Block]:
    """A category is drawn by its level that differs most."""
    columns = state.portrayal.defining
    if not columns:
        return
    drawn = [columns[j] for j in _widest([column.between for column in columns], MOST_DRAWN_VARIABLES)]
    labels = []
    for column in drawn:
        level, label = column.standing[0], column.variable.label
        quoted = level is not None and column.yes is None
        labels.append(printable(f"{label}: {column.variable.levels[level or 0]}" if quoted else label))
    means = np.array([column.standing[1] for column in drawn]).T
    none = np.full(means.shape, np.nan).tolist()
    yield Profile(weighted(state, w("profile_plot"), w), w("profile_axis"), labels, names, means.tolist(), none, none)
    notes = [w("profile_explained")] + [w("most_telling", drawn=len(drawn), all=len(columns))] * (
        len(drawn) < len(columns)
    )
    yield Paragraph(w.sentences(notes), "aside")


def continuous_labels(state: State) -> list[str]:
    variables = state.dataset.variables
    names = state.prepared.encoded.continuous_names
    return [variable_label(variables[name]) for name in names]


def profiles(state: State, w: Writer) -> Iterator[Block]:
    found, clusters = state.portrayal.fitted, titles(state, w)
    if state.prepared.p:
        yield from _means(state, w, found, clusters)
    if found.shares and not state.task.for_a_paper:
        yield _shares(state, w, found, clusters)
    notes = [w(f"fitted_{found.source}")] + [w("no_p_values")] * (len(clusters) > 1)
    yield Paragraph(w.sentences(notes), "aside")
    yield from picture(state, w, state.solution.labels, clusters)


def _widest(spreads: list[float], most: int) -> list[int]:
    return sorted(np.argsort(-np.nan_to_num(spreads), kind="stable")[:most].tolist())


def _means(state: State, w: Writer, found: Fitted, clusters: list[str]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    variables = zip(continuous_labels(state), found.means.T, found.sds.T, found.overall.continuous, strict=True)
    for name, means, sds, overall in islice(variables, MOST_TABULATED_VARIABLES):
        form = decimals(overall.sd[0])
        rows.append([name, w("row_mean"), *numbers([*overall.mean.value, *means], form)])
        rows.append([name, w("row_sd"), *numbers([*overall.sd, *sds], form)])
    yield Table(weighted(state, w("means"), w), [w("column_variable"), "", w("column_total"), *clusters], rows)
    if state.prepared.p > MOST_TABULATED_VARIABLES:
        yield w.paragraph("first_variables", "aside", shown=MOST_TABULATED_VARIABLES, all=state.prepared.p)


def _shares(state: State, w: Writer, found: Fitted, clusters: list[str]) -> Heatmap:
    encoded, each = state.prepared.encoded, found.shares
    spreads = [float(np.ptp(np.nan_to_num(item), axis=0).sum()) for item in each]
    drawn = _widest(spreads, max(1, int(MOST_DRAWN_LEVELS / np.mean([len(levels) for levels in encoded.levels]))))
    names = [printable(state.dataset.variables[name].label) for name in encoded.categorical_names]
    cells = [(j, level) for j in drawn for level in range(len(encoded.levels[j]))][: 2 * MOST_DRAWN_LEVELS]
    labels = [(names[j], printable(encoded.levels[j][level])) for j, level in cells]
    return Heatmap(
        weighted(state, w("heatmap"), w), labels, clusters, [each[j][:, level].tolist() for j, level in cells]
    )


def picture(state: State, w: Writer, labels: np.ndarray, clusters: list[str]) -> Iterator[Block]:
    prepared = state.prepared
    encoded = prepared.encoded
    found = project(prepared.scaled, encoded.codes, labels, weights=encoded.weights, seed=state.seed)
    if found is None:
        return
    points, axes = found.coordinates.copy(), [w(f"axis_{found.axes}", number=n) for n in (1, 2)]
    if found.axes in ("variable", "variables"):
        points[:, : prepared.p] = encoded.continuous[found.index]
        axes[: prepared.p] = continuous_labels(state)
    seen = np.isfinite(points).all(axis=1)
    x, y = points[seen].T.tolist()
    yield Scatter(w("picture"), axes[0], axes[1], x, y, labels[found.index[seen]].tolist(), clusters)
    if found.axes in ("discriminant", "principal") and len(clusters) > 1:
        yield w.paragraph(f"picture_{found.axes}", "aside", rows=min(len(x), state.prepared.size))
