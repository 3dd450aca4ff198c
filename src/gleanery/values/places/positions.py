"""A position as people write it: decimal degrees, degrees-minutes-seconds, UTM, or a name."""

import re
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.language.folding import fold_in_place
from gleanery.language.lexicons import Place, find_places


class Position(NamedTuple):
    """A point on the earth, in WGS84 degrees."""

    latitude: float
    longitude: float


# Longer names first, since the Russian ones start with their own short forms.
_SIDES = {
    "n": r"north|с\.? ?ш\.?|شمالی|n|с",
    "s": r"south|ю\.? ?ш\.?|جنوبی|s|ю",
    "e": r"east|в\.? ?д\.?|شرقی|e|в",
    "w": r"west|з\.? ?д\.?|غربی|w|з",
}
_SIDE = "|".join(_SIDES.values())
_NUMBER = r"\d{1,3}(?:\.\d+)?"
_ANGLE = (
    rf"([-+]?)({_NUMBER})(?:(?:\s*[°º˚:]\s*|\s+)({_NUMBER})"
    rf"(?:(?:\s*[':]\s*|\s+)({_NUMBER})\s*(?:\"|'')?|\s*')?|\s*[°º˚])?"
)
_PAIRS = (
    rf"(?P<first>{_ANGLE})\s*(?P<a>{_SIDE})[\s,;/]*(?P<second>{_ANGLE})\s*(?P<b>{_SIDE})",
    rf"(?P<a>{_SIDE})\s*(?P<first>{_ANGLE})[\s,;/]*(?P<b>{_SIDE})\s*(?P<second>{_ANGLE})",
    rf"(?P<first>{_ANGLE})\s*[,;/]\s*(?P<second>{_ANGLE})",
    rf"(?P<first>[-+]?{_NUMBER}|{_ANGLE}(?<=[°º˚'\"]))\s+(?P<second>{_ANGLE})",
)
_DECIMAL_COMMAS = re.compile(r"[^,.]*\d,\d[^,.]*[\s;][^,.]*\d,\d[^,.]*|[^,.]*\d,\d+, [^,.]*\d,\d+")
_UTM = re.compile(
    r"(?:utm\s*)?(?:zone\s*)?(\d{1,2})\s*(north|south|[a-z])[\s,;]+"
    r"(\d+(?:\.\d+)?)\s*(?:m\s*)?e?[\s,;]+(\d+(?:\.\d+)?)\s*(?:m\s*)?n?"
)
_BANDS = "cdefghjklmnpqrstuvwx"
_LONGEST = 100


def read_coordinates(text: str) -> Position | None:
    """The position that a text gives, or None.

    Latitude comes first, unless letters say otherwise.

    Coordinates out of range are a `UsageError`.
    """
    plain = fold_in_place(text).strip(" ()[]").removeprefix("geo:")
    if len(plain) > _LONGEST:
        return None
    if _DECIMAL_COMMAS.fullmatch(plain):
        plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)
    pair = next(filter(None, (re.fullmatch(form, plain) for form in _PAIRS)), None)
    if pair is None:
        return None
    first, second = _degrees(pair["first"], text), _degrees(pair["second"], text)
    if "a" not in pair.groupdict():
        return checked(first, second)
    sides = {_side(pair["a"]): first, _side(pair["b"]): second}
    latitudes = [-abs(v) if side == "s" else v for side, v in sides.items() if side in "ns"]
    longitudes = [-abs(v) if side == "w" else v for side, v in sides.items() if side in "ew"]
    if len(latitudes) != 1 or len(longitudes) != 1:
        raise UsageError(f"{text!r} needs one of N and S, and one of E and W")
    return checked(latitudes[0], longitudes[0])


def checked(latitude: float, longitude: float) -> Position:
    if abs(latitude) <= 90 and abs(longitude) <= 180:
        return Position(latitude, longitude)
    is_swapped = abs(longitude) <= 90 and abs(latitude) <= 180
    way_out = (
        f"latitude comes first; did you mean {longitude:.10g},{latitude:.10g}?"
        if is_swapped
        else "latitude is from -90 to 90, and longitude from -180 to 180"
    )
    raise UsageError(f"{latitude:.10g},{longitude:.10g} is out of range: {way_out}")


def read_utm(text: str) -> Position:
    """The position of a zone, hemisphere, easting and northing: `39N 535000 3950000`."""
    parts = _UTM.fullmatch(fold_in_place(text[:_LONGEST]).strip())
    if not parts:
        raise UsageError(
            f"{text!r} is not UTM; write the zone, hemisphere, easting and northing: "
            '"39N 535000 3950000" or "34 south 260000 6240000"'
        )
    zone, side, easting, northing = int(parts[1]), parts[2], float(parts[3]), float(parts[4])
    if side == "s":
        raise UsageError(
            f"{zone}S can mean the southern hemisphere, or latitude band S, which is in the "
            f'northern one; write "{zone} south" or "{zone} north"'
        )
    if not 1 <= zone <= 60 or (len(side) == 1 and side not in _BANDS):
        raise UsageError(f"{text!r}: a UTM zone is from 1 to 60, then north or south")
    if not (0 < easting < 1e6 and northing <= 1e7):
        raise UsageError(
            f"{text!r} is out of range: the easting comes first and is below 1,000,000; "
            "the northing is 10,000,000 at most"
        )
    from pyproj import Proj

    is_south = side == "south" or side in _BANDS[: _BANDS.index("n")]
    projection = Proj(proj="utm", zone=zone, south=is_south, ellps="WGS84")
    longitude, latitude = projection(easting, northing, inverse=True)
    return Position(latitude, longitude)


def find_place(name: str) -> Place:
    """The likeliest place of that name. A country can follow a comma: `Paris, US`."""
    places = find_places(name)
    if not places and "," in name:
        town, _, country = name.rpartition(",")
        codes = {country.strip().upper(), *(place.country for place in find_places(country)[:1])}
        places = [place for place in find_places(town) if place.country in codes]
    if not places:
        raise UsageError(
            f"{name!r} is neither coordinates nor a known country or city; "
            "give latitude and longitude, such as 35.7,51.4"
        )
    return places[0]


def _degrees(angle: str, text: str) -> float:
    parts = re.fullmatch(_ANGLE, angle)
    assert parts
    degrees, minutes, seconds = (float(part or 0) for part in parts.groups()[1:])
    if max(minutes, seconds) >= 60 or (parts[3] and "." in parts[2]):
        raise UsageError(f"{text!r}: write whole degrees, then minutes and seconds below 60")
    return (-1 if parts[1] == "-" else 1) * (degrees + minutes / 60 + seconds / 3600)


def _side(word: str) -> str:
    return next(side for side, names in _SIDES.items() if re.fullmatch(names, word))
