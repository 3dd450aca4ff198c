"""Every piece of a scope that could be a value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from gleanery.learning.labelling import (
    Label,
    common_box,
    heading_of_first_row,
    is_content,
    is_short,
    is_sub_label,
    label_after,
    label_before,
    opposite,
    section_of,
)
from gleanery.learning.layout import CONTROL, HEADING, LINK, TIP, Element, Text, names_a_tip
from gleanery.learning.lexicon import Lexicon, is_known
from gleanery.learning.markup import lasting_part
from gleanery.learning.microdata import microdata_of
from gleanery.learning.scopes import Scope
from gleanery.learning.selectors import picture_before
from gleanery.wrappers.anchors import css_string, value_after
from gleanery.wrappers.finds import Find
from gleanery.wrappers.inline import (
    COLONS,
    SEPARATORS,
    after_dash,
    has_content,
    inline_pairs,
    paired,
    parts_of,
)
from gleanery.wrappers.text import BREAK

HINTS = ("title", "alt", "aria-label")
_LABELLING = ("data-label", "data-title", "data-th", "title", "aria-label")
_MAX_TEXTS = 16  # an element with more text nodes can only be a long text or a list
_LONGEST_LINE = 160
_WHOLE = Find()
_EXTENTS = (None, "line", "block", "links")


class Kind(Enum):
    TEXT = "text"
    LONG_TEXT = "long text"
    LINK = "link"
    IMAGE = "image"
    DATA = "data"
    """Meant for programs: embedded JSON, a meta tag, an attribute."""


@dataclass(slots=True, eq=False)
class Cell:
    scope: Scope
    kind: Kind
    texts: Sequence[str]
    find: Find
    """How to take it, once a selector leads to `element`."""
    element: Element | None = None
    start: int = 0
    """It covers `layout.texts[start:end]`."""
    end: int = 0
    label: Label | None = None
    caption: Label | None = None
    keys: tuple[str, ...] = ()
    """What the data calls it, outermost first: a JSON path, a meta name, an `itemprop`."""
    owner: str | None = None
    """The schema.org type of the node that the keys start from."""
    members: Sequence["Cell"] = ()
    """For a list that the page shows one item to an element, those items."""
    names: list[tuple[str, float]] | None = None
    """Kept by `names_around`."""

    @property
    def holder(self) -> Element | None:
        """The element that the value is in. For a labelled cell `element` is the label's."""
        if not self.find.label and self.find.take != "between":
            return self.element
        return common_box(self.scope.layout.texts[self.start].parent, self.end - 1)

    @property
    def is_hint(self) -> bool:
        """Whether it is what a picture or an icon says to those who do not see it."""
        return self.find.attribute in HINTS

    @property
    def is_aside(self) -> bool:
        return self.element is not None and self.element.aside > 0

    @property
    def flags(self) -> int:
        if self.element is None or self.find.attribute or self.start == self.end:
            return self.element.flags if self.element else 0
        texts = self.scope.layout.texts
        return texts[self.start].parent.flags & texts[self.end - 1].parent.flags


def visible_cells(scope: Scope, lexicons: Sequence[Lexicon], *, long: bool) -> list[Cell]:
    """Text nodes, small elements, and what follows a label; with `long`, large elements too."""
    cells = [*_element_cells(scope, long), *_own_cells(scope)]
    has_microdata = scope.layout.page.root.css_first("[itemprop]") is not None
    for cell in cells:
        cell.label = _label_in_markup(cell, lexicons) or label_before(scope, cell.start)
        cell.caption = label_after(scope, cell.start, cell.end)
        if has_microdata and cell.element is not None and cell.find.take != "between":
            cell.keys, cell.owner = microdata_of(cell.element)
        if cell.kind is Kind.TEXT and (pairs := inline_pairs(scope.layout.texts[cell.start].text)):
            cell.label = Label(pairs[0][0], 0.0)  # its value is one of the labelled cells
    labelled = list(_labelled_cells(scope, lexicons))
    labelled = [part for cell in labelled for part in _paired_cells(cell, lexicons)]
    sections = {c.start: c.label.section for c in labelled if c.label and c.label.section}
    for cell in cells:
        if cell.label and cell.start in sections:
            cell.label = replace(cell.label, section=sections[cell.start])
    return [*cells, *_part_cells(cells), *labelled]


def _label_in_markup(cell: Cell, lexicons: Sequence[Lexicon]) -> Label | None:
    """One that a style sheet prints, that is a picture, or that shows under the pointer."""
    for box in cell.element.lineage() if cell.element and not cell.find.take else ():
        if box.size > cell.end - cell.start:
            break
        for name in _LABELLING if box.attributes else ():
            text = (box.attributes.get(name) or "").strip()
            if (
                is_short(text)
                and text != cell.texts[0]
                and any(x.label(text) > 0.7 for x in lexicons)
            ):
                return Label(text, 0.9)
        if (alt := picture_before(box)) and any(x.label(alt) > 0.7 for x in lexicons):
            return Label(alt, 0.9)
    return None


def _element_cells(scope: Scope, long: bool) -> Iterator[Cell]:
    layout = scope.layout
    for element in scope.studied:
        size = element.size
        if not size or any(child.size == size for child in element.children):
            continue
        if size <= _MAX_TEXTS or (long and element.depth > 1):
            text = layout.text(element.start, element.end)
            kind = Kind.TEXT if size <= _MAX_TEXTS and len(text) < 500 else Kind.LONG_TEXT
            if has_content(text) and (long or kind is Kind.TEXT):
                yield Cell(scope, kind, [text], _WHOLE, element, element.start, element.end)


