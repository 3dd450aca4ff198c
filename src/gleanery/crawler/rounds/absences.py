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
from gleanery.store.crawls import Absence, AbsentPage, SiteCounts

FEW = 2
"""Up to this many pages that go at once are no sign of trouble, however small the site."""
MANY = 0.25
MOST = 0.5


@dataclass
class AbsenceVerdict:
    """What the end of a round concludes about one site's absent pages."""

    gone: list[AbsentPage] = field(default_factory=list)
    """Pages of things that are proved gone."""
    ended: list[AbsentPage] = field(default_factory=list)
    """Pages whose records are to be found elsewhere, or else are missing from now on."""
    emptied: list[AbsentPage] = field(default_factory=list)
    """Lists that a second look has found empty."""
    is_down: bool = False
    is_sound: bool = True
    """Whether all the site's lists were read."""
    is_sure: bool = True
    """False if a list came up empty for the first time in this round."""
    problems: list[str] = field(default_factory=list)


def judge(counts: SiteCounts, round: int, start: Collection[str]) -> AbsenceVerdict:
    """Sort the site's absent pages by the table above. `start` holds the source's start URLs."""
    verdict = AbsenceVerdict(is_sound=not counts.has_failed_list)
    if _is_down(counts, start):
        problem = "no page that had records shows any, so the site is taken to be down"
        return AbsenceVerdict(
            is_down=True, is_sound=False, problems=[f"{problem}; its records stay, marked as stale"]
        )
    absent: list[AbsentPage] = []
    for page in counts.absent:
        (verdict.ended if page.has_successor else absent).append(page)
    _judge_lists([page for page in absent if page.listed], counts, round, verdict)
    _judge_things([page for page in absent if not page.listed], counts, round, verdict)
    if not verdict.is_sound:
        verdict.problems.append("a list could not be read, so a missing entry is not removed")
    return verdict


def _is_down(counts: SiteCounts, start: Collection[str]) -> bool:
    if counts.alive or not counts.absent or not counts.answered.isdisjoint(start):
        return False
    is_watched = all(page.url in start and not page.listed for page in counts.absent)
    return not (is_watched and len(counts.absent) <= FEW)


def _judge_lists(
    lists: Sequence[AbsentPage], counts: SiteCounts, round: int, verdict: AbsenceVerdict
) -> None:
    stranded = set(map(unpaged, counts.unlinked_lists))
    dead = [page for page in lists if page.is_linked and page.absence != Absence.EMPTY]
    is_outage = len(dead) > 1 and sum(page.records for page in dead) > MOST * counts.entries
    for page in lists:
        if not page.is_linked:
            verdict.ended.append(page)
        elif unpaged(page.url) in stranded or (is_outage and page.absence != Absence.EMPTY):
            verdict.is_sound = False
        elif page.since < round:
            verdict.emptied.append(page)
        else:
            verdict.is_sure = False


def _judge_things(
    pages: Sequence[AbsentPage], counts: SiteCounts, round: int, verdict: AbsenceVerdict
) -> None:
    is_many = len(pages) > max(FEW, MANY * counts.things)
    is_outage = sum(page.is_linked for page in pages) > max(FEW, MOST * counts.things)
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
            f"{held:,} of its {counts.things:,} pages of things are gone at once; "
            f"their records stay, marked as stale, until {until}"
        )
