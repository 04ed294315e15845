"""Whether the answer patterns can pin down a latent class model at all."""

from functools import lru_cache

import numpy as np


@lru_cache(maxsize=4096)
def unidentified_parameters(n_levels: tuple[int, ...], k: int) -> int:
    """How far the rank of the Jacobian of the pattern probabilities, at a random interior point, falls short.

    Counting cells is not enough: four binary items have 15 free cells, yet fix only 13 of three classes' 14 parameters.
    """
    if k == 1 or _kruskal(n_levels, k):
        return 0
    m = k - 1 + k * (sum(n_levels) - len(n_levels))
    if len(n_levels) <= 2:
        # The table is then a vector, or a matrix of rank k, whose dimension is known.
        a, b = (*n_levels, 1, 1)[:2]
        rank = min(k, a, b)
        return m - (rank * (a + b - rank) - 1)
    return m - _jacobian_rank(n_levels, k, m)


def _kruskal(n_levels: tuple[int, ...], k: int) -> bool:
    """A sufficient condition (Kruskal, 1977; Allman, Matias and Rhodes, 2009), on the items dealt into three blocks."""
    cells = [1, 1, 1]
    for levels in sorted(n_levels, reverse=True):
        cells[0] = min(cells[0] * levels, k)
        cells.sort()
    return sum(cells) >= 2 * k + 2


def _jacobian_rank(n_levels: tuple[int, ...], k: int, m: int) -> int:
    """Random linear combinations of the pattern probabilities have the same rank as all of them, and are far fewer."""
    rng = np.random.default_rng(0)
    probes = [rng.standard_normal((m + 20, levels)) for levels in n_levels]
    answers = [probe @ rng.dirichlet(np.full(probe.shape[1], 0.7), k).T for probe in probes]
    blocks = []
    for j, probe in enumerate(probes):
        others = np.prod(answers[:j] + answers[j + 1 :], axis=0)
        blocks.append((others[:, :, None] * probe[:, None, :]).reshape(m + 20, -1))
    # The blocks span the directions of unnormalised probabilities; one of them only changes the total.
    jacobian = np.hstack(blocks)
    singular = np.linalg.svd(jacobian / np.linalg.norm(jacobian, axis=1, keepdims=True), compute_uv=False)
    return int((singular > 1e-10 * singular[0]).sum()) - 1
