"""Names, and the cards that they stand over."""

import re
from functools import reduce

import numpy as np
import pandas as pd

from tests.truth.rows import Unknown, fold
from tests.truth.wording import number

COUNTS = [f"count_{noun}" for noun in ("rows", "cases", "people", "customers", "prefectures", "towns")]
SWEEPS = ("high", "low", "yes", "no")
FIGURED = ("name_with_mean", "name_with_median", "name_with_share")
PARTS = [*FIGURED, "name_more_often", "name_less_often", *(f"name_all_{way}" for way in SWEEPS), "name_none"]
PARTS += [f"name_{way}" for way in ("first", "last", "high", "low", "middling", "yes", "no", "above", "level", "plain")]
SENTENCES = ("trait_rating", "trait_mean", "trait_median", "trait_above", "trait_ticked", "trait_level")
RANKS = {"first": "low", "last": "high"}
HEADS = ("head_first", "head_last", "head_high", "head_low", "head_middling", "head_plain")
HEADINGS = ("card_traits", "card_who", "card_members", "card_typical")


def check(audit, document):
    for card in document.cards:
        with audit.claim("size", card.size):
            check_size(audit, card.size, card.cluster)
        heading, shown = None, {}
        for line in card.lines:
            if found := next((key for key in HEADINGS if audit.words.is_title(key, line)), None):
                heading = found
                with audit.claim("weights", line):
                    said = bool(audit.words.match("weighted", line))
                    audit.holds(said == (audit.rows.sampling and found in HEADINGS[:2]))
            else:
                with audit.claim("members" if heading in HEADINGS[2:] else "card", line):
                    if heading in HEADINGS[2:]:
                        _members(audit, line, card.cluster, heading == "card_members")
                    elif not audit.words.first(SENTENCES, line)[0] and (plain := audit.words.match("deck.plain", line)):
                        check_figures(audit, plain["name"], plain["figures"], card.cluster)
                    else:
                        _sentence(audit, line, card.cluster, shown)
        own = audit.rows.result["clusters"][card.cluster - 1]
        with audit.claim("name", card.name):
            audit.holds(card.name == (own["name"] or own["suggested_name"]) or not own["suggested_name"])
            if own["suggested_name"] and not own["name"] and card.lines:
                _name(audit, card.name, card.cluster, shown)


def check_count(audit, text, value):
    _, found = audit.words.first(COUNTS, text)
    audit.equal(found["count"] if found else text, value)


def check_size(audit, text, cluster):
    found = audit.words.match("size_weighted" if audit.rows.sampling else "size", text)
    audit.holds(found, "weighted and plain sizes are confused")
    if found:
        check_count(audit, found["rows"], audit.rows.size(cluster))
        audit.equal(found["share"], audit.rows.share(cluster))


def gave(audit, name, level):
    """The deck says "yes" for a tick or a 1."""
    return audit.rows.said_yes(name) if level == audit.words["deck.yes"] else audit.rows.gave(name, level)


def check_figures(audit, label, text, cluster):
    """A cluster's figure beside that of all rows, as the deck words it. Gives the values that were summed up."""
    rows, name = audit.rows, audit.rows.column(label)
    key, found = audit.words.first([f"deck.bar_{kind}" for kind in ("mean", "median", "above", "level")], text)
    audit.holds(key, "figures of no known form")
    if key == "deck.bar_level":
        values = gave(audit, name, found["level"])
    else:
        values = _event(rows, "name_above", found, name) if key == "deck.bar_above" else rows.amounts(name)
    usual = rows.median if key == "deck.bar_median" else rows.mean
    audit.equal(found.get("share") or found["value"], usual(values, cluster))
    audit.equal(found["all"], usual(values))
    return values, usual == rows.median


def _sentence(audit, line, cluster, shown):
    """Adds to what is `shown`: a column, with its kind of average if it is an amount; or a way that it sweeps."""
    rows, words = audit.rows, audit.words
    key, found = words.first([*(f"trait_all_{way}" for way in SWEEPS), *SENTENCES], line)
    audit.holds(key, "a sentence of no known form")
    if not key or key.startswith("trait_all"):
        shown[str(key).rpartition("_")[2]] = None
        return key and _sweep(audit, key, found, cluster)
    way, head = words.first(HEADS, found["head"]) if "head" in found else (None, found)
    way = way and f"head_{RANKS.get(way[5:], way[5:])}"
    name, usual = rows.column(head["name"]), rows.median if key == "trait_median" else rows.mean
    shown[name] = way and usual
    if not way:
        if key == "trait_above":
            amounts = rows.amounts(name)
            values = (amounts > number(found["value"])[0]).astype(float).where(amounts.notna())
        else:
            values = rows.gave(name, found.get("level", "✓"))
        audit.equal(found["share"], rows.mean(values, cluster))
        audit.equal(found["all"], rows.mean(values))
        audit.equal(found["base"], rows.answering(values, cluster))
        return None
    values = rows.amounts(name)
    audit.equal(found["value"], usual(values, cluster))
    audit.equal(found["all"], usual(values))
    if key == "trait_rating":
        audit.equal(found["top"], rows.mean(rows.top_two(name), cluster))
        audit.equal(found["all_top"], rows.mean(rows.top_two(name)))
        audit.equal(found["base"], rows.answering(values, cluster))
    own, overall = (number(found[each])[0] for each in ("value", "all"))
    if way in ("head_high", "head_low"):
        audit.holds(own > overall if way == "head_high" else own < overall, "the digits do not show it")
    if way != "head_plain":
        audit.holds(rows.most(_of_amount(audit, way[5:], name, usual), cluster), "not true of most members")
    return None


