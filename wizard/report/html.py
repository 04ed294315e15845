"""report.html: one file that needs no network and no scripts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from rich.cells import cell_len

from wizard.analysis.walk import Walk
from wizard.locales import Language, printable, say
from wizard.log.records import versions
from wizard.report.blocks import Number, Section, Table

PAGE_CELLS = 140  # the characters that fit across a printed page
MARKS = {"good": "✓", "caution": "△", "bad": "✗"}


@dataclass(frozen=True)
class Drawn:
    """A figure in its place among a section's blocks."""

    title: str
    number: int
    svg: bytes


@dataclass(frozen=True)
class Part:
    """A section whose figures have been drawn."""

    section: Section
    blocks: Sequence[object]


def report_html(walk: Walk, parts: Sequence[Part], language: Language) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(value),
    )
    return environment.get_template("report.html").render(
        language=language,
        name=walk.request.table.name,
        version=versions()["cluster-wizard"],
        parts=parts,
        say=partial(_say, language),
        kind=lambda block: type(block).__name__,
        marks=MARKS,
        inline=_inline,
        pieces=_pieces,
        numeric=_numeric,
        cell_len=cell_len,
    )


def _say(language: Language, key: str, /, **values: object) -> str:
    return say(f"report.{key}", language, **values)


def _inline(figure: Drawn) -> Markup:
    """Users' text is in the SVG only as outlines and as comments, which go. Each figure gets ids of its own."""
    svg = figure.svg.decode()
    svg = re.sub(r"(?s)<!--.*?-->|<style.*?</style>| xmlns(:\w+)?=\"[^\"]*\"", "", svg[svg.index("<svg") :])
    svg = re.sub(r'<g id="[^"]*"', "<g", svg).replace("xlink:href", "href")
    for opening in (' id="', 'href="#', "url(#"):
        svg = svg.replace(opening, f"{opening}f{figure.number}-")
    return Markup(" ".join(svg.split()))


def _numeric(table: Table) -> list[bool]:
    return [any(isinstance(row[j], Number) for row in table.rows) for j in range(len(table.header))]


def _pieces(table: Table) -> Iterator[Table]:
    """Without its empty columns, and in pieces if it is wide, each starting with the columns that name the rows."""
    used = [j for j in range(len(table.header)) if any(row[j] != "" for row in table.rows)]
    needs = [_least_width(table, j) for j in used]
    pieces = [used]
    if sum(needs) > PAGE_CELLS and any(numeric := _numeric(table)):
        naming = min(max(numeric.index(True), 1), 2)
        # An even number, so that an estimate stays beside its interval.
        pair = max(map(sum, pairwise(needs[naming:])), default=1)
        step = 2 * max((PAGE_CELLS - sum(needs[:naming])) // pair, 1)
        pieces = [used[:naming] + used[start : start + step] for start in range(naming, len(used), step)]
    for kept in pieces:
        yield replace(
            table, header=[table.header[j] for j in kept], rows=[[row[j] for j in kept] for row in table.rows]
        )


def _least_width(table: Table, column: int) -> int:
    """Words can be wrapped, and numbers cannot."""
    cells = (row[column] for row in table.rows)
    return 2 + max(7, *(len(cell.text) if isinstance(cell, Number) else min(cell_len(cell), 14) for cell in cells))
