"""Whether the typing tool, recalculated by LibreOffice, gives each training row the cluster that `predict` gives it.

python -m tests.benchmarks.typing_tool [DIR ...]

Each DIR is a finished folder. With none, simulated ratings, categories and amounts are analysed. It needs `soffice`.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from wizard.cli import main as command
from wizard.report.export import typing_tool

HEADINGS = 4  # their row on the sheet for many rows
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
AWKWARD = ["[/]", "=1+1", "<b>", "身長[cm]", "a*", "<r>&</r>", "_id"]


def ratings(n=300):
    """In words and in numbers, with gaps, a "Don't know" and careless spelling."""
    rng, group = np.random.default_rng(0), np.arange(n) % 3
    points = (1.2 + 1.6 * (group[:, None] == np.arange(9) % 3) + rng.normal(0, 0.9, (n, 9))).round().clip(0, 4)
    frame = pd.DataFrame(np.array(AGREE)[points.astype(int)]).add_prefix("q")
    frame = frame.mask(rng.random((n, 9)) < 0.1, frame.map(lambda text: f" {text.upper()}"))
    return frame.mask(rng.random((n, 9)) < 0.03, "Don't know").mask(rng.random((n, 9)) < 0.04)


def categories(n=300):
    """Under names and with answers that mean something to a spreadsheet."""
    rng, group = np.random.default_rng(1), np.arange(n) % 3
    picked = np.where(rng.random((n, 7)) < 0.6, group[:, None], rng.integers(0, 5, (n, 7)))
    answers = np.array(["=1+1", "a*", "ab", "<r>&</r>", "ａ?"])
    return pd.DataFrame(answers[(picked + np.arange(7)) % 5], columns=AWKWARD).mask(rng.random((n, 7)) < 0.04)


def amounts(n=300):
    """Skewed, tiny, negative and in per cent, with gaps and a word."""
    rng, group = np.random.default_rng(2), np.arange(n) % 3
    z = 2.2 * (group[:, None] == np.arange(6) % 3) + rng.normal(size=(n, 6))
    columns = [np.exp(z[:, 0] + 5).round(), z[:, 1] / 1e5, z[:, 2] - 50, np.exp(z[:, 3]).round(1), z[:, 4] * 1e4]
    frame = pd.DataFrame(dict(zip(["spend", "trace", "balance", "visits", "miles"], columns, strict=True)))
    frame["miles"] = frame.miles.astype(object).mask(np.arange(n) % 40 == 3, "closed")
    return frame.assign(share=[f"{40 + 8 * each:.1f}%" for each in z[:, 5]]).mask(rng.random((n, 6)) < 0.03)


SIMULATED = {
    "ratings": (ratings, []),
    "scored ratings": (ratings, ["--method", "kmeans"]),
    "categories": (categories, ["--vars", ",".join(AWKWARD)]),
    "amounts": (amounts, ["--vars", "spend,trace,balance,visits,miles,share"]),
}


def run(*words):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said := io.StringIO()):
        code = command(list(map(str, words)))
    assert code == 0, said.getvalue()


def enter(cell, text):
    """As a spreadsheet takes what is pasted: a number or a percentage as a number, and all else as text."""
    try:
        cell.value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        cell.value = text or None
        cell.data_type = "s" if text else "n"


def paste(book, frame):
    """The frame with its headings, over those of the sheet for many rows."""
    sheet = book.worksheets[1]
    own = [cell for cell in sheet[HEADINGS][4:] if cell.data_type == "s"]
    for cell in own:
        cell.value = None
    for row, cells in enumerate([list(frame), *frame.to_numpy().tolist()], HEADINGS):
        for column, text in enumerate(cells, own[0].column):
            enter(sheet.cell(row, column), text)


def recalculated(book, work):
    book.save(work / "filled.xlsx")
    profile = f"-env:UserInstallation={(work / 'profile').as_uri()}"
    convert = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        work / "done",
        work / "filled.xlsx",
    ]
    subprocess.run(convert, check=True, capture_output=True)
    return openpyxl.load_workbook(work / "done/filled.xlsx", data_only=True)


def as_written(path):
    """Without the apostrophes that keep text from being run."""
    frame = pd.read_csv(path, dtype=str, na_filter=False, skip_blank_lines=False)
    return frame.replace("^'", "", regex=True).rename(columns=lambda name: name.removeprefix("'"))


def compare(folder, work):
    """Paste a folder's training rows into its tool, whole, and give `predict` the short form's columns alone."""
    rows = as_written(folder / "assignments.csv").query("cluster != ''")
    short = json.loads((folder / "model.json").read_bytes())["short"]
    recipe = short["recipe"]
    if period := recipe.get("reshaping", {}).get("period"):  # the rows of other periods only take their case's cluster
        rows = rows[rows[period] == recipe["reshaping"]["at"]]
    inputs = [*recipe["ingredients"], *(each for step in recipe.get("derivations", ()) for each in step["inputs"])]
    made = {name for step in recipe.get("derivations", ()) for name in step["names"]}
    headings = [each.get("headings", [each["coding"]["name"]])[0] for each in inputs]
    headings += [value for key, value in recipe.get("reshaping", {}).items() if key in ("key", "period")]
    few = rows[[name for name in dict.fromkeys(headings) if name not in made]]
    few.to_csv(work / "few.csv", index_label="line")  # or a last row with no answers would be taken for the file's end
    run("predict", folder, work / "few.csv", "--out", work / "predicted.csv")
    predicted = as_written(work / "predicted.csv").cluster.tolist()

    typing_tool.PASTED_ROWS = max(typing_tool.PASTED_ROWS, len(rows))
    run("export", folder, "--to", "typing", "--out", work / "tool.xlsx")
    book = openpyxl.load_workbook(work / "tool.xlsx")
    asked = [cell.value for cell in book.worksheets[1][HEADINGS][4:] if cell.data_type == "s"]
    paste(book, rows)
    for row, name in enumerate(asked, HEADINGS + 1):
        enter(book.worksheets[0].cell(row, 2), rows[name].iloc[0])
    one, many = recalculated(book, work).worksheets[:2]
    outcome = list(many.iter_rows(HEADINGS + 1, HEADINGS + len(rows), max_col=4, values_only=True))
    given = [str(each[0] or "") for each in outcome]
    assert [one.cell(HEADINGS + len(asked) + at, 2).value for at in (2, 3)] == list(outcome[0][1:3]), (
        "the sheets differ"
    )
    return {
        "rows": len(rows),
        "as predict": sum(a == b for a, b in zip(given, predicted, strict=True)),
        "hit rate": round(short["hit_rate"], 3),
        "mean sureness": round(float(np.mean([each[2] for each in outcome if each[2]])), 3),
    }


def refusals(folder, work):
    """An unknown answer, no answers, and a column that is absent or doubled each give no cluster."""
    run("export", folder, "--to", "typing", "--out", work / "wrong.xlsx")
    book = openpyxl.load_workbook(work / "wrong.xlsx")
    asked = [cell.value for cell in book.worksheets[1][HEADINGS][4:] if cell.data_type == "s"]
    good = as_written(folder / "assignments.csv").query("cluster != ''")[asked].head(1)
    paste(book, pd.concat([good.assign(**{asked[1]: "a?*"}), good.map(lambda _: "")]))
    unknown, empty = recalculated(book, work).worksheets[1].iter_rows(HEADINGS + 1, HEADINGS + 2, 1, 4, True)
    assert not any(unknown[:3]) and unknown[3] and not any(empty), (unknown, empty)
    for wrong in (good.drop(columns=asked[1]), good[[*asked, asked[1]]]):
        paste(book := openpyxl.load_workbook(work / "wrong.xlsx"), wrong)
        sheet = recalculated(book, work).worksheets[1]
        assert asked[1] in sheet["A3"].value and not sheet.cell(HEADINGS + 1, 1).value


def main(folders):
    found = {}
    for name in folders or SIMULATED:
        with tempfile.TemporaryDirectory() as temporary:
            work, folder = Path(temporary), Path(name)
            if not folders:
                table, request = SIMULATED[name]
                table().to_csv(work / "table.csv", index=False)
                run(
                    "run", work / "table.csv", "--out", folder := work / "o", "--k", 3, "--set", "resamples=0", *request
                )
                refusals(folder, work)
            found[name] = compare(folder, work)
            print(name, found[name], flush=True)
    return int(any(each["rows"] != each["as predict"] for each in found.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
