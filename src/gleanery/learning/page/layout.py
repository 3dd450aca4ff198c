"""A page as the learner sees it: its visible elements and text nodes, numbered in page order."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, Protocol

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.language.folding import words
from gleanery.learning.names import is_state, knowledge, name_words
from gleanery.learning.page.abridge import abridged
from gleanery.wrappers.locate import Page
from gleanery.wrappers.page import BLOCKS, BREAK, UNSEEN, join, tidy

# What an element is inside of, as bits.
LINK, HEADING, BOLD, STRUCK, HIDDEN, CONTROL, TIP = (1 << bit for bit in range(7))

NAMED_LIKE_A_MENU = 0.7
_MENU_TEXTS = 100

_TAG_FLAGS = {
    "a": LINK,
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING),
    **dict.fromkeys(("b", "strong", "th", "dt", "label"), BOLD),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("select", "button", "textarea"), CONTROL),
}
_ASIDE_TAGS = {"nav": 1.0, "footer": 1.0, "aside": 0.5}
_TAG_FAMILIES = {"strong": "b", "em": "i"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_DIVIDER = re.compile(r"\s[-–—|·»:]+\s")
_DIGITS = re.compile(r"\d+")
_MOST_OF_THE_PAGE = 0.6  # a box with more of the text is the content, whatever it is called


@dataclass(slots=True, eq=False)
class Element:
    node: LexborNode
    tag: str
    attributes: dict[str, str | None]
    parent: "Element | None"
    start: int
    """The element holds `layout.texts[start:end]`."""
    end: int = 0
    number: int = 0
    """Its place in `layout.elements`, where its descendants follow it up to `last`."""
    last: int = 0
    depth: int = 0
    flags: int = 0
    aside: float = 0.0
    """How surely it is in a menu, a footer or a strip of other things."""
    classes: tuple[str, ...] = ()
    children: list["Element"] = field(default_factory=list)
    role: str = ""
    """Its tag and the classes that the template gives it on every page; see `align`."""

    @property
    def size(self) -> int:
        return self.end - self.start

    def holds(self, other: "Element") -> bool:
        return self.number < other.number <= self.last

    def lineage(self) -> Iterator["Element"]:
        """The element itself, then its ancestors."""
        element: Element | None = self
        while element is not None:
            yield element
            element = element.parent


@dataclass(slots=True, eq=False)
class Text:
    node: LexborNode
    text: str
    parent: Element
    index: int
    """Its place among its parent's own texts, from 1."""
    gap: str
    """What parts it from the text before: nothing, a space or `BREAK`."""


