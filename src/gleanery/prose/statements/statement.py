"""From a rule's match to what the sentence says. A rule knows word order; this knows a little
grammar: the passive turns the roles round, and `and` gives a role to several names."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, cast

from gleanery.language.morphology import analyse, lemma
from gleanery.language.tables import row
from gleanery.ontology import Class
from gleanery.prose.drafts import Draft
from gleanery.prose.statements.false_matches import cases_from, is_no_count, passes_a_comma, strays
from gleanery.prose.statements.modality import status_of, verb_of
from gleanery.prose.terms import Fills, Term, titles_agree
from gleanery.prose.text import KINDS, Mention, Sentence, Use
from gleanery.records import Value
from gleanery.values.patterns import Match, Step

_NO_DOER = frozenset(("в", "у", "с", "за", "для", "на"))
_AND = frozenset(("and", ", and", "и", "و"))
_AFTER_A_LIST = frozenset("for in on at from with за в у на را در با به".split())


@dataclass(frozen=True, slots=True)
class Statement:
    match: Match
    fills: Fills
    status: str

    @property
    def score(self) -> float:
        return min((term.score for _, term in self.fills), default=0.0)

    def draft(self, cls: Class, sentence: Sentence) -> Draft:
        draft, parse = Draft(cls, self.status), self._tree(cls)
        for prop, term in self.fills:
            draft.add(prop, term.value, term.evidence(sentence, parse), term.warning)
        names = [(prop, term) for prop, term in self.fills if term.mention]
        lists = (p for p in cls.properties.values() if p.many and p.required and p.type in KINDS)
        draft.gathered = next((prop for prop in lists if prop.name not in draft.values), None)
        if draft.gathered:
            for _, term in names:
                draft.add(draft.gathered, term.value, term.evidence(sentence, parse))
        return draft

    def _tree(self, cls: Class) -> Value:
        """The parse tree, with each name under the property that it fills in the active voice."""
        tree: Any = self.match.tree(cls.name)
        steps = (step for step in self.match.steps() if step.start < step.end)
        for part, step in zip(tree["parts"], steps, strict=True):
            for prop, term in self.fills:
                if term is step.found and step.edge.argument in cls.properties:
                    part["match"] = f"{{{prop.name}}}"
        return cast(Value, tree)


def statements_of(fills: Fills, match: Match, sentence: Sentence) -> list[Statement]:
    """The statements that a match makes; none if the words fit the rule but cannot mean it."""
    steps = [step for step in match.steps() if step.start < step.end]
    verb = verb_of(match, sentence)
    names = [term.mention.entity for prop, term in fills if term.mention and not prop.many]
    if strays(steps, verb, sentence) or len(set(names)) < len(names):
        return []
    if any(is_no_count(prop, term, steps, sentence) for prop, term in fills):
        return []
    if not titles_agree(fills, sentence, bool(verb)):
        return []
    # A fact that rests on a planned or a denied one is no surer than that.
    statuses = (step.found.status for step in steps if isinstance(step.found, Term))
    inherited = next((status for status in statuses if status != "stated"), "stated")
    if not verb:
        return [] if passes_a_comma(steps, sentence) else [Statement(match, fills, inherited)]
    if not (fills := _in_active_voice(fills, steps, verb, sentence)):
        return []
    status = status_of(match, verb, sentence)
    statement = Statement(match, fills, inherited if status == "stated" else status)
    return _for_each_name(statement, verb, sentence)


def _in_active_voice(fills: Fills, steps: list[Step], verb: Step, sentence: Sentence) -> Fills:
    """The fills with the two names swapped if the sentence is passive.

    `B was bought by A` fits a rule that was written for `A bought B`.
    """
    names = [at for at, (_, term) in enumerate(fills) if term.mention][:2]
    spelt = {step.edge.argument.lower() for step in steps if step.edge.kind in ("word", "exact")}
    if len(names) < 2 or not spelt.isdisjoint(row("modality", "agents")):
        return fills
    (one, first), (other, second) = fills[names[0]], fills[names[1]]
    is_passive, has_agent = _voice(verb, second, sentence)
    may_turn = one.type == other.type or (one.pattern and _may_be(first, other.type))
    if one is other or not may_turn:
        # Here the types tell the roles, but only a rule that allows for `by` can mean the passive.
        is_allowed = (
            sentence.language != "en" or sentence.token_starts.get(second.start) != verb.end
        )
        return fills if one is other or not has_agent or is_allowed else []
    if (is_passive and has_agent) or _has_object_first(first, second, verb, sentence):
        turned = list(fills)
        turned[names[0]], turned[names[1]] = (one, second), (other, first)
        return turned
    is_taking = lemma(verb.edge.argument, sentence.language) in row("modality", "taking")
    return [] if is_passive and is_taking else fills


def _may_be(term: Term, kind: str) -> bool:
    return bool(term.mention and term.mention.entity and term.mention.entity.may_be(kind))


def _has_object_first(first: Term, second: Term, verb: Step, sentence: Sentence) -> bool:
    """Whether Russian cases make the first name the object: `«Велору» купила «Ромашка»`."""
    starts = [sentence.token_starts.get(term.start) for term in (first, second)]
    if sentence.language != "ru" or starts[1] != verb.end or sentence.word_before(first.start):
        return False
    one, other = (cases_from(at or 0, sentence) for at in starts)
    return "accs" in one and "nomn" not in one and ("nomn" in other or not other)


def _voice(verb: Step, second: Term, sentence: Sentence) -> tuple[bool, bool]:
    """Whether the verb is passive though the rule's is not, and the second name is its doer."""
    tokens, agents = sentence.tokens, row("modality", "agents")
    word, before = tokens[verb.end - 1].folded, sentence.word_before(second.start)
    if sentence.language == "fa":
        return before in agents, before in agents
    if sentence.language == "ru":
        passive = ["pssv" in analyse(each).likeliest for each in (word, verb.edge.argument.lower())]
        doer = analyse(tokens[sentence.token_starts.get(second.start, verb.start)].folded)
        is_instrumental = "ablt" in doer.possible or not doer.is_known
        return passive == [True, False], is_instrumental and before not in _NO_DOER
    between = sentence.text[tokens[verb.end - 1].end : second.start].lower().split()
    helpers = [token.folded for token in tokens[max(0, verb.start - 3) : verb.start]]
    is_participle = not word.endswith(("ing", "s")) and helpers[-1:] != ["to"]
    is_helped = is_participle and not row("modality", "passive helpers").isdisjoint(helpers)
    return is_helped or not agents.isdisjoint(between[:1]), not agents.isdisjoint(between)


