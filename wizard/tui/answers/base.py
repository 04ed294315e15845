"""What the answer widgets share."""

from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message

from wizard.analysis.state import State
from wizard.flow.prompt import Prompt
from wizard.tui.lines import hang, wrap
from wizard.tui.look import Look, Worded
from wizard.tui.widgets.text import Prose

ACCEPT = Binding("enter", "accept", "key_accept", key_display="Enter", priority=True)
STAR = "★"


class Answer(Vertical, Worded):
    """Starts from `earlier`, the answer that was taken back to come here, or else from the recommendation."""

    FILLS_SCREEN: ClassVar[bool] = False

    class Given(Message):
        def __init__(self, value: Any) -> None:
            super().__init__()
            self.value = value

    class Tried(Message):
        """The state that the answer as it stands would give, for the evidence to follow."""

        def __init__(self, state: State) -> None:
            super().__init__()
            self.state = state

    def __init__(self, prompt: Prompt, state: State, earlier: Any = None) -> None:
        super().__init__()
        self.prompt, self.offer, self.state = prompt, prompt.offer, state
        self.start = self.offer.recommended if earlier is None else earlier

    def preamble(self) -> Prose:
        def draw(width: int, look: Look) -> list[Text]:
            about = wrap(self.prompt.about.text(look.language), width) if self.prompt.about else []
            star = Text.assemble((f"{STAR} ", f"bold {look.ink.good}"))
            return about + hang(star, wrap(self.advice(look), width - 2, look.ink.good))

        return Prose(draw, classes="preamble")

    def advice(self, look: Look) -> str:
        return self.offer.reason.text(look.language)

    def value(self) -> Any:
        raise NotImplementedError

    def action_accept(self) -> None:
        self.post_message(self.Given(self.value()))
