import numpy as np
import pandas as pd
import pytest
from textual import events

from tests.tables import ratings, two_families
from wizard.report.views import sections

AWKWARD = ["[/]", "身長[cm]", "<script>", "a $x_$ b", "esc\x1b[2Jape"]


@pytest.fixture
def write(tmp_path):
    def written(columns):
        pd.DataFrame(columns).to_csv(tmp_path / "data.csv", index=False)
        return tmp_path / "data.csv"

    return written


def two_groups(names, rows=40):
    random = np.random.default_rng(0)
    return {name: (random.normal(size=rows) + 8 * (np.arange(rows) % 2) + 20).round(2) for name in names}


def test_users_text_stays_text_on_every_tab(drive, write, no_report):
    levels = np.array(["[bold]x", "[/b]", "[@click=app.quit]y"])[np.arange(40) % 2 * 2 - (np.arange(40) % 4 == 1)]
    path = write(two_groups(AWKWARD) | {"[red]kind": levels})
    shown = [name.replace("\x1b", "") for name in AWKWARD]

    async def script(user):
        for name in shown:
            user.expect(name)
        await user.enter_until("Which variables define")
        for name in shown:
            user.expect(name)
        await user.press("end")
        user.expect("[@click=app.quit]y")
        await user.press("n")
        await user.type("[/] <script>")
        await user.press("enter")
        user.expect("✎ [/] <script>")
        await user.enter_until("Name the clusters…")
        await user.press("down", "enter")
        await user.type("[/]")
        await user.press("enter", "enter")
        user.expect("1: [/]")
        await user.press("e")
        screens = {}
        for name in sections.available(user.walk.state):
            screens[name] = user.screen
            await user.press("right")
        assert all(name in screens["profiles"] for name in shown), screens["profiles"]
        assert not any("\x1b" in screen or "went wrong" in screen for screen in screens.values())

    drive(script, size=(120, 40), file=path)


def test_the_family_is_asked_for_and_is_one_line(drive, write):
    path = write(two_families().join(ratings(200).add_prefix("more_")))

    async def script(user):
        await user.enter_until("What should the groups be based on?")
        await user.press("down", "enter")
        user.expect("×16 Q1 … more_q9 ordinal ○ describes")
        await user.press("space", "right", "down", "space", "left")
        assert user.sees("×15 Q1 … more_q9 ordinal – not used") and user.sees("❯ Q2 ordinal ● defines")
        await user.press("enter")
        assert user.walk.state.dataset.names("define") == ("Q2", "food", "drink", "travel", "books")

    drive(script, file=path)


def test_keys_change_types_roles_and_weights(drive, write):
    path = write(two_groups(["a", "b", "c"]) | {"stars": np.arange(40) % 5 + 1, "w": np.linspace(0.5, 2, 40) ** 2})

    async def script(user):
        await user.enter_until("Which variables define")
        await user.press("space", "down", "space", "space", "space", "down", "down")
        user.expect("Order: 1 < 2 < 3 < 4 < 5")
        await user.press("t", "down", "enter", "end", "r", "end", "up", "up", "enter")
        user.expect("has fractions")
        await user.press("enter", "r", "end", "up", "enter", "enter")
        edits = [
            {"op": "set_role", "variable": "a", "role": "describe"},
            {"op": "set_type", "variable": "stars", "type": "nominal"},
            {"op": "set_weights", "variable": "w", "kind": "sampling"},
        ]
        assert user.walk.trail[user.walk.decisions[-1]].value == edits
        await user.enter_until("Which method?")
        user.expect("A tree cannot use weights")
        while not user.sees("Check each type"):
            await user.press("u")
        await user.press("enter")
        assert user.walk.trail[user.walk.decisions[-1]].value == edits

    drive(script, size=(120, 40), file=path)


