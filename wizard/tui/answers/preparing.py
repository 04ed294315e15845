"""The "prepare" menu: each entry asks for what it needs, and gives edits of the selected variables."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from textual.app import App

from wizard.data.cells.marks import tidy
from wizard.data.dataset import Dataset
from wizard.data.transforms import edits as ed
from wizard.data.transforms.filters import SIGN, conditions
from wizard.data.variable import Variable
from wizard.errors import WizardError
from wizard.locales import printable
from wizard.tui.dialogs import Ask, Pick, PickSome
from wizard.tui.look import Look
from wizard.tui.widgets.menu import Entry

ACTIONS = (
    "where",
    "per",
    "days",
    "centre",
    "components",
    "factors",
    "reverse",
    "band",
    "rename",
    "labels",
    "transpose",
)
SUM = "\0sum"  # no column has this name
BETWEEN = re.compile("[,、，;]")


async def ask_to_prepare(app: App[Any], dataset: Dataset, selected: Sequence[Variable]) -> list[ed.Edit]:
    """No edits if it is cancelled. With one variable selected, what needs several takes all that define."""
    current = selected[0]
    several = tuple(each.name for each in (selected if len(selected) > 1 else dataset.having("define")))

    def entries(look: Look) -> list[Entry]:
        values = {"name": current.label, "count": len(several)}
        return [Entry(action, look(f"prepare_{action}"), look(f"about_{action}", **values)) for action in ACTIONS]

    async def typed(start: str = "") -> str | None:
        values = {"name": current.label, "levels": current.levels[:12]}
        return await app.push_screen_wait(
            Ask(f"prepare_{action}", lambda look: look(f"enter_{action}", **values), start)
        )

    match action := await app.push_screen_wait(Pick("prepare_title", entries)):
        case "where" if current.categorical:
            values = await app.push_screen_wait(PickSome("prepare_where", lambda look: _answers(current, look)))
            return [ed.KeepRows(current.name, "=", tuple(values))] if values else []
        case "where":
            text = await typed()
            return [ed.KeepRows(current.name, *_condition(text))] if text else []
        case "per":
            by = await app.push_screen_wait(Pick("prepare_per", lambda look: _divisors(dataset, look)))
            parts = tuple(each.name for each in selected if len(selected) > 1 and each.name != by)
            return [ed.Divide(parts, None if by == SUM else by)] if by else []
        case "days":
            return [] if (text := await typed()) is None else [ed.DaysSince(current.name, text)]
        case "centre":
            return [ed.Centre(several)]
        case "components" | "factors":
            text = await typed()
            return [] if text is None else [ed.Scores(several, action, int(_numbers(text)[0]) if text else None)]
        case "reverse":
            return [ed.Reverse(each.name) for each in selected]
        case "band":
            return [ed.Band(each.name, _numbers(text)) for each in selected] if (text := await typed()) else []
        case "rename":
            return [ed.Rename(current.name, text)] if (text := await typed(current.label)) else []
        case "labels":
            text = await typed(", ".join(f"{label}=" for label in current.levels[:12]))
            pairs = (part.replace("＝", "=").partition("=") for part in BETWEEN.split(text or ""))
            labels = {code.strip(): label.strip() for code, _, label in pairs if label.strip()}
            return [ed.LabelLevels(each.name, labels) for each in selected if labels]
    return [ed.Transpose()] if action else []


def _answers(variable: Variable, look: Look) -> list[Entry]:
    codes = variable.codes()
    counts = np.bincount(codes[codes >= 0], minlength=len(variable.levels)).tolist()
    pairs = zip(variable.levels, counts, strict=True)
    return [Entry(level, printable(level), look("rows_count", rows=rows)) for level, rows in pairs]


def _condition(text: str) -> tuple[Any, tuple[str, ...]]:
    """As in "> 20", or "Tokyo, Osaka"."""
    text = tidy(text)
    found = conditions([f"_{text}" if SIGN.match(text) else f"_={text}"])[0]
    values = found.values if found.sign not in ("=", "!=") else re.split(", |、", found.values[0])
    return found.sign, tuple(values)


def _numbers(text: str) -> tuple[float, ...]:
    parts = [part for part in re.split(r"[,、;\s]+", tidy(text)) if part]
    if not parts or not all(re.fullmatch(r"-?\d{1,15}(\.\d+)?", part) for part in parts):
        raise WizardError("tui.not_numbers", text=text)
    return tuple(map(float, parts))


def _divisors(dataset: Dataset, look: Look) -> list[Entry]:
    numbers = [each for each in dataset.variables.values() if each.type == "continuous"]
    return [*(Entry(each.name, printable(each.label)) for each in numbers), Entry(SUM, look("their_sum"))]
