"""What an OWL graph declares: its classes, their parents, properties, restrictions and members."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from gleanery.errors import suggestion
from gleanery.ontology.builder import lineages
from gleanery.ontology.files import Node
from gleanery.ontology.model import TYPES
from gleanery.ontology.owl.annotations import annotation, name_of
from gleanery.ontology.owl.graph import OWL, RDF, RDFS, TYPE, Graph, RdfTerm, Triple

# Protégé 3 gives an object property only the most specific of its types.
_PROPERTY_KINDS = (
    "Datatype",
    "Object",
    "Functional",
    "InverseFunctional",
    "Transitive",
    "Symmetric",
)
_PROPERTY_TYPES = (*(f"{OWL}{kind}Property" for kind in _PROPERTY_KINDS), RDF + "Property")
_TOPS = {RdfTerm(OWL + name) for name in ("Thing", "topDataProperty", "topObjectProperty")}
_SCAFFOLDING = ("Restriction", "NamedIndividual", "AnnotationProperty", "DataRange")


@dataclass(slots=True, eq=False)
class OwlClass:
    term: RdfTerm
    name: str
    parents: "list[OwlClass]" = field(default_factory=list)
    lineage: "list[OwlClass]" = field(default_factory=list)
    """Its ancestors, then itself."""
    heirs: "list[OwlClass]" = field(default_factory=list)
    """All its descendants."""
    foreign: list[RdfTerm] = field(default_factory=list)
    """Its equivalents and parents in other vocabularies."""
    own: dict[RdfTerm, list[RdfTerm]] = field(default_factory=dict)
    """The properties that it declares or restricts, each with its restrictions."""
    individuals: list[RdfTerm] = field(default_factory=list)
    is_defined: bool = False
    """It is equivalent to an expression: `CheapPhone` is any phone below some price."""

    @property
    def properties(self) -> list[RdfTerm]:
        return list(dict.fromkeys(prop for cls in self.lineage for prop in cls.own))

    @property
    def adds_properties(self) -> bool:
        """Whether it has properties of its own, and not only restrictions on its ancestors'."""
        return not set(self.own) <= {prop for cls in self.lineage[:-1] for prop in cls.own}


