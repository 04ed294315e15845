"""Scales with round ticks, and legends."""

import math
from collections.abc import Iterable, Sequence

from rich.text import Text

from wizard.tui.lines import clip, flow
from wizard.tui.look import Look, cluster_mark
from wizard.tui.plots.canvas import Canvas


class Scale:
    """Maps the range of the finite values onto the cells from `first` to `last`."""

    def __init__(self, values: Iterable[float], first: int, last: int) -> None:
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        self.low, self.high, self.first, self.last = min(finite), max(finite), first, last
        if self.high - self.low <= 1e-12 * abs(self.high):
            spread = max(abs(self.high) / 100, 1.0)
            self.low, self.high = self.low - spread, self.high + spread

    def __call__(self, value: float) -> float:
        return self.first + (value - self.low) / (self.high - self.low) * (self.last - self.first)

    def cell(self, value: float) -> int:
        return round(self(value))

    def ticks(self, most: int, whole: bool = False) -> list[tuple[float, str]]:
        rough = max((self.high - self.low) / max(most, 2), float(whole), 1e-300)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
        values = [step * n for n in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)]
        form = f",.{max(0, -math.floor(math.log10(step) + 1e-9))}f" if 1e-5 < step < 1e9 else ".3g"
        return [(value, format(value, form)) for value in values]


def level_axis(canvas: Canvas, scale: Scale, row: int, look: Look, whole: bool = False) -> None:
    """The axis on `row`, and its numbers on the row below."""
    canvas.rule((scale.first, row), (scale.last, row), look.ink.rule)
    for value, label in scale.ticks((scale.last - scale.first) // (4 if whole else 9), whole):
        x = scale.cell(value)
        start = min(max(x - len(label) // 2, 1), canvas.width - len(label))
        if canvas.is_blank(start - 1, row + 1, len(label) + 1):
            canvas.write(x, row, "┬", look.ink.rule)
            canvas.write(start, row + 1, label, look.ink.aside)


def cluster_legend(names: Sequence[str], width: int, look: Look) -> list[Text]:
    items = (
        Text.assemble((f" {cluster_mark(c)} ", f"bold {look.ink.ground} on {look.cluster(c)}"), " ", clip(name, 24))
        for c, name in enumerate(names)
    )
    return flow(items, width)
