"""A text made ready for patterns: its tokens, and where each word form occurs."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from typing import Any

from gleanery.language.folding import fold_in_place
from gleanery.language.morphology import lemma
from gleanery.language.tokens import Token, tokenise


class Passage:
    """One text node or sentence. Give the same one to every matcher, so that they share its work.

    `tokens` may be a slice of a longer text's, with `text` being all of that text.
    """

    overruled: Set[str] = frozenset()
    """The words whose lemma the user has given."""

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token] | None = None,
        language: str | None = None,
        lemma_of: Callable[[str, str | None], str] = lemma,
    ) -> None:
        self.text = text
        self.tokens = tokenise(text) if tokens is None else tokens
        self.language = language
        self.results: dict[object, Any] = {}
        """What each matcher found here."""
        self.running: set[object] = set()
        """The matchers that are at work on it, each called on by the one before."""
        self.lemma_of = lemma_of
        self._lemmas: dict[int, dict[str, set[int]]] = {}

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The place in the text of the tokens from `start` up to `end`."""
        return self.tokens[start].start, self.tokens[end - 1].end

    def written(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def is_glued(self, at: int) -> bool:
        """Whether this token follows the one before it with no space."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def uninflected(self, at: int) -> Iterable[str]:
        """What else a list may have for this token. Only running text inflects its names."""
        return ()

    @cached_property
    def forms(self) -> dict[str, set[int]]:
        """The positions of each folded token."""
        forms: dict[str, set[int]] = {}
        for at, token in enumerate(self.tokens):
            forms.setdefault(form_of(token), set()).add(at)
        return forms

    @cached_property
    def scripts(self) -> set[int]:
        return {script_of(form) for form in self.forms if form.isalpha()}

    def lemmas(self, script: int) -> dict[str, set[int]]:
        """The positions of each lemma. A script at a time, since each loads its own dictionary."""
        if script not in self._lemmas:
            found = self._lemmas[script] = {}
            for form, positions in self.forms.items():
                if form.isalpha() and script_of(form) == script:
                    found.setdefault(self.lemma_of(form, self.language), set()).update(positions)
        return self._lemmas[script]


def form_of(token: Token) -> str:
    """A token's folded text, with one form for each kind of quote, dash and comma."""
    return token.folded if token.kind == "word" else fold_in_place(token.folded or token.text)


def script_of(word: str) -> int:
    """A number that words of one alphabet share: the page of Unicode, and 0 for all of Latin."""
    page = ord(word[0]) >> 8
    return page if page > 2 else 0
