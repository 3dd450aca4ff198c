"""GML 2, 3.1 and 3.2 of any application schema, WFS replies and CityGML among them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property

from gleanery.geo.features import Feature, Geometry, add_value, lasting
from gleanery.geo.formats.gml.footprints import footprint
from gleanery.geo.formats.gml.geometry import (
    BOXES,
    GEOMETRIES,
    HREF,
    GeometryReader,
    Piece,
    gml_name,
)
from gleanery.geo.formats.gml.members import envelope_frame, id_of, members
from gleanery.geo.formats.gml.positions import Frame
from gleanery.geo.formats.gml.survey import Survey, target_of
from gleanery.geo.formats.xml import Element, by_tag, local, text_of, typed
from gleanery.geo.sources import Source
from gleanery.geo.systems import System, place, system_named

# CityGML's textures, and its prototypes, whose coordinates are not on the ground.
_UNPLACED = frozenset(
    "appearance appearanceMember relativeGMLGeometry relativeGeometry transformationMatrix".split()
)
_UNSAID = frozenset(
    "id fid codeSpace nil nilReason type href owns schemaLocation srsName srsDimension".split()
)
_MAPSERVER = "{http://mapserver.gis.umn.edu/mapserver}"
_VERSION = re.compile(r"(?i)[?&;]version=(\d\.\d)")
_ROOT_BYTES = 4096


def read_gml(source: Source) -> Iterator[Feature]:
    version = _wfs_version(source)
    with closing(Survey(source)) as survey:
        for element, frame in members(source):
            yield _Reading(element, frame, survey, source.system, version).feature()


def _wfs_version(source: Source) -> str | None:
    """That of the service that sent it, by its address or by that of its schema."""
    head = source.document.peek(_ROOT_BYTES).decode(errors="replace")
    found = _VERSION.search(source.document.address or "") or _VERSION.search(head)
    return found[1] if found else None


class _Reading:
    """One feature. Nested values get dotted names; all its geometries become one."""

    def __init__(
        self,
        element: Element,
        frame: Frame,
        survey: Survey,
        chosen: System | None,
        wfs_version: str | None,
    ):
        self._wfs_version = wfs_version
        self._element, self._survey, self._chosen = element, survey, chosen
        self._frame = frame.within(element)
        self._feature = Feature(
            f"line {element.sourceline}", _unescaped(element.tag), lasting(id_of(element))
        )
        self._geometries: dict[Element, None] = {}
        self._is_model = False

    def feature(self) -> Feature:
        feature, element = self._feature, self._element
        if gml_name(element.tag) in GEOMETRIES:
            self._geometries[element] = None
        else:
            self._add_marks(element, "")
            self._add_children(element, "")
        if types := self._survey.types:
            for key, value in feature.attributes.items():
                if isinstance(value, str):
                    feature.attributes[key] = typed(value, types.get((local(element.tag), key)))
        return place(feature, self._placed)

    def _add_children(self, parent: Element, prefix: str) -> None:
        attributes = self._feature.attributes
        for child in parent:
            tag = child.tag
            if (name := gml_name(tag)) in GEOMETRIES:
                self._add_geometry(child, parent)
            elif name == "boundedBy":
                if parent is self._element:
                    self._frame = envelope_frame(child, self._frame)
            elif (name := _unescaped(tag)) in _UNPLACED or not name:
                continue
            elif len(child) and not _is_marked_up_text(child):
                self._add_nested(child, parent, prefix, name)
            else:
                text = text_of(child)
                if child.keys():
                    self._add_marked(child, prefix + name, text)
                else:
                    add_value(attributes, prefix + name, text)

    def _add_nested(self, element: Element, parent: Element, prefix: str, name: str) -> None:
        if name.endswith("Attribute") and (value := element.find("{*}value")) is not None:
            if key := element.get("name") or element.findtext("{*}name"):  # CityGML's generics
                prefix = prefix.removesuffix("genericAttribute.")
                self._add_marked(value, prefix + key, (value.text or "").strip() or None)
                return
        # A property's one child only names its type: `address/Address/street`.
        is_type = prefix and name[0].isupper() and len(parent) == 1
        self._add_children(element, prefix if is_type else f"{prefix}{name}.")

    def _add_marked(self, element: Element, key: str, text: str | None) -> None:
        link = element.get(HREF) or element.get("href")
        if link and not text and (target := self._linked(link)) is not None:
            self._add_geometry(target, element)
            return
        add_value(self._feature.attributes, key, text or link)
        self._add_marks(element, f"{key}.")

    def _add_marks(self, element: Element, prefix: str) -> None:
        for key, value in element.items():
            if (name := local(key)) not in _UNSAID or (key in ("id", "type") and not prefix):
                add_value(self._feature.attributes, prefix + name, value)

    def _add_geometry(self, geometry: Element, holder: Element) -> None:
        self._geometries[geometry] = None
        self._is_model = self._is_model or _is_level_of_detail(holder.tag)

    def _linked(self, link: str) -> Element | None:
        if not (id := target_of(link)):
            return None
        if (own := self._own.get(id)) is not None:
            return own if gml_name(own.tag) in GEOMETRIES else None
        return self._survey.geometry(id)

    @cached_property
    def _own(self) -> dict[str | None, Element]:
        return {id_of(element): element for element in self._element.iter("*")}

    def _placed(self) -> list[tuple[Geometry, System]]:
        reader, frame = GeometryReader(self._linked), self._frame
        if self._is_model:
            frame = Frame(frame.system, frame.dimension or 3)
        # A box beside a geometry is only its extent.
        shapes = [e for e in self._geometries if gml_name(e.tag) not in BOXES] or self._geometries
        pieces = [piece for element in shapes for piece in reader.read(element, frame)]
        if reader.has_body or self._is_model:
            pieces = _footprints(pieces)
        return [(geometry, self._chosen or self._system(name)) for geometry, name in pieces]

    def _system(self, name: str | None) -> System:
        if not name:
            name = self._survey.only_system()
            self._feature.warning = f"it names no coordinate system; the file's {name} was taken"
        elif self._may_be_swapped(name) and self._wfs_version:
            name = name if self._wfs_version.startswith("1.0") else _registered(name)
        elif self._may_be_swapped(name):
            self._feature.warning = (
                "MapServer's WFS 1.1 puts latitude or northing first, though its name for the "
                f"system says otherwise; ask it for WFS 2.0, or give --crs {_registered(name)}"
            )
        return system_named(name)

    def _may_be_swapped(self, name: str) -> bool:
        return (
            str(self._element.tag).startswith(_MAPSERVER)
            and name.startswith("EPSG:")
            and system_named(_registered(name)).is_swapped
            and self._element.find(".//{*}coordinates") is None  # GML 2, and so WFS 1.0
        )


def _registered(name: str) -> str:
    return name.replace("EPSG:", "urn:ogc:def:crs:EPSG::")


def _is_marked_up_text(element: Element) -> bool:
    """Words with some HTML among them, as against nested properties."""
    said = element.text or element[0].tail
    return bool(said and not said.isspace() and not gml_name(element[0].tag))


def _footprints(pieces: list[Piece]) -> list[Piece]:
    by_system = defaultdict(list)
    for geometry, system in pieces:
        by_system[system].append(geometry)
    return [(whole, system) for system, some in by_system.items() if (whole := footprint(some))]


@by_tag
def _is_level_of_detail(tag: object) -> bool:
    return re.match(r"lod\d", local(tag)) is not None


@by_tag
def _unescaped(tag: object) -> str:
    """A name as it was before SQL/XML's escapes, such as `_x0020_`, made it fit for a tag."""
    escape = r"_x((?!D[89A-F])[\dA-F]{4}|[1-9A-F][\dA-F]{4})_"
    return re.sub(escape, lambda found: chr(int(found[1], 16)), local(tag))
