"""The clusters of variables."""

from collections.abc import Iterator

import numpy as np

from engines.core.arrays import Ints
from wizard.analysis.state import State, need
from wizard.data.table import some
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Dendrogram, Table
from wizard.report.views.trees import MOST_LEAVES, branches
from wizard.report.views.writer import Writer, count, number, share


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

    leaves, links = branches(found.tree, found.labels, name, MOST_LEAVES)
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
