"""The errors that callers are meant to catch."""

from typing import Any

from wizard.locales import Message


class WizardError(Exception):
    """A mistake the user can fix. Its message says what happened and what to try."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.message = Message(key, **values)

    def __str__(self) -> str:
        return self.message.text("en")


class Cancelled(Exception):
    """Raised from a progress callback to stop the running step, which then changes nothing."""
