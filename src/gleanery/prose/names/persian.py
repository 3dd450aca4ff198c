"""Names in Persian, which has no capitals: by given names, cue words and lists."""

from collections.abc import Sequence
from functools import cache, lru_cache

from gleanery.language.gazetteer import opens_a_name
from gleanery.language.lemmas import is_common
from gleanery.language.persian import persian_verb
from gleanery.prose.mentions import CERTAIN, GUESSED, LIKELY, UNSORTED, Mention
from gleanery.prose.names.known import cues, is_notable, likeliest_place, well_known
from gleanery.prose.names.persian_people import (
    is_given,
    is_plain,
    listed_people,
    person_at,
    surnames_again,
    title_words,
)
from gleanery.prose.text import Sentence
from gleanery.prose.words import OPENING_QUOTES, key_at, phrase_end, quote_end

Found = tuple[int, Mention]

_LONGEST_TAIL = 6
_LONGEST_KNOWN = 4
_FAMILIAR_TOWN = 50_000  # people, in Iran
_FAMILIAR_CITY = 1_000_000  # elsewhere
_TO_A_KNOWN_NAME = 3  # words from a weak head: `تیم فوتبال جوانان ایران`
_OPENINGS = OPENING_QUOTES | {"،", "گزارش"}
_SOURCES = ("گزارش", "نقل از", "گفتگو با", "گو با", "خبرنگار")

_opens_a_place = lru_cache(maxsize=50_000)(opens_a_name)


def tag(sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        at = 0
        while at < len(sentence.words):
            found = _name_at(sentence, at)
            if found:
                sentence.mentions.append(found[1])
            at = found[0] if found else at + 1
        listed_people(sentence)
    surnames_again(sentences)


def _name_at(sentence: Sentence, at: int) -> Found | None:
    word = sentence.words[at]
    if word.key.isascii():
        return _latin_at(sentence, at)
    if _is_ordinary(word.key) and at and sentence.keys[at - 1] not in _OPENINGS:
        return None
    if is_plain(word.key) or key_at(sentence.words, at - 1) in ("می", "نمی"):
        return None
    finders = (_known_at, _headed_place_at, _organization_at, person_at)
    found = [each for finder in finders if (each := finder(sentence, at))]
    return max(found, key=lambda each: each[0], default=None) or _unsorted_at(sentence, at)


@lru_cache(maxsize=50_000)
def _is_ordinary(key: str) -> bool:
    """Whether no name can start with this word. Most are so, and are asked nothing further."""
    first = key.split()[0] if key.strip() else key
    openers = cues("fa", "place nouns", "place heads", "agencies", "name openers")
    if (
        first in _first_words()
        or first in _head_words()
        or first in title_words()
        or key in openers
    ):
        return False
    is_name = is_given(key) or _is_a_place(key) or _opens_a_place(key)
    return not is_name and all(map(is_common, key.split()))


def _latin_at(sentence: Sentence, at: int) -> Found | None:
    words, end = sentence.words, at
    while end < len(words) and words[end].is_capitalised:
        end += 1
    if end == at:
        return None
    known = well_known().get(" ".join(sentence.keys[at:end]))
    return end, sentence.mention(at, end, known and known.kind, CERTAIN if known else UNSORTED)


def _known_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    if keys[at].split()[0] in _first_words():
        if (end := phrase_end(keys, at, well_known(), _LONGEST_KNOWN)) > at:
            kind = well_known()[" ".join(keys[at:end])].kind
            return end, sentence.mention(at, end, kind, CERTAIN)
    ends = (at + 2, at + 1) if _opens_a_place(keys[at]) and at + 1 < len(keys) else (at + 1,)
    for end in ends:
        if not is_plain(keys[end - 1]) and _is_a_place(" ".join(keys[at:end])):
            return end, sentence.mention(at, end, "place", LIKELY)
    return None


@lru_cache(maxsize=50_000)
def _is_a_place(name: str) -> bool:
    """Whether a Persian reader would take the word for the place, and not for its namesake."""
    place = likeliest_place(name)
    if not place or name in cues("fa", "doubtful places") or is_given(name) or len(name) < 3:
        return False
    is_near = place.country == "IR"
    if place.kind == "country" or place.population > (
        _FAMILIAR_TOWN if is_near else _FAMILIAR_CITY
    ):
        return True
    return (is_near or is_notable(place)) and len(name) > 3 and not is_common(name.split()[0])


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name.split()[0] for name in well_known())


def _headed_place_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    is_noun = keys[at] in cues("fa", "place nouns")
    if not (is_noun or keys[at] in cues("fa", "place heads")) or at + 1 == len(keys):
        return None
    name = keys[at + 1]
    if is_plain(name) or key_at(sentence.words, at - 1) == "این":
        return None
    if found := _known_at(sentence, at + 1) or person_at(sentence, at + 1):
        end = found[0]
    elif keys[at] == "کشور":  # every country is listed, and alone the word means Iran
        return None
    elif likeliest_place(name) or not is_common(name) or keys[at] in cues("fa", "named freely"):
        end = at + 2
    else:
        return None
    if is_noun or keys[at] in cues("fa", "divisions"):
        return end, sentence.mention(at + 1, end, "place", CERTAIN, lead=1)
    return end, sentence.mention(at, end, "place", LIKELY)


