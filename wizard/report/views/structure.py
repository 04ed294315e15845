"""The evidence for the finding, and the shortlist."""

from collections.abc import Iterator
from dataclasses import replace

from engines.structure.merging import Gaps, measure_gaps
from wizard.analysis.methods.tree import cut_into
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.solution import Solution, solve
from wizard.analysis.state import State
from wizard.analysis.topics.how_many import criterion_says, in_brief, label_of
from wizard.analysis.walk import fact
from wizard.report.blocks import Block, Bullets, Cell, Curve, Line, Paragraph, Table
from wizard.report.views.cards import size_of
from wizard.report.views.clusters import picture
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, number

LISTED_PAIRS = 10


def separation(state: State, w: Writer) -> Iterator[Block]:
    """Of the division that was taken, or until one is, of that which is advised."""
    shown, gaps, plain = state.result or state.candidates.taken, state.found.gaps, w.plain
    if shown is None:
        yield Paragraph(w.sentences(list(_reasons(state, plain))))
        return
    gaps = gaps or measure_gaps(state.prepared.survey.sample, shown.labels, state.task.gap_rule)
    w = w if state.found.gaps else replace(w, of_segments=not state.structure.kinds)
    names = titles(state, w) if state.found.gaps else [w("cluster", number=c + 1) for c in range(shown.k)]
    yield Paragraph(w.sentences([*_gaps_found(gaps, w), *_reasons(state, plain)]))
    if gaps.pairs:
        yield from _gaps(gaps, names, round(state.prepared.survey.sample.weights.sum()), w)
    if state.prepared.has_variables and not state.found.portrayal:
        yield from picture(state, w, shown.labels, names)


def shortlist(state: State, w: Writer) -> Iterator[Block]:
    """While one is chosen, the groups of that in view and of the others; afterwards, a line for each not taken."""
    listed = state.structure.shortlist
    if not state.result:
        w = replace(w, of_segments=not state.structure.kinds)
        tried = [*filter(None, [in_view(state)])]
        for each in (*tried, *(each for each in listed if each not in tried)):
            yield Bullets(w.text(label_of(state, each)), list(named_sizes(state, each, w)))
    elif others := [(at, each) for at, each in enumerate(listed, 1) if each is not state.candidates.taken]:
        lines = (
            w("alternative", label=label_of(state, each), brief=in_brief(state, each), number=at) for at, each in others
        )
        yield Bullets(w("not_taken"), list(map(Paragraph, lines)))
    if state.candidates.search and not state.task.for_segments:
        yield Paragraph(w.text(criterion_says(state)), "aside")


def in_view(state: State) -> Solution | None:
    """The division that the answer in hand would give."""
    search, threshold = state.candidates.search, state.candidates.threshold
    if state.candidates.taken:
        return state.candidates.taken
    if threshold:
        return solve(state.prepared, cut_into(state.task, state.grown.tree, threshold.k))
    fit = search and search.chosen_k and search.at(search.chosen_k)
    return solve(state.prepared, fit) if fit else None


def named_sizes(state: State, solution: Solution, w: Writer) -> Iterator[Paragraph]:
    found = Portrayal(state.dataset, state.task, solution)
    state = state.with_chosen(solution=solution).with_found(portrayal=found)
    names = titles(state.with_settings(names=state.surviving_names()), w)
    return (w.paragraph("named_size", name=name, size=size_of(found, c)) for c, name in enumerate(names))


def _gaps_found(gaps: Gaps, w: Writer) -> Iterator[str]:
    """In the division that is shown, as its table of pairs has them."""
    apart = sum(not pair.merged for pair in gaps.pairs)
    if gaps.pairs:
        key = "gaps_all" if gaps.distinct else "gaps_small" if apart == len(gaps.pairs) else "gaps_some"
        yield w(key if apart else "gaps_none", gaps=apart, pairs=len(gaps.pairs))


def _reasons(state: State, w: Writer) -> Iterator[str]:
    structure = state.structure
    poll, traits = structure.poll, structure.traits
    if poll.ballots:
        yield w("poll_gaps" if poll.seeing_gaps else "poll_no_gaps", seeing=poll.seeing_gaps, voters=len(poll.ballots))
    if fact(state, "tested") is False:
        yield w("ground_untested")
        return
    if poll.overlap_gain and state.finding != "distinct":
        yield w("poll_overlap", gain=poll.overlap_gain)
    if structure.kinds and structure.by_items:
        yield w("ground_items")
    if traits:
        yield w(
            "traits_ahead" if traits.bic_lead > 0 else "traits_behind", count=traits.count, lead=abs(traits.bic_lead)
        )
    if not structure.kinds:
        yield w("ground_none")
    elif traits and traits.bic_lead > 0:
        yield w("traits_close")
    elif not structure.by_items:
        yield w("ground_groups", k=poll.groups)


def _gaps(gaps: Gaps, names: list[str], checked: int, w: Writer) -> Iterator[Block]:
    pair = gaps.pairs[0]
    x, curve, sides = pair.curve.positions.tolist(), pair.curve, (pair.first[0], pair.second[0])
    lines = [Line(w("both"), x, (curve.first + curve.second).tolist())]
    lines += [Line(names[c], x, part.tolist(), c) for c, part in zip(sides, (curve.first, curve.second), strict=True)]
    title, valley = ("density_merged", None) if pair.merged else ("density_kept", float(curve.valley))
    yield Curve(w(title), w("density_axis"), w("density"), lines, False, valley, w("gap"))
    rows: list[list[Cell]] = [
        [
            names[each.first[0]],
            names[each.second[0]],
            number(each.depth, ".0%"),
            number(each.z, ".1f"),
            w("pair_merged" if each.merged else "pair_kept"),
        ]
        for each in gaps.pairs[:LISTED_PAIRS]
    ]
    yield Table(w("pairs"), w.header("first", "second", "depth", "evidence", "finding"), rows)
    yield w.paragraph("separation_explained", "aside", needed=pair.needed, rows=checked)
