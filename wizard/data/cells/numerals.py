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
# Other notations, each rewritten as one of those: $(614.10), 614.10-, 0.52° S and 0.52° N.
REWRITTEN = (
    (r"^([$€£¥\\]) ?\((.*)\)$", r"(\1\2)"),
    (r"^([$€£¥\\]?[\d.,]*\d) ?(?:-|[°o] ?[SWsw])$", r"-\1"),
    (r"^([\d.,]*\d) ?[°o] ?[NEne]$", r"\1"),
)
MULTIPLES = {"k": 1e3, "K": 1e3, "M": 1e6, "MM": 1e6, "mn": 1e6, "B": 1e9, "bn": 1e9, "T": 1e12}
MULTIPLES |= {"千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "億": 1e8, "兆": 1e12}
MYRIADS = re.compile(r"([\d,.]+)(兆|億|千万|百万|万|千|)")
DURATION = re.compile(r"(-?)(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)")
NUMBER = {decimal: re.compile(pattern, re.ASCII) for decimal, pattern in WRITTEN.items()}
SYMBOLS = ("", "%", "€", "$", "£", "円")
CLOCK = "mm:ss"
YEN = ("¥", "\\", "円")
LIST = re.compile(r"\d{1,2}(, ?\d{1,2}){2,}")
AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def is_number(cell: str, decimals: Iterable[str] = ".,") -> bool:
    text = tidy(cell)
    for pattern, replacement in () if text[-1:].isdigit() else REWRITTEN:
        text = re.sub(pattern, replacement, text)
    return any(
        (found := NUMBER[mark].match(text)) and magnitude(found["unit"] or "")[1] in SYMBOLS for mark in decimals
    )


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
    if 2 * pc.sum(pc.match_substring_regex(texts, f"^{DURATION.pattern}$"), min_count=0).as_py() > len(texts):
        return _durations(texts.to_pylist())
    for pattern, replacement in REWRITTEN:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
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

    unit, written = commonest(units, *SYMBOLS), pc.unique(units.drop_null()).to_pylist()
    base = magnitude(unit)[1]
    # Where the column mixes multiples of one unit, as in $556K and $1.47M, all are brought to that unit.
    multiples = {each: magnitude(each)[0] for each in written if magnitude(each)[1] in (base, *SYMBOLS)}
    if len(set(multiples.values())) > 1 and max(multiples.values()) > 1:
        factors = np.array([*multiples.values(), np.nan])
        values = values * factors[pc.index_in(units, pa.array(list(multiples), units.type)).fill_null(-1).to_numpy()]
        unit, accepted = base, list(multiples)
    else:
        accepted = [unit, *SYMBOLS]
    valid = among(units, *accepted) & (among(sign, "(") == among(close, ")"))
    negative = among(sign, "-", "−", "–", "▲", "△", "(") | among(minus, "-")
    values = np.where(valid, np.where(negative, -values, values), np.nan)
    for at in np.flatnonzero(pc.match_substring_regex(texts, r"^[\d,.]+[兆億万]\d").to_numpy(zero_copy_only=False)):
        values[at] = _myriads(texts[at].as_py()) / magnitude(unit)[0]
    return values, unit or magnitude(commonest(units, ""))[1] or commonest(currency, "")


def magnitude(unit: str) -> tuple[float, str]:
    """万円 is 10,000 of 円, and K is 1,000 of nothing."""
    size = next((size for size in (2, 1) if unit[:size] in MULTIPLES and (not unit.isascii() or len(unit) == size)), 0)
    return MULTIPLES.get(unit[:size], 1), unit[size:]


def _myriads(text: str) -> float:
    """As in 1億2,000万円."""
    try:
        return sum(float(part.replace(",", "")) * MULTIPLES.get(size, 1) for part, size in MYRIADS.findall(text))
    except ValueError:
        return np.nan


def _durations(texts: list[str]) -> tuple[Floats, str]:
    """In the unit of the second field from the right, so that both 12:30 and 0:12:30 are 12.5."""
    found = [DURATION.fullmatch(text) for text in texts]
    return np.array(
        [
            (-1 if each[1] else 1) * (60 * float(each[2] or 0) + float(each[3]) + float(each[4]) / 60)
            if each
            else np.nan
            for each in found
        ]
    ), CLOCK


def same_unit(first: str, second: str) -> bool:
    """Apart from any multiple. One that is only a multiple, as in $5K, may be of anything."""
    bases = {magnitude(unit)[1] for unit in (first, second)} - {""}
    return len({"¥" if unit in YEN else unit.casefold() for unit in bases}) <= 1
