"""Setting outliers aside, then merging the least separated pair until a gap lies between every two groups."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from engines.core.arrays import Ints
from engines.core.centres import nearest_centre
from engines.structure.axis import Cloud, gather, project, separations
from engines.structure.dip import Curve, Dip, measure_dip
from engines.structure.sample import Sample

SCATTERED = 2.5  # a class is scattered if its radius is this many times the usual one,
REMOTE = 3.0  # unless it lies this many of its own radii from the large classes

Classes = tuple[int, ...]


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
    curve: Curve

    @property
    def merged(self) -> bool:
        return self.z < self.needed


@dataclass(frozen=True, eq=False)
class Stage:
    """The groups at one point of the merging, with the pairs of them that were measured, weakest first."""

    own: Ints  # (m,) each sampled row's class, once the outliers have joined others
    clouds: dict[Classes, Cloud]
    pairs: list[Pair]


def stages(sample: Sample, labels: Ints, rule: Rule, measured: int | None = None) -> Iterator[Stage]:
    """Merge the classes `labels` (m,) down to two groups, always the weakest pair. Each union is measured afresh.

    If `measured` is given, only so many of the closest pairs are measured at each stage.
    """
    clouds = _clouds(sample, labels)
    own = _without_outliers(sample, labels, list(clouds.values()), rule)
    clouds = clouds if (own == labels).all() else _clouds(sample, own)

    @cache
    def measure(a: Classes, b: Classes) -> Dip:
        rest = [cloud for members, cloud in clouds.items() if members not in (a, b)]
        return measure_dip(project(clouds[a], clouds[b], rest, sample.steps))

    while len(clouds) > 1:
        pairs = list(combinations(sorted(clouds), 2))
        distances = separations([(clouds[a], clouds[b]) for a, b in pairs], sample.steps)
        closest = (pairs[at] for at in np.argsort(distances, kind="stable")[:measured])
        calls = [Pair(a, b, (dip := measure(a, b)).depth, dip.z, rule.gap_z, dip.curve) for a, b in closest]
        calls.sort(key=lambda pair: round(max(pair.z, 0), 6))  # many have no dip at all; the closest of those is first
        yield Stage(own, dict(clouds), calls)
        weakest = calls[0]
        union = tuple(sorted(weakest.first + weakest.second))
        del clouds[weakest.first], clouds[weakest.second]
        clouds[union] = gather(sample, np.isin(own, union))


@dataclass(frozen=True, eq=False)
class Gaps:
    pairs: list[Pair]  # weakest first
    distinct: bool  # every cluster could be measured, and a gap lies between it and every other


def measure_gaps(sample: Sample, labels: Ints, rule: Rule) -> Gaps:
    """Between the clusters `labels` (n,) as they stand."""
    stage = next(stages(sample, labels[sample.source], rule), None)
    if stage is None:
        return Gaps([], False)
    return Gaps(stage.pairs, len(stage.clouds) > labels.max() and not stage.pairs[0].merged)


def _clouds(sample: Sample, labels: Ints) -> dict[Classes, Cloud]:
    return {(int(c),): gather(sample, labels == c) for c in np.unique(labels)}


def _without_outliers(sample: Sample, own: Ints, clouds: list[Cloud], rule: Rule) -> Ints:
    """The classes `own` (m,), with the rows of any that is tiny, or small and scattered, given to the nearest other.

    To leave those rows out instead would cut a false gap where they stood.
    """
    classes = np.unique(own)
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
