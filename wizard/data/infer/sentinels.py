"""Numbers such as 99 and -9 that stand for "no answer"."""

from engines.core.arrays import Floats, Ints

FEW_VALUES, FAR_ABOVE = 8, 5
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


def beyond_doubt(codes: list[float], cells: int, low: float, high: float) -> bool:
    """Whether to count suspect codes as missing unasked. One or two cells in a long tail are more likely real."""
    far = any(max(code - high, low - code) > 2 * (high - low) for code in codes)
    past_rating_scale = low == 1 and high <= 7
    return bool(cells > 2 or far or past_rating_scale or any(abs(code) in NINES for code in codes))


def _apart(values: Floats, counts: Ints, code: float, count: int) -> bool:
    """`values` run towards the code, so the last is its neighbour."""
    gap, span, n = abs(code - values[-1]), abs(values[-1] - values[0]), counts.sum()
    whole = not (values[:100] % 1).any()
    if abs(code) < 9.5 and (n < 15 or count > n / 2):
        return False
    scale = whole and values.min() >= 0 and len(values) == span + 1 <= 11
    if code > 9.5 and not scale and len(values) < FEW_VALUES and code < FAR_ABOVE * values[-1]:
        return False  # one more price in a short list
    usual = counts[-5:].mean()
    if 0 < code < 9.5:
        # Only beside a short scale that is used up to its end: the thin tail of a count skips numbers too.
        used = counts[-1] >= max(3, 0.05 * n) or count >= max(4, 2 * counts[-1])
        return bool(scale and used and (gap >= 3 or (gap == 2 and code == 9 and values[0] == 1)))
    if code < 0 <= values[-1]:
        piled = count >= max(5, 3 * usual) and len(values) > 3
        below_scale = scale and values[-1] == 1 and len(values) > 2 and n >= 5 * len(values)
        return bool(code <= -7 or piled or below_scale or (count >= 2 and not whole) or (gap >= 10 and gap > span / 5))
    # Marks out of 100 reach 98 or 99 across small gaps, so the gap must be wide or the pile at the code high.
    step = abs(values[-1] - values[max(len(values) - 6, 0)]) / min(5, len(values) - 1)
    piled = (count >= 6 * usual and gap > 3 * step) or (count >= max(3, 2 * usual) and gap > span / 5)
    spike = piled or (count >= 3 and gap > 6 * step and usual * gap > 20 * step)
    if abs(code) < 9.5:
        return bool(count >= 6 * usual and gap > max(span / 4, 3 * step))
    return bool(spike or gap > span * (0.5 if count > 1 else 1))
