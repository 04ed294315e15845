"""Dendrograms, of rows and of variables, and the history of the merges."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.hierarchical.history import supported
from engines.hierarchical.tree import cut, lay_out
from wizard.analysis.solution import by_size
from wizard.analysis.state import State, need
from wizard.data.table import some
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Curve, Dendrogram, Line, Link, Paragraph, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, decimals, number, share

MOST_LEAVES = 100
HISTORY_ROWS = 15
RECURS = 0.75


def tree(state: State, w: Writer) -> Iterator[Block]:
    grown = state.grown.tree
    drawn = dendrogram(state, w)
    yield drawn
    partial = [w("leaves_explained", leaves=len(drawn.leaves))] * (len(drawn.leaves) < grown.n)
    yield Paragraph(w.sentences([w("dendrogram_explained"), *partial]), "aside")
    scaled = "standardised" if state.prepared.standardize else "raw"
    distance = w(
        f"metric_{grown.metric}_{scaled}" if grown.metric not in ("gower", "given") else f"metric_{grown.metric}"
    )
    yield w.paragraph(
        f"convention_{grown.convention}", "aside", linkage=w(f"linkage_{grown.linkage}"), distance=distance
    )
    if grown.unconnected:
        yield w.paragraph("unconnected", "caution", parts=grown.unconnected + 1)


def dendrogram(state: State, w: Writer, most_leaves: int = MOST_LEAVES) -> Dendrogram:
    """The tree of rows, coloured by the solution or else by the present cut."""
    grown, prepared, dataset = (
        state.grown.tree,
        state.prepared,
        state.dataset,
    )
    k = state.candidates.threshold.k if state.candidates.threshold else 1
    if state.result and state.result is state.chosen.classes:
        labels, names = state.solution.labels, titles(state, w)
    else:
        labels = by_size(prepared, cut(grown, k), k)[0]
        names = [w("class" if state.result else "cluster", number=c + 1) for c in range(k)]

    def name(rows: Ints) -> str:
        first = printable(dataset.row_labels(prepared.encoded.rows[rows[:1]])[0])
        return first if len(rows) == 1 else w("and_more", first=first, more=len(rows) - 1)

    leaves, links = _branches(grown.merges, labels, name, most_leaves)
    height = state.candidates.threshold.height if state.candidates.threshold else None
    return Dendrogram(w("dendrogram"), w(f"height_{grown.height_scale}"), leaves, links, names, height)


def _branches(
    merges: Floats, labels: Ints, name: Callable[[Ints], str], most_leaves: int
) -> tuple[list[tuple[str, int]], list[Link]]:
    """The top of a tree in SciPy's form, down to `most_leaves` branches."""
    n, layout = len(merges) + 1, lay_out(merges)
    first = max(n - max(most_leaves, 2), 0)
    starts = np.sort(np.r_[0, layout.splits[first:]])
    leaves = []
    for rows in np.split(layout.order, starts[1:]):
        leaves.append((name(rows), int(labels[rows[0]]) if np.ptp(labels[rows]) == 0 else -1))
    links: list[Link] = []
    for merge in range(first, n - 1):
        ends = []
        for child, start in zip(
            merges[merge, :2].astype(int), (layout.starts[merge], layout.splits[merge]), strict=True
        ):
            if child >= n + first:
                link = links[child - n - first]
                ends.append(
                    (sum(link.positions) / 2, link.height, link.clusters[0] if len(set(link.clusters)) == 1 else -1)
                )
            else:
                leaf = int(np.searchsorted(starts, start))
                ends.append((float(leaf), 0.0, leaves[leaf][1]))
        (a, a_height, a_cluster), (b, b_height, b_cluster) = ends
        links.append(Link((a, b), (a_height, b_height), float(merges[merge, 2]), (a_cluster, b_cluster)))
    return leaves, links


