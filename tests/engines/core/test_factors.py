import numpy as np
import pandas as pd
import pytest

from engines.core.factors import factors, principal_components, varimax
from tests.tables import typed_table
from wizard.data.read.files import from_frame
from wizard.data.transforms.edits import Scores

SIMPLE = np.kron(np.eye(2), [[0.9], [0.8], [0.6], [0.4]]) * [1, 0.9]


def turned(loadings, angle):
    return loadings @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]


@pytest.mark.parametrize("angle", [0.3, np.pi / 4, 2])
def test_varimax_finds_a_simple_structure_from_any_angle(angle):
    found = np.abs(varimax(turned(SIMPLE, angle)))
    np.testing.assert_allclose(found[:, np.argsort(-found[0])], SIMPLE, atol=1e-9)


def test_a_variables_length_does_not_sway_the_rotation():
    loadings, lengths = np.random.default_rng(0).normal(size=(12, 5)), np.linspace(0.1, 3, 12)[:, None]
    np.testing.assert_allclose(varimax(loadings * lengths), varimax(loadings) * lengths, atol=1e-5)
    np.testing.assert_allclose(varimax(varimax(loadings)), varimax(loadings), atol=1e-5)


def test_an_exact_model_is_recovered_with_its_regression_scores():
    correlations = SIMPLE @ SIMPLE.T + np.diag(1 - (SIMPLE**2).sum(axis=1))
    found = factors(correlations, 2)
    np.testing.assert_allclose(np.abs(found.loadings), SIMPLE, atol=1e-4)
    np.testing.assert_allclose(found.weights, np.linalg.solve(correlations, found.loadings), atol=1e-4)
    whole = principal_components(correlations, 8)
    np.testing.assert_allclose(whole.loadings @ whole.loadings.T, correlations, atol=1e-9)


def test_loadings_are_those_of_rs_factanal(shared):
    frame = pd.read_csv(shared / "real/coffee.csv").drop(columns="kind")
    (step,) = typed_table(from_frame(frame)).edit(Scores(tuple(frame), "factors", 3)).derivations
    loadings = pd.DataFrame(step.rule.loadings, list(frame)).loc[["Free Acid", "Caffine"]].abs()
    np.testing.assert_allclose(loadings, [[0.98, 0.18, 0.11], [0.54, 0.72, 0.31]], atol=0.006)
