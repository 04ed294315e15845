"""The report, its figures and the workbook, as the contents of their files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from engines.core.progress import Tick, portion
from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.helper import beside
from wizard.locales import Language, say
from wizard.log.records import versions
from wizard.report.assignments import named_columns
from wizard.report.blocks import APPENDIX, Figure, FlowMap, Paragraph, Section
from wizard.report.figures import files
from wizard.report.flowmap import flow_map
from wizard.report.html import Drawn, Part, report_html
from wizard.report.views.cards import placings
from wizard.report.views.named_rows import NAMED_ROWS
from wizard.report.views.sections import report_sections
from wizard.report.views.writer import writer_for


def documents(
    walk: Walk, added: pd.DataFrame | None, figures: str, language: Language, tick: Tick
) -> Iterator[tuple[str, bytes]]:
    """The name of each file within the folder, and its bytes. `added` is the columns added to the input's rows.

    The helper goes on drawing the figures while the caller has the first file.
    """
    tick(0)
    sections = report_sections(walk, language)
    drawing = beside(
        partial(files, [each for section in sections for each in section.blocks if isinstance(each, Figure)], language)
    )
    parts = with_route(walk, sections, language)
    charting = beside(
        partial(files, [each for part in parts for each in part.blocks if isinstance(each, FlowMap)], language)
    )
    yield "report.xlsx", _workbook(walk, sections, added, language, portion(tick, 0, 2))
    pictures, charts = iter(drawing(tick=portion(tick, 1, 2))), iter(charting())
    number, drawn, made = 0, [], []
    for part in parts:
        blocks = list(part.blocks)
        for at, block in enumerate(blocks):
            if isinstance(block, FlowMap):
                kind, title, (outlines, picture) = "flowchart", say("report.flowchart", language), next(charts)
            elif isinstance(block, Figure):
                kind, title = f"{part.section.id}-{type(block).__name__.lower()}", block.title
                outlines, picture = next(pictures)
            else:
                continue
            blocks[at] = Drawn(title, number := number + 1, outlines, block)
            made += [(f"{figures}/{number:02}-{kind}.svg", outlines), (f"{figures}/{number:02}-{kind}.png", picture)]
        drawn.append(Part(part.section, blocks))
    page = beside(partial(report_html, walk.request.table.name, versions()["cluster-wizard"], drawn, language))
    yield from made
    yield "report.html", page().encode()


def with_route(walk: Walk, sections: Sequence[Section], language: Language) -> list[Part]:
    """The flowchart opens the audit trail."""
    parts = [Part(section, section.blocks) for section in sections]
    at = [each.id for each in sections].index("decisions")
    return [*parts[:at], *_route(walk, language), *parts[at:]]


def _route(walk: Walk, language: Language) -> list[Part]:
    """Nothing for an analysis that the chart does not cover, such as a regression alone."""
    chart = flow_map(walk, language)
    if len(chart.route) < 2:
        return []
    labels = {box.id: box.label for box in chart.boxes}
    passed = " → ".join(labels[box] for box in dict.fromkeys(chart.route))
    steps = Paragraph(say("report.passed", language, steps=passed), "aside")
    return [Part(Section("route", say("report.route", language), []), [chart, steps])]


def _workbook(
    walk: Walk, sections: Sequence[Section], added: pd.DataFrame | None, language: Language, tick: Tick
) -> bytes:
    from wizard.report.workbook import MOST_CELLS, Book  # loaded while the helper draws

    book, dataset = Book(language), walk.state.data.dataset
    warning = [Paragraph(say("report.holds_data", language), "caution")] * (added is not None)
    for section in (replace(sections[0], blocks=[*warning, *sections[0].blocks]), *sections[1:]):
        tick(0)
        if section.id not in (APPENDIX, NAMED_ROWS):  # a mere heading, and what the last sheet holds
            book.add_section(section)
    if added is not None and dataset:
        labels = {name for name, each in dataset.variables.items() if each.type == "id" or each.role == "label"}
        columns = named_columns(dataset.output, added.round(6).assign(**_reasons(walk.state, language, MOST_CELLS)))
        # Where the decimal mark is a comma, "1.234" is not the number that it looks like.
        texts = set(columns) if walk.request.table.options.decimal == "," else labels | {"cluster_name"}
        book.add_rows(columns, labels | set(added), texts, tick)
    return book.content()


def _reasons(state: State, language: Language, most_cells: int) -> dict[str, np.ndarray]:
    """Each row's runner-up and why it lost, where the rows are the cases and the sheet has room."""
    table, w, used = state.dataset.output, writer_for(state, language), state.prepared.encoded.rows
    if table is not state.dataset.table or state.solution.k < 2 or table.n_rows * (len(table.names) + 20) > most_cells:
        return {}
    second, reasons = np.full(table.n_rows, np.nan), np.full(table.n_rows, "", object)
    second[used], reasons[used] = zip(*placings(state, np.arange(len(used)), w), strict=True)
    return {w("column_runner_up"): second + 1, w("column_reasons"): reasons}
