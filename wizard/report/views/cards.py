"""Each cluster in words, and why a row is in its cluster. Every figure is counted from the rows assigned."""

from collections.abc import Iterator

import numpy as np

from engines.core.arrays import Ints
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.state import State
from wizard.analysis.traits import Claim
from wizard.data.table import some
from wizard.data.transforms.edits import why_left_out
from wizard.errors import WizardError
from wizard.locales import Message, Quote
from wizard.report.blocks import Card, Cards
from wizard.report.views.naming import shares_of, titles, usual_amount
from wizard.report.views.writer import Writer, exact, weighted

LISTED_MEMBERS, TYPICAL_MEMBERS = 50, 3
REASONS = 3


def counted(found: Portrayal, size: float) -> Message:
    return Message(f"results.count_{found.noun}", count=round(size))


def size_of(found: Portrayal, cluster: int) -> Message:
    sizes, key = found.solution.sizes, "results.size_weighted" if found.table.sampling else "results.size"
    return Message(key, rows=counted(found, found.counts[cluster]), share=sizes[cluster] / sizes.sum())


def cards(state: State, w: Writer) -> Cards:
    found, made = state.portrayal, []
    traits, who_is_in = (weighted(state, heading, w) for heading in (w("card_traits"), w("card_who")))
    for c, title in enumerate(titles(state, w)):
        who = [_sentence(claim, c, w) for claim in found.who[c]]
        parts = [(traits, description(found, c, w)), (who_is_in, who), _members(found, c, w)]
        made.append(Card(c, title, w.text(size_of(found, c)), [part for part in parts if part[1]]))
    return Cards(made)


def description(found: Portrayal, cluster: int, w: Writer) -> list[str]:
    """Whatever the suggested name says, and then further traits."""
    sketch = found.sketches[cluster]
    sweep = [w(f"trait_all_{each.way}", count=each.count, all=each.of) for each in [sketch.sweep] if each]
    return sweep + [_sentence(claim, cluster, w) for claim in (*sketch.named, *sketch.others)]


def _sentence(claim: Claim, cluster: int, w: Writer) -> str:
    column = claim.column
    base, name = round(column.answering[cluster]), column.variable.label
    if claim.above:
        return w("trait_above", name=name, value=usual_amount(claim, -1), base=base, **shares_of(claim, cluster))
    if not column.amounts:
        assert claim.level is not None
        level = column.variable.levels[claim.level]
        key = "trait_ticked" if level == "✓" else "trait_level"
        return w(key, name=name, level=level, base=base, **shares_of(claim, cluster))
    head = Message(f"results.head_{claim.wording}", name=name)
    value, overall = usual_amount(claim, cluster), usual_amount(claim, -1)
    if column.top_two is not None:
        top, all_top = column.top_two[[cluster, -1]]
        return w("trait_rating", head=head, value=value, top=top, base=base, all=overall, all_top=all_top)
    return w("trait_mean" if column.amounts.median is None else "trait_median", head=head, value=value, all=overall)


def _members(found: Portrayal, cluster: int, w: Writer) -> tuple[str, list[str]]:
    typical = found.typical[cluster]
    whole = len(typical) <= LISTED_MEMBERS and found.table.encoded.n_used <= 4 * LISTED_MEMBERS
    labels = found.dataset.row_labels(typical if whole else typical[:TYPICAL_MEMBERS])
    numbered = all(w.quote(label) == label.stand_in for label in labels)
    return w("card_members" if whole else "card_typical"), [w("row_numbers" if numbered else "plain", text=labels)]


def placings(state: State, used: Ints, w: Writer) -> Iterator[tuple[int, str]]:
    """For some of the used rows, the runner-up, and the values that speak most against it."""
    found = state.portrayal
    placing, rows = found.placing(used), state.prepared.encoded.rows[used]
    cells = [each.variable.codes()[rows] if each.answers else each.variable.amounts()[rows] for each in found.defining]
    for at, (second, evidence) in enumerate(zip(placing.runner_up.tolist(), placing.evidence, strict=True)):
        said = []
        for j in (j for j in np.argsort(-evidence)[:REASONS] if evidence[j] > 0):
            variable, cell = found.defining[j].variable, cells[j][at]
            value = Quote(variable.levels[cell], variable.name) if found.defining[j].answers else exact(cell)
            said.append(Message("results.value_is", name=variable.label, value=value))
        yield second, w("plain", text=said)


def why(state: State, row: str, w: Writer) -> list[str]:
    """Of the case with this name, or else of the row with this number from 1."""
    dataset, encoded, solution = state.dataset, state.prepared.encoded, state.solution
    labels, cases = list(map(str, dataset.row_labels())), dataset.origin.case if dataset.origin else None
    if row.strip() in labels:
        position = labels.index(row.strip())
    elif row.strip().isdecimal() and 0 < int(row) <= dataset.output.n_rows:
        position = int(row) - 1 if cases is None else int(cases[int(row) - 1])
    else:
        raise WizardError("session.no_such_row", row=row, rows=dataset.output.n_rows)
    if position < 0:
        return [w("rows_left_out", rows=1, reason=why_left_out("no_case"), labels=row.strip())]
    used = np.flatnonzero(encoded.rows == position)
    names = [title if ": " in title else str(c) for c, title in enumerate(titles(state, w), 1)]
    if not len(used):
        reason = next(reason for reason, rows in encoded.left_out.items() if position in rows)
        return [w("rows_left_out", rows=1, reason=why_left_out(reason), labels=some([labels[position]]))]
    own = solution.labels[used[0]]
    lines = [w("why_in", row=labels[position], cluster=names[own])]
    if solution.k > 1:
        second, reasons = next(placings(state, used, w))
        lines.append(w("why_second", cluster=names[second]))
        lines += [w("why_values", values=reasons)] * bool(reasons)
        if solution.membership is not None:
            lines.append(
                w("why_chances", own=solution.membership[used[0], own], second=solution.membership[used[0], second])
            )
    return lines
