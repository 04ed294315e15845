"""Propose a type and a role for every column, each with its reason."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from statistics import mean
from typing import Any

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from wizard.data.cells.column import SAMPLE, Column
from wizard.data.cells.marks import OFF_SCALE, fold, missing_answers, spell
from wizard.data.cells.numerals import CLOCK
from wizard.data.cells.scales import true_order
from wizard.data.coding import Coding
from wizard.data.infer.batteries import is_one_scale
from wizard.data.infer.headings import hints
from wizard.data.infer.sentinels import suspect_codes
from wizard.data.limits import MAX_LEVELS
from wizard.data.options import Role, VariableType
from wizard.data.table import Declared
from wizard.data.thresholds import Thresholds
from wizard.data.variable import LONGEST_SCALE, Variable, declared_missing, is_worded, levels_of, off_scale, order_of
from wizard.locales import Message

Verdict = tuple[VariableType, Role, Message]

MANY_LEVELS = 20  # more different codes than this stand for things, not for answers
LONGEST_RATING = 11  # points, as from 0 to 10
ID_DIGITS = 6
FEW_ROWS = 100
LARGE = 20_000
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d\d){1,2})([ t].*)?|(19|20)\d\d([-/]\d\d?|[- ]?q[1-4])|"
    r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?|(\d{4}|(令和|平成|昭和|[rhs]) ?(\d\d?|元))(年 ?\d\d?月.*|\.\d\d?\.\d\d?)|"
    rf"\d\d?月\d\d?日.*|(\w+, )?(\d\d?[- ])?{MONTH}[- ](\d\d?,? )?\d{{2,4}}( .*)?"
)
WRITTEN_YEAR = re.compile(r"(fy ?)?(19|20)\d\d(年度?)?|(令和|平成|昭和)(\d\d?|元)年度?")
TICK = re.compile(r"[○◯〇●✓✔☑レ]|checked|selected")


def propose(
    columns: Mapping[str, Column], codebook: Mapping[str, Declared], totals: Ints, thresholds: Thresholds
) -> dict[str, Variable]:
    """Total rows are no evidence of a column's type, so they are passed over."""
    variables = {
        name: _variable(name, column, codebook.get(name) or Declared(), totals) for name, column in columns.items()
    }
    variables |= _as_their_neighbours(list(variables.values()), totals)
    variables = {name: _fit_to_define(variable, thresholds) for name, variable in variables.items()}
    if label := _best_label(variables):
        variables[label] = replace(variables[label], role="label")
        variables |= _small_counts(variables, totals)
    return variables


def _verdict(kind: VariableType, reason: str, role: Role | None = None, **values: Any) -> Verdict:
    return kind, role or ("none" if kind in ("id", "unused") else "define"), Message(f"variables.{reason}", **values)


def _variable(name: str, column: Column, declared: Declared, totals: Ints) -> Variable:
    numeric = column.values is not None
    coding = Coding(
        name, "unused", numeric, missing=declared_missing(declared, numeric), missing_ranges=declared.missing_ranges
    )
    suggested = hints(name)
    if declared.measure == "date":
        kind, role, reason = _verdict("unused", "date")
    elif column.unit == CLOCK and suggested & {"clock", "date"}:
        kind, role, reason = _verdict("continuous", "clock", "describe")
    elif numeric:
        kind, role, reason = _of_numbers(column, coding, declared, suggested, totals)
    else:
        kind, role, reason = _of_text(column, coding, suggested, totals)
    if kind == "ordinal" and numeric:
        unsure = [code for code, label in declared.labels.items() if OFF_SCALE.fullmatch(fold(label))]
        coding = msgspec.structs.replace(coding, missing=(*coding.missing, *map(float, unsure)))
    coding = levels_of(column, declared, msgspec.structs.replace(coding, type=kind), totals)
    return Variable(coding, role, reason, column, declared)


def _fit_to_define(variable: Variable, thresholds: Thresholds) -> Variable:
    suggested, levels = hints(variable.name), len(variable.levels)
    if variable.role != "define":
        return variable
    if "paradata" in suggested:
        return replace(variable, role="describe", reason=Message("variables.paradata"))
    if variable.type == "nominal" and levels > thresholds.many_levels // (2 if "name" in suggested else 1):
        return replace(variable, role="describe", reason=Message("variables.many_levels", levels=levels))
    if (share := variable.n_missing / len(variable.column)) > thresholds.mostly_missing:
        return replace(variable, role="describe", reason=Message("variables.mostly_missing", share=share))
    return variable


