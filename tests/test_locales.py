import ast
import re
from pathlib import Path

import pytest

from wizard import locales
from wizard.locales import PLACEHOLDER, catalogue, fill

FOLDER = Path(locales.__file__).parent
AREAS = sorted({path.stem for path in FOLDER.glob("*/*.yaml")})


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_placeholders(area):
    english, japanese = catalogue("en", area), catalogue("ja", area)
    assert english.keys() == japanese.keys()
    for key, template in english.items():
        assert isinstance(key, str)
        assert dict(PLACEHOLDER.findall(template)).keys() == dict(PLACEHOLDER.findall(japanese[key])).keys(), key
        assert not re.search(r"\{\w", PLACEHOLDER.sub("", template + japanese[key])), key


# How each caller names a key: the area that it leaves out, and what stands before the key.
CALLERS = {"Message": "", "WizardError": "", "say": "", "look": "tui.", "w": "results."}
CALLERS |= {"paragraph": "results.", "bullets": "results.", "header": "results.column_"}
KEYS = {f"{area}.{key}": template for area in AREAS for key, template in catalogue("en", area).items()}
TREES = [ast.parse(path.read_text(encoding="utf-8")) for path in FOLDER.parent.rglob("*.py")]


def patterns(node):
    """A regular expression for each string that the expression can give, as far as the source shows."""
    if isinstance(node, ast.IfExp):
        return patterns(node.body) + patterns(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return ["".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"\w+" for part in node.values)]
    return [re.escape(node.value)] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def calls():
    for call in (node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in CALLERS:
            given = {keyword.arg for keyword in call.keywords}
            for argument in call.args if name == "header" else call.args[:1]:
                yield from ((re.escape(CALLERS[name]) + pattern, given) for pattern in patterns(argument))


def test_every_key_that_the_source_names_exists_and_is_given_its_values():
    found = list(calls())
    assert len(found) > 600
    for pattern, given in found:
        matches = list(filter(re.compile(pattern).fullmatch, KEYS))
        assert matches, pattern
        if None not in given and r"\w" not in pattern:
            assert dict(PLACEHOLDER.findall(KEYS[matches[0]])).keys() <= given, pattern


def test_no_key_is_left_over():
    spelt = {pattern for tree in TREES for node in ast.walk(tree) for pattern in patterns(node)}
    spelt |= set(re.findall(r"\w+", (FOLDER.parent / "report/templates/report.html").read_text(encoding="utf-8")))
    named = re.compile("|".join(pattern for pattern in spelt if re.search("[a-z]{3}|^[a-z]+$", pattern)))
    tails = {key: (key, key.partition(".")[2], key.partition(".column_")[2]) for key in KEYS}
    whole_areas = ("glossary.", "cli.")  # listed whole, or named after the command line's options
    assert [key for key in KEYS if not any(map(named.fullmatch, tails[key])) and not key.startswith(whole_areas)] == []


def test_values_are_spelt_for_people():
    values = {"n": 1, "m": 12345, "share": 0.256, "names": ["a", "b\x1b[2J"]}
    template = "{n} {n:row|rows}, {m} {m:row|rows}, {share:.0%}: {names}"
    assert fill(template, values, "en") == "1 row, 12,345 rows, 26%: a, b [2J"
    assert fill("{names}", values, "ja") == "a、b [2J"


def test_a_template_cannot_reach_attributes_or_pad():
    assert fill("{n.__class__} {n:999999999}", {"n": 1}, "en") == "{n.__class__} {n:999999999}"