def history(state: State, w: Writer) -> Iterator[Block]:
    merges, grown = state.grown.history, state.grown.tree
    speaks_for = supported(merges, state.settings["max_k"])
    readings = [w(f"supports_{name}", k=k) for name, k in speaks_for.items() if k]
    yield w.paragraph("plain", text=w.sentences([*readings, w("supports_explained")]))
    ks = range(1, min(HISTORY_ROWS, grown.n - 1) + 1)
    forms = {name: decimals(np.median(getattr(merges, name)[-len(ks) :])) for name in ("height", "normalised")}
    rows: list[list[Cell]] = []
    for k in ks:
        at = merges.at(k)
        rows.append(
            [
                count(k),
                " + ".join(_joined(state, int(node)) for node in merges.joined[-k]),
                count(at["freq"]),
                *(number(at[name], form) for name, form in forms.items()),
                number(at["sprsq"], ".4f"),
                *(number(at[name], ".3f") for name in ("rsq", "ersq")),
                number(at["ccc"], ".2f"),
                *(number(at[name], ",.1f") for name in ("psf", "pst2")),
            ]
        )
    header = ["k", *w.header("joined", "rows", "height", "normalised", "sprsq"), "R²", *w.header("ersq"), "CCC"]
    marked = (
        state.candidates.threshold.k - 1 if state.candidates.threshold and state.candidates.threshold.k in ks else None
    )
    yield Table(w("history_table"), header + w.header("psf", "pst2"), rows, marked)
    yield w.paragraph("history_explained", "aside")
    for name, title in (("ccc", "CCC"), ("psf", w("column_psf")), ("pst2", w("column_pst2"))):
        if lines := _lines(merges, ks, {name: title}):
            yield Curve(w(f"curve_{name}"), w("k_axis"), title, lines, mark=speaks_for[name], mark_label=w("supported"))
    if lines := _lines(merges, ks, {"rsq": "R²", "ersq": w("column_ersq"), "sprsq": w("column_sprsq")}):
        yield Curve(w("curve_rsq"), w("k_axis"), "R²", lines)
    if state.found.recurrence and state.solution.k > 1:
        yield _recurrence(state, w, state.found.recurrence)
        yield w.paragraph("recurrence_explained", "aside", least=RECURS)


def _lines(merges: object, ks: Sequence[int], titles: dict[str, str]) -> list[Line]:
    lines = []
    for name, title in titles.items():
        points = {k: float(value) for k in ks if np.isfinite(value := getattr(merges, name)[-k])}
        lines += [Line(title, list(points), list(points.values()))] if len(points) > 1 else []
    return lines


def _joined(state: State, node: int) -> str:
    n, rows = state.grown.tree.n, state.prepared.encoded.rows
    return f"CL{2 * n - 1 - node}" if node >= n else printable(state.dataset.row_labels(rows[[node]])[0])


def _recurrence(state: State, w: Writer, overlaps: dict[str, Floats]) -> Table:
    rows: list[list[Cell]] = []
    for c, name in enumerate(titles(state, w)):
        found = [values[c] for values in overlaps.values()]
        rows.append([name, f"{sum(v >= RECURS for v in found)} / {len(found)}", *(number(v, ".2f") for v in found)])
    return Table(w("recurrence"), [*w.header("cluster", "recurs"), *(w(f"linkage_{name}") for name in overlaps)], rows)


def variable_clusters(state: State, w: Writer) -> Iterator[Block]:
    grouping = need(state.data.grouping, "grouping")
    found, names = grouping.clusters, [printable(name) for name in grouping.names]
    lines = [
        w.paragraph("varclus_found", variables=len(names), k=found.k),
        w.paragraph("varclus_sizes", sizes=some(np.bincount(found.labels).tolist(), 20)),
        w.paragraph("varclus_share", share=found.levels[-1].proportion),
        w.paragraph("varclus_kept", kept=some(grouping.representatives, 20)),
        w.paragraph("varclus_method"),
    ]
    yield Bullets("", lines)
    rows: list[list[Cell]] = [
        [
            count(found.labels[j] + 1),
            names[j],
            *(number(values[j], ".4f") for values in (found.r_squared_own, found.r_squared_next, found.ratio)),
            w("representative") if j in found.representatives else "",
        ]
        for j in np.lexsort((found.ratio, found.labels))
    ]
    yield Table(w("varclus_members"), w.header("cluster", "variable", "own", "next", "ratio", "state"), rows)
    yield w.paragraph("varclus_explained", "aside")

    def name(members: Ints) -> str:
        return names[members[0]] if len(members) == 1 else w("and_more", first=names[members[0]], more=len(members) - 1)

    leaves, links = _branches(found.tree, found.labels, name, MOST_LEAVES)
    clusters = [w("cluster", number=c + 1) for c in range(found.k)]
    yield Dendrogram(w("variable_tree"), w("height_unexplained"), leaves, links, clusters, None)
    levels: list[list[Cell]] = [
        [
            count(level.k),
            number(level.explained, ".4f"),
            share(level.proportion),
            share(level.proportions.min()),
            number(level.second_eigenvalues.max(), ".4f"),
        ]
        for level in found.levels
    ]
    header = ["k", *w.header("explained", "proportion", "least_proportion", "second_eigenvalue")]
    yield Table(w("varclus_levels"), header, levels, len(levels) - 1)
