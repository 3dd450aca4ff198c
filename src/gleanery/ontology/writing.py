"""An ontology as plain data in the shape of the YAML form, and as YAML text."""

import json
import re
from hashlib import sha256
from typing import Any

import yaml

from gleanery.ontology.automaton import Pattern
from gleanery.ontology.model import VERSION, Class, Ontology, Property
from gleanery.ontology.properties import PROPERTY_KEYS
from gleanery.ontology.states import spell


def to_yaml(ontology: Ontology) -> str:
    """The ontology as text that needs no other file and no built-in."""
    head = {"version": VERSION, "name": ontology.name, "iri": ontology.iri}
    data = _present(head) | to_data(ontology)
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def flow_yaml(data: object) -> str:
    """Data as YAML in braces, which no indentation can change."""
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=True
    ).strip()


def to_data(ontology: Ontology) -> dict[str, Any]:
    """Only what differs from a default, or from the parent class."""
    classes = {name: _class(ontology, cls) for name, cls in ontology.classes.items()}
    words = {name: list(members) for name, members in ontology.words.items()}
    patterns = {name: spell(pattern) for name, pattern in ontology.patterns.items()}
    lemmas = {lemma: list(forms) for lemma, forms in ontology.lemmas.items()}
    sections = {"classes": classes, "words": words, "patterns": patterns, "lemmas": lemmas}
    return {key: section for key, section in sections.items() if section}


def fingerprint(ontology: Ontology) -> str:
    """Hashes the written form, where a default has no key: a release that adds one changes none.

    Names and IRIs of RDF output, and the way that a class came by its properties, are left out.
    """
    data = to_data(ontology)
    data["classes"] = {name: _class(None, cls) for name, cls in ontology.classes.items()}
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
    """A property's keys, with no trace of an order that means nothing."""
    keys = {"type": keys} if isinstance(keys, str) else keys
    return {
        key: sorted(value) if isinstance(value, list) and key != "regex" else value
        for key, value in keys.items()
        if (key, value) != ("type", "text")
    }


def _present(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def _class(ontology: Ontology | None, cls: Class) -> dict[str, Any]:
    parent = ontology.parent_of(cls) if ontology else None
    base = parent or Class("", {})
    properties = {
        name: keys.get("type", "text") if keys.keys() <= {"type"} else keys
        for name, prop in cls.properties.items()
        if (keys := property_data(prop, base.properties.get(name))) or name not in base.properties
    }
    return _present(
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
    return _present(keys)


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


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Escapes keep the control characters that the strict reader refuses out of the file.
        style = '"' if re.search(r"[\x00-\x1f\x7f-\xa0\u2028\u2029]", data) else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)
