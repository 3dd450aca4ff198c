"""The ontology model, which every file form is read into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal

TYPES = (
    *("text", "title", "longtext", "integer", "number", "boolean", "money", "quantity", "date"),
    *("duration", "url", "image", "email", "phone", "address", "person", "organization", "place"),
    "geometry",
)

Origin = Literal["page", "list", "forum", "article", "prose", "geodata"]


@dataclass(frozen=True, eq=False)
class Property:
    name: str
    type: str = "text"
    """One of `TYPES`, or the name of a class."""
    labels: tuple[str, ...] = ()
    """Besides the property's own name."""
    required: bool = False
    many: bool = False
    min: float | None = None
    max: float | None = None
    unit: str | None = None
    max_words: int | None = None
    regex: tuple[str, ...] = ()
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each canonical form with its other spellings."""
    examples: tuple[str, ...] = ()
    disjoint: tuple[str, ...] = ()
    same_as: str | None = None


@dataclass(frozen=True, eq=False)
class Class:
    name: str
    properties: Mapping[str, Property]
    """Inherited ones first."""
    extends: str | None = None
    abstract: bool = False
    labels: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    same_as: str | None = None
    origin: Origin = "page"
    """The kind of extractor that finds it: `from` in YAML."""


@dataclass(frozen=True, eq=False)
class Ontology:
    name: str
    classes: Mapping[str, Class]
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's word classes."""
    path: Path | None = None
    """The file that it was read from; None for a built-in or one made in Python."""

    @property
    def concrete(self) -> list[Class]:
        """The classes that yield records of their own."""
        return [cls for cls in self.classes.values() if not cls.abstract]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the meaning changes, so that wrappers learned before are learned again."""
        return sha256(repr((self.classes, self.words)).encode()).hexdigest()[:12]
