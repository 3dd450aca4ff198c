"""What a capitalised name is, by its own words."""

import re
from typing import Literal

from gleanery.language.lexicons import gender_of
from gleanery.language.morphology import is_common
from gleanery.prose.names.cased.spans import Span
from gleanery.prose.names.known import cues, is_notable, is_place, known_name, likeliest_place
from gleanery.prose.text import CERTAIN, GUESSED, LIKELY, Kind, Sentence, Word, key_at

Sort = Kind | Literal["other"]
"""`other` is a work, an event, a product or the like."""
Verdict = tuple[Sort, float]

_HEADS: dict[Sort, tuple[str, ...]] = {
    "other": ("other heads",),
    "place": ("place heads", "place words"),
    "organization": ("organization heads", "organization words"),
}
_BRAND = re.compile(r"^(?!(?:Mc|Mac|De|Di|La|Le|Van)[A-Z])[A-Z].*[a-z][A-Z]|\.(?:com|org|net|io)$")


def by_shape(sentence: Sentence, span: Span) -> Verdict | None:
    words = sentence.words[span.first : span.end]
    keys = [word.key.replace(".", "") for word in words]
    if len(keys) > 1 and keys[-1] in cues("en", "legal forms"):
        return "organization", CERTAIN
    written = sentence.text_of(span.first, span.end)
    known, place = known_name(written), likeliest_place(written)
    if span.is_titled and not (known and known.kind == "organization"):
        return "person", CERTAIN
    if known:
        return known.kind, CERTAIN
    is_given = gender_of(keys[0].split("-")[0]) is not None
    if place and is_notable(place) and not (words[0].is_acronym and place.kind != "country"):
        if is_given and len(keys) == 1:
            return "place", GUESSED
        return "place", LIKELY if place.kind == "city" else CERTAIN
    before = key_at(sentence.words, span.first - 1)
    if len(keys) == 1:
        return _of_one_word(words[0], before, is_given, sentence.language)
    if sort := _by_head(keys, is_given):
        return sort, LIKELY
    if place and not is_given:
        return "place", LIKELY
    if is_given or any(word.is_initial and word.key != "u.s." for word in words[:-1]):
        return "person", LIKELY if len(keys) > 3 or is_common(keys[-1]) else CERTAIN
    return _of_several_words(words, keys, before, sentence.language)


def _by_head(keys: list[str], is_given: bool) -> Sort | None:
    """The sort of name that its head gives: `Bank` in `Bank of England`, or the last word."""
    keys = [key for key in keys if key.strip("ivx0123456789")] or keys
    links = (at for at in range(1, len(keys)) if keys[at] in ("of", "for", "on"))
    head = keys[next(links, 0) - 1]
    if is_given and len(keys) == 2 and head in cues("en", "surnames"):
        return None
    return next((sort for sort, rows in _HEADS.items() if head in cues("en", *rows)), None)


def _of_one_word(word: Word, before: str, is_given: bool, language: str | None) -> Verdict | None:
    if word.is_acronym:
        is_letters = word.key.replace("&", "").isalpha() and word.text.strip("IVX")
        return ("organization", GUESSED) if is_letters else None
    if is_given:
        return ("person", GUESSED) if before != "the" else None
    if likeliest_place(word.key) and not is_common(word.key, language):
        return ("place", GUESSED) if before in {",", *cues("en", "before a town")} else None
    return ("organization", GUESSED) if _BRAND.search(word.text) else None


def _of_several_words(
    words: list[Word], keys: list[str], before: str, language: str | None
) -> Verdict | None:
    if not cues("en", "club marks").isdisjoint(keys):
        return "organization", LIKELY
    is_part = keys[0] in cues("en", "compass") and is_place(" ".join(keys[1:]))
    if is_place(" ".join(keys[:-1])) and keys[-1].endswith("s") and before == "the":
        return "organization", GUESSED  # a team: `the Leicester Tigers`
    if is_part or keys[0] in cues("en", "place openers"):
        return "place", LIKELY if is_part else GUESSED
    is_branch = (maker := known_name(keys[0])) and maker.kind == "organization"
    if not cues("en", "organization words").isdisjoint(keys) or "&" in keys:
        return "organization", GUESSED
    rare = [w for w in words if w.text[1:].islower() and not is_common(w.key, language)]
    if len(keys) > 3 or before == "the" or is_branch or is_place(keys[0]):
        return None
    return ("person", GUESSED) if words[0] in rare and words[-1] in rare else None
