"""From a feature to a record of a class."""

import re
from decimal import Decimal
from functools import lru_cache

from gleanery.documents import Document
from gleanery.geo.attributes import Naming
from gleanery.geo.features import Feature
from gleanery.learning.names import Lexicon
from gleanery.ontology import Class, Ontology, Property
from gleanery.ontology.model import labels_of
from gleanery.records import Evidence, Record, Value, is_filled
from gleanery.values import Context, Conventions, PropertyReader, Reading

_PLAIN_NUMBER = re.compile(r"-?\d+\.\d+")
_SAME_NAME = 0.8  # a layer's name is a class's label, a synonym or a translation


class ClassReader:
    """`layer`, `id`, `attributes` and a geometry come from the feature itself; any other property
    from the attribute that bears its label."""

    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self._cls = cls
        self._lexicon = Lexicon(Property(cls.name, labels=labels_of(cls)))
        props = cls.properties.values()
        self._geometry = next((p for p in props if p.type == "geometry"), None)
        self._matched = {
            prop.name: _Attribute(ontology, cls, prop)
            for prop in props
            if prop is not self._geometry and prop.name not in ("layer", "attributes")
        }
        self._telling = list(self._matched or cls.properties)
        self._keeps_all = "attributes" in cls.properties
        self._keys_for = lru_cache(maxsize=1024)(self._assign)

    def is_named(self, layer: str) -> bool:
        return self._lexicon.label(layer) >= _SAME_NAME

    def read(self, feature: Feature, document: Document) -> Record | None:
        """The feature's record; None if it has none of the class's attributes, or lacks a required
        one.
        """
        draft = _Draft(feature, document)
        fields = draft.fields
        keys = self._keys_for(tuple(feature.attributes))
        for name, prop in self._cls.properties.items():
            if attribute := self._matched.get(name):
                attribute.fill(draft, keys[name])
            elif prop is self._geometry:
                draft.add_geometry(prop)
            else:
                fields[name] = feature.layer if name == "layer" else feature.attributes
        if not self._cls.has_required(fields):
            return None
        if not self._keeps_all and not any(is_filled(fields[name]) for name in self._telling):
            return None
        source, url = document.source, document.address
        return Record.assemble(self._cls.name, source, url, fields, draft.evidence, draft.warnings)

    def _assign(self, keys: tuple[str, ...]) -> dict[str, list[str]]:
        """The attributes that may fill each property.

        An attribute goes to the properties that it names best: `lake_area` is no `lake`.
        """
        found = {name: a.naming.keys_among(keys) for name, a in self._matched.items()}
        best = {
            key: max(attribute.naming.score(key) for attribute in self._matched.values())
            for some in found.values()
            for key in some
        }
        return {
            name: [key for key in some if self._matched[name].naming.score(key) == best[key]]
            for name, some in found.items()
        }


class _Draft:
    __slots__ = ("document", "evidence", "feature", "fields", "warnings")

    def __init__(self, feature: Feature, document: Document) -> None:
        self.feature, self.document = feature, document
        self.fields: dict[str, Value] = {}
        self.evidence: dict[str, list[Evidence]] = {}
        self.warnings: dict[str, str] = {}

    def add_geometry(self, prop: Property) -> None:
        feature = self.feature
        geometry = feature.geometry
        self.fields[prop.name] = [*filter(None, [geometry])] if prop.many else geometry
        if geometry:
            self.evidence[prop.name] = [Evidence(geometry["type"], "", feature.place, 1.0)]
        if feature.warning:
            self.warnings[prop.name] = feature.warning


class _Attribute:
    """A property that attributes fill."""

    def __init__(self, ontology: Ontology, cls: Class, prop: Property) -> None:
        self.naming = Naming(prop)
        self._prop = prop
        self._reader = PropertyReader(ontology, cls, prop)
        self._is_name = prop.type == "title" or prop.name == "name"
        is_bare = not (prop.regex or prop.pattern or prop.vocabulary or prop.max_words or prop.many)
        self._is_verbatim = is_bare and prop.type in ("text", "title", "longtext")
        self._is_id = prop.name == "id"
        self._only_own_id = self._is_id and "attributes" in cls.properties
        self._conventions = lru_cache(maxsize=256)(self._settled)

    def fill(self, draft: _Draft, keys: list[str]) -> None:
        """Set the property from the first of the attributes that holds a value of its type."""
        feature, name = draft.feature, self._prop.name
        draft.fields[name] = [] if self._prop.many else None
        own = feature.id if self._is_id else feature.name if self._is_name else None
        if (own and self._take(draft, name, own)) or self._only_own_id:
            return
        for key in keys:
            # A weaker name stands in for an attribute that is absent, not for one that is empty.
            if not self._is_name and self.naming.score(key) < min(1.0, self.naming.score(keys[0])):
                return
            if self._take(draft, key, feature.attributes[key]):
                return

    def _take(self, draft: _Draft, key: str, value: Value) -> bool:
        prop, found = self._prop, []
        if self._is_verbatim and not isinstance(value, dict | list):
            if value is None or not (text := _text(value)):
                return False
            draft.fields[prop.name] = text
            draft.evidence[prop.name] = [Evidence(text, f"{key}: {text}", draft.feature.place, 1.0)]
            return True
        for item in value if isinstance(value, list) else (value,):
            if item is not None and not isinstance(item, dict | list) and (text := _text(item)):
                found += [(text, reading) for reading in self._read(text, key, draft)]
        if not found:
            return False
        found = found if prop.many else found[:1]
        values = [reading.value for _, reading in found]
        draft.fields[prop.name] = values if prop.many else values[0]
        draft.evidence[prop.name] = [
            Evidence(text[r.start : r.end], f"{key}: {text}", draft.feature.place, 1.0)
            for text, r in found
        ]
        if warning := found[0][1].warning:
            draft.warnings[prop.name] = warning
        return True

    def _read(self, text: str, key: str, draft: _Draft) -> list[Reading]:
        if self._is_verbatim:
            return [Reading(text, 0, len(text), 1.0)]
        unit = draft.feature.attributes.get(f"{key}.uom")
        label = f"{key}, {unit}" if isinstance(unit, str) else key
        conventions = self._conventions(label, bool(_PLAIN_NUMBER.fullmatch(text)))
        return self._reader.read(text, Context(conventions, draft.document.address))

    def _settled(self, label: str, has_point: bool) -> Conventions:
        """The conventions for an attribute of this name.

        A program wrote `1.250`, so its point is a decimal one. `area_ha` names a unit.
        """
        site = Conventions(decimal="." if has_point else None)
        return self._reader.settle([], re.sub(r"_(?=[^_]+$)", ", ", label), site)


def _text(value: Value) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{Decimal(repr(value)):f}"
    return str(value).lower()
