import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from engines.core.scaling import fit_scaling
from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture
from engines.structure.merging import Rule, stages
from engines.structure.sample import SAMPLED_ROWS, sampled_rows
from engines.structure.survey import survey_table


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def blobs(rng, sizes, centres, p=3):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    values = rng.normal(size=(len(truth), p))
    centres = np.reshape(centres, (len(sizes), -1))
    values[:, : centres.shape[1]] += centres[truth]
    return values, truth


def slices(column, k):
    return np.searchsorted(np.nanquantile(column, np.arange(1, k) / k), column).clip(max=k - 1)


def ward(values, k):
    from scipy.cluster.hierarchy import cut_tree, linkage

    return cut_tree(linkage(fit_scaling(values).apply(values), "ward"), k)[:, 0]


def mixture(values, k, seed=0):
    rows, position = prepare(values, np.empty((len(values), 0), int), ())
    return fit_mixture(rows, k, seed=seed).model.classify(rows)[0].argmax(axis=1)[position]


def separate(values, labels, weights=None, gap_z=1.5, outlier_share=0.05, min_group_rows=5):
    """The groups at the first stage at which a gap lies between every two, and the pairs of that stage."""
    none, weights = np.empty((len(values), 0), int), np.ones(len(values)) if weights is None else weights
    sample = survey_table(values, none, (), (), *sampled_rows(values, none, weights, None)).sample
    every = stages(sample, labels[sample.source], Rule(gap_z, outlier_share, min_group_rows))
    stage = next((stage for stage in every if not stage.pairs[0].merged), None)
    groups = sorted(stage.clouds) if stage else [()]
    return SimpleNamespace(k=len(groups), groups=groups, pairs=stage.pairs if stage else [], rows=sample.weights.sum())


def closest(found):
    return found.pairs[0]


def evidence(found):
    return sorted(pair.z for pair in found.pairs)


def test_pieces_of_one_group_merge(rng):
    values, truth = blobs(rng, [150, 400], [0, 7])
    found = separate(values, truth + (values[:, 1] > 0) * truth)
    assert found.groups == [(0,), (1, 2)]
    curve = closest(found).curve
    assert closest(found).depth > 0.95
    assert 0.3 < curve.valley < 0.7
    assert np.trapezoid(curve.first, curve.positions) == pytest.approx(150 / 550, abs=0.01)


@pytest.mark.parametrize("shape", ["normal", "random", "lognormal", "standard_cauchy", "exponential"])
@pytest.mark.parametrize("n", [300, 5000])
def test_slices_of_one_population_are_one_group(rng, shape, n):
    values = getattr(rng, shape)(size=(n, 2))
    assert separate(values, slices(values[:, 0], 4)).k == 1


def test_a_shallow_dip_does_not_count_however_many_rows_show_it(rng):
    found = {
        gap: separate(x, (x[:, 0] > gap / 2) * 1) for gap in (2.3, 3.3) for x in [blobs(rng, [9000] * 2, [0, gap])[0]]
    }
    assert (found[2.3].k, found[3.3].k) == (1, 2)


def test_a_flat_population_seldom_passes_though_touching_groups_mostly_do(rng):
    flat = [rng.uniform(-1, 1, (300, 1)) for _ in range(60)]
    touching = [blobs(rng, [150, 150], [-1.7, 1.7], p=1)[0] for _ in range(60)]
    passed = [sum(separate(x, (x[:, 0] > 0) * 1).k == 2 for x in tables) for tables in (flat, touching)]
    assert passed[0] <= 1
    assert passed[1] >= 54


def test_a_rare_group_survives_where_as_many_scattered_rows_are_set_aside(rng):
    values, truth = blobs(rng, [580, 380, 20, 20], [[0, 0], [8, 0], [0, 8], [0, 0]])
    values[truth == 3] *= 12
    found = separate(values, truth)
    assert found.groups == [(0,), (1,), (2,)]


def test_the_thresholds_change_the_answer(rng):
    values, truth = blobs(rng, [300, 12], [0, 9])
    assert separate(values, truth).k == 2
    assert separate(values, truth, gap_z=8).k == 1
    assert separate(values, truth, min_group_rows=13).k == 1


def test_a_class_that_bridges_two_groups_does_not_join_them(rng):
    values, _ = blobs(rng, [400, 400], [0, 5])
    assert separate(values, np.digitize(values[:, 0], [1, 4])).k == 2


def test_eight_groups_among_noise_columns_stay_apart(rng):
    values, truth = blobs(rng, [60] * 8, 6 * np.indices((2, 2, 2)).reshape(3, -1).T, p=30)
    assert separate(values, truth).k == 8


