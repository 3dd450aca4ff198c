"""Running a find on a page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.documents.embedded import Block, blocks
from gleanery.language.folding import fold, fold_in_place
from gleanery.ontology import Property
from gleanery.values.numbers import is_former_price
from gleanery.values.patterns import Expression
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate.anchors import Anchor, holding
from gleanery.wrappers.locate.groups import Above, Groups
from gleanery.wrappers.page import (
    Grid,
    as_text,
    compile_template,
    enclosing,
    first_in,
    is_crossed_out,
    join,
    last_match,
    own_blocks,
    own_texts,
    paired,
    parts_of,
    pieces,
    position_in,
    text_of,
    texts_among,
    texts_at,
)

_PRICES = 4  # matches that are looked through for the current or the former price
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")


@dataclass(slots=True)
class Page:
    """A document being read, with what its finds share."""

    document: Document
    root: LexborNode
    _blocks: dict[str, list[Block]] = field(default_factory=dict)
    _grids: dict[LexborNode, Grid] = field(default_factory=dict)
    groups: Groups = field(default_factory=Groups)
    is_cut: bool = False
    """Only some elements of it were parsed."""
    _above: dict[str, Above] = field(default_factory=dict)

    @classmethod
    def whole(cls, document: Document) -> "Page":
        root = document.tree.root
        assert root is not None
        return cls(document, root)

    def blocks(self, name: str) -> list[Block]:
        if name not in self._blocks:
            self._blocks[name] = blocks(self.document, name)
        return self._blocks[name]

    def own_data(self) -> list[object]:
        """For a page that was narrowed to one object of embedded JSON, that object."""
        return [block.data for found in self._blocks.values() for block in found]

    def above(self, select: str, record: LexborNode) -> LexborNode | None:
        """The last match before the record; in a JSON or XML reply, the nearest around it."""
        if select not in self._above:
            self._above[select] = Above(self.root, select)
        return self._above[select].nearest(record, or_below=self.document.is_data)

    def grid(self, node: LexborNode) -> Grid | None:
        """The table that the node is in."""
        if (table := enclosing(node, ("table",))) is None:
            return None
        if table not in self._grids:
            self._grids[table] = Grid(table)
        return self._grids[table]


@dataclass(slots=True)
class Found:
    """A place that is on the page. With no texts, it is there but empty."""

    texts: list[str]
    context: str = ""
    """The text node around the only text, if that is more than the text."""


class Locator:
    """A find, compiled for one property."""

    def __init__(self, find: Find, prop: Property, *, currency: bool = True) -> None:
        self.find = find
        self.place = str(find)
        self._many = prop.many
        self._money = currency and prop.is_price
        self._former = self._money and is_former_price(prop)
        self._anchor = Anchor(find) if find.label else None
        self._counted = _beside_a_figure(find.noun) if find.noun and find.select else None
        self._address = compile_template(find.address) if find.address else None

    def locate(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        """The texts within the record made of `roots`, or None if the place is not there."""
        find = self.find
        found: Found | None
        if self._anchor is not None:
            anchored = self._anchor.texts(roots)
            found = Found(*anchored) if anchored else None
        elif find.data:
            found = self._embedded(page)
        elif self._address is not None:
            codes = last_match(self._address, page.document.url)
            found = Found(codes) if codes else None
        elif not (find.select or find.header or find.cell or find.attribute or find.take):
            found = Found([join(pieces(roots, set(_select_all(roots, find.without))))])
        elif find.take == "heading":
            heading = page.groups.heading_over(roots[0])
            found = Found([heading]) if heading else None
        elif find.take == "cells":
            grid = page.grid(roots[0]) if roots[0].tag == "tr" else None
            cells = grid.all_under(find.column or "", roots[0], find.section) if grid else []
            found = Found(["".join(map(text_of, cells))]) if cells else None
        elif find.take == "between":
            texts = texts_among(roots)[(find.index or 1) - 1 :]
            found = Found(texts[:1]) if texts else None
        else:
            elements = self._elements(page, roots)
            found = Found([t for e in elements if (t := self._text(e))]) if elements else None
        if found and self._money and find.attribute:
            found.texts = [f"{text} {_currency(roots)}".rstrip() for text in found.texts]
        if found and find.part:
            found.context = found.context or "".join(found.texts[:1])
            line = "".join(found.texts[:1])
            parts = [part for _, part in paired(find.label, line)] if find.label else parts_of(line)
            found.texts = (
                parts[find.part - 1 : find.part] if find.parts in (None, len(parts)) else []
            )
        if found and (find.prefix or find.suffix):
            found.context = found.context or "".join(found.texts[:1])
            found.texts = [self._trimmed(text) for text in found.texts]
        if found and find.regex:
            found.context = found.context or "".join(found.texts[:1])
            found.texts = [piece for text in found.texts if (piece := cut_out(find.regex, text))]
        return found

    def _embedded(self, page: Page) -> Found | None:
        path = self.find.path or ""
        for block in own_blocks(page.blocks(self.find.data or ""), page.document):
            if texts := texts_at(block.data, path, money=self._money, former=self._former):
                return Found(texts)
        return None

    def _elements(self, page: Page, roots: Sequence[LexborNode]) -> list[LexborNode]:
        if self.find.take == "above":
            over = page.above(self.find.select or "", roots[0])
            return [] if over is None else [over]
        if self.find.header or self.find.cell:
            roots = _table_cell(self.find, page, roots)
        if not self.find.select:
            return list(roots[:1])
        if self._counted:
            matches = _select_all(roots, self.find.select)
            return list(
                islice((e for e in matches if self._counted.search(fold_in_place(text_of(e)))), 1)
            )
        if self.find.keep in ("current", "former"):
            prices = _select_all(roots, self.find.select)[:_PRICES]
            return [e for e in prices if is_crossed_out(e) == (self.find.keep == "former")][:1]
        if self._many or self.find.take == "position":
            return _select_all(roots, self.find.select)
        element = first_in(roots, self.find.select)
        return [] if element is None else [element]

    def _text(self, element: LexborNode) -> str:
        find = self.find
        if find.attribute:
            text = attribute_text(find.attribute, element.attrs.get(find.attribute) or "")
            return as_words(text) if find.take == "words" else text
        if find.take == "position":
            return position_in(element)
        if find.take == "own":
            index = (find.index or 1) - 1
            return "".join(own_texts(element)[index : index + 1])
        left_out = set(_select_all([element], find.without))
        if find.keep == "current":
            left_out.update(e for e in element.traverse() if is_crossed_out(e, 1))
        return text_of(element, left_out)

    def _trimmed(self, text: str) -> str:
        prefix, suffix = self.find.prefix or "", self.find.suffix or ""
        return text.removeprefix(prefix).removesuffix(suffix).strip()


def _beside_a_figure(noun: str) -> re.Pattern[str]:
    word = re.escape(fold(noun))
    return re.compile(rf"\d[ +-]{{0,3}}{word}|\b{word}\w{{0,12}}[ :.]{{0,3}}[$€£]?\d")


def attribute_text(name: str, value: str) -> str:
    """An attribute's value as text; of a list of image sources, the first."""
    return "".join(value.split()[:1]).rstrip(",") if name.endswith("srcset") else as_text(value)


