"""What the Russian dictionary says of a word."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from gleanery.language.folding import fold
from gleanery.language.morphology.lemmas import russian_parses

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_CASE_OF = {case: case for case in CASES} | {"gen2": "gent", "loc2": "loct", "acc2": "accs"}
PROPER = frozenset(("Name", "Surn", "Patr", "Geox", "Orgn", "Trad"))
"""OpenCorpora's marks: given name, surname, patronymic, place, organisation, trade mark."""


@dataclass(frozen=True, slots=True)
class Analysis:
    parses: tuple[Any, ...]
    """pymorphy's, the likeliest first."""
    lemma: str
    """Folded, of the likeliest parse."""
    likeliest: frozenset[str]
    """The grammemes of that parse."""
    possible: frozenset[str]
    """The grammemes of all parses."""
    is_known: bool
    is_common: bool
    """The dictionary has it as something other than a name."""

    @property
    def nominatives(self) -> tuple[str, ...]:
        """Every folded dictionary form, and an adjective's in each gender: `новая` for `новой`."""
        return _nominatives(self.parses)

    def having(self, *grammemes: str) -> list[Any]:
        return [parse for parse in self.parses if parse.tag.grammemes.issuperset(grammemes)]


@lru_cache(maxsize=100_000)
def analyse(folded: str) -> Analysis:
    parses = russian_parses(folded)
    grammemes = [parse.tag.grammemes for parse in parses]
    is_known = len(parses[0].methods_stack) == 1 and _is_listed(parses[0])
    return Analysis(
        parses,
        fold(parses[0].normal_form),
        grammemes[0],
        frozenset().union(*grammemes),
        is_known,
        is_known and any(map(PROPER.isdisjoint, grammemes)),
    )


@lru_cache(maxsize=50_000)
def cases_of(folded: str, *grammemes: str) -> frozenset[str]:
    """The cases that a word may be in, by its parses that have these grammemes."""
    return frozenset(map(case_of, analyse(folded).having(*grammemes))) - {""}


def case_of(parse: Any) -> str:
    return _case_in(parse.tag.grammemes)


@cache
def _case_in(grammemes: frozenset[str]) -> str:
    return next((_CASE_OF[each] for each in grammemes if each in _CASE_OF), "")


@lru_cache(maxsize=10_000)
def inflections(folded: str) -> frozenset[str]:
    """Every folded form of every word that this one may be."""
    lexemes = {parse.normalized for parse in russian_parses(folded)}
    return frozenset(form.word.replace("ё", "е") for each in lexemes for form in each.lexeme)


def _nominatives(parses: tuple[Any, ...]) -> tuple[str, ...]:
    forms = list(dict.fromkeys(parse.normal_form.replace("ё", "е") for parse in parses))
    for form in tuple(forms):
        if form.endswith(("ый", "ий", "ой")):
            forms += [form[:-2] + ending for ending in ("ая", "ое", "ые", "ие")]
        elif form.endswith(("ов", "ев", "ин")):
            forms.append(f"{form}а")
    return tuple(forms)


def _is_listed(parse: Any) -> bool:
    """Whether the parse comes from the dictionary, and is no guess from the word's ending."""
    return type(parse.methods_stack[0][0]).__name__ == "DictionaryAnalyzer"


def recased(word: str, like: str) -> str:
    """A lower-case word with the capitals of `like`, and with `е` for `ё` if that has none."""
    if like.isupper() and len(like) > 1:
        return word.upper()
    if "ё" not in like.lower():
        word = word.replace("ё", "е")
    if like.istitle() and like.isalpha():
        return word.capitalize()
    parts = zip(word.split("-"), [*like.split("-"), *[""] * word.count("-")], strict=False)
    return "-".join(
        "".join(
            letter.upper() if model[at : at + 1].isupper() else letter
            for at, letter in enumerate(part)
        )
        for part, model in parts
    )
