"""What the typing tool accepts for each question. All of it comes from the rows that were analysed."""

from collections.abc import Iterator

import numpy as np

from wizard.analysis.scorecard import Question, derivation_of
from wizard.analysis.state import State
from wizard.data.cells.marks import fold, is_mark
from wizard.data.ingredient import FAR
from wizard.locales import Message, printable

LISTED_CHOICES = 7
NO_ANSWER = "NA"


def heading(question: Question) -> str:
    """Of its column in the data."""
    return printable(question.variable.heading or question.variable.name)


def choices(state: State, question: Question) -> list[str]:
    """The answers to pick from, in the order of their levels. An amount has none."""
    return list(_choices(state, question))


def spellings(state: State, question: Question) -> dict[str | float, int | None]:
    """Each way of writing an answer, and its level; None if it stands for no answer.

    A code is kept as a number, so that it matches in a spreadsheet with any decimal mark.
    """
    coding = question.coding
    level_of = {key: at for at, level in enumerate(coding.levels) for key in level.answers}
    known: dict[str | float, int | None] = {NO_ANSWER: None} if fold(NO_ANSWER) not in level_of else {}
    known |= dict.fromkeys(coding.missing)
    if coding.numeric:
        known |= {float(key): at for key, at in level_of.items()}
    for text in _cells(state, question):
        if fold(text) in level_of and not derivation_of(state, question.variable):
            known[text] = level_of[fold(text)]
        elif text.strip() and (is_mark(fold(text)) or fold(text) in coding.missing_keys()):
            known[text] = None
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


def _cells(state: State, question: Question) -> list[str]:
    """The distinct texts of its column, as they stand in the rows that were analysed."""
    table, name = state.dataset.table, question.variable.heading or question.variable.name
    if name not in table.cells:
        return []
    return [str(cell) for cell in table.cells[name].iloc[state.prepared.encoded.rows].dropna().unique()]
