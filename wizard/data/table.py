"""A table as it was read: its cells unchanged, and what is needed to read it again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wizard.data.cells.marks import fold
from wizard.data.options import ReadOptions
from wizard.errors import WizardError
from wizard.locales import Message

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Declared:
    """What a file says about one column, beyond its name and cells. Codes are spelt as text."""

    description: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    missing: tuple[float | str, ...] = ()
    measure: str = ""
    missing_ranges: tuple[tuple[float, float], ...] = ()  # `missing` lists the codes within them that occur
    alias: str = ""  # a code such as Q3_1, from another row of the header
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` holds text for text files and workbooks ("" where empty), and the source's own types otherwise."""

    name: str
    path: Path | None
    file_digest: str | None
    options: ReadOptions
    cells: pd.DataFrame
    sheets: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()
    codebook: Mapping[str, Declared] = field(default_factory=dict)
    given: ReadOptions = field(default_factory=ReadOptions)  # those of `options` that the user set
    hidden_rows: tuple[int, ...] = ()

    @property
    def sha256(self) -> str:
        """Of the file's bytes, or else of the cells."""
        return self.file_digest or self.cells_digest

    @cached_property
    def cells_digest(self) -> str:
        from wizard.data.cells.series import cells_digest

        return cells_digest(self.cells)

    @property
    def n_rows(self) -> int:
        return len(self.cells)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.cells.columns)

    def find(self, *names: str) -> str | None:
        """The column with one of these names or aliases, or the only one that differs in case, width or spacing."""
        if exact := next((name for name in names if name in self.cells), None):
            return exact
        alike = {column for name in names if name for column in self._spellings.get(fold(name), ())}
        return alike.pop() if len(alike) == 1 else None

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for spelling, name in (
            *((name, name) for name in self.names),
            *((d.alias, n) for n, d in self.codebook.items()),
        ):
            found.setdefault(fold(spelling), []).append(name)
        return found


@dataclass(frozen=True)
class Preview:
    """The top of a file: `rows[0]` is its row 1. `problem` says why no table can be read with these options."""

    sheets: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    options: ReadOptions
    problem: Message | None = None


@dataclass(frozen=True)
class Contents:
    """What the reader of one format hands back."""

    cells: pd.DataFrame
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()
    codebook: Mapping[str, Declared] = field(default_factory=dict)
    hidden_rows: tuple[int, ...] = ()


def unique_names(headings: Iterable[str]) -> tuple[list[str], tuple[Message, ...]]:
    """Name the unnamed columns by position and number the repeats, leaving every other name as it is."""
    given = list(headings)
    taken, last = set(given), dict[str, int]()
    names, repeated = [], []
    for position, heading in enumerate(given, 1):
        name = stem = heading or f"column_{position}"
        if stem in last or (not heading and stem in taken):
            while name in taken:
                last[stem] = last.get(stem, 1) + 1
                name = f"{stem} ({last[stem]})"
            repeated.append(stem)
        last.setdefault(stem, 1)
        taken.add(name)
        names.append(name)
    if not repeated:
        return names, ()
    return names, (Message("reading.repeated_names", names=some(dict.fromkeys(repeated))),)


def some(items: Iterable[object], most: int = 5) -> list[object]:
    """The first few, for a message."""
    listed = list(items)
    return listed if len(listed) <= most else [*listed[:most], "…"]


def unknown_column(name: str, names: Iterable[str]) -> WizardError:
    folded = {other.casefold(): other for other in names}
    if close := get_close_matches(name.casefold(), folded):
        return WizardError("variables.unknown_close", name=name, close=[folded[match] for match in close])
    return WizardError("variables.unknown", name=name, names=some(folded.values(), 12))
