from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tables import blobs, go_on, items, route, start
from wizard.data.transforms.edits import MergeLevels
from wizard.errors import Cancelled, WizardError


def tried(walk):
    return [trial.k for trial in walk.state.search.fits]


def remarks(walk):
    return " ".join(remark.text.text("en") for remark in walk.state.remarks)


@pytest.mark.parametrize(("patience", "last"), [(1, 4), (2, 5), (3, 6)])
def test_k_rises_until_patience_runs_out(patience, last):
    walk = go_on(start(blobs(), {"patience": patience, "advice": False, "max_k": None}))
    assert (tried(walk), walk.state.solution.k) == (list(range(1, last + 1)), 3)
    assert route(walk).count("method_large") == 1


def test_at_max_k_it_says_still_decreasing():
    walk = go_on(start(blobs(k=4, p=4), {"max_k": 3}), until="how_many")
    assert "still decreasing" in walk.prompt.offer.reason.text("en")
    assert "still decreasing" in remarks(go_on(walk))


def test_one_cluster_is_called_untested_when_no_second_class_was_soundly_fitted():
    walk = go_on(start(blobs(7), {"covariance": "full", "method": "gmm"}))
    assert (walk.state.solution.k, walk.state.verdict) == (1, "tentative")
    assert "was not tested" in remarks(walk)


@pytest.mark.parametrize("method", ["auto", "gmm"])
def test_a_given_k_stands_and_with_a_method_is_fitted_alone(method):
    walk = go_on(start(blobs(), {"k": 5, "method": method}))
    assert (tried(walk) == [5], walk.state.solution.k) == (method == "gmm", 5)
    assert "fewer groups: 3, where 5 are reported" in remarks(walk)


def test_a_cancelled_step_changes_nothing():
    walk = go_on(start(blobs()), until="fit")
    before = walk.trail

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        walk.advance(cancel)
    assert walk.trail is before
    assert go_on(walk).state.solution.k == 3


def test_beside_a_screen_a_large_tree_grows_in_a_process_that_can_be_cancelled(monkeypatch):
    here = go_on(start(blobs(60)), until="suggest_cut").state.grown.tree
    walk, ticks = go_on(start(blobs(60)), until="grow"), []
    monkeypatch.setattr("wizard.analysis.methods.tree.QUICK_ROWS", 50)
    monkeypatch.setattr("scipy.cluster.hierarchy.linkage", None)  # in this process only

    def cancel(done):
        raise Cancelled

    with ThreadPoolExecutor(1) as worker:
        assert isinstance(worker.submit(walk.advance, cancel).exception(), Cancelled)
        worker.submit(walk.advance, ticks.append).result()
    assert ticks
    assert (walk.state.grown.tree.merges == here.merges).all()


def test_clusters_of_a_large_tree_recur_on_a_sample(monkeypatch):
    monkeypatch.setattr("wizard.analysis.topics.tree.RECURRENCE_ROWS", 70)
    overlaps = go_on(start(blobs(150), {"method": "hierarchical"})).state.found.recurrence
    assert [found.tolist() for found in overlaps.values()] == [[1, 1, 1]] * 4


def test_undo_returns_to_the_last_question_and_keeps_the_branch():
    walk = go_on(start(blobs()))
    method = next(index for index in walk.decisions if walk.trail[index].node == "method_large")
    walk.go_back(method)
    assert walk.state.candidates.search is None
    walk.answer("kmeans", "the client asked")
    assert (walk.trail[-1].by, walk.trail[-1].note) == ("user", "the client asked")
    walk.undo()
    assert walk.prompt.node == "method_large"
    assert [trail[-1].after.settings["method"] for trail in walk.branches] == ["gmm"]


@pytest.mark.parametrize(
    ("node", "answer"),
    [("method_small", "lca"), ("variables", [{"op": "explode"}]), ("variables", 3), ("by_eye", {"k": 99}),
     ("by_eye", {}), ("by_eye", {"height": -1})],
)  # fmt: skip
def test_a_bad_answer_is_refused_and_the_question_stays(node, answer):
    walk = go_on(start(blobs(30)), until=node)
    with pytest.raises(WizardError):
        walk.answer(answer)
    assert walk.prompt.node == node


def test_skipping_the_resampling_leaves_k_alone_and_the_verdict_tentative():
    checked = go_on(start(blobs(), {"resamples": 20}))
    walk = go_on(start(blobs(), {"resamples": 20}), until="resample")
    walk.skip()
    assert (checked.state.verdict, go_on(walk).state.verdict) == ("solid", "tentative")
    assert walk.state.solution.labels.tolist() == checked.state.solution.labels.tolist()


def test_too_many_parameters_leads_to_merges_and_back_to_the_fit():
    walk = go_on(start(items(80, levels=5)), until="lca_too_few_rows")
    assert tried(walk) == [1]
    go_on(walk)
    assert route(walk).index("merge_levels") < len(route(walk)) - route(walk)[::-1].index("fit")
    assert {type(edit) for edit in walk.state.dataset.edits} == {MergeLevels}
    assert walk.state.solution.k == 2
    assert walk.state.solution.fit.model.n_parameters <= 80 / 2


def test_a_repair_that_found_no_further_class_is_undone():
    walk = go_on(start(items(60)))
    assert "undo_repair" in route(walk)
    assert (walk.state.solution.k, walk.state.dataset.edits) == (2, ())
    assert "still decreasing" not in remarks(walk)


def test_too_few_patterns_is_never_answered_by_merging():
    walk = go_on(start(items(q=4, levels=2)))
    assert "lca_too_few_patterns" in route(walk)
    assert (tried(walk), walk.state.dataset.edits) == ([1, 2], ())


def test_kmeans_moves_off_cic_when_another_k_shows_more_groups():
    frame = blobs(900, k=9, p=9).iloc[:, :2]  # two small groups beside one that is seven times larger
    walk = go_on(start(frame, {"method": "kmeans", "patience": 1, "max_k": 5}))
    assert walk.state.solution.sizes.tolist() == [700, 100, 100]
