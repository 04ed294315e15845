import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from engines.core.progress import silent
from engines.mixture.refine import finished
from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture

LEVELS = (5, 5, 4, 3, 5)
SLOPES = np.array([[0, 0, 0, 0, 0], [1.2, 1.0, -1.1, 1.5, -0.9]])
INTERCEPTS = [np.r_[0, np.random.default_rng(size).normal(0, 0.4, size - 1)] - 0.3 * np.arange(size) for size in LEVELS]


def log_chances(intercepts, slopes):
    return [log_softmax(a + np.outer(b, range(len(a))), axis=1) for a, b in zip(intercepts, slopes.T, strict=True)]


def fitted(n):
    rng = np.random.default_rng(0)
    classes = (rng.random(n) < 0.35).astype(int)
    codes = np.transpose(
        [
            (logs[classes] + rng.gumbel(size=(n, logs.shape[1]))).argmax(axis=1)
            for logs in log_chances(INTERCEPTS, SLOPES)
        ]
    )
    codes[rng.random(codes.shape) < 0.1] = -1
    rows = prepare(np.empty((n, 0)), codes, LEVELS)[0].of_kinds({"ordinal": tuple(range(5))})
    return codes, finished(rows, fit_mixture(rows, 2), silent)


def test_it_recovers_its_own_parameters():
    model = fitted(30_000)[1].model
    assert model.shares == pytest.approx([0.65, 0.35], abs=0.02)
    for found, truth in zip(model.item_probabilities(), log_chances(INTERCEPTS, SLOPES), strict=True):
        assert found == pytest.approx(np.exp(truth), abs=0.02)


def test_its_likelihood_is_that_of_a_direct_maximisation():
    codes, fit = fitted(300)

    def loss(free):
        *intercepts, slopes = np.split(free[1:], np.cumsum(np.array(LEVELS) - 1))
        logs = log_chances([np.r_[0, a] for a in intercepts], np.vstack([np.zeros(5), slopes]))
        joint = sum(np.where(x >= 0, each[:, x], 0) for each, x in zip(logs, codes.T, strict=True))
        return -logsumexp(joint + log_softmax([0, free[0]])[:, None], axis=0).sum()

    start = np.r_[0, np.zeros(sum(LEVELS) - 5), SLOPES[1]]
    assert fit.model.n_parameters == len(start) == 23
    assert fit.loglik == pytest.approx(-minimize(loss, start).fun, abs=1e-4)