def _as_their_neighbours(variables: list[Variable], totals: Ints) -> dict[str, Variable]:
    """In a run of columns with the same few numbers, most of them ratings, all are ratings, whatever their names."""

    def points(variable: Variable) -> frozenset[str]:
        column = variable.column
        plain = variable.coding.numeric and not variable.declared.labels and column.categories is None
        if not plain or len(np.unique(np.asarray(column.values)[:SAMPLE])) > 2 * LONGEST_RATING:
            return frozenset()
        distinct, counts = column.tally(totals)
        distinct = distinct[~np.isin(distinct, suspect_codes(distinct, counts))]
        return frozenset(map(spell, distinct.tolist()) if len(distinct) <= LONGEST_RATING else ())

    if not any(variable.reason.key == "variables.digits" for variable in variables):
        return {}
    scales, changed = [points(variable) for variable in variables], {}
    breaks = [at for at in range(1, len(scales)) if not is_one_scale(scales[at - 1], scales[at])]
    for low, high in pairwise([0, *breaks, len(scales)]):
        rated = [variable for variable in variables[low:high] if variable.reason.key == "variables.digits"]
        for at in range(low, high) if len(rated) >= max(3, (high - low) / 2) else ():
            variable = variables[at]
            beside = at in (low, high - 1) and hints(variable.name) & {"demographic", "label", "id", "code"}
            if variable.type != "ordinal" and not beside:
                coding = msgspec.structs.replace(variable.coding, type="ordinal")
                coding, reason = (
                    levels_of(variable.column, variable.declared, coding, totals),
                    Message("variables.as_neighbours"),
                )
                changed[variable.name] = replace(variable, coding=coding, role="define", reason=reason)
    return changed


def _of_numbers(column: Column, coding: Coding, declared: Declared, suggested: frozenset[str], totals: Ints) -> Verdict:
    assert column.values is not None
    if column.index is None and len(column) > LARGE and _plainly_measured(column, suggested):
        return _verdict("continuous", "measurement")
    distinct, counts = column.tally(totals)
    kept = ~np.isin(distinct, [code for code in coding.missing if not isinstance(code, str)])
    distinct, counts = distinct[kept], counts[kept]
    if len(distinct) < 2:
        return (
            _verdict("unused", "constant", value=spell(distinct[0])) if len(distinct) else _verdict("unused", "empty")
        )
    if column.categories is not None and len(distinct) <= MAX_LEVELS:
        return _verdict("ordinal" if column.categories.ordered else "nominal", "declared")
    if verdict := _of_labelled(distinct, declared):
        return verdict
    if suggested & {"frequency", "maybe_frequency", "sampling"}:
        return _verdict("continuous", "measurement")
    whole = not (distinct % 1).any()
    if whole and (verdict := _of_identifier(column, distinct, counts, suggested)):
        return verdict
    kept = ~np.isin(distinct, suspect_codes(distinct, counts))
    distinct, counts = distinct[kept], counts[kept]
    if whole and (verdict := _of_calendar(distinct, suggested)):
        return verdict
    if whole and "count" in suggested and "rating" not in suggested and (len(distinct) > 2 or distinct[-1] > 2):
        return _verdict("continuous", "count")
    if len(distinct) == 2 and counts.sum() > 3:
        return _verdict("nominal", "binary")
    if not whole:
        return _verdict("continuous", "measurement")
    if "category" in suggested and 2 * len(distinct) <= counts.sum() and 0 <= distinct[0] <= 1 and distinct[-1] < 50:
        return _verdict("nominal", "codes", levels=len(distinct))
    low, high = int(distinct[0]), int(distinct[-1])
    if _is_scale(distinct, counts, "rating" in suggested):
        return _verdict("ordinal", "digits", low=low, high=high)
    return _verdict("continuous", "whole_numbers", low=low, high=high)


def _plainly_measured(column: Column, suggested: frozenset[str]) -> bool:
    """Whether the first rows of a large column settle it, which spares sorting the rest."""
    first = np.asarray(column.values)[:LARGE]
    distinct, counts = np.unique(first[~np.isnan(first)], return_counts=True)
    if len(distinct) <= MAX_LEVELS:
        return False
    coded = column.padded or suggested & {"id", "code", "serial"} or _of_calendar(distinct, suggested)
    return bool((distinct != np.floor(distinct)).any() or (counts.max() > 1 and not coded))


def _of_labelled(distinct: Floats, declared: Declared) -> Verdict | None:
    if len(distinct) > MAX_LEVELS or not (declared.labels or declared.measure == "ordinal"):
        return None
    if declared.measure == "ordinal" and len(distinct) <= LONGEST_SCALE:
        return _verdict("ordinal", "declared")
    labels = [fold(declared.labels[code]) for code in map(spell, distinct) if code in declared.labels]
    if sum(map(is_worded, labels)) < 0.8 * len(distinct):
        return None  # only the ends of a scale, or a special value, have labels
    labels = [label for label in labels if not off_scale(label)]
    if 2 < len(labels) <= LONGEST_SCALE and true_order(labels)[1]:
        return _verdict("ordinal", "words", low=labels[0], high=labels[-1])
    return _verdict("nominal", "labelled", levels=len(distinct))


