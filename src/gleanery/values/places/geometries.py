"""The type `geometry`: a point from coordinates, a link to a map, or a place's name."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gleanery.errors import UsageError
from gleanery.language.folding import fold_in_place, words
from gleanery.language.lexicons import Place, find_places
from gleanery.language.tables import row, table
from gleanery.ontology.model import Property
from gleanery.records import Value
from gleanery.values.names import without_lead_in
from gleanery.values.places.map_links import coordinates_in_link
from gleanery.values.places.positions import read_coordinates
from gleanery.values.places.toponyms import POSTCODE, place_score
from gleanery.values.reading import Context, Reading

_LINK = r"(?i)(?:https?:)?//\S+|\bgeo:\S+|^/\S*\?\S+"
_DECIMAL = r"[-+]?\d{1,3}[.,]\d+"
_SIDE = (
    r"(?:north|south|east|west|[сю]\.? ?ш\.?|[вз]\.? ?д\.?|شمالی|جنوبی|شرقی|غربی|[nsew](?![a-z]))"
)
_SIXTIETHS = r"\s?\d{1,2}(?:\.\d+)?\s?"
_ANGLE = rf"[-+]?\d{{1,3}}(?:[.,]\d+)?(?:\s?[°º˚](?:{_SIXTIETHS}'(?:{_SIXTIETHS}(?:\"|''))?)?)?"
_GAP = r"[\s,;/]{0,3}"
_PAIR = (
    rf"(?<![\w.,])(?:{_ANGLE}\s?{_SIDE}{_GAP}{_ANGLE}\s?{_SIDE}"
    rf"|[ns]\s?{_ANGLE}{_GAP}[ew]\s?{_ANGLE}|{_ANGLE}[\s,;]{{1,3}}{_ANGLE})(?![.,]?\d)"
)
_LATITUDE = r"(?:\blat(?:itude)?|широта|عرض(?: جغرافیایی)?)"
_LONGITUDE = r"(?:\b(?:lon|lng|long|longitude)|долгота|طول(?: جغرافیایی)?)"
_VALUE = rf"[\s.:=\"']{{1,5}}?({_DECIMAL}°?(?: ?{_SIDE})?)"
_POINT = rf"\bpoint\s*\(?\s*({_DECIMAL}) ({_DECIMAL})\)?"  # as in WKT, longitude first

_LONGEST, _LONGEST_PLACE = 2000, 200  # characters
# Three decimals place a thing to 100 m; with fewer, a pair is as likely two prices or sizes.
_FINE = r"\d\.\d{3}.*\d\.\d{3}|\d,\d{4}.*\d,\d{4}|[°º˚].*[a-zа-яی]|^[ns]|°.*'"
_COARSE = 0.2
_BY_NAME = 0.6  # of the score as a place: coordinates on the same page are better

_FEDERAL = ("US", "CA", "AU")  # whose addresses end in a state's code
_PRECISION = {
    "city": "only the centre of {}, to within about 10 km",
    "region": "only the chief city of the region {}, to within hundreds of km",
    "country": "only the capital of {}; it may be anywhere in that country",
}


def read_geometries(prop: Property, text: str, context: Context) -> list[Reading]:
    """GeoJSON points. One that comes from a name has a warning that states its precision."""
    if len(text) > _LONGEST:
        return []
    readings = []
    for written, start, end, score in _candidates(text):
        with suppress(UsageError):  # out of range
            # 0,0 is what sites put where they have no position.
            if (position := read_coordinates(written)) and any(position):
                point = _point(position.latitude, position.longitude)
                readings.append(Reading(point, start, end, score))
    return readings or _by_name(text)


def _candidates(text: str) -> Iterator[tuple[str, int, int, float]]:
    if not any(map(str.isdigit, text)):
        return
    if links := list(re.finditer(_LINK, text)):
        for link in links:
            if coordinates := coordinates_in_link(link[0]):
                yield coordinates, *link.span(), 1.0
        return
    folded = fold_in_place(text)
    latitude, longitude = (re.search(name + _VALUE, folded) for name in (_LATITUDE, _LONGITUDE))
    if latitude and longitude:
        start, end = min(latitude.start(), longitude.start()), max(latitude.end(), longitude.end())
        yield f"{latitude[1]}; {longitude[1]}", start, end, 1.0
    elif point := re.search(_POINT, folded):
        yield f"{point[2]}; {point[1]}", *point.span(), 1.0
    else:
        for pair in re.finditer(_PAIR, folded):
            is_whole = pair[0] == folded.strip(" ()[]")
            if re.search(_FINE, pair[0]):
                yield pair[0], *pair.span(), 1.0 if is_whole or "°" in pair[0] else 0.8
            elif is_whole and len(re.findall(r"\d\.\d|°", pair[0])) > 1:
                yield pair[0], *pair.span(), _COARSE


def _by_name(text: str) -> list[Reading]:
    if len(text) > _LONGEST_PLACE or "//" in text:
        return []
    start, end = without_lead_in(text)
    parts = re.split(r"[,،;/|()\n]|\s[-–—]\s", POSTCODE.sub(",", text[start:end]))
    named = [places for part in parts if (places := _places(part))]
    if not (place := _finest(named)):
        return []
    warning = _PRECISION[place.kind].format(place.name)
    if place.kind == "city" and len(named) == 1 and len(named[0]) > 1:
        warning += f"; the largest place of that name was taken, in {place.country}"
    score = _BY_NAME * max(place_score(text[start:end]), 0.3)
    return [Reading(_point(place.latitude, place.longitude), start, end, score, warning)]


def _places(part: str) -> list[Place]:
    if len(code := part.strip()) == 2 and code.isupper():
        is_state = code in table("name_words")["state codes"]
        return [Place(code, "code", country, 0, 0, 0) for country in (code, *_FEDERAL * is_state)]
    bare = " ".join(word for word in words(part) if word not in row("name_words", "place words"))
    return (find_places(part) or find_places(bare)) if bare else []


def _finest(named: list[list[Place]]) -> Place | None:
    """The smallest place in a country that every part can be in: `Paris, Texas` is not France's."""
    if not named:
        return None
    countries = set.intersection(*({place.country for place in places} for places in named))
    likeliest = [next((p for p in places if p.country in countries), None) for places in named]
    found = [place for place in likeliest if place and place.kind in _PRECISION]
    return min(found, key=lambda place: list(_PRECISION).index(place.kind), default=None)


def _point(latitude: float, longitude: float) -> Value:
    return {"type": "Point", "coordinates": [round(longitude, 8), round(latitude, 8)]}
