"""Names in Persian, which has no capitals: by given names, cue words and lists."""

from collections.abc import Sequence
from functools import cache, lru_cache

from gleanery.language.morphology import is_common
from gleanery.prose.names.known import cues
from gleanery.prose.names.persian.organizations import (
    branch,
    cited_at,
    head_words,
    ministries,
    organization_at,
)
from gleanery.prose.names.persian.people import (
    is_given,
    is_plain,
    listed_people,
    opens_in_two,
    person_at,
    surnames_again,
    title_words,
)
from gleanery.prose.names.persian.places import (
    Found,
    first_words,
    headed_place_at,
    is_a_place,
    known_at,
    latin_at,
    opens_a_place,
)
from gleanery.prose.text import OPENING_QUOTES, UNSORTED, Sentence, key_at, phrase_end, quote_end

_OPENINGS = OPENING_QUOTES | {"،", "گزارش", "از"}


def tag_persian(sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        at = 0
        while at < len(sentence.words):
            found = _name_at(sentence, at)
            if found:
                sentence.mentions.append(found[1])
            at = found[0] if found else at + 1
        listed_people(sentence)
        sentence.mentions += ministries(sentence)
    surnames_again(sentences)


def _name_at(sentence: Sentence, at: int) -> Found | None:
    word = sentence.words[at]
    if word.key.isascii():
        return latin_at(sentence, at)
    if _is_ordinary(word.key) and at and sentence.keys[at - 1] not in _OPENINGS:
        if not opens_in_two(sentence, at):
            return None
    if is_plain(word.key) or key_at(sentence.words, at - 1) in ("می", "نمی"):
        known = known_at(sentence, at) if word.key in first_words() else None
        return known if known and known[0] > at + 1 else None  # `بی بی سی`
    finders = (headed_place_at, _led_at, organization_at, cited_at, person_at)
    if (known := known_at(sentence, at)) and known[1].kind == "organization":
        return branch(sentence, at, known)
    found = [known, *(finder(sentence, at) for finder in finders)]
    return max(filter(None, found), key=lambda each: each[0], default=None) or _unsorted_at(
        sentence, at
    )


@lru_cache(maxsize=50_000)
def _is_ordinary(key: str) -> bool:
    """Whether no name can start with this word. Most are so, and are asked nothing further."""
    first = key.split()[0] if key.strip() else key
    openers = cues("fa", "place nouns", "place heads", "agencies", "name openers", "surnames")
    if (
        first in first_words()
        or first in head_words()
        or first in title_words()
        or key in openers
        or first in _lead_words()
    ):
        return False
    is_name = is_given(key) or is_a_place(key) or opens_a_place(key)
    return not is_name and all(map(is_common, key.split()))


@cache
def _lead_words() -> frozenset[str]:
    return frozenset(lead.split()[0] for lead in cues("fa", "place leads", "organization leads"))


def _led_at(sentence: Sentence, at: int) -> Found | None:
    """The name here with the words that lead it: `جنوب یمن`, `روابط عمومی بانک مرکزی`."""
    keys = sentence.keys
    for kind in ("place", "organization"):
        first = phrase_end(keys, at, cues("fa", f"{kind} leads"), 2)
        if at < first < len(keys) and (found := _name_at(sentence, first)):
            if found[1].kind == kind:
                found[1].start = sentence.words[at].start
                return found
    return None


def _unsorted_at(sentence: Sentence, at: int) -> Found | None:
    """A name of no known kind: a word that no dictionary has, or a few words in quotes.

    It may be the name that a rule asks for.
    """
    words, key = sentence.words, sentence.keys[at]
    if (end := quote_end(words, at - 1)) and end - at <= 4:
        name = sentence.text_of(at, end - 1)
        return end, sentence.mention(at - 1, end, None, UNSORTED, name)
    if len(key) < 3 or all(map(is_common, key.split())):
        return None
    return at + 1, sentence.mention(at, at + 1, None, UNSORTED)
