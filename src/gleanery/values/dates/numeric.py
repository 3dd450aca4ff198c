"""Dates in digits alone: `2024-04-03`, `03/04/24`, `۱۴۰۳/۰۱/۱۵`, a year, a Unix time."""

import re
from datetime import UTC, datetime, timedelta

from gleanery.values.dates.calendars import JALALI_YEARS, Calendar, common_era, day_of, full_year
from gleanery.values.reading import Conventions, Reading

_DATE = re.compile(
    r"(?<![\d.])(?<!\d[-/])(?:([12]\d{3})([-/.]) ?(\d\d?)\2 ?(\d\d?)"
    r"|(\d\d?) ?([-/.]) ?(\d\d?) ?\6 ?([12]\d{3}|\d\d))(?!\d|[./]\d)"
)
_NUMERALS = "I II III IV V VI VII VIII IX X XI XII".split()
_ROMAN = re.compile(
    rf"(?<![\w.])(\d\d?)(?:[./-] ?| )({'|'.join(_NUMERALS)})(?:[./-] ?| )((?:1[6-9]|20)\d\d)(?!\d)"
)
_TWO_NUMBERS = re.compile(r"[-/.] ?\d")  # in every `_DATE`, and far quicker to look for
_PARTIAL = re.compile(
    r"(?P<unix>1\d{9})(?:\d{3})?"
    r"|(?P<year>(?:19|20)\d\d)(?:[-/.](?P<month>0[1-9]|1[0-2]|(?<=/)[1-9])(?:-00)?|(?P<packed>[01]\d[0-3]\d))"
    r"|(?P<month_first>0?[1-9]|1[0-2])[-/.](?P<year_last>(?:19|20)\d\d)"
)
# Seconds, or their thousandths or millionths, from 1973 to 2096 and as far before 1970.
_UNIX = re.compile(r"(-?(?:[1-3]\d{9}|[1-9]\d{8}))(?:\d{3}|\d{6})?(?:\.\d+)?")
_DOT_NET = re.compile(r"/date\((-?\d{1,13})(?:[+-]\d{4})?\)/")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR = re.compile(r"(?<![\w.,/:$€£#-])(1[2-9]\d\d|2[05]\d\d)(?![\d%]|[.,/:-]\d|[^\W\dг])")
_PERSIAN = re.compile("[\u0600-\u06ff]")
# A year is taken for a date only with little else around it: `Published in 2019`.
_LONGEST_WITH_YEAR = 40
_LUNAR_YEARS = 1420  # 1999 in the lunar Hijri calendar, and 2041 in the solar one
_LUNAR_MARK = re.compile(r" ?(?:ه(?:\.? ?ق)?(?!\.? ?ش)|ق|قمری|ah)(?!\w)")
_YEAR_FIRST = ("ja", "ko", "zh")


def numeric_dates(text: str, folded: str, conventions: Conventions) -> list[Reading]:
    """Dates that give a year, a month and a day."""
    if not _TWO_NUMBERS.search(folded):
        return []
    found = (_full_date(match, text, conventions) for match in _DATE.finditer(folded))
    return [reading for reading in found if reading]


def roman_dates(text: str) -> list[Reading]:
    """Dates whose month is a Roman numeral, as in much of central Europe: `3 IV 2024`."""
    readings = []
    for match in _ROMAN.finditer(text):
        if day := day_of(int(match[3]), _NUMERALS.index(match[2]) + 1, int(match[1])):
            readings.append(Reading(day.isoformat(), *match.span(), 0.9))
    return readings


def day_order(folded: str) -> str | None:
    """`dmy` or `mdy`, if a date in the text can be read in only one of them."""
    for match in _DATE.finditer(folded):
        if match[5] and (match[6] != "." or len(match[8]) == 4):
            first, second = int(match[5]), int(match[7])
            if 0 < min(first, second) <= 12 < max(first, second) <= 31:
                return "dmy" if first > 12 else "mdy"
    return None


def partial_dates(text: str, folded: str, conventions: Conventions) -> list[Reading]:
    """The readings that count only if there is no better date: a month, a year, a Unix time."""
    if len(folded) > _LONGEST_WITH_YEAR:
        return []
    if match := _PARTIAL.fullmatch(folded):
        return _partial_date(match)
    readings = []
    for match in _YEAR.finditer(folded):
        year, score = int(match[0]), 0.3 if len(folded) <= len("2019 год") else 0.1
        if year in JALALI_YEARS and _is_persian(text, conventions):
            warning = f"the Jalali year {year} runs from March {year + 621} to March {year + 622}"
            readings.append(Reading(str(year + 621), *match.span(), score, warning))
        elif year >= JALALI_YEARS.stop and (year < 2100 or conventions.language == "th"):
            readings.append(Reading(str(common_era(match[0], text, "th")), *match.span(), score))
    return readings


