"""Writes the folders beside it. It runs on commit 1d5b9fa alone: `PYTHONPATH=THAT_CHECKOUT python make.py`.

Each folder is a result without its report and figures, which nothing reads back. It also holds the simulated table,
and `predicted.json`: the clusters that that release's `predict` gave to `new.csv`.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from tests.tables import blobs, go_on, items, mixed
from wizard.data.options import ReadOptions
from wizard.data.reading import from_frame, read_table
from wizard.flow.loading import BUNDLED
from wizard.report.files import read_predictor
from wizard.session import begin

HERE = Path(__file__).parent
rng = np.random.default_rng(0)


def holed(frame):
    return frame.mask(rng.random(frame.shape) < 0.08)


def store(name, frame, settings=None, answers=None, until=None, then=None, source="data.csv", **given):
    folder = HERE / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    frame = frame.round(3)
    if source == "data.xlsx":
        with pd.ExcelWriter(folder / source) as book:
            (frame.iloc[::-1] * 2).to_excel(book, sheet_name="Draft", index=False)
            frame.to_excel(book, sheet_name="Main", index=False)
    elif source:
        frame.to_csv(folder / source, index=False)
    table = read_table(folder / source, ReadOptions(sheet="Main")) if source else from_frame(frame)
    session = begin(table, {"resamples": 3, "max_k": 5, "starts": 6} | (settings or {}), **given)
    session.keep_in(folder)
    go_on(session.walk, answers, until)
    if then:
        then(session.walk)
    if not until:
        session.save("en")
        shutil.rmtree(folder / "figures")
        for report in folder.glob("report.*"):
            report.unlink()
    if (folder / "model.json").exists():
        new = frame.sample(25, random_state=0)
        measured = [name for name in new if new[name].nunique() > 12 and new[name].dtype.kind == "f"]
        new[measured] = (new[measured] * rng.uniform(0.8, 1.2, new[measured].shape)).round(3)
        new.to_csv(folder / "new.csv", index=False)
        found = read_predictor(folder).apply(read_table(folder / "new.csv"))[0]
        labels = dict(zip(found.rows.tolist(), (found.labels + 1).tolist(), strict=True))
        (folder / "predicted.json").write_text(json.dumps([labels.get(row) for row in range(len(new))]) + "\n")
    print(name, session.walk.state.solution and (session.walk.state.solution.k, session.walk.state.solution.model_k))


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


sizes = np.exp(blobs(60, k=2, gap=3.5) * [1, 1, 0.3] + rng.normal(0, 0.9, (60, 1)) + 5).round()
sizes.insert(0, "town", [f"Town {chr(65 + i % 26)}{chr(97 + i // 26)}" for i in range(60)])
sizes.loc[60] = ["Total", *sizes.iloc[:, 1:].sum()]
cases = [f"v{j}" for j in range(14)]
lopsided = np.exp(0.6 * blobs(400, k=1, p=2)) + 30 * (np.arange(400) % 2)[:, None]
stray = blobs(150, k=2, p=2)
stray.iloc[:4] = [[30, 28], [-25, 31], [33, -24], [-28, -26]]
survey = items(200, k=2).assign(
    sex=rng.choice(["F", "M"], 200),
    q7=np.where(rng.random(200) < 0.1, 9, rng.integers(1, 6, 200)),
    freq=rng.integers(1, 4, 200),
    **{f"shop_{name}": (np.arange(200) % 3 == at) * 1 for at, name in enumerate("abc")},
)

store("tree-logs-and-total", sizes)
store("tree-by-height", holed(blobs(40)), answers={"linkage": ["complete"], "by_eye": [{"height": 2.0}]})
store("tree-gower", holed(mixed(50)))
store("distances", pd.DataFrame(squareform(pdist(blobs(14))), cases, cases).reset_index())
store("kmeans-clearer-k", blobs(270, k=9, p=9).iloc[:, :2], {"method": "kmeans", "patience": 1})
store("kmeans-after-going-back", blobs(120), then=second_thoughts)
store("gmm-sheet", blobs(120), {"variables": ["x1", "x2"], "predictors": ["x3"]}, source="data.xlsx", seed=5)
store("gmm-merged", lopsided)
store("gmm-strays", stray, answers={"concerns": [{"outliers:wild": False}]})
store("gmm-no-groups", holed(blobs(120, k=1)))
store("gmm-split", blobs(120, k=1), answers={"no_groups": ["split"]}, source=None)
store("lca-recodes", survey, {"names": ["Early", "Late"]})
store("lca-levels-merged", items(80, levels=5))
store("lca-given-k", items(60, q=4, levels=2, k=1), {"k": 2})
store("mixed", holed(mixed(160)))
store("variables", blobs(60, p=5), {"goal": "variables"})
store("regression", blobs(60), {"goal": "regression", "regression_y": "x1", "regression_x": "x2"})
store("unfinished", items(120), answers={"lca_criterion": ["aic"]}, until="how_many")
store("edited-flow", blobs(60), flow=edited_flow())
