"""Building one property from its keys."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gleanery.errors import suggestion
from gleanery.language.units import unit_problem
from gleanery.ontology.builder.wordlists import read_vocabulary
from gleanery.ontology.files import Node
from gleanery.ontology.model import NUMERIC_TYPES, PROPERTY_KEYS, TYPES, Property
from gleanery.ontology.patterns import Pattern, checked_expression, parse_notation, parse_states

# What people write from habit in other languages, too unlike ours for a spelling suggestion.
_MEANT = {
    **dict.fromkeys(("str", "string"), "text"),
    **dict.fromkeys(("float", "double", "decimal"), "number"),
    **dict.fromkeys(("price", "currency"), "money"),
    "int": "integer",
    "datetime": "date",
    "link": "url",
    "company": "organization",
}
_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")
_TIME = re.compile(r"([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?")
_IRI = re.compile(r"""[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"{}|\\^`]+""")


@dataclass(frozen=True, slots=True)
class Namespace:
    """What a property's keys can refer to."""

    classes: Collection[str]
    patterns: Mapping[str, Pattern]
    folder: Path | None


def property_fields(node: Node, what: str) -> dict[str, Node]:
    """A property's keys, from its long form or from the short one, which is just the type."""
    if isinstance(node.value, list):
        node.fail(f"{what} is a list; write {{many: true}}, or {{vocabulary: [...]}} for its words")
    if isinstance(node.value, str) and not node.is_null:
        return {"type": node}
    return node.fields(what, PROPERTY_KEYS)


def build_property(
    base: Property, fields: dict[str, Node], what: str, scope: Namespace
) -> Property:
    """The inherited or blank property with these keys set. Labels add up; the rest replace."""
    prop = base
    if "unit" in fields and base.type == "text":
        prop = replace(prop, type="quantity")
    for key in PROPERTY_KEYS:
        if key in fields:
            prop = replace(prop, **_read_key(prop, key, fields[key], f"{what}'s {key}", scope))
    _check_unit(prop, fields, what)
    _check_range(prop, fields, what)
    _check_counts(prop, fields, what)
    return prop


def _read_key(prop: Property, key: str, node: Node, what: str, scope: Namespace) -> dict[str, Any]:
    value: object
    match key:
        case "required" | "many":
            return _cardinality(key, node, what)
        case "type":
            value = _type(node, what.removesuffix("'s type"), scope.classes)
        case "labels":
            value = tuple(dict.fromkeys(prop.labels + node.phrases(what)))
        case "min" | "max":
            value = _bound(prop, node, what)
        case "max_words":
            value = node.integer(what, least=1)
        case "regex":
            value = tuple(checked_expression(item, what) for item in node.items())
        case "pattern":
            value = read_pattern(node, what, scope.patterns)
        case "vocabulary":
            value = read_vocabulary(node, what, scope.folder)
        case "examples" | "disjoint":
            value = node.phrases(what)
        case "same_as" | "iri":
            value = read_iri(node, what)
        case _:
            value = node.text(what)
    return {key: value}


def read_pattern(node: Node, what: str, named: Mapping[str, Pattern]) -> Pattern:
    """A pattern in the notation, as states, or by the name that it has under `patterns`."""
    if not isinstance(node.value, dict):
        return parse_notation(node, what)
    if all(entry.value is None for entry in node.value.values()):
        node.fail(f"YAML reads the braces in {what} as a mapping; put it in single quotes")
    if "use" not in node.value:
        return parse_states(node, what)
    node.fields(what, ("use",))
    if (name := node.value["use"].text(what)) not in named:
        node.value["use"].fail(f"{what} is the unknown pattern {name!r}; {suggestion(name, named)}")
    return named[name]


def read_iri(node: Node, what: str) -> str:
    if not _IRI.fullmatch(text := node.text(what)):
        node.fail(f"{what} must be an IRI or a name such as schema:price, not {text!r}")
    return text


def _type(node: Node, what: str, classes: Collection[str]) -> str:
    name = node.text(f"{what}'s type")
    if name not in TYPES and name not in classes:
        way_out = suggestion(_MEANT.get(name.lower(), name), [*TYPES, *classes])
        node.fail(f"{what} has the unknown type {name!r}; {way_out}")
    return name


def _cardinality(key: str, node: Node, what: str) -> dict[str, Any]:
    """The fields for a `required` or `many` key, which is a flag or a count.

    `required: 2` is two at least, and `many: 3` three at most.
    """
    field = "min_count" if key == "required" else "max_count"
    if not node.text(what).isdigit():
        return {key: node.flag(what), field: None}
    count = node.integer(what, least=key == "many")
    return {key: count > (key == "many"), field: count if count > 1 else None}


def _bound(prop: Property, node: Node, what: str) -> str | float:
    if prop.type not in ("date", "time"):
        return node.number(what)
    text = node.text(what)
    if prop.type == "time" and not _TIME.fullmatch(text):
        node.fail(f"{what} must be a time such as 08:00 or 19:30, not {text!r}")
    if prop.type == "date" and not _DATE.fullmatch(text):
        node.fail(f"{what} must be a date such as 2024, 2024-03 or 2024-03-31, not {text!r}")
    return text


def _blame(fields: dict[str, Node], *keys: str) -> Node:
    """The first of these keys that is written here rather than inherited."""
    return next(fields[key] for key in (*keys, *fields) if key in fields)


def _check_unit(prop: Property, fields: dict[str, Node], what: str) -> None:
    problem = None
    if prop.unit is None:
        if prop.type == "quantity":
            problem = "a quantity needs the unit to give it in, such as 'unit: kg'"
    elif prop.type not in ("quantity", "duration"):
        problem = f"the type {prop.type!r} takes no unit; use the type 'quantity' or 'duration'"
    else:
        problem = unit_problem(prop.unit, "time" if prop.type == "duration" else None)
    if problem:
        _blame(fields, "unit", "type").fail(f"{what}: {problem}")


def _check_range(prop: Property, fields: dict[str, Node], what: str) -> None:
    bounds: list[Any] = [bound for bound in (prop.min, prop.max) if bound is not None]
    for bound in bounds:
        if prop.type not in (("date", "time") if isinstance(bound, str) else NUMERIC_TYPES):
            _blame(fields, "min", "max", "type").fail(
                f"{what}: min and max do not apply to the type {prop.type!r}; "
                "use a numeric type, 'date' or 'time', or max_words for a text's length"
            )
    if len(bounds) == 2 and bounds[0] > (f"{prop.max}~" if prop.type == "date" else prop.max):
        _blame(fields, "min", "max").fail(f"{what}: min {prop.min} is above max {prop.max}")


def _check_counts(prop: Property, fields: dict[str, Node], what: str) -> None:
    most = prop.max_count if prop.many else 1
    if prop.min_count and most and prop.min_count > most:
        _blame(fields, "required", "many").fail(
            f"{what} requires {prop.min_count} values but allows {most}; write 'many: true'"
        )
