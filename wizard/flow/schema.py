"""What a flow file is made of. Nothing in it is ever evaluated as code."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, get_args

from msgspec import Struct, field

from wizard.locales import PLACEHOLDER, Language, Message

FORMAT = 3
Trust = Literal["solid", "tentative", "weak"]
Kind = Literal["check", "rules", "ask", "do", "end"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Charts = str | tuple[str, ...]
LookUp = Callable[[str], Any]

COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
CONDITION = re.compile(
    r"""\s*(?P<left>[a-z_]\w*)\s*(?P<sign>[<>=!]=|[<>])\s*"""
    r"""(?:(?P<number>-?\d+(?:\.\d+)?(?:e-?\d+)?)|'(?P<word>[^']*)'|(?P<name>[a-z_]\w*))\s*""",
    re.ASCII,
)
CONSTANTS = {"true": True, "false": False, "null": None}


class Wording(Message):
    """A text of the flow file with its placeholders' values, as they stood when the node was reached."""

    def __init__(self, templates: "Text", values: Mapping[str, Any]) -> None:
        super().__init__(templates.en, **values)
        self.templates = templates

    def template(self, language: Language) -> str:
        return getattr(self.templates, language)


class Text(Struct, frozen=True, forbid_unknown_fields=True):
    en: str = ""
    ja: str = ""

    def names(self) -> set[str]:
        return {name for name, _ in PLACEHOLDER.findall(self.en + "\n" + self.ja)}

    def filled(self, look_up: LookUp) -> Wording:
        return Wording(self, {name: look_up(name) for name in self.names()})


@dataclass(frozen=True)
class Test:
    """A condition with the values that it compared."""

    condition: "Condition"
    left: Any
    right: Any
    held: bool


@dataclass(frozen=True)
class Condition:
    """One comparison of a fact or setting with another, or with a literal."""

    left: str
    sign: str
    right: str | None
    literal: Any = None

    def test(self, look_up: LookUp) -> Test:
        left, right = look_up(self.left), look_up(self.right) if self.right else self.literal
        # What has not been measured is neither above nor below anything.
        ordered = all(isinstance(side, int | float) for side in (left, right))
        held = (ordered or self.sign in ("==", "!=")) and bool(COMPARISONS[self.sign](left, right))
        return Test(self, left, right, held)


@lru_cache(maxsize=1024)
def parse_condition(source: str) -> Condition | None:
    found = CONDITION.fullmatch(source) if len(source) <= 200 else None
    if not found:
        return None
    left, sign, number, word, name = found.groups()
    if name and name not in CONSTANTS:
        return Condition(left, sign, name)
    literal = CONSTANTS[name] if name else word if number is None else float(number)
    return Condition(left, sign, None, int(number) if number and number.lstrip("-").isdigit() else literal)


class Guarded(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    condition: str | None = field(name="if", default=None)

    def test(self, look_up: LookUp) -> Test | None:
        parsed = parse_condition(self.condition) if self.condition else None
        return parsed.test(look_up) if parsed else None

    def holds(self, look_up: LookUp) -> bool:
        test = self.test(look_up)
        return test is None or test.held


class Case(Guarded, frozen=True, kw_only=True):
    """One case of a rule. With `trust`, its text is a reason for the verdict; with `notice`, a notice; and with
    `closing`, one of the sentences that end the verdict.
    """

    text: Text | None = None
    trust: Trust | None = None
    notice: bool = False
    closing: bool = False

    @property
    def is_remark(self) -> bool:
        return bool(self.trust or self.notice or self.closing)


class Branch(Case, frozen=True):
    """An edge out of a check."""

    to: str
    more: bool = False  # a side line, which the map shows only once it is taken


class Need(Guarded, frozen=True):
    otherwise: Text


class Advice(Guarded, frozen=True):
    """A recommendation. Without `answer`, it is the value of the setting that the question is named after."""

    because: Text
    answer: str | None = None


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    to: str
    text: Text
    means: Text | None = None
    chart: str | None = None
    needs: tuple[Need, ...] = ()
    more: bool = False  # shown only under "more options"
    detour: bool = False  # not a value of the question's setting
    changes: dict[str, str] = field(name="set", default={})  # settings that choosing it sets


class Node(Struct, frozen=True, forbid_unknown_fields=True):
    text: Text = Text()
    about: Text | None = None
    chart: Charts | dict[str, Charts] = ()  # a mapping gives the boxes for each method
    show: str | None = None
    check: tuple[Branch, ...] | None = None
    rules: dict[str, tuple[Case, ...]] | None = None
    ask: str | None = None
    do: str | None = None
    end: Literal["done", "refused"] | None = None
    to: str | None = None
    options: dict[str, Option] = {}
    recommend: tuple[Advice, ...] = ()
    asked_if: Guarded | None = field(name="only", default=None)  # otherwise the recommendation is taken unasked
    fields: tuple[str, ...] = ()
    changes: dict[str, str] = field(name="set", default={})  # settings that a step sets before it runs
    optional: bool = False  # a step that the user may skip

    @property
    def kind(self) -> Kind:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @property
    def charts(self) -> tuple[str, ...]:
        """The flowchart's own ids for this node and its options."""
        own = [chart for charts in self.own_charts().values() for chart in charts]
        return tuple(dict.fromkeys([*own, *(option.chart for option in self.options.values() if option.chart)]))

    def own_charts(self) -> dict[str | None, tuple[str, ...]]:
        """Its boxes by method, or under None if they are the same for every method."""
        given: Mapping[Any, Charts] = self.chart if isinstance(self.chart, dict) else {None: self.chart}
        return {key: (charts,) if isinstance(charts, str) else charts for key, charts in given.items() if charts}

    def cases(self) -> list[Case]:
        return [*(self.check or ()), *(case for rule in (self.rules or {}).values() for case in rule)]

    def edges(self) -> Iterator[tuple[str, str]]:
        """The label (a condition, an option or nothing) and the target of each way out."""
        yield from ((branch.condition or "", branch.to) for branch in self.check or ())
        yield from ((name, option.to) for name, option in self.options.items())
        if self.to is not None:
            yield "", self.to


@dataclass(frozen=True)
class Remark:
    """What a check or a rule said of the result: a reason for the verdict, a notice, or a closing sentence."""

    node: str
    text: Message
    trust: Trust | None
    notice: bool
    closing: bool = False
