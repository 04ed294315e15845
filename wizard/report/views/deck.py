"""What the client's deck says, slide by slide. Each title is a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from wizard.analysis.scorecard import names_people, obstacle
from wizard.analysis.state import WORST_FIRST, State, need
from wizard.analysis.tabulated import Tabulated
from wizard.analysis.topics.trust import dissolving
from wizard.analysis.walk import fact
from wizard.locales import Message, printable
from wizard.report.blocks import Bullets, Cell, Figure, Number, Table
from wizard.report.slide import Bars, Slide
from wizard.report.views.cards import cards, counted, size_of
from wizard.report.views.clusters import headline, verdict_line
from wizard.report.views.crosstab import crosstab
from wizard.report.views.paper import by_hand
from wizard.report.views.personas import persona, shared_titles
from wizard.report.views.sections import answer_name, section
from wizard.report.views.writer import Writer, weighted

MOST_COMPARED, MOST_LISTED = 10, 10  # variables in the heat map, and in a list
NAMED_COLUMNS = 6  # with more clusters, the heat map has room only for their numbers


def cover(state: State, w: Writer) -> tuple[str, str]:
    """The deck's title and subtitle."""
    source = w.text(Message("deck.source", name=state.request.table.name))
    if not _is_divided(state):
        return w.text(Message("report.title")), source
    rows = counted(state.portrayal, state.prepared.size)
    return w.text(Message("deck.cover", rows=rows, k=state.solution.k)), source


def slides(state: State, w: Writer) -> Iterator[Slide]:
    if not _is_divided(state):
        yield _answer_alone(state, w)
        return
    yield _answer(state, w)
    yield _sizes(state, w)
    yield from _differences(state, w)
    yield from (persona(state, card, w) for card in cards(state, w).cards)
    yield _trust(state, w)
    if state.prepared.has_variables:
        yield _all_variables(state, w) if obstacle(state) else _short_form(state, w)


def _is_divided(state: State) -> bool:
    return bool(state.found.portrayal) and state.solution.k > 1


def _answer_alone(state: State, w: Writer) -> Slide:
    """Of an analysis with no clusters of rows to present: its lines, and its first figure."""
    name = answer_name(state)
    blocks = section(name, state, w.language, shared=True).blocks if name else []
    lines = [item.text for block in blocks if isinstance(block, Bullets) for item in block.items]
    title, *rest = lines or [w.text(Message("report.title"))]
    return Slide(title, next((block for block in blocks if isinstance(block, Figure)), None), [("", rest)])


def _answer(state: State, w: Writer) -> Slide:
    found, _, differing, how, _ = (line.text for line in headline(state, w))
    names = shared_titles(state, w)
    rows: list[list[Cell]] = [[name, w.text(size_of(state.portrayal, c))] for c, name in enumerate(names)]
    table = Table(w.text(Message("deck.clusters")), [w("column_cluster"), w("row_size")], rows)
    lines = [differing] * bool(state.portrayal.defining) + [verdict_line(state, w)]
    if not obstacle(state):
        lines.append(_hit_rate(state, w))
    return Slide(found, table, [("", lines)], w.sentences([how, *by_hand(state, w)]))


def _sizes(state: State, w: Writer) -> Slide:
    found, k = state.portrayal, state.solution.k
    shares = (state.solution.sizes / state.solution.sizes.sum()).tolist()
    texts = [w.text(size_of(found, c)) for c in range(k)]
    title = Message("deck.same_size", size=texts[0])
    if texts[0] != texts[-1]:
        title = Message("deck.sizes", largest=texts[0], smallest=texts[-1])
    return Slide(w.text(title), Bars(w("size_chart"), shared_titles(state, w), shares, range(k), texts))


def _differences(state: State, w: Writer) -> Iterator[Slide]:
    """A heat map of the variables that differ most, each by one row of the cross-tabulation."""
    if not state.portrayal.defining:
        return
    whole = next(block for block in crosstab(state, w) if isinstance(block, Table))
    by_name = {(row[0], row[1]): row for row in reversed(whole.rows)}
    rows = []
    for column in sorted(state.portrayal.defining, key=lambda column: -column.between):
        if column.amounts:
            what = w("row_mean" if column.amounts.median is None else "row_median")
        else:
            what = printable(column.variable.levels[column.standing[0] or 0])
        row = by_name.get((printable(column.variable.label), what))
        if row and not names_people(state, column.variable):
            rows.append(_heat_row(row, column, w))
    k = state.solution.k
    names = shared_titles(state, w) if k <= NAMED_COLUMNS else [str(c + 1) for c in range(k)]
    table = Table(whole.title, [*whole.header[:-k], *names], rows[:MOST_COMPARED])
    notes = [w.text(Message("deck.shades"))] + [w.text(Message("deck.weighted"))] * state.prepared.sampling
    if len(rows) > MOST_COMPARED:
        notes.append(w.text(Message("deck.most_compared", shown=MOST_COMPARED, all=len(state.portrayal.defining))))
    if rows:
        yield Slide(headline(state, w)[2].text, table, footnote=w.sentences(notes))


