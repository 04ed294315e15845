import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wizard
from tests.tables import blobs, go_on, route, start
from wizard.analysis.walk import load_flow, parse_flow
from wizard.errors import WizardError
from wizard.flow import settings as typed_settings
from wizard.flow.schema import parse_condition
from wizard.report.views.sections import OF_STATE

T = "{en: a, ja: あ}"
SOURCE, VOCABULARY = load_flow().source, load_flow().vocabulary


def override(values, changes):
    return typed_settings.override(values, changes, VOCABULARY)


def faults(source):
    with pytest.raises(WizardError) as caught:
        parse_flow(source)
    assert caught.value.text("ja") != caught.value.text("en")
    return str(caught.value)


def test_all_faults_are_reported_together():
    found = faults(f"""
settings: {{patience: 0, rows: 3}}
nodes:
  first: {{text: {T}, check: [{{if: rowz < 3, to: nowhere}}, {{if: "rows < 1 or 2", to: spin}}, {{to: second}}]}}
  second: {{text: {{en: only English}}, do: fly, to: odd}}
  odd: {{text: {T}, colour: red}}
  spin: {{text: {T}, do: raise_k, to: spin}}
  last: {{text: {T}, end: done}}
  last: {{text: {T}, end: done}}
""")
    for part in ("rowz", "nowhere", "not one comparison", "missing translation (ja)", "unknown step fly", "colour"):
        assert part in found
    for part in (
        "Node spin: there is no way",
        "last appears twice",
        "patience cannot be",
        "rows has the name of a fact",
    ):
        assert part in found


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("to: method_small", "to: method_large", "method_small: it is unreachable"),
        ("if: stop == 'elbow'", "if: stop == 'elbo'", "can never match"),
        ("{rows} rows < {large_n}", "{rose} rows", "unknown name rose"),
        ("answer: gmm", "answer: gnm", "recommends gnm"),
        ("      - {to: raise}\n", "", "last branch"),
        ("start: start", "start: begin", "is not a node"),
        ("format: 3", "format: 99", "Upgrade"),
        ("search_end == 'decreasing'", "search_end == 'decreasng'", "can never match"),
        ("if: fixed == true", "if: fixed > 0", "can never match"),
        ("if: rows < large_n", "if: rows < method", "can never match"),
        ("if: weights == 'none'", "if: weights == 0", "can never match"),
        ("significance: 0.05", "significance: -5", "from 0 to 1"),
        ("text: few_rows", "text: few_roads", "no entry few_roads"),
        ("{do: start_search,", "{do: start_search, set: {linkage: wart},", "linkage cannot be"),
        ("show: tree", "show: trees", "unknown section"),
    ],
)
def test_a_slip_in_the_bundled_flow_is_named(old, new, expected):
    assert old in SOURCE
    assert expected in faults(SOURCE.replace(old, new))


def test_editing_the_file_changes_the_walk():
    assert go_on(start(blobs(60))).state.settings["method"] == "hierarchical"
    for old, new in (
        ("large_n: 100", "large_n: 50"),
        ("if: rows < large_n, to: method_small", "if: rows > large_n, to: method_small"),
    ):
        assert go_on(start(blobs(60), flow=parse_flow(SOURCE.replace(old, new)))).state.settings["method"] == "gmm"


