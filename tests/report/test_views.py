import re
from collections.abc import Sequence
from dataclasses import astuple, is_dataclass
from functools import cache
from numbers import Real
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from wizard import locales
from wizard.examples.simulate import simulate
from wizard.locales import LANGUAGES
from wizard.report.blocks import Block, Histograms, Table
from wizard.report.views.sections import OF_STATE, available, report_sections, section, walk_section
from wizard.report.views.writer import decimals, number


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from strings(item)


def is_a(value, kind):
    """Whether a block holds what its annotations say, all the way down. Of a long list, only its start."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(is_a(value, each) for each in inner)
    if origin is Literal:
        return value in inner
    if origin is tuple:
        return len(value) == len(inner) and all(map(is_a, value, inner))
    if origin is Sequence:
        return isinstance(value, list | tuple) and all(is_a(each, inner[0]) for each in value[:30])
    if is_dataclass(kind):
        return isinstance(value, kind) and all(is_a(getattr(value, name), each) for name, each in fields(type(value)))
    return isinstance(value, Real if kind in (int, float) else kind)


@cache
def fields(kind):
    return list(get_type_hints(kind).items())


def lead(walk):
    return [line.text for line in report_sections(walk, "en")[0].blocks[0].items]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_route_opens_with_five_lines_and_builds_clean_sections(routes, language, monkeypatch):
    def spell(value, *form):
        assert value is not None, "a sentence has a hole"
        return spelt(value, *form)

    spelt = locales._spell
    monkeypatch.setattr(locales, "_spell", spell)
    for name, walk in routes.items():
        sections = report_sections(walk, language)
        assert len(sections[0].blocks[0].items) == 5, name
        for block in (block for each in sections for block in each.blocks):
            assert is_a(block, Block), (name, block)
            text = " ".join(strings(astuple(block)))
            assert not re.search(r"(?a)\b(nan|inf|None(?! (was|of))|True|False)\b|\{\w+\}|np\.", text), (name, text)
            if isinstance(block, Table):
                assert {len(row) for row in block.rows} == {len(block.header)}, (name, block.title)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_routes_reach_every_section(routes, language):
    states = {name: visit.after for walk in routes.values() for visit in walk.trail for name in available(visit.after)}
    assert states.keys() == OF_STATE.keys()
    assert all(section(name, state, language).blocks for name, state in states.items())


def test_the_answer_says_only_what_was_found(routes, walked):
    assert lead(routes["customers"])[:2] == [
        "The 600 rows fall into 3 clusters, with gaps between them.",
        "Their sizes are 300 rows (50%), 200 rows (33%), 100 rows (17%).",
    ]
    assert "no distinct groups" in lead(routes["scores"])[0]
    assert "cut into 3 segments" in lead(walked(simulate("scores", "en"), k=3))[0]
    assert "does not show that there are no groups" in lead(walked(simulate("customers", "en"), k=1))[1]
    assert "down to" in lead(walked(simulate("towns", "en"), k=14))[1]


def test_a_logged_variable_says_so_above_its_histogram(routes):

    from wizard.data.transforms.edits import TakeLog

    state = routes["towns"].state
    name = state.dataset.names("define")[0]
    blocks = section("data", state.with_data(dataset=state.dataset.edit(TakeLog(name))), "en").blocks
    assert next(block for block in blocks if isinstance(block, Histograms)).panels[0][0] == f"ln({name})"


def test_branches_that_were_left_are_compared(walked):
    from wizard.session import Session

    walk = walked(simulate("towns", "en"))
    walk.go_back(next(index for index in walk.decisions if walk.trail[index].value == "hierarchical"))
    walk.answer("kmeans")
    Session(walk).finish()
    assert "branches" in [each.id for each in report_sections(walk, "ja")]
    assert [row[1] for row in walk_section("branches", walk, "en").blocks[0].rows] == [
        "hierarchical clustering",
        "k-means",
    ]


def test_numbers_keep_their_digits_and_lose_a_minus_on_zero():
    assert [number(value).text for value in (45, 999.99, 12345.6, float("nan"))] == ["45.00", "1000", "12,346", "–"]
    assert [number(value, decimals(14.1)).text for value in (216, -0.001)] == ["216.0", "0.0"]
