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


def test_every_key_spelt_out_in_the_source_exists():
    spelt = re.compile(r'(?:Message|WizardError|say)\(\s*"(\w+)\.([\w.]+)"')
    keys = {key for path in FOLDER.parent.rglob("*.py") for key in spelt.findall(path.read_text(encoding="utf-8"))}
    assert keys
    assert [key for key in keys if key[1] not in catalogue("en", key[0])] == []


def test_values_are_spelt_for_people():
    values = {"n": 1, "m": 12345, "share": 0.256, "names": ["a", "b\x1b[2J"]}
    template = "{n} {n:row|rows}, {m} {m:row|rows}, {share:.0%}: {names}"
    assert fill(template, values, "en") == "1 row, 12,345 rows, 26%: a, b [2J"
    assert fill("{names}", values, "ja") == "a、b [2J"


def test_a_template_cannot_reach_attributes_or_pad():
    assert fill("{n.__class__} {n:999999999}", {"n": 1}, "en") == "{n.__class__} {n:999999999}"
