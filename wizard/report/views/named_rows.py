"""Each named row's cluster, its runner-up, and the values that decide between them."""

from collections.abc import Iterator

import numpy as np
from rich.cells import cell_len

from wizard.analysis.state import State
from wizard.locales import Message
from wizard.report.blocks import Bullets, Paragraph, Section, Table
from wizard.report.views.cards import placings
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer

NAMED_ROWS = "named_rows"
MOST_ROWS = 500
LONGEST_REPEATED = 24  # cells; longer names of clusters are given once, above the table


def sections(state: State, w: Writer) -> Iterator[Section]:
    """One section, or none if the rows have no names that this writer may quote. Only rows in a cluster are listed."""
    if not state.found.portrayal or state.solution.k < 2:
        return
    used = state.prepared.encoded.rows
    labels = state.dataset.row_labels(used[:MOST_ROWS])
    if all(w.quote(label) == label.stand_in for label in labels):
        return
    clusters, placed = titles(state, w), placings(state, np.arange(len(labels)), w)
    key = []
    if max(map(cell_len, clusters)) > LONGEST_REPEATED:
        key = [Bullets(w("column_cluster"), list(map(Paragraph, clusters)))]
        clusters = [w("cluster", number=c + 1) for c in range(len(clusters))]
    rows = [
        [w.quote(label), clusters[own], clusters[runner_up], reasons]
        for label, own, (runner_up, reasons) in zip(labels, state.solution.labels, placed, strict=False)
    ]
    table = Table(w.text(Message("page.named_rows")), w.header("name", "cluster", "runner_up", "reasons"), rows)
    notes = [Message("page.runner_up")] + [Message("page.reasons")] * any(row[-1] for row in rows)
    if len(used) > len(rows):
        notes.append(Message("page.first_rows", shown=len(rows), all=len(used)))
    note = Paragraph(w.sentences([w.text(each) for each in notes]))
    yield Section(NAMED_ROWS, w.text(Message("page.where_rows_are")), [note, *key, table])
