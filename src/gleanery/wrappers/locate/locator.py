"""Running a find on a page."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import islice, repeat
from typing import TypeAlias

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
    first_within,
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
# Running a selector on one record costs as much as running it over so many more bytes of a page.
_BYTES_FOR_A_SEARCH = 3000
_PRICE_KEEPS = ("current", "former")
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")


@dataclass(slots=True)
class Page:
    """A document being read, with what its finds share."""

    document: Document
    root: LexborNode
    _blocks: dict[str, list[Block]] = field(default_factory=dict)
    _grids: dict[int, Grid] = field(default_factory=dict)
    """By the table's `mem_id`."""
    groups: Groups = field(default_factory=Groups)
    is_cut: bool = False
    """Only some elements of it were parsed."""
    _above: dict[str, Above] = field(default_factory=dict)
    _matches: dict[str, list[LexborNode]] = field(default_factory=dict)

    @classmethod
    def whole(cls, document: Document) -> "Page":
        root = document.tree.root
        assert root is not None
        grids, matches = document.memo.setdefault(Page, ({}, {}))  # for all who read its tree
        return cls(document, root, _grids=grids, _matches=matches)

    def matches(self, select: str) -> list[LexborNode]:
        """The selector's matches on the whole page, in a list that must not be changed."""
        if select not in self._matches:
            self._matches[select] = self.root.css(select)
        return self._matches[select]

    def blocks(self, name: str) -> list[Block]:
        if name not in self._blocks:
            self._blocks[name] = blocks(self.document, name)
        return self._blocks[name]

    def own_data(self) -> list[object]:
        """The data of its loaded blocks; if it was narrowed to one object of JSON, that object."""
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
        if table.mem_id not in self._grids:
            self._grids[table.mem_id] = Grid(table)
        return self._grids[table.mem_id]

    def grid_of_rows(self, nodes: Sequence[LexborNode]) -> Grid | None:
        """The one table of which all the nodes are rows, if there is one."""
        grid = self.grid(nodes[0]) if nodes[0].tag == "tr" else None
        return grid if grid is not None and grid.has_rows(nodes) else None


@dataclass(slots=True)
class Found:
    """A place that is on the page. With no texts, it is there but empty."""

    texts: list[str]
    context: str = ""
    """The text node around the only text, if that is more than the text."""


_Finder: TypeAlias = Callable[[Page, Sequence[LexborNode]], Found | None]


