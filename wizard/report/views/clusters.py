"""The clusters: the answer in five lines, and what each one is like."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from engines.follow_up.profiles import Profiles, Trait, distinctive
from engines.trust.projection import project
from wizard.analysis.methods import METHODS
from wizard.analysis.solution import Solution
from wizard.analysis.state import State
from wizard.analysis.walk import fact
from wizard.locales import Message, printable
from wizard.report.blocks import Block, Bullets, Cell, Heatmap, Paragraph, Profile, Scatter, Table, Tone
from wizard.report.views.writer import Writer, count, decimals, interval, numbers, share, variable_label

TONES: dict[str | None, Tone] = {"solid": "good", "tentative": "caution", "weak": "bad", None: "plain"}
MOST_LISTED_SIZES = 8
MOST_LISTED_MEMBERS = 200
MOST_DRAWN_VARIABLES = 30
MOST_DRAWN_LEVELS = 130
MOST_TABULATED_VARIABLES = 300


def headline(state: State, w: Writer) -> list[Paragraph]:
    """The answer in five plain lines."""
    solution, prepared, plain = state.solution, state.prepared, Writer(w.language)
    total, variables = solution.sizes.sum(), prepared.p + len(prepared.n_levels)
    method = METHODS[solution.fit.method].title
    how = plain.paragraph("line_method" if variables else "line_matrix", method=method, variables=variables)
    untested = fact(state, "tested") is False
    if solution.k == 1:
        why = "by_choice" if state.chosen.fixed else "untested" if untested else "group"
        found = w.paragraph(f"line_one_{why}", rows=prepared.size)
        sizes = w.paragraph("line_by_degree" if why == "group" else "line_groups_unknown")
        traits = w.paragraph("line_no_split")
    else:
        why = ("untested" if untested else "segmented") if state.chosen.whole else str(state.finding)
        found = plain.paragraph(f"line_{why}", rows=prepared.size, k=solution.k)
        each = [Message("results.size", rows=round(size), share=size / total) for size in solution.sizes]
        sizes = w.paragraph("line_sizes", sizes=each)
        if solution.k > MOST_LISTED_SIZES:
            sizes = w.paragraph("line_size_range", largest=each[0], smallest=each[-1])
        names = _telling_variables(state)[:3]
        traits = w.paragraph("line_traits", names=names) if names else w.paragraph("line_members")
    if left_out := sum(map(len, prepared.encoded.left_out.values())):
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
    if state.solution.k > 1:
        yield from _cluster_table(state, w, w("each_cluster"), state.solution, state.profiles, w.clusters(state))


def _cluster_table(
    state: State, w: Writer, title: str, solution: Solution, profiles: Profiles, names: list[str]
) -> Iterator[Block]:
    encoded, total = state.prepared.encoded, solution.sizes.sum()
    described = bool(encoded.continuous_names or encoded.categorical_names)
    rows: list[list[Cell]] = [
        [name, count(size), share(size / total), *[sentence] * described]
        for name, size, sentence in zip(names, solution.sizes, descriptions(state, w, profiles), strict=True)
    ]
    yield Table(title, w.header("cluster", "rows", "share", *["traits"] * described), rows)
    dataset = state.dataset
    if encoded.n_used <= MOST_LISTED_MEMBERS and (state.candidates.grown or dataset.names("label")):
        members = [dataset.row_labels(encoded.rows[solution.labels == c]) for c in range(solution.k)]
        lists = [w.paragraph("members_of", name=name, members=rows) for name, rows in zip(names, members, strict=True)]
        yield Bullets(w("members"), lists)


def descriptions(state: State, w: Writer, profiles: Profiles) -> list[str]:
    """What sets each cluster apart, in words."""
    return [
        w.sentences([_trait(state, w, trait, profiles) for trait in traits]) or w("trait_none")
        for traits in distinctive(profiles)
    ]


def _trait(state: State, w: Writer, trait: Trait, profiles: Profiles) -> str:
    encoded, way = state.prepared.encoded, "high" if trait.size > 0 else "low"
    if trait.level is not None:
        name, level = encoded.categorical_names[trait.variable], encoded.levels[trait.variable][trait.level]
        return w(f"trait_level_{way}", name=name, level=level, value=trait.value, others=trait.others)
    name = continuous_labels(state)[trait.variable]
    value, others = numbers((trait.value, trait.others), decimals(profiles.overall.continuous[trait.variable].sd[0]))
    return w(f"trait_mean_{way}", name=name, value=value.text, others=others.text)


def continuous_labels(state: State) -> list[str]:
    variables = state.dataset.variables
    names = state.prepared.encoded.continuous_names
    return [variable_label(variables[name]) for name in names]


def _telling_variables(state: State) -> list[str]:
    encoded = state.prepared.encoded
    traits = sorted((t for each in distinctive(state.profiles) for t in each), key=lambda t: -abs(t.size))
    names = ((encoded.continuous_names if t.level is None else encoded.categorical_names)[t.variable] for t in traits)
    return list(dict.fromkeys(names))


def profiles(state: State, w: Writer) -> Iterator[Block]:
    found, clusters = state.profiles, w.clusters(state)
    if found.clusters.continuous:
        yield from _means(state, w, found, clusters)
    if found.clusters.shares:
        yield from _shares(state, w, found, clusters)
    if len(clusters) > 1:
        yield w.paragraph("no_p_values", "aside")
    yield from picture(state, w, state.solution.labels, clusters)


def _widest(spreads: list[float], most: int) -> list[int]:
    return sorted(np.argsort(-np.nan_to_num(spreads), kind="stable")[:most].tolist())


def _means(state: State, w: Writer, found: Profiles, clusters: list[str]) -> Iterator[Block]:
    names, each = continuous_labels(state), found.clusters.continuous
    centre = np.array([overall.mean.value[0] for overall in found.overall.continuous])
    scale = np.array([overall.sd[0] or np.nan for overall in found.overall.continuous])
    means, low, high = (
        (np.array([getattr(moments.mean, part) for moments in each]).T - centre) / scale
        for part in ("value", "low", "high")
    )
    spreads = np.ptp(np.nan_to_num(means), axis=0).tolist()
    if len(clusters) > 1:
        drawn = _widest(spreads, MOST_DRAWN_VARIABLES)
        parts = (values[:, drawn].tolist() for values in (means, low, high))
        yield Profile(w("profile_plot"), w("profile_axis"), [names[j] for j in drawn], clusters, *parts)
        yield w.paragraph("profile_explained", "aside")
    listed = _widest(spreads, MOST_TABULATED_VARIABLES)
    forms = {j: decimals(scale[j]) for j in listed}
    rows: list[list[Cell]] = [[names[j], *numbers([*each[j].mean.value, centre[j]], forms[j])] for j in listed]
    yield Table(w("means"), [w("column_variable"), *clusters, w("column_overall")], rows)
    rows = [[names[j], *numbers([*each[j].sd, scale[j]], forms[j])] for j in listed]
    yield Table(w("deviations"), [w("column_variable"), *clusters, w("column_overall")], rows)
    rows = [[names[j], *map(interval, each[j].mean.low, each[j].mean.high, repeat(forms[j]))] for j in listed]
    yield Table(w("mean_intervals"), [w("column_variable"), *clusters], rows)
    if len(names) > MOST_DRAWN_VARIABLES:
        yield w.paragraph("widest_only", "aside", drawn=MOST_DRAWN_VARIABLES, listed=len(listed), all=len(names))


def _shares(state: State, w: Writer, found: Profiles, clusters: list[str]) -> Iterator[Block]:
    encoded, each = state.prepared.encoded, found.clusters.shares
    spreads = [float(np.ptp(np.nan_to_num(item.value), axis=0).sum()) for item in each]
    typical = np.mean([len(levels) for levels in encoded.levels])
    drawn = _widest(spreads, max(1, int(MOST_DRAWN_LEVELS / typical)))
    listed = _widest(spreads, MOST_TABULATED_VARIABLES)

    def label(j: int, level: int) -> tuple[str, str]:
        return printable(encoded.categorical_names[j]), printable(encoded.levels[j][level])

    cells = [(j, level) for j in drawn for level in range(len(encoded.levels[j]))][: 2 * MOST_DRAWN_LEVELS]
    yield Heatmap(
        w("heatmap"), [label(*cell) for cell in cells], clusters, [each[j].value[:, v].tolist() for j, v in cells]
    )
    yield w.paragraph("heatmap_explained", "aside")
    rows: list[list[Cell]] = []
    for j in listed:
        for level in range(len(encoded.levels[j])):
            row: list[Cell] = [*label(j, level)]
            for value, low, high in zip(
                *(part[:, level] for part in (each[j].value, each[j].low, each[j].high)), strict=True
            ):
                row += [share(value), interval(low, high, ".0%")]
            rows.append([*row, share(found.overall.shares[j].value[0, level])])
    header = [*w.header("variable", "level"), *(text for name in clusters for text in (name, w("column_interval")))]
    yield Table(w("shares"), [*header, w("column_overall")], rows)
    if len(drawn) < len(each):
        yield w.paragraph("widest_only", "aside", drawn=len(drawn), listed=len(listed), all=len(each))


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
