"""What the typing tool accepts for each question. All of it comes from the rows that were analysed."""

import re
from collections.abc import Iterator

import numpy as np

from wizard.analysis.scorecard import Question, derivation_of
from wizard.analysis.state import State
from wizard.data.cells.marks import fold, spell
from wizard.data.infer.privacy import ADDRESS
from wizard.data.ingredient import FAR
from wizard.locales import Message, printable

LISTED_CHOICES = 7
NO_ANSWER = "NA"
NUMERAL = re.compile(r"-?\d{1,15}(\.\d+)?")


def heading(question: Question) -> str:
    """Of its column in the data."""
    return printable(question.variable.heading or question.variable.name)


def choices(state: State, question: Question) -> list[str]:
    """The answers to pick from, in the order of their levels. An amount has none."""
    return list(_choices(state, question))


def spellings(state: State, question: Question) -> dict[str | float, int | None]:
    """Each way of writing an answer, and its level; None if it stands for no answer.

    A spreadsheet makes a number of an answer such as "07" or "2.50", so that is listed as a number too.
    """
    coding = question.coding
    level_of = {key: at for at, level in enumerate(coding.levels) for key in level.answers}
    known: dict[str | float, int | None] = dict.fromkeys([NO_ANSWER, *coding.missing])
    as_written = coding.numeric or not derivation_of(state, question.variable)  # dummies get codes that nobody sees
    for key, level in level_of.items():
        if as_written and NUMERAL.fullmatch(key) and level_of.get(spell(float(key)), level) == level:
            known[float(key)] = level
    for text, missing in _cells(state, question).items():
        if missing and text.strip() and not ADDRESS.search(text):
            known[text] = None
        elif fold(text) in level_of:
            known[text] = level_of[fold(text)]
    return known | _choices(state, question)


def hints(state: State, question: Question) -> Iterator[Message]:
    """How to answer."""
    if listed := choices(state, question):
        yield Message("typing.choose") if len(listed) > LISTED_CHOICES else Message("typing.one_of", answers=listed)
    elif unit := question.variable.column.unit:
        yield Message("typing.number_in", unit=unit)
    else:
        yield Message("typing.number")
    if made := derivation_of(state, question.variable):
        yield Message("typing.made_from", names=[each.coding.name for each in made.inputs])


def usual_range(state: State, question: Question) -> tuple[float, float]:
    """The distances from an amount's centre beyond which `predict` too says that it is far out.

    They have two digits, so that they do not give away any one row's value.
    """
    values = question.coding.numbers(question.variable.column)[state.prepared.encoded.rows] - question.centre
    low, high = np.nanmin(values), np.nanmax(values)
    return float(f"{low - FAR * (high - low):.2g}"), float(f"{high + FAR * (high - low):.2g}")


def _choices(state: State, question: Question) -> dict[str, int]:
    """A level is offered by its label; but one that was merged, or whose label is another's code, by its answers."""
    levels = question.coding.levels
    if not levels:
        return {}
    answers = question.variable.column.answers
    used = np.unique(question.variable.column.spread(answers.of_entry)[state.prepared.encoded.rows])
    spelt = {answers.keys[at]: answers.labels[at] for at in used}
    codes = set() if derivation_of(state, question.variable) else {key for level in levels for key in level.answers}
    found: dict[str, int] = {}
    for at, level in enumerate(levels):
        given = [spelt[key] for key in level.answers if key in spelt]
        by_label = len(given) == 1 and fold(level.label) not in codes - set(level.answers)
        found |= dict.fromkeys(map(printable, [level.label] if by_label else given), at)
    return found


def _cells(state: State, question: Question) -> dict[str, bool]:
    """The distinct texts of its column in the rows that were analysed, and whether each counted as missing."""
    variable, table, rows = question.variable, state.dataset.table, state.prepared.encoded.rows
    name = variable.heading or variable.name
    if name not in table.cells or name in (state.withheld or ()):
        return {}
    cells, missing = table.cells[name].iloc[rows], np.isnan(question.coding.numbers(variable.column)[rows])
    written = cells.notna().to_numpy()
    return dict(zip(map(spell, cells[written].tolist()), missing[written].tolist(), strict=True))
