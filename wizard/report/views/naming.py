"""What each cluster is called: the user's name for it, or its sketch put into words."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from textwrap import shorten

from wizard.analysis.portrayal import Portrayal
from wizard.analysis.state import State
from wizard.analysis.traits import Claim, Sketch
from wizard.locales import Message, printable
from wizard.report.views.writer import Writer, number

LONGEST_LABEL = 44
REMARK = re.compile(r" ?(\([^()]{2,}\)|\([%$€£¥]\)|（[^（）]*）)")  # a unit or a range


def titles(state: State, w: Writer) -> list[str]:
    if not state.result:
        return []
    own, advised = state.names or [""] * state.result.k, suggestions(state, w)
    names = (printable(name) or suggestion for name, suggestion in zip(own, advised, strict=True))
    return [f"{c}: {name}" if name else w("cluster", number=c) for c, name in enumerate(names, 1)]


def suggestions(state: State, w: Writer) -> list[str]:
    """Empty where there is nothing to go by."""
    found = state.found.portrayal
    return list(_suggested(found, w)) if found and found.solution.k > 1 and found.defining else [""] * state.solution.k


def shares_of(claim: Claim, cluster: int) -> dict[str, float]:
    """The cluster's share and that of all rows, as the values of a message."""
    if claim.above:
        return {"share": claim.above[0], "all": claim.above[1]}
    assert claim.column.answers
    own, overall = claim.column.answers.shares[[cluster, -1], claim.level]
    return {"share": own, "all": overall}


def usual_amount(claim: Claim, cluster: int) -> str:
    """The cluster -1 is all rows."""
    assert claim.column.amounts
    return number(claim.column.amounts.usual[cluster], claim.column.form).text


@lru_cache(maxsize=4)
def _suggested(found: Portrayal, w: Writer) -> tuple[str, ...]:
    labels = _short_labels([column.variable.label for column in found.defining])
    names = (w("plain", text=list(_parts(sketch, c, labels))) for c, sketch in enumerate(found.sketches))
    return tuple(name[:1].upper() + name[1:] for name in names)


def _parts(sketch: Sketch, cluster: int, labels: dict[str, str]) -> Iterator[Message]:
    if sketch.sweep:
        yield Message(f"results.name_all_{sketch.sweep.way}")
    elif not sketch.named:
        yield Message("results.name_none")
    order = list(labels)
    named = sorted(sketch.named, key=lambda claim: (claim.figured, order.index(claim.column.variable.label)))
    for (_, level, _), alike in groupby(named, lambda claim: (claim.way, _level(claim), claim.figured)):
        claim, *other = alike
        name, *second = (Message("results.quoted", name=labels[each.column.variable.label]) for each in (claim, *other))
        both = Message("results.name_both", first=name, second=second[0]) if second else name
        yield _part(claim, cluster, both, level)


def _part(claim: Claim, cluster: int, name: Message, level: str) -> Message:
    if claim.way in ("more_often", "less_often"):
        if claim.above:
            what = Message("results.name_above", name=name, value=usual_amount(claim, -1))
        else:
            what = Message("results.name_level" if level else "results.name_yes", name=name, level=level)
        often = "results.name_more_often" if claim.way == "more_often" else "results.name_less_often"
        return Message(often, what=what, **shares_of(claim, cluster))
    said = Message(f"results.name_{claim.wording}", name=name, level=level)
    if not claim.figured:
        return said
    if amounts := claim.column.amounts:
        key = "results.name_with_mean" if amounts.median is None else "results.name_with_median"
        return Message(key, said=said, value=usual_amount(claim, cluster))
    assert claim.level is not None
    quoted = _brief(claim.column.variable.levels[claim.level])
    return Message("results.name_with_share", said=said, level=quoted, **shares_of(claim, cluster))


def _level(claim: Claim) -> str:
    """Empty unless the name quotes one."""
    if claim.level is None or claim.column.yes is not None:
        return ""
    levels = claim.column.variable.levels
    return _short_labels(list(levels), False)[levels[claim.level]]


def _short_labels(labels: list[str], without_remarks: bool = True) -> dict[str, str]:
    """Each as short as it can be while no other could be taken for it."""
    forms = [(_brief(REMARK.sub("", label) or label), _brief(label))[not without_remarks :] for label in labels]
    uses = Counter(form for each in forms for form in set(each))
    short = (next((form for form in each if uses[form] == 1), None) for each in forms)
    return {label: form or printable(label) for label, form in zip(labels, short, strict=True)}


def _brief(label: str) -> str:
    label = printable(label)
    words = shorten(label, LONGEST_LABEL, placeholder="…")
    return words if len(words) > min(len(label), LONGEST_LABEL) / 2 else label[: LONGEST_LABEL - 1] + "…"