class Locator:
    """A find, compiled for one property."""

    def __init__(self, find: Find, prop: Property, *, currency: bool = True) -> None:
        self.find = find
        self.place = str(find)
        self.gathers = prop.many and not (find.label or find.column)
        """Whether it takes all its matches, wherever they are."""
        self._money = currency and prop.is_price
        self._former = self._money and is_former_price(prop)
        self._anchor = Anchor(find) if find.label else None
        self._counted = _beside_a_figure(find.noun) if find.noun and find.select else None
        self._address = compile_template(find.address) if find.address else None
        self._is_refined = bool(
            find.part
            or find.prefix
            or find.suffix
            or find.regex
            or (self._money and find.attribute)
        )
        self._is_in_table = bool(find.header or find.cell)
        self._takes_first = not (
            self._counted or prop.many or find.take == "position" or find.keep in _PRICE_KEEPS
        )

    @cached_property
    def locate(self) -> _Finder:
        """The function from a page and a record's nodes to the texts at the find's place.

        It gives None where the place is not there. It is chosen once, as a list calls it often.
        """
        return self._refined if self._is_refined else self._found

    def nodes(self, page: Page, roots: Sequence[LexborNode]) -> list[LexborNode]:
        """The nodes that `locate` reads, or the label that it reads after, for showing the place.

        There are none for embedded data, an address, a heading, or a record that is read whole.
        """
        find = self.find
        if self._anchor is not None:
            return self._anchor.labels(roots)[:1]
        if find.take == "between":
            return _worded(roots)[(find.index or 1) - 1 :][:1]
        if self._found != self._selected:
            return []
        if find.take == "above":
            return list(filter(None, [page.above(find.select or "", roots[0])]))
        within = _table_cell(find, page, roots) if self._is_in_table else roots
        found = self._chosen(_select_all(within, find.select)) if find.select else [*within[:1]]
        if find.take == "own" and found:
            return _worded(found[0].iter(include_text=True))[(find.index or 1) - 1 :][:1]
        return found[:1] if self._takes_first else found

    def column(
        self, page: Page, records: Sequence[Sequence[LexborNode]]
    ) -> Iterator[Found | str | None]:
        """What `locate` gives for each record, with all that they have in common decided once.

        A bare text stands for a place that has only that text.
        """
        if (elements := self._elements(page, records)) is None:
            return map(self.locate, repeat(page), records)
        read = self._text
        return (None if element is None else read(element) or Found([]) for element in elements)

    def _elements(
        self, page: Page, records: Sequence[Sequence[LexborNode]]
    ) -> Iterable[LexborNode | None] | None:
        """The element to read in each record, if the find is only a selector or a column."""
        find, select = self.find, self.find.select
        if self.locate != self._selected or find.take == "above":
            return None
        if select and not self._takes_first:
            return None
        if max(map(len, records)) > 1:
            return None
        nodes = [roots[0] for roots in records]
        holders: Iterable[LexborNode | None] = nodes
        if self._is_in_table:
            if not find.column or (grid := page.grid_of_rows(nodes)) is None:
                return None
            holders = grid.down(find.column, nodes, find.section)
        if not select:
            return holders
        if len(page.document.markup) > _BYTES_FOR_A_SEARCH * len(records):
            return (holder and first_in((holder,), select) for holder in holders)
        first = first_within(page.root.css(select)).get
        return (holder and first(holder.mem_id) for holder in holders)

    @cached_property
    def _found(self) -> _Finder:
        find = self.find
        if self._anchor is not None:
            return self._labelled
        if find.data:
            return self._embedded
        if self._address is not None:
            return self._addressed
        if not (find.select or find.header or find.cell or find.attribute or find.take):
            return self._whole
        by_take = {"heading": self._heading, "cells": self._cells, "between": self._between}
        return by_take.get(find.take or "", self._selected)

    def _refined(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        find = self.find
        if (found := self._found(page, roots)) is None:
            return None
        if self._money and find.attribute:
            found.texts = [f"{text} {_currency(roots)}".rstrip() for text in found.texts]
        if find.part or find.prefix or find.suffix or find.regex:
            found.context = found.context or "".join(found.texts[:1])
        if find.part:
            line = "".join(found.texts[:1])
            parts = [part for _, part in paired(find.label, line)] if find.label else parts_of(line)
            found.texts = (
                parts[find.part - 1 : find.part] if find.parts in (None, len(parts)) else []
            )
        if find.prefix or find.suffix:
            found.texts = [self._trimmed(text) for text in found.texts]
        if find.regex:
            found.texts = [piece for text in found.texts if (piece := cut_out(find.regex, text))]
        return found

    def _labelled(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        anchored = self._anchor and self._anchor.texts(roots)
        return Found(*anchored) if anchored else None

    def _embedded(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        path = self.find.path or ""
        for block in own_blocks(page.blocks(self.find.data or ""), page.document):
            if texts := texts_at(block.data, path, money=self._money, former=self._former):
                return Found(texts)
        return None

    def _addressed(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        codes = self._address and last_match(self._address, page.document.url)
        return Found(codes) if codes else None

    def _whole(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        return Found([join(pieces(roots, set(_select_all(roots, self.find.without))))])

    def _heading(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        heading = page.groups.heading_over(roots[0])
        return Found([heading]) if heading else None

    def _cells(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        grid = page.grid(roots[0]) if roots[0].tag == "tr" else None
        cells = grid.all_under(self.find.column or "", roots[0], self.find.section) if grid else []
        return Found(["".join(map(text_of, cells))]) if cells else None

    def _between(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        texts = texts_among(roots)[(self.find.index or 1) - 1 :]
        return Found(texts[:1]) if texts else None

    def _selected(self, page: Page, roots: Sequence[LexborNode]) -> Found | None:
        if self.find.take == "above":
            over = page.above(self.find.select or "", roots[0])
            return None if over is None else Found(list(filter(None, [self._text(over)])))
        if self._is_in_table and not (roots := _table_cell(self.find, page, roots)):
            return None
        return self._within(roots)

    def _within(self, roots: Sequence[LexborNode]) -> Found | None:
        select = self.find.select
        if select and not self._takes_first:
            elements = self._chosen(_select_all(roots, select))
            return Found(list(filter(None, map(self._text, elements)))) if elements else None
        if (element := first_in(roots, select) if select else roots[0]) is None:
            return None
        return Found([text] if (text := self._text(element)) else [])

    def _chosen(self, matches: list[LexborNode]) -> list[LexborNode]:
        """The match that has the find's noun or its kind of price; if it asks for neither, all."""
        if self._counted:
            counted = (e for e in matches if self._counted.search(fold_in_place(text_of(e))))
            return list(islice(counted, 1))
        if self.find.keep in _PRICE_KEEPS:
            is_former = self.find.keep == "former"
            return list(islice((e for e in matches[:_PRICES] if is_crossed_out(e) == is_former), 1))
        return matches

    @cached_property
    def _text(self) -> Callable[[LexborNode], str]:
        find = self.find
        if find.attribute:
            return partial(_attribute_words if find.take == "words" else _attribute, find.attribute)
        is_all = not (find.without or find.keep == "current" or find.take in ("position", "own"))
        return text_of if is_all else self._part_of_text

    def _part_of_text(self, element: LexborNode) -> str:
        find = self.find
        if find.take == "position":
            return position_in(element)
        if find.take == "own":
            index = (find.index or 1) - 1
            return "".join(own_texts(element)[index : index + 1])
        if not find.without and next(element.iter(), None) is None:
            return text_of(element)
        left_out = set(_select_all([element], find.without))
        if find.keep == "current":
            left_out.update(e for e in element.traverse() if is_crossed_out(e, 1))
        return text_of(element, left_out)

    def _trimmed(self, text: str) -> str:
        prefix, suffix = self.find.prefix or "", self.find.suffix or ""
        return text.removeprefix(prefix).removesuffix(suffix).strip()


def _worded(nodes: Iterable[LexborNode]) -> list[LexborNode]:
    return [node for node in nodes if (node.text_content or "").strip()]


def _beside_a_figure(noun: str) -> re.Pattern[str]:
    word = re.escape(fold(noun))
    return re.compile(rf"\d[ +-]{{0,3}}{word}|\b{word}\w{{0,12}}[ :.]{{0,3}}[$€£]?\d")


def _attribute(name: str, element: LexborNode) -> str:
    return attribute_text(name, element.attrs.get(name) or "")


def _attribute_words(name: str, element: LexborNode) -> str:
    return as_words(_attribute(name, element))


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
    """The currency that microdata or OpenGraph gives apart from the amount, if any."""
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
    if find.column and first.tag == "tr":
        grid = page.grid(first)
        cell = grid.under(find.column, first, find.section) if grid else None
        return [] if cell is None else [cell]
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
    """The first cell under the header, in any table within the record."""
    for node in _select_all(roots, holding(None, header)):
        grid = page.grid(node)
        if grid is not None and (cell := grid.under(header, None, section)) is not None:
            return [cell]
    return []
