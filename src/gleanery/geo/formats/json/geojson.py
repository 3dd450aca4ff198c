"""GeoJSON: a collection, a feature, a geometry, or an array or lines of those; also TopoJSON
and Esri JSON, which are laid out alike."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from math import isfinite
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.geo.features import Feature, GeometryError, lasting, numbers_in
from gleanery.geo.formats.json import esri
from gleanery.geo.formats.json.stream import JsonStream
from gleanery.geo.formats.json.topojson import Topology
from gleanery.geo.sources import Source
from gleanery.geo.systems import WAY_OUT, WGS84, System, place, system_named
from gleanery.geo.urls import ARCGIS_QUERY, layer_name
from gleanery.records import Value

_MAX_DEPTH = 32  # of nested attributes, and of a reply that wraps its GeoJSON
_HEAD_BYTES = 1 << 16
# Within one JSON text, an object follows only `[`, `:` or `,`.
_FRESH_START = re.compile(rb"[^[:,\s\x1e][ \t\r]*+\n[\s\x1e]*+\{")
_PAGING = re.compile(
    r"(?i)[?&](?:startindex|count|maxfeatures|(?:result)?offset|resultrecordcount|page|limit)="
)
_CONTENT_CRS = re.compile(r"\s*<?([^<>;\s]+)")


class Page(NamedTuple):
    """What paging needs to know of a service's reply."""

    members: dict[str, Value]
    """All but its features."""
    features: list[int]
    """A hash of each."""
    largest_id: int | None
    """Of Esri's features."""

    @property
    def is_cut(self) -> bool:
        return _is_cut(self.members)


def page_of(reply: Document) -> Page:
    """The reply read as a stream; `InputError` if it is malformed."""
    stream = JsonStream(Source(reply, reply.open).chunks())
    members: dict[str, Value] = {}
    features, ids = [], []
    for key in stream.keys() if stream.peek() == "{" else ():
        if key != "features" or stream.peek() != "[":
            members[key] = stream.value()
            continue
        for _ in stream.items():
            features.append(hash(json.dumps(value := stream.value())))
            if isinstance(value, dict) and esri.is_esri(value):
                ids.append(_esri_feature(value, members, "").id or "")
    numbers = (int(id) for id in ids if id.isdecimal() and len(id) < 20)
    return Page(members, features, max(numbers, default=None))


