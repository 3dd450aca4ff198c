"""Organisations in Persian text: a head such as `وزارت`, and the words that it governs."""

from collections.abc import Iterator, Sequence
from functools import cache

from gleanery.language.morphology import is_common, persian_verb
from gleanery.prose.names.known import cues, likeliest_place
from gleanery.prose.names.persian.people import blessing_end, is_given, is_plain, person_at
from gleanery.prose.names.persian.places import Found, headed_place_at, known_at, latin_at
from gleanery.prose.text import (
    CERTAIN,
    GUESSED,
    LIKELY,
    Mention,
    Sentence,
    Use,
    key_at,
    phrase_end,
    quote_end,
)

_LONGEST_TAIL = 8
_TO_A_KNOWN_NAME = 3  # words from a weak head: `تیم فوتبال جوانان ایران`
_OFFICES = {"وزیر": "وزارت", "مدیرکل": "اداره کل"}
_SOURCES = ("گزارش", "نقل از", "گفتگو با", "گو با", "خبرنگار")


def branch(sentence: Sentence, at: int, known: Found) -> Found:
    """A well-known body, extended over any branch that follows: `هلال احمر استان قم`."""
    keys, end = sentence.keys, known[0]
    if keys[at] in head_words() and end == at + 1 and (longer := organization_at(sentence, at)):
        return longer
    while key_at(sentence.words, end) in cues("fa", "fields") and keys[end].endswith("ی"):
        end += 1
    if key_at(sentence.words, end) in (*cues("fa", "divisions"), "کشور"):
        end = (headed_place_at(sentence, end) or (end + 1,))[0]
    elif keys[at] in head_words() and end < len(keys) and (place := known_at(sentence, end)):
        end = place[0] if place[1].kind == "place" else end
    return known if end == known[0] else (end, sentence.mention(at, end, "organization", CERTAIN))


def cited_at(sentence: Sentence, at: int) -> Found | None:
    """The source that a report opens with: `به گزارش عصر ایران،`."""
    keys = sentence.keys
    if not " ".join(keys[max(0, at - 2) : at]).endswith(_SOURCES):
        return None
    if keys[at - 2 : at] in (["به", "گزارش"], ["نقل", "از"]):
        for end in range(at + 1, min(len(keys), at + 3)):
            if keys[end] in ("،", "؛", ",") or keys[end : end + 2] == ["به", "نقل"]:
                is_a_reporter = not cues("fa", "positions").isdisjoint(keys[at:end])
                is_named = keys[at] not in head_words() and not is_given(keys[at])
                if is_named and not is_a_reporter and not any(map(is_plain, keys[at + 1 : end])):
                    return end, sentence.mention(at, end, "organization", GUESSED)
    is_agency = keys[at] in cues("fa", "agencies")
    return (at + 1, sentence.mention(at, at + 1, "organization", LIKELY)) if is_agency else None


def ministries(sentence: Sentence) -> Iterator[Mention]:
    """The office that a title names: the ministry of oil in `وزیر نفت`."""
    keys = sentence.keys
    for at, key in enumerate(keys[:-1]):
        if key in _OFFICES and keys[at + 1].split()[0] in cues("fa", "fields"):
            end = at + 2
            while end < len(keys) and (keys[end] in cues("fa", "fields") or _joins(sentence, end)):
                end += 1
            if named := end < len(keys) and (
                known_at(sentence, end) or headed_place_at(sentence, end)
            ):
                end = named[0] if named[1].kind == "place" else end
            elif key_at(sentence.words, end) == "استان":
                end += 1
            name = f"{_OFFICES[key]} {sentence.text_of(at + 1, end)}"
            mention = sentence.mention(at + 1, end, "organization", CERTAIN, name)
            mention.use = Use.NESTED
            if not any(
                m.kind == "organization" and m.start <= mention.start < m.end
                for m in sentence.mentions
            ):
                yield mention