def _heat_row(row: Sequence[Cell], column: Tabulated, w: Writer) -> list[Cell]:
    """A median is shaded by ranks, and so may have a shade that its digits do not show. Here it then has none."""
    label, what, total, *cells = row
    if column.amounts:
        shown = np.sign(column.printed[:-1] - column.printed[-1])
        pairs = zip(cells, shown, strict=True)
        cells = [
            replace(cell, shade=0) if isinstance(cell, Number) and cell.shade * way <= 0 else cell
            for cell, way in pairs
        ]
    return [label, what if column.yes is None else w.text(Message("deck.yes")), total, *cells]


def _trust(state: State, w: Writer) -> Slide:
    reasons = [remark.text for trust in WORST_FIRST for remark in state.remarks if remark.trust == trust]
    cautions = [w.text(each) for each in (*reasons[1:], *_cautions(state))]
    parts = [(w.text(Message("deck.keep_in_mind")), cautions)]
    if state.verdict:
        parts.append((w.text(Message("deck.next")), [w.text(Message(f"deck.next_{state.verdict}"))]))
    for_the_analyst = [w.text(remark.text) for remark in state.remarks if remark.closing]
    slide = Slide(verdict_line(state, w), None, parts, spoken=for_the_analyst[-1:])
    if not (stability := state.found.resampling and state.found.resampling.stability):
        return slide
    overlaps = [np.nan if each is None else each for each in stability.jaccard]
    chart = Bars(w.text(Message("deck.stability")), shared_titles(state, w), overlaps, range(len(overlaps)))
    footnote = w.text(Message("deck.stability_explained", resamples=stability.resamples))
    return replace(slide, exhibit=chart, footnote=footnote)


def _cautions(state: State) -> Iterator[Message]:
    """What the verdict's closing sentences tell the analyst, in a client's words."""
    lead = fact(state, "traits_lead")
    if fact(state, "tested") is False:
        yield Message("deck.untested")
    elif state.finding == "continuum":
        yield Message("deck.continuum")
    elif isinstance(lead, float) and lead > 0:
        yield Message("deck.slices")
    else:
        yield Message("deck.distinct" if state.finding == "distinct" else "deck.overlapping")
    if lost := dissolving(state):
        yield Message("deck.dissolves", clusters=[Message("results.cluster", number=c) for c in lost])
    counts = enumerate(state.portrayal.counts, 1)
    if small := [
        Message("results.cluster", number=c) for c, count in counts if count < state.settings["small_cluster"]
    ]:
        yield Message("deck.small", clusters=small, fewest=state.settings["small_cluster"])


def _hit_rate(state: State, w: Writer) -> str:
    questions = need(state.portrayal.questions, "short form")
    return w.text(Message("deck.hit_rate", count=len(questions.names), rate=questions.form.hit_rates[-1]))


def _short_form(state: State, w: Writer) -> Slide:
    questions, k = need(state.portrayal.questions, "short form"), state.solution.k
    title = weighted(state, w.text(Message("typing.hit_rates")), w)
    chart = Bars(title, shared_titles(state, w), questions.form.by_cluster.tolist(), range(k))
    labels = [printable(state.dataset.variables[name].label) for name in questions.names]
    parts = [(w.text(Message("deck.ask")), labels), (w.text(Message("deck.then")), [w.text(Message("deck.use_tool"))])]
    return Slide(_hit_rate(state, w), chart, parts, w.text(Message("typing.hit_rate_explained")))


def _all_variables(state: State, w: Writer) -> Slide:
    """How to classify where there is no typing tool."""
    labels = [printable(column.variable.label) for column in state.portrayal.defining]
    listed = labels[:MOST_LISTED] + ["…"] * (len(labels) > MOST_LISTED)
    parts = [
        (w.text(Message("deck.collect")), listed),
        (w.text(Message("deck.then")), [w.text(Message("deck.use_predict"))]),
    ]
    return Slide(w.text(Message("deck.all_variables", count=len(labels))), None, parts)
