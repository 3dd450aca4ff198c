"""Entries of RSS and Atom feeds, placed by GeoRSS (Simple or GML) or the W3C's `geo:` terms."""

from collections.abc import Iterator
from functools import partial

from gleanery.documents.replies import element_text, is_atom_text
from gleanery.geo.features import Feature, Geometry, GeometryError, grouped, numbers_in, shape
from gleanery.geo.formats.gml import Frame, GeometryReader, rectangle
from gleanery.geo.formats.xml import Element, add_leaves, local, release, text_of, walk
from gleanery.geo.sources import Source
from gleanery.geo.systems import LATITUDE_FIRST, System, place, system_named

_PLACING = ("point", "line", "polygon", "box", "circle", "where", "Point", "lat", "long", "lon")


def read_georss(source: Source) -> Iterator[Feature]:
    layer = None
    for _, element in walk(source, ("item", "entry", "title")):
        parent = element.getparent()
        if local(element.tag) != "title":
            yield _entry(element, layer)
            release(element)
        elif parent is not None and local(parent.tag) in ("channel", "feed"):
            layer = _text(element)


def _entry(element: Element, layer: str | None) -> Feature:
    feature = Feature(f"line {element.sourceline}", layer)
    for child in element:
        name = local(child.tag)
        if name == "title" and not feature.name:
            feature.name = _text(child)
        elif name in ("id", "guid") and not feature.id:
            feature.id = text_of(child)
        elif name in ("content", "summary", "description"):
            feature.attributes.setdefault(name, _text(child))
        elif not _is_placing(child):
            add_leaves(feature.attributes, child, name)
        elif name == "circle" and len(words := (text_of(child) or "").split()) == 3:
            feature.attributes["radius"] = words[2]
    return place(feature, partial(_geometries, element))


def _text(element: Element) -> str | None:
    """The text of one of an entry's elements.

    Atom says which of its texts are markup; RSS's are kept as written.
    """
    return (element_text(element).strip() or None) if is_atom_text(element) else text_of(element)


def _is_placing(element: Element) -> bool:
    namespace = str(element.tag).partition("}")[0]
    return local(element.tag) in _PLACING and ("georss" in namespace or "wgs84_pos" in namespace)


def _geometries(entry: Element) -> list[tuple[Geometry, System]]:
    """An entry's geometries, each with its coordinate system.

    Feeds often give the same place in both vocabularies, so the W3C's is only a fallback.
    """
    found: list[tuple[Geometry, System]] = []
    degrees: dict[str, str | None] = {}
    for child in filter(_is_placing, entry):
        name = local(child.tag)
        if name == "where":
            for inner in child:
                for geometry, named in GeometryReader().read(inner, Frame()):
                    found.append((geometry, system_named(named) if named else LATITUDE_FIRST))
        elif name in ("Point", "lat", "long", "lon"):
            degrees |= {local(axis.tag)[:3]: text_of(axis) for axis in child.iter()}
            degrees |= {local(key)[:3]: str(value) for key, value in child.items()}  # RDF's way
        elif text := text_of(child):
            found.append((_simple(name, text), LATITUDE_FIRST))
    if not found and (latitude := degrees.get("lat")) and (longitude := degrees.get("lon")):
        found.append((shape("Point", numbers_in((latitude, longitude))), LATITUDE_FIRST))
    return found


def _simple(name: str, text: str) -> Geometry:
    numbers = numbers_in(text.replace(",", " ").split())
    path = grouped(numbers[:2] if name == "circle" else numbers, 2)
    if name == "line":
        return shape("LineString", path)
    if name == "polygon":
        return shape("Polygon", [path])
    if len(path) != (2 if name == "box" else 1):
        raise GeometryError(f"a {name} has {len(numbers)} coordinates")
    return rectangle(*path) if name == "box" else shape("Point", path[0])
