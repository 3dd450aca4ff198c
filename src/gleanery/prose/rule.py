"""One rule, run by the common token automaton on the terms that its grammar finds."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from gleanery.language.tables import row
from gleanery.ontology import Class, Edge, Pattern, Property
from gleanery.prose.descriptions import described, word_before_description
from gleanery.prose.terms import Term
from gleanery.prose.text import Sentence
from gleanery.values.matcher import Matcher
from gleanery.values.matches import Match

if TYPE_CHECKING:
    from gleanery.prose.grammar import Grammar


class Rule:
    def __init__(
        self, grammar: "Grammar", cls: Class, prop: Property | None, pattern: Pattern
    ) -> None:
        self._grammar, self._cls, self._prop = grammar, cls, prop
        self.matcher = Matcher(pattern, self._is_there)
        self._referents = {
            edge.argument: grammar.ontology.resolve(edge.argument, cls, prop)
            for edge in pattern.edges("value")
        }
        words = {edge.argument.lower() for edge in pattern.edges("word", "exact")}
        named = [each.cls for each in self._referents.values() if each and not each.prop]
        is_choice = all(e.kind == "value" and e.target is None for e in pattern.edges())
        self.choices = named if is_choice and len(named) == len(self._referents) else []
        """The classes, if it is no more than a choice between them: `{Organization} | {Person}`."""
        self.has_gaps = any(pattern.edges("gap"))
        self.spells_by = "by" in words
        takes = not words.isdisjoint(row("modality", "taking"))
        self._passes_over = row("modality", "sellers") - words if takes else frozenset()

    def find(self, sentence: Sentence) -> list[Match]:
        return self.matcher.find(sentence, partial(self._terms, sentence))

    def by_start(self, sentence: Sentence) -> dict[int, Match]:
        return dict(self.matcher.by_start(sentence, partial(self._terms, sentence)))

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

    def _terms(self, sentence: Sentence, edge: Edge, at: int) -> Iterable[tuple[int, object]]:
        grammar = self._grammar
        if edge.kind == "member":
            return grammar.members(edge.argument, sentence).get(at, ())
        if edge.kind == "label":
            return grammar.lexicon.terms(edge, sentence, at, self._cls, self._prop)
        if not (referent := self._referents[edge.argument]):
            return ()
        cls, prop = referent.cls, referent.prop
        terms = None if prop and prop is self._prop else grammar.terms(cls, prop, sentence)
        if terms is None:
            return grammar.slot(cls, prop).free_text(sentence, at) if prop else ()
        found = terms.get(at, ())
        if terms and (later := terms.get(described(sentence).get(at, -1))):
            found = [*later, *found]
        if found and self._passes_over:
            return [(end, term) for end, term in found if not self._is_seller(term, sentence)]
        return found

    def _is_seller(self, term: Term, sentence: Sentence) -> bool:
        before = term.mention and word_before_description(term.start, sentence)
        return before in self._passes_over
