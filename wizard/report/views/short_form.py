"""The few questions that place new respondents, how often they are right, and the rule that scores them."""

import math
from collections.abc import Iterator

import numpy as np

from wizard.analysis.scorecard import Question, Scorecard, scorecard
from wizard.analysis.state import State, need
from wizard.locales import Message, Quote, printable
from wizard.report.blocks import Block, Cell, Paragraph, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, exact, number, numbers, weighted

POINT_DECIMALS = 3


def short_form(state: State, w: Writer) -> Iterator[Block]:
    questions = need(state.portrayal.questions, "short form")
    yield Paragraph(hit_rates_in_words(state, w))
    rows: list[list[Cell]] = [
        [count(at), printable(state.dataset.variables[name].label), number(rate, ".0%")]
        for at, (name, rate) in enumerate(zip(questions.names, questions.form.hit_rates, strict=True), 1)
    ]
    yield Table(weighted(state, w("short_form_table"), w), ["", *w.header("variable", "hit_rate")], rows)
    yield hit_rates(state, w)
    yield w.paragraph("short_form_explained", "aside")
    yield points(scorecard(state), w)
    yield Paragraph(w.sentences([w.text(Message("typing.rule")), w.text(Message("typing.rule_elsewhere"))]), "aside")


def hit_rates_in_words(state: State, w: Writer) -> str:
    questions = need(state.portrayal.questions, "short form")
    form, sizes = questions.form, state.solution.sizes
    rates = {"rate": form.hit_rates[-1], "least": form.by_cluster.min(), "guess": sizes.max() / sizes.sum()}
    return w("short_form_found", count=len(questions.names), **rates)


def hit_rates(state: State, w: Writer) -> Table:
    """The share of each cluster's rows that the short form puts in it."""
    rates = need(state.portrayal.questions, "short form").form.by_cluster
    rows: list[list[Cell]] = [[name, number(rate, ".0%")] for name, rate in zip(titles(state, w), rates, strict=True)]
    title = weighted(state, w.text(Message("typing.hit_rates")), w)
    return Table(title, [w("column_cluster"), w.text(Message("typing.hit_rate"))], rows)


def points(card: Scorecard, w: Writer) -> Table:
    """A row for the start, one for a blank answer, and then each question's `points` in order."""
    k, form = len(card.start), f".{POINT_DECIMALS}f"
    rows: list[list[Cell]] = [
        [w.text(Message("typing.start")), "", *numbers(card.start, form)],
        [w.text(Message("typing.any_question")), w.text(Message("typing.blank")), *numbers(np.zeros(k), form)],
    ]
    for question in card.questions:
        label, levels = printable(question.variable.label), question.coding.levels
        if levels:
            answers = [w.quote(Quote(level.label, question.variable.name)) for level in levels]
            rows += [[label, answer, *numbers(own, form)] for answer, own in zip(answers, question.points, strict=True)]
        else:
            rows.append([label, _multiplier(question, w), *numbers(question.points[0], "#.5g")])
    clusters = [w("cluster", number=c + 1) for c in range(k)]
    return Table(
        w.text(Message("typing.points")), [w("column_variable"), w.text(Message("typing.answer")), *clusters], rows
    )


def _multiplier(question: Question, w: Writer) -> str:
    """What an amount's points are multiplied by. Its centre has the digits that keep the product's decimals true."""
    steepest, shift = np.abs(question.points).max() or 1, question.coding.log_shift
    decimals = max(POINT_DECIMALS + math.ceil(math.log10(steepest)), 0)
    value = w.text(Message("typing.value"))
    if shift is not None:
        value = f"ln({value} {'−' if shift < 0 else '+'} {exact(abs(shift))})" if shift else f"ln({value})"
    return f"× ({value} {'+' if question.centre < 0 else '−'} {abs(question.centre):,.{decimals}f})"
