"""Slots: the cells that stand in the same place of a template, one from each scope."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from gleanery.language.folding import words
from gleanery.language.morphology import stem
from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.names import Lexicon
from gleanery.learning.page import Element, Label, Scope, heading_over, is_prompt, link_folders
from gleanery.wrappers.finds import Find

Slot: TypeAlias = tuple[Cell, ...]

_MAX_ORDINAL = 24  # further down a run of like elements, position says nothing
_COUNT = re.compile(r"\d[\d.,]* ([^\W\d]{3,})")  # `3 beds` is known by its noun
_NEAR_STEPS = 3
_MAX_COLUMNS = 5
_WHOLE, _FIRST_TEXT = Find(), Find(take="own")


@dataclass
class Slots:
    single: list[Slot]
    listed: list[Slot]
    """Slots whose cells are lists of like elements, for `many` properties."""
    peers: dict[Cell, list[Cell]]
    """The cells of the same scope at the same path, the cell itself included."""
    lists_around: dict[tuple[Scope, int], list[Cell]]
    """The lists that have an item starting at a text node."""


def pool(cells: dict[Scope, list[Cell]], listed_as: Sequence[Lexicon]) -> Slots:
    """Give each cell several addresses, and gather the cells that share one.

    No one kind of address holds on every site: rows move, so a path fails and the label holds;
    boxes are added further up, so the whole path fails and its last steps hold. `listed_as` has
    the labels of the `many` properties.
    """
    single: dict[Hashable, dict[Scope, Cell]] = defaultdict(dict)
    listed: dict[Hashable, dict[Scope, Cell]] = defaultdict(dict)
    peers: dict[Cell, list[Cell]] = {}
    lists_around: dict[tuple[Scope, int], list[Cell]] = defaultdict(list)
    address: Hashable
    for scope, scope_cells in cells.items():
        paths, places = (
            _paths(scope),
            {} if scope.is_page or scope.layout.document.is_data else _places(scope),
        )
        groups: dict[Hashable, list[Cell]] = defaultdict(list)
        near_counts: Counter[Hashable] = Counter()
        for cell in scope_cells:
            find, element = cell.find, cell.element
            if find.take == "above":
                single[find].setdefault(scope, cell)
                continue
            if element is None or find.label or find.column:
                section = cell.label.section if cell.label else None
                name = _label_name(find.label or find.column or "")
                address = (
                    (name, find.take, bool(find.column), find.section, find.part) if name else find
                )
                single[address].setdefault(scope, cell)
                single[address, section].setdefault(scope, cell)
                if element is None:
                    continue
            path = paths.get(element, 0), find, cell.keys
            group = peers[cell] = groups[path]
            group.append(cell)
            near = _last_steps(element), find, cell.keys
            near_counts[near] += 1
            for address, ordinal in ((path, len(group)), (near, near_counts[near])):
                if ordinal <= _MAX_ORDINAL:
                    single[address, ordinal][scope] = cell
            if find == _WHOLE:
                # A value is a link in one record, and bare text in the next.
                outer = _outermost(scope, element)
                single[paths.get(outer, 0), "outermost", cell.keys].setdefault(scope, cell)
            if places:  # an entry's classes may say how it is, and not what its parts are
                box = _outermost(scope, element) if find == _WHOLE else element
                single[places.get(box, 0), "placed", find].setdefault(scope, cell)
                if "." in element.role:
                    single[element.role, find, cell.keys].setdefault(scope, cell)
            if find == _WHOLE and element.size == 1 and len(group) == 1:
                # On other pages the element may have a subtitle or a note after this text.
                single[(path[0], _FIRST_TEXT, cell.keys), 1].setdefault(scope, cell)
            if len(text := cell.texts[0]) < 30 and (count := _COUNT.fullmatch(text)):
                single[near, _label_name(count[1])].setdefault(scope, cell)
            if cell.label and cell.label.firmness >= 0.8:
                single[near, _label_name(cell.label.text)].setdefault(scope, cell)
        if listed_as:
            for address, cell in _lists(scope, scope_cells, paths, listed_as):
                listed[address].setdefault(scope, cell)
                for member in cell.members if len(cell.members) > 1 else ():
                    lists_around[scope, member.start].append(cell)
    return Slots(_distinct(single), _distinct(listed), peers, lists_around)


@lru_cache(maxsize=20_000)
def _label_name(label: str) -> str:
    """The label's stemmed words, which are equal for `Author:` and `Authors`."""
    return " ".join(map(stem, words(label))) or label


