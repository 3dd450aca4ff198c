"""Names in English, and in any other language that sets them in capitals."""

import re
from collections.abc import Sequence
from typing import Literal

from gleanery.language.lemmas import is_common
from gleanery.language.names import gender_of
from gleanery.language.tables import keys_by_entry, row
from gleanery.prose.mentions import CERTAIN, GUESSED, LIKELY, UNSORTED, Kind, Mention
from gleanery.prose.names.capitals import Span, midsentence_capitals, spans
from gleanery.prose.names.known import cues, is_notable, known_name, likeliest_place
from gleanery.prose.text import Sentence
from gleanery.prose.words import CLOSING_QUOTES, OPENING_QUOTES, key_at

Sort = Kind | Literal["other"]
Verdict = tuple[Sort, float]

_HEADS: dict[Sort, tuple[str, ...]] = {
    "other": ("other heads",),
    "place": ("place heads", "place words"),
    "organization": ("organization heads", "organization words"),
}
_NOUNS: dict[Sort, tuple[str, ...]] = {
    "person": ("person nouns", "positions"),
    "organization": ("organization nouns",),
    "place": ("place nouns",),
    "other": ("other nouns",),
}
_GENDERS = {
    **dict.fromkeys(("mr", "sir", "lord", "king", "prince", "father"), "male"),
    **dict.fromkeys(("mrs", "ms", "miss", "dame", "lady", "queen", "princess"), "female"),
}
_PREPOSITIONS = frozenset(
    ("of", "for", "on", "in", "by", "from", "with", "at", "to", "that", "who", "which")
)
_LIFE = re.compile(
    r"\s*\((?:[^()]{0,80}?[\s;])?"
    r"(?:born\b|née\b|\w+ \d\d?, \d{4}\s?[–—-]|\d\d? \w+ \d{4}\s?[–—-]|\d{4}\s?[–—-]\s?(?:\d\d? |[A-Z]))"
)
_DEFINED = re.compile(
    r"\s*(?:\([^()]{0,120}\)\s*)?(?:,? (?:is|was)|,) (?:an?|the) ((?:[\w'’-]+ ){0,7}[\w-]+)"
)
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]|\.(?:com|org|net|io|ai)$")
_NOT_A_SURNAME = re.compile(r"^(?:Mc|Mac|De|Di|La|Le|Van|O')[A-Z]")


def tag(sentences: Sequence[Sentence]) -> None:
    seen = midsentence_capitals(sentences)
    others: set[str] = set()
    for sentence in sentences:
        for span in spans(sentence, seen):
            sentence.mentions += _mentions(sentence, span, others)
        _share_within_lists(sentence)


def _mentions(sentence: Sentence, span: Span, others: set[str]) -> list[Mention]:
    """`others` gathers the names of works, events and the like."""
    written = sentence.text_of(span.first, span.end)
    if countries := _countries(written):
        return [sentence.mention(span.first, span.end, "place", LIKELY, name) for name in countries]
    shape = _by_shape(sentence, span)
    verdict = shape if shape and shape[1] > GUESSED else _by_neighbours(sentence, span) or shape
    sort, score = verdict or (None, UNSORTED)
    if sort == "other" or (written in others and score <= GUESSED):
        others.add(written)
        if score > GUESSED:
            return []
        sort, score = None, UNSORTED
    name = _without_legal_form(sentence, span) if sort == "organization" else written
    mention = sentence.mention(span.first, span.end, sort, score, name)
    title = key_at(sentence.words, span.first - 1).rstrip(".") if span.titles else ""
    if title in row("name_words", "honorifics"):
        mention.start = sentence.words[span.first - 1].start
    mention.gender = _GENDERS.get(title) or gender_of(sentence.keys[span.first].split("-")[0])
    return [mention]


def _countries(written: str) -> list[str]:
    """What a word for a nationality stands for: `French`, `Germans`, `Irish-American`."""
    peoples = keys_by_entry("nationalities")
    found = (
        peoples.get(part) or peoples.get(part.removesuffix("s"))
        for part in written.lower().split("-")
    )
    countries = list(found)
    return [country for country in countries if country] if countries[-1] else []


def _without_legal_form(sentence: Sentence, span: Span) -> str:
    end, forms = span.end, cues("en", "legal forms")
    while end - span.first > 1 and (
        sentence.keys[end - 1].replace(".", "") in forms or sentence.keys[end - 1] in ",&"
    ):
        end -= 1
    return sentence.text_of(span.first, end)


