"""The XML extraction ontology, translated to the shape of the YAML form."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from lxml import etree

from gleanery.errors import suggestion
from gleanery.ontology.builder import lineages
from gleanery.ontology.files import Node
from gleanery.ontology.patterns import EDGE_KINDS, matching_whole
from gleanery.ontology.xml.elements import XmlElement, read_element

_TYPES = {"int": "integer", "integer": "integer", "float": "number", "string": "text"}
_LOOKS_LIKE_REGEX = re.compile(r"\\\w|\[.+\]|\w\|\w|\.[*+]|\(.+\)[?*+]|\w\?")


def translate_xml(source: etree._Element, file: str, ignored: list[str]) -> Node:
    root = read_element(source, file, ignored)
    return Node.of(_Translator(root, ignored).ontology(), root.text.place)


class _Translator:
    """Translates the XML form to the shape of the YAML form.

    Properties and vocabularies are global in XML, so each class gets its own copy of them.
    """

    def __init__(self, root: XmlElement, ignored: list[str]) -> None:
        self.root, self.ignored = root, ignored
        self.classes = _by_id(root.all("classes", "class"))
        self.properties = _by_id(root.all("properties", "property"))
        self.patterns = _by_id(root.all("patterns", "pattern"))
        self.parents = {
            name: [
                parent.needed("resource")
                for parent in cls.all("subclassof")
                if parent.get("resource") or parent.text.value
            ]
            for name, cls in self.classes.items()
        }
        self.vocabularies: dict[str, list[XmlElement]] = {}
        for words in root.all("vocabulary", "property"):
            name = _reference(words.needed("resource"), self.properties, "property")
            self.vocabularies.setdefault(name, []).append(words)
        self.named_by_edges: set[str] = set()

    def ontology(self) -> dict[str, Any]:
        patterns = {name: self._pattern(pattern) for name, pattern in self.patterns.items()}
        classes = {name: self._class(name, line) for name, line in lineages(self.parents).items()}
        used = {
            name for cls in classes.values() for name in cls.entries("")["properties"].entries("")
        }
        helpers = {}
        for name, prop in self.properties.items():
            if name in self.named_by_edges - used:
                helpers[name] = Node.of(self._property(name, self.classes, ()), prop.text.place)
            elif name not in used:
                self.ignored.append(f"{prop.text.place}: the property {name}, which no class has")
        if helpers:
            name = "Parts" + "_" * sum(other.startswith("Parts") for other in classes)
            classes[name] = Node.of({"abstract": True, "properties": helpers}, self.root.text.place)
        words = _by_id(self.root.all("wordclasses", "wordclass"))
        return {
            "version": self.root.get("version"),
            "classes": classes,
            "patterns": patterns,
            "words": {name: _texts(members.all("word")) for name, members in words.items()},
        }

    def _class(self, name: str, lineage: list[str]) -> Node:
        cls = self.classes[name]
        members = {
            _reference(member.needed("resource"), self.properties, "property"): member
            for ancestor in lineage
            for member in self.classes[ancestor].all("properties", "property")
        }
        properties = {
            key: Node.of(
                self._property(key, lineage, members) | _cardinality(member),
                self.properties[key].text.place,
            )
            for key, member in members.items()
        }
        names = (entry.get("property") for entry in cls.all("instancename"))
        keys = {
            "extends": next(iter(self.parents[name]), None),
            "abstract": cls.get("abstract"),
            "labels": _texts(cls.all("labels", "label")),
            "key": [node for node in names if node] or None,
            "properties": properties,
        }
        return Node.of(keys, cls.text.place)

    def _property(
        self, name: str, lineage: Collection[str], members: Iterable[str]
    ) -> dict[str, Any]:
        prop = self.properties[name]
        low, high = prop.get("minvalue"), prop.get("maxvalue")
        datatype = prop.get("datatype") or Node.of(
            "float" if low or high else "string", prop.text.place
        )
        written = datatype.text("datatype")
        pattern = next((use.get("resource") for use in prop.all("pattern")), None)
        expressions = [
            child for group in prop.all("regularexpressions") for child in group.children
        ]
        rivals = [
            _reference(node, self.properties, "property") if (node := other.get("resource")) else ""
            for other in prop.all("disjointwith", "property")
        ]
        return {
            "type": Node.of(
                written if written in self.classes else _TYPES.get(written.lower(), written),
                datatype.place,
            ),
            "labels": _texts(prop.all("labels", "label")),
            "min": low,
            "max": high,
            "max_words": prop.get("maxwordcount"),
            "regex": [_whole_match(node) for node in _texts(expressions)],
            "pattern": pattern and Node.of({"use": pattern}, pattern.place),
            "vocabulary": self._vocabulary(name, lineage),
            "disjoint": [key for key in members if key != name and (key in rivals or "" in rivals)],
        }

    def _vocabulary(self, name: str, lineage: Collection[str]) -> dict[str, list[Node]]:
        vocabulary: dict[str, list[Node]] = {}
        for entry in self.vocabularies.get(name, ()):
            domains = [
                _reference(domain.needed("resource"), self.classes, "class")
                for domain in entry.all("domains", "domain")
                if domain.get("resource") or domain.text.value
            ]
            if not domains or any(domain in lineage for domain in domains):
                for word in entry.all("words", "word"):
                    means = (word.get("means") or word.text).text("<word>")
                    vocabulary.setdefault(means, []).extend(_texts([word]))
        return vocabulary

    def _pattern(self, pattern: XmlElement) -> Node:
        automata = pattern.all("nfa")
        if len(automata) != 1:
            pattern.text.fail("a <pattern> holds one <NFA>")
        states = {
            name: [self._edge(edge) for edge in state.all("edge")]
            for name, state in _by_id(automata[0].all("node")).items()
        }
        keys = {"states": states, "removesymbols": automata[0].get("removesymbols")}
        return Node.of(keys, pattern.text.place)

    def _edge(self, edge: XmlElement) -> Node:
        keys = {key: node for key, node in edge.attributes.items() if node.value}
        for key in ("propertyvalue", "propertylabel"):
            if key in keys:
                self.named_by_edges.add(_reference(keys[key], self.properties, "property"))
            elif key in edge.attributes and not keys.keys() & EDGE_KINDS.keys():
                keys[key] = edge.attributes[key]  # empty: the pattern's own property
        if "word" in keys and _LOOKS_LIKE_REGEX.search(keys["word"].text("word")):
            keys["regex"] = keys.pop("word")
        return Node(keys, edge.text.place)


def _by_id(elements: list[XmlElement]) -> dict[str, XmlElement]:
    found: dict[str, XmlElement] = {}
    for element in elements:
        name = element.needed("id").text("id")
        if name in found:
            line = found[name].text.place.line
            element.text.fail(f"<{element.tag}> {name!r} is already defined on line {line}")
        found[name] = element
    return found


def _reference(node: Node, known: Collection[str], kind: str) -> str:
    if (name := node.text(kind)) not in known:
        node.fail(f"there is no {kind} {name!r}; {suggestion(name, known)}")
    return name


def _texts(elements: list[XmlElement]) -> list[Node]:
    return [element.text for element in elements if element.text.value]


def _cardinality(member: XmlElement) -> dict[str, Any]:
    exact = member.get("cardinality")
    low, high = exact or member.get("mincardinality"), exact or member.get("maxcardinality")
    is_bounded = high is not None and high.value not in ("unbounded", "*", "n")
    return {
        "required": low.integer("the least cardinality") if low else False,
        "many": high.integer("the greatest cardinality", least=1) if high and is_bounded else True,
    }


def _whole_match(node: Node) -> Node:
    """The expression with all that it matches as its first group.

    In the XML form the value is the whole match, and in the model it is the first group.
    """
    return Node(matching_whole(node.text("a regular expression")), node.place)
