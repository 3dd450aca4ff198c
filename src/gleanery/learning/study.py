"""What is known while one class is learned from one template's sample."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gleanery.documents import Document
from gleanery.language.folding import words
from gleanery.learning.cells import Cell, Kind, visible_cells
from gleanery.learning.column_cells import column_cells, label_by_position
from gleanery.learning.declared import declared_cells
from gleanery.learning.group_cells import GROUPING_TYPES, group_cells
from gleanery.learning.layout import Layout
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.map_cells import map_cells
from gleanery.learning.markup import knowledge
from gleanery.learning.scopes import Scope
from gleanery.learning.slots import Slot, Slots, pool
from gleanery.learning.trail_cells import trail_cells
from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Value
from gleanery.values import Context, Conventions, PropertyReader
from gleanery.wrappers.fields import Read, conventions_at, read_texts
from gleanery.wrappers.finds import Find

Known = Mapping[Document, Mapping[str, Value]]
"""Values that some pages are known to hold, by property: from before a redesign, or taught."""

_SCHEMES = {"phone": "tel:", "email": "mailto:"}
_MEASURED_TYPES = ("quantity", "duration", "money")
_LINKED_TYPES = ("url", "image", "email", "phone", "geometry")


@dataclass(slots=True, eq=False)
class Hit:
    """A cell that reads as a property."""

    cell: Cell
    reads: list[Read]

    @property
    def values(self) -> list[Value]:
        return [read.reading.value for read in self.reads]


class Target:
    """A property that is being looked for."""

    def __init__(self, ontology: Ontology, cls: Class, prop: Property, site: Conventions) -> None:
        self.prop = prop
        self.reader = PropertyReader(ontology, cls, prop)
        self.lexicon = Lexicon(prop)
        self.site = site
        kinds = (
            knowledge().likely_types.items() if prop.type == "text" and not prop.examples else ()
        )
        kind = next((k for k, names in kinds if max(map(self.lexicon.label, names)) == 1), None)
        self._likely_type = PropertyReader(ontology, cls, Property("", kind)) if kind else None
        self._conventions: dict[str, Conventions] = {}
        self._reads: dict[tuple[object, ...], list[Read]] = {}

    def accepts(self, kind: Kind) -> bool:
        prop = self.prop
        if kind is Kind.LONG_TEXT:
            return prop.type == "longtext" or prop.many
        if kind is Kind.LINK:
            return prop.type in _LINKED_TYPES and prop.type != "image"
        if kind is Kind.IMAGE:
            return prop.type == "image"
        return kind is Kind.DATA or prop.type != "image"

    def read(self, texts: Sequence[str], find: Find, layout: Layout, label: str) -> list[Read]:
        document = layout.document
        base_url = document.base_url if self.prop.type in _LINKED_TYPES else None
        site = self._under(label) if label and self.prop.type in _MEASURED_TYPES else self.site
        key = (bool(find.data), bool(find.attribute), site.unit, site.currency, base_url, *texts)
        if (reads := self._reads.get(key)) is None:
            context = Context(conventions_at(find, site, self.prop), base_url, document.now)
            reads = self._reads[key] = read_texts(self.reader, texts, context, find)
            for read in reads if self._likely_type else ():
                self._score_as_likely(read, context)
        return reads

    def _score_as_likely(self, read: Read, context: Context) -> None:
        """A text called `price` has the looks of money, if it is little else."""
        assert self._likely_type is not None
        for typed in self._likely_type.read(read.span, context):
            if typed.end - typed.start > 0.7 * len(read.span):
                read.reading.score = max(read.reading.score, typed.score)

    def _under(self, label: str) -> Conventions:
        """A label can give the unit that its values leave out: `Weight, kg`."""
        if label not in self._conventions:
            is_own = self.lexicon.label(label) > 0
            self._conventions[label] = (
                self.reader.settle([], label, self.site) if is_own else self.site
            )
        return self._conventions[label]

    def is_one_of_few(self, hit: Hit) -> bool:
        """Whether the value is a yes, a no, or another known word, and so may well recur."""
        if self.prop.vocabulary or self.prop.type == "boolean":
            return all(read.reading.score == 1 for read in hit.reads)
        return self.prop.type == "text" and self.lexicon.has_usual_form(hit.cell.texts[0])

    def _may_be_hinted(self) -> bool:
        return self.prop.type in ("integer", "number", "organization") or bool(self.prop.vocabulary)

    def hit(self, cell: Cell) -> Hit | None:
        if not self.accepts(cell.kind):
            return None
        if cell.is_hint and cell.kind is Kind.DATA and not self._may_be_hinted():
            return None
        if cell.find.take == "heading" and self.prop.type not in GROUPING_TYPES:
            return None
        if cell.find.attribute == "class" and self.prop.type != "integer":
            return None  # halves are written in too many ways: `stars-45`, `stars-4 half`
        if cell.kind is Kind.LINK and not cell.texts[0].startswith(
            _SCHEMES.get(self.prop.type, "")
        ):
            return None
        reads = self.read(
            cell.texts, cell.find, cell.scope.layout, cell.label.whole if cell.label else ""
        )
        return Hit(cell, reads) if reads else None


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
        links = any(prop.type in _LINKED_TYPES for prop in props)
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
