"""Places in Russian text, and the well-known names of any kind."""

from functools import cache

from gleanery.language.morphology import analyse, stem
from gleanery.language.tables import table
from gleanery.prose.names.known import (
    KnownName,
    cues,
    is_notable,
    known_name,
    likeliest_place,
    well_known,
)
from gleanery.prose.names.russian.forms import is_adjective, phrase_form, word_form
from gleanery.prose.text import CERTAIN, GUESSED, LIKELY, Mention, Sentence, Use, Word, key_at

_LOCATIVE = frozenset(("в", "во", "из", "под", "близ", "около"))


def lemma_of(word: Word) -> str:
    return word.key if word.key.isascii() else analyse(word.key).lemma


def known_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """The well-known name that starts here, in any grammatical case, and its end."""
    words = sentence.words
    for lemmas, known in _known_by_first().get(lemma_of(words[at]), ()):
        end = at + len(lemmas)
        # `Воз` is no `ВОЗ`.
        is_other_word = (
            lemmas == (known.name.lower(),) and known.name.isupper() > words[at].text.isupper()
        )
        if tuple(map(lemma_of, words[at:end])) == lemmas and not is_other_word:
            return end, sentence.mention(at, end, known.kind, CERTAIN, known.name)
    rare = None if analyse(words[at].key).is_common else known_name(words[at].key)
    return (at + 1, sentence.mention(at, at + 1, rare.kind, CERTAIN, rare.name)) if rare else None


@cache
def _known_by_first() -> dict[str, list[tuple[tuple[str, ...], KnownName]]]:
    """The Russian names' lemmas under the first of them, the longest name first."""
    names: dict[str, list[tuple[tuple[str, ...], KnownName]]] = {}
    for spelling, known in sorted(well_known().items(), key=lambda item: -len(item[0])):
        if "а" <= spelling[0] <= "я":
            lemmas = tuple(analyse(part).lemma for part in spelling.split())
            names.setdefault(lemmas[0], []).append((lemmas, known))
    return names


def place_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    words = sentence.words
    word = words[at]
    if word.key.isascii():
        return None
    if (found := known_at(sentence, at)) is not None:
        return found if found[1].kind == "place" else None
    if end := _headed_end(sentence, at):
        name = phrase_form(words[at:end], sentence.text)
        return end, sentence.mention(at, end, "place", CERTAIN, name)
    analysis, before = analyse(word.key), key_at(words, at - 1)
    lead = _describing_words(words, at)
    name = word_form(word.text, word.key)
    place = likeliest_place(name) or likeliest_place(word.key) or likeliest_place(analysis.lemma)
    if not analysis.is_known and place:
        name = next(
            (form for form in (word.text, name) if likeliest_place(form)), analysis.lemma.title()
        )
    is_marked = analysis.is_known and "Geox" in analysis.possible
    is_personal = analysis.is_known and not analysis.possible.isdisjoint(("Name", "Surn"))
    opens = not before[:1].isalnum() and before != ","
    if lead and not (is_personal and "gent" in analysis.likeliest and not is_marked):
        score = LIKELY
    elif word.is_acronym and not (is_marked or (place and place.kind == "country")):
        return None
    elif is_marked and (
        "Geox" in analysis.likeliest or before in _LOCATIVE or not (is_personal or opens)
    ):
        score = CERTAIN if not is_personal or before in _LOCATIVE else LIKELY
    elif place and not analysis.is_common and not is_personal:
        score = LIKELY if is_notable(place) or before in _LOCATIVE else GUESSED
    elif before in _LOCATIVE and not analysis.is_known and "Orgn" not in analysis.likeliest:
        score = GUESSED
    else:
        return None
    return at + 1, sentence.mention(at, at + 1, "place", score, name, lead)


def _describing_words(words: list[Word], at: int) -> int:
    """How many words before a name say that it is a place: `в посёлке`, `г.`"""
    count = 1 + (key_at(words, at - 1) == ".")
    return count if at >= count and lemma_of(words[at - count]) in cues("ru", "place nouns") else 0


def _headed_end(sentence: Sentence, at: int) -> int:
    """The end of `Тверской области` or `Нижнем Новгороде`; else 0."""
    words = sentence.words
    if not is_adjective(words[at]):
        return 0
    for end in range(at + 1, min(len(words), at + 3)):
        word = words[end]
        if lemma_of(word) in cues("ru", "place heads"):
            is_plain = at == 0 and not lemma_of(words[at]).endswith(("ский", "цкий"))
            return 0 if is_plain else end + 1
        if word.is_capitalised and "Geox" in analyse(word.key).possible:
            is_one = likeliest_place(phrase_form(words[at : end + 1], sentence.text))
            is_part = lemma_of(words[at]) in cues("ru", "compass")
            return end + 1 if is_one or is_part else 0
        if not is_adjective(word):
            break
    return 0


def adjective_at(sentence: Sentence, at: int) -> Mention | None:
    """The place that an adjective such as `французский` names.

    Rules use it to tell whose president or company is meant.
    """
    if not (place := country_of(sentence.keys[at])):
        return None
    mention = sentence.mention(at, at + 1, "place", LIKELY, place)
    mention.use = Use.ADJECTIVE
    return mention


def country_of(adjective: str) -> str | None:
    return _adjectives().get(stem(adjective)) if "ск" in adjective or "цк" in adjective else None


@cache
def _adjectives() -> dict[str, str]:
    entries = (entry.split() for entry in table("cues_ru")["adjectives"])
    return {stem(adjective): place for adjective, place in entries}
