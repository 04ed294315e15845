"""The report's figures. matplotlib is loaded only by the process that draws them."""

import string
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from engines.core.progress import Tick, silent
from wizard.locales import Language
from wizard.report.blocks import Figure, FlowMap, Sizes


def files(subjects: Sequence[Figure | FlowMap], language: Language, tick: Tick = silent) -> list[tuple[bytes, bytes]]:
    """Each one's SVG and PNG."""
    from wizard.report.figures.drawing import png, raster, sheet_of, svg

    made = []
    with ThreadPoolExecutor(1) as compressing:  # which releases the interpreter lock
        for done, subject in enumerate(subjects):
            tick(done / len(subjects))
            sheet = sheet_of(subject, language)
            made.append((compressing.submit(png, raster(sheet)), svg(sheet)))
    return [(outlines, picture.result()) for picture, outlines in made]


def warm_up() -> None:
    """Load the libraries and the fonts, by drawing something."""
    files([Sizes("", [string.ascii_letters], [1], [string.digits])], "en")
