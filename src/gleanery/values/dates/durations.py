"""The type `duration`: `1 hr 30 mins`, `1:30:00` and ISO 8601's `PT1H30M`."""

import re

from gleanery.language.tables import keys_by_entry
from gleanery.language.units import Unit, find_unit
from gleanery.ontology.model import Property
from gleanery.values.dates.relative import is_ago
from gleanery.values.dates.times import half_of_day
from gleanery.values.numbers import measure, plain, units
from gleanery.values.reading import Context, Reading

_PART = r"(?:(\d{1,12}(?:[.,]\d+)?)%s)?"
_ISO = re.compile(
    rf" ?p(?=t?\d){_PART % 'y'}{_PART % 'm'}{_PART % 'w'}{_PART % 'd'}"
    rf"(?:t{_PART % 'h'}{_PART % 'm'}{_PART % 's'})? ?"
)
_ISO_UNITS = ("yr", "mo", "wk", "d", "h", "min", "s")
# Beside another number, or more words than a label has, `10:30` is a time of day.
_CLOCK = re.compile(r"\D{0,20}(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?=[^\d:]{0,10}$)")
_ANY_CLOCK = re.compile(r"(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:])")
# What the figures mean, spelt after them: `3:30 h:mm`, `4:05 (мин:сек)`.
_LEGEND = re.compile(
    r" ?\(?(?:(?P<hours>hh?|hrs?|чч?)|mm?|min|мм?|мин)(?::[^\W\d_]{1,3}){1,2}\b\)?"
)


def read_durations(prop: Property, text: str, folded: str, context: Context) -> list[Reading]:
    """Lengths of time, in the property's unit or else in seconds."""
    target = _time_unit(prop.unit or "s")
    if iso := _ISO.fullmatch(folded):
        return _from_iso(iso, target)
    if ":" in folded and (clock := _CLOCK.match(folded)):
        return _from_clock(clock, folded, target, context.conventions.unit)
    if ":" in folded and (clocks := _clocks_with_units(folded, target)):
        return clocks
    readings = measure(text, folded, target, context) or _idiom(folded, target)
    for reading in readings:
        if is_ago(folded, reading.start, reading.end):
            reading.score *= 0.2
    return readings


def _clocks_with_units(folded: str, target: Unit) -> list[Reading]:
    """The lengths of time such as `1:30 h`.

    Among other words, only a unit tells one from a time of day.
    """
    clocks = (clock for clock in _ANY_CLOCK.finditer(folded) if _unit_after(folded, clock.end()))
    return [reading for clock in clocks for reading in _from_clock(clock, folded, target, None)]


def _unit_after(folded: str, position: int) -> tuple[Unit, int] | None:
    """The unit of a clock's first figure, and where it ends."""
    if legend := _LEGEND.match(folded, position):
        return _time_unit("h" if legend["hours"] else "min"), legend.end()
    after = units().after(folded, position)
    unit = after and after[0].get("time")
    return (unit, after[2]) if after and unit and unit.symbol in ("h", "min") else None


def _idiom(folded: str, target: Unit) -> list[Reading]:
    """A length of time with no number in it: `an hour`, `полчаса`."""
    seconds = keys_by_entry("durations").get(folded)
    if seconds is None:
        return []
    return [Reading(plain(_time_unit("s").convert(int(seconds), target)), 0, len(folded), 0.9)]


def _time_unit(spelling: str) -> Unit:
    unit = find_unit(spelling, "time")
    if unit is None:
        raise ValueError(f"{spelling!r} is no unit of time")
    return unit


def _from_iso(match: re.Match[str], target: Unit) -> list[Reading]:
    parts = [
        float(written.replace(",", ".")) * _time_unit(symbol).size
        for written, symbol in zip(match.groups(), _ISO_UNITS, strict=True)
        if written
    ]
    if not any(parts):
        return []  # `PT0M` is what a template prints when it was given no time
    return [Reading(plain(_time_unit("s").convert(sum(parts), target)), *match.span(), 1.0)]


def _from_clock(
    match: re.Match[str], folded: str, target: Unit, labelled: str | None
) -> list[Reading]:
    """The length of time that `1:30` stands for.

    It is in the unit that follows it; else in hours, unless the property counts seconds.
    """
    if half_of_day(folded, match.end()):
        return []
    end, warning = match.end(), None
    if after := _unit_after(folded, end):
        (unit, end), score = after, 1.0
    elif match[3]:
        unit, score = _time_unit("h"), 0.7
    elif labelled:
        unit, score = _time_unit(labelled), 0.8
    else:
        unit, score = _time_unit("min" if target.size < 60 else "h"), 0.4
        parts = "minutes and seconds" if unit.symbol == "min" else "hours and minutes"
        warning = f"'{match[1]}:{match[2]}' is ambiguous; read as {parts}"
    if match[3]:
        unit = _time_unit("h")
    seconds = (int(match[1]) + int(match[2]) / 60 + int(match[3] or 0) / 3600) * unit.size
    value = plain(_time_unit("s").convert(round(seconds), target))
    return [Reading(value, match.start(1), end, score, warning)]
