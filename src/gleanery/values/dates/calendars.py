"""From a year, a month and a day of any calendar to the Gregorian day."""

import re
from datetime import date, timedelta
from typing import Literal

Calendar = Literal["gregorian", "jalali", "hijri"]
"""`jalali` is the solar Hijri calendar, and `hijri` the lunar one."""

JALALI_YEARS = range(1200, 1500)
_BUDDHIST_LEAD = 543
_BUDDHIST_YEARS = range(2400, 2700)
# 2007 to 2056: with no Thai in sight, only these years are likelier Buddhist than a placeholder.
_RECENT_BUDDHIST_YEARS = range(2550, 2600)
_THAI_OR_LAO = re.compile("[\u0e01-\u0eff]")
# Two digits name a year up to 2039, else one in the 1900s: pages look back more than ahead.
_PIVOT = 40
# A date with no year is the latest such day, allowing for time zones and next week's events.
_DAYS_AHEAD = timedelta(days=7)
_YEARS_BEHIND = {"gregorian": 0, "jalali": 621, "hijri": 577}


def day_of(year: int, month: int, day: int, calendar: Calendar = "gregorian") -> date | None:
    """The Gregorian day; None if the calendar has no such day. Lunar days follow Umm al-Qura."""
    try:
        if calendar == "gregorian":
            return date(year, month, day)
        if calendar == "hijri":
            from hijridate import Hijri

            return date(*Hijri(year, month, day).to_gregorian().datetuple())
        from persiantools.jdatetime import JalaliDate

        converted: date = JalaliDate(year, month, day).to_gregorian()  # type: ignore[no-untyped-call]
    except (ValueError, OverflowError):
        return None
    return converted


def full_year(written: str, calendar: Calendar = "gregorian") -> int:
    year = int(written)
    if len(written) > 2:
        return year
    if calendar == "hijri":
        return 1400 + year
    return year + (1300 if calendar == "jalali" else 1900) + (100 if year < _PIVOT else 0)


def common_era(written: str, text: str, language: str | None) -> int:
    """The Gregorian year for a written one, which in Thailand and Laos is of the Buddhist era."""
    year = int(written)
    if year < _PIVOT or 100 <= year < _BUDDHIST_YEARS.start:
        return full_year(written)
    is_thai = language in ("th", "lo") or bool(_THAI_OR_LAO.search(text))
    if is_thai and year < 100:
        return 2500 + year - _BUDDHIST_LEAD
    is_buddhist = year in (_BUDDHIST_YEARS if is_thai else _RECENT_BUDDHIST_YEARS)
    return year - _BUDDHIST_LEAD if is_buddhist else full_year(written)


def latest_day(
    month: int, day: int, today: date, calendar: Calendar = "gregorian", weekday: int | None = None
) -> date | None:
    """The day that a month and a day with no year mean.

    A weekday picks the nearest year that has the day on it, which may be ahead.
    """
    next_year = today.year + 1 - _YEARS_BEHIND[calendar]
    latest = None
    for year in range(next_year, next_year - 9, -1):  # leap days are at most eight years apart
        found = day_of(year, month, day, calendar)
        if found and found.weekday() == weekday and (found - today).days < 366:
            return found
        if found and not latest and found <= today + _DAYS_AHEAD:
            latest = found
        if latest and weekday is None:
            break
    return latest
