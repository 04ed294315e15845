"""Things in a table that would mislead the analysis, each put as a question with a safe default."""

from collections.abc import Callable, Iterator

from wizard.data.dataset import Dataset
from wizard.data.screen.column_concerns import (
    ask_about_dummies,
    ask_about_midnight,
    ask_about_missing_codes,
    ask_about_sizes,
    ask_about_skews,
    ask_about_weights,
)
from wizard.data.screen.question import Concern, concern_about
from wizard.data.screen.row_concerns import (
    ask_about_copies,
    ask_about_outliers,
    ask_about_straight_liners,
    ask_about_total_rows,
)
from wizard.data.table import some
from wizard.data.transforms import edits as ed
from wizard.locales import Message


def find_concerns(dataset: Dataset) -> tuple[Concern, ...]:
    """In the order to ask them. Each kind is sought in the data as the earlier defaults would leave it."""
    concerns: list[Concern] = []
    for finder in FINDERS:
        found = list(finder(dataset))
        concerns += found
        if accepted := [edit for concern in found if concern.accept for edit in concern.edits]:
            dataset = dataset.edit(*accepted)
    return tuple(concerns)


def _hidden(dataset: Dataset) -> Iterator[Concern]:
    if names := [variable.name for variable in dataset.having("define") if variable.declared.hidden]:
        question, edits = Message("concerns.hidden_columns", names=some(names)), map(ed.DropVariable, names)
        yield concern_about("hidden_columns", None, question, list(edits), len(names) < len(dataset.names("define")))
    if rows := dataset.table.hidden_rows:
        question = Message("concerns.hidden_rows", rows=len(rows), labels=some(str(row + 1) for row in rows[:6]))
        yield concern_about("hidden_rows", None, question, [ed.LeaveOutRows(rows, "hidden")], False)


def _wide(dataset: Dataset) -> Iterator[Concern]:
    variables, rows = len(dataset.names("define")), len(dataset.kept_positions())
    if variables > rows and dataset.weight_kind != "frequency":
        yield concern_about("wide", None, Message("concerns.wide", variables=variables, rows=rows), [])


FINDERS: tuple[Callable[[Dataset], Iterator[Concern]], ...] = (
    ask_about_total_rows,
    _hidden,
    ask_about_missing_codes,
    ask_about_weights,
    ask_about_copies,
    ask_about_dummies,
    ask_about_midnight,
    ask_about_sizes,
    ask_about_straight_liners,
    ask_about_skews,
    ask_about_outliers,
    _wide,
)
