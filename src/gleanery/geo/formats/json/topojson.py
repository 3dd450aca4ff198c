"""A TopoJSON topology's objects as GeoJSON geometries."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from gleanery.geo.features import MAX_REUSE, Geometry, GeometryError, Position, shape
from gleanery.records import Value

_DIGITS = 9  # scaling leaves noise in the last places


class Topology:
    """It is held whole, since any object can use any arc."""

    def __init__(self, members: dict[str, Value]) -> None:
        self._members = members
        self._transform = members.get("transform")
        self._arcs: dict[int, list[Position]] = {}
        self._uses: Counter[int] = Counter()

    def objects(self) -> Iterator[tuple[str, dict[str, Value]]]:
        """Each member of each named object, with that name."""
        objects = self._members.get("objects")
        for name, named in objects.items() if isinstance(objects, dict) else ():
            members = named.get("geometries") if isinstance(named, dict) else None
            for member in members if isinstance(members, list) else [named]:
                if isinstance(member, dict):
                    yield name, member

    def is_in_degrees(self) -> bool:
        """Whether its coordinates are longitudes and latitudes.

        By most of the arcs: a corner of a map that is projected to pixels passes for degrees.
        """
        try:
            starts = [self._position(arc[0]) for arc in self._members["arcs"]]
            return 2 * sum(abs(x) > 360 or abs(y) > 180 for x, y, *_ in starts) <= len(starts)
        except (TypeError, LookupError, ValueError, OverflowError):  # each geometry reports it
            return True

    def geometry(self, member: dict[str, Value]) -> Geometry:
        self._uses.clear()
        return self._geometry(member)

    def _geometry(self, member: dict[str, Value]) -> Geometry:
        match kind := member["type"]:
            case None:
                return shape("Point", [])
            case "GeometryCollection":
                return {"type": kind, "geometries": list(map(self._geometry, member["geometries"]))}
            case "Point":
                return shape(kind, self._position(member["coordinates"]))
            case "MultiPoint":
                return shape(kind, list(map(self._position, member["coordinates"])))
            case "LineString":
                return shape(kind, self._line(member["arcs"]))
            case "MultiLineString":
                return shape(kind, list(map(self._line, member["arcs"])))
            case "Polygon":
                return shape(kind, self._rings(member["arcs"]))
            case "MultiPolygon":
                return shape(kind, list(map(self._rings, member["arcs"])))
        return shape(kind, [])

    def _rings(self, rings: list[list[int]]) -> list[list[Position]]:
        """A polygon's rings, each joined from its arcs.

        A ring that quantising has collapsed is padded, as the format's own client does.
        """
        return [ring + ring[:1] * (4 - len(ring)) for ring in map(self._line, rings)]

    def _line(self, numbers: list[int]) -> list[Position]:
        line: list[Position] = []
        for number in numbers:
            arc = self._arc(number) if number >= 0 else self._arc(~number)[::-1]
            line += arc[1:] if line else arc
        return line

    def _arc(self, number: int) -> list[Position]:
        self._uses[number] += 1
        if self._uses[number] > MAX_REUSE:
            raise GeometryError(f"it uses arc {number} more than {MAX_REUSE} times, the limit")
        if number not in self._arcs:
            if number >= len(self._members["arcs"]):
                raise GeometryError(f"it uses arc {number}, which the file does not have")
            arc = self._members["arcs"][number]
            if self._transform:
                arc = accumulate(
                    arc, lambda at, step: [at[0] + step[0], at[1] + step[1], *step[2:]]
                )
            self._arcs[number] = list(map(self._position, arc))
        return self._arcs[number]

    def _position(self, position: Position) -> Position:
        if not self._transform:
            return position
        scale, shift = self._transform["scale"], self._transform["translate"]
        scaled = [round(position[n] * (scale[n] + 0.0) + shift[n], _DIGITS) for n in (0, 1)]
        return scaled + position[2:]
