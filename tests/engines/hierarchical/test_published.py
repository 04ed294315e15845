"""Trees against SAS's printed output and R's, to the last printed digit."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from engines.core.progress import silent
from engines.core.scaling import fit_scaling
from engines.hierarchical.density import density_linkage
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.history import history, supported
from engines.hierarchical.tree import cut, k_at_height

FIELDS = {"dist": "normalised", "raw": "height"}


@pytest.fixture(scope="module")
def case(shared):
    cases = json.loads((shared / "reference/published.json").read_text(encoding="utf-8"))["cases"]

    def load(name):
        frame = pd.read_csv(shared / "reference" / cases[name]["data"])
        return frame, frame.select_dtypes("number").to_numpy(float), cases[name]["values"]

    return load


def printed(value):
    if value is None:
        return None
    digits = len(value.partition(".")[2]) if isinstance(value, str) else 6
    return pytest.approx(float(value), abs=0.5001 * 10.0**-digits, rel=0)


def assert_rows(tree, rows, names=None):
    table = history(tree)
    for row in rows:
        found = table.at(row["ncl"])
        for field in row.keys() - {"joined", "pstar"}:
            assert found[FIELDS.get(field, field)] == printed(row[field]), (row["ncl"], field)
        if names is not None:
            joined = {names[node] if node < tree.n else f"CL{2 * tree.n - 1 - node}" for node in found["joined"]}
            assert joined == set(row["joined"])


def by_appearance(labels):
    return (pd.factorize(labels)[0] + 1).tolist()


@pytest.mark.parametrize(
    "linkage", ["average", "centroid", "single", "ward", "complete", "flexible", "mcquitty", "median"]
)
def test_mileages(case, linkage):
    frame, matrix, values = case(f"mileages_{linkage}")
    tree = grow_tree(matrix=matrix, linkage=linkage, squared=True)
    assert_rows(tree, values["history"], frame["City"])
    if linkage != "ward" and (typical := values.get("rms_distance") or values.get("mean_distance")):
        assert tree.heights[0] / tree.normalised[0] == printed(typical)


def test_mileages_linkages_that_agree(case):
    _, matrix, values = case("mileages_same_partitions")
    for pair in values["same_partition_at_every_level_as"].items():
        a, b = (grow_tree(matrix=matrix, linkage=linkage, squared=True) for linkage in pair)
        assert all(by_appearance(cut(a, k)) == by_appearance(cut(b, k)) for k in range(1, 11))


def test_cars(case):
    _, table, values = case("cars_complete")
    tree = grow_tree(table, linkage="complete")
    assert (tree.spectrum.deviations**2).tolist() == [printed(value) for value in values["eigenvalues"]]
    assert np.sqrt((tree.spectrum.deviations**2).mean()) == printed(values["rms_std"])
    assert tree.heights[-1] / tree.normalised[-1] == printed(values["mean_distance"])
    assert_rows(tree, values["history"], [f"OB{row + 1}" for row in range(38)])


def test_iris_ward_where_ties_do_not_matter(case):
    _, table, values = case("iris_ward")
    tree = grow_tree(table)
    assert (tree.spectrum.deviations**2).tolist() == [printed(value) for value in values["eigenvalues"]]
    assert_rows(tree, [row for row in values["history"] if row["ncl"] <= 4])
    assert_rows(tree, [{"ncl": row["ncl"], "ersq": row["ersq"]} for row in values["history"]])


def test_iris_ward_statements(case):
    frame, table, values = case("iris_ward_statements")
    tree = grow_tree(table)
    statistics = history(tree)
    ccc = {k: statistics.at(k)["ccc"] for k in range(1, 8)}
    assert ccc[2] < ccc[3] > ccc[4]  # Whether the next peak is at 5, as in SAS, or at 6 depends on ties.
    assert ccc[5] > ccc[3]
    assert supported(statistics, 15)["psf"] == values["pseudo_f_best"]
    assert 150 - pd.crosstab(cut(tree, 3), frame["Species"]).max(axis=1).sum() == values["misclassified_at_3"]


def test_iris_two_stage_in_the_row_order_of_sas(case):
    _, table, values = case("iris_twostage_k8")
    grown = density_linkage(squareform(pdist(table)), 8, 4, True, silent)
    assert grown.unconnected == 1
    for row in values["history"]:
        assert grown.merges[-row["ncl"], 3] == row["freq"]
        assert grown.fusion[-row["ncl"]] == printed(row["fusion"])


def test_iris_two_stage_where_ties_do_not_matter(case):
    _, table, values = case("iris_ersq")
    tree = grow_tree(table, linkage="twostage", neighbours=8)
    assert tree.unconnected == 1
    assert_rows(
        tree, [row if row["ncl"] == 2 else {"ncl": row["ncl"], "ersq": row["ersq"]} for row in values["history"]]
    )


def test_teeth(case):
    frame, table, values = case("teeth_average_std")
    tree = grow_tree(fit_scaling(table).apply(table), linkage="average", squared=True)
    assert tree.heights[-1] / tree.normalised[-1] == printed(values["rms_distance"])
    assert_rows(tree, values["history"])
    labels = pd.Series(cut(tree, 11), frame["Mammal"])
    assert set(labels.index[labels == labels["Wolf"]]) == {"Wolf", "Bear", "Raccoon"}


def test_lineup(case):
    _, table, values = case("lineup")
    tree = grow_tree(table, linkage="complete")
    assert tree.heights.tolist() == [printed(height) for height in values["heights"]]
    for height in (20, 40):
        assert by_appearance(cut(tree, k_at_height(tree, height))) == values[f"cut_h{height}"]
