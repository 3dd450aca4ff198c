"""What counts as a change in a record's values."""

from datetime import UTC, datetime

from gleanery.documents.tracking import without_tracking
from gleanery.language.folding import fold_in_place
from gleanery.ontology import Property
from gleanery.records import Value, is_filled
from gleanery.store.db import dump
from gleanery.store.records.identity import IdentityRules
from gleanery.store.records.model import Fields
from gleanery.values.dates import relative_dates
from gleanery.values.reading import Context

Differences = dict[str, dict[str, Value]]
"""The old and the new value of each property, as `from` and `to`."""

_LONGEST_ENTRY = 5000


def differences_between(rules: IdentityRules, old: Fields, new: Fields) -> Differences:
    """The properties whose value has truly changed, as `changes` prints them."""
    return {
        name: {"from": old.get(name, [] if prop.many else None), "to": new.get(name)}
        for name, prop in rules.cls.properties.items()
        if old.get(name) != new.get(name) and not _is_same(rules, prop, old, new)
    }


def _is_same(rules: IdentityRules, prop: Property, old: Fields, new: Fields) -> bool:
    before, after = old.get(prop.name), new.get(prop.name)
    if not (is_filled(before) and is_filled(after)):
        return is_filled(before) == is_filled(after)
    if prop.many and isinstance(before, list) and isinstance(after, list):
        return _in_any_order(prop, before) == _in_any_order(prop, after)
    if isinstance(before, str) and isinstance(after, str):
        if prop.name == rules.link and rules.is_templated:
            # It leads to the same thing, so whatever moved in its query was a rank or a referrer.
            return _untracked(before).partition("?")[0] == _untracked(after).partition("?")[0]
        if prop.type in ("url", "image"):
            return _untracked(before) == _untracked(after)
        if prop.type in ("text", "longtext"):
            return _timeless(before) == _timeless(after)
    return _is_same_moment(prop.name, old, new)


def _in_any_order(prop: Property, values: list[Value]) -> list[str]:
    return sorted(dump(_untracked(v) if prop.type in ("url", "image") else v) for v in values)


def _untracked(link: Value) -> str:
    return without_tracking(str(link))


def is_rougher(name: str, new: Fields, old: Fields) -> bool:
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
    """The text without relative dates such as "3 days ago", which change by themselves."""
    if len(text) > _LONGEST_ENTRY:
        return text
    for date in sorted(relative_dates(fold_in_place(text), Context()), key=lambda d: -d.start):
        text = text[: date.start] + text[date.end :]
    return text
