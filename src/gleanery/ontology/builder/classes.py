"""From located nodes in the shape of the YAML form to a checked model.

Every other form is translated to such nodes, so all forms mean the same and fail alike.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from gleanery.errors import suggestion
from gleanery.ontology.builder.ancestors import parent_named
from gleanery.ontology.builder.properties import (
    Namespace,
    build_property,
    property_fields,
    read_iri,
    read_pattern,
)
from gleanery.ontology.builder.references import Definition, check_references, classes_used_by
from gleanery.ontology.builder.wordlists import read_vocabulary, read_word_class
from gleanery.ontology.files import Node
from gleanery.ontology.model import TYPES, VERSION, Class, Ontology, Origin, Property
from gleanery.ontology.patterns import Pattern

ONTOLOGY_KEYS = ("version", "name", "iri", "classes", "words", "patterns", "lemmas")
CLASS_KEYS = (
    *("properties", "extends", "abstract", "labels", "key", "same_as", "rules", "from", "iri"),
)

Builtins = Callable[[str, Node], Ontology]
"""Gives the built-in of a name, or complains at the node."""


def build_ontology(root: Node, name: str, folder: Path | None, builtins: Builtins) -> Ontology:
    """The checked ontology that the nodes describe.

    Word lists are read relative to `folder`; with none, the ontology may name no file.
    """
    root.check_version("the ontology", VERSION)
    if "classes" not in (entries := root.entries("an ontology")):
        near = next((key for key in entries if key.lower().startswith("cla")), None)
        found = f", not {near!r}" if near else ", with each class and its 'properties:' under it"
        root.fail(f"an ontology starts with 'classes:'{found}")
    fields = root.fields("the ontology", ONTOLOGY_KEYS)
    if "name" in fields and {"/", "\\"} & set(name := fields["name"].text("name")):
        fields["name"].fail("the ontology's name cannot hold a slash")
    builder = _Builder(root, folder, builtins)
    ontology = Ontology(
        name,
        builder.build_classes(),
        builder.words,
        patterns=builder.patterns,
        lemmas=builder.lemmas,
        iri=read_iri(fields["iri"], "iri") if "iri" in fields else None,
    )
    check_references(ontology, builder.definitions, entries["classes"])
    if not ontology.concrete:
        entries["classes"].fail_at_key(
            "there is nothing to extract: add a class that is not abstract"
        )
    return ontology


class _Builder:
    def __init__(self, root: Node, folder: Path | None, builtins: Builtins) -> None:
        sections = {
            key: node.entries(key)
            for key, node in root.entries("an ontology").items()
            if key in ("classes", "words", "patterns")
        }
        self.nodes = sections["classes"]
        self.builtins = builtins
        self.words = {
            name: read_word_class(node, f"the word class {name}", folder)
            for name, node in sections.get("words", {}).items()
        }
        self.patterns = {
            name: replace(read_pattern(node, f"the pattern {name}", {}), name=name)
            for name, node in sections.get("patterns", {}).items()
        }
        lemmas = root.entries("an ontology").get("lemmas")
        self.lemmas = (
            read_vocabulary(lemmas, "lemmas", folder) if lemmas and not lemmas.is_null else {}
        )
        self.pattern_nodes = sections.get("patterns", {})
        self.scope = Namespace(self.nodes, self.patterns, folder)
        self.built: dict[str, Class] = {}
        self.borrowed: dict[str, Class] = {}
        self.definitions: list[Definition] = []

    def build_classes(self) -> dict[str, Class]:
        return {name: self._class(name, ()) for name in self.nodes} | self.borrowed

    def _class(self, name: str, heirs: tuple[str, ...]) -> Class:
        if name in self.built:
            return self.built[name]
        node = self.nodes[name]
        _check_name(name, node, "class")
        fields = node.fields(name, CLASS_KEYS)
        cls = Class(name, {})
        if "extends" in fields:
            parent = self._parent(fields["extends"], (*heirs, name))
            extends = fields["extends"].text("extends")
            cls = replace(parent, name=name, extends=extends, abstract=False, iri=None)
        properties = (
            fields["properties"].entries(f"{name}'s properties") if "properties" in fields else {}
        )
        own = {key: self._property(cls, key, value) for key, value in properties.items()}
        cls = replace(cls, properties={**cls.properties, **own})
        cls = replace(cls, **self._class_keys(cls, fields))
        if not cls.properties and not cls.abstract:
            node.fail_at_key(f"{name} has no properties; list them under 'properties:'")
        self.built[name] = cls
        return cls

    def _parent(self, node: Node, heirs: tuple[str, ...]) -> Class:
        name = parent_named(node, heirs)
        if name in self.nodes:
            return self._class(name, heirs)
        builtin, dot, class_name = name.partition(".")
        if not dot:
            others = [other for other in self.nodes if other != heirs[-1]]
            way_out = suggestion(name, others) if others else "a built-in's is named as forum.Post"
            node.fail(f"{heirs[-1]} extends the unknown class {name!r}; {way_out}")
        return self._borrow(self.builtins(builtin, node), class_name, node)

    def _borrow(self, builtin: Ontology, name: str, node: Node) -> Class:
        """A built-in's class, after taking in the classes and words that it needs.

        The user's own classes and words of the same names prevail.
        """
        if name not in builtin.classes:
            way_out = suggestion(name, builtin.classes)
            node.fail(f"the built-in {builtin.name!r} has no class {name!r}; {way_out}")
        used = classes_used_by(builtin, builtin.classes[name])
        for cls in used:
            if cls.name not in self.nodes:
                self.borrowed[cls.name] = replace(cls, abstract=True, extends=None)
        self.words = {**builtin.words, **self.words}
        self.lemmas = {**builtin.lemmas, **self.lemmas}
        for pattern_name, pattern in builtin.patterns.items():
            self.patterns.setdefault(pattern_name, pattern)
        return builtin.classes[name]

    def _property(self, cls: Class, name: str, node: Node) -> Property:
        _check_name(name, node, "property")
        what = f"{cls.name}.{name}"
        fields = property_fields(node, what)
        prop = build_property(cls.properties.get(name, Property(name)), fields, what, self.scope)
        if prop.pattern and "pattern" in fields:
            written = self.pattern_nodes.get(prop.pattern.name or "", fields["pattern"])
            fields = fields | {"pattern": written}
        self.definitions.append(Definition(cls.name, name, fields))
        return prop

    def _class_keys(self, cls: Class, fields: dict[str, Node]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for key, node in fields.items():
            what = f"{cls.name}'s {key}"
            match key:
                case "abstract":
                    keys[key] = node.flag(what)
                case "labels":
                    keys[key] = tuple(dict.fromkeys(cls.labels + node.phrases(what)))
                case "key":
                    keys["keys"] = _read_keys(node, what, cls)
                case "same_as" | "iri":
                    keys[key] = read_iri(node, what)
                case "from":
                    keys["origin"] = node.choice(what, get_args(Origin))
                case "rules":
                    keys[key] = cls.rules + self._rules(cls, node)
        if keys.get("rules", cls.rules) and keys.setdefault("origin", "prose") != "prose":
            fields["from"].fail(f"{cls.name} has rules, which read prose; remove 'from'")
        return keys

    def _rules(self, cls: Class, node: Node) -> tuple[Pattern, ...]:
        rules = tuple(
            read_pattern(item, f"a rule of {cls.name}", self.patterns) for item in node.items()
        )
        for rule, item in zip(rules, node.items(), strict=True):
            written = self.pattern_nodes.get(rule.name or "", item)
            self.definitions.append(Definition(cls.name, None, {"pattern": written}, rule))
        return rules


def _read_keys(node: Node, what: str, cls: Class) -> tuple[tuple[str, ...], ...]:
    """The class's keys: one from `[brand, name]`, and several from `[[gtin], [brand, name]]`."""
    has_lists = any(isinstance(item.value, list) for item in node.items())
    keys = []
    for key in node.items() if has_lists else [node]:
        if names := tuple(item.choice(what, cls.properties) for item in key.items()):
            keys.append(names)
        elif has_lists:
            key.fail(f"{what} has an empty alternative; write it as [[gtin], [brand, name]]")
    return tuple(dict.fromkeys(keys))


def _check_name(name: str, node: Node, kind: str) -> None:
    if name.startswith("@"):
        node.fail_at_key(f"names that start with '@' are gleanery's; rename the {kind} {name!r}")
    if "." in name or not name.replace("\u200c", "").isprintable() or name != name.strip():
        node.fail_at_key(f"a {kind}'s name cannot hold a dot or an invisible sign; rename {name!r}")
    if kind == "class" and name in TYPES:
        node.fail_at_key(f"{name!r} is a type; name the class {name.title()!r}")
