"""Organisations in Russian text."""

from functools import cache

from gleanery.language.morphology import analyse
from gleanery.prose.names.known import cues, known_name, without_legal_form
from gleanery.prose.names.russian.forms import is_adjective, is_governed, phrase_form, word_form
from gleanery.prose.names.russian.people import is_given, is_role
from gleanery.prose.names.russian.places import lemma_of, place_at
from gleanery.prose.text import (
    CERTAIN,
    GUESSED,
    LIKELY,
    UNSORTED,
    Kind,
    Mention,
    Sentence,
    Word,
    key_at,
    quote_end,
)

Found = tuple[int, Mention | None]
"""The word after a name, and the name; None for that of a film, a ship or the like."""

_SHARED_LETTERS = 4  # that every form of a longer word begins with
_MOST_ADJECTIVES = 4
_LONGEST_TAIL = 9
_LONGEST_BARE_QUOTE = 3  # words; a longer one with no cue is a saying or a title


def foreign_or_quoted_at(sentence: Sentence, at: int) -> Found | None:
    """A name in quotes or in Latin letters. The words before it tell what it is."""
    words = sentence.words
    is_quoted = bool(end := quote_end(words, at))
    end = end or _latin_end(words, at)
    inner = words[at + is_quoted : end - is_quoted]
    lead = _describing_words(words, at) if inner else 0
    if not inner or not (inner[0].is_capitalised or (lead and inner[0].key[0].isalnum())):
        return None
    written = sentence.text[inner[0].start : inner[-1].end]
    # After a noun such as `компания` the name itself is not declined.
    is_declined = not lead and (
        is_governed(words, at) or _is_fronted_object(inner, key_at(words, end))
    )
    name = phrase_form(inner, sentence.text) if is_declined else written
    known = known_name(written) or known_name(name)
    name = without_legal_form(name + "»" * ("«" in name))
    if lead or (known and known.kind == "organization"):
        name = known.name if known else name
        return end, sentence.mention(at, end, "organization", CERTAIN, name, lead)
    before = lemma_of(words[at - 1]) if at else ""
    if at and {"plur", "gent"} <= analyse(words[at - 1].key).likeliest:
        before = ""  # it has the things, and is not one of them: `акций «Норды»`
    is_numeral = not written.strip("IVX")
    if is_numeral or before in cues("ru", "other nouns") or inner[0].key in cues("ru", "no names"):
        return end, None
    if is_quoted and len(inner) > _LONGEST_BARE_QUOTE:
        return None
    kind, score = _guess(words, at, inner, key_at(words, end))
    return end, sentence.mention(at, end, kind, score, name)


def _is_fronted_object(inner: list[Word], after: str) -> bool:
    """Whether a quoted name is an object before its verb: `«Ромашку» купил Сбербанк`."""
    cases = analyse(inner[0].key).possible
    is_object = {"NOUN", "accs"} <= cases and "nomn" not in cases
    return is_object and "VERB" in analyse(after or ".").likeliest


def _guess(words: list[Word], at: int, inner: list[Word], after: str) -> tuple[Kind | None, float]:
    last = inner[-1]
    is_headed = lemma_of(last) in cues("ru", "organization nouns", "organization heads")
    is_firm = last.key.rstrip(".") in cues("en", "legal forms", "organization words")
    if is_headed or is_firm or (at and is_role(words[at - 1])):
        return "organization", LIKELY
    is_model = any(letter.isdigit() for letter in last.key + after[:1])
    if is_model or key_at(words, at - 1) == "(" or any(word.key == "," for word in inner):
        return None, UNSORTED
    is_person = is_given(inner[0]) and len(inner) == 2 and inner[0] is words[at]  # not in quotes
    return ("person", LIKELY) if is_person else ("organization", GUESSED)


def _latin_end(words: list[Word], at: int) -> int:
    end = at
    while end < len(words) and words[end].key.isascii() and words[end].key[0].isalnum():
        is_link = end > at and key_at(words, end + 1).isascii() and key_at(words, end + 1).isalpha()
        if not (words[end].is_capitalised or is_link):
            break
        end += 1 + (key_at(words, end + 1) == "&" and end + 2 < len(words))
    return end if end > at and len(words[at].key) + end - at > 2 else at


def _describing_words(words: list[Word], at: int) -> int:
    """How many words before a name say that it is an organisation: `компания ООО`."""
    nouns = cues("ru", "organization nouns")
    count = 0
    while count < min(at, 2) and not nouns.isdisjoint(
        (words[at - count - 1].key, lemma_of(words[at - count - 1]))
    ):
        count += 1
    return count


def headed_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """A name that is built on a word such as `министерство`, `суд` or `банк`."""
    words = sentence.words
    head = at
    while head + 1 < len(words) and head - at < _MOST_ADJECTIVES and not _is_head(words[head]):
        if not is_adjective(words[head]):
            return None
        head += 1
    if not _is_head(words[head]):
        return None
    opens = at == 0 or not words[at - 1].key[0].isalnum()
    if head > at and not _is_proper_adjective(words[at], opens):
        return None
    is_named = head > at or (words[head].is_capitalised and not opens)
    is_open = lemma_of(words[head]) in cues("ru", "open heads")
    end, is_placed = _tail(sentence, head + 1, is_open)
    if end == head + 1 and head == at:
        return None
    is_office = lemma_of(words[head]) == "министерство" or words[head].is_capitalised
    if not (is_named or is_placed or is_office):
        return None
    name = phrase_form(words[at:end], sentence.text)
    return end, sentence.mention(at, end, "organization", LIKELY, name[0].upper() + name[1:])


