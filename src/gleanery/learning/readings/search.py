"""Finding the lists on a page that could hold the records."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import nlargest
from itertools import islice, pairwise
from math import log1p

from gleanery.learning.page import CONTROL, LINK, Element, Layout, Scope, Table, table_of
from gleanery.learning.readings.features import Setting, class_is_over_it
from gleanery.learning.readings.reading import Reading
from gleanery.learning.readings.repeats import Repeat, repeats_in
from gleanery.wrappers.locate import lines_in

_PROMINENT = 5
_FITTING = 3
_TABLES = 3
_OF_LINES = 2
_OF_ITEMS = 7
_FINALISTS = 4
_FAR_BEHIND = 0.15
_LEAST_SHARE = 0.01  # of a page's own text
_WEIGHED = 30  # repeats, the largest and the best fitting
_KIN = 0.15  # the least fit of an entry that belongs in its list
_SAMPLED = 200  # entries by which a long list is ranked


def lists_on(setting: Setting, holds: Callable[[Scope], float] | None = None) -> list[Reading]:
    """The most prominent lists, the tables, and the lists with most signs of the properties.

    `holds` says how much of an example an entry has; the lists that have most of it are added.
    """
    page = setting.page
    if page.layout.document.is_data:
        items = list(_items(page))
        found = nlargest(
            _OF_ITEMS, items, key=lambda r: setting.mass(r.scopes) * (1 + setting.fit(r.scopes))
        )
        return _distinct([*found, *_holding(items, holds)])
    tables, lines = list(_tables(page)), list(_lines(page))
    repeats = [
        Reading("repeat", setting.rank.without_adverts(repeat.entries), repeat.span)
        for repeat in repeats_in(page)
    ]
    found = nlargest(
        _TABLES, tables, key=lambda r: setting.mass(r.scopes) * (0.2 + setting.fit(r.scopes))
    )
    found += [reading for reading in tables if reading.kind != "rows"][:_TABLES]
    found += nlargest(
        _OF_LINES, lines, key=lambda r: setting.fit(r.scopes) * setting.mass(r.scopes)
    )
    weighed = _weighed(repeats, setting)
    weighed = [r for r in weighed if not _is_a_worse_copy(r, [*tables, *weighed], setting)]
    found += _varied(sorted(weighed, key=lambda r: -r.prominence), found, _PROMINENT)
    fitting = sorted(weighed, key=lambda r: -setting.fit(r.scopes) * r.prominence**0.2)
    found += _varied([r for r in fitting if setting.fit(r.scopes)], found, _FITTING)
    held = _holding([*tables, *lines, *repeats], holds)
    held = [r for r in held if r.kind != "repeat" or not _has_a_tables_header(r, tables)]
    for reading in (*found, *held):
        reading.prominence = reading.prominence or _prominence(reading, setting)
    return _distinct([*_finalists(_distinct(found), setting), *held])


def _finalists(readings: list[Reading], setting: Setting) -> list[Reading]:
    """The first by prominence and the first by promise, unless they are far behind.

    Trying a list costs as much as a tenth of a page. Of the lists of `wild`, 98 % pass.
    """
    whole = setting.mass([setting.page]) or 1

    def promise(reading: Reading) -> float:
        fit = 0.15 + setting.fit(reading.scopes) / (len(setting.signs) or 1)
        share, count = setting.mass(reading.scopes) / whole, len(reading.scopes)
        return float(
            share**0.5 * fit * min(1.0, log1p(count) / 2.3) * (1.5 if reading.kind == "rows" else 1)
        )

    promises = {reading: promise(reading) for reading in readings}
    least = _FAR_BEHIND * max(promises.values(), default=0)
    near = [
        r
        for r in readings
        if promises[r] >= least and setting.mass(r.scopes) >= _LEAST_SHARE * whole
    ]
    kept = {
        *nlargest(_FINALISTS, near, key=promise),
        *nlargest(_FINALISTS, near, key=lambda r: r.prominence),
    }
    named = [reading for reading in readings if class_is_over_it(reading, setting) > 0.7]
    kept.update(nlargest(1, named, key=promise))
    return [r for r in readings if r in kept or r.kind in ("columns", "cells")]


def _weighed(repeats: list[Reading], setting: Setting) -> list[Reading]:
    """The larger ones with their prominence; those that have strangers, also without them."""
    least = _LEAST_SHARE * setting.mass([setting.page])
    large = [r for r in repeats if setting.mass(r.scopes) >= least and not _is_a_menu(r)]
    # Sections and columns hold as much text as their entries do, but are few.
    sized = nlargest(_WEIGHED, large, key=lambda r: setting.mass(r.scopes) * min(len(r.scopes), 8))
    fitting = nlargest(_WEIGHED // 3, large, key=lambda reading: setting.fit(reading.scopes))
    weighed = _distinct(sorted(dict.fromkeys([*sized, *fitting]), key=_outer_first))
    for reading in weighed:
        reading.prominence = _prominence(reading, setting)
    for reading in nlargest(_WEIGHED // 2, weighed, key=lambda reading: reading.prominence):
        fits = setting.rank.fits(reading.scopes) if len(reading.scopes) <= _SAMPLED else []
        kin = [entry for entry, fit in zip(reading.scopes, fits, strict=False) if fit > _KIN]
        if 1 < len(kin) < len(fits):
            weighed.append(cleaned := Reading("repeat", kin, reading.span))
            cleaned.prominence = _prominence(cleaned, setting)
    return weighed


def _is_a_menu(reading: Reading) -> bool:
    """Whether it is bare links, above the page's `h1` or in its navigation or footer."""
    layout = reading.scopes[0].layout
    texts, headline = layout.texts, layout.headline
    top = headline if any(box.tag == "h1" for box in texts[headline].parent.lineage()) else 0
    return all(
        entry.end - entry.start == 1
        and texts[entry.start].parent.flags & LINK
        and (entry.end <= top or entry.roots[0].aside == 1)
        for entry in reading.scopes[:_SAMPLED]
    )


