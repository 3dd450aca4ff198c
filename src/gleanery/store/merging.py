"""One record from what several pages say of a thing, and what counts as a change in it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from gleanery.language.folding import fold_in_place
from gleanery.ontology import Class, Property
from gleanery.records import Value, is_filled
from gleanery.store.encoding import dump
from gleanery.store.identity import agree, covers
from gleanery.store.things import Fields, Sighting
from gleanery.values.reading import Context
from gleanery.values.relative_dates import relative_dates

_NOTES = ("@warnings", "@precision")
_LONGEST_ENTRY = 5000


def merge(cls: Class, seen: Sequence[Sighting], old: Fields, *, lasting: bool) -> Fields:
    """The record's fields, from its sightings in order of precedence and from what it held.

    A thing's own page overrules a list, and a list fills its gaps. With `lasting`, a value that
    no sighting gives any longer is kept.
    """
    merged: Fields = {}
    notes: dict[str, Fields] = {}
    for name, prop in cls.properties.items():
        giver = _giver(name, seen, old)
        warning = giver.get("@warnings", {}).get(name)
        failed = warning is not None and not is_filled(giver.get(name))
        if is_filled(old.get(name)) and (
            failed
            or (lasting and not is_filled(giver.get(name)))
            or _is_rougher(name, giver, old)
            or (cls.origin == "prose" and agree([giver.get(name)], [old[name]]))
            or (
                cls.origin == "prose" and prop.type == "date" and covers(giver.get(name), old[name])
            )
        ):
            giver = old
        merged[name] = giver.get(name, [] if prop.many else None)
        for kind in _NOTES:
            if name in giver.get(kind, ()):
                notes.setdefault(kind, {})[name] = giver[kind][name]
        if failed:
            notes.setdefault("@warnings", {})[name] = warning
    if "@status" in seen[0].fields:
        merged["@status"] = seen[0].fields["@status"]
    if dates := [each["@date"] for each in (old, *(s.fields for s in seen)) if "@date" in each]:
        merged["@date"] = min(dates)
    return merged | notes


def differences(cls: Class, old: Fields, new: Fields) -> dict[str, dict[str, Value]]:
    """The properties whose value has truly changed, as `changes` prints them."""
    return {
        name: {"from": old.get(name, [] if prop.many else None), "to": new.get(name)}
        for name, prop in cls.properties.items()
        if old.get(name) != new.get(name) and not _is_same(prop, old, new)
    }


def _giver(name: str, seen: Sequence[Sighting], old: Fields) -> Fields:
    """Among pages that disagree, one with news wins, or else the record keeps to its value."""
    rivals = [
        sighting
        for sighting in seen
        if is_filled(sighting.fields.get(name))
        # A page whose check failed still holds its place, lest a list's value take turns with it.
        or (name in sighting.fields.get("@warnings", ()) and is_filled(old.get(name)))
    ]
    if not rivals:
        return seen[0].fields
    rivals = [sighting for sighting in rivals if sighting.listed == rivals[0].listed]
    with_news = (sighting for sighting in rivals if name in sighting.news)
    as_before = (sighting for sighting in rivals if sighting.fields.get(name) == old.get(name))
    return (next(with_news, None) or next(as_before, rivals[0])).fields


def _is_same(prop: Property, old: Fields, new: Fields) -> bool:
    before, after = old.get(prop.name), new.get(prop.name)
    if not (is_filled(before) and is_filled(after)):
        return is_filled(before) == is_filled(after)
    if prop.many and isinstance(before, list) and isinstance(after, list):
        return sorted(map(dump, before)) == sorted(map(dump, after))
    if prop.type in ("text", "longtext") and isinstance(before, str) and isinstance(after, str):
        return _timeless(before) == _timeless(after)
    return _is_same_moment(prop.name, old, new)


def _is_rougher(name: str, new: Fields, old: Fields) -> bool:
    """Whether `new` has a relative date that says nothing more than the old one."""
    precision = _precision(name, new)
    return 0 < precision >= _precision(name, old) and _is_same_moment(name, old, new)


def _is_same_moment(name: str, old: Fields, new: Fields) -> bool:
    # Sites round "3 days ago" up, down or to the nearest, so the step counts on either side.
    slack = 2 * max(_precision(name, old), _precision(name, new))
    try:
        return slack > 0 and abs(_seconds(old[name]) - _seconds(new[name])) <= slack
    except (KeyError, TypeError, ValueError):
        return False


def _precision(name: str, fields: Fields) -> float:
    return float(fields.get("@precision", {}).get(name, 0))


def _seconds(date: str) -> float:
    moment = datetime.fromisoformat(date + "-01-01"[len(date) - 4 :] if len(date) < 10 else date)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _timeless(text: str) -> str:
    """A list entry's whole text holds its age, too, and that moves on by itself."""
    if len(text) > _LONGEST_ENTRY:
        return text
    for date in sorted(relative_dates(fold_in_place(text), Context()), key=lambda d: -d.start):
        text = text[: date.start] + text[date.end :]
    return text
