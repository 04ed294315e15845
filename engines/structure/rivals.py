"""The divisions that stand against the flowchart's own: k-means, Ward's method and a robust mixture, at each k."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.lloyd import closeness, lloyd, spread_centres
from engines.core.progress import Tick, portion, silent
from engines.core.sampling import evenly_spaced
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.tree import cut
from engines.structure.merging import Rule
from engines.structure.robust import ROBUST, SUPPLE, Components, fit_runs, spheres
from engines.structure.sample import Sample
from engines.structure.vote import Ballot, Name, ballots

Family = Literal["robust", "supple", "centres", "ward"]
Voted = tuple[dict[tuple[Family, int], Components], dict[Name, Ballot]]
MEANS_STARTS, MEANS_STEPS = 6, 20  # a rough optimum is enough for a start, or for a rival
WARD_ROWS = 1_000  # the time grows as the square; the other rows join the nearest mean


def fit_rivals(
    plain: Floats, evened: Floats, weights: Floats, ks: Sequence[int], tick: Tick = silent
) -> dict[tuple[Family, int], Components]:
    """The robust mixture is of the `evened` points (n, p). It starts from the other two, of the `plain` ones.

    Nothing is drawn from a seed, so the same rows always give the same rivals.
    """
    rivals: dict[tuple[Family, int], Components] = {}
    if not ks:
        return rivals
    for k, means in ward_means(plain, weights, ks).items():
        tick(k / max(ks) / 2)
        rivals["ward", k] = spheres(means)
        rivals["centres", k] = spheres(best_centres(plain, weights[None], k)[0])
    starts = [components.log_odds(plain).argmax(axis=1) for components in rivals.values()]
    runs = fit_runs(evened, weights, starts, tick=portion(tick, 1, 2))
    for k, pair in zip(ks, zip(runs[::2], runs[1::2], strict=True), strict=True):
        rivals["robust", k] = max(pair, key=lambda run: run.loglik).components
    return {key: components for key, components in rivals.items() if len(components.means) == key[1]}


def rivals_with_ballots(
    sample: Sample, plain: Floats, evened: Floats, ks: Sequence[int], rule: Rule, bar: float, tick: Tick = silent
) -> Voted:
    """The rivals, and the ballots of the robust mixtures among them, which always vote."""
    rivals = fit_rivals(plain, evened, sample.weights, ks, portion(tick, 0, 2))
    voters: dict[Name, Ints] = {
        name: each.log_odds(evened).argmax(axis=1) for name, each in rivals.items() if name[0] == "robust"
    }
    return rivals, dict(zip(voters, ballots(sample, voters, rule, bar, portion(tick, 1, 2)), strict=True))


def fit_supple(plain: Floats, weights: Floats, k: int, starts: Sequence[Ints]) -> Components:
    """The robust mixture with less shrinkage and more starts, which can find groups that lie as close thin sheets."""
    fresh = best_centres(plain, np.tile(weights, (MEANS_STARTS, 1)), k, 1)
    starts = [*starts, *(spheres(means).log_odds(plain).argmax(axis=1) for means in fresh)]
    runs = fit_runs(plain, weights, starts, SUPPLE)
    return max(runs, key=lambda run: (len(run.components.means), run.loglik)).components


def ward_means(points: Floats, weights: Floats, ks: Sequence[int]) -> dict[int, Floats]:
    rows = np.repeat(*evenly_spaced(weights, int(np.clip(weights.sum().round(), max(ks), WARD_ROWS)), 0.5))
    tree = grow_tree(points[rows])
    members = {k: cut(tree, k) == np.arange(k)[:, None] for k in ks}
    return {k: member @ points[rows] / member.sum(axis=1, keepdims=True) for k, member in members.items()}


def best_centres(points: Floats, weights: Floats, k: int, starts: int = MEANS_STARTS, seed: int = 0) -> Floats:
    """The k-means centres (R, k, p) of the rows under each of R sets of `weights` (R, n)."""
    features, count = np.ascontiguousarray(points.T, np.float32), len(weights) * starts
    emphasis, each = np.ones((count, len(features)), np.float32), np.repeat(weights.astype(np.float32), starts, axis=0)
    first = spread_centres(features, each.mean(axis=0), emphasis, k, np.random.default_rng([seed, k]))
    centres = lloyd(features, each[:, None], emphasis, first, MEANS_STEPS)
    explained = (closeness(features, emphasis, centres).max(axis=1) * each).sum(axis=1).reshape(-1, starts)
    return centres.reshape(-1, starts, k, len(features))[np.arange(len(weights)), explained.argmax(axis=1)]


def refit_rival(family: Family, found: Components, points: Floats, weights: Floats, seed: int) -> list[Ints]:
    """The classes of `points` after fitting again under each of R sets of `weights` (R, n)."""
    k = len(found.means)
    if family == "ward":
        return [spheres(ward_means(points, each, [k])[k]).log_odds(points).argmax(axis=1) for each in weights]
    fresh = best_centres(points, weights, k, 3 if family == "centres" else 1, seed)
    labels = [spheres(means).log_odds(points).argmax(axis=1) for means in fresh]
    if family == "centres":
        return labels
    # The fit itself is one start. Alone it would hide a rival solution; without it, a missed optimum would pass for
    # instability.
    own = [found.log_odds(points).argmax(axis=1)] * len(weights)
    runs = fit_runs(points, np.vstack([weights, weights]), own + labels, SUPPLE if family == "supple" else ROBUST)
    return [max(pair, key=lambda run: run.loglik).labels for pair in zip(runs, runs[len(own) :], strict=False)]
