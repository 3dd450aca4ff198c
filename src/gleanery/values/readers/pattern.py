"""A property's values by its pattern."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gleanery.language.folding import fold_digits
from gleanery.language.units import find_unit
from gleanery.ontology import Class, Edge, Ontology, Pattern, Property
from gleanery.ontology.model import NUMERIC_TYPES
from gleanery.records import Value, is_filled
from gleanery.values.patterns import Expression, Match, Matcher, Passage, Step, WordLists, word_ends
from gleanery.values.readers.plain import PlainReader, moved
from gleanery.values.reading import Context, Reading

FREE_WORDS = 12  # the most that `{name}` takes of a text property with no max_words

# How much one step of a match says that the text is the property's value.
_EVIDENCE = {"word": 0.6, "member": 0.6, "label": 0.6, "regex": 0.5, "exact": 0.3}
_TYPED_VALUE = 0.3

_Found = list[tuple[int, Reading]]
"""The values that start at one token, each with the token after it."""


class PatternReader:
    """Runs a property's pattern, and the patterns of the properties that it names."""

    def __init__(
        self,
        ontology: Ontology,
        cls: Class,
        prop: Property,
        pattern: Pattern | None,
        relatives: "dict[Property, PatternReader] | None" = None,
    ) -> None:
        self._ontology, self._cls, self._prop = ontology, cls, prop
        self._plain = PlainReader(prop)
        self._expressions = [Expression(source) for source in prop.regex]
        self._matcher = Matcher(pattern) if pattern else None
        self._composite = ontology.classes.get(prop.type)
        self._lexicon = WordLists(ontology)
        self._relatives = {prop: self} if relatives is None else relatives
        self._named: dict[str, PatternReader | None] = {}

    def read(self, text: str, context: Context, several: bool) -> list[Reading]:
        """The values of every match; unless `several`, of the longest only."""
        if not self._matcher:
            return []
        passage = Passage(text, language=context.conventions.language)
        matches = self._matcher.find(passage, partial(self._terms, passage, context))
        if several:
            return [reading for match in matches for reading in self._values(match, context)]
        matches.sort(key=_fullness, reverse=True)
        return next((found[:1] for match in matches if (found := self._values(match, context))), [])

    def _reader_of(self, name: str) -> "PatternReader | None":
        if name not in self._named:
            referent = self._ontology.resolve(name, self._cls, self._prop)
            prop = referent.prop if referent else None
            if referent and prop and prop not in self._relatives:
                self._relatives[prop] = PatternReader(
                    self._ontology, referent.cls, prop, prop.pattern, self._relatives
                )
            self._named[name] = self._relatives[prop] if prop else None
        return self._named[name]

    def _terms(
        self, passage: Passage, context: Context, edge: Edge, at: int
    ) -> Iterable[tuple[int, object]]:
        if edge.kind != "value":
            return self._lexicon.terms(edge, passage, at, self._cls, self._prop)
        reader = self._reader_of(edge.argument)
        return reader.starting_at(passage, context, at, is_own=reader is self) if reader else ()

    def starting_at(
        self, passage: Passage, context: Context, at: int, *, is_own: bool = False
    ) -> _Found:
        """This property's values from a token on, for its own pattern or for another's."""
        if self._plain.vocabulary and not is_own:
            return self._known(passage, context, at)
        if self._matcher and not self._matcher.is_running(passage):
            match = self._matcher.by_start(passage, partial(self._terms, passage, context)).get(at)
            readings = self._values(match, context) if match else []
            if not match or not readings:
                return []
            value = (
                [reading.value for reading in readings] if self._prop.many else readings[0].value
            )
            return [(match.end, replace(readings[0], value=value))]
        if self._composite:
            return []
        if self._plain.is_free and (is_own or not self._expressions):
            ends = word_ends(passage, at, self._prop.max_words or FREE_WORDS)
            spans = ((end, self._exactly(passage, context, at, end)) for end in ends)
            return [(end, reading) for end, reading in spans if reading]
        if self not in passage.results:
            passage.results[self] = self._typed(passage, context)
        found: _Found = passage.results[self].get(at, [])
        return found + self._known(passage, context, at)

    def _known(self, passage: Passage, context: Context, at: int) -> _Found:
        hits = self._plain.vocabulary.starting_at(passage, at) if self._plain.vocabulary else []
        return [
            (hit.end, Reading(value, *passage.span(at, hit.end), 1.0))
            for hit in hits
            if (value := self._plain.typed(hit.name, context)) is not None
        ]

    def _exactly(self, passage: Passage, context: Context, start: int, end: int) -> Reading | None:
        reading = self._plain.exactly(passage.written(start, end), context)
        return reading and moved(reading, passage.tokens[start].start)

    def _typed(self, passage: Passage, context: Context) -> dict[int, _Found]:
        """What the recogniser or the regex finds in the whole text, by first token."""
        tokens, text = passage.tokens, passage.text
        starts = {token.start: at for at, token in enumerate(tokens)}
        ends = {token.end: at + 1 for at, token in enumerate(tokens)}
        found: dict[int, _Found] = {}
        counted: dict[int, Reading] = {}
        for reading in self._candidates(text, context):
            if reading.start in starts and reading.end in ends:
                first, end = starts[reading.start], ends[reading.end]
                found.setdefault(first, []).append((end, reading))
                numbers = [at for at in range(first, end) if tokens[at].kind == "number"]
                if len(numbers) == 1:
                    counted[numbers[0]] = reading
        if self._prop.type in NUMERIC_TYPES and not self._expressions:
            # The pattern may spell out what the recogniser would take in: `{weight} kg`, `{a}/{b}`.
            for at, token in enumerate(tokens):
                alone = token.kind == "number" and self._alone(
                    passage, context, at, counted.get(at)
                )
                if alone:
                    found.setdefault(at, []).append((at + 1, alone))
        return found

    def _candidates(self, text: str, context: Context) -> list[Reading]:
        if not self._expressions:
            return self._plain.recognised(text, context)
        return [
            replace(reading, start=start, end=end, score=expression.strength)
            for expression in self._expressions
            for start, end in expression.spans(text)
            if (reading := self._plain.exactly(text[start:end], context))
        ]

    def _alone(
        self, passage: Passage, context: Context, at: int, whole: Reading | None
    ) -> Reading | None:
        if self._prop.type in ("integer", "number"):
            return self._exactly(passage, context, at, at + 1)
        following = passage.tokens[at + 1 : at + 2]
        if whole or (following and find_unit(following[0].text)):
            return whole
        return self._exactly(passage, context, at, at + 1)

    def _values(self, match: Match, context: Context) -> list[Reading]:
        steps = list(match.steps())
        named: list[tuple[Property, Reading]] = [
            (reader._prop, step.found)
            for step in steps
            if step.edge.kind == "value" and (reader := self._reader_of(step.edge.argument))
        ]
        span = match.passage.span(match.start, match.end)
        if self._composite:
            value = _composite(self._composite, named)
            readings = [Reading(value, *span, 0.0, _warning(named))] if value else []
        else:
            readings = self._simple(match, context, named)
        fills = {
            prop.name: reading
            for prop, reading in reversed(named)
            if prop is not self._prop and prop in self._cls.properties.values()
        }
        if len(readings) == 1 and not fills:
            readings = [replace(readings[0], start=span[0], end=span[1])]
        score = _score(steps, (span[1] - span[0]) / len(match.passage.text.strip()))
        return [replace(reading, score=score, fills=fills or None) for reading in readings]

    def _simple(
        self, match: Match, context: Context, named: list[tuple[Property, Reading]]
    ) -> list[Reading]:
        """The values that the path emits; else those that it read; else its text."""
        passage, emissions = match.passage, list(match.emissions())
        if len(emissions) > 1 and not self._prop.many:
            first, last = emissions[0], emissions[-1]
            text = " ".join(emission.text for emission in emissions)
            is_constant = any(emission.is_constant for emission in emissions)
            text = fold_digits(text) if is_constant else text  # part of a canonical form
            emissions = [first._replace(text=text, end=last.end, is_constant=is_constant)]
        readings = []
        for text, start, end, is_constant in emissions:
            low, high = passage.span(start, end)
            if is_constant and (value := self._plain.typed(text, context)) is not None:
                readings.append(Reading(value, low, high, 0.0))
            elif not is_constant and (read := self._plain.exactly(text, context)):
                readings.append(replace(read, start=low, end=high))
        if emissions:
            return readings
        if own := [reading for prop, reading in named if prop is self._prop]:
            return own
        if alike := [
            reading for prop, reading in named if prop.type == self._prop.type and not prop.many
        ]:
            return alike
        whole = self._exactly(passage, context, match.start, match.end)
        return [whole] if whole else []


