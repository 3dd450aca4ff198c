"""RDF statements that know their line, and whether anything has read them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import unquote

from gleanery.ontology.files import Location, Node

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SCHEMA = "https://schema.org/"
GL = "urn:gleanery:ns:terms#"
"""The annotations that carry what plain OWL cannot say."""
PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "gl": GL}

TYPE = RDF + "type"
NIL = RDF + "nil"

T = TypeVar("T")


class RdfTerm(NamedTuple):
    value: str
    kind: Literal["iri", "blank", "literal"] = "iri"
    language: str | None = None

    @property
    def name(self) -> str:
        """The last part of an IRI."""
        return unquote(self.value[len(self.namespace) :])

    @property
    def namespace(self) -> str:
        cut = self.value.rfind("#") + 1 or max(map(self.value.rfind, "/:")) + 1
        return self.value[:cut]


@dataclass(slots=True, eq=False)
class Triple:
    subject: RdfTerm
    predicate: str
    object: RdfTerm
    place: Location
    is_used: bool = False

    @property
    def node(self) -> Node:
        """The object, to be read as text, a flag or a number."""
        return Node(self.object.value, self.place)


class Graph:
    """The statements of an RDF file.

    Every look-up marks what it returns as used, so that the rest can be listed as ignored.
    """

    def __init__(self, place: Location) -> None:
        self.place = place
        self.statements: list[Triple] = []
        self._by_subject: dict[RdfTerm, list[Triple]] = {}
        self._by_predicate: dict[str, list[Triple]] = {}
        self._by_pair: dict[tuple[RdfTerm, str], dict[RdfTerm, Triple]] = {}

    def add(self, subject: RdfTerm, predicate: str, value: RdfTerm, line: int | None) -> None:
        stated = self._by_pair.setdefault((subject, predicate), {})
        if value not in stated:
            place = Location(self.place.file, line, error=self.place.error)
            statement = stated[value] = Triple(subject, predicate, value, place)
            self.statements.append(statement)
            self._by_subject.setdefault(subject, []).append(statement)
            self._by_predicate.setdefault(predicate, []).append(statement)

    def about(self, subject: RdfTerm, *predicates: str) -> list[Triple]:
        found = [s for name in predicates for s in self._by_pair.get((subject, name), {}).values()]
        return _used(found)

    def objects(self, subject: RdfTerm, *predicates: str) -> list[RdfTerm]:
        return [statement.object for statement in self.about(subject, *predicates)]

    def single(self, subject: RdfTerm, predicate: str) -> Triple | None:
        """The statement of a kind that can be made once only."""
        found = self.about(subject, predicate)
        if len(found) > 1:
            found[1].place.fail(f"{subject.name} has {abbreviated(predicate)} twice; keep one")
        return found[0] if found else None

    def stating(self, predicate: str) -> list[Triple]:
        """The statements with a predicate, not marked as used."""
        return self._by_predicate.get(predicate, [])

    def instances(self, *types: str) -> list[RdfTerm]:
        found = [statement for statement in self.stating(TYPE) if statement.object.value in types]
        return list(dict.fromkeys(statement.subject for statement in _used(found)))

    def members(self, subject: RdfTerm, *predicates: str) -> Iterator[Triple]:
        """The items of the RDF lists that these predicates lead to."""
        for cell in self.objects(subject, *predicates):
            yield from self.items(cell)

    def items(self, cell: RdfTerm) -> Iterator[Triple]:
        """The items of the RDF list that starts with this cell."""
        seen = set()
        while cell not in seen and (item := self.about(cell, RDF + "first")):
            seen.add(cell)
            yield item[0]
            cell = next(iter(self.objects(cell, RDF + "rest")), cell)

    def place_of(self, subject: RdfTerm) -> Location:
        about = self._by_subject.get(subject)
        return about[0].place if about else self.place

    def unused(self) -> list[str]:
        """One line for each kind of statement that nothing read."""
        first: dict[str, Triple] = {}
        counts: Counter[str] = Counter()
        for statement in self.statements:
            if not statement.is_used and statement.predicate not in (RDF + "first", RDF + "rest"):
                kind = abbreviated(statement.predicate)
                if statement.predicate in (TYPE, OWL + "imports"):
                    kind += f" {abbreviated(statement.object.value)}"
                first.setdefault(kind, statement)
                counts[kind] += 1
        return [
            f"{first[kind].place}: {kind}" + (f" ({count} times)" if count > 1 else "")
            for kind, count in counts.items()
        ]


def rdf_list(
    items: Sequence[T], nil: T, blanks: Iterator[T], add: Callable[[T, str, T], None]
) -> T:
    """States the items as an RDF list, and gives its first cell."""
    rest = nil
    for item in reversed(items):
        cell = next(blanks)
        add(cell, RDF + "first", item)
        add(cell, RDF + "rest", rest)
        rest = cell
    return rest


def abbreviated(iri: str) -> str:
    short = (f"{key}:{iri[len(base) :]}" for key, base in PREFIXES.items() if iri.startswith(base))
    return next(short, f"<{iri}>")


def _used(statements: list[Triple]) -> list[Triple]:
    for statement in statements:
        statement.is_used = True
    return statements
