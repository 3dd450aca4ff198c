"""Keyed aliases in place of authors' names."""

import hmac
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from urllib.parse import unquote

from gleanery.forums.pseudonyms.store import AliasStore
from gleanery.forums.quotes import quoted_names
from gleanery.language.folding import fold
from gleanery.records import Evidence, Record, Value

_DIGITS = 12  # of hex; two among a million authors share an alias in one archive of 500
_SHORTEST_NAME = 3  # a shorter one is replaced only where it is sure to be a name
_LONGEST_NAME = 5  # words
_HASHES_KEPT = 20_000
_WORD = re.compile(r"[^\W_]+")
_LETTER = re.compile(r"[^\W\d_]")  # a member called `2021` would take every year and id
_MENTION = re.compile(r"(?<![\w.@/])@(\w(?:[\w.-]*\w)?)")
_URL = re.compile(r"(https?://[^/\s]+)(\S*)")
_ALIAS = re.compile(rf"user-[0-9a-f]{{{_DIGITS}}}")
_ADDRESSES = ("thread", "link", "@url", "@source")
_UNTOUCHED = ("@type", "engine", "date")


class Pseudonyms:
    """Replaces the names of one site's authors, as far as they have been seen."""

    def __init__(self, alias_store: AliasStore, site: str) -> None:
        self._alias_store, self._site, self._key = alias_store, site, alias_store.key
        self._known = alias_store.load(site)
        """The aliases, by the hashes of `_signs`."""
        self._hash = lru_cache(_HASHES_KEPT)(partial(_hash, alias_store.key))
        self._addresses: dict[str, str] = {}

    def alias(self, name: str) -> str:
        digest = hmac.digest(self._key, fold(name).encode(errors="replace"), "sha256")
        return f"user-{digest.hex()[:_DIGITS]}"

    def note(self, posts: Iterable[Record]) -> None:
        new: dict[int, str] = {}
        for name in dict.fromkeys(name for post in posts for name in _names_in(post)):
            for sign in _signs(name):
                if (hashed := self._hash(*sign)) not in self._known:
                    new.setdefault(hashed, self.alias(name))
        if new:
            self._alias_store.save(self._site, new)
            self._known |= new

    def conceal(self, post: Record) -> Record:
        fields = {name: self._field(name, value) for name, value in post.items()}
        evidence = {
            name: [self._evidence(name, entry, fields) for entry in entries]
            for name, entries in post.evidence.items()
        }
        return Record(fields, evidence)

    def _field(self, name: str, value: Value) -> Value:
        if isinstance(value, list):
            return [self._field(name, item) for item in value]
        if isinstance(value, dict):
            return {key: self._field(key, item) for key, item in value.items()}
        if not isinstance(value, str) or name in _UNTOUCHED:
            return value
        if name == "author":
            return self.alias(value)
        return self._address(value) if name in _ADDRESSES else self._text(value)

    def _evidence(self, name: str, entry: Evidence, fields: dict[str, Value]) -> Evidence:
        if name == "author":
            return replace(entry, text=fields[name], context=fields[name])
        conceal = self._address if name == "link" else self._text
        text = conceal(entry.text)
        # The line around a date or a count can hold anything from the author's profile.
        return replace(entry, text=text, context=text, path=self._text(entry.path))

    def _text(self, text: str) -> str:
        text = _URL.sub(lambda url: url[1] + self._path(url[2]), text)
        text = self._replaced(text, exact=True)
        for name in dict.fromkeys(quoted_names(text)):
            if not _ALIAS.fullmatch(name):
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", self.alias(name), text)
        return _MENTION.sub(lambda m: m[0] if _ALIAS.match(m[1]) else f"@{self.alias(m[1])}", text)

    def _address(self, address: str) -> str:
        """The address with aliases for names, and the same for all of a run.

        So a thread stays one though new names are met.
        """
        page, mark, anchor = address.partition("#")
        if page not in self._addresses:
            url = _URL.fullmatch(page)
            origin, path = (url[1], url[2]) if url else ("", page)
            self._addresses[page] = origin + self._path(path)
        return self._addresses[page] + mark + anchor

    def _path(self, path: str) -> str:
        """The path with aliases for names.

        One with no name in it keeps its escapes, and so still works.
        """
        concealed = self._replaced(plain := unquote(path), exact=False)
        return path if concealed == plain else concealed

    def _replaced(self, text: str, *, exact: bool) -> str:
        """The text with aliases for the known names.

        With `exact`, a member called `Will` does not take every `will`.
        """
        words = list(_WORD.finditer(text))
        pieces, end = [], 0
        for at, word in enumerate(words):
            if word.start() >= end and self._find("first", fold(word[0])):
                if found := self._name_at(words[at : at + _LONGEST_NAME], exact):
                    pieces += [text[end : word.start()], found[0]]
                    end = found[1]
        return "".join([*pieces, text[end:]])

    def _name_at(self, words: Sequence[re.Match[str]], exact: bool) -> tuple[str, int] | None:
        text, start = words[0].string, words[0].start()
        if _ALIAS.match(text, start):
            return None
        is_doubtful = exact and words[0][0].islower() and text[start - 1 : start] != "@"
        for count in range(len(words), 0, -1):
            written = [word[0] for word in words[:count]]
            folded = [fold(word) for word in written]
            if is_doubtful:
                alias = self._find("spelled", *written) or self._find("no word", *folded)
            else:
                alias = self._find("name", *folded)
            if alias:
                return alias, words[count - 1].end()
        return None

    def _find(self, *sign: str) -> str | None:
        return self._known.get(self._hash(*sign))


def _signs(name: str) -> Iterator[tuple[str, ...]]:
    """What a name is known by in a text: its first word, all of them, and either its exact spelling
    or that it cannot be a plain word."""
    if len(name) >= _SHORTEST_NAME and _LETTER.search(name) and (words := _words(name)):
        for form in (words, ("".join(words),)):  # mentions and addresses spell it `AnnLee`
            yield "first", form[0]
            yield "name", *form
            yield ("spelled", name) if name.isalpha() else ("no word", *form)


def _hash(key: bytes, *sign: str) -> int:
    digest = hmac.digest(key, "\0".join(sign).encode(errors="replace"), "sha256")
    return int.from_bytes(digest[:8], signed=True)


def _words(name: str) -> tuple[str, ...]:
    return tuple(map(fold, _WORD.findall(name)))[:_LONGEST_NAME]


def _names_in(post: Record) -> Iterator[str]:
    named = [post, *(post.get("quotes") or ())]
    yield from (name for item in named if isinstance(name := item.get("author"), str))
