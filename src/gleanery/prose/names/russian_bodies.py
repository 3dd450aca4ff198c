"""Organisations in Russian text."""

from gleanery.language.russian import analyse
from gleanery.prose.mentions import CERTAIN, GUESSED, LIKELY, UNSORTED, Mention
from gleanery.prose.names.known import cues, known_name
from gleanery.prose.names.russian_forms import is_adjective, phrase_form
from gleanery.prose.names.russian_people import is_given, is_role
from gleanery.prose.names.russian_places import lemma_of, place_at
from gleanery.prose.text import Sentence
from gleanery.prose.words import Word, key_at, quote_end

Found = tuple[int, Mention | None]
"""The word after a name, and the name; None for that of a film, a ship or the like."""

_MOST_ADJECTIVES = 4
_LONGEST_TAIL = 9
_LONGEST_BARE_QUOTE = 3  # words; a longer one with no cue is a saying or a title


def foreign_or_quoted_at(sentence: Sentence, at: int) -> Found | None:
    """A name in quotes or in Latin letters. The words before it tell what it is."""
    words = sentence.words
    if end := quote_end(words, at):
        inner = words[at + 1 : end - 1]
    elif (end := _latin_end(words, at)) > at:
        inner = words[at:end]
    else:
        return None
    is_quoted = len(inner) < end - at
    lead = _describing_words(words, at)
    if not inner[0].is_capitalised and not (lead or inner[0].key.isascii()):
        return None
    written = sentence.text[inner[0].start : inner[-1].end].replace("«", "")
    # After a noun such as `компания` the name itself is not declined.
    name = written if lead else phrase_form(inner, sentence.text).replace("«", "")
    known = known_name(written) or known_name(name)
    before = lemma_of(words[at - 1]) if at else ""
    if lead or (known and known.kind == "organization"):
        name = known.name if known else _without_legal_form(name)
        return end, sentence.mention(at, end, "organization", CERTAIN, name, lead)
    if before in cues("ru", "other nouns") or inner[0].key in cues("ru", "no names"):
        return end, None
    if is_quoted and len(inner) > _LONGEST_BARE_QUOTE:
        return None
    heads = cues("ru", "organization nouns", "organization heads", "open heads")
    is_headed = lemma_of(inner[-1]) in heads or inner[-1].key.rstrip(".") in cues(
        "en", "legal forms", "organization words"
    )
    name = _without_legal_form(name)
    if is_headed or (at and is_role(words[at - 1])):
        return end, sentence.mention(at, end, "organization", LIKELY, name)
    if (
        before == "("
        or any(letter.isdigit() for letter in written)
        or key_at(words, end)[:1].isdigit()
    ):
        return end, sentence.mention(at, end, None, UNSORTED, name)
    if is_given(inner[0]) and len(inner) == 2:
        return (end, sentence.mention(at, end, "person", LIKELY)) if not is_quoted else None
    return end, sentence.mention(at, end, "organization", GUESSED, name)


def _latin_end(words: list[Word], at: int) -> int:
    end = at
    while end < len(words) and words[end].key.isascii() and words[end].key[0].isalnum():
        is_link = end > at and key_at(words, end + 1).isascii() and key_at(words, end + 1).isalpha()
        if not (words[end].is_capitalised or is_link):
            break
        end += 1 + (key_at(words, end + 1) == "&" and end + 2 < len(words))
    return end if end > at and len(words[at].key) + end - at > 2 else at


def _without_legal_form(name: str) -> str:
    rest, _, last = name.rpartition(" ")
    return rest if rest and last.lower().replace(".", "") in cues("en", "legal forms") else name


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
    if head > at and not _is_proper_adjective(words[at], opens, is_last=head == at + 1):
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


def _is_head(word: Word) -> bool:
    return lemma_of(word) in cues("ru", "organization heads", "open heads")


def _is_proper_adjective(word: Word, opens: bool, is_last: bool) -> bool:
    lemma = lemma_of(word)
    if word.is_capitalised:
        return not opens or lemma.endswith(
            ("ский", "цкий", "альный", "ховный", "онный", "енный", "одный")
        )
    return lemma in ("верховный", "конституционный", "следственный", "федеральный", "генеральный")


def _tail(sentence: Sentence, at: int, is_open: bool) -> tuple[int, bool]:
    """The end of what the head governs, and whether a proper name closes it."""
    words = sentence.words
    end, case = at, "gent"
    for now in range(at, min(len(words), at + _LONGEST_TAIL)):
        if owner := owner_end(sentence, now):
            return (owner, True) if now == end or is_adjective(words[now - 1]) else (end, False)
        word = words[now]
        if word.key in ("имени", "им") and key_at(words, now + 1):
            return _namesake_end(words, now + 1) or end, True
        if not is_open or word.is_capitalised or word.key.isascii() or is_role(word):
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
    word = words[at]
    lemma, analysis = lemma_of(word), analyse(word.key)
    if (
        not cues("ru", "no names").isdisjoint((word.key, lemma))
        or len(word.key) < 2
        or word.is_initial
    ):
        return None
    name = phrase_form([word], sentence.text)
    lead = _describing_words(words, at)
    beginnings, endings = cues("ru", "organization beginnings"), cues("ru", "organization endings")
    is_clipped = (
        (not analysis.is_known or word.key.startswith("мин"))
        and lemma.startswith(tuple(beginnings))
        and len(lemma) > 5
    )
    is_compound = lemma.endswith(tuple(endings)) and lemma not in endings
    if (
        "Orgn" in analysis.possible and analysis.is_known and not (at == 0 and analysis.is_common)
    ) or ((is_clipped or is_compound) and (at or not analysis.is_common)):
        score = LIKELY
    elif word.is_acronym and not (
        analysis.is_common and "Abbr" not in analysis.possible and len(word.key) > 3
    ):
        score = LIKELY if word.key.isalpha() else 0
    elif (
        lead
        and (not analysis.is_known or (analysis.is_common and "nomn" in analysis.possible))
        and "Surn" not in analysis.likeliest
    ):
        score, name = LIKELY, word.text
    else:
        return None
    return (
        (at + 1, sentence.mention(at, at + 1, "organization", score, name, lead)) if score else None
    )
