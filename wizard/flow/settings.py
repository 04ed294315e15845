"""The types of settings and facts, and settings as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta

from wizard.errors import WizardError
from wizard.flow.vocabulary import Vocabulary
from wizard.locales import Message

Settings = Mapping[str, Any]
LARGEST = 1e300  # so that a number is never infinite, which JSON cannot hold


def whole(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def number(least: float = -LARGEST, most: float = LARGEST) -> Any:
    return Annotated[float, Meta(ge=least, le=most)]


SHARE = number(0, 1)


def words(kind: Any) -> tuple[str, ...]:
    """The values of a type that is a choice of words."""
    return get_args(kind) if get_origin(kind) is Literal else ()


def type_of(name: str, vocabulary: Vocabulary[Any]) -> Any:
    """A setting that no topic declares is a number that the flow's own conditions use."""
    declared = vocabulary.facts.get(name) or vocabulary.settings.get(name)
    return declared.type if declared else number()


@lru_cache(maxsize=256)
def type_info(kind: Any) -> Any:
    """Without the None that the type may allow."""
    info = msgspec.inspect.type_info(kind)
    return info.types[0] if isinstance(info, msgspec.inspect.UnionType) else info


def parse(name: str, value: Any, vocabulary: Vocabulary[Any]) -> Any:
    """The value of a setting, from itself or from text as typed on a command line or in a flow file."""
    kind, given = type_of(name, vocabulary), value
    info = type_info(kind)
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


def within_bounds(name: str, value: Any, vocabulary: Vocabulary[Any]) -> Any:
    """The nearest value that is allowed, for a number stored by a release that set no bounds."""
    info = type_info(type_of(name, vocabulary))
    try:
        given = float(value)
        return min(max(given, info.ge), info.le) if not info.ge <= given <= info.le else value
    except (AttributeError, TypeError, ValueError, OverflowError):
        return value


def override(settings: Settings, changes: Settings, vocabulary: Vocabulary[Any]) -> dict[str, Any]:
    for name in changes:
        if name not in settings:
            close = get_close_matches(str(name), settings) or sorted(settings)
            raise WizardError("flow.unknown_setting", name=name, known=close)
    return {**settings, **{name: parse(name, value, vocabulary) for name, value in changes.items()}}


def _allowed(info: Any) -> Message:
    kinds = msgspec.inspect
    match info:
        case kinds.LiteralType():
            return Message("flow.one_of", values=info.values)
        case kinds.BoolType():
            return Message("flow.one_of", values=("true", "false"))
        case kinds.IntType():
            return Message("flow.whole_number", least=info.ge, most=info.le)
        case kinds.FloatType() if info.le == LARGEST:
            return Message("flow.any_number" if info.ge == -LARGEST else "flow.number_from", least=info.ge)
        case kinds.FloatType():
            return Message("flow.number", least=info.ge, most=info.le)
        case kinds.ListType():
            return Message("flow.list")
    return Message("flow.column_name")
