"""The user's own changes to the division: joining clusters, and splitting one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.partitions import cross_table
from engines.core.progress import Tick
from engines.core.space import Space
from engines.robust.starts import best_centres
from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.changes import Change
from wizard.analysis.methods.base import Fit
from wizard.analysis.solution import by_size
from wizard.analysis.state import State
from wizard.analysis.topics.structure import solution_evidence
from wizard.errors import WizardError
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import one_of, ticked
from wizard.flow.schema import Node
from wizard.flow.settings import whole
from wizard.flow.vocabulary import Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message

JOINS = re.compile(r"\d{1,3}(\+\d{1,3})+(,\d{1,3}(\+\d{1,3})+)*")
FEWEST_IN_PART = 2  # cases
SPLIT_STARTS = 20
NONE = "none"


def change_as_set(state: State, tick: Tick) -> State:
    """Both settings use the numbers of the division as it was made, and joining comes first."""
    text, number = (
        unicodedata.normalize("NFKC", state.settings["merge"] or "").replace(" ", ""),
        state.settings["split"],
    )
    if text and not JOINS.fullmatch(text):
        raise WizardError("by_hand.bad_merge", text=text)
    groups = [[int(each) - 1 for each in part.split("+")] for part in text.split(",") if part]
    split = [number - 1] if number else []
    if unknown := [c + 1 for group in (*groups, split) for c in group if not 0 <= c < state.solution.k]:
        raise WizardError("by_hand.no_such_cluster", number=unknown[0], k=state.solution.k)
    if groups:
        state = _joined(state, groups)
        split = [state.solution.changes[-1].group[c] for c in split]
    return _split(state, split[0]) if split else state


def _joined(state: State, groups: Sequence[Sequence[int]]) -> State:
    group = np.arange(state.solution.k)
    for members in groups:
        if len(set(members)) < 2:
            raise WizardError("by_hand.one_ticked")
        group[np.isin(group, group[list(members)])] = group[members[0]]
    return _changed(state, Change(np.unique(group, return_inverse=True)[1].tolist()))


def _split(state: State, cluster: int) -> State:
    """By k-means among its own rows, in the space in which the look-ahead compares rows."""
    table, solution = state.prepared, state.solution
    if not table.has_variables:
        raise WizardError("by_hand.no_variables")
    sample = table.survey.sample
    inside = solution.labels[sample.source] == cluster
    points = _points(state, table.clipped, sample.source[inside]) if inside.any() else np.empty((0, 1))
    if len(np.unique(points, axis=0)) > 1:
        centres = best_centres(points, sample.weights[None, inside], 2, SPLIT_STARTS)[0].tolist()
        change = Change(list(range(solution.k + 1)), cluster, centres, table.clipped.cells())
        parts = table.counts(change.apply(solution.labels, table.encoded), solution.k + 1)[[cluster, -1]]
        if parts.min() >= FEWEST_IN_PART:
            return _changed(state, change)
    raise WizardError("by_hand.cannot_split", number=cluster + 1)


def _points(state: State, space: Space, rows: Ints) -> Floats:
    return space.points(state.prepared.encoded.continuous[rows], state.prepared.encoded.codes[rows])


def _changed(state: State, change: Change) -> State:
    """With the clusters numbered by size again. Those that it changes lose their names."""
    before, table = state.solution, state.prepared
    labels, sizes, order = by_size(table, change.apply(before.labels, table.encoded), max(change.group) + 1)
    change = msgspec.structs.replace(change, group=np.argsort(order)[change.group].tolist())
    after = replace(before, labels=labels, sizes=sizes, changes=(*before.changes, change), unchanged=before.as_made)
    lost = {state.names[c] for c in change.changed} if state.names and state.found.portrayal else set()
    state = state.with_chosen(solution=after)
    return replace(state, named=tuple(each for each in state.named if each.name not in lost))


def refits_by_hand(state: State, fit: Fit, rows: Ints, counts: Floats, seed: int) -> list[Ints]:
    """The fit's refits, in which the classes that stand for a split cluster are split again."""
    found = [each.clip(min=0) for each in fit.refits(state.task, rows, counts, seed)]
    labels = state.solution.as_made.labels
    for change in state.solution.changes:
        if change.split is not None:
            points = _points(state, state.prepared.clipped, rows)
            for classes, drawn in zip(found, counts, strict=True):
                table = cross_table(labels[rows], classes, None, len(change.group))
                alike = [*np.flatnonzero(table.argmax(axis=0) == change.split), table[change.split].argmax()]
                inside = np.flatnonzero(np.isin(classes, alike))
                if np.count_nonzero(drawn[inside]) > 1:
                    centres = best_centres(points[inside], drawn[None, inside], 2, seed=seed)[0]
                    classes[inside[nearest_centre(points[inside], centres) == 1]] = classes.max() + 1
        labels = change.apply(labels, state.prepared.encoded)
    return found


def changes_said(state: State) -> list[Message]:
    """Each change, by the numbers that its clusters have now."""
    changes, said = state.solution.changes, []
    for at, change in enumerate(changes):
        made = {change.group[c] for c in change.changed} | ({change.group[-1]} if change.space else set())
        for later in changes[at + 1 :]:
            made = {later.group[c] for c in made} | ({later.group[-1]} if later.split in made else set())
        numbers = [c + 1 for c in sorted(made)]
        said.append(
            Message("by_hand.split" if change.space else "by_hand.joined", count=len(change.changed), now=numbers)
        )
    return said


def _clusters(state: State) -> list[Choice]:
    shares = (state.solution.sizes / state.solution.sizes.sum()).tolist()
    labels = (Message("by_hand.cluster", number=c, share=share) for c, share in enumerate(shares, 1))
    return [Choice(str(c + 1), label, cluster=c) for c, label in enumerate(labels)]


def offer_join(state: State, node: Node) -> Offer:
    choices, hint = _clusters(state), Message("by_hand.tick")
    if state.found.portrayal and len(choices) > 2:
        first, second = state.portrayal.neighbours()
        hint = Message("by_hand.tick_nearest", first=first + 1, second=second + 1)
    return Offer("checklist", {each.id: False for each in choices}, hint, tuple(choices))


def take_join(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    answers = ticked(offer, node, value)
    members = [int(number) - 1 for number, tick in answers.items() if tick]
    return answers, _joined(state, [members]) if members else state


def offer_split(state: State, node: Node) -> Offer:
    choices = (Choice(NONE, Message("by_hand.none")), *_clusters(state))
    return Offer("choice", NONE, Message("by_hand.split_how"), choices)


def take_split(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    number = one_of(offer, node, value)
    return number, state if number == NONE else _split(state, int(number) - 1)


def _this_table_only(value: Any, recommended: Any) -> None:
    """A cluster's number means nothing in another table."""


TOPIC: Vocabulary[State] = Vocabulary(
    settings={"merge": Setting(str | None), "split": Setting(whole(1, MOST_CLUSTERS) | None)},
    steps={"change_by_hand": Step(change_as_set, solution_evidence)},
    facts={
        "has_variables": Fact(bool, lambda state: state.data.prepared and state.prepared.has_variables),
    },
    questions={
        "join_clusters": Question(offer_join, take_join, _this_table_only),
        "split_cluster": Question(offer_split, take_split, _this_table_only),
    },
)
