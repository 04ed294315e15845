from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from engines.mixture.design import Design
from engines.mixture.identification import unidentified_parameters
from engines.mixture.repair import levels_after, plan, remedies
from tests.tables import parameters

LOW, HIGH = [0.02, 0.58, 0.25, 0.1, 0.05], [0.002, 0.058, 0.14, 0.4, 0.4]


def survey(n=400, telling=5, noise=0, ordinal=True, k=2, rule=2, chances=(LOW, HIGH)):
    rng = np.random.default_rng(0)
    truth, levels = rng.integers(2, size=n), len(chances[0])
    answers = (rng.random((n, telling, 1)) > np.cumsum(chances, axis=1)[truth, None, :-1]).sum(axis=2)
    codes = np.c_[answers, rng.integers(levels, size=(n, noise))]
    return Design(codes, (levels,) * (telling + noise), [ordinal] * (telling + noise), k, rule)


def applied(design, steps):
    """The levels that each item really has after doing what the steps say, one by one."""
    codes, alive = design.codes.copy(), [set(range(levels)) for levels in design.n_levels]
    for step in steps:
        if step.action == "drop":
            alive[step.item] = {0}
        else:
            assert step.into in alive[step.item]
            alive[step.item].remove(step.level)
            codes[codes[:, step.item] == step.level, step.item] = step.into
    return tuple(map(len, alive))


def test_the_first_remedy_merges_a_rare_level_into_its_neighbour():
    design = survey()
    steps = remedies(design).steps
    first = steps[0]
    assert (first.action, first.level, first.into) == ("merge", 0, 1)
    assert (first.parameters_before, first.parameters_after) == (41, 39)
    assert first.share == pytest.approx(np.mean(design.codes[:, first.item] == 0))
    assert all(abs(step.level - step.into) == 1 for step in steps if step.action == "merge")
    rates = [step.loss / (41 - step.parameters_after) for step in steps]
    assert rates == sorted(rates)


def test_nominal_levels_merge_with_the_level_most_like_them():
    design = survey(2_000, ordinal=False, chances=([0.45, 0.05, 0.05, 0.45], [0.05, 0.45, 0.45, 0.05]))
    assert {frozenset((step.level, step.into)) for step in remedies(design, 10).steps} == {
        frozenset((0, 3)),
        frozenset((1, 2)),
    }


def test_dropping_every_item_would_lose_everything():
    steps = remedies(survey(), limit=99).steps
    assert sum(step.loss for step in steps if step.action == "drop") == pytest.approx(1)


@pytest.mark.parametrize("ordinal", [True, False])
@pytest.mark.parametrize("rule", [6, 12, 25])
def test_a_plan_fits_and_goes_no_further_than_it_must(ordinal, rule):
    design = survey(noise=5, ordinal=ordinal, rule=rule)
    steps = plan(design).steps
    left = applied(design, steps)
    assert left == levels_after(design.n_levels, steps[::-1])
    assert steps[-1].parameters_after == parameters(2, left)
    assert 400 / rule - 2 < steps[-1].parameters_after <= 400 / rule
    assert all(a.parameters_after == b.parameters_before for a, b in pairwise(steps))
    assert sum(size > 1 for size in left[:5]) >= sum(size > 1 for size in left[5:])
    assert sum(left[:5]) > sum(left[5:])
    assert not ordinal or all(abs(s.level - s.into) == 1 for s in steps if s.action == "merge")
    assert applied(design, steps[::2]) == levels_after(design.n_levels, steps[::2])


def test_binary_items_are_dropped_in_order_of_loss():
    design = survey(telling=4, noise=4, rule=35, chances=([0.85, 0.15], [0.2, 0.8]))
    offered = remedies(design).steps
    assert {step.action for step in offered} == {"drop"}
    assert [step.item for step in plan(design).steps] == [step.item for step in offered[:3]]
    assert {step.item for step in offered[:4]} == {4, 5, 6, 7}


def test_a_plan_keeps_the_model_identified_even_at_a_greater_loss():
    design = survey(telling=2, noise=2, k=3, rule=400 / 17)
    left = applied(design, plan(design).steps)
    assert parameters(3, left) <= 17
    assert unidentified_parameters(tuple(levels for levels in left if levels > 1), 3) == 0


def test_no_remedy_leaves_too_few_patterns():
    assert remedies(survey(telling=3, chances=([0.8, 0.2], [0.2, 0.8]))).steps == ()
    assert {step.action for step in remedies(survey(telling=3)).steps} == {"merge"}


def test_there_is_no_plan_for_too_few_patterns_or_hopelessly_few_rows():
    assert plan(survey(telling=2)) is None
    assert plan(survey(13)) is None
    assert plan(survey(14)).steps[-1].parameters_after == 7
    assert plan(survey()).steps == ()


def test_a_gaussian_part_counts_identifies_and_tells_which_items_matter():
    design = survey(telling=1, noise=1, rule=400 / 13)
    values = design.codes[:, :1] + np.random.default_rng(1).normal(size=(400, 1))
    steps = plan(replace(design, other_parameters=4, values=values)).steps
    assert (steps[0].parameters_before, steps[-1].parameters_after) == (21, 13)
    assert applied(design, steps)[0] >= 4


def test_rows_that_answered_only_dropped_items_stop_counting():
    design = survey(noise=5, rule=20)
    design.codes[:150, :5] = -1
    steps = plan(design).steps
    kept = np.array(applied(design, steps)) > 1
    assert (design.codes[:, kept] >= 0).any(axis=1).sum() >= 20 * steps[-1].parameters_after


def test_weights_equal_shuffled_repeats():
    design, weights = survey(100, noise=3, rule=5), 1 + np.arange(100) % 3
    expanded = np.random.default_rng(0).permutation(design.codes.repeat(weights, axis=0))
    assert plan(replace(design, weights=weights.astype(float))) == plan(replace(design, codes=expanded))


def test_among_a_thousand_items_the_telling_ones_are_kept():
    design = survey(telling=30, noise=970)
    left = np.array(applied(design, plan(design).steps))
    assert (left[:30] > 1).all()
