"""The records of the classes that are `from: prose`."""

from collections.abc import Iterator, Sequence

from gleanery.errors import OntologyError
from gleanery.language.folding import phrase
from gleanery.ontology import Class, Ontology
from gleanery.prose.asides import without_asides
from gleanery.prose.drafts import Draft
from gleanery.prose.grammar import Grammar
from gleanery.prose.statements import Statement, statements_of
from gleanery.prose.status import verb_of
from gleanery.prose.text import Sentence

_MOST_COMPARED = 50  # earlier facts with the same value; keeps merging linear
MAX_SENTENCES = 20
"""Of one document, that are kept as evidence for one fact."""


class FactReader:
    def __init__(self, ontology: Ontology, classes: Sequence[Class]) -> None:
        self._grammar = Grammar(ontology)
        self._entities = [cls for cls in classes if not cls.rules]
        self._relations = [cls for cls in classes if cls.rules]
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
        return drafts.kept

    def _named(self, cls: Class, sentence: Sentence) -> Iterator[Draft]:
        """A class without rules is known by its first property."""
        prop = next(iter(cls.properties.values()))
        terms = self._grammar.terms(cls, prop, sentence) or {}
        for term in self._grammar.slot(cls, prop).on_their_own(terms, sentence):
            draft = Draft(cls)
            draft.add(prop, term.value, term.evidence(sentence), term.warning)
            yield draft

    def _statements(self, cls: Class, whole: Sentence) -> list[Statement]:
        found: list[Statement] = []
        used: set[object] = set()
        for rule in self._grammar.worth_trying(cls, whole):
            for sentence in filter(None, (without_asides(whole) if rule.has_gaps else None, whole)):
                for match in rule.find(sentence):
                    fills, verb = rule.fills(match), verb_of(match, sentence)
                    # A rule reads a verb once; with no verb, the first rule to use a value has it.
                    uses: set[object] = {(p, term.start) for p, term in fills if not term.mention}
                    if verb:
                        uses = {(rule, sentence.tokens[verb.start].start)}
                    if used.isdisjoint(uses):
                        used |= uses
                        found += statements_of(fills, match, sentence)
        return found


class _Distinct:
    """Facts that agree are one, even if one of them says more."""

    def __init__(self) -> None:
        self.kept: list[Draft] = []
        self._by_value: dict[tuple[object, ...], list[Draft]] = {}

    def add(self, draft: Draft) -> None:
        keys = [(draft.cls, draft.status, name, held) for name, held in _spelt(draft).items()]
        earlier = (each for key in keys for each in self._by_value.get(key, ())[-_MOST_COMPARED:])
        same = next((each for each in earlier if _agree(each, draft)), None)
        if same:
            _merge(same, draft)
        else:
            self.kept.append(draft)
        for key in keys:
            alike = self._by_value.setdefault(key, [])
            if (same or draft) not in alike[-_MOST_COMPARED:]:
                alike.append(same or draft)


def _spelt(draft: Draft) -> dict[str, frozenset[str]]:
    return {
        name: frozenset(
            phrase(value) or value if isinstance(value, str) else repr(value) for value in values
        )
        for name, values in draft.values.items()
    }


def _agree(one: Draft, other: Draft) -> bool:
    spelt, others = _spelt(one).items(), _spelt(other).items()
    return spelt <= others or others <= spelt


def _merge(kept: Draft, draft: Draft) -> None:
    for name, entries in draft.evidence.items():
        kept.values.setdefault(name, draft.values[name])
        held = kept.evidence.setdefault(name, [])
        # One sentence shows that a name occurs; a fact is as good as its sentences.
        is_wanted = not held or (kept.status and len(held) < MAX_SENTENCES)
        if is_wanted and all(entry.path != entries[0].path for entry in held):
            held += entries
    kept.warnings = draft.warnings | kept.warnings
