"""A flow reduced to the boxes that are tied to the original chart, and the main lines between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import Literal

from wizard.flow.loading import Flow
from wizard.flow.schema import Kind, Text

FEWEST_TIES = 4
MOST_STATES = 50_000  # an edited flow can have a number of combinations of answers that doubles with each question
ROUTING = ("goal", "method")  # the answers on which routes that share nodes part again
Shape = Kind | Literal["option"]
Place = tuple[str, str | None]  # a node; or one of its options, or the node under one method
Pair = tuple[str, str]
Known = frozenset[tuple[str, str]]  # settings whose values the answers so far have fixed


@dataclass(frozen=True)
class Tie:
    chart: str
    text: Text
    shape: Shape


@dataclass(frozen=True)
class Outline:
    boxes: dict[str, Tie]
    box_at: dict[Place, str]
    forward: list[Pair]
    backward: list[Pair]
    downwards: list[str]  # every box after its parents


@lru_cache(maxsize=4)
def outline_of(flow: Flow) -> Outline:
    boxes, box_at = _tied(flow)
    contracted = len(boxes) >= FEWEST_TIES
    if contracted:
        pairs = _main_lines(flow, box_at)
    else:
        boxes = {name: Tie("", node.text, node.kind) for name, node in flow.nodes.items()}
        box_at = {(name, None): name for name in flow.nodes}
        pairs = list({(name, to): 0 for name, node in flow.nodes.items() for _, to in node.edges() if to != name})
    children = _children(boxes, pairs)
    first = [pairs[0][0]] if contracted and pairs else [flow.start] * (not contracted)
    rank = {name: index for index, name in enumerate({**_reach(children, first), **boxes})}
    # Taking the lines from the start outwards, one leads back if it would close a loop.
    backward, so_far = [], _children(boxes, [])
    for a, b in sorted(pairs, key=lambda pair: rank[pair[0]]):
        if a in _reach(so_far, [b]):
            backward.append((a, b))
        else:
            so_far[a].append(b)
    forward = [pair for pair in pairs if pair not in backward]
    if contracted:
        forward = _without_bypasses(boxes, forward)
    upwards = list(TopologicalSorter(_children(boxes, forward)).static_order())
    return Outline(boxes, box_at, forward, backward, upwards[::-1])


def _tied(flow: Flow) -> tuple[dict[str, Tie], dict[Place, str]]:
    """Nodes with the same tie share a box. An option whose tie a node has too is shown by that node."""
    owned = {chart for node in flow.nodes.values() for own in node.own_charts().values() for chart in own}
    boxes: dict[str, Tie] = {}
    box_at: dict[Place, str] = {}
    for name, node in flow.nodes.items():
        ties = {method: Tie(own[0], node.text, node.kind) for method, own in node.own_charts().items()}
        for key, option in node.options.items():
            if option.chart and option.chart not in owned:
                ties[key] = Tie(option.chart, option.text, "option")
        for answer, tie in ties.items():
            boxes.setdefault(tie.chart, tie)
            box_at[name, answer] = tie.chart
    return boxes, box_at


def _main_lines(flow: Flow, box_at: dict[Place, str]) -> list[Pair]:
    """The lines from box to box that need no more departures from the usual answers than their own ends do."""
    box_cost: dict[str, int] = {}
    line_cost: dict[Pair, int] = {}
    seen: set[tuple[Place, str, Known]] = set()
    queue: list[tuple[int, int, Place, str, Known]] = [(0, 0, (flow.start, None), "", frozenset())]
    pushed, ways_on = 0, cache(lambda place, known: list(_ways_on(flow, place, known)))
    while queue and len(seen) < MOST_STATES:
        cost, _, place, last, known = heappop(queue)
        if (place, last, known) in seen:
            continue
        seen.add((place, last, known))
        if box := box_at.get(place) or box_at.get((place[0], place[1] or dict(known).get("method"))):
            box_cost.setdefault(box, cost)
            if last and last != box:
                line_cost.setdefault((last, box), cost)
        for extra, onward, learnt in ways_on(place, known):
            pushed += 1
            heappush(queue, (cost + extra, pushed, onward, box or last, learnt))
    return [(a, b) for (a, b), cost in line_cost.items() if cost <= max(box_cost[a], box_cost[b])]


def _ways_on(flow: Flow, place: Place, known: Known) -> Iterator[tuple[int, Place, Known]]:
    """Routes that share nodes part again at a check of an earlier answer, so the answers are remembered.

    A check that is a box for some methods only is passed by the others at its first branch.
    """
    name, answer = place
    node, values = flow.nodes[name], dict(known)
    if answer is not None:
        yield 0, (node.options[answer].to, None), known
        return
    advised = (each.answer or flow.settings.get(node.ask or "") for each in node.recommend if not each.condition)
    usual = next(advised, None)
    for key, option in node.options.items():
        learnt = frozenset((values | {node.ask: key}).items()) if node.ask and node.ask in ROUTING else known
        yield 0 if key == usual else 3 if option.more or option.detour else 1, (name, key), learnt
    boxes = node.own_charts()
    passing = "method" in values and boxes and not {None, values["method"]} & boxes.keys()
    for branch in (node.check or ())[: 1 if passing else None]:
        test = branch.test(values.get)
        decided = test and test.condition.left in values and not test.condition.right
        if not test or not decided or test.held:
            yield 3 * branch.more, (branch.to, None), known
            if decided:
                return
    if node.to:
        yield 0, (node.to, None), known


def _without_bypasses(boxes: dict[str, Tie], forward: list[Pair]) -> list[Pair]:
    """Without the lines that go round a decision, as happens when its answer was given at the start."""
    children = _children(boxes, forward)
    below = {name: _reach(children, children[name]) for name in boxes}
    deciding = [name for name, tie in boxes.items() if tie.shape in ("check", "ask")]
    return [(a, b) for a, b in forward if not any(via in below[a] and b in below[via] for via in deciding)]


def _children(boxes: Iterable[str], pairs: list[Pair]) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {name: [] for name in boxes}
    for a, b in pairs:
        children[a].append(b)
    order = {name: index for index, name in enumerate(children)}
    return {name: sorted(found, key=order.__getitem__) for name, found in children.items()}


def _reach(children: dict[str, list[str]], starts: list[str]) -> dict[str, None]:
    """The starts and all that they lead to, nearest first."""
    found, queue = dict.fromkeys(starts), list(starts)
    for name in queue:
        new = [child for child in children[name] if child not in found]
        found |= dict.fromkeys(new)
        queue += new
    return found
