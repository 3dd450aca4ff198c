"""A page's style sheets, and the elements that they hide."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.documents import Document

_MAX_SHEETS = 4
_TOKENS = re.compile(r"/\*.*?(?:\*/|\Z)|[{}]", re.DOTALL)
_HIDING = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SHOWING = re.compile(r"display\s*:\s*+(?!none)", re.IGNORECASE)
_NAME = re.compile(r"[.#][a-zA-Z_][\w-]*+")
_STEP = rf"(?:[a-z][a-z0-9]*+|{_NAME.pattern})(?:{_NAME.pattern})*+"
_PLAIN = re.compile(rf"{_STEP}(?:(?: > | ){_STEP})*+")


def sheet_links(document: Document) -> list[str]:
    links = document.tree.css('link[rel~="stylesheet" i][href]:not([media="print"])')
    return [link.attrs.get("href") or "" for link in links[:_MAX_SHEETS]]


def linked_sheets(document: Document) -> Iterator[str]:
    """The text of each style sheet that was saved with the page, or fetched by the crawler."""
    for link in sheet_links(document):
        if content := document.neighbour(link):
            yield content.decode(errors="replace")


def hidden_among(elements: Collection[LexborNode], document: Document) -> set[LexborNode]:
    """The elements that their attributes hide, or that a style sheet hides on every screen."""
    hidden = {
        e for e in elements if "hidden" in e.attrs or _HIDING.search(e.attrs.get("style") or "")
    }
    inline = (style.text() for style in document.tree.css('style:not([media="print"])'))
    sheets = [_displays(sheet) for sheet in (*linked_sheets(document), *inline)]
    names = {name for element in elements for name in _names(element)}
    for hiding, _ in sheets:
        for css in (css for css, needed in hiding.items() if needed <= names):
            if not any(css in shown or css.split()[-1] in shown for _, shown in sheets):
                hidden.update(document.tree.css(css))
    return hidden.intersection(elements)


def _names(element: LexborNode) -> list[str]:
    classes = (element.attrs.get("class") or "").split()
    return [*(f".{name}" for name in classes), f"#{element.attrs.get('id')}"]


@lru_cache(maxsize=32)
def _displays(sheet: str) -> tuple[dict[str, frozenset[str]], set[str]]:
    """What a sheet hides outside any `@media`, with the names in each, and what it ever shows."""
    hidden: dict[str, frozenset[str]] = {}
    shown: set[str] = set()
    for selectors, declarations, depth in _rules(sheet) if "display" in sheet else ():
        if "display" in declarations:
            parts = (" ".join(part.split()) for part in selectors.split(","))
            plain = [part for part in parts if _PLAIN.fullmatch(part) and _NAME.search(part)]
            if _SHOWING.search(declarations):
                shown.update(plain)
            elif depth == 1 and _HIDING.search(declarations):
                hidden.update((css, frozenset(_NAME.findall(css))) for css in plain)
    return hidden, shown


def _rules(sheet: str) -> Iterator[tuple[str, str, int]]:
    depth, end, selectors, text = 0, 0, "", ""
    for token in _TOKENS.finditer(sheet):
        text, end = text + sheet[end : token.start()], token.end()
        if token[0] == "{":
            depth, selectors, text = depth + 1, text.rpartition(";")[2].replace("<!--", ""), ""
        elif token[0] == "}":
            yield selectors, text, depth
            depth, selectors, text = max(0, depth - 1), "", ""
