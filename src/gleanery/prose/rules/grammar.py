"""An ontology's rules taken together: where each class and property occurs in a sentence."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial

from gleanery.ontology import Class, Ontology, Property
from gleanery.prose.drafts import Draft
from gleanery.prose.names import phrase_form
from gleanery.prose.rules.rule import Rule
from gleanery.prose.statements import statements_of
from gleanery.prose.terms import ListFinder, Members, Term, TermFinder, Terms, find_titles
from gleanery.prose.text import Sentence, words_of
from gleanery.values.patterns import Literals, Match, WordLists
from gleanery.values.readers import FREE_TYPES


class Grammar:
    """All the rules of one ontology, which may use each other."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.lexicon = WordLists(ontology)
        self._finder = cache(self._find_finder)
        self._needed_names = cache(self._find_needed_names)
        self._forms_of = cache(self._find_forms_of)
        self._fitting = lru_cache(maxsize=10_000)(self._find_fitting)
        self._slots: dict[Property, TermFinder] = {}
        self._rules: dict[Class | Property, list[Rule]] = {}

    def worth_trying(self, cls: Class, sentence: Sentence) -> list[Rule]:
        """The class's rules whose own words the sentence has: one look-up serves them all."""
        if self not in sentence.results:
            sentence.results[self] = frozenset(self._literals.places(sentence))
        rules = self._fitting(cls, self._forms_of(cls) & sentence.results[self])
        if rules and all(self.terms(cls, prop, sentence) for prop in self._needed_names(cls)):
            return [rule for rule in rules if rule.has_its_terms(sentence)]
        return []

    def _find_needed_names(self, cls: Class) -> list[Property]:
        return [p for p in cls.properties.values() if p.required and self.slot(cls, p).is_name]

    def _find_forms_of(self, cls: Class) -> frozenset[str]:
        return frozenset().union(*(rule.matcher.first_forms for rule in self.rules(cls)))

    def _find_fitting(self, cls: Class, forms: frozenset[str]) -> list[Rule]:
        return [rule for rule in self.rules(cls) if rule.matcher.may_match(forms)]

    @cached_property
    def _literals(self) -> Literals:
        rules = (rule for cls in self.ontology.classes.values() for rule in self.rules(cls))
        return Literals(literal for rule in rules for literal in rule.matcher.literals)

    def members(self, name: str, sentence: Sentence) -> Members:
        """Where the members of a word class start, each with its end and its name."""
        if (ListFinder, name) not in sentence.results:
            sentence.results[ListFinder, name] = self._finder(name)(sentence)
        found: Members = sentence.results[ListFinder, name]
        return found

    def _find_finder(self, name: str) -> Callable[[Sentence], Members]:
        members, is_built_in = self.lexicon.members(name), name not in self.ontology.words
        if is_built_in and name == "position":
            return partial(find_titles, members)
        return ListFinder(members, is_built_in).find

    def slot(self, cls: Class, prop: Property) -> TermFinder:
        if prop not in self._slots:
            self._slots[prop] = TermFinder(self.ontology, cls, prop)
        return self._slots[prop]

    def rules(self, cls: Class, prop: Property | None = None) -> list[Rule]:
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
        if slot.is_name and not prop.vocabulary:  # the same for every property of its type
            if prop.type not in sentence.results:
                sentence.results[prop.type] = slot.everywhere(sentence)
            shared: Terms = sentence.results[prop.type]
            return shared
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
                    if (draft := statement.draft(cls, sentence)).is_complete:
                        span = sentence.span(first, match.end)
                        term = Term(draft.properties(), *span, statement.score, match=match)
                        term.status = statement.status
                        found.setdefault(first, []).append((match.end, term))
        return found

    def _by_pattern(self, cls: Class, prop: Property, sentence: Sentence) -> Terms:
        (rule,) = self.rules(cls, prop)
        if not rule.choices:
            matches = rule.by_start(sentence).items() if rule.has_its_terms(sentence) else ()
            return {first: [(each.end, _pattern_value(each, sentence))] for first, each in matches}
        found: Terms = {}
        for choice in rule.choices:
            for first, terms in (self.terms(choice, None, sentence) or {}).items():
                found.setdefault(first, []).extend((end, _as_name(term)) for end, term in terms)
        return found


def _as_name(term: Term) -> Term:
    """The term with the first value of its object in place of the object."""
    name = next(iter(term.value.values()))
    return Term(name, term.start, term.end, term.score, mention=term.mention)


def _pattern_value(match: Match, sentence: Sentence) -> Term:
    """What the pattern emits; else its words, uninflected."""
    value = " ".join(emission.text for emission in match.emissions())
    if not value and sentence.language == "ru":
        words = words_of(sentence.text, sentence.tokens[match.start : match.end])
        value = phrase_form(words, sentence.text)
    value = value or sentence.written(match.start, match.end)
    members = [step.found for step in match.steps() if step.edge.kind == "member"]
    if members and all(map(str.islower, members)) and not value.isupper():
        value = value.lower()  # `President` before a name is the word class's `president`
    return Term(value, *sentence.span(match.start, match.end), 1.0, match=match)
