"""The record of a walk: each decision with its evidence, the branches tried, and a paragraph for a paper."""

from collections.abc import Iterator

import msgspec

from engines.core.partitions import adjusted_rand
from wizard.analysis.methods import METHODS
from wizard.analysis.outputs import both_labels
from wizard.analysis.state import State, need
from wizard.analysis.topics.how_many import label_of
from wizard.analysis.walk import Walk
from wizard.data.transforms import edits
from wizard.flow.walk import Visit
from wizard.locales import Message, printable
from wizard.log.records import LOG_NAME, versions
from wizard.log.sources import COPY_NAME
from wizard.report.blocks import Block, Cell, Command, Table
from wizard.report.views.notices import notices
from wizard.report.views.writer import Writer, count, number


def answer_text(visit: Visit[State], w: Writer) -> str:
    """An answer in words."""
    offer, value = need(visit.prompt, "prompt").offer, visit.value
    labels = {choice.id: w.text(choice.label) for choice in offer.choices}
    match offer.kind:
        case "choice":
            return labels[value]
        case "variables":
            changes = [w.text(edits.describe(edit)) for edit in msgspec.convert(value, list[edits.Edit])]
            return w.sentences(changes) or w("as_proposed")
        case "checklist" if any(choice.cluster is not None for choice in offer.choices) and any(value.values()):
            return " + ".join(number for number, tick in value.items() if tick)
        case "checklist":
            return w("ticked" if any(value.values()) else "none_ticked", ticked=sum(value.values()), all=len(value))
        case "cut":
            cut = need(visit.after.candidates.threshold, "cut")
            if "alternative" in value:
                return w.text(label_of(visit.after, need(visit.after.candidates.taken, "shortlist")))
            return w("cut_at", k=cut.k, height=cut.height)
    changed = [
        Message("results.setting", name=field.label, value=value[field.name])
        for field in offer.fields
        if value[field.name] != offer.recommended[field.name]
    ]
    return w("plain", text=changed) if changed else w("as_proposed")


def notes(walk: Walk, w: Writer) -> Iterator[Block]:
    yield from w.bullets("notes", notices(walk))


def decisions(walk: Walk, w: Writer) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    if given := [Message("results.setting", name=name, value=value) for name, value in walk.request.settings.items()]:
        rows.append([w("given_settings"), w("plain", text=given), w("by_user"), "", ""])
    if changes := [w.text(edits.describe(edit)) for edit in walk.request.edits]:
        rows.append([w("given_edits"), w.sentences(changes), w("by_user"), "", ""])
    last = {
        (visit.node, visit.said.template("en")): visit for visit in walk.trail if visit.said
    }  # a loop says it at every k
    for visit in walk.trail:
        node = walk.flow.nodes[visit.node]
        title = getattr(node.text, w.language)
        if visit.prompt and (visit.asked or visit.by == "user"):
            offer = visit.prompt.offer
            evidence = [w.text(offer.reason)]
            if offer.kind == "choice" and visit.value != offer.recommended:
                advised = next(choice.label for choice in offer.choices if choice.id == offer.recommended)
                evidence = [w("overrode", advised=advised, reason=offer.reason)]
            if offer.kind == "cut" and visit.value != offer.recommended:
                evidence = [w("overrode_cut", reason=offer.reason)]
            if any(choice.cluster is not None for choice in offer.choices):
                evidence = []
            elif offer.kind == "checklist":
                shown = [choice for choice in offer.choices if choice.id in visit.value]
                evidence = [w("item_yes" if visit.value[each.id] else "item_no", item=each.label) for each in shown]
            rows.append(
                [title, answer_text(visit, w), w(f"by_{visit.by}"), w.sentences(evidence), printable(visit.note)]
            )
        elif visit.skipped:
            rows.append([title, w("skipped"), w("by_user"), "", ""])
        elif node.check and visit.said and last[visit.node, visit.said.template("en")] is visit:
            rows.append([title, w.text(visit.said), w("by_flow"), "", ""])
        elif node.rules and visit.after.verdict:
            said = [w.text(remark.text) for remark in visit.after.remarks if remark.trust == visit.after.verdict]
            rows.append([title, w(f"trust_{visit.after.verdict}"), w("by_flow"), w.sentences(said), ""])
    yield Table(w("decision_table"), w.header("question", "answer", "by", "evidence_for", "note"), rows)
    yield w.paragraph("decisions_explained", "aside")


def branches(walk: Walk, w: Writer) -> Iterator[Block]:
    """Every branch that reached clusters, the present one last."""
    trails = [trail for trail in walk.branches if trail[-1].after.result is not walk.state.result]
    trails += [walk.trail] if walk.state.result else []
    rows: list[list[Cell]] = []
    for index, trail in enumerate(trails, 1):
        state = trail[-1].after
        solution = state.solution
        own = [answer_text(visit, w) for visit in trail if visit.prompt and visit.by == "user"]
        rows.append(
            [
                count(index),
                w.text(METHODS[solution.fit.entry].title),
                count(solution.k),
                " / ".join(count(size).text for size in state.prepared.counts(solution.labels, solution.k)),
                w(f"trust_{state.verdict}") if state.verdict else "",
                number(_agreement(state, trails[-1][-1].after), ".2f"),
                w("plain", text=own) if own else w("all_recommended"),
            ]
        )
    header = ["", *w.header("method"), "k", "n", *w.header("trust", "agreement", "own_choices")]
    yield Table(w("branch_table"), header, rows, len(rows) - 1 if walk.state.result else None)
    yield w.paragraph("branches_explained", "aside")


def _agreement(first: State, second: State) -> float | None:
    labels = both_labels(first, second)
    return None if labels is None else adjusted_rand(labels[0], labels[1])


def reproduce(walk: Walk, w: Writer) -> Iterator[Block]:
    table = walk.request.table
    yield w.paragraph("reproduce_replay")
    yield Command(f"cluster-wizard replay {LOG_NAME} --lang {w.language}")
    yield w.paragraph("reproduce_answers")
    # The folder's own copy has a name that needs no quoting, whose rules differ from shell to shell.
    yield Command(f"cluster-wizard run {COPY_NAME} --answers {LOG_NAME} --out again --lang {w.language}")
    packages = [f"{name} {version}" for name, version in versions().items()]
    yield w.paragraph("reproduce_facts", "aside", digest=table.sha256, seed=str(walk.request.seed), versions=packages)
