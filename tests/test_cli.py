import errno
import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import cycle

import pandas as pd
import pytest

from tests.tables import blobs, items
from wizard import analyze
from wizard.cli import main
from wizard.cli.parser import ARGUMENTS
from wizard.examples import EXAMPLES, example_file
from wizard.flow.loading import BUNDLED
from wizard.log.reader import read_log

QUICK = ("--set", "resamples=0")


def result(folder):
    return json.loads((folder / "result.json").read_bytes())


def test_run_replay_diff_and_predict(cli, tmp_path):
    assert "fall into 3 clusters" in cli("run", "small.csv", "--out", "a", *QUICK)
    assert {"decisions.jsonl", "result.json", "assignments.csv", "report.html"} <= {
        p.name for p in (tmp_path / "a").iterdir()
    }
    assert {"method", "n_rows", "n_used", "variables", "k", "model_k", "sizes", "notices", "history"} <= result(
        tmp_path / "a"
    ).keys()
    written, source = (pd.read_csv(name, dtype=str) for name in ("a/assignments.csv", "small.csv"))
    assert written[source.columns].equals(source)
    assert "identical" in cli("replay", "a/decisions.jsonl")

    before = (tmp_path / "a" / "decisions.jsonl").read_bytes()
    assert "never overwritten" in cli("run", "small.csv", "--out", "a", code=2)
    assert (tmp_path / "a" / "decisions.jsonl").read_bytes() == before

    cli("run", "small.csv", "--out", "b", "--method", "kmeans", "--k", "2", *QUICK)
    parted = cli("diff", "a", "b")
    assert "part at the question method_small" in parted
    assert "k is 3 in A and 2 in B" in parted

    cli("predict", "a", "small.csv", "--out", "new.csv")
    assert pd.read_csv("new.csv", dtype=str).equals(written)
    cli("predict", "a", "small.csv", "--out", "small.csv", code=2)

    source.iloc[1:].to_csv("other.csv", index=False)
    assert "n_rows was 40 and is now 39" in cli("replay", "a", "--data", "other.csv", code=1)


def test_answers_carry_over_to_next_years_file(cli, tmp_path):
    (tmp_path / "answers.yaml").write_text("linkage: complete\nby_eye: {k: 4}\nhow_many: 2\n", encoding="utf-8")
    assert "not used: how_many" in cli(
        "run", "small.csv", "--out", "a", "--answers", "answers.yaml", "--vars", "x1,x2", *QUICK
    )
    blobs(50, seed=1).to_csv("next.csv", index=False)
    cli("run", "next.csv", "--out", "b", "--answers", "a/decisions.jsonl")
    found = result(tmp_path / "b")
    assert (found["tree"]["linkage"], found["k"], list(found["variables"])) == ("complete", 4, ["x1", "x2"])
    items().to_csv("next.csv", index=False)
    assert "x1" in cli("run", "next.csv", "--out", "c", "--answers", "a", code=2)


@pytest.mark.parametrize(
    ("content", "words", "expected"),
    [
        ("", (), "holds no data"),
        ("a,b\n1,2\n", (), "only 1 usable row"),
        ("a,b\n" + "1,2\n" * 20, (), "Every value is"),
        (None, ("--vars", "x1,x9"), 'no column named "x9"'),
        (None, ("--type", "x1=interval"), "continuous, ordinal"),
        (None, ("--method", "lca"), "--type"),
        (None, ("--k", "41"), "40 rows cannot"),
        (None, ("--set", "patience"), "NAME=VALUE"),
        (None, ("--seed", "-1"), "seed"),
        (None, ("--flow", "absent.yaml"), "Cannot open"),
        (None, ("--colour",), "--help"),
        (None, ("--out", "small.csv/inside"), "Cannot write"),
    ],
)
def test_a_mistake_gets_a_message_and_exit_2_and_leaves_nothing(cli, tmp_path, content, words, expected):
    if content is not None:
        (tmp_path / "small.csv").write_text(content, encoding="utf-8")
    assert expected in cli("run", "small.csv", "--out", "a", *words, code=2)
    assert "。" in cli("--lang", "ja", "run", "small.csv", "--out", "a", *words, code=2)
    assert not (tmp_path / "a").exists()


def test_a_full_disk_names_the_way_to_save_elsewhere(cli, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("wizard.report.folder.save_table", full)
        assert 'resume "a" --out' in cli("run", "small.csv", "--out", "a", *QUICK, code=2)
    cli("resume", "a", "--out", "b")
    assert result(tmp_path / "b")["k"] == 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "dta"])
