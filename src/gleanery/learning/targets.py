"""A property that is being looked for, and the cells that read as it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gleanery.language.folding import words
from gleanery.language.labels import kind_of
from gleanery.learning.cells import LINKED_TYPES, Cell, Kind, unit_of_prices
from gleanery.learning.names import Lexicon
from gleanery.learning.page import STRUCK, Layout, common_box
from gleanery.ontology import Class, Ontology, Property
from gleanery.ontology.model import is_title_name, labels_of
from gleanery.records import Value
from gleanery.values import Context, Conventions, PropertyReader
from gleanery.values.numbers import fraction_in, scale_in
from gleanery.values.readers import FREE_TYPES
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import marks_old_price
from gleanery.wrappers.profiles import number_in, shape_of
from gleanery.wrappers.rules import Read, TextsReader, conventions_at, texts_reader

_WHOLE, _CENTS = re.compile(r"\W?\d[\d ]*(?:[.,]\d{3})*[.,]?"), re.compile(r"[.,]?\d\d\W*")
_SCHEMES = {"phone": "tel:", "email": "mailto:"}
_MEASURED_TYPES = ("quantity", "duration", "money")
_SCALED_TYPES = ("money", "number", "integer")
_KINDS_WITH_LOOKS = (
    *("money", "date", "time", "person", "organization", "place", "address", "phone", "email"),
)


@dataclass(slots=True, eq=False)
class Hit:
    """A cell that reads as a property."""

    cell: Cell
    reads: list[Read]

    @property
    def values(self) -> list[Value]:
        return [read.reading.value for read in self.reads]


class Target:
    """A property that is being looked for. It remembers the texts that it has read."""

    def __init__(self, ontology: Ontology, cls: Class, prop: Property, site: Conventions) -> None:
        self.prop = prop
        self.reader = PropertyReader(ontology, cls, prop)
        self.lexicon = Lexicon(prop, labels_of(cls) if prop.type == "title" else ())
        self.site = site
        self.is_free = prop.type in FREE_TYPES
        kinds = Counter(filter(None, map(kind_of, labels_of(prop))))
        self.kind = max(kinds, key=lambda kind: (kinds[kind], kind == "time"), default=None)
        """The sort of value that its name asks for, such as `code` or `rank`."""
        has_looks = prop.type == "text" and not prop.examples and self.kind in _KINDS_WITH_LOOKS
        likely = Property("", self.kind or "") if has_looks else None
        self._likely_type = PropertyReader(ontology, cls, likely) if likely else None
        self._is_a_rating = self.lexicon.label("rating") == 1 and prop.max is None
        is_named_cents = any(map(fraction_in, labels_of(prop)))
        self._may_be_in_cents = prop.is_price and prop.type != "integer" and not is_named_cents
        self.cues: dict[Cell, float] = {}
        """The cache of `cue_for`."""
        self._conventions: dict[str, Conventions] = {}
        self._reads: dict[tuple[object, ...], list[Read]] = {}
        self._ways: dict[tuple[object, ...], tuple[TextsReader, Conventions]] = {}

    @cached_property
    def has_looks(self) -> bool:
        """Whether a value can be told from other texts by its own form."""
        prop = self.prop
        is_narrowed = prop.vocabulary or prop.examples or prop.regex or prop.pattern
        return bool(prop.type not in ("text", "title") or is_narrowed or self._likely_type)

    def accepts(self, kind: Kind) -> bool:
        prop = self.prop
        if kind is Kind.LONG_TEXT:
            return prop.type == "longtext" or prop.many
        if kind is Kind.LINK:
            return prop.type in LINKED_TYPES and prop.type != "image"
        return prop.type == "image" if kind is Kind.IMAGE else True

    def hit(self, cell: Cell) -> Hit | None:
        """What the cell gives as this property, if it can be that at all."""
        kind, find, prop = cell.kind, cell.find, self.prop
        if not self.accepts(kind) or (find.take == "words" and not prop.vocabulary):
            return None
        if prop.type == "image" and kind is Kind.TEXT and not cell.keys:
            return None
        if find.attribute == "class" and not find.take and prop.type != "integer":
            return None  # halves are written in too many ways: `stars-45`, `stars-4 half`
        if prop.is_price and kind is Kind.TEXT and not self._may_be_the_price(cell):
            return None
        if kind is Kind.LINK and not cell.texts[0].startswith(_SCHEMES.get(prop.type, "")):
            return None
        reads = self.read(
            cell.texts, find, cell.scope.layout, cell.label.whole if cell.label else ""
        )
        if prop.is_year and reads and reads[0].reading.value < 1000 and not cell.find.label:
            return None
        if self._is_a_rating and reads and (number_in(reads[0].reading.value) or 0) > 10:
            is_labelled = cell.keys or (cell.label and self.lexicon.label(cell.label.text) > 0.8)
            # `2410 rating` is one, and `2,477 ratings` counts them.
            is_named = not set(labels_of(prop)).isdisjoint(words(cell.texts[0][:80]))
            return Hit(cell, reads) if is_labelled or is_named else None
        return Hit(cell, reads) if reads else None

    def read(self, texts: Sequence[str], find: Find, layout: Layout, label: str) -> list[Read]:
        """The values in these texts, with the unit, currency and scale that their label gives."""
        document, kind = layout.document, self.prop.type
        base_url = document.base_url if kind in LINKED_TYPES else None
        site = self._under(label) if label and kind in _MEASURED_TYPES else self.site
        if label and kind in _SCALED_TYPES and (scale := self.scale_under(label)):
            find = replace(find, scale=scale)
        elif unit := self.unit_at(find, label, layout, texts):
            find = replace(find, scale=None if unit == 1 else unit)
        way = bool(find.data), bool(find.attribute), find.keep == "known", find.take, find.scale
        key = (way, site.unit, site.currency, base_url, *texts)
        if (reads := self._reads.get(key)) is None:
            if (way_of := (way, site.unit, site.currency)) not in self._ways:
                conventions = conventions_at(find, site, self.prop)
                self._ways[way_of] = texts_reader(self.reader, find), conventions
            read_texts, conventions = self._ways[way_of]
            context = Context(conventions, base_url, document.now, in_data=document.is_data)
            reads = self._reads[key] = read_texts(texts, context)
            for read in reads if self._likely_type else ():
                self._score_as_likely(read, context)
        return reads

    def adopt(self, site: Conventions) -> None:
        """Read by other conventions from now on, as an example has shown."""
        if site != self.site:
            self.site, self._conventions, self._reads, self._ways = site, {}, {}, {}

    def scale_under(self, label: str) -> int | None:
        """The multiplier that the label states; None if the property's own name states one."""
        scale = scale_in(label) if self.prop.type in _SCALED_TYPES else None
        return None if not scale or any(map(scale_in, labels_of(self.prop))) else scale

    def unit_at(self, find: Find, label: str, layout: Layout, texts: Sequence[str]) -> float | None:
        """The unit of a price in bare digits, such as 0.01; None for a property named for cents."""
        if not (self._may_be_in_cents and texts and texts[0].isdecimal()):
            return None
        return unit_of_prices(find, label, layout, self.site)

    def _may_be_the_price(self, cell: Cell) -> bool:
        """Whether the cell is neither an unwanted former price, nor only the cents of a price."""
        if not self.lexicon.is_former_price and (cell.flags & STRUCK or _is_undercut(cell)):
            return False
        texts = cell.scope.layout.texts
        is_split = cell.start and not cell.header and _CENTS.fullmatch(cell.texts[0])
        whole = texts[cell.start - 1] if is_split else None
        return not (
            whole
            and _WHOLE.fullmatch(whole.text)
            and common_box(whole.parent, cell.start).size <= 4
        )

    def _score_as_likely(self, read: Read, context: Context) -> None:
        """Raise a text's score if most of it reads as the type that the property's name suggests.

        A text called `price` thus gains by looking like money.
        """
        assert self._likely_type is not None
        for typed in self._likely_type.read(read.span, context):
            if typed.end - typed.start > 0.7 * len(read.span):
                read.reading.score = max(read.reading.score, typed.score)

    def _under(self, label: str) -> Conventions:
        """The site's conventions, with the unit that the label gives its values: `Weight, kg`."""
        if label not in self._conventions:
            is_own = self.lexicon.label(label) > 0 or label.endswith(")")
            self._conventions[label] = (
                self.reader.settle([], label, self.site) if is_own else self.site
            )
        return self._conventions[label]


