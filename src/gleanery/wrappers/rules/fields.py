"""From the texts at a field's place to its values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import TypeAlias

from gleanery.ontology import Property
from gleanery.values import Context, Conventions, FormReader, PropertyReader, Reading
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import has_content

_OWN_SCALE = re.compile(r"\d ?(?![A-Z]{3}\b)[^\W\d]")
_LEAD_IN = " \xa0\n:：·•|▢☐"
_NAME_TYPES = ("person", "organization")
_LINE_JOINS = {"longtext": "\n", "address": ", "}
# Items that a page lists one to an element are split further only if they are of these types:
# `Jane Roe, John Doe` is two, but `1 onion, finely chopped` is one.
_LISTED_TYPES = ("person", "email", "phone")


@dataclass(slots=True)
class Read:
    """A value, with the text that its span refers to."""

    reading: Reading
    text: str

    @property
    def span(self) -> str:
        return self.text[self.reading.start : self.reading.end]


TextsReader: TypeAlias = Callable[[Sequence[str], Context], list[Read]]
LineReader: TypeAlias = Callable[[str, Context], Reading | None]


def conventions_at(find: Find, conventions: Conventions, prop: Property) -> Conventions:
    """The conventions for the texts at this find.

    Data meant for programs has a decimal point, however the site writes for people.

    Prices are the exception: shops paste `3.499` into their markup and mean thousands.
    """
    is_for_programs = (find.data or find.attribute) and not prop.is_price
    return replace(conventions, decimal=".") if is_for_programs else conventions


def read_alike(one: Find, other: Find) -> bool:
    """Whether a text gives the same values, whichever of the two it was found by."""
    is_plain = not any(f.data or f.attribute or f.keep == "known" for f in (one, other))
    return is_plain and one.scale == other.scale


def read_texts(
    reader: PropertyReader, texts: Sequence[str], context: Context, find: Find
) -> list[Read]:
    """One value from the first text; for a `many` property, the items of every text or line."""
    if find.take == "words":
        runs = (_read(reader, [run], context) for text in texts[:1] for run in _runs_of(text))
        return next((r for r in runs if r and r[0].reading.value in reader.prop.vocabulary), [])
    reads = _read(reader, texts, context)
    if find.keep == "known":
        return [read for read in reads if read.reading.value in reader.prop.vocabulary]
    if find.scale:
        return [_scaled(read, find.scale) for read in reads]
    if find.data and reader.prop.type in _NAME_TYPES and len(reads) == 1:
        return [_as_declared(reads[0], reader.prop)]
    return reads


def texts_reader(reader: PropertyReader, find: Find) -> TextsReader:
    """`read_texts` for one find, whose texts all have the same conventions."""
    if (read := line_reader(reader, find)) is None:
        return partial(read_texts, reader, find=find)

    def read_one(texts: Sequence[str], context: Context) -> list[Read]:
        line = one_line(texts[0], reader.prop.type) if texts else ""
        reading = read(line, context) if has_content(line) else None
        return [Read(reading, line)] if reading else []

    return read_one


def line_reader(reader: PropertyReader, find: Find) -> LineReader | None:
    """For a find that gives one value just as it is read, a quicker way than `read_texts`.

    Its texts must all have the same conventions, and have been put on `one_line`.
    """
    prop = reader.prop
    is_special = find.take == "words" or find.keep == "known" or find.scale
    if prop.many or is_special or (find.data and prop.type in _NAME_TYPES):
        return None
    return FormReader(reader).one if FormReader.suits(reader) else reader.one


def _runs_of(name: str) -> list[str]:
    """Its runs of up to three words, the longest first: a state's name stands among others."""
    words = name.split()
    return [" ".join(words[at : at + n]) for n in (3, 2, 1) for at in range(len(words) - n + 1)]


def _scaled(read: Read, scale: float) -> Read:
    """The value times the scale, unless it has a word of scale of its own, as `1.2 bn` has."""
    value = read.reading.value
    number = value["amount"] if isinstance(value, dict) else value
    if type(number) not in (int, float) or _OWN_SCALE.search(read.span):
        return read
    product = Decimal(str(number)) * Decimal(str(scale))
    number = int(product) if product == product.to_integral_value() else float(product)
    value = {**value, "amount": number} if isinstance(value, dict) else number
    return Read(replace(read.reading, value=value), read.text)


def _as_declared(read: Read, prop: Property) -> Read:
    """The name with the rest of its text, since embedded data has no sentence around a name."""
    reading = read.reading
    if prop.many or prop.regex or prop.pattern or reading.value != read.span:
        return read
    return Read(replace(reading, value=read.text[reading.start :], end=len(read.text)), read.text)


def _read(reader: PropertyReader, texts: Sequence[str], context: Context) -> list[Read]:
    prop = reader.prop
    if not prop.many:
        text = one_line(texts[0], prop.type) if texts else ""
        return [Read(r, text) for r in reader.read(text, context)] if has_content(text) else []
    items = texts[0].split("\n") if len(texts) == 1 else texts
    lines = [one_line(item, prop.type) for item in items if has_content(item)]
    split = len(lines) == 1 or prop.type in _LISTED_TYPES
    return [Read(r, line) for line in lines for r in reader.read(line, context, split=split)]


def one_line(text: str, type_name: str) -> str:
    """The text as a value of the type is read from it. Only `longtext` keeps its lines."""
    if type_name != "longtext":
        text = text.lstrip(_LEAD_IN)
    if "\n" not in text:
        return text
    joint = _LINE_JOINS.get(type_name, " ")
    return joint.join(line.rstrip(", ") if joint == ", " else line for line in text.split("\n"))
