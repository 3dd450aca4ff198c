"""Records and fields, compiled against an ontology."""

from collections.abc import Container, Iterator, Sequence

from selectolax.lexbor import LexborNode

from gleanery.documents.embedded import Block
from gleanery.errors import OntologyError, WrapperError, suggestion
from gleanery.ontology import Class, Ontology, Property
from gleanery.values import Context, PropertyReader
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Found, Locator, Page, record_roots
from gleanery.wrappers.model import Field, RecordRule
from gleanery.wrappers.page import has_content, values_at
from gleanery.wrappers.rules.declarations import drop_false_former_price, paired_prices, settle
from gleanery.wrappers.rules.doubts import is_doubtful, is_withheld, warning_for
from gleanery.wrappers.rules.drafts import FIXED, Draft, Origin, Sighting
from gleanery.wrappers.rules.fields import (
    Read,
    conventions_at,
    line_reader,
    one_line,
    read_alike,
    read_texts,
    texts_reader,
)


def fault(place: str, message: str) -> WrapperError:
    return WrapperError(f"{place}: {message}" if place else message)


def class_named(name: str, ontology: Ontology, place: str) -> Class:
    if name not in ontology.classes:
        way_out = suggestion(name, ontology.classes)
        raise fault(place, f"the ontology {ontology.name!r} has no class {name!r}; {way_out}")
    return ontology.classes[name]


def property_named(name: str, cls: Class, place: str) -> Property:
    if name not in cls.properties:
        way_out = suggestion(name, cls.properties)
        raise fault(place, f"{cls.name} has no property {name!r}; {way_out}")
    return cls.properties[name]


def member_pages(page: Page, data: str, path: str | None) -> list[Page]:
    """For each object at the path, the page as if that object were all of the block."""
    found = (item for block in page.blocks(data) for _, item in values_at(block.data, path or ""))
    objects = (item for item in found if isinstance(item, dict))
    return [Page(page.document, page.root, {data: [Block(data, item)]}) for item in objects]


class CompiledRule:
    """`fixed` names the fields that a person has vouched for, which are read as they stand."""

    def __init__(
        self, rule: RecordRule, ontology: Ontology, cls: Class, fixed: Container[str] = ()
    ) -> None:
        self.rule = rule
        self.cls = cls
        self.fields = {spec.name: CompiledField(spec, ontology, cls) for spec in rule.fields}
        self.parts = [_part(part, ontology, cls) for part in rule.parts]
        learned = (
            f for name, f in self.fields.items() if f.spec.filled is not None and name not in fixed
        )
        self._learned = {f.prop.name: (f.reader, f.spec.conventions) for f in learned}
        self._prices = [p for p in paired_prices(cls.properties) if p[0] in self._learned]

    @property
    def selects_above(self) -> list[str]:
        """The selectors by which it and its parts read what stands above a record."""
        finds = (way.find for field in self.fields.values() for way in field.consulted)
        own = [find.select for find in finds if find.take == "above" and find.select]
        return own + [select for _, part in self.parts for select in part.selects_above]

    def drafts(
        self, page: Page, within: Sequence[LexborNode], most: int | None = None
    ) -> list[Draft]:
        """The rule's records among these nodes, or the first `most`, read a field at a time."""
        rule = self.rule
        if rule.data:
            places = [(own, within) for own in member_pages(page, rule.data, rule.path)[:most]]
        else:
            entries = record_roots(page, within, rule.select, rule.span, rule.by, most)
            places = [(page, roots) for roots in entries]
        drafts = Draft.blanks(rule, self.cls, places)
        for compiled in self.fields.values():
            compiled.fill(drafts)
        for prop, part in self.parts:
            for draft in drafts:
                draft.nest(prop, part.drafts(draft.page, draft.roots))
        if drafts and drafts[0].roots[0] is page.root and not rule.data:
            settle(drafts[0], self._learned.values())
        for former, current in self._prices:
            for draft in drafts:
                drop_false_former_price(draft, former, current)
        return drafts


def _part(rule: RecordRule, ontology: Ontology, owner: Class) -> tuple[Property, CompiledRule]:
    prop = property_named(rule.name, owner, rule.place)
    if prop.type not in ontology.classes:
        cause = f"{owner.name}.{prop.name} is of the type {prop.type}, which has no parts"
        raise fault(rule.place, f"{cause}; write <field> in place of <record>")
    return prop, CompiledRule(rule, ontology, ontology.classes[prop.type])


