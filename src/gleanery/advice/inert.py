"""A copy of a page that runs nothing and loads nothing, with values highlighted."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from itertools import count, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from gleanery.documents import Document, parse
from gleanery.errors import InputError
from gleanery.records import Evidence
from gleanery.wrappers.page import join, pieces

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
"""The content security policy of the copy: a second guard, should anything slip through."""

# The copy is written anew from a list of what may stay, so nothing unforeseen gets in.
_TAGS = frozenset(
    """a abbr address article aside b bdi bdo big blockquote br caption center cite code col
    colgroup dd del details dfn div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header
    hr i ins kbd label legend li main nav ol p pre q s samp section small span strike strong sub
    summary sup table tbody td tfoot th thead time tr tt u ul""".split()
)
_DROPPED = frozenset(
    "script noscript template svg math iframe object embed select title head -comment".split()
)
_EMPTY = ("br", "hr", "col")
_ATTRIBUTES = (
    "class",
    "id",
    "style",
    "dir",
    "lang",
    "colspan",
    "rowspan",
    "align",
    "width",
    "hidden",
    "data-key",
    "data-item",
)
_LOADS = re.compile(
    r"@import|@font-face|(?:url|src|image-set|image|expression)\s*\(|\\|<", re.IGNORECASE
)
_OWN_LINK = re.compile(r"^(</?)a\b")
_STYLE = """mark[data-name] { background: #ffe066 !important; color: #000 !important;
  outline: 2px solid #e8590c; border-radius: 2px }
mark:not([data-name=""])::before { content: attr(data-name); font: 600 11px/1 sans-serif;
  color: #fff; background: #c2410c; padding: 1px 4px; margin-inline-end: 4px;
  unicode-bidi: isolate }
#found { position: absolute; scroll-margin-top: 6em }
a[href] { all: unset !important; cursor: pointer !important; pointer-events: auto !important }
a[href]:hover, a[href]:focus { outline: 2px solid #1c7ed6 !important;
  background: #d0ebff !important; color: #000 !important }"""
_REPLY_STYLE = """body { font: 15px/1.5 sans-serif } div { margin-inline-start: 1.2em }
[data-key]::before { content: attr(data-key) ": "; color: #5c636a }
[data-item] { border-top: 1px solid #dee2e6 }"""
_PLAIN = '<pre style="white-space: pre-wrap; font: 16px/1.5 sans-serif; unicode-bidi: plaintext">'
_MOST_PLAIN = 1 << 20  # characters shown of a document that is not HTML

_Spans = dict[LexborNode, list[tuple[int, int, str]]]


def inert_html(
    document: Document, values: Iterable[tuple[str, Evidence]] = (), *, pointing: str | None = None
) -> str:
    """The page with each value marked, under its property's name, where its evidence points.

    The fragment `#found` leads to the first mark. With `pointing`, each text is a link to that
    address with the text's number appended, for `texts_at`.
    """
    tree = _tree(document)
    if (body := tree.body) is None:
        return _page("", "", "")
    sheets = " ".join(style.text() for style in tree.css("style"))
    sheets = _REPLY_STYLE if document.is_data else sheets
    content = "".join(_copy(body, _spans(body, values), pointing))
    content = content.replace("<mark ", '<span id="found"></span><mark ', 1)
    return _page(_harmless(sheets), content, _attributes(tree.root) if tree.root else "")


def texts_at(document: Document, number: int) -> list[str]:
    """The text with this number in the copy, then the ever longer texts of the elements around."""
    node, texts = node_at(document, number), []
    while node is not None and node.tag != "body":
        texts.append(" ".join(join(pieces([node])).split()))
        node = node.parent
    return list(dict.fromkeys(texts))


def node_at(document: Document, number: int) -> LexborNode | None:
    """The text node with this number in the copy."""
    body = _tree(document).body
    shown = (part for part in _parts(body) if _is_worded(part)) if body else ()
    node = next(islice(shown, number, None), None)
    return node if isinstance(node, LexborNode) else None


def _tree(document: Document) -> LexborHTMLParser:
    if document.kind == "html":
        return document.tree
    if document.is_data:
        with suppress(InputError):  # it is shown as it is written
            return document.tree
    try:
        content = b"" if document.kind == "binary" else document.utf8
    except InputError:  # a file of data can be too large to read whole
        content = document.head
    text = content.decode(errors="replace")
    return parse(f"{_PLAIN}{escape(text[:_MOST_PLAIN])}".encode())


def _page(style: str, content: str, attributes: str) -> str:
    return (
        f'<!doctype html><html{attributes}><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<style>{style}</style><style>{_STYLE}</style>{content}</html>"
    )


def _harmless(css: str) -> str:
    return _LOADS.sub(lambda found: "x(" if found[0].endswith("(") else " ", css)


def _attributes(node: LexborNode) -> str:
    given = node.attributes
    kept = {name: given[name] or "" for name in _ATTRIBUTES if name in given}
    if "style" in kept:
        kept["style"] = _harmless(kept["style"])
    return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())


def _copy(body: LexborNode, spans: _Spans, pointing: str | None) -> Iterator[str]:
    numbers = count()
    for part in _parts(body):
        if isinstance(part, str):
            # Links cannot nest, and a page's own have lost their targets anyway.
            yield _OWN_LINK.sub(r"\1u", part) if pointing else part
            continue
        text = "".join(_marked(part.text_content or "", spans.get(part, ())))
        if pointing and _is_worded(part):
            text = f'<a href="{escape(pointing)}{next(numbers)}" target="_top">{text}</a>'
        yield text


def _parts(body: LexborNode) -> Iterator[LexborNode | str]:
    """The copy in order: its markup as text, and its text as the nodes that hold it."""
    stack: list[LexborNode | str] = [body]
    while stack:
        node = stack.pop()
        if isinstance(node, str) or node.is_text_node:
            yield node
        elif (tag := node.tag) == "img":
            yield f"<small>{escape(node.attrs.get('alt') or '')}</small>"
        elif node.is_element_node and tag not in _DROPPED and tag != "style":
            tag = tag if tag in _TAGS or tag == "body" else "span"
            yield f"<{tag}{_attributes(node)}>"
            stack += (
                [] if tag in _EMPTY else [f"</{tag}>", *reversed([*node.iter(include_text=True)])]
            )


def _is_worded(part: LexborNode | str) -> bool:
    return not isinstance(part, str) and bool((part.text_content or "").strip())


def _marked(text: str, spans: Iterable[tuple[int, int, str]]) -> Iterator[str]:
    at = 0
    for start, end, name in sorted(spans):
        if start >= at:
            label = f' data-name="{escape(name)}"'
            yield f"{escape(text[at:start])}<mark{label}>{escape(text[start:end])}</mark>"
            at = end
    yield escape(text[at:])


def _spans(body: LexborNode, values: Iterable[tuple[str, Evidence]]) -> _Spans:
    """The ranges to highlight in each text node. A repeated value takes its next occurrence."""
    spans: _Spans = {}
    everywhere = _Run([body])
    runs: dict[str, _Run] = {}
    for name, evidence in values:
        if evidence.path not in runs:
            runs[evidence.path] = _Run(_selected(body, evidence.path))
        for run in (runs[evidence.path], everywhere):
            if found := run.take(name, evidence):
                for place, (node, start, end) in enumerate(found):
                    spans.setdefault(node, []).append((start, end, "" if place else name))
                break
    return spans


def _selected(body: LexborNode, path: str) -> list[LexborNode]:
    try:
        return body.css(re.sub(r" (?:text\(\d+\)|@[\w-]+)$", "", path))
    except SelectolaxError:  # the place is a label, a JSON path or a sentence
        return []


class _Run:
    """The text under some elements without its white space, so that it can be searched as one."""

    def __init__(self, roots: Iterable[LexborNode]) -> None:
        self._places: list[tuple[LexborNode, int]] = []
        letters = []
        for node in (node for root in roots for node in root.traverse(include_text=True)):
            parent = node.parent
            if node.is_text_node and parent and parent.tag not in (*_DROPPED, "style", "option"):
                for at, letter in enumerate(node.text_content or ""):
                    if not letter.isspace():
                        letters.append(letter)
                        self._places.append((node, at))
        self._text = "".join(letters)
        self._resume: dict[str, int] = {}

    def take(self, name: str, evidence: Evidence) -> list[tuple[LexborNode, int, int]]:
        span, context = ("".join(text.split()) for text in (evidence.text, evidence.context))
        label = "".join("".join(re.findall(r'^after .*"(.+)"$', evidence.path)).split())
        begin = self._resume.get(name, 0)
        begin = max(begin, self._text.find(label, begin)) if label else begin
        around = self._text.find(context, begin) if span in context else -1
        start = self._text.find(span, max(around, begin))
        if not span or start < 0:
            return []
        self._resume[name] = start + len(span)
        ends: dict[LexborNode, list[int]] = {}
        for node, at in self._places[start : start + len(span)]:
            ends.setdefault(node, [at, at])[1] = at
        return [(node, first, last + 1) for node, (first, last) in ends.items()]
