import json
from dataclasses import asdict

import numpy as np
import pytest

from engines.core.distances import METRICS
from engines.hierarchical.placement import Prototypes, place, prototypes


def through_json(summary):
    return Prototypes(**json.loads(json.dumps(asdict(summary), allow_nan=False)))


@pytest.mark.parametrize("metric", METRICS)
def test_new_and_incomplete_rows_go_to_their_group(metric):
    rng = np.random.default_rng(0)
    truth = np.tile(np.arange(3), 40)
    values = rng.normal(size=(120, 9)) + 8 * np.tile(np.eye(3), 3)[truth]
    values[np.arange(120), rng.integers(9, size=120)] = np.nan
    values[truth == 0, 0] = values[-1] = np.nan
    summary = through_json(prototypes(truth[:60], values[:60], metric=metric))
    assert place(summary, values[60:]).tolist() == [*truth[60:-1], -1]


def test_gower_uses_ranges_ranks_and_level_shares():
    continuous = np.array([[0.0], [0], [1000], [1000]])
    codes = np.array([[0, 0], [1, 0], [3, 1], [4, 1]])
    summary = through_json(prototypes(np.array([0, 0, 1, 1]), continuous, codes, np.array([True, False]), "gower"))
    new = np.array([[900.0], [900], [np.nan], [np.nan]])
    assert place(summary, new, np.array([[0, 0], [-1, -1], [4, -1], [-1, 7]])).tolist() == [0, 1, 1, -1]


def test_codes_alone_are_enough():
    codes = np.array([[0, 0, -1], [0, 1, -1], [2, 2, -1], [2, 2, -1]])
    summary = through_json(prototypes(np.array([0, 0, 1, 1]), None, codes, metric="gower"))
    assert place(summary, None, np.array([[2, -1, -1], [-1, 1, 0]])).tolist() == [1, 0]
