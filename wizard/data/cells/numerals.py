"""Numbers as people write them: 1,234.5, 1.234,5, １２, 45%, ¥300, ▲2.1, 39 mm."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.core.arrays import Floats
from wizard.data.cells.marks import is_mark, tidy

DIGITS = {
    ".": r"(?:[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+)(?:\.\d*)?|\.\d+",
    ",": r"(?:[1-9]\d{0,2}(?:[. ']\d{3})+|\d+)(?:,\d+)?|,\d+",
}
# Read by both `re` and Arrow's RE2. A backslash is the yen sign of CP932.
WRITTEN = {
    decimal: (
        r"^(?P<sign>[-+−–▲△(]?) ?(?P<currency>[$€£¥\\]?) ?(?P<minus>-?)"
        rf"(?P<digits>(?:{digits})(?:[eE][-+]?\d{{1,3}})?)"
        r" ?(?P<unit>[^-+~〜–<>.,:()*†‡ 0-9][^-+~〜–<>,:()*†‡ 0-9]{0,7}[23]?)?(?P<close>\)?) ?[*†‡]*$"
    )
    for decimal, digits in DIGITS.items()
}
NUMBER = {decimal: re.compile(pattern, re.ASCII) for decimal, pattern in WRITTEN.items()}
SYMBOLS = ("", "%", "€", "$", "£", "円")
YEN = ("¥", "\\", "円")
LIST = re.compile(r"\d{1,2}(, ?\d{1,2}){2,}")
AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def is_number(cell: str, decimals: Iterable[str] = ".,") -> bool:
    text = tidy(cell)
    return any((found := NUMBER[mark].match(text)) and (found["unit"] or "") in SYMBOLS for mark in decimals)


def find_decimal(columns: Iterable[Sequence[str]], separator: str | None, usual: str | None) -> tuple[str, str | None]:
    """The decimal mark of a sample of columns. If nothing settles it, the `usual` one, or a guess and its cell."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for column in columns:
        cells = [cell.strip() for cell in column if ("," in cell or "." in cell) and not is_mark(cell.strip())]
        fits = [mark for mark in votes if all(is_number(cell, mark) for cell in cells)]
        if len(fits) == 1:
            votes[fits[0]] += 1
        elif fits and cells and AMBIGUOUS.fullmatch(cells[0]):
            doubtful = doubtful or cells[0]
    if any(votes.values()):
        return ("," if votes[","] > votes["."] else "."), None
    if usual:
        return usual, None
    if doubtful and separator == ";":
        return ("," if "," in doubtful else "."), doubtful
    return ".", doubtful if doubtful and "," in doubtful and separator == "\t" else None


def plain_numbers(texts: pa.Array | pa.ChunkedArray, decimal: str) -> Floats | None:
    """The quick way, for a column of bare numbers and the commonest marks for missing; None for any other."""
    if decimal == ",":
        if pc.any(pc.match_substring(texts, ".")).as_py():
            return None
        texts = pc.replace_substring(texts, ",", ".")
    try:
        return pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        pass
    try:
        texts = pc.ascii_trim_whitespace(texts)
        marked = pc.is_in(texts, pa.array(["", "NA", "N/A", "NULL", "-", "."], texts.type))
        return pc.cast(pc.if_else(marked, None, texts), pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def written_numbers(texts: pa.Array, decimal: str) -> tuple[Floats, str]:
    """The number in each text, or NaN, and the unit typed beside them. One in another unit is not a number."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.utf8_normalize(texts, "NFKC")
    texts = pc.utf8_trim(texts, " \t\r\n\0\u200b\ufeff'")
    parts = pc.extract_regex(texts, WRITTEN[decimal])
    sign, currency, minus, digits, units, close = (pc.struct_field(parts, [i]) for i in range(6))
    for grouping in ", '" if decimal == "." else ". '":
        digits = pc.replace_substring(digits, grouping, "")
    values = pc.cast(pc.replace_substring(digits, ",", "."), pa.float64()).to_numpy(zero_copy_only=False)

    def among(part: pa.Array, *choices: str) -> np.ndarray:
        return pc.is_in(part, pa.array(choices, part.type)).to_numpy(zero_copy_only=False)

    def commonest(part: pa.Array, *ignored: str) -> str:
        counted = pc.value_counts(part.drop_null()).to_pylist()
        return max(((e["counts"], e["values"]) for e in counted if e["values"] not in ignored), default=(0, ""))[1]

    unit = commonest(units, *SYMBOLS)
    valid = among(units, unit, *SYMBOLS) & (among(sign, "(") == among(close, ")"))
    negative = among(sign, "-", "−", "–", "▲", "△", "(") | among(minus, "-")
    return np.where(valid, np.where(negative, -values, values), np.nan), unit or commonest(units, "") or commonest(
        currency, ""
    )


def same_unit(first: str, second: str) -> bool:
    return len({"¥" if unit in YEN else unit.casefold() for unit in (first, second)}) == 1
