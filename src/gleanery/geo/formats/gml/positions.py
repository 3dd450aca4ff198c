"""The ways in which GML 2 and 3 write positions."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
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
    """The positions in a `pos`, `posList`, `coordinates` or `coord` element."""
    if local(element.tag) == "coord":
        return [numbers_in(axis.text or "" for axis in element)]
    return positions_reader(element, frame, is_ring=is_ring)(element.text or "")


def positions_reader(
    element: Element, frame: Frame, *, is_ring: bool
) -> Callable[[str], list[Position]]:
    """The function that reads a text as this element's, by its name and attributes."""
    name = local(element.tag)
    if name == "coordinates":
        signs = element.get("decimal") or ".", element.get("cs") or ",", element.get("ts") or " "
        return partial(_tuples, *signs)
    if name != "posList":
        return _position
    own = _whole(element.get("srsDimension") or element.get("dimension"))
    return partial(_listed, own, _whole(element.get("count")), frame, is_ring)


def _position(text: str) -> list[Position]:
    if "," in text:
        text = text.replace(",", "." if _DECIMAL_COMMAS.fullmatch(text) else " ")
    numbers = numbers_in(text.split())
    if len(numbers) == 1 or len(numbers) > 4:
        raise GeometryError(f"a position has {len(numbers)} coordinates")
    return [numbers] if numbers else []


def _listed(
    dimension: int | None, count: int | None, frame: Frame, is_ring: bool, text: str
) -> list[Position]:
    if "," in text and _DECIMAL_COMMAS.fullmatch(text):
        raise GeometryError("its commas may be decimal or part its positions; write 1.5 2.5")
    numbers = numbers_in(text.replace(",", " ").split())
    return grouped(numbers, dimension or _dimension(numbers, count, frame, is_ring))


def _dimension(numbers: list[float], count: int | None, frame: Frame, is_ring: bool) -> int:
    """The numbers in each position: by their count, or as closes a ring, or else as inherited."""
    if count and len(numbers) in (2 * count, 3 * count):
        return len(numbers) // count
    expected = frame.dimension or _dimension_of(frame.system)
    for size in (expected, 2, 3) if is_ring else ():
        if len(numbers) % size == 0 and numbers[:size] == numbers[-size:]:
            return size
    return expected if frame.dimension or len(numbers) % expected == 0 else 2


@lru_cache(maxsize=256)
def _dimension_of(system: str | None) -> int:
    try:
        return system_named(system).dimension if system else 2
    except GeometryError:  # reported when the geometry is placed, unless --crs replaces it
        return 2


def _tuples(decimal: str, within: str, between: str, text: str) -> list[Position]:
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
