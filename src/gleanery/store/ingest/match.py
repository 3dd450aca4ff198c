"""Finding the stored record that a page is talking about."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from gleanery.records import is_filled
from gleanery.store.ingest.corrections import Rereading
from gleanery.store.records import (
    Fields,
    Identity,
    IdentityRules,
    MatchBy,
    Sighting,
    Thing,
    address_of,
    agree,
    covers,
)

# Follow-ups and weeklies still tell of an event this long after the first report.
_NEWS_LIFE = timedelta(days=31)


@dataclass(slots=True)
class Arrival:
    """A sighting that has yet to be joined to its record."""

    sighting: Sighting
    identity: Identity
    rules: IdentityRules
    site: str
    is_fetched: bool = False
    """Whether its page was fetched from its address, and does not just claim it."""
    rereading: Rereading | None = None


def is_taken(thing: Thing, sighting: Sighting) -> bool:
    """Whether another entry of the same page has turned out to be this thing."""
    earlier = thing.sightings.get(sighting.page)
    return (
        earlier is not None
        and earlier.reading == sighting.reading
        and earlier.identity != sighting.identity
    )


def resembles(thing: Thing, arrival: Arrival, match_by: MatchBy) -> bool:
    """Whether a record that shares only a link, a key, a title or names with it is the same."""
    if match_by is MatchBy.LINK:
        return _same_link(thing, arrival)
    if match_by is MatchBy.FEATURE:
        return arrival.rereading is not None or not _keys_differ(thing, arrival)
    return not _keys_differ(thing, arrival) and _TESTS[match_by](thing, arrival)


def said_of(thing: Thing) -> list[Fields]:
    """The record's fields and each sighting's, as they are merged only at the end of a batch."""
    return [thing.fields, *(sighting.fields for sighting in thing.sightings.values())]


def link_of(rules: IdentityRules, sighting: Sighting) -> str | None:
    """Where an entry leads, or the address of a thing's own page."""
    if sighting.listed:
        return rules.link_of(sighting.fields)
    return sighting.state.url and address_of(sighting.state.url)


def links_of(rules: IdentityRules, thing: Thing) -> set[str]:
    """The addresses at which the thing is, or last was."""
    links = [link_of(rules, sighting) for sighting in thing.sightings.values()]
    if not any(links):
        url = thing.state.url if thing.detailed else None
        links = [rules.link_of(thing.fields), url and address_of(url)]
    return set(filter(None, links))


def conflicts(rules: IdentityRules, olds: Iterable[Fields], new: Fields) -> set[str]:
    """The properties that have different values, apart from the thing's link."""
    return {
        name
        for old in olds
        for name in rules.cls.properties
        if is_filled(old.get(name)) and is_filled(new.get(name))
        if name != rules.link and name not in new.get("@precision", ())
        if not agree([old[name]], [new[name]])
    }


def _keys_differ(thing: Thing, arrival: Arrival) -> bool:
    new = arrival.sighting.fields
    return any(arrival.rules.keys_agree(old, new) is False for old in said_of(thing))


def _peers(thing: Thing, sighting: Sighting) -> list[Sighting]:
    """The thing's sightings on the same kind of page: on lists, or on pages of its own."""
    return [other for other in thing.sightings.values() if other.listed == sighting.listed]


def _same_link(thing: Thing, arrival: Arrival) -> bool:
    """Whether a record with the same link is the same thing.

    It allows for lists that shorten titles, and for pages that edit a title or correct a key.
    """
    sighting = arrival.sighting
    is_elsewhere = sighting.page not in thing.sightings
    if thing.detailed and not sighting.listed and is_elsewhere and not arrival.is_fetched:
        return False
    titles = (arrival.rules.title_of(fields) for fields in (thing.fields, sighting.fields))
    shorter, longer = sorted(((title or "").rstrip(". ") for title in titles), key=len)
    if _keys_differ(thing, arrival) and sighting.listed and _peers(thing, sighting):
        return shorter == longer and not is_elsewhere  # sizes of one product can share its link
    return shorter in longer


def _same_key(thing: Thing, arrival: Arrival) -> bool:
    """Whether a record with the same key is the same thing.

    It is if their values do not conflict. A key that is only a name does not outweigh a different
    link.
    """
    rules, sighting = arrival.rules, arrival.sighting
    if not any(rules.keys_agree(old, sighting.fields) for old in said_of(thing)):
        return False  # it had this key once
    link, links = link_of(rules, sighting), links_of(rules, thing)
    peers, is_code = _peers(thing, sighting), rules.shares_code(said_of(thing), sighting.fields)
    if link in links:
        return True
    if link and links and not is_code:
        is_other_side = bool(thing.sightings) and not peers
        return is_other_side and not conflicts(rules, said_of(thing), sighting.fields)
    if not peers and (thing.sightings or is_code or thing.is_removed):
        return True  # it is seen from the other side, or it is back
    return not conflicts(rules, [peer.fields for peer in peers] or [thing.fields], sighting.fields)


def _same_title(thing: Thing, arrival: Arrival) -> bool:
    """Whether a record with the same title is the same thing, for entries without a link.

    Such an entry matches a thing's own page, or an entry that has moved within its list.
    """
    sighting, link_of = arrival.sighting, arrival.rules.link_of
    if not sighting.listed:
        return not thing.detailed and link_of(thing.fields) is None
    if link_of(sighting.fields) is not None:
        return False
    if thing.detailed and not _peers(thing, sighting):
        return True
    return thing.is_removed or _nothing_conflicts(thing, arrival)


def _nothing_conflicts(thing: Thing, arrival: Arrival) -> bool:
    peers = _peers(thing, arrival.sighting) if thing.detailed and arrival.sighting.listed else ()
    said = [peer.fields for peer in peers] or said_of(thing)
    new, when = arrival.sighting.fields, arrival.rules.event_date
    if when and not all(_may_be_one_event(old, new, when) for old in said):
        return False
    return conflicts(arrival.rules, said, new) <= {when}


def _may_be_one_event(one: Fields, other: Fields, when: str) -> bool:
    """Whether two facts' dates agree. For an undated event, the date of its report counts."""
    if one.get(when) and other.get(when):
        return covers(one[when], other[when]) or covers(other[when], one[when])
    first, second = (each.get(when) or each.get("@date") or "" for each in (one, other))
    try:
        return abs(date.fromisoformat(first[:10]) - date.fromisoformat(second[:10])) <= _NEWS_LIFE
    except ValueError:  # no date, or only a month or a year
        return covers(first, second) or covers(second, first)


def _one_says_less(thing: Thing, arrival: Arrival) -> bool:
    """Whether one fact has only a part of the other's values, and none that conflicts.

    Two facts that each lack something are not joined: that could make up one that no sentence
    states.
    """
    old, new = (
        {name for name in arrival.rules.cls.properties if is_filled(fields.get(name))}
        for fields in (thing.fields, arrival.sighting.fields)
    )
    return (old <= new or new <= old) and _nothing_conflicts(thing, arrival)


_TESTS: dict[MatchBy, Callable[[Thing, Arrival], bool]] = {
    MatchBy.KEY: _same_key,
    MatchBy.TITLE: _same_title,
    MatchBy.NAMES: _nothing_conflicts,
    MatchBy.FIRST_NAME: _one_says_less,
}
