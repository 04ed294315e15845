"""One walk along a flow, shared by every front end."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

import msgspec

from engines.core.processor import steady_rounding
from engines.core.progress import Tick, silent
from wizard.errors import WizardError
from wizard.flow.loading import Flow
from wizard.flow.prompt import Prompt
from wizard.flow.questions import HasSettings, question_for
from wizard.flow.schema import Case, LookUp, Node, Remark, Test
from wizard.flow.settings import parse
from wizard.flow.vocabulary import Evidence
from wizard.locales import Message

MOST_VISITS = 200  # of one node, with no decision of the user's in between
Chooser = Literal["user", "default"]


class Walkable(HasSettings, Protocol):
    """All that the interpreter asks of a state."""

    @property
    def remarks(self) -> tuple[Remark, ...]: ...

    @property
    def result(self) -> object | None:
        """What makes a branch worth keeping when the user goes back."""

    def with_remarks(self, remarks: tuple[Remark, ...]) -> Self: ...


S = TypeVar("S", bound=Walkable)


class Given(msgspec.Struct, frozen=True, omit_defaults=True):
    """An answer known before the question is asked. A `carried` checklist may name items that this table lacks."""

    value: Any
    note: str = ""
    carried: bool = False


Answers = Mapping[str, tuple[Given | None, ...]]
"""For a node, the answer on each visit; None takes the default."""


@dataclass(frozen=True)
class Visit(Generic[S]):
    """One node passed. `prompt`, `value` and `by` belong to questions, and `tests` and `cases` to checks and rules."""

    node: str
    after: S
    to: str | None
    said: Message | None = None  # what the node, or the branch taken, says of this table
    tests: tuple[Test, ...] = ()
    cases: Mapping[str, int | None] = field(default_factory=dict)  # the case that each rule took, from 0
    prompt: Prompt | None = None
    value: Any = None
    by: Chooser = "default"
    asked: bool = False  # false when a setting, or the lack of any other option, gave the answer
    note: str = ""
    skipped: bool = False


@dataclass(frozen=True)
class WentBack:
    decision: int  # counted among the decisions, from 0


@dataclass(frozen=True)
class Noted:
    decision: int
    note: str


Event = Visit | WentBack | Noted


class Walker(Generic[S]):
    """A trail of visits, each holding the frozen state after it.

    Only `advance` is slow, and a step that fails or is cancelled changes nothing. The trail is replaced whole, so a
    screen may read it while another thread advances.
    """

    def __init__(self, flow: Flow, first: S, given_settings: Mapping[str, Any], answers: Answers) -> None:
        self.flow, self.first, self._given_settings, self._answers = flow, first, given_settings, answers
        self.trail: tuple[Visit[S], ...] = ()
        self.branches: list[tuple[Visit[S], ...]] = []  # trails that reached clusters and were then left
        self.listeners: list[Callable[[Event], None]] = []
        self._prompt: tuple[tuple[Visit[S], ...], Prompt] | None = None

    @property
    def state(self) -> S:
        return self.trail[-1].after if self.trail else self.first

    @property
    def node_id(self) -> str:
        """The node to be passed next, or the end that was reached."""
        return self._node_after(self.trail)

    @property
    def node(self) -> Node:
        return self.flow.nodes[self.node_id]

    @property
    def finished(self) -> bool:
        return bool(self.trail) and self.trail[-1].to is None

    @property
    def prompt(self) -> Prompt | None:
        """The question that waits for an answer. None while the walk can advance by itself, and at the end."""
        if self.node.kind != "ask":
            return None
        prompt = self._question()
        return None if self._foregone(prompt) else prompt

    @property
    def decisions(self) -> list[int]:
        """The places in the trail that the user can go back to."""
        return [index for index, visit in enumerate(self.trail) if visit.asked]

    @property
    def unused_answers(self) -> list[str]:
        """The nodes, and the items of checklists, for which an answer was given that this trail never needed."""
        turns: Counter[str] = Counter()
        items = []
        for visit in self.trail:
            given = self._given(visit.node, turns[visit.node])
            turns[visit.node] += 1
            if given and given.carried and isinstance(given.value, dict) and visit.prompt:
                items += [name for name in given.value if name not in visit.value]
        return [node for node, given in self._answers.items() if any(given[turns[node] :])] + items

    def facts(self, state: S) -> LookUp:
        return self.flow.vocabulary.look_up(state, state.settings)

    def advance(self, tick: Tick = silent) -> None:
        """Pass one node that needs no answer."""
        if self.finished or self.prompt:
            raise WizardError("walk.cannot_advance")
        self._stop_endless_loop()
        node, state = self.node, self.state
        if node.check or node.rules is not None:
            self.adopt(self._judged(None))
        elif node.do:
            self.adopt(self._stepped(None, tick))
        elif foregone := node.ask and self._foregone(self._question()):
            self.adopt(self._answered(*foregone))
        elif node.end == "refused":
            raise WizardError("walk.refused", reason=self._about(state) or node.text.filled(self.facts(state)))
        else:
            self.adopt(Visit(self.node_id, state, None, self._about(state)))

    def retrace(self, decided: Any, tick: Tick = silent) -> None:
        """Pass a step, check or set of rules as a log did. `decided` is the step's evidence, or the cases taken."""
        self._stop_endless_loop()
        try:
            self.adopt(self._stepped(decided, tick) if self.node.do else self._judged(decided))
        except (LookupError, TypeError, ValueError) as error:  # what a log holds is not to be trusted
            raise WizardError("walk.bad_record", problem=repr(error)) from None

    def retrace_answer(self, value: Any, by: Chooser, asked: bool, note: str) -> None:
        """Answer as a log did, whether or not this release would ask, and whatever it would recommend."""
        if self.node.kind != "ask":
            raise WizardError("walk.no_question")
        self._stop_endless_loop()
        self.adopt(replace(self._answered(value, by, note), asked=asked))

    def adopt(self, visit: Visit[S]) -> None:
        """Add a visit made from this place, by this walk or by the copy that a screen's worker advances."""
        self.trail = (*self.trail, visit)
        self._tell(visit)

    def skip(self) -> None:
        """Pass an optional step without running it."""
        if not (self.node.do and self.node.optional):
            raise WizardError("walk.cannot_skip")
        self.adopt(Visit(self.node_id, self.state, self.node.to, skipped=True))

    def answer(self, value: Any, note: str = "") -> None:
        prompt = self.prompt
        if prompt is None:
            raise WizardError("walk.no_question")
        self._stop_endless_loop()
        visit = self._answered(value, "user", note)
        by: Chooser = "default" if visit.value == prompt.offer.recommended else "user"
        self.adopt(replace(visit, by=by, asked=True))

    def undo(self) -> None:
        """Go back to the last question that was answered, if any."""
        if self.decisions:
            self.go_back(self.decisions[-1])

    def go_back(self, index: int) -> None:
        """Go back to one of the `decisions`, to answer it again."""
        decision = self._decision_at(index)
        result = self.state.result
        same = [at for at, trail in enumerate(self.branches) if trail[-1].after.result is result]
        if result and not same:
            self.branches.append(self.trail)
        elif same and self.finished:
            self.branches[same[0]] = self.trail
        self.trail = self.trail[:index]
        self._tell(WentBack(decision))

    def return_to(self, branch: tuple[Visit[S], ...]) -> None:
        """Take one of the `branches` again, from the last decision that it shares. Nothing is worked out anew."""
        pairs = enumerate(zip(self.trail, branch, strict=False))
        parts = (
            at for at, (own, its) in pairs if (own.node, own.value, own.skipped) != (its.node, its.value, its.skipped)
        )
        if (parting := next(parts, len(branch))) < len(self.trail):
            self.go_back(max(index for index in self.decisions if index <= parting))
        for visit in branch[len(self.trail) :]:
            self.adopt(visit)

    def annotate(self, index: int, note: str) -> None:
        """Attach a note to one of the `decisions`, in place of any it had."""
        decision = self._decision_at(index)
        self.trail = (*self.trail[:index], replace(self.trail[index], note=note), *self.trail[index + 1 :])
        self._tell(Noted(decision, note))

    def evidence(self, visit: Visit[S]) -> Evidence:
        """The ids and numbers that a step produced, for the log."""
        step = self.flow.nodes[visit.node].do
        return self.flow.vocabulary.steps[step].evidence(visit.after) if step and not visit.skipped else {}

    def _node_after(self, trail: tuple[Visit[S], ...]) -> str:
        return (trail[-1].to or trail[-1].node) if trail else self.flow.start

    def _about(self, state: S) -> Message | None:
        return self.node.about.filled(self.facts(state)) if self.node.about else None

    def _stepped(self, logged: Evidence | None, tick: Tick) -> Visit[S]:
        step = self.flow.vocabulary.steps[self.node.do or ""]
        with steady_rounding():
            after = step.run(self._set(self.state, self.node.changes), tick)
            after = after if logged is None else step.keep(after, logged, tick)
        return Visit(self.node_id, after, self.node.to, self._about(after))

    def _set(self, state: S, changes: Mapping[str, str]) -> S:
        return state.with_settings(
            **{name: parse(name, value, self.flow.vocabulary) for name, value in changes.items()}
        )

    def _judged(self, logged: Mapping[str, int | None] | None) -> Visit[S]:
        """A check is one rule, with no name, whose cases lead somewhere."""
        node, state = self.node, self.state
        rules: Mapping[str, Sequence[Case]] = {"": node.check} if node.check else node.rules or {}
        remarks = [remark for remark in state.remarks if remark.node != self.node_id]
        tests, taken, said = list[Test](), dict[str, int | None](), None
        for name, cases in rules.items():
            facts = self.facts(state.with_remarks(tuple(remarks)))  # a rule may count what those before it said
            held = (at for at, case in enumerate(cases) if case.holds(facts))
            at = taken[name] = next(held, None) if logged is None else logged[name]
            tried = (case.test(facts) for case in cases[: None if at is None else at + 1])
            tests += (replace(test, held=index == at) for index, test in enumerate(tried) if test)
            if at is not None and (text := cases[at].text):
                said = text.filled(facts)
                if (case := cases[at]).is_remark:
                    remarks.append(Remark(self.node_id, said, case.trust, case.notice, case.closing))
        after = state.with_remarks(tuple(remarks))
        if node.check:
            return Visit(self.node_id, after, node.check[taken[""] or 0].to, said, tuple(tests))
        return Visit(self.node_id, after, node.to, tests=tuple(tests), cases=taken)

    def _given(self, node: str, turn: int) -> Given | None:
        return next(iter(self._answers.get(node, ())[turn:]), None)

    def _question(self) -> Prompt:
        trail, known = self.trail, self._prompt
        if known is None or known[0] is not trail:
            name, state = self._node_after(trail), trail[-1].after if trail else self.first
            node, facts = self.flow.nodes[name], self.facts(state)
            about = node.about.filled(facts) if node.about else None
            offer = question_for(node, self.flow.vocabulary).offer(state, node)
            known = self._prompt = (trail, Prompt(name, node.text.filled(facts), about, offer, node.show))
        return known[1]

    def _foregone(self, prompt: Prompt) -> tuple[Any, Chooser, str] | None:
        """The answer that was given at the start, as a setting or by node; or the default, if it is not asked for."""
        node = self.flow.nodes[prompt.node]
        name = node.ask or ""
        if node.options and name in self._given_settings and self.first.settings[name] != "auto":
            return str(self.first.settings[name]), "user", ""
        if given := self._given(prompt.node, sum(visit.node == prompt.node for visit in self.trail)):
            value = given.value
            if given.carried and prompt.offer.kind == "checklist" and isinstance(value, dict):
                value = {name: each for name, each in value.items() if name in prompt.offer.recommended}
            return value, "user", given.note
        needless = node.asked_if and not node.asked_if.holds(self.facts(self.state))
        if needless or (node.options and sum(not choice.blocked for choice in prompt.offer.choices) <= 1):
            return prompt.offer.recommended, "default", ""
        return None

    def _answered(self, value: Any, by: Chooser, note: str) -> Visit[S]:
        node, prompt = self.node, self._question()
        value, after = question_for(node, self.flow.vocabulary).apply(self.state, node, prompt.offer, value)
        to = node.to
        if node.options:  # an answer that was given at the start leaves the other things given then alone
            option, given = node.options[value], self._given_settings if node.ask in self._given_settings else ()
            to, after = (
                option.to,
                self._set(after, {name: x for name, x in option.changes.items() if name not in given}),
            )
        return Visit(prompt.node, after, to, prompt=prompt, value=value, by=by, note=note)

    def _stop_endless_loop(self) -> None:
        here, visits = self.node_id, 0
        for visit in reversed(self.trail):
            if visit.asked and visit.by == "user":
                return
            visits += visit.node == here
            if visits >= MOST_VISITS:
                raise WizardError("walk.endless", node=here, visits=visits)

    def _decision_at(self, index: int) -> int:
        if index not in self.decisions:
            raise WizardError("walk.no_decision", index=index)
        return self.decisions.index(index)

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)
