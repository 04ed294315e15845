"""Simulated tables for timing."""

import numpy as np
import pandas as pd


def answers(rng, n, q, levels, k, missing=0.0):
    """Codes from 1, each class with its own random answer probabilities."""
    classes = rng.choice(k, n, p=rng.dirichlet(np.full(k, 8)))
    chances = rng.dirichlet(np.full(levels, 0.8), (q, k)).cumsum(axis=2)[..., :-1]
    frame = pd.DataFrame({f"q{j + 1}": (rng.random((n, 1)) > chances[j][classes]).sum(1) + 1 for j in range(q)})
    frame = frame.apply(lambda column: column.rank(method="dense").astype(int))  # peers count unseen levels
    return frame.mask(rng.random(frame.shape) < missing) if missing else frame


def measurements(rng, n, p, k, apart=4.5, missing=0.0):
    """Overlapping Gaussian groups of different shapes, whose centres are typically `apart` deviations apart."""
    classes = rng.choice(k, n, p=rng.dirichlet(np.full(k, 8)))
    values = rng.normal(size=(n, p))
    for c in range(k):
        shape = np.linalg.qr(rng.normal(size=(p, p)))[0] * rng.uniform(0.6, 1.3, (p, 1))
        values[classes == c] = values[classes == c] @ shape + rng.normal(size=p) * apart / np.sqrt(2 * p)
    if missing:
        values[rng.random(values.shape) < missing] = np.nan
    return pd.DataFrame(values, columns=[f"x{j + 1}" for j in range(p)])
