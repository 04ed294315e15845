"""From a figure's block to a sheet of outlines, and from that to SVG and PNG."""

from functools import lru_cache
from io import BytesIO
from math import ceil

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from wizard.locales import Language, say
from wizard.report import blocks
from wizard.report.blocks import FlowMap
from wizard.report.figures import by_row, plots
from wizard.report.figures.flowchart import flowchart
from wizard.report.figures.sheet import Label, Shape, Sheet

DPI = 150
TALLEST = 690.0  # points: what fits on A4 under a heading and a caption
MOST_PIXELS = 6_000  # along one side
COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C", Path.CLOSEPOLY: "z"}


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


def svg(sheet: Sheet) -> bytes:
    """Text is outlines, so it needs no font, and none of a user's text is in the markup."""
    stamps, body = dict[str, Path](), []
    for at, item in enumerate(sheet.items):
        if isinstance(item, Label):
            inked = [(glyph, x) for glyph, x in item.glyphs if len(glyph.outline)]
            stamps |= {glyph.name: glyph.outline for glyph, _ in inked}
            uses = "".join(f'<use xlink:href="#{glyph.name}" x="{x:.0f}"/>' for glyph, x in inked)
            matrix = " ".join(f"{value:.5g}" for value in _placing(item).to_values())
            body.append(f'<g transform="matrix({matrix})" fill="{item.colour}">{uses}</g>')
        elif item.at is None:
            body.append(f'<path d="{_commands(item.path)}" {_paint(item)}/>')
        else:
            stamps[f"m{at}"] = item.path
            uses = "".join(f'<use xlink:href="#m{at}" x="{x:.1f}" y="{y:.1f}"/>' for x, y in item.at.tolist())
            body.append(f"<g {_paint(item)}>{uses}</g>")
    size = f'width="{sheet.width:g}pt" height="{sheet.height:g}pt" viewBox="0 0 {sheet.width:g} {sheet.height:g}"'
    if len(edges := _page_edges(sheet)) > 2:
        size += f' data-pages="{" ".join(f"{edge:g}" for edge in edges)}"'
    defined = "".join(f'<path id="{name}" d="{_commands(path)}"/>' for name, path in stamps.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>'
        f'<defs>{defined}</defs><rect width="100%" height="100%" fill="#fff"/>{"".join(body)}</svg>\n'
    ).encode()


def _page_edges(sheet: Sheet) -> list[float]:
    """The top, the foot, and between them where to cut a sheet that is too tall to print: between lines of text."""
    boxes = [item.box for item in sheet.items if isinstance(item, Label)]
    tops = sorted({top for _, top, _, _ in boxes})
    edges = [0.0]
    while (left := sheet.height - edges[-1]) > TALLEST:
        even = edges[-1] + left / ceil(left / TALLEST)
        near = (y for y in reversed(tops) if even - TALLEST / 10 < y <= even)
        edges.append(next((y for y in near if not any(top < y < foot for _, top, _, foot in boxes)), even))
    return [*edges, sheet.height]


def raster(sheet: Sheet) -> Image.Image:
    dpi = min(DPI, 72 * MOST_PIXELS / max(sheet.width, sheet.height))
    renderer = RendererAgg(round(sheet.width * dpi / 72), round(sheet.height * dpi / 72), dpi)
    np.asarray(renderer.buffer_rgba())[:] = 255
    scale = Affine2D().scale(dpi / 72, -dpi / 72)
    page = scale + Affine2D().translate(0, renderer.height)
    for item in sheet.items:
        context = renderer.new_gc()
        context.set_snap(False)
        if isinstance(item, Label):
            context.set_linewidth(0)
            if inked := [(glyph.outline, x) for glyph, x in item.glyphs if len(glyph.outline)]:
                vertices = np.concatenate([outline.vertices + np.array([x, 0]) for outline, x in inked])
                path = Path(vertices, np.concatenate([outline.codes for outline, _ in inked]))
                renderer.draw_path(context, path, _placing(item) + page, to_rgb(item.colour))
            continue
        context.set_linewidth(item.pen.width if item.pen else 0)
        context.set_alpha(item.alpha)
        if item.pen:
            context.set_foreground(item.pen.colour)
            context.set_dashes(0, item.pen.dashes or None)
        fill = (*to_rgb(item.fill), item.alpha) if item.fill else None
        if item.at is None:
            renderer.draw_path(context, item.path, page, fill)
        else:
            renderer.draw_markers(context, item.path, scale, Path(item.at), page, fill)
    return Image.frombytes(
        "RGB", (round(renderer.width), round(renderer.height)), renderer.buffer_rgba(), "raw", "RGBX"
    )


def png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "png", compress_level=1, dpi=(DPI, DPI))
    return file.getvalue()


def _placing(label: Label) -> Affine2D:
    size = label.size / 100
    along, turned = (size, 0.0) if label.upright else (0.0, -size)
    return Affine2D.from_values(along, turned, turned, -along, label.x, label.y)


def _paint(shape: Shape) -> str:
    pen, parts = shape.pen, [f'fill="{shape.fill or "none"}"']
    if pen:
        parts.append(f'stroke="{pen.colour}" stroke-width="{pen.width:g}"')
        parts += [f'stroke-dasharray="{" ".join(map(str, pen.dashes))}"'] * bool(pen.dashes)
    return " ".join(parts + [f'fill-opacity="{shape.alpha:g}" stroke-opacity="{shape.alpha:g}"'] * (shape.alpha < 1))


@lru_cache(maxsize=2048)
def _commands(path: Path) -> str:
    codes = [Path.MOVETO] + [Path.LINETO] * len(path) if path.codes is None else np.asarray(path.codes).tolist()
    parts, last = [], None
    for code, (x, y) in zip(codes, np.asarray(path.vertices).round(1).tolist(), strict=False):
        command = COMMANDS[code] if code != last or code == Path.MOVETO else " "
        parts.append("z" if code == Path.CLOSEPOLY else f"{command}{x:g} {y:g}")
        last = code
    return "".join(parts)
