"""Replies with status 200 that are not the page: cut off, a login form, a notice of withdrawal."""

import re
from collections import Counter
from contextlib import suppress

from gleanery.bytesearch import holds
from gleanery.crawler.urls import crawling_words, is_login
from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.language.folding import phrase

_TAIL = 4096
_END = re.compile(rb"</(?:html|body)\s*>")
_CRASH = re.compile(rb"(?i)fatal error|traceback \(most recent|uncaught \w*(?:exception|error)")
# Their end tags cannot be left out, so not even a minified page lacks them.
_BOXES = re.compile(rb"<(/?(?:div|main|section|article|ul|ol|dl|table|span|a|script))[\s>]")
_NUMBERS = re.compile(r"\d+")


def is_closed(document: Document) -> bool:
    """Whether the page has an end: `</html>` or `</body>`, or else an end tag for each box."""
    if document.kind != "html" or not isinstance(markup := document.data, bytes):
        return True
    if _END.search(markup[-_TAIL:].lower()) or b"\0" in markup[:99]:
        return True
    lowered = markup.lower()
    if (holds(lowered, b"</html") or holds(lowered, b"</body")) and _END.search(lowered):
        return True
    tags = Counter(_BOXES.findall(lowered))
    return all(count <= tags[b"/" + tag] for tag, count in tags.items() if tag[:1] != b"/")


def has_crashed(document: Document) -> bool:
    """Whether a page with no end stops at a program's error message."""
    markup = document.data
    return isinstance(markup, bytes) and _CRASH.search(markup, len(markup) - _TAIL) is not None


def leads_to_login(asked: str, reached: str) -> bool:
    return asked != reached and is_login(reached) and not is_login(asked)


def is_a_withdrawal(title: object) -> bool:
    """Whether a title says that the thing is no longer on offer."""
    words = f" {phrase(title)} " if isinstance(title, str) else ""
    return any(f" {phrase(saying)} " in words for saying in crawling_words()["withdrawn"] if words)


def is_same_list(old: Document | None, new: Document) -> bool:
    """Whether a page that gives no entries is still the list, and not an error in its place."""
    with suppress(InputError):
        if new.kind != "html":
            return (
                re.search(rb'(?i)"errors?"\s*:\s*["{\[]\s*[^"\]}\s]|<\w*:?exception', new.head)
                is None
            )
        return old is None or not _headings(old) or not _headings(old).isdisjoint(_headings(new))
    return False


def _headings(document: Document) -> set[str]:
    """The page's main headings, without their numbers, which count entries and pages."""
    nodes = document.tree.css("h1") or document.tree.css("title")
    return {_NUMBERS.sub("", phrase(node.text())).strip() for node in nodes}
