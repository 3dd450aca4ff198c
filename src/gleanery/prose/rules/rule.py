"""One rule, run by the common token automaton on the terms that its grammar finds."""

from collections.abc import Iterable
from itertools import chain
from typing import Protocol

from gleanery.language.tables import row
from gleanery.ontology import Class, Edge, Ontology, Pattern, Property
from gleanery.ontology.patterns import START
from gleanery.prose.terms import (
    Members,
    Term,
    TermFinder,
    Terms,
    with_descriptions,
    word_before_description,
)
from gleanery.prose.text import Sentence
from gleanery.values.patterns import Match, WordLists, matcher


class TermSource(Protocol):
    """What finds a sentence's terms for a rule. `Grammar` is one, shared by an ontology's rules."""

    ontology: Ontology
    lexicon: WordLists

    def members(self, name: str, sentence: Sentence) -> Members: ...

    def slot(self, cls: Class, prop: Property) -> TermFinder: ...

    def terms(self, cls: Class, prop: Property | None, sentence: Sentence) -> Terms | None: ...


class Rule:
    def __init__(
        self, grammar: TermSource, cls: Class, prop: Property | None, pattern: Pattern
    ) -> None:
        self._grammar, self._cls, self._prop = grammar, cls, prop
        self.matcher = matcher.Matcher(pattern)
        self._referents = {
            edge.argument: grammar.ontology.resolve(edge.argument, cls, prop)
            for edge in pattern.edges("value")
        }
        words = {edge.argument.lower() for edge in pattern.edges("word", "exact")}
        named = [each.cls for each in self._referents.values() if each and not each.prop]
        is_choice = all(e.kind == "value" and e.target is None for e in pattern.edges())
        self.choices = named if is_choice and len(named) == len(self._referents) else []
        """The classes, if it is no more than a choice between them: `{Organization} | {Person}`."""
        self._needed = [e for e in pattern.edges("value", "member") if _is_needed(e, pattern)]
        self.has_gaps = any(pattern.edges("gap"))
        self.spells_by = "by" in words
        takes = not words.isdisjoint(row("modality", "taking"))
        self._passes_over = row("modality", "sellers") - words if takes else frozenset()

    def has_its_terms(self, sentence: Sentence) -> bool:
        """Whether the sentence has a value for each `{...}` that the rule cannot do without."""
        return all(self._is_there(edge, sentence) for edge in self._needed)

    def find(self, sentence: Sentence) -> list[Match]:
        return self.matcher.find(sentence, *self._sources(sentence))

    def by_start(self, sentence: Sentence) -> dict[int, Match]:
        return dict(self.matcher.by_start(sentence, *self._sources(sentence)))

    def fills(self, match: Match) -> list[tuple[Property, Term]]:
        """The class's own properties that a match read. `{Class}` fills one of that type."""
        fills = []
        own = self._cls.properties.values()
        for step in match.steps():
            if step.edge.kind == "value" and (referent := self._referents[step.edge.argument]):
                typed = (prop for prop in own if prop.type == referent.cls.name)
                if (prop := referent.prop or next(typed, None)) and prop in own:
                    fills.append((prop, step.found))
        return fills

    def _is_there(self, edge: Edge, sentence: Sentence) -> bool:
        if edge.kind == "member":
            return bool(self._grammar.members(edge.argument, sentence))
        referent = self._referents.get(edge.argument) if edge.kind == "value" else None
        if not referent or (referent.prop and referent.prop is self._prop):
            return True
        return self._grammar.terms(referent.cls, referent.prop, sentence) != {}

    def _sources(self, sentence: Sentence) -> tuple[matcher.Terms, matcher.Starts]:
        """The automaton's source of terms, and the tokens at which a match can start.

        The automaton asks at many tokens, so each edge's terms are fetched only once.
        """
        tables: dict[tuple[str, str], Terms | Members | None] = {}

        def table(edge: Edge) -> Terms | Members | None:
            if (key := (edge.kind, edge.argument)) not in tables:
                tables[key] = self._everywhere(edge, sentence)
            return tables[key]

        def terms(edge: Edge, at: int) -> Iterable[tuple[int, object]]:
            found = table(edge)
            return self._read_at(at, edge, sentence) if found is None else found.get(at, ())

        openings = [table(edge) for edge in self.matcher.opening_edges]
        return terms, None if None in openings else chain(*filter(None, openings))

    def _everywhere(self, edge: Edge, sentence: Sentence) -> Terms | Members | None:
        """All the terms of an edge in the sentence.

        It is None for a word, a label or free text, which are read where they are asked for.
        """
        if edge.kind == "member":
            members = self._grammar.members(edge.argument, sentence)
            # A pattern's value is the words that it matched, and a description is none of them.
            return members if self._prop else with_descriptions(members, sentence)
        referent = self._referents.get(edge.argument) if edge.kind == "value" else None
        if not referent or (referent.prop and referent.prop is self._prop):
            return None
        terms = self._grammar.terms(referent.cls, referent.prop, sentence)
        if terms and self._passes_over:
            terms = {
                at: [each for each in found if not self._is_seller(each[1], sentence)]
                for at, found in terms.items()
            }
        return terms and with_descriptions(terms, sentence)

    def _read_at(self, at: int, edge: Edge, sentence: Sentence) -> Iterable[tuple[int, object]]:
        if edge.kind == "label":
            return self._grammar.lexicon.terms(edge, sentence, at, self._cls, self._prop)
        referent = self._referents[edge.argument]
        if not referent or not referent.prop:
            return ()
        return self._grammar.slot(referent.cls, referent.prop).free_text(sentence, at)

    def _is_seller(self, term: Term, sentence: Sentence) -> bool:
        before = term.mention and word_before_description(term.start, sentence)
        return before in self._passes_over


def _is_needed(edge: Edge, pattern: Pattern) -> bool:
    """Whether every way through the pattern takes this edge."""
    states: list[str | None] = [START]
    for state in states:
        if state is None:
            return False
        onward = {each.target for each in pattern.states[state] if each is not edge}
        states += onward.difference(states)
    return True
