"""The report, its figures and the workbook, as the contents of their files."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from engines.core.progress import Tick, portion
from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.locales import Language, say
from wizard.report.assignments import named_columns
from wizard.report.blocks import Figure, Paragraph, Section
from wizard.report.figures.drawing import draw
from wizard.report.flowmap import FlowMap, flow_map
from wizard.report.html import Drawn, Part, report_html
from wizard.report.views.cards import placings
from wizard.report.views.sections import report_sections
from wizard.report.views.writer import writer_for
from wizard.report.workbook import MOST_CELLS, Book


def documents(
    walk: Walk, added: pd.DataFrame | None, figures: str, language: Language, tick: Tick
) -> Iterator[tuple[str, bytes]]:
    """The name of each file within the folder, and its bytes. `added` is the columns added to the input's rows."""
    tick(0)
    sections = report_sections(walk, language)
    parts = with_route(walk, sections, language)
    total = sum(isinstance(block, Figure | FlowMap) for part in parts for block in part.blocks)
    number, drawn = 0, []
    for part in parts:
        blocks = list(part.blocks)
        for index, block in enumerate(blocks):
            if isinstance(block, Figure | FlowMap):
                tick(0.8 * number / total)
                number += 1
                picture, chart = draw(block, language), isinstance(block, FlowMap)
                name = "flowchart" if chart else f"{part.section.id}-{type(block).__name__.lower()}"
                yield f"{figures}/{number:02}-{name}.svg", picture.svg
                yield f"{figures}/{number:02}-{name}.png", picture.png
                title = say("report.flowchart", language) if isinstance(block, FlowMap) else block.title
                blocks[index] = Drawn(title, number, picture.svg, block)
        drawn.append(Part(part.section, blocks))
    yield "report.html", report_html(walk, drawn, language).encode()
    yield "report.xlsx", _workbook(walk, sections, added, language, portion(tick, 4, 5))


def with_route(walk: Walk, sections: Sequence[Section], language: Language) -> list[Part]:
    """The flowchart opens the audit trail."""
    parts, at = (
        [Part(section, section.blocks) for section in sections],
        [each.id for each in sections].index("decisions"),
    )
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
    book, dataset = Book(language), walk.state.data.dataset
    for section in sections:
        tick(0)
        book.add_section(section)
    if added is not None and dataset:
        labels = {name for name, each in dataset.variables.items() if each.type == "id" or each.role == "label"}
        columns = named_columns(dataset.output, added.round(6).assign(**_reasons(walk.state, language)))
        # Where the decimal mark is a comma, "1.234" is not the number that it looks like.
        texts = set(columns) if walk.request.table.options.decimal == "," else labels | {"cluster_name", "segment_name"}
        book.add_rows(columns, labels | set(added), texts, tick)
    return book.content()


def _reasons(state: State, language: Language) -> dict[str, np.ndarray]:
    """Each row's runner-up and why it lost, where the rows are the cases and the sheet has room."""
    table, w, used = state.dataset.output, writer_for(state, language), state.prepared.encoded.rows
    if table is not state.dataset.table or state.solution.k < 2 or table.n_rows * (len(table.names) + 20) > MOST_CELLS:
        return {}
    second, reasons = np.full(table.n_rows, np.nan), np.full(table.n_rows, "", object)
    second[used], reasons[used] = zip(*placings(state, np.arange(len(used)), w), strict=True)
    return {w("column_runner_up"): second + 1, w("column_reasons"): reasons}