def _is_a_worse_copy(reading: Reading, others: list[Reading], setting: Setting) -> bool:
    """Whether it is another list without some like entries, or a table's rows with its totals.

    Entries that lack a part are entries still, though the properties fit better without them.
    """
    own = {entry.roots[0] for entry in reading.scopes}
    first = reading.scopes[0].roots[0]
    if _has_a_tables_header(reading, others):
        return True
    if _joins_like_cards(reading):
        return any(
            o.span == 1 and own < {entry.roots[0] for entry in o.scopes[:_SAMPLED]} for o in others
        )
    for other in (o for o in others if o is not reading and o.span == reading.span and not o.by):
        theirs = [entry.roots[0] for entry in other.scopes] if len(other.scopes) <= _SAMPLED else []
        if own < set(theirs):
            fits = setting.rank.fits(other.scopes)
            extra = [(at, e) for at, e in enumerate(theirs) if e not in own]
            parents = {element.parent for element in own}
            if all(at and e.parent in parents and _is_alike(e, first, fits[at]) for at, e in extra):
                return True
    return False


def _has_a_tables_header(reading: Reading, tables: list[Reading]) -> bool:
    """Whether it is all the rows of one table, with those that hold no record."""
    own = {entry.roots[0] for entry in reading.scopes}
    bodies = ({entry.roots[0] for entry in t.scopes} for t in tables if t.kind == "rows")
    return (
        reading.span == 1
        and any(2 * len(body) > len(own) and own > body for body in bodies)
        and len({row.parent and row.parent.parent for row in own}) == 1
    )


def _joins_like_cards(reading: Reading) -> bool:
    """Whether each entry is two like rows, or two boxes of one role that each start with a link
    and go on alike."""
    pairs = [entry.roots for entry in reading.scopes if len(entry.roots) == 2]
    if pairs and all(one.tag == "tr" and _fill(one) == _fill(other) for one, other in pairs):
        return sum(_fill(pairs[0][0])) > 2
    return bool(pairs) and all(
        one.tag != "tr"
        and one.role == other.role
        and min(len(one.children), len(other.children)) > 1
        and one.children[0].tag == other.children[0].tag == "a"
        and one.children[1].tag == other.children[1].tag
        for one, other in pairs
    )


def _fill(row: Element) -> list[bool]:
    return [bool(cell.size) for cell in row.children]


def _is_alike(element: Element, model: Element, fit: float) -> bool:
    if element.tag == "tr":
        return (
            element.role == model.role
            and len(element.children) == len(model.children) > 1
            and fit > -0.5
        )
    return element.role == model.role and fit > _KIN


def _outer_first(reading: Reading) -> tuple[int, int]:
    """Of two repeats with the same texts, the one whose entries have more elements."""
    roots = reading.scopes[0].roots
    return roots[0].depth, -len(roots)


def _prominence(reading: Reading, setting: Setting) -> float:
    entries = reading.scopes[:_SAMPLED]
    own = setting.rank(Repeat(entries, reading.span)) if not reading.by else 0.0
    return own * len(reading.scopes) / len(entries) + 1e-3 * setting.mass(entries)


def _varied(ranked: Iterable[Reading], found: list[Reading], count: int) -> list[Reading]:
    """The first that are new, with no more than three ways to part or bound any one list."""
    taken: list[Reading] = []
    for reading in ranked:
        own = _extents(reading)
        edges = {at for extent in own for at in extent}
        others = [_extents(other) for other in (*found, *taken)]
        alike = sum(
            2 * sum(start in edges or end in edges for start, end in other)
            > max(len(other), len(own))
            for other in others
        )
        if own not in others and alike < 3:
            taken.append(reading)
        if len(taken) == count:
            break
    return taken


