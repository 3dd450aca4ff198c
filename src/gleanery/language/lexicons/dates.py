"""The names of months, weekdays and lengths of time in every language of the Unicode CLDR."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from gleanery.language.tables import table

Kind = Literal["months", "weekdays", "halves", "ages"]

# The other tables have these in depth, so their pages are spared the look-up.
_IN_DEPTH = (None, "en", "ru", "fa")


@cache
def date_names(language: str | None, kind: Kind) -> Mapping[str, int]:
    """Each folded name with its place from 0: January, Monday, `am`, or an age in seconds."""
    entries = () if language in _IN_DEPTH else table("date_names").get(f"{language} {kind}", ())
    return {
        name: place
        for place, forms in enumerate(entries)
        for name in forms.split("|")
        if name != "-"
    }


@cache
def months_of_any_language() -> Mapping[str, int]:
    """The names that mean one month in every language that has them, with its place from 0."""
    places: dict[str, int] = {}
    for key, entries in table("date_names").items():
        if key.endswith(" months"):
            for place, forms in enumerate(entries):
                for name in forms.split("|"):
                    places[name] = place if places.get(name, place) == place else -1
    return {name: place for name, place in places.items() if place >= 0 and name != "-"}


def joints() -> tuple[str, ...]:
    """The words that stand between a date's parts in some language: `de`, `gada`, `年`."""
    return table("date_names")["joints"]
