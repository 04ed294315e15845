"""Drive the real app by keys, and draw its screen into docs/images. Run: python docs/make_screenshots.py

Textual's own export is an SVG that fetches a font and misplaces wide characters, so the cells are drawn here, with the
fonts that matplotlib brings.
"""

import asyncio
import contextlib
import os
import subprocess
import tempfile
import threading
from functools import cache
from pathlib import Path

import matplotlib_fontja
from matplotlib.font_manager import findfont, get_font
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from textual.pilot import Pilot

from wizard.cli import main as cli
from wizard.tui.app import WizardApp
from wizard.tui.jobs import THREAD_NAME
from wizard.tui.launch import Launch

IMAGES = Path(__file__).resolve().parent / "images"
POINTS, CELL_WIDTH, CELL_HEIGHT, MARGIN = 20, 12, 24, 12
SCENES = {
    "classes": (Launch("en", demo="survey"), (120, 36), ["enter"] * 4),
    "tree": (Launch("en", demo="towns"), (120, 36), ["enter"] * 4),
    "flowchart": (Launch("en", demo="customers"), (120, 36), ["enter"] * 4 + ["m"]),
    "crosstab-ja": (Launch("ja", demo="survey"), (120, 36), ["d"] + ["enter"] * 5 + ["right"]),
}


@cache
def font_for(character: str, bold: bool) -> ImageFont.FreeTypeFont:
    weight = ":bold" * bold
    paths = [findfont(f"DejaVu Sans Mono{weight}"), findfont("DejaVu Sans"), matplotlib_fontja.get_font_ttf_path()]
    path = next((path for path in paths if get_font(path).get_char_index(ord(character))), paths[0])
    return ImageFont.truetype(path, POINTS + 2 * (cell_len(character) == 2))


def picture(app: WizardApp) -> Image.Image:
    size = (app.size.width * CELL_WIDTH + 2 * MARGIN, app.size.height * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, app.look.ink.ground)
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        x, y = MARGIN, MARGIN + row * CELL_HEIGHT
        for text, style, _ in strip:
            ink, ground = (colour.get_truecolor().hex if colour else None for colour in (style.color, style.bgcolor))
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            draw.rectangle((x, y, x + cell_len(text) * CELL_WIDTH, y + CELL_HEIGHT - 1), ground)
            for character in text:
                width, font = cell_len(character) * CELL_WIDTH, font_for(character, bool(style.bold))
                draw.text((x + width / 2, y + POINTS - 1), character, ink or app.look.ink.text, font, "ms")
                x += width
    return image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


async def settle(pilot: Pilot[None]) -> None:
    calm = 0
    while calm < 4:
        await pilot.pause(0.05)
        working = getattr(pilot.app.screen, "busy", False) or THREAD_NAME in (t.name for t in threading.enumerate())
        calm = 0 if working else calm + 1


async def shoot(launch: Launch, size: tuple[int, int], keys: list[str]) -> Image.Image:
    app = WizardApp(launch)
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        for key in keys:
            await pilot.press(key)
            await settle(pilot)
        return picture(app)


def shoot_report(path: Path) -> None:
    """The top of an example's report, in Chromium."""
    cli(["run", "--demo", "survey", "--out", "result", "--lang", "en"])
    flags = [
        "headless",
        "hide-scrollbars",
        "disable-background-networking",
        "window-size=960,820",
        f"screenshot={path}",
    ]
    flags += ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    page = Path("result/report.html").resolve().as_uri()
    subprocess.run(["chromium", *(f"--{flag}" for flag in flags), page], check=True, capture_output=True)
    Image.open(path).convert("RGB").quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
            os.environ.update(HOME=home, XDG_STATE_HOME=home, XDG_CACHE_HOME=home)
            asyncio.run(shoot(*scene)).save(IMAGES / f"{name}.png", optimize=True)
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ.update(HOME=home, XDG_STATE_HOME=home, XDG_CACHE_HOME=home)
        shoot_report(IMAGES / "report.png")


if __name__ == "__main__":
    main()