def _holding(readings: list[Reading], holds: Callable[[Scope], float] | None) -> list[Reading]:
    if holds is None:
        return []
    shares = {reading: max(map(holds, reading.scopes)) for reading in readings}
    best = [reading for reading, share in shares.items() if share >= max(shares.values()) > 0]
    longest = sorted(_distinct(sorted(best, key=_outer_first)), key=lambda r: -len(r.scopes))
    return longest[:_PROMINENT]


def _extents(reading: Reading) -> list[tuple[int, int]]:
    return [(entry.start, entry.end) for entry in reading.scopes]


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    firsts: dict[Hashable, Reading] = {}
    for reading in readings:
        firsts.setdefault(tuple(_extents(reading)), reading)
    return list(firsts.values())


def _tables(page: Scope) -> Iterator[Reading]:
    """The rows of each table, and of all the tables that are alike; its columns; its halves."""
    layout = page.layout
    boxes = (
        e for e in page.elements if e.tag == "table" and e.size > 1 and not _is_a_frame(e, layout)
    )
    alike: dict[Hashable, list[list[Scope]]] = defaultdict(list)
    for table in filter(None, (table_of(layout, box) for box in boxes)):
        rows = [Scope.single(layout, row) for row in table.body]
        if rows:
            names = tuple(header.text for header in table.columns.values())
            alike[names[1:] or (table.element.role, len(table.body[0].children))].append(rows)
        if len(rows) > 1 or (rows and table.head):
            yield Reading("rows", rows)
            yield from _side_by_side(table)
            yield from _columns(table)
    for lists in (lists for lists in alike.values() if lists[1:]):
        rows = sorted((row for rows in lists for row in rows), key=lambda row: row.start)
        if all(one.end <= other.start for one, other in pairwise(rows)):
            yield Reading("rows", rows)


def _is_a_frame(table: Element, layout: Layout) -> bool:
    """Whether one cell holds nearly all of it, as in a page that is laid out by tables."""
    rows = islice((row for group in table.children for row in group.children), 8)
    return table.size > 30 and any(c.size > 0.8 * table.size for row in rows for c in row.children)


def _side_by_side(table: Table) -> Iterator[Reading]:
    if period := table.period:
        rows = [row.children for row in table.body]
        runs = [cells[at : at + period] for cells in rows for at in range(0, len(cells), period)]
        entries = [Scope.run(table.layout, run, [cell.node for cell in run]) for run in runs]
        if entries := [entry for entry in entries if entry.end > entry.start]:
            tail = f" > :nth-child({period}n+1)"
            yield Reading("cells", entries, period, anchors=table.body, tail=tail)


def _columns(table: Table) -> Iterator[Reading]:
    """A thing to a column, where the rows start with the labels of properties."""
    layout, rows = table.layout, [row for row in table.rows[:200] if len(row.children) > 2]
    if not rows or not any(layout.is_label(table.text(row.children[0])) for row in rows[1:]):
        return
    top = max(rows[:3], key=lambda row: len(row.children))
    grid = layout.page.grid(top.node)
    columns = (
        Scope.of(layout, grid.column(cell.node), "column") for cell in top.children[1:] if grid
    )
    if entries := [entry for entry in columns if entry and entry.end > entry.start]:
        yield Reading("columns", entries, by="column", anchors=[top], tail=" > :not(:first-child)")


def _lines(page: Scope) -> Iterator[Reading]:
    """The lines that `<br>` parts, in one box or in several like ones."""
    boxes: dict[Hashable, dict[Element, None]] = defaultdict(dict)
    for element in page.elements:
        if element.tag == "br" and (box := element.parent) and not box.flags & CONTROL:
            boxes[box.depth, box.role, box.parent and box.parent.role][box] = None
    for family in boxes.values():
        largest = max(family, key=lambda box: box.size)
        for anchors in ([largest], list(family)) if largest.size > 2 else ():
            found = (
                Scope.of(page.layout, line, "line")
                for box in anchors
                for line in lines_in(box.node)
            )
            if len(entries := list(filter(None, found))) > 2:
                yield Reading("lines", entries, by="line", anchors=anchors)


def _items(page: Scope) -> Iterator[Reading]:
    """In a JSON or XML reply, the objects that stand at one path."""
    paths: dict[Element | None, Hashable] = {}
    families: dict[Hashable, list[Element]] = defaultdict(list)
    for element in page.elements:
        path = paths[element] = hash((paths.get(element.parent), element.role))
        if element.size and element.children and element.depth > 1:
            families[path].append(element)
    for family in families.values():
        if "data-item" in family[0].attributes or len({e.parent for e in family}) < len(family):
            yield Reading("items", [Scope.single(page.layout, element) for element in family])
