"""Build `language/data/date_names.txt`: how every language of the Unicode CLDR writes dates.

pip install babel && python scripts/make_date_names.py
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from babel import Locale, localedata
from babel.core import get_cldr_version
from babel.dates import tokenize_pattern

from gleanery.language.folding import INVISIBLE, fold_in_place, squeeze
from gleanery.language.tables import DATA

HEADER = f"""\
# Built by scripts/make_date_names.py from the Unicode CLDR {get_cldr_version()}.
# The CLDR is under the Unicode License v3.
# Each entry holds the forms of one thing, parted by |, and - where there are none: the twelve
# months, the weekdays from Monday, am and pm, and an age in each unit from seconds to years.
# `joints` are the words that stand between the parts of a date in any language.
"""
UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
WIDTHS = ("wide", "abbreviated")
# What the CLDR gives where it has no name, and the months that are read by their number.
NO_NAME = re.compile(r"m?\d+[月월]?|[ivx]+|.|[ap]\.? ?m")
# Alphabets that no site prints dates in: Deseret, Shavian and the old Mongolian script.
UNUSED = re.compile("root|.*_(Dsrt|Shaw|Mong).*")


def tidy(name: str) -> str:
    return squeeze(fold_in_place(re.sub(f"[{INVISIBLE}]", "", name))).strip(" .,")


def patterns(locale: Locale) -> Iterator[list[tuple[str, object]]]:
    for length in ("full", "long", "medium"):
        yield tokenize_pattern(locale.date_formats[length].pattern)


def month_affixes(locale: Locale) -> set[tuple[str, str]]:
    """The letters that a date joins to its month's name: Hebrew's `ב`, Basque's `ren`."""
    found = {("", "")}
    for tokens in patterns(locale):
        shape = "".join(
            part if kind == "chars" else "#" if part[0] in "ML" else "0" for kind, part in tokens
        )
        found.update(re.findall(r"([^\s\d.,/#年月-]*)#([^\s\d.,/#年月-]*)", shape))
    return found


def months(locale: Locale, number: int) -> set[str]:
    forms = {
        name
        for context in ("format", "stand-alone")
        for width in WIDTHS
        if not NO_NAME.fullmatch(tidy(name := locale.months[context][width][number]))
    }
    return {tidy(f"{a}{name}{b}") for name in forms for a, b in month_affixes(locale)}


def joints(locale: Locale) -> Iterator[str]:
    for tokens in patterns(locale):
        for kind, part in tokens:
            if kind == "chars":
                yield from re.findall(r"[^\s\d.,/()'-]+", tidy(part.replace("#", "")))


def names(forms: list[str]) -> set[str]:
    return {name for form in forms if not NO_NAME.fullmatch(name := tidy(form))}


def ages(locale: Locale, unit: str) -> set[str]:
    fields = locale._data["date_fields"]
    forms = (fields.get(key, {}).get("past", {}).values() for key in (unit, f"{unit}-short"))
    found = {tidy(form).replace("{0}", "#") for plurals in forms for form in plurals}
    return {form for form in found if "#" in form and "-#" not in form and "," not in form}


def rows(locale: Locale) -> dict[str, list[set[str]]]:
    periods = locale.day_periods["format"]
    return {
        "months": [months(locale, number) for number in range(1, 13)],
        "weekdays": [names([locale.days["format"][w][day] for w in WIDTHS]) for day in range(7)],
        "halves": [names([periods[w].get(half, "am") for w in WIDTHS]) for half in ("am", "pm")],
        "ages": [ages(locale, unit) for unit in UNITS],
    }


def main() -> None:
    table: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    between: set[str] = set()
    for identifier in sorted(localedata.locale_identifiers()):
        if UNUSED.fullmatch(identifier):
            continue
        locale = Locale.parse(identifier)
        between.update(joints(locale))
        for kind, entries in rows(locale).items():
            for index, forms in enumerate(entries):
                table[f"{identifier.split('_')[0]} {kind}"][index] |= forms
    lines = [f"joints = {', '.join(sorted(between))}"]
    for key, entries in table.items():
        if any(entries.values()):
            written = ("|".join(sorted(forms)).replace(",", "") for forms in entries.values())
            lines.append(f"{key} = {', '.join(forms or '-' for forms in written)}")
    (DATA / "date_names.txt").write_text(HEADER + "\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
