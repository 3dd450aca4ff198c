"""What only the whole of a GML file can tell. Each is a further pass, made when first needed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from tempfile import SpooledTemporaryFile
from urllib.parse import unquote

from lxml import etree

from gleanery.errors import InputError
from gleanery.geo.features import GeometryError
from gleanery.geo.formats.gml.geometry import GEOMETRIES, gml_name
from gleanery.geo.formats.gml.members import id_of
from gleanery.geo.formats.xml import Element, local, release, walk
from gleanery.geo.sources import Source
from gleanery.geo.systems import WAY_OUT, system_named
from gleanery.safexml import parse_xml

_OVERLAP = 1000  # bytes; longer than an attribute that two chunks share
_IN_MEMORY = 8 << 20
_XS = "{http://www.w3.org/2001/XMLSchema}"


def target_of(link: str) -> str | None:
    """The id that a link within the file names, plainly or as an XPointer."""
    found = re.fullmatch(r"""#(?:xpointer\(.*?['"](.+?)['"].*|(.+))""", link)
    return found and unquote(found[1] or found[2])


class Survey:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._shelf = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (see `close`)

    def close(self) -> None:
        self._shelf.close()

    def only_system(self) -> str:
        """The one system that the file names, for a geometry that names none."""
        if not self._systems:
            raise GeometryError(f"the file names no coordinate system; {WAY_OUT}")
        if len(self._systems) > 1 and len(set(map(system_named, self._systems))) > 1:
            raise GeometryError(
                f"it names no coordinate system, and the file has several; {WAY_OUT}"
            )
        return self._systems[0]

    def geometry(self, id: str) -> Element | None:
        """A geometry that something links to, before or after it in the file."""
        if (place := self._linked.get(id)) is None:
            return None
        self._shelf.seek(place[0])
        return parse_xml(self._shelf.read(place[1]), id, InputError)

    @cached_property
    def types(self) -> dict[tuple[str, str], str]:
        """The simple types of each layer's fields, by a schema of the file's name beside it."""
        document = self._source.document
        name = re.split(r"[/\\]", document.source)[-1].rpartition(".")[0]
        with suppress(InputError):
            if schema := document.neighbour(f"{name}.xsd"):
                return dict(_field_types(parse_xml(schema, name, InputError)))
        return {}

    @cached_property
    def _systems(self) -> list[str]:
        return sorted(self._values("srsName", ""))

    @cached_property
    def _linked(self) -> dict[str, tuple[int, int]]:
        wanted, places = set(map(target_of, self._values("href", "#"))), {}
        with suppress(InputError):  # the pass that reads the features reports it
            for _, element in walk(self._source, GEOMETRIES):
                around = [e for e in element.iterancestors() if gml_name(e.tag) in GEOMETRIES]
                if (id := id_of(element)) and id in wanted and gml_name(element.tag):
                    for key in ("srsName", "srsDimension"):
                        if value := next(
                            filter(None, (e.get(key) for e in (element, *around))), ""
                        ):
                            element.set(key, value)
                    markup = etree.tostring(element, with_tail=False)
                    places[id] = self._shelf.tell(), self._shelf.write(markup)
                if not around:
                    release(element)
        return places

    def _values(self, attribute: str, start: str) -> set[str]:
        pattern = re.compile(rf"""{attribute}\s*=\s*(["'])({start}[^<>]+?)\1""".encode())
        found: set[bytes] = set()
        tail = b""
        for chunk in self._source.chunks():
            found.update(value for _, value in pattern.findall(tail + chunk))
            tail = chunk[-_OVERLAP:]
        return {value.decode(errors="replace").replace("&amp;", "&") for value in found}


def _field_types(schema: Element) -> Iterator[tuple[tuple[str, str], str]]:
    types = {type.get("name"): type for type in schema.iterfind(f"{_XS}complexType")}
    for layer in schema.iterfind(f"{_XS}element"):
        for field in types.get(local(layer.get("type")), layer).iterfind(f".//{_XS}element"):
            base = field.find(f"{_XS}simpleType/{_XS}restriction")
            type = field.get("type") if base is None else base.get("base")
            yield (layer.get("name", ""), field.get("name", "")), local(type)
