"""Finding a pattern's own words and symbols in a passage."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from gleanery.language.morphology import inflections, lemma
from gleanery.language.tokens import Token, tokenise
from gleanery.ontology.patterns import Edge
from gleanery.values.patterns.passage import Passage, form_of, script_of

_CYRILLIC = script_of("я")

Places = Mapping[str, set[int]]
"""Where each of a pattern's forms occurs."""


class Literal:
    """The tokens that a `word` or `exact` edge asks for. A word's hyphens are optional."""

    def __init__(self, edge: Edge) -> None:
        self.is_exact = edge.kind == "exact"
        tokens = tokenise(edge.argument)
        if not self.is_exact:
            tokens = [token for token in tokens if form_of(token) != "-"] or tokens
        self.tokens = tokens
        self.forms = [form_of(token) for token in tokens] or [edge.argument]

    def end(self, passage: Passage, places: Places, at: int) -> int | None:
        """Where it ends, if it starts at this token."""
        for index, form in enumerate(self.forms):
            if index and not self.is_exact and at in passage.forms.get("-", ()):
                at += 1
            if at not in places.get(form, ()):
                return None
            if self.is_exact and not _is_same(passage.tokens[at], self.tokens[index]):
                return None
            at += 1
        return at


def _is_same(one: Token, other: Token) -> bool:
    cases = [
        [letter.isupper() for letter in token.text if letter.isalpha()] for token in (one, other)
    ]
    return one.kind != "word" or (one.folded == other.folded and cases[0] == cases[1])


class Literals:
    """All of one pattern's literals, looked up at once."""

    def __init__(self, literals: Iterable[Literal]) -> None:
        self._forms: set[str] = set()
        self._inflected: dict[int, set[str]] = {}
        self._by_lemma: dict[tuple[int, str | None], dict[str, set[str]]] = {}
        for literal in literals:
            self._forms.update(literal.forms)
            for token in () if literal.is_exact else literal.tokens:
                # `x` and `GSM` have no other forms, and a dictionary takes a second to load.
                if token.kind == "word" and len(token.folded) > 1 and not token.text.isupper():
                    self._inflected.setdefault(script_of(token.folded), set()).add(token.folded)

    def places(self, passage: Passage) -> Places:
        places = {form: passage.forms[form] for form in passage.forms.keys() & self._forms}
        for script in passage.scripts & self._inflected.keys():
            wanted = self._lemmas(script, passage.language)
            is_russian = script == _CYRILLIC and passage.language == "ru"
            lemmas = self._russian_lemmas(passage) if is_russian else passage.lemmas(script)
            for shared in lemmas.keys() & wanted.keys():
                for form in wanted[shared]:
                    places[form] = places.get(form, set()) | lemmas[shared]
        return places

    def _russian_lemmas(self, passage: Passage) -> dict[str, set[int]]:
        """The positions of the Russian lemmas that some literal may match.

        Only words that can be a literal's form are parsed, as parsing all would take most of the
        time.
        """
        found: dict[str, set[int]] = {}
        forms = passage.forms.keys()
        for form in (forms & self._russian_forms) | (forms & passage.overruled):
            found.setdefault(passage.lemma_of(form, "ru"), set()).update(passage.forms[form])
        return found

    @cached_property
    def _russian_forms(self) -> set[str]:
        return set().union(*map(inflections, self._inflected[_CYRILLIC]))

    def _lemmas(self, script: int, language: str | None) -> dict[str, set[str]]:
        if (script, language) not in self._by_lemma:
            wanted: dict[str, set[str]] = {}
            for form in self._inflected[script]:
                for key in (form, lemma(form, language)):
                    wanted.setdefault(key, set()).add(form)
            self._by_lemma[script, language] = wanted
        return self._by_lemma[script, language]
