"""An English passive in the order of the active, for rules that no swap of two names can fit.

    3,000 bikes were recalled by Norda in May.   ->   Norda were recalled 3,000 bikes in May.

The helping verbs stay, since they show whether the fact is planned or denied.
"""

from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from gleanery.language.morphology import is_past
from gleanery.language.tables import row
from gleanery.prose.rules.rule import Rule
from gleanery.prose.statements import verb_of
from gleanery.prose.terms import described
from gleanery.prose.text import Sentence, Use
from gleanery.values.patterns import Match

_CLAUSE_MARKS = frozenset((",", ";", ":", "that", "but", "said"))
_REACH = 9  # tokens from `by` back to its verb


class _Turned(Sentence):
    """A passive sentence with its tokens in the order of the active."""

    def span(self, start: int, end: int) -> tuple[int, int]:
        tokens = self.tokens[start:end]
        return min(token.start for token in tokens), max(token.end for token in tokens)

    def written(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]


def passive_matches(rule: Rule, sentence: Sentence) -> Iterator[tuple[Sentence, Match]]:
    """The rule's matches that hang on a passive verb, each with the sentence as it was turned."""
    if sentence.language != "en" or rule.spells_by:
        return
    if passive_matches not in sentence.results:
        agents = sentence.forms.get("by", ())
        sentence.results[passive_matches] = [_turned(sentence, by) for by in sorted(agents)]
    for turned, participle in filter(None, sentence.results[passive_matches]):
        word = turned.tokens[participle].folded
        if rule.matcher.first_forms.isdisjoint((word, turned.dictionary(word, "en"))):
            continue
        for match in rule.find(turned):
            verb = verb_of(match, turned)
            if verb and verb.start >= participle > match.start and _has_whole_values(match):
                yield turned, match


def _turned(sentence: Sentence, by: int) -> tuple[Sentence, int] | None:
    """The sentence with the doer first, and the participle's place in it."""
    tokens = sentence.tokens
    words = [token.folded for token in tokens]
    # More may stand between the two: `was fined $5m on Monday by`.
    earlier = takewhile(lambda at: words[at] not in _CLAUSE_MARKS, range(by - 1, 0, -1))
    participle = first = next((at for at in islice(earlier, _REACH) if is_past(words[at])), by - 1)
    while first > 0 and words[first - 1] in row("modality", "auxiliaries"):
        first -= 1
    doer_end = _doer_end(sentence, described(sentence).get(by + 1, by + 1))
    helpers = words[max(0, first) : participle + 1]
    if not doer_end or row("modality", "passive helpers").isdisjoint(helpers):
        return None
    start = next((at + 1 for at in reversed(range(first)) if words[at] in _CLAUSE_MARKS), 0)
    opening = [*tokens[:start], *tokens[by + 1 : doer_end], *tokens[first : participle + 1]]
    order = [*opening, *tokens[start:first], *tokens[participle + 1 : by], *tokens[doer_end:]]
    return sentence.with_tokens(order, _Turned), len(opening) - 1


def _doer_end(sentence: Sentence, at: int) -> int | None:
    names = (each for each in sentence.mentions if each.use is Use.NAME)
    doer = next((each for each in names if sentence.token_starts.get(each.start) == at), None)
    return sentence.token_ends.get(doer.end) if doer else None


def _has_whole_values(match: Match) -> bool:
    """Whether no value of the match runs across a place where the sentence was cut."""
    tokens, text = match.passage.tokens, match.passage.text
    return all(
        one.end <= other.start and not text[one.end : other.start].strip()
        for step in match.steps()
        if step.edge.kind == "value"
        for one, other in pairwise(tokens[step.start : step.end])
    )
