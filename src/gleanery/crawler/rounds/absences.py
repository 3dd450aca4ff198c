"""Judging, at the end of a round, the pages that had records and now give none.

    a thing's own page                            its records are given up
    404 or 410, and no link leads to it           at once, unless many pages are so
    404 or 410, and still linked                  in the second round, unless most pages are so
    "not found" or a redirect elsewhere           in the second round, once no link leads to it
    moved to a page that has records              at once; the records follow

    a list
    gone or empty, and no link leads to it        at once; its entries then need a second look
    gone or empty, and still linked               in the second round, unless later pages are there

While the site shows nothing at all, no page is given up, and the round counts as no look.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from gleanery.crawler.paging import unpaged
from gleanery.store.crawls import Absence, Census, Page

FEW = 2
"""Up to this many pages that go at once are no sign of trouble, however small the site."""
MANY = 0.25
MOST = 0.5


@dataclass
class Verdict:
    """What the end of a round concludes about one site's absent pages."""

    gone: list[Page] = field(default_factory=list)
    """Pages of things that are proved gone."""
    ended: list[Page] = field(default_factory=list)
    """Pages whose records are to be found elsewhere, or else are missing from now on."""
    emptied: list[Page] = field(default_factory=list)
    """Lists that a second look has found empty."""
    is_down: bool = False
    is_sound: bool = True
    """Whether all the site's lists were read."""
    is_sure: bool = True
    """False if a list came up empty for the first time in this round."""
    problems: list[str] = field(default_factory=list)


def judge(census: Census, round: int, start: Collection[str]) -> Verdict:
    """Sort the site's absent pages by the table above. `start` holds the source's start URLs."""
    verdict = Verdict(is_sound=not census.has_failed_list)
    if _is_down(census, start):
        problem = "no page that had records shows any, so the site is taken to be down"
        return Verdict(
            is_down=True, is_sound=False, problems=[f"{problem}; its records stay, marked as stale"]
        )
    absent: list[Page] = []
    for page in census.absent:
        (verdict.ended if page.has_heir else absent).append(page)
    _judge_lists([page for page in absent if page.listed], census, round, verdict)
    _judge_things([page for page in absent if not page.listed], census, round, verdict)
    if not verdict.is_sound:
        verdict.problems.append("a list could not be read, so a missing entry is not removed")
    return verdict


def _is_down(census: Census, start: Collection[str]) -> bool:
    if census.alive or not census.absent or not census.answered.isdisjoint(start):
        return False
    is_watched = all(page.url in start and not page.listed for page in census.absent)
    return not (is_watched and len(census.absent) <= FEW)


def _judge_lists(lists: Sequence[Page], census: Census, round: int, verdict: Verdict) -> None:
    stranded = set(map(unpaged, census.unlinked_lists))
    dead = [page for page in lists if page.is_linked and page.absence != Absence.EMPTY]
    is_outage = len(dead) > 1 and sum(page.records for page in dead) > MOST * census.entries
    for page in lists:
        if not page.is_linked:
            verdict.ended.append(page)
        elif unpaged(page.url) in stranded or (is_outage and page.absence != Absence.EMPTY):
            verdict.is_sound = False
        elif page.since < round:
            verdict.emptied.append(page)
        else:
            verdict.is_sure = False


def _judge_things(pages: Sequence[Page], census: Census, round: int, verdict: Verdict) -> None:
    is_many = len(pages) > max(FEW, MANY * census.things)
    is_outage = sum(page.is_linked for page in pages) > max(FEW, MOST * census.things)
    for page in pages:
        is_agreed = page.since < round
        # Where a list failed, nothing is known of what links to a page, or of where it moved.
        if page.is_linked or not (verdict.is_sound and verdict.is_sure):
            is_gone = page.absence == Absence.GONE and is_agreed and not is_outage
            is_gone &= verdict.is_sound or not is_many
        else:
            is_gone = is_agreed or (page.absence == Absence.GONE and not is_many)
        if is_gone:
            verdict.gone.append(page)
    if is_many and (held := len(pages) - len(verdict.gone)):
        until = "no link leads to them" if is_outage else "another round agrees"
        verdict.problems.append(
            f"{held:,} of its {census.things:,} pages of things are gone at once; "
            f"their records stay, marked as stale, until {until}"
        )