def may_open_a_name(key: str) -> bool:
    """Whether a word in lower case can begin a name.

    It spares most words a look-up in the dictionary.
    """
    return key[:_SHARED_LETTERS] in _openings()


@cache
def _openings() -> frozenset[str]:
    openers = cues("ru", "organization heads", "open heads", "official adjectives")
    short = (head + vowel for head in openers if len(head) <= _SHARED_LETTERS for vowel in "аеоуы")
    shorter = (
        head[:-1] + vowel for head in openers if len(head) == _SHARED_LETTERS for vowel in "аеиоуы"
    )
    return frozenset(each[:_SHARED_LETTERS] for each in (*openers, *short, *shorter))


def _is_head(word: Word) -> bool:
    return lemma_of(word) in cues("ru", "organization heads", "open heads")


def _is_proper_adjective(word: Word, opens: bool) -> bool:
    lemma = lemma_of(word)
    if word.is_capitalised:
        return not opens or lemma.endswith(tuple(cues("ru", "official endings")))
    return lemma in cues("ru", "official adjectives")


def _tail(sentence: Sentence, at: int, is_open: bool) -> tuple[int, bool]:
    """The end of what the head governs, and whether a proper name closes it."""
    words = sentence.words
    end, case = at, "gent"
    for now in range(at, min(len(words), at + _LONGEST_TAIL)):
        if owner := owner_end(sentence, now):
            return (owner, True) if now == end or is_adjective(words[now - 1]) else (end, False)
        word = words[now]
        if now == end > at and word.is_acronym and _looks_like_a_body(word, opens=False):
            return now + 1, True  # its parent: `Институт океанологии РАН`
        if word.key in ("имени", "им") and key_at(words, now + 1):
            return _namesake_end(words, now + 1) or end, True
        if not is_open or word.is_capitalised or word.key.isascii() or _is_one_official(word):
            break
        analysis = analyse(word.key)
        if word.key == "по" and now == end and case == "gent":
            case = "datv"
        elif (
            "NOUN" in analysis.likeliest
            and analysis.having("NOUN", case)
            and "Abbr" not in analysis.likeliest
        ):
            end = now + 1
            case = case if key_at(words, end) == "и" else "gent"
        elif not (
            (word.key == "и" and now == end > at)
            or (
                is_adjective(word)
                and "PRTF" not in analysis.likeliest
                and case in analysis.possible
            )
        ):
            break
    return end, False


def _is_one_official(word: Word) -> bool:
    return is_role(word) and "plur" not in analyse(word.key).likeliest


def owner_end(sentence: Sentence, at: int) -> int:
    """The end of a place in the genitive that starts here: `МИД России`; else 0."""
    words = sentence.words
    if at >= len(words) or not words[at].is_capitalised or not (found := place_at(sentence, at)):
        return 0
    end, place = found
    is_genitive = words[at].is_acronym or "gent" in analyse(words[at].key).possible
    return end if is_genitive and place.score > GUESSED else 0


def _namesake_end(words: list[Word], at: int) -> int:
    end = at = at + (words[at].key == ".")
    while end < min(len(words), at + 3) and words[end].is_capitalised:
        end += 1
    return end if end > at else 0


def single_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """An abbreviation, a clipped compound such as `Минфин`, or a name after `компания`."""
    words = sentence.words
    word, analysis = words[at], analyse(words[at].key)
    if word.is_initial or not cues("ru", "no names").isdisjoint((word.key, analysis.lemma)):
        return None
    if (
        word.is_acronym
        and quote_end(words, at + 1)
        and (named := foreign_or_quoted_at(sentence, at + 1))
    ):
        if mention := named[1]:  # the letters say what it is: `РКК «Энергия»`
            mention.start, mention.kind, mention.score = word.start, "organization", CERTAIN
            return named[0], mention
    lead = _describing_words(words, at)
    if _looks_like_a_body(word, opens=at == 0):
        name = word_form(word.text, word.key)
    elif (
        lead
        and "Surn" not in analysis.likeliest
        and (not analysis.is_known or analysis.having("nomn"))
    ):
        name = word.text
    else:
        return None
    return at + 1, sentence.mention(at, at + 1, "organization", LIKELY, name, lead)


def _looks_like_a_body(word: Word, opens: bool) -> bool:
    analysis = analyse(word.key)
    lemma, endings = analysis.lemma, cues("ru", "organization endings")
    if word.is_acronym:
        is_shouted = analysis.is_common and "Abbr" not in analysis.possible and len(word.key) > 3
        return word.key.isalpha() and not is_shouted
    if opens and analysis.is_common:
        return False
    is_new = not analysis.is_known or lemma.startswith("мин")
    is_clipped = (
        is_new and len(lemma) > 5 and lemma.startswith(tuple(cues("ru", "organization beginnings")))
    )
    is_compound = lemma.endswith(tuple(endings)) and lemma not in endings
    return is_clipped or is_compound or (analysis.is_known and "Orgn" in analysis.possible)
