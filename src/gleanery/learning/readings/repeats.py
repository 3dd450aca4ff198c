"""Every way in which a page's elements repeat. Most are menus or parts of entries."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from gleanery.learning.names import is_state
from gleanery.learning.page import CONTROL, Element, Scope

_MAX_SPAN = 24  # sibling elements in one entry, line breaks included
_LEVELS = 3  # a grid's cards are cousins: card, column, row, grid
_NEVER_ENTRIES = frozenset(("html", "body", "option", "br", "thead", "tfoot", "th"))


@dataclass(eq=False)
class Repeat:
    """Like parts of one page, in page order, none inside another."""

    entries: list[Scope]
    span: int = 1

    @property
    def starts(self) -> list[Element]:
        return [entry.roots[0] for entry in self.entries]


def repeats_in(scope: Scope) -> Iterator[Repeat]:
    """Each family of like elements, alone and with the siblings that follow each member.

    <ul><li/><li/></ul>                       siblings
    <div><a/><a/></div><div><a/><a/></div>    cousins
    <dt/><dd/><dd/><dt/><dd/>                 runs
    """
    singles: dict[Element, Scope] = {}
    for family in _families(scope):
        shown = [member for member in family if member.size]
        if len(shown) > 1:
            for member in shown:
                if member not in singles:
                    singles[member] = Scope.single(scope.layout, member)
            yield Repeat([singles[member] for member in shown])
        if runs := _runs(scope, family):
            yield runs


def _families(scope: Scope) -> list[tuple[Element, ...]]:
    """Elements at the same path of tags that share an ancestor, and a class or their build."""
    paths: dict[Element | None, int] = {}
    families: dict[Hashable, list[Element]] = defaultdict(list)
    for element in scope.elements:
        path = paths[element] = hash((paths.get(element.parent), element.tag))
        if element.flags & CONTROL or element.tag in _NEVER_ENTRIES or not _shows(element):
            continue
        parent = element.parent
        families[parent, _build(element)].append(element)
        if element.children and element.tag in ("div", "li", "tr", "p"):
            # Sections of one list repeat its entries far apart, and with no class to know them by.
            families[path, element.role, tuple(e.role for e in element.children[:3])].append(
                element
            )
        if element.classes and element.size > 1 and element.tag in ("article", "li", "tr"):
            # The first entries may be featured in a box of their own, at another depth.
            families[element.tag, element.classes[0]].append(element)
        if element.tag == "tr":  # the rows of one entry may differ only in what their cells show
            families[parent, _looks(element)].append(element)
        if not element.classes and element.children and element.children[0].classes:
            # Rows that alternate, a heading and its text, may differ only in their first cells.
            families[parent, element.tag, element.children[0].classes[0]].append(element)
        names = ["", *(name for name in element.classes[:8] if not is_state(name))]
        for name in names[1:]:
            families[path, name].append(element)
        for _ in range(_LEVELS):
            if parent is None:
                break
            for name in names:
                families[parent, path, name].append(element)
            parent = parent.parent
    distinct = (tuple(dict.fromkeys(family)) for family in families.values() if len(family) > 1)
    apart = (f for f in dict.fromkeys(distinct) if all(a.last < b.number for a, b in pairwise(f)))
    return [family for family in apart if len(family) > 1]


def _shows(element: Element) -> bool:
    return element.end > element.start or any(e.tag == "img" for e in (element, *element.children))


def _build(element: Element) -> Hashable:
    """A key for the element's structure, which tells apart an entry's rows that have no class."""
    if element.tag != "tr":
        return element.tag, element.children[0].tag if element.children else None
    return element.tag, len(element.children), any(c.tag == "th" for c in element.children)


def _looks(row: Element) -> tuple[Hashable, ...]:
    return tuple(
        (bool(cell.size), cell.children[0].tag if cell.children else "")
        for cell in row.children[:3]
    )


def _kind(element: Element) -> Hashable:
    return element.role, (_build(element), _looks(element)[:1]) if element.tag == "tr" else None


def _runs(scope: Scope, family: Sequence[Element]) -> Repeat | None:
    """The members with their followers, if most have text between them and the next."""
    pairs = [(a, b) for a, b in pairwise(family) if a.parent is b.parent]
    if 2 * len(pairs) < len(family) - 1 or 2 * sum(a.end < b.start for a, b in pairs) <= len(pairs):
        return None
    members = set(family)
    runs = [[member, *_followers(scope, member, members)] for member in family]
    kinds = Counter(kind for run in runs for kind in {_kind(e) for e in run[1:]})
    usual = {kind for kind, count in kinds.items() if count >= max(2, len(runs) / 3)}
    lengths = [
        1 + sum(1 for _ in takewhile(lambda e: _kind(e) in usual or not e.size, run[1:]))
        for run in runs
    ]
    if _starts_midway(runs[0][: lengths[0]]):
        return None
    # What follows the last entry is the rest of the page, so it has no say in the span.
    span = max(2, *(_span(run[:n]) for run, n in zip(runs[:-1], lengths, strict=False)))
    entries = [Scope.run(scope.layout, run[:span], [e.node for e in run[:span]]) for run in runs]
    return Repeat(entries, span)


def _followers(scope: Scope, member: Element, members: set[Element]) -> Iterator[Element]:
    elements, element = scope.layout.elements, member
    for _ in range(_MAX_SPAN - 1):
        if member.parent is None or element.last == member.parent.last:
            return
        element = elements[element.last + 1]
        if element in members:
            return
        yield element


def _starts_midway(run: Sequence[Element]) -> bool:
    """Whether the run is `dd dt`: what it ends with also stands right before it."""
    siblings = run[0].parent.children if run[0].parent else []
    before = [sibling for sibling in siblings[: siblings.index(run[0])] if _shows(sibling)]
    shown = [element for element in run[1:] if _shows(element)]
    return bool(before and shown) and _kind(before[-1]) == _kind(shown[-1])


def _span(run: Sequence[Element]) -> int:
    """How many siblings the run covers, counting scripts and other unseen ones as replay does."""
    count, node = 1, run[0].node
    while node.mem_id != run[-1].node.mem_id and node.next is not None:
        node = node.next
        count += node.is_element_node
    return count
