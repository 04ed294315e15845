"""What to recommend: whether a table has groups, by which method to seek them, and which divisions to offer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.partitions import adjusted_rand
from engines.core.progress import Tick, portion, silent
from engines.structure.traits import Traits
from engines.structure.vote import Ballot, Entry, Poll, ballots, count_poll, shortlist
from wizard import helper
from wizard.analysis.methods.base import Fit, Task
from wizard.analysis.methods.robust import robust_fits
from wizard.analysis.solution import Solution, divided, without_lone_rows

ROWS_PER_CLASS = 5  # a voter has no more classes than leave so many rows for each
CROWDED = 0.7  # if a fit's classes make this many groups each, the table may hold more than it can show
STRIDE, SAME_GROUPS = 5, 0.97
SIMPLER = 0.01  # in merit: what each joining of classes, or evening out the columns, must gain
FEWER = 5  # times as much, what each further segment of a continuum must


@dataclass(frozen=True, eq=False)
class Advice:
    """What the look-ahead found, and the form of method that it recommends."""

    poll: Poll
    ks: range  # the voters' numbers of classes
    voters: Sequence[Fit] = ()
    model: bool = False  # a mixture, where the other method of its box would only cut a continuum
    evened: bool = False
    tested: bool = True


@dataclass(frozen=True, eq=False)
class Structure:
    """What the table holds, once the accepted method has been heard."""

    poll: Poll
    tested: bool  # some sound division was fitted by a method that suits the variables
    traits: Traits | None = None  # their closest contest with latent classes
    by_items: bool = False  # the kinds are latent classes, which neither gaps nor an overlap need show
    shortlist: tuple[Solution, ...] = ()  # the advised division first
    usable: bool = False  # that one has the number and the sizes that are wanted

    @property
    def kinds(self) -> bool:
        return self.poll.groups > 1


def look_ahead(task: Task, furthest: int, tick: Tick) -> Advice:
    """Robust mixtures vote, on the columns as they are and with their skew evened out."""
    table = task.table
    most = min(max(table.size // ROWS_PER_CLASS, 2), len(table.survey.sample.source))
    ks = _voters(task, min(max(task.settings["max_k"], task.settings["k"] or 0), most), min(furthest, most))
    fits = [fit for at in range(1 + bool(table.p)) for fit in robust_fits(table, bool(at), ks, portion(tick, at, 4))]
    return Advice(poll_of(task, _ballots(task, fits, portion(tick, 1, 2))), ks, fits)


def better_evened(task: Task, poll: Poll, plain: Sequence[Fit], evened: Sequence[Fit]) -> tuple[bool, bool]:
    """Whether the best of one method's fits is among the `evened`, and whether it is usable."""
    entries = ([entry for _, entry in _entries(task, poll, fits)] for fits in (plain, evened))
    (_, usable, first), (_, also, second) = (_ranked(task, poll, each) if each else (0, False, 0) for each in entries)
    return (True, also) if (also, second - SIMPLER) > (usable, first) else (False, usable)


def structure_of(task: Task, advice: Advice | None, fits: Sequence[Fit], best: Fit | None, tick: Tick) -> Structure:
    """`fits` are the accepted method's. `best` is its criterion's choice, if k rose past it."""
    table, cast = task.table, list(advice.poll.ballots) if advice else []
    # A fit with far fewer classes than there are groups votes for its own number, and many of those would win.
    fewest = best.k - 1 if best and best.k > task.settings["max_k"] else advice.ks.start if advice else 2
    voters = [fit for fit in fits if fit.k >= fewest and (fit.is_model or not advice)]
    own = _ballots(task, voters, portion(tick, 0, 2))
    cast += [each for each in own if each not in cast]
    poll = advice.poll if advice and len(cast) == len(advice.poll.ballots) else poll_of(task, cast)
    classes = best or min(fits, key=lambda fit: fit.score, default=None)
    modelled = any(fit.k > 1 for fit in fits) and (advice is None or advice.tested)
    tested = poll.groups > 1 or modelled or bool(table.p and cast)
    if classes is None:
        return Structure(poll, tested)
    items = classes.kinds_by_items(task, poll.labels, portion(tick, 1, 2))
    # Answers can show kinds that leave no gap, and among a few levels gaps show falsely.
    # Ordered classes are cheap, so they also slice what gaps have already parted.
    finer = classes.k >= poll.groups and not (table.ordered and poll.groups > 1)
    if items.kinds and (finer or (best and not table.p)):
        return Structure(
            Poll(cast, poll.weights, classes.surveyed_labels(table), classes.k, True), True, items.traits, True
        )
    one_class = best and best.k == 1 and not table.p
    return Structure(Poll(cast, poll.weights, 0 * poll.labels) if one_class else poll, tested, items.traits)


def wanted(task: Task, poll: Poll) -> range:
    """The numbers of clusters that may be advised."""
    settings, kinds = task.settings, poll.groups > 1
    if settings["k"]:
        return range(settings["k"], settings["k"] + 1)
    most = max(settings["max_k"], 2 * poll.groups * (not task.for_segments))
    if not kinds:
        most = min(settings["max_k"], max(settings["most_segments"], settings["min_k"] or 0))
    return range(settings["min_k"] or (2 if kinds else min(settings["fewest_segments"], max(most, 2))), most + 1)


