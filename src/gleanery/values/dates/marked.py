"""East Asian dates, which mark each part: `2024年4月3日`, `2024년 4월`, `令和6年4月3日`."""

import re

from gleanery.values.dates.calendars import day_of, full_year
from gleanery.values.dates.yearless import yearless_date
from gleanery.values.reading import Context, Reading

# The year before each era's first: Japan's reigns, with their initials, and Taiwan's republic.
_ERAS = {
    **dict.fromkeys(("令和", "r"), 2018),
    **dict.fromkeys(("平成", "h"), 1988),
    **dict.fromkeys(("昭和", "s"), 1925),
    **dict.fromkeys(("大正", "民國", "民国"), 1911),
    "明治": 1867,
}
_ERA = f"(?<![a-z])(?P<era>{'|'.join(_ERAS)})"
_MARKED = re.compile(
    rf"(?:(?:{_ERA} ?)?(?<!\d)(?P<year>\d{{1,4}}|元) ?[年년] ?|(?<!\d)(?=\d\d? ?[月월] ?\d))"
    r"(?:(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?)(?: ?[日일号號]|(?![\d:])))?)?"
)
_SHORT = re.compile(
    rf"(?<![\d./-])(?:{_ERA} ?)?(?P<year>\d{{1,3}})([./-])"
    r"(?P<month>\d\d?)\3(?P<day>\d\d?)(?![./]?\d)"
)
_HAS_MARK = re.compile("[年月년월]").search
_HAN = re.compile("[\u3040-\u9fff]")
_REPUBLIC_YEARS = range(90, 140)
_LONGEST_WITH_YEAR = 12


def marked_dates(folded: str, context: Context) -> list[Reading]:
    """Dates with marks for the year, the month and the day, or in digits under an era."""
    language = context.conventions.language
    matches: list[re.Match[str]] = []
    if not folded.isascii() and _HAS_MARK(folded):
        matches += _MARKED.finditer(folded)
    if language in ("ja", "zh") or (not folded.isascii() and _HAN.search(folded)):
        matches += (m for m in _SHORT.finditer(folded) if m["era"] or len(m["year"]) == 3)
    return [reading for match in matches if (reading := _date(match, folded, context))]


def _date(match: re.Match[str], folded: str, context: Context) -> Reading | None:
    month, day = int(match["month"] or 0), int(match["day"] or 0)
    if not match["year"]:
        return yearless_date(month, day, match.span(), 0.7, folded, context)
    year = _year(match)
    date = year and day_of(year, month or 1, day or 1)
    if not date:
        return None
    if month:
        return Reading(date.isoformat()[: 10 if day else 7], *match.span(), 1.0 if day else 0.8)
    span = match.start(), match.start() + len(match[0].rstrip())
    return Reading(str(year), *span, 0.3 if len(folded) <= _LONGEST_WITH_YEAR else 0.1)


def _year(match: re.Match[str]) -> int | None:
    """The Gregorian year of the match, or None if it is a number of years, as in `3年`."""
    written = match["year"]
    if match["era"] and len(written) < 4:
        return _ERAS[match["era"]] + (1 if written == "元" else int(written))
    if len(written) == 4 or (len(written) == 2 and match["day"]):
        return full_year(written)
    is_republican = len(written) == 3 and match["month"] and int(written) in _REPUBLIC_YEARS
    return _ERAS["民國"] + int(written) if is_republican else None