def _for_each_name(statement: Statement, verb: Step, sentence: Sentence) -> list[Statement]:
    """One statement for each name of a list.

    `A bought B and C` is two facts, or one if the property takes many values.
    """
    fills = list(statement.fills)
    taken = {term.mention for _, term in fills}
    further: list[tuple[int, Term]] = []
    verb_at = sentence.tokens[verb.start].start
    for number, (prop, term) in enumerate(statement.fills):
        is_subject = number == 0 and term.end <= verb_at
        listed = _listed_with(term.mention, sentence, is_subject, verb_at) if term.mention else ()
        for mention in listed:
            entity, own = mention.entity, term.mention and term.mention.entity
            if entity and own and mention not in taken and entity.may_be(own.kind or prop.type):
                other = Term(entity.name, mention.start, mention.end, entity.score, mention=mention)
                if prop.many:
                    fills.append((prop, other))
                elif isinstance(term.value, str):
                    further.append((number, other))
    variants = [[*fills[:at], (fills[at][0], term), *fills[at + 1 :]] for at, term in further]
    return [replace(statement, fills=each) for each in (fills, *variants)]


def _listed_with(
    mention: Mention, sentence: Sentence, is_subject: bool, verb_at: int
) -> list[Mention]:
    """The names that commas and `and` join to it: before a subject, after any other."""
    names = [each for each in sentence.mentions if each.use is Use.NAME or each is mention]
    at = names.index(mention)
    chain = names[at::-1] if is_subject else names[at:]
    links = []
    for one, other in pairwise(chain):
        link = sentence.text[min(one.end, other.end) : max(one.start, other.start)].strip()
        if link not in _AND and link not in (",", "،"):
            break
        links.append(link)
    if _AND.isdisjoint(links):
        return []
    if not is_subject:
        links = links[: next(at for at, link in enumerate(links) if link in _AND) + 1]
    listed = chain[1 : len(links) + 1]
    # Otherwise the further name may belong to another clause: `A bought B and C sold D`.
    if is_subject:
        return listed if sentence.word_before(listed[-1].start) in ("", "that", "что", "که") else []
    if sentence.language == "fa" and listed[-1].end <= verb_at:  # the verb closes the clause
        return listed
    following = sentence.text[listed[-1].end :].split()[:1]
    is_closed = not following or not following[0][0].isalpha() or following[0] in _AFTER_A_LIST
    return listed if is_closed else []
