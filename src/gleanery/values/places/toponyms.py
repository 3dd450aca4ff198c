"""The type `place`: a town, a region or a country, alone or one within another."""

import re
from functools import cache

from gleanery.language.folding import words
from gleanery.language.lexicons import find_places, gender_of, is_company, is_everyday
from gleanery.language.tables import row, table
from gleanery.ontology.model import Property
from gleanery.values.names import name_at, without_lead_in
from gleanery.values.reading import Context, Reading

_PARTS = re.compile(r"\s*[,،;/|()]\s*|\s[-–—]\s|(?<=\b[A-Z]{2})-|-(?=[A-Z]{2}\b)|\s(?=[A-Z]{2}\b)")
POSTCODE = re.compile(
    r"(?<![\w-])(?:\d{5}-\d{4,5}|\d\d-\d{3}|\d{4} ?[A-Z]{2}|\d{4,6}"
    r"|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})(?![\w-])"
)
_TOWN_AND_STATE = re.compile(r"(?:[A-Z][A-Za-z.'-]+ ){0,2}[A-Z][A-Za-z.'-]+ ?, ?[A-Z]{2}")
_LONGEST = 80
_MOST_WORDS = 5
# Smaller towns share their names with people and things more often than they are meant.
_LARGE = 100_000


def read_place(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text without a label or `in` before it."""
    start, end = without_lead_in(text)
    return name_at(text, start, end, place_score(text[start:end]))


def place_score(written: str) -> float:
    """How surely the text names a place. Parts that agree (`Austin, TX`) make it certain."""
    if len(written) > _LONGEST or (written.count(" ") > _MOST_WORDS + 2 and "," not in written):
        return 0.0
    parts = [part.strip() for part in _PARTS.split(POSTCODE.sub(",", written))]
    scores = [_part_score(part) for part in parts if part]
    if len(scores) < 2:
        return scores[0] if scores and written not in _codes() else 0.2 * bool(scores)
    if (
        len(scores) == 2
        and scores[0] < 0.5
        and _TOWN_AND_STATE.match(written)
        and parts[1] in _codes()
    ):
        return 0.5 if gender_of(written.split()[0]) else 0.9  # `Jane Roe, MD`
    known = [score for score in scores if score > 0.1]
    if min(scores) == 0 or not known:
        return 0.3 * sum(known) / len(scores)
    if len(known) > 1:
        return 1.0 if max(known) >= 0.5 else 0.3
    # One part is only capitalised: a village before its country, or a district after its city.
    return known[0] * (0.8 if "," in written or "،" in written else 0.3)


def _part_score(part: str) -> float:
    if part in _codes():
        return 0.5
    found = words(part)
    if not found or len(found) > _MOST_WORDS:
        return 0.0
    name = " ".join(found)
    if name in row("name_words", "no fixed place"):
        return 0.5
    kinds = row("name_words", "place words")
    bare = " ".join(word for word in found if word not in kinds)
    places = find_places(name) or (find_places(bare) if bare and bare != name else [])
    if not places:
        is_named = not part.islower() and name.replace(" ", "").isalpha()
        is_plain = not is_named or all(map(is_everyday, bare.split()))
        is_marked = found[0] in kinds or found[-1] in kinds  # `Skagit County`
        return 0.0 if is_plain else 0.6 if is_marked and not is_everyday(bare.split()[0]) else 0.1
    if bare != name:
        return 0.95
    if part.islower() or is_everyday(name) or gender_of(name) or is_company(name):
        return 0.3 if places[0].population >= _LARGE else 0.15
    return 0.8 if places[0].population >= _LARGE or " " in name else 0.5


@cache
def _codes() -> frozenset[str]:
    return frozenset(table("name_words")["state codes"])
