"""The tree of rows as a dendrogram."""

from collections.abc import Callable, Iterator

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.hierarchical.tree import cut, lay_out
from wizard.analysis.solution import by_size
from wizard.analysis.state import State, need
from wizard.report.blocks import Block, Dendrogram, Link, Paragraph
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer

MOST_LEAVES = 100


def tree(state: State, w: Writer) -> Iterator[Block]:
    grown = state.grown.tree
    drawn = dendrogram(state, w)
    yield drawn
    explained, taken = w("tree_not_taken" if state.off_route else "dendrogram_explained"), state.candidates.taken
    partial = [w("leaves_explained", leaves=len(drawn.leaves))] * (len(drawn.leaves) < grown.n)
    lone = [w("lone_branches")] * bool(taken and len(taken.strays))
    yield Paragraph(w.sentences([explained, *lone, *partial]), "aside")
    scaled = "evened" if state.task.evened else "standardised" if state.prepared.standardize else "raw"
    scaled = "hellinger" if state.prepared.abundances else scaled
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
    k, taken = state.candidates.threshold.k if state.candidates.threshold else 1, state.candidates.taken
    k = taken.k if taken and not state.result else k
    if state.result and not state.off_route:
        labels, names = state.solution.labels, titles(state, w)
    else:
        labels = taken.labels if taken and not state.result else by_size(prepared, cut(grown, k), k)[0]
        names = [w("class" if state.result else "cluster", number=c + 1) for c in range(k)]

    def name(rows: Ints) -> str:
        first = w.quote(dataset.row_labels(prepared.encoded.rows[rows[:1]])[0])
        return first if len(rows) == 1 else w("and_more", first=first, more=len(rows) - 1)

    leaves, links = branches(grown.merges, labels, name, most_leaves)
    cut_there = state.candidates.threshold and not (taken and taken.fit.entry != "hierarchical")
    height = need(state.candidates.threshold, "cut").height if cut_there else None
    return Dendrogram(w("dendrogram"), w(f"height_{grown.height_scale}"), leaves, links, names, height)


def branches(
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
