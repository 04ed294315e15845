"""The dendrogram, lying on its side so that every leaf has a line for its label."""

from rich.text import Text

from wizard.report.blocks import Dendrogram
from wizard.tui.lines import flow, pad, widest
from wizard.tui.look import Look, cluster_mark
from wizard.tui.plots.axes import Scale, level_axis
from wizard.tui.plots.canvas import Canvas

FRAME_ROWS = 3  # the heading, the axis and its numbers


def dendrogram(figure: Dendrogram, width: int, height: int, look: Look) -> list[Text]:
    margin, rows = min(widest(label for label, _ in figure.leaves), width // 3), len(figure.leaves)
    canvas = Canvas(width, rows + 2)
    heights = [link.height for link in figure.links]
    scale = Scale([0.0, *heights, figure.cut or 0.0], margin + 5, width - 3)
    cut = None if figure.cut is None else scale.cell(figure.cut)

    def column(value: float) -> int:
        """Rounding never puts a join on the wrong side of the cut."""
        x = max(scale.cell(value), scale.first)
        if cut is None or figure.cut is None:
            return x
        return max(x, cut + 1) if value > figure.cut else max(min(x, cut - 1), scale.first - 1)

    for row, (label, cluster) in enumerate(figure.leaves):
        canvas.write(0, row, pad(label, margin, right=True), look.cluster(cluster))
        canvas.write(
            margin + 1, row, f" {cluster_mark(cluster)} ", f"bold {look.ink.ground} on {look.cluster(cluster)}"
        )
    for link in figure.links:
        x = column(link.height)
        first, second = (int(position) for position in link.positions)
        for row, start, cluster in zip((first, second), link.heights, link.clusters, strict=True):
            begin = column(start) if start else scale.first - 1
            canvas.rule((begin, row), (x, row), look.cluster(cluster))
            if cut is not None and begin < cut < x:
                canvas.rule((cut, row), (x, row), look.ink.aside)
        canvas.rule((x, first), (x, second), look.cluster(link.clusters[0] if len(set(link.clusters)) == 1 else -1))
    level_axis(canvas, scale, rows, look)
    keys = [Text.assemble((figure.title, "bold")), Text.assemble((f"→ {figure.axis_label}", look.ink.aside))]
    if cut is not None:
        for row in range(rows):
            canvas.write(cut, row, "┃" if canvas.is_blank(cut, row) else "╂", look.ink.bad)
        canvas.write(cut, rows, "▲", look.ink.bad)
        keys.append(Text.assemble(("┃ " + look("threshold_at", height=figure.cut), f"bold {look.ink.bad}")))
    return flow(keys, width, 3) + canvas.lines()
