"""The collections in a reply that are no plain lists: objects keyed by id, and tables."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from gleanery.records import Value

# A number, date or time; a hash or UUID; a code with a serial number; an address; a random token.
_ID = re.compile(
    r"-?\d[\d.:/T Z+_-]*|(?=.*\d)[\da-fA-F-]{8,}|[A-Za-z]{1,12}[:_-]?\d{4,}|[A-Z]{1,5}-?\d{3,}"
    r"|\w+:\d+|https?://\S+|(?=.*\d\D+\d)(?=.*[A-Z]{2})[A-Za-z\d_-]{16,}"
)
_CODE = re.compile(r"[A-Za-z]{2,4}|[A-Z]{2,8}|[A-Z]{2,5}[/_-][A-Z]{2,5}")
_COLUMNS = re.compile(r"(?i)columns?|cols|fields|headers?|column_?(?:names|headers)")
_NAMING = ("name", "title", "label", "id")
_MOST = 0.8
_MANY_CODES = 5  # `min`, `max`, `avg` and `sum` are a record
_MANY = 3
_MANY_IN_A_RECORD = 6  # a picture comes in up to five named sizes
_WRAPPER_SIZE = 4  # `{"type": "literal", "value": "Oslo"}` is one value of a record


def ids_among(members: Mapping[str, Value], *, in_list: bool) -> Collection[str]:
    """The keys that name items and not properties. `in_list` says that it is part of an item."""
    ids = {key for key in members if len(key) < 500 and _ID.fullmatch(key)}
    if 2 * len(ids) > len(members):
        return members if len(set(map(type, members.values()))) == 1 else ids
    is_keyed = bool(members) and (_are_codes(members) or _are_alike(members, in_list))
    return members if is_keyed else ()


def _are_codes(members: Mapping[str, Value]) -> bool:
    """Whether the keys are of one length and the values of one kind: `{"AUD": 1.47, ...}`."""
    codes = [key for key in members if _CODE.fullmatch(key)]
    lengths = Counter(map(len, codes))
    if not codes or max(lengths.values()) < _MOST * len(members):
        return False
    kinds = {type(value) for value in members.values() if value is not None}
    is_upper = all(len(code) in (3, 6) and code.isupper() for code in codes)
    is_evident = is_upper and str not in kinds and "ID" not in members
    return len(kinds) == 1 and (is_evident or len(codes) >= _MANY_CODES)


def _are_alike(members: Mapping[str, Value], in_list: bool) -> bool:
    """Whether the values are objects of one shape, and are many or each repeat their key."""
    objects = [value for value in members.values() if isinstance(value, dict)]
    if len(objects) < len(members):
        return False
    counts = Counter(key for value in objects for key in value)
    shared = {key for key, count in counts.items() if count >= _MOST * len(objects)}
    if len(shared) < 2 or 2 * sum(counts[key] for key in shared) < counts.total():
        return False
    if "value" in shared and len(counts) <= _WRAPPER_SIZE and in_list:
        return False
    if all(_repeats(key, value) for key, value in members.items()):
        return True
    return len(objects) >= (_MANY_IN_A_RECORD if in_list else _MANY)


def _repeats(key: str, value: Mapping[str, Value]) -> bool:
    """Whether the object holds its own key as a value.

    The name of a type does not count, as in `"Schedule": {"__typename": "Schedule"}`.
    """
    return any(inner == key and "type" not in name.lower() for name, inner in value.items())


def with_named_rows(members: dict[str, Value]) -> dict[str, Value]:
    """The object with a table's rows as objects, where a list beside them names the columns.

    So `{"columns": ["a", "b"], "data": [[1, 2]]}` has `"data": [{"a": 1, "b": 2}]`.
    """
    headers = (value for key, value in members.items() if _COLUMNS.fullmatch(key))
    if not (names := next(filter(None, map(_column_names, headers)), None)):
        return members
    return {
        key: [dict(zip(names, row, strict=True)) for row in value]
        if isinstance(value, list) and all(type(r) is list and len(r) == len(names) for r in value)
        else value
        for key, value in members.items()
    }


def _column_names(columns: Value) -> list[str] | None:
    """The distinct names in a list of texts, or of objects that each have one; else None."""
    if not isinstance(columns, list):
        return None
    names = [
        next(filter(None, map(column.get, _NAMING)), None) if isinstance(column, dict) else column
        for column in columns
    ]
    is_sound = all(type(name) is str for name in names) and len(set(names)) == len(names)
    return [str(name) for name in names] if is_sound else None