def _of_identifier(column: Column, distinct: Floats, counts: Ints, suggested: frozenset[str]) -> Verdict | None:
    n, span = int(counts.sum()), distinct[-1] - distinct[0] + 1
    unique = len(distinct) == n
    if distinct[0] < 0 or "rank" in suggested:
        return None
    if distinct[0] > 2**53:  # too long for any measurement, or even to be told apart as numbers
        return _verdict("id", "all_different")
    named = suggested & {"id", "code"} or ("serial" in suggested and len(distinct) > 0.9 * n)
    if named or column.padded:
        if len(distinct) > min(n / 2, MAX_LEVELS) or ("id" in suggested and len(distinct) > MANY_LEVELS):
            return _verdict("id", "named_id" if named else "leading_zeros")
        # Answers are coded 1, 2, 3; long codes stand for places, periods or products.
        key = "id" in suggested or distinct[-1] >= 1000
        return _verdict("nominal", "codes", "describe" if key else None, levels=len(distinct))
    if _is_serial(distinct, counts) and not suggested & {"count", "money", "price", "income", "population"}:
        return None if _of_calendar(distinct, suggested) else _verdict("id", "all_different")
    if not unique or "count" in suggested or _of_calendar(distinct, suggested):
        return None
    if span == n:
        values = column.spread(np.asarray(column.values))
        counting = n + 1 >= len(values) and (np.diff(values[~np.isnan(values)]) == 1).all()
        if n >= 15 or (n >= 4 and (distinct[0] <= 1 or n >= 8) and counting):
            return _verdict("id", "row_number")
    # So many measurements in so narrow a range would have met by chance: about n²/2span pairs of them.
    crowded = n * n > 30 * span and np.diff(distinct).min() == 1
    long = distinct[0] >= 1e8 and n >= 10 and span < distinct[0] / 20
    return _verdict("id", "all_different") if crowded or long else None


def _is_serial(distinct: Floats, counts: Ints) -> bool:
    """Long unrounded numbers of one length, which recur more than chance would have them, or are spread flat."""
    low, high, n = distinct[0], distinct[-1], counts.sum()
    long = low >= 10 ** (ID_DIGITS - 1) and len(spell(float(low))) == len(spell(float(high)))
    if not long or len(distinct) <= MANY_LEVELS or (distinct % 10 == 0).mean() > 0.3:
        return False
    recurring = n - len(distinct) > max(0.1 * n, 10 * n * n / (high - low))
    # By Kolmogorov's test at about 5%. Amounts of fewer digits look flat too, within a narrow range.
    evenness = np.abs((distinct - low) / (high - low) - np.linspace(0, 1, len(distinct))).max() * np.sqrt(len(distinct))
    wide = (high > 5 * low and len(distinct) >= FEW_ROWS) or low >= 10 ** (ID_DIGITS + 1)
    return bool(recurring or (wide and evenness < 1.4))


def _of_calendar(distinct: Floats, suggested: frozenset[str]) -> Verdict | None:
    low, high = distinct[0], distinct[-1]
    if (low >= 1800 and high <= 2100 and "year" in suggested) or (low >= 1940 and high <= 2035):
        return _verdict("ordinal" if len(distinct) <= MANY_LEVELS else "continuous", "year", "describe")
    if low >= 19000101 and high <= 21001231:
        month, day = distinct // 100 % 100, distinct % 100
        if ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
            return _verdict("unused", "date")
    return _verdict("unused", "date") if "date" in suggested and low > 10_000 else None


def _is_scale(distinct: Floats, counts: Ints, named: bool) -> bool:
    low, high, n = distinct[0], distinct[-1], counts.sum()
    if low < 0:
        return bool(low >= -3 and high <= 3 and n >= 3 * len(distinct))
    if high > 10 or named:
        return bool(high <= 10)
    # A count starts at 0 and thins out, where a scale is used up to its end.
    thins_out = low == 0 and high >= 5 and counts[-1] <= max(0.02 * n, 1) and counts[-2] <= 0.06 * n
    if high <= 7:
        return bool(n >= 2 * len(distinct) and not thins_out)
    return bool(
        n >= 5 * len(distinct) and not thins_out and len(distinct) >= 6 and (high == 10 or (low, high) == (1, 9))
    )


