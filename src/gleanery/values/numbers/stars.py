"""A rating that is drawn as stars: `★★★½☆`."""

import re
from functools import lru_cache

from gleanery.language.labels import equivalents
from gleanery.ontology.model import Property, labels_of
from gleanery.values.numbers.amounts import plain
from gleanery.values.reading import Reading

_STARS = re.compile(
    "(?=[★⭐🌟✭✮☆✩])(?P<full>(?:[★⭐🌟✭✮]\ufe0f? ?)*)(?P<half>[½⯪⯨] ?)?(?P<empty>(?:[☆✩] ?)*)"
)
_MOST = 10


def has_stars(text: str) -> bool:
    return _STARS.search(text) is not None


def with_stars(prop: Property, numbers: list[Reading], folded: str) -> list[Reading]:
    """The numbers of a text, and the count of its filled stars.

    A figure that could be the rating is more exact than the stars beside it, which are then an
    icon or a frame that a style sheet fills. A figure in parentheses counts the reviews.
    """
    found = _STARS.search(folded)
    if not found:
        return numbers
    full = len(found["full"].replace(" ", "").replace("\ufe0f", ""))
    total = full + bool(found["half"]) + len(found["empty"].replace(" ", ""))
    value = plain(full + 0.5 * bool(found["half"]))
    start, end = found.start(), found.start() + len(found[0].rstrip())
    others = [number for number in numbers if not start <= number.start < end]
    is_alone = end - start == len(folded)
    is_icon = total == 1 and not (is_alone and full and _is_rating(prop))
    if is_icon or total > _MOST or (prop.type == "integer" and found["half"]):
        return others
    if any(_could_be_rating(number, value, total, folded) for number in others):
        return others
    stars = Reading(value, start, end, 0.95 if _is_rating(prop) else 0.5 if is_alone else 0.15)
    return sorted([*others, stars], key=lambda reading: reading.start)


def _could_be_rating(number: Reading, stars: float, total: int, folded: str) -> bool:
    if isinstance(number.value, float) or folded.startswith("/", number.end):
        return bool(number.value <= _MOST)
    is_count = folded[number.start - 1 : number.start] == "(" or any(map(str.isalpha, folded))
    return not is_count and stars == total >= number.value


@lru_cache(maxsize=256)
def _is_rating(prop: Property) -> bool:
    is_named = any("rating" in equivalents(label) for label in labels_of(prop))
    return is_named or (isinstance(prop.max, int | float) and prop.max <= _MOST)
