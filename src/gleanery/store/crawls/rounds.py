"""The rounds of a crawl: beginning one, and telling when it is over."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, case, delete, func, insert, select, update

from gleanery.store.crawl_tables import crawls, frontier, url_patterns
from gleanery.store.crawls.frontier import Absence, Rank
from gleanery.store.db import dump, execute_many
from gleanery.store.tables import among

BEYOND = 1_000_000_000
"""The depth of a page that no link led to. It is checked, but its links are not followed."""

_MOST_MOVES = 10

_c = frontier.c
_GIVING = _c.records > 0, _c.absence.is_(None), _c.failures == 0


@dataclass(frozen=True)
class Round:
    crawl: int
    number: int
    state: str
    """`running`, `stalled` (a host was left for later) or `finished`."""
    started_at: float


class AbsentPage(NamedTuple):
    """A page that had records and now gives none."""

    id: int
    url: str
    listed: bool
    records: int
    is_linked: bool
    absence: str
    since: int
    has_successor: bool
    """Whether it has moved to a page of its kind that has records."""


@dataclass(frozen=True)
class SiteCounts:
    """A site's pages at the end of a round."""

    absent: list[AbsentPage]
    alive: int
    """How many pages gave records."""
    things: int
    """How many pages are, or were until now, about one thing."""
    entries: int
    """How many entries its lists have, with those that the absent lists had."""
    answered: set[str]
    """The pages at depth 0 that gave content."""
    unlinked_lists: list[str]
    """The lists with entries to which no link led."""
    has_failed_list: bool


def latest(connection: Connection, ids: Collection[int]) -> dict[int, Round]:
    query = select(*crawls.c["id", "round", "state", "started_at"]).where(among(crawls.c.id, ids))
    return {row.id: Round(*row) for row in connection.execute(query)}


def begin(
    connection: Connection, crawl: int, ontology: str, site: str, start: str, at: float
) -> Round:
    last = latest(connection, [crawl]).get(crawl)
    round = Round(crawl, last.number + 1 if last else 1, "running", at)
    values = {"round": round.number, "state": round.state, "started_at": at, "finished_at": None}
    if last:
        connection.execute(update(crawls).where(crawls.c.id == crawl), values)
    else:
        names = {"id": crawl, "ontology": ontology, "site": site, "start": start}
        connection.execute(insert(crawls), names | values)
    return round


def mark(connection: Connection, crawl: int, state: str) -> None:
    unfinished = crawls.c.id == crawl, crawls.c.state != "finished"
    connection.execute(update(crawls).where(*unfinished).values(state=state))


def queue_unreached(connection: Connection, round: Round) -> int:
    """Queue the pages with records that no link led to, and return their number.

    Only a request can tell whether they are gone.
    """
    unreached = (_c.round < round.number) | (_c.rank == Rank.DROPPED.value)
    again = {"round": round.number, "depth": BEYOND, "rank": Rank.USUAL.value}
    change = update(frontier).where(
        _c.crawl == round.crawl, (_c.records > 0) | _c.listed, unreached
    )
    return connection.execute(change.values(**again, stamp=None, failures=0)).rowcount


def queue_repeats(connection: Connection, round: Round) -> int:
    """Queue the pages that were passed over as repeats of one that has since gone."""
    absent = select(_c.id).where(_c.crawl == round.crawl, _c.absence.is_not(None)).correlate(None)
    repeats = _c.crawl == round.crawl, _c.round == round.number, _c.absence.is_(None)
    change = update(frontier).where(*repeats, _c.original.in_(absent))
    return connection.execute(change.values(rank=Rank.USUAL.value, original=None)).rowcount


def queue_lists_again(connection: Connection, round: Round, sites: Collection[str]) -> int:
    """Queue the sites' lists for a second reading, once in a round, and return their number.

    Entries can shift between pages while a list is read. That cannot happen to a list of one page,
    nor to a thread, whose posts keep their order.
    """
    first_time = crawls.c.id == round.crawl, crawls.c.looked_again.is_distinct_from(round.number)
    if not connection.execute(
        update(crawls).where(*first_time).values(looked_again=round.number)
    ).rowcount:
        return 0
    lists = _c.crawl == round.crawl, among(_c.host, sites), _c.listed, _c.stamp.is_(None), *_GIVING
    if (connection.scalar(select(func.count()).where(*lists)) or 0) < 2:
        return 0
    again = update(frontier).where(*lists).values(rank=Rank.FIRST.value, visited_round=None)
    return connection.execute(again).rowcount


