"""What the commands print: results to standard output, and progress to standard error."""

import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console

from engines.core.progress import Tick, silent
from wizard.analysis.walk import Walk
from wizard.cli.text_blocks import TextBlock, renderable
from wizard.locales import Language, printable, say
from wizard.report.blocks import Block, Bullets, Paragraph, Sizes

SCREEN_LINES = 23  # and one for the prompt
QUIET_SECONDS = 2.0


def print_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if isinstance(block, TextBlock):
            _console().print(renderable(block), "")


def print_summary(blocks: Sequence[Block], notices: list[str], saved: str, language: Language) -> None:
    """The answer, each cluster's name and size, and as many notices as fit one screen. Unsaved, it is all printed."""
    console, shown = _console(), list[TextBlock]()

    def height(*parts: TextBlock) -> int:
        return sum(len(console.render_lines(renderable(part), pad=False)) for part in parts)

    def listed(lines: list[str], more: str, room: int) -> Bullets:
        for count in range(len(lines), -1, -1):
            rest = [say(more, language, count=len(lines) - count, k=len(lines))] * (count < len(lines))
            found = Bullets("", list(map(Paragraph, [*lines[:count], *rest])))
            if not saved or (count <= room and height(found) <= room):
                break
        return found

    room = SCREEN_LINES - height(Paragraph(saved)) - 2
    for block in blocks:
        if isinstance(block, Sizes):
            lines = [f"{name} — {size}" for name, size in zip(block.clusters, block.texts, strict=True)]
            shown.append(listed(lines, "cli.more_clusters", room - height(*shown) - 1))
            break
        shown += [block] if isinstance(block, TextBlock) else []
    shown += [listed(notices, "cli.more_notes", room - height(*shown))] * bool(notices)
    with console.capture() as printed:
        for at, block in enumerate(shown):
            console.print(*[""] * bool(at), renderable(block))
    print(*(line.rstrip(" ") for line in printed.get().splitlines()), *[saved] * bool(saved), sep="\n")


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else 200, highlight=False)


def print_json(content: Any) -> None:
    utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    print(json.dumps(content, ensure_ascii=not utf8, indent=2, allow_nan=False))


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def announce(title: str) -> Tick:
    """Name a step, and give a tick that reports on it if it takes long."""
    tell(printable(title))
    last = time.monotonic()

    def tick(done: float) -> None:
        nonlocal last
        if time.monotonic() - last > QUIET_SECONDS:
            last = time.monotonic()
            tell(f"  {done:.0%}")

    return tick


def announce_step(walk: Walk, language: Language) -> Tick:
    node = walk.node
    if not node.do:
        return silent
    k = walk.state.search.k if node.do == "fit" and walk.state.candidates.search else None
    return announce(getattr(node.text, language) + (f" (k = {k})" if k else ""))