def _by_shape(sentence: Sentence, span: Span) -> Verdict | None:
    words = sentence.words[span.first : span.end]
    keys = [word.key.replace(".", "") for word in words]
    written = sentence.text_of(span.first, span.end)
    if len(keys) > 1 and keys[-1] in cues("en", "legal forms"):
        return "organization", CERTAIN
    known, place = known_name(written), likeliest_place(written)
    if span.titles and not (known and known.kind == "organization"):
        return "person", CERTAIN
    if known:
        return known.kind, CERTAIN
    is_given = gender_of(keys[0].split("-")[0]) is not None
    if place and is_notable(place) and not (words[0].is_acronym and place.kind != "country"):
        return "place", GUESSED if is_given and len(
            keys
        ) == 1 else CERTAIN if place.kind != "city" else LIKELY
    if len(keys) == 1:
        return _of_one_word(sentence, span, is_given)
    head = next(
        (keys[at - 1] for at in range(1, len(keys)) if keys[at] in ("of", "for", "on")), keys[-1]
    )
    is_surname = (
        is_given
        and len(keys) == 2
        and head
        in ("hill", "hall", "park", "house", "church", "day", "cross", "law", "bay", "west", "post")
    )
    for sort, rows in _HEADS.items():
        if head in cues("en", *rows) and not is_surname:
            return sort, LIKELY
    if place and not is_given:
        return "place", LIKELY
    if is_given or any(
        word.is_initial and len(word.key) <= 4 and word.key != "u.s." for word in words[:-1]
    ):
        return "person", LIKELY if len(keys) > 3 or is_common(keys[-1]) else CERTAIN
    if keys[0] in cues("en", "place openers") or (
        keys[0] in cues("en", "compass") and _is_place(" ".join(keys[1:]))
    ):
        return "place", LIKELY
    if not cues("en", "organization words").isdisjoint(keys) or "&" in keys:
        return "organization", GUESSED
    rare = [
        word
        for word in words
        if word.text[1:].islower() and not is_common(word.key, sentence.language)
    ]
    if (
        len(keys) <= 3
        and words[0] in rare
        and (words[-1] in rare or len(keys) == 2)
        and not _is_place(keys[0])
    ):
        return "person", GUESSED
    return None


def _is_place(name: str) -> bool:
    known, place = known_name(name), likeliest_place(name)
    return (
        known.kind == "place"
        if known
        else bool(place and is_notable(place)) or name in keys_by_entry("nationalities")
    )


def _of_one_word(sentence: Sentence, span: Span, is_given: bool) -> Verdict | None:
    word = sentence.words[span.first]
    if word.is_acronym:
        is_numeral = not word.text.strip("IVX")
        return (
            None
            if is_numeral or not word.key.replace("&", "").isalpha()
            else ("organization", GUESSED)
        )
    if is_given:
        return "person", GUESSED
    if likeliest_place(word.key) and not is_common(word.key, sentence.language):
        return "place", GUESSED
    if _INNER_CAPITAL.search(word.text) and not _NOT_A_SURNAME.match(word.text):
        return "organization", GUESSED
    return None


def _by_neighbours(sentence: Sentence, span: Span) -> Verdict | None:
    words = sentence.words
    before, after = key_at(words, span.first - 1), key_at(words, span.end)
    end = words[span.end - 1].end
    if before in OPENING_QUOTES and (
        after in CLOSING_QUOTES or key_at(words, span.end + 1) in CLOSING_QUOTES
    ):
        return "other", GUESSED
    if _LIFE.match(sentence.text, end):
        return "person", CERTAIN
    if (defined := _DEFINED.match(sentence.text, end)) and (
        span.first < 2 or before not in _PREPOSITIONS
    ):
        if sort := _sort_of_phrase(defined[1].lower().split()):
            return sort, LIKELY
    earlier = key_at(words, span.first - 2)
    if sort := _sort_of_noun(before):
        return sort, LIKELY
    if before == "of" and earlier.replace("ies", "y").removesuffix("s") in cues(
        "en", "place nouns"
    ):
        return "place", LIKELY
    if (
        before == ","
        and (sort := _sort_of_noun(earlier)) in ("person", "other")
        and after in (",", ".", "(")
    ):
        return sort, GUESSED
    if after in cues("en", "place nouns") and after not in ("community", "state"):
        return "place", GUESSED
    if (
        after == ","
        and before in ("in", "at", "of", "near", "from", ",", "to")
        and _is_followed_by_place(sentence, span.end + 1)
    ):
        return "place", LIKELY if before in ("in", "near") else GUESSED
    is_plain = is_common(words[span.end - 1].key, sentence.language) or words[span.first].is_acronym
    if before in cues("en", "before a place") and not is_plain and after not in ("'", "’"):
        return "place", GUESSED
    if (
        after in cues("en", "after a person")
        and not is_plain
        and before != "the"
        and span.end - span.first > 1
    ):
        return "person", GUESSED
    return None


def _is_followed_by_place(sentence: Sentence, first: int) -> bool:
    words, end = sentence.words, first
    while end < min(len(words), first + 3) and words[end].is_capitalised:
        end += 1
    if end == first:
        return False
    name = sentence.text_of(first, end)
    return (_is_place(name) and not _countries(name)) or words[end - 1].key in cues(
        "en", "place words"
    )


def _sort_of_noun(key: str) -> Sort | None:
    return next((sort for sort, rows in _NOUNS.items() if key in cues("en", *rows)), None)


def _sort_of_phrase(keys: list[str]) -> Sort | None:
    """By the last telling noun of `an American rock band formed in`."""
    sort = None
    for key in keys:
        if key in _PREPOSITIONS or (sort and (key == "and" or key.endswith("ed"))):
            break
        sort = _sort_of_noun(key) or sort
    return sort


def _share_within_lists(sentence: Sentence) -> None:
    """In `Lyon, Annecy and Cluses`, a name of no known kind has its neighbour's."""
    pairs = list(zip(sentence.mentions, sentence.mentions[1:], strict=False))
    for left, right in (*pairs, *reversed(pairs)):
        if sentence.text[left.end : right.start] in (", ", " and ", ", and ", " or "):
            for unknown, other in ((left, right), (right, left)):
                if unknown.kind is None and other.kind:
                    unknown.kind, unknown.score = other.kind, GUESSED