def sites_of(connection: Connection, round: Round) -> list[str]:
    query = select(_c.host).where(_c.crawl == round.crawl, _c.round == round.number)
    return sorted(connection.scalars(query.distinct()))


def count_site(connection: Connection, round: Round, site: str) -> SiteCounts:
    ours = _c.crawl == round.crawl, _c.host == site, _c.round == round.number
    counts = select(
        func.count().filter(*_GIVING),
        func.count().filter(_c.records > 0, ~_c.listed),
        func.sum(_c.records).filter(_c.listed),
    )
    alive, things, entries = connection.execute(counts.where(*ours)).one()
    answered = _c.depth == 0, _c.visited_round == round.number, _c.failures == 0
    is_content = _c.absence.is_(None) | (_c.absence == Absence.EMPTY.value)
    lists = select(_c.pattern).where(*ours, _c.listed).correlate(None)
    urls = select(_c.url).where(*ours)
    absent = select(frontier).where(*ours, _c.absence.is_not(None), _c.failures == 0)
    return SiteCounts(
        [_absent_page(connection, row) for row in connection.execute(absent).all()],
        alive,
        things,
        entries or 0,
        set(connection.scalars(urls.where(*answered, is_content))),
        list(connection.scalars(urls.where(*_GIVING, _c.listed, _c.depth >= BEYOND))),
        bool(connection.scalar(urls.where(_c.failures > 0, _c.pattern.in_(lists)).limit(1))),
    )


def _absent_page(connection: Connection, row: Any) -> AbsentPage:
    target = row
    for _ in range(_MOST_MOVES):
        if target is None or target.original is None or (target.records and not target.absence):
            break
        target = connection.execute(select(frontier).where(_c.id == target.original)).first()
    has_successor = bool(
        target and target.records and not target.absence and target.listed == row.listed
    )
    head = row.id, row.url, row.listed, row.records, row.depth < BEYOND
    return AbsentPage(*head, row.absence, row.absent_since, has_successor)


def give_up(connection: Connection, pages: Iterable[AbsentPage]) -> None:
    """Clear the pages' counts of records. An empty list that is still linked stays a list."""
    rows = [(page.is_linked and page.absence == Absence.EMPTY, page.id) for page in pages]
    settings = "records = 0, listed = ?, gist = NULL, absence = NULL, absent_since = NULL"
    execute_many(connection, f"UPDATE frontier SET {settings} WHERE id = ?", rows)


def discount_looks(connection: Connection, round: Round, site: str, *, is_down: bool) -> None:
    """Do not count this round as a look at absent pages that failed, or whose site was down."""
    absent = _c.crawl == round.crawl, _c.host == site, _c.absence.is_not(None)
    change = update(frontier).where(*absent, *(() if is_down else [_c.failures > 0]))
    connection.execute(change.values(absent_since=round.number + 1))


def archived_lists(connection: Connection, round: Round, site: str) -> list[tuple[str, str, int]]:
    """The URL, WARC file and offset of each list that the round has read."""
    ours = _c.crawl == round.crawl, _c.host == site, _c.visited_round == round.number, _c.listed
    query = select(*_c["url", "archive", "archive_offset"]).where(*ours, _c.archive.is_not(None))
    return [(url, file, offset) for url, file, offset in connection.execute(query)]


def finish(
    connection: Connection, round: Round, at: float, barren: int, problems: list[str]
) -> dict[str, int]:
    """Close a round whose queue is empty, and return how many URLs of each pattern it dropped.

    A pattern's count of pages without records is cut to `barren` for the next round.
    """
    ours, dropped = _c.crawl == round.crawl, _c.rank == Rank.DROPPED.value
    patterns = update(url_patterns).where(url_patterns.c.crawl == round.crawl)
    carried = case((url_patterns.c.barren > barren, barren), else_=url_patterns.c.barren)
    connection.execute(patterns.values(dropped=0, barren=carried))
    counts = select(_c.host, _c.pattern, func.count()).where(ours, dropped)
    left = {}
    for host, pattern, count in connection.execute(counts.group_by(_c.host, _c.pattern)).all():
        which = url_patterns.c.host == host, url_patterns.c.pattern == pattern
        connection.execute(patterns.where(*which).values(dropped=count))
        left[host + pattern] = count
    connection.execute(delete(frontier).where(ours, dropped | (_c.round < round.number)))
    forsaken = _c.listed, _c.records == 0, _c.depth >= BEYOND
    connection.execute(update(frontier).where(ours, *forsaken).values(listed=False))
    ended = update(crawls).where(crawls.c.id == round.crawl)
    connection.execute(ended.values(state="finished", finished_at=at, problems=dump(problems)))
    return left
