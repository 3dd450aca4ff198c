"""Which engine made a page, and in which version."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gleanery.documents import Document
from gleanery.forums.knowledge import table
from gleanery.forums.pages import linked_sheets
from gleanery.wrappers.page import text_of

_CREDITS = ':is(a, span, div, p, td, li, font):lexbor-contains("{}" i)'
_CREDIT_WORDS = ("powered by", "SMF ", "software by", "platform by", "WoltLab")
_LONGEST_CREDIT = 400  # characters; a longer text is a post that mentions an engine
_SHEET_HEADER = 600


@dataclass(frozen=True)
class Engine:
    key: str
    """Its entry in `data/engines.yaml`, and the name of the file with its stock wrappers."""
    version: str = ""

    def __str__(self) -> str:
        return f"{table('engines')[self.key]['name']} {self.version}".strip()


def identify(document: Document) -> Engine | None:
    """The engine that made the page, or None.

    The markup names it, since a post can say anything; texts add the exact version.
    """
    marked = next(_by_markup(document), None)
    first = marked
    for signed in _by_texts(document):
        first = first or signed
        if signed.key == first.key and signed.version:
            return signed
    return first


def _by_markup(document: Document) -> Iterator[Engine]:
    for key, signature in table("engines").items():
        for css, version in signature["markup"].items():
            if document.tree.css_first(css) is not None:
                yield Engine(key, version)


def _by_texts(document: Document) -> Iterator[Engine]:
    tags = document.tree.css('meta[name="generator" i]')
    yield from _signed("generator", (tag.attrs.get("content") or "" for tag in tags))
    yield from _signed("credit", _credits(document))
    yield from _signed("stylesheet", (text[:_SHEET_HEADER] for text in linked_sheets(document)))


def _credits(document: Document) -> Iterator[str]:
    for words in _CREDIT_WORDS:
        for element in document.tree.css(_CREDITS.format(words))[-2:]:
            if len(text := text_of(element)) < _LONGEST_CREDIT:
                yield text.replace("\n", " ")


def _signed(kind: str, texts: Iterable[str]) -> Iterator[Engine]:
    for text in texts:
        for key, signature in table("engines").items():
            if kind in signature and (found := re.search(signature[kind], text, re.IGNORECASE)):
                yield Engine(key, found[found.lastindex] if found.lastindex else "")
