import json
import random
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tables import QUICK, blobs, go_on, items, route
from wizard.analysis.walk import outcome
from wizard.data.read.files import from_frame, read_table
from wizard.errors import Cancelled, WizardError
from wizard.log import unfinished
from wizard.log.reader import read_log
from wizard.log.sources import open_source
from wizard.session import Session, begin


def logged(tmp_path, frame, until=None, answers=None, **settings):
    frame.to_csv(tmp_path / "data.csv", index=False)
    session = begin(read_table(tmp_path / "data.csv"), QUICK | settings)
    session.keep_in(tmp_path / "out")
    go_on(session.walk, answers, until)
    return session


def replayed(folder, data=None):
    log = read_log(folder)
    session, differences = Session.resume(log, open_source(log, data))
    return session, " ".join(difference.text("en") for difference in differences)


def test_the_log_holds_no_rows_and_no_home_folder(tmp_path):
    frame = blobs(30).assign(name=[f"Person {chr(65 + i % 26)}{chr(65 + i // 26)}x" for i in range(30)])
    text = logged(tmp_path, frame).journal.path.read_text(encoding="utf-8")
    assert "Person" not in text
    assert f"{frame.x1[0]:.6f}"[:-1] not in text
    assert str(tmp_path) not in text


def test_changed_data_and_the_column_are_named(tmp_path):
    frame = blobs()
    logged(tmp_path, frame)
    assert replayed(tmp_path / "out")[1] == ""
    frame.loc[3, "x2"] += 1
    frame.to_csv(tmp_path / "data.csv", index=False)
    found = replayed(tmp_path / "out")[1]
    assert "data have changed" in found
    assert "mean.x2 was" in found


@pytest.mark.parametrize(
    ("node", "key", "change"),
    [("fit", "loglik", 0.1), ("classify", "partition", "x"), ("raise", "k", 1)],
)
def test_a_changed_result_is_named(tmp_path, node, key, change):
    path = logged(tmp_path, blobs()).journal.path
    lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    next(line for line in lines if line.get("node") == node)["evidence"][key] += change
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    assert f"at {node}: evidence.{key} was" in replayed(path)[1]


def test_elsewhere_the_evidence_may_drift_but_the_answers_and_the_result_may_not(tmp_path):
    session = logged(tmp_path, blobs(), answers={"gmm_criterion": ["aic"]})
    walk, path = session.walk, session.journal.path
    walk.go_back(next(index for index in walk.decisions if walk.trail[index].node == "how_many"))
    go_on(walk, {"how_many": ["2"]})
    lines = [json.loads(line) for line in path.read_bytes().splitlines()]
    at = next(at for at, line in enumerate(lines) if line.get("node") == "fit")
    lines.insert(at + 1, {**lines[at], "node": "more_starts"})

    def differences():
        path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
        again, found = replayed(path)
        assert again.walk.state.solution.k == 2
        return found

    assert "goes on to more_starts" in differences()
    lines[0]["versions"]["cpu"] = "arm64"
    assert differences() == ""
    lines[-1]["result"]["partition"] = "another"
    assert "result.partition" in differences()


def test_a_folder_replays_after_it_has_moved_without_its_data(tmp_path):
    logged(tmp_path, blobs(30).round(2).astype(str).replace(r"\.", ",", regex=True)).save("en")
    moved = shutil.move(tmp_path / "out", tmp_path / "far" / "away")
    (tmp_path / "data.csv").unlink()
    session, differences = replayed(moved)
    assert (differences, session.walk.state.solution.k, session.folder) == ("", 3, None)


def test_a_log_cut_off_in_mid_line_resumes_with_every_answer(tmp_path):
    session = logged(tmp_path, blobs(), "repeated", {"method_large": ["kmeans"]})
    session.remember()
    path = session.journal.path
    path.write_bytes(path.read_bytes()[:-15])
    assert unfinished.find(session.walk.request.table).path == path
    resumed, _ = replayed(path)
    assert (resumed.folder, resumed.walk.node_id) == (path.parent, "fit")
    resumed.complete("en")
    assert unfinished.find(session.walk.request.table) is None
    again, differences = replayed(path)
    assert (differences, outcome(again.walk.state)["method"], again.walk.finished) == ("", "kmeans", True)


