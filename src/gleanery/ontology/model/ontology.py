"""An ontology: its classes, its word lists, and the IRIs of its terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gleanery.ontology.model.classes import Class, Property
from gleanery.ontology.model.data import class_data, digest
from gleanery.ontology.patterns import Pattern, spell

VERSION = 1


@dataclass(frozen=True, eq=False)
class Ontology:
    name: str
    classes: Mapping[str, Class]
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's word classes."""
    path: Path | None = None
    """The file that it was read from; None for a built-in or one made in Python."""
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    """The named patterns, which a wrapper can ask for."""
    iri: str | None = None
    """The namespace of its classes and properties."""
    lemmas: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The user's additions to the dictionary: each dictionary form with its other forms."""
    ignored: tuple[str, ...] = ()
    """What the file said that gleanery does not use."""

    @property
    def concrete(self) -> list[Class]:
        """The classes that yield records of their own."""
        return [cls for cls in self.classes.values() if not cls.abstract]

    @cached_property
    def fingerprint(self) -> str:
        """A hash that changes with the meaning, so that older wrappers are learned again.

        It hashes the written form, where a default has no key, so a release that adds a key changes
        no hash. IRIs, and the way that a class came by its properties, are left out.
        """
        classes = {name: class_data(cls) for name, cls in self.classes.items()}
        return digest(self.to_data() | {"classes": classes})

    def to_data(self) -> dict[str, Any]:
        """The shape of the YAML form, with only what differs from a default or a parent class."""
        classes = {name: class_data(cls, self.parent_of(cls)) for name, cls in self.classes.items()}
        words = {name: list(members) for name, members in self.words.items()}
        patterns = {name: spell(pattern) for name, pattern in self.patterns.items()}
        lemmas = {lemma: list(forms) for lemma, forms in self.lemmas.items()}
        sections = {"classes": classes, "words": words, "patterns": patterns, "lemmas": lemmas}
        return {key: section for key, section in sections.items() if section}

    @property
    def namespace(self) -> str:
        return self.iri or f"urn:gleanery:{_iri_part(self.name)}#"

    def iri_of(self, cls: Class, prop: Property | None = None) -> str:
        """The IRI of a class, or of one of its properties, in RDF output and in the OWL form."""
        if prop is None:
            return cls.iri or self.namespace + _iri_part(cls.name)
        if prop.iri:
            return prop.iri
        owner = self.declaring(cls, prop.name)
        # In OWL a property is global, so namesakes in unrelated classes need IRIs of their own.
        shared = prop.name in self.classes or any(
            prop.name in other.properties and self.declaring(other, prop.name) is not owner
            for other in self.classes.values()
        )
        return self.namespace + _iri_part(f"{owner.name}.{prop.name}" if shared else prop.name)

    def parent_of(self, cls: Class) -> Class | None:
        """The class that it extends, unless that is a built-in's."""
        return self.classes.get(cls.extends or "")

    def declaring(self, cls: Class, name: str) -> Class:
        """The most distant ancestor that has the property, or the class itself."""
        while (parent := self.parent_of(cls)) and name in parent.properties:
            cls = parent
        return cls

    def resolve(self, name: str, cls: Class, prop: Property | None) -> "Referent | None":
        """What `{name}` means in a property's pattern or, with no property, in a class's rule.

        A part of the property's composite type comes first, then a property of the class, then a
        class, then a property of any other class.
        """
        if not name:
            return Referent(cls, prop) if prop else None
        for owner in (self.classes.get(prop.type) if prop else None, cls):
            if owner and name in owner.properties:
                return Referent(owner, owner.properties[name])
        if name in self.classes:
            return Referent(self.classes[name], None)
        owners = (owner for owner in self.classes.values() if name in owner.properties)
        return next((Referent(owner, owner.properties[name]) for owner in owners), None)


@dataclass(frozen=True, slots=True)
class Referent:
    """A class, or one of its properties."""

    cls: Class
    prop: Property | None


def _iri_part(name: str) -> str:
    return "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in name)
