"""A property that is being looked for, and the cells that read as it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.cells.groups import GROUPING_TYPES
from gleanery.learning.layout import Layout
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.markup import knowledge
from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Value
from gleanery.values import Context, Conventions, PropertyReader
from gleanery.wrappers.fields import Read, conventions_at, read_texts
from gleanery.wrappers.finds import Find

_SCHEMES = {"phone": "tel:", "email": "mailto:"}
_MEASURED_TYPES = ("quantity", "duration", "money")
LINKED_TYPES = ("url", "image", "email", "phone", "geometry")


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
            return prop.type in LINKED_TYPES and prop.type != "image"
        if kind is Kind.IMAGE:
            return prop.type == "image"
        return kind is Kind.DATA or prop.type != "image"

    def read(self, texts: Sequence[str], find: Find, layout: Layout, label: str) -> list[Read]:
        document = layout.document
        base_url = document.base_url if self.prop.type in LINKED_TYPES else None
        site = self._under(label) if label and self.prop.type in _MEASURED_TYPES else self.site
        key = (bool(find.data), bool(find.attribute), site.unit, site.currency, base_url, *texts)
        if (reads := self._reads.get(key)) is None:
            context = Context(conventions_at(find, site, self.prop), base_url, document.now)
            context.in_data = document.is_data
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