def test_resuming_a_log_that_was_put_beside_other_work_leaves_that_alone(tmp_path):
    folder = logged(tmp_path, blobs(30), "linkage").folder
    (folder / "report.html").write_text("mine", encoding="utf-8")
    resumed, differences = replayed(folder)
    assert (differences, resumed.folder, resumed.walk.node_id) == ("", None, "linkage")


def test_when_the_log_cannot_be_written_nothing_is_lost(tmp_path):
    session = logged(tmp_path, blobs(30), "linkage")
    shutil.rmtree(tmp_path / "out")
    go_on(session.walk, {"linkage": ["single"]})
    with pytest.raises(WizardError, match="choose another folder"):
        session.save("en")
    session.keep_in(tmp_path / "elsewhere")
    assert session.trouble is None
    again, differences = replayed(tmp_path / "elsewhere")
    assert (differences, again.walk.state.grown.tree.linkage, again.walk.finished) == ("", "single", True)


def any_answer(rng, offer):
    if offer.kind == "choice":
        return rng.choice([choice.id for choice in offer.choices])
    if offer.kind == "checklist":
        return {name: rng.random() < 0.5 for name in offer.recommended}
    return {"k": rng.randint(1, 5)} if offer.kind == "cut" else offer.recommended


@pytest.mark.parametrize("seed", range(8))
def test_random_answers_undos_and_interruptions_replay_to_the_same_state(tmp_path, seed):
    rng = random.Random(seed)
    frame = [blobs(30), blobs(110, gap=3), items(70, levels=4), blobs(110).join(items(110, q=2))][seed % 4]
    table = from_frame(frame)
    session = begin(table, {"resamples": 2, "max_k": 3, "starts": 4}, seed=seed)
    session.keep_in(tmp_path)

    def flaky(done):
        if rng.random() < 0.002:
            raise Cancelled

    for _ in range(150):
        walk, chance = session.walk, rng.random()
        try:
            if chance < 0.015:  # the program is killed, perhaps while writing
                with session.journal.path.open("ab") as file:
                    file.write(b'{"type":"ans')
                session, differences = Session.resume(read_log(tmp_path), table)
                assert (differences, route(session.walk)) == ([], route(walk))
            elif walk.decisions and (walk.finished or chance < 0.04):
                walk.go_back(rng.choice(walk.decisions))
            elif walk.decisions and chance < 0.07:
                walk.annotate(rng.choice(walk.decisions), f"メモ\n{chance}")
            elif walk.prompt:
                walk.answer(any_answer(rng, walk.prompt.offer) if chance < 0.5 else walk.prompt.offer.recommended)
            elif walk.node.optional and chance < 0.4:
                walk.skip()
            else:
                walk.advance(flaky)
        except (WizardError, Cancelled):
            walk.undo()
    again, differences = Session.resume(read_log(tmp_path), table)
    assert differences == []
    assert outcome(again.walk.state) == outcome(session.walk.state)
    assert [(v.node, v.value, v.note) for v in again.walk.trail] == [
        (v.node, v.value, v.note) for v in session.walk.trail
    ]
    assert [record.node for record in read_log(tmp_path).trail] == route(session.walk)


@pytest.fixture(scope="module")
def sound_log(tmp_path_factory):
    folder = tmp_path_factory.mktemp("log")
    return folder, [json.loads(line) for line in logged(folder, blobs(20)).journal.path.read_bytes().splitlines()]


JUNK = st.sampled_from([None, -1, 10**30, 1e308, "", "../../x", "\0", [], [[]], {}, {"k": -1}, {"max_k": 10**9}, True])


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_a_tampered_log_is_refused_or_replayed_and_writes_nothing(sound_log, data):
    folder, lines = sound_log[0], json.loads(json.dumps(sound_log[1]))
    target = data.draw(
        st.sampled_from([lines[0], lines[0]["data"], lines[0]["data"]["options"]]) | st.sampled_from(lines)
    )
    target[data.draw(st.sampled_from(sorted(target)))] = data.draw(JUNK)
    (folder / "out" / "decisions.jsonl").write_text("".join(json.dumps(x) + "\n" for x in lines), encoding="utf-8")
    try:
        session, differences = replayed(folder / "out")
    except WizardError as error:
        assert error.text("ja")
    else:
        assert differences or session.walk.finished
    assert sorted(path.name for path in folder.rglob("*")) == ["data.csv", "decisions.jsonl", "out"]