def _composite(cls: Class, named: list[tuple[Property, Reading]]) -> dict[str, Value] | None:
    """The nested object, unless it lacks a required part or has none at all."""
    parts: dict[str, Value] = {}
    for name, part in cls.properties.items():
        values = [reading.value for prop, reading in named if prop is part]
        if part.many:
            lists = (value if isinstance(value, list) else [value] for value in values)
            parts[name] = [item for items in lists for item in items][: part.max_count]
        else:
            parts[name] = values[0] if values else None
        if part.required and not is_filled(parts[name]):
            return None
    return parts if any(map(is_filled, parts.values())) else None


def _warning(named: list[tuple[Property, Reading]]) -> str | None:
    return next((reading.warning for _, reading in named if reading.warning), None)


def _score(steps: list[Step], coverage: float) -> float:
    """The score of a match, which rises with its steps, and is halved if the text says more."""
    doubts = (1 - _evidence(step) for step in steps)
    return round((1 - math.prod(doubts)) * (1 + coverage) / 2, 3)


def _evidence(step: Step) -> float:
    if not isinstance(step.found, Reading):
        return _EVIDENCE.get(step.edge.kind, 0.0)
    return max(step.found.score, 0.0 if isinstance(step.found.value, str) else _TYPED_VALUE)


def _fullness(match: Match) -> int:
    """The match's length, with a value as one token.

    So `Android 9.0.1` is no longer than `Android 7`.
    """
    steps = list(match.steps())
    if any(step.edge.kind == "gap" for step in steps):
        return match.weight
    return sum(1 if s.edge.kind == "value" else s.end - s.start for s in steps)
