"""Which columns may name private people, and so are not quoted in a document that is meant to be shared."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from wizard.data.cells.marks import fold
from wizard.data.infer.headings import hints
from wizard.data.variable import Variable

ADDRESS = re.compile(r"[\w.+-]+[@＠][\w-]+(?:\.[\w-]+)+", re.ASCII)
PREFECTURE = re.compile(r"..+[県府]|東京都|北海道")
MUNICIPALITY = re.compile(r".+[市区町村]")
SPECIES = re.compile(r"[A-Z][a-z]*\.?[ _][a-z]{3,}")  # a Latin binomial; a person's surname has a capital
FULL_NAME = re.compile(r"(?:[A-Z][a-z]*\.? )+[A-Z][\w'’-]+")
FULL_JAPANESE_NAME = re.compile(r"[一-鿿々ヶ]{1,3}[ \u3000][一-鿿々ぁ-ヿ]{1,4}")
MOST = 0.6  # of the labels: a list of places has other spellings and aggregates, and a few people are named like one
SAMPLE = 200
FEWEST_PEOPLE = 3  # two answers are yes and no, whatever the heading


def is_private(variable: Variable) -> bool:
    """What tells rows apart is private unless it is known to name things. A category must be known to name people."""
    if variable.type == "id" or variable.role == "label":
        return not names_things(variable.name, _texts(variable))
    return names_people(variable)


def names_people(variable: Variable) -> bool:
    """Whether a column of text holds e-mail addresses or people's names, by its heading or by its answers."""
    if variable.coding.numeric or variable.type == "ordinal":
        return False
    texts, hinted = _texts(variable), hints(variable.name)
    if ("person" in hinted and not 1 < len(variable.levels) < FEWEST_PEOPLE) or _mostly(ADDRESS.search, texts):
        return True
    return not hinted & {"thing", "category"} and _read_as_names(texts, "doer" in hinted)


def _read_as_names(texts: list[str], of_a_doer: bool) -> bool:
    """A surname alone is also a word or a place, so it counts only under a heading such as "tutor" or 調査員."""
    if _mostly(FULL_JAPANESE_NAME.fullmatch, texts):
        return True
    if not (of_a_doer or _mostly(FULL_NAME.fullmatch, texts)):
        return False
    given, family, japanese = _common_names()
    known = given | family if of_a_doer else given
    firsts = [text.split()[0].strip(".,").title() for text in texts]
    # The Japanese list is short, and holds about a third of the people.
    return 2 * sum(first in known for first in firsts) > len(texts) or any(text[:2] in japanese for text in texts)


def names_things(heading: str, labels: Sequence[str]) -> bool:
    """Places, products and species, by the heading or by the labels themselves."""
    if any(map(ADDRESS.search, labels)) or "person" in hints(heading):
        return False
    if "thing" in hints(heading) or any(are_all(kind, labels) for kind in (PREFECTURE, MUNICIPALITY, SPECIES)):
        return True
    worded = [label for label in labels if not any(map(str.isdigit, label))]
    return len(worded) > MOST * len(labels) and _mostly(lambda label: fold(label) in _places(), labels)


def are_all(kind: re.Pattern[str], labels: Sequence[str]) -> bool:
    """But for a total or two. Many Japanese surnames end like a village's name, so a majority is not enough."""
    return sum(bool(kind.fullmatch(label)) for label in labels) > 0.8 * len(labels)


def _mostly(test: Callable[[str], object], labels: Sequence[str]) -> bool:
    return sum(bool(test(label)) for label in labels) > MOST * len(labels)


def _texts(variable: Variable) -> list[str]:
    texts = variable.column.texts
    return [] if texts is None else [text.strip() for text in texts.slice(0, SAMPLE).to_pylist() if text.strip()]


@cache
def _common_names() -> tuple[set[str], set[str], set[str]]:
    """Given names and titles, surnames, and Japanese surnames."""
    from faker.providers.person import en, en_US, ja_JP

    given = {*en.Provider.first_names, "Mr", "Mrs", "Ms", "Dr", "Prof"}
    return given, set(en_US.Provider.last_names), set(ja_JP.Provider.last_names)


@cache
def _places() -> frozenset[str]:
    """The countries of ISO 3166, and their states and provinces."""
    import pycountry

    names = (getattr(each, "common_name", each.name) for each in (*pycountry.countries, *pycountry.subdivisions))
    return frozenset(fold(name.partition(",")[0]) for name in names)
