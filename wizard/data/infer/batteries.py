"""Neighbouring columns that are answered on one scale."""

from collections.abc import Iterable, Iterator

from wizard.data.variable import Variable

FEWEST_POINTS = 3  # of a rating scale


def scale_of(variable: Variable) -> frozenset[str]:
    """Its answers, if it is a rating or has only two."""
    rated = variable.type == "ordinal" or len(variable.levels) == 2
    return frozenset(key for level in variable.coding.levels for key in level.answers) if rated else frozenset()


def is_one_scale(first: frozenset[str], second: frozenset[str]) -> bool:
    """In a small sample an item may miss a point or two. But two answers are no part of a longer scale."""
    longer = max(len(first), len(second))
    if min(len(first), len(second)) < FEWEST_POINTS:
        return bool(first) and first == second
    return len(first | second) <= longer + 1 and len(first & second) > longer / 2


def batteries(variables: Iterable[Variable]) -> Iterator[list[Variable]]:
    """Every variable is in one, if only by itself. A rating that has just two answers stays with those around it."""
    waiting, start = list(variables), 0
    while start < len(waiting):
        scale, end = scale_of(waiting[start]), start + 1
        for at in range(start + 1, len(waiting)):
            other = scale_of(waiting[at])
            if is_one_scale(scale, other):
                scale, end = max(scale, other, key=len), at + 1
            elif not (other and other < scale):
                break
        yield waiting[start:end]
        start = end
