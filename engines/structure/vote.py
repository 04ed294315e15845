"""One rule that ranks divisions: the best agrees most with the trial divisions that show gaps.

Each voter is merged, pair by pair, down to two groups. It gives its vote to the stage at which the merging should stop,
spread over the stages by how likely each one's weakest gap is to be real.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.partitions import adjusted_rand_matrix
from engines.core.progress import Tick, silent
from engines.structure.merging import Rule, stages
from engines.structure.overlap import further_kinds, overlapping_kinds
from engines.structure.sample import Sample

MEASURED_PAIRS = 2  # at each stage; the weakest gap is nearly always between one of the two closest pairs
DOUBT = 0.5  # in z: a gap this much above the bar is real with odds of e to 1
SMALL_GROUP_BAR = 2  # times the bar, for a group under the outliers' share: a few stray rows often lie together
FEW_ROWS, FEW_SHARE = 10, 1 / 6  # in a short table, a group that is under both is small too
SHORTLIST = 3
LESS_LIKELY = 0.4  # a division with so much less support is e times less likely to be the one that is wanted
ALIKE = 0.9  # two divisions that agree so well are one choice


@dataclass(frozen=True, eq=False)
class Entry:
    """Some classes, put into groups."""

    group: Ints  # (classes,) -1 for one that was set aside as outliers
    labels: Ints  # (m,) each sampled row's group
    vote: float = 0.0

    @property
    def k(self) -> int:
        return int(self.group.max()) + 1


@dataclass(frozen=True, eq=False)
class Ballot:
    entries: list[Entry]
    sees_gap: bool  # above the bar, at some stage


@dataclass(frozen=True, eq=False)
class Poll:
    ballots: Sequence[Ballot]
    weights: Floats  # (m,)
    labels: Ints  # (m,) the groups that the evidence speaks for
    groups: int = 1
    shown: bool = False  # otherwise than by gaps, so that a division is to follow them rather than the votes
    overlap_gain: float | None = None  # the least gain in BIC of those, if they are kinds that overlap

    @property
    def seeing_gaps(self) -> int:
        return sum(each.sees_gap for each in self.ballots)

    @property
    def entries(self) -> list[Entry]:
        return [entry for each in self.ballots for entry in each.entries]

    def support(self, entries: Sequence[Entry]) -> Floats:
        """Each one's mean adjusted Rand index with the votes."""
        votes = np.array([entry.vote for entry in self.entries])
        agreement = adjusted_rand_matrix([each.labels for each in (*entries, *self.entries)], self.weights)
        return (agreement[: len(entries), len(entries) :] @ votes / max(votes.sum(), 1e-300)).round(6)

    def merits(self, entries: Sequence[Entry]) -> Floats:
        if not self.shown:
            return self.support(entries)
        like = adjusted_rand_matrix([self.labels, *(entry.labels for entry in entries)], self.weights)[0, 1:]
        return self.support(entries) + like + np.array([entry.k == self.groups for entry in entries])


def ballots(sample: Sample, voters: Sequence[Ints], rule: Rule, bar: float, tick: Tick = silent) -> list[Ballot]:
    """Each voter is the classes (m,) of the sampled rows."""
    cast, total = list[Ballot](), sample.weights.sum()
    small = max(rule.outlier_share * total, min(FEW_ROWS, FEW_SHARE * total))
    for classes in voters:
        tick(len(cast) / len(voters))
        entries, left, strongest = [], 1.0, 0.0
        for stage in stages(sample, classes, rule, MEASURED_PAIRS):
            group = np.full(classes.max() + 1, -1)
            for index, members in enumerate(stage.clouds):
                group[list(members)] = index
            weakest = stage.pairs[0]
            smaller = min(stage.clouds[side].weights.sum() for side in (weakest.first, weakest.second))
            z = max(weakest.z, 0) / (SMALL_GROUP_BAR if smaller < small else 1)
            real = 1 / (1 + np.exp(min((bar - z) / DOUBT, 50)))
            entries.append(Entry(group, group[stage.own], max(left * real, 1e-300)))
            left, strongest = left * (1 - real), max(strongest, z)
        cast.append(Ballot(entries, bool(strongest > bar)))
    return cast


def count_poll(
    columns: Sample, cast: Sequence[Ballot], gap_votes: float, gain: float, share: float, ratings: bool
) -> Poll:
    """The winner's groups, if the share `gap_votes` of the voters see a gap; each is then searched for kinds."""
    labels: Ints = np.zeros(len(columns.weights), np.intp)
    poll = Poll(cast, columns.weights, labels)
    if poll.seeing_gaps >= max(1, gap_votes * len(cast)):
        labels = poll.entries[poll.support(poll.entries).argmax()].labels.copy()
    gains = []
    for group in range(labels.max() + 1):
        inside = labels == group
        if kinds := overlapping_kinds(columns.take(inside), gain, share):
            labels[inside] = np.where(kinds.labels == 0, group, labels.max() + kinds.labels)
            gains.append(kinds.gain)
    if labels.max() and not gains and ratings and (kinds := further_kinds(columns, labels.max() + 1)):
        labels, gains = kinds.labels, [kinds.gain]
    return Poll(cast, columns.weights, labels, int(labels.max()) + 1, bool(gains), min(gains, default=None))


def shortlist(poll: Poll, entries: Sequence[Entry], first: int, allowed: Bools) -> list[int]:
    """Each further entry most raises the list's expected best agreement with the division that is wanted."""
    chances, listed = np.exp(poll.support(entries) / LESS_LIKELY), [first]
    agreement = adjusted_rand_matrix([entry.labels for entry in entries], poll.weights)
    while len(listed) < SHORTLIST and (allowed := allowed & (agreement[listed[-1]] < ALIKE)).any():
        best = agreement[listed].max(axis=0)
        listed.append(int(np.where(allowed, (np.maximum(agreement, best) @ chances).round(6), -1).argmax()))
    return listed
