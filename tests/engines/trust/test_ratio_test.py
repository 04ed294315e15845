import numpy as np
import pytest

from engines.mixture import race
from engines.mixture.search import fit_mixture
from engines.trust import ratio_test as module
from engines.trust.ratio_test import ratio_test


@pytest.fixture
def searched(fitted):
    def search(table, k, covariance="diag_equal"):
        rows = fitted(table, 1)[0]
        return rows, fit_mixture(rows, k, covariances=[covariance], starts=8)

    return search


@pytest.mark.parametrize(
    ("shape", "covariance"),
    [({"q": 6}, "diag"), ({"p": 3}, "spherical"), ({"p": 3, "q": 3, "missing": 0.1}, "full")],
)
def test_a_real_class_is_significant(planted, searched, shape, covariance):
    rows, fit = searched(planted(**shape), 3, covariance)
    smaller, larger = (fit_mixture(rows, k, covariances=[covariance]).loglik for k in (2, 3))
    found = ratio_test(rows, fit, draws=19)
    assert (found.exceeded, found.p, found.rows) == (0, 1 / (found.draws + 1), 300)
    assert found.statistic == pytest.approx(2 * (larger - smaller), abs=0.5)


@pytest.mark.parametrize("shape", [{"q": 5}, {"p": 2}])
def test_under_the_null_p_is_spread_evenly(planted, searched, shape):
    p = np.array([ratio_test(*searched(planted(120, 1, **shape, seed=s), 2), draws=9, seed=s).p for s in range(30)])
    assert 0.4 < p.mean() < 0.7
    assert np.mean(p <= 0.1) <= 0.25


def test_stopping_draws_early_saves_passes_and_keeps_the_answer(planted, searched, monkeypatch):
    rows, fit = searched(planted(q=8), 3)
    passes, step = [], race.Race._step
    monkeypatch.setattr(race.Race, "_step", lambda self, runs, sums: passes.append(len(runs)) or step(self, runs, sums))
    quick, spent = ratio_test(rows, fit), sum(passes)
    monkeypatch.setattr(module, "PILOT_DRAWS", 100)
    assert ratio_test(rows, fit) == quick
    assert spent < (sum(passes) - spent) / 5


def test_a_large_table_is_tested_on_a_subsample(planted, searched):
    rows, fit = searched(planted(20_000, k=2, p=1), 2)
    whole = 2 * (fit_mixture(rows, 2, covariances=["diag_equal"]).loglik - fit_mixture(rows, 1).loglik)
    found = ratio_test(rows, fit, draws=100, level=0.05)
    assert (found.rows, found.draws, found.exceeded) == (2_000, 24, 0)
    assert found.statistic == pytest.approx(whole / 10, rel=0.1)


def test_one_class_has_no_test(planted, searched):
    assert ratio_test(*searched(planted(q=4), 1)) is None
