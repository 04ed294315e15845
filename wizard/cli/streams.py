"""Standard output and error that take any text, whatever their code page."""

import codecs
import os
import sys

STAND_INS = {"–": "-", "—": "-", "•": "*", "✓": "+", "✗": "x", "²": "^2", "≥": ">="}  # for the signs of our own text


def prepare_streams() -> None:
    codecs.register_error("legible", _legible)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed before the program started
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123 (open until the end)
        if hasattr(stream := getattr(sys, name), "reconfigure"):
            stream.reconfigure(errors="legible")


def _legible(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(STAND_INS.get(each) or ascii(each)[1:-1] for each in lacking), error.end
