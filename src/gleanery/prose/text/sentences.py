"""A text as sentences, each ready for taggers and rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from gleanery.language.detection import detect_language
from gleanery.language.folding import fold
from gleanery.language.morphology import analyse, english_lemma, lemma
from gleanery.language.sentences import split_sentences
from gleanery.language.tokens import Token
from gleanery.prose.text.mentions import Kind, Mention
from gleanery.prose.text.words import Word, words_of
from gleanery.values import Context, Conventions
from gleanery.values.patterns import Passage

# Brands keep their Latin letters in any language: `Microsoft купила Activision Blizzard`.
_LATIN_NAME = re.compile(r"[A-Z][A-Za-z]*+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7af]")


class Lemmas:
    """The dictionaries, under the user's own entries."""

    def __init__(self, entries: Mapping[str, Iterable[str]]) -> None:
        self.own = {fold(form): head for head, forms in entries.items() for form in (head, *forms)}

    def __call__(self, word: str, language: str | None) -> str:
        if word in self.own:
            return fold(self.own[word])
        is_english = word.isascii() and language in (None, "en", "ru", "fa")
        return english_lemma(word) if is_english else lemma(word, language)


class Sentence(Passage):
    def __init__(
        self,
        text: str,
        path: str,
        context: Context,
        lemmas: Lemmas,
        tokens: Sequence[Token] | None = None,
    ) -> None:
        super().__init__(text, tokens, context.conventions.language, lemmas)
        self.context = context
        self.path = path
        self.dictionary = lemmas
        self.overruled = lemmas.own.keys()
        self.mentions: list[Mention] = []
        self._variants: list[Sentence] = []

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.text, self.tokens)

    @cached_property
    def keys(self) -> list[str]:
        return [word.key for word in self.words]

    @cached_property
    def token_starts(self) -> dict[int, int]:
        """The token that starts at each place in the text."""
        return {token.start: at for at, token in enumerate(self.tokens)}

    @cached_property
    def token_ends(self) -> dict[int, int]:
        """The token after the one that ends at each place in the text."""
        return {token.end: at + 1 for at, token in enumerate(self.tokens)}

    def with_tokens(
        self, tokens: Sequence[Token], kind: "type[Sentence] | None" = None
    ) -> "Sentence":
        """The same sentence, in which rules see only these tokens."""
        variant = (kind or Sentence)(self.text, self.path, self.context, self.dictionary, tokens)
        variant.mentions = self.mentions
        self._variants.append(variant)
        return variant

    def forget(self) -> None:
        """Drop what the rules found, which refers back to the sentence and so would outlast it."""
        self.results.clear()
        while self._variants:
            self._variants.pop().forget()

    def word_before(self, place: int) -> str:
        """The folded token before a place in the text, past an article."""
        at = self.token_starts.get(place, 0)
        at -= at > 0 and self.tokens[at - 1].folded == "the"
        return self.tokens[at - 1].folded if at else ""

    def uninflected(self, at: int) -> Iterable[str]:
        """A token's lemma; in Russian, every nominative that it may be a form of."""
        token = self.tokens[at]
        if token.kind != "word" or self.language != "ru" or token.folded.isascii():
            return (self.dictionary(token.folded, self.language),)
        return (self.dictionary(token.folded, "ru"), *analyse(token.folded).nominatives)

    def text_of(self, first: int, end: int) -> str:
        """The words from `first` up to `end`, as written."""
        return self.text[self.words[first].start : self.words[end - 1].end]

    def mention(
        self, first: int, end: int, kind: Kind | None, score: float, name: str = "", lead: int = 0
    ) -> Mention:
        """The words from `first` up to `end` as a name, after `lead` words that describe it."""
        words = self.words
        span = words[first - lead].start, words[first].start, words[end - 1].end
        return Mention(*span, kind, name or self.text_of(first, end), score)


def sentences_of(
    paragraphs: Iterable[tuple[str, str]], context: Context, lemmas: Lemmas
) -> list[Sentence]:
    """The sentences of some paragraphs, each given with its place.

    A paragraph may be in a language of its own.
    """
    sentences = []
    for path, paragraph in paragraphs:
        language = language_of(paragraph, context.conventions.language)
        own = replace(context, conventions=Conventions(language))
        for number, text in enumerate(split_sentences(paragraph), 1):
            sentences.append(Sentence(text, f"{path}, sentence {number}", own, lemmas))
    return sentences


def language_of(text: str, stated: str | None) -> str | None:
    if _OTHER_SCRIPT.search(text):
        return detect_language(_LATIN_NAME.sub("", text), stated)
    return detect_language(text, None if stated in ("ru", "fa") else stated)
