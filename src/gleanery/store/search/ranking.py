"""The records that have a query's words, the most relevant first."""

import math
from collections.abc import Iterator, Sequence
from operator import neg
from typing import NamedTuple

from gleanery.store.search.scope import Candidate, Scope
from gleanery.store.search.wishes import Wish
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
_DIGITS = 10_000  # `round(score, 4)` goes through text, and takes as long as the scoring


class Hit(NamedTuple):
    candidate: Candidate
    score: float | None = None
    distance: float | None = None


def by_relevance(scope: Scope) -> Iterator[Hit]:
    """The likeliest matches by their score, and then the others in the order of their storing."""
    every = scope.few(RANKED)
    chosen = _likeliest(scope) if every is None else every
    if not chosen:
        return
    scorer = _Scorer(scope, chosen)
    scores = scorer.scores([candidate.terms for candidate in chosen])
    for score, candidate in sorted(zip(map(neg, scores), chosen, strict=True)):
        yield Hit(candidate, -score)
    if every is None and len(chosen) == RANKED:
        seen, least = {candidate.id for candidate in chosen}, min(scores)
        for candidate in scope.scan():
            if candidate.id not in seen:
                yield Hit(candidate, min(*scorer.scores([candidate.terms]), least))


def _likeliest(scope: Scope) -> list[Candidate]:
    """Whole titles, then words of titles, then words used often, then any."""
    title = _whole_title(scope.wishes)
    in_titles = [wish.twinned(in_title) for wish in scope.wishes]
    often = [wish.twinned(repeated) for wish in scope.wishes if not wish.is_phrase]
    chosen: dict[int, Candidate] = {}
    for tier in (*filter(None, ([Wish(title, (title,))], in_titles, often)), []):
        for candidate in scope.scan([scope.dialect.narrowed(wish) for wish in tier]):
            chosen[candidate.id] = candidate
            if len(chosen) == RANKED:
                return list(chosen.values())
    return list(chosen.values())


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