def _of_text(column: Column, coding: Coding, suggested: frozenset[str], totals: Ints) -> Verdict:
    assert column.texts is not None
    if column.n_entries > 2 * MAX_LEVELS:
        sample = [fold(text) for text in column.texts.slice(0, SAMPLE // 4).to_pylist()]
        return _of_varied_text(sample, suggested) if not _dates(sample) else _verdict("unused", "date")
    counts = column.answer_counts(totals)
    missing = missing_answers(set(counts)) | coding.missing_keys()
    answers = [answer for answer in counts if answer not in missing]
    n = sum(counts[answer] for answer in answers)
    if not answers:
        return _verdict("unused", "empty")
    labels = dict(zip(column.answers.keys, column.answers.labels, strict=True))
    if len(answers) == 1:
        if "" in counts and (TICK.fullmatch(answers[0]) or fold(coding.name).endswith(answers[0])):
            return _verdict("nominal", "tick_box")
        return _verdict("unused", "constant", value=labels[answers[0]][:40])
    if _dates(answers):
        return _verdict("unused", "date")
    if all(WRITTEN_YEAR.fullmatch(answer) for answer in answers):
        return _verdict("ordinal", "year", "describe")
    ordered, scale = order_of(column, answers)
    ordered = [answer for answer in ordered if not off_scale(answer)]
    if scale == "declared":
        return _verdict("ordinal", "declared")
    if scale and len(ordered) > 2 and (len(answers) < n or scale == "words" or n < 8):
        return _verdict("ordinal", scale, low=labels[ordered[0]], high=labels[ordered[-1]])
    varied = len(answers) > (0.5 * n if len(answers) > 10 else max(0.85 * n, 2)) or len(answers) > MAX_LEVELS
    if varied or (len(answers) > MANY_LEVELS and suggested & {"id", "comment"}):
        if 2 * n < len(column):
            return _verdict("unused", "free_text")
        return _of_varied_text(answers, suggested)
    if "comment" in suggested and (2 * n < len(column) or len(answers) > 7):
        return _verdict("unused", "free_text")
    if len(answers) == 2:
        return _verdict("nominal", "binary")
    return _verdict("nominal", "categories", "describe" if "id" in suggested else None, levels=len(answers))


def _dates(answers: list[str]) -> bool:
    return sum(bool(DATE.fullmatch(answer)) for answer in answers) > 0.8 * len(answers)


def _of_varied_text(answers: list[str], suggested: frozenset[str]) -> Verdict:
    if suggested & {"id", "code", "serial"}:
        return _verdict("id", "named_id")
    # A Japanese character says about as much as three letters, and takes three bytes.
    prose = mean(len(answer.encode()) for answer in answers) > 36 or mean(a.count(" ") for a in answers) >= 3.5
    if "comment" in suggested or (prose and "name" not in suggested):
        return _verdict("unused", "free_text")
    coded = mean(sum(map(str.isdigit, answer)) / max(len(answer), 1) for answer in answers) > 0.3
    return _verdict("id", "all_different" if coded else "names")


def _best_label(variables: Mapping[str, Variable]) -> str | None:
    """A real name if there is one, then a code, then a name that recurs, as in one row a year for each town."""

    def merit(variable: Variable) -> int:
        reason, named = variable.reason.key.removeprefix("variables."), "name" in hints(variable.name)
        if reason == "names":
            return 4 if named else 3
        if reason == "many_levels" and not variable.coding.numeric:
            counts = variable.column.counts
            return 1 if named or counts.max() <= 1.2 * np.median(counts) else 0
        return 2 if variable.type == "id" and reason != "row_number" else 0

    best = max(variables.values(), key=merit)
    return best.name if merit(best) else None


def _small_counts(variables: Mapping[str, Variable], totals: Ints) -> dict[str, Variable]:
    """In a short list of named things, small numbers from 0 with no common top are counts, not answers on a scale."""
    defining = [variable for variable in variables.values() if variable.role == "define" and variable.categorical]
    small = [v for v in defining if v.coding.numeric and v.reason.key in ("variables.digits", "variables.binary")]
    if len(small) < 3 or len(small) < len(defining) or len(small[0].column) >= FEW_ROWS:
        return {}
    ranges = [variable.column.tally(totals)[0] for variable in small]
    longer = [values for values in ranges if len(values) > 2]
    tops = {values[-1] for values in ranges}
    if len(tops) < 3 or not longer or 3 * sum(values[0] == 0 for values in longer) < len(longer):
        return {}
    return {
        variable.name: replace(
            variable,
            coding=msgspec.structs.replace(variable.coding, type="continuous", levels=()),
            reason=Message("variables.small_counts"),
        )
        for variable in small
    }
