"""An OWL graph, translated to the shape of the YAML form."""

import re
from collections import Counter
from itertools import permutations
from typing import Any

from gleanery.ontology.files import Node
from gleanery.ontology.model import TYPES, VERSION, is_title_name
from gleanery.ontology.owl import annotations as gl
from gleanery.ontology.owl.disjointness import Disjointness
from gleanery.ontology.owl.equivalents import restated
from gleanery.ontology.owl.graph import GL, OWL, RDFS, Graph, RdfTerm
from gleanery.ontology.owl.ranges import members_of, range_keys
from gleanery.ontology.owl.roles import FILLERS, Roles
from gleanery.ontology.owl.schema import OwlClass, Schema

_EXACT = (OWL + "cardinality", OWL + "qualifiedCardinality")
_LEAST = (OWL + "minCardinality", OWL + "minQualifiedCardinality", *_EXACT)
_MOST = (OWL + "maxCardinality", OWL + "maxQualifiedCardinality", *_EXACT)


def translate_owl(graph: Graph, ignored: list[str]) -> Node:
    graph = restated(graph)
    header = next(iter(graph.instances(OWL + "Ontology")), RdfTerm(""))
    version = gl.annotation(graph, header, "version")
    Node.of({"version": version}, graph.place).check_version("the ontology", VERSION)
    gl.check_terms(graph)
    translator = _Translator(graph)
    patterns = graph.single(header, GL + "patterns")
    keys = {
        "name": gl.annotation(graph, header, "name"),
        "iri": translator.schema.namespace,
        "patterns": patterns and gl.yaml_node(patterns),
        "lemmas": [{row[0]: row[1:]} for row in gl.listed_words(graph, header, "lemma") if row],
        **translator.sections(),
    }
    ignored += translator.ignored + graph.unused()
    return Node.of(keys, graph.place)