def _of_amount(audit, way, name, usual):
    values = audit.rows.amounts(name)
    if way == "middling":
        each = [usual(values, cluster) for cluster in range(1, audit.rows.k + 1)]
        rounding = 0.05 * (np.nanmax(each) - np.nanmin(each))
        return values.between(np.nanmin(each) - rounding, np.nanmax(each) + rounding)
    return values > usual(values) if way == "high" else values < usual(values)


def _sweep(audit, key, found, cluster):
    """Of so many variables, each is true of most members; and most members go that way on most variables."""
    rows, way = audit.rows, key.rpartition("_")[2]
    if any(name not in rows.file for name in rows.result["variables"]):
        raise Unknown("a variable that was made")
    holding = []
    for name in rows.result["variables"]:
        if way in ("yes", "no"):
            holding.append(rows.said_yes(name) == (way == "yes"))
        elif rows.result["variables"][name] != "nominal":
            holding.append(_of_amount(audit, way, name, rows.mean) | _of_amount(audit, way, name, rows.median))
    audit.equal(found["all"], len(rows.result["variables"]))
    audit.holds(sum(rows.most(each, cluster) for each in holding) >= number(found["count"])[0] > len(holding) / 2)
    audit.holds(rows.most(2 * sum(holding) > len(rows.result["variables"]), cluster), "not true of most members")


def _members(audit, line, cluster, whole):
    rows, numbered = audit.rows, audit.words.match("row_numbers", line)
    own = rows.file[rows.division == str(cluster)]
    listed = (numbered["text"] if numbered else line).split(audit.words.comma)
    if numbered:
        audit.holds({int(each) - 1 for each in listed} <= set(own.index), "not all are members")
        audit.holds(len(set(listed)) == (rows.members(cluster).sum() if whole else min(3, rows.members(cluster).sum())))
    else:
        cells = " | ".join(own.map(fold).to_numpy().ravel())
        audit.holds(all(fold(each) in cells or each.isdecimal() for each in listed), "not all are members")


def _name(audit, title, cluster, shown):
    words, labels = audit.words, []
    opening, closing = words["quoted"].split("{name}")
    quoted = re.compile(f"{opening}((?:[^{opening}{closing}]|{opening}[^{opening}{closing}]*{closing})*){closing}")
    masked = quoted.sub(lambda found: labels.append(found[1]) or f"<{len(labels) - 1}>", title)
    names = [_shown_column(audit, label, shown) for label in labels]
    audit.holds(len(set(names)) == len(names), "a variable is named twice")
    audit.holds(set(names) <= set(shown), "the card does not show it")
    parts = _parts(words, masked[:1].lower() + masked[1:])
    audit.holds(parts, "a name of no known form")
    holding = [each for key, found in parts or () for each in _part(audit, key, found, names, shown, cluster)]
    if holding:
        audit.holds(audit.rows.most(reduce(pd.Series.__and__, holding), cluster), "not true of most members")


def _shown_column(audit, label, shown):
    alike = [name for name in shown if fold(name).startswith(fold(label.rstrip("…")))]
    return alike[0] if len(alike) == 1 and label not in shown else audit.rows.column(label)


def _parts(words, text):
    """Each part's key and values, trying every comma in turn."""
    pieces = text.split(words.comma)
    for count in range(1, len(pieces) + 1):
        key, found = _parse(words, words.comma.join(pieces[:count]))
        rest = _parts(words, words.comma.join(pieces[count:])) if count < len(pieces) else []
        if key and rest is not None:
            return [(key, found), *rest]
    return None


def _parse(words, text):
    for key in PARTS:
        if (found := words.match(key, text)) is not None:
            inner = found.get("said") or found.get("what")
            if _parse(words, inner)[0] if inner else re.fullmatch(r"(<\d+>( and )?)*", found.get("name", "")):
                return key, found
    return None, None


def _part(audit, key, found, names, shown, cluster):
    """Gives, for whatever it says of members, the rows of which it is true."""
    rows, way = audit.rows, key.removeprefix("name_")
    way = RANKS.get(way, way)
    inner = _parse(audit.words, found.get("said") or found.get("what") or "")
    about = [names[int(at)] for at in re.findall(r"<(\d+)>", " ".join(found.values()))]
    if way.startswith("all_"):
        audit.holds(way[4:] in shown, "the card does not show it")
    elif way in ("with_mean", "with_median"):
        audit.equal(found["value"], getattr(rows, way[5:])(rows.amounts(about[0]), cluster))
        yield from _part(audit, *inner, names, shown, cluster)
    elif way == "with_share":
        audit.equal(found["share"], rows.mean(rows.gave(about[0], found["level"]), cluster))
        yield from _part(audit, *inner, names, shown, cluster)
    elif way.endswith("often"):
        values = _event(rows, *inner, about[0])
        audit.equal(found["share"], rows.mean(values, cluster))
        audit.equal(found["all"], rows.mean(values))
        own, overall = (number(found[each])[0] for each in ("share", "all"))
        audit.holds(own > overall if way == "more_often" else own < overall, "the digits do not show it")
    elif way in ("yes", "no", "level"):
        yield from (_event(rows, key, found, name) == (way != "no") for name in about)
    elif way in ("high", "low", "middling"):
        yield from (_of_amount(audit, way, name, shown[name]) for name in about if shown.get(name))


def _event(rows, key, found, name):
    if key == "name_above":
        return (rows.amounts(name) > number(found["value"])[0]).astype(float).where(rows.amounts(name).notna())
    return rows.gave(name, found["level"]) if key == "name_level" else rows.said_yes(name)