def with_shortlist(task: Task, found: Structure, fits: Sequence[Fit], others: Sequence[Fit], tick: Tick) -> Structure:
    """One of the accepted method's `fits` is advised. The alternatives may be of the `others` too."""
    own = _entries(task, found.poll, fits)
    if not own:
        return found
    known = {fit.surveyed_labels(task.table).tobytes() for fit in fits}
    others = [fit for fit in others if fit.surveyed_labels(task.table).tobytes() not in known]
    offered = own + _entries(task, found.poll, others)
    entries = [entry for _, entry in offered]
    first, usable, _ = _ranked(task, found.poll, entries[: len(own)])
    off, even = _fitness(task, found.poll, entries)
    if task.for_segments or task.settings["k"]:
        allowed = (off == off[first]) & (even >= even[first])
    else:  # what is taken for a continuum may be two kinds, and an alternative may be less even
        allowed = ((off == off[first]) | np.array([each.k == 2 for each in entries])) & (even >= even[first] / 2)
    listed = (offered[at] for at in shortlist(found.poll, entries, first, allowed))
    solutions = tuple(divided(task.table, fit.finished(task, tick), entry.group) for fit, entry in listed)
    return replace(found, shortlist=solutions, usable=usable)


def poll_of(task: Task, cast: Sequence[Ballot]) -> Poll:
    votes, gain, share = (task.settings[name] for name in ("gap_votes", "overlap_gain", "overlap_share"))
    return count_poll(task.table.survey.columns, cast, votes, gain, share, ratings=bool(task.table.ordinal.all()))


def _voters(task: Task, usual: int, furthest: int) -> range:
    """Up to the `usual` k, unless that is crowded and two larger fits come to the same groups."""
    found: list[Entry] = []
    for k in range(usual, furthest + 1, STRIDE) if 1 < usual < furthest else ():
        stages = _ballots(task, robust_fits(task.table, False, [k], silent), silent)[0].entries
        found += sorted(stages, key=lambda entry: entry.vote)[-1:]
        if len(found) > 1 and (adjusted_rand(found[-2].labels, found[-1].labels) or 0) > SAME_GROUPS:
            return range(found[-1].k, found[-1].k + STRIDE)
        if not stages or found[-1].k < CROWDED * k:
            break
    return range(2, usual + 1)


def _ballots(task: Task, fits: Sequence[Fit], tick: Tick) -> list[Ballot]:
    """Each is cast only once for a table, and the helper takes every other one."""
    table, rule = task.table, (task.gap_rule, task.settings["likely_gap_z"])
    labels = [fit.surveyed_labels(table) for fit in fits if fit.k > 1]
    keys = [(each.tobytes(), rule) for each in labels]
    new = [at for at, key in enumerate(keys) if key not in table.known]
    mine, theirs = (
        partial(ballots, table.survey.sample, [labels[at] for at in new[side::2]], *rule) for side in (0, 1)
    )
    waiting = helper.beside(theirs) if new[1:] else theirs
    cast = mine(tick=portion(tick, 0, 2)) + waiting(tick=portion(tick, 1, 2))
    table.known.update(zip((keys[at] for at in new[::2] + new[1::2]), cast, strict=True))
    return [table.known[key] for key in keys]


def _entries(task: Task, poll: Poll, fits: Sequence[Fit]) -> list[tuple[Fit, Entry]]:
    """Each fit with its lone rows set aside; and a model at each stage of joining, or in a continuum, at the last."""
    table, found = task.table, []
    for fit in (fit for fit in fits if fit.k > 1 and not fit.fault):
        classes = fit.surveyed_labels(table)
        lone = np.bincount(classes, minlength=fit.k).min() < 2
        group = without_lone_rows(table, fit.labels(table), fit.k) if lone else np.arange(fit.k)
        found.append((fit, Entry(group, group[classes].clip(min=0))))
        if fit.is_model:
            stages = _ballots(task, [fit], silent)[0].entries
            found += [(fit, entry) for entry in stages if entry.k < (fit.k if poll.groups > 1 else min(fit.k, 3))]
    return [(fit, entry) for fit, entry in found if entry.k > 1]


def _fitness(task: Task, poll: Poll, entries: Sequence[Entry]) -> tuple[Ints, Floats]:
    """How far each one's k is from those wanted; and its smallest part's share of the least that a segment needs."""
    settings, ks = task.settings, wanted(task, poll)
    off = np.array([max(ks.start - entry.k, entry.k + 1 - ks.stop, 0) for entry in entries])
    if poll.groups > 1 and not task.for_segments:
        return off, np.ones(len(entries))
    least = max(settings["min_share"] * poll.weights.sum(), settings["min_group_rows"], 1)
    return off, np.array([min(np.bincount(each.labels, poll.weights).min() / least, 1) for each in entries])


def _ranked(task: Task, poll: Poll, entries: Sequence[Entry]) -> tuple[int, bool, float]:
    """The best by its k, then by its sizes and then by its merit; whether the first two suffice; and that merit."""
    off, even = _fitness(task, poll, entries)
    costs = [len(each.group) - each.k if poll.groups > 1 else FEWER * each.k for each in entries]
    merits = poll.merits(entries) - SIMPLER * np.array(costs)
    best = int(np.lexsort((-merits, -even, off))[0])
    return best, bool(off[best] == 0 and even[best] == 1), merits[best]