def _organization_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    if keys[at].split()[0] not in _head_words() or key_at(sentence.words, at - 1) in (
        "این",
        "آن",
        "یک",
        "هر",
    ):
        return None
    if (first := phrase_end(keys, at, cues("fa", "organization nouns"), 2)) > at:
        return _described(sentence, at, first)
    if (first := phrase_end(keys, at, cues("fa", "organization heads"), 2)) > at:
        end, _ = _tail(sentence, first, _LONGEST_TAIL)
        return (end, sentence.mention(at, end, "organization", LIKELY)) if end > first else None
    if (first := phrase_end(keys, at, cues("fa", "weak heads"), 3)) > at:
        end, is_named = _tail(sentence, first, _TO_A_KNOWN_NAME)
        return (end, sentence.mention(at, end, "organization", LIKELY)) if is_named else None
    return None


@cache
def _head_words() -> frozenset[str]:
    heads = cues("fa", "organization nouns", "organization heads", "weak heads")
    return frozenset(head.split()[0] for head in heads)


def _described(sentence: Sentence, at: int, first: int) -> Found | None:
    """The name after a noun such as `شرکت`, past a nationality: `شرکت آمریکایی اپل`."""
    keys = sentence.keys
    while first + 1 < len(keys) and _is_nationality(keys[first]):
        first += 1
    end, _ = _tail(sentence, first, _LONGEST_TAIL)
    if end == first:
        return None
    is_quoted = quote_end(sentence.words, first) == end
    name = sentence.text_of(first + is_quoted, end - is_quoted)
    return end, sentence.mention(first, end, "organization", CERTAIN, name, first - at)


def _is_nationality(key: str) -> bool:
    stems = (key.removesuffix("ی"), key.removesuffix("یی"), key.removesuffix(" ای"))
    return any(
        stem != key and (place := likeliest_place(stem)) and place.kind == "country"
        for stem in stems
    )


def _tail(sentence: Sentence, first: int, most: int) -> tuple[int, bool]:
    """Where the words that a head governs end, and whether a known name closes them."""
    words, keys = sentence.words, sentence.keys
    end = first
    for at in range(first, min(len(keys), first + most)):
        if closed := quote_end(words, at):
            return closed, True
        key = keys[at]
        if at == end > first and _joins(sentence, at):
            continue
        if key.isascii() and len(key) > 1 and (latin := _latin_at(sentence, at)):
            return latin[0], True
        if is_plain(key) or key.isascii() or (at > first and _starts_another(sentence, at)):
            break
        if named := _known_at(sentence, at) or _headed_place_at(sentence, at):
            return named[0], True
        end = at + 1
        if key in ("کشور", "استان"):
            break
    if end - first == most or key_at(words, end) == "را" or _is_predicate(key_at(words, end)):
        return _without_object(keys, first, end), False
    return end, False


def _without_object(keys: Sequence[str], first: int, end: int) -> int:
    """Nothing parts a subject from its object, or from the first half of a compound verb."""
    kept = min(end, first + 1)
    for at in range(kept, end):
        word = keys[at].split()[0]
        if word in cues("fa", "fields") or (word.isalpha() and not is_common(word)):
            kept = at + 1
        elif word not in ("و", "،"):
            break
    return kept


def _joins(sentence: Sentence, at: int) -> bool:
    """Whether this is the `و` or the comma of `صنعت، معدن و تجارت`."""
    words, key = sentence.words, key_at(sentence.words, at + 1)
    if sentence.keys[at] != "و" and (sentence.keys[at], key_at(words, at + 2)) != ("،", "و"):
        return False
    return bool(key) and key.split()[0] in cues("fa", "fields") and key not in _head_words()


def _starts_another(sentence: Sentence, at: int) -> bool:
    key = sentence.keys[at]
    if key in cues("fa", "organization nouns", "positions"):
        return True
    return key not in cues("fa", "name openers") and person_at(sentence, at) is not None


def _is_predicate(key: str) -> bool:
    return bool(key) and (persian_verb(key.split()[-1]) is not None or key in ("می", "نمی", "است"))


def _unsorted_at(sentence: Sentence, at: int) -> Found | None:
    """A word that no dictionary has, or a few in quotes, may be the name that a rule asks for."""
    words, key = sentence.words, sentence.keys[at]
    if (end := quote_end(words, at - 1)) and end - at <= 4:
        name = sentence.text_of(at, end - 1)
        return end, sentence.mention(at - 1, end, None, UNSORTED, name)
    if " ".join(sentence.keys[max(0, at - 2) : at]).endswith(_SOURCES):
        is_cited = sentence.keys[at - 2 : at] == ["به", "گزارش"] and key_at(words, at + 1) == "،"
        if is_cited or key in cues("fa", "agencies"):
            return at + 1, sentence.mention(at, at + 1, "organization", GUESSED)
    if len(key) < 3 or all(map(is_common, key.split())):
        return None
    return at + 1, sentence.mention(at, at + 1, None, UNSORTED)