def as_words(name: str) -> str:
    """The words of a class or of a file's name: `icon closed` for `/img/iconClosed.png?v=2`."""
    if "/" in name or "." in name:
        name = name.partition("?")[0].rpartition("/")[2].rsplit(".", 1)[0]
    return " ".join(_NAME_WORD.findall(name)).lower()


def cut_out(regex: str, text: str) -> str:
    """What the expression first matches in the text, or its first group; empty if nothing."""
    spans = _expression(regex).spans(text)
    return text[spans[0][0] : spans[0][1]].strip() if spans else ""


@lru_cache(maxsize=512)
def _expression(regex: str) -> Expression:
    return Expression(regex)


def _currency(roots: Sequence[LexborNode]) -> str:
    """Microdata and OpenGraph give the currency apart from the amount."""
    stated = _select_all(roots, '[itemprop="priceCurrency"], meta[property$="price:currency"]')
    return (stated[0].attrs.get("content") or "").strip()[:3] if stated else ""


def _select_all(roots: Sequence[LexborNode], select: str | None) -> list[LexborNode]:
    if not select:
        return []
    found = [element for root in roots if root.is_element_node for element in root.css(select)]
    # The parser gives an element once for each selector of a list that it matches.
    return list(dict.fromkeys(found)) if "," in select else found


def _table_cell(find: Find, page: Page, roots: Sequence[LexborNode]) -> list[LexborNode]:
    """The cell that the find names, in a record that is a row, some cells or a whole page."""
    first = roots[0]
    if find.column and first.tag not in ("td", "th"):
        return _cell_under(find.column, find.section, page, roots)
    if (grid := page.grid(first)) is None:
        return []
    if find.header:
        cell = grid.headed(roots, find.header, by_row=not find.column)
        if cell is None and find.column:  # a cell may be a record that holds a table of its own
            return _cell_under(find.column, find.section, page, roots)
    else:
        own = next(iter(roots[(find.cell or 1) - 1 :]), None)
        cell = grid.cell(first, find.cell or 1) if first.tag == "tr" else own
    return [] if cell is None else [cell]


def _cell_under(
    header: str, section: str | None, page: Page, roots: Sequence[LexborNode]
) -> list[LexborNode]:
    """In a record that is a table row, its cell under the header; else the first one under it."""
    row = roots[0] if roots[0].tag == "tr" else None
    for node in [row] if row else _select_all(roots, holding(None, header)):
        grid = page.grid(node)
        if grid is not None and (cell := grid.under(header, row, section)) is not None:
            return [cell]
    return []
