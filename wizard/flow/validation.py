"""Everything that can be found wrong with a flow without walking it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from wizard.errors import WizardError
from wizard.flow import settings
from wizard.flow.facts import FACTS
from wizard.flow.questions import QUESTIONS
from wizard.flow.schema import KINDS, Condition, Guarded, Node, Text, parse_condition
from wizard.flow.steps import STEPS
from wizard.locales import LANGUAGES, Message

# The evidence that a node may ask to have in front; the report has a section for each.
SECTIONS = (
    "data", "criterion", "neighbours", "repair", "tree", "history", "separation", "summary", "profiles", "trust",
    "outliers", "comparisons", "predictors", "regression", "variable_clusters",
)  # fmt: skip


def find_faults(start: str, nodes: Mapping[str, Node | None], values: settings.Settings) -> list[Message]:
    """All faults together. A node that could not be read is None, and is given the benefit of the doubt."""
    faults = [Message("flow.setting_is_fact", name=name) for name in values if name in FACTS]
    for name, node in nodes.items():
        if node:
            found = [*_shape(node, values), *_conditions(node, values), *_texts(node, values)]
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


def _shape(node: Node, values: settings.Settings) -> Iterator[Message]:
    if sum(getattr(node, kind) is not None for kind in KINDS) != 1:
        yield Message("flow.one_kind")
        return
    if node.do is not None and node.do not in STEPS:
        yield Message("flow.unknown_step", name=node.do, known=sorted(STEPS))
    if node.ask is not None and not node.options and node.ask not in QUESTIONS:
        yield Message("flow.unknown_question", name=node.ask, known=sorted(QUESTIONS))
    if node.show is not None and node.show not in SECTIONS:
        yield Message("flow.unknown_section", name=node.show, known=SECTIONS)
    if (node.to is not None) != (node.kind in ("do", "ask") and not node.options) or (node.options and not node.ask):
        yield Message("flow.wrong_exit")
    if node.check is not None and [not branch.condition for branch in node.check] != _last_only(len(node.check)):
        yield Message("flow.no_default_branch")
    yield from (Message("flow.unknown_name", name=name) for name in node.fields if name not in values)
    if node.options:
        if not node.recommend or node.recommend[-1].condition:
            yield Message("flow.no_default_advice")
        for advice in node.recommend:
            if advice.answer not in node.options and not (advice.answer is None and node.ask in values):
                yield Message("flow.unknown_answer", name=advice.answer)
        for name, option in node.options.items():
            if node.ask and node.ask in values and not option.detour:
                try:
                    settings.parse(node.ask, name)
                except WizardError as error:
                    yield error.message


def _last_only(count: int) -> list[bool]:
    return [False] * (count - 1) + [True]


def _conditions(node: Node, values: settings.Settings) -> Iterator[Message]:
    needs = [need for option in node.options.values() for need in option.needs]
    guarded: list[Guarded] = [*(node.check or ()), *node.recommend, *needs]
    for source in filter(None, (item.condition for item in guarded)):
        condition = parse_condition(source)
        if condition is None:
            yield Message("flow.bad_condition", condition=source)
            continue
        for name in filter(None, (condition.left, condition.right)):
            if name not in FACTS and name not in values:
                yield Message("flow.unknown_name", name=name)
        if _never_holds(condition):
            yield Message("flow.never_holds", condition=source)


def _never_holds(condition: Condition) -> bool:
    words = settings.choices(condition.left)
    if condition.sign not in ("==", "!="):
        return bool(words) or not (condition.right or isinstance(condition.literal, int | float))
    return bool(words) and not condition.right and condition.literal not in words


def _texts(node: Node, values: settings.Settings) -> Iterator[Message]:
    texts: list[Text | None] = [node.text, node.about]
    texts += [branch.text for branch in node.check or ()] + [advice.because for advice in node.recommend]
    for option in node.options.values():
        texts += [option.text, option.means, *(need.otherwise for need in option.needs)]
    for text in texts:
        if text is not None:
            for language in LANGUAGES:
                if not getattr(text, language).strip():
                    yield Message("flow.missing_translation", language=language, text=text.en or text.ja)
            yield from (Message("flow.unknown_name", name=name) for name in text.names() - FACTS.keys() - values.keys())
    # Maps and lists show these outside any walk, where nothing could fill a placeholder.
    if any(text.names() for text in (node.text, *(option.text for option in node.options.values()))):
        yield Message("flow.placeholder_in_title")
    if any((branch.trust or branch.notice) and not branch.text for branch in node.check or ()):
        yield Message("flow.remark_without_text")
