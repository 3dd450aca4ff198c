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
from gleanery.values.numbers import has_stars, plain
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
# Beside a month's name, a figure that equals its number is chance: `3 & 5 March 2018`.
_ALL_IN_FIGURES = re.compile(r"\d ?([-/.]) ?\d+ ?\1 ?\d|\d[年년] ?\d+[月월] ?\d")
_CLOCK = re.compile(
    r"(?<=\d)(?:T|,? | at )([0-9]{1,2}):([0-9]{2}(?::[0-9]{2})?)(?: ?([AaPp])[Mm])?\Z"
)
_COMMON_ERA = range(1900, 2100)  # other years may be of another calendar


class FormReader:
    """Gives what `PropertyReader.one` gives, for texts that all have the same conventions."""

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

    def one(self, text: str, context: Context) -> Reading | None:
        if len(text) > _LONGEST:
            return self._reader.one(text, context)
        key = text.encode("utf-8", "surrogatepass").translate(_NINES)
        if form := self._forms.get(key):
            convert, start, end, score = form
            if (value := convert(text)) is not None:
                return Reading(value, start, end, score)
        reading = self._reader.one(text, context)
        if key not in self._forms and len(self._forms) < _MOST_FORMS:
            self._learn(key, text, reading, context.conventions.date_order)
        return reading

    def _learn(self, key: bytes, text: str, reading: Reading | None, order: str | None) -> None:
        prop = self._reader.prop
        if reading is None or reading.warning or reading.precision:
            self._forms[key] = None
            return
        ways = (
            _moment_ways(text, reading, order)
            if prop.type == "date"
            else _number_ways(prop, text, reading)
        )
        if ways is not None:
            right = next((way for way in ways if way(text) == reading.value), None)
            self._forms[key] = right and (right, reading.start, reading.end, reading.score)


def _number_ways(prop: Property, text: str, reading: Reading) -> list[_Convert]:
    """The ways to convert the text's one figure: by either decimal sign, and from its unit."""
    found = _ONE_FIGURE.fullmatch(text)
    if not found or len(found[1]) > _EXACT_DIGITS:
        return []
    # The figure may equal the value by chance, or count only while it is small: `★★★ 3`.
    if not reading.start <= found.start(1) < reading.end or has_stars(text):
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


def _moment_ways(text: str, reading: Reading, order: str | None) -> list[_Convert] | None:
    """The ways to take a date, with the time of day that may end its text."""
    if (clock := _CLOCK.search(text)) is None:
        return _date_ways(text, reading.value, order)
    if reading.end != len(text):
        return None
    day, _, time = reading.value.partition("T")
    ways = _date_ways(text[: clock.start()], day, order)
    hour, rest, half = slice(*clock.span(1)), slice(*clock.span(2)), (clock[3] or "").lower()
    return ways and [partial(_moment, way, hour, rest, half, bool(time)) for way in ways]


def _moment(
    day_in: _Convert, hour: slice, rest: slice, half: str, with_time: bool, text: str
) -> str | None:
    hours, minutes, day = int(text[hour]), text[rest], day_in(text)
    if day is None or hours > (12 if half else 23) or minutes[0] > "5" or minutes[-2] > "5":
        return None
    if half:
        hours = hours % 12 + 12 * (half == "p")
    return f"{day}T{hours:02}:{minutes}" if with_time else day


def _date_ways(text: str, value: str, order: str | None) -> list[_Convert] | None:
    """The ways to take a whole date's parts; None if this text cannot show their order."""
    runs = [slice(*run.span()) for run in _DIGITS.finditer(text)]
    years = [run for run in runs if run.stop - run.start == 4]
    others = [run for run in runs if run.stop - run.start <= 2]
    if len(years) != 1 or len(others) + 1 != len(runs) or len(value) != len("2024-04-03"):
        return []
    if len(others) == 1:
        return [partial(_day, years[0], int(value[5:7]), others[0])]
    if len(others) != 2 or not _ALL_IN_FIGURES.search(text):
        return []
    first, second = (int(text[run]) for run in others)
    # A day above 12 is read as one in either place, so it shows only an order that is the site's.
    is_forced = max(first, second) > 12 and order != ("dmy" if first > 12 else "mdy")
    if first == second or (is_forced and runs[0] != years[0]):
        return None
    return [partial(_day, years[0], month, day) for month, day in (others, others[::-1])]


def _day(year: slice, month: slice | int, day: slice, text: str) -> str | None:
    number = f"{month:02}" if isinstance(month, int) else text[month].zfill(2)
    written = f"{text[year]}-{number}-{text[day].zfill(2)}"
    try:
        return written if date.fromisoformat(written).year in _COMMON_ERA else None
    except ValueError:
        return None
