"""The built-in word classes, which patterns name as `{is:country}`."""

from collections.abc import Mapping
from functools import cache

from gleanery.language.lexicons.gazetteer import all_names
from gleanery.language.lexicons.names import is_everyday
from gleanery.language.tables import row, table

NAMES = ("country", "city", "company", "month", "position")

# Names this short are other words in another case (`US`, `May`), so they keep their capitals.
_SHORT = 3
# A town called Sale or Best is left out; Nice and Reading are well enough known.
_WELL_KNOWN = 200_000


@cache
def word_class(name: str) -> Mapping[str, str] | None:
    """Each spelling of a class's members, in any language, with the member's English name.

    A position stays in its own language. `Country Name` is `country`, as the XML format calls it.
    None for an unknown class.
    """
    name = name.lower().removesuffix(" name")
    if name == "month":
        return _months()
    if name == "position":
        return {each: each for positions in table("positions").values() for each in positions}
    if name == "company":
        return {each: key for key, others in table("companies").items() for each in (key, *others)}
    return _places(name) if name in NAMES else None


def _months() -> dict[str, str]:
    doubtful = row("date_words", "everyday words")
    return {
        name.title() if len(name) <= _SHORT or name in doubtful else name: names[0]
        for key, names in table("months").items()
        if not key.startswith("hijri")
        for name in names
    }


def _places(kind: str) -> dict[str, str]:
    members = {}
    for name, place in all_names(kind):
        if place.population < _WELL_KNOWN and name.isascii() and is_everyday(name):
            continue
        if len(name.replace(" ", "")) <= _SHORT:
            name = (
                name.upper() if kind == "country" and name != place.name.lower() else name.title()
            )
        members[name] = place.name
    return members
