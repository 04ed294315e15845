"""What every check promises: one answer however the rows are written, cancellation, and light imports."""

import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest

from engines.core.sampling import RowPool
from engines.mixture.search import fit_mixture
from engines.trust.agreement import second_opinion
from engines.trust.dependence import bivariate_residuals
from engines.trust.outliers import distant_rows, improbable_rows
from engines.trust.projection import project
from engines.trust.ratio_test import ratio_test
from tests.tables import silhouettes

ON_ARRAYS = {
    "silhouettes": lambda v, c, labels, **more: silhouettes(v, labels, **more),
    "outliers": lambda v, c, labels, **more: astuple(distant_rows(v, labels, **more))[2:],
    "opinion": second_opinion,
    "picture": lambda *table, **more: project(*table, **more).coordinates.tolist(),
}
ON_MODELS = {
    "ratio": lambda rows, model, **more: ratio_test(rows, fit_mixture(rows, model.k, starts=4), draws=4, **more).p,
    "residuals": lambda *fit, **more: [pair.residual for pair in bivariate_residuals(*fit, **more).pairs],
    "patterns": lambda *fit, **more: astuple(improbable_rows(*fit, **more))[2:],
}


def written_twice(planted):
    table, expanded = (planted(1_200, p=3, q=3, gap=3, missing=0.05) for _ in range(2))
    weights = 1 + np.arange(1_200) % 4
    order = np.random.default_rng(0).permutation(np.arange(1_200).repeat(weights))
    expanded.values, expanded.codes, expanded.truth = table.values[order], table.codes[order], table.truth[order]
    return table, weights.astype(float), expanded


def cancel(done):
    raise InterruptedError


def test_a_full_draw_is_the_expanded_table():
    drawn = RowPool(np.array([3, 1, 0, 2]), np.array([2.0, 0, 1, 3])).draw(99, np.random.default_rng(0))
    assert drawn.tolist() == [3, 3, 3, 0, 0, 2]


@pytest.mark.parametrize("check", ON_ARRAYS.values(), ids=ON_ARRAYS)
def test_weights_equal_shuffled_repeats(planted, check):
    table, weights, expanded = written_twice(planted)
    found = check(table.values, table.codes, table.truth, weights=weights)
    assert found == check(expanded.values, expanded.codes, expanded.truth)
    with pytest.raises(InterruptedError):
        check(table.values, table.codes, table.truth, tick=cancel)


@pytest.mark.parametrize("check", ON_MODELS.values(), ids=ON_MODELS)
def test_weights_equal_shuffled_repeats_in_other_units(planted, fitted, check):
    table, weights, expanded = written_twice(planted)
    expanded.values = expanded.values * [1_000, 1, 0.01] + 5
    fit = fitted(table, 3, weights=weights)
    assert check(*fit) == pytest.approx(check(*fitted(expanded, 3)), rel=1e-3)
    with pytest.raises(InterruptedError):
        check(*fit, tick=cancel)


def test_no_slow_library_is_imported():
    script = """
import sys, numpy as np
from engines.mixture import repair
from engines.trust import agreement, classification, dependence, outliers, projection, ratio_test, slices, stability
values, labels = np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) % 2
agreement.second_opinion(values, labels[:, None], labels), outliers.distant_rows(values, labels)
print({"scipy.stats", "sklearn"} & set(sys.modules))
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "set()"
