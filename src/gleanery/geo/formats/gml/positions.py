"""The ways in which GML 2 and 3 write positions."""

import re
from typing import NamedTuple

from gleanery.geo.features import GeometryError, Position, grouped, numbers_in
from gleanery.geo.formats.xml import Element, local
from gleanery.geo.systems import system_named

_DECIMAL_COMMAS = re.compile(r"\s*+-?\d++(?:,\d++)?(?:\s++-?\d++(?:,\d++)?)++\s*")


class Frame(NamedTuple):
    """What a geometry inherits from those around it."""

    system: str | None = None
    dimension: int | None = None

    def within(self, element: Element) -> "Frame":
        system, written = element.get("srsName"), element.get("srsDimension")
        if not (system or written):
            return self
        inherited = self.dimension if system in (None, self.system) or not self.system else None
        return Frame(system or self.system, _whole(written) or inherited)


def positions_in(element: Element, frame: Frame, *, is_ring: bool = False) -> list[Position]:
    """Those of a `pos`, `posList`, `coordinates` or `coord` element."""
    name, text = local(element.tag), element.text or ""
    if name == "coordinates":
        return _tuples(element, text)
    if name == "coord":
        return [numbers_in(axis.text or "" for axis in element)]
    if "," in text and _DECIMAL_COMMAS.fullmatch(text):
        if name == "posList":
            raise GeometryError("its commas may be decimal or part its positions; write 1.5 2.5")
        text = text.replace(",", ".")
    numbers = numbers_in(text.replace(",", " ").split())
    if name == "posList":
        return grouped(numbers, _dimension(element, numbers, frame, is_ring))
    if len(numbers) == 1 or len(numbers) > 4:
        raise GeometryError(f"a position has {len(numbers)} coordinates")
    return [numbers] if numbers else []


def _dimension(element: Element, numbers: list[float], frame: Frame, is_ring: bool) -> int:
    """As the list says; else as makes a ring close; else as inherited, or as its system has."""
    if own := _whole(element.get("srsDimension") or element.get("dimension")):
        return own
    if (count := _whole(element.get("count"))) and len(numbers) in (2 * count, 3 * count):
        return len(numbers) // count
    expected = frame.dimension or _dimension_of(frame.system)
    for size in (expected, 2, 3) if is_ring else ():
        if len(numbers) % size == 0 and numbers[:size] == numbers[-size:]:
            return size
    return expected if frame.dimension or len(numbers) % expected == 0 else 2


def _dimension_of(system: str | None) -> int:
    try:
        return system_named(system).dimension if system else 2
    except GeometryError:  # reported when the geometry is placed, unless --crs replaces it
        return 2


def _tuples(element: Element, text: str) -> list[Position]:
    decimal = element.get("decimal") or "."
    within, between = element.get("cs") or ",", element.get("ts") or " "
    if within.strip() and (f"{within} " in text or f" {within}" in text):
        text = within.join(map(str.strip, text.split(within)))
    tuples = [t for t in text.split(between.strip() or None) if not t.isspace() and t]
    if within not in text and len(tuples) in (2, 3):  # a point, written as in `pos`
        tuples = [within.join(tuples)]
    parts = [written.split(within.strip() or None) for written in tuples]
    if decimal != ".":
        parts = [[number.replace(decimal, ".") for number in part] for part in parts]
    if any(not 2 <= len(part) <= 4 for part in parts):
        raise GeometryError("its coordinates are not in tuples of two or three")
    return list(map(numbers_in, parts))


def _whole(text: str | None) -> int | None:
    return int(text) if text and len(text) < 12 and text.strip().isdecimal() else None
