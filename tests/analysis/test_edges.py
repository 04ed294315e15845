"""The bundled flow: it covers the chart, and real tables walk every one of its edges."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_iris

from engines.hierarchical.grow import LINKAGES
from tests.tables import blobs, go_on, items, mixed, ordered_ratings, ratings, receipts, route, start, styled
from wizard.analysis.walk import load_flow
from wizard.data.transforms.edits import SetRole, SetType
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
    assert {chart for node in load_flow().nodes.values() for chart in node.charts} == set(CHART.split())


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
    strays = pd.concat([MANY, pd.DataFrame([[4.0, -7, 4.0]], columns=MANY.columns)], ignore_index=True)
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
    yield FEW, CHECKED | {"clear_silhouette": 1}, [], {"method_small": ["kmeans"]}, "done", 3
    yield FEW.head(5), {"stop": "elbow", "method": "kmeans"}, five, {}, "done", None
    yield FEW.head(5), {"stop": "elbow", "method": "gmm"}, five, {}, "done", None
    yield MANY, {}, [], {"method_large": ["kmeans"]}, "done", 3
    yield MANY, {"method": "kmeans", "k": 5}, [], {}, "done", 5
    yield MANY, {}, [], {"method_large": ["hierarchical"]}, "done", 3
    yield MANY, {"k": 1}, [], {}, "done", 1
    yield MANY, {"min_repeats": 99, "max_starts": 40, "contender_gap": 0}, [], {"how_many": ["2"]}, "done", 2
    yield MANY, CHECKED | {"significance": 1, "fair_agreement": 1}, [], {}, "done", 3
    yield MANY, CHECKED | {"clear_gap_margin": 1e9, "clear_posterior": 1}, [], {}, "done", 3
    yield blobs(90, gap=5), CHECKED | {"k": 4, "stable_jaccard": 1, "unstable_jaccard": 0}, [], {}, "done", 4
    yield blobs(90, gap=5), CHECKED | {"k": 4, "unstable_jaccard": 1}, [], {}, "done", 4
    yield blobs(150, gap=4), CHECKED | {"k": 3, "fair_agreement": 1, "clear_posterior": 1}, [], {}, "done", 3
    yield MANY, SHORT | {"clear_lead": 1e9, "names": "a,b"}, [], {}, "done", 3
    yield MANY, SHORT | {"likely_gap_z": 1e3, "overlap_gain": 1e9}, [], {}, "done", 1
    yield CLOUD, SHORT, [], {}, "done", 1
    yield MANY, {"k": 4, "resamples": 39}, [], {}, "done", 4
    yield CLOUD, SHORT | {"likely_gap_z": 0, "gap_votes": 1, "hint_votes": 0}, [], {}, "done", 1
    yield CLOUD.head(50), {}, [], {}, "done", 1
    yield CLOUD, SHORT, [], {"no_groups": ["split"]}, "done", None
    yield CLOUD, SHORT, [], {"no_groups": ["segment"], "resegment": [{"min_k": 4}]}, "done", 4
    yield CLOUD, SHORT | {"method": "gmm", "k": 1}, [], {"per_cluster": ["segment"]}, "done", None
    yield FEW, SHORT, [], {"goal": ["segment"]}, "done", 3
    yield MANY, {"purpose": "segment", "max_k": 1}, [], {}, "done", 1
    yield MANY, SHORT | ONE_SHAPE, [], {"goal": ["model"]}, "done", 3
    yield blobs(640, k=8, p=8, gap=7), {"max_k": 6, "starts": 6}, [], {}, "done", None
    yield MANY, {"max_k": 1}, [], {}, "done", 1
    yield MANY, {"k": 2}, [], {}, "done", 2
    for own in ({"standardize": False}, {"covariance": "diag"}, {"distance": "manhattan"}):
        yield FEW, own, [], {}, "done", 3
    yield FEW, {}, [], {"linkage": ["complete"]}, "done", 3
    iris = load_iris(as_frame=True).data
    yield iris, SHORT, [], {}, "done", 3
    yield iris, SHORT, [], {"other_division": ["keep"]}, "done", 2
    yield MANY, CHECKED | {"fewest_checks": 50}, [], {}, "done", 3
    yield MANY, SHORT | ONE_SHAPE | {"purpose": "model"}, [], {"how_many": ["1"]}, "done", 1
    yield items(q=10), {"purpose": "model", "min_rows_per_parameter": 10}, [], {"lca_too_few_rows": ["keep"]}, "done", 1
    lopsided = np.exp(0.6 * blobs(900, k=1, p=2)) + 30 * (np.arange(900) % 2)[:, None]
    yield lopsided, CHECKED, [], {}, "done", 2
    yield lopsided, SHORT, [], {"merge_or_keep": ["keep"]}, "done", None
    yield strays, SHORT | {"k": 3}, [], {"per_cluster": ["outliers"]}, "done", 3
    extras = {
        "per_cluster": ["names", "regression", "predictors"],
        "names": [{"names": ["a", "b", "c"]}],
        "regression_per_cluster": [{"regression_y": "x1", "regression_x": "x2"}],
        "predictors": [{"predictors": ["x3"]}],
    }
    yield ITEMS, {"purpose": "segment", "k": 2}, [], {}, "done", 2
    yield MANY, {"purpose": "segment", "k": 3, "method": "kmeans"}, [], {}, "done", 3
    yield items(70), {"k": 2}, [], {}, "done", 2
    yield scale(), {"k": 3, "ordinal": True}, [], {}, "done", 3
    yield receipts(), SHORT, [], {}, "done", 2
    yield receipts(), SHORT, [], {"what_a_row_is": ["keep"]}, "done", None
    yield styled(), SHORT | {"k": 2}, [], {}, "done", 2
    yield MANY, SHORT, outside, extras, "done", 3
    yield MANY, SHORT | {"regression_x": "x1"}, [], {}, "regress", None
    yield MANY.head(3), {"method": "gmm", "covariance": "full"}, five, {}, "unusable_fit", None
    yield (MANY > 4) * 1, {"method": "gmm", "k": 3}, five, {}, "unusable_fit", None
    yield MANY.assign(copy=MANY.x1), SHORT, [], {"concerns": [{}]}, "done", 3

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
    yield ratings(), SHORT, [], {}, "done", 1
    yield scale(), {"k": 3}, [], {}, "done", 3
    yield scale(), {"k": 3}, [], {"method_categorical": ["gmm"]}, "done", 3
    yield scale(), {"k": 3}, [], {"method_categorical": ["kmeans"]}, "done", 3
    yield items(q=3, levels=2), {}, [], {"lca_too_few_patterns": ["more_items"]}, "done", 2
    yield items(q=2, levels=2), {}, [], {}, "done", 1
    yield items(q=5, levels=2, loyalty=0.7), {"patience": 9}, [], {}, "done", 2
    yield items(q=4, levels=2), {"k": 3}, [], {}, "given_k_unidentified", None
    yield items(80, levels=5), {}, [], {"lca_too_few_rows": ["edit"]}, "done", 2
    yield items(40, q=12, levels=2), {}, [], {"lca_too_few_rows": ["plan", "keep"]}, "done", 2
    yield ordered_ratings(100, q=9)[0], SHORT, [], {"lca_too_few_rows": ["ordinal"]}, "done", None
    yield CLOUD.head(40), {"purpose": "model", "patience": 1, "max_k": 3, **ONE_SHAPE}, [], {}, "done", 1
    yield CLOUD.head(40), {"purpose": "model", "patience": 1, **ONE_SHAPE}, [], {}, "done", 1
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
        assert k is None or walk.state.clusters.k == k, (number, route(walk))
        taken |= {(visit.node, exit_taken(flow, visit)) for visit in walk.trail}
        taken |= {case for visit in walk.trail for case in visit.cases.items()}
    edges = {(name, place): edge for name, node in flow.nodes.items() for place, edge in enumerate(node.edges())}
    for node in flow.nodes.values():
        edges |= {(name, at): case for name, rule in (node.rules or {}).items() for at, case in enumerate(rule)}
    assert {key: edge for key, edge in edges.items() if key not in taken} == {}
