"""GML 3.2, with its application schema beside it."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from gleanery.export.columns import Kind, cell_text
from gleanery.export.features import Layer, map_layers
from gleanery.export.formats.xml import is_replaceable, schema_beside
from gleanery.export.job import Job, Row
from gleanery.export.markup import content, spelt
from gleanery.export.shapes import MARK, xml_name
from gleanery.export.sheets import unique_names
from gleanery.geo.shapes import box_around, box_of
from gleanery.records import Value

_OURS = "urn:gleanery:features:1"
_NAMESPACES = f'xmlns:f="{_OURS}" xmlns:gml="http://www.opengis.net/gml/3.2"'
_SYSTEM = ' srsName="urn:ogc:def:crs:EPSG::4326"'
_TYPES: dict[Kind, str] = {"integer": "long", "number": "double", "boolean": "boolean"}
_MULTIPLE = {
    "MultiPoint": ("MultiPoint", "pointMember"),
    "MultiLineString": ("MultiCurve", "curveMember"),
    "MultiPolygon": ("MultiSurface", "surfaceMember"),
    "GeometryCollection": ("MultiGeometry", "geometryMember"),
}
_PROPERTY_TYPES = {"Point": "Point", "LineString": "Curve", "Polygon": "Surface"}
_PROPERTY_TYPES |= {type: names[0] for type, names in _MULTIPLE.items()}
# GDAL looks for the first spelling to call a file's layers 3D, and pyogrio then refuses a layer
# of mixed types. The heights are read either way.
_UNHINTED = ('srsDimension="3">', "srsDimension='3'>")
_GEOMETRY, _ROOT = "geometryProperty", "FeatureCollection"

_log = logging.getLogger(__name__)


def write(job: Job) -> None:
    schema = job.schema or schema_beside(job.path)
    if schema and not is_replaceable(schema):
        _log.warning("%s was not written by gleanery, so it is left as it is", schema)
        schema = None
    with map_layers(job, "gml") as layers:
        tags = unique_names([_ROOT, *(xml_name(layer.name) for layer in layers)])[1:]
        is_mixed = any(len(_shapes(layer)) > 1 for layer in layers)
        stream = job.open()
        stream.write(
            f'<?xml version="1.0" encoding="UTF-8"?>\n{_root(job.path, schema)}\n'.encode()
        )
        stream.write(_bounds(layers).encode())
        for tag, layer in zip(tags, layers, strict=True):
            names = _field_tags(layer)
            for number, feature in enumerate(layer.features(), 1):
                member = _member(tag, f"{tag}.{number}", feature.geometry, feature.fields, names)
                stream.write((member.replace(*_UNHINTED) if is_mixed else member).encode())
        stream.write(f"</f:{_ROOT}>\n".encode())
        if schema:
            job.open(schema).write(_schema(dict(zip(tags, layers, strict=True))).encode())


def _root(path: Path | None, schema: Path | None) -> str:
    hint = ""
    if schema:
        place = quote(os.fsencode(os.path.relpath(schema, path.parent if path else ".")))
        instance = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
        hint = f' {instance} xsi:schemaLocation="{_OURS} {place}"'
    return f'<f:{_ROOT} gml:id="collection" {_NAMESPACES}{hint}>'


def _bounds(layers: list[Layer]) -> str:
    """The layer's bounding box, from which GDAL takes its coordinate system."""
    box = box_around(box_of(f.geometry) for layer in layers for f in layer.features())
    if box is None:
        return ""
    west, south, east, north = map(spelt, box.as_geojson())
    return (
        f"<gml:boundedBy><gml:Envelope{_SYSTEM}><gml:lowerCorner>{south} {west}</gml:lowerCorner>"
        f"<gml:upperCorner>{north} {east}</gml:upperCorner></gml:Envelope></gml:boundedBy>\n"
    )


def _field_tags(layer: Layer) -> dict[str, str]:
    tags = unique_names([_GEOMETRY, *map(xml_name, layer.fields)])[1:]
    return dict(zip(layer.fields, tags, strict=True))


def _member(tag: str, id: str, geometry: Row | None, fields: Row, names: dict[str, str]) -> str:
    parts = [
        f"<f:{names[name]}>{content(cell_text(item))}</f:{names[name]}>"
        for name, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]
    if geometry:
        markup = _geometry(geometry, f"{id}.g", _dimension(geometry), _SYSTEM)
        parts.insert(0, f"<f:{_GEOMETRY}>{markup}</f:{_GEOMETRY}>")
    return f'<f:featureMember><f:{tag} gml:id="{id}">{"".join(parts)}</f:{tag}></f:featureMember>\n'


