"""The flowchart as boxes in layers, worked out from the flow itself, with the route that a walk has taken."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from wizard.analysis.walk import Walk, fact
from wizard.flow.loading import Flow
from wizard.flow.schema import Text
from wizard.locales import Language, catalogue, fill, printable, say
from wizard.report.blocks import Box, Edge, FlowMap
from wizard.report.outline import Outline, Place, outline_of


def flow_map(walk: Walk, language: Language) -> FlowMap:
    outline, spots = outline_of(walk.flow), _spots(walk.flow)
    passed = [outline.box_at[place] for place in _places(walk) if place in outline.box_at]
    route = passed[:1] + [box for before, box in pairwise(passed) if box != before]
    taken = dict.fromkeys(pairwise(route))
    boxes = tuple(
        Box(
            name,
            _label(outline.boxes[name].chart, outline.boxes[name].text, language) or printable(name),
            "start" if layer == 0 and outline.boxes[name].shape == "do" else outline.boxes[name].shape,
            layer,
            position,
            name in route,
            [name] == route[-1:],
        )
        for name, (layer, position) in sorted(spots.items(), key=lambda entry: entry[1])
    )
    edges = tuple(
        Edge(
            source,
            target,
            spots[target][0] <= spots[source][0],
            (source, target) in taken,
            _answer(walk, source, target, language),
        )
        for source, target in dict.fromkeys([*outline.forward, *outline.backward, *taken])
    )
    layers = [box.layer for box in boxes]
    return FlowMap(
        boxes, edges, tuple(route), max(layers) + 1, max(map(layers.count, layers)), _finding(walk, language)
    )


def _answer(walk: Walk, source: str, target: str, language: Language) -> str:
    label = catalogue(language, "report").get(f"arrow_{source}_{target}", "")
    return fill(label, {"rows": walk.state.settings["large_n"]}, language)


def _finding(walk: Walk, language: Language) -> str:
    state = walk.state
    found = state.finding and fact(state, "tested")
    return say(f"report.found_{state.finding}", language, k=state.solution.k) if found else ""


def _places(walk: Walk) -> Iterator[Place]:
    for visit in walk.trail:
        yield from ((visit.node, None), (visit.node, visit.after.settings["method"]))
        if walk.flow.nodes[visit.node].options:
            yield visit.node, visit.value
    yield from ((walk.node_id, None), (walk.node_id, walk.state.settings["method"]))


def _label(chart: str, text: Text, language: Language) -> str:
    """The original chart's own few words, where the box is one of its; a node's text is a whole question."""
    return catalogue(language, "report").get(f"chart_{chart}") or printable(getattr(text, language))


@lru_cache(maxsize=4)
def _spots(flow: Flow) -> dict[str, tuple[int, float]]:
    """The widest layer fills the map; each other box is centred on its neighbours towards that layer."""
    outline = outline_of(flow)
    parents = {name: [a for a, b in outline.forward if b == name] for name in outline.boxes}
    children = {name: [b for a, b in outline.forward if a == name] for name in outline.boxes}
    rows = _layers(outline, parents)
    widest = max(range(len(rows)), key=lambda layer: len(rows[layer]))
    width, x = len(rows[widest]), dict[str, float]()

    def wanted(name: str, near: dict[str, list[str]]) -> float:
        known = [x[other] for other in near[name] if other in x]
        return fmean(known) if known else x.get(name, 0.0)

    # Siblings stand in the order in which the flow file spells out what follows them.
    written = {name: index for index, name in enumerate(outline.boxes)}
    follows = {name: min(written[child] for child in children[name] or [name]) for name in written}
    for row in rows:
        row.sort(key=lambda name: (wanted(name, parents), follows[name]))
        x |= {name: (index + 0.5) * width / len(row) - 0.5 for index, name in enumerate(row)}
    for near, part in ((children, rows[:widest][::-1]), (parents, rows[widest + 1 :])):
        for row in part:
            x |= zip(row, _spread([wanted(name, near) for name in row], width), strict=True)
    return {name: (layer, x[name]) for layer, row in enumerate(rows) for name in row}


def _layers(outline: Outline, parents: dict[str, list[str]]) -> list[list[str]]:
    """Each box one layer below its lowest parent."""
    layer = dict.fromkeys(outline.boxes, 0)
    for name in outline.downwards:
        layer[name] = max((layer[parent] + 1 for parent in parents[name]), default=0)
    return [[name for name in layer if layer[name] == index] for index in range(max(layer.values()) + 1)]


def _spread(wanted: list[float], width: int) -> list[float]:
    """The nearest positions that keep their order and are 1 apart, by pooling adjacent violators."""
    pools: list[list[float]] = []
    for index, position in enumerate(wanted):
        pools.append([position - index])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [min(max(fmean(pool), 0), width - len(wanted)) for pool in pools for _ in pool]
    return [shift + index for index, shift in enumerate(shifts)]
