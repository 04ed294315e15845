"""From a figure's block to the bytes of its two files."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import matplotlib.style

from wizard.locales import Language, say
from wizard.report import blocks
from wizard.report.figures import by_row, plots
from wizard.report.figures.flowchart import flowchart
from wizard.report.figures.lettering import SIZE, families
from wizard.report.figures.sheet import GREY, INK, Sheet
from wizard.report.flowmap import FlowMap

DPI = 150
MOST_PIXELS = 6_000  # along one side
STYLE: dict[str, Any] = {
    "font.size": SIZE,
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # or labels come out wider than they were measured
    "text.color": INK,
    "svg.fonttype": "path",
    "svg.hashsalt": "cluster-wizard",  # the same run gives the same file
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titley": 1.0,  # or every draw measures all the labels to place a title that is not there
    "axes.axisbelow": True,
    "axes.formatter.limits": (-4, 7),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
}


@dataclass(frozen=True)
class Picture:
    svg: bytes
    png: bytes


def styled() -> AbstractContextManager[None]:
    # "default" sets aside the user's matplotlibrc, which might ask for TeX or a dark background.
    return matplotlib.style.context(["default", {**STYLE, "font.family": families()[0]}])


def draw(subject: blocks.Figure | FlowMap, language: Language) -> Picture:
    with styled():
        sheet, svg, png = sheet_of(subject, language), BytesIO(), BytesIO()
        sheet.figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        dpi = min(DPI, 72 * MOST_PIXELS / max(sheet.width, sheet.height))
        sheet.figure.savefig(png, format="png", dpi=dpi, metadata={"Software": None}, pil_kwargs={"compress_level": 1})
    return Picture(svg.getvalue(), png.getvalue())


def sheet_of(subject: blocks.Figure | FlowMap, language: Language) -> Sheet:
    match subject:
        case blocks.Sizes():
            return plots.sizes(subject)
        case blocks.Curve():
            return plots.curve(subject)
        case blocks.Scatter():
            return plots.scatter(subject)
        case blocks.Histograms():
            return plots.histograms(subject)
        case blocks.Profile():
            return by_row.profile(subject)
        case blocks.Heatmap():
            return by_row.heatmap(subject)
        case blocks.Dendrogram():
            return by_row.dendrogram(subject, say("report.cut_line", language))
    taken, not_taken, back = (say(f"report.{key}", language) for key in ("taken", "not_taken", "leads_back"))
    return flowchart(subject, (taken, not_taken, back))
