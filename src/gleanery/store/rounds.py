"""The rounds of a crawl: beginning one, and telling when it is over."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, case, delete, func, insert, select, update

from gleanery.store.crawl_tables import crawls, frontier, url_patterns
from gleanery.store.frontier import Rank
from gleanery.store.tables import among

BEYOND = 1_000_000_000
"""The depth of a page that no link led to. It is checked, but its links are not followed."""

_c = frontier.c


@dataclass(frozen=True)
class Round:
    crawl: int
    number: int
    state: str
    """`running`, `stalled` (a host was left for later) or `finished`."""
    started_at: float


@dataclass(frozen=True)
class Ending:
    sound: list[str]
    """The sites whose records are all accounted for."""
    doubtful: list[str]
    """Those where a list could not be read, so that a missing record may have moved there."""
    emptied: list[str]
    """Pages of lists that hold nothing now and are no longer linked, while others read well."""
    dropped: dict[str, int]
    """How many URLs of each barren pattern were left."""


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
    """Queue the pages with records that this round has not come to: only they can say they are
    gone."""
    unreached = (_c.round < round.number) | (_c.rank == Rank.DROPPED.value)
    again = {"round": round.number, "depth": BEYOND, "rank": Rank.USUAL.value}
    change = update(frontier).where(
        _c.crawl == round.crawl, (_c.records > 0) | _c.listed, unreached
    )
    return connection.execute(change.values(**again, stamp=None, failures=0)).rowcount


def finish(connection: Connection, round: Round, at: float, barren: int) -> Ending:
    """Close a round whose queue is empty. A pattern carries at most `barren` into the next."""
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

    lists = select(_c.pattern).where(ours, _c.listed).correlate(None)
    sites = select(_c.host).where(ours).distinct()
    doubtful = set(connection.scalars(sites.where(_c.failures > 0, _c.pattern.in_(lists))))
    ended = update(crawls).where(crawls.c.id == round.crawl)
    connection.execute(ended.values(state="finished", finished_at=at))
    return Ending(
        sorted(set(connection.scalars(sites)) - doubtful),
        sorted(doubtful),
        _emptied(connection, round),
        left,
    )


def _emptied(connection: Connection, round: Round) -> list[str]:
    sound = _c.crawl == round.crawl, _c.listed, _c.failures == 0
    lists = select(_c.url).where(*sound)
    if not connection.scalar(lists.where(_c.depth < BEYOND, _c.records > 0).limit(1)):
        return []
    empty = _c.depth == BEYOND, _c.records == 0
    urls = list(connection.scalars(lists.where(*empty)))
    connection.execute(update(frontier).where(*sound, *empty).values(listed=False))
    return urls
