"""How well the three-step corrections recover known effects when the classes overlap.

Run `python tests/benchmarks/three_step_simulation.py [replications]`. Every replication fits its own mixture,
so the figures include the error of that first step, which the standard errors do not model.
"""

import sys

import numpy as np
from scipy.special import entr, expit
from sklearn.mixture import GaussianMixture

from engines.follow_up.comparison import compare
from engines.follow_up.predictors import predict_membership
from engines.follow_up.three_step import compare_corrected

INDICATORS = 4
MEAN_DIFFERENCE, SHARE_DIFFERENCE, LOG_ODDS = 1.0, 0.3, 0.7
SCENARIOS = [(500, 2.0), (2000, 2.0), (500, 2.5), (2000, 2.5), (500, 3.0)]
"""Rows, and the distance between the two class centres in standard deviations."""


def replicate(n, distance, seed):
    rng = np.random.default_rng([seed, n, int(10 * distance)])
    predictor = rng.normal(size=(n, 1))
    second = rng.random(n) < expit(-0.5 + LOG_ODDS * predictor[:, 0])
    indicators = rng.normal(size=(n, INDICATORS)) + second[:, None] * distance / np.sqrt(INDICATORS)
    outcomes = rng.normal(size=(n, 2)) + np.outer(second, [MEAN_DIFFERENCE, 0])
    answers = (rng.random(n) < 0.3 + SHARE_DIFFERENCE * second).astype(int)[:, None]

    mixture = GaussianMixture(2, covariance_type="diag", tol=1e-6, max_iter=1000, random_state=seed).fit(indicators)
    membership = mixture.predict_proba(indicators)[:, np.argsort(mixture.means_.sum(axis=1))]
    no_codes = answers[:, :0]
    plain = compare(outcomes[:, :1], no_codes, [], membership.argmax(axis=1), 2)
    corrected = compare_corrected(outcomes, answers, [2], membership)
    model = predict_membership(predictor, no_codes, [], membership)

    def judged(estimates, at, truth):
        return [estimates.value[at], estimates.low[at] <= truth <= estimates.high[at]]

    sign = 1 if model.reference == 0 else -1
    log_odds, covered = judged(model.continuous[0].log_odds, 1 - model.reference, sign * LOG_ODDS)
    return [
        1 - entr(membership).sum() / (n * np.log(2)),
        *judged(plain.continuous[0].differences, 1, MEAN_DIFFERENCE),
        *judged(corrected.continuous[0].differences, 1, MEAN_DIFFERENCE),
        *judged(corrected.categorical[0].differences, (1, 1), SHARE_DIFFERENCE),
        sign * log_odds,
        covered,
        corrected.continuous[1].test.p < 0.05,
    ]


def main(replications):
    print("| rows | distance | entropy R² | uncorrected mean | BCH mean | BCH share | ML log odds | false alarms |")
    print("|---" * 8 + "|")
    for n, distance in SCENARIOS:
        entropy, *pairs, alarms = np.mean([replicate(n, distance, seed) for seed in range(replications)], axis=0)
        cells = [f"{value:.3f} ({coverage:.1%})" for value, coverage in np.reshape(pairs, (-1, 2))]
        print(f"| {n} | {distance} | {entropy:.2f} | {' | '.join(cells)} | {alarms:.1%} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
