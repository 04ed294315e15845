"""Words and numbers for one language."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from engines.core.estimates import Estimates
from wizard.analysis.state import State
from wizard.data.infer.privacy import ADDRESS
from wizard.data.variable import Variable
from wizard.locales import Language, Message, Quote, printable, withheld
from wizard.report.blocks import Bullets, Cell, Interval, Number, Paragraph, Tone

BLANK = Number(None, "–")


@dataclass(frozen=True)
class Writer:
    """`w("key", ...)` is the sentence `results.key`."""

    language: Language
    of_segments: bool = False  # the parts are segments of a continuum, and are called so
    private: frozenset[str] | None = None  # the columns that it does not quote; it then gives no e-mail address

    @property
    def plain(self) -> "Writer":
        """One that calls nothing a segment."""
        return replace(self, of_segments=False)

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.text(Message(f"results.{key}", **values))

    def text(self, message: Message) -> str:
        if self.private is None:
            return message.text(self.language, self.of_segments)
        return ADDRESS.sub("…", withheld(message, self.private).text(self.language, self.of_segments))

    def quote(self, text: Quote) -> str:
        return self("plain", text=text)

    def paragraph(self, key: str, tone: Tone = "plain", /, **values: Any) -> Paragraph:
        return Paragraph(self(key, **values), tone)

    def bullets(self, key: str, messages: list[Message]) -> list[Bullets]:
        return [Bullets(self(key), [Paragraph(self.text(message)) for message in messages])] if messages else []

    def header(self, *keys: str) -> list[str]:
        return [self(f"column_{key}") for key in keys]

    def sentences(self, sentences: list[str]) -> str:
        return ("" if self.language == "ja" else " ").join(sentences)


def writer_for(state: State, language: Language, shared: bool = False) -> Writer:
    """What is `shared` leaves the analyst's own screen, and names no private person."""
    of_segments = state.finding == "continuum" and state.solution.k > 1 and not state.task.for_a_paper
    return Writer(language, of_segments, state.withheld if shared else None)


def weighted(state: State, title: str, w: Writer) -> str:
    """The title of something that sampling weights bear on."""
    return w("weighted", text=title) if state.prepared.sampling else title


def count_heading(state: State, w: Writer) -> str:
    return w("column_cases" if state.dataset.origin or state.prepared.frequencies is not None else "column_rows")


def variable_label(variable: Variable) -> str:
    """On the scale on which it was fitted."""
    return printable(f"ln({variable.label})" if variable.logged else variable.label)


def number(value: Any, form: str = "") -> Number:
    """With no `form`, four significant digits, and never an exponent for an everyday size."""
    if value is None or not math.isfinite(value):
        return BLANK
    value = float(value)
    if not form:
        form = ",.0f" if 1000 <= abs(value) < 1e15 else "#.4g"
    text = format(value, form).removesuffix(".")
    return Number(value, text[1:] if text[0] == "-" and not text.strip("-0.%") else text)


def exact(value: float) -> str:
    """As it was typed; one that was computed is rounded."""
    return number(value, ",.10g" if float(f"{value:.7g}") == value else "").text


def decimals(spread: float) -> str:
    """One form for all the values of a variable, which shows their spread to three digits."""
    return f",.{max(2 - math.floor(math.log10(spread)), 0)}f" if 1e-4 <= spread < 1e12 else ""


def numbers(values: Iterable[Any], form: str) -> list[Number]:
    return [number(value, form) for value in values]


def count(value: Any) -> Number:
    return number(value, ",.0f")


def share(value: Any) -> Number:
    return number(value, ".1%")


def p_value(value: Any) -> Number:
    return Number(float(value), "< 0.001") if value is not None and value < 0.001 else number(value, ".3f")


def interval(low: Any, high: Any, form: str = "") -> Number:
    ends = number(low, form), number(high, form)
    return BLANK if BLANK in ends else Interval(None, f"[{ends[0].text}, {ends[1].text}]", ends)


def estimate_cells(found: Estimates, at: int | tuple[int, ...], form: str = "") -> list[Cell]:
    return [number(found.value[at], form), number(found.se[at], form), interval(found.low[at], found.high[at], form)]
