"""Reading the values of one slot by the few forms in which its site writes them.

A text's form is the text with `9` for each digit but zero: `£1,204.50` has the form `£9,909.90`.
The first text of a form goes to the recogniser. If its value proves to be just its figures, later
texts of that form need only have their figures converted, which is several times quicker.
"""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeAlias

from gleanery.language.units import find_unit
from gleanery.ontology import Property
from gleanery.records import Value
from gleanery.values.numbers import plain
from gleanery.values.readers.property import PropertyReader
from gleanery.values.reading import Context, Reading

_Convert: TypeAlias = Callable[[str], Value]
"""From a text of one form to its value; None where only the recogniser can tell."""

_NINES = bytes.maketrans(b"12345678", b"9" * 8)
_LONGEST = 48
_MOST_FORMS = 1024
_EXACT_DIGITS = 15  # that a float holds
# What is glued to a figure can make it something else for some values only: `21st`, `10⁴`.
_ONE_FIGURE = re.compile(r"\D*([0-9]+(?:[., \xa0'][0-9]+)*)((?:[\s%$€£₽.,)]\D*)?)")
_DIGITS = re.compile(r"\d+")
_COMMON_ERA = range(1900, 2100)  # other years may be of another calendar


class FormReader:
    """Gives what `PropertyReader.read` gives, for texts that all have the same conventions."""

    def __init__(self, reader: PropertyReader) -> None:
        self._reader = reader
        self._forms: dict[bytes, tuple[_Convert, int, int, float] | None] = {}

    @staticmethod
    def suits(reader: PropertyReader) -> bool:
        """Whether the property is one number or date, and any such value will do."""
        prop = reader.prop
        is_picky = prop.range_end or prop.is_year or (prop.min, prop.max) != (None, None)
        is_typed = prop.type in ("integer", "number", "money", "quantity", "date")
        return is_typed and reader.is_plain and not (prop.many or prop.vocabulary or is_picky)

    def read(self, text: str, context: Context) -> list[Reading]:
        if len(text) > _LONGEST:
            return self._reader.read(text, context)
        key = text.encode(errors="surrogatepass").translate(_NINES)
        if form := self._forms.get(key):
            convert, start, end, score = form
            if (value := convert(text)) is not None:
                return [Reading(value, start, end, score)]
        readings = self._reader.read(text, context)
        if key not in self._forms and len(self._forms) < _MOST_FORMS:
            self._learn(key, text, readings[0] if readings else None)
        return readings

    def _learn(self, key: bytes, text: str, reading: Reading | None) -> None:
        prop = self._reader.prop
        if reading is None or reading.warning or reading.precision:
            self._forms[key] = None
            return
        ways = (
            _date_ways(text, reading) if prop.type == "date" else _number_ways(prop, text, reading)
        )
        if ways is not None:
            right = next((way for way in ways if way(text) == reading.value), None)
            self._forms[key] = right and (right, reading.start, reading.end, reading.score)


def _number_ways(prop: Property, text: str, reading: Reading) -> list[_Convert]:
    """The ways to convert the text's one figure: by either decimal sign, and from its unit."""
    found = _ONE_FIGURE.fullmatch(text)
    if not found or len(found[1]) > _EXACT_DIGITS:
        return []
    ways: list[_Convert] = [_figure(*found.span(1), found[1], decimal) for decimal in ".,"]
    if prop.type == "money":
        return [partial(_price, way, reading.value["currency"]) for way in ways]
    if prop.type != "quantity":
        return ways
    target = find_unit(prop.unit) if prop.unit else None
    unit = find_unit(found[2], target.dimension) if target else None
    if not (target and unit) or len(found[1].split()) > 1:  # `12 128 GB` is a model and a size
        return []
    return (
        ways
        if unit is target
        else [partial(_converted, way, partial(unit.convert, target=target)) for way in ways]
    )


def _figure(start: int, end: int, written: str, decimal: str) -> _Convert:
    marks = {mark for mark in written if not mark.isdigit()}
    if not marks:
        return lambda text: int(text[start:end])
    if written.count(decimal) > 1:
        return lambda text: None
    changes = [*((mark, "") for mark in marks - {decimal}), (",", ".")]

    def convert(text: str) -> float:
        figure = text[start:end]
        for old, new in changes:
            figure = figure.replace(old, new)
        number = float(figure)
        return int(number) if number.is_integer() else number

    return convert


def _price(figure: _Convert, currency: str | None, text: str) -> Value:
    return {"amount": figure(text), "currency": currency}


def _converted(figure: _Convert, to_unit: Callable[[float], float], text: str) -> Value:
    return None if (number := figure(text)) is None else plain(to_unit(number))


def _date_ways(text: str, reading: Reading) -> list[_Convert] | None:
    """The ways to take a whole date's parts; None if this text cannot show their order."""
    runs = [slice(*run.span()) for run in _DIGITS.finditer(text)]
    years = [run for run in runs if run.stop - run.start == 4]
    others = [run for run in runs if run.stop - run.start <= 2]
    if len(years) != 1 or len(others) + 1 != len(runs) or len(reading.value) != len("2024-04-03"):
        return []
    if len(others) == 1:
        return [partial(_day, years[0], int(reading.value[5:7]), others[0])]
    if len(others) != 2:
        return []
    first, second = (int(text[run]) for run in others)
    if first == second or (max(first, second) > 12 and runs[0] != years[0]):
        return None
    return [partial(_day, years[0], month, day) for month, day in (others, others[::-1])]


def _day(year: slice, month: slice | int, day: slice, text: str) -> str | None:
    try:
        number = month if isinstance(month, int) else int(text[month])
        found = date(int(text[year]), number, int(text[day]))
    except ValueError:
        return None
    return found.isoformat() if found.year in _COMMON_ERA else None
