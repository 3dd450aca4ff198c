"""The type `address`: a postal address, its lines joined."""

import re
from functools import cache

from gleanery.language.folding import fold_digits, fold_in_place, squeeze
from gleanery.language.tables import any_of, row
from gleanery.ontology.model import Property
from gleanery.values.identifiers import read_phones
from gleanery.values.names import without_lead_in, without_punctuation
from gleanery.values.numbers import HAS_NUMBER
from gleanery.values.places.toponyms import POSTCODE, place_score
from gleanery.values.reading import Context, Reading

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_NUMBER_FIRST = re.compile(
    r"\d{1,6}[A-Za-z]?(?:-\d+)?,? (?:[NSEW]\.? )?(?![GT]B\b)(?:[A-Z]|\d+(?:st|nd|rd|th))"
)
_LOWER_WORD = re.compile(r" [a-zà-ÿа-я]{2,}(?= )")
_STATE_AND_ZIP = re.compile(r"[a-zA-Z],? [A-Z][A-Za-z]\.?,? \d{5}\b")
_TOWN_BREAK = re.compile(r"[,،\n]| - ")
_LONGEST = 250
# With more words than this in lower case, a text is a sentence that mentions a street.
_MOST_LOWER_WORDS = 4


def read_address(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text up to a phone number or a link to a map, with commas for its line breaks."""
    start, end = without_lead_in(text)
    score = 0.0
    could_be = " " in text and (not text.isascii() or HAS_NUMBER(text))
    if could_be and end - start <= _LONGEST:
        start, end = without_punctuation(
            text, start, start + _own_length(prop, text[start:end], context)
        )
        score = _score(text[start:end])
    lines = (squeeze(line).rstrip(",،") for line in text[start:end].splitlines())
    value = ", ".join(filter(None, lines))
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
    """How surely the text is a postal address.

    A street with a house number, a postcode and a known town each add to it.
    """
    folded = fold_in_place(written)
    found = _WORD.findall(folded)
    street = _street_score(written, folded, found)
    has_postcode = POSTCODE.search(fold_digits(written), 1) is not None
    if not (street or has_postcode):
        return 0.0
    if has_postcode and _STATE_AND_ZIP.search(written):
        town = 0.45
    else:
        parts = _TOWN_BREAK.split(written)
        town = 0.3 * (max(map(place_score, {parts[0], *parts[-2:]})) >= 0.5)
        town += 0.1 * (has_postcode and bool(town or street))
    building = 0.1 * (bool(street) and not row("name_words", "building words").isdisjoint(found))
    is_prose = len(_LOWER_WORD.findall(written)) > _MOST_LOWER_WORDS
    return round(min(1.0, street + town + building) * (0.3 if is_prose else 1), 2)


def _street_score(written: str, folded: str, found: list[str]) -> float:
    english, closed, continental = _streets()
    street = english.search(folded)
    if street and _NUMBER_FIRST.match(written, street.start()):
        return 0.7 if closed.match(folded, street.end()) else 0.35
    if continental.search(folded):
        return 0.6
    kinds = row("name_words", "street first")
    if any(word in kinds and not word.isascii() for word in found[:-1]):
        return 0.6 if HAS_NUMBER(folded) else 0.4
    return 0.15 if _NUMBER_FIRST.match(written) else 0.0


@cache
def _streets() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """The expressions for `12 Elm Road`, for what may follow that, and for other orders.

    Those are `12 rue X`, `Via X, 12` and `Xstraße 12`.
    """
    last, first, ending, building = (
        any_of(row("name_words", key))
        for key in ("street last", "street first", "street endings", "building words")
    )
    house = r"(?:n[º°or]?\.? ?)?\d{1,4} ?[a-z]?(?:$|[,/\n-]| \d{4}| [-–])"
    return (
        re.compile(rf"(?<![\w.])\d{{1,6}}[a-z]?(?:-\d+)?,? (?:[\w.'-]{{1,20}} ){{0,4}}{last}\b\.?"),
        re.compile(rf" ?(?:$|[,\n#(|-]|[nsew]{{1,2}}\b|\d|{building}\b|[a-z .]{{2,25}},)"),
        re.compile(
            rf"(?<![\w.])\d{{1,4}}(?: ?bis)?,? {first}\b\.? \w"
            rf"|\b{first}\b\.? ?[^\d,]{{0,30}},? {house}"
            rf"|{ending}\.? ?{house}|\bp\.? ?o\.? box \d"
        ),
    )


@cache
def _trailer() -> re.Pattern[str]:
    """The expression for a word that ends an address: `Phone`, but not `12 Telephone Road`."""
    closing = any_of(row("name_words", "after an address"))
    return re.compile(rf"(?<!\w){closing}(?=\W{{0,4}}(?:$|[:|(+\d])|\)|\s*\n)")
