"""The type `address`: a postal address, its lines joined."""

import re
from functools import cache

from gleanery.language.folding import fold_digits, fold_in_place, squeeze
from gleanery.language.tables import any_of, row
from gleanery.ontology.model import Property
from gleanery.values.phones import read_phones
from gleanery.values.places import POSTCODE, place_score
from gleanery.values.reading import Context, Reading
from gleanery.values.trimming import without_lead_in, without_punctuation

_LINE_BREAK = re.compile(r" ?,? ?\n[ \n]*")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_NUMBER_FIRST = re.compile(
    r"\d{1,6}[A-Za-z]?(?:-\d+)?,? (?:[NSEW]\.? )?(?![GT]B\b)(?:[A-Z]|\d+(?:st|nd|rd|th))"
)
_HOUSE_NUMBER = re.compile(r"(?<![\d$€£.:])\d{1,6}(?![\d%:]|\.\d)")
_STATE_AND_ZIP = re.compile(r"[a-zA-Z],? [A-Z][A-Za-z]\.?,? \d{5}\b")
_TOWN_BREAK = re.compile(r"[,،\n]| - ")
_LONGEST = 250
# Words of a sentence, which no address has more than this many of, run in lower case.
_MOST_LOWER_WORDS = 4


def read_address(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text up to a phone number or a link to a map, with commas for its line breaks."""
    start, end = without_lead_in(text)
    score = 0.0
    if end - start <= _LONGEST:
        start, end = without_punctuation(
            text, start, start + _own_length(prop, text[start:end], context)
        )
        score = _score(text[start:end])
    lines = "\n".join(map(squeeze, text[start:end].splitlines()))
    value = _LINE_BREAK.sub(", ", lines)
    return [Reading(value, start, end, score)] if any(map(str.isalpha, value)) else []


def _own_length(prop: Property, written: str, context: Context) -> int:
    folded = fold_in_place(written)
    ends = [
        phone.start
        for phone in read_phones(prop, written, folded, context)
        if phone.score >= 0.4 and not POSTCODE.fullmatch(fold_digits(phone.value))
    ]
    if trailer := _trailer().search(folded, 1):
        ends.append(trailer.start())
    return min(ends, default=len(written))


def _score(written: str) -> float:
    """A street with a house number, a postcode and a known town each add to it."""
    if " " not in written:
        return 0.0
    folded = fold_in_place(written)
    found = _WORD.findall(folded)
    has_number = _HOUSE_NUMBER.search(folded) is not None
    street = _street_score(written, found, has_number)
    has_postcode = has_number and POSTCODE.search(fold_digits(written), 1) is not None
    if not (street or has_postcode):
        return 0.0
    if has_postcode and _STATE_AND_ZIP.search(written):
        town = 0.45
    else:
        parts = _TOWN_BREAK.split(written)
        town = 0.3 * (max(map(place_score, {parts[0], *parts[-2:]})) >= 0.5)
        town += 0.1 * (has_postcode and bool(town or street))
    building = 0.1 * (bool(street) and not row("name_words", "building words").isdisjoint(found))
    is_prose = written.isascii() and sum(map(str.islower, written.split())) > _MOST_LOWER_WORDS
    return round(min(1.0, street + town + building) * (0.3 if is_prose else 1), 2)


def _street_score(written: str, found: list[str], has_number: bool) -> float:
    opens_with_number = _NUMBER_FIRST.match(written) is not None
    if not row("name_words", "street last").isdisjoint(found[1:] or found):
        if opens_with_number:
            return 0.7
        if _NUMBER_FIRST.search(written):
            return 0.4
    endings = tuple(row("name_words", "street endings"))
    is_compound = any(word.endswith(endings) for word in found)
    if is_compound or not row("name_words", "street first").isdisjoint(found[:-1]):
        return 0.6 if has_number else 0.0 if written.isascii() else 0.4
    if "box" in found[:4] and found[0] in ("po", "p"):
        return 0.6
    return 0.15 if opens_with_number else 0.0


@cache
def _trailer() -> re.Pattern[str]:
    """A word such as `Phone`, but not the one in `12 Telephone Road`."""
    closing = any_of(row("name_words", "after an address"))
    return re.compile(rf"(?<!\w){closing}(?=\W{{0,4}}(?:$|[:|(+\d])|\)|\s*\n)")
