"""What a table's classes are: distinct groups, kinds that overlap, or slices of a continuum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engines.core.arrays import Ints
from engines.core.progress import Tick, portion, silent
from engines.structure.dip import unseen_distance
from engines.structure.finding import Bars, best_division, best_of_size
from engines.structure.traits import Traits
from engines.structure.vote import Entry, Name, Poll
from wizard.analysis.methods.base import Fit, Task
from wizard.analysis.methods.rivals import supple
from wizard.analysis.polling import name_of, poll_of, rivals_of
from wizard.analysis.solution import Solution, by_size, merge, solve

Finding = Literal["distinct", "overlapping", "continuum"]
NEAR = 0.02  # another number of groups with support this close to the winner's is worth a mention


@dataclass(frozen=True, eq=False)
class Structure:
    kinds: bool  # false if one population explains the table at least as well
    proposal: Solution | None  # the best division into kinds, or into the k that was given
    fits: Mapping[Name, Fit]
    poll: Poll
    support: float | None = None  # the proposal's agreement with the votes, if they chose it
    overlap_gain: float | None = None
    traits: Traits | None = None
    groups: int | None = None  # the number that the evidence speaks for, if another was given
    unseen: float | None = None  # for one population: two groups closer than this might not have shown
    by_items: bool = False  # the kinds are latent classes, which neither gaps nor an overlap need show

    @property
    def supported_k(self) -> int:
        return (self.groups or self.proposal.k) if self.kinds and self.proposal else 1

    @property
    def runner_up_k(self) -> int | None:
        """Another number of groups that the votes support almost as well."""
        if self.proposal is None or self.support is None or self.overlap_gain:
            return None
        pairs = zip(self.poll.support, self.poll.entries, strict=True)
        support, k = max(((each, entry.k) for each, entry in pairs if entry.k != self.proposal.k), default=(0, 0))
        return k if support > self.support - NEAR else None


def find_structure(
    task: Task, classes: Solution, own: Sequence[Fit], with_rivals: bool, complete: bool, tick: Tick
) -> Structure:
    """`own` are the flowchart's fits, among them that of its `classes`. They are `complete` if k rose past its best."""
    table, settings, given = task.table, task.settings, task.settings["k"]
    further = rivals_of(task, portion(tick, 0, 3)) if with_rivals and table.has_variables else []
    if further and given and 1 < given <= len(table.survey.sample.source):
        further += supple(table, given, [classes.fit, *further])
    own = [classes.fit, *(fit for fit in own if fit.k != classes.model_k)]
    fits = {name_of(fit): fit for fit in (*own, *further)}
    # Gower's distance lets any category, however idle, part the rows. So Ward's method votes in such a tree's place.
    voting = (
        "robust",
        "supple",
        "ward" if further and table.n_levels and not classes.fit.criteria else classes.fit.method,
    )
    voters, others = ([fit for fit in fits.values() if (fit.method in voting) == votes] for votes in (True, False))
    poll = poll_of(task, voters, others, portion(tick, 1, 3))
    bars = Bars(*(settings[name] for name in ("gap_votes", "overlap_gain", "overlap_share", "same_division")))
    winner = best_division(poll, table.survey, bars, list(fits))

    def solved(entry: Entry | None) -> Solution | None:
        return None if entry is None else divided(task, classes, fits[entry.candidate], entry.group)

    found = Structure(
        bool(winner.entry or (given and winner.overlap_gain)),
        solved(winner.entry),
        fits,
        poll,
        None,
        winner.overlap_gain,
    )
    if winner.entry:
        found = replace(found, support=float(poll.support[poll.entries.index(winner.entry)]))
    groups = found.proposal.labels if found.proposal else np.zeros(len(classes.labels), int)
    items = classes.fit.kinds_by_items(task, groups, portion(tick, 2, 3))
    # Answers can show kinds that leave no gap, and among a few levels gaps show falsely.
    # Ordered classes are cheap, so they also slice what gaps have already parted; they must then explain the items.
    finer = items.group is not None and items.group.max() >= groups.max() and not (table.ordered and found.proposal)
    if items.group is not None and (finer or (complete and _fits_items(task, classes))):
        merged = merge(table, classes, items.group)
        found = replace(found, kinds=True, proposal=merged, support=None, overlap_gain=None, by_items=True)
    elif complete and not table.p and classes.k == 1:
        found = replace(found, kinds=False, proposal=None, support=None)
    if given:
        stands = items.group is not None and items.group.max() + 1 == given and not table.ordered
        proposal = None if stands else solved(best_of_size(poll, given, bars, list(fits)))
        found = replace(found, proposal=proposal or classes, groups=found.proposal.k if found.proposal else None)
    unseen = None if found.kinds else unseen_distance(table.survey.sample.weights.sum(), settings["likely_gap_z"])
    return replace(found, traits=items.traits, unseen=unseen)


def _fits_items(task: Task, classes: Solution) -> bool:
    """Classes of ratings pay for every level, and so may be too few. The items then still go together within them."""
    table = task.table
    if table.p or not (table.ordinal.all() and np.mean(table.n_levels) > 3):
        return not table.p
    left = classes.fit.dependence(replace(task, seed=0), silent)
    return not (left and left.flagged)


def divided(task: Task, classes: Solution, fit: Fit, group: Ints) -> Solution:
    """A candidate's solution, given the group of each of its classes as the candidate itself numbers them."""
    table = task.table
    solution = classes if fit is classes.fit else solve(table, fit)
    group = np.r_[group, np.full(fit.k - len(group), -1)]
    if solution is not classes:  # solving numbers the classes by size
        group = group[by_size(table, fit.labels(table), fit.k)[2]]
    whole = sorted(group[solution.class_sizes > 0]) == list(range(solution.k))
    return solution if whole else merge(table, solution, group)
