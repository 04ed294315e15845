from itertools import pairwise

import pytest

from wizard.analysis.walk import Walk, load_flow, parse_flow
from wizard.examples.simulate import simulate
from wizard.report.flowmap import flow_map


def lines(chart, **wanted):
    kept = (edge for edge in chart.edges if all(getattr(edge, name) == value for name, value in wanted.items()))
    return {(edge.source, edge.target) for edge in kept}


@pytest.fixture
def fresh(routes):
    return Walk(load_flow(None), routes["towns"].request)


def test_the_map_has_the_original_charts_branches_and_no_detours(fresh):
    chart = flow_map(fresh, "ja")
    after = {box.id: {b for a, b in lines(chart) if a == box.id} for box in chart.boxes}
    assert after["Condition1"] == {"Condition2", "Error1"}
    assert after["Condition2"] == {"Operation1", "Operation2"}
    assert after["Operation1"] == {"Distance1", "Distance2", "Distance3", "Distance4"}
    assert after["Operation2"] == {"Algorithm1", "Algorithm2"}
    assert after["Criterion0"] == {"Adjustment1", "Summary1HC"}
    assert after["Criterion1"] == {"Adjustment2", "Summary3KM"}
    assert after["Error1"] == {"Algorithm3", "Conversion1", "Conversion2"}
    assert {source for source, _ in lines(chart, back=True)} == {
        "Adjustment2",
        "Criterion2LCA",
        "Conversion1",
        "Conversion2",
    }
    assert [box.label for box in chart.boxes if box.current] == ["クラスタ分析開始"]


def test_boxes_keep_apart_and_lines_that_lead_down_do_not_cross(fresh):
    chart = flow_map(fresh, "en")
    at = {box.id: box for box in chart.boxes}
    assert all(b.position - a.position > 0.999 for a, b in pairwise(chart.boxes) if a.layer == b.layer)
    assert all(0 <= box.position <= chart.width - 1 for box in chart.boxes)
    short = [(at[a], at[b]) for a, b in lines(chart) if at[b].layer == at[a].layer + 1]
    assert not [
        1
        for a, b in short
        for c, d in short
        if a.layer == c.layer and a.position < c.position and b.position > d.position
    ]


def test_each_route_is_lit_from_start_to_end_without_moving_a_box(routes, fresh):
    places = [(box.id, box.layer, box.position) for box in flow_map(fresh, "en").boxes]
    for name, lit in {
        "towns": "Distance4",
        "customers": "Algorithm2",
        "parcels": "Algorithm1",
        "survey": "Algorithm3",
    }.items():
        chart = flow_map(routes[name], "en")
        assert lit in chart.route
        assert {box.id for box in chart.boxes if box.visited} == set(chart.route)
        assert lines(chart, taken=True) == set(pairwise(chart.route))
        assert [box.id for box in chart.boxes if box.current] == ["StratifiedAnalysis"]
        assert [(box.id, box.layer, box.position) for box in chart.boxes] == places


def test_an_override_is_drawn_only_once_it_is_taken(walked, fresh):
    override = ("Condition2", "Algorithm1")
    assert override not in lines(flow_map(fresh, "en"))
    assert override in lines(flow_map(walked(simulate("towns", "en"), method="kmeans"), "en"), taken=True)


def test_a_flow_without_ties_shows_its_own_nodes(fresh):
    flow = parse_flow("""
format: 1
start: a
nodes:
  a: {text: {en: Read, ja: 読む}, do: type_variables, to: b}
  b: {text: {en: Again, ja: 再度}, check: [{if: rows < 0, to: a}, {to: c}]}
  c: {text: {en: Stop, ja: 終了}, end: done}
""")
    walk = Walk(flow, type(fresh.request)(fresh.request.table))
    walk.advance()
    chart = flow_map(walk, "en")
    assert [(box.label, box.layer, box.current) for box in chart.boxes] == [
        ("Read", 0, False),
        ("Again", 1, True),
        ("Stop", 2, False),
    ]
    assert lines(chart, back=True) == {("b", "a")}
    assert lines(chart, taken=True) == {("a", "b")}
