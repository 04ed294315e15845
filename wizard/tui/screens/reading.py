"""Dialogs to read, as large as the screen: the help, and any section on its own."""

import re
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from wizard.locales import catalogue
from wizard.tui.dialogs import Dialog
from wizard.tui.lines import beside, hang, wrap
from wizard.tui.look import Look
from wizard.tui.widgets.text import SCROLLING, DrawPage, Sheet

KEYS = {
    "Enter": "enter",
    "↑ ↓": "arrows",
    "← →": "tabs",
    "PgUp PgDn": "scroll",
    "< >": "sideways",
    "e": "enlarge",
    "u  Esc": "undo",
    "b": "decisions",
    "n  F4": "note",
    "c": "branches",
    "m": "chart",
    "s": "skip",
    "Shift+↑ ↓": "select",
    "l  F2": "language",
    "d  F3": "shade",
    "?  F1": "help",
    "q  Ctrl+C": "quit",
}


class Reading(Dialog[int]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll(1)", "key_scroll", key_display="↑↓"),
        Binding("up", "scroll(-1)"),
        *SCROLLING,
        Binding("right", "move(0.5, 0)"),
        Binding("left", "move(-0.5, 0)"),
        Binding("enter", "close"),
    ]

    def __init__(self, title: str, draw: DrawPage) -> None:
        super().__init__(title)
        self.sheet = Sheet(draw)

    def body(self) -> ComposeResult:
        yield self.sheet

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move" or self.sheet.can_move(*parameters)

    def action_scroll(self, lines: int) -> None:
        self.sheet.scroll_relative(y=lines, animate=False)

    def action_move(self, across: float, down: float) -> None:
        self.sheet.move(across, down)


class Help(Reading):
    """Each entry of the glossary reads `name; other spellings | meaning`."""

    def __init__(self, on_screen: str) -> None:
        super().__init__("help_title", self._page)
        self._on_screen, self._sought = on_screen, ""
        self._box = Input(compact=True)

    def body(self) -> ComposeResult:
        yield self._box
        yield self.sheet

    def reword(self) -> None:
        super().reword()
        self._box.placeholder = self.look("help_search")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._sought = event.value.strip().casefold()
        self.sheet.scroll_home(animate=False)
        self.sheet.reword()

    def on_input_submitted(self) -> None:
        if not self._sought:
            self.close(None)

    def _page(self, width: int, height: int, look: Look) -> list[Text]:
        glossary = catalogue(look.language, "glossary")
        both = {key: [catalogue(language, "glossary")[key] for language in ("en", "ja")] for key in glossary}
        names = {key: [n for entry in both[key] for n in entry.partition(" | ")[0].split("; ")] for key in glossary}

        def terms(title: str, keys: list[str]) -> list[Text]:
            lines = [Text.assemble((look(title), f"bold {look.ink.accent}"))] if keys else []
            for key in keys:
                spellings, _, meaning = glossary[key].partition(" | ")
                lines += [*wrap(spellings.split("; ")[0], width, "bold"), *hang(Text("  "), wrap(meaning, width - 2))]
            return lines + [Text()] * bool(keys)

        if sought := self._sought:
            named = [key for key in glossary if any(sought in name.casefold() for name in names[key])]
            others = [key for key in glossary if key not in named and sought in glossary[key].casefold()]
            found = terms("help_found", named + others) + _keys(width, look, sought)
            return found or wrap(look("not_found", text=sought), width)
        places = {key: _place(names[key], self._on_screen) for key in glossary}
        here = sorted((key for key in glossary if places[key] >= 0), key=places.__getitem__)
        rest = [key for key in glossary if key not in here]
        return terms("help_here", here) + _keys(width, look) + terms("help_rest", rest)


def _place(names: list[str], text: str) -> int:
    found = re.search(rf"(?<![a-z])(?:{'|'.join(map(re.escape, names))})(?:e?s)?(?![a-z])", text, re.IGNORECASE)
    return found.start() if found else -1


def _keys(width: int, look: Look, sought: str = "") -> list[Text]:
    lines: list[Text] = []
    for keys, name in KEYS.items():
        if sought in f"{look('help_keys')} {look(f'help_{name}')}".casefold():
            lines += beside([wrap(keys, 10, "bold"), wrap(look(f"help_{name}"), width - 12)], (10, width - 12))
    return [Text.assemble((look("help_keys"), f"bold {look.ink.accent}")), *lines, Text()] if lines else []
