"""Classes and their properties."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from gleanery.language.folding import words
from gleanery.language.labels import equivalents
from gleanery.language.tables import row
from gleanery.ontology.patterns import Pattern
from gleanery.records import Value, is_filled

TYPES = (
    *("text", "title", "longtext", "integer", "number", "boolean", "money", "quantity", "date"),
    *("duration", "url", "image", "email", "phone", "address", "person", "organization", "place"),
    *("geometry", "gtin", "time"),
)
PROPERTY_KEYS = (
    *("type", "labels", "required", "many", "min", "max", "unit", "max_words", "regex", "pattern"),
    *("vocabulary", "examples", "disjoint", "same_as", "iri"),
)
NUMERIC_TYPES = ("integer", "number", "money", "quantity", "duration")

_A_YEAR = re.compile(r"\byear$|^year (?:of|built|\w+ed)\b")
_COUNTS_YEARS = re.compile(r"\byears\b|\b(?:a|per|last|this|next) year")
_PRICES = frozenset(("price", "regular price", "rent", "salary"))

Origin = Literal["page", "list", "forum", "article", "prose", "geodata"]
ON_ANY_PAGE = ("title", "url", "image")
"""The types that pages of every kind have, and that so tell nothing of a page's subject."""


@dataclass(frozen=True, eq=False)
class Property:
    name: str
    type: str = "text"
    """One of `TYPES`, or the name of a class."""
    labels: tuple[str, ...] = ()
    """Besides the property's own name."""
    required: bool = False
    many: bool = False
    min: float | str | None = None
    """A number in the property's unit; for a date or a time, ISO 8601 text."""
    max: float | str | None = None
    unit: str | None = None
    max_words: int | None = None
    regex: tuple[str, ...] = ()
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each canonical form with its other spellings."""
    examples: tuple[str, ...] = ()
    disjoint: tuple[str, ...] = ()
    same_as: str | None = None
    pattern: Pattern | None = None
    min_count: int | None = None
    """The fewest values of a `many` property that make a record, where one is not enough."""
    max_count: int | None = None
    """The most values of a `many` property."""
    iri: str | None = None
    """Its own IRI, if it came from OWL; see `Ontology.iri_of`."""

    @cached_property
    def is_price(self) -> bool:
        """Whether it is money, or a number named as a price.

        OWL has only `xsd:decimal` for a price.
        """
        if self.type not in ("number", "integer"):
            return self.type == "money"
        return self.is_named_price

    @cached_property
    def is_named_price(self) -> bool:
        """Whether it is called a price, a rent or a salary, and so is never negative."""
        labels = (self.name, self.measured, *self.labels)
        return any(_PRICES.intersection(equivalents(label)) for label in labels)

    @cached_property
    def range_end(self) -> Literal["low", "high"] | None:
        """Which end of a range its name asks for: `salary_min`, `end_date`."""
        first, *others = words(labels_of(self)[0]) or [""]
        ends = {first, *others[-1:]}  # not the `to` of `time_to_read`
        if not ends.isdisjoint(row("ranges", "high name")):
            return "high"
        return None if ends.isdisjoint(row("ranges", "low name")) else "low"

    @cached_property
    def measured(self) -> str:
        """Its name without the word for a range's end: `salary` for `salary_min`."""
        ends = row("ranges", f"{self.range_end} name") if self.range_end else ()
        return " ".join(word for word in words(labels_of(self)[0]) if word not in ends)

    @cached_property
    def is_year(self) -> bool:
        """Whether it is an integer called a year: `model_year`, `год`, but not `years`."""
        labels = labels_of(self)
        if self.type != "integer" or any(map(_COUNTS_YEARS.search, labels)):
            return False
        return any(_A_YEAR.search(same) for label in labels for same in equivalents(label))


@dataclass(frozen=True, eq=False)
class Class:
    name: str
    properties: Mapping[str, Property]
    """Inherited ones first."""
    extends: str | None = None
    """A class of this ontology, or a built-in's: `forum.Post`."""
    abstract: bool = False
    labels: tuple[str, ...] = ()
    keys: tuple[tuple[str, ...], ...] = ()
    """Alternatives: two things are one if any agrees, and no earlier one differs."""
    same_as: str | None = None
    origin: Origin = "page"
    """The kind of extractor that finds it: `from` in YAML."""
    rules: tuple[Pattern, ...] = ()
    iri: str | None = None

    @property
    def key(self) -> tuple[str, ...]:
        """The properties that take part in any of its keys."""
        return tuple(dict.fromkeys(name for key in self.keys for name in key))

    def blank(self) -> dict[str, Value]:
        """The values of a record in which nothing is filled: None, or `[]` for `many`."""
        return {name: [] if prop.many else None for name, prop in self.properties.items()}

    def has_required(self, values: Mapping[str, Value]) -> bool:
        """Whether each required property has a value, or as many values as it must have."""
        for name, fewest in self._required:
            value = values.get(name)
            if not is_filled(value) or (fewest > 1 and len(value or ()) < fewest):
                return False
        return True

    @cached_property
    def _required(self) -> list[tuple[str, int]]:
        return [(name, p.min_count or 1) for name, p in self.properties.items() if p.required]


def labels_of(named: Property | Class) -> tuple[str, ...]:
    """Its labels, after its own name as words: `talk_time` and `talkTime` give `talk time`."""
    spaced = re.sub(r"_+|(?<=[a-z])(?=[A-Z])", " ", named.name).strip().lower()
    return tuple(dict.fromkeys((spaced, *named.labels)))


def is_title_name(prop: str, cls: str) -> bool:
    """Whether a text property is, by its name, the title; for forms that have no such type."""
    bare = prop.lower().replace("_", "").removeprefix("has")
    return bare.removeprefix(cls.lower()) in (
        "name",
        "title",
        "название",
        "наименование",
        "نام",
        "عنوان",
    )
