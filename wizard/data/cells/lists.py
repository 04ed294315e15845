"""Cells that list the boxes that were ticked: "price, taste", 価格、味 or 1,3,4."""

import re
from collections import Counter
from itertools import pairwise

from wizard.data.cells.column import Column
from wizard.data.cells.marks import NO_ANSWER, fold, tidy
from wizard.data.cells.scales import natural

SEPARATORS = (";", "|", ",", "、", "/")  # in the order tried: an option may hold a later one
JUDGED_CELLS = 3_000
LONGEST = 2_000  # characters; a longer cell is prose
WRITE_IN = 0.02  # an option that a smaller share of the rows has is somebody's own words
COVERED = 0.85  # of all the ticks, by the options
FORMS = 2  # different cells for each option, since ticks combine freely
SEVERAL = 0.15  # of the rows have more than one


def parts(text: str, separator: str) -> list[str]:
    """A separator within brackets belongs to its option."""
    text = tidy(text[:LONGEST].replace("\n", ";"))
    cuts = re.finditer(rf"\([^()]*\)|({re.escape(separator)})", text)
    edges = [-1, *(found.start() for found in cuts if found[1]), len(text)]
    return [part for low, high in pairwise(edges) if (part := text[low + 1 : high].strip())]


def ticked_options(column: Column) -> tuple[str, list[str]] | None:
    """The separator and the options, if the cells are lists of a few recurring ones."""
    if column.texts is None:
        return None
    texts, counts = column.texts.slice(0, JUDGED_CELLS).to_pylist(), column.counts[:JUDGED_CELLS].tolist()
    whole = tidy("".join(text[:LONGEST] for text in texts).replace("\n", ";"))
    for separator in (each for each in SEPARATORS if each in whole):
        cells = [(parts(text, separator), n) for text, n in zip(texts, counts, strict=True) if not is_blank(text)]
        rows, ticks, spelt = sum(n for _, n in cells), Counter[str](), dict[str, str]()
        for found, n in cells:
            ticks.update(dict.fromkeys(map(fold, found), n))
            spelt |= {fold(part): min(part, spelt.get(fold(part), part)) for part in found}
        options = [key for key, n in ticks.items() if n >= max(2, WRITE_IN * rows)]
        # "Osaka, Japan" and dates have the same number of parts each, and "college/bachelor" has few forms.
        free = len({len(found) for found, _ in cells}) > 1 and len(cells) >= FORMS * len(options) > 2 * FORMS
        several = sum(n for found, n in cells if len(found) > 1) >= SEVERAL * rows
        if free and several and sum(ticks[key] for key in options) >= COVERED * ticks.total():
            return separator, [spelt[key] for key in sorted(options, key=natural)]
    return None


def is_blank(text: str) -> bool:
    return bool(NO_ANSWER.fullmatch(fold(text[:LONGEST])))
