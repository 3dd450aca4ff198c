"""Choosing a template's lists, each with the selector that finds its entries on every page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from gleanery.learning.page import Scope
from gleanery.learning.readings.prominence import Prominence
from gleanery.learning.readings.reading import Reading, sample_of
from gleanery.learning.readings.repeats import Repeat, repeats_in
from gleanery.learning.selectors import ScopeMatcher, entry_selectors
from gleanery.wrappers.locate import record_roots

_SEARCHED = 3  # scopes in which repeats are looked for; selectors are checked on all
_SELECTORS = 8
_COMPARED = 100
_KIN = 0.15  # the least fit of an entry that belongs in its list
_WORTH_OF_COST = 0.004  # the share of its score that a selector gives up for each unit of cost


@dataclass(eq=False)
class Region:
    """A list of a template, as replay finds it."""

    select: str | None
    span: int
    entries: dict[Scope, list[Scope]]
    """The entries in each of the pages, or records, that the list was looked for in."""
    score: float
    share: float
    """The share of those scopes' own content that is in the list."""
    data: str | None = None
    """For a list that only embedded JSON has, in place of `select`: its block, and `path` in it."""
    path: str | None = None
    by: str | None = None

    @property
    def all(self) -> list[Scope]:
        return [entry for found in self.entries.values() for entry in found]

    def sample(self, size: int) -> list[Scope]:
        """Entries from all over the list and from every page."""
        return sample_of(self.all, size)


def find_regions(
    scopes: Sequence[Scope], rank: Prominence, limit: int, *, least_share: float = 0.0
) -> Iterator[Region]:
    """At most `limit` different lists within these pages or records, the most prominent first."""
    matchers = {scope: ScopeMatcher(scope) for scope in scopes}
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


def region_at(scopes: Sequence[Scope], select: str, span: int = 1, by: str | None = None) -> Region:
    """The entries that a given selector finds, unranked."""
    entries = {scope: _entries(scope, select, span, by) for scope in scopes}
    return Region(select, span, entries, score=0.0, share=0.0, by=by)


def region_of(reading: Reading, pages: Sequence[Scope], rank: Prominence) -> Region | None:
    """A list that was found on one of the pages, with the selector that finds it best on all."""
    own = next(page for page in pages if page.layout is reading.scopes[0].layout)
    anchors = reading.anchors or [entry.roots[0] for entry in reading.scopes]
    offers = entry_selectors(anchors, ScopeMatcher(own))[: _SELECTORS if pages[1:] else 1]
    best, best_merit = None, 0.0
    for offer in offers:
        region = region_at(pages, offer.css + reading.tail, reading.span, reading.by)
        shares = [_kinship(entries, rank) for entries in region.entries.values()]
        if (merit := sum(shares) / len(shares) - _WORTH_OF_COST * offer.cost + 1) > best_merit:
            best, best_merit = region, merit
        if min(shares) == 1:
            break
    return best if best and best.entries[own] else None


def _kinship(entries: Sequence[Scope], rank: Prominence) -> float:
    """The share of the entries that are built like the others; 0 if some hold others."""
    if not entries or entries[0].by:
        return float(bool(entries))
    if any(a.end > b.start for a, b in pairwise(entries)):
        return 0.0
    return 0.5 + fmean([fit > _KIN for fit in rank.fits(entries[:_COMPARED])]) / 2


def _ranked(scope: Scope, rank: Prominence, least_share: float) -> list[tuple[float, Repeat]]:
    """The scope's repeats with their scores, best first, each without its unlike entries.

    Of two with the same text, the outer comes first.
    """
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
        self, matchers: dict[Scope, ScopeMatcher], rank: Prominence, ceilings: dict[Scope, float]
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
            entries = _entries(scope, select, span)
            nested = any(a.end > b.start for a, b in pairwise(entries))
            score = self._rank(Repeat(entries, span)) if entries and not nested else 0.0
            # A selector gains nothing by taking in more than the best repeat has.
            score = min(score, self._ceilings.get(scope, score))
            if score:
                score *= sum(fit > _KIN for fit in self._rank.fits(entries)) / len(entries)
            self._tried[key] = entries, score
        return self._tried[key]


def _entries(scope: Scope, select: str, span: int, by: str | None = None) -> list[Scope]:
    layout, entries = scope.layout, []
    for nodes in record_roots(layout.page, scope.nodes, select, span, by):
        if (entry := Scope.of(layout, nodes, by)) and entry.end > entry.start:
            entry.select = None if by else select
            entries.append(entry)
    return entries