def _is_undercut(cell: Cell) -> bool:
    """Whether its class calls it an old price, and an amount like it stands right beside it."""
    if not (cell.element and cell.element.size and marks_old_price(" ".join(cell.element.classes))):
        return False
    texts, scope = cell.scope.layout.texts, cell.scope
    beside = (texts[at].text for at in (cell.start - 1, cell.end) if scope.start <= at < scope.end)
    return any(shape_of(text) == shape_of(texts[cell.start].text) for text in beside)


def as_it_looks(prop: Property, cls: Class) -> Property:
    """The property with what an ontology leaves unsaid: a `name` is the title, a company's title
    is labelled `Company name`, and a description is a long text."""
    if _is_free_text(prop) and is_title_name(prop.name, cls.name) and not _has_title(cls):
        prop = replace(prop, type="title")
    if prop.type == "title":
        labels = (f"{thing} {word}" for thing in labels_of(cls) for word in ("name", "title"))
        return replace(prop, labels=(*prop.labels, *labels))
    if not _is_free_text(prop):
        return prop
    is_long = max(map(Lexicon(prop).label, ("description", "summary"))) > 0.8
    return replace(prop, type="longtext") if is_long else prop


def _is_free_text(prop: Property) -> bool:
    is_narrowed = prop.regex or prop.pattern or prop.vocabulary or prop.examples or prop.max_words
    return prop.type == "text" and not prop.many and not is_narrowed


def _has_title(cls: Class) -> bool:
    """Whether no text should be made the class's title: it is abstract, has one, or might have two.

    `title` beside `name` is a job's or a person's.
    """
    named = [prop for prop in cls.properties.values() if is_title_name(prop.name, cls.name)]
    return cls.abstract or len(named) > 1 or any(p.type == "title" for p in cls.properties.values())
