"""KML: every placemark, with its own fields."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from gleanery.geo.features import (
    Feature,
    Geometry,
    GeometryError,
    Position,
    add_value,
    gathered,
    numbers_in,
    shape,
)
from gleanery.geo.formats.balloons import fields_in
from gleanery.geo.formats.xml import Element, add_leaves, local, release, text_of, typed, walk
from gleanery.geo.sources import Source
from gleanery.geo.systems import WGS84, System, place
from gleanery.records import Value

_CONTAINERS = ("Folder", "Document")
_SCHEMA = re.compile(r"(?s)<Schema\b.{0,500}?(?=<SimpleField|</Schema|/>)")
_EXTENDS = re.compile(r"""parent\s*(?:=\s*["']|>\s*)Placemark\b""")
_NAME = re.compile(r"""\bname\s*(?:=\s*["']|>\s*)([^\W\d][\w.-]*)""")
_TEXTS = ("description", "address", "phoneNumber", "Snippet", "snippet")


def read_kml(source: Source) -> Iterator[Feature]:
    """A feature for each placemark.

    A placemark's layer is the name of the nearest folder or document that has one.
    """
    types: dict[tuple[str, str], str] = {}
    layers: list[str | None] = [None]
    placemarks = ("Placemark", *_custom_placemarks(source))
    names = (*placemarks, "Schema", "name", "Style", "StyleMap", *_CONTAINERS)
    for event, element in walk(source, names, ("start", "end")):
        name = local(element.tag)
        if name in _CONTAINERS:
            layers = [*layers, layers[-1]] if event == "start" else layers[:-1]
        elif event == "start":
            continue
        elif name in placemarks:
            yield _placemark(element, layers[-1], types)
            release(element)
        elif name == "Schema":
            for field in element.iterfind("{*}SimpleField"):
                schema = element.get("id") or _setting(element, "name")
                types[schema, _setting(field, "name")] = _setting(field, "type")
        elif (parent := element.getparent()) is not None and local(parent.tag) in _CONTAINERS:
            if name == "name":
                layers[-1] = text_of(element) or layers[-1]
            release(element)


def _custom_placemarks(source: Source) -> list[str]:
    """The tags that stand for `Placemark` in this file.

    KML 2.0 and 2.1 let a schema, at the top of the file, name a tag to stand for `Placemark`.
    """
    head = next(source.chunks(), b"").decode(errors="replace")
    schemas = (text for text in _SCHEMA.findall(head) if _EXTENDS.search(text))
    return [found[1] for text in schemas if (found := _NAME.search(text))]


def _setting(element: Element, name: str) -> str:
    """A setting's value, from the attribute or from the child element that older KML has."""
    return element.get(name) or text_of(element.find(f"{{*}}{name}")) or ""


def _placemark(element: Element, layer: str | None, types: dict[tuple[str, str], str]) -> Feature:
    feature = Feature(f"line {element.sourceline}", layer, element.get("id"))
    attributes = feature.attributes
    for child in element:
        name = local(child.tag)
        if name == "name":
            feature.name = text_of(child)
        elif name in _TEXTS and (text := _content(child)):
            attributes[name] = text
        elif name in ("TimeStamp", "TimeSpan"):
            add_leaves(attributes, child, "")
        elif name in ("ExtendedData", "Metadata"):
            _add_data(attributes, child, types)
        elif name in ("Track", "MultiTrack") and (times := child.findall(".//{*}when")):
            attributes |= {"begin": text_of(times[0]), "end": text_of(times[-1])}
        elif (declared := (local(element.tag), name)) in types:
            add_value(attributes, name, typed(text_of(child), types[declared]))
    if mode := _altitude_mode(element):
        attributes.setdefault("altitudeMode", mode)
    if isinstance(description := attributes.get("description"), str):
        for key, value in fields_in(description):
            attributes.setdefault(key, value)
    return place(feature, partial(_geometries, element))


def _altitude_mode(placemark: Element) -> str | None:
    """What its heights count from, unless they are to be ignored, as they are by default."""
    shapes = (
        child for child in placemark if local(child.tag) not in ("LookAt", "Camera", "Region")
    )
    modes = (text_of(mode) for child in shapes for mode in child.iter("{*}altitudeMode"))
    return next((mode for mode in modes if mode in ("absolute", "relativeToGround")), None)


def _content(element: Element) -> str | None:
    """The element's content, with its markup, whether that was escaped or not."""
    if not len(element):
        return text_of(element)
    inner = "".join(etree.tostring(child, encoding="unicode") for child in element)
    return ((element.text or "") + re.sub(r' xmlns(?::\w+)?="[^"]*"', "", inner)).strip()


def _add_data(
    attributes: dict[str, Value], data: Element, types: dict[tuple[str, str], str]
) -> None:
    for child in data:
        name = local(child.tag)
        if name == "Data":
            key = child.get("name") or text_of(child.find("{*}displayName")) or "data"
            add_value(attributes, key, text_of(child.find("{*}value")))
        elif name == "SchemaData":
            schema = child.get("schemaUrl", "").rpartition("#")[2]
            for field in child.iterfind("{*}SimpleData"):
                key = field.get("name", "data")
                add_value(attributes, key, typed(text_of(field), types.get((schema, key))))
        else:
            add_leaves(attributes, child, name)


def _geometries(parent: Element) -> list[tuple[Geometry, System]]:
    return [(geometry, WGS84) for geometry in map(_geometry, parent) if geometry]


def _geometry(element: Element) -> Geometry | None:
    match local(element.tag):
        case "Point":
            path = _path(element)
            if any(position != path[0] for position in path):
                raise GeometryError("a point has several positions; write longitude,latitude")
            return shape("Point", path[0]) if path else None
        case "LineString":
            return shape("LineString", _path(element))
        case "LinearRing":
            return shape("Polygon", [_path(element)])
        case "Polygon":
            outer = element.findall("{*}outerBoundaryIs/{*}LinearRing")
            inner = element.findall("{*}innerBoundaryIs/{*}LinearRing")
            return shape("Polygon", [_path(ring) for ring in outer + inner]) if outer else None
        case "Track":
            texts = (text_of(child) for child in element if local(child.tag) == "coord")
            path = [numbers_in(text.replace(",", " ").split()) for text in texts if text]
            return shape("Point", path[0]) if len(path) == 1 else shape("LineString", path)
        case "Model":
            axes = (element.findtext(f"{{*}}Location/{{*}}{n}") for n in ("longitude", "latitude"))
            return shape("Point", numbers_in(filter(None, axes)))
        case name if name.startswith("Multi") or name == "GeometryCollection":  # KML 2.0's name
            return gathered([member for member, _ in _geometries(element)], multiple=True)
    return None


def _path(element: Element) -> list[Position]:
    text = text_of(element.find("{*}coordinates")) or ""
    words = text.split()
    if "," not in text and len(words) in (2, 3):
        words = [",".join(words)]
    elif any(word[0] == "," or word[-1] == "," for word in words):
        words = _tuples(words, text)
    path = [numbers_in(word.split(",")) for word in words]
    if any(not 2 <= len(position) <= 3 for position in path):
        raise GeometryError("its coordinates are not longitude,latitude[,altitude] apart by spaces")
    # Altitude 0 is what editors write for "on the ground".
    return path if any(p[2:] and p[2] for p in path) else [position[:2] for position in path]


def _tuples(words: list[str], text: str) -> list[str]:
    """The text of each position.

    Commas with spaces around them are within a tuple, unless they trail whole tuples.
    """
    trimmed = [word.rstrip(",") for word in words]
    if all(word.count(",") in (1, 2) and word[0] != "," for word in trimmed):
        return trimmed
    return ",".join(map(str.strip, text.split(","))).strip(",").split()