def read_json(source: Source) -> Iterator[Feature]:
    return _Reader(source).features()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._stream = JsonStream(source.chunks())
        self._count = 0
        self._layer = layer_name(source.document.address or "")

    def features(self) -> Iterator[Feature]:
        stream = self._stream
        if not _is_sequence(self._source.document.peek(_HEAD_BYTES)):
            yield from self._array({}) if stream.peek() == "[" else self._first_object()
        while stream.peek():
            line = stream.line
            try:
                value = stream.value()
            except InputError as error:  # in a sequence, the next line is a fresh start
                self._source.faults.append(re.sub(r"^line \d+", f"line {line}", str(error)))
                stream.skip_line()
            else:
                yield from self._within(value, {}, line)

    def _first_object(self) -> Iterator[Feature]:
        stream, line = self._stream, self._stream.line
        members: dict[str, Value] = {}
        for key in stream.keys():  # noqa: SIM118 (it is no dict)
            if key == "features" and stream.peek() == "[" and members.get("type") != "Feature":
                yield from self._array({**self._last_members, **members})
                members["features"] = []
            else:
                members[key] = stream.value()
        yield from self._within(members, {}, line)
        self._check_whole(members)

    def _check_whole(self, reply: dict[str, Value]) -> None:
        """Note a fault if the reply lacks some of its layer's features.

        A WFS counts all that matched, and ArcGIS says that it stopped. A page is not a fault.
        """
        document = self._source.document
        url = document.address or ""
        can_be_paged = "links" in reply or ARCGIS_QUERY.match(url)
        if _PAGING.search(url) or (can_be_paged and (document.is_crawled or not url)):
            return
        matched = reply.get("numberMatched", reply.get("totalFeatures"))
        way_out = "; `gleanery crawl` pages through it" if can_be_paged else ""
        if isinstance(matched, int) and matched > self._count:
            self._source.faults.append(
                f"is partial: it holds {self._count} of the service's {matched} features{way_out}"
            )
        elif "features" in reply and _is_cut(reply):
            self._source.faults.append(f"is partial: the service cut its reply short{way_out}")

    def _array(self, collection: dict[str, Value]) -> Iterator[Feature]:
        for _ in self._stream.items():
            line = self._stream.line
            yield from self._within(self._stream.value(), collection, line, is_member=True)

    @cached_property
    def _last_members(self) -> dict[str, Value]:
        """The collection's members after its features: GeoServer puts `crs` there."""
        tail = self._source.tail().decode(errors="replace")
        for end in re.finditer(r'\]\s*,(?=\s*")', tail):
            with suppress(ValueError, RecursionError):
                return dict(json.loads("{" + tail[end.end() :]))
        return {}

    def _within(
        self, value: Value, around: Value, line: int, depth: int = 0, *, is_member: bool = False
    ) -> Iterator[Feature]:
        if depth > _MAX_DEPTH or not isinstance(value, dict | list):
            return
        members = value if isinstance(value, dict) else {}
        kind = members.get("type")
        if kind == "Topology":
            yield from self._topology(members, line)
        elif kind != "Feature" and isinstance(features := members.get("features"), list):
            for feature in features:
                yield from self._within(feature, members, line, depth + 1, is_member=True)
        elif is_member and esri.is_esri(members):
            yield self._esri(members, around, line)
        elif kind == "Feature" or (is_member and "geometry" in members):
            yield self._feature(members, around, line)
        elif isinstance(kind, str) and ("coordinates" in members or "geometries" in members):
            yield self._feature({"geometry": members}, around, line)
        else:
            for inner in members.values() if members else value:
                yield from self._within(inner, around, line, depth + 1)

    def _topology(self, members: dict[str, Value], line: int) -> Iterator[Feature]:
        topology = Topology(members)
        named = members.get("crs")
        is_unknown = not (named or self._source.system or topology.is_in_degrees())

        def placed(member: dict[str, Value]) -> list[tuple[Value, System]]:
            if is_unknown:
                raise GeometryError(f"the topology is projected, and names no system; {WAY_OUT}")
            return [(topology.geometry(member), self._system(named))]

        for layer, member in topology.objects():
            yield place(self._described(member, layer, line), partial(placed, member))

    def _feature(self, value: dict[str, Value], collection: Value, line: int) -> Feature:
        feature = self._described(
            value, value.get("layer") or collection.get("name") or self._layer, line
        )
        if (geometry := value.get("geometry")) is None:
            return feature
        own = geometry.get("crs") if isinstance(geometry, dict) else None
        named = own or value.get("crs") or collection.get("crs")
        # JSON-FG has its own member for other systems, and keeps `geometry` in WGS84.
        served = (
            "" if "place" in value else (self._source.document.headers or {}).get("content-crs")
        )
        return place(feature, lambda: [(_numeric(geometry), self._system(named, served))])

    def _esri(self, value: dict[str, Value], reply: dict[str, Value], line: int) -> Feature:
        self._count += 1
        feature = _esri_feature(value, reply, f"line {line}, feature {self._count}")
        feature.layer, geometry = self._layer, value.get("geometry") or {}

        def placed() -> list[tuple[Value, System]]:
            found = esri.geometry_of(geometry, reply) if geometry else None
            return (
                [(found, self._source.system or esri.system_of(geometry, reply))] if found else []
            )

        return place(feature, placed)

    def _described(self, value: dict[str, Value], layer: Value, line: int) -> Feature:
        self._count += 1
        id, properties = value.get("id"), value.get("properties")
        return Feature(
            f"line {line}, feature {self._count}",
            layer if isinstance(layer, str) else None,
            lasting(id),
            attributes=_flattened(properties) if isinstance(properties, dict) else {},
        )

    def _system(self, crs: Value, served: str | None = None) -> System:
        """The coordinate system of a reply or a feature.

        By an OGC API's `Content-Crs` header, which keeps the register's axis order; else by the
        `crs` member of GeoJSON before RFC 7946, which never changed the order.
        """
        if not self._source.system and served and (named := _CONTENT_CRS.match(served)):
            return system_named(named[1], east_first="axisorder=lon" in served.lower())
        if self._source.system or not crs:
            return self._source.system or WGS84
        if isinstance(crs, dict) and isinstance(said := crs.get("properties"), dict):
            crs = next(filter(None, map(said.get, ("name", "code", "urn", "href"))), None)
        if not isinstance(crs, str | int):
            raise GeometryError(f"its crs member names no coordinate system; {WAY_OUT}")
        return system_named(str(crs), east_first=True)


def _esri_feature(value: dict[str, Value], reply: dict[str, Value], place: str) -> Feature:
    attributes = value.get("attributes")
    feature = Feature(
        place, attributes=_flattened(attributes) if isinstance(attributes, dict) else {}
    )
    esri.add_meaning(feature, reply)
    return feature


def _is_cut(reply: dict[str, Value]) -> bool:
    said = reply["properties"] if isinstance(reply.get("properties"), dict) else {}
    return (said | reply).get("exceededTransferLimit") is True


def _numeric(geometry: Value) -> Value:
    """The coordinates as numbers. Scripts that build GeoJSON from a table leave them as strings."""
    first = coordinates = geometry.get("coordinates") if isinstance(geometry, dict) else None
    while first and isinstance(first, list):
        first = first[0]
    if not isinstance(first, str) or first is coordinates:
        return geometry
    return geometry | {"coordinates": _as_numbers(coordinates)}


def _as_numbers(nested: Value) -> Value:
    if isinstance(nested, list):
        return list(map(_as_numbers, nested))
    return numbers_in([nested])[0]


def _is_sequence(head: bytes) -> bool:
    """Whether it is plainly a text to a line, so that even the first line can be given up."""
    return bool(_FRESH_START.search(head)) and not re.search(rb'"(?:features|arcs)"', head)


def _flattened(properties: dict[str, Value], prefix: str = "", depth: int = 0) -> dict[str, Value]:
    flat: dict[str, Value] = {}
    for key, value in properties.items():
        if isinstance(value, dict) and value and depth < _MAX_DEPTH:
            flat |= _flattened(value, f"{prefix}{key}.", depth + 1)
        else:
            flat[prefix + key] = value if isinstance(value, str) else _shallow(value, depth)
    return flat


def _shallow(value: Value, depth: int) -> Value:
    """What lies too deep for the outputs to walk becomes its JSON text, and `1e999` null."""
    if isinstance(value, float):
        return value if isfinite(value) else None
    if not isinstance(value, dict | list):
        return value
    if depth >= _MAX_DEPTH:
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return [_shallow(item, depth + 1) for item in value]
    return {key: _shallow(member, depth + 1) for key, member in value.items()}
