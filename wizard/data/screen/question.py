"""One thing that would mislead the analysis, as a question with a safe default."""

from dataclasses import dataclass

from wizard.data.transforms import edits as ed
from wizard.locales import Message

ONE_BY_ONE = 3  # more columns than this with the same trouble make one question


@dataclass(frozen=True)
class Concern:
    """`edits` are applied if the user accepts; `accept` is the default. One with no edits only informs."""

    id: str
    question: Message
    edits: tuple[ed.Edit, ...]
    accept: bool


def concern_about(
    kind: str, about: str | None, question: Message, edits: list[ed.Edit], accept: bool = True
) -> Concern:
    return Concern(kind if about is None else f"{kind}:{about}", question, tuple(edits), bool(accept))
