"""Any steps of preparation, on any odd table, give a valid result or a clear message."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.test_api import ODD_COLUMNS
from wizard import analyze
from wizard.data.limits import MAX_OPTIONS, MAX_SPREAD
from wizard.errors import WizardError

COLUMNS = ODD_COLUMNS | {
    "key": lambda rng, n: [f"shop {i % 12}" for i in range(n)],
    "period": lambda rng, n: 2020 + np.arange(n) // 12,
    "date": lambda rng, n: rng.choice(["2024-01-05", "2024-02-29", "2023-12-31", ""], n),
    "list": lambda rng, n: rng.choice(["a;b", "b;c", "a", "c;a;b", ""], n),
    "count": lambda rng, n: rng.poisson(3, n) * rng.integers(0, 900, n),
}
NAME = st.sampled_from(sorted(COLUMNS))
SEVERAL = st.lists(NAME, min_size=1, max_size=3)


def step(op, **parts):
    return st.fixed_dictionaries({"op": st.just(op), **parts})


STEPS = st.one_of(
    step(
        "keep_rows",
        variable=NAME,
        sign=st.sampled_from(["=", "!=", "<", ">="]),
        values=st.sampled_from([["1"], ["a"], [""], []]),
    ),
    step("divide", variables=st.lists(NAME, max_size=3), by=st.none() | NAME),
    step("days_since", variable=NAME, date=st.sampled_from(["", "2024-03-01", "soon"])),
    step("centre", variables=SEVERAL),
    step(
        "scores",
        variables=SEVERAL,
        kind=st.sampled_from(["components", "factors"]),
        count=st.sampled_from([None, 1, 9]),
    ),
    step("reverse", variable=NAME),
    step("band", variable=NAME, edges=st.sampled_from([[], [0.0], [3.0, 1.0]])),
    step("rename", variable=NAME, name=st.sampled_from(["", "cluster", "normal", "=1+1"])),
    step("label_levels", variable=NAME, labels=st.sampled_from([{"1": "one"}, {"a": "b"}])),
    step("split_list", variable=NAME, separator=st.just(";"), options=st.just(["a", "b"])),
    step("spread", key=NAME, names=NAME, values=NAME),
    step("one_period", key=NAME, period=NAME, at=st.just("2021")),
    step("summarise", key=NAME, amount=NAME, date=st.none() | NAME),
    step("transpose"),
)


def prepared(frame, steps, folder, **arguments):
    (folder / "answers.json").write_text(json.dumps({"variables": steps}), encoding="utf-8")
    return analyze(
        frame, answers=folder / "answers.json", settings={"resamples": 0, "max_k": 2, "starts": 2}, **arguments
    )


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")
@settings(
    derandomize=True, max_examples=120, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.lists(STEPS, min_size=1, max_size=2), st.sampled_from([6, 48]), st.sampled_from([""] * 30 + ["pptx", "docx"]))
def test_a_result_is_predicted_again_and_exported(tmp_path, steps, n, kind):
    rng, named = np.random.default_rng(n), str(steps)
    frame = pd.DataFrame(
        {name: make(rng, n) for name, make in COLUMNS.items() if repr(name) in named or name == "normal"}
    )
    try:
        result = prepared(frame, steps, tmp_path)
    except WizardError as error:
        assert error.text("ja") != error.text("en")
        return
    json.dumps(result.to_dict(), allow_nan=False)
    assert result.predict(frame).equals(result.labels)
    assert result.why(1)
    if kind:
        result.export(tmp_path / f"report.{kind}")
        assert (tmp_path / f"report.{kind}").read_bytes().startswith(b"PK")


def test_spreading_and_splitting_are_refused_past_their_limits(tmp_path):
    long = pd.DataFrame(
        {"key": np.arange(6000) % 3, "name": [f"n{i}" for i in range(6000)], "value": np.arange(6000) / 7}
    )
    with pytest.raises(WizardError, match=f"{MAX_SPREAD:,}"):
        prepared(long, [{"op": "spread", "key": "key", "names": "name", "values": "value"}], tmp_path)
    with pytest.raises(WizardError, match=str(MAX_OPTIONS)):
        prepared(
            long, [{"op": "split_list", "variable": "name", "separator": ";", "options": list(long.name)}], tmp_path
        )
