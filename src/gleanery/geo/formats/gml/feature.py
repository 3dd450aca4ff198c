"""One GML feature, from its element to its attributes and its geometry."""

import re
from collections import defaultdict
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
from gleanery.geo.formats.gml.members import envelope_frame, id_of
from gleanery.geo.formats.gml.positions import Frame
from gleanery.geo.formats.gml.survey import Survey, target_of
from gleanery.geo.formats.xml import Element, by_tag, local, text_of, typed
from gleanery.geo.systems import System, place, system_named

# CityGML's textures, and its prototypes, whose coordinates are not on the ground.
_UNPLACED = frozenset(
    "appearance appearanceMember relativeGMLGeometry relativeGeometry transformationMatrix".split()
)
_UNSAID = frozenset(
    "id fid codeSpace nil nilReason type href owns schemaLocation srsName srsDimension".split()
)
_MAPSERVER = "{http://mapserver.gis.umn.edu/mapserver}"


class FeatureReader:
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
        self.feature = Feature(
            f"line {element.sourceline}", _unescaped(element.tag), lasting(id_of(element))
        )
        self._geometries: dict[Element, None] = {}
        self.is_model = False
        """Whether it is a CityGML object, of which only the footprint is kept."""
        if gml_name(element.tag) in GEOMETRIES:
            self._geometries[element] = None
        else:
            self._add_marks(element, "")
            self._add_children(element, "")

    def placed(self) -> Feature:
        """The feature with its attributes typed and its geometry in WGS84."""
        self.apply_types()
        return place(self.feature, lambda: self.shapes(GeometryReader(self._linked)))

    def type_of(self, key: str) -> str | None:
        """The attribute's type by the file's schema, if it has one."""
        return self._survey.types.get((local(self._element.tag), key))

    def apply_types(self) -> None:
        attributes = self.feature.attributes
        for key, value in attributes.items() if self._survey.types else ():
            if isinstance(value, str):
                attributes[key] = typed(value, self.type_of(key))

    def _add_children(self, parent: Element, prefix: str) -> None:
        attributes = self.feature.attributes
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
        add_value(self.feature.attributes, key, text or link)
        self._add_marks(element, f"{key}.")

    def _add_marks(self, element: Element, prefix: str) -> None:
        for key, value in element.items():
            if (name := local(key)) not in _UNSAID or (key in ("id", "type") and not prefix):
                add_value(self.feature.attributes, prefix + name, value)

    def _add_geometry(self, geometry: Element, holder: Element) -> None:
        self._geometries[geometry] = None
        self.is_model = self.is_model or _is_level_of_detail(holder.tag)

    def _linked(self, link: str) -> Element | None:
        if not (id := target_of(link)):
            return None
        if (own := self._own.get(id)) is not None:
            return own if gml_name(own.tag) in GEOMETRIES else None
        return self._survey.geometry(id)

    @cached_property
    def _own(self) -> dict[str | None, Element]:
        return {id_of(element): element for element in self._element.iter("*")}

    def shapes(self, reader: GeometryReader) -> list[tuple[Geometry, System]]:
        """Its geometries as the file gives them, each with its coordinate system."""
        frame = self._frame
        if self.is_model:
            frame = Frame(frame.system, frame.dimension or 3)
        # A box beside a geometry is only its extent.
        shapes = [e for e in self._geometries if gml_name(e.tag) not in BOXES] or self._geometries
        pieces = [piece for element in shapes for piece in reader.read(element, frame)]
        if reader.has_body or self.is_model:
            pieces = _footprints(pieces)
        return [(geometry, self._chosen or self._system(name)) for geometry, name in pieces]

    def _system(self, name: str | None) -> System:
        if not name:
            name = self._survey.only_system()
            self.feature.warning = f"it names no coordinate system; the file's {name} was taken"
        elif self._may_be_swapped(name) and self._wfs_version:
            name = name if self._wfs_version.startswith("1.0") else _registered(name)
        elif self._may_be_swapped(name):
            self.feature.warning = (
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
    """Whether it holds words with some HTML among them, and not nested properties."""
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
