import json
from itertools import cycle
from pathlib import Path

import pytest

from wizard.examples import example_file
from wizard.locales import say
from wizard.log.reader import read_log
from wizard.log.replay import replay, walk_for
from wizard.log.sources import open_source
from wizard.report.views import sections
from wizard.session import unwatched

ROUTES = {
    "towns": "hierarchical",
    "parcels": "kmeans",
    "small-survey": "lca",
    "scores": "kmeans",
}


@pytest.mark.parametrize(("example", "language"), list(zip(ROUTES, cycle(["en", "ja"]))))
def test_enter_alone_walks_each_route(drive, no_report, example, language):
    async def script(user):
        assert await user.enter_until(say("tui.closing_open", language)) <= 8
        state = user.walk.state
        assert state.settings["method"] == ROUTES[example]
        assert (state.finding == "continuum") == (example == "scores")
        user.expect(sections.section("summary", state, language).blocks[0].items[0].text)
        user.expect("q " + say("tui.key_quit", language))

    app = drive(script, language, demo=example)
    assert app.farewell() == [say("cli.saved", language, report=str(Path(f"simulated-{example}-clusters/report.html")))]


def test_a_clean_file_reaches_the_report_in_eight_presses(drive, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))

    async def script(user):
        assert await user.enter_until("open in your browser") <= 8

    drive(script, file=example_file("customers", "en"), out=tmp_path / "out")
    assert opened == [(tmp_path / "out" / "report.html").as_uri()]
    assert (tmp_path / "out" / "report.html").is_file()
    assert json.loads((tmp_path / "out" / "result.json").read_bytes())["method"] == "gmm"


def test_back_to_any_decision_with_notes_and_a_comparison(drive, no_report, tmp_path):
    async def script(user):
        await user.enter_until("How should clusters be joined?")
        await user.press("u")
        user.expect("Which method?")
        await user.press("n")
        await user.type("asked by the client")
        await user.press("enter")
        user.expect("✎ asked by the client")
        await user.enter_until("Open the report")
        await user.press("b", "up", "up", "n")
        await user.type("try another")
        await user.press("enter")
        user.expect("✎ try another")
        await user.press("enter", "down", "enter")
        await user.enter_until("Open the report")
        await user.press("c")
        user.expect("Complete")
        assert user.screen.count("hierarchical") == 2

    drive(script, size=(120, 40), demo="towns", out=tmp_path / "out")
    log = read_log(tmp_path / "out")
    notes = {record.value: record.note for record in log.trail if getattr(record, "note", "")}
    assert notes == {"hierarchical": "asked by the client", "complete": "try another"}
    assert not replay(log.records, walk_for(log, open_source(log)), False, unwatched)


def test_the_language_and_colours_change_in_place(drive):
    async def script(user):
        await user.enter_until("Which method?")
        await user.press("down", "l")
        user.expect("どの手法を使いますか？")
        user.expect("❯ 正規混合分布")
        user.expect("データ")
        user.expect("q 終了")
        dark = user.app.screen.styles.background
        await user.press("d")
        assert user.app.screen.styles.background.brightness > 0.9 > 0.2 > dark.brightness

    drive(script, demo="towns")


def test_help_begins_with_the_terms_on_screen_and_can_be_searched(drive):
    async def script(user):
        await user.enter_until("Where should the tree be cut?")
        await user.press("question_mark")
        user.expect("Terms on this screen Threshold")
        await user.type("bic")
        user.expect("Terms found BIC The usual criterion.")
        await user.press("escape", "m")
        user.expect("● By eye")
        user.expect("✓ Ward")
        assert not user.sees("✓ Single")

    drive(script, demo="towns")


def test_the_mouse_alone_will_do(drive):
    async def script(user):
        await user.click("36 towns")
        await user.click("Groups of similar")
        await user.click("Enter Accept")
        await user.click("k-means")
        await user.click("Compare k")
        user.expect("k=3 #1")
        await user.click("As proposed")
        user.expect("❯ ★ Which variables define")

    drive(script, size=(120, 40))
