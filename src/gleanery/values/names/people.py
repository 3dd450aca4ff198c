"""The type `person`."""

import re

from gleanery.language.folding import fold
from gleanery.language.lexicons import gender_of, is_company, is_everyday
from gleanery.language.tables import row, table
from gleanery.ontology.model import Property
from gleanery.values.names.bounds import LONGEST_NAME, name_at, without_lead_in, without_punctuation
from gleanery.values.reading import Context, Reading

# What follows a name in a byline: a role, a date, a remark.
_TRAILER = re.compile(
    r" ?[(\[][^()\[\]]{2,40}[)\]]\W*$|\s[|·•»/–—-]\s|\son\s(?=\w+\.?,? \d|\d)|,\s(?=\d|\w+\.? \d)"
    r"|,?\s(?:et al\b|and others|и др\b|(?:[Uu]pdated|[Pp]ublished|[Pp]osted|wrote|says)\b)"
)
_BY = re.compile(r"\s[Bb]y:?\s")
_SEVERAL = re.compile(r"\s*[,;،]\s*(?:and\s)?|\s(?:and|&|with|и|و|und|et)\s")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’\u200c][^\W\d_]+)*\.?")
_NOT_IN_A_NAME = re.compile(r"[\d!?:@#$%=+/|]")
_MOST_WORDS = 5
_LONGEST_PARTICLE = len("della")


def read_person(prop: Property, text: str, context: Context) -> list[Reading]:
    """The text without `by` before it and a role or a date after it."""
    start, end = without_lead_in(text)
    if end - start > LONGEST_NAME:
        return name_at(text, start, end, 0.0)
    whole = end
    if trailer := _TRAILER.search(text, start + 1, end):
        start, end = without_punctuation(text, start, trailer.start())
    elif not context.scores_names and not _BY.search(text, start, whole):
        return name_at(text, start, end, 1.0)
    score = person_score(text[start:end])
    if not score and (by := _BY.search(text, start, whole)):  # `A Quiet Year by Jane Roe`
        for inner in read_person(prop, text[by.end() : whole], context):
            if inner.score >= 0.5:
                return name_at(
                    text, by.end() + inner.start, by.end() + inner.end, inner.score * 0.7
                )
    return name_at(text, start, end if score or not trailer else whole, score)


def person_score(written: str) -> float:
    """How surely the text is a person's name, or a list of such names."""
    if not written or written[0].islower() or _NOT_IN_A_NAME.search(written):
        return 0.0
    parts = [part for part in _SEVERAL.split(written) if part]
    parts = [part for part in parts if _key(part) not in row("name_words", "after a person")]
    if len(parts) == 2 and "," in written and " " not in parts[0]:  # `Roe, Jane`
        score = _name_score(f"{parts[1]} {parts[0]}")
        return score * 0.9 if score > 0.6 else 0.0
    return min(map(_name_score, parts), default=0.0)


def _key(word: str) -> str:
    return fold(word).replace(".", "")


def _name_score(written: str) -> float:
    found = _NAME_WORD.findall(written)
    if len(found) > _MOST_WORDS + 1:
        return 0.0
    if any(word[0].islower() and len(word) > _LONGEST_PARTICLE for word in found):
        return 0.0
    keys = [_key(word) for word in found]
    is_titled = bool(keys) and keys[0] in row("name_words", "honorifics")
    names: list[str] = []
    initials = 0
    for word, key in list(zip(found, keys, strict=True))[is_titled:]:
        if len(key) == 1 and word[0].isupper():
            initials += 1 if word.endswith(".") or (names and key not in "ai") else 0
        elif (names or initials) and _is_filler(key, word):
            continue
        elif word[0].islower() or _is_of_an_organization(key, keys):
            return 0.0
        else:
            names.append(key)
    if not names or len(names) > _MOST_WORDS - 1:
        return 0.0
    has_case = written.lower() != written.upper()
    return _weigh(names, bool(initials) or is_titled, has_case)


def _is_filler(key: str, word: str) -> bool:
    is_particle = key in row("name_words", "particles") and word[0].islower()
    return is_particle or key in row("name_words", "after a person")


def _is_of_an_organization(key: str, keys: list[str]) -> bool:
    if key in row("name_words", "legal forms"):
        return True
    is_surname = len(keys) == 2 and key in ("house", "church")
    return key in row("name_words", "organization words") and not is_surname


def _weigh(names: list[str], is_marked: bool, has_case: bool) -> float:
    """How surely some folded words are a person's name.

    `is_marked` says that they have initials or an honorific.
    """
    plain = [is_everyday(name) for name in names]
    plain[0] |= is_company(names[0]) and not is_marked
    is_given = gender_of(re.split("[- ]", names[0])[0]) is not None
    if len(names) == 1:
        if plain[0]:
            return 0.3 if is_marked else 0.0
        return 0.85 if is_marked else 0.4 if is_given else 0.1 if has_case else 0.0
    if is_given and not any(plain[1:]):
        return 0.95
    if is_given:  # `Jack White` and `Betty Crocker Recipes`, but hardly `Mark Read`
        return 0.6 if len(names) == 2 and not plain[0] else 0.8 if is_marked else 0.2
    if any(plain):
        return (
            0.4 if is_marked and not all(plain) else 0.15 if len(names) == 2 > sum(plain) else 0.0
        )
    endings = table("name_words")["surname endings"]
    has_surname = any(name.endswith(endings) for name in (names if has_case else names[-1:]))
    if is_marked or (has_surname and any(map(gender_of, names))):
        return 0.9
    if not has_case:
        return 0.3 if has_surname else 0.05
    return 0.7 if has_surname else 0.55 if len(names) == 2 else 0.4
