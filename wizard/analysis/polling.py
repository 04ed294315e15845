"""Gathering the ballots of a table's candidate divisions. Each is cast once, and the rivals' may be begun early."""

from collections.abc import Hashable, Sequence
from functools import partial

from engines.core.arrays import Ints
from engines.core.progress import Pending, Tick, portion
from engines.structure.rivals import Voted, rivals_with_ballots
from engines.structure.vote import Ballot, Name, Poll, ballots, count_poll
from wizard import helper
from wizard.analysis.methods.base import Fit, Task
from wizard.analysis.methods.rivals import Rival, as_rivals, embeddings

ROWS_PER_CLASS = 5  # a rival has no more classes than leave so many rows for each


def name_of(fit: Fit) -> Name:
    return fit.method, fit.k


def begin_rivals(task: Task) -> None:
    """They depend on the table alone, so the helper can fit them while the flowchart's own method runs."""
    if helper.is_running() and task.settings["rivals"] and task.table.has_variables and not task.settings["k"]:
        _rivals(task)


def rivals_of(task: Task, tick: Tick) -> list[Rival]:
    found, cast = _rivals(task)(tick=tick)
    rivals = as_rivals(task.table, found)
    for fit in rivals:
        if name_of(fit) in cast:
            task.table.ballots[_key(task, fit, fit.surveyed_labels(task.table))] = cast[name_of(fit)]
    return rivals


def poll_of(task: Task, voters: Sequence[Fit], others: Sequence[Fit], tick: Tick) -> Poll:
    table = task.table
    surveyed = {fit: fit.surveyed_labels(table) for fit in (*voters, *others) if fit.k > 1}
    keys = {fit: _key(task, fit, surveyed[fit]) for fit in voters if fit.k > 1}
    sample, new = table.survey.sample, [fit for fit, key in keys.items() if key not in table.ballots]
    labels = {name_of(fit): each for fit, each in surveyed.items()}

    def casting(fits: list[Fit]) -> Pending[list[Ballot]]:
        classes = {name_of(fit): labels[name_of(fit)] for fit in fits}
        return partial(ballots, sample, classes, task.gap_rule, task.settings["likely_gap_z"])

    theirs = helper.beside(casting(new[1::2]))
    cast = casting(new[::2])(tick=portion(tick, 0, 2)) + theirs(tick=portion(tick, 1, 2))
    table.ballots.update(zip((keys[fit] for fit in new[::2] + new[1::2]), cast, strict=True))
    return count_poll(sample, [table.ballots[key] for key in keys.values()], labels)


def _key(task: Task, fit: Fit, surveyed: Ints) -> Hashable:
    """All that its ballot depends on."""
    return name_of(fit), surveyed.tobytes(), task.gap_rule, task.settings["likely_gap_z"]


def _rivals(task: Task) -> Pending[Voted]:
    table, settings, sample = task.table, task.settings, task.table.survey.sample
    most = min(max(settings["max_k"], settings["k"] or 0), max(table.size // ROWS_PER_CLASS, 2), len(sample.source))
    asked = range(2, most + 1), task.gap_rule, settings["likely_gap_z"]
    if asked not in table.begun:
        plain, evened = embeddings(table)
        table.begun[asked] = helper.beside(partial(rivals_with_ballots, sample, plain.points, evened.points, *asked))
    return table.begun[asked]
