"""A slide for each cluster: what sets it apart, and who is in it."""

from itertools import chain, islice

import numpy as np

from engines.follow_up.tabulation import traits
from wizard.analysis.scorecard import names_people
from wizard.analysis.state import State
from wizard.analysis.traits import Claim
from wizard.locales import Message
from wizard.report.blocks import Card
from wizard.report.slide import Bars, Part, Slide
from wizard.report.views.naming import shares_of, titles, usual_amount
from wizard.report.views.writer import Writer, weighted

MOST_BARS, PLAIN_FIGURES = 6, 3
ALL_MEMBERS, TYPICAL_MEMBERS = 20, 5  # a cluster of so few is listed whole, and a larger one by so many


def shared_titles(state: State, w: Writer) -> list[str]:
    """The clusters' titles, without any suggested name that could quote a person's."""
    own, found = state.names or [""] * state.solution.k, titles(state, w)
    for c, sketch in enumerate(state.portrayal.sketches):
        if not own[c] and any(names_people(state, claim.column.variable) for claim in sketch.named):
            found[c] = w("cluster", number=c + 1)
    return found


def persona(state: State, card: Card, w: Writer) -> Slide:
    """Its traits are drawn. Their sentences go to the speaker, unless there is nothing else to say of it."""
    c, said = card.cluster, dict(card.parts)
    traits_heading, who_heading = (weighted(state, heading, w) for heading in (w("card_traits"), w("card_who")))
    sketch = state.portrayal.sketches[c]
    private = any(names_people(state, claim.column.variable) for claim in (*sketch.named, *sketch.others))
    sentences = [] if private else said.get(traits_heading, [])
    who = said.get(who_heading) or _plain_profile(state, c, w)
    parts = [part for part in [(who_heading, who), _members(state, c, w)] if part[1]]
    name = shared_titles(state, w)[c].partition(": ")[2]
    title = w.text(Message("deck.cluster", number=c + 1, name=name)) if name else w("cluster", number=c + 1)
    if not (claims := _claims(state, c)):  # after a distance matrix, the card's members are all there is to show
        return Slide(title, None, [(card.size, []), *(parts if state.portrayal.defining else card.parts)])
    chart = _trait_bars(traits_heading, claims, c, w)
    if parts:
        return Slide(title, chart, [(card.size, []), *parts], spoken=[traits_heading, *sentences])
    return Slide(title, chart, [(card.size, sentences)])


def _claims(state: State, cluster: int) -> list[Claim]:
    """Those of the cluster's card, and then its other notable traits."""
    found = state.portrayal
    sketch, members = found.sketches[cluster], found.members[cluster]
    on_card = [*sketch.named, *sketch.others]
    told = {claim.column for claim in on_card}
    ranked = traits([column.main for column in found.defining], state.solution.sizes)[cluster]
    rest = (trait for trait in ranked if trait.notable and found.defining[trait.variable] not in told)
    claims = chain(on_card, filter(None, (members.claim(found.defining[trait.variable], trait) for trait in rest)))
    return list(islice((claim for claim in claims if not names_people(state, claim.column.variable)), MOST_BARS))


def _trait_bars(title: str, claims: list[Claim], cluster: int, w: Writer) -> Bars:
    """Each label has the figures, in their own units, on its second line."""
    claims = sorted(claims, key=lambda claim: (_distance(claim, cluster) < 0, -abs(_distance(claim, cluster))))
    labels = [f"{w('plain', text=each.column.variable.label)}\n{w.text(_figures(each, cluster))}" for each in claims]
    distances = [_distance(claim, cluster) for claim in claims]
    return Bars(title, labels, distances, [cluster] * len(claims), axis=w.text(Message("deck.axis")))


def _distance(claim: Claim, cluster: int) -> float:
    """From all rows, in standard deviations."""
    if claim.column.amounts and not claim.above:
        return float(claim.column.standing[1][cluster])
    own, overall = shares_of(claim, cluster).values()
    return float((own - overall) / (np.sqrt(overall * (1 - overall)) or np.inf))


def _figures(claim: Claim, cluster: int) -> Message:
    """The cluster's, and that of all rows."""
    column = claim.column
    if claim.above:
        return Message("deck.bar_above", value=usual_amount(claim, -1), **shares_of(claim, cluster))
    if column.amounts:
        key = "deck.bar_mean" if column.amounts.median is None else "deck.bar_median"
        return Message(key, value=usual_amount(claim, cluster), all=usual_amount(claim, -1))
    level = column.variable.levels[claim.level or 0] if column.yes is None else Message("deck.yes")
    return Message("deck.bar_level", level=level, **shares_of(claim, cluster))


def _plain_profile(state: State, cluster: int, w: Writer) -> list[str]:
    """Of a cluster that no describing variable sets apart: its usual values of those that mark the others."""
    marking = {claim.column: claim.level for claims in reversed(state.portrayal.who) for claim in claims}
    for column, level in marking.items():
        if column.answers and level is not None and column.yes is None:
            marking[column] = int(np.argmax(column.answers.shares[cluster]))
    claims = [Claim(column, "plain", level) for column, level in marking.items() if column.answering[cluster]]
    lines = (Message("deck.plain", name=each.column.variable.label, figures=_figures(each, cluster)) for each in claims)
    return list(map(w.text, islice(lines, PLAIN_FIGURES)))


def _members(state: State, cluster: int, w: Writer) -> Part:
    """By name, where the rows have names that may be shared. Their numbers would tell a client nothing."""
    typical = state.portrayal.typical[cluster]
    whole = len(typical) <= ALL_MEMBERS
    labels = state.dataset.row_labels(typical if whole else typical[:TYPICAL_MEMBERS])
    named = any(w.quote(label) != label.stand_in for label in labels)
    return w("card_members" if whole else "card_typical"), [w("plain", text=labels)] * named
