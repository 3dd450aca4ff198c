"""Where the names are in a language that gives them capitals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gleanery.language.lemmas import is_common, lemma
from gleanery.language.names import gender_of, is_everyday
from gleanery.language.tables import keys_by_entry
from gleanery.prose.names.known import cues, is_notable, known_name, likeliest_place
from gleanery.prose.text import Sentence
from gleanery.prose.words import OPENING_QUOTES, Word, key_at, quote_end

HEADS = ("organization heads", "organization words", "place heads", "place words", "other heads")
_AUXILIARIES = frozenset(("is", "was", "has", "had", "will", "to", "may", "did", "does", "'", "’"))
_FRESH_START = OPENING_QUOTES | {":", "—", "–", "•", "|"}
_SHORTEST_HEADLINE = 3  # words
_LONGEST_NAME = 12


class Span(NamedTuple):
    first: int
    end: int
    titles: int = 0
    """How many words before it are titles: `Prime Minister`, `Dr.`"""


def midsentence_capitals(sentences: Sequence[Sentence]) -> set[str]:
    """The words that have a capital where only a name would."""
    return {
        word.key
        for sentence in sentences
        if not is_headline(sentence)
        for before, word in zip(sentence.words, sentence.words[1:], strict=False)
        if word.is_capitalised and before.key not in _FRESH_START
    }


def is_headline(sentence: Sentence) -> bool:
    """`Norda Buys Its Rival`: every long word has a capital, and some are no names."""
    long = [word for word in sentence.words if len(word.key) > 3 and word.key.isalpha()]
    return len(long) >= _SHORTEST_HEADLINE and all(word.is_capitalised for word in long)


def spans(sentence: Sentence, seen: set[str]) -> Iterator[Span]:
    words = sentence.words
    headline = is_headline(sentence)
    named = [
        word.is_capitalised and _is_name(sentence, at, seen, headline)
        for at, word in enumerate(words)
    ]
    at = 0
    while at < len(words):
        if not named[at]:
            at += 1
            continue
        end = at + 1
        while end - at < _LONGEST_NAME and (following := _next_part(words, named, at, end)):
            end = following
        yield from _parted(sentence, at, end)
        at = end


def _is_name(sentence: Sentence, at: int, seen: set[str], headline: bool) -> bool:
    words, language = sentence.words, sentence.language
    word = words[at]
    opens = at == 0 or words[at - 1].key in _FRESH_START
    if not (opens or headline):
        return word.key != "the"
    if word.key in cues("en", "openers") and not (word.is_acronym and not headline):
        return False
    if not is_common(word.key, language) or word.key in seen or known_name(word.key):
        return True
    if word.is_acronym and not sentence.text.isupper():
        return True
    if (place := likeliest_place(word.key)) and is_notable(place):
        return True
    if gender_of(word.key) and not is_everyday(word.key):
        return True
    if word.key in keys_by_entry("nationalities"):
        return True
    following = words[at + 1] if at + 1 < len(words) else None
    if headline:
        is_surname = at > 0 and bool(gender_of(words[at - 1].key))
        return is_surname or word.key in cues("en", "legal forms", "positions")
    if not following or word.key.endswith("ly") or word.key in cues("en", "organization nouns"):
        return False
    is_bare = lemma(word.key, language) == word.key
    if following.is_capitalised:
        is_plural = word.key.endswith("s")
        return (
            word.key == "united" or is_bare or (is_plural and following.key in cues("en", *HEADS))
        )
    if following.key == "of":
        return word.key in cues("en", *HEADS) and _is_capitalised(words, at + 2)
    # A singular noun with no article before a verb is a name: `Acme bought`.
    is_verb = following.key in _AUXILIARIES or lemma(following.key, language) != following.key
    return is_bare and is_verb and not is_everyday(word.key)


def _is_capitalised(words: Sequence[Word], at: int) -> bool:
    return at < len(words) and words[at].is_capitalised


def _next_part(words: Sequence[Word], named: list[bool], first: int, end: int) -> int:
    """The end of the name with one more word in it; 0 if it stops here."""

    def is_named(at: int) -> bool:
        return at < len(words) and named[at]

    last, link = words[end - 1].key.rstrip("."), key_at(words, end)
    if is_named(end):
        is_closed = last in cues("en", "legal forms") and link.rstrip(".") not in cues(
            "en", "legal forms"
        )
        return 0 if is_closed and end - first > 1 else end + 1
    second = end + 1 + (key_at(words, end + 1) in ("the", "la", "der", "den", "los", "las", "s"))
    if link in OPENING_QUOTES and gender_of(words[first].key):  # a nickname
        closed = quote_end(words, end)
        if 0 < closed <= end + 4 and is_named(closed):
            return closed + 1
    if not is_named(second):
        return 0
    if link == ",":
        is_form = words[second].key.rstrip(".") in ("inc", "ltd", "llc", "jr", "sr")
        return second + 1 if is_form and second == end + 1 else 0
    if link == "&" or (
        link in cues("en", "particles") or link in ("des", "y", "das", "upon", "am")
    ):
        return second + 1 if key_at(words, end + 1) != "the" else 0
    is_headed = last in cues("en", *HEADS)
    if link == "of" or (
        link in ("for", "on") and last in cues("en", "organization words", "organization heads")
    ):
        return second + 1 if is_headed else 0
    run = second
    while is_named(run + 1) and run - second < _LONGEST_NAME:
        run += 1
    closes_with_head = words[run].key in cues("en", *HEADS)
    if link in ("'", "’"):
        return (
            second + 1
            if closes_with_head and (last in _OWNERS or words[first].key in ("st", "st.", "saint"))
            else 0
        )
    if link == "and" and second == end + 1:
        keys = [word.key for word in words[first:end]]
        is_open = not is_headed and ("of" in keys or "for" in keys) and is_common(last)
        is_pair = (
            not is_headed
            and is_common(last)
            and closes_with_head
            and run > second
            and end - first < 3
        )
        whole = " ".join(word.text for word in words[first : run + 1])
        if (
            is_open and is_common(words[second].key) and key_at(words, run + 1) != "of"
        ) or likeliest_place(whole):
            return second + 1
        return (
            second + 1
            if is_pair and not known_name(" ".join(keys)) and is_common(words[second].key)
            else 0
        )
    return 0


_OWNERS = frozenset(("people", "women", "men", "children", "king", "queen", "workers"))


def _parted(sentence: Sentence, first: int, end: int) -> Iterator[Span]:
    """A run of capitals, cut at the titles in it: `Norda Chief Executive Jane Roe`."""
    keys = [key.rstrip(".") for key in sentence.keys[first:end]]
    titles = cues("en", "positions", "titles", "honorifics", "person nouns")
    is_whole = len(keys) > 1 and (
        known_name(text := sentence.text_of(first, end)) or likeliest_place(text)
    )
    last = max((at for at, key in enumerate(keys) if key in titles), default=None)
    is_thing = keys[-1] in cues("en", *HEADS, "legal forms") and not (
        last is not None and last + 2 < len(keys) and gender_of(keys[last + 1])
    )
    is_surname = (
        last == len(keys) - 1 > 0 and gender_of(keys[0]) and keys[-1] not in ("president", "ceo")
    )
    if last is None or is_whole or is_thing or is_surname or "of" in keys[last:]:
        yield from _trimmed(sentence, first, end)
        return
    start = last
    while start and (keys[start - 1] in titles or keys[start - 1] in cues("en", "ranks")):
        start -= 1
    if start and "of" not in keys[start - 1 : start]:
        yield from _trimmed(sentence, first, first + start)
    if first + last + 1 < end:
        yield Span(first + last + 1, end, last + 1 - start)


def _trimmed(sentence: Sentence, first: int, end: int) -> Iterator[Span]:
    """Without the days and months at its edges, and with a nationality as a name of its own."""
    keys, strays = sentence.keys, cues("en", "no names")
    if all(key.rstrip(".") in strays or len(key) < 2 for key in keys[first:end]):
        return
    while (keys[end - 1].endswith("day") and keys[end - 1] in strays) or (
        keys[end - 1] in ("ceo", "i") and not gender_of(keys[first])
    ):
        end -= 1
    while keys[first].endswith("day") and keys[first] in strays and keys[first] != "sunday":
        first += 1
    peoples = keys_by_entry("nationalities")
    if end - first > 1 and keys[first] in peoples and " ".join(keys[first:end]) not in peoples:
        rest = keys[first + 1 : end]
        if (gender_of(rest[0]) and len(rest) > 1) or " ".join(rest) in peoples or rest[0] in strays:
            yield Span(first, first + 1)
            yield from _trimmed(sentence, first + 1, end)
            return
    if first < end:
        yield Span(first, end)