class Layout:
    """A page's visible elements and text nodes, numbered in page order.

    `is_label` says whether a text is the label of a property that is being looked for. Unless the
    layout is `whole`, it has only a sample of a very long list.
    """

    def __init__(
        self,
        document: Document,
        is_label: Callable[[str], bool] = lambda text: False,
        *,
        whole: bool = True,
    ) -> None:
        self.document = document
        self.is_label = is_label
        self.tables: dict[Element, Any] = {}
        """The cache of `table_of`."""
        self.page = Page.whole(document) if whole else abridged(document, is_label)
        self.elements: list[Element] = []
        self.texts: list[Text] = []
        self._walk()
        self.root = self.elements[0]
        self.has_h1 = any(element.tag == "h1" and element.size for element in self.elements)
        self._mark_asides()
        title = self.page.root.css_first("title")
        self.title = tidy(title.text()) if title else ""

    def text(self, start: int, end: int) -> str:
        """The same text as replay gives for these text nodes."""
        if end - start == 1:
            return self.texts[start].text
        return join(part for t in self.texts[start:end] for part in (t.gap, t.text) if part)

    def descendants(self, element: Element) -> list[Element]:
        """The element and all that is under it."""
        return self.elements[element.number : element.last + 1]

    def element_of(self, node: LexborNode) -> Element | None:
        return self._elements.get(node.mem_id)

    def number_of(self, node: LexborNode) -> int | None:
        """A text node's place in `texts`."""
        return self._numbers.get(node.mem_id)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each text node starts, in characters, and where the last one ends."""
        return list(accumulate((len(text.text) + 1 for text in self.texts), initial=0))

    @cached_property
    def titles(self) -> list[list[str]]:
        """The words of its `<title>` and `og:title`."""
        shared = self.page.root.css_first('meta[property="og:title"], meta[name="title"]')
        titles = [self.title, shared.attributes.get("content") if shared else None]
        return [found for title in titles if title and (found := words(title))]

    @cached_property
    def summary(self) -> str:
        """The words of its description and keywords, with a space around each."""
        metas = self.page.root.css('meta[name="description" i], meta[name="keywords" i]')
        return " ".join(["", *(w for m in metas for w in words(m.attrs.get("content") or "")), ""])

    @cached_property
    def site_names(self) -> list[str]:
        """Its site's declared name, and the last part of its `<title>`, in lower case."""
        declared = self.page.root.css(
            'meta[property="og:site_name"], meta[name="application-name"]'
        )
        names = [
            *(meta.attrs.get("content") for meta in declared[:2]),
            *_DIVIDER.split(self.title)[1:][-1:],
        ]
        return [name.strip().lower() for name in names if name and len(name.strip()) > 2]

    @cached_property
    def address(self) -> str:
        """The page's URL, or failing that the one that it calls canonical."""
        named = self.page.root.css_first('link[rel="canonical"], meta[property="og:url"]')
        stated = named and (named.attrs.get("href") or named.attrs.get("content"))
        return self.document.url or stated or ""

    @cached_property
    def all_text(self) -> str:
        return " ".join(text.text for text in self.texts)

    @cached_property
    def glued(self) -> tuple[str, list[int]]:
        """All its words with nothing between them, and where each text node starts in that."""
        parts = ["".join(words(text.text)) for text in self.texts]
        return "".join(parts), list(accumulate(map(len, parts), initial=0))

    @cached_property
    def headline(self) -> int:
        """The text node at which the page's own content seems to start: its main heading, or the
        text that is most like its `<title>`."""
        title = {word for found in self.titles for word in found}
        best, merit = 0, 0.0
        for at, text in enumerate(self.texts):
            box = text.parent
            if box.flags & HEADING or (not box.flags & LINK and text.text in self.title):
                own = set(words(text.text))
                rank = 0.6 if any(e.tag == "h1" for e in box.lineage()) else 0.1
                echo = len(own & title) / (len(own | title) or 1)
                worth = (rank + 0.1 * bool(box.flags & HEADING) + echo) * (1 - box.aside / 2)
                if (worth := worth * (0.6 if box.flags & (LINK | HIDDEN) else 1.0)) > merit:
                    best, merit = at, worth
        return best

    @cached_property
    def _elements(self) -> dict[int, Element]:
        return {element.node.mem_id: element for element in self.elements}

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {text.node.mem_id: at for at, text in enumerate(self.texts)}

    def _walk(self) -> None:
        gap = BREAK
        parent = self._open(self.page.root, "html", None)
        node, own_texts = parent.node.first_child, 0
        outer: list[tuple[Element, int]] = []
        while True:
            if node is None:
                parent.end, parent.last = len(self.texts), len(self.elements) - 1
                gap = BREAK if parent.tag in BLOCKS else gap
                if not outer:
                    return
                node = parent.node
                parent, own_texts = outer.pop()
            elif (tag := node.tag) == "-text":
                raw = node.text_content or ""
                gap = gap or (" " if raw[:1].isspace() else "")
                if text := tidy(raw):
                    own_texts += 1
                    self.texts.append(Text(node, text, parent, own_texts, gap))
                    gap = " " if raw[-1].isspace() else ""
            elif tag and tag not in UNSEEN:
                gap = BREAK if tag in BLOCKS else gap
                outer.append((parent, own_texts))
                parent, own_texts = self._open(node, tag, parent), 0
                node = node.first_child
                continue
            node = node.next

    def _open(self, node: LexborNode, tag: str, parent: Element | None) -> Element:
        attributes = node.attributes
        element = Element(node, tag, attributes, parent, len(self.texts), number=len(self.elements))
        element.flags = _TAG_FLAGS.get(tag, 0)
        if attributes:
            element.classes = tuple((attributes.get("class") or "").split())
            element.flags |= _styling(element) if tag not in ("html", "body") else 0
        if parent is not None:
            element.depth, element.flags = parent.depth + 1, element.flags | parent.flags
            parent.children.append(element)
        self.elements.append(element)
        return element

    def _mark_asides(self) -> None:
        lengths = [0]
        for text in self.texts:
            lengths.append(lengths[-1] + len(text.text))
        headlines = [e.start for e in self.elements if e.tag == "h1" and e.size]
        for element in self.elements[1:]:
            assert element.parent is not None
            own = max(element.aside, self._looks_aside(element))
            if own and (
                lengths[element.end] - lengths[element.start] > _MOST_OF_THE_PAGE * lengths[-1]
                or (headlines and element.start <= headlines[0] < element.end and own < 1)
            ):
                own = 0.0
            element.aside = max(own, element.parent.aside)

    def _looks_aside(self, element: Element) -> float:
        if element.tag in _ASIDE_TAGS:
            return _ASIDE_TAGS[element.tag]
        if element.size > 1:
            first = self.texts[element.start]
            is_heading = first.parent.flags & (HEADING | BOLD) and first.parent.tag != "h1"
            if is_heading and len(first.text) < 60 and announces_others(first.text):
                return 0.9
        names = (*element.classes, element.attributes.get("id") or "") if element.attributes else ()
        aside = max(map(_names_aside, names), default=0.0)
        return 0.0 if aside == NAMED_LIKE_A_MENU and self._is_of_dishes(element, names) else aside

    def _is_of_dishes(self, element: Element, names: Iterable[str]) -> bool:
        """Whether it is called a menu and has hardly any links, so that it leads nowhere."""
        called = {word for name in names for word in name_words(name)} & knowledge().chrome
        texts = self.texts[element.start : element.end][:_MENU_TEXTS]
        leading = sum(bool(text.parent.flags & (LINK | CONTROL)) for text in texts)
        return called == {"menu"} and 4 * leading < len(texts)