class CompiledField:
    def __init__(self, spec: Field, ontology: Ontology, cls: Class) -> None:
        self.spec = spec
        self.prop = property_named(spec.name, cls, spec.place)
        # An ontology that was made up from the wrapper has no patterns to ask for.
        pattern = spec.pattern if ontology.name else None
        try:
            self.reader = PropertyReader(ontology, cls, self.prop, pattern)
        except OntologyError as error:
            raise fault(spec.place, str(error)) from error
        self.ways = [Way(find, self) for find in spec.finds]
        self.spare = Way(spec.spare, self) if spec.spare else None
        self._is_doubtful, self._is_withheld = is_doubtful(spec), is_withheld(spec)
        self.rival = Way(spec.rival, self) if spec.rival and self._is_doubtful else None
        if spec.value is not None and not self.read([spec.value], Context(spec.conventions)):
            cause = f"value={spec.value!r} is no value of {cls.name}.{spec.name}"
            raise fault(spec.place, f"{cause}; write it as a page would write a {self.prop.type}")

    @property
    def consulted(self) -> list["Way"]:
        """The ways that decide what a record says: the finds, and the rival that a doubt names."""
        return [*self.ways, self.rival] if self.rival else self.ways

    def read(self, texts: Sequence[str], context: Context) -> list[Read]:
        return read_texts(self.reader, texts, context, Find())

    def fill(self, drafts: Sequence[Draft]) -> None:
        """Give each of one page's records the value of the first find that has one for it."""
        for way in self.ways:
            drafts = self._fill_by(way, drafts) if drafts else []
        if self.spec.value is not None:
            for draft in drafts:
                document = draft.page.document
                context = Context(self.spec.conventions, document.base_url, document.now)
                if reads := self.read([self.spec.value], context):
                    draft.put(self.prop, reads, "", FIXED, self.spec.confidence)

    def _fill_by(self, way: "Way", drafts: Sequence[Draft]) -> list[Draft]:
        """Give the records the values at one find, and return those for which it has none."""
        name, kind, origin, read = self.prop.name, self.prop.type, way.origin, way.read_line
        context, lacking = way.context(drafts[0].page), []
        for draft, found in zip(drafts, way.places(drafts), strict=True):
            if found is None:
                lacking.append(draft)
                continue
            texts, around = (
                ([found], "") if isinstance(found, str) else (found.texts, found.context)
            )
            if read is None or len(texts) != 1:
                reads = way.read(texts, context)
            else:
                line = one_line(text := texts[0], kind)
                reading = read(line, context) if has_content(line) else None
                if reading and not (reading.fills or reading.warning or reading.precision):
                    value = draft.values[name] = reading.value
                    start, end, score = reading.start, reading.end, reading.score
                    draft.notes.append((origin, text, around, line, value, start, end, score))
                    if self._is_doubtful:
                        self._doubt(draft, [Read(reading, line)])
                    continue
                reads = [Read(reading, line)] if reading else []
            sighting = Sighting(way.find, texts, reads, around)
            if reads:
                self.put(draft, sighting, origin.path)
            else:
                draft.miss(name, sighting)
                lacking.append(draft)
        return lacking

    def put(self, draft: Draft, sighting: Sighting, path: str) -> None:
        draft.sightings[self.prop.name] = sighting
        draft.put(self.prop, sighting.reads, sighting.context, path, self.spec.confidence)
        if self._is_doubtful:
            self._doubt(draft, sighting.reads)

    def _doubt(self, draft: Draft, reads: list[Read]) -> None:
        rival = self.rival.look(draft.page, draft.roots) if self.rival else None
        warning = warning_for(self.spec, reads, rival.reads if rival else ())
        draft.doubt(self.prop.name, warning, withhold=self._is_withheld)


class Way:
    """One find of a field."""

    def __init__(self, find: Find, field: CompiledField) -> None:
        self.find = find
        self.locator = Locator(find, field.prop)
        self.origin = Origin(field.prop.name, find, self.locator.place, field.spec.confidence)
        self.read_line = line_reader(field.reader, find)
        self.read = texts_reader(field.reader, find)
        self._has_pattern = bool(field.spec.pattern or field.prop.pattern)
        self._conventions = conventions_at(find, field.spec.conventions, field.prop)

    def places(self, drafts: Sequence[Draft]) -> Iterator[Found | str | None]:
        """Its place in each of one page's records, as `Locator.column` gives it."""
        if len(drafts) == 1 or drafts[0].rule.data:  # each record then has a page of its own
            return (self.locator.locate(draft.page, draft.roots) for draft in drafts)
        return self.locator.column(drafts[0].page, [draft.roots for draft in drafts])

    def look(
        self, page: Page, roots: Sequence[LexborNode], seen: Sighting | None = None
    ) -> Sighting | None:
        """What it sees in one record. A text that another find has `seen` is not read again."""
        if (found := self.locator.locate(page, roots)) is None:
            return None
        if seen and seen.texts == found.texts and read_alike(seen.find, self.find):
            return Sighting(self.find, found.texts, seen.reads, found.context)
        reads = self.read(found.texts, self.context(page))
        return Sighting(self.find, found.texts, reads, found.context)

    def context(self, page: Page) -> Context:
        document = page.document
        # A name's score serves only verification, which gets it from the pages that it audits.
        scores_names = self._has_pattern or not page.is_cut
        return Context(
            self._conventions, document.base_url, document.now, scores_names, document.is_data
        )
