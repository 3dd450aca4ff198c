"""Names in English, and in any other language that sets them in capitals."""

from collections.abc import Sequence
from itertools import pairwise

from gleanery.language.lexicons import gender_of
from gleanery.language.tables import keys_by_entry
from gleanery.prose.names.cased.capitals import midsentence_capitals, name_words
from gleanery.prose.names.cased.context import by_neighbours
from gleanery.prose.names.cased.shapes import by_shape
from gleanery.prose.names.cased.spans import Span, spans
from gleanery.prose.names.known import cues, without_legal_form
from gleanery.prose.text import GUESSED, LIKELY, UNSORTED, Mention, Sentence, key_at


def tag_cased(sentences: Sequence[Sentence]) -> None:
    seen = midsentence_capitals(sentences)
    others: set[str] = set()
    for sentence in sentences:
        for span in spans(sentence, name_words(sentence, seen)):
            countries = _countries(sentence, span)
            sentence.mentions += _name(sentence, span, others) if countries is None else countries
        _share_within_lists(sentence)


def _name(sentence: Sentence, span: Span, others: set[str]) -> list[Mention]:
    """The mentions that a span gives.

    `others` gathers the text's names of works, events and the like.
    """
    written = sentence.text_of(span.first, span.end)
    shape = by_shape(sentence, span)
    verdict = shape if shape and shape[1] > GUESSED else by_neighbours(sentence, span) or shape
    sort, score = verdict or (None, UNSORTED)
    if sort == "other" or (written in others and score <= GUESSED):
        others.add(written)
        if score > GUESSED:
            return []
        sort, score = None, UNSORTED
    name = without_legal_form(written) if sort == "organization" else written
    title = key_at(sentence.words, span.first - 1).rstrip(".") if span.is_titled else ""
    lead = title in cues("en", "honorifics")
    mention = sentence.mention(span.first, span.end, sort, score, name, lead)
    genders = (gender for gender in ("male", "female") if title in cues("en", f"{gender} titles"))
    mention.gender = next(genders, None) or gender_of(sentence.keys[span.first].split("-")[0])
    return [mention]


def _countries(sentence: Sentence, span: Span) -> list[Mention] | None:
    """What a word for a nationality stands for: `French`, `Germans`, `Irish-American`."""
    peoples = keys_by_entry("nationalities")
    parts = sentence.text_of(span.first, span.end).lower().split("-")
    countries = [peoples.get(part) or peoples.get(part.removesuffix("s")) for part in parts]
    if not countries[-1]:
        return None
    before, after = key_at(sentence.words, span.first - 1), key_at(sentence.words, span.end)
    is_language = before in ("in", "into") and not after.isalpha()
    if is_language or after in cues("en", "after a language"):
        return []
    return [sentence.mention(*span[:2], "place", LIKELY, name) for name in countries if name]


def _share_within_lists(sentence: Sentence) -> None:
    """Give a name of no known kind that of its neighbour in a list: `Lyon, Annecy and Cluses`."""
    pairs = list(pairwise(sentence.mentions))
    for left, right in (*pairs, *reversed(pairs)):
        if sentence.text[left.end : right.start] in (", ", " and ", ", and ", " or "):
            for unknown, other in ((left, right), (right, left)):
                if unknown.kind is None and other.kind:
                    unknown.kind, unknown.score = other.kind, GUESSED
