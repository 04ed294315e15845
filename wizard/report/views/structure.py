"""The evidence for the finding, and the segmentations that were compared."""

from collections.abc import Iterator
from dataclasses import replace

from engines.structure.check import Separation, measure_gaps
from wizard.analysis.methods import METHODS
from wizard.analysis.solution import Solution
from wizard.analysis.state import State, need
from wizard.analysis.structure import Structure
from wizard.analysis.walk import fact
from wizard.report.blocks import Block, Cell, Curve, Line, Paragraph, Table
from wizard.report.views.clusters import picture
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, number, weighted

LISTED_PAIRS = 10


def separation(state: State, w: Writer) -> Iterator[Block]:
    """Of the division that was taken, or until one is, of that which is proposed."""
    structure, segments, gaps = state.structure, state.chosen.segments, state.found.gaps
    shown = state.solution if gaps else structure.proposal or (segments.advised.solution if segments else state.classes)
    gaps = gaps or measure_gaps(state.prepared.survey.sample, shown.labels, state.task.gap_rule)
    plain = w.plain
    w = w if state.found.gaps else replace(w, of_segments=not structure.kinds)
    names = titles(state, w) if state.found.gaps else [w("cluster", number=c + 1) for c in range(shown.k)]
    yield Paragraph(w.sentences([*_gaps_found(gaps, w), *_reasons(state, plain)]))
    if gaps.pairs:
        yield from _gaps(gaps, names, w)
    if len(structure.poll.entries) > 1 and structure.poll.seeing_gaps:
        yield _candidates(structure, plain)
        yield plain.paragraph("candidates_explained", "aside")
    if state.prepared.has_variables and not state.found.portrayal:
        yield from picture(state, w, shown.labels, names)


def _gaps_found(gaps: Separation, w: Writer) -> Iterator[str]:
    """In the division that is shown, as its table of pairs has them."""
    apart = sum(not pair.merged for pair in gaps.pairs)
    if gaps.pairs:
        yield w(
            "gaps_all" if gaps.distinct else "gaps_some" if apart else "gaps_none", gaps=apart, pairs=len(gaps.pairs)
        )


def _reasons(state: State, w: Writer) -> Iterator[str]:
    structure = state.structure
    poll, traits = structure.poll, structure.traits
    if poll.voters:
        yield w("poll_gaps" if poll.seeing_gaps else "poll_no_gaps", seeing=poll.seeing_gaps, voters=poll.voters)
    if fact(state, "tested") is False:
        yield w("ground_untested")
        return
    if structure.overlap_gain:
        yield w("poll_overlap", gain=structure.overlap_gain)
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
    if structure.unseen:
        yield w("poll_unseen", distance=structure.unseen)


def _gaps(gaps: Separation, names: list[str], w: Writer) -> Iterator[Block]:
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
    yield w.paragraph("separation_explained", "aside", needed=pair.needed, rows=round(gaps.rows_checked))


def _candidates(structure: Structure, w: Writer) -> Table:
    """The best supported division for each number of groups."""
    ranked = sorted(zip(structure.poll.support.tolist(), structure.poll.entries, strict=True), key=lambda pair: pair[0])
    best = {entry.k: (support, structure.fits[entry.candidate]) for support, entry in ranked}
    rows: list[list[Cell]] = [
        [count(k), w.text(METHODS[fit.method].title), count(fit.k), number(support, ".2f")]
        for k, (support, fit) in sorted(best.items())
    ]
    proposed = structure.proposal.k if structure.proposal else None
    marked = sorted(best).index(proposed) if proposed in best else None
    return Table(w("candidates"), w.header("groups", "method", "classes", "support"), rows, marked)


def segments(state: State, w: Writer) -> Iterator[Block]:
    found = need(state.chosen.segments, "segments")
    rows: list[list[Cell]] = [
        [
            count(option.solution.k),
            _sizes(option.solution),
            number(option.stability, ".2f"),
            number(option.silhouette, ".2f"),
            w.text(METHODS[option.solution.fit.method].title),
        ]
        for option in found.options
    ]
    header = ["k", weighted(state, w("column_share"), w), *w.header("jaccard", "silhouette", "method")]
    yield Table(w("segment_table"), header, rows, found.options.index(found.advised))
    yield w.paragraph(
        "segments_explained", "aside", share=state.settings["min_share"], stable=state.settings["stable_jaccard"]
    )


def _sizes(solution: Solution) -> str:
    return " / ".join(number(size / solution.sizes.sum(), ".0%").text for size in solution.sizes)
