"""A column's levels: which answers they are, their order and their scores."""

import re

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from engines.core.arrays import Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import NO_ANSWER, OFF_SCALE, fold, missing_answers
from wizard.data.cells.numerals import NUMBER, written_numbers
from wizard.data.cells.scales import NUMBERED, natural, true_order
from wizard.data.coding import Coding, Level
from wizard.data.table import Declared

NO_ROWS = np.zeros(0, int)
LONGEST_SCALE = 30
BLANK = "(blank)"
PLAIN = re.compile(r"-?\d+(\.\d+)?")


def declared_missing(declared: Declared, numeric: bool) -> tuple[float | str, ...]:
    """The user-missing codes, and those beyond the others whose label says in words that there is no answer."""
    missing = [fold(code) if isinstance(code, str) else code for code in declared.missing]
    labels = {float(code): fold(label) for code, label in declared.labels.items() if numeric and PLAIN.fullmatch(code)}
    absent = [code for code, label in labels.items() if is_worded(label) and NO_ANSWER.fullmatch(label)]
    valid = [code for code in labels if code not in absent]
    missing += [code for code in absent if not min(valid, default=code) < code < max(valid, default=code)]
    return tuple(dict.fromkeys(missing))


def is_worded(label: str) -> bool:
    """The middle points of a scale are often labelled with only a dot or a dash."""
    return any(map(str.isalnum, label)) or "+" in label


def answers_of(column: Column, coding: Coding, without: Ints = NO_ROWS) -> list[str]:
    """The folded answers that are not missing, in rising order if they are numbers."""
    keys = list(column.answer_counts(without))
    missing = missing_answers(set(keys)) | coding.missing_keys()
    return [key for key in keys if key not in missing]


def off_scale(answer: str) -> bool:
    numbered = NUMBERED.fullmatch(answer)
    return bool(OFF_SCALE.fullmatch(numbered[2] or numbered[3] or "" if numbered else answer))


def order_of(column: Column, answers: list[str]) -> tuple[list[str], str | None]:
    """The answers in order, with "don't know" last, and the kind of scale that they form, if any."""
    if column.categories is not None and column.categories.ordered:
        position = {fold(category): i for i, category in enumerate(column.categories.categories)}
        return sorted(answers, key=lambda answer: position.get(answer, len(position))), "declared"
    if column.values is not None:
        return answers, None
    if len(answers) > LONGEST_SCALE or any(len(answer) > 120 for answer in answers):
        return sorted(answers, key=natural), None
    on = [answer for answer in answers if not off_scale(answer)]
    ordered, kind = true_order(on) if len(on) > 1 else (on, None)
    return ordered + [answer for answer in answers if off_scale(answer)], kind


def levels_of(column: Column, declared: Declared, coding: Coding, totals: Ints = NO_ROWS) -> Coding:
    """The coding with the levels that its type calls for. Answers found only in total rows go last."""
    if coding.type in ("id", "unused") or (coding.type == "continuous" and coding.numeric):
        return replace(coding, levels=())
    ordered, kind = order_of(column, answers_of(column, coding, totals))
    if len(totals):
        ordered += sorted(set(answers_of(column, coding)) - set(ordered), key=natural)
    if coding.type != "nominal" and kind in ("words", "bands"):
        coding = replace(coding, missing=(*coding.missing, *filter(off_scale, ordered)))
        ordered = [answer for answer in ordered if not off_scale(answer)]
    labels = dict(zip(column.answers.keys, column.answers.labels, strict=True))
    if len(ordered) == 1 and "" in labels and coding.type == "nominal":
        ordered, labels[""] = ["", *ordered], BLANK  # a box that is ticked or left empty
    named = {fold(code): " ".join(label.split()) for code, label in declared.labels.items() if is_worded(label)}
    chosen = [named.get(answer) or labels[answer] for answer in ordered]
    if len(set(chosen)) < len(chosen):
        chosen = [f"{labels[answer]} {named.get(answer, '')}".strip() for answer in ordered]
    return replace(
        coding, levels=tuple(map(Level, chosen, ((answer,) for answer in ordered), _scores(ordered, column)))
    )


def _scores(ordered: list[str], column: Column) -> list[float]:
    """The answers' own numbers, as in 3 or "3 kg", and otherwise their ranks."""
    if column.values is not None and "" not in ordered:
        return [float(answer) for answer in ordered]
    if ordered and all(NUMBER["."].match(answer) for answer in ordered):
        numbers, _ = written_numbers(pa.array(ordered), ".")
        if (np.diff(numbers) > 0).all() and np.isfinite(numbers).all():
            return numbers.tolist()
    return [float(rank) for rank in range(1, len(ordered) + 1)]
