"""Everything that can be found wrong with a flow without walking it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import inspect

from wizard.errors import WizardError
from wizard.flow import settings
from wizard.flow.questions import FORM
from wizard.flow.schema import KINDS, Condition, Guarded, Node, Text, parse_condition
from wizard.flow.vocabulary import Vocabulary
from wizard.locales import LANGUAGES, Message

SORTS: dict[type, str] = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "flag",
    inspect.ListType: "list",
}


def find_faults(
    start: str, nodes: Mapping[str, Node | None], values: settings.Settings, vocabulary: Vocabulary[Any], strict: bool
) -> list[Message]:
    """All faults together. A node that could not be read is None, and is given the benefit of the doubt."""
    faults = [Message("flow.setting_is_fact", name=name) for name in values if name in vocabulary.facts]
    known = {*values, *vocabulary.facts}
    for name, node in nodes.items():
        if node:
            found = [
                *_shape(node, values, vocabulary),
                *_conditions(node, known, vocabulary, strict),
                *_texts(node, known),
            ]
            found += [Message("flow.unknown_target", name=to) for _, to in node.edges() if to not in nodes]
            faults += [Message("flow.at_node", node=name, fault=fault) for fault in found]
    if start not in nodes:
        return [*faults, Message("flow.unknown_start", name=start)]
    forward = {name: [to for _, to in node.edges()] for name, node in nodes.items() if node}
    backward = defaultdict(list)
    for name, node in nodes.items():
        for _, to in node.edges() if node else ():
            backward[to].append(name)
    reached = _reach([start], forward)
    if any(name in reached for name, node in nodes.items() if node is None):  # it might lead anywhere
        reached = set(nodes)
    # A dangling edge is already reported, and is not also a dead end for every node before it.
    ends = [name for name, node in nodes.items() if node is None or node.end] + list(backward.keys() - nodes.keys())
    ending = _reach(ends, backward)
    faults += [Message("flow.unreachable", node=name) for name in nodes if name not in reached]
    return faults + [Message("flow.no_end", node=name) for name in nodes if name not in ending]


def _reach(starts: Iterable[str], edges: Mapping[str, list[str]]) -> set[str]:
    waiting = list(starts)
    reached = set(waiting)
    while waiting:
        new = set(edges.get(waiting.pop(), ())) - reached
        reached |= new
        waiting += new
    return reached


def _shape(node: Node, values: settings.Settings, vocabulary: Vocabulary[Any]) -> Iterator[Message]:
    if sum(getattr(node, kind) is not None for kind in KINDS) != 1:
        yield Message("flow.one_kind")
        return
    if node.do is not None and node.do not in vocabulary.steps:
        yield Message("flow.unknown_step", name=node.do, known=sorted(vocabulary.steps))
    if node.ask is not None and not node.options and node.ask not in (*vocabulary.questions, FORM):
        yield Message("flow.unknown_question", name=node.ask, known=sorted([*vocabulary.questions, FORM]))
    if node.show is not None and node.show not in vocabulary.sections:
        yield Message("flow.unknown_section", name=node.show, known=sorted(vocabulary.sections))
    if (node.to is not None) != (node.kind in ("do", "ask", "rules") and not node.options) or (
        node.options and not node.ask
    ):
        yield Message("flow.wrong_exit")
    if node.check is not None and [not branch.condition for branch in node.check] != _last_only(len(node.check)):
        yield Message("flow.no_default_branch")
    changes = [
        change for each in (node.changes, *(o.changes for o in node.options.values())) for change in each.items()
    ]
    yield from (
        Message("flow.unknown_name", name=name) for name in (*node.fields, *dict(changes)) if name not in values
    )
    answers = [name for name, option in node.options.items() if node.ask in values and not option.detour]
    for name, value in (*changes, *((node.ask or "", answer) for answer in answers)):
        try:
            settings.parse(name, value, vocabulary)
        except WizardError as error:
            yield error.message
    if node.options:
        if not node.recommend or node.recommend[-1].condition:
            yield Message("flow.no_default_advice")
        for advice in node.recommend:
            if advice.answer not in node.options and not (advice.answer is None and node.ask in values):
                yield Message("flow.unknown_answer", name=advice.answer)


def _last_only(count: int) -> list[bool]:
    return [False] * (count - 1) + [True]


def _conditions(node: Node, known: set[str], vocabulary: Vocabulary[Any], strict: bool) -> Iterator[Message]:
    needs = [need for option in node.options.values() for need in option.needs]
    guarded: list[Guarded] = [*node.cases(), *node.recommend, *needs, *filter(None, [node.asked_if])]
    for source in filter(None, (item.condition for item in guarded)):
        condition = parse_condition(source)
        if condition is None:
            yield Message("flow.bad_condition", condition=source)
            continue
        unknown = [name for name in (condition.left, condition.right) if name and name not in known]
        yield from (Message("flow.unknown_name", name=name) for name in unknown)
        if strict and not unknown and not _comparable(condition, vocabulary):
            yield Message("flow.never_holds", condition=source)


def _comparable(condition: Condition, vocabulary: Vocabulary[Any]) -> bool:
    """Whether both sides are of one sort, only numbers are ordered, and a word is one that the name can hold."""

    def sort_of(name: str) -> str:
        return SORTS.get(type(settings.type_info(settings.type_of(name, vocabulary))), "word")

    sort, literal, equality = sort_of(condition.left), condition.literal, condition.sign in ("==", "!=")
    words = settings.words(settings.type_of(condition.left, vocabulary))
    if sort == "list" or (sort != "number" and not equality):
        return False
    if condition.right:
        return sort_of(condition.right) == sort
    if literal is None:
        return equality
    given = "flag" if isinstance(literal, bool) else "word" if isinstance(literal, str) else "number"
    return given == sort and (not words or literal in words)


def _texts(node: Node, known: set[str]) -> Iterator[Message]:
    texts: list[Text | None] = [node.text, node.about]
    texts += [case.text for case in node.cases()] + [advice.because for advice in node.recommend]
    for option in node.options.values():
        texts += [option.text, option.means, *(need.otherwise for need in option.needs)]
    for text in texts:
        if text is not None:
            for language in LANGUAGES:
                if not getattr(text, language).strip():
                    yield Message("flow.missing_translation", language=language, text=text.en or text.ja)
            yield from (Message("flow.unknown_name", name=name) for name in text.names() - known)
    # Maps and lists show these outside any walk, where nothing could fill a placeholder.
    if any(text.names() for text in (node.text, *(option.text for option in node.options.values()))):
        yield Message("flow.placeholder_in_title")
    if any(case.is_remark and not case.text for case in node.cases()):
        yield Message("flow.remark_without_text")