def _own_cells(scope: Scope) -> Iterator[Cell]:
    depth, between = scope.roots[0].depth, 0
    for at in scope.studied_texts:
        text = scope.layout.texts[at]
        if text.parent.depth < depth:
            between += 1
            if has_content(text.text):
                find = Find(take="between", index=between if between > 1 else None)
                yield Cell(scope, Kind.TEXT, [text.text], find, scope.roots[0], at, at + 1)
        elif text.parent.size > 1 and has_content(text.text):
            find = Find(take="own", index=text.index if text.index > 1 else None)
            yield Cell(scope, Kind.TEXT, [text.text], find, text.parent, at, at + 1)


def _part_cells(cells: Sequence[Cell]) -> Iterator[Cell]:
    """The parts of each text node that is a divided line: `Leeds · Full time · 3 days ago`."""
    for cell in cells:
        if cell.end - cell.start == 1 and len(line := cell.texts[0]) < _LONGEST_LINE:
            if (parts := parts_of(line)) != [line]:
                for number, part in enumerate(parts, 1):
                    find, label = (
                        replace(cell.find, part=number),
                        cell.label if number == 1 else None,
                    )
                    yield replace(cell, texts=[part], find=find, label=label, caption=None)


def _paired_cells(cell: Cell, lexicons: Sequence[Lexicon]) -> list[Cell]:
    """The cell, and one for each of its values if its label names several."""
    pairs = paired(cell.label.text, cell.texts[0]) if cell.label and not cell.find.take else []
    parts = (
        replace(cell, texts=[value], find=replace(cell.find, part=number), label=Label(name, 1.0))
        for number, (name, value) in enumerate(pairs, 1)
        if value and is_known(name, lexicons)
    )
    return [cell, *parts]


def _labelled_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    texts = scope.layout.texts
    for at in scope.studied_texts:
        text, host = texts[at].text, texts[at].parent
        pairs = inline_pairs(text)
        for name, rest in pairs:
            label = Label(name, 1.0)
            if is_known(name, lexicons):
                yield from _after(scope, at, label, rest)
            else:
                yield Cell(scope, Kind.TEXT, [rest], Find(label=name), host, at, at + 1, label)
        if not pairs and is_short(text) and is_known(_with_row_heading(scope, at), lexicons):
            value = _next_content(scope, at)
            if (across := opposite(scope, at)) is not None:
                find = Find(label=text.strip(SEPARATORS), take="opposite")
                if found := value_after(texts[at].node, "", find)[0]:
                    label, end = Label(find.label or "", 1.0), _end_of(scope, across, found)
                    yield Cell(scope, Kind.TEXT, found, find, host, across, end, label)
            elif value is not None and (before := label_before(scope, value)):
                takes = (*_EXTENTS, "chapter") if host.flags & HEADING else _EXTENTS
                yield from _after(scope, at, before, "", takes)
        if len(text) < 200 and (count := max(x.leading(text.lstrip(SEPARATORS)) for x in lexicons)):
            *first, rest = text.lstrip(SEPARATORS).split(None, count)
            if not first[-1].endswith(COLONS) and has_content(rest):
                is_menu_item = host.flags & (LINK | CONTROL)
                label = Label(" ".join(first), 0.3 if is_menu_item else 0.75)
                yield from _after(scope, at, label, after_dash(rest), takes=("next",))


def _with_row_heading(scope: Scope, at: int) -> str:
    texts = scope.layout.texts
    heading = texts[at - 1].text if is_sub_label(scope, at) else heading_of_first_row(scope, at)
    return f"{heading} {texts[at].text}" if heading else texts[at].text


def _next_content(scope: Scope, at: int) -> int | None:
    return next((i for i in range(at + 1, scope.end) if is_content(scope, i)), None)


def _after(
    scope: Scope,
    at: int,
    label: Label,
    rest: str,
    takes: Sequence[str | None] = _EXTENTS,
) -> Iterator[Cell]:
    """The value after the label in text node `at`, in each extent that a find can take."""
    texts = scope.layout.texts
    start = at if rest else _next_content(scope, at) or at
    host = texts[at].parent
    reach = host.depth - common_box(host, start).depth
    section = None if rest else section_of(scope, at)
    tips = _tips_in(texts[at + 1 : start])
    for take in takes:
        find = Find(label=label.text, take=take, reach=reach + 1, without=tips)
        if found := value_after(texts[at].node, rest, find)[0]:
            end = _end_of(scope, start, found)
            kind = Kind.TEXT if sum(map(len, found)) < 500 else Kind.LONG_TEXT
            yield Cell(scope, kind, found, find, host, start, end, replace(label, section=section))


def _tips_in(texts: Sequence[Text]) -> str | None:
    """CSS for the tooltips that these texts are in."""
    boxes = (box for text in texts if text.parent.flags & TIP for box in text.parent.lineage())
    names = (lasting_part(name) for box in boxes for name in box.classes if names_a_tip(name))
    return next((f"[class*={css_string(name)}]" for name in names if name), None)


def _end_of(scope: Scope, start: int, found: Sequence[str]) -> int:
    """The text node at which as many characters as `found` has are used up."""
    left = sum(len(text.replace(" ", "").replace(BREAK, "")) for text in found)
    end = start
    while left > 0 and end < scope.end:
        left, end = left - len(scope.layout.texts[end].text.replace(" ", "")), end + 1
    return end
