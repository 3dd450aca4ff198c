"""KML 2.2, with a folder and a schema for each layer."""

from xml.sax.saxutils import quoteattr

from gleanery.export.columns import Kind, cell_text
from gleanery.export.features import Layer, MapFeature, map_layers
from gleanery.export.job import Job, Row
from gleanery.export.markup import content, spelt
from gleanery.records import Value
from gleanery.safexml import xml_text

_TYPES: dict[Kind, str] = {"integer": "int", "number": "double", "boolean": "bool"}
_ALTITUDE_MODES = ("absolute", "relativeToGround")
_LARGEST_INT = 2**31 - 1


def write(job: Job) -> None:
    with map_layers(job, "kml") as layers:
        stream = job.open()
        stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
        stream.write(b'<kml xmlns="http://www.opengis.net/kml/2.2">\n<Document>\n')
        for number, layer in enumerate(layers, 1):
            stream.write(_schema(layer, f"layer{number}").encode())
        for number, layer in enumerate(layers, 1):
            stream.write(f"<Folder><name>{content(layer.name)}</name>\n".encode())
            for feature in layer.features():
                stream.write(_placemark(feature, f"layer{number}").encode())
            stream.write(b"</Folder>\n")
        stream.write(b"</Document>\n</kml>\n")


def _schema(layer: Layer, id: str) -> str:
    types = {name: _TYPES.get(kind, "string") for name, kind in layer.fields.items()}
    if whole := [name for name, type in types.items() if type == "int"]:
        for feature in layer.features():  # KML's int has 32 bits, and readers wrap a larger one
            types |= {n: "double" for n in whole if abs(feature.fields[n] or 0) > _LARGEST_INT}
    fields = "".join(
        f'<SimpleField name={_quoted(name)} type="{type}"/>\n'
        for name, type in types.items()
        if name != "description"
    )
    return f'<Schema name={_quoted(layer.name)} id="{id}">\n{fields}</Schema>\n'


def _placemark(feature: MapFeature, schema: str) -> str:
    fields = {name: value for name, value in feature.fields.items() if value is not None}
    own = {"name": feature.name, "description": fields.pop("description", None)}
    head = "".join(f"<{tag}>{_text(v)}</{tag}>" for tag, v in own.items() if v is not None)
    mode = fields.pop("altitudeMode") if fields.get("altitudeMode") in _ALTITUDE_MODES else None
    data = "".join(
        f"<SimpleData name={_quoted(n)}>{_text(v)}</SimpleData>" for n, v in fields.items()
    )
    if data:
        data = f'<ExtendedData><SchemaData schemaUrl="#{schema}">{data}</SchemaData></ExtendedData>'
    geometry = _geometry(feature.geometry, mode) if feature.geometry else ""
    return f"<Placemark>{head}{data}{geometry}</Placemark>\n"


def _geometry(geometry: Row, mode: str | None) -> str:
    kind = geometry["type"]
    if kind == "GeometryCollection":
        parts = [_geometry(member, mode) for member in geometry["geometries"]]
    elif kind.startswith("Multi"):
        parts = [
            _single(kind.removeprefix("Multi"), part, mode) for part in geometry["coordinates"]
        ]
    else:
        return _single(kind, geometry["coordinates"], mode)
    return f"<MultiGeometry>{''.join(parts)}</MultiGeometry>"


def _single(kind: str, coordinates: Value, mode: str | None = None) -> str:
    heights = f"<altitudeMode>{mode}</altitudeMode>" if mode else ""
    if kind != "Polygon":
        path = [coordinates] if kind == "Point" else coordinates
        tuples = " ".join([",".join(map(spelt, position)) for position in path])
        return f"<{kind}>{heights}<coordinates>{tuples}</coordinates></{kind}>"
    outer, *holes = (_single("LinearRing", ring) for ring in coordinates)
    inner = "".join(f"<innerBoundaryIs>{hole}</innerBoundaryIs>" for hole in holes)
    return f"<Polygon>{heights}<outerBoundaryIs>{outer}</outerBoundaryIs>{inner}</Polygon>"


def _text(value: Value) -> str:
    return content(str(int(value)) if isinstance(value, bool) else cell_text(value))


def _quoted(text: str) -> str:
    return quoteattr(xml_text(text))
