"""Text as the search index holds it: folded words, as written and in order.

No dictionary is needed to index, so crawling stays fast and the index outlives any lemmatiser.
A query is widened to each word's other forms instead.
"""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape

from gleanery.language.folding import fold, squeeze
from gleanery.records import Value

_ASCII_WORD = re.compile("[a-z0-9]+")
# Chinese and Japanese are written without spaces, so each character is a term.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0e31-\u0e4e])+")
_LATIN = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
_UNDECOMPOSED = dict(zip("øłđðæœþ", ("o", "l", "d", "d", "ae", "oe", "th"), strict=True))
_HTML = re.compile(r"(?i)</[a-z]\w*>|<(?:br|img)\b")
_MARKUP = re.compile(r"(?is)<(script|style)\b.*?(?:</\1>|$)|<[a-z/!][^<>]*>")
BREAK = "_"
"""The term that stands between two values, so that no phrase is found across them."""
LONGEST = 64
"""How many characters of a word count. PostgreSQL refuses a term over 2,046 bytes."""


def terms_of(text: str) -> list[str]:
    if text.isascii():
        terms = _ASCII_WORD.findall(text.lower())
    else:
        terms = _WORD.findall(_LATIN.sub(_unaccented, fold(text)))
    if len(text) > LONGEST and max(map(len, terms), default=0) > LONGEST:
        return [term[:LONGEST] for term in terms]
    return terms


def in_title(term: str) -> str:
    """The twin under which a word of the title is indexed too, so that titles are found first."""
    return f"{term}_"


def whole_title(terms: list[str]) -> str:
    return f"_{'_'.join(terms)[:LONGEST]}"


def texts_of(value: Value) -> Iterator[str]:
    """The texts and numbers in a value, however it is nested.

    A geodata attribute can be HTML, and its tags are not words.
    """
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            is_html = isinstance(value, dict) and isinstance(member, str) and _HTML.search(member)
            yield from texts_of(squeeze(unescape(_MARKUP.sub(" ", member))) if is_html else member)
    elif value is not None and not isinstance(value, bool):
        yield str(value).removesuffix(".0")


def _unaccented(letter: re.Match[str]) -> str:
    return _UNDECOMPOSED.get(letter[0]) or unicodedata.normalize("NFD", letter[0])[0]
