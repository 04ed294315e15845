"""Numbers such as 99 and -9 that stand for "no answer"."""

from engines.arrays import Floats, Ints

NINES = [10.0**digits - 1 for digits in range(2, 11)]
HIGH = {8.0, 9.0, 77.0, 88.0, 777.0, 888.0, 8888.0, 99.9, 99.99, 999.9, 999.99, 9999.9, *NINES}
HIGH |= {nines - less for nines in NINES for less in (1, 2)}
LOW = {-code for code in HIGH} | {-1.0, -2.0, -3.0, -7.0, -66.0, -9.99}


def suspect_codes(distinct: Floats, counts: Ints) -> list[float]:
    """The customary codes that stand apart at either end of a column's rising distinct values."""
    low, high = 0, len(distinct)
    while low < high and distinct[low] in LOW:
        low += 1
    while high > low and distinct[high - 1] in HIGH:
        high -= 1
    if high - low < 2:
        return []
    # Real values may happen to be customary codes too, as with 8, 9 and 99: start from the innermost that stands apart.
    ends = range(high, len(distinct))
    high = next((i for i in ends if _apart(distinct[low:i], counts[low:i], distinct[i], counts[i:].sum())), ends.stop)
    for i in range(low, 0, -1):
        if _apart(distinct[i:high][::-1], counts[i:high][::-1], distinct[i - 1], counts[:i].sum()):
            return [*distinct[:i].tolist(), *distinct[high:].tolist()]
    return distinct[high:].tolist()


def _apart(values: Floats, counts: Ints, code: float, count: int) -> bool:
    """`values` run towards the code, so the last is its neighbour."""
    gap, span, n = abs(code - values[-1]), abs(values[-1] - values[0]), counts.sum()
    whole = not (values[:100] % 1).any()
    if abs(code) < 9.5 and (n < 15 or count > n / 2):
        return False
    if 0 < code < 9.5:
        # Only on a short scale; the thin tail of a count skips numbers too.
        scale = whole and values[0] >= 0 and len(values) == span + 1
        return bool(scale and (gap >= 3 or (gap == 2 and code == 9 and values[0] == 1 and counts[-1] >= 3)))
    if code < 0 and values[-1] >= 0:
        spike = count >= 3 and count > 3 * counts[-5:].mean()
        return bool(code <= -7 or (len(values) > 3 and (spike or (gap >= 2 and count >= 2))))
    neighbours = abs(values[-1] - values[max(len(values) - 6, 0)]) / min(5, len(values) - 1)
    spike = count >= 3 and count >= 2 * counts[-5:].mean() and gap > 3 * neighbours
    return bool(abs(code) > 9.5 and (spike or gap > span * (0.5 if count > 1 else 1))) or bool(spike and gap > span / 4)