def _paths(scope: Scope) -> dict[Element, int]:
    """A hash of each element's path of roles from the scope's root."""
    paths: dict[Element, int] = {}
    for element in scope.studied:
        if header := scope.headers.get(element):
            paths[element] = hash(header.key)
        elif (outer := paths.get(element.parent)) is None:  # type: ignore[arg-type]
            paths[element] = hash((scope.roots.index(element), element.tag))
        else:
            paths[element] = hash(
                (outer, element.role, element.tag == "a" and link_folders(element)[:1])
            )
    return paths


def _places(scope: Scope) -> dict[Element, int]:
    """Like `_paths`, but by each element's position among the siblings that have its tag."""
    places: dict[Element, int] = {}
    counts: Counter[Hashable] = Counter()
    for element in scope.studied:
        kind = element.parent, element.tag
        counts[kind] += 1
        if header := scope.headers.get(element):
            places[element] = hash(header.key)
        else:
            places[element] = hash((places.get(element.parent), element.tag, counts[kind]))  # type: ignore[arg-type]
    return places


def _outermost(scope: Scope, element: Element) -> Element:
    """The largest element within the scope that has just the same text."""
    depth = scope.roots[0].depth
    while element not in scope.headers and (box := element.parent) is not None:
        if box.size != element.size or box.depth < depth:
            break
        element = box
    return element


def _last_steps(element: Element) -> tuple[str, ...]:
    steps = []
    for ancestor in element.lineage():
        steps.append(ancestor.role)
        if len(steps) == _NEAR_STEPS:
            break
    return tuple(steps)


def _lists(
    scope: Scope, cells: Sequence[Cell], paths: dict[Element, int], lexicons: Sequence[Lexicon]
) -> Iterator[tuple[Hashable, Cell]]:
    """A list cell, with its address, for the like elements of the scope and of each parent.

    An item is the outermost element that holds just its text, since `<li>salt</li>` and
    `<li><a>flour</a></li>` are items of one list.
    """
    groups: dict[tuple[int, Element | None], list[Cell]] = defaultdict(list)
    for cell in cells:
        find = cell.find
        if (
            cell.element is None
            or cell.kind is Kind.LONG_TEXT
            or find.label
            or find.take
            or find.part
            or cell.element not in paths
        ):
            continue
        if cell.kind is Kind.TEXT and is_prompt(scope.layout.texts[cell.start]):
            continue
        for item in scope.lineage(cell.element):
            if (
                item not in paths
                or item.size != cell.element.size
                or (item is not cell.element and cell.find.attribute)
            ):
                break
            member = Cell(
                scope, cell.kind, cell.texts, cell.find, item, cell.start, cell.end, cell.label
            )
            member.keys, member.owner = cell.keys, cell.owner
            path = hash((paths[item], cell.find))
            groups[path, None].append(member)
            groups[path, item.parent].append(member)
            if item.tag == "td" and (row := item.parent) and 1 < len(row.children) < _MAX_COLUMNS:
                groups[hash((path, row.children.index(item))), row.parent].append(member)
    ordinals: Counter[int] = Counter()
    headings: dict[int, Label | None] = {}
    for (path, parent), members in groups.items():
        first, last = members[0], members[-1]
        texts = [member.texts[0] for member in members]
        cell = Cell(scope, first.kind, texts, first.find, first.element, first.start, last.end)
        cell.keys, cell.owner, cell.members = first.keys, first.owner, members
        cell.label, cell.caption = first.label, first.caption
        if len(members) > 1 and first.start not in headings:
            headings[first.start] = heading_over(scope, first.start, lexicons)
        cell.label = headings.get(first.start) or cell.label
        ordinals[path] += parent is not None
        yield (path, ordinals[path] if parent else 0), cell
        if parent is None and first.element is not None:
            yield (_last_steps(first.element), first.find), cell
        elif parent is not None and first.element is not None and not scope.is_page:
            # The box of an entry's tags may have a class for each of them.
            yield (parent.tag, parent.classes[:1], first.element.role, first.find), cell


def _distinct(slots: dict[Hashable, dict[Scope, Cell]]) -> list[Slot]:
    return list(dict.fromkeys(tuple(cells.values()) for cells in slots.values()))
