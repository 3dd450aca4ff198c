"""People in Russian text."""

from gleanery.language.lexicons import gender_of
from gleanery.language.morphology import analyse, case_of, cases_of
from gleanery.prose.names.known import cues, known_name
from gleanery.prose.names.russian.forms import person_form
from gleanery.prose.text import CERTAIN, GUESSED, LIKELY, Mention, Sentence, Word

_MOST_WORDS = 4
_SYLLABLE = 3  # letters in a part of a Chinese or Korean name
_SURNAME_ENDINGS = (
    "ов",
    "ев",
    "ин",
    "ский",
    "цкий",
    "енко",
    "дзе",
    "швили",
    "ян",
    "вич",
    "ук",
    "юк",
)
_GOVERNED = {
    **dict.fromkeys(("у", "от", "для", "против", "из", "без", "до", "вместо"), "gent"),
    **dict.fromkeys(("с", "со", "над", "перед", "между"), "ablt"),
    "к": "datv",
    "о": "loct",
    "об": "loct",
    "при": "loct",
    "на": "accs",
    "про": "accs",
}
_REACH = 10  # words back to the position that a name agrees with: `главе МИД России Лаврову`


def person_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """The person whose name starts at this word, and the word after it."""
    words = sentence.words
    end = at
    while end < len(words) and end - at < _MOST_WORDS and _continues(words, at, end):
        end += 1
    while end > at and not words[end - 1].is_capitalised:
        end -= 1
    parts = words[at:end]
    if not (score := _score(sentence, at, parts)):
        return None
    return end, person(sentence, at, end, score)


def person(sentence: Sentence, first: int, end: int, score: float) -> Mention:
    parts = sentence.words[first:end]
    if len(parts) > 1 and not is_given(parts[0]) and not parts[0].is_initial:
        is_last = _is_surname(parts[-1]) and not _is_surname(parts[0])
        if not is_last and all(
            is_given(part) or part.is_initial or _is(part, "Patr") for part in parts[1:]
        ):
            parts = [*parts[1:], parts[0]]  # the surname came first
    forms, gender = person_form(parts, *_agreement(sentence, first, end))
    own = sentence.dictionary.own
    name = " ".join(own.get(part.key, form) for part, form in zip(parts, forms, strict=True))

    mention = sentence.mention(first, end, "person", score, name)
    mention.gender = gender
    return mention


def _is(word: Word, mark: str) -> bool:
    analysis = analyse(word.key)
    return analysis.is_known and mark in analysis.possible


def is_given(word: Word) -> bool:
    first = word._replace(key=word.key.split("-")[0])
    return word.is_capitalised and (_is(first, "Name") or gender_of(first.key) is not None)


def _is_surname(word: Word) -> bool:
    analysis = analyse(word.key)
    return "Surn" in analysis.possible or (
        not analysis.is_known and analysis.lemma.endswith(_SURNAME_ENDINGS)
    )


def _continues(words: list[Word], first: int, at: int) -> bool:
    word = words[at]
    if word.is_initial:
        return not word.key.isascii()
    if word.key in cues("ru", "particles"):
        return at > first or word.is_capitalised
    if not word.is_capitalised or word.is_acronym or word.key.isascii():
        return False
    analysis = analyse(word.key)
    previous = words[at - 1] if at > first else None
    if previous and (
        is_given(previous)
        or previous.is_initial
        or _is(previous, "Patr")
        or previous.key in cues("ru", "particles")
    ):
        # After a given name nearly anything is a surname; after two, a country is not.
        return at - first == 1 or "Geox" not in analysis.likeliest or _is_surname(word)
    if previous and at - first > 1 and is_given(words[first]):
        is_surname = "Surn" in analysis.likeliest and not _is_surname(previous)
        return not analysis.is_known or is_surname or len(word.key) <= _SYLLABLE
    if known_name(word.key) or known_name(analysis.lemma):
        return False
    if "Geox" in analysis.likeliest and analysis.is_known:
        return (
            not previous and is_given(word) and at + 1 < len(words) and _is_surname(words[at + 1])
        )
    if previous and at - first == 1 and first and not analyse(previous.key).is_known:
        # A foreign surname may be spelt as a Russian word.
        if not any(following.is_capitalised for following in words[at + 1 : at + 2]):
            return True
    return not analysis.is_known or not analysis.possible.isdisjoint(("Name", "Surn", "Patr"))


