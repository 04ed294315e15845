"""Two of the results that were tried, side by side."""

from typing import ClassVar

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType

from wizard.analysis.walk import Trail
from wizard.report.views import tries
from wizard.report.views.writer import writer_for
from wizard.tui.dialogs import Pick
from wizard.tui.lines import beside
from wizard.tui.look import Look
from wizard.tui.page import page
from wizard.tui.screens.reading import Reading
from wizard.tui.widgets.menu import Entry

GUTTER = 3


class Comparison(Reading):
    """Closes with the side, 0 or 1, that the user keeps."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "keep(0)", "key_keep_a"),
        Binding("b", "keep(1)", "key_keep_b"),
    ]

    def __init__(self, first: Trail, second: Trail) -> None:
        super().__init__("tries_title", self._page)
        self._trails, self._states = (first, second), (first[-1].after, second[-1].after)

    def _page(self, width: int, height: int, look: Look) -> list[Text]:
        half, sides = (width - GUTTER) // 2, []
        for letter, trail in zip("AB", self._trails, strict=True):
            blocks = list(tries.described(trail, writer_for(trail[-1].after, look.language)))
            sides.append([Text(letter, f"bold {look.ink.accent}"), *page(blocks, half, height, look)])
        moves = list(tries.moves(*self._states, writer_for(self._states[0], look.language)))
        return [*page(moves, width, height, look), Text(), *beside(sides, (half, half), GUTTER)]

    def action_keep(self, side: int) -> None:
        self.close(side)


async def choose_try(app: App[None], trails: list[Trail], present: Trail | None) -> Trail | None:
    """Compare two of them; with more than two, first ask which. Gives the one to keep, if the user names one."""

    def entries(look: Look) -> list[Entry]:
        found = []
        for at, trail in enumerate(trails):
            line = tries.in_one_line(trail, writer_for(trail[-1].after, look.language))
            label = look("try_present" if trail is present else "try_number", number=at + 1)
            found.append(Entry(str(at), label, line, "A" * (at in picked), blocked=at in picked))
        return found

    picked = [0, 1] if len(trails) == 2 else []
    while len(picked) < 2:
        start = str(next((at for at, trail in enumerate(trails) if picked and trail is present), 0))
        if (
            at := await app.push_screen_wait(Pick("tries_second" if picked else "tries_first", entries, start))
        ) is None:
            return None
        picked.append(int(at))
    side = await app.push_screen_wait(Comparison(*(trails[at] for at in picked)))
    return None if side is None else trails[picked[side]]
