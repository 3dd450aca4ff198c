"""A text as sentences, words and mentions of names."""

from gleanery.prose.text.mentions import (
    CERTAIN,
    GUESSED,
    KINDS,
    LIKELY,
    UNSORTED,
    Entity,
    Kind,
    Mention,
    Use,
)
from gleanery.prose.text.sentences import Lemmas, Sentence, language_of, sentences_of
from gleanery.prose.text.words import (
    CLOSING_QUOTES,
    OPENING_QUOTES,
    Word,
    key_at,
    phrase_end,
    quote_end,
    words_of,
)

__all__ = [
    "CERTAIN",
    "CLOSING_QUOTES",
    "GUESSED",
    "KINDS",
    "LIKELY",
    "OPENING_QUOTES",
    "UNSORTED",
    "Entity",
    "Kind",
    "Lemmas",
    "Mention",
    "Sentence",
    "Use",
    "Word",
    "key_at",
    "language_of",
    "phrase_end",
    "quote_end",
    "sentences_of",
    "words_of",
]
