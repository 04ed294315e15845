"""The part of a question that differs from its neighbours'."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from wizard.data.variable import Variable

SHORTEST_STEM = 16  # bytes: a shorter one, such as "Q3_" or "Sepal", is worth keeping
# A question, then its item: in square brackets, or after a dash, a colon or the question's own end.
PARTED = re.compile(r"(.+?) ?[\[【](.+)[\]】]|(.+)(?: - |: |：|\? |？|。|_)(.+)")
NUMBER = re.compile(r"(?:[A-Za-z]{1,3}|問|設問)\d+[a-z]?(?=[\W_])")


def with_shorts(variables: list[Variable]) -> list[Variable]:
    """A variable of a statistical file is known by its label, where its neighbours' labels share a stem."""
    parts = [_parted(variable.description or variable.name) for variable in variables]
    shorts: list[str] = []
    for stem, run in groupby(parts, lambda part: part[0]):
        items, number = [item for _, item in run], NUMBER.match(stem)
        shared = len(items) > 1 and len(stem.encode()) >= SHORTEST_STEM
        shorts += [f"{number[0]} {item}" if number and shared else item if shared else "" for item in items]
    counts = Counter(short or variable.name for short, variable in zip(shorts, variables, strict=True))
    return [
        replace(variable, short=short) if short and counts[short] == 1 and not variable.short else variable
        for short, variable in zip(shorts, variables, strict=True)
    ]


def _parted(text: str) -> tuple[str, str]:
    found = PARTED.fullmatch(text[:1000])
    return (found[1] or found[3], (found[2] or found[4]).strip()) if found else ("", "")
