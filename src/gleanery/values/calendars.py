"""From a year, a month and a day, Gregorian or Jalali, to ISO 8601."""

from datetime import date, timedelta

JALALI_YEARS = range(1200, 1500)
# Two digits name a year up to 2039, else one in the 1900s: pages look back more than ahead.
_PIVOT = 40
# A date with no year is the latest such day, allowing for time zones and next week's events.
_DAYS_AHEAD = timedelta(days=7)


def day_of(year: int, month: int, day: int, *, jalali: bool = False) -> date | None:
    """The Gregorian day; None if the calendar has no such day."""
    try:
        if not jalali:
            return date(year, month, day)
        from persiantools.jdatetime import JalaliDate

        converted: date = JalaliDate(year, month, day).to_gregorian()  # type: ignore[no-untyped-call]
    except ValueError:
        return None
    return converted


def full_year(written: str, *, jalali: bool = False) -> int:
    year = int(written)
    if len(written) > 2:
        return year
    return year + (1300 if jalali else 1900) + (100 if year < _PIVOT else 0)


def latest_day(month: int, day: int, today: date, *, jalali: bool = False) -> date | None:
    """The day that a month and a day with no year mean."""
    next_year = today.year + 1 - (621 if jalali else 0)
    for year in range(next_year, next_year - 9, -1):  # leap days are at most eight years apart
        found = day_of(year, month, day, jalali=jalali)
        if found and found <= today + _DAYS_AHEAD:
            return found
    return None