@pytest.mark.parametrize("p", [30, 400])
def test_more_columns_than_rows_make_no_false_gap_and_hide_no_true_one(rng, p):
    noise = [rng.normal(size=(28, p)) for _ in range(10)]
    assert [separate(values, ward(values, 2)).k for values in noise] == [1] * 10
    values, truth = blobs(rng, [14, 14], [[0] * 25, [2.5] * 25], p)
    assert separate(values, truth).k == 2


@pytest.mark.parametrize("filled_in", [0, 30])
def test_the_steps_of_a_rating_scale_are_not_gaps(rng, filled_in):
    values = rng.normal(3, 1.1, (3000, 1)).round().clip(1, 5)
    values[:filled_in] = values.mean()
    assert separate(values, values[:, 0].round().astype(int) - 1).k == 1


def test_ratings_that_avoid_the_middle_are_two_groups(rng):
    values, truth = blobs(rng, [100, 100], [[1.5] * 3, [6.5] * 3])
    assert separate(values.round().clip(1, 7), truth).k == 2


def test_missing_cells_neither_dig_a_gap_nor_fill_one(rng):
    for gap, k in [(0, 1), (5, 2)]:
        values, _ = blobs(rng, [400, 400], [-gap / 2, gap / 2])
        labels = (values[:, 0] > 0) * 1
        values[rng.random(values.shape) < 0.35] = np.nan
        assert separate(values, labels).k == k


def test_constant_empty_and_collinear_columns_do_no_harm(rng):
    values, truth = blobs(rng, [80, 80], [0, 6])
    values = np.c_[values, values.sum(axis=1), np.ones(160), np.full(160, np.nan)]
    assert separate(values, truth * 2 + (values[:, 1] > 0)).k == 2


@pytest.mark.parametrize(
    ("values", "labels", "k"),
    [
        ([0], [0], 1),
        ([0, 1], [0, 1], 1),
        ([1] * 6, [2] * 6, 1),
        ([0, 0.1, 0.2, 0.3, 9, 9.1, 9.2, 9.3], [0] * 4 + [2] * 4, 2),
    ],
)
def test_tiny_tables_and_empty_classes(values, labels, k):
    assert separate(np.array(values, float)[:, None], np.array(labels)).k == k


def test_weights_equal_repeated_rows(rng):
    values, truth = blobs(rng, [60, 50, 40], [0, 3.5, 8])
    weights = rng.integers(0, 4, len(values))
    weighted = separate(values, truth, weights.astype(float))
    repeated = separate(values.repeat(weights, axis=0), truth.repeat(weights))
    assert evidence(weighted) == pytest.approx(evidence(repeated))
    assert weighted.groups == repeated.groups
    assert evidence(weighted) != pytest.approx(evidence(separate(values, truth)))


def test_a_long_table_is_checked_on_a_sample_that_ignores_row_order(rng):
    values = rng.lognormal(size=(100_000, 2))
    values[:1000] = rng.normal(-8, 1, (1000, 2))
    labels = np.digitize(values[:, 0], [-1, 1, 3])
    found = separate(values, labels)
    assert (found.k, found.rows) == (2, SAMPLED_ROWS)
    assert evidence(separate(values[::-1], labels[::-1])) == pytest.approx(evidence(found))


def test_no_slow_library_is_imported():
    program = "import sys, engines.structure.vote; sys.exit(bool({'sklearn', 'scipy.stats'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("name", "columns", "classes", "k"),
    [
        ("faithful", slice(0, 2), 3, 2),
        ("iris_mm", slice(0, 4), 2, 2),
        ("penguins", slice(3, 7), 4, 3),
        ("USArrests", slice(1, 5), 2, 1),
        ("poverty", slice(1, 4), 6, 1),
        ("cars", slice(1, 5), 4, 1),
    ],
)
def test_reference_data_give_one_answer_whatever_the_order_and_units(shared, rng, name, columns, classes, k):
    values = pd.read_csv(shared / "reference" / "data" / f"{name}.csv").iloc[:, columns].dropna().to_numpy(float)
    labels = mixture(values, classes) if len(values) >= 100 else ward(values, classes)
    found = separate(values, labels)
    order, units = rng.permutation(len(values)), 10.0 ** rng.integers(-4, 5, values.shape[1])
    other = separate((values[order] + 3) * units, (classes - 1 - labels)[order])
    assert found.k == other.k == k
    assert evidence(other) == pytest.approx(evidence(found), abs=1e-6)
