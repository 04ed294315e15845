"""Logs of earlier formats.

Format 1 records which concerns were accepted, but not the edits that those made. In format 2, `factors` meant another
rotation, and a continuum was one cluster with its segments beside it.
"""

from collections.abc import Iterator
from typing import Any

Line = dict[str, Any]

DETECTED_ENCODINGS = (None, "utf_8", "utf_16", "cp932", "gb18030", "cp1252")  # any other was given by the user
EDIT_OF_CONCERN = {
    "total_rows": "leave_out_rows",
    "outliers": "leave_out_rows",
    "missing_code": "missing_codes",
    "weights": "set_weights",
    "dummies": "combine_dummies",
    "duplicate": "drop_variable",
    "skew": "take_log",
}


def migrate(header: Line, lines: list[Line], result: Line) -> None:
    """In place. `result` is the result.json beside the log, or empty."""
    if header["format"] == 1:
        _from_format_1(header, lines, result)
    _keep_rotation([header, *lines])
    _hand_over(lines)


def _hand_over(lines: list[Line]) -> None:
    """A result is now the division that was handed over, with its own method and classes."""
    said = [line.get("evidence") or line.get("result") or {} for line in lines]
    offered = [each[name] for each in said for name in ("proposal", "advised") if isinstance(each.get(name), dict)]
    for result in (each for each in said if "partition" in each):
        if "segments" in result:
            result["partition"] = result.pop("segments")
            del result["k"], result["sizes"]
        for name, its in (("method", "method"), ("model_k", "classes")):
            if any(each.get(its, result.get(name)) != result.get(name) for each in offered):
                result.pop(name, None)


def _keep_rotation(part: Any) -> None:
    """Of every edit that made factor scores, wherever it stands."""
    if isinstance(part, dict) and (part.get("op"), part.get("kind")) == ("scores", "factors"):
        part["kind"] = "raw_factors"
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        _keep_rotation(inner)


def _from_format_1(header: Line, lines: list[Line], result: Line) -> None:
    """Lines that a later release added are let be."""
    encoding = header["data"]["options"].get("encoding")
    header["data"].setdefault("given", {} if encoding in DETECTED_ENCODINGS else {"encoding": encoding})
    ended = [line["result"] for line in lines if line["type"] == "end"]
    edits = result.get("edits", []) if ended and ended[-1].get("partition") == result.get("partition") else []
    steps = [(at, line["evidence"]) for at, line in enumerate(lines) if line["type"] == "step"]
    screens = [(at, evidence) for at, evidence in steps if "concerns" in evidence]
    for at, evidence in screens:
        evidence.setdefault("edits", dict(_concern_edits(lines[at:], edits)) if at == screens[-1][0] else {})
    for at, evidence in steps:
        if "advised_k" in evidence:
            evidence.update(criterion_k=evidence.pop("advised_k"), fitted_to=_answered_k(lines[at:]))
        elif evidence.keys() == {"k", "group"}:  # the classes were merged
            kinds, group = evidence.pop("k") > 1, evidence.pop("group")
            evidence.update(kinds=kinds, proposal={"classes": len(group), "group": group} if kinds else None)
        elif evidence.keys() == {"sizes"}:  # the best split
            count = len(evidence.pop("sizes") or ())
            evidence["advised"] = {"classes": count, "group": list(range(1, count + 1))} if count else None
    _keep_describing(lines)
    split = any("advised" in evidence for _, evidence in steps)
    for summary in (*ended, *(evidence for _, evidence in steps)):
        if "partition" in summary:  # classes that were no row's likeliest counted as clusters
            summary["sizes"] = [size for size in summary["sizes"] if size]
            summary["k"] = len(summary["sizes"])
        if split and "partition" in summary:  # the best split took the place of the criterion's classes
            summary.pop("model_k", None)
        if summary.get("method") == "auto":
            del summary["method"]


def _keep_describing(lines: list[Line]) -> None:
    """To call a describing variable continuous did not yet make it define the groups."""
    roles: dict[str, str] = {}
    for line in lines:
        roles |= {name: both.split(", ")[-1] for name, both in line.get("evidence", {}).get("columns", {}).items()}
        if line["type"] == "answer" and isinstance(line["value"], list):
            edits, now = [], dict(roles)
            for edit in line["value"]:
                edits.append(edit)
                if edit["op"] in ("set_role", "drop_variable"):
                    now[edit["variable"]] = edit.get("role", "describe")
                elif edit.get("type") == "continuous" and now.get(edit["variable"]) == "describe":
                    edits.append({"op": "drop_variable", "variable": edit["variable"]})
            line["value"] = edits


def _concern_edits(lines: list[Line], edits: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Each accepted concern with its share of the result's edits. `lines` start where the concerns were found."""
    raised = lines[0]["evidence"]["concerns"]
    ticks = (line["value"] for line in lines if line["type"] == "answer" and isinstance(line["value"], dict))
    ticked = next((value for value in reversed(list(ticks)) if value and value.keys() <= set(raised)), {})
    encoded: Line = next((line["evidence"] for line in lines if "level_counts" in line.get("evidence", ())), {})
    used = {*encoded.get("mean", ()), *encoded.get("level_counts", ())}
    # A variable that was still in use after the concerns was dropped by something later.
    left = [edit for edit in edits if not (edit["op"] == "drop_variable" and edit["variable"] in used)]
    accepted = [name for name in raised if ticked.get(name)]
    for name in sorted(accepted, key=lambda name: _subject(name) is None):
        kind = name.partition(":")[0]
        own = [edit for edit in left if edit["op"] == EDIT_OF_CONCERN.get(kind) and _is_about(edit, name)]
        own = own[:1] if kind in ("total_rows", "outliers") else own
        left = [edit for edit in left if edit not in own]
        if edits:
            yield name, own


def _subject(concern: str) -> str | None:
    """The variable that a concern's id names, if it is about only one."""
    kind, _, about = concern.partition(":")
    return about if about and kind != "outliers" and about not in ("*extreme", "*mild") else None


def _is_about(edit: Line, concern: str) -> bool:
    if edit["op"] == "leave_out_rows":
        return edit["reason"] == ("total_row" if concern == "total_rows" else "outlier")
    return _subject(concern) in (None, edit.get("variable", edit.get("name")))


def _answered_k(lines: list[Line]) -> int:
    answer = next((str(line["value"]) for line in lines if line["type"] == "answer"), "")
    return int(answer) if answer.isdecimal() else 0
