"""The records that have a query's words, the most relevant first."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gleanery.store.bulk import next_id
from gleanery.store.search.scope import Candidate, Scope
from gleanery.store.search.wishes import Wish
from gleanery.store.tables import records
from gleanery.store.terms import in_title, repeated, whole_title

RANKED = 500
"""The most records that are scored. Scoring all would take seconds for a very common word."""
_COMMON = 5000
"""Words in more records than this are not told apart by their rarity."""
# BM25's customary constants. The rest are in its units, where one plain mention is worth 1.
_K1, _B = 1.2, 0.75
_IN_TITLE = 2.5
_WHOLE_TITLE = 2.0
_SIDE_BY_SIDE = 0.5
_AS_TYPED = 0.1


class Hit(NamedTuple):
    candidate: Candidate
    score: float | None = None
    distance: float | None = None


def by_relevance(scope: Scope) -> Iterator[Hit]:
    """The likeliest matches by their score, and then the others in the order of their storing."""
    chosen = {c.id: c for c in islice(_likeliest(scope), RANKED)}
    if not chosen:
        return
    scorer = _Scorer(scope, list(chosen.values()))
    hits = [Hit(candidate, scorer.score(candidate.terms)) for candidate in chosen.values()]
    hits.sort(key=lambda hit: (-(hit.score or 0), hit.candidate.id))
    yield from hits
    if len(chosen) == RANKED:
        for candidate in scope.scan():
            if candidate.id not in chosen:
                yield Hit(candidate, min(scorer.score(candidate.terms), hits[-1].score or 0))


def _likeliest(scope: Scope) -> Iterator[Candidate]:
    """If there are too many: whole titles, then words of titles, then words used often."""
    matches = scope.dialect.count_terms(scope.required, RANKED + 1)
    tiers: list[list[Wish]] = [[]] if matches else []
    if matches > RANKED:
        title = _whole_title(scope.wishes)
        in_titles = [wish.twinned(in_title) for wish in scope.wishes]
        often = [wish.twinned(repeated) for wish in scope.wishes if not wish.is_phrase]
        tiers = [tier for tier in ([Wish(title, (title,))], in_titles, often) if tier]
        tiers = [[scope.dialect.narrowed(wish) for wish in tier] for tier in tiers] + [[]]
    seen: set[int] = set()
    for tier in tiers:
        for candidate in scope.scan(tier):
            if candidate.id not in seen:
                seen.add(candidate.id)
                yield candidate


def _whole_title(wishes: Sequence[Wish]) -> str:
    return whole_title([term for wish in wishes for term in wish.typed.split()])


class _Scorer:
    def __init__(self, scope: Scope, sample: Sequence[Candidate]) -> None:
        self._title = f" {_whole_title(scope.wishes)} "
        self._in_order = f" {' '.join(wish.typed for wish in scope.wishes)} "
        self._usual_length = sum(len(candidate.terms) for candidate in sample) / len(sample)
        rarities = _rarities(scope)
        self._wishes = [
            (wish, wish.twinned(in_title), f" {wish.typed} ", rarity / sum(rarities))
            for wish, rarity in zip(scope.wishes, rarities, strict=True)
        ]

    def score(self, terms: str) -> float:
        damping = _K1 * (1 - _B + _B * len(terms) / self._usual_length)
        score = _WHOLE_TITLE * (self._title in terms)
        score += _SIDE_BY_SIDE * (len(self._wishes) > 1 and self._in_order in terms)
        for wish, in_a_title, typed, weight in self._wishes:
            count = wish.count_in(terms)
            mentions = count * (_K1 + 1) / (count + damping)
            bonus = _IN_TITLE * bool(in_a_title.count_in(terms)) + _AS_TYPED * (typed in terms)
            score += weight * (mentions + bonus)
        return round(score, 4)


def _rarities(scope: Scope) -> list[float]:
    if len(scope.wishes) == 1:
        return [1]
    total = next_id(scope.connection, records)
    counts = (scope.dialect.count_terms([wish], _COMMON) for wish in scope.wishes)
    return [math.log(1 + (total - count + 0.5) / (count + 0.5)) for count in counts]
