"""Which parts of a page are the article's own, not a teaser's, a comment's or the site's."""

import re
from functools import cached_property

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.wrappers.page import lineage, text_of

_FRAME = ("header", "nav", "aside", "footer")
_ELSEWHERE = re.compile(
    r"(?<![a-z])(?:reply|replies|related|recommend\w*|teasers?|trending|popular|latest"
    r"|sidebar|promo|recirc\w*|(?:read|see)[-_]?(?:also|more|next)|more[-_]?stories"
    r"|(?!commentary)[ck]omm?ent(?:[sio]|a[ir]\w*|ti|it)?|yorum(?:lar)?|reacties?|diskuse|disqus"
    r"|relacionad\w+|correlati|gerelateerd|verwandte?)(?![a-z])"
)
_ENTRIES = ("li", "article")
_SHORTEST_PARAGRAPH = 40  # characters; a shorter line may stand in a teaser too
_OPENING = 60


class Story:
    """An article on its page, known by its headline and the lines of its text."""

    def __init__(self, document: Document, title: str | None, lines: list[str]) -> None:
        self._tree = document.tree
        self._title = title
        self._lines = lines

    @cached_property
    def paragraphs(self) -> dict[LexborNode, int]:
        """The elements that hold a line of the text, in page order, with the line's number."""
        numbers = {
            key: number
            for number, line in enumerate(self._lines)
            if len(key := _key(line)) >= _SHORTEST_PARAGRAPH
        }
        found = ((node, numbers.pop(_key(text_of(node)), None)) for node in self._tree.css("p"))
        return {node: number for node, number in found if number is not None}

    @cached_property
    def headline(self) -> LexborNode | None:
        headings = [node for node in self._tree.css("h1, h2") if text_of(node) == self._title]
        first = min(headings, key=lambda node: (node.tag, is_in_frame(node)), default=None)
        return first or next((h for h in self._tree.css("h1") if not is_in_frame(h)), None)

    def is_own(self, node: LexborNode) -> bool:
        """Whether nothing between it and the article's own boxes sets it apart from the article."""
        for box in lineage(node):
            if box in self._boxes:
                return not is_in_frame(node) or box.tag != "body"
            attributes = box.attributes
            if _ELSEWHERE.search(f"{attributes.get('class')} {attributes.get('id')}".lower()):
                return False
            if box.tag in ("aside", "nav") or (box.tag in _ENTRIES and _is_teaser(box)):
                return False
        return not is_in_frame(node)

    def nearness(self, node: LexborNode) -> int:
        """How many boxes out from the headline it takes to hold the node too."""
        around = set(lineage(node))
        chain = lineage(self.headline) if self.headline else ()
        return next((steps for steps, box in enumerate(chain) if box in around), 0)

    def whole_text(self) -> list[str]:
        """The lines, with those of boxes like the text's own that an advert has parted from it."""
        boxes = {node.parent for node in self.paragraphs if node.parent}
        kinds = {_kind(box) for box in boxes if box.attributes.get("class")}
        if not kinds:
            return self._lines
        told = _key("".join(self._lines), None)
        run: dict[int, list[str]] = {}
        place, is_reached = 0, False
        for node in self._tree.css("h1, p, h2, h3"):
            if node in self.paragraphs:
                place, is_reached = self.paragraphs[node] + 1, True
            elif node.tag == "h1":  # the next story of an endless page starts here
                if is_reached:
                    break
                run.clear()
            elif (box := node.parent) and box not in boxes and _kind(box) in kinds:
                line = text_of(node).replace("\n", " ")
                if _key(line, None) not in told and self._is_beside(box):
                    run.setdefault(place, []).append(line)
        added = {at: new for at, new in run.items() if max(map(len, new)) > 2 * _SHORTEST_PARAGRAPH}
        return [
            line
            for place in range(len(self._lines) + 1)
            for line in (*added.get(place, ()), *self._lines[place : place + 1])
        ]

    def _is_beside(self, box: LexborNode) -> bool:
        article = next((each for each in lineage(box) if each.tag == "article"), None)
        return self.is_own(box) and (article is None or article in self._boxes)

    @cached_property
    def _boxes(self) -> set[LexborNode]:
        """The elements around the headline, and those around the middle of the text."""
        middle = list(self.paragraphs)[len(self.paragraphs) // 2 :][:1]
        marks = [*middle, *filter(None, [self.headline])]
        return {box for mark in marks for box in lineage(mark)}


def is_in_frame(node: LexborNode) -> bool:
    """Whether it is part of what all of a site's pages show. An article has its own header."""
    tags = {box.tag for box in lineage(node)}
    return not tags.isdisjoint(_FRAME) and tags.isdisjoint(("article", "main"))


def _is_teaser(entry: LexborNode) -> bool:
    """Whether an entry has a headline of its own: a heading, or a link of several words."""
    links = (link for link in entry.css("a") if "author" not in str(link.attributes))
    return bool(entry.css_first("h1, h2, h3, h4")) or any(
        text.count(" ") >= 2 and not any(map(str.isdigit, text)) and not text.istitle()
        for text in map(text_of, links)
    )


def _kind(box: LexborNode) -> tuple[object, ...]:
    """A box's tag and classes, and its parent's."""
    boxes = filter(None, (box, box.parent))
    return tuple((each.tag, each.attributes.get("class")) for each in boxes)


def _key(text: str, size: int | None = _OPENING) -> str:
    return "".join(text.split())[:size]
