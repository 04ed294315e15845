"""The errors that callers are meant to catch."""

from collections.abc import Iterable
from typing import Any, Self

from wizard.locales import Language, Message


class WizardError(Exception):
    """A mistake the user can fix. Its message says what happened and what to try."""

    details: tuple[Message, ...] = ()

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def with_details(self, details: Iterable[Message]) -> Self:
        self.details = tuple(details)
        return self

    def text(self, language: Language) -> str:
        return "\n- ".join(message.text(language) for message in (self.message, *self.details))

    def __str__(self) -> str:
        return self.text("en")


class Unwritable(WizardError):
    """A folder that cannot be written, for which the user may name another."""


class Cancelled(Exception):
    """Raised from a progress callback to stop the running step, which then changes nothing."""
