"""What a wrapper says: which pages it is for, and where their records and fields are.

A wrapper can reach a page's values in two ways. `records` look them up, each field by its finds.
`body` spells out the page's elements in order, and takes the texts at given positions.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from gleanery.values import Conventions
from gleanery.wrappers.finds import Find
from gleanery.wrappers.profiles import Profile, Taught

VERSION = 2
RECORDS_BY = ("line", "column")
OUTPUT_TYPES = ("xml", "owl", "database")


class Cardinality(NamedTuple):
    least: int
    most: int | None


ONCE = Cardinality(1, 1)
ANY = Cardinality(0, None)


@dataclass(frozen=True)
class Placed:
    """Something that can turn out to be wrong only when it meets the ontology."""

    place: str = field(default="", compare=False, repr=False, kw_only=True)
    """`file:line`, if it was read from a file."""


@dataclass(frozen=True)
class Field(Placed):
    name: str
    finds: tuple[Find, ...]
    """Alternatives: the first that gives a value wins."""
    spare: Find | None = None
    """An independent way to the same value, for checking and repair."""
    conventions: Conventions = Conventions()
    confidence: float = 1.0
    """The chance that a value is right."""
    filled: float | None = None
    """The share of the sample's records that had a value."""
    profile: Profile | None = None
    value: str | None = None
    """A fixed text that is read when no find gives a value."""
    pattern: str | None = None
    """One of the ontology's named patterns, in place of the property's own."""
    many: bool = False
    """For a wrapper with no ontology to say so."""
    doubtful: bool = False
    """Its values carry a warning; and if `confidence` is under a half, they are only in that."""
    rival: Find | None = None
    """The place that came second, whose value the warning names."""


@dataclass(frozen=True)
class RecordRule(Placed):
    name: str
    """The class; for a part, the property of the outer record."""
    fields: tuple[Field, ...]
    select: str | None = None
    """CSS for the first element of each record. Without it the whole page is one record."""
    span: int = 1
    """A record is at most this many sibling elements, and ends where the next one starts."""
    parts: tuple["RecordRule", ...] = ()
    """Nested objects, found within the record."""
    data: str | None = None
    """In place of `select`: a record for each object at `path` in this block of embedded JSON.
    The paths of its finds then count from that object."""
    path: str | None = None
    by: str | None = None
    """With `line`, each line of what `select` matches is a record. With `column`, `select`
    matches a cell in each column of a table that is a record."""

    @property
    def repeats(self) -> bool:
        return bool(self.select or self.data)


@dataclass(frozen=True)
class Attribute(Placed):
    """An attribute that an element must have; with `bind`, its value is emitted."""

    name: str
    value: str | None = None
    bind: str | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Element:
    name: str
    cardinality: Cardinality = ANY
    attributes: tuple[Attribute, ...] = ()
    steps: tuple["Step", ...] = ()
    """The pattern for its children. Without one, it may hold anything."""


@dataclass(frozen=True)
class Text(Placed):
    literal: str | None = None
    bind: str | None = None
    """`Class.property`"""
    pattern: str | None = None
    cardinality: Cardinality = ONCE


@dataclass(frozen=True)
class Group:
    """Steps that are matched in order, and repeated or left out together."""

    steps: tuple["Step", ...]
    cardinality: Cardinality = ONCE


@dataclass(frozen=True)
class Choice:
    """Alternatives: the first that lets the rest of the pattern match wins."""

    steps: tuple["Step", ...]
    cardinality: Cardinality = ONCE


@dataclass(frozen=True)
class Run(Placed):
    """Siblings that make one record each time that they repeat."""

    name: str
    steps: tuple["Step", ...]
    cardinality: Cardinality = ANY
    fields: tuple[Field, ...] = ()
    """Looked up within the siblings that the steps took."""


@dataclass(frozen=True)
class Skip:
    """All the remaining siblings."""


Step: TypeAlias = Element | Text | Group | Choice | Run | Skip


@dataclass(frozen=True)
class Resources:
    """Patterns for addresses, in which `*` and `?` are wildcards. With no `urls`, all match."""

    urls: tuple[str, ...] = ()
    exclusions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Output(Placed):
    type: str
    destination: str | None = None
    """A file, or a table."""
    schema: str | None = None
    """An XSD, or the ontology whose individuals are written."""
    connection: str | None = None


@dataclass(frozen=True)
class Landmark:
    text: str
    """A piece of an element's start tag."""
    repeated: bool = False
    """Pages may have it more than once. The first is meant, so it is sought from the top."""


@dataclass(frozen=True)
class Cut:
    """The elements of a page that are enough to parse."""

    digest: str
    """Of the finds that it was made for. With any others it is not used."""
    landmarks: tuple[Landmark, ...]
    """In page order."""


@dataclass(frozen=True)
class Wrapper:
    id: str
    records: tuple[RecordRule, ...]
    site: str | None = None
    revision: int = 1
    pinned: bool = False
    fingerprint: str | None = None
    """Of the ontology that it was learned with."""
    marks: tuple[str, ...] = ()
    """CSS for elements that the template has on every page."""
    resources: Resources = Resources()
    cut: Cut | None = None
    body: Group | None = None
    """The pattern for the children of `body`."""
    output: Output | None = None
    sampled: int | None = None
    """The number of pages that it was learned from."""
    taught: tuple[Taught, ...] = ()

    @property
    def denied(self) -> set[str]:
        """The properties that it has no field for because an example says that there is none."""
        present = {spec.name for rule in self.records for spec in rule.fields}
        return {each.name for each in self.taught if each.value in ("null", "[]")} - present


@dataclass(frozen=True)
class WrapperFile(Placed):
    wrappers: tuple[Wrapper, ...]
    ontology: str | None = None
    """A file, relative to this one, or a built-in's name."""


def rules_in(rules: Iterable[RecordRule]) -> Iterator[RecordRule]:
    """The rules, each followed by its parts."""
    for rule in rules:
        yield rule
        yield from rules_in(rule.parts)