def _score(sentence: Sentence, at: int, parts: list[Word]) -> float:
    names = [part for part in parts if not part.is_initial]
    if not names:
        return 0.0
    first = analyse(names[0].key)
    opens = at == 0 or not sentence.keys[at - 1][0].isalnum()
    if len(parts) > 1:
        if opens and first.is_common and "NOUN" not in first.likeliest and not parts[0].is_initial:
            return 0.0
        if len(names) < len(parts) or is_given(names[0]):
            return CERTAIN
        if (
            not first.is_known
            and is_given(names[1])
            and len(names) > 2
            and not _is(names[2], "Patr")
        ):
            return 0.0  # `губернатор Югры Наталья Комарова`
        return LIKELY if is_given(names[1]) or _is_surname(names[-1]) else GUESSED
    if opens and first.is_common and first.likeliest.isdisjoint(("Name", "Surn")):
        return 0.0
    is_titled = at > 0 and is_role(sentence.words[at - 1])
    if first.is_known:
        return (
            LIKELY if is_titled or ("Surn" in first.likeliest and not first.is_common) else GUESSED
        )
    return (LIKELY if is_titled else GUESSED) if _is_surname(names[0]) else 0.0


def is_role(word: Word) -> bool:
    roles = cues("ru", "positions", "person nouns")
    return word.key in roles or (not word.key.isascii() and analyse(word.key).lemma in roles)


def _case_of_a_woman(noun: Word, name: list[Word]) -> str | None:
    """The case of a noun such as `художница`, if the name can agree with it as a woman's."""
    grammemes = analyse(noun.key).likeliest
    if not {"NOUN", "anim", "femn", "sing"} <= grammemes or "ms-f" in grammemes:
        return None
    case = case_of(analyse(noun.key).parses[0])
    known = [word.key for word in name if analyse(word.key).is_known and not word.is_initial]
    agrees = known and all(case in cases_of(key, "femn") for key in known)
    return case if agrees else None


def _agreement(sentence: Sentence, first: int, end: int) -> tuple[str | None, str | None]:
    """The case and the gender that the words around a name point to."""
    words = sentence.words
    if first and (case := _GOVERNED.get(words[first - 1].key)):
        return case, None
    if first and analyse(words[first - 1].key).lemma in cues("ru", "kin"):
        if all("gent" in cases_of(word.key, "masc") for word in words[first:end]):
            return "gent", "masc"  # `дочь Владислава Мещерякова` names the father
    if first and (case := _case_of_a_woman(words[first - 1], words[first:end])):
        return case, "femn"
    for at in range(first - 1, max(-1, first - _REACH), -1):
        if is_role(words[at]) and not any(map(is_role, words[max(0, at - 2) : at])):
            return case_of(analyse(words[at].key).parses[0]), None
        if words[at].key == "," or "VERB" in analyse(words[at].key).likeliest:
            break
    before = analyse(words[first - 1].key).likeliest if first else frozenset()
    if "NOUN" in before and (first == 1 or not words[first - 1].is_capitalised):
        return "gent", None
    after = analyse(words[end].key).likeliest if end < len(words) else frozenset()
    if {"VERB", "femn"} <= after or (
        {"VERB", "femn"} <= before and first > 1 and not words[first - 2].key.isalpha()
    ):
        return "nomn", "femn"
    return "nomn" if "VERB" in after or not first else None, None
