import numpy as np
import pytest
from sklearn.metrics import silhouette_samples
from sklearn.metrics.pairwise import nan_euclidean_distances

from engines.trust.classification import classification
from tests.tables import silhouettes


def test_classification_matches_a_hand_calculation():
    found = classification(np.array([[1, 0, 0], [0.5, 0.25, 0.25], [0.2, 0.8, 0]]), 100, np.array([2.0, 1, 1]))
    doubt = 1.5 * np.log(2) - 0.2 * np.log(0.2) - 0.8 * np.log(0.8)
    assert found.entropy == pytest.approx(1 - doubt / (4 * np.log(3)))
    assert found.icl == pytest.approx(100 - 2 * np.log(0.5 * 0.8))
    assert found.smallest_share == 0.25 / 4
    assert found.average_posterior == (2.5 / 3, 0.8, None)


def test_one_class_has_no_entropy_and_no_silhouette():
    assert classification(np.ones((5, 1)), 10).entropy is None
    assert silhouettes(np.eye(4), np.zeros(4, int)) is None
    assert silhouettes(np.eye(4), np.full(4, -1)) is None


@pytest.mark.parametrize("missing", [0, 0.1])
def test_silhouettes_match_scikit_learn(planted, missing):
    table = planted(80, p=6, gap=3, missing=missing)
    labels = np.r_[3, table.truth[1:]]
    widths = silhouette_samples(nan_euclidean_distances(table.values), labels, metric="precomputed")
    found = silhouettes(table.values, labels)
    assert found.by_cluster == pytest.approx([widths[labels == c].mean() for c in range(4)])
    assert (found.mean, found.rows) == (pytest.approx(widths.mean()), 80)


def test_a_tiny_cluster_survives_the_subsample(planted):
    table = planted(50_000, k=2, p=2)
    table.values[:5] += 100
    table.truth[:5] = 2
    found = silhouettes(table.values, table.truth)
    assert found.rows < 1_600
    assert found.by_cluster[2] > 0.9