def test_files_and_folders_named_in_shift_jis_bytes(cli, tmp_path, suffix):
    name, frame = os.fsdecode("データ".encode("cp932")), blobs(30)
    writers = {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet, "dta": frame.to_stata}
    writers[suffix](f"plain.{suffix}")
    (tmp_path / f"plain.{suffix}").rename(f"{name}.{suffix}")
    cli("run", f"{name}.{suffix}", "--out", name, *QUICK)
    assert "identical" in cli("replay", name)


def test_inspect_varclus_and_piecewise(cli):
    found = json.loads(cli("inspect", "small.csv", "--json"))
    assert (found["n_rows"], [column["type"] for column in found["columns"]]) == (40, ["continuous"] * 3 + ["id"])
    assert "連続" in cli("inspect", "small.csv", "--lang", "ja")
    assert json.loads(cli("varclus", "small.csv", "--json", "--maxclusters", "2"))["k"] == 2
    assert "Slope of segment 2" in cli("piecewise", "small.csv", "--y", "x1", "--x", "x2", "--knot", "4")
    assert "inside the range" in cli("piecewise", "small.csv", "--y", "x1", "--x", "x2", "--knot", "99", code=2)


def test_flow_commands(cli, tmp_path):
    assert cli("flow", "export") == BUNDLED.read_text(encoding="utf-8")
    cli("flow", "export", "--out", "mine.yaml")
    assert "sound" in cli("flow", "check", "mine.yaml")
    assert "rows < large_n → method_small" in cli("flow", "show")
    mine = tmp_path / "mine.yaml"
    mine.write_text(mine.read_text(encoding="utf-8").replace("to: screen", "to: scream"), encoding="utf-8")
    assert "scream" in cli("flow", "check", "--flow", "mine.yaml", code=2)


@pytest.mark.parametrize("command", ARGUMENTS)
def test_help_in_japanese(command, capsys):
    with pytest.raises(SystemExit):
        main([*filter(None, [command]), "--lang", "ja", "--help"])
    assert "このヘルプを表示します" in capsys.readouterr().out


def test_the_examples_reach_every_route_and_the_repair():
    found = {
        name: analyze(example_file(name, language), settings=given | {"resamples": 0})
        for (name, given), language in zip(EXAMPLES.items(), cycle(["ja", "en"]))
    }
    assert {name: (each.method, each.k) for name, each in found.items()} == {
        "towns": ("hierarchical", 3), "customers": ("gmm", 3), "parcels": ("kmeans", 4), "survey": ("lca", 3),
        "small-survey": ("lca", 2), "members": ("mixed", 3), "scores": ("kmeans", 4),
    }  # fmt: skip
    assert "modelled by their order" in " ".join(found["small-survey"].to_dict()["notices"])
    assert set(found["survey"].to_dict()["variables"].values()) == {"ordinal"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_run_resumes(cli, tmp_path, name):
    blobs(300).to_csv("large.csv", index=False)
    words = [sys.executable, "-m", "wizard", "run", "large.csv", "--out", "a", "--set", "resamples=8"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs inherit it as ignored
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        next(line for line in process.stderr if "Look ahead" in line)
        process.send_signal(getattr(signal, name))
        said = process.stderr.read()
    assert "Traceback" not in said
    assert ("cluster-wizard resume" in said) == (name == "SIGTERM")  # which is met as Ctrl-C is
    assert read_log(tmp_path / "a").end is None
    assert "fall into 3 clusters" in cli("resume", "a")
    assert read_log(tmp_path / "a").end.result["k"] == result(tmp_path / "a")["k"] == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_standard_output_is_no_fault(cli, tmp_path):
    done = subprocess.run(f"'{sys.executable}' -m wizard run small.csv --out a --set resamples=0 >&- 2>&-", shell=True)
    assert (done.returncode, result(tmp_path / "a")["k"]) == (0, 3)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_output_is_legible_in_cp932(tmp_path, language):
    words = [sys.executable, "-m", "wizard", "run", "--demo", "towns", "--out", "a", "--lang", language]
    environment = os.environ | {"PYTHONIOENCODING": "cp932"}
    done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, check=True)
    printed = (done.stdout + done.stderr).decode("cp932")
    assert " - " in printed
    assert "\\u" not in printed
    assert "\\x" not in printed