def test_a_small_flow_of_ones_own_with_options_named_yes_and_no():
    flow = parse_flow(f"""
settings: {{method: kmeans, k: 3, enough: 1e1}}
nodes:
  a: {{text: {T}, do: type_variables, to: b}}
  b: {{text: {T}, do: encode_table, to: c}}
  c:
    text: {T}
    ask: sure
    options: {{yes: {{text: {T}, to: d}}, no: {{text: {T}, to: z}}}}
    recommend: [{{if: rows > enough, answer: yes, because: {T}}}, {{answer: no, because: {T}}}]
  d: {{text: {T}, do: start_search, to: e}}
  e: {{text: {T}, do: fit, to: f}}
  f: {{text: {T}, do: classify, to: z}}
  z: {{text: {T}, end: done}}
""")
    assert go_on(start(blobs(30), flow=flow)).state.solution.sizes.tolist() == [10, 10, 10]
    assert route(go_on(start(blobs(9), flow=flow))) == ["a", "b", "c", "z"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{if: concerns > 0,", "{if: concerns == 0, to: variables}, {if: concerns > 0,", "loops forever"),
        ("do: raise_k, to: size", "do: profile_clusters, to: size", 'needs "solution"'),
    ],
)  # fmt: skip
def test_a_flow_that_cannot_finish_is_stopped_with_a_message(old, new, message):
    with pytest.raises(WizardError, match=message):
        go_on(start(blobs(), flow=parse_flow(SOURCE.replace(old, new))))


def test_python_mentions_no_node_id():
    flow = load_flow()
    # Short ids are also plain words, and some nodes are named after their step, setting or section.
    ids = (
        {name for name in flow.nodes if "_" in name}
        - {node.do for node in flow.nodes.values()}
        - set(VOCABULARY.sections)
    )
    for path in Path(wizard.__file__).parent.rglob("*.py"):
        texts = {n.value for n in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(n, ast.Constant)}
        assert not texts & ids, path


def test_the_flow_the_settings_and_the_report_agree_on_names():
    assert set(VOCABULARY.sections) == set(OF_STATE)
    assert set(VOCABULARY.settings) == set(load_flow().settings)


def test_no_node_tests_a_methods_name():
    nodes = load_flow().nodes.values()
    needs = [need for node in nodes for option in node.options.values() for need in option.needs]
    guarded = [*needs, *(each for node in nodes for each in (*node.cases(), *node.recommend))]
    assert len(guarded) > 150
    assert not [each.condition for each in guarded if "method" in (each.condition or "").split()]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [("standardize", "No", False), ("criterion", "AIC", "aic"), ("threshold", "２０", 20.0), ("k", "none", None),
     ("proportion", ".9", 0.9), ("names", "若手、 b", ["若手", "b"]), ("regression_y", "None", "None")],
)  # fmt: skip
def test_settings_as_people_type_them(name, typed, value):
    assert override(load_flow().settings, {name: typed})[name] == value


@pytest.mark.parametrize(
    "change",
    [{"max_k": 0}, {"starts": 10**9}, {"threshold": "nan"}, {"linkage": "wart"}, {"maxk": 3}, {"significance": -5}],
)
def test_a_bad_setting_is_named(change):
    with pytest.raises(WizardError, match="max_k" if "maxk" in change else next(iter(change))):
        override(load_flow().settings, change)


def test_a_strangers_file_runs_nothing_and_cannot_blow_up(tmp_path):
    assert "not that of a flow" in faults(f"!!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    assert not (tmp_path / "made").exists()
    aliases = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60))
    for source in (aliases, "a: &a [*a]", "[" * 50 + "]" * 50, "#" * 1_100_000):
        assert "over 1 MB" in faults(source)
    assert "nest" in faults("[" * 200_000)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("rowsk_ <>=!'-.e19()\n", max_size=14) | st.from_regex(r"\A(k|rows) ?[<>=!]=? ?[-'\w.]{1,5}\Z"))
def test_any_condition_is_refused_or_gives_true_or_false(source):
    condition = parse_condition(source)
    for value in (None, 3, "word", [1]):
        assert condition is None or condition.test(lambda _, value=value: value).held in (True, False)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, len(SOURCE)), st.integers(0, 60), st.sampled_from(["", ":", "[", "*a", "\n", "\0", "null", "{}"]))
def test_a_damaged_flow_is_refused_or_walks(at, length, junk):
    try:
        walk = go_on(start(blobs(20), flow=parse_flow(SOURCE[:at] + junk + SOURCE[at + length :])))
    except WizardError as error:
        assert error.text("ja")
    else:
        assert walk.finished
