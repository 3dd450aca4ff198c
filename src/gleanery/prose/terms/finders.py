"""What a rule's `{name}` takes from a sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gleanery.language.folding import fold
from gleanery.language.morphology import is_common
from gleanery.language.tables import row
from gleanery.ontology import Class, Ontology, Property
from gleanery.prose.text import CERTAIN, KINDS, Mention, Sentence, Use
from gleanery.records import Evidence, Value
from gleanery.values import Reading
from gleanery.values.patterns import Match, Vocabulary
from gleanery.values.readers import FREE_TYPES, PatternReader, PlainReader, vocabulary_of

_REMEMBERED = 200_000  # words
_OPENING = 4  # letters; more would rule out few further words
_ENDING = 4  # letters that inflection may change: `посол`, `послами` differ in these
CLEAR = 0.5  # the score below which a recognised value is only a number or some words
_AMOUNTS = ("integer", "number", "money", "quantity", "duration")
_PAUSES = frozenset(",;:()،؛—")


@dataclass(slots=True)
class Term(Reading):
    mention: Mention | None = None
    match: Match | None = None
    """If another class's rule, or a pattern, found it."""
    status: str = "stated"

    def evidence(self, sentence: Sentence, parse: Value = None) -> Evidence:
        written = sentence.text[self.start : self.end]
        return Evidence(written, sentence.text, sentence.path, round(self.score, 2), parse)


Terms = dict[int, list[tuple[int, Term]]]
"""By first token, each with the token after it."""
Fills = list[tuple[Property, Term]]
Members = dict[int, list[tuple[int, str]]]
"""By first token: the end and the canonical form of each listed name, the longest first."""


class ListFinder:
    """Looks for a list's names in sentences, and remembers the words that open none."""

    def __init__(self, vocabulary: Vocabulary, of_nouns: bool) -> None:
        self._vocabulary = vocabulary
        self._of_nouns = of_nouns
        self._opens: dict[tuple[str, str | None], bool] = {}

    def find(self, sentence: Sentence) -> Members:
        if len(self._opens) > _REMEMBERED:
            self._opens.clear()
        found = {}
        for at, token in enumerate(sentence.tokens):
            if (key := (token.folded, sentence.language)) not in self._opens:
                self._opens[key] = self._may_start_at(sentence, at)
            if self._opens[key] and (hits := self._vocabulary.starting_at(sentence, at)):
                found[at] = [(hit.end, hit.name) for hit in hits]
        return found

    def _may_start_at(self, sentence: Sentence, at: int) -> bool:
        """Whether a listed name can start at this token.

        A Russian noun's ending leaves its first letters alone, which spares most parses.
        """
        word = sentence.tokens[at].folded
        if self._of_nouns and sentence.language == "ru" and word.isalpha() and not word.isascii():
            if not self._vocabulary.opens(word[: max(1, min(_OPENING, len(word) - _ENDING))]):
                return False
        return self._vocabulary.may_start_at(sentence, at)


