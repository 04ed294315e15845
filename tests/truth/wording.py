"""Reading a sentence back into its values, by the templates of the locale files. No code of the product is used."""

import re
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")
NUMBER = r"[-−]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?%?"
NUMERIC = "count k base share all top all_top value read used out cases tried fewer gaps pairs variables draws exceeded"
SYNONYMS = {"cluster": "(?:cluster|segment)", "Cluster": "(?:Cluster|Segment)", "クラスタ": "(?:クラスタ|セグメント)"}


class Wording:
    def __init__(self, language):
        self.language, self.comma = language, "、" if language == "ja" else ", "
        self.templates = _templates(language)

    def __getitem__(self, key):
        return self.templates[key]

    def pattern(self, key):
        return _pattern(self.templates[key])

    def match(self, key, text):
        found = self.pattern(key).fullmatch(text)
        return found and found.groupdict()

    def first(self, keys, text):
        """The first of these keys that the whole text fits, and its values."""
        return next(((key, found) for key in keys if (found := self.match(key, text)) is not None), (None, None))

    def search(self, key, lines, **forms):
        """Every use of a sentence. `forms` gives the pattern of a value that is text."""
        pattern = _pattern(self.templates[key], tuple(forms.items()))
        return [found.groupdict() for line in lines for found in pattern.finditer(line)]

    def is_title(self, key, text):
        return self.match(key, (self.match("weighted", text) or {"text": text})["text"]) is not None


def number(text):
    """Its value, and half of its last digit."""
    digits, _, exponent = text.rstrip("%").replace(",", "").replace("−", "-").partition("e")
    scale = 10.0 ** int(exponent or 0) / (100 if text.endswith("%") else 1)
    return float(digits) * scale, 0.5 * 10.0 ** -len(digits.partition(".")[2]) * scale


@cache
def _templates(language):
    def read(path):
        return yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)

    flow = {f"flow.{key}": text[language] for key, text in read(ROOT / "flow.yaml")["texts"].items()}
    folder = ROOT / "wizard/locales" / language
    others = {
        f"{area}.{key}": text
        for area in ("deck", "typing", "page")
        for key, text in read(folder / f"{area}.yaml").items()
    }
    return flow | others | read(folder / "results.yaml")


@cache
def _pattern(template, forms=()):
    parts, seen = [], set()
    for at, part in enumerate(PLACEHOLDER.split(template)):
        if at % 3 == 0:
            parts.append(re.sub("|".join(SYNONYMS), lambda word: SYNONYMS[word[0]], re.escape(part)))
        elif at % 3 == 1:
            name = part
        elif part and "|" in part:
            parts.append(re.sub("cluster", SYNONYMS["cluster"], f"(?:{part})"))
        else:
            body = dict(forms).get(name) or (NUMBER if part or name in NUMERIC.split() else ".+?")
            parts.append(f"(?:{body})" if name in seen else f"(?P<{name}>{body})")
            seen.add(name)
    return re.compile("".join(parts))
