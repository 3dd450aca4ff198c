"""Classes and properties as plain data, in the shape of the YAML form."""

import json
from hashlib import sha256
from typing import Any

from gleanery.ontology.model.classes import PROPERTY_KEYS, Class, Property
from gleanery.ontology.patterns import Pattern, spell


def digest(data: dict[str, Any]) -> str:
    """A short hash of an ontology's data, which leaves out IRIs and any order without meaning."""
    for cls in data["classes"].values():
        for keys in (cls, *cls.get("properties", {}).values()):
            if isinstance(keys, dict):
                keys.pop("iri", None)
        cls["properties"] = [
            [name, _canonical(keys)] for name, keys in cls.get("properties", {}).items()
        ]
        cls["labels"] = sorted(cls.get("labels", ()))
    for words in data.get("words", {}).values():
        words.sort()
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _canonical(keys: dict[str, Any] | str) -> dict[str, Any]:
    """A property's keys, with the lists whose order means nothing sorted."""
    keys = {"type": keys} if isinstance(keys, str) else keys
    return {
        key: sorted(value) if isinstance(value, list) and key != "regex" else value
        for key, value in keys.items()
        if (key, value) != ("type", "text")
    }


def present(keys: dict[str, Any]) -> dict[str, Any]:
    """The keys whose value is not None."""
    return {key: value for key, value in keys.items() if value is not None}


def class_data(cls: Class, parent: Class | None = None) -> dict[str, Any]:
    """The keys in which a class differs from its parent, or from a blank class."""
    base = parent or Class("", {})
    properties = {
        name: keys.get("type", "text") if keys.keys() <= {"type"} else keys
        for name, prop in cls.properties.items()
        if (keys := property_data(prop, base.properties.get(name))) or name not in base.properties
    }
    return present(
        {
            "iri": cls.iri,
            "extends": parent and parent.name,
            "abstract": cls.abstract or None,
            "from": cls.origin if cls.origin != ("prose" if cls.rules else base.origin) else None,
            "labels": [label for label in cls.labels if label not in base.labels] or None,
            "key": _keys(cls) if cls.keys != base.keys else None,
            "same_as": cls.same_as if cls.same_as != base.same_as else None,
            "properties": properties or None,
            "rules": [_pattern(rule) for rule in cls.rules[len(base.rules) :]] or None,
        }
    )


def _keys(cls: Class) -> list[str] | list[list[str]]:
    return list(cls.keys[0]) if len(cls.keys) == 1 else [list(key) for key in cls.keys]


def property_data(prop: Property, inherited: Property | None = None) -> dict[str, Any]:
    """The keys in which a property differs from the one that it inherits, or from a blank one."""
    base = inherited or Property(prop.name)
    before, after = _all_keys(base), _all_keys(prop)
    keys = {key: after[key] for key in PROPERTY_KEYS if after[key] != before[key]}
    if "labels" in keys:
        keys["labels"] = [label for label in prop.labels if label not in base.labels]
    return present(keys)


def _all_keys(prop: Property) -> dict[str, Any]:
    keys = {key: getattr(prop, key) for key in PROPERTY_KEYS}
    spelt = {name: list(others) for name, others in prop.vocabulary.items()}
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in keys.items()
    } | {
        "required": prop.min_count or prop.required,
        "many": prop.max_count or prop.many,
        "regex": prop.regex[0] if len(prop.regex) == 1 else list(prop.regex),
        "pattern": prop.pattern and _pattern(prop.pattern),
        "vocabulary": spelt if any(spelt.values()) else list(spelt),
    }


def _pattern(pattern: Pattern) -> object:
    return {"use": pattern.name} if pattern.name else spell(pattern)
