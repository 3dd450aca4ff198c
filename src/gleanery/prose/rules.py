"""Running an ontology's rules on a sentence, with the common token automaton."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial

from gleanery.language.tables import row
from gleanery.ontology import Class, Edge, Ontology, Pattern, Property
from gleanery.prose.drafts import Draft
from gleanery.prose.names.russian_forms import phrase_form
from gleanery.prose.statements import Statement, statements_of
from gleanery.prose.terms import ListFinder, Slot, Term, Terms
from gleanery.prose.text import Sentence
from gleanery.prose.words import words_of
from gleanery.records import Evidence
from gleanery.values.lexicon import Lexicon
from gleanery.values.literals import Literals
from gleanery.values.matcher import Matcher
from gleanery.values.matches import Match
from gleanery.values.plain import FREE_TYPES


class Grammar:
    """All the rules of one ontology, which may use each other."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.lexicon = Lexicon(ontology)
        self._word_classes: dict[str, ListFinder] = {}
        self._needed_names = cache(self._find_needed_names)
        self._forms_of = cache(self._find_forms_of)
        self._fitting = lru_cache(maxsize=10_000)(self._find_fitting)
        self._slots: dict[Property, Slot] = {}
        self._rules: dict[Class | Property, list[Rule]] = {}

    def worth_trying(self, cls: Class, sentence: Sentence) -> list["Rule"]:
        """The class's rules whose own words the sentence has: one look-up serves them all."""
        if self not in sentence.results:
            sentence.results[self] = frozenset(self._literals.places(sentence))
        if any(not self.terms(cls, prop, sentence) for prop in self._needed_names(cls)):
            return []
        return self._fitting(cls, self._forms_of(cls) & sentence.results[self])

    def _find_needed_names(self, cls: Class) -> list[Property]:
        return [p for p in cls.properties.values() if p.required and self.slot(cls, p).is_name]

    def _find_forms_of(self, cls: Class) -> frozenset[str]:
        return frozenset().union(*(rule.matcher.first_forms for rule in self.rules(cls)))

    def _find_fitting(self, cls: Class, forms: frozenset[str]) -> list["Rule"]:
        return [rule for rule in self.rules(cls) if rule.matcher.may_match(forms)]

    @cached_property
    def _literals(self) -> Literals:
        rules = (rule for cls in self.ontology.classes.values() for rule in self.rules(cls))
        return Literals(literal for rule in rules for literal in rule.matcher.literals)

    def members(self, name: str, sentence: Sentence) -> dict[int, list[tuple[int, str]]]:
        """Where the members of a word class start, each with its end and its name."""
        if (ListFinder, name) not in sentence.results:
            if name not in self._word_classes:
                self._word_classes[name] = ListFinder(self.lexicon.members(name))
            sentence.results[ListFinder, name] = self._word_classes[name].find(sentence)
        found: dict[int, list[tuple[int, str]]] = sentence.results[ListFinder, name]
        return found

    def slot(self, cls: Class, prop: Property) -> Slot:
        if prop not in self._slots:
            self._slots[prop] = Slot(self.ontology, cls, prop)
        return self._slots[prop]

    def rules(self, cls: Class, prop: Property | None = None) -> list["Rule"]:
        """A class's rules, or a property's pattern as its one rule."""
        if (owner := prop or cls) not in self._rules:
            patterns = (prop.pattern,) if prop else cls.rules
            self._rules[owner] = [Rule(self, cls, prop, each) for each in patterns if each]
        return self._rules[owner]

    def terms(self, cls: Class, prop: Property | None, sentence: Sentence) -> Terms | None:
        """Where a class, or a property, occurs. None for free text, which can be anywhere."""
        if (owner := prop or cls) not in sentence.results:
            # Until it is known there is none, which ends a rule that uses itself.
            sentence.results[owner] = {}
            sentence.results[owner] = self._terms(cls, prop, sentence)
        terms: Terms | None = sentence.results[owner]
        return terms

    def _terms(self, cls: Class, prop: Property | None, sentence: Sentence) -> Terms | None:
        if prop is None:
            return self._instances(cls, sentence)
        if prop.pattern and prop.type in FREE_TYPES and not prop.regex:
            return self._by_pattern(cls, prop, sentence)
        if prop.type in self.ontology.classes and not prop.pattern:
            return self.terms(self.ontology.classes[prop.type], None, sentence)
        slot = self.slot(cls, prop)
        return None if slot.is_free else slot.everywhere(sentence)

    def _instances(self, cls: Class, sentence: Sentence) -> Terms:
        found: Terms = {}
        if not cls.rules and cls.properties:
            prop = next(iter(cls.properties.values()))
            for first, terms in (self.terms(cls, prop, sentence) or {}).items():
                for end, term in terms:
                    value = Draft(cls, values={prop.name: [term.value]}).properties()
                    nested = Term(value, term.start, term.end, term.score, mention=term.mention)
                    found.setdefault(first, []).append((end, nested))
        for rule in self.worth_trying(cls, sentence):
            for first, match in rule.by_start(sentence).items():
                for statement in statements_of(rule.fills(match), match, sentence)[:1]:
                    if (draft := draft_of(cls, statement, sentence)).is_complete:
                        span = sentence.span(first, match.end)
                        term = Term(draft.properties(), *span, statement.score, match=match)
                        found.setdefault(first, []).append((match.end, term))
        return found

    def _by_pattern(self, cls: Class, prop: Property, sentence: Sentence) -> Terms:
        (rule,) = self.rules(cls, prop)
        if not rule.choices:
            matches = rule.by_start(sentence).items()
            return {first: [(each.end, _pattern_value(each, sentence))] for first, each in matches}
        found: Terms = {}
        for choice in rule.choices:
            for first, terms in (self.terms(choice, None, sentence) or {}).items():
                found.setdefault(first, []).extend((end, _as_name(term)) for end, term in terms)
        return found


