"""The fonts of the figures, and labels measured and fitted. Sizes are points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path as Outline

from wizard.locales import printable

SIZE = 9.0
# Used where they are installed, for the Chinese and Korean characters that a Japanese font lacks.
SYSTEM_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")
MISSING = "□"
QUOTES = str.maketrans("“”", '""')  # the Japanese font gives the curly ones a full width
NUMBER = re.compile(r"[$€£¥]?\d[\d,.]*")
# A line may break after a space or a hyphen, and after hiragana that are followed by another script.
PIECES = re.compile(r".+?(?:[ \-・]|(?<=[ぁ-ん])(?=[^ぁ-ん？])|$)")


@dataclass(frozen=True, eq=False)
class Glyph:
    """In units of a hundredth of the font's size, with y upwards from the baseline."""

    name: str
    outline: Outline
    advance: float


@cache
def _font(path: str) -> FT2Font:
    font = FT2Font(path)
    font.set_size(100, 72)
    return font


@cache
def _bundled_fonts() -> list[str]:
    # Importing matplotlib_fontja would change the font of the caller's own plots.
    package = find_spec("matplotlib_fontja")
    japanese = Path(str(package and package.origin)).parent.glob("fonts/*.ttf")
    return [*map(str, japanese), str(Path(get_data_path()) / "fonts/ttf/DejaVuSans.ttf")]


def _font_files() -> Iterator[str]:
    yield from _bundled_fonts()
    yield from (font.fname for font in fontManager.ttflist if font.name in SYSTEM_FONTS and font.weight == 400)


@lru_cache(maxsize=8192)
def glyph(character: str) -> Glyph | None:
    """From the first font that has the character."""
    for font in map(_font, _font_files()):
        if font.get_char_index(ord(character)):
            advance = font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536
            return Glyph(f"u{ord(character):x}", Outline(*font.get_path()), advance)
    return None


def drawable(text: str) -> str:
    """With a box for each character that no font has."""
    return "".join(character if glyph(character) else MISSING for character in printable(text).translate(QUOTES))


@lru_cache(maxsize=4096)
def width(text: str, size: float = SIZE) -> float:
    return size / 100 * sum(each.advance for each in map(glyph, drawable(text)) if each)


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
