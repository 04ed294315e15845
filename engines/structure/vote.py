"""One rule that chooses among all the candidate divisions: the one that agrees most with those that show gaps.

Each voting candidate is merged, pair by pair, down to two groups. It gives its vote to the stage at which the merging
should stop, spread over the stages by how likely each one's weakest gap is to be real. The winner has the highest
adjusted Rand index with the votes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.partitions import adjusted_rand_matrix
from engines.core.progress import Tick, silent
from engines.structure.merging import Rule, stages
from engines.structure.sample import Sample

Name = tuple[str, int]  # of a candidate: its method and k
MEASURED_PAIRS = 2  # at each stage; the weakest gap is nearly always between one of the two closest pairs
VOTED = 0.25  # of the votes for the likeliest number of groups
DOUBT = 0.5  # in z: a gap this much above the bar is real with odds of e to 1
SMALL_GROUP_BAR = 2  # times the bar, for a group under the outliers' share: a few stray rows often lie together
FEW_ROWS, FEW_SHARE = 10, 1 / 6  # in a short table, a group that is under both is small too


@dataclass(frozen=True, eq=False)
class Entry:
    """A candidate, with its classes put into groups."""

    candidate: Name
    group: Ints  # (classes,) -1 for one that was set aside as outliers
    labels: Ints  # (m,) each sampled row's group
    vote: float

    @property
    def k(self) -> int:
        return int(self.group.max()) + 1


Ballot = tuple[list[Entry], bool]  # a voter's stages, and whether it saw a gap


@dataclass(frozen=True, eq=False)
class Poll:
    entries: list[Entry]
    agreement: Floats  # (entries, entries)
    voters: int
    seeing_gaps: int  # the voters with a gap above the bar at some stage

    @property
    def votes(self) -> Floats:
        return np.array([entry.vote for entry in self.entries])

    @property
    def voted_sizes(self) -> Bools:
        """Whether each entry's number of groups had votes. If not, it is only a compromise between voters."""
        sizes = [entry.k for entry in self.entries]
        totals = np.bincount(sizes, self.votes)
        return totals[sizes] >= VOTED * totals.max()

    @property
    def support(self) -> Floats:
        """Each entry's mean agreement with the votes."""
        return self.agreement @ self.votes / max(self.votes.sum(), 1e-300)


def ballot(sample: Sample, name: Name, classes: Ints, rule: Rule, bar: float) -> Ballot:
    """`classes` (m,) are a candidate's, of the sampled rows."""
    entries, total, left, strongest = [], sample.weights.sum(), 1.0, 0.0
    small = max(rule.outlier_share * total, min(FEW_ROWS, FEW_SHARE * total))
    for stage in stages(sample, classes, rule, measured=MEASURED_PAIRS):
        group = np.full(classes.max() + 1, -1)
        for index, members in enumerate(stage.clouds):
            group[list(members)] = index
        weakest = stage.pairs[0]
        smaller = min(stage.clouds[side].weights.sum() for side in (weakest.first, weakest.second))
        z = stage.evidence / (SMALL_GROUP_BAR if smaller < small else 1)
        real = 1 / (1 + np.exp(min((bar - z) / DOUBT, 50)))
        entries.append(Entry(name, group, group[stage.own], max(left * real, 1e-300)))
        left, strongest = left * (1 - real), max(strongest, z)
    return entries, bool(strongest > bar)


def ballots(sample: Sample, voters: Mapping[Name, Ints], rule: Rule, bar: float, tick: Tick = silent) -> list[Ballot]:
    cast = []
    for done, (name, classes) in enumerate(voters.items()):
        tick(done / len(voters))
        cast.append(ballot(sample, name, classes, rule, bar))
    return cast


def count_poll(sample: Sample, cast: Sequence[Ballot], candidates: Mapping[Name, Ints]) -> Poll:
    """A candidate that cast no ballot can still win."""
    entries = [entry for each, _ in cast for entry in each]
    for name, classes in candidates.items():
        whole = any(entry.candidate == name and entry.k == len(entry.group) for entry in entries)
        if not whole and len(np.unique(classes)) == classes.max() + 1 > 1:
            entries.append(Entry(name, np.arange(classes.max() + 1), classes, 0.0))
    agreement = adjusted_rand_matrix([entry.labels for entry in entries], sample.weights)
    return Poll(entries, agreement, len(cast), sum(seeing for _, seeing in cast))
