"""The records that have a query's words, the most relevant first."""

import heapq
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import neg
from typing import NamedTuple

from gleanery.store.search.candidates import Candidate, Scope
from gleanery.store.search.terms import in_title, whole_title
from gleanery.store.search.words import Wish

SAMPLE = 500
"""The matches that give the usual length of a record. Up to this many are scored in one go."""
_COMMON = 5000
"""Words in more records than this are not told apart by their rarity."""
# BM25's customary constants. The rest are in its units, where one plain mention is worth 1.
_K1, _B = 1.2, 0.75
_IN_TITLE = 2.5
_WHOLE_TITLE = 2.0
_SIDE_BY_SIDE = 0.5
_AS_TYPED = 0.1
_DIGITS = 10_000  # `round(score, 4)` goes through text, and takes as long as the scoring


class Hit(NamedTuple):
    candidate: Candidate
    score: float | None = None
    distance: float | None = None


def by_relevance(scope: Scope, wanted: int) -> Iterator[Hit]:
    """The best of all the matches, and among equals the first stored.

    A match with no word in its title cannot score above `_Scorer.ceiling`. So the others are
    scored first, and the rest only if too few of those are better than that.
    """
    every = scope.few(SAMPLE)
    sample = list(islice(scope.scan(), SAMPLE)) if every is None else every
    if not sample:
        return
    scorer = _Scorer(scope, sample)
    best = _least(wanted, scorer.ranked(_titled(scope) if every is None else every))
    if every is None and (len(best) < wanted or -best[-1][0] <= scorer.ceiling):
        best = _least(wanted, scorer.ranked(scope.scan()))
    yield from (Hit(candidate, -score) for score, candidate in best)


def _least(count: int, ranked: Iterator[tuple[float, Candidate]]) -> list[tuple[float, Candidate]]:
    """Where all are wanted, their terms are let go, as they would fill the memory."""
    if count < sys.maxsize:
        return heapq.nsmallest(count, ranked)
    return sorted((score, candidate._replace(terms="")) for score, candidate in ranked)


def _titled(scope: Scope) -> Iterator[Candidate]:
    """The matches that get a bonus for their title, each once."""
    title, seen = _whole_title(scope.wishes), set[int]()
    for wish in (Wish(title, (title,)), *(wish.twinned(in_title) for wish in scope.wishes)):
        for candidate in scope.scan([scope.dialect.narrowed(wish)]):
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

    @property
    def ceiling(self) -> float:
        """The weights add up to 1, and BM25 gives a word less than k1 + 1."""
        return _K1 + 1 + _AS_TYPED + _SIDE_BY_SIDE * (len(self._wishes) > 1)

    def ranked(self, candidates: Iterable[Candidate]) -> Iterator[tuple[float, Candidate]]:
        """Each after its negated score."""
        rest = iter(candidates)
        while some := list(islice(rest, SAMPLE)):
            scores = self.scores([candidate.terms for candidate in some])
            yield from zip(map(neg, scores), some, strict=True)

    def scores(self, texts: list[str]) -> list[float]:
        """Of each entry's terms."""
        title, in_order, slope = self._title, self._in_order, _K1 * _B / self._usual_length
        side_by_side = _SIDE_BY_SIDE * (len(self._wishes) > 1)
        dampings = [_K1 * (1 - _B) + slope * len(terms) for terms in texts]
        scores = [_WHOLE_TITLE * (title in t) + side_by_side * (in_order in t) for t in texts]
        for wish, in_a_title, typed, weight in self._wishes:
            counts = map(len, map(wish.pattern.findall, texts))
            titled = map(bool, map(in_a_title.pattern.search, texts))
            for n, (count, is_titled) in enumerate(zip(counts, titled, strict=True)):
                mentions = count * (_K1 + 1) / (count + dampings[n])
                bonus = _IN_TITLE * is_titled + _AS_TYPED * (typed in texts[n])
                scores[n] += weight * (mentions + bonus)
        return [round(score * _DIGITS) / _DIGITS for score in scores]


def _rarities(scope: Scope) -> list[float]:
    if len(scope.wishes) == 1:
        return [1]
    total = scope.reader.rows("SELECT max(id) + 1 FROM records")[0][0]
    counts = (len(scope.ids_with([wish], _COMMON)) for wish in scope.wishes)
    return [math.log(1 + (total - count + 0.5) / (count + 0.5)) for count in counts]
