"""Factor analysis and principal components of a correlation matrix, as R's `factanal` and `princomp` give them."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats

LEAST_UNIQUENESS = 0.005  # factanal's bound, which keeps a Heywood case finite
SETTLED_ANGLE = 1e-7  # radians
MOST_SWEEPS = 1_000


@dataclass(frozen=True)
class Scoring:
    loadings: Floats  # (p, count)
    weights: Floats  # (p, count): standardised values times these are the scores


def principal_components(correlations: Floats, count: int) -> Scoring:
    """The `count` largest components. A score's variance is its eigenvalue."""
    values, vectors = _largest(correlations, count)
    return Scoring(vectors * np.sqrt(values), vectors)


def factors(correlations: Floats, count: int) -> Scoring:
    """Maximum-likelihood factors after a varimax rotation, the strongest first, with Thomson's regression scores."""
    uniqueness = _uniqueness(correlations, count)
    loadings = varimax(_loadings(correlations, uniqueness, count))
    loadings = loadings[:, np.argsort(-(loadings**2).sum(axis=0), kind="stable")]
    scaled = loadings / uniqueness[:, None]
    return Scoring(loadings, scaled @ np.linalg.inv(np.eye(count) + loadings.T @ scaled))


def varimax(loadings: Floats) -> Floats:
    """Rotate (p, count) loadings with Kaiser's normalisation, pair by pair, until no pair turns (Kaiser, 1958)."""
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True)
    rotated = loadings / np.where(lengths > 0, lengths, 1)
    for _ in range(MOST_SWEEPS):
        turned = 0.0
        for first, second in _disjoint_pairs(loadings.shape[1]):
            plane = rotated[:, first] + 1j * rotated[:, second]
            angles = np.angle((plane**4).mean(axis=0) - (plane**2).mean(axis=0) ** 2) / 4
            plane *= np.exp(-1j * angles)
            rotated[:, first], rotated[:, second] = plane.real, plane.imag
            turned = np.abs(angles).max(initial=turned)
        if turned < SETTLED_ANGLE:
            break
    return rotated * lengths


def _disjoint_pairs(count: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Every pair once, in rounds within which no two pairs share a member."""
    first, second = np.triu_indices(count, 1)
    rounds = (first + second) % count
    return [(first[rounds == each], second[rounds == each]) for each in range(count)]


def _uniqueness(correlations: Floats, count: int) -> Floats:
    """Minimise Jöreskog's (1967) discrepancy, from his starting values."""
    from scipy.optimize import minimize

    def discrepancy(uniqueness: Floats) -> tuple[float, Floats]:
        loadings = _loadings(correlations, uniqueness, count)
        common = (loadings**2 / uniqueness[:, None]).sum(axis=0)
        value = (
            np.log(uniqueness).sum() + (np.diag(correlations) / uniqueness).sum() + (np.log1p(common) - common).sum()
        )
        slope = ((loadings**2).sum(axis=1) + uniqueness - np.diag(correlations)) / uniqueness**2
        return value, slope

    p = len(correlations)
    start = (1 - 0.5 * count / p) / np.diag(np.linalg.inv(correlations + 1e-9 * np.eye(p)))
    bounds = [(LEAST_UNIQUENESS, 1)] * p
    options = {"ftol": 1e-12, "gtol": 1e-7}
    return minimize(discrepancy, start.clip(LEAST_UNIQUENESS, 1), jac=True, bounds=bounds, options=options).x


def _loadings(correlations: Floats, uniqueness: Floats, count: int) -> Floats:
    """The likeliest unrotated loadings, given each variable's uniqueness."""
    root = np.sqrt(uniqueness)
    values, vectors = _largest(correlations / np.outer(root, root), count)
    return root[:, None] * vectors * np.sqrt(np.maximum(values - 1, 0))


def _largest(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], vectors[:, ::-1][:, :count]
