"""Replaying a wrapper: the only way that a page of a template becomes records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from gleanery.ontology import Class, Ontology, Property
from gleanery.records import Evidence, Record, Value, is_filled
from gleanery.values import Context, PropertyReader
from gleanery.wrappers.fields import Read, conventions_at, read_texts
from gleanery.wrappers.locating import Locator, Page
from gleanery.wrappers.model import Field, RecordRule, Wrapper


@dataclass(slots=True)
class _Draft:
    values: dict[str, Value]
    evidence: dict[str, list[Evidence]] = field(default_factory=dict)
    warnings: dict[str, str] = field(default_factory=dict)


class Replayer:
    """A wrapper, compiled against an ontology."""

    def __init__(self, wrapper: Wrapper, ontology: Ontology) -> None:
        self.wrapper = wrapper
        self._rules = [_Rule(r, ontology, ontology.classes[r.name]) for r in wrapper.records]

    def fits(self, page: Page) -> bool:
        """Whether the page has most of the template's marks."""
        marks = self.wrapper.marks
        return 2 * sum(page.root.css_first(mark) is not None for mark in marks) >= len(marks)

    def records(self, page: Page) -> list[Record]:
        document = page.document
        records = []
        for rule in self._rules:
            for draft in rule.drafts(page, [page.root]):
                fields: dict[str, Value] = {
                    "@type": rule.cls.name,
                    "@source": document.source,
                    "@url": document.url,
                    **draft.values,
                }
                if draft.warnings:
                    fields["@warnings"] = draft.warnings
                records.append(Record(fields, draft.evidence))
        return records


def record_roots(
    select: str | None, span: int, within: Sequence[LexborNode]
) -> list[Sequence[LexborNode]]:
    """The nodes of each record that starts at `select`."""
    if select is None:
        return [within]
    starts = [start for root in within if root.is_element_node for start in root.css(select)]
    if span == 1:
        return [[start] for start in starts]
    ends = set(starts)
    return [list(_run(start, span, ends)) for start in starts]


def _run(start: LexborNode, span: int, ends: set[LexborNode]) -> Iterator[LexborNode]:
    node: LexborNode | None = start
    while node is not None and (span := span - node.is_element_node) >= 0:
        if not node.is_comment_node:
            yield node
        node = node.next
        if node in ends:
            return


class _Rule:
    def __init__(self, rule: RecordRule, ontology: Ontology, cls: Class) -> None:
        self.cls = cls
        self._rule = rule
        self._fields = [_Field(f, ontology, cls) for f in rule.fields]
        self._parts = [_part(part, ontology, cls.properties[part.name]) for part in rule.parts]
        self._required = [prop.name for prop in cls.properties.values() if prop.required]

    def drafts(self, page: Page, within: Sequence[LexborNode]) -> Iterator[_Draft]:
        for roots in record_roots(self._rule.select, self._rule.span, within):
            draft = _Draft({n: [] if p.many else None for n, p in self.cls.properties.items()})
            for compiled in self._fields:
                compiled.fill(draft, page, roots)
            for prop, part in self._parts:
                _nest(draft, prop, list(part.drafts(page, roots)))
            if draft.evidence and all(is_filled(draft.values[name]) for name in self._required):
                yield draft


def _part(rule: RecordRule, ontology: Ontology, prop: Property) -> tuple[Property, _Rule]:
    return prop, _Rule(rule, ontology, ontology.classes[prop.type])


def _nest(draft: _Draft, prop: Property, parts: list[_Draft]) -> None:
    if parts := parts if prop.many else parts[:1]:
        draft.values[prop.name] = [p.values for p in parts] if prop.many else parts[0].values
        draft.evidence[prop.name] = [next(iter(p.evidence.values()))[0] for p in parts]


class _Field:
    def __init__(self, spec: Field, ontology: Ontology, cls: Class) -> None:
        self._spec = spec
        self._cls = cls
        prop = cls.properties[spec.name]
        self._reader = PropertyReader(ontology, cls, prop)
        self._locators = [
            (Locator(find, prop), conventions_at(find, spec.conventions)) for find in spec.finds
        ]

    def fill(self, draft: _Draft, page: Page, roots: Sequence[LexborNode]) -> None:
        for locator, conventions in self._locators:
            if (found := locator.locate(page, roots)) is None:
                continue
            context = Context(conventions, page.document.base_url, page.document.now)
            if reads := read_texts(self._reader, found.texts, context):
                self._put(draft, self._reader.prop, reads, found.context, locator.place)
                return

    def _put(
        self, draft: _Draft, prop: Property, reads: list[Read], context: str, place: str
    ) -> None:
        values = [read.reading.value for read in reads]
        draft.values[prop.name] = values if prop.many else values[0]
        draft.evidence[prop.name] = [
            Evidence(read.span, context or read.text, place, self._spec.confidence)
            for read in reads
        ]
        for read in reads:
            if read.reading.warning:
                draft.warnings[prop.name] = read.reading.warning
            for name, reading in (read.reading.fills or {}).items():
                if name in draft.values and not is_filled(draft.values[name]):
                    other = self._cls.properties[name]
                    self._put(draft, other, [Read(reading, read.text)], context, place)
