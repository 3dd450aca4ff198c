"""Records as features of a map: a geometry, a layer and flat fields."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.export.columns import Kind, cell_text, flatten, is_geometry
from gleanery.export.job import Job, Row
from gleanery.export.sheets import Sheet, gathered
from gleanery.ontology import Ontology
from gleanery.records import Value

_OF_A_FEATURE = ("name", "layer", "id", "attributes")
_OF_THE_READING = ("@type", "@source", "@url")
_APART = ("@type", "@geometry", "@name")


class MapFeature(NamedTuple):
    layer: str
    id: str | None
    name: str | None
    geometry: Row | None
    fields: Row


class Layer(NamedTuple):
    name: str
    fields: dict[str, Kind]
    features: Callable[[], Iterator[MapFeature]]


def map_features(job: Job, format: str) -> Iterator[MapFeature]:
    """The rows as features. A record's first geometry places it; any other stays a field."""
    ontology = job.ontology
    if ontology and not _has_geometry(ontology):
        raise UsageError(
            f"{format} is for records with a place, and the ontology {ontology.name!r} has no "
            "property of type geometry; add one, or choose another format"
        )
    return (_feature(row, ontology) for row in job.rows)


@contextmanager
def map_layers(job: Job, format: str) -> Iterator[list[Layer]]:
    """The features by layer, for a format that declares each layer's fields first."""
    with gathered(map(_row, map_features(job, format)), None) as sheets:
        yield [
            Layer(
                s.name,
                {k: v for k, v in s.columns.items() if k not in _APART},
                partial(_features, s),
            )
            for s in sheets
            if s.length
        ]


def _has_geometry(ontology: Ontology) -> bool:
    props = (prop for cls in ontology.classes.values() for prop in cls.properties.values())
    return any(prop.type == "geometry" for prop in props)


def _feature(row: Row, ontology: Ontology | None) -> MapFeature:
    cls = ontology.classes.get(row.get("@type", "")) if ontology else None
    types = {name: prop.type for name, prop in cls.properties.items()} if cls else {}
    is_plain = isinstance(row.get("attributes"), dict)
    fields = flatten({k: v for k, v in row.items() if not (is_plain and k in _OF_A_FEATURE)})
    holders = [name for name, type in types.items() if type == "geometry"]
    holders += [name for name, value in fields.items() if _as_geometry(value)]
    geometry = _as_geometry(fields.pop(holders[0], None)) if holders else None
    title = next((name for name, type in types.items() if type == "title"), "name")
    name = row[title] if isinstance(row.get(title), str) else None
    if not is_plain:
        return MapFeature(row.get("@type") or "records", None, name, geometry, fields)
    # A converted file gets the fields that the original had, under the same names.
    unwanted = () if "@id" in row else _OF_THE_READING
    fields = row["attributes"] | {k: v for k, v in fields.items() if k not in unwanted}
    if name and not any(_holds_name(key, value, name) for key, value in fields.items()):
        fields = {"name": name} | fields if "name" not in fields else fields | {"@title": name}
    return MapFeature(row.get("layer") or "features", row.get("id"), name, geometry, fields)


def _holds_name(key: str, value: Value, name: str) -> bool:
    said = cell_text(value[0] if value and isinstance(value, list) else value)
    return said.strip() == name and ("name" in key.lower() or "title" in key.lower())


def _as_geometry(value: Value) -> Row | None:
    if isinstance(value, list) and value and all(map(_as_geometry, value)):
        return value[0] if len(value) == 1 else {"type": "GeometryCollection", "geometries": value}
    return value if isinstance(value, dict) and is_geometry(value) else None


def _row(feature: MapFeature) -> Row:
    own = {"id": feature.id} if feature.id is not None else {}
    apart = (feature.layer, feature.geometry, feature.name)
    return own | feature.fields | dict(zip(_APART, apart, strict=True))


def _features(sheet: Sheet) -> Iterator[MapFeature]:
    for cells in sheet:
        fields = dict(zip(sheet.columns, cells, strict=True))
        layer, geometry, name = map(fields.pop, _APART)
        yield MapFeature(layer, None, name, geometry, fields)
