"""The commands of the README and the manual, as they are written there; and every method on every kind of table."""

import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from tests.tables import blobs, items, mixed, receipts
from tests.truth import tables
from tests.truth.sweep import METHODS
from wizard import analyze
from wizard.data.read.files import read_table
from wizard.examples import EXAMPLES, example_file
from wizard.session import begin, default_folder

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```|`(cluster-wizard [^`A-Z\[]*)`", re.MULTILINE | re.DOTALL)
PAGES = [
    path
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if "cluster-wizard " in str(BLOCK.findall(path.read_text("utf-8")))
]
QUICKER = {"resamples: 100 ": "resamples: 2 ", "  starts: 20\n": "  starts: 4\n", "  max_k: 10 ": "  max_k: 4 "}


def written(path):
    """The files that the pages name, by their names."""
    name, bought = path.stem, receipts(40)
    if name in ("receipts", "next-month"):
        return (
            bought if name == "receipts" else bought[bought.day > "2024-12"].replace("2024-12", "2025-01", regex=True)
        )
    if name == "mileages":
        cities = [f"City {letter}" for letter in "ABCDEFGHIJKL"]
        return pd.DataFrame(squareform(pdist(blobs(12))), cities, cities).reset_index(names="city")
    return {"prefectures": tables.towns(), "points": blobs(24) * 5}.get(name, tables.survey(600).drop(columns="weight"))


@pytest.fixture
def manual(monkeypatch, tmp_path, no_figures, few_pasted_rows):
    """The wizard is a user who presses Enter, and the bundled flow searches and resamples less."""
    from wizard.flow.loading import BUNDLED

    def press_enter(launch):
        name = None if launch.demo is None else launch.demo or next(iter(EXAMPLES))
        table = read_table(example_file(name, launch.language) if name else launch.file)
        session = begin(table, EXAMPLES.get(name, {}) | launch.settings, flow=launch.flow)
        session.keep_in(default_folder(table))
        session.complete(launch.language)
        return 0

    text = BUNDLED.read_text(encoding="utf-8")
    for old, new in QUICKER.items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "quicker.yaml").write_text(text, encoding="utf-8")
    monkeypatch.setattr("wizard.flow.loading.BUNDLED", tmp_path / "quicker.yaml")
    monkeypatch.setattr("wizard.cli.interactive.show", press_enter)
    monkeypatch.setattr("engines.mixture.refine.thorough", lambda rows, fit, *more: fit)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_every_command_of_a_page_works_as_written(cli, manual, page):
    ran = 0
    for language, block, inline in BLOCK.findall(page.read_text(encoding="utf-8")):
        for name in set(re.findall(r"(?<!--out )(?<![\w-])[\w-]+\.(?:csv|xlsx)", block)):
            frame = written(Path(name))
            Path(name).exists() or (frame.to_csv if name.endswith("csv") else frame.to_excel)(name, index=False)
        if language == "python":
            exec(block, {})
            continue
        for line in re.split(r"\n|&&", (block or inline).replace("\\\n", " ")):
            program, *words = shlex.split(line, comments=True) or [""]
            assert not program.startswith("-"), "a command must be whole"
            if program.endswith("cluster-wizard"):
                cli(*words)
                ran += 1
    assert ran


KINDS = {
    "measurements": (blobs(110, p=2), {"hierarchical", "kmeans", "gmm"}),
    "ratings": (tables.survey(110).filter(like="q"), {"hierarchical", "kmeans", "gmm", "lca"}),
    "categories": (items(110, k=3, q=5), {"hierarchical", "lca"}),
    "yes or no": (tables.rare_yes(120), {"hierarchical", "kmeans", "lca"}),
    "both": (mixed(110), set(METHODS)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_method_gives_a_result_or_says_why_not(cli, no_report, kind):
    frame, suitable = KINDS[kind]
    frame.to_csv("table.csv", index=False)
    for turn, (method, k) in enumerate((method, k) for method in METHODS for k in ([], ["--k", 3])):
        language = ("en", "ja")[(turn + turn // 2 + len(kind)) % 2]
        quick = ["--set", "resamples=0", "--set", "max_k=3", "--set", "starts=4", "--set", "max_starts=8"]
        words = ["run", "table.csv", "--out", turn, "--method", method, *k, "--lang", language, *quick]
        said = cli(*words, code=0 if method in suitable else 2)
        if method in suitable:
            result = json.loads(Path(f"{turn}/result.json").read_bytes())
            assert (result["method"], result["model_k"]) == (method, 3 if k else result["model_k"])
        else:
            assert re.search("--type|latent class|潜在クラス", said)


def test_k_means_gets_more_starts_where_its_best_fit_did_not_recur():
    found = analyze(blobs(), method="kmeans", settings={"resamples": 0, "min_repeats": 99, "max_k": 5}).to_dict()
    assert [fit["starts"] for fit in found["fits"]] == [20, 20, 80, 20, 20]
    assert 60 < found["fits"][2]["starts_at_best"] <= 80


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_other_commands_print_plainly_and_as_json(cli, language):
    text = tables.survey(60).fillna({"q1": 99}).to_csv(index=False)
    Path("titled.csv").write_text(f"A survey\n\n{text}", encoding="utf-8")
    found = json.loads(cli("inspect", "titled.csv", "--json", "--lang", language))
    plain = "".join(cli("inspect", "titled.csv", "--lang", language).split())
    said = [*found["notices"], *(each["question"] for each in found["concerns"])]
    said += [f"{each['n_missing']}{each['reason']}" for each in found["columns"]]
    assert found["notices"] and found["concerns"]
    assert [text for text in said if "".join(text.split()) not in plain] == []
    for words in (["varclus", "small.csv"], ["piecewise", "small.csv", "--y", "x1", "--x", "x2"]):
        assert "x1" in cli(*words, "--lang", language)
        assert json.loads(cli(*words, "--json", "--lang", language))["n_rows"] == 40
