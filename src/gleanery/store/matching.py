"""Finding the stored record that a page is talking about."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from gleanery.records import is_filled
from gleanery.store.identity import Identity, Likeness, Naming, agree, covers
from gleanery.store.things import Fields, Sighting, Thing

# Follow-ups and weeklies still tell of an event this long after the first report.
_NEWS_LIFE = timedelta(days=31)


@dataclass(slots=True)
class Arrival:
    """A sighting that has yet to be joined to its record."""

    sighting: Sighting
    identity: Identity
    naming: Naming
    site: str


def is_taken(thing: Thing, sighting: Sighting) -> bool:
    """Whether another entry of the same page has turned out to be this thing."""
    earlier = thing.sightings.get(sighting.page)
    return (
        earlier is not None
        and earlier.reading == sighting.reading
        and earlier.identity != sighting.identity
    )


def resembles(thing: Thing, arrival: Arrival, likeness: Likeness) -> bool:
    """Whether a record that shares only a link, a title or names with the arrival is the same."""
    keys = set(map(arrival.naming.key_of, [*_said_of(thing), arrival.sighting.fields])) - {None}
    return len(keys) < 2 and _TESTS[likeness](thing, arrival)


def _said_of(thing: Thing) -> list[Fields]:
    """The record takes in its sightings' values only at the end of a batch."""
    return [thing.fields, *(sighting.fields for sighting in thing.sightings.values())]


def _same_link(thing: Thing, arrival: Arrival) -> bool:
    """Lists shorten titles, and pages edit them."""
    sighting = arrival.sighting
    if thing.detailed and not sighting.listed and sighting.page not in thing.sightings:
        return False
    titles = (arrival.naming.title_of(fields) for fields in (thing.fields, sighting.fields))
    shorter, longer = sorted(((title or "").rstrip(". ") for title in titles), key=len)
    return shorter in longer


def _same_title(thing: Thing, arrival: Arrival) -> bool:
    """Without a link, an entry is a page's namesake, or an entry that moved within its list."""
    sighting, link_of = arrival.sighting, arrival.naming.link_of
    if not sighting.listed:
        return not thing.detailed and link_of(thing.fields) is None
    if link_of(sighting.fields) is not None:
        return False
    return thing.detailed or _nothing_conflicts(thing, arrival)


def _nothing_conflicts(thing: Thing, arrival: Arrival) -> bool:
    new, when = arrival.sighting.fields, arrival.naming.event_date
    if when and not all(_may_be_one_event(old, new, when) for old in _said_of(thing)):
        return False
    return all(
        agree([old[name]], [new[name]]) or name == when
        for old in _said_of(thing)
        for name in arrival.naming.cls.properties
        if is_filled(old.get(name))
        and is_filled(new.get(name))
        and name not in new.get("@precision", ())
    )


def _may_be_one_event(one: Fields, other: Fields, when: str) -> bool:
    """By the events' dates; where one has none, by the date of its report."""
    if one.get(when) and other.get(when):
        return covers(one[when], other[when]) or covers(other[when], one[when])
    first, second = (each.get(when) or each.get("@date") or "" for each in (one, other))
    try:
        return abs(date.fromisoformat(first[:10]) - date.fromisoformat(second[:10])) <= _NEWS_LIFE
    except ValueError:  # no date, or only a month or a year
        return covers(first, second) or covers(second, first)


def _one_says_less(thing: Thing, arrival: Arrival) -> bool:
    """Two halves are not joined: that could make up a fact that no sentence states."""
    old, new = (
        {name for name in arrival.naming.cls.properties if is_filled(fields.get(name))}
        for fields in (thing.fields, arrival.sighting.fields)
    )
    return (old <= new or new <= old) and _nothing_conflicts(thing, arrival)


_TESTS: dict[Likeness, Callable[[Thing, Arrival], bool]] = {
    Likeness.LINK: _same_link,
    Likeness.TITLE: _same_title,
    Likeness.NAMES: _nothing_conflicts,
    Likeness.FIRST_NAME: _one_says_less,
    Likeness.FEATURE: lambda thing, arrival: True,
}
