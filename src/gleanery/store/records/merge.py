"""One record from what several pages say of a thing.

Beside its values, a record's fields can have these notes:

    @status      how a fact is stated
    @date        when a fact was first reported
    @warnings    why a value is in doubt, by property
    @precision   the seconds in the unit of a relative date, by property
    @stale       when a value that no page now vouches for was last seen, by property
    @alike       the properties that a list has shown just as the record of an own page had them
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gleanery.ontology import Class, Property
from gleanery.records import is_filled
from gleanery.store.records.differences import is_rougher
from gleanery.store.records.equality import agree, covers
from gleanery.store.records.model import Fields, Sighting

STALE = "@stale"
_ALIKE = "@alike"
_NOTES = ("@warnings", "@precision")


class PreviousState(NamedTuple):
    """What the record was before its sightings are merged again."""

    fields: Fields
    detailed: bool
    """Whether a page of its own has ever been read."""
    last_seen: float


class _Provider(NamedTuple):
    """Where a property's value comes from, and since when it is stale."""

    fields: Fields
    """The fields of the sighting, or of the record, that gives the value."""
    stale_since: float | None = None


def merge_sightings(cls: Class, seen: Sequence[Sighting], past: PreviousState) -> Fields:
    """The record's fields, from its sightings in order of precedence and from what it held.

    A thing's own page overrules a list, and a list fills its gaps. A page that has failed since
    it was read changes no value, and one that only it gives is marked as stale.
    """
    old, merged = past.fields, {}
    notes: dict[str, Fields] = {}
    for name, prop in cls.properties.items():
        giver, stale_since = _provider_of(name, seen, past)
        warning = giver.get("@warnings", {}).get(name)
        failed = warning is not None and not is_filled(giver.get(name))
        if is_filled(old.get(name)) and (
            failed
            or is_rougher(name, giver, old)
            or (cls.origin == "prose" and _adds_nothing(prop, giver, old))
        ):
            giver = old
        merged[name] = giver.get(name, [] if prop.many else None)
        for kind in _NOTES:
            if name in giver.get(kind, ()):
                notes.setdefault(kind, {})[name] = giver[kind][name]
        if failed:
            notes.setdefault("@warnings", {})[name] = warning
        if stale_since is not None and is_filled(merged[name]):
            notes.setdefault(STALE, {})[name] = old.get(STALE, {}).get(name, stale_since)
    if status := (seen[0].fields if seen else old).get("@status"):
        merged["@status"] = status
    if dates := [each["@date"] for each in (old, *(s.fields for s in seen)) if "@date" in each]:
        merged["@date"] = min(dates)
    if past.detailed and (alike := _alike(merged, seen, old)):
        merged[_ALIKE] = alike
    return merged | notes


def without_stale(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name != STALE}


def _adds_nothing(prop: Property, new: Fields, old: Fields) -> bool:
    """Whether a new sentence leaves the value out, respells it, or gives a rougher date."""
    said, known = new.get(prop.name), old[prop.name]
    return (
        not is_filled(said)
        or agree([said], [known])
        or (prop.type == "date" and covers(said, known))
    )


def _alike(merged: Fields, seen: Sequence[Sighting], old: Fields) -> list[str]:
    lists = [sighting.fields for sighting in seen if sighting.listed]
    return [
        name
        for name, value in merged.items()
        if name in old.get(_ALIKE, ())
        or (is_filled(value) and any(fields.get(name) == value for fields in lists))
    ]


def _provider_of(name: str, seen: Sequence[Sighting], past: PreviousState) -> _Provider:
    """The source of the property's value: own pages, then lists, then what the record held."""
    old = past.fields
    is_held = is_filled(old.get(name))
    providers = [
        sighting
        for sighting in seen
        if is_filled(sighting.fields.get(name))
        # A page whose check failed still holds its place, lest a list's value take turns with it.
        or (is_held and name in sighting.fields.get("@warnings", ()))
    ]
    if not providers:
        if is_held and _outlasts(name, seen, past):
            return _Provider(old, past.last_seen)
        return _Provider(seen[0].fields if seen else {})
    leader, fresh = providers[0], [sighting for sighting in providers if not sighting.state.stale]
    if is_held and past.detailed and (seen[0].listed or not leader.listed):
        # Its own page is gone or failing, or else it leads and the lists do not count.
        since = 0 if leader.listed else leader.seen
        fresh = [s for s in fresh if not s.listed or _stands_in(name, s, old, since)]
    if fresh:
        return _Provider(
            _latest(name, (s for s in fresh if s.listed == fresh[0].listed), old).fields
        )
    since = leader.seen if leader.state.stale else past.last_seen
    return _Provider(old if is_held else leader.fields, since or past.last_seen)


def _stands_in(name: str, entry: Sighting, old: Fields, since: float) -> bool:
    """Whether a list's value may replace that of the thing's own page, which is unavailable.

    `since` is when that page was last read, or 0 if it is gone. Lists shorten titles, leave out tax
    and lag behind. So a list that differs counts only if it used to agree and has changed since, or
    if it changes when the page is gone.
    """
    if entry.fields.get(name) == old[name]:
        return True
    if name in old.get(_ALIKE, ()):
        return entry.run > since
    return not since and name in entry.news and not entry.is_first


def _outlasts(name: str, seen: Sequence[Sighting], past: PreviousState) -> bool:
    """Whether a value that no page gives is kept, as the kind of page that gave it was not read."""
    fresh = [sighting for sighting in seen if not sighting.state.stale]
    if not fresh:
        return True
    is_alike = name in past.fields.get(_ALIKE, ())
    if any(name in s.news and not s.is_first and (is_alike or not s.listed) for s in fresh):
        return False
    if past.detailed and fresh[0].listed:
        return True
    return is_alike and not any(sighting.listed for sighting in fresh)


def _latest(name: str, sightings: Iterable[Sighting], old: Fields) -> Sighting:
    """The sighting that wins among pages that disagree.

    It is the last fetched if its value is new, and otherwise one that has the record's value.
    """
    rivals = list(sightings)
    last = max(sighting.seen for sighting in rivals)
    with_news = (s for s in rivals if name in s.news and s.seen >= last)
    as_before = (s for s in rivals if s.fields.get(name) == old.get(name))
    return next(with_news, None) or next(as_before, rivals[0])
