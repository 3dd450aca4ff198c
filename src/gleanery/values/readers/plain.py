"""A property's values by its type, range, vocabulary and examples: all but regex and pattern."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from gleanery.language.folding import fold, words
from gleanery.language.tables import row
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of
from gleanery.values.patterns import Occurrence, Passage, Vocabulary
from gleanery.values.readers.lists import has_separator, split_list, split_numbers
from gleanery.values.readers.mentions import SET_APART, read_mention
from gleanery.values.readers.similarity import Similarity
from gleanery.values.reading import Context, Reading
from gleanery.values.recognisers import recognise, recogniser_of

FREE_TYPES = ("text", "title", "longtext", "person", "organization", "place", "address")
"""Any text can be one of these."""

_MAX_SEARCHED = 2000  # characters; a known word deep in running text is no field's value
_RIVAL = 0.5  # of the best score: below it, a further value of a `many` property is something else

_LONGEST_BLANK = 16

_NOTHING = Passage("", ())

# A long list takes a while to index, and each wrapper of each site has readers of its own.
_VOCABULARIES: WeakKeyDictionary[Property, Vocabulary] = WeakKeyDictionary()


def vocabulary_of(prop: Property) -> Vocabulary | None:
    if prop.vocabulary and prop not in _VOCABULARIES:
        _VOCABULARIES[prop] = Vocabulary.of(prop.vocabulary)
    return _VOCABULARIES.get(prop)


class PlainReader:
    def __init__(self, prop: Property) -> None:
        self.prop = prop
        self.is_free = prop.type in FREE_TYPES
        self.vocabulary = vocabulary_of(prop)
        self._likeness = Similarity(prop.examples) if prop.examples and self.is_free else None
        self._can_be_blank = self.is_free and prop.type != "title"
        self._is_bounded = (prop.min, prop.max, prop.max_words) != (None, None, None)
        is_refined = self._is_bounded or self._likeness
        self._recognise = self.recognised if is_refined else recogniser_of(prop)

    def one(self, text: str, context: Context) -> Reading | None:
        """The best value in the text."""
        if self.vocabulary:
            if known := self.known(text, context):
                return known
            if self.is_free and (mention := self._mention(text)):
                return mention
        if (
            self._can_be_blank
            and len(text) < _LONGEST_BLANK
            and fold(text).strip(" .()") in row("blanks", "blank")
        ):
            return None
        readings = self._recognise(text, context)
        return readings[0] if len(readings) == 1 else best(readings)

    def several(self, text: str, context: Context) -> list[Reading]:
        """The items of an inline list."""
        if known := self.known(text, context):
            return [known]
        if not self.is_free:
            readings = [
                moved(reading, start)
                for start, end in split_numbers(text, self.prop.type)
                for reading in self.recognised(text[start:end], context)
            ]
            least = _RIVAL * max((reading.score for reading in readings), default=0)
            return [reading for reading in readings if reading.score >= least]
        if not has_separator(text):
            return self._item(text, context)
        passage, hits = self._hits(text)
        known_spans = [passage.span(hit.start, hit.end) for hit in hits]
        return [
            moved(reading, start)
            for start, end in split_list(text, self.prop.type, known_spans)
            for reading in self._item(text[start:end], context)
        ]

    def exactly(self, text: str, context: Context) -> Reading | None:
        """The value of a span that a regex or pattern has picked out, which is not cut further."""
        if known := self.known(text, context):
            return known
        if not self.is_free:
            return best(self.recognised(text, context))
        reading = Reading(text, 0, len(text), 0.0)
        return reading if self._is_allowed(reading, text) else None

    def known(self, text: str, context: Context) -> Reading | None:
        """The canonical form, if the whole text is a word of the vocabulary."""
        name = self.vocabulary.canonical(text) if self.vocabulary else None
        value = None if name is None else self.typed(name, context)
        return None if value is None else Reading(value, 0, len(text), 1.0)

    def typed(self, name: str, context: Context) -> Any:
        """A text that the ontology gives, as the property's type: `{12: [a dozen]}` yields 12."""
        if self.is_free:
            return name
        reading = best(self.recognised(name, Context(base_url=context.base_url, now=context.now)))
        return reading.value if reading else None

    def recognised(self, text: str, context: Context) -> list[Reading]:
        """Every value of the type that is within the limits."""
        readings = recognise(self.prop, text, context)
        if self._is_bounded:
            readings = [reading for reading in readings if self._is_allowed(reading, text)]
        if self._likeness:
            for reading in readings:
                like = self._likeness.score(text[reading.start : reading.end])
                reading.score = round(1 - (1 - reading.score) * (1 - like), 3)
        return readings

    def _item(self, text: str, context: Context) -> list[Reading]:
        """The value of one item of a list, or several if it is only a run of known words."""
        if self.vocabulary and " " in text and not self.known(text, context):
            passage, hits = self._hits(text)
            if len(hits) > 1 and sum(hit.end - hit.start for hit in hits) == len(passage.tokens):
                return [Reading(h.name, *passage.span(h.start, h.end), SET_APART) for h in hits]
        reading = self.one(text, context)
        return [reading] if reading else []

    def _hits(self, text: str) -> tuple[Passage, list[Occurrence]]:
        if (
            not self.vocabulary
            or len(text) > _MAX_SEARCHED
            or not self.vocabulary.could_be_in(text)
        ):
            return _NOTHING, []
        passage = Passage(text)
        return passage, list(self.vocabulary.within(passage))

    def _mention(self, text: str) -> Reading | None:
        passage, hits = self._hits(text)
        if not hits:
            return None
        readings = (read_mention(passage, hit, self._label_words) for hit in hits)
        return best(reading for reading in readings if reading and self._is_allowed(reading, text))

    @cached_property
    def _label_words(self) -> set[str]:
        return {word for label in labels_of(self.prop) for word in words(label)}

    def _is_allowed(self, reading: Reading, text: str) -> bool:
        prop, value = self.prop, reading.value
        if prop.max_words and len(text[reading.start : reading.end].split()) > prop.max_words:
            return False
        if prop.type == "money":
            value = value["amount"]
        return _is_in_order(prop.min, value) and _is_in_order(value, prop.max)


def _is_in_order(low: Any, high: Any) -> bool:
    if low is None or high is None:
        return True
    if isinstance(low, str):  # dates, compared only as precisely as both are given
        return low[: len(high)] <= str(high[: len(low)])
    return bool(low <= high)


def best(readings: Iterable[Reading]) -> Reading | None:
    """The one with the highest score; of equals, the first."""
    found = None
    for reading in readings:
        if found is None or reading.score > found.score:
            found = reading
    return found


def moved(reading: Reading, offset: int) -> Reading:
    """A reading of a part of a text, as a reading of the whole."""
    if not offset:
        return reading
    fills = reading.fills and {name: moved(fill, offset) for name, fill in reading.fills.items()}
    return replace(reading, start=reading.start + offset, end=reading.end + offset, fills=fills)
