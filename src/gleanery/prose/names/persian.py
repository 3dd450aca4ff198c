"""Names in Persian, which has no capitals: by given names, cue words and lists."""

from collections.abc import Sequence
from functools import cache

from gleanery.language.lemmas import is_common
from gleanery.prose.mentions import CERTAIN, GUESSED, LIKELY, UNSORTED, Mention
from gleanery.prose.names.known import cues, is_notable, likeliest_place, well_known
from gleanery.prose.names.persian_people import is_given, is_plain, person_at, surnames_again
from gleanery.prose.text import Sentence
from gleanery.prose.words import key_at, phrase_end, quote_end

Found = tuple[int, Mention]

_LONGEST_TAIL = 6
_LONGEST_KNOWN = 4
_TO_A_KNOWN_NAME = 3  # words from a weak head: `تیم فوتبال جوانان ایران`
_SOURCES = ("گزارش", "نقل از", "گفتگو با", "گو با", "خبرنگار")


def tag(sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        at = 0
        while at < len(sentence.words):
            found = _name_at(sentence, at)
            if found:
                sentence.mentions.append(found[1])
            at = found[0] if found else at + 1
    surnames_again(sentences)


def _name_at(sentence: Sentence, at: int) -> Found | None:
    word = sentence.words[at]
    if word.key.isascii():
        return _latin_at(sentence, at)
    if is_plain(word.key):
        return None
    finders = (_known_at, _headed_place_at, _organization_at, person_at)
    found = [each for finder in finders if (each := finder(sentence, at))]
    return max(found, key=lambda each: each[0], default=None) or _unsorted_at(sentence, at)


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
    end = (
        phrase_end(keys, at, well_known(), _LONGEST_KNOWN)
        if keys[at].split()[0] in _first_words()
        else at
    )
    if end > at:
        known = well_known()[" ".join(keys[at:end])]
        return end, sentence.mention(at, end, known.kind, CERTAIN)
    for end in (at + 2, at + 1):
        if end > len(keys) or is_plain(keys[end - 1]):
            continue
        name = " ".join(keys[at:end])
        place = likeliest_place(name)
        if not place or name in cues("fa", "doubtful places") or is_given(name) or len(name) < 3:
            continue
        is_near = place.country == "IR" and place.population > 50_000
        is_far = place.population > 1_000_000 or place.kind == "country"
        if (
            is_near
            or is_far
            or (
                (is_notable(place) or place.country == "IR")
                and not is_common(keys[at])
                and len(name) > 3
            )
        ):
            return end, sentence.mention(at, end, "place", LIKELY)
    return None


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
    elif (
        likeliest_place(name)
        or not is_common(name)
        or keys[at] in ("خیابان", "بلوار", "بزرگراه", "تالار", "ورزشگاه", "هتل")
    ):
        end = at + 2
    else:
        return None
    if is_noun or keys[at] in ("استان", "شهرستان", "ایالت"):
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
        if key == "و" and at == end > first and not _starts_anew(sentence, at + 1):
            continue
        if key.isascii() and (latin := _latin_at(sentence, at)):
            return latin[0], True
        if is_plain(key) or (
            at > first and person_at(sentence, at) and not key.startswith(("شهید", "امام"))
        ):
            break
        if named := _known_at(sentence, at) or _headed_place_at(sentence, at):
            return named[0], True
        end = at + 1
        if key in ("کشور", "استان"):
            break
    if end - first > 1 and _is_light_verb(key_at(words, end)):
        end -= 1  # its last word is the first half of a compound verb
    return end, False


def _is_light_verb(key: str) -> bool:
    from gleanery.language.persian import persian_verb

    return bool(key) and (persian_verb(key.split()[-1]) is not None or key in ("می", "نمی"))


def _starts_anew(sentence: Sentence, at: int) -> bool:
    key = key_at(sentence.words, at)
    if not key or is_plain(key) or key in _head_words() or key in cues("fa", "positions"):
        return True
    return _known_at(sentence, at) is not None or not is_common(key.split()[0])


def _unsorted_at(sentence: Sentence, at: int) -> Found | None:
    """A word that no dictionary has, or a few in quotes, may be the name that a rule asks for."""
    words, key = sentence.words, sentence.keys[at]
    if (end := quote_end(words, at - 1)) and end - at <= 4:
        name = sentence.text_of(at, end - 1)
        return end, sentence.mention(at - 1, end, None, UNSORTED, name)
    if " ".join(sentence.keys[max(0, at - 2) : at]).endswith(_SOURCES) and key in ("مهر", "فارس"):
        return at + 1, sentence.mention(at, at + 1, "organization", GUESSED)
    if len(key) < 3 or all(map(is_common, key.split())):
        return None
    return at + 1, sentence.mention(at, at + 1, None, UNSORTED)
