"""The records of the classes that are `from: prose`."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from gleanery.errors import OntologyError
from gleanery.language.folding import fold
from gleanery.ontology import Class, Ontology, Property
from gleanery.prose.drafts import Draft
from gleanery.prose.rules import Grammar, Rule, passive_matches, without_asides
from gleanery.prose.statements import (
    Statement,
    circumstance,
    holds_posts,
    statements_of,
    tenure_of,
    verb_of,
)
from gleanery.prose.text import Sentence
from gleanery.values.patterns import Match

_MOST_COMPARED = 50  # earlier facts with the same value; keeps merging linear
MAX_SENTENCES = 20
"""Of one document, that are kept as evidence for one fact."""

_Spelt = frozenset[tuple[str, tuple[str, ...]]]
"""Each filled property with its folded values."""


class FactReader:
    def __init__(self, ontology: Ontology, classes: Sequence[Class]) -> None:
        self._grammar = Grammar(ontology)
        self._entities = [cls for cls in classes if not cls.rules]
        self._relations = [cls for cls in classes if cls.rules]
        self._posts = set(filter(holds_posts, self._relations))
        self._circumstances = {cls: _circumstances(cls) for cls in self._relations}
        for cls in self._entities:
            prop = next(iter(cls.properties.values()))
            if self._grammar.slot(cls, prop).is_free:
                raise OntologyError(
                    f"{ontology.path or ontology.name}: nothing tells {cls.name} from other words"
                    f" in prose; give it 'rules', or give {cls.name}.{prop.name} a 'vocabulary',"
                    " a 'pattern' or a type such as 'organization'"
                )

    def read(self, sentences: Sequence[Sentence]) -> list[Draft]:
        """Each entity and fact once, in the order of their first sentences."""
        drafts = _Distinct()
        for sentence in sentences:
            for cls in self._entities:
                for draft in self._named(cls, sentence):
                    drafts.add(draft)
            for cls in self._relations:
                for statement in self._statements(cls, sentence):
                    if (draft := statement.draft(cls, sentence)).is_complete:
                        drafts.add(draft)
            sentence.forget()  # a long text would otherwise keep every rule's tables
        return list(drafts.kept)

    def _named(self, cls: Class, sentence: Sentence) -> Iterator[Draft]:
        """The records of a class without rules: one for each value of its first property."""
        prop = next(iter(cls.properties.values()))
        slot = self._grammar.slot(cls, prop)
        if slot.is_name and not (sentence.mentions or prop.vocabulary):
            return
        terms = self._grammar.terms(cls, prop, sentence) or {}
        for term in slot.on_their_own(terms, sentence):
            draft = Draft(cls)
            draft.add(prop, term.value, term.evidence(sentence), term.warning)
            yield draft

    def _statements(self, cls: Class, whole: Sentence) -> list[Statement]:
        found: list[Statement] = []
        used: set[object] = set()
        for rule in self._grammar.worth_trying(cls, whole):
            for sentence, match in _matches(rule, whole):
                fills, verb = rule.fills(match), verb_of(match, sentence)
                # A rule reads a verb once; with no verb, the first rule to use a value has it.
                uses: set[object] = {(p, term.start) for p, term in fills if not term.mention}
                if verb:
                    uses = {(rule, sentence.tokens[verb.start].start)}
                if used.isdisjoint(uses):
                    statements = statements_of(fills, match, sentence)
                    found += (self._in_full(each, cls, whole, sentence) for each in statements)
                    used |= uses if verb or statements else set()
        return found

    def _in_full(
        self, statement: Statement, cls: Class, whole: Sentence, sentence: Sentence
    ) -> Statement:
        """The statement with what the sentence says beyond the rule.

        That is a date, an amount, and whether a post is still held.
        """
        if cls in self._posts:
            statement = replace(statement, status=tenure_of(statement, whole, sentence))
        for prop in self._circumstances[cls]:
            terms = self._grammar.terms(cls, prop, whole) or {}
            if term := circumstance(prop, terms, statement, whole):
                statement = replace(statement, fills=[*statement.fills, (prop, term)])
        return statement


def _circumstances(cls: Class) -> list[Property]:
    """The first date and the first amount of money that none of the class's rules names."""
    named = {edge.argument for rule in cls.rules for edge in rule.edges("value")}
    others = [
        p for p in cls.properties.values() if p.type in ("date", "money") and p.name not in named
    ]
    return list({prop.type: prop for prop in reversed(others)}.values())


