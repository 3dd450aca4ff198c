"""Telling geodata by its content, and choosing its reader."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from gleanery.decoding import ascii_compatible
from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo import formats
from gleanery.geo.features import Feature
from gleanery.geo.sources import Source

Reader: TypeAlias = Callable[[Source], Iterator[Feature]]

_HEAD_BYTES = 1 << 16  # some schemas' namespaces alone take 20 kB
_ROOT = re.compile(rb"(?s)(?:\s++|<!--.*?-->|<\?.*?\?>|<![^>]*+>|\]>)*+<(?:[^\s/>:]+:)?([^\s/>]+)")
_GML = re.compile(rb"""xmlns[^=]{0,40}=\s*["']http://www\.opengis\.net/(?:gml|wfs|citygml)|<gml:""")
_GEORSS = re.compile(rb"georss\.org/georss|/geo/wgs84_pos")
_JSON = re.compile(
    rb'"type"\s*:\s*"(?:Feature|FeatureCollection|Topology)"|"(?:coordinates|arcs)"\s*:\s*\['
)
# These are sure enough to count anywhere in a file, as after a long description.
_FEATURES = re.compile(
    rb'"type"\s*:\s*"(?:Feature(?:Collection)?|Topology)"'
    rb'|"features"\s*:\s*\[\s*\{\s*"(?:attributes|geometry)"'
)
_EMPTY_ESRI = re.compile(
    rb'(?s)(?=.*"(?:objectIdFieldName|geometryType)").*?"features"\s*:\s*\[\s*\]'
)
_OVERPASS = re.compile(rb'"elements"\s*:\s*\[\s*\{[^{}]*"(?:node|way|relation)"|"osm3s"\s*:')
_OVERLAP = 1024
_AFTER_A_CUT_LINE = re.compile(rb'[^<\n]*+\n\x1e?\{\s*"type"\s*:\s*"Feature"')
_KML_ROOTS = (b"kml", b"Document", b"Folder", b"Placemark")
_REFUSALS = (b"ExceptionReport", b"ServiceExceptionReport")
# These speak of features, in GML's terms, but hold none.
_ABOUT_GEODATA = re.compile(
    rb".*Capabilities|schema|MD_Metadata|MI_Metadata|GetRecord.*|GetFeature|StyledLayerDescriptor"
    rb"|Filter|stylesheet|Dictionary|RDF|html"
)
_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def reader_for(document: Document) -> Reader | None:
    """The reader for the document's format; None if it is not geodata."""
    if reader_for not in document.memo:
        document.memo[reader_for] = _reader_for(document)
    reader: Reader | None = document.memo[reader_for]
    return reader


def _reader_for(document: Document) -> Reader | None:
    head = document.peek(_HEAD_BYTES)
    if head.startswith(b"PK\x03\x04"):
        with suppress(*_ZIP_DAMAGE, OSError), document.open() as stream, ZipFile(stream) as archive:
            return _read_zip if _named(archive, ".kml") or _named(archive, ".shp") else None
        return None
    if head.startswith(b"SQLite format 3"):
        is_package = head[68:70] == b"GP" or b"gpkg_contents" in head
        return formats.read_geopackage if is_package else None
    if head.startswith(formats.SHAPEFILE_CODE) and isinstance(path := document.data, Path):
        is_main = path.suffix.lower() == ".shp"  # its index starts the same
        return formats.read_loose_shapefile if is_main else None
    head = ascii_compatible(head)
    if head.lstrip(b"\x1e \t\r\n")[:1] in (b"{", b"[") or _AFTER_A_CUT_LINE.match(head):
        if _OVERPASS.search(head):
            return formats.read_overpass
        is_geodata = _JSON.search(head) or _EMPTY_ESRI.match(head) or _has_features(document)
        return formats.read_json if is_geodata else None
    if _ROOT.match(head) or document.kind in ("binary", "empty"):
        return _xml_reader(head)

    layout = formats.layout_of(Source(document, document.open))
    return partial(formats.read_table, layout) if layout else None


def _has_features(document: Document) -> bool:
    before = b""
    for chunk in Source(document, document.open).chunks():
        if _FEATURES.search(before := before[-_OVERLAP:] + chunk):
            return True
    return False


def root_name(document: Document) -> str | None:
    """The name of an XML document's root, without its prefix."""
    root = _ROOT.match(ascii_compatible(document.peek(_HEAD_BYTES)))
    return root[1].decode(errors="replace") if root else None


def _xml_reader(head: bytes) -> Reader | None:
    if not (found := _ROOT.match(head)):
        return None
    root = found[1]
    if root == b"kml" or (root in _KML_ROOTS and re.search(rb"/kml/2|<Placemark", head)):
        return formats.read_kml
    if root == b"gpx":
        return formats.read_gpx
    if root in (b"rss", b"feed", b"entry") or (root == b"RDF" and b"purl.org/rss" in head):
        return formats.read_georss if _GEORSS.search(head) else None
    if root in _REFUSALS:
        return formats.read_refusal
    if _GML.search(head) and not _ABOUT_GEODATA.fullmatch(root):
        is_reply = root == b"FeatureCollection"
        return formats.read_reply if is_reply else formats.read_gml
    return None


def _read_zip(source: Source) -> Iterator[Feature]:
    """The features of every shapefile and every KML: a KMZ's first often only links to the rest."""

    try:
        with source.open() as stream, ZipFile(stream) as archive:
            for name in _named(archive, ".kml") + _named(archive, ".shp"):
                try:
                    if name.lower().endswith(".kml"):
                        yield from formats.read_kml(
                            replace(source, open=partial(archive.open, name))
                        )
                    else:
                        yield from formats.read_zipped_shapefile(source, archive, name)
                except InputError as error:
                    source.faults.append(f"{name}: {error}")
    except _ZIP_DAMAGE as error:
        raise InputError("is damaged or encrypted; get a whole copy, or unpack it") from error


def _named(archive: ZipFile, ending: str) -> list[str]:
    """The members with this ending, without the resource forks that macOS adds."""
    names = (name for name in archive.namelist() if not re.search(r"(?:^|/)\._", name))
    return [name for name in names if name.lower().endswith(ending)]
