"""Writing the copy, and telling which of its texts was clicked."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import count, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.advice.inert.features import feature_spans
from gleanery.advice.inert.marks import UNSHOWN, Marks, Shown, Span, marks_for
from gleanery.documents import Document, parse
from gleanery.errors import InputError
from gleanery.records import Evidence, Value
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
# With no script to close it, a cookie notice would cover the page for good.
_FLOATING = re.compile(r"(?<=position:)\s*(?:fixed|sticky)", re.IGNORECASE)
_OWN_LINK = re.compile(r"^(</?)a\b")
_STYLE = """mark[data-name] { background: #ffe066 !important; color: #000 !important;
  outline: 2px solid #e8590c; border-radius: 2px }
mark:not([data-name=""])::before { content: attr(data-name); font: 600 11px/1 sans-serif;
  color: #fff; background: #c2410c; padding: 1px 4px; margin-inline-end: 4px;
  unicode-bidi: isolate }
[data-note] { display: block !important; margin: .5em; padding: .5em; border: 1px dashed #e8590c;
  background: #fff; color: #000; font: 14px/1.5 sans-serif; overflow-wrap: anywhere }
html, body { overflow: visible !important }
:is([hidden], [style*="display:none"], [style*="display: none"]):has(mark[data-name]) {
  display: block !important }
#found { position: absolute; scroll-margin-top: 6em }
a[href] { all: unset !important; cursor: pointer !important; pointer-events: auto !important }
a[href]:hover, a[href]:focus { outline: 2px solid #1c7ed6 !important;
  background: #d0ebff !important; color: #000 !important }"""
_REPLY_STYLE = """body { font: 15px/1.5 sans-serif } div { margin-inline-start: 1.2em }
[data-key]::before { content: attr(data-key) ": "; color: #5c636a }
[data-item] { border-top: 1px solid #dee2e6 }"""
_PLAIN = """<pre style="white-space: pre-wrap; overflow-wrap: anywhere; font: 16px/1.5 sans-serif;
  unicode-bidi: plaintext">"""
_MOST_PLAIN = 1 << 20  # characters shown of a document that is not HTML
_BEFORE = 4000  # of those, before a feature
_QUOTED = 300  # characters of a value that the page does not show


def inert_html(
    document: Document, values: Iterable[Shown] = (), *, pointing: str | None = None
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
    content = "".join(_copy(body, marks_for(body, values), pointing))
    return _page(_harmless(sheets), content, _attributes(tree.root) if tree.root else "")


def inert_feature(
    document: Document,
    evidence: Mapping[str, Sequence[Evidence]],
    values: Mapping[str, Value],
    names: Collection[str],
) -> str:
    """A file of geodata as it is written, from just before one feature, with these of the
    feature's values marked."""
    text = _written(document)
    spans = [span for span in feature_spans(text, evidence, values) if span[2] in names]
    first = max(0, min((start for start, _, _ in spans), default=0) - _BEFORE)
    moved = [(start - first, end - first, name) for start, end, name in spans]
    content = "".join(_marked(text[first : first + _MOST_PLAIN], moved))
    return _page("", f"{_PLAIN}{'… ' * bool(first)}{content}</pre>", "")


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
    return parse(f"{_PLAIN}{escape(_written(document)[:_MOST_PLAIN])}".encode())


def _written(document: Document) -> str:
    try:
        content = b"" if document.kind == "binary" else document.utf8
    except InputError:  # a file of data can be too large to read whole
        content = document.head
    return content.decode(errors="replace")


def _page(style: str, content: str, attributes: str) -> str:
    content = content.replace("<mark ", '<span id="found"></span><mark ', 1)
    return (
        f'<!doctype html><html{attributes}><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<style>{style}</style><style>{_STYLE}</style>{content}</html>"
    )


def _harmless(css: str) -> str:
    css = _FLOATING.sub("static", css)
    return _LOADS.sub(lambda found: "x(" if found[0].endswith("(") else " ", css)


def _attributes(node: LexborNode) -> str:
    given = node.attributes
    kept = {name: given[name] or "" for name in _ATTRIBUTES if name in given}
    if "style" in kept:
        kept["style"] = _harmless(kept["style"])
    return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())


def _copy(body: LexborNode, marks: Marks, pointing: str | None) -> Iterator[str]:
    numbers = count()
    for part in _parts(body, marks.notes):
        if isinstance(part, str):
            # Links cannot nest, and a page's own have lost their targets anyway.
            yield _OWN_LINK.sub(r"\1u", part) if pointing else part
            continue
        text = "".join(_marked(part.text_content or "", marks.spans.get(part, ())))
        if pointing and _is_worded(part):
            text = f'<a href="{escape(pointing)}{next(numbers)}" target="_top">{text}</a>'
        yield text


def _parts(
    body: LexborNode, notes: Mapping[LexborNode, list[Shown]] = {}
) -> Iterator[LexborNode | str]:
    """The copy in order: its markup as text, and its text as the nodes that hold it."""
    stack: list[LexborNode | str] = [body]
    while stack:
        node = stack.pop()
        if not isinstance(node, str) and node in notes:
            yield from map(_note, notes[node])
        if isinstance(node, str) or node.is_text_node:
            yield node
        elif (tag := node.tag) == "img":
            yield f"<small>{escape(node.attrs.get('alt') or '')}</small>"
        elif node.is_element_node and tag not in UNSHOWN:
            tag = tag if tag in _TAGS or tag == "body" else "span"
            yield f"<{tag}{_attributes(node)}>"
            stack += (
                [] if tag in _EMPTY else [f"</{tag}>", *reversed([*node.iter(include_text=True)])]
            )


def _note(shown: Shown) -> str:
    """For a value that the page does not show: the data that it was read from."""
    text, path = shown.evidence.text, shown.evidence.path
    mark = f'<mark data-name="{escape(shown.name)}">{escape(text[:_QUOTED])}</mark>'
    return f'<span data-note dir="ltr">{mark} is not shown, but read from {escape(path)}</span>'


def _is_worded(part: LexborNode | str) -> bool:
    return not isinstance(part, str) and bool((part.text_content or "").strip())


def _marked(text: str, spans: Iterable[Span]) -> Iterator[str]:
    """Values that overlap, as a brand within a name does, share a mark with both their labels."""
    merged: list[Span] = []
    for start, end, name in sorted(spans):
        if merged and start < merged[-1][1]:
            first, last, names = merged.pop()
            labels = dict.fromkeys(filter(None, (*names.split(", "), name)))
            start, end, name = first, max(last, end), ", ".join(labels)
        merged.append((start, end, name))
    at = 0
    for start, end, name in merged:
        label = f' data-name="{escape(name)}"'
        yield f"{escape(text[at:start])}<mark{label}>{escape(text[start:end])}</mark>"
        at = end
    yield escape(text[at:])
