"""How often the 95% intervals of a mixture hold the truth, and how often ordered ratings find the planted classes.

python -m tests.benchmarks.interval_coverage [--draws N]
"""

import argparse

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score

from engines.core.progress import silent
from engines.mixture.inference import infer
from engines.mixture.refine import finished
from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture
from tests.tables import go_on, ordered_ratings, start

THREE = np.array(
    [[0.85, 0.8, 0.85, 0.75, 0.8, 0.7], [0.8, 0.75, 0.8, 0.2, 0.25, 0.15], [0.15, 0.2, 0.1, 0.25, 0.2, 0.1]]
)
# The model that Mplus fitted to the CRDC harassment items, in which some probabilities are at or near 0.
BULLY = np.array(
    [
        [0.017, 0, 0.252, 0.778, 0.771, 0.340],
        [0.301, 0.808, 0.687, 0.544, 0.682, 0.262],
        [0.009, 0.026, 0.052, 0.322, 0.324, 0.019],
    ]
)
MEANS = np.array([[0, 0, 0], [2.5, 2, 0], [0, 2.5, 2.5]])
DESIGNS = {
    "items": {"truth": THREE, "n": 800},
    "items, 15% missing": {"truth": THREE, "n": 1000, "missing": 0.15},
    "items, sampling weights": {"truth": THREE, "n": 1000, "weighted": True},
    "items near the boundary": {"truth": BULLY, "n": 2027, "shares": (0.25, 0.106, 0.644)},
    "Gaussian": {"truth": MEANS, "n": 600, "covariance": "diag"},
    "Gaussian, full, 15% missing": {"truth": MEANS, "n": 800, "covariance": "full_equal", "missing": 0.15},
}


def covered(rng, truth, n, shares=(0.45, 0.35, 0.2), missing=0.0, weighted=False, covariance=None):
    """For one table: whether each share's interval holds it, and each probability's or mean's."""
    centres = truth[rng.choice(len(truth), n, p=shares)]
    gone, weights = rng.random(centres.shape) < missing, rng.lognormal(0, 0.5, n) if weighted else np.ones(n)
    if covariance:
        values = np.where(gone, np.nan, centres + rng.normal(size=centres.shape))
        rows, position = prepare(values, np.empty((n, 0), int), ())
    else:
        codes = np.where(gone, -1, rng.random(centres.shape) < centres)
        rows, position = prepare(np.empty((n, 0)), codes, (2,) * truth.shape[1], weights)
    model = finished(rows, fit_mixture(rows, len(truth), covariances=covariance and [covariance]), silent).model
    found = infer(rows, model, np.bincount(position, weights**2) if weighted else None, 1e10)
    value, low, high = (
        getattr(found.means, part) if covariance else np.transpose([getattr(each, part)[:, 1] for each in found.items])
        for part in ("value", "low", "high")
    )
    order = linear_sum_assignment(((truth[:, None] - value) ** 2).sum(axis=2))[1]
    in_shares = (found.shares.low[order] <= shares) & (shares <= found.shares.high[order])
    return in_shares.mean(), ((low[order] <= truth + 1e-6) & (truth <= high[order])).mean()


def recovered(seed, repair):
    """Whether the model has the three planted classes, and its agreement with them."""
    frame, truth = ordered_ratings(100 + seed * 37 % 101, seed)
    walk = start(frame, {"purpose": "model"})
    while not go_on(walk, until="lca_too_few_rows").finished:
        offer = walk.prompt.offer if walk.prompt else None
        usable = offer and any(choice.id == repair and not choice.blocked for choice in offer.choices)
        walk.answer(repair if usable else offer.recommended) if offer else walk.advance()
    classes = walk.state.classes
    return classes.model_k == 3, adjusted_rand_score(truth, classes.classes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--draws", type=int, default=400)
    draws, rng = parser.parse_args().draws, np.random.default_rng(0)
    rates = {name: np.mean([covered(rng, **each) for _ in range(draws)], axis=0) for name, each in DESIGNS.items()}
    print(pd.DataFrame(rates, ["shares", "probabilities or means"]).T.round(3))
    found = {way: np.mean([recovered(seed, way) for seed in range(draws // 10)], axis=0) for way in ("ordinal", "plan")}
    print(pd.DataFrame(found, ["three classes", "agreement"]).T.round(2))


if __name__ == "__main__":
    main()
