"""From the poll to one division, or to none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats
from engines.core.partitions import adjusted_rand_matrix
from engines.structure.overlap import FEWEST_ROWS, further_kinds, overlapping_kinds
from engines.structure.survey import Survey
from engines.structure.vote import Entry, Name, Poll

OWN_GAPS = 0.3  # among divisions of one size, how much each one's own gaps count beside its agreement with the others


@dataclass(frozen=True)
class Bars:
    """The flow's thresholds, which explains each."""

    gap_votes: float
    overlap_gain: float
    overlap_share: float
    same_division: float


@dataclass(frozen=True, eq=False)
class Winner:
    entry: Entry | None  # None for one population
    overlap_gain: float | None  # the least gain in BIC of the kinds that were found without a gap


def best_division(poll: Poll, survey: Survey, bars: Bars, favourites: Sequence[Name]) -> Winner:
    """The poll's winner, if enough voters see a gap; then each group is searched for kinds that overlap."""
    weights, entry = survey.sample.weights, None
    if poll.seeing_gaps >= max(1, bars.gap_votes * poll.voters):
        entry = _favoured(poll, int(np.argmax(poll.support.round(9) - ~poll.voted_sizes)), bars, favourites)
    labels = np.zeros(len(weights), np.intp) if entry is None else entry.labels.copy()
    gains = []
    for group in range(labels.max() + 1):
        inside = labels == group
        kinds = overlapping_kinds(survey.columns.take(inside), bars.overlap_gain, bars.overlap_share)
        if kinds:
            labels[inside] = np.where(kinds.labels == 0, group, labels.max() + kinds.labels)
            gains.append(kinds.gain)
    if entry and not gains and not survey.has_nominal and (kinds := further_kinds(survey.columns, entry.k)):
        labels, gains = kinds.labels, [kinds.gain]
    if not gains:
        return Winner(entry, None)
    like = adjusted_rand_matrix([labels, *(each.labels for each in poll.entries)], weights)[0, 1:]
    finer = best_of_size(poll, int(labels.max()) + 1, bars, favourites, like)
    if entry and (finer is None or _smallest(finer, weights) < min(_smallest(entry, weights), FEWEST_ROWS)):
        return Winner(entry, None)  # no candidate splits off more than a tail
    return Winner(finer, min(gains))


def best_of_size(
    poll: Poll, k: int, bars: Bars, favourites: Sequence[Name], like: Floats | None = None
) -> Entry | None:
    """The division into exactly k that agrees most with the votes, and with the voters that were fitted for that k.

    `like` gives each entry's agreement with a division to follow in place of those candidates.
    """
    sized = [at for at, entry in enumerate(poll.entries) if entry.k == k]
    if not sized:
        return None
    fitted = [at for at in sized if len(poll.entries[at].group) == k and poll.entries[at].vote] or sized
    scores = poll.support + OWN_GAPS * poll.votes + (poll.agreement[:, fitted].mean(axis=1) if like is None else like)
    return _favoured(poll, sized[int(np.argmax(scores[sized].round(9)))], bars, favourites)


def _smallest(entry: Entry, weights: Floats) -> float:
    return float(np.bincount(entry.labels, weights).min())


def _favoured(poll: Poll, best: int, bars: Bars, favourites: Sequence[Name]) -> Entry:
    """Of the entries that are all but the same as the best, the one whose candidate comes first."""
    k, rank = poll.entries[best].k, {candidate: at for at, candidate in enumerate(favourites)}
    alike = [at for at in np.flatnonzero(poll.agreement[best] >= bars.same_division) if poll.entries[at].k == k]
    return poll.entries[min(alike, key=lambda at: rank[poll.entries[at].candidate], default=best)]
