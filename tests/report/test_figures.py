from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.transforms import Bbox
from PIL import ImageColor

from wizard.report import blocks
from wizard.report.figures.drawing import png, raster, sheet_of, svg
from wizard.report.figures.sheet import Label, marked
from wizard.report.flowmap import flow_map

LONG = ["とても長い設問の文章がここに続きます" * 4 + "その一", "A very long question " * 9, "_id", "a $x_$ b", "[/]"]


def figures(k):
    rng, names = np.random.default_rng(0), [f"{c + 1}: {LONG[c % 5]}" for c in range(k)]
    means, x = rng.normal(size=(k, 5)), rng.normal(size=100) * 1e6
    means[0, 0] = np.nan
    leaves = [(name, c) for c, name in enumerate(names)]
    links = [blocks.Link((c - 0.5, c + 1), (c, 0), c + 1, (-1, c + 1)) for c in range(k - 1)]
    levels = [(name, level) for name in LONG for level in LONG[:3]]
    scale = [(f"{j} {LONG[0]}", level) for j in range(9) for level in LONG]
    bars = [
        [(label, 1000) for label in LONG],
        [(f"{j}00,000–{j}99,999", j) for j in range(8)],
        [],
        [("a", 0)],
        [("1", 5)],
    ]
    return [
        blocks.Profile("", LONG[0], LONG, names, means, means - 0.2, means + 0.2),
        blocks.Heatmap("", levels, names, rng.random((15, k))),
        blocks.Heatmap("", scale, names, rng.random((45, k))),
        blocks.Scatter("", LONG[0], LONG[1], x, x, np.arange(100) % k, names),
        blocks.Dendrogram("", LONG[1], leaves, links, names, 0.5),
        blocks.Histograms("", list(zip(LONG, bars, strict=True))),
        blocks.Curve("", LONG[0], LONG[1], [blocks.Line("_id", [1, 2], [-1234567.0, 3.0])], mark=2, mark_label=LONG[0]),
    ]


def assert_legible(subject, language="ja"):
    sheet = sheet_of(subject, language)
    labels = [item for item in sheet.items if isinstance(item, Label) and item.text]
    boxes = [(label.text, Bbox.from_extents(*label.box).padded(-1)) for label in labels]
    page = Bbox.from_extents(0, 0, sheet.width, sheet.height)
    assert [text for text, box in boxes if page.count_contains(box.corners()) < 4] == []
    assert [(a, b) for (a, first), (b, second) in combinations(boxes, 2) if first.overlaps(second)] == []
    return [text for text, _ in boxes]


@pytest.mark.parametrize("k", [3, 50])
def test_long_labels_are_neither_clipped_nor_overlapping(k):
    for figure in figures(k):
        assert assert_legible(figure)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_flowchart_spells_every_label_in_full(routes, language):
    written = assert_legible(flow_map(routes["survey"], language), language)
    assert [text for text in written if "…" in text or "□" in text] == []


def test_awkward_labels_are_drawn_as_they_are_whatever_the_users_settings():
    names = ["_id", "a $x_$ b", "<script>", "身長[cm]", "-->\x1b\U0010fffd\uffff"]
    block = blocks.Curve("", "x", "y", [blocks.Line(name, [1, 2], [1, 2]) for name in names])
    assert set(assert_legible(block)) >= {*names[:4], "--> □ "}
    with matplotlib.rc_context({"text.usetex": True, "font.family": "serif"}):
        outlines, picture = svg(sheet_of(block, "en")), png(raster(sheet_of(block, "en")))
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(outlines).iter()}
    assert "path" in tags and not tags & {"script", "text"}
    assert (outlines, picture) == (svg(sheet_of(block, "en")), png(raster(sheet_of(block, "en"))))


def test_a_bar_is_as_long_as_its_share():
    pixels = np.asarray(raster(sheet_of(blocks.Sizes("", ["a", "b"], [0.75, 0.25], ["", ""]), "en")))
    first, second = ((pixels == ImageColor.getrgb(colour)).all(axis=2).sum() for colour in blocks.COLOURS[:2])
    assert first / second == pytest.approx(3, rel=0.06)


def test_fifty_clusters_each_look_different():
    assert len({marked(c) for c in range(50)}) == 50
