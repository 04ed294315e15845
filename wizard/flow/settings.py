"""The settings that steps read, and the values each may take. Their defaults are in flow.yaml."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta

from wizard.errors import WizardError
from wizard.locales import Message

MOST_CLUSTERS = 50
Method = Literal["auto", "hierarchical", "kmeans", "gmm", "lca", "mixed"]
Settings = Mapping[str, Any]


def _whole(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def _number(least: float, most: float) -> Any:
    return Annotated[float, Meta(ge=least, le=most)]


SHARE = _number(0, 1)
TYPES: dict[str, Any] = {
    "goal": Literal["auto", "rows", "distances", "variables", "regression"],
    "variables": list[str],
    "method": Method,
    "k": _whole(1, MOST_CLUSTERS) | None,
    "large_n": _whole(0, 10**9),
    "many_variables": _whole(2, 10**6),
    "standardize": bool,
    "max_k": _whole(1, MOST_CLUSTERS),
    "patience": _whole(1, MOST_CLUSTERS),
    "criterion": Literal["bic", "aic", "cic"],
    "stop": Literal["minimum", "elbow"],
    "starts": _whole(1, 1000),
    "max_starts": _whole(1, 5000),
    "covariance": Literal["auto", "spherical", "spherical_equal", "diag", "diag_equal", "full", "full_equal"],
    "min_rows_per_parameter": _number(0, 1000),
    "linkage": Literal[
        "ward", "complete", "single", "centroid", "average", "median", "mcquitty", "flexible", "density", "twostage",
        "eml",
    ],
    "distance": Literal["euclidean", "manhattan", "correlation", "gower"],
    "squared": bool,
    "beta": _number(-1, 0.99),
    "neighbours": _whole(2, 1000) | None,
    "threshold": _number(0, 1e300) | None,
    "resamples": _whole(0, 5000),
    "maxeigen": _number(0, 1e6) | None,
    "proportion": SHARE | None,
    "maxclusters": _whole(1, 5000) | None,
    "names": list[str],
    "predictors": list[str],
    "regression_y": str | None,
    "regression_x": str | None,
    "knots": Annotated[list[_number(-1e300, 1e300)], Meta(max_length=10)],  # type: ignore[misc]
    "knot_count": _whole(1, 3),
}  # fmt: skip
THRESHOLD = _number(-1e300, 1e300)  # any other setting is a number that the flow's own conditions use


def choices(name: str) -> tuple[str, ...]:
    kind = TYPES.get(name)
    return get_args(kind) if get_origin(kind) is Literal else ()


def parse(name: str, value: Any) -> Any:
    """The value of a setting, from itself or from text as typed on a command line or in a flow file."""
    kind, given = TYPES.get(name, THRESHOLD), value
    info = _type_info(name)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, str):
        if isinstance(info, msgspec.inspect.ListType):
            value = [part.strip() for part in re.split("[,、，]", value) if part.strip()]
        elif str in get_args(kind):
            value = None if value in ("", "null") else value
        else:
            word = unicodedata.normalize("NFKC", value).strip().lower()
            spelt = {"yes": "true", "on": "true", "no": "false", "off": "false"} if kind is bool else {}
            value = {"": "null", "none": "null", **spelt}.get(word, re.sub(r"^(-?)\.", r"\g<1>0.", word))
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise WizardError("flow.bad_setting", name=name, value=str(given), allowed=_allowed(info)) from None


def override(settings: Settings, changes: Settings) -> dict[str, Any]:
    for name in changes:
        if name not in settings:
            close = get_close_matches(str(name), settings) or sorted(settings)
            raise WizardError("flow.unknown_setting", name=name, known=close)
    return {**settings, **{name: parse(name, value) for name, value in changes.items()}}


@lru_cache(maxsize=256)
def _type_info(name: str) -> Any:
    return msgspec.inspect.type_info(TYPES.get(name, THRESHOLD))


def _allowed(info: Any) -> Message:
    kinds = msgspec.inspect
    match info:
        case kinds.UnionType():
            return _allowed(info.types[0])
        case kinds.LiteralType():
            return Message("flow.one_of", values=info.values)
        case kinds.BoolType():
            return Message("flow.one_of", values=("true", "false"))
        case kinds.IntType():
            return Message("flow.whole_number", least=info.ge, most=info.le)
        case kinds.FloatType():
            return Message("flow.number", least=info.ge, most=info.le)
        case kinds.ListType():
            return Message("flow.list")
    return Message("flow.column_name")