def unix_time(folded: str) -> Reading | None:
    """The moment that a reply's number stands for. Outside 2001 to 2033 it is more often an id."""
    if match := _DOT_NET.fullmatch(folded):
        seconds, score = int(match[1]) // 1000, 1.0
    elif match := _UNIX.fullmatch(folded):
        seconds = int(match[1])
        score = 0.7 if 10**9 <= seconds < 2 * 10**9 else 0.1
    else:
        return None
    return Reading((_EPOCH + timedelta(seconds=seconds)).isoformat(), *match.span(), score)


def _is_persian(text: str, conventions: Conventions) -> bool:
    language = conventions.language
    return language in ("fa", "ps") or (language != "ar" and bool(_PERSIAN.search(text)))


def _full_date(match: re.Match[str], text: str, conventions: Conventions) -> Reading | None:
    warning, score, language = None, 1.0, conventions.language
    if match[1]:
        year, month, day = common_era(match[1], text, language), int(match[3]), int(match[4])
    elif _is_short_jalali(match) and _is_persian(text, conventions):
        year, month, day = full_year(match[5], "jalali"), int(match[7]), int(match[8])
        score = 0.8
        if int(match[5]) <= 31:
            warning = f"{match[0]!r} is ambiguous; read as a day of the Jalali year {year}"
    else:
        year = common_era(match[8], text, language)
        day, month, warning = day_and_month(int(match[5]), int(match[7]), match[0], conventions)
        if len(match[8]) == 2:  # `1.2.10` is more often a version
            score = 0.9 if match[6] == "/" or len(match[0]) == len("01.02.10") else 0.4
            if language in _YEAR_FIRST and len(match[5]) == 2 and int(match[7]) <= 12:
                year, month, day, warning = full_year(match[5]), int(match[7]), int(match[8]), None
    calendar = _calendar(year, match, text, conventions)
    if (
        calendar == "hijri"
        and language != "ar"
        and not _LUNAR_MARK.match(match.string, match.end())
    ):
        warning = f"{year} is read as a lunar Hijri year; as a Jalali one it is decades ahead"
    found = day_of(year, month, day, calendar)
    return Reading(found.isoformat(), *match.span(), score, warning) if found else None


def _calendar(year: int, match: re.Match[str], text: str, conventions: Conventions) -> Calendar:
    """The calendar that a date in digits is in.

    The page's language counts, since `1453-05-29` on an English page is history and not Jalali.
    """
    if year not in JALALI_YEARS:
        return "gregorian"
    if _LUNAR_MARK.match(match.string, match.end()) or conventions.language == "ar":
        return "hijri"
    if match[2] == "/" or _is_persian(text, conventions):
        return "hijri" if year >= _LUNAR_YEARS else "jalali"
    return "gregorian"


def _is_short_jalali(match: re.Match[str]) -> bool:
    """Whether a date of two-digit parts can be Jalali.

    `98/05/12` and `03/01/15` can; `25/12/20` would be decades ahead.
    """
    return len(match[8]) == 2 and match[6] == "/" and not 12 < int(match[5]) <= 31


def day_and_month(
    first: int, second: int, written: str, conventions: Conventions
) -> tuple[int, int, str | None]:
    """The day and the month that a date's first two numbers are, and any doubt."""
    if first > 12 or first == second:
        return first, second, None
    if second > 12 or conventions.date_order == "mdy":
        return second, first, None
    if conventions.date_order or "." in written or conventions.language not in (None, "en"):
        return first, second, None
    return second, first, f"{written!r} is ambiguous; read with the month first"


def _partial_date(match: re.Match[str]) -> list[Reading]:
    if match["unix"]:
        moment = datetime.fromtimestamp(int(match["unix"]), UTC)
        return [Reading(moment.isoformat(), *match.span(), 0.2)]
    if packed := match["packed"]:
        found = day_of(int(match["year"]), int(packed[:2]), int(packed[2:]))
        return [Reading(found.isoformat(), *match.span(), 0.4)] if found else []
    year, month = match["year"] or match["year_last"], match["month"] or match["month_first"]
    return [Reading(f"{year}-{int(month):02}", *match.span(), 0.6)]
