"""Whether a value is of the sort that a property's name asks for; see `language.labels.kind_of`."""

import re
from collections.abc import Callable

from gleanery.records import Value

_TIME = re.compile(r"\d\d?[:h.]\d\d(?::\d\d)?(?: ?[^\W\d]{1,6}\.?(?:m\.)?)?", re.IGNORECASE)
_MEASURE = re.compile(r"\d[\d.,]*\s?[^\W\d]{1,12}")
_FILE = re.compile(r"(?i)\.(?:pdf|docx?|xlsx?|rtf|zip|txt)\b|download|attachment|file|doc")


def fit_to_kind(kind: str | None, value: Value, text: str) -> float:
    """1 if the value is of the kind, -1 if it is not, and 0 if the kind cannot tell."""
    if type(value) in (int, float):
        test = _OF_NUMBERS.get(kind or "")
        return 0.0 if test is None else 1.0 if test(value, text) else -1.0
    check = _OF_TEXTS.get(kind or "") if isinstance(value, str) else None
    return 0.0 if check is None else 1.0 if check(text) else -1.0


def _is_code(text: str) -> bool:
    is_short = 2 <= len(text) <= 40 and text.count(" ") < 4 and not _TIME.fullmatch(text)
    return is_short and (sum(map(str.isdigit, text)) > 0.25 * len(text) or _is_symbol(text))


def _is_symbol(text: str) -> bool:
    return text.isupper() and " " not in text and len(text) < 12


def _is_category(text: str) -> bool:
    return len(text) <= 40 and text.count(" ") < 4 and not any(map(str.isdigit, text))


def _is_name(text: str) -> bool:
    is_short = 2 <= len(text) <= 70 and text.count(" ") < 8
    return is_short and not text[0].islower() and sum(map(str.isalpha, text)) > 0.6 * len(text)


_OF_TEXTS: dict[str, Callable[[str], object]] = {
    "code": _is_code,
    "category": _is_category,
    **dict.fromkeys(("name", "person", "organization", "place"), _is_name),
    "time": _TIME.fullmatch,
    "measure": _MEASURE.fullmatch,
    "prose": lambda text: len(text) > 25,
    "document": _FILE.search,
    "website": lambda text: text.count("/") < 4 and text.startswith(("http", "www")),
}
_OF_NUMBERS: dict[str, Callable[[float, str], bool]] = {
    "rank": lambda number, text: 0 < number < 1000,
    "few": lambda number, text: 0 <= number < 100,
    "many": lambda number, text: number > 20 and not (1900 < number < 2100 and len(text) == 4),
    "year": lambda number, text: 1000 < number < 2100 and len(text) == 4,
    "share": lambda number, text: abs(number) <= 100,
    "rating": lambda number, text: 0 <= number <= 10,
    "change": lambda number, text: text[:1] in "+-−" or not number,
}
