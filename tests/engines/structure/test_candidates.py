import numpy as np
import pytest
from scipy import stats

from engines.core.partitions import adjusted_rand, adjusted_rand_matrix
from engines.core.space import best_powers, related_items, yeo_johnson
from engines.robust.climb import PLAIN_EQUAL, fit_runs
from engines.robust.starts import first_partitions
from engines.structure.merging import Rule
from engines.structure.overlap import overlapping_kinds
from engines.structure.sample import as_sample
from engines.structure.vote import ballots, count_poll, shortlist


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def sample(values):
    return as_sample(values, np.ones(len(values)), np.arange(len(values)))


def test_the_transformation_and_its_power_are_scipys(rng):
    z = stats.zscore(rng.gamma(5, size=(500, 1)))
    power = best_powers(z, np.ones(500))[0]
    assert power == pytest.approx(stats.yeojohnson_normmax(z[:, 0]), abs=0.13)
    for each in (-1, 0, power, 2):
        assert yeo_johnson(z[:, 0], each) == pytest.approx(stats.yeojohnson(z[:, 0], each), abs=1e-6)


def test_only_items_that_go_with_something_are_related(rng):
    values = rng.normal(size=(300, 2))
    codes = np.c_[values[:, 0] > 0, rng.integers(3, size=300)]
    assert related_items(values, codes, (2, 3), np.ones(300)).tolist() == [True, False]


def test_wild_rows_do_not_move_the_robust_means(rng):
    truth = np.arange(400) % 2
    values = rng.normal(size=(400, 2)) + 6 * truth[:, None]
    values[:16:2] = rng.normal(-30, 5, (8, 2))
    robust, plain = (fit_runs(values, np.ones(400), [truth], *shape)[0] for shape in ((), (PLAIN_EQUAL,)))
    assert np.abs(robust.components.means[0]).max() < 0.3 < np.abs(plain.components.means[0]).max()


def test_weights_equal_repeated_rows_and_runs_do_not_affect_each_other(rng):
    values, weights = rng.normal(size=(90, 2)), rng.integers(1, 4, 90)
    starts = [np.digitize(values[:, 0], edges) for edges in ([0], [-0.5, 0.5])]
    together = fit_runs(values, weights, starts)[1]
    alone = fit_runs(values.repeat(weights, axis=0), np.ones(weights.sum()), [starts[1].repeat(weights)])[0]
    assert together.components.means == pytest.approx(alone.components.means, abs=1e-3)


def test_the_poll_favours_the_groups_and_not_their_pieces(rng):
    truth = np.arange(450) % 3
    values = rng.normal(size=(450, 3)) + 7 * np.eye(3)[truth]
    voters = first_partitions(values, np.ones(450), range(2, 8))
    poll = count_poll(rows := sample(values), ballots(rows, voters, Rule(1.5, 0.05, 5), 1), 0.3, 10, 0.15, False)
    assert (poll.seeing_gaps, poll.groups) == (12, 3)
    assert adjusted_rand(poll.labels, truth) > 0.99
    listed = shortlist(poll, poll.entries, poll.support(poll.entries).argmax(), np.ones(len(poll.entries), bool))
    agreement = adjusted_rand_matrix([poll.entries[at].labels for at in listed], rows.weights)
    assert len(listed) == 3
    assert np.triu(agreement, 1).max() < 0.9


def test_the_matrix_of_agreements_is_that_of_each_pair(rng):
    labels, weights = [rng.integers(k, size=60) for k in (2, 3, 5)], rng.integers(1, 4, 60)
    expected = [[adjusted_rand(a.repeat(weights), b.repeat(weights)) for a in labels] for b in labels]
    assert adjusted_rand_matrix(labels, weights.astype(float)) == pytest.approx(np.array(expected), abs=1e-6)


def test_overlapping_kinds_are_told_from_flat_and_skewed_populations(rng):
    two = rng.normal(size=(600, 2)) + 2.4 * (np.arange(600) % 2)[:, None]
    tables = (two, rng.random((600, 2)), rng.lognormal(size=(600, 2)))
    assert [bool(overlapping_kinds(sample(each), 10, 0.15)) for each in tables] == [True, False, False]
