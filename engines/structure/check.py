"""The gaps between some classes: which of them stay apart, and which run together."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.progress import Tick, silent
from engines.core.scaling import observed_means
from engines.structure.items import count_answers
from engines.structure.merging import Pair, Rule, find_groups, stages
from engines.structure.sample import Sample, draw_sample


@dataclass(frozen=True, eq=False)
class Separation:
    group: Ints  # (classes,) each one's group, numbered by falling size; -1 if it is empty or set aside as outliers
    pairs: tuple[Pair, ...]  # any merges in order, then every pair of groups that remain, weakest first
    margin: float  # how far the closest call's z was from the z needed; infinite if there was no call to make
    rows_checked: float

    @property
    def k(self) -> int:
        return int(self.group.max()) + 1

    @property
    def distinct(self) -> bool:
        """Whether every class is a group, with a gap between it and every other."""
        return self.k == len(self.group) > 1 and all(pair.z >= pair.needed for pair in self.pairs)


def separate(
    values: Floats,
    labels: Ints,
    rule: Rule,
    weights: Floats | None = None,
    *,
    codes: Ints | None = None,
    membership: Floats | None = None,
    tick: Tick = silent,
) -> Separation:
    """Merge the classes `labels` (n,) of scaled `values` (n, p) until a gap, or the items, part every two groups.

    `codes` (n, q) are the items of a mixed table, -1 where missing. Pass a mixture's `membership` (n, classes) too.
    """
    weights = np.ones(len(values)) if weights is None else weights
    classes = int(labels.max()) + 1 if membership is None else membership.shape[1]
    sample = draw_sample(values, codes, weights, 0)
    answers = None
    if codes is not None and codes.size:
        shares = np.eye(classes)[labels[sample.source]] if membership is None else membership[sample.source]
        answers = count_answers(codes[sample.source], shares * sample.weights[:, None])
    grouping = find_groups(sample, labels, rule, tick, answers)
    sizes = np.bincount(labels, weights, classes)
    group = np.full(len(sizes), -1)
    for index, members in enumerate(sorted(grouping.groups, key=lambda members: -sizes[list(members)].sum())):
        group[list(members)] = index
    return Separation(group, grouping.pairs, grouping.margin, float(sample.weights.sum()))


def measure_gaps(sample: Sample, labels: Ints, rule: Rule) -> Separation:
    """Between the clusters `labels` (n,) as they stand. One that is too small to measure is in no group."""
    stage = next(stages(sample, labels[sample.source], rule), None)
    group, pairs = np.full(labels.max() + 1, -1), tuple(stage.pairs if stage else ())
    measured = [members[0] for members in stage.clouds] if stage else [0]
    group[measured] = range(len(measured))
    margin = abs(pairs[0].z - pairs[0].needed) if pairs else np.inf
    return Separation(group, pairs, margin, float(sample.weights.sum()))


def place_outliers(labels: Ints, values: Floats, codes: Ints, weights: Floats | None, seed: int) -> tuple[Ints, Floats]:
    """The `labels` with each -1 given to the group whose centre is nearest, and those centres (k, p)."""
    sample = draw_sample(values, codes, np.ones(len(values)) if weights is None else weights, seed)
    checked, own, placed = values[sample.source], labels[sample.source], labels.copy()
    centres = np.array([observed_means(checked, sample.weights * (own == c)) for c in range(labels.max() + 1)])
    placed[labels < 0] = nearest_centre(values[labels < 0], centres).clip(min=0)
    return placed, centres