def test_the_prepare_menu_makes_a_variable_and_takes_it_back(drive, write):
    async def script(user):
        await user.enter_until("Which variables define")
        await user.press("p", "down", "down", "down", "enter")
        user.expect("a (±)")
        await user.press("z")
        assert not user.sees("a (±)")
        await user.press("home", "p", "enter")
        await user.press("backspace")
        await user.type("> 2")
        await user.press("enter", "enter")
        (edit,) = user.walk.trail[user.walk.decisions[-1]].value
        assert edit == {"op": "keep_rows", "variable": "a", "sign": ">", "values": ["2"]}

    drive(script, file=write(two_groups(["a", "b", "c"])))


def test_many_variables_are_found_and_changed_together(drive, write):
    async def script(user):
        await user.enter_until("Which variables define")
        await user.press("a", "space", "slash")
        await user.type("item187")
        await user.press("enter", "space", "space")
        user.expect("188/200")
        user.expect("1 to define the groups, and 199 to describe")

    drive(script, file=write(two_groups([f"item{n}" for n in range(200)])))


def test_the_threshold_moves_by_steps_and_by_height(drive):
    async def script(user):
        await user.enter_until("This cut gives 3 clusters ★")
        line = next(line for line in user.screen.splitlines() if "▲" in line).index("▲")
        await user.press("up")
        user.expect("This cut gives 2 clusters")
        assert next(line for line in user.screen.splitlines() if "▲" in line).index("▲") > line
        assert user.screen.count("╂") == 2
        await user.press("down", "down")
        assert user.screen.count("╂") == 4
        await user.press("h")
        await user.type("nan")
        await user.press("enter")
        user.expect("is not a height")
        await user.press("h")
        await user.type("１０")
        await user.press("enter", "enter")
        assert (user.walk.state.candidates.threshold.height, user.walk.state.solution.k) == (10, 2)

    drive(script, demo="towns")


def test_more_options_lead_to_a_form_that_refuses_a_bad_value(drive):
    async def script(user):
        await user.enter_until("How should clusters be joined?")
        assert not user.sees("McQuitty")
        await user.press("end", "enter")
        user.expect("McQuitty")
        await user.press("end", "enter", "right", "down", "right", "down", "down")
        await user.type("x")
        await user.press("enter")
        user.expect("That answer cannot be used")
        await user.press("enter", "backspace", "enter")
        settings = user.walk.state.settings
        assert (settings["distance"], settings["standardize"]) == ("manhattan", False)

    drive(script, size=(120, 40), demo="towns")


def test_a_long_checklist_scrolls_inside_the_smallest_screen(drive):
    async def script(user):
        await user.enter_until("There are too many parameters")
        await user.press("down", "down", "enter", "end")
        user.expect("❯ [ ]")
        await user.press("space")
        user.expect("❯ [✓]")

    drive(script, demo="small-survey")


def test_a_regression_comes_to_the_front_once_it_is_fitted(drive):
    async def script(user):
        await user.enter_until("Finish and write the report")
        await user.press("end", "enter", "down", "down", "enter", "right", "down", "left", "enter", "e")
        user.expect("Fitted lines")
        assert user.walk.state.found.regressed.x_name == "Rent index"

    drive(script, demo="towns")


def test_a_concern_can_be_unticked(drive, write):
    columns = {name: np.r_[values, values.sum()] for name, values in two_groups(["a", "b"]).items()}
    path = write({"name": [f"Town {chr(65 + n % 26)}{'x' * (n // 26)}" for n in range(40)] + ["Total"]} | columns)

    async def script(user):
        await user.enter_until("How should these be handled?")
        user.expect("❯ [✓]")
        await user.press("space")
        user.expect("❯ [ ]")
        await user.press("enter")
        answer = user.walk.trail[user.walk.decisions[-1]]
        assert (answer.by, next(iter(answer.value.values()))) == ("user", False)

    drive(script, file=path)


def test_names_that_are_typed_without_a_pause_all_arrive(drive, write):
    async def script(user):
        await user.enter_until("Name the clusters")
        for key in ("down", "enter", *"quick", "enter", *"dull", "enter"):
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.until(lambda: user.walk.state.names)
        assert user.walk.state.names == ["quick", "dull"]

    drive(script, file=write(two_groups(["a", "b", "c"])))