class TermFinder:
    """Finds one property's values: names, listed words, or what its recogniser reads."""

    def __init__(self, ontology: Ontology, cls: Class, prop: Property) -> None:
        self.prop = prop
        self.is_name = prop.type in KINDS and not (prop.regex or prop.pattern)
        self.is_free = prop.type in FREE_TYPES and not (
            self.is_name or prop.vocabulary or prop.regex or prop.pattern
        )
        self._owner = ontology, cls

    @cached_property
    def _reader(self) -> PatternReader:
        return PatternReader(*self._owner, self.prop, self.prop.pattern)

    def everywhere(self, sentence: Sentence) -> Terms:
        """All of its values in a sentence. Not for free text, which any words can be."""
        found: Terms = {}
        for first, end, term in self._find(sentence):
            found.setdefault(first, []).append((end, term))
        return found

    def free_text(self, sentence: Sentence, at: int) -> Iterator[tuple[int, Term]]:
        """Each run of words from a token on, as far as the next pause, with its end."""
        for end, reading in self._reader.starting_at(sentence, sentence.context, at):
            if _PAUSES.isdisjoint(token.text for token in sentence.tokens[at:end]):
                yield end, Term(reading.value, reading.start, reading.end, CERTAIN)

    def _find(self, sentence: Sentence) -> Iterable[tuple[int, int, Term]]:
        if self.is_name:
            return self._names(sentence)
        if self.prop.vocabulary and self.prop.type in FREE_TYPES:
            return self._listed(sentence)
        typed = [
            (
                at,
                end,
                Term(
                    each.value, each.start, each.end, each.score, each.warning, None, each.precision
                ),
            )
            for at in range(len(sentence.tokens))
            for end, each in self._reader.starting_at(sentence, sentence.context, at)
            # In running text a bare number is a year or a count more often than a price.
            if self.prop.type != "money" or each.value["currency"]
        ]
        if self.prop.type == "date":
            return [*typed, *self._years(sentence, typed)]
        return [*typed, *_hedged(sentence, typed)] if self.prop.type in _AMOUNTS else typed

    def _years(
        self, sentence: Sentence, dates: list[tuple[int, int, Term]]
    ) -> Iterator[tuple[int, int, Term]]:
        """The bare years in a sentence.

        The recogniser takes a bare year only from a text with no other date.
        """
        for at, token in enumerate(sentence.tokens):
            if (
                len(token.text) == 4
                and token.text.isdigit()
                and sentence.text[token.end : token.end + 1] != "s"  # a decade
                and not any(a <= at < b for a, b, _ in dates)
            ):
                if year := PlainReader(self.prop).exactly(token.text, sentence.context):
                    yield at, at + 1, Term(year.value, token.start, token.end, year.score)

    def _listed(self, sentence: Sentence) -> Iterator[tuple[int, int, Term]]:
        vocabulary = vocabulary_of(self.prop)
        for name, first, end in vocabulary.within(sentence) if vocabulary else ():
            # A firm called Target is not every target.
            if not (self.is_name and sentence.written(first, end).islower() and not name.islower()):
                yield first, end, Term(name, *sentence.span(first, end), 1.0)

    def _names(self, sentence: Sentence) -> Iterator[tuple[int, int, Term]]:
        vocabulary = vocabulary_of(self.prop)
        listed = list(self._listed(sentence)) if vocabulary else []
        yield from listed
        for mention in sentence.mentions:
            entity = mention.entity
            if not entity or not entity.may_be(self.prop.type):
                continue
            if mention.use is Use.PRONOUN and mention.kind != self.prop.type:
                continue
            if self.prop.type == "person" != entity.kind and _is_no_person(entity.name):
                continue
            if self.prop.type == "organization" != entity.kind and _is_a_phrase(entity.name):
                continue
            name = (vocabulary and vocabulary.canonical(entity.name)) or entity.name
            within = [t for *_, t in listed if mention.start <= t.start and t.end <= mention.end]
            if within and within[0].start <= mention.core + 1 and within[0].end >= mention.end - 1:
                name = within[0].value
            term = Term(name, mention.start, mention.end, entity.score, mention=mention)
            if (end := sentence.token_ends.get(mention.end)) and mention.use is not Use.NESTED:
                for start in dict.fromkeys((mention.start, mention.core)):
                    if start in sentence.token_starts:
                        yield sentence.token_starts[start], end, term

    def on_their_own(self, everywhere: Terms, sentence: Sentence) -> list[Term]:
        """The values that need no rule to be believed, in text order and without overlaps."""
        found = [term for each in everywhere.values() for _, term in each]
        terms: list[Term] = []
        for term in sorted(found, key=lambda term: (term.start, -term.end)):
            if self._stands_alone(term) and not (terms and term.start < terms[-1].end):
                terms.append(term)
        return terms + [
            Term(entity.name, mention.start, mention.end, entity.score)
            for mention in sentence.mentions
            if mention.use is Use.NESTED and (entity := mention.entity)
            if self.is_name and entity.kind == self.prop.type
        ]

    def _stands_alone(self, term: Term) -> bool:
        if term.mention and term.mention.entity:
            return term.mention.use is Use.NAME and term.mention.entity.kind == self.prop.type
        return bool(self.prop.regex or self.prop.pattern) or term.score >= CLEAR


def _is_no_person(name: str) -> bool:
    """Whether a name of unknown kind is a code, or an ordinary Russian word with a capital."""
    return any(map(str.isdigit, name)) or (not name.isascii() and is_common(fold(name)))


def _is_a_phrase(name: str) -> bool:
    """Whether a name of unknown kind is several everyday words, as the title of a show is."""
    words = fold(name).split()
    return len(words) > 3 and all(map(is_common, words))


def _hedged(
    sentence: Sentence, amounts: list[tuple[int, int, Term]]
) -> Iterator[tuple[int, int, Term]]:
    """The same amounts, starting at the word that rounds them.

    So `for {price}` fits `for about €40m`.
    """
    for at, end, term in amounts:
        for first in range(max(0, at - 2), at):
            words = " ".join(token.folded for token in sentence.tokens[first:at])
            if words in row("modality", "hedges"):
                yield first, end, term
