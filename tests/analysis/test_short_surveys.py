"""Many ratings from few people: the repair reaches a model, or says what to do."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, items
from wizard import analyze
from wizard.errors import WizardError


def survey(n, q):
    """Seven-point ratings from two kinds of people."""
    rng, kind = np.random.default_rng([n, q]), np.arange(n) % 2
    scores = 4 + 1.6 * (kind[:, None] - 0.5) * rng.choice([-1, 1], q) + rng.normal(0, 1.2, (n, q))
    return pd.DataFrame(scores.round().clip(1, 7).astype(int)).add_prefix("q"), kind


@pytest.mark.parametrize(("n", "q"), [(120, 20), (120, 30), (280, 30)])
def test_two_planted_classes_are_found_with_every_question(n, q):
    frame, kind = survey(n, q)
    result = analyze(frame, settings=QUICK)
    assert (result.method, result.k, result.encoded.shape[1]) == ("lca", 2, q)
    assert adjusted_rand_score(kind, result.labels) > 0.9


@pytest.mark.parametrize(
    ("n", "q", "k", "kept"), [(120, 20, 3, 20), (120, 30, 3, 29), (280, 30, 6, 27), (40, 25, 4, 5)]
)
def test_a_given_k_is_reached_by_dropping_no_more_than_it_must(n, q, k, kept):
    result = analyze(survey(n, q)[0], k=k, settings=QUICK)
    assert (result.model_k, result.encoded.shape[1]) == (k, kept)


def test_where_no_repair_is_enough_the_refusal_says_what_to_do():
    with pytest.raises(WizardError, match=r"too few for 9 classes.*Ask for fewer classes, or use a tree"):
        analyze(items(20, q=12), k=9, settings=QUICK)
