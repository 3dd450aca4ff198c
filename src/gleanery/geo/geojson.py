"""GeoJSON: a collection, a feature, a geometry, or an array or lines of those; also TopoJSON."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from math import isfinite

from gleanery.errors import InputError
from gleanery.geo.features import Feature, GeometryError, lasting, numbers_in
from gleanery.geo.jsonstream import JsonStream
from gleanery.geo.placing import place
from gleanery.geo.sources import Source
from gleanery.geo.systems import WAY_OUT, WGS84, System, system_named
from gleanery.geo.topojson import Topology
from gleanery.records import Value

_MAX_DEPTH = 32  # of nested attributes, and of a reply that wraps its GeoJSON
_HEAD_BYTES = 1 << 16
# Within one JSON text, an object follows only `[`, `:` or `,`.
_FRESH_START = re.compile(rb"[^[:,\s\x1e][ \t\r]*+\n[\s\x1e]*+\{")
_PAGING = re.compile(r"(?i)[?&](?:startindex|count|maxfeatures|resultoffset|resultrecordcount)=")


def read_json(source: Source) -> Iterator[Feature]:
    return _Reader(source).features()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._stream = JsonStream(source.chunks())
        self._count = 0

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
        """A WFS counts all that matched, and ArcGIS says that it stopped. A page is not a fault."""
        if "links" in reply or _PAGING.search(self._source.document.address or ""):
            return
        matched = reply.get("numberMatched", reply.get("totalFeatures"))
        said = reply["properties"] if isinstance(reply.get("properties"), dict) else reply
        if isinstance(matched, int) and matched > self._count:
            self._source.faults.append(
                f"is partial: it holds {self._count} of the service's {matched} features"
            )
        elif "features" in reply and said.get("exceededTransferLimit") is True:
            self._source.faults.append("is partial: the service cut its reply short")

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
        feature = self._described(value, value.get("layer") or collection.get("name"), line)
        if (geometry := value.get("geometry")) is None:
            return feature
        own = geometry.get("crs") if isinstance(geometry, dict) else None
        named = own or value.get("crs") or collection.get("crs")
        return place(feature, lambda: [(_numeric(geometry), self._system(named))])

    def _described(self, value: dict[str, Value], layer: Value, line: int) -> Feature:
        self._count += 1
        id, properties = value.get("id"), value.get("properties")
        return Feature(
            f"line {line}, feature {self._count}",
            layer if isinstance(layer, str) else None,
            lasting(id),
            attributes=_flattened(properties) if isinstance(properties, dict) else {},
        )

    def _system(self, crs: Value) -> System:
        """By the `crs` member of GeoJSON before RFC 7946, which never changed the axis order."""
        if self._source.system or not crs:
            return self._source.system or WGS84
        if isinstance(crs, dict) and isinstance(said := crs.get("properties"), dict):
            crs = next(filter(None, map(said.get, ("name", "code", "urn", "href"))), None)
        if not isinstance(crs, str | int):
            raise GeometryError(f"its crs member names no coordinate system; {WAY_OUT}")
        return system_named(str(crs), east_first=True)


def _numeric(geometry: Value) -> Value:
    """Scripts that build GeoJSON from a table's cells leave the coordinates as strings."""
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
