"""The dictionary form of a word, and a rough stem that needs no dictionary."""

import re
from functools import cache, lru_cache
from typing import Any

from gleanery.language.folding import fold
from gleanery.language.morphology.persian import persian_verb

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_ARABIC = re.compile("[\u0620-\u06d3]")
_OTHER_CYRILLIC_LANGUAGES = ("uk", "bg", "mk")
# Each leaves at least three letters, so that short words stay apart.
_ENDING = re.compile(
    r"(?<=\w{3})(?:(?<!s)s|es|ed|ings?|e|ies|ied|y"
    r"|иями|ями|ами|ого|его|ому|ему|ыми|ими|ией|иям|иях|[иыое]й|[аяи]я|[оеыи]е|[уюиь]ю|[оеыиая]м"
    r"|[ыиая]х|[ое]в|ии|ь[яеи]|[аяоеиыуюьй]"
    r"|های|ها|ی)$"
)


@lru_cache(maxsize=200_000)
def lemma(word: str, language: str | None = None) -> str:
    """The word's folded dictionary form; the folded word itself if no dictionary knows it.

    The script overrules `language`, because texts mix scripts. Latin defaults to English.
    """
    folded = fold(word)
    if not folded.isalpha():
        return folded
    language = _language_of(folded, language)
    if language == "ru":
        return fold(russian_parses(folded)[0].normal_form)
    if language == "fa" and (verb := persian_verb(folded)):
        return verb.infinitive
    import simplemma

    try:
        return fold(simplemma.lemmatize(folded, lang=language))
    except ValueError:  # simplemma has no dictionary of this language
        return folded


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """A folded word without its English, Russian or Persian ending: `цены` and `цена` agree."""
    return _ENDING.sub("", word, count=1)


@lru_cache(maxsize=100_000)
def is_common(folded: str, language: str | None = None) -> bool:
    """Whether the dictionary has the word in lower case, and so as something other than a name."""
    language = _language_of(folded, language)
    if language == "ru":  # simplemma would take seconds to load a second dictionary of it
        return bool(russian_morphology().word_is_known(folded))
    import simplemma

    try:
        is_known = simplemma.is_known(folded, lang=language)
        return is_known and not simplemma.lemmatize(folded, lang=language)[0].isupper()
    except ValueError:
        return False


@lru_cache(maxsize=50_000)
def russian_parses(folded: str) -> tuple[Any, ...]:
    """pymorphy's readings of a word, the likeliest first."""
    return tuple(russian_morphology().parse(folded))


@cache
def russian_morphology() -> Any:
    """The one `pymorphy3.MorphAnalyzer` of this process."""
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def _language_of(word: str, stated: str | None) -> str:
    if _CYRILLIC.match(word):
        return stated if stated in _OTHER_CYRILLIC_LANGUAGES else "ru"
    if _ARABIC.match(word):
        return "fa"
    return "en" if stated in (None, "ru", "fa", *_OTHER_CYRILLIC_LANGUAGES) else str(stated)
