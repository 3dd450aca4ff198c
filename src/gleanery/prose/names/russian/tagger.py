"""Names in Russian, by morphology, cue words and lists."""

from collections.abc import Sequence
from functools import lru_cache

from gleanery.language.morphology import analyse
from gleanery.prose.names.known import cues
from gleanery.prose.names.russian.forms import is_governed, word_form
from gleanery.prose.names.russian.organizations import (
    Found,
    foreign_or_quoted_at,
    headed_at,
    may_open_a_name,
    owner_end,
    single_at,
)
from gleanery.prose.names.russian.people import person, person_at
from gleanery.prose.names.russian.places import (
    adjective_at,
    country_of,
    known_at,
    lemma_of,
    place_at,
)
from gleanery.prose.text import (
    GUESSED,
    OPENING_QUOTES,
    UNSORTED,
    Mention,
    Sentence,
    Use,
    Word,
    key_at,
)


def tag_russian(sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        end = 0
        for at, word in enumerate(sentence.words):
            if at < end or _is_ordinary(word.text, word.key):
                continue
            end, mention = _name_at(sentence, at) or (at + 1, adjective_at(sentence, at))
            if mention:
                sentence.mentions.append(mention)
                if mention.kind == "organization":
                    sentence.mentions += nested_names(sentence, at + 1, end)


@lru_cache(maxsize=50_000)
def _is_ordinary(text: str, key: str) -> bool:
    """Whether no name can start with this word. Most are so, and are asked nothing further."""
    if not text.islower():
        return not text[0].isalnum() and text not in OPENING_QUOTES
    return not (may_open_a_name(key) or country_of(key))


def nested_names(sentence: Sentence, first: int, end: int) -> list[Mention]:
    """The places within a body's name, and the parent body that closes it."""
    names = []
    while first < end:
        word = sentence.words[first]
        found = place_at(sentence, first) if word.is_capitalised else None
        if not found and word.is_acronym and first == end - 1 and not word.key.isascii():
            found = single_at(sentence, first)
        if found and found[0] <= end and found[1].score > GUESSED:
            found[1].use = Use.NESTED
            names.append(found[1])
        first = found[0] if found else first + 1
    return names


def _name_at(sentence: Sentence, at: int) -> Found | None:
    word = sentence.words[at]
    if word.key.isascii() or not word.key[0].isalpha():
        return foreign_or_quoted_at(sentence, at)
    if not word.is_capitalised:
        return headed_at(sentence, at) if may_open_a_name(word.key) else None
    # The longest wins, then the surest, then the first of these.
    finders = (known_at, headed_at, place_at, single_at, person_at)
    found = [each for finder in finders if (each := finder(sentence, at))]
    if not found:
        return _unsorted_at(sentence, at)
    end, mention = max(found, key=lambda each: (each[0], each[1].score))
    if mention.kind == "organization" and end == at + 1 and (owned := owner_end(sentence, end)):
        name = mention.name + sentence.text[mention.end : sentence.words[owned - 1].end]
        return owned, sentence.mention(at, owned, "organization", mention.score, name)
    return end, mention


def _unsorted_at(sentence: Sentence, at: int) -> Found | None:
    words = sentence.words
    word = words[at]
    if len(word.key) < 3 or lemma_of(word) in cues("ru", "no names"):
        return None
    opens = at == 0 or not words[at - 1].key[0].isalnum()
    if opens and analyse(word.key).is_known and not _is_odd_subject(sentence, at):
        return None
    if not opens and _is_strange(words[at + 1 : at + 2]):  # a given name that is also a word
        return at + 2, person(sentence, at, at + 2, GUESSED)
    name = word_form(word.text, word.key) if is_governed(words, at) else word.text
    return at + 1, sentence.mention(at, at + 1, None, UNSORTED, name)


def _is_strange(words: list[Word]) -> bool:
    return any(
        word.text.istitle() and not word.key.isascii() and not analyse(word.key).is_known
        for word in words
    )


def _is_odd_subject(sentence: Sentence, at: int) -> bool:
    """Whether a noun stands before a singular verb in no case that a subject can have."""
    noun, verb = analyse(sentence.keys[at]), analyse(key_at(sentence.words, at + 1) or ".")
    is_oblique = "NOUN" in noun.likeliest and noun.possible.isdisjoint(
        ("nomn", "accs", "ablt", "datv")
    )
    return is_oblique and {"VERB", "sing"} <= verb.likeliest
