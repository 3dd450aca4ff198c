"""A number's history on each site, laid out for a chart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from gleanery.records import Value, properties_of
from gleanery.store.reports import Dossier
from gleanery.web.display.text import amount, moment

_Point = tuple[str, float]
"""A timestamp, and the number from then on."""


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
    lines: dict[str, list[Dot]]
    """By site. The last dot is the last sighting."""
    low: str
    high: str
    start: str
    end: str


def charts_of(dossiers: Sequence[Dossier]) -> list[Chart]:
    """One for each number that has changed. Currencies do not share an axis."""
    series: dict[tuple[str, str | None], dict[str, list[_Point]]] = defaultdict(dict)
    for dossier in dossiers:
        states = [(c["at"], c["record"]) for c in dossier.history if c["change"] != "removed"]
        site, last_seen = dossier.record["@site"], dossier.record["@last_seen"]
        for at, record in [*states, (last_seen, dossier.record)]:
            for name, currency, number in _numbers(properties_of(record)):
                series[name, currency].setdefault(site, []).append((at, number))
    return [
        _chart(name, currency, lines)
        for (name, currency), lines in series.items()
        if any(len({number for _, number in points}) > 1 for points in lines.values())
    ]


def _numbers(values: dict[str, Value]) -> Iterator[tuple[str, str | None, float]]:
    for name, value in values.items():
        is_money = isinstance(value, dict) and value.keys() == {"amount", "currency"}
        number, currency = (value["amount"], value["currency"]) if is_money else (value, None)
        if type(number) in (int, float):
            yield name, currency, number


def _chart(name: str, currency: str | None, lines: dict[str, list[_Point]]) -> Chart:
    times, numbers = zip(*(point for points in lines.values() for point in points), strict=True)
    start, end = min(times, key=_seconds), max(times, key=_seconds)
    low, high = min(numbers), max(numbers)
    span = _seconds(end) - _seconds(start) or 1

    def dot(at: str, number: float) -> Dot:
        x, y = (_seconds(at) - _seconds(start)) / span, (high - number) / (high - low)
        return Dot(round(100 * x, 2), round(100 * y, 2), f"{amount(number)} at {moment(at)}")

    dots = {site: [dot(*point) for point in points] for site, points in lines.items()}
    return Chart(name, currency, dots, amount(low), amount(high), moment(start), moment(end))


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()
