import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.analysis import toy_method
from tests.tables import blobs, go_on, start
from wizard.analysis.methods import METHODS
from wizard.analysis.walk import parse_flow
from wizard.errors import WizardError
from wizard.flow.loading import BUNDLED

FLOW = BUNDLED.read_text(encoding="utf-8").replace(
    "{gmm: {to: gmm_form},", "{bands: {to: search}, gmm: {to: gmm_form},"
)
FLOW += "  method.bands: {en: Equal bands, ja: 等分}\n"


def test_a_new_method_is_refitted_predicted_and_described_as_itself(cli, monkeypatch):
    monkeypatch.setitem(METHODS, "bands", toy_method.METHOD)
    Path("mine.yaml").write_text(FLOW, encoding="utf-8")
    frame = blobs(240, k=4, p=4).assign(x1=np.random.default_rng(1).uniform(0, 100, 240)).round(4)
    frame.to_csv("data.csv", index=False)
    refits, refit = [], toy_method.Banded.refits
    monkeypatch.setattr(toy_method.Banded, "refits", lambda *given: refits.extend(given[3]) or refit(*given))

    said = cli(
        "run", "data.csv", "--out", "a", "--flow", "mine.yaml", "--method", "bands", "--set", "resamples=7", "--k", 4
    )
    assert "The method was equal bands" in said
    assert "The first variable was cut into equal bands." in Path("a/report.html").read_text(encoding="utf-8")
    result, written = json.loads(Path("a/result.json").read_bytes()), pd.read_csv("a/assignments.csv")
    assert (result["method"], result["sizes"], result["fits"]) == ("bands", [60] * 4, [{"k": 4, "oddness": 0}])
    assert written.groupby("cluster").x1.agg(np.ptp).max() < 35
    assert len(refits) == 7 + 2 * 7
    assert min(result["trust"]["jaccard"]) > 0.7  # k-means would find the four blobs, and overlap by 0.2

    cli("predict", "a", "data.csv", "--out", "again.csv")
    assert pd.read_csv("again.csv").equals(written)
    assert "identical" in cli("replay", "a")


def test_a_new_method_goes_round_the_same_loop(monkeypatch):
    with pytest.raises(WizardError, match="method cannot be"):
        parse_flow(FLOW)
    monkeypatch.setitem(METHODS, "bands", toy_method.METHOD)
    search = go_on(
        start(blobs(), {"method": "bands", "max_k": None}, flow=parse_flow(FLOW)), until="how_many"
    ).state.search
    assert ([fit.k for fit in search.fits], search.criterion_k) == ([1, 2, 3, 4, 5, 6], 4)