class Schema:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        graph.instances(RDFS + "Datatype", *(OWL + name for name in _SCAFFOLDING))
        self.functional = set(graph.instances(OWL + "FunctionalProperty"))
        self.classes = self._declared_classes()
        declared = self._in_order(graph.instances(*_PROPERTY_TYPES))
        self.properties = {term: name_of(graph, term) for term in declared}
        self._namespaces = Counter(term.namespace for term in (*self.classes, *self.properties))
        self._link_classes()
        self._assign_properties()
        for statement in graph.stating(TYPE):
            if cls := self.classes.get(statement.object):
                statement.is_used = True
                cls.individuals.append(statement.subject)

    @property
    def namespace(self) -> str:
        return self._namespaces.most_common(1)[0][0]

    def class_at(self, statement: Triple) -> OwlClass | None:
        """The class that a statement names; None for a foreign one, or for an expression."""
        if statement.object not in self.classes:
            self._check_foreign(statement, "class", [cls.name for cls in self.classes.values()])
        return self.classes.get(statement.object)

    def property_at(self, statement: Triple) -> str | None:
        if statement.object not in self.properties:
            self._check_foreign(statement, "property", list(self.properties.values()))
        return self.properties.get(statement.object)

    def operands(self, statement: Triple, connective: str) -> Iterator[Triple]:
        """The statement or, if it names a union or intersection, those for its members."""
        pending, seen = [statement], set()
        while pending:
            current = pending.pop(0)
            is_blank = current.object.kind == "blank"
            members = list(self.graph.members(current.object, OWL + connective)) if is_blank else []
            if not members:
                yield current
            elif current.object not in seen:
                seen.add(current.object)
                pending += members

    def _check_foreign(self, statement: Triple, kind: str, known: list[str]) -> None:
        term = statement.object
        if term.kind == "iri" and term.namespace == self.namespace:
            statement.place.fail(
                f"the {kind} {term.name!r} is not declared; {suggestion(term.name, known)}"
            )

    def _in_order(self, terms: list[RdfTerm]) -> list[RdfTerm]:
        """The named entities, sorted by their `gl:position` and else as the file has them."""

        def position(term: RdfTerm) -> float:
            node = annotation(self.graph, term, "position")
            return node.number("gl:position") if node else float("inf")

        return sorted(
            (term for term in terms if term.kind == "iri" and term not in _TOPS), key=position
        )

    def _declared_classes(self) -> dict[RdfTerm, OwlClass]:
        graph = self.graph
        heirs = dict.fromkeys(stated.subject for stated in graph.stating(RDFS + "subClassOf"))
        terms = dict.fromkeys([*graph.instances(OWL + "Class", RDFS + "Class"), *heirs])
        ordered = self._in_order(list(terms))
        classes: dict[RdfTerm, OwlClass] = {}
        names: set[str] = set()
        # One's own Product is often a subclass of a public Product; the heir keeps the name.
        for term in sorted(ordered, key=lambda term: term not in heirs):
            name = name_of(graph, term)
            name = name.title() if name in TYPES else name  # or it could not be a property's type
            while name in names:
                name += "_"
            names.add(name)
            classes[term] = OwlClass(term, name)
        if not classes:
            graph.place.fail("this OWL file declares no class; add an owl:Class with properties")
        return {term: classes[term] for term in ordered}

    def _link_classes(self) -> None:
        links: dict[str, list[Node]] = {}
        for cls in self.classes.values():
            links[cls.name] = []
            for stated in self.graph.about(cls.term, OWL + "equivalentClass", RDFS + "subClassOf"):
                for statement in self.operands(stated, "intersectionOf"):
                    is_equal = statement is stated and stated.predicate == OWL + "equivalentClass"
                    cls.is_defined |= (
                        statement is not stated and stated.predicate != RDFS + "subClassOf"
                    )
                    if parent := self._link(cls, statement, is_equal):
                        cls.parents.append(parent)
                        links[cls.name].append(Node(parent.name, statement.place))
        by_name = {cls.name: cls for cls in self.classes.values()}
        for name, lineage in lineages(links).items():
            by_name[name].lineage = [by_name[ancestor] for ancestor in lineage]
            for ancestor in lineage[:-1]:
                by_name[ancestor].heirs.append(by_name[name])

    def _link(self, cls: OwlClass, statement: Triple, is_equal: bool) -> OwlClass | None:
        """Record one thing that a class is said to be, and return it if it is a parent."""
        other = statement.object
        if other.kind == "iri" and other not in _TOPS:
            parent = None if is_equal else self.class_at(statement)
            if not parent:
                cls.foreign.append(other)
            return parent
        cls.individuals += [member.object for member in self.graph.members(other, OWL + "oneOf")]
        restricted = self.graph.single(other, OWL + "onProperty")
        if restricted and restricted.object.kind == "iri":
            if not self.property_at(restricted):
                self.properties[restricted.object] = name_of(self.graph, restricted.object)
            cls.own.setdefault(restricted.object, []).append(other)
        return None

    def _assign_properties(self) -> None:
        placed = {prop for cls in self.classes.values() for prop in cls.own}
        for inverse in self.graph.stating(OWL + "inverseOf"):
            pair = {inverse.subject, inverse.object}
            # The other one of the two only reads the same links backwards.
            if any(prop in placed or self._domains(prop) for prop in pair):
                placed |= pair
        homeless = []
        for prop in self.properties:
            domains = self._domains(prop)
            for cls in filter(None, map(self.class_at, domains)):
                cls.own.setdefault(prop, [])
            if prop not in placed and all(domain.object in _TOPS for domain in domains):
                homeless.append(prop)
        # With no domain, a property can describe anything: here, all that is described at all.
        typed = {statement.object for statement in self.graph.stating(RDFS + "range")}
        homes = [cls for cls in self.classes.values() if cls.own and cls.term not in typed]
        homes = homes or [
            cls for cls in self.classes.values() if not typed & {c.term for c in cls.lineage}
        ]
        parents = {link.object for link in self.graph.stating(RDFS + "subPropertyOf")}
        order = {prop: index for index, prop in enumerate(self.properties)}
        for cls in self.classes.values():
            if cls in homes and not any(ancestor in homes for ancestor in cls.lineage[:-1]):
                cls.own |= {prop: [] for prop in homeless if prop not in parents}
            cls.own = dict(sorted(cls.own.items(), key=lambda entry: order[entry[0]]))

    def inherited(self, prop: RdfTerm, predicate: str) -> list[Triple]:
        """What is said of a property, else of the nearest property that it is a kind of."""
        line = [prop]
        for term in line:
            if found := self.graph.about(term, predicate):
                return found
            line += [
                up for up in self.graph.objects(term, RDFS + "subPropertyOf") if up not in line
            ]
        return []

    def _domains(self, prop: RdfTerm) -> list[Triple]:
        stated = self.inherited(prop, RDFS + "domain")
        return [domain for statement in stated for domain in self.operands(statement, "unionOf")]
