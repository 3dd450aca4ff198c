"""The browser's tree of a page, after a screen for the nesting that would stall the parser.

For most tags the parser looks through the elements that are still open, so its time grows with
the number of tags times their depth: 100,000 unclosed `div`s take over ten seconds.
"""

import re
from collections import Counter, defaultdict
from functools import cache

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from gleanery.bytesearch import count, has_tag, holds, lowered
from gleanery.documents.html import shadow, suspense
from gleanery.documents.html.tags import ATTRIBUTES
from gleanery.errors import InputError

MAX_DEPTH = 2_000
"""Browsers flatten what is deeper than 512."""
MAX_TAGS = 1_000_000
MAX_ATTRIBUTES = 10_000
"""Of one tag. The parser compares each with all those before it."""

# However they are arranged, this many tags are parsed in about a second.
_FEW_TAGS = 20_000
# Steps through open elements that take the parser about a second; making an element costs 200.
_MAX_STEPS = 200_000_000
_STEPS_TO_REOPEN = 200

_LONG_TAG = 16_384
_CROWDED = re.compile(
    rb"""(?:[\s/]*+[^\s/=>]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+){%d}+"""
    % (MAX_ATTRIBUTES + 2)
)
# The screen passes over an element that is closed and has only closed ones in it, a few deep.
_CLOSED_DEPTH = 4
_CLOSED_CHILDREN = 100
_VOID = rb"(?:br|img|hr|input)(?=[\s/>])"
_FEW_ATTRIBUTES = rb"""(?:[^>=]{1,200}+|=\s*+(?:"[^"]*+"|'[^']*+')?+){0,50}+"""
_TAG = (
    rb"(?s)<!--.*?(?:-->|\Z)|<(script|style|textarea|title)[\s>].*?(?:</\1|\Z)"
    rb"|<(?:(/)|(?=(%s)))?(?P<name>[a-z][^\s/>]*+)(?P<attributes>%s)"
    rb"(?(2)|(?(3)|(?P<closed>>%s</(?P=name)>)?))"
)
_SELF_CLOSED = re.compile(
    rb"<(a|b|div|i|iframe|label|li|p|script|span|td|textarea|ul)(\s[^<>]*|)/>"
)
_TABLE_PARTS = frozenset(b"td th tr tbody thead tfoot caption colgroup".split())
# Void, or closed by the next of their name. Inside `svg` only the first group is.
_FLAT_ANYWHERE = frozenset(b"br embed hr img meta head body nobr".split())
_FLAT = _FLAT_ANYWHERE.union(
    b"area base col frame input link param source track wbr html option a form button".split()
)
_FLAT_INSIDE = {b"optgroup": b"select", b"rt": b"ruby", b"rp": b"ruby"}
_LEFT_OPEN_IN_ITEM = 8
_ITEMS = {b"p": (b"p",), b"li": (b"li",), b"dd": (b"dd", b"dt"), b"dt": (b"dd", b"dt")}
_FORMATTING = frozenset(b"b big code em font i s small strike strong tt u".split())
_BLOCKS = frozenset(b"div table ul ol dl section article blockquote center".split())
_REACHING = _BLOCKS | _FORMATTING | {b"li", b"dd", b"dt"}
_XML_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>\s*<(?i:!doctype\s+html|html)")
# In HTML the slash means nothing, and all that follows such a tag is its text.
_SELF_CLOSED_RAW = re.compile(rb"<(script|style|title|textarea|iframe)((?:\s[^<>]{0,2000}?)?)/>")
_MAX_LINES = 5_000  # of a page; a longer listing is a file that is shown, and stays as it is


def parse(markup: bytes) -> LexborHTMLParser:
    """The tree of UTF-8 markup, whole or a slice; `InputError` if it is past a nesting limit."""
    has_roots = holds(markup, shadow.SIGN)
    tree = _parse(markup := shadow.with_roots_open(markup) if has_roots else markup)
    if _is_swallowed(tree):
        tree = _parse(_SELF_CLOSED.sub(rb"<\1\2></\1>", markup))
    if holds(markup, suspense.SIGN):
        suspense.place_parts(tree, markup)
    if has_roots:
        shadow.fill_slots(tree)
    if has_tag(markup, b"pre"):
        _break_lines(tree)
    return tree


def _is_swallowed(tree: LexborHTMLParser) -> bool:
    """Whether an unclosed `iframe`, `script` or `textarea` has taken the rest of the page as text.

    Tools that save pages as XML write `<iframe/>`, which in HTML holds all that follows it.
    """
    node = tree.root
    while node is not None and (last := node.last_child) is not None:
        if node.tag in ("iframe", "script", "textarea"):
            return "</body>" in (last.text_content or "")
        node = last
    return False


def _parse(markup: bytes) -> LexborHTMLParser:
    tags = count(markup, b"<")
    if tags > MAX_TAGS:
        raise InputError(f"has more than {MAX_TAGS:,} tags, the limit for a page; split it")
    may_be_deep = tags > MAX_DEPTH and tags - 2 * count(markup, b"</") > MAX_DEPTH
    if may_be_deep or tags > _FEW_TAGS or _may_be_crowded(markup):
        _screen(markup)
    # With events, each `option` makes the parser look through all the others of its `select`.
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def _may_be_crowded(markup: bytes) -> bool:
    """Whether some tag may have too many attributes to parse quickly.

    Only the tags that open before a long stretch with no `>` are looked at.
    """
    position = 0
    while position + _LONG_TAG < len(markup):
        closing = markup.find(b">", position)
        closing = closing if closing >= 0 else len(markup)
        if closing - position > _LONG_TAG // 2:
            opening = markup.find(b"<", markup.rfind(b">", 0, position) + 1, closing)
            if opening >= 0 and _CROWDED.match(markup, opening):
                return True
        position = closing + _LONG_TAG // 2
    return False


