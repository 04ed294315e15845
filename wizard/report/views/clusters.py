"""The clusters: the answer in five lines, and what each one is like."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from engines.follow_up.profiles import Profiles
from engines.follow_up.tabulation import Amounts
from engines.trust.projection import project
from wizard.analysis.methods import METHODS
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.state import State
from wizard.analysis.walk import fact
from wizard.locales import Message, printable
from wizard.report.blocks import Block, Bullets, Cell, Heatmap, Paragraph, Profile, Scatter, Sizes, Table, Tone
from wizard.report.views.cards import cards, counted, size_of
from wizard.report.views.naming import affirmed, titles
from wizard.report.views.notices import excluded
from wizard.report.views.writer import Writer, decimals, numbers, variable_label

TONES: dict[str | None, Tone] = {"solid": "good", "tentative": "caution", "weak": "bad", None: "plain"}
MOST_LISTED_SIZES = 8
MOST_DRAWN_VARIABLES = 30
MOST_DRAWN_LEVELS = 130
MOST_TABULATED_VARIABLES = 300


def headline(state: State, w: Writer) -> list[Paragraph]:
    """The answer in five plain lines."""
    solution, prepared, plain = state.solution, state.prepared, Writer(w.language)
    rows, variables = counted(state.portrayal, prepared.size), prepared.p + len(prepared.n_levels)
    method = METHODS[solution.fit.method].title
    how = plain.paragraph("line_method" if variables else "line_matrix", method=method, variables=variables)
    untested = fact(state, "tested") is False
    if solution.k == 1:
        why = "by_choice" if state.chosen.fixed else "untested" if untested else "group"
        found = w.paragraph(f"line_one_{why}", rows=rows)
        sizes = w.paragraph("line_by_degree" if why == "group" else "line_groups_unknown")
        traits = w.paragraph("line_no_split")
    else:
        why = ("untested" if untested else "segmented") if state.chosen.whole else str(state.finding)
        found = plain.paragraph(f"line_{why}", rows=rows, k=solution.k)
        each = [size_of(state.portrayal, c) for c in range(solution.k)]
        sizes = w.paragraph("line_sizes", sizes=each)
        if solution.k > MOST_LISTED_SIZES:
            sizes = w.paragraph("line_size_range", largest=each[0], smallest=each[-1])
        names = _telling_variables(state.portrayal)[:3]
        traits = w.paragraph("line_traits", names=names) if names else w.paragraph("line_members")
    if left_out := sum(map(len, excluded(state).values())):
        how = Paragraph(w.sentences([how.text, w("line_left_out", rows=left_out)]))
    reason = next((remark.text for remark in state.remarks if remark.trust == state.verdict), None)
    trust = w.paragraph("line_unchecked")
    if state.verdict == "solid":
        trust = w.paragraph("line_solid", "good", checks=fact(state, "checks_passed"))
    elif reason and state.verdict:
        trust = w.paragraph(f"line_{state.verdict}", TONES[state.verdict], reason=reason)
    return [found, sizes, traits, how, trust]


def summary(state: State, w: Writer) -> Iterator[Block]:
    yield Bullets("", headline(state, w))
    found, sizes, names = state.portrayal, state.solution.sizes, titles(state, w)
    if len(sizes) > 1:
        texts = [w.text(size_of(found, c)) for c in range(len(sizes))]
        yield Sizes(w("size_chart"), names, (sizes / sizes.sum()).tolist(), texts)
        yield cards(state, w)
        yield from _profile_plot(found, names, w)


def _profile_plot(found: Portrayal, names: list[str], w: Writer) -> Iterator[Block]:
    """A category is drawn by its level that differs most."""
    labels, lines = [], []
    for column in found.defining:
        label = printable(column.variable.label)
        if isinstance(main := column.main, Amounts):
            line = (main.even_mean[:-1] - main.even_mean[-1]) / (main.even_sd or np.nan)
        else:
            gaps, level = main.shares[:-1] - main.shares[-1], affirmed(column)
            if level is None:
                level = int(np.nan_to_num(gaps).max(axis=0).argmax())
                label += f": {printable(column.variable.levels[level])}"
            line = gaps[:, level] / (np.sqrt(main.shares[-1, level] * (1 - main.shares[-1, level])) or np.nan)
        labels.append(label)
        lines.append(line)
    if not lines:
        return
    drawn = _widest([np.nan_to_num(line) ** 2 @ found.solution.sizes for line in lines], MOST_DRAWN_VARIABLES)
    means = np.array(lines)[drawn].T
    none = np.full(means.shape, np.nan).tolist()
    yield Profile(w("profile_plot"), w("profile_axis"), [labels[j] for j in drawn], names, means.tolist(), none, none)
    notes = [w("profile_explained")] + [w("most_telling", drawn=len(drawn), all=len(lines))] * (len(drawn) < len(lines))
    yield Paragraph(w.sentences(notes), "aside")


def continuous_labels(state: State) -> list[str]:
    variables = state.dataset.variables
    names = state.prepared.encoded.continuous_names
    return [variable_label(variables[name]) for name in names]


def _telling_variables(found: Portrayal) -> list[Message]:
    traits = sorted((t for each in found.traits for t in each if t.notable), key=lambda t: -round(abs(t.size), 9))
    labels = dict.fromkeys(found.defining[trait.variable].variable.label for trait in traits)
    return [Message("results.quoted", name=label) for label in labels]


def profiles(state: State, w: Writer) -> Iterator[Block]:
    found, clusters = state.profiles, titles(state, w)
    if found.clusters.continuous:
        yield from _means(state, w, found, clusters)
    if found.clusters.shares and not state.task.for_a_paper:
        yield _shares(state, w, found, clusters)
    if len(clusters) > 1:
        notes = [w("by_membership")] * (state.solution.membership is not None)
        yield Paragraph(w.sentences([*notes, w("no_p_values")]), "aside")
    yield from picture(state, w, state.solution.labels, clusters)


def _widest(spreads: list[float], most: int) -> list[int]:
    return sorted(np.argsort(-np.nan_to_num(spreads), kind="stable")[:most].tolist())


def _means(state: State, w: Writer, found: Profiles, clusters: list[str]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    variables = zip(continuous_labels(state), found.clusters.continuous, found.overall.continuous, strict=True)
    for name, each, overall in islice(variables, MOST_TABULATED_VARIABLES):
        form = decimals(overall.sd[0])
        rows.append([name, w("row_mean"), *numbers([*overall.mean.value, *each.mean.value], form)])
        rows.append([name, w("row_sd"), *numbers([*overall.sd, *each.sd], form)])
    yield Table(w("means"), [w("column_variable"), "", w("column_total"), *clusters], rows)
    if state.prepared.p > MOST_TABULATED_VARIABLES:
        yield w.paragraph("first_variables", "aside", shown=MOST_TABULATED_VARIABLES, all=state.prepared.p)


def _shares(state: State, w: Writer, found: Profiles, clusters: list[str]) -> Heatmap:
    encoded, each = state.prepared.encoded, found.clusters.shares
    spreads = [float(np.ptp(np.nan_to_num(item.value), axis=0).sum()) for item in each]
    drawn = _widest(spreads, max(1, int(MOST_DRAWN_LEVELS / np.mean([len(levels) for levels in encoded.levels]))))
    names = [printable(state.dataset.variables[name].label) for name in encoded.categorical_names]
    cells = [(j, level) for j in drawn for level in range(len(encoded.levels[j]))][: 2 * MOST_DRAWN_LEVELS]
    labels = [(names[j], printable(encoded.levels[j][level])) for j, level in cells]
    return Heatmap(w("heatmap"), labels, clusters, [each[j].value[:, level].tolist() for j, level in cells])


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
        yield w.paragraph(f"picture_{found.axes}", "aside", rows=len(x))
