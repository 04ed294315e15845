import numpy as np
import pandas as pd
import pytest

from tests.tables import receipts
from wizard.data.read.files import read_table
from wizard.session import begin

QUICK = {"resamples": 0, "starts": 4, "max_k": 4}
AWKWARD = ["[/]", "身長[cm]", "<script>", "=1+1", "a $x_$ b", "_id"]


@pytest.fixture(scope="session")
def walked(tmp_path_factory):
    """Walks a frame to the end, as a CSV file, with every recommendation."""

    def walk(frame, note="", name="table.csv", flow=None, **settings):
        path = tmp_path_factory.mktemp("data") / name
        frame.to_csv(path, index=False)
        session = begin(read_table(path), QUICK | settings, flow=flow)
        session.finish()
        if note:
            session.walk.annotate(session.walk.decisions[0], note)
        return session.walk

    return walk


@pytest.fixture(scope="session")
def awkward_frame():
    """Two plain groups, under names and with levels that mean something to HTML, TeX, Rich or a spreadsheet."""
    rng, group = np.random.default_rng(0), np.arange(160) % 2
    frame = pd.DataFrame({name: (rng.normal(size=160) + 7 * group).round(2) for name in AWKWARD[:2]})
    frame["<script>"] = np.where(group == (rng.random(160) < 0.9), "=1+1", "</td><img src=x>")
    frame["=1+1"] = np.where(group == (rng.random(160) < 0.9), "<r>&</r>", "http://example.invalid/")
    frame["a $x_$ b"] = (rng.normal(size=160) + 7 * group).round(2)
    frame["_id"] = (rng.normal(size=160) - 7 * group).round(2)
    frame["esc\x1b[31m -->"] = rng.choice(["\x1b[2J", "@SUM(A1)", "😀\U0010fffd"], 160)
    frame["code"] = [f"{row:05}" for row in range(160)]
    return frame


@pytest.fixture(scope="session")
def awkward_folder(walked, awkward_frame, tmp_path_factory):
    from wizard.report.folder import write_files

    names = ["_first <b>", "=2+2 $x_$"]
    note = "=cmd|<script>alert(1)</script>\x1b[2J"
    walk = walked(awkward_frame, note, "a&b 調査.csv", variables=AWKWARD, names=names, k=2)
    folder = tmp_path_factory.mktemp("awkward")
    write_files(walk, folder, "ja", lambda done: None)
    return folder


@pytest.fixture(scope="session")
def routes(walked):
    """A finished walk for each route of the flowchart, and for each analysis beside it."""
    from wizard.examples import EXAMPLES
    from wizard.examples.simulate import simulate

    tables = {name: simulate(name, "en") for name in EXAMPLES}
    walks = {name: walked(table, **EXAMPLES[name]) for name, table in tables.items()}
    customers = tables["customers"].iloc[:200].copy()
    customers.iloc[0, 1] = 60
    a, b, c, d = customers.columns[1:]
    follow_up = {"variables": [a, b], "predictors": [c], "regression_y": c, "regression_x": d, "resamples": 5}
    walks["follow-up"] = walked(customers, **follow_up)
    walks["receipts"] = walked(receipts())
    walks["paper"] = walked(tables["survey"].head(200), purpose="model", k=2)
    walks["variables"] = walked(customers, goal="variables")
    walks["regression"] = walked(customers, goal="regression", regression_y=a, regression_x=b)
    points = tables["towns"].iloc[:14, 1:].to_numpy(float)
    names = [f"town {letter}" for letter in "abcdefghijklmn"]
    distances = pd.DataFrame(np.linalg.norm(points[:, None] - points, axis=2).round(2), names, names)
    walks["distances"] = walked(distances.reset_index())
    return walks
