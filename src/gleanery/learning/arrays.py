"""Lists that a page has only as embedded JSON: a JSON-LD `ItemList`, an application's state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from gleanery.documents.embedded import blocks
from gleanery.learning import clues
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.cells.declared import json_paths
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.markup import knowledge, name_words
from gleanery.learning.regions import Region
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate, Clue, Rubric, each
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit
from gleanery.ontology import Property
from gleanery.records import Value
from gleanery.wrappers.finds import Find
from gleanery.wrappers.paths import members, texts_at
from gleanery.wrappers.rules import member_pages

_ARRAYS = 3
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
            if is_wanted:
                own = {key for item in objects[:5] for key in _keys(item)}
                known = sum(any(x.name(key) >= _KEY_MATCH for key in own) for x in lexicons)
                merits[name, keys] += known**2 * min(len(objects), 10)
    for (name, keys), _ in (+merits).most_common(_ARRAYS):
        path = ".".join(keys) or None
        entries = {page: list(_members(page, name, path)) for page in pages}
        yield Region(None, 1, entries, score=0.0, share=0.0, data=name, path=path)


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
    return any(not knowledge().aside.isdisjoint(name_words(key)) for key in keys)


def _members(page: Scope, name: str, path: str | None) -> Iterator[Scope]:
    for narrowed in member_pages(page.layout.page, name, path):
        layout = copy(page.layout)
        layout.page = narrowed
        yield Scope(layout, page.roots, page.nodes, 0, 0)


@dataclass(eq=False)
class MemberStudy(Study):
    """Its scopes are the objects of an array, and their cells are the objects' keys."""

    block: str = ""

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        return {scope: list(self._cells_of(scope)) for scope in self.scopes}

    def _cells_of(self, scope: Scope) -> Iterator[Cell]:
        data = scope.layout.page.blocks(self.block)[0].data
        for keys in json_paths(data, [target.lexicon for target in self.targets]):
            if texts := texts_at(data, path := ".".join(keys)):
                yield Cell(scope, Kind.DATA, texts, Find(data=self.block, path=path), keys=keys)


@each
def keyed(hit: Hit, candidate: Candidate) -> float:
    """Its key names the property, and is the object's own rather than some part's."""
    keys, lexicon, known = hit.cell.keys, candidate.target.lexicon, knowledge()
    if candidate.target.prop.type not in ("title", "url"):
        while len(keys) > 1 and keys[-1] in known.wrapping and lexicon.name(keys[-1]) < 1:
            keys = keys[:-1]
    match = 1.0 if keys[-1] == lexicon.term else lexicon.name(keys[-1]) ** 2
    return float(match * 0.5 ** sum(key not in known.bridges for key in keys[:-1]))


MEMBER = Rubric(
    leads=[Clue("declared", 5.5, keyed)],
    checks=[
        Clue("looks right", 1.0, clues.looks_right),
        Clue("missing", -2.0, clues.missing),
        Clue("unreadable", -3.0, clues.unreadable),
        Clue("qualified", -3.0, clues.qualified),
    ],
    floor=2.4,
)
