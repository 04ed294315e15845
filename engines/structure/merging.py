"""Setting outliers aside, then merging the least separated pair until a gap lies between every two groups."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from engines.core.arrays import Ints
from engines.core.centres import nearest_centre
from engines.core.progress import Tick
from engines.structure.axis import Cloud, gather, project, separations
from engines.structure.dip import Curve, Dip, measure_dip
from engines.structure.items import Answers, Classes
from engines.structure.sample import Sample

AMONG_SEVERAL = 0.8  # of the z needed: three or more groups need several gaps at once, which chance seldom gives
SCATTERED = 2.5  # a class is scattered if its radius is this many times the usual one,
REMOTE = 3.0  # unless it lies this many of its own radii from the large classes
TAILS = 1.5  # times the usual radius


@dataclass(frozen=True)
class Rule:
    gap_z: float  # the evidence that a gap needs
    outlier_share: float  # a scattered class with a smaller share of the rows is set aside
    min_group_rows: int  # so is any class with fewer rows, unless it holds an eighth of the table


@dataclass(frozen=True, eq=False)
class Pair:
    """One comparison. Each side is a class, or several that had already been merged."""

    first: Classes
    second: Classes
    depth: float  # how far the density falls below the lower peak: 0 not at all, 1 to nothing
    z: float  # the evidence for a gap
    needed: float  # the z below which they merge
    merged: bool
    by_items: bool  # kept because the items tell the two apart, though the continuous variables do not
    curve: Curve


@dataclass(frozen=True, eq=False)
class Grouping:
    groups: list[Classes]
    pairs: tuple[Pair, ...]
    margin: float


@dataclass(frozen=True, eq=False)
class Stage:
    """The groups at one point of the merging, with the pairs of them that were measured, weakest first."""

    own: Ints  # (m,) each sampled row's class, once the outliers have joined others
    clouds: dict[Classes, Cloud]
    pairs: list[Pair]
    evidence: float  # for the weakest pair's gap


def stages(
    sample: Sample, labels: Ints, rule: Rule, answers: Answers | None = None, measured: int | None = None
) -> Iterator[Stage]:
    """Merge the classes `labels` (m,) down to two groups, always the weakest pair. Each union is measured afresh.

    If `measured` is given, only so many of the closest pairs are measured at each stage.
    """
    own = _without_outliers(sample, labels, rule)
    clouds: dict[Classes, Cloud] = {(int(c),): gather(sample, own == c) for c in np.unique(own)}

    @cache
    def measure(a: Classes, b: Classes) -> tuple[Dip, float]:
        rest = [cloud for members, cloud in clouds.items() if members not in (a, b)]
        dip = measure_dip(project(clouds[a], clouds[b], rest, sample.steps))
        return dip, answers.difference(a, b) if answers else 0

    while len(clouds) > 1:
        needed, pairs = rule.gap_z * (AMONG_SEVERAL if len(clouds) > 2 else 1), list(combinations(sorted(clouds), 2))
        distances = separations([(clouds[a], clouds[b]) for a, b in pairs], sample.steps)
        calls = []
        for a, b in (pairs[at] for at in np.argsort(distances, kind="stable")[:measured]):
            dip, difference = measure(a, b)
            evidence = max(dip.z, needed * difference)
            pair = Pair(a, b, dip.depth, dip.z, needed, evidence < needed, dip.z < needed <= evidence, dip.curve)
            calls.append((round(evidence, 6), pair))
        calls.sort(key=lambda call: call[0])  # many pairs have no dip at all; among those the closest goes first
        yield Stage(own, dict(clouds), [pair for _, pair in calls], calls[0][0])
        weakest = calls[0][1]
        union = tuple(sorted(weakest.first + weakest.second))
        del clouds[weakest.first], clouds[weakest.second]
        clouds[union] = gather(sample, np.isin(own, union))


def find_groups(sample: Sample, labels: Ints, rule: Rule, tick: Tick, answers: Answers | None = None) -> Grouping:
    """Merge the classes `labels` (n,) until a gap lies between every two groups."""
    own, merges, margin = labels[sample.source], list[Pair](), np.inf
    for stage in stages(sample, own, rule, answers):
        tick(len(merges) / (len(merges) + len(stage.clouds)))
        weakest, own = stage.pairs[0], stage.own
        margin = min(margin, abs(stage.evidence - weakest.needed))
        if not weakest.merged:
            tails = _shared_tails(stage.clouds, stage.pairs, answers) if answers else None
            standing = [pair for pair in stage.pairs if tails not in (pair.first, pair.second)]
            return Grouping([members for members in stage.clouds if members != tails], (*merges, *standing), margin)
        merges.append(weakest)
    kept = own if merges else _without_outliers(sample, own, rule)
    return Grouping([tuple(np.unique(kept).tolist())], tuple(merges), margin)


def _shared_tails(clouds: dict[Classes, Cloud], standing: list[Pair], answers: Answers) -> Classes | None:
    """The widest group, if it only collects the tails of several others, and so answers like none of them."""
    widest = max(clouds, key=lambda members: clouds[members].radius)
    touching = [pair for pair in standing if pair.by_items and widest in (pair.first, pair.second)]
    others = [members for members in clouds if members != widest]
    wide = clouds[widest].radius > TAILS * np.median([clouds[members].radius for members in others])
    return widest if wide and len(touching) > 1 and answers.is_blend(widest, others) else None


def _without_outliers(sample: Sample, own: Ints, rule: Rule) -> Ints:
    """The classes `own` (m,), with the rows of any that is tiny, or small and scattered, given to the nearest other.

    To leave those rows out instead would cut a false gap where they stood.
    """
    classes = np.unique(own)
    clouds = [gather(sample, own == c) for c in classes]
    sizes, radii = np.array([(cloud.weights.sum(), cloud.radius) for cloud in clouds]).T
    centres = np.array([cloud.centre for cloud in clouds])
    enough = sizes >= min(rule.min_group_rows, sizes.sum() / 8, sizes.max())
    large = sizes >= min(rule.outlier_share * sizes.sum(), sizes.max())
    away = np.linalg.norm(centres[:, None] - centres[large], axis=2).min(axis=1)
    compact = (radii <= SCATTERED * np.average(radii[large], weights=sizes[large])) | (away > REMOTE * radii)
    kept = enough & (large | compact)
    strays = ~np.isin(own, classes[kept])
    own = own.copy()
    own[strays] = classes[kept][nearest_centre(sample.values[strays], centres[kept])]
    return own
