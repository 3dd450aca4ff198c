"""Telling whether two values, or two addresses, are spellings of the same."""

import re

from gleanery.documents.tracking import without_tracking
from gleanery.language.folding import fold
from gleanery.records import Value, is_filled

# Punctuation between words is spelling; `C++`, `C#` and `1.5` against `15` are not.
_SPELLING = re.compile(r"(?:[\s_\-‐–—'’\"“”«»()\[\]!?:;/]|(?<!\d)[.,]|[.,](?!\d))+")
_SITE_ROOT = re.compile(r"(?i)^https?://(?:www\.)?")


def agree(one: Value, other: Value) -> bool:
    """Whether two values are spellings of the same."""
    return bool(one == other or spelled(one) == spelled(other))


def covers(period: Value, date: Value) -> bool:
    """Whether a date lies in a year, a month or a day."""
    return isinstance(period, str) and isinstance(date, str) and date.startswith(period)


def spelled(value: Value, depth: int = 0) -> str:
    """One text for all the spellings of a value, or of a list of values."""
    if isinstance(value, str):
        return _SPELLING.sub(" ", fold(value)).strip() or value
    if isinstance(value, dict):
        return "\2".join(f"{k}={spelled(v, 1)}" for k, v in sorted(value.items()) if is_filled(v))
    if isinstance(value, list):
        parts = [spelled(item, depth + 1) for item in value]
        # The outer list is one value for each property; an inner one is a `many` property's.
        return "\2".join(sorted(parts)) if depth and _is_flat(value) else "\1".join(parts)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _is_flat(values: list[Value]) -> bool:
    """Whether the list's order means nothing, which holds for all lists but coordinates."""
    return all(isinstance(value, str | dict) for value in values)


def address_of(url: str) -> str:
    """What all the spellings of an address have in common."""
    return without_tracking(_SITE_ROOT.sub("", url)).rstrip("/?&#")
