"""Reading one property's values from a text."""

from collections.abc import Callable, Sequence
from functools import cached_property

from gleanery.errors import OntologyError, suggestion
from gleanery.ontology import Class, Ontology, Pattern, Property
from gleanery.values.dates import WHOLE_DAY
from gleanery.values.patterns import Expression
from gleanery.values.readers.lists import trimmed
from gleanery.values.readers.pattern import PatternReader
from gleanery.values.readers.plain import PlainReader, best, moved
from gleanery.values.reading import Context, Conventions, Reading
from gleanery.values.recognisers import settle


class PropertyReader:
    """Applies a property's type, unit, range, regex, pattern, vocabulary and examples.

    `pattern` names one of the ontology's patterns, to use in place of the property's own.
    """

    def __init__(
        self, ontology: Ontology, cls: Class, prop: Property, pattern: str | None = None
    ) -> None:
        self.prop = prop
        self._plain = PlainReader(prop)
        self._expressions = [Expression(source) for source in prop.regex]
        automaton = _named_pattern(ontology, pattern) if pattern else prop.pattern
        self._pattern = PatternReader(ontology, cls, prop, automaton) if automaton else None
        self._is_composite = prop.type in ontology.classes
        self.is_plain = not (self._expressions or self._pattern or self._is_composite)
        """Whether it reads by the type alone, with no regex or pattern."""
        # A class that has a property for the time of day wants only the day in its dates.
        self._is_day = prop.type == "date" and any(
            other.type == "time" for other in cls.properties.values()
        )

    def read(self, text: str, context: Context, *, split: bool = True) -> list[Reading]:
        """The property's values in a text that is taken to hold it; one at most unless `many`.

        An empty list means that the text cannot hold it: no date in it, a number out of range, no
        match of the regex or pattern. Types that any text can be (`text`, `title`, `person`, ...)
        give the text with its score. A composite value is read only by a pattern.

        With `split=False` the text is one item of a list, and its commas part nothing.
        """
        readings = self._read(text, context, split) if text else []
        if self._is_day:
            for reading in readings:
                reading.value = reading.value[:WHOLE_DAY]
        return readings

    @cached_property
    def one(self) -> Callable[[str, Context], Reading | None]:
        """The function that gives the first of what `read` gives for a text that is not empty."""
        if self.is_plain and not (self.prop.many or self._is_day):
            return self._plain.one
        return self._first

    def _first(self, text: str, context: Context) -> Reading | None:
        return next(iter(self.read(text, context)), None)

    def _read(self, text: str, context: Context, split: bool) -> list[Reading]:
        several = self.prop.many
        if self._expressions:
            readings = self._by_regex(text, context)
        elif self._pattern:
            readings = self._pattern.read(text, context, several)
        elif self._is_composite:
            return []
        elif several and split:
            readings = self._plain.several(text, context)
        else:
            reading = self._plain.one(text, context)
            return [reading] if reading else []
        if several:
            return _distinct(readings)[: self.prop.max_count]
        reading = best(readings)
        return [reading] if reading else []

    def settle(self, texts: Sequence[str], label: str, site: Conventions) -> Conventions:
        """The conventions for a slot with these texts under this label, given the site's."""
        return site if self._is_composite else settle(self.prop, texts, label, site)

    def _by_regex(self, text: str, context: Context) -> list[Reading]:
        """The values of the first expression that gives any; a pattern reads what it matched."""
        for expression in self._expressions:
            readings = []
            for span in expression.spans(text):
                start, end = trimmed(text, *span)
                # A match in passing says less than a text that is nothing else.
                score = expression.strength * (3 + (end - start) / len(text)) / 4
                for reading in self._matched(text[start:end], context):
                    reading.score = round(max(score, reading.score), 3)
                    readings.append(moved(reading, start))
                if readings and not self.prop.many:
                    break
            if readings:
                return readings
        return []

    def _matched(self, text: str, context: Context) -> list[Reading]:
        if self._pattern:
            return self._pattern.read(text, context, self.prop.many)
        reading = self._plain.exactly(text, context) if text and not self._is_composite else None
        return [reading] if reading else []


def _named_pattern(ontology: Ontology, name: str) -> Pattern:
    if name not in ontology.patterns:
        way_out = suggestion(name, ontology.patterns)
        raise OntologyError(f"the ontology {ontology.name!r} has no pattern {name!r}; {way_out}")
    return ontology.patterns[name]


def _distinct(readings: list[Reading]) -> list[Reading]:
    """The readings without repeated names. Repeated numbers are kept."""
    first: dict[object, Reading] = {}
    for index, reading in enumerate(readings):
        first.setdefault(reading.value if isinstance(reading.value, str) else index, reading)
    return list(first.values())
