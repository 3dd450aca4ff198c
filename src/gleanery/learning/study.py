"""What is known while one class is learned from one template's sample."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gleanery.documents import Document
from gleanery.language.folding import words
from gleanery.learning.cells import Cell
from gleanery.learning.cells.columns import column_cells, label_by_position
from gleanery.learning.cells.declared import declared_cells
from gleanery.learning.cells.groups import group_cells
from gleanery.learning.cells.maps import map_cells
from gleanery.learning.cells.shown import visible_cells
from gleanery.learning.cells.trails import trail_cells
from gleanery.learning.layout import Layout
from gleanery.learning.scopes import Scope
from gleanery.learning.slots import Slot, Slots, pool
from gleanery.learning.targets import LINKED_TYPES, Target
from gleanery.ontology import Class
from gleanery.records import Value

Known = Mapping[Document, Mapping[str, Value]]
"""Values that some pages are known to hold, by property: from before a redesign, or taught."""


@dataclass(eq=False)
class Study:
    cls: Class
    scopes: Sequence[Scope]
    targets: Sequence[Target]
    known: Known = field(default_factory=dict)
    titles: dict[Scope, Cell] = field(default_factory=dict)
    """Where each scope shows its title, once that is chosen."""

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        lexicons = [target.lexicon for target in self.targets]
        props = [target.prop for target in self.targets]
        long = any(prop.type == "longtext" for prop in props)
        links = any(prop.type in LINKED_TYPES for prop in props)
        maps = any(prop.type == "geometry" for prop in props)
        trails = any(t.lexicon.label("category") == 1 for t in self.targets if not t.prop.many)
        cells = {}
        for scope in self.scopes:
            shown = visible_cells(scope, lexicons, long=long)
            label_by_position(scope, shown, lexicons)
            cells[scope] = [
                *shown,
                *column_cells(scope, lexicons),
                *declared_cells(scope, lexicons, links=links),
                *(map_cells(scope) if maps else ()),
                *(trail_cells(scope) if trails and scope.is_page else ()),
            ]
        for cell in group_cells(self.scopes):
            cells[cell.scope].append(cell)
        return cells

    @cached_property
    def slots(self) -> Slots:
        return pool(self.cells, [target.lexicon for target in self.targets if target.prop.many])

    def starting_at(self, scope: Scope, at: int) -> list[Cell]:
        """The visible cells that start at this text node."""
        return self._by_start.get((scope, at), [])

    @cached_property
    def _by_start(self) -> dict[tuple[Scope, int], list[Cell]]:
        found = defaultdict(list)
        for scope, cells in self.cells.items():
            for cell in cells:
                if cell.element is not None and not cell.find.attribute:
                    found[scope, cell.start].append(cell)
        return found

    def slots_for(self, target: Target) -> list[Slot]:
        return self.slots.single + self.slots.listed if target.prop.many else self.slots.single

    @cached_property
    def scopes_with(self) -> Counter[str]:
        """In how many scopes each text stands."""
        return Counter(
            text
            for scope in self.scopes
            for text in {t.text for t in scope.layout.texts[scope.start : scope.end]}
        )

    @cached_property
    def scopes_labelled(self) -> Counter[str]:
        """In how many scopes each text serves as a label."""
        return Counter(
            text
            for cells in self.cells.values()
            for text in {label.text for c in cells for label in (c.label, c.caption) if label}
        )

    @cached_property
    def codes(self) -> dict[Scope, list[str]]:
        """The code in each page's address."""
        return {s: [c.texts[0] for c in cells if c.find.address] for s, cells in self.cells.items()}

    @cached_property
    def summaries(self) -> dict[Layout, str]:
        """The words of each page's description and keywords, with a space around each."""
        metas = 'meta[name="description" i], meta[name="keywords" i]'
        return {
            layout: " ".join(
                [
                    "",
                    *(
                        w
                        for m in layout.page.root.css(metas)
                        for w in words(m.attrs.get("content") or "")
                    ),
                    "",
                ]
            )
            for layout in self.headlines
        }

    @cached_property
    def headlines(self) -> dict[Layout, list[list[str]]]:
        """The words of each page's `<title>` and `og:title`."""
        found = {}
        for layout in dict.fromkeys(scope.layout for scope in self.scopes):
            shared = layout.page.root.css_first('meta[property="og:title"], meta[name="title"]')
            titles = [layout.title, shared.attributes.get("content") if shared else None]
            found[layout] = [words(title) for title in titles if title]
        return found

    @cached_property
    def site_words(self) -> frozenset[str]:
        """Words that every `<title>` has, or that name the site."""
        titles = [frozenset(found[0]) for found in self.headlines.values() if found]
        host = frozenset(words(self.scopes[0].layout.document.site))
        lengths = {sum(len(text.text) for text in layout.texts) for layout in self.headlines}
        are_different = len(set(titles)) > 1 or (bool(titles) and len(lengths) > 2)
        return frozenset.intersection(*titles) | host if are_different else host
