"""A number's history on each site, laid out for a chart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from gleanery.records import properties_of
from gleanery.store.reports import RecordDetails
from gleanery.web.display.text import amount, moment, number_of

_Point = tuple[str, float]
"""A timestamp, and the number from then on."""
_Series = tuple[str, str | None]
"""A property and a currency."""


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    """Both in per cent of the chart, from its top left."""
    label: str


@dataclass(frozen=True)
class Chart:
    name: str
    currency: str | None
    lines: dict[str, list[list[Dot]]]
    """By site, a stretch for each time that it had the number. The last dot is where that ends."""
    low: str
    high: str
    start: str
    end: str


def charts_of(per_site: Sequence[RecordDetails]) -> list[Chart]:
    """One for each number that has changed. Currencies do not share an axis."""
    series: dict[_Series, dict[str, list[list[_Point]]]] = defaultdict(dict)
    for details in per_site:
        for key, stretch in _stretches(details):
            series[key].setdefault(details.record["@site"], []).append(stretch)
    return [
        _chart(name, currency, lines)
        for (name, currency), lines in series.items()
        if any(len({n for part in line for _, n in part}) > 1 for line in lines.values())
    ]


def _stretches(details: RecordDetails) -> Iterator[tuple[_Series, list[_Point]]]:
    """A stretch ends when the thing is removed, loses the number, or changes its currency."""
    states = [(c["at"], {} if c["change"] == "removed" else c["record"]) for c in details.history]
    if not details.removed_at:
        states.append((details.record["@last_seen"], details.record))
    running: dict[_Series, list[_Point]] = {}
    for at, record in states:
        found = ((name, number_of(value)) for name, value in properties_of(record).items())
        numbers = {(name, number[1]): number[0] for name, number in found if number}
        for key in [key for key in running if key not in numbers]:
            stretch = running.pop(key)
            yield key, [*stretch, (at, stretch[-1][1])]
        for key, number in numbers.items():
            running.setdefault(key, []).append((at, number))
    yield from running.items()


def _chart(name: str, currency: str | None, lines: dict[str, list[list[_Point]]]) -> Chart:
    times, numbers = zip(
        *(p for line in lines.values() for part in line for p in part), strict=True
    )
    start, end = min(times, key=_seconds), max(times, key=_seconds)
    low, high = min(numbers), max(numbers)
    span = _seconds(end) - _seconds(start) or 1

    def dot(at: str, number: float) -> Dot:
        x, y = (_seconds(at) - _seconds(start)) / span, (high - number) / (high - low)
        return Dot(round(100 * x, 2), round(100 * y, 2), f"{amount(number)} at {moment(at)}")

    dots = {site: [[dot(*p) for p in part] for part in line] for site, line in lines.items()}
    return Chart(name, currency, dots, amount(low), amount(high), moment(start), moment(end))


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()
