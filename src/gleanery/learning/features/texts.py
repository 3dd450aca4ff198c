"""Features of a cell's text alone."""

import re
from math import log1p

from gleanery.language.labels import is_known_label
from gleanery.learning.cells import CODE, TIME
from gleanery.wrappers.page import BARS, COLONS

_NUMBER = re.compile(r"[-+−(#]?\d[\d.,٬٫\s]*\)?")
_TIME, _CODE = re.compile(TIME), re.compile(CODE)
_DATE = re.compile(
    r"\d\d?([./-])\d\d?\1\d\d|\d{4}[./年-]\d|\d\d?\W{1,2}[^\W\d]{3,}\W{1,2}\d{4}|\d, \d{4}"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_CURRENCY = re.compile(r"[$€£¥₽₹₩₺₴円元]|\b(?:USD|EUR|GBP|CHF|руб|zł|kr|تومان|ریال)")
_ADDRESS = re.compile(r"(?:https?:)?//|www\.|/\w\S*$")
_COUNT = re.compile(r"\d[\d.,]*\s?[^\W\d]")
_DECIMALS = re.compile(r"\d[.,]\d\d?(?![\d.,])")
_POSTCODE = re.compile(
    r"\b\d{4,6}\s?[A-Z]{0,2},? [^\W\d]|[^\W\d],? \d{4,6}\b|\b[A-Z]\w\w?\w? \d[A-Z]\w\b"
)
_FILE = re.compile(r"(?i)\.(?:pdf|docx?|xlsx?|rtf|zip|csv|txt)\b")


def length(text: str) -> float:
    return log1p(len(text))


def word_count(text: str) -> float:
    return log1p(text.count(" ") + text.count("\n"))


def line_count(text: str) -> float:
    return log1p(text.count("\n"))


def digits(text: str) -> float:
    return sum(map(str.isdigit, text)) / len(text)


def letters(text: str) -> float:
    return sum(map(str.isalpha, text)) / len(text)


def capitals(text: str) -> float:
    return sum(map(str.isupper, text)) / len(text)


def capitalised_words(text: str) -> float:
    found = text.split() or [" "]
    return sum(word[0].isupper() for word in found) / len(found)


def starts_in_lower_case(text: str) -> float:
    return text[0].islower()


def starts_with_a_digit(text: str) -> float:
    return text[0].isdigit()


def starts_with_a_sign(text: str) -> float:
    return not text[0].isalnum()


def ends_with_a_colon(text: str) -> float:
    return text.endswith(COLONS)


def has_a_colon(text: str) -> float:
    return ": " in text[:50] or ":\n" in text[:50]


def ends_a_sentence(text: str) -> float:
    return text[-1] in ".!?。"


def ends_with_an_ellipsis(text: str) -> float:
    return text.endswith(("...", "…"))


def commas(text: str) -> float:
    return min(4, text.count(","))


def is_divided(text: str) -> float:
    return BARS.search(text) is not None or " - " in text or " – " in text


def has_brackets(text: str) -> float:
    return 2 if text[0] == "(" else "(" in text


def is_a_number(text: str) -> float:
    return _NUMBER.fullmatch(text) is not None


def like_a_time(text: str) -> float:
    return _covered(_TIME, text)


def like_a_date(text: str) -> float:
    return _covered(_DATE, text)


def like_a_year(text: str) -> float:
    return _covered(_YEAR, text)


def like_a_code(text: str) -> float:
    return _covered(_CODE, text)


def like_a_count(text: str) -> float:
    return len(text) < 30 and _COUNT.match(text) is not None


def like_a_web_address(text: str) -> float:
    return _ADDRESS.match(text) is not None


def has_a_fragment(text: str) -> float:
    return "#" in text[1:] and " " not in text


def has_a_query(text: str) -> float:
    return "?" in text and "=" in text


def has_decimals(text: str) -> float:
    return _DECIMALS.search(text) is not None


def has_a_postcode(text: str) -> float:
    return _POSTCODE.search(text) is not None


def names_a_file(text: str) -> float:
    return _FILE.search(text) is not None


def has_a_currency(text: str) -> float:
    return _CURRENCY.search(text) is not None


def has_a_percent_sign(text: str) -> float:
    return "%" in text


def is_some_label(text: str) -> float:
    """The text is a word that pages use to label values, in any language."""
    return is_known_label(text)


def _covered(pattern: re.Pattern[str], text: str) -> float:
    match = pattern.search(text)
    return len(match[0]) / len(text) if match else 0.0


FEATURES = (
    length,
    word_count,
    line_count,
    digits,
    letters,
    capitals,
    capitalised_words,
    starts_in_lower_case,
    starts_with_a_digit,
    starts_with_a_sign,
    ends_with_a_colon,
    has_a_colon,
    ends_a_sentence,
    ends_with_an_ellipsis,
    commas,
    is_divided,
    has_brackets,
    is_a_number,
    like_a_time,
    like_a_date,
    like_a_year,
    like_a_code,
    like_a_count,
    like_a_web_address,
    has_a_fragment,
    has_a_query,
    has_decimals,
    has_a_postcode,
    names_a_file,
    has_a_currency,
    has_a_percent_sign,
    is_some_label,
)
