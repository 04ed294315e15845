"""Writes the folders beside it. It runs on commit 2d8c7ff alone: `PYTHONPATH=THAT_CHECKOUT python make.py`.

Each folder is a result without its report and figures, which nothing reads back. It also holds the simulated table,
and `predicted.json`: the division that that release's `predict` gave to `new.csv`.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from tests.tables import blobs, go_on, items, mixed, ordered_ratings, ratings, receipts
from wizard.cli import main
from wizard.data.read.files import read_table
from wizard.flow.loading import BUNDLED
from wizard.session import begin, preparing

HERE = Path(__file__).parent
rng = np.random.default_rng(0)


def holed(frame):
    return frame.mask(rng.random(frame.shape) < 0.08)


def store(name, frame, settings=None, answers=None, until=None, then=None, where=(), encoding=None, new=None, **given):
    folder = HERE / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    frame = frame.round(3)
    frame.to_csv(folder / "data.csv", index=False, encoding=encoding)
    table = read_table(folder / "data.csv")
    settings = {"resamples": 3, "max_k": 5, "starts": 6} | (settings or {})
    session = begin(table, settings, prepared=preparing(table, list(where), None, False), **given)
    session.keep_in(folder)
    go_on(session.walk, answers, until)
    if then:
        then(session.walk)
    if until:
        return
    session.save("en")
    shutil.rmtree(folder / "figures")
    for report in folder.glob("report.*"):
        report.unlink()
    if (folder / "model.json").exists():
        if new is None:
            new = frame.sample(25, random_state=0)
            measured = [name for name in new if new[name].nunique() > 12 and new[name].dtype.kind == "f"]
            new[measured] = (new[measured] * rng.uniform(0.8, 1.2, new[measured].shape)).round(3)
        new.to_csv(folder / "new.csv", index=False, encoding=encoding)
        assert not main(["predict", str(folder), str(folder / "new.csv"), "--out", str(folder / "placed.csv")])
        placed = pd.read_csv(folder / "placed.csv")
        (folder / "placed.csv").unlink()
        labels = [None if pd.isna(each) else int(each) for each in placed.get("segment", placed["cluster"])]
        (folder / "predicted.json").write_text(json.dumps(labels) + "\n")
    result = json.loads((folder / "result.json").read_bytes())
    print(name, [result.get(key) for key in ("method", "k", "model_k", "finding", "division")])


def second_thoughts(walk):
    walk.go_back(next(index for index in walk.decisions if walk.trail[index].node == "method_large"))
    walk.answer("kmeans", "the client asked for k-means")
    walk.annotate(walk.decisions[0], "メモ")
    go_on(walk, until="resample").skip()
    go_on(walk, {"per_cluster": ["names"], "names": [{"names": ["one", "two", "three"]}]})


def edited_flow():
    text = BUNDLED.read_text(encoding="utf-8")
    for old, new in (
        ("large_n: 100 ", "large_n: 50  "),
        ("  knot_count: 1\n", "  knot_count: 1\n  house_minimum: 25\n"),
        ("if: smallest_cluster < small_cluster", "if: smallest_cluster < house_minimum"),
        ("The smallest cluster has only", "By our house rule, too few: the smallest cluster has only"),
    ):
        assert old in text
        text = text.replace(old, new)
    (HERE / "edited-flow.yaml").write_text(text, encoding="utf-8")
    return HERE / "edited-flow.yaml"


cases = [f"v{j}" for j in range(14)]
distances = pd.DataFrame(squareform(pdist(blobs(14))), cases, cases).reset_index()
lopsided = np.exp(0.6 * blobs(400, k=1, p=2)) + 30 * (np.arange(400) % 2)[:, None]
slanted = blobs(80, k=2, gap=4, p=4) + 5 * rng.normal(size=(80, 1))
waves = blobs(150).assign(wave=np.where(np.arange(150) % 5, "spring", "autumn"))
weighted = blobs(120).assign(weight=rng.uniform(0.3, 3, 120))
traits = rng.normal(size=(120, 2)) + 4 * (np.arange(120)[:, None] % 3 == np.arange(2))
tests = pd.DataFrame(traits @ rng.uniform(0.1, 1, (2, 7)) + rng.normal(0, 0.6, (120, 7))).add_prefix("t")
factors = {"variables": [[{"op": "scores", "kind": "factors", "count": 2, "variables": list(tests)}]]}
twins = items(300).assign(twin=lambda rows: rows.q1.where(rows.index % 5 > 0, "a"))
korean = blobs(45).set_axis(["고령비율", "녹지비율", "병원밀도"], axis="columns")
towns = blobs(40).round(1).assign(town=[f"Town {chr(65 + i % 26)}{chr(97 + i // 26)}" for i in range(40)])
codes = pd.DataFrame([{"town": "item no.", "x1": 101, "x2": 102, "x3": 103}])
later = receipts(40, seed=1).assign(member=lambda rows: rows.member.str.replace("M", "N"))

store("tree", holed(blobs(40)), answers={"linkage": ["complete"], "by_eye": [{"height": 2.0}]})
store("tree-gower", holed(mixed(50)))
store("tree-other-method", slanted)
store("tree-given-k", slanted, {"k": 4})
store("tree-continuum", blobs(60, k=1, seed=3))
store("distances", distances, new=distances)
store("kmeans-after-going-back", blobs(120), then=second_thoughts)
store("gmm", blobs(120), {"variables": ["x1", "x2"], "predictors": ["x3"]}, seed=5)
store("gmm-lopsided", lopsided)
store("gmm-other-method", np.exp(blobs(150, gap=3.5, seed=1) / 2.5))
store("gmm-continuum", holed(blobs(120, k=1)), {"names": ["Near", "Far"]})
store("gmm-segments", blobs(120, k=1), {"purpose": "segment", "min_k": 3})
store("gmm-paper", blobs(120, gap=5), {"purpose": "model", "max_k": 3, "covariance": "diag_equal"})
store("lca", items(200), {"names": ["Early", "Late"]})
store("lca-continuum", ratings(300, traits=1, each=6))
store("lca-ordered", ordered_ratings(120)[0])
store("lca-levels-merged", items(80, levels=5))
store("lca-joined", twins)
store("mixed", holed(mixed(160)))
store("receipts", receipts(40), new=later)
store("filter", waves, where=["wave=spring"])
store("weights", weighted, weights="weight")
store("factor-scores", tests, answers=factors)
store("misread-encoding", korean, encoding="cp949")
store("misread-header", pd.concat([codes, towns]), new=towns.head(10))
store("variables", blobs(60, p=5), {"goal": "variables"})
store("regression", blobs(60), {"goal": "regression", "regression_y": "x1", "regression_x": "x2"})
store("unfinished", items(120), answers={"lca_criterion": ["aic"]}, until="how_many")
store("edited-flow", blobs(60), flow=edited_flow())
