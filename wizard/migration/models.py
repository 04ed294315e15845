"""model.json of earlier formats.

Format 1 held one of three kinds of rule, and nothing of how its table was read. Format 2 held up to three divisions.
"""

from typing import Any

SPAN = 3  # standard deviations on either side of the mean stand in for the range, which was not stored


def migrate(model: dict[str, Any], source: dict[str, Any]) -> dict[str, Any]:
    """`source` is the `data` of the header of the log beside it, or empty."""
    model = _from_format_1(model, source) if model["format"] == 1 else model
    division = model.get("segments") or model["clusters"]
    if "space" in (rule := division["rule"]):
        space = rule["space"] | {"reach": rule["reach"]}
        division = division | {"method": "robust", "rule": {"components": rule["components"]}, "space": space}
    return model | {"clusters": division}


def _from_format_1(model: dict[str, Any], source: dict[str, Any]) -> dict[str, Any]:
    codings = [dict(coding) for coding in model["recipe"]["codings"]]
    dummies = {coding["name"]: names for coding in codings if (names := coding.pop("dummies", None))}
    derivations = [
        {
            "rule": {"rule": "dummies"},
            "inputs": [{"coding": {"name": each, "type": "unused", "numeric": False}} for each in names],
            "names": [name],
        }
        for name, names in dummies.items()
    ]
    units = {"centre": model["centre"], "scale": model["scale"]}
    measured = [coding["name"] for coding in codings if coding["type"] == "continuous"]
    spans = {
        name: (centre - SPAN * scale, centre + SPAN * scale)
        for name, centre, scale in zip(measured, *units.values(), strict=True)
        if scale != 1
    }
    reading = {
        "given": source.get("given", {}),
        "settled": {**source.get("options", {}), "decimal": model["recipe"].get("decimal", ".")},
        "sha256": source.get("sha256", ""),
        "columns": [name for coding in codings for name in dummies.get(coding["name"], [coding["name"]])],
    }
    outliers = units | {"centres": model["group_centres"]} if model.get("group_centres") else None
    method, rule = _rule(model, bool(measured), len(measured) < len(codings))
    return {
        "format": 2,
        "recipe": {
            "reading": reading,
            "ingredients": [{"coding": c, "span": spans.get(c["name"])} for c in codings],
            "derivations": derivations,
        },
        "clusters": {"method": method, "rule": units | rule, "group": model["group"], "outliers": outliers},
        "names": model.get("names"),
    }


def _rule(model: dict[str, Any], measurements: bool, items: bool) -> tuple[str, dict[str, Any]]:
    if model.get("tree"):
        return "hierarchical", {"type": "means", "prototypes": model["tree"]}
    if not model.get("mixture"):
        return "kmeans", {"centres": model["centres"]}
    parameters = dict(model["mixture"])
    rule = {"covariance": parameters.pop("covariance"), "floor": parameters.pop("floor"), "parameters": parameters}
    return "mixed" if measurements and items else "lca" if items else "gmm", rule
