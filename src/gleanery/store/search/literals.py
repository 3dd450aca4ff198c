"""The value in a condition, read as a page's value of that property would be."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.language.folding import fold, fold_digits, squeeze
from gleanery.ontology import Property
from gleanery.values import Context, Reading
from gleanery.values.recognisers import recognise

NUMERIC = ("integer", "number", "money", "quantity", "duration")

_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_GROUPED = re.compile(r"[-+−]?\d[\d,.' ٬٫]*")
_ISO = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:t[\d:.+z-]+)?)?)?")
_LONGEST = 60  # characters of a number or a date
_NUMBER, _MONEY, _DATE = (Property("", type) for type in ("number", "money", "date"))
_WAYS_OUT = {
    "date": "a date; write one such as 2021-03-05, 5 March 2021 or 2021",
    "time": "a time of day; write one such as 19:30",
    "boolean": "yes or no; write one of those",
    **dict.fromkeys(NUMERIC, "a number; write one such as 500 or 9.5"),
}


class Literal(NamedTuple):
    text: str
    """Folded; for a date, in ISO 8601."""
    number: float | None = None
    """In the property's unit."""
    currency: str | None = None
    is_date: bool = False


def read_literal(written: str, properties: Sequence[Property], *, is_ordered: bool) -> Literal:
    """The value that these namesakes are compared with, or a `UsageError` if it can be none.

    With no properties, as for a feature's attribute, or with a text among them, anything will do;
    but what `is_ordered`, by `<` or `>`, is a number or a date if it looks like one.
    """
    text, types = squeeze(fold(written)), {prop.type for prop in properties}
    is_free = not types or not types <= _WAYS_OUT.keys()
    if types == {"gtin"} and (code := _whole(properties[0], written)):
        return Literal(code.value)
    if types in ({"time"}, {"boolean"}) and (reading := _whole(properties[0], written)):
        return Literal(str(reading.value).lower())
    number, currency = amount_of(written) if "money" in types else (_plain(text), None)
    if number is None:
        number = _measure(written, [prop for prop in properties if prop.type in NUMERIC])
    if number is None and is_free and is_ordered:
        number = number_in(text)
    may_be_date = "date" in types or (is_free and is_ordered and number is None)
    if may_be_date and (date := _unambiguous_date(written)):
        return Literal(date, number, currency, is_date=True)
    if not is_free and (number is None or types.isdisjoint(NUMERIC)):
        prop = properties[0]
        unit = f", in {prop.unit} or a unit like it" if prop.unit else ""
        raise UsageError(f"{prop.name} is {_WAYS_OUT[prop.type]}{unit}")
    return Literal(_as_listed(text, properties), number, currency)


def amount_of(text: str) -> tuple[float | None, str | None]:
    """The number and the currency in `500`, `1,000 EUR` or `€500`; no number if it is more."""
    if (number := _plain(squeeze(fold(text)))) is not None:
        return number, None
    amount, _, code = text.rpartition(" ")
    if (number := _plain(amount.strip())) is not None and re.fullmatch("[A-Z]{3}", code):
        return number, code
    money = _whole(_MONEY, text)
    return (float(money.value["amount"]), money.value["currency"]) if money else (None, None)


def number_in(text: str) -> float | None:
    """The number that a folded text is, in any script and with any separators."""
    number = _plain(text)
    return _grouped(text) if number is None and _GROUPED.fullmatch(text) else number


def date_in(text: str) -> str | None:
    """The date that a folded text is, in ISO 8601."""
    return text if _ISO.fullmatch(text) else _spelled(text) if len(text) < _LONGEST else None


def _plain(text: str) -> float | None:
    return float(text) if _PLAIN.fullmatch(fold_digits(text)) else None


@lru_cache(maxsize=4096)
def _grouped(text: str) -> float | None:
    reading = _whole(_NUMBER, text)
    return float(reading.value) if reading else None


@lru_cache(maxsize=4096)
def _spelled(text: str) -> str | None:
    reading = _whole(_DATE, text)
    return str(reading.value).lower() if reading else None


def _unambiguous_date(written: str) -> str | None:
    """A page's other dates say whether the day or the month comes first; a condition has none."""
    reading = _whole(_DATE, written)
    if reading and "ambiguous" in (reading.warning or ""):
        raise UsageError(f"the day or the month could come first; write it like {reading.value}")
    return date_in(squeeze(fold(written)))


def _measure(written: str, properties: Sequence[Property]) -> float | None:
    kinds = {("number" if p.type in ("integer", "money") else p.type, p.unit) for p in properties}
    readings = (_whole(Property("", type, unit=unit), written) for type, unit in kinds)
    numbers = {r.value for r in readings if r and isinstance(r.value, int | float)}
    if len(numbers) > 1:
        raise UsageError(f"the classes have {properties[0].name} in different units; name a class")
    return float(numbers.pop()) if numbers else None


def _as_listed(text: str, properties: Sequence[Property]) -> str:
    """The word that the properties' vocabularies all store for this spelling, or else itself."""
    stored = set()
    for prop in properties:
        words = {squeeze(fold(word)): others for word, others in prop.vocabulary.items()}
        meant = (w for w, others in words.items() if text in (squeeze(fold(o)) for o in others))
        stored.add(text if text in words else next(meant, text))
    return stored.pop() if len(stored) == 1 else text


def _whole(prop: Property, text: str) -> Reading | None:
    readings = recognise(prop, text, Context()) if len(text) < _LONGEST else ()
    return next((r for r in readings if (r.start, r.end) == (0, len(text))), None)