def _as_name(term: Term) -> Term:
    """A thing of another class as its first value."""
    name = next(iter(term.value.values()))
    return Term(name, term.start, term.end, term.score, mention=term.mention)


def _pattern_value(match: Match, sentence: Sentence) -> Term:
    """What the pattern emits; else its words, uninflected."""
    span = sentence.span(match.start, match.end)
    if emitted := " ".join(emission.text for emission in match.emissions()):
        return Term(emitted, *span, 1.0, match=match)
    if sentence.language == "ru":
        words = words_of(sentence.text, sentence.tokens[match.start : match.end])
        return Term(phrase_form(words, sentence.text), *span, 1.0, match=match)
    written = sentence.written(match.start, match.end)
    is_plain = all(step.edge.kind != "member" or step.found.islower() for step in match.steps())
    is_listed = any(step.edge.kind == "member" for step in match.steps())
    return Term(
        written.lower() if is_plain and is_listed and not written.isupper() else written,
        *span,
        1.0,
        match=match,
    )


class Rule:
    def __init__(
        self, grammar: Grammar, cls: Class, prop: Property | None, pattern: Pattern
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
        if found and self._passes_over:
            return [(end, term) for end, term in found if not self._is_seller(term, sentence)]
        return found

    def _is_seller(self, term: Term, sentence: Sentence) -> bool:
        return bool(term.mention) and sentence.word_before(term.start) in self._passes_over


def draft_of(cls: Class, statement: Statement, sentence: Sentence) -> Draft:
    draft = Draft(cls, statement.status)
    parse = statement.match.tree(cls.name)
    for prop, term in statement.fills:
        written = sentence.text[term.start : term.end]
        evidence = Evidence(written, sentence.text, sentence.path, round(term.score, 2), parse)
        draft.add(prop, term.value, evidence, term.warning)
    return draft
