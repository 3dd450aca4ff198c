"""From the texts that a positional pattern took to records.

A text belongs to the nearest record of its class around it. Outside any, it is a heading that
the following records share; and a class with no `<record>` has one, for the page or as a part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from gleanery.ontology import Class, Ontology, Property
from gleanery.values import Context
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Page
from gleanery.wrappers.model import (
    Attribute,
    Element,
    Field,
    Group,
    RecordRule,
    Run,
    Skip,
    Step,
    Text,
)
from gleanery.wrappers.positional.matcher import Bound, Item, Matcher
from gleanery.wrappers.rules import CompiledField, CompiledRule, Draft, Sighting, class_named


def steps_in(step: Step) -> Iterator[Step | Attribute]:
    """The step and all within it, in the file's order."""
    yield step
    if isinstance(step, Element):
        yield from step.attributes
    if not isinstance(step, Text | Skip):
        for inner in step.steps:
            yield from steps_in(inner)


def split_bind(bind: str) -> tuple[str, str]:
    cls, _, prop = bind.partition(".")
    return cls, prop


@dataclass(eq=False)
class _Entry:
    rule: CompiledRule
    nodes: Sequence[LexborNode]
    texts: dict[str, list[Bound]] = field(default_factory=dict)
    parts: list[tuple[Property, "_Entry"]] = field(default_factory=list)


@dataclass
class _Harvest:
    root: LexborNode
    entries: list[_Entry] = field(default_factory=list)
    headings: dict[str, dict[str, list[Bound]]] = field(default_factory=dict)
    """By class and property."""


class CompiledBody:
    def __init__(self, body: Group, ontology: Ontology, wrapper: str) -> None:
        self._matcher = Matcher(body, wrapper)
        self._ontology = ontology
        self._runs: dict[int, CompiledRule] = {}
        self._implied: dict[str, CompiledRule] = {}
        self._binds: dict[int, tuple[str, CompiledField]] = {}
        for step in steps_in(body):
            if isinstance(step, Run):
                self._runs[id(step)] = self._rule(step.name, step.fields, step.place)
            elif isinstance(step, Text | Attribute) and step.bind:
                owner, name = split_bind(step.bind)
                rule = self._implied[owner] = self._rule(owner, (), step.place)
                spec = Field(name, (), pattern=step.pattern, place=step.place)
                self._binds[id(step)] = owner, CompiledField(spec, ontology, rule.cls)
        self.rules = list(self._runs.values())
        self.classes = {*self._implied, *(rule.cls.name for rule in self.rules)}

    def _rule(self, name: str, fields: tuple[Field, ...], place: str) -> CompiledRule:
        cls = class_named(name, self._ontology, place)
        return CompiledRule(RecordRule(name, fields), self._ontology, cls)

    def drafts(self, page: Page) -> list[Draft] | None:
        """The page's records; None if it does not match the pattern."""
        if (items := self._matcher.match(page.root)) is None:
            return None
        harvest = _Harvest(page.root)
        self._gather(items, [], harvest)
        return [self._draft(entry, page) for entry in harvest.entries]

    def _gather(self, items: list[Item], around: list[_Entry], harvest: _Harvest) -> None:
        for item in items:
            if isinstance(item, Bound):
                self._bind(item, around, harvest)
                continue
            entry = _Entry(self._runs[id(item.run)], item.nodes)
            headings = dict(harvest.headings.get(item.run.name, {}))
            self._attach(entry, around, harvest)
            self._gather(item.items, [entry, *around], harvest)
            entry.texts = headings | entry.texts

    def _bind(self, bound: Bound, around: list[_Entry], harvest: _Harvest) -> None:
        owner, compiled = self._binds[id(bound.step)]
        name = compiled.prop.name
        entry = next((e for e in around if self._is_a(e.rule.cls, owner)), None)
        if entry is None and any(rule.cls.name == owner for rule in self.rules):
            harvest.headings.setdefault(owner, {})[name] = [bound]
            return
        entry = entry or self._implied_entry(self._implied[owner], around, harvest)
        entry.texts.setdefault(name, []).append(bound)

    def _implied_entry(self, rule: CompiledRule, around: list[_Entry], harvest: _Harvest) -> _Entry:
        holder = _holder(rule.cls, around)
        peers = [part for _, part in holder[0].parts] if holder else harvest.entries
        entry = next((peer for peer in peers if peer.rule is rule), None)
        if entry is None:
            self._attach(entry := _Entry(rule, [harvest.root]), around, harvest)
        return entry

    def _attach(self, entry: _Entry, around: list[_Entry], harvest: _Harvest) -> None:
        if holder := _holder(entry.rule.cls, around):
            holder[0].parts.append((holder[1], entry))
        else:
            harvest.entries.append(entry)

    def _is_a(self, cls: Class | None, name: str) -> bool:
        while cls is not None and cls.name != name:
            cls = self._ontology.parent_of(cls)
        return cls is not None

    def _draft(self, entry: _Entry, page: Page) -> Draft:
        [draft] = Draft.blanks(entry.rule.rule, entry.rule.cls, [(page, entry.nodes)])
        for compiled in entry.rule.fields.values():
            compiled.fill([draft])
        context = Context(base_url=page.document.base_url, now=page.document.now)
        for bounds in entry.texts.values():
            self._fill(draft, bounds, context)
        for prop in dict.fromkeys(prop for prop, _ in entry.parts):
            draft.nest(prop, [self._draft(part, page) for of, part in entry.parts if of is prop])
        return draft

    def _fill(self, draft: Draft, bounds: list[Bound], context: Context) -> None:
        """Set a property from its texts: the first that can be read, or running text joined."""
        first = self._binds[id(bounds[0].step)][1]
        texts = [bound.text for bound in bounds]
        if first.prop.type in ("longtext", "address") and not first.prop.many:
            reads = first.read(["\n".join(texts)], context)
        else:
            readers = (self._binds[id(bound.step)][1] for bound in bounds)
            pairs = zip(readers, texts, strict=True)
            reads = [read for reader, text in pairs for read in reader.read([text], context)]
        sighting = Sighting(Find(), texts, reads)
        if reads:
            first.put(draft, sighting, bounds[0].path)
        else:
            draft.miss(first.prop.name, sighting)


def _holder(cls: Class, around: list[_Entry]) -> tuple[_Entry, Property] | None:
    """The nearest record that has a property for objects of this class."""
    pairs = ((entry, prop) for entry in around for prop in entry.rule.cls.properties.values())
    return next(((entry, prop) for entry, prop in pairs if prop.type == cls.name), None)
