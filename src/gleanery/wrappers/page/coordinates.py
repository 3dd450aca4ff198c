"""The position that an element holds for programs: what `take="position"` takes."""

import re

from selectolax.lexbor import LexborNode

from gleanery.values.places import coordinates_in_link

_LAT = r"(?:^|[^a-z])(?:geo|map)?lat(?:itude)?"
_LON = r"(?:^|[^a-z])(?:geo|map)?(?:lon|lng|long|longitude)"
_NUMBER = r"-?\d{1,3}\.\d+"
_IS = rf"""\\?["']?\s*[:=]\s*(?:parseFloat\()?\\?["']?({_NUMBER})"""
_BETWEEN = r"[^{}]{0,80}?"
_LAT_LON = rf"\s*\[?\s*({_NUMBER})\s*,\s*({_NUMBER})"
# Each with the group of its latitude. A marker comes before a view, which is only near the place.
_IN_SCRIPTS = (
    (rf"(?:L\.marker|Placemark)\({_LAT_LON}", 1),
    (rf"{_LAT}{_IS}{_BETWEEN}{_LON}{_IS}", 1),
    (rf"{_LON}{_IS}{_BETWEEN}{_LAT}{_IS}", 2),
    (rf"(?:LatLng|setView)\({_LAT_LON}", 1),
    (rf'(?:LngLat\(|fromLonLat\(|"Point"\s*,\s*"coordinates"\s*:){_LAT_LON}', 2),
)
_NAMING = ("itemprop", "property", "name", "id", "class")
_FIELDS = "meta, input, [itemprop], .latitude, .longitude"


def position_in(element: LexborNode) -> str:
    """Latitude and longitude from a script, a meta tag, a map's address, a pair of attributes, or
    a pair of fields inside. Nothing if there is none, or if a script has several."""
    if element.tag == "script":
        return _in_script(element.text())
    attributes = {name: value or "" for name, value in element.attributes.items()}
    if element.tag == "meta":
        return attributes.get("content", "")
    for name in ("src", "data-src"):
        if coordinates := coordinates_in_link(attributes.get(name, "")):
            return coordinates
    return _paired(attributes) or _paired(_fields(element))


def _in_script(script: str) -> str:
    for form, first in _IN_SCRIPTS:
        pairs = {(m[first], m[3 - first]) for m in re.finditer(form, script, re.IGNORECASE)}
        if pairs:
            return ", ".join(pairs.pop()) if len(pairs) == 1 else ""
    return ""


def _fields(element: LexborNode) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in element.css(_FIELDS):
        said = field.attributes
        for name in filter(None, map(said.get, _NAMING)):
            if re.search(f"(?i)(?:{_LAT}|{_LON})$", name):
                fields.setdefault(name, said.get("content") or said.get("value") or field.text())
    return fields


def _paired(values: dict[str, str]) -> str:
    pair = [
        next((value.strip() for name, value in values.items() if re.search(axis, name)), "")
        for axis in (f"(?i){_LAT}$", f"(?i){_LON}$")
    ]
    return "; ".join(pair) if all(pair) else ""
