"""report.html: one file that needs no network and no scripts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from math import ceil, isfinite
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup
from rich.cells import cell_len

from engines.core.progress import Tick, silent
from wizard.locales import Language, printable, say
from wizard.report.blocks import APPENDIX, COLOURS, MARKS, SHADE_MARKS, Figure, FlowMap, Profile, Section
from wizard.report.tables import least_width, pieces

if TYPE_CHECKING:
    from jinja2 import Template

PHONE_CELLS = 42
PLAIN_REACH = 1.0  # standard deviations: the profile plot is at least this wide


@dataclass(frozen=True)
class Drawn:
    """A figure in its place among a section's blocks."""

    title: str
    number: int
    svg: bytes
    source: Figure | FlowMap  # those that a client reads first are set as text and boxes, which fit any width


@dataclass(frozen=True)
class Part:
    """A section whose figures have been drawn."""

    section: Section
    blocks: Sequence[object]


@cache
def template() -> "Template":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # only where the page is made

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(value),
    )
    return environment.get_template("report.html")


def report_html(name: str, version: str, parts: Sequence[Part], language: Language, tick: Tick = silent) -> str:
    """`name` is the table's."""
    tick(0)
    return template().render(
        language=language,
        name=name,
        version=version,
        parts=parts,
        say=partial(_say, language),
        kind=lambda block: type(block).__name__,
        appendix=APPENDIX,
        marks=MARKS,
        inline=_inline,
        pieces=pieces,
        shade_marks=SHADE_MARKS,
        colour=lambda cluster: COLOURS[cluster % len(COLOURS)],
        dots=_dots,
        stacked=lambda table: sum(least_width(table, j) for j in range(len(table.header))) > PHONE_CELLS,
        brief=lambda heading: re.sub(r"^(\d+): .*?( \([A-Z]\))?$", r"\1\2", heading),
        cell_len=cell_len,
    )


def _say(language: Language, key: str, /, **values: object) -> str:
    return say(f"report.{key}", language, **values)


def _inline(figure: Drawn) -> Markup:
    """A figure's SVG with ids of its own. One that is taller than a page becomes a strip for each page."""
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"', "", figure.svg.decode()).replace("xlink:href", "href")
    svg = svg.replace(' id="', f' id="f{figure.number}-').replace('href="#', f'href="#f{figure.number}-')
    tall = re.fullmatch(r'<svg [^>]*viewBox="0 0 (\S+) [^>]*data-pages="([^"]+)">(.*)</svg>\s*', svg, re.DOTALL)
    if not tall:
        return Markup(svg)
    width, edges, drawing = tall.groups()
    strips: list[str] = []
    for top, foot in pairwise(map(float, edges.split())):
        content = f'<use href="#f{figure.number}"/>' if strips else f'<g id="f{figure.number}">{drawing}</g>'
        strips.append(f'<svg viewBox="0 {top:g} {width} {foot - top:g}">{content}</svg>')
    return Markup("".join(strips))


def _dots(block: Profile) -> tuple[list[tuple[float, float]], list[list[tuple[int, float, int]]]]:
    """Each tick's value and place in percent; and for each variable, each cluster's place and the line it stands on."""
    known = [mean for means in block.means for mean in means if isfinite(mean)]
    reach = ceil(2 * max([PLAIN_REACH, *map(abs, known)])) / 2
    rows = []
    for means in zip(*block.means, strict=True):
        row: list[tuple[int, float, int]] = []
        for mean, c in sorted((mean, c) for c, mean in enumerate(means) if isfinite(mean)):
            place = 50 + 50 * mean / reach
            taken = {line for _, other, line in row if place - other < 5}
            row.append((c, round(place, 1), min(set(range(len(row) + 1)) - taken)))
        rows.append(row)
    return [(reach * step, 50 + 50 * step) for step in (-1, -0.5, 0, 0.5, 1)], rows
