"""Sentences in English and Japanese.

The key `reading.empty` names the entry `empty` of `en/reading.yaml` and `ja/reading.yaml`. A template takes
`{name}`, a number format such as `{share:.0%}`, or a choice of singular and plural such as `{rows:row|rows}`.
"""

import os
import re
from collections.abc import Callable, Mapping, Set
from copy import copy
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal

import yaml

Language = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = ("en", "ja")
SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

# Not str.format: flow files bring templates, and those must not reach attributes or ask for a gigabyte of padding.
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\+?,?\.\d[f%g]|d|[\w ]*\|[\w ]*))?\}")
SEGMENT = {"cluster": "segment", "Cluster": "Segment", "クラスタ": "セグメント"}
CLUSTER = re.compile(r"(?<![{\w])[Cc]luster(?=s?\b(?![ -](?:analysis|wizard)))|クラスタ(?!リング|分析)", re.ASCII)
POLITE = re.compile("(.)ま(?:す|した)(?=[。：（])")
PLAIN_PAST = {"い": "った", "ち": "った", "り": "った", "き": "いた", "び": "んだ", "み": "んだ"}
LINE_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)  # survey tools leave them in questions
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Quote(str):
    """Text from a column of the user's table. Where that column is withheld, the `stand_in` takes its place."""

    column: str
    stand_in: str

    def __new__(cls, text: str, column: str = "", stand_in: str = "…") -> "Quote":
        made = super().__new__(cls, text)
        made.column, made.stand_in = column, stand_in
        return made


class Message:
    """A sentence not yet put into a language: its key, and values that may be messages or lists themselves."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key = key
        self.values = values

    def template(self, language: Language) -> str:
        area, _, name = self.key.partition(".")
        return catalogue(language, area)[name]

    def text(self, language: Language, of_segments: bool = False) -> str:
        """With `of_segments`, the template's own word "cluster" becomes "segment". A user's text is not touched."""
        return fill(self.template(language), self.values, language, of_segments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"


class Reported(Message):
    """A message as a paper has it: in Japanese, in the plain past tense where the screen has the polite form."""

    __slots__ = ()

    def template(self, language: Language) -> str:
        return POLITE.sub(lambda found: PLAIN_PAST.get(found[1], f"{found[1]}た"), super().template(language))


class Later(Message):
    """A message that takes some work, which is done only if it is shown."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[], Message]) -> None:
        super().__init__("walk.plain")
        self._make = cache(make)

    def text(self, language: Language, of_segments: bool = False) -> str:
        return self._make().text(language, of_segments)


def say(key: str, language: Language, /, **values: Any) -> str:
    return Message(key, **values).text(language)


@cache
def catalogue(language: Language, area: str) -> dict[str, str]:
    source = (Path(__file__).parent / language / f"{area}.yaml").read_text(encoding="utf-8")
    return yaml.load(source, SafeLoader)


def fill(template: str, values: Mapping[str, Any], language: Language, of_segments: bool = False) -> str:
    if of_segments:
        template = CLUSTER.sub(lambda found: SEGMENT[found[0]], template)
    return PLACEHOLDER.sub(lambda found: _spell(values[found[1]], found[2], language, of_segments), template)


def withheld(value: Any, columns: Set[str]) -> Any:
    """A message, or one of its values, without what it quotes from these columns."""
    if isinstance(value, Message):
        message = copy(value)
        message.values = {name: withheld(each, columns) for name, each in value.values.items()}
        return message
    if isinstance(value, list | tuple):
        return [withheld(each, columns) for each in value]
    return value.stand_in if isinstance(value, Quote) and value.column in columns else value


def printable(text: object) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return CONTROL.sub(" ", LINE_BREAK.sub(" ", str(text)))


def legible(path: str) -> str:
    """A file's name as Unicode, even if its bytes are not, as when a Shift-JIS archive is unpacked on Linux."""
    return os.fsencode(path).decode(errors="replace")


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), None)
    if chosen is None:
        import locale

        chosen = locale.getlocale()[0] or ""
    return "ja" if chosen.lower().startswith("ja") else "en"


def _spell(value: Any, form: str | None, language: Language, of_segments: bool) -> str:
    if form and "|" in form:
        return form.split("|")[bool(value != 1)]
    if isinstance(value, Message):
        return value.text(language, of_segments)
    if isinstance(value, list | tuple):
        return ("、" if language == "ja" else ", ").join(_spell(item, form, language, of_segments) for item in value)
    if value is None:
        return "–"
    if isinstance(value, bool) or not isinstance(value, Real):
        return printable(value)
    if isinstance(value, Integral):
        return format(value, form or ",")
    number = float(value)
    if form and form.endswith("%"):
        return _percent(number, form)
    return format(number, form if form and form != "d" else ",.0f" if 1e4 <= abs(number) < 1e15 else ".4g")


def _percent(share: float, form: str) -> str:
    """With one more digit, or two, where a few would read as none, or nearly all as all."""
    digits = int(form[-2])
    texts = [format(share, f"{form[:-2]}{digits + more}%") for more in range(3)]
    return next((text for text in texts if float(text[:-1].replace(",", "")) not in (0, 100)), texts[0])
