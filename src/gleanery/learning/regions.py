"""Choosing a template's lists, each with the selector that finds its entries on every page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gleanery.learning.entry_selectors import Matcher, entry_selectors
from gleanery.learning.prominence import Prominence
from gleanery.learning.repeats import Repeat, repeats_in
from gleanery.learning.scopes import Scope
from gleanery.wrappers.replay import record_roots

_SEARCHED = 3  # scopes in which repeats are looked for; selectors are checked on all
_SELECTORS = 8
_KIN = 0.15  # the least fit of an entry that belongs in its list
_WORTH_OF_COST = 0.004  # the share of its score that a selector gives up for each unit of cost


@dataclass(eq=False)
class Region:
    """A list of a template, as replay finds it."""

    select: str | None
    span: int
    entries: dict[Scope, list[Scope]]
    """For each of the pages, or records, that it was looked for in."""
    score: float
    share: float
    """How much of their own content is in the list."""
    data: str | None = None
    """For a list that only embedded JSON has, in place of `select`: its block, and `path` in it."""
    path: str | None = None

    def sample(self, size: int) -> list[Scope]:
        """Entries from all over the list and from every page."""
        entries = [entry for found in self.entries.values() for entry in found]
        count = min(size, len(entries))
        return [entries[number * len(entries) // count] for number in range(count)]


def find_regions(
    scopes: Sequence[Scope], rank: Prominence, limit: int, *, least_share: float = 0.0
) -> Iterator[Region]:
    """At most `limit` different lists within these pages or records, the most prominent first."""
    matchers = {scope: Matcher(scope) for scope in scopes}
    searched = scopes[:: max(1, len(scopes) // _SEARCHED)][:_SEARCHED]
    ranked = {scope: _ranked(scope, rank, least_share) for scope in searched}
    ceilings = {scope: found[0][0] for scope, found in ranked.items() if found}
    for _ in range(limit):
        offers = {
            (selector, found[0][1].span): None
            for scope, found in ranked.items()
            if found
            for selector in entry_selectors(found[0][1].starts, matchers[scope])[:_SELECTORS]
        }
        trials = _Trials(matchers, rank, ceilings)
        regions = [(trials.region(s.css, span), s.cost) for s, span in offers]
        if not regions:
            return
        best, _ = max(regions, key=lambda pair: pair[0].score * (1 - _WORTH_OF_COST * pair[1]))
        if best.score:
            yield best
        for scope, found in ranked.items():
            taken = {(entry.start, entry.end) for entry in best.entries[scope]}
            ranked[scope] = [pair for pair in found[1:] if not _is_same(pair[1], taken)]


def region_at(scopes: Sequence[Scope], select: str, span: int = 1) -> Region:
    """The entries that a given selector finds, unranked."""
    entries = {scope: _entries(Matcher(scope), select, span) for scope in scopes}
    return Region(select, span, entries, score=0.0, share=0.0)


def _ranked(scope: Scope, rank: Prominence, least_share: float) -> list[tuple[float, Repeat]]:
    """Best first, each without its strangers. Of two with the same text, the outer comes first."""
    least = least_share * rank.mass(scope)
    large = (repeat for repeat in repeats_in(scope) if sum(map(rank.mass, repeat.entries)) >= least)
    scored = [(rank(repeat), repeat) for repeat in large]
    scored.sort(key=lambda pair: -pair[0])
    for number, (_, repeat) in enumerate(scored[:30]):
        fits = rank.fits(repeat.entries)
        kin = [entry for entry, fit in zip(repeat.entries, fits, strict=True) if fit > _KIN]
        if 1 < len(kin) < len(fits):
            cleaned = Repeat(kin, repeat.span)
            scored[number] = rank(cleaned), cleaned
    scored.sort(key=lambda pair: (-round(pair[0], 3), pair[1].entries[0].roots[0].depth))
    return [pair for pair in scored if pair[0] > 0]


def _is_same(repeat: Repeat, taken: set[tuple[int, int]]) -> bool:
    starts, ends = {start for start, _ in taken}, {end for _, end in taken}
    shared = sum(entry.start in starts or entry.end in ends for entry in repeat.entries)
    return 2 * min(shared, len(taken)) > len(repeat.entries)


class _Trials:
    """Replays selectors on the scopes, and scores what they find."""

    def __init__(
        self, matchers: dict[Scope, Matcher], rank: Prominence, ceilings: dict[Scope, float]
    ) -> None:
        self._matchers = matchers
        self._rank = rank
        self._ceilings = ceilings
        self._tried: dict[object, tuple[list[Scope], float]] = {}

    def region(self, select: str, span: int) -> Region:
        found = {scope: self._try(scope, select, span) for scope in self._matchers}
        entries = {scope: entries for scope, (entries, _) in found.items()}
        mass = self._rank.mass
        inside = sum(mass(entry) for listed in entries.values() for entry in listed)
        share = inside / (sum(map(mass, entries)) or 1)
        score = sum(score for _, score in found.values()) / len(found)
        return Region(select, span, entries, score, share)

    def _try(self, scope: Scope, select: str, span: int) -> tuple[list[Scope], float]:
        matcher = self._matchers[scope]
        key = scope, span, *matcher.matches(select)
        if key not in self._tried:
            entries = _entries(matcher, select, span)
            nested = any(a.end > b.start for a, b in pairwise(entries))
            score = self._rank(Repeat(entries, span)) if entries and not nested else 0.0
            # A selector gains nothing by taking in more than the best repeat has.
            score = min(score, self._ceilings.get(scope, score))
            if score:
                score *= sum(fit > _KIN for fit in self._rank.fits(entries)) / len(entries)
            self._tried[key] = entries, score
        return self._tried[key]


def _entries(matcher: Matcher, select: str, span: int) -> list[Scope]:
    layout, entries = matcher.scope.layout, []
    for nodes in record_roots(select, span, matcher.scope.nodes):
        if roots := [e for node in nodes if (e := matcher.elements.get(node.mem_id))]:
            entry = Scope.run(layout, roots, nodes) if span > 1 else Scope.single(layout, roots[0])
            entry.select = select
            entries.append(entry)
    return [entry for entry in entries if entry.end > entry.start]
