"""One value of an example, and the ways in which a page may show it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape
from math import isclose
from typing import Any
from urllib.parse import unquote

from gleanery.language.folding import fold_in_place, words
from gleanery.learning.cells import Cell
from gleanery.learning.page import Layout
from gleanery.learning.targets import Hit, Target
from gleanery.records import Value, is_filled
from gleanery.values import Context, Conventions
from gleanery.values.recognisers import recognise
from gleanery.wrappers.finds import Find
from gleanery.wrappers.profiles import number_in
from gleanery.wrappers.rules import Read, read_texts

NEAR = 0.8
"""The least likeness at which a place counts as giving a value that no place gives exactly."""
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# A decimal comma or a date with slashes is in the spreadsheet's convention, and not the site's.
_AS_A_SPREADSHEET_SAVES = re.compile(r"-?\d+,\d+|\d\d?[/-]\d\d?[/-]\d{2,4}(?: [\d:]+(?: [AP]M)?)?")
_SPREADSHEETS: tuple[dict[str, Any], ...] = (
    {"decimal": ",", "date_order": "dmy"},
    {"decimal": ".", "date_order": "mdy"},
)
_LINKS = ("url", "image")
_LEAST_ENDING = 4


class Wanted:
    def __init__(self, target: Target, given: Value, layout: Layout, place: int | None) -> None:
        self.target, self.place = target, place
        self.layout = layout
        self.items = [
            item for item in (given if isinstance(given, list) else [given]) if is_filled(item)
        ]
        """The value's items; empty if the example says that the record has no such value."""
        self._forms = [list(self._forms_of(item)) for item in self.items]
        if target.prop.many and isinstance(given, str):  # a spreadsheet's cell holds them all
            parts = self._read(given, target.site)
            self._forms = [[read.reading.value, read.span] for read in parts] or self._forms

    def likeness(self, hit: Hit) -> float:
        """1 if the hit gives this value; less if nearly, or for a list, if only some items."""
        if not self.is_at(hit.cell):
            return 0.0
        if self.place is not None and hit.cell.start < self.place:
            if hit.reads[0].span in self.layout.text(hit.cell.start, self.place):
                return 0.0  # a box around the place gives an equal value that stands before it
        return self.likeness_of(hit.reads)

    def likeness_of(self, reads: Sequence[Read]) -> float:
        shared = sum(
            max(_likeness(read, form, self.target) for read in reads for form in forms)
            for forms in self._forms
        )
        is_many = self.target.prop.many
        return shared / max(len(self._forms), len(reads)) if is_many else min(1.0, shared)

    @property
    def is_readable(self) -> bool:
        """Whether the property's type can make anything of it."""
        is_text = self.target.is_free or self.target.prop.type in _LINKS
        return is_text or any(len(f) > 1 or not isinstance(f[0], str) for f in self._forms)

    def is_at(self, cell: Cell) -> bool:
        """Whether the cell is at the place that was pointed at, if one was."""
        if self.place is None:
            return True
        return cell.element is not None and cell.start <= self.place < max(cell.end, cell.start + 1)

    def span_in(self, text: str) -> tuple[int, int] | None:
        """Where a longer text has the value."""
        if len(self.items) != 1 or self.target.prop.many or self.target.prop.type in _LINKS:
            return None
        if not self.target.is_free:
            return self.typed_span(text, self.target.site)
        given = str(self.items[0]).strip()
        if (at := text.find(given)) >= 0 and _stands_apart(text, at, at + len(given)):
            return at, at + len(given)
        pattern = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", fold_in_place(given))))
        found = re.finditer(pattern, fold_in_place(text)) if pattern else ()
        return next((m.span() for m in found if _stands_apart(text, *m.span())), None)

    def typed_span(self, text: str, conventions: Conventions) -> tuple[int, int] | None:
        """Where the text has the value, if it is read by these conventions."""
        document = self.layout.document
        context = Context(conventions, document.base_url, document.now)
        for reading in recognise(self.target.prop, text, context):
            if any(_likeness(Read(reading, text), f, self.target) == 1 for f in self._forms[0]):
                return reading.start, reading.end
        return None

    def is_address(self, text: str) -> bool:
        """Whether an attribute's text is this link."""
        return any(isinstance(f, str) and _link_likeness(text, f) >= NEAR for f in self._forms[0])

    def _forms_of(self, item: Value) -> Iterator[Value]:
        """The item as it is given, and then as the property's type reads it."""
        yield item
        if isinstance(item, str) and self.target.prop.type not in _LINKS:
            site = self.target.site
            if _PLAIN_NUMBER.fullmatch(item):
                yield from (r.reading.value for r in self._read(item, replace(site, decimal=".")))
            is_saved = _AS_A_SPREADSHEET_SAVES.fullmatch(item) and not self.target.is_free
            ways = [site, *(replace(site, **way) for way in _SPREADSHEETS if is_saved)]
            for read in (read for way in ways for read in self._read(item, way)):
                if not self.target.is_free or self.target.prop.vocabulary:
                    yield read.reading.value
        elif self.target.is_free and number_in(item) is not None:
            yield str(item)

    def _read(self, text: str, conventions: Conventions) -> list[Read]:
        document = self.layout.document
        context = Context(conventions, document.base_url, document.now)
        return read_texts(self.target.reader, [text], context, Find())


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Whether the span cuts no word or number in two. Chinese has no spaces to go by."""
    edges = ((text[at - 1], text[at]) for at in (start, end) if 0 < at < len(text))
    return not any((a + b).isdigit() or ((a + b).isalpha() and a < "\u2e80") for a, b in edges)


def _likeness(read: Read, form: Value, target: Target) -> float:
    value, kind = read.reading.value, target.prop.type
    if value == form:
        return 1.0
    if (number := number_in(value)) is not None and (other := number_in(form)) is not None:
        return float(isclose(number, other, rel_tol=1e-12))
    if not isinstance(form, str):
        return 0.0
    if kind in _LINKS:
        return _link_likeness(value, form)
    if kind == "date" and len(form) >= 10 and value[:10] == form[:10]:
        return 1.0
    theirs = words(form)
    if not target.is_free:  # as the page shows it
        is_signed_alike = _signs(form) == _signs(read.span)
        return float(bool(theirs) and theirs == words(read.span) and is_signed_alike)
    mine = words(value)
    if "".join(mine) == "".join(theirs) and _signs(form) == _signs(value):
        return 1.0
    shared = (Counter(mine) & Counter(theirs)).total()
    return min(0.95, 2 * shared / (len(mine) + len(theirs) or 1))


def _signs(text: str) -> list[str]:
    """The marks that change what its words mean: a minus, or those of `C#` and `C++`."""
    return re.findall(r"(?<![\w.,])-(?=\d)|(?<=[^\W\d])[#+]+(?!\w)", text.replace("\u2212", "-"))


def _link_likeness(one: str, other: str) -> float:
    """1 if one link ends with the other, `NEAR` if it does but for the query, and otherwise 0.

    Only endings are compared, since a saved page has no address to resolve a link against.
    """
    short, long = sorted(
        (unquote(unescape(link)).rpartition("//")[2] for link in (one, other)), key=len
    )
    short = short.lstrip("./")
    if len(short) >= _LEAST_ENDING and _ends_with(long, short):
        return 1.0
    short, long = short.partition("?")[0], long.partition("?")[0]
    return NEAR if len(short) >= 2 * _LEAST_ENDING and _ends_with(long, short) else 0.0


def _ends_with(link: str, ending: str) -> bool:
    """Whether it ends with these whole steps, so that `1.html` is no ending of `11.html`."""
    before = link.removesuffix(ending)
    return before != link and (before[-1:] in ("", "/") or before == "www." or ending[0] in "?#")
