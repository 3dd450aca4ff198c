"""The dictionary form of a Russian name: `Юрия Лужкова` gives `Юрий Лужков`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from gleanery.language.morphology import CASES, analyse, case_of, recased
from gleanery.prose.text import Word

_READINGS = [(case, sex) for case in CASES for sex in ("masc", "femn")]

# For names that the dictionary lacks: an ending in each case, and the nominative's. The first fits.
_MASCULINE = {
    "gent": "кого кий, ого ой, (?<=[аеиоу])я й, я ь, (?<=[^аеиоуя])а , ы а, (?<=[гкх])и а",
    "datv": "кому кий, ому ой, (?<=[аеиоу])ю й, ю ь, (?<=[^аеиоуя])у , (?<=[^зц])е а",
    "accs": "кого кий, ого ой, (?<=[аеиоу])я й, я ь, (?<=[^аеиоуя])а , у а",
    "ablt": "ким кий, (?<=[вн])ым , ым ой, (?<=[аеиоу])ем й, (?<=[чшжц])ем , ем ь, ом , ой а",
    "loct": "ком кий, (?<=[^аеиоуяз])е ",
}
_FEMININE = {
    **dict.fromkeys(("gent", "datv", "ablt", "loct"), "кой кая, ой а, ы а"),
    "accs": "кую кая, у а",
}
# The case that an ending shows by itself, for a surname that stands alone.
_TELLING = re.compile(
    r"(?P<gent>(?:[оеё]в|[иы]н|ич|[ую]к|ян)а|кого)$|(?P<datv>(?:[оеё]в|[иы]н|ич|[ую]к|ян)у|кому)$"
    r"|(?P<ablt>(?:[оеё]в|[иы]н)ым|ичем|(?:[ую]к|ян)ом|[сц]ким)$|(?P<loct>(?:[оеё]в|[иы]н|ич)е)$"
)
_OTHER_ENDINGS = (
    "ии ия, ию ия, ией ия, (?<=[оеё]в|[иы]н|ск|рг|ан|ил)[аеу] , ом , (?<=[^аеиоу])(?:у|ы|ой) а"
)


def person_form(
    words: Sequence[Word], hint: str | None, gender: str | None
) -> tuple[list[str], str | None]:
    """Each word in the nominative, and the gender. `hint` is the case that neighbours suggest."""
    # The neighbours settle a tie, but never outweigh a given name's own case.
    hinted = [0.6 * (case == hint) + 0.7 * (sex == gender) for case, sex in _READINGS]
    own = (_fitnesses(word.key) for word in words if not word.is_initial)
    totals = list(map(sum, zip(*own, hinted, strict=True)))
    case, sex = _READINGS[totals.index(max(totals))]
    forms = [_in_nominative(word, case, sex) for word in words]
    is_told = gender or any(_name_parses(word.key) for word in words)
    return forms, {"masc": "male", "femn": "female"}[sex] if is_told else None


@lru_cache(maxsize=50_000)
def _name_parses(key: str) -> list[Any]:
    analysis = analyse(key)
    if not analysis.is_known:
        return []
    return [parse for mark in ("Name", "Surn", "Patr") for parse in analysis.having(mark, "sing")]


def _agreeing(key: str, case: str, sex: str) -> list[Any]:
    return [
        parse
        for parse in _name_parses(key)
        if case_of(parse) == case and not parse.tag.grammemes.isdisjoint((sex, "ms-f"))
    ]


@lru_cache(maxsize=50_000)
def _fitnesses(key: str) -> list[float]:
    return [_fitness(key, *reading) for reading in _READINGS]


def _fitness(key: str, case: str, sex: str) -> float:
    if parses := _agreeing(key, case, sex):
        return 2.0 if "Name" in parses[0].tag else 1.0
    if telling := _TELLING.search(key):
        is_woman = (case, sex) == ("nomn", "femn") and key.endswith(("ва", "на"))
        return 1.0 if (telling.lastgroup, sex) == (case, "masc") else 0.9 * is_woman
    if sex == "masc" and case != "nomn" and _replace(key, _MASCULINE[case]) == key:
        return -0.5 * (key[-1] not in "еиоу")  # a man's surname in a consonant would change
    return 0.0


def _in_nominative(word: Word, case: str, sex: str) -> str:
    if word.is_initial:
        return word.text.replace(".", ". ").strip()
    if case == "nomn" or word.key.isascii():
        return word.text
    if parses := _agreeing(word.key, case, sex):
        return _inflected(parses[0], word)
    endings = (_MASCULINE if sex == "masc" else _FEMININE)[case]
    return "-".join(_replace(part, endings) for part in word.text.split("-"))


def _replace(word: str, endings: str) -> str:
    for ending, nominative in _compiled(endings) if len(word) > 3 else ():
        if found := ending.search(word):
            return word[: found.start()] + nominative
    return word


@cache
def _compiled(endings: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (pair.split(" ") for pair in endings.split(", "))
    return [(re.compile(f"{ending}$"), nominative) for ending, nominative in pairs]


def _inflected(parse: Any, word: Word, *more: str) -> str:
    grammemes = frozenset(("nomn", *more))
    form = parse.word if grammemes <= parse.tag.grammemes else _nominative(parse, grammemes)
    return recased(form, word.text) if form else word.text


@lru_cache(maxsize=50_000)
def _nominative(parse: Any, grammemes: frozenset[str]) -> str | None:
    if {"NOUN", "sing"} <= parse.tag.grammemes and parse.tag.grammemes.isdisjoint(("Surn", "Patr")):
        return str(parse.normal_form)  # spares listing all its forms
    if "Supr" in parse.tag:  # the dictionary has `высший` and `высочайший` as one word
        forms = (each.word for each in parse.lexeme if grammemes <= each.tag.grammemes)
        return next((form for form in forms if form[:-2] == parse.word[: len(form) - 2]), None)
    form = parse.inflect(set(grammemes))
    return form.word if form else None


def phrase_form(words: Sequence[Word], text: str) -> str:
    """The first noun and its adjectives in the nominative, and the rest as written in `text`."""
    forms = []
    for at, word in enumerate(words):
        if word.key.isascii() or word.is_acronym or not word.key[0].isalpha():
            break
        analysis = analyse(word.key)
        if at + 1 < len(words) and is_adjective(word) and _qualifies(word, words[at + 1]):
            continue
        if not at and {"nomn", "sing"} <= analysis.likeliest and is_adjective(word):
            break
        nouns = (
            analysis.having("NOUN", "Geox") or analysis.having("NOUN") or _adjective_parses(word)
        )
        noun = _agreeing_noun(nouns, words[:at])
        if not analysis.is_known:
            forms = [each.text for each in words[:at]] + [_unknown_form(word, noun)]
        elif noun:
            forms = [*(_adjective_form(each, noun) for each in words[:at]), _inflected(noun, word)]
        break
    if not forms:
        return text[words[0].start : words[-1].end]
    return " ".join(forms) + text[words[len(forms) - 1].end : words[-1].end]


@lru_cache(maxsize=50_000)
def word_form(text: str, key: str) -> str:
    """The nominative of one word."""
    return phrase_form([Word(text, key, 0, len(text))], text)


def is_governed(words: Sequence[Word], at: int) -> bool:
    """Whether the word before may put a name in a case other than the nominative."""
    if not at or not words[at - 1].key[0].isalnum():
        return False
    return "CONJ" not in analyse(words[at - 1].key).likeliest or words[at - 1].key == "и"


def is_adjective(word: Word) -> bool:
    grammemes = analyse(word.key).possible
    return ("ADJF" in grammemes or "PRTF" in grammemes) and "Apro" not in grammemes


def _qualifies(adjective: Word, word: Word) -> bool:
    """Whether the adjective describes the word.

    It does not in `исполняющий обязанности` or `сборной Аргентины`, where it is itself the head.
    """
    own, other = analyse(adjective.key), analyse(word.key)
    if word.key.isascii() or other.possible.isdisjoint(("NOUN", "ADJF")):
        return False
    if "NOUN" in own.possible and "Geox" in other.likeliest and not adjective.is_capitalised:
        return False
    is_participle = "PRTF" in own.likeliest and "actv" in own.likeliest
    return not is_participle or not _agreements(own.parses).isdisjoint(_agreements(other.parses))


def _agreements(parses: Sequence[Any]) -> set[tuple[str, str]]:
    return {(case_of(p), "plur" if "plur" in p.tag else str(p.tag.gender)) for p in parses}


def _adjective_parses(word: Word) -> list[Any]:
    return analyse(word.key).having("ADJF") or analyse(word.key).having("PRTF")


def _agreeing_noun(nouns: list[Any], adjectives: Sequence[Word]) -> Any:
    """The parse of a noun that agrees with its adjectives, the singular if either number fits."""
    if adjectives:
        forms = {(case_of(each), each.tag.number) for each in _adjective_parses(adjectives[-1])}
        nouns = [noun for noun in nouns if (case_of(noun), noun.tag.number) in forms] or nouns
    return min(
        nouns, key=lambda noun: (noun.tag.number == "plur", case_of(noun) != "nomn"), default=None
    )


def _adjective_form(word: Word, noun: Any) -> str:
    wanted = "plur" if noun.tag.number == "plur" else str(noun.tag.gender or "masc")
    number = () if wanted == "plur" else ("sing",)
    return _inflected(_adjective_parses(word)[0], word, wanted, *number)


def _unknown_form(word: Word, guess: Any) -> str:
    """The nominative of a word that the dictionary lacks.

    Only endings that leave little doubt are undone, as a brand may end in anything.
    """
    if guess and "Fixd" not in guess.tag and guess.methods_stack[0][1] != word.key:
        return _inflected(guess, word)  # a known word after a prefix: `Мособлсуда`
    return _replace(word.text, _OTHER_ENDINGS)
