"""Whether continuous traits explain some items better than latent classes do.

The trait model is the generalised partial credit model (Muraki, 1992) with normal traits. It is fitted by EM over fixed
points in the space of the traits (Bock and Aitkin, 1981), which act as classes whose shares are known.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick, silent
from engines.core.scaling import fit_scaling
from engines.mixture.model import Model
from engines.mixture.rows import Rows

MOST_ROWS = 2_000  # with so many, the two models differ by hundreds if they differ at all
MOST_TRAITS = 5
POINTS = (40, 200, 600)  # for one trait, two, and more
MOST_STEPS = 25
FEWEST_ANSWERS = 6  # free answers in all: on four or five yes-or-no items, the two models are all but the same


@dataclass(frozen=True)
class Traits:
    count: int
    aic_lead: float  # how far the trait model's criterion lies below the classes'
    bic_lead: float


def traits_against_classes(rows: Rows, classes: Model, ordinal: Sequence[bool], tick: Tick = silent) -> Traits | None:
    """`rows` hold items alone. None if they are too few to tell, or most have no order."""
    n_levels = np.array(rows.columns.n_levels)
    ordered = np.array(ordinal, bool) | (n_levels == 2)
    if (n_levels - 1).sum() < FEWEST_ANSWERS or ordered.sum() < max(len(ordered) / 2, 3):
        return None
    sample = rows.thinned(MOST_ROWS, np.random.default_rng(0))
    loglik, count = _fit(sample, ordered, tick)
    parameters = (n_levels - 1).sum() + (n_levels - 2)[~ordered].sum() + count * len(n_levels) - count * (count - 1) / 2
    # The classes were fitted to all the rows, and so flatter a sample of them less.
    flattery = classes.n_parameters * (1 - sample.total / rows.total)
    gain = 2 * (loglik - float(sample.weights @ classes.classify(sample)[1])) - flattery
    saved = classes.n_parameters - parameters
    return Traits(count, float(gain + 2 * saved), float(gain + np.log(sample.total) * saved))


def _fit(rows: Rows, ordered: np.ndarray, tick: Tick) -> tuple[float, int]:
    """The log-likelihood, and the number of traits. Items are padded to the largest number of levels."""
    n_levels, weights = np.array(rows.columns.n_levels), rows.weights.astype(np.float32)
    real = np.arange(n_levels.max()) < n_levels[:, None]
    answers = (rows.codes.T[:, None] == np.arange(n_levels.max())[:, None]).astype(np.float32)  # (q, L, n)
    counts = answers @ weights + 1e-6 * real
    scores, slopes = _start(rows, ordered, answers, counts)
    points = _points(slopes.shape[1])
    intercepts, flat, loglik = np.log(counts + 1e-300), answers[real], -np.inf
    for step in range(MOST_STEPS):
        tick(step / MOST_STEPS)
        chances = _chances(intercepts, scores, slopes, points)
        odds = (np.log(chances[real] + 1e-30).T.astype(np.float32) @ flat) - np.float32(np.log(len(points)))
        top = odds.max(axis=0)
        np.exp(np.maximum(odds - top, -50), out=odds)
        total = odds.sum(axis=0)
        last, loglik = loglik, float((top + np.log(total)).astype(float) @ weights)
        if loglik - last < 2e-4 * rows.total:
            break
        expected = np.zeros_like(chances)
        expected[real] = flat @ (odds * (weights / total)).T
        at_point = expected.sum(axis=1)  # (q, points)
        for _ in range(2):
            mean = (chances * scores[:, :, None]).sum(axis=1)
            variance = (chances * scores[:, :, None] ** 2).sum(axis=1) - mean**2
            gradient = ((expected * scores[:, :, None]).sum(axis=1) - at_point * mean) @ points
            curvature = (points.T * (at_point * variance)[:, None]) @ points + 1e-3 * np.eye(points.shape[1])
            slopes = slopes + np.linalg.solve(curvature, gradient[:, :, None])[..., 0].clip(-1, 1)
            fitted = (_chances(intercepts, scores, slopes, points) * at_point[:, None]).sum(axis=2)
            intercepts += np.log((counts + 1e-300) / (fitted + 1e-300)).clip(-3, 3) * real
            chances = _chances(intercepts, scores, slopes, points)
    return max(loglik, last), slopes.shape[1]


def _start(rows: Rows, ordered: np.ndarray, answers: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Each level's standardised score (q, L), and slopes (q, traits) from the principal components that beat chance."""

    def standardised(scores: Floats) -> Floats:
        centred = scores - (scores * counts).sum(axis=1, keepdims=True) / counts.sum(axis=1, keepdims=True)
        return centred / np.sqrt(
            (centred**2 * counts).sum(axis=1, keepdims=True) / counts.sum(axis=1, keepdims=True) + 1e-9
        )

    def components(scores: Floats) -> tuple[Floats, Floats, Floats]:
        z = np.einsum("ql,qln->nq", scores, answers)
        sizes, axes = np.linalg.eigh((z.T * rows.weights) @ z / rows.total)
        return z, sizes[::-1], axes[:, ::-1]

    scores = standardised(np.broadcast_to(np.arange(counts.shape[1], dtype=float), counts.shape))
    if not ordered.all():  # a level of a nominal item stands where its rows stand on the ordered items' first component
        z, _, axes = components(scores * ordered[:, None])
        places = answers @ (rows.weights * (z @ axes[:, 0])) / (counts + 1e-9)
        scores = standardised(np.where(ordered[:, None], scores, places))
    _, sizes, axes = components(scores)
    chance = (1 + np.sqrt(len(sizes) / rows.total)) ** 2  # the largest of pure noise (Marchenko and Pastur, 1967)
    count = int(np.clip((sizes > chance).sum(), 1, min(MOST_TRAITS, max(len(sizes) // 3, 1))))
    loadings = 0.9 * axes[:, :count] * np.sqrt(sizes[:count].clip(0))
    return scores, loadings / (1 - (loadings**2).sum(axis=1, keepdims=True)).clip(0.2) ** 0.5


def _points(traits: int) -> Floats:
    """Evenly spread points of a standard normal, by Roberts's additive sequence."""
    from scipy.special import ndtri

    count, root = POINTS[min(traits, len(POINTS)) - 1], 2.0
    for _ in range(20):
        root = (1 + root) ** (1 / (traits + 1))
    spread = np.c_[
        (np.arange(count) + 0.5) / count, (0.5 + np.arange(count)[:, None] / root ** np.arange(1, traits)) % 1
    ]
    points = ndtri(spread.clip(1e-4, 1 - 1e-4))
    return fit_scaling(points).apply(points)


def _chances(intercepts: Floats, scores: Floats, slopes: Floats, points: Floats) -> Floats:
    """The chance (q, L, points) of each level at each point."""
    odds = intercepts[:, :, None] + scores[:, :, None] * (slopes @ points.T)[:, None]
    odds = np.exp(odds - odds.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
