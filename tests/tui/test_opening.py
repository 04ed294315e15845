from pathlib import Path

from wizard.examples import example_file


def test_the_picker_opens_a_file_and_the_preview_corrects_it(drive):
    rows = "".join(f"{n % 7},5;{n * n % 11},25\n" for n in range(20))
    Path("[b]調査.csv").write_bytes(f"甲;乙\n身長;体重\n{rows}".encode("cp932"))

    async def script(user):
        await user.press("enter")
        await user.until("[b]調査.csv")
        await user.press("end", "enter", "enter")
        user.expect("‹ Shift_JIS (CP932) ›")
        user.expect("‹ semicolon ; ›")
        await user.press("space", "home", "down", "enter")
        user.expect("▸ 2 身長 体重")
        await user.press("enter")
        assert user.walk.request.table.names == ("身長", "体重")
        await user.press("escape")
        user.expect("▸ 2 身長 体重")

    assert drive(script).farewell() == []
    assert [path.name for path in Path().iterdir()] == ["[b]調査.csv"]


def test_an_unreadable_file_says_why_and_leads_on(drive):
    Path("empty.csv").touch()

    async def script(user):
        user.expect("empty.csv holds no data")
        assert not user.sees("Looks right")
        await user.press("enter", "escape")
        user.expect("❯ Open a data file")

    drive(script, file=Path("empty.csv"))


def test_an_unknown_example_is_a_dialog(drive):
    async def script(user):
        user.expect("There is no example named [/].")
        await user.press("enter")
        user.expect("❯ 36 towns")

    drive(script, demo="[/]")


def test_demo_without_a_name_offers_the_examples(drive):
    async def script(user):
        user.expect("❯ 36 towns")

    drive(script, demo="")


def test_resuming_on_changed_data_says_so_and_spares_the_old_folder(drive):
    content = example_file("towns", "en").read_bytes()
    Path("towns.csv").write_bytes(content)

    async def begin(user):
        await user.enter_until("Which method?")

    async def resume(user):
        user.expect("The data have changed")
        await user.press("enter")
        user.expect("Which method?")

    drive(begin, file=Path("towns.csv"), out=Path("run"))
    log = Path("run/decisions.jsonl").read_bytes()
    Path("towns.csv").write_bytes(content.replace(b"Town AK", b"Town ZZ"))
    drive(resume, resume=Path("run/decisions.jsonl"))
    assert Path("run/decisions.jsonl").read_bytes() == log
    assert Path("run-2/decisions.jsonl").is_file()