def organization_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    if keys[at].split()[0] not in head_words() or key_at(sentence.words, at - 1) in (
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
        if keys[at] in ("دولت", "مجلس") and key_at(sentence.words, first) in cues("fa", "ordinals"):
            return first + 1, sentence.mention(at, first + 1, "organization", CERTAIN)
        person = person_at(sentence, first) if keys[at] == "دولت" and first < len(keys) else None
        if person and person[1].score > GUESSED:
            return person[0], sentence.mention(at, person[0], "organization", CERTAIN)
        end, is_named = _tail(sentence, first, _TO_A_KNOWN_NAME)
        described = [key.split()[0] for key in keys[first:end]]
        is_named |= len(described) > 1 and cues("fa", "fields").issuperset(set(described) - {"و"})
        return (end, sentence.mention(at, end, "organization", LIKELY)) if is_named else None
    return None


@cache
def head_words() -> frozenset[str]:
    heads = cues("fa", "organization nouns", "organization heads", "weak heads")
    return frozenset(head.split()[0] for head in heads)


def _described(sentence: Sentence, at: int, first: int) -> Found | None:
    """The name after a noun such as `شرکت`, past a nationality: `شرکت آمریکایی اپل`."""
    keys = sentence.keys
    while first + 1 < len(keys) and (
        _is_nationality(keys[first]) or keys[first] in cues("fa", "media")
    ):
        first += 1
    end, _ = _tail(sentence, first, _LONGEST_TAIL)
    if key_at(sentence.words, first) in cues("fa", "agencies"):
        end = first + 1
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
        if key == "بین" and key_at(words, at + 1).startswith("الملل"):
            continue
        if at == end > first and _joins(sentence, at):
            continue
        if at == end > first and key == "ای" and keys[at - 1].endswith("ه"):  # `حرفه ای`
            end = at + 1
            continue
        if key.isascii() and len(key) > 1 and (latin := latin_at(sentence, at)):
            return latin[0], True
        if (
            is_plain(key)
            or key.isascii()
            or key.endswith("هایی")
            or (at > first and _starts_another(sentence, at))
        ):
            break
        if named := known_at(sentence, at) or headed_place_at(sentence, at):
            is_a_body = named[1].kind == "organization"
            return (branch(sentence, at, named) if is_a_body else named)[0], True
        end = at + 1
        if key in ("کشور", "استان"):
            break
    if end - first == most or key_at(words, end) == "را" or _is_predicate(key_at(words, end)):
        return _without_object(keys, first, end), False
    if (blessed := blessing_end(sentence, end)) > end:
        return blessed, True
    return _at_its_end(keys, first, end), False


def _at_its_end(keys: Sequence[str], first: int, end: int) -> int:
    """The end of a name that says what the body is for, at the first everyday word after that."""
    for at in range(first + 1, end):
        word, before = keys[at].split()[0], keys[at - 1].split()[0]
        is_open = before in ("بین", "المللی", "جهانی")  # what it is for has yet to be said
        if (
            not is_open
            and before in cues("fa", "fields")
            and word not in cues("fa", "fields")
            and word.isalpha()
        ):
            is_own = (
                word in ("و", "با", "استان", "شهرستان")
                or word in head_words()
                or word.endswith("ی")
                or not is_common(word)
            )
            if not is_own:
                return at
    return end


def _without_object(keys: Sequence[str], first: int, end: int) -> int:
    """The end of a name without the words that follow it in its clause.

    No sign parts a subject from its object, or from the first half of a compound verb.
    """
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
    key = key_at(sentence.words, at + 1)
    if sentence.keys[at - 1 : at + 1] == ["مبارزه", "با"]:
        return True
    if sentence.keys[at] != "و" and (
        sentence.keys[at] != "،" or "و" not in sentence.keys[at + 2 : at + 4]
    ):
        return False
    return bool(key) and key.split()[0] in cues("fa", "fields") and key not in head_words()


def _starts_another(sentence: Sentence, at: int) -> bool:
    key = sentence.keys[at]
    if key in cues("fa", "organization nouns", "positions"):
        return True
    if key in cues("fa", "name openers") or sentence.keys[at - 1] in cues(
        "fa", "name openers", "titles"
    ):
        return False
    person = person_at(sentence, at)
    return person is not None and person[1].score > GUESSED


def _is_predicate(key: str) -> bool:
    return bool(key) and (persian_verb(key.split()[-1]) is not None or key in ("می", "نمی", "است"))
