"""The records that have a query's words, the most relevant first."""

import heapq
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import neg
from typing import NamedTuple

from gleanery.store.search.candidates import Candidate, CandidateFinder
from gleanery.store.search.text import Keyword, in_title, whole_title

SAMPLE = 500
"""How many matches give a record's usual length, and are scored in one go."""
_COMMON = 5000
"""Words in more records than this are not told apart by their rarity."""
# BM25's customary constants. The rest are in its units, where one plain mention is worth 1.
_K1, _B = 1.2, 0.75
_IN_TITLE = 2.5
_WHOLE_TITLE = 2.0
_SIDE_BY_SIDE = 0.5
_AS_TYPED = 0.1
_DIGITS = 10_000  # `round(score, 4)` goes through text, and takes as long as the scoring


class RankedEntry(NamedTuple):
    candidate: Candidate
    score: float | None = None
    distance: float | None = None


def by_relevance(finder: CandidateFinder, wanted: int) -> Iterator[RankedEntry]:
    """The best of all the matches, and among equals the first stored.

    A match with no word in its title cannot score above `_Scorer.ceiling`. So the others are
    scored first, and the rest only if too few of those are better than that.
    """
    every = finder.few(SAMPLE)
    sample = list(islice(finder.scan(), SAMPLE)) if every is None else every
    if not sample:
        return
    scorer = _Scorer(finder, sample)
    best = _least(wanted, scorer.ranked(_titled(finder) if every is None else every))
    if every is None and (len(best) < wanted or -best[-1][0] <= scorer.ceiling):
        best = _least(wanted, scorer.ranked(finder.scan()))
    yield from (RankedEntry(candidate, -score) for score, candidate in best)


def _least(count: int, ranked: Iterator[tuple[float, Candidate]]) -> list[tuple[float, Candidate]]:
    """The `count` best candidates. If all are wanted, their terms are dropped to save memory."""
    if count < sys.maxsize:
        return heapq.nsmallest(count, ranked)
    return sorted((score, candidate._replace(terms="")) for score, candidate in ranked)


def _titled(finder: CandidateFinder) -> Iterator[Candidate]:
    """The matches that get a bonus for their title, each once."""
    title, seen = _whole_title(finder.keywords), set[int]()
    for keyword in (
        Keyword(title, (title,)),
        *(keyword.twinned(in_title) for keyword in finder.keywords),
    ):
        for candidate in finder.scan([finder.dialect.narrowed(keyword)]):
            if candidate.id not in seen:
                seen.add(candidate.id)
                yield candidate


def _whole_title(keywords: Sequence[Keyword]) -> str:
    return whole_title([term for keyword in keywords for term in keyword.typed.split()])


class _Scorer:
    def __init__(self, finder: CandidateFinder, sample: Sequence[Candidate]) -> None:
        self._title = f" {_whole_title(finder.keywords)} "
        self._in_order = f" {' '.join(keyword.typed for keyword in finder.keywords)} "
        self._usual_length = sum(len(candidate.terms) for candidate in sample) / len(sample)
        rarities = _rarities(finder)
        self._keywords = [
            (keyword, keyword.twinned(in_title), f" {keyword.typed} ", rarity / sum(rarities))
            for keyword, rarity in zip(finder.keywords, rarities, strict=True)
        ]

    @property
    def ceiling(self) -> float:
        """The best score without a word in the title. BM25 gives a word less than k1 + 1."""
        return _K1 + 1 + _AS_TYPED + _SIDE_BY_SIDE * (len(self._keywords) > 1)

    def ranked(self, candidates: Iterable[Candidate]) -> Iterator[tuple[float, Candidate]]:
        """Each candidate after its negated score, so that the best sorts first."""
        rest = iter(candidates)
        while some := list(islice(rest, SAMPLE)):
            scores = self.scores([candidate.terms for candidate in some])
            yield from zip(map(neg, scores), some, strict=True)

    def scores(self, texts: list[str]) -> list[float]:
        """The score of each entry, from its terms."""
        title, in_order, slope = self._title, self._in_order, _K1 * _B / self._usual_length
        side_by_side = _SIDE_BY_SIDE * (len(self._keywords) > 1)
        dampings = [_K1 * (1 - _B) + slope * len(terms) for terms in texts]
        scores = [_WHOLE_TITLE * (title in t) + side_by_side * (in_order in t) for t in texts]
        for keyword, in_a_title, typed, weight in self._keywords:
            counts = map(len, map(keyword.pattern.findall, texts))
            titled = map(bool, map(in_a_title.pattern.search, texts))
            for n, (count, is_titled) in enumerate(zip(counts, titled, strict=True)):
                mentions = count * (_K1 + 1) / (count + dampings[n])
                bonus = _IN_TITLE * is_titled + _AS_TYPED * (typed in texts[n])
                scores[n] += weight * (mentions + bonus)
        return [round(score * _DIGITS) / _DIGITS for score in scores]


def _rarities(finder: CandidateFinder) -> list[float]:
    if len(finder.keywords) == 1:
        return [1]
    total = finder.reader.rows("SELECT max(id) + 1 FROM records")[0][0]
    counts = (len(finder.ids_with([keyword], _COMMON)) for keyword in finder.keywords)
    return [math.log(1 + (total - count + 0.5) / (count + 0.5)) for count in counts]
