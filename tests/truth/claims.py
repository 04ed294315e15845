"""Recomputes what the documents of a result folder say, from its rows."""

import re
from collections import Counter
from contextlib import contextmanager

import numpy as np

from tests.truth import of_cards, of_deck, of_letters, of_prose, of_short_form, of_tables
from tests.truth.documents import documents_in
from tests.truth.rows import Rows, Unknown
from tests.truth.wording import NUMBER, Wording, number


class Audit:
    """Counts the claims that were checked, by kind, and lists those that are false or could not be checked."""

    def __init__(self, folder, language):
        self.rows, self.words = Rows(folder), Wording(language)
        self.checked, self.false, self.unknown, self._about = Counter(), [], [], ("", "")

    @contextmanager
    def claim(self, kind, text):
        self._about = kind, text
        try:
            yield
        except Unknown as what:
            self.unknown.append(f"{kind}: {text}: {what}")

    def holds(self, truth, detail=""):
        kind, text = self._about
        self.checked[kind] += 1
        if not truth:
            self.false.append(f"{kind}: {text} [{detail}]")

    def equal(self, printed, value, slack=0.0):
        """To the digits printed."""
        printed = printed.lstrip("▲△▽▼")
        if not re.fullmatch(NUMBER, printed):
            return self.holds(printed == "–" and np.isnan(value), f"{printed} is {value}")
        shown, half = number(printed)
        return self.holds(abs(shown - value) <= half * 1.001 + slack + 1e-6 * (1 + abs(value)), f"{printed} is {value}")

    def read(self, document):
        for module in (of_cards, of_prose, of_tables, of_letters, of_deck, of_short_form):
            module.check(self, document)
        return self


def audit(folder, language="en"):
    found = Audit(folder, language)
    for document in documents_in(folder):
        found.read(document)
    return found
