"""Which capitals mark a name, and which only open a sentence or dress a headline."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gleanery.language.lexicons import gender_of, is_everyday
from gleanery.language.morphology import is_common, lemma
from gleanery.language.tables import keys_by_entry
from gleanery.prose.names.known import cues, heads, is_place, known_name
from gleanery.prose.text import OPENING_QUOTES, Sentence, Word, key_at

_FRESH_START = OPENING_QUOTES | {":", "—", "–", "•", "|"}
_NEVER_A_NAME = re.compile(r"the|\w+'(?:m|re|ve|d|t)")
_SHORTEST_HEADLINE = 3  # words with capitals


def midsentence_capitals(sentences: Sequence[Sentence]) -> set[str]:
    """The words that have a capital where only a name would."""
    return {
        word.key
        for sentence in sentences
        if not is_headline(sentence)
        for before, word in pairwise(sentence.words)
        if word.is_capitalised and before.key not in _FRESH_START
    }


def is_headline(sentence: Sentence) -> bool:
    """Whether only the smallest words lack a capital, as in `Norda Buys a Rival`."""
    minor = cues("en", "minor words")
    words = sentence.words
    if any(word.text.islower() and word.key not in minor for word in words):
        return False
    return sum(word.is_capitalised for word in words) >= _SHORTEST_HEADLINE


def name_words(sentence: Sentence, seen: set[str]) -> list[bool]:
    """For each word, whether it is part of a name. `seen` are the text's midsentence capitals."""
    words, headline = sentence.words, is_headline(sentence)
    named = [word.is_capitalised and not _NEVER_A_NAME.fullmatch(word.key) for word in words]
    for at, word in enumerate(words):
        if named[at] and (headline or at == 0 or words[at - 1].key in _FRESH_START):
            is_acronym = word.is_acronym and not sentence.text.isupper()
            named[at] = is_acronym or (
                not _is_no_name(word.key)
                and (
                    word.key in seen
                    or _is_name_anywhere(word.key, sentence.language)
                    or (_goes_with_a_name(words, at) if headline else _opens_a_name(sentence, at))
                )
            )
    return named


def _is_no_name(key: str) -> bool:
    is_description = key in cues("en", "organization nouns") and key not in heads()
    return is_description or key in cues("en", "openers")


def _is_name_anywhere(key: str, language: str | None) -> bool:
    if not is_common(key, language) or known_name(key) or key in keys_by_entry("nationalities"):
        return True
    return not is_everyday(key) and (is_place(key) or gender_of(key) is not None)


def _goes_with_a_name(words: Sequence[Word], at: int) -> bool:
    is_surname = gender_of(key_at(words, at - 1)) is not None
    return is_surname or words[at].key.rstrip(".") in cues("en", "legal forms", "positions")


def _opens_a_name(sentence: Sentence, at: int) -> bool:
    """Whether an ordinary word at the start of a sentence begins a name, by the word after it."""
    words, language = sentence.words, sentence.language
    key = words[at].key
    if at + 1 == len(words) or key.endswith("ly"):
        return False
    following = words[at + 1]
    is_bare = lemma(key, language) == key
    if following.is_capitalised:
        return is_bare or key == "united" or (key.endswith("s") and following.key in heads())
    if following.key == "of":
        return key in heads() and at + 2 < len(words) and words[at + 2].is_capitalised
    # A singular noun with no article before a verb is a name: `Acme bought`.
    is_verb = lemma(following.key, language) != following.key
    is_subject = is_verb or following.key in cues("en", "after a subject")
    return is_bare and is_subject and not is_everyday(key)
