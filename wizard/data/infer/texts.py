"""What a column of text is: a scale, categories, names, dates or prose."""

import re
from statistics import mean

from engines.core.arrays import Ints
from wizard.data.cells.column import SAMPLE, Column
from wizard.data.cells.marks import fold, missing_answers
from wizard.data.coding import Coding
from wizard.data.infer.verdicts import MANY_LEVELS, Verdict, taken_as
from wizard.data.levels import off_scale, order_of
from wizard.data.limits import MAX_LEVELS
from wizard.locales import Quote

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ t].*)?|(19|20)\d\d([-/]\d\d?|[- ]?q[1-4])|"
    r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?|(\d{4}|(令和|平成|昭和|[rhs]) ?(\d\d?|元))(年 ?\d\d?月.*|\.\d\d?\.\d\d?)|"
    rf"\d\d?月\d\d?日.*|(\w+, )?(\d\d?[- ])?{MONTH}[- ](\d\d?,? )?\d{{2,4}}( .*)?"
)
WRITTEN_YEAR = re.compile(r"(fy ?)?(19|20)\d\d(年度?)?|(令和|平成|昭和)(\d\d?|元)年度?")
TICK = re.compile(r"[○◯〇●✓✔☑レ]|checked|selected")


def of_text(column: Column, coding: Coding, suggested: frozenset[str], totals: Ints) -> Verdict:
    assert column.texts is not None
    if column.n_entries > 2 * MAX_LEVELS:
        sample = [fold(text) for text in column.texts.slice(0, SAMPLE // 4).to_pylist()]
        return _of_varied_text(sample, suggested) if not _dates(sample) else taken_as("unused", "date")
    counts = column.answer_counts(totals)
    missing = missing_answers(set(counts)) | coding.missing_keys()
    answers = [answer for answer in counts if answer not in missing]
    n = sum(counts[answer] for answer in answers)
    if not answers:
        return taken_as("unused", "empty")
    labels = dict(zip(column.answers.keys, column.answers.labels, strict=True))
    if len(answers) == 1:
        if "" in counts and (TICK.fullmatch(answers[0]) or fold(coding.name).endswith(answers[0])):
            return taken_as("nominal", "tick_box")
        return taken_as("unused", "constant", value=Quote(labels[answers[0]][:40], coding.name))
    if _dates(answers):
        return taken_as("unused", "date")
    if all(WRITTEN_YEAR.fullmatch(answer) for answer in answers):
        return taken_as("ordinal", "year", "describe")
    ordered, scale = order_of(column, answers)
    ordered = [answer for answer in ordered if not off_scale(answer)]
    if scale == "declared":
        return taken_as("ordinal", "declared")
    if scale and len(ordered) > 2 and (len(answers) < n or scale == "words" or n < 8):
        return taken_as("ordinal", scale, low=labels[ordered[0]], high=labels[ordered[-1]])
    varied = len(answers) > (0.5 * n if len(answers) > 10 else max(0.85 * n, 2)) or len(answers) > MAX_LEVELS
    if varied or (len(answers) > MANY_LEVELS and suggested & {"id", "comment"}):
        if 2 * n < len(column):
            return taken_as("unused", "free_text")
        return _of_varied_text(answers, suggested)
    if "comment" in suggested and (2 * n < len(column) or len(answers) > 7):
        return taken_as("unused", "free_text")
    if len(answers) == 2:
        return taken_as("nominal", "binary")
    return taken_as("nominal", "categories", "describe" if "id" in suggested else None, levels=len(answers))


def _dates(answers: list[str]) -> bool:
    return sum(bool(DATE.fullmatch(answer)) for answer in answers) > 0.8 * len(answers)


def _of_varied_text(answers: list[str], suggested: frozenset[str]) -> Verdict:
    if suggested & {"id", "code", "serial"}:
        return taken_as("id", "named_id")
    # A Japanese character says about as much as three letters, and takes three bytes.
    prose = mean(len(answer.encode()) for answer in answers) > 36 or mean(a.count(" ") for a in answers) >= 3.5
    if "comment" in suggested or (prose and "name" not in suggested):
        return taken_as("unused", "free_text")
    coded = mean(sum(map(str.isdigit, answer)) / max(len(answer), 1) for answer in answers) > 0.3
    return taken_as("id", "all_different" if coded else "names")