def _dimension(part: Value) -> int:
    """The number of coordinates, which is 3 only if every position has a height."""
    if isinstance(part, dict):
        part = part.get("coordinates") or part.get("geometries")
    if not part or not isinstance(part[0], list | dict):
        return 3 if part and len(part) > 2 else 2
    return min(map(_dimension, part))


def _geometry(geometry: Row, id: str, size: int, system: str = "") -> str:
    kind, coordinates = geometry["type"], geometry.get("coordinates", [])
    if kind in _MULTIPLE:
        single = kind.removeprefix("Multi")
        members = geometry.get("geometries") or [
            {"type": single, "coordinates": part} for part in coordinates
        ]
        kind, holder = _MULTIPLE[kind]
        inner = "".join(
            f"<gml:{holder}>{_geometry(member, f'{id}.{number}', size)}</gml:{holder}>"
            for number, member in enumerate(members, 1)
        )
    elif kind == "Polygon":
        sides = ["exterior"] + ["interior"] * (len(coordinates) - 1)
        inner = "".join(
            f"<gml:{side}><gml:LinearRing>{_path('posList', ring, size)}"
            f"</gml:LinearRing></gml:{side}>"
            for side, ring in zip(sides, coordinates, strict=True)
        )
    elif kind == "Point":
        inner = _path("pos", [coordinates], size)
    else:
        inner = _path("posList", coordinates, size)
    return f'<gml:{kind} gml:id="{id}"{system}>{inner}</gml:{kind}>'


def _path(tag: str, positions: list[list[float]], size: int) -> str:
    """The positions as text, latitude first, as the system's URN requires."""
    numbers = " ".join([spelt(n) for p in positions for n in (p[1], p[0], *p[2:size])])
    return f'<gml:{tag} srsDimension="{size}">{numbers}</gml:{tag}>'


def _schema(layers: dict[str, Layer]) -> str:
    member = (
        '<xs:element name="featureMember" minOccurs="0" maxOccurs="unbounded"><xs:complexType>'
        '<xs:complexContent><xs:extension base="gml:AbstractFeatureMemberType"><xs:sequence>'
        '<xs:element ref="gml:AbstractFeature"/></xs:sequence></xs:extension></xs:complexContent>'
        "</xs:complexType></xs:element>"
    )
    types = [_feature_type(_ROOT, [member])]
    for tag, layer in layers.items():
        types.append(_feature_type(tag, list(_elements(layer))))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {_NAMESPACES}\n'
        f'    targetNamespace="{_OURS}" elementFormDefault="qualified">\n<!-- {MARK} -->\n'
        '<xs:import namespace="http://www.opengis.net/gml/3.2"\n'
        '    schemaLocation="http://schemas.opengis.net/gml/3.2.1/gml.xsd"/>\n'
        f"{''.join(types)}</xs:schema>\n"
    )


def _shapes(layer: Layer) -> set[str]:
    return {feature.geometry["type"] for feature in layer.features() if feature.geometry}


def _elements(layer: Layer) -> Iterator[str]:
    shapes = _shapes(layer)
    listed = {k for f in layer.features() for k, v in f.fields.items() if isinstance(v, list)}
    shape = _PROPERTY_TYPES[shapes.pop()] if len(shapes) == 1 else "Geometry"
    yield f'<xs:element name="{_GEOMETRY}" type="gml:{shape}PropertyType" minOccurs="0"/>'
    for name, tag in _field_tags(layer).items():
        type = _TYPES.get(layer.fields[name], "string")
        many = ' maxOccurs="unbounded"' if name in listed else ""
        yield f'<xs:element name="{tag}" type="xs:{type}" minOccurs="0"{many}/>'


def _feature_type(tag: str, elements: list[str]) -> str:
    lines = "".join(f"    {element}\n" for element in elements)
    return (
        f'<xs:element name="{tag}" type="f:{tag}_Type" substitutionGroup="gml:AbstractFeature"/>\n'
        f'<xs:complexType name="{tag}_Type"><xs:complexContent>\n'
        f'  <xs:extension base="gml:AbstractFeatureType"><xs:sequence>\n{lines}'
        "  </xs:sequence></xs:extension>\n</xs:complexContent></xs:complexType>\n"
    )
