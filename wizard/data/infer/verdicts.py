"""What one column is taken to be, and why."""

from typing import Any

from wizard.data.options import Role, VariableType
from wizard.locales import Message

Verdict = tuple[VariableType, Role, Message]

MANY_LEVELS = 20  # more different codes than this stand for things, not for answers


def taken_as(kind: VariableType, reason: str, role: Role | None = None, **values: Any) -> Verdict:
    return kind, role or ("none" if kind in ("id", "unused") else "define"), Message(f"variables.{reason}", **values)
