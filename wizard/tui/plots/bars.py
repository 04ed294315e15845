"""Figures with a row or a panel for each variable: histograms, profiles and the heat map."""

import math
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.color import Color

from wizard.report.blocks import Heatmap, Histograms, Profile, Sizes
from wizard.tui.lines import beside, clip, pad, widest, wrap
from wizard.tui.look import Look, cluster_mark
from wizard.tui.plots.axes import Scale, cluster_legend, level_axis
from wizard.tui.plots.canvas import Canvas

Bars = Sequence[tuple[str, int]]
RISING = " ▁▂▃▄▅▆▇█"
MOST_LABELLED = 6


def sparkline(bars: Bars) -> str:
    """Short of the cell's top, so that it does not touch the one above."""
    most = max((count for _, count in bars), default=0) or 1
    return "".join(RISING[math.ceil(6 * count / most)] for _, count in bars)


def histogram(bars: Bars, width: int, look: Look, most_rows: int = MOST_LABELLED) -> list[Text]:
    """A few bars lie down, each with its label; many stand up, between the labels of the first and the last."""
    if not bars:
        return []
    if len(bars) > most_rows:
        each = max(width // len(bars), 1)
        span = each * len(bars)
        first = clip(bars[0][0].partition("–")[0], span // 2)  # of a range, the outer end
        ends = first + pad(
            clip(bars[-1][0].rpartition("–")[2], span - cell_len(first) - 1), span - cell_len(first), right=True
        )
        rows = [Text.assemble((row, look.ink.accent)) for row in _standing(bars, each, 3)]
        return [*rows, Text.assemble((ends, look.ink.aside))]
    most = max(count for _, count in bars) or 1
    labels, digits = min(widest(label for label, _ in bars), width // 2), len(f"{most:,}")
    lines = []
    for label, count in bars:
        bar = "▆" * math.ceil(max(width - labels - digits - 2, 1) * count / most)
        lines.append(
            Text.assemble((f"{pad(label, labels)} {count:>{digits},} ", look.ink.aside), (bar, look.ink.accent))
        )
    return lines


def _standing(bars: Bars, each: int, height: int) -> list[str]:
    most = max((count for _, count in bars), default=0) or 1
    eighths = [math.ceil(8 * height * count / most) for _, count in bars]
    return ["".join(RISING[min(max(n - 8 * row, 0), 8)] * each for n in eighths) for row in reversed(range(height))]


def sizes(figure: Sizes, width: int, height: int, look: Look) -> list[Text]:
    texts = widest(figure.texts)
    names = min(widest(figure.clusters), width - texts - 10)
    longest = min(width - names - texts - 2, 30) / max(figure.shares)
    return [
        Text.assemble(
            f"{pad(name, names)} {pad(text, texts, right=True)} ", ("▆" * math.ceil(longest * share), look.cluster(c))
        )
        for c, (name, text, share) in enumerate(zip(figure.clusters, figure.texts, figure.shares, strict=True))
    ]


def histograms(figure: Histograms, width: int, height: int, look: Look) -> list[Text]:
    wordy = any(len(bars) <= MOST_LABELLED and widest(text for text, _ in bars) > 10 for _, bars in figure.panels)
    across = max((width + 3) // (37 if wordy else 25), 1)
    each = (width + 3) // across - 3
    panels = [[Text(clip(name, each)), *histogram(bars, each, look)] for name, bars in figure.panels]
    lines = wrap(figure.title, width, "bold")
    for start in range(0, len(panels), across):
        lines += [*beside(panels[start : start + across], [each] * across, 3), Text()]
    return lines[:-1]


def profile(figure: Profile, width: int, height: int, look: Look) -> list[Text]:
    margin, rows = min(widest(figure.variables), width // 3), len(figure.variables)
    canvas = Canvas(width, rows + 2)
    values = [value for part in (figure.means, figure.low, figure.high) for cluster in part for value in cluster]
    scale = Scale([0.0, *values], margin + 2, width - 3)
    for row, name in enumerate(figure.variables):
        canvas.write(0, row, clip(name, margin))
        canvas.write(scale.first, row, "·" * (scale.last - scale.first + 1), look.ink.rule)
        canvas.write(scale.cell(0), row, "│", look.ink.rule)
        for c, (low, high) in enumerate(zip(figure.low, figure.high, strict=True)):
            if math.isfinite(low[row] + high[row]):
                start = scale.cell(low[row])
                canvas.write(start, row, "─" * (scale.cell(high[row]) - start + 1), look.cluster(c))
        taken = -1
        for mean, c in sorted((means[row], c) for c, means in enumerate(figure.means) if math.isfinite(means[row])):
            taken = max(scale.cell(mean), taken + 1)  # equal means stand side by side
            canvas.write(taken, row, cluster_mark(c), f"bold {look.ink.ground} on {look.cluster(c)}")
    level_axis(canvas, scale, rows, look)
    footing = wrap(figure.axis_label, width, look.ink.aside) + cluster_legend(figure.clusters, width, look)
    return wrap(figure.title, width, "bold") + canvas.lines() + footing


def heatmap(figure: Heatmap, width: int, height: int, look: Look) -> list[Text]:
    each = 7 if len(figure.clusters) < 7 else 5
    room = max(width - each * len(figure.clusters) - 3, 24)
    levels = min(widest(level for _, level in figure.rows), room // 2)
    names = min(widest(name for name, _ in figure.rows), room - levels)
    marks = ((f"{cluster_mark(c):>{each - 2}}  ", f"bold {look.cluster(c)}") for c in range(len(figure.clusters)))
    lines = [*wrap(figure.title, width, "bold"), Text.assemble(" " * (names + levels + 3), *marks)]
    ground, full, last = Color.parse(look.ink.ground), Color.parse(look.ink.accent), None
    rest: list[Text] = []
    for (name, level), shares in zip(figure.rows, figure.shares, strict=True):
        if name != last:
            rest, last = wrap(name, names), name
        line = Text.assemble(
            pad(rest.pop(0).plain if rest else "", names), "  ", (pad(level, levels), look.ink.aside), " "
        )
        for share in shares:
            if math.isfinite(share):
                ink = look.ink.ground if share > 0.65 else look.ink.text
                line.append(f"{share:>{each - 1}.0%} ", f"{ink} on {ground.blend(full, share).hex}")
            else:
                line.append(pad("– ", each, right=True))
        lines.append(line)
    return lines + cluster_legend(figure.clusters, width, look)
