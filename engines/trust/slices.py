"""Whether the classes are only low, middle and high on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.mixture.model import Model

TELLING_RANGE = 0.3  # in standard deviations: an indicator whose class means span less says nothing of their order
REVERSAL = 0.1  # of an indicator's range: a step back this small is noise
NEARLY_ALL = 0.85


@dataclass(frozen=True)
class Slices:
    ordered: bool
    order: tuple[int, ...]  # the classes from low to high on the scale
    monotone: int  # how many of the indicators only rise, or only fall, in that order
    indicators: int  # the ordinal, binary and continuous ones that tell the classes apart
    explained: float  # the share of the differences between classes that lies along the scale


def ordered_slices(model: Model, ordinal: Sequence[bool]) -> Slices | None:
    """`ordinal` has an entry for each item. None under three classes, or under two indicators that have an order."""
    ranked, unranked = list(model.means.T), []
    for chances, has_order in zip(model.item_probabilities(), ordinal, strict=True):
        overall, levels = model.shares @ chances, np.arange(chances.shape[1])
        if has_order or len(levels) == 2:
            ranked.append(chances @ levels / np.sqrt(overall @ (levels - overall @ levels) ** 2 + 1e-12))
        else:
            unranked.extend((chances / np.sqrt(overall.clip(1e-12))).T)
    ranked, unranked = ([each for each in kind if np.ptp(each) >= TELLING_RANGE] for kind in (ranked, unranked))
    if model.k < 3 or len(ranked) < 2:
        return None
    profiles = np.array(ranked + unranked)
    loadings, strengths, positions = np.linalg.svd(profiles - profiles.mean(axis=1, keepdims=True), full_matrices=False)
    position = positions[0] * (1 if loadings[: len(ranked), 0].sum() >= 0 else -1)
    order = np.argsort(position)
    steps = np.diff(np.array(ranked)[:, order], axis=1)
    backward = np.minimum(steps.clip(0).sum(axis=1), (-steps).clip(0).sum(axis=1))
    monotone = int((backward <= REVERSAL * np.ptp(ranked, axis=1)).sum())
    explained = float(strengths[0] ** 2 / (strengths**2).sum())
    # Two classes at the same place on the scale must differ in some other way, such as favouring extreme answers.
    spaced = np.diff(position[order]).min() >= 0.2 * np.ptp(position) / (model.k - 1)
    ordered = bool(spaced and explained >= NEARLY_ALL and monotone >= NEARLY_ALL * len(ranked))
    return Slices(ordered, tuple(order.tolist()), monotone, len(ranked), explained)
