"""What one more class does, in words."""

import numpy as np

from engines.core.arrays import Floats
from engines.core.partitions import cross_table
from engines.follow_up.tabulation import Amounts, Answers, amounts, answers, traits
from wizard.analysis.methods.base import Fit
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import by_size
from wizard.analysis.state import State
from wizard.locales import Message

SPLIT_ROWS = 2_000


def spelt_shares(table: Prepared, sizes: Floats) -> Message:
    return Message("walk.weighted_shares" if table.sampling else "walk.shares", shares=(sizes / sizes.sum()).tolist())


def what_splits(state: State, fit: Fit, score: Message) -> Message:
    """Its sizes, and the variable that parts the two classes which were most nearly one at k - 1."""
    table, before = state.prepared, state.search.at(fit.k - 1)
    labels, sizes, _ = by_size(table, fit.labels(table), fit.k)
    shares = spelt_shares(table, sizes)
    if before is None or before.fault:
        return Message("walk.k_sizes", shares=shares, score=score)
    old, old_sizes, _ = by_size(table, before.labels(table), before.k)
    shared = cross_table(old, labels, table.encoded.weights, before.k)
    if shared.shape[1] < 2:
        return Message("walk.k_sizes", shares=shares, score=score)
    parent = int(np.sort(shared, axis=1)[:, -2].argmax())
    first, second = np.argsort(-shared[parent])[:2]
    rows = np.flatnonzero((old == parent) & np.isin(labels, (first, second)))
    rows, encoded = rows[:: len(rows) // SPLIT_ROWS + 1], table.encoded
    side, ones = (labels[rows] == second).astype(int), np.ones(len(rows))
    columns: list[Amounts | Answers] = [amounts(x, side, 2, ones) for x in encoded.continuous[rows].T]
    columns += [answers(x, n, side, 2, ones) for x, n in zip(encoded.codes[rows].T, table.n_levels, strict=True)]
    if not (found := traits(columns, np.bincount(side, minlength=2).astype(float))[0]):
        return Message("walk.k_sizes", shares=shares, score=score)
    name = state.dataset.variables[encoded.names[found[0].variable]].label
    if before.k == 1:
        return Message("walk.k_halves", shares=shares, score=score, name=name)
    return Message("walk.k_splits", shares=shares, score=score, share=old_sizes[parent] / sizes.sum(), name=name)
