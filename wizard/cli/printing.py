"""What the commands print: results to standard output, and progress to standard error."""

import json
import sys
import time
from collections.abc import Iterable
from typing import Any

from rich.console import Console

from engines.core.progress import Tick, silent
from wizard.analysis.walk import Walk
from wizard.locales import Language, printable
from wizard.report.blocks import Block
from wizard.tui.text_blocks import TextBlock, renderable

QUIET_SECONDS = 2.0


def print_blocks(blocks: Iterable[Block]) -> None:
    console = Console(width=None if sys.stdout.isatty() else 200, highlight=False)
    for block in blocks:
        if isinstance(block, TextBlock):
            console.print(renderable(block), "")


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
