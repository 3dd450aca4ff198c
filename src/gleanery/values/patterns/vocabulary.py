"""Looking up known names, as a whole text or within one, however many there are."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from gleanery.language.folding import fold
from gleanery.values.patterns.passage import Passage

SHORT = 3  # letters; within a text, "US", "R" and "May" are other words in another case

_RUN = re.compile(r"[^\W\d_]+|\d+")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
# Signs stay where they tell names apart: C, C++ and C#; the grades A and A-.
_NOISE = re.compile(r"[^\w+#\0-]|(?<![\w+])[+#]|(?<!^\w)(?<!^\w\w)-|-(?!$)|_")


class Occurrence(NamedTuple):
    """A known name, from one token up to another."""

    name: str
    start: int
    end: int


class Vocabulary:
    """A list of names to look up, in which case, spaces and punctuation do not count.

    So `Blue-Oak`, `blue oak` and `BlueOak` are one name.
    """

    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        """Takes each spelling with its canonical form; of two that are spelt alike, the first."""
        self._written: dict[str, str] = {}
        self._names: dict[str, str] = {}
        for spelling, name in spellings:
            self._written.setdefault(spelling, name)
            self._names.setdefault(_key(spelling), name)
        self._keys = sorted(self._names)
        self._longest = max(map(len, self._written), default=0)

    @classmethod
    def of(cls, names: Mapping[str, Iterable[str]]) -> "Vocabulary":
        """The vocabulary of a property, given each canonical form with its other spellings."""
        others = ((other, name) for name, spellings in names.items() for other in spellings)
        return cls([*zip(names, names, strict=True), *others])

    def canonical(self, text: str) -> str | None:
        """The name that the whole text spells."""
        if len(text) > 2 * self._longest + 10:
            return None
        return self._written.get(text) or self._names.get(_key(text))

    def could_be_in(self, text: str) -> bool:
        """Whether some word starts a name: rules out most texts without cutting them to tokens."""
        return any(map(self.opens, _RUN.findall(fold(text))))

    def starting_at(self, passage: Passage, at: int) -> list[Occurrence]:
        """The names that start at a token, the longest first."""
        tokens, hits = passage.tokens, []
        if tokens[at].kind == "symbol":
            return []
        inflected = {""}
        for end in range(at + 1, min(len(tokens), at + self._longest) + 1):
            token = tokens[end - 1]
            if token.kind == "symbol" and not (token.text in "+#" and passage.is_glued(end - 1)):
                continue
            is_word = end == at + 1 and token.kind == "word"
            key = token.folded if is_word else _key(passage.written(at, end))
            others = passage.uninflected(end - 1)
            forms = {token.folded, *others} if others else ()
            inflected = {
                longer for head in inflected for form in forms if self.opens(longer := head + form)
            }
            if not inflected and not self.opens(key):
                break
            if key in self._names:
                name = self._name(key, passage.written(at, end))
            else:
                whole = [form for form in inflected if self._is_inflectable(form)]
                name = self._names[max(sorted(whole), key=len)] if whole else None
            if name:
                hits.append(Occurrence(name, at, end))
        return hits[::-1]

    def may_start_at(self, passage: Passage, at: int) -> bool:
        """Whether some name begins with a form of this token, whatever follows it."""
        return any(map(self.opens, (_key(passage.tokens[at].text), *passage.uninflected(at))))

    def opens(self, letters: str) -> bool:
        """Whether some name begins with these folded letters."""
        index = bisect_left(self._keys, letters)
        return index < len(self._keys) and self._keys[index].startswith(letters)

    def _is_inflectable(self, key: str) -> bool:
        return key in self._names and (len(key) > SHORT or key in self._written)

    def within(self, passage: Passage) -> Iterator[Occurrence]:
        """The longest names, from left to right, that are not part of a word such as `R2D2`."""
        at = 0
        while at < len(passage.tokens):
            hits = self.starting_at(passage, at)
            hit = next((hit for hit in hits if _stands_apart(passage, hit)), None)
            if hit:
                yield hit
            at = hit.end if hit else at + 1

    def _name(self, key: str, written: str) -> str | None:
        if name := self._written.get(written):
            return name
        is_short = len(key) <= SHORT and key.isalpha() and written.lower() != written.upper()
        if is_short and written.lower() not in self._written:
            return self._written.get(written.title()) if written.isupper() else None
        return self._names[key]


def _key(text: str) -> str:
    folded = fold(text).strip()
    if folded.isalnum():
        return folded
    return _NOISE.sub("", _BETWEEN_DIGITS.sub("\0", folded)) or folded


def _stands_apart(passage: Passage, hit: Occurrence) -> bool:
    tokens = passage.tokens
    if passage.is_glued(hit.start) and tokens[hit.start - 1].kind != "symbol":
        return False
    if not passage.is_glued(hit.end):
        return True
    after = tokens[hit.end]
    if after.text == "-":  # a minus, unless it joins the next word
        return passage.is_glued(hit.end + 1)
    return after.kind == "symbol" and after.text not in "+#"