@cache
def _tags() -> re.Pattern[bytes]:
    """Each tag; with a start tag, the rest of its element if that is plainly closed."""
    content = rb"[^<]*+"
    for level in range(1, _CLOSED_DEPTH):
        void = _VOID + _FEW_ATTRIBUTES + b">"
        opening = rb"(?P<n%d>[a-z][^\s/>]*+)%s>" % (level, _FEW_ATTRIBUTES)
        content = rb"[^<]*+(?:<(?:%s|%s%s</(?P=n%d)>)[^<]*+){0,%d}+" % (
            void,
            opening,
            content,
            level,
            _CLOSED_CHILDREN,
        )
    return re.compile(_TAG % (_VOID, ATTRIBUTES, content))


def _screen(markup: bytes) -> None:
    elements = _OpenElements()
    steps = 0
    for tag in _tags().finditer(lowered(markup)):
        is_end, name, attributes, closed = tag.group(2, "name", "attributes", "closed")
        if name is None:
            continue
        if len(attributes) > _LONG_TAG and _CROWDED.match(tag[0]):
            raise InputError(f"has a tag with more than {MAX_ATTRIBUTES:,} attributes, the limit")
        if is_end:
            elements.close(name)
        else:
            elements.open(name, attributes)
        depth = len(elements.stack)
        tags = 1 + closed.count(b"<") if closed else 1
        steps += tags * (depth + _STEPS_TO_REOPEN * elements.formats)
        if depth > MAX_DEPTH:
            raise InputError(f"nests elements more than {MAX_DEPTH:,} deep, the limit for a page")
        if steps > _MAX_STEPS:
            raise InputError("nests too many elements too deep to be parsed in reasonable time")
        if closed:
            elements.close(name)


class _OpenElements:
    """The parser's stack, followed closely enough to tell a sloppy page from a bottomless one."""

    def __init__(self) -> None:
        self.stack: list[bytes] = []
        self.formats = 0
        """Different unclosed formatting tags, which the parser makes anew in each later block."""
        self._open: Counter[bytes] = Counter()
        self._formats: defaultdict[bytes, set[bytes]] = defaultdict(set)

    def open(self, name: bytes, attributes: bytes) -> None:
        if self._open[b"svg"] or self._open[b"math"]:
            if name not in _FLAT_ANYWHERE and not attributes.endswith(b"/"):
                self._push(name, attributes)
        elif name in _TABLE_PARTS:
            if self._open[b"table"]:  # a new cell closes whatever the last one left open
                self._close_inside(b"table")
        elif name in _ITEMS:
            self._close_previous(_ITEMS[name])
            self._push(name, attributes)
        elif name not in _FLAT and not self._open[_FLAT_INSIDE.get(name, b"")]:
            self._push(name, attributes)

    def close(self, name: bytes) -> None:
        if self._formats.get(name):
            self._formats[name].pop()
            self.formats -= 1
        if not self._open[name]:
            return
        # The end tag of a `span` does not reach past a block that was opened inside it.
        if self.stack[-1] not in _BLOCKS or name in _REACHING:
            self._close_through(name)

    def _push(self, name: bytes, attributes: bytes) -> None:
        self.stack.append(name)
        self._open[name] += 1
        if name in _FORMATTING and attributes not in self._formats[name]:
            self._formats[name].add(attributes)
            self.formats += 1

    def _close_through(self, name: bytes) -> None:
        self._close_inside(name)
        self._open[self.stack.pop()] -= 1

    def _close_inside(self, name: bytes) -> None:
        while self.stack[-1] != name:
            self._open[self.stack.pop()] -= 1
        if name == b"table" and self.formats:
            self._formats.clear()
            self.formats = 0

    def _close_previous(self, names: tuple[bytes, ...]) -> None:
        for name in self.stack[: -_LEFT_OPEN_IN_ITEM - 1 : -1]:
            if name in names:
                self._close_through(name)
            if name in names or not (name in (b"span", b"div", b"p") or name in _FORMATTING):
                return


def as_html(markup: bytes, source: str, content_type: str | None) -> bytes:
    """The markup with `<script/>` as `<script></script>`, if the page says that it is XML."""
    if (
        source.endswith(".xhtml")
        or "xhtml" in (content_type or "")
        or _XML_DECLARATION.match(markup)
    ):
        return _SELF_CLOSED_RAW.sub(rb"<\1\2></\1>", markup)
    return markup


def _break_lines(tree: LexborHTMLParser) -> None:
    """Put `<br>` for the line ends in `<pre>`, so that the tree has the lines a reader sees."""
    nodes = (node for pre in tree.tags("pre") for node in pre.traverse(include_text=True))
    texts = {node: text for node in nodes if "\n" in (text := node.text_content or "")}
    if sum(text.count("\n") for text in texts.values()) > _MAX_LINES:
        return
    for node, text in texts.items():
        first, *lines = text.split("\n")
        node.insert_before(first)
        for line in lines:
            node.insert_before(tree.create_node("br"))
            node.insert_before(line)
        node.decompose()
