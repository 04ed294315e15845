"""The fonts of the figures, and labels measured and fitted without a pass of matplotlib's layout. Sizes are points."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

from wizard.locales import printable

SIZE = 9.0
# Used where they are installed, for the Chinese and Korean characters that a Japanese font lacks.
SYSTEM_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")
MISSING = "□"
QUOTES = str.maketrans("“”", '""')  # the Japanese font gives the curly ones a full width
NUMBER = re.compile(r"[$€£¥]?\d[\d,.]*")
# A line may break after a space or a hyphen, and after hiragana that are followed by another script.
PIECES = re.compile(r".+?(?:[ \-・]|(?<=[ぁ-ん])(?=[^ぁ-ん？])|$)")


@cache
def families() -> tuple[str, ...]:
    # Importing matplotlib_fontja would change the font of the caller's own plots.
    package = find_spec("matplotlib_fontja")
    for path in Path(str(package and package.origin)).parent.glob("fonts/*.ttf"):
        font_manager.fontManager.addfont(path)
    installed = set(font_manager.get_font_names())
    return ("IPAexGothic", "DejaVu Sans", *[name for name in SYSTEM_FONTS if name in installed][:2])


@cache
def _font(family: str) -> FT2Font:
    font = FT2Font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    font.set_size(100, 72)
    return font


@lru_cache(maxsize=8192)
def _glyph(character: str) -> tuple[int, float] | None:
    """The first of the `families` that has the character, and its width as a share of the font's size."""
    for index, font in enumerate(map(_font, families())):
        if font.get_char_index(ord(character)):
            return index, font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
    return None


def families_for(text: str) -> list[str]:
    """No more than the text needs: matplotlib looks each one up again whenever it draws."""
    return list(families()[: 1 + max((glyph[0] for glyph in map(_glyph, text) if glyph), default=0)])


def drawable(text: str) -> str:
    """With a box for each character that no font has, of which matplotlib would warn."""
    return "".join(character if _glyph(character) else MISSING for character in printable(text).translate(QUOTES))


def width(text: str, size: float = SIZE) -> float:
    return size * sum(glyph[1] for glyph in map(_glyph, drawable(text)) if glyph)


def fitted(text: str, room: float, size: float = SIZE) -> str:
    """Shortened in the middle, since the labels of one figure often differ only in how they begin or end."""
    text = drawable(text if len(text) <= 400 else text[:200] + text[-200:])
    short, kept = text, len(text)
    while kept and (needed := width(short, size)) > room:
        kept = max(min(kept - 1, int(kept * room / needed) + 1), 0)
        head, tail = kept - kept // 3, len(text) - kept // 3
        for number in NUMBER.finditer(text):  # part of a number would be another number
            head = number.start() if 0 < number.start() < head < number.end() else head
            tail = number.end() if number.start() < tail < number.end() else tail
        short = f"{text[:head]}…{text[tail:]}"
    return short


def two_lines(text: str, room: float, size: float = SIZE) -> list[str]:
    """One line if it fits, and otherwise the two most even."""
    if width(text, size) <= room:
        return [drawable(text)]
    cuts = [found.end() for found in PIECES.finditer(text)][:-1] or [len(text) // 2]
    cut = min(cuts, key=lambda at: max(width(text[:at]), width(text[at:])))
    return [fitted(part.strip(), room, size) for part in (text[:cut], text[cut:])]
