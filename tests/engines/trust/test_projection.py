import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from engines.trust.projection import project


@pytest.mark.parametrize(("p", "axes"), [(1, "variable"), (2, "variables")])
def test_one_or_two_variables_are_shown_as_they_are(planted, p, axes):
    table = planted(p=p, missing=0.1)
    table.truth[:9] = -1
    found = project(table.values, table.codes, table.truth)
    assert (found.axes, found.coordinates.shape) == (axes, (found.rows, 2))
    assert sorted(found.index) == np.flatnonzero(~np.isnan(table.values).any(axis=1)).tolist()
    assert (found.coordinates[:, :p] == table.values[found.index]).all()


@pytest.mark.parametrize("k", [2, 3])
def test_clusters_show_through_louder_noise(planted, k):
    table = planted(5_000, k=k, p=8)
    table.values[:, 4:] *= 20
    found = project(table.values, table.codes, table.truth)
    assert (found.axes, found.rows) == ("discriminant", pytest.approx(2_000, abs=2))
    assert silhouette_score(found.coordinates[:, : k - 1], table.truth[found.index]) > 0.7


def test_incomplete_answers_show_their_classes(planted):
    table = planted(q=20, missing=0.2)
    found = project(table.values, table.codes, table.truth)
    assert silhouette_score(found.coordinates, table.truth[found.index]) > 0.5


def test_no_gap_is_invented_in_wide_noise(planted):
    table = planted(80, k=1, p=200)
    labels = KMeans(2, random_state=0).fit_predict(table.values)
    found = project(table.values, table.codes, labels)
    assert silhouette_score(found.coordinates, labels[found.index]) < 0.4
