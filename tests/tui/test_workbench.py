"""A consultant's afternoon, by key presses."""

import json
import re
from pathlib import Path

import pandas as pd

from tests.tables import blobs

SEGMENTS = {"purpose": "segment", "min_k": 3, "max_k": 5, "resamples": 0}


async def choose(user, ending):
    """The entry of the menu in front whose id ends so."""
    menu = user.app.screen.query("Menu").last()
    menu.highlighted = next(
        at for at, entry in enumerate(menu.entries) if entry.id.endswith(ending) and not entry.id.startswith("alt")
    )
    await user.press("enter")


async def finish(user):
    for _ in range(15):
        if user.app.screen.query("Closing"):
            return
        await user.press("enter")
    raise AssertionError(user.screen)


async def afternoon(user):
    """Gives the number of clusters of each try. The last is joined, named and kept."""
    await finish(user)
    for k in (5, 4):
        await choose(user, "adjust")
        await user.press("enter")
        if user.walk.prompt.offer.kind == "cut":
            while user.app.screen.query_one("CutAnswer").value()["k"] != k:
                await user.press("down" if user.app.screen.query_one("CutAnswer").value()["k"] < k else "up")
            await user.press("enter")
        else:
            await choose(user, str(k))
        await finish(user)
    await choose(user, "adjust")
    await choose(user, ":names")
    await user.type("Best")
    await user.press("enter", "enter")
    await finish(user)
    await choose(user, "adjust")
    await choose(user, ":join")
    await user.press("end", "space", "up", "space", "enter")
    await finish(user)
    for kind in ("pptx", "typing"):
        await choose(user, "hand_over")
        blocked = next(each for each in user.app.screen.menu.entries if each.id == kind).blocked
        await (user.press("escape") if blocked else choose(user, kind))
    return [trail[-1].after.solution.k for trail in user.walk.tries]


def test_try_adjust_hand_over_and_come_back(drive, cli):
    blobs(120, k=3, p=6).round(2).to_csv("shops.csv", index=False)
    folder = Path("shops-clusters")

    async def first(user):
        assert await afternoon(user) == [3, 5, 4, 3]
        assert sorted(user.walk.state.names) == ["", "", "Best"]
        assert (folder / "report.pptx").exists() and (folder / "typing-tool.xlsx").exists()
        await user.press("c", "down", "enter", "enter")
        user.expect("Where the rows went, from A to B")
        await user.press("a")
        assert json.loads((folder / "result.json").read_text("utf-8"))["k"] == 5
        await user.press("u", "u")

    drive(first, file=Path("shops.csv"), settings=SEGMENTS)
    assert "identical" in cli("replay", folder)
    written = (folder / "result.json").stat().st_mtime_ns

    async def second(user):
        assert (user.walk.finished, user.walk.state.solution.k, len(user.walk.tries)) == (True, 5, 4)
        await choose(user, "predict")
        user.app.screen.dismiss(Path("shops.csv"))
        await user.until("120 of 120 rows")

    drive(second, resume=folder, reopen=True)
    assert (folder / "result.json").stat().st_mtime_ns == written
    assert pd.read_csv(folder / "shops-classified.csv").cluster.equals(pd.read_csv(folder / "assignments.csv").cluster)


def test_moving_through_k_shows_sizes_and_names_and_a_filter_is_picked(drive, no_report):
    blobs(240).assign(area=["east", "west", "west", "north"] * 60, age=range(240)).to_csv("shops.csv", index=False)

    async def script(user):
        await user.enter_until("Which variables define")
        await user.press("end", "p", "enter")
        await user.type("0, 1, 2, 3")
        await user.press("enter")
        assert len(user.app.screen.query_one("VariableTable").dataset.kept_positions()) == 4
        await user.press("z", "up", "p", "enter")
        user.expect("west 120 rows")
        await user.press("space", "end", "space", "enter")
        await user.enter_until("How many groups?")
        assert user.walk.state.prepared.size == 180
        await user.press("end", "up")
        assert re.search(r"5 \w+\s+• 1: \w+ “x.* \d+ \w+ \(\d+%\)", user.screen), user.screen
        await user.press("enter")
        await finish(user)
        user.app.screen._go_back(user.walk.decisions[0])
        await user.settle()
        await user.enter_until("How many groups?")
        assert user.walk.state.prepared.size == 180

    drive(script, file=Path("shops.csv"), settings=SEGMENTS)
