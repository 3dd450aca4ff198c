"""Recognising a page that stands in for the one asked for: an error, a challenge, a login form.

Nothing is learned from such a page, and it says nothing about the health of a wrapper.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.language.folding import phrase
from gleanery.language.tables import table
from gleanery.wrappers.page import pieces, text_of

_BARE = 50  # words of visible text; a page with no more shows nothing but a notice
_EMPTY = 12
_PARTS = re.compile(r"\s[-–—|·»:/]+\s|[|:!?.…؟]\s|,\s")
_PASSWORD_UNDER_HEADING = 'h1 + :has(input[type="password" i])'
_REASONS = {
    "gone": "it says that the page does not exist",
    "blocked": "it is a bot challenge or an error page",
    "logged out": "it is a login form; give the source your cookies",
}


class State(NamedTuple):
    name: str
    """`gone`, `blocked`, `logged out` or `script shell`."""
    reason: str


SHELL = State("script shell", "its content is made by scripts; crawl it with `render: true`")


def served_state(status: int | None) -> State | None:
    if status is None or status < 400:
        return None
    name = "gone" if status in (404, 410) else "logged out" if status in (401, 407) else "blocked"
    return State(name, f"the server answered {status}")


def shown_state(document: Document) -> State | None:
    """What the page's title, headings and forms say of it."""
    root = document.tree.root
    assert root is not None
    is_bare = _has_at_most(root, _BARE)
    has_password = root.css_first('input[type="password" i]') is not None
    said = [phrase(p) for text in _headings(root, is_bare) for p in (text, *_PARTS.split(text))]
    for name in ("gone", "blocked", "logged out") if has_password else ("gone", "blocked"):
        if any(_says(words, name) for words in said):
            return State(name, _REASONS[name])
    if is_bare and root.css_first("h1") is None:
        markup = document.markup.lower()
        if any(sign.encode() in markup for sign in table("page_states")["challenge"]):
            return State("blocked", _REASONS["blocked"])
        if has_password and _has_at_most(root, _EMPTY):
            return State("logged out", _REASONS["logged out"])
    box = root.css_first(_PASSWORD_UNDER_HEADING) if is_bare else None
    if box is not None and _is_only_a_form(box):
        return State("logged out", _REASONS["logged out"])
    return None


def _is_only_a_form(box: LexborNode) -> bool:
    """Whether the box has next to no text outside its forms."""
    return len("".join(pieces([box], set(box.css("form")))).split()) < 3


def is_shell(document: Document) -> bool:
    """Whether it has scripts and next to no text. Data in the scripts may still be readable."""
    root = document.tree.root
    assert root is not None
    scripted = root.css_first("script[src], noscript, #root:empty, #app:empty") is not None
    return scripted and root.css_first("h1") is None and _has_at_most(root, _EMPTY)


def _headings(root: LexborNode, is_bare: bool) -> Iterator[str]:
    main = root.css("h1")[:2]
    lesser = root.css("h2, h3, p")[:4] if is_bare and not main else []
    yield from map(text_of, [*root.css("head > title")[:1], *main, *lesser])


def _says(words: str, name: str) -> bool:
    """Whether the words are one of the state's phrases and little else.

    `Sorry, this page was not found` does; `Not Found in Nature` and `Peugeot 404` do not.
    """
    rest, count = _phrases(name).subn(" ", words)
    return count > 0 and _filler().issuperset(rest.split())


@cache
def _phrases(name: str) -> re.Pattern[str]:
    entries = sorted(map(phrase, table("page_states")[name]), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")


@cache
def _filler() -> frozenset[str]:
    return frozenset(phrase(" ".join(table("page_states")["filler"])).split())


def _has_at_most(root: LexborNode, words: int) -> bool:
    return all(count <= words for count in accumulate(len(p.split()) for p in pieces([root])))
