"""The one way from a text to the values of a property's type in it."""

import re
from collections.abc import Callable
from functools import lru_cache

from gleanery.language.folding import INVISIBLE, fold_in_place, words
from gleanery.language.labels import equivalents
from gleanery.language.lemmas import stem
from gleanery.ontology.model import Property
from gleanery.values.addresses import read_address
from gleanery.values.conventions import settle
from gleanery.values.dates import read_dates
from gleanery.values.durations import read_durations
from gleanery.values.links import read_emails, read_images, read_urls
from gleanery.values.money import read_money
from gleanery.values.numbers import read_booleans, read_numbers
from gleanery.values.organizations import read_organization
from gleanery.values.people import read_person
from gleanery.values.phones import read_phones
from gleanery.values.places import read_place
from gleanery.values.quantities import read_quantities
from gleanery.values.reading import Context, Reading
from gleanery.values.texts import read_text

__all__ = ["recognise", "settle"]

_FROM_FOLDED: dict[str, Callable[[Property, str, str, Context], list[Reading]]] = {
    "integer": read_numbers,
    "number": read_numbers,
    "boolean": read_booleans,
    "money": read_money,
    "quantity": read_quantities,
    "duration": read_durations,
    "date": read_dates,
    "phone": read_phones,
}
_AS_WRITTEN: dict[str, Callable[[Property, str, Context], list[Reading]]] = {
    "url": read_urls,
    "image": read_images,
    "email": read_emails,
    "person": read_person,
    "organization": read_organization,
    "place": read_place,
    "address": read_address,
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
    if "  " in text or not text.isprintable() or "\u0640" in text:
        return _read_without_noise(prop, text, context, read)
    readings = read(prop, text, fold_in_place(text), context)
    if len(readings) > 1:
        _prefer_labelled(prop, readings, text)
    return readings


def _read_without_noise(
    prop: Property,
    text: str,
    context: Context,
    read: Callable[[Property, str, str, Context], list[Reading]],
) -> list[Reading]:
    """Read past direction marks and runs of white space, and give spans in the text as it was."""
    pieces: list[str] = []
    origins: list[int] = []
    position = 0
    for noise in _NOISE.finditer(text):
        is_space = noise[0][0].isspace()
        pieces += text[position : noise.start()], " " * is_space
        origins += range(position, noise.start() + is_space)
        position = noise.end()
    origins += range(position, len(text))
    clean = "".join(pieces) + text[position:]
    readings = read(prop, clean, fold_in_place(clean), context)
    if len(readings) > 1:
        _prefer_labelled(prop, readings, clean)
    for reading in readings:
        reading.start, reading.end = origins[reading.start], origins[reading.end - 1] + 1
    return readings


def _prefer_labelled(prop: Property, readings: list[Reading], text: str) -> None:
    """Pick by label from `Prep: 10 min Total: 30 min`, or from `4 servings, 200 calories`."""
    labels = _stemmed_labels(prop)
    edges = [0, *(edge for r in readings for edge in (r.start, r.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if any(map(str.isalpha, gaps[0])):
        beside = [_stemmed(gap[-_LABEL_REACH:]).endswith(labels) for gap in gaps[:-1]]
    else:
        beside = [_stemmed(gap[:_LABEL_REACH]).startswith(labels) for gap in gaps[1:]]
        for index in range(len(readings) - 2, -1, -1):  # `4-6 servings` labels both ends
            beside[index] |= beside[index + 1] and len(gaps[index + 1].strip()) <= 2
    if any(beside):
        for reading, is_labelled in zip(readings, beside, strict=True):
            reading.score *= 1 if is_labelled else _UNLABELLED


def _stemmed(text: str) -> str:
    return f" {' '.join(map(stem, words(text)))} "


@lru_cache(maxsize=256)
def _stemmed_labels(prop: Property) -> tuple[str, ...]:
    labels = (same for label in (prop.name, *prop.labels) for same in equivalents(label))
    return tuple({_stemmed(label) for label in labels if label})