class _Translator:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.schema = Schema(graph)
        self.roles = Roles(self.schema)
        self.names = self.schema.properties
        self.rivals = Disjointness(
            graph, "propertyDisjointWith", "AllDisjointProperties", self.schema.property_at
        )
        self.apart = Disjointness(graph, "disjointWith", "AllDisjointClasses", self.schema.class_at)
        self.ignored: list[str] = []
        classes = self.schema.classes.values()
        self.declarations = Counter(name for cls in classes for name in self._new_names(cls))
        self.declarations.update(cls.name for cls in classes)

    def sections(self) -> dict[str, Any]:
        classes, words = {}, {}
        for cls in self.schema.classes.values():
            if rows := members_of(self.graph, cls):
                # A word class may have the name of another class.
                is_listed = self.graph.about(cls.term, GL + "word")
                own = gl.name_of(self.graph, cls.term)
                words[own if is_listed or own in TYPES else cls.name] = [
                    word for row in rows for word in row
                ]
            if not self.roles.is_word_class(cls):
                classes[cls.name] = Node.of(self._class(cls), self.graph.place_of(cls.term))
        used = {prop for cls in self.schema.classes.values() for prop in cls.own}
        self.ignored += [
            f"{self.graph.place_of(prop)}: the property {name}, which no class here has"
            for prop, name in self.names.items()
            if prop not in used
        ]
        return {"classes": classes, "words": words}

    def _new_names(self, cls: OwlClass) -> set[str]:
        """The names of the properties that it does not get from its first parent."""
        inherited = cls.parents[0].properties if cls.parents else ()
        return {self.names[p] for p in cls.properties} - {self.names[p] for p in inherited}

    def _class(self, cls: OwlClass) -> dict[str, Any]:
        graph = self.graph
        public = [parent.term for parent in cls.parents if gl.is_public(parent.term)]
        keys = [
            [
                Node(self.schema.property_at(member) or member.object.name, member.place)
                for member in graph.items(first)
            ]
            for first in graph.objects(cls.term, OWL + "hasKey")
        ]
        return {
            "iri": None if cls.term.value == self.schema.namespace + cls.name else cls.term.value,
            "extends": cls.parents[0].name if cls.parents else None,
            "abstract": self._is_impossible(cls) or self.roles.is_abstract(cls),
            "from": gl.annotation(graph, cls.term, "from"),
            "labels": gl.labels(graph, cls.term),
            "same_as": gl.same_as(graph, cls.term, cls.foreign + public),
            "key": list(filter(None, keys)) or None,
            "rules": [gl.pattern_node(rule) for rule in graph.about(cls.term, GL + "rule")] or None,
            "properties": self._properties(cls),
        }

    def _is_impossible(self, cls: OwlClass) -> bool:
        """Whether the class descends from two disjoint ones.

        Tutorials add such a class to try a reasoner, so it is a fault only if it has properties.
        """
        for one, other in permutations(cls.lineage, 2):
            if stated := self.apart.between(one.term, other.term):
                fault = f"{cls.name} is both {one.name} and {other.name}, which are disjoint"
                if cls.adds_properties:
                    stated.place.fail(fault)
                self.ignored.append(f"{stated.place}: {fault}")
                return True
        return False

    def _properties(self, cls: OwlClass) -> dict[str, Node]:
        """The properties that a class does not inherit from its first parent, which it extends."""
        inherited = cls.parents[0].lineage if cls.parents else []
        seen = {prop for ancestor in inherited for prop in ancestor.own}
        new_names = self._new_names(cls)
        found: dict[str, dict[str, Any]] = {}
        places = {}
        for owner in (ancestor for ancestor in cls.lineage if ancestor not in inherited):
            for prop, restrictions in owner.own.items():
                name = self.names[prop]
                keys = found.setdefault(name, {})
                places[name] = self.graph.place_of(prop)
                is_new = name in new_names and not keys
                if is_new:
                    keys |= self._defaults(cls, prop)
                if prop not in seen:
                    keys |= self._described(cls, prop, is_new)
                seen.add(prop)
                keys |= self._restricted(cls, prop, restrictions)
        for name, keys in found.items():
            self._finish(cls, name, keys, name in new_names)
        return {name: Node.of(keys, places[name]) for name, keys in found.items()}

    def _defaults(self, cls: OwlClass, prop: RdfTerm) -> dict[str, Any]:
        name = self.names[prop]
        usual = f"{cls.name}.{name}" if self.declarations[name] > 1 else name
        return {"iri": None if prop.value == self.schema.namespace + usual else prop.value}

    def _described(self, cls: OwlClass, prop: RdfTerm, is_new: bool) -> dict[str, Any]:
        graph = self.graph
        keys: dict[str, Any] = {"labels": gl.labels(graph, prop)}
        if not graph.about(prop, GL + "type") and (
            bare := re.match(r"has_?([A-Z_].*)", self.names[prop])
        ):
            keys["labels"].append(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", bare[1]).lower().strip())
        ranges = (
            self.schema.inherited(prop, RDFS + "range")
            if is_new
            else graph.about(prop, RDFS + "range")
        )
        for stated in ranges[:1]:
            keys |= range_keys(self.schema, self.roles, cls, stated)
        public = list(filter(gl.is_public, graph.objects(prop, RDFS + "subPropertyOf")))
        keys["same_as"] = gl.same_as(graph, prop, public)
        keys["disjoint"] = self._disjoint(cls, prop) or None
        keys["vocabulary"] = keys.get("vocabulary", []) + gl.listed_words(graph, prop)
        for term, key in gl.LIST_TERMS.items():
            if stated_all := graph.about(prop, GL + term):
                keys[key] = [statement.node for statement in stated_all]
        return keys

    def _restricted(
        self, cls: OwlClass, prop: RdfTerm, restrictions: list[RdfTerm]
    ) -> dict[str, Any]:
        """What restrictions say of a property here, and then annotations, which prevail."""
        graph = self.graph
        keys: dict[str, Any] = {}
        partial = self._counting_a_part(prop, restrictions)
        whole = [restriction for restriction in restrictions if restriction not in partial]
        for restriction in whole:
            for filler in graph.about(restriction, *FILLERS):
                if not self.schema.inherited(prop, RDFS + "range") or filler.object.kind == "blank":
                    keys |= range_keys(self.schema, self.roles, cls, filler)
        least, most = (
            [s.node.integer("a cardinality") for r in some for s in graph.about(r, *kinds)]
            for some, kinds in ((restrictions, _LEAST), (whole, _MOST))
        )
        if least or any(graph.about(each, OWL + "someValuesFrom") for each in restrictions):
            keys["required"] = max(least, default=1)
        if most or prop in self.schema.functional:
            keys["many"] = max(1, min(most, default=1))
        elif (least or partial) and not self._is_bounded(cls, prop):
            keys["many"] = True  # "at least one" is said of what there can be several of
        for term, key in gl.PROPERTY_TERMS.items():
            is_inherited = any(prop in ancestor.own for ancestor in cls.lineage[:-1])
            if (stated := graph.single(prop, GL + term)) and not (is_inherited and key in keys):
                keys[key] = gl.pattern_node(stated) if term == "pattern" else stated.node
        return keys

    def _is_bounded(self, cls: OwlClass, prop: RdfTerm) -> bool:
        restrictions = [each for ancestor in cls.lineage for each in ancestor.own.get(prop, ())]
        partial = self._counting_a_part(prop, restrictions)
        return any(self.graph.about(each, *_MOST) for each in restrictions if each not in partial)

    def _counting_a_part(self, prop: RdfTerm, restrictions: list[RdfTerm]) -> list[RdfTerm]:
        """The restrictions that count only some of the values.

        "Exactly 2 Wheel" beside "exactly 1 Frame" is one.
        """
        fillers = {
            restriction: filler
            for restriction in restrictions
            for filler in self.graph.objects(restriction, OWL + "onClass", OWL + "onDataRange")
        }
        if len(set(fillers.values())) < 2:
            return []
        wide = {stated.object for stated in self.schema.inherited(prop, RDFS + "range")}
        wide |= {RdfTerm(OWL + "Thing"), RdfTerm(RDFS + "Literal")}
        return [restriction for restriction, filler in fillers.items() if filler not in wide]

    def _finish(self, cls: OwlClass, name: str, keys: dict[str, Any], is_new: bool) -> None:
        """Add the keys that follow from the others: `title`, `quantity`, and a vocabulary."""
        type_, rows = keys.get("type", "text"), keys.get("vocabulary", [])
        if is_new and type_ == "text" and is_title_name(name, cls.name):
            keys["type"] = "title"
            if keys.get("many") is True:  # of a name, "at least one" only means required
                del keys["many"]
        if keys.get("unit") and type_ in ("text", "integer", "number"):
            keys["type"] = "quantity"
        if is_title_name(name, cls.name):
            rows = rows + members_of(self.graph, cls)
        keys["vocabulary"] = [{row[0]: row[1:]} for row in rows if row] or None

    def _disjoint(self, cls: OwlClass, prop: RdfTerm) -> list[str]:
        """The properties said to be disjoint with it, and those whose range is with its range."""
        if not self.rivals and not self.apart:
            return []
        ranges = self.graph.objects(prop, RDFS + "range")
        return [
            self.names[other]
            for other in cls.properties
            if self.rivals.between(prop, other)
            or any(
                self.apart.between(one, two) or self.apart.between(two, one)
                for one in ranges
                for two in self.graph.objects(other, RDFS + "range")
            )
        ]
