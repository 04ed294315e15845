"""One walk along a flow, shared by every front end."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from engines.processor import steady_rounding
from engines.progress import Tick, silent
from wizard.errors import WizardError
from wizard.flow.facts import look_up
from wizard.flow.prompt import Prompt
from wizard.flow.questions import question_for
from wizard.flow.schema import Flow, Node, Test
from wizard.flow.state import Remark, Request, State, first_state
from wizard.flow.steps import STEPS
from wizard.locales import Message

MOST_VISITS = 200  # of one node, with no decision of the user's in between
Chooser = Literal["user", "default"]


@dataclass(frozen=True)
class Visit:
    """One node passed. `prompt`, `value` and `by` belong to questions, and `tests` to checks."""

    node: str
    after: State
    to: str | None
    said: Message | None = None  # what the node, or the branch taken, says of this table
    tests: tuple[Test, ...] = ()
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


class Walk:
    """A trail of visits, each holding the frozen state after it.

    Only `advance` is slow, and a step that fails or is cancelled changes nothing. The trail is replaced whole, so a
    screen may read it while another thread advances.
    """

    def __init__(self, flow: Flow, request: Request) -> None:
        self.flow, self.request = flow, request
        self.first = first_state(flow, request)
        self.trail: tuple[Visit, ...] = ()
        self.branches: list[tuple[Visit, ...]] = []  # trails that reached clusters and were then left
        self.listeners: list[Callable[[Event], None]] = []
        self._prompt: tuple[tuple[Visit, ...], Prompt] | None = None

    @property
    def state(self) -> State:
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
        """The nodes for which the request holds an answer that this trail never needed."""
        turns = Counter(visit.node for visit in self.trail)
        return [node for node, given in self.request.answers.items() if any(given[turns[node] :])]

    def advance(self, tick: Tick = silent) -> None:
        """Pass one node that needs no answer."""
        node, state = self.node, self.state
        if self.finished or self.prompt:
            raise WizardError("walk.cannot_advance")
        self._stop_endless_loop()
        if node.check:
            self.adopt(self._check(node))
        elif node.do:
            with steady_rounding():
                after = STEPS[node.do].run(state, tick)
            self.adopt(Visit(self.node_id, after, node.to, self._about(after)))
        elif foregone := node.ask and self._foregone(self._question()):
            self.adopt(self._answered(*foregone))
        elif node.end == "refused":
            raise WizardError("walk.refused", reason=self._about(state) or node.text.filled(look_up(state)))
        else:
            self.adopt(Visit(self.node_id, state, None, self._about(state)))

    def adopt(self, visit: Visit) -> None:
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
        solution = self.state.solution
        if solution and all(trail[-1].after.solution is not solution for trail in self.branches):
            self.branches.append(self.trail)
        self.trail = self.trail[:index]
        self._tell(WentBack(decision))

    def annotate(self, index: int, note: str) -> None:
        """Attach a note to one of the `decisions`, in place of any it had."""
        decision = self._decision_at(index)
        self.trail = (*self.trail[:index], replace(self.trail[index], note=note), *self.trail[index + 1 :])
        self._tell(Noted(decision, note))

    def evidence(self, visit: Visit) -> Mapping[str, Any]:
        """The ids and numbers that a step produced, for the log."""
        step = self.flow.nodes[visit.node].do
        return STEPS[step].evidence(visit.after) if step and not visit.skipped else {}

    def _node_after(self, trail: tuple[Visit, ...]) -> str:
        return (trail[-1].to or trail[-1].node) if trail else self.flow.start

    def _about(self, state: State) -> Message | None:
        return self.node.about.filled(look_up(state)) if self.node.about else None

    def _check(self, node: Node) -> Visit:
        state, tests = self.state, []
        facts = look_up(state)
        for branch in node.check or ():
            test = branch.test(facts)
            tests += [test] if test else []
            if test is None or test.held:
                break
        said = branch.text.filled(facts) if branch.text else None
        remarks = tuple(remark for remark in state.remarks if remark.node != self.node_id)
        if said and (branch.trust or branch.notice):
            remarks += (Remark(self.node_id, said, branch.trust, branch.notice),)
        return Visit(self.node_id, replace(state, remarks=remarks), branch.to, said, tuple(tests))

    def _question(self) -> Prompt:
        trail, known = self.trail, self._prompt
        if known is None or known[0] is not trail:
            name, state = self._node_after(trail), trail[-1].after if trail else self.first
            node, facts = self.flow.nodes[name], look_up(state)
            about = node.about.filled(facts) if node.about else None
            offer = question_for(node).offer(state, node)
            known = self._prompt = (trail, Prompt(name, node.text.filled(facts), about, offer, node.show))
        return known[1]

    def _foregone(self, prompt: Prompt) -> tuple[Any, Chooser, str] | None:
        """The answer that was given at the start, as a setting or by node, or that is the only open option."""
        node = self.flow.nodes[prompt.node]
        name = node.ask or ""
        if node.options and name in self.request.settings and self.first.settings[name] != "auto":
            return str(self.first.settings[name]), "user", ""
        turn = sum(visit.node == prompt.node for visit in self.trail)
        for given in self.request.answers.get(prompt.node, ())[turn : turn + 1]:
            if given:
                return given.value, "user", given.note
        if node.options and sum(not choice.blocked for choice in prompt.offer.choices) <= 1:
            return prompt.offer.recommended, "default", ""
        return None

    def _answered(self, value: Any, by: Chooser, note: str) -> Visit:
        node, prompt = self.node, self._question()
        value, after = question_for(node).apply(self.state, node, prompt.offer, value)
        to = node.options[value].to if node.options else node.to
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
