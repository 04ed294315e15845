"""Each cluster in words, and why a row is in its cluster. Every figure is counted from the rows assigned."""

from collections.abc import Iterator

import numpy as np

from engines.core.arrays import Ints
from engines.follow_up.tabulation import Trait
from wizard.analysis.portrayal import Portrayal, Tabulated
from wizard.analysis.state import State
from wizard.data.table import some
from wizard.data.transforms.edits import why_left_out
from wizard.errors import WizardError
from wizard.locales import Message
from wizard.report.blocks import Card, Cards
from wizard.report.views.naming import affirmed, is_middling, titles
from wizard.report.views.writer import Writer, exact, number

MOST_TRAITS = 3
LISTED_MEMBERS = 50
REASONS = 3


def counted(found: Portrayal, size: float) -> Message:
    return Message(f"results.count_{found.noun}", count=round(size))


def size_of(found: Portrayal, cluster: int) -> Message:
    sizes = found.solution.sizes
    return Message("results.size", rows=counted(found, sizes[cluster]), share=sizes[cluster] / sizes.sum())


def amount_form(column: Tabulated) -> str:
    """Two digits of the spread, or of the median if that is much the smaller."""
    assert column.amounts
    usual = np.abs(column.amounts.usual[np.isfinite(column.amounts.usual)])
    scale = min(
        column.amounts.sd, np.median(usual[usual > 0]) if usual.any() and column.amounts.median is not None else np.inf
    )
    digits = 1 if column.answers or column.top_two is not None else 1 - np.floor(np.log10(scale)) if scale > 0 else 0
    return f",.{max(int(digits), 0)}f" if -12 < digits < 7 else ".3g"


def cards(state: State, w: Writer) -> Cards:
    found, made = state.portrayal, []
    for c, title in enumerate(titles(state, w)):
        who = [_sentence(found.describing[trait.variable], trait, c, w, False) for trait in found.who[c]]
        parts = [(w("card_traits"), description(found, c, w)), (w("card_who"), who), _members(found, c, w)]
        made.append(Card(c, title, w.text(size_of(found, c)), [part for part in parts if part[1]]))
    return Cards(made)


def description(found: Portrayal, cluster: int, w: Writer) -> list[str]:
    traits = found.traits[cluster]
    if is_middling(traits):
        spread = {t.variable: abs(t.size) for each in found.traits for t in each if t.notable}
        traits = sorted((t for t in traits if t.variable in spread), key=lambda t: -spread[t.variable])
    else:
        traits = [trait for trait in traits if trait.notable]
    said = [_sentence(found.defining[trait.variable], trait, cluster, w, True) for trait in traits[:MOST_TRAITS]]
    return said or [w("trait_none")] * bool(found.defining)


def _sentence(column: Tabulated, trait: Trait, cluster: int, w: Writer, judged: bool) -> str:
    base, name = round(column.main.base[cluster]), column.variable.label
    if not column.amounts:
        assert column.answers and trait.level is not None
        level = trait.level if (yes := affirmed(column)) is None else yes
        own, overall = column.answers.shares[[cluster, -1], level]
        key = "trait_ticked" if column.variable.levels[level] == "✓" else "trait_level"
        return w(key, name=name, level=column.variable.levels[level], share=own, base=base, all=overall)
    way = ("high" if trait.size > 0 else "low") if trait.notable else "middling" if judged else "plain"
    value, overall = (number(column.amounts.usual[at], amount_form(column)).text for at in (cluster, -1))
    head = Message(f"results.trait_{way}", name=name)
    if column.top_two is not None:
        top, all_top = column.top_two[[cluster, -1]]
        return w("trait_rating", head=head, value=value, top=top, base=base, all=overall, all_top=all_top)
    return w("trait_mean" if column.amounts.median is None else "trait_median", head=head, value=value, all=overall)


def _members(found: Portrayal, cluster: int, w: Writer) -> tuple[str, list[str]]:
    dataset, typical = found.dataset, found.typical[cluster]
    whole = len(typical) <= LISTED_MEMBERS and found.table.encoded.n_used <= 4 * LISTED_MEMBERS
    shown = typical if whole else typical[:3]
    labels = dataset.row_labels(shown)
    numbered = labels == [str(row + 1) for row in shown.tolist()]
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
            value = variable.levels[cell] if found.defining[j].answers else exact(cell)
            said.append(Message("results.value_is", name=variable.label, value=value))
        yield second, w("plain", text=said)


def why(state: State, row: str, w: Writer) -> list[str]:
    """Of the case with this name, or else with this number from 1."""
    dataset, encoded, solution = state.dataset, state.prepared.encoded, state.solution
    labels = dataset.row_labels()
    if row.strip() not in labels and not (row.strip().isdecimal() and 0 < int(row) <= len(labels)):
        raise WizardError("session.no_such_row", row=row, rows=len(labels))
    position = labels.index(row.strip()) if row.strip() in labels else int(row) - 1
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
