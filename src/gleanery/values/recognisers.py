"""The one way from a text to the values of a property's type in it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from gleanery.language.folding import INVISIBLE, fold_in_place, words
from gleanery.language.labels import equivalents
from gleanery.language.morphology import stem
from gleanery.ontology.model import Property
from gleanery.values.conventions import settle
from gleanery.values.dates import read_dates, read_durations, read_times
from gleanery.values.identifiers import read_emails, read_gtins, read_images, read_phones, read_urls
from gleanery.values.names import read_organization, read_person
from gleanery.values.numbers import (
    is_rate_label,
    read_booleans,
    read_money,
    read_numbers,
    read_quantities,
)
from gleanery.values.places import read_address, read_geometries, read_place
from gleanery.values.ranges import at_range_end
from gleanery.values.reading import Context, Reading
from gleanery.values.texts import read_text

__all__ = ["recognise", "recogniser_of", "settle"]

_FROM_FOLDED: dict[str, Callable[[Property, str, str, Context], list[Reading]]] = {
    "integer": read_numbers,
    "number": read_numbers,
    "boolean": read_booleans,
    "money": read_money,
    "quantity": read_quantities,
    "duration": read_durations,
    "date": read_dates,
    "time": read_times,
    "phone": read_phones,
    "gtin": read_gtins,
}
_AS_WRITTEN: dict[str, Callable[[Property, str, Context], list[Reading]]] = {
    "url": read_urls,
    "image": read_images,
    "email": read_emails,
    "person": read_person,
    "organization": read_organization,
    "place": read_place,
    "address": read_address,
    "geometry": read_geometries,
}
_NOISE = re.compile(rf"[{INVISIBLE}]+|\s[\s{INVISIBLE}]+|[\t\n\r]")
# Among several values, those that the property's label does not stand beside keep this much.
_UNLABELLED = 0.8
_LABEL_REACH = 40


def recognise(prop: Property, text: str, context: Context) -> list[Reading]:
    """Every value of the property's type in the text, in text order and in the property's unit.

    The best one for a single-valued property is the first with the highest score. Types that any
    text can be give one reading, whose score is 0 if the text looks like nothing.
    """
    read = _FROM_FOLDED.get(prop.type)
    if read is None:
        return _AS_WRITTEN.get(prop.type, read_text)(prop, text, context)
    origins = None
    if "  " in text or not text.isprintable() or "\u0640" in text:
        text, origins = _without_noise(text)
    folded = fold_in_place(text)
    readings = read(prop, text, folded, context)
    if len(readings) > 1:
        _prefer_labelled(prop, readings, text)
    if prop.range_end:
        readings = at_range_end(prop, readings, folded)
    if origins:
        for reading in readings:
            reading.start, reading.end = origins[reading.start], origins[reading.end - 1] + 1
    return readings


def recogniser_of(prop: Property) -> Callable[[str, Context], list[Reading]]:
    """`recognise` for one property."""
    is_folded = prop.type in _FROM_FOLDED
    return partial(recognise if is_folded else _AS_WRITTEN.get(prop.type, read_text), prop)


def _without_noise(text: str) -> tuple[str, list[int]]:
    """The text without direction marks and runs of white space, and where each character was."""
    pieces: list[str] = []
    origins: list[int] = []
    position = 0
    for noise in _NOISE.finditer(text):
        is_space = noise[0][0].isspace()
        pieces += text[position : noise.start()], " " * is_space
        origins += range(position, noise.start() + is_space)
        position = noise.end()
    origins += range(position, len(text))
    return "".join(pieces) + text[position:], origins


def _prefer_labelled(prop: Property, readings: list[Reading], text: str) -> None:
    """Pick by label from `Prep: 10 min Total: 30 min`, or from `4 servings, 200 calories`."""
    labels = _stemmed_labels(prop)
    edges = [0, *(edge for r in readings for edge in (r.start, r.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    has_words = [any(map(str.isalpha, gap)) for gap in gaps]
    labels_lead = has_words[0] or not has_words[-1]
    beside = [False] * len(readings)
    is_labelled = False  # one label serves a run of values, as in `4-6 servings`
    for index in range(len(readings)) if labels_lead else reversed(range(len(readings))):
        if labels_lead and has_words[index]:
            before = gaps[index][-_LABEL_REACH:]
            is_labelled = _stemmed(before).endswith(labels) and not (index and before[-1] == "(")
            is_labelled &= not (prop.is_price and is_rate_label(prop, before))
        elif not labels_lead and has_words[index + 1]:
            is_labelled = _stemmed(gaps[index + 1][:_LABEL_REACH]).startswith(labels)
        beside[index] = is_labelled
    if any(beside):
        for reading, is_labelled in zip(readings, beside, strict=True):
            reading.score *= 1 if is_labelled else _UNLABELLED


def _stemmed(text: str) -> str:
    return f" {' '.join(map(stem, words(text)))} "


@lru_cache(maxsize=256)
def _stemmed_labels(prop: Property) -> tuple[str, ...]:
    labels = (same for label in (prop.name, *prop.labels) for same in equivalents(label))
    return tuple({_stemmed(label) for label in labels if label})
