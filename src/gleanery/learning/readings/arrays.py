"""Lists that a page has only as embedded JSON: a JSON-LD `ItemList`, an application's state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy

from gleanery.documents.embedded import blocks
from gleanery.language.folding import phrase
from gleanery.learning.names import Lexicon, knowledge, name_words
from gleanery.learning.page import Scope
from gleanery.learning.readings.regions import Region
from gleanery.ontology import Property
from gleanery.records import Value
from gleanery.wrappers.page import members
from gleanery.wrappers.rules import member_pages

_ARRAYS = 2
_MAX_DEPTH = 10
_MAX_NODES = 20_000  # of one block; an application's whole state can be far larger
_KEY_MATCH = 0.55


def arrays_in(
    pages: Sequence[Scope], lexicons: Sequence[Lexicon], prop: Property | None
) -> Iterator[Region]:
    """The arrays whose objects have keys like the most properties; with `prop`, its own."""
    called = Lexicon(prop) if prop else None
    merits: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for page in pages[:3]:
        for (name, keys), objects in _objects(page).items():
            if called:
                is_wanted = bool(keys) and called.name(keys[-1]) >= _KEY_MATCH
            else:
                is_wanted = len(objects) > 1 and not _is_aside(name, keys)
                is_wanted &= bool(keys) or not _has_the_pages_own(objects, page)
            if is_wanted:
                own = {key for item in objects[:5] for key in _keys(item)}
                known = sum(any(x.name(key) >= _KEY_MATCH for key in own) for x in lexicons)
                merits[name, keys] += known**2 * min(len(objects), 10)
    for (name, keys), _ in (+merits).most_common(_ARRAYS):
        yield array_at(pages, name, ".".join(keys) or None)


def array_at(pages: Sequence[Scope], name: str, path: str | None) -> Region:
    """The objects at a path in each page's block of that name."""
    entries = {page: list(_members(page, name, path)) for page in pages}
    return Region(None, 1, entries, score=0.0, share=0.0, data=name, path=path)


def _objects(page: Scope) -> dict[tuple[str, tuple[str, ...]], list[Value]]:
    """All of the page's JSON objects, by block and path."""
    found: dict[tuple[str, tuple[str, ...]], list[Value]] = {}
    for block in blocks(page.layout.document):
        queue: list[tuple[Value, tuple[str, ...]]] = [(block.data, ())]
        for value, keys in queue:
            for item in members(value):
                if isinstance(item, dict) and len(queue) < _MAX_NODES and len(keys) < _MAX_DEPTH:
                    found.setdefault((block.name, keys), []).append(item)
                    inner = (k for k, v in item.items() if isinstance(v, dict | list))
                    queue += [(item[key], (*keys, key)) for key in inner if "." not in key]
    return found


def _keys(item: Value) -> Iterator[str]:
    """An object's keys, and those that a bridge such as `offers` leads to."""
    for key, value in item.items() if isinstance(item, dict) else ():
        yield key
        for inner in members(value) if key in knowledge().bridges else ():
            yield from inner if isinstance(inner, dict) else ()


def _is_aside(name: str, keys: Sequence[str]) -> bool:
    """Of JSON-LD's arrays only an `ItemList`, or several nodes of one type, is a page's list."""
    if name.startswith("ld:"):
        if not keys:
            return name[3:] in knowledge().site_types
        return name == "ld:BreadcrumbList" or "itemListElement" not in keys[-2:]
    if not knowledge().others.isdisjoint(name_words(name)) or knowledge().parts & {*keys[-1:]}:
        return True
    return any(not knowledge().aside.isdisjoint(name_words(key)) for key in keys)


def _has_the_pages_own(objects: Sequence[Value], page: Scope) -> bool:
    """Whether one is named as the page's heading is. The others are then related things."""
    heading = page.layout.document.tree.css_first("h1")
    names = (item.get("name") or item.get("headline") for item in objects if isinstance(item, dict))
    own = phrase(heading.text()) if heading else ""
    return bool(own) and any(isinstance(name, str) and phrase(name) == own for name in names)


def _members(page: Scope, name: str, path: str | None) -> Iterator[Scope]:
    for narrowed in member_pages(page.layout.page, name, path):
        layout = copy(page.layout)
        layout.page = narrowed
        yield Scope(layout, page.roots, page.nodes, 0, 0)