def _matches(rule: Rule, whole: Sentence) -> Iterator[tuple[Sentence, Match]]:
    """The rule's matches in each way of reading the sentence, the most trusted first."""
    bare = without_asides(whole, rule.spells_by) if rule.has_gaps else None
    for sentence in filter(None, (bare, whole)):
        yield from ((sentence, match) for match in rule.find(sentence))
    if "by" in whole.forms:
        yield from passive_matches(rule, without_asides(whole, keeps_by=True) or whole)


class _Distinct:
    """Gathers facts, and merges those that agree, even if one of them says more."""

    def __init__(self) -> None:
        self.kept: dict[Draft, _Spelt] = {}
        self._by_value: dict[tuple[object, ...], deque[Draft]] = {}

    def add(self, draft: Draft) -> None:
        spelt = _spelt(draft)
        alike = [
            self._by_value.setdefault((draft.cls, _kind(draft), each), deque(maxlen=_MOST_COMPARED))
            for each in sorted(spelt)
        ]
        agreeing = (
            each
            for each in chain(*alike)
            if _says_all_of(each, self.kept[each], draft, spelt)
            or _says_all_of(draft, spelt, each, self.kept[each])
        )
        same = next(agreeing, draft)
        if same is not draft:
            _merge(same, draft)
        self.kept[same] = spelt if same is draft else _spelt(same)
        for earlier in alike:
            if same not in earlier:
                earlier.append(same)


def _kind(draft: Draft) -> str | None:
    """The status by which facts are compared, in which `former` is `stated`.

    News of a resignation also calls its subject by the title that was given up.
    """
    return "stated" if draft.status == "former" else draft.status


def _says_all_of(one: Draft, its: _Spelt, other: Draft, theirs: _Spelt) -> bool:
    """Whether one fact says all that the other does.

    A day says all that its month or its year does, and roles all that a list of names does.
    """
    return all(
        one.cls.properties[name].type == "date"
        and one.values.get(name, [""])[0].startswith(other.values[name][0])
        for name, _ in theirs - its
        if not _is_among(name, one, other)
    )


def _is_among(name: str, one: Draft, other: Draft) -> bool:
    is_gathered = one.gathered is not None and one.gathered.name == name
    return is_gathered and all(value in one.values[name] for value in other.values[name])


def _spelt(draft: Draft) -> _Spelt:
    return frozenset(
        (
            name,
            tuple(sorted(fold(each) if isinstance(each, str) else repr(each) for each in values)),
        )
        for name, values in draft.values.items()
    )


def _merge(kept: Draft, draft: Draft) -> None:
    for name, entries in draft.evidence.items():
        new, old = draft.values[name], kept.values.setdefault(name, draft.values[name])
        is_date = kept.cls.properties[name].type == "date"
        if len(new) > len(old) or (is_date and len(new[0]) > len(old[0])):
            kept.values[name], kept.evidence[name] = (
                new,
                [*entries, *kept.evidence[name][len(entries) :]],
            )
        held = kept.evidence.setdefault(name, [])
        # One sentence shows that a name occurs; a fact is as good as its sentences.
        is_wanted = not held or (kept.status and len(held) < MAX_SENTENCES)
        if is_wanted and all(entry.path != entries[0].path for entry in held):
            held += entries
    kept.gathered = kept.gathered or draft.gathered
    kept.status = "former" if draft.status == "former" else kept.status
    kept.warnings = draft.warnings | kept.warnings
