"""What is known of the words in names: given names, and words that are no name at all."""

from functools import cache, lru_cache

from gleanery.language.folding import fold, phrase
from gleanery.language.labels import label_words
from gleanery.language.tables import row, table


def gender_of(word: str) -> str | None:
    """`male` or `female` if the word, in its dictionary form, is a known given name."""
    return _genders().get(fold(word))


def is_company(name: str) -> bool:
    """Whether folded words are the name of a well-known company."""
    return name in _companies()


@lru_cache(maxsize=50_000)
def is_everyday(word: str) -> bool:
    """Whether a folded word is one of menus, headings and plain sentences."""
    known = _everyday_words()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ed"))
    if not known.isdisjoint(forms) or word.replace("ies", "y") in known:
        return True
    if word.endswith("ing") and len(word) > 5:  # but not Kipling
        return not known.isdisjoint((word[:-3], f"{word[:-3]}e", word[:-4]))
    return len(word) > 6 and forms[1].endswith(table("everyday_words")["endings"])


@cache
def _companies() -> frozenset[str]:
    rows = table("companies").items()
    return frozenset(phrase(name) for key, others in rows for name in (key, *others))


@cache
def _genders() -> dict[str, str]:
    rows = table("given_names").items()
    return {fold(name): key.split()[1] for key, names in rows for name in names}


@cache
def _everyday_words() -> frozenset[str]:
    listed = (row("everyday_words", language) for language in ("en", "ru", "fa"))
    return label_words().union(*listed, table("function_words")["en"])
