"""What the classes are, on every route, and which division is handed over."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score

from tests.benchmarks.speed_tables import answers
from tests.tables import QUICK, blobs, go_on, items, mixed, ratings, route, start
from wizard import analyze


def found(frame, **arguments):
    return analyze(frame, settings=QUICK | arguments.pop("settings", {}), **arguments)


def coin_flips(frame):
    rng = np.random.default_rng(1)
    return frame.assign(side=rng.choice(["l", "r"], len(frame)), colour=rng.choice(list("rgb"), len(frame)))


def distances(frame):
    names = [f"case {j}" for j in range(len(frame))]
    return pd.DataFrame(squareform(pdist(frame)), names, names)


def skewed_size(n):
    rng = np.random.default_rng(n)
    return pd.DataFrame(rng.gamma(2, 5, (n, 1)) + rng.normal(0, 3, (n, 4))).add_prefix("x")


def heaped(n=300):
    """Two kinds of people, most of whom answer 0, 5 or 10."""
    rng = np.random.default_rng(2)
    answers = (np.arange(n)[:, None] % 2 * 2 - 1) * np.tile([3, -3], 4) + rng.normal(5, 2.5, (n, 8))
    answers = np.where(rng.random((n, 8)) < 0.8, 5 * (answers / 5).round(), answers.round())
    return pd.DataFrame(answers.clip(0, 10) + 0.0).add_prefix("q")


@pytest.mark.parametrize(
    ("frame", "k", "finding"),
    [
        (blobs(), 3, "distinct"),
        (blobs(36), 3, "distinct"),
        (blobs(600, k=2, gap=2), 2, "overlapping"),
        (blobs(k=1), 1, "continuum"),
        (skewed_size(1500), 1, "continuum"),
        (heaped(), 2, "distinct"),
        (items(600, loyalty=0.9, q=10), 2, "distinct"),
        (items(600, q=5, levels=2, loyalty=0.55), 2, "overlapping"),
        (ratings(), 1, "continuum"),
        (ratings(800, traits=1, each=10, levels=2), 1, "continuum"),
        (mixed(), 2, "distinct"),
        (coin_flips(blobs(60, k=1, seed=1)), 1, "continuum"),
        (coin_flips(blobs(60)), 3, "distinct"),
        (distances(blobs(45)), 3, "distinct"),
        (distances(blobs(45, k=1)), 1, "continuum"),
    ],
)
def test_every_route_has_a_finding_and_a_division(frame, k, finding):
    result = found(frame)
    assert (result.finding, result.to_dict()["finding"], result.labels.nunique()) == (finding, finding, result.k)
    assert result.k == k or (k == 1 and 3 <= result.k <= 6)
    assert result.labels.value_counts(normalize=True).min() >= 0.05


def test_groups_that_the_criterion_misses_are_found():
    rng = np.random.default_rng(3)
    truth = np.arange(400) % 2
    size = np.exp(rng.normal(truth * 1.6, 0.25))[:, None]
    frame = pd.DataFrame(np.hstack([size, size**2, size**3]) * rng.normal(1, 0.01, (400, 3))).add_prefix("x")
    assert adjusted_rand_score(truth, found(frame).labels) > 0.95


def test_a_method_and_k_together_are_fitted_as_they_stand():
    result = found(np.exp(blobs(300, gap=3) / 2), method="gmm", k=3)
    assert result.to_dict()["alternatives"] == [
        {"method": "gmm", "k": 3, "model_k": 3, "sizes": result.to_dict()["sizes"]}
    ]
    assert result.labels.equals(result.assignments.model_class.rename(result.labels.name))


def with_twins():
    frame, rng = items(1200, k=3, q=7, loyalty=0.7), np.random.default_rng(0)
    copies = {f"{name}b": frame[name].where(rng.random(1200) < 0.8, "a") for name in ("q1", "q2")}
    return frame.assign(**copies)


def test_near_copies_are_joined_and_the_search_runs_again():
    walk = go_on(start(with_twins()))
    names = walk.state.prepared.encoded.categorical_names
    assert {tuple(names[j] for j in pair) for pair in walk.state.prepared.bundles} == {("q1", "q1b"), ("q2", "q2b")}
    assert (walk.state.solution.k, route(walk).count("search")) == (3, 3)
    assert found(with_twins(), settings={"purpose": "model", "max_k": 4}).k > 3


def test_a_model_with_joined_items_places_new_rows_as_it_placed_its_own():
    frame = with_twins().mask(np.random.default_rng(0).random((1200, 9)) < 0.05)
    result = found(frame)
    assert result.predict(frame).equals(result.assignments.cluster)


def test_a_battery_with_an_age_is_not_sent_to_a_tree():
    frame = ratings(120, traits=4).assign(height=np.random.default_rng(0).normal(170, 8, 120))
    assert found(frame).method == "lca"
    assert found(frame, variables=list(frame)).method == "gmm"


def test_the_segments_of_a_skewed_continuum_get_all_that_clusters_get():
    frame = np.exp(blobs(300, k=1) * 0.7).assign(age=np.arange(300) % 50 + 20.5)
    arguments = {"variables": ["x1", "x2", "x3"]}
    names = list("abcdef")[: found(frame, **arguments).k]
    result = found(frame, settings={"names": names, "predictors": ["age"], "resamples": 5}, **arguments)
    saved = result.to_dict()
    assert (saved["finding"], min(saved["sizes"]) > 45) == ("continuum", True)
    assert [segment["name"] for segment in saved["clusters"]] == names
    assert len(saved["trust"]["jaccard"]) == len(names)
    assert saved["comparisons"]
    assert saved["predictors"]
    assert result.assign(frame).cluster_name.equals(result.assignments.cluster_name)


@pytest.mark.parametrize("k", [4, 7])
def test_ratings_can_be_cut_into_any_number_of_segments(k):
    for settings, given in (({"min_k": k, "max_k": k}, None), ({}, k)):
        result = found(ratings(), k=given, settings={"purpose": "segment", **settings})
        assert (result.k, result.finding, result.labels.nunique()) == (k, "continuum", k)


def test_the_purpose_model_keeps_the_criterions_classes():
    result = found(ratings(), settings={"purpose": "model", "max_k": 3})
    assert result.k == result.model_k > 1
    assert result.finding == "continuum"


def test_a_given_k_that_needs_a_repair_gets_it():
    walk = go_on(start(items(120, k=3, levels=5), {"k": 3}))
    assert "repaired" in route(walk)
    assert walk.state.solution.k == 3


@pytest.mark.parametrize(
    ("name", "k"),
    [("five-blobs", 5), ("heaped-ratings", 2), ("gower-no-groups", 1), ("gower-noise-binary", 3), ("ten-segments", 1)],
)
def test_shared_cases(shared, name, k):
    result = found(shared / "cases" / f"{name}.csv", settings={"max_k": None})
    assert (1 if result.finding == "continuum" else result.k) == k


def test_textbook_tables(shared):
    assert found(pd.read_csv(shared / "real" / "diabetes.csv").iloc[:, :3]).k == 3
    assert found(pd.read_csv(shared / "files" / "mall.csv").iloc[:, -2:], settings={"max_k": None}).k == 5
    lone = found(shared / "cases" / "one-outlier-agreement.csv", settings={"resamples": 5})
    assert lone.k == 2
    assert lone.to_dict()["trust"]["second_opinion"]["adjusted_rand"] > 0.8


def test_items_are_not_joined_to_make_up_for_classes_beyond_max_k():
    frame = answers(np.random.default_rng(0), 6_000, 12, 3, 7)
    found = analyze(frame, settings={"max_k": 3, "resamples": 0, "starts": 6}).to_dict()
    assert found["fits"][-1]["n_parameters"] == 2 + 3 * 12 * 2
