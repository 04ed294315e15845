"""The bundled flow: it covers the chart, and real tables walk every one of its edges."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from engines.hierarchical.grow import LINKAGES
from tests.tables import (
    blobs,
    go_on,
    items,
    mixed,
    ordered_ratings,
    ratings,
    receipts,
    route,
    species,
    start,
    styled,
    two_families,
    weighings,
)
from wizard.analysis.walk import load_flow
from wizard.data.transforms.edits import SetRole, SetType, SetWeights
from wizard.errors import WizardError

CHART = """ST Condition1 Condition2 Operation1 Operation2 Distance1 Distance2 Distance3 Distance4 Algorithm1 Algorithm2
Algorithm3 Error1 Criterion0 Criterion1 Criterion2 Criterion3 Criterion2LCA Criterion3LCA Conversion1 Conversion2
Summary1HC Summary1KM Summary2KM Summary3KM Summary1LCA Summary2LCA Summary3LCA Adjustment1 Adjustment2 ED
StratifiedAnalysis"""

FEW, MANY, ITEMS, CLOUD = blobs(36), blobs(), items(), blobs(k=1)
SHORT = {"max_k": 4, "starts": 6}
ONE_SHAPE = {"method": "gmm", "covariance": "diag_equal"}
CHECKED = SHORT | {"resamples": 3}


def test_every_node_of_the_chart_is_in_the_flow():
    assert {chart for node in load_flow().nodes.values() for chart in node.charts} == {*CHART.split(), "Join"}


def test_the_list_of_chart_nodes_is_that_of_the_original(shared):
    mermaid = (
        (shared / "flowchart.txt").read_text(encoding="utf-8").split("graph TD")[1].split("クラスタ分析は4種類")[0]
    )
    assert set(re.findall(r"(?:^|-->)\s*([A-Z]\w+)", mermaid, re.MULTILINE | re.ASCII)) == set(CHART.split())


def square(values):
    names = [f"v{j}" for j in range(len(values))]
    return pd.DataFrame(values, names, names)


def scale(n=400):
    rng = np.random.default_rng(0)
    level = np.arange(n)[:, None] % 3 * 1.5 + 1.5
    return pd.DataFrame((level + rng.normal(0, 0.5, (n, 6))).round().clip(1, 5)).add_prefix("q")


def scenarios():
    """A table, settings, edits, answers, the node that it must end at, and the k that it must find, if it matters."""
    outside = [SetRole("x3", "describe")]
    strays = pd.concat([MANY, pd.DataFrame([[40.0, -70, 40.0]], columns=MANY.columns)], ignore_index=True)
    five = [SetType(name, "continuous") for name in MANY]
    yield square(squareform(pdist(FEW))), CHECKED, [], {}, "done", 3
    yield square(blobs(p=5).corr().to_numpy()), {}, [], {"variables_clustered": ["adjust"]}, "done", None
    yield MANY, {}, [], {"goal": ["variables"]}, "done", None
    yield MANY, {"regression_y": "x1", "regression_x": "x2"}, [], {"goal": ["regression"]}, "done", None
    yield blobs(12, p=13), {}, [], {"reduce": ["representatives"]}, "done", None
    yield FEW, {"many_variables": 2}, [], {"linkage": ["adjust"], "by_eye": [{"k": 2}]}, "done", 2
    for linkage in LINKAGES:
        yield FEW, {"k": 3}, [], {"linkage": [linkage]}, "done", 3
    yield FEW, CHECKED, [], {"method_small": ["gmm"], "gmm_criterion": ["adjust", "aic"]}, "done", None
    yield FEW, CHECKED, [], {"method_small": ["kmeans"]}, "done", 3
    yield FEW.head(5), {"stop": "elbow", "method": "kmeans"}, five, {}, "done", None
    yield MANY, SHORT, [], {"method_large": ["kmeans"]}, "done", 3
    yield MANY, {"method": "kmeans", "k": 5}, [], {}, "done", 5
    yield MANY, SHORT, [], {"method_large": ["hierarchical"]}, "done", 3
    insisting = {"method": "gmm", "min_repeats": 99, "max_starts": 12, "contender_gap": 0}
    yield MANY, insisting | {"max_k": 3, "starts": 6, "contender_gap": 1e9}, [], {}, "done", 3
    yield MANY, SHORT | insisting, [], {"how_many": ["2"]}, "done", 2
    yield MANY, CHECKED | {"clear_posterior": 1, "solid_repeats": 1, "names": "a,b"}, [], {}, "done", 3
    yield MANY, CHECKED | {"k": 4, "weak_repeats": 1, "solid_repeats": 1}, [], {}, "done", 4
    yield blobs(150, gap=3), CHECKED | {"solid_repeats": 1, "clear_posterior": 1}, [], {}, "done", None
    yield CLOUD, CHECKED | {"weak_repeats": 0, "solid_repeats": 0}, [], {"per_cluster": ["segment"]}, "done", None
    yield CLOUD, ONE_SHAPE | {"k": 1}, [], {"per_cluster": ["segment"], "resegment": [{"min_k": 4}]}, "done", 4
    yield FEW, SHORT, [], {"goal": ["segment"], "per_cluster": ["segment"]}, "done", 3
    yield MANY, SHORT | ONE_SHAPE | {"clear_lead": 1e9}, [], {"goal": ["model"]}, "done", 3
    yield MANY, SHORT | ONE_SHAPE | {"purpose": "model"}, [], {"how_many": ["2"]}, "done", 2
    yield MANY, ONE_SHAPE | {"k": 3, "resamples": 19, "significance": 0.05}, [], {}, "done", 3
    yield MANY, ONE_SHAPE | {"k": 4, "resamples": 19, "weak_repeats": 0, "solid_repeats": 1}, [], {}, "done", 4
    yield MANY, {"max_k": 1, "method": "gmm"}, [], {}, "done", 1
    yield MANY, SHORT | {"k": 2}, [], {}, "done", 2
    for own in ({"standardize": False}, {"advice": False}, {"purpose": "model"}, {"even_out": True}, {"threshold": 5}):
        for table in (FEW, MANY):
            yield table, own | {"k": 3, "starts": 2}, [], {}, "done", 3
    yield FEW, {"distance": "manhattan"}, [], {}, "done", 3
    yield MANY, SHORT | {"covariance": "robust", "k": 3}, [], {}, "done", 3
    yield MANY, {"patience": 1, "max_k": None}, [], {}, "done", 3
    yield blobs(330, k=11, p=11, gap=12), {"method": "kmeans", "starts": 4, "max_k": None}, [], {}, "done", 11
    yield np.exp(blobs(2000, k=1, p=1, seed=3) / 2), {"starts": 2, "patience": 12, "max_k": None}, [], {}, "done", None
    yield items(q=2, levels=2), {"method": "lca"}, [], {}, "done", 1
    yield items(q=2, levels=2), {"method": "hierarchical"}, [], {}, "done", None
    yield mixed(60), SHORT, [], {}, "done", 2
    for seed in range(2):
        yield blobs(150, gap=2.5, seed=seed).abs() ** 2, SHORT | {"log_spread": 9}, [], {}, "done", None
    yield blobs(24), CHECKED, [], {}, "done", 3
    yield items(q=4, levels=2), {"advice": False}, [], {}, "done", 2
    yield items(200, k=3, loyalty=0.6), SHORT | {"alternative": 2}, [], {}, "done", None
    yield CLOUD, SHORT | {"alternative": 2}, [], {}, "done", None
    yield MANY, CHECKED | {"k": 4, "dissolved_jaccard": 1, "solid_repeats": 0, "weak_repeats": 0}, [], {}, "done", 4
    weighted = [SetWeights("w", "frequency")]
    for own in ({}, {"standardize": False}, {"advice": False}, {"purpose": "model"}, {"covariance": "diag"}):
        yield FEW.assign(w=1 + np.arange(36) % 2), own | {"k": 3, "max_k": 3, "starts": 2}, weighted, {}, "done", 3
    yield MANY.mask(np.eye(10, 3)[np.arange(150) % 10] > 0), SHORT, [], {}, "done", 3
    yield np.exp(blobs(150, gap=4) / 2), SHORT | {"log_spread": 9}, [], {}, "done", None
    yield np.exp(blobs(40, gap=4) / 2), SHORT | {"log_spread": 9}, [], {"by_eye": [{"alternative": 2}]}, "done", None
    for number in (2, 3):
        yield blobs(150, gap=3), SHORT | {"alternative": number}, [], {}, "done", None
        yield blobs(50, gap=3), SHORT | {"alternative": number}, [], {}, "done", None
    lopsided = np.exp(0.6 * blobs(600, k=1, p=2)) + 30 * (np.arange(600) % 2)[:, None]
    yield lopsided, CHECKED | {"method": "gmm", "covariance": "diag"}, [], {}, "done", 2
    yield (
        lopsided,
        {"method": "gmm", "covariance": "diag", "starts": 2, "stop": "elbow", "max_k": None},
        [],
        {},
        "done",
        2,
    )
    yield strays, {"k": 3, "method": "kmeans", "outlier_fence": 1e3}, [], {"per_cluster": ["outliers"]}, "done", 3
    extras = {
        "per_cluster": ["names", "regression", "predictors"],
        "names": [{"names": ["a", "b", "c"]}],
        "regression_per_cluster": [{"regression_y": "x1", "regression_x": "x2"}],
        "predictors": [{"predictors": ["x3"]}],
    }
    yield items(q=10), {"purpose": "model", "min_rows_per_parameter": 10}, [], {"lca_too_few_rows": ["keep"]}, "done", 1
    yield receipts(), SHORT, [], {}, "done", 2
    yield receipts(), SHORT, [], {"what_a_row_is": ["keep"]}, "done", None
    yield styled(), SHORT | {"k": 2}, [], {}, "done", 2
    yield MANY, SHORT, outside, extras, "done", 3
    yield MANY, SHORT | {"regression_x": "x1"}, [], {}, "regress", None
    yield MANY.head(3), {"method": "gmm", "covariance": "full"}, five, {}, "unusable_fit", None
    yield (MANY > 4) * 1, {"method": "gmm", "k": 3}, five, {}, "unusable_fit", None
    yield MANY.assign(x1=MANY.x1.mask(MANY.index < 4, 999)), SHORT, [], {"concerns": [{}]}, "done", 3
    for change in ({"merge": "1+2"}, {"split": 1}):
        yield MANY, SHORT | change, [], {}, "done", None
    by_hand = {"per_cluster": ["join", "split"], "which_to_join": [{"1": True, "2": True}]}
    yield MANY, SHORT, [], by_hand, "done", 2
    yield two_families(), SHORT, [], {"which_family": ["2"]}, "done", 2
    yield weighings(), SHORT, [], {}, "done", 2
    for sites in (30, 102):
        yield species(sites), SHORT, [], {}, "done", 3
        yield species(sites).assign(w=1 + np.arange(sites) % 2), SHORT, weighted, {}, "done", 3

    yield ITEMS, {}, [], {"lca_criterion": ["adjust", "aic"]}, "done", None
    yield ITEMS, SHORT | {"min_repeats": 99, "max_starts": 12, "contender_gap": 0, "stop": "elbow"}, [], {}, "done", 2
    yield ITEMS, {"k": 2}, [], {"method_categorical": ["hierarchical"]}, "done", 2
    yield ITEMS.assign(twin=ITEMS.q1.where(ITEMS.index % 9 > 0, "a")), {"k": 2}, [], {}, "done", 2
    twins = ITEMS.assign(twin=ITEMS.q1.where(ITEMS.index % 9 > 0, "a"))
    yield twins, SHORT | {"most_joined_pairs": 1}, [], {}, "done", 2
    yield twins, SHORT, [], {"join_or_not": ["keep"]}, "done", None
    yield ITEMS, SHORT | {"purpose": "segment"}, [], {}, "done", 2
    yield twins.assign(again=twins.q2.where(twins.index % 7 > 0, "b")), SHORT, [], {}, "done", 2
    yield twins, {"k": 1}, [], {}, "done", 1
    yield ratings(), SHORT, [], {}, "done", 3
    yield ratings(300, 1, 6), CHECKED | {"trait_lead": 1e6, "solid_repeats": 0, "weak_repeats": 0}, [], {}, "done", None
    yield scale(), {"k": 3}, [], {}, "done", 3
    yield scale(), {"k": 3}, [], {"method_categorical": ["gmm"]}, "done", 3
    yield scale(), {"k": 3}, [], {"method_categorical": ["kmeans"]}, "done", 3
    yield items(q=3, levels=2), {}, [], {"lca_too_few_patterns": ["more_items"]}, "done", 2
    yield items(q=2, levels=2), {}, [], {"scores_or_classes": ["classes"]}, "done", 1
    yield items(q=5, levels=2, loyalty=0.7), {"patience": 9}, [], {}, "done", 2
    yield items(q=4, levels=2), {"k": 3}, [], {}, "given_k_unidentified", None
    yield items(80, levels=5), {}, [], {"lca_too_few_rows": ["edit"]}, "done", 2
    yield items(40, q=12, levels=2), {}, [], {"lca_too_few_rows": ["plan", "keep"]}, "done", 2
    yield ordered_ratings(100, q=9)[0], SHORT, [], {"lca_too_few_rows": ["ordinal"]}, "done", None
    yield CLOUD.head(40), {"purpose": "model", "patience": 1, "max_k": 3, **ONE_SHAPE}, [], {}, "done", 1
    yield CLOUD.head(40), {"purpose": "model", "patience": 1, "max_k": None, **ONE_SHAPE}, [], {}, "done", 1
    yield ordered_ratings(40, q=24)[0], SHORT, [], {}, "done", None
    yield items(q=2, levels=2), {"purpose": "segment"}, [], {}, "done", None
    yield items(110, levels=3), {}, [], {}, "done", 2
    for method in ("mixed", "hierarchical", "lca", "gmm", "kmeans"):
        yield mixed(), SHORT, [], {"method_mixed": [method]}, "done", 2
    for_a_model = {"method": "mixed", "covariance": "full", "min_rows_per_parameter": 0}
    yield mixed().head(4), for_a_model, five, {}, "unusable_fit", None


def exit_taken(flow, visit):
    """The place of the edge among the node's own."""
    node = flow.nodes[visit.node]
    if node.rules:
        return 0
    if node.options:
        return list(node.options).index(visit.value)
    return len(visit.tests) - sum(test.held for test in visit.tests)


def test_real_tables_walk_every_edge():
    flow, taken = load_flow(), set()
    for number, (frame, settings, edits, answers, end, k) in enumerate(scenarios()):
        walk = start(frame, settings, edits)
        if end == "done":
            go_on(walk, answers)
        else:
            with pytest.raises(WizardError):
                go_on(walk, answers)
        assert walk.node_id == end, (number, route(walk))
        assert k is None or walk.state.solution.k == k, (number, route(walk))
        taken |= {(visit.node, exit_taken(flow, visit)) for visit in walk.trail}
        taken |= {case for visit in walk.trail for case in visit.cases.items()}
    edges = {(name, place): edge for name, node in flow.nodes.items() for place, edge in enumerate(node.edges())}
    for node in flow.nodes.values():
        edges |= {(name, at): case for name, rule in (node.rules or {}).items() for at, case in enumerate(rule)}
    assert not (missed := {key: edge for key, edge in edges.items() if key not in taken}), f"{missed}"