def _styling(element: Element) -> int:
    attributes, flags = element.attributes, 0
    style = attributes.get("style") or ""
    if "hidden" in attributes or (style and _HIDING_STYLE.search(style)):
        flags |= HIDDEN
    if "line-through" in style or "line-through" in element.classes:
        flags |= STRUCK
    return flags | TIP if any(map(names_a_tip, element.classes)) else flags


@lru_cache(maxsize=50_000)
def names_a_tip(name: str) -> bool:
    return not is_state(name) and not knowledge().tips.isdisjoint(name_words(name))


@lru_cache(maxsize=50_000)
def _names_aside(name: str) -> float:
    parts = () if is_state(name) else name_words(name)
    if not knowledge().aside.isdisjoint(parts):
        return 0.8
    return 0.0 if knowledge().chrome.isdisjoint(parts) else NAMED_LIKE_A_MENU


@lru_cache(maxsize=10_000)
def announces_others(heading: str) -> bool:
    """Whether it heads a strip of other things: `Recently viewed`."""
    return knowledge().aside_headings.search(" ".join(name_words(heading))) is not None


class _Elements(Protocol):
    @property
    def elements(self) -> Sequence[Element]: ...


def align(layouts: Sequence[_Elements]) -> None:
    """Give elements roles that are equal across these pages of one site, or entries of one list.

    A class counts if it is not a state and half of the pages use it, with any number in it left
    out: `post-1207` and `category-soups` say which page this is, not which part of it.
    """
    used = Counter(
        name
        for layout in layouts
        for name in {_unnumbered(c) for element in layout.elements for c in element.classes}
    )
    enough = max(len(layouts) / 2, min(len(layouts), 2))
    roles: dict[tuple[str, tuple[str, ...]], str] = {}
    for layout in layouts:
        for element in layout.elements:
            if member := element.attributes.get("data-key"):  # of a JSON or XML reply
                element.role = f"{element.tag}.{member}"
                continue
            key = element.tag, () if element.depth < 2 else element.classes
            if key not in roles:
                kept = {
                    n for c in key[1] if used[n := _unnumbered(c)] >= enough and not is_state(c)
                }
                roles[key] = ".".join([_TAG_FAMILIES.get(key[0], key[0]), *sorted(kept)])
            element.role = roles[key]


@lru_cache(maxsize=50_000)
def _unnumbered(name: str) -> str:
    return _DIGITS.sub("#", name) if name[-1].isdigit() else name
