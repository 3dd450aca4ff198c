"""Every URL that a crawl knows, and the queue of those that it has yet to deal with."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from enum import IntEnum, StrEnum
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from gleanery.store.crawl_tables import frontier
from gleanery.store.db import CHUNK, digest, execute_many, fetch, marks
from gleanery.store.tables import among

_c = frontier.c


class Rank(IntEnum):
    """A URL's place in the queue. Within a rank, the shallowest and the first found lead."""

    FIRST = 0
    USUAL = 1
    LAST = 2
    DROPPED = 3


class Absence(StrEnum):
    """What a page that had records gives instead."""

    GONE = "gone"
    """Status 404 or 410."""
    SAYS_GONE = "says gone"
    """A notice with status 200, or a passing redirect to a page with no records."""
    MOVED = "moved"
    """A redirect for good, to the entry in `original`."""
    EMPTY = "empty"
    """The same list, with no entries."""


@dataclass(slots=True)
class Entry:
    """A row of the table `frontier`. `crawl_tables` explains each field."""

    id: int
    url: str
    pattern: str
    kind: str
    depth: int
    parent: str | None
    stamp: str | None
    failures: int
    visited_round: int | None
    visited_stamp: str | None
    etag: str | None
    modified: str | None
    digest: int | None
    archive: str | None
    archive_offset: int | None
    reading: int | None
    records: int
    listed: bool
    gist: int | None
    closed: bool | None
    in_halves: bool | None
    original: int | None
    absence: str | None
    absent_since: int | None

    def note_absence(self, absence: Absence | None, round: int) -> None:
        """Note the page's absence, or with None its end. A page without records is never absent."""
        self.absence = absence if self.records else None
        self.absent_since = (self.absent_since or round) if self.absence else None


_FIELDS = [field.name for field in fields(Entry)]
_RESULTS = _FIELDS[_FIELDS.index("failures") :]
_ON_HOST = (_c.crawl == bindparam("of_crawl"), _c.host == bindparam("of_host"))
_NEXT = (
    select(*(_c[name] for name in _FIELDS))
    .where(*_ON_HOST, _c.rank < Rank.DROPPED.value)
    .where(_c.id.not_in(bindparam("but", expanding=True)))
    .order_by(_c.rank, _c.depth, _c.turn)
    .limit(bindparam("count"))
)
# If a shorter way to the page was found meanwhile, its links must be followed again.
_SAVE = (
    f"UPDATE frontier SET {', '.join(f'{name} = ?' for name in _RESULTS)}, "
    "rank = CASE WHEN ? OR depth < ? THEN rank END WHERE id = ?"
)
_NEXT_HOST = "SELECT min(host) FROM frontier WHERE crawl = ? AND rank IS NOT NULL AND host > ?"
_ANY_QUEUED = (
    f"SELECT 1 FROM frontier WHERE crawl = ? AND host = ? AND rank < {Rank.DROPPED.value} LIMIT 1"
)
_OF_A_LINK = ("url", "host", "pattern", "kind", "depth", "rank", "turn", "parent", "stamp")
_RENEWED = ("round", "pattern", "depth", "rank", "turn", "parent", "stamp", "failures")
_PUSH = (
    f"INSERT INTO frontier (id, crawl, round, {', '.join(_OF_A_LINK)}, failures, records, listed) "
    f"VALUES (?, ?, ?, {marks(_OF_A_LINK)}, 0, 0, FALSE) ON CONFLICT (id) DO UPDATE "
    f"SET {', '.join(f'{name} = excluded.{name}' for name in _RENEWED)} "
    "WHERE frontier.round < excluded.round OR frontier.depth > excluded.depth"
)


def entry_id(crawl: int, url: str) -> int:
    return digest(f"{crawl} {url}")


def push(connection: Connection, crawl: int, round: int, links: Iterable[dict[str, Any]]) -> None:
    """Queue URLs, unless this round has already reached them by as short a way.

    Each has a url, host, pattern, kind, depth, rank, turn, parent and stamp.
    """
    values = itemgetter(*_OF_A_LINK)
    rows = [(entry_id(crawl, link["url"]), crawl, round, *values(link)) for link in links]
    execute_many(connection, _PUSH, rows)


def take(
    connection: Connection, crawl: int, host: str, count: int, but: Collection[int] = ()
) -> list[Entry]:
    """The head of the host's queue, without the ids in `but`. They stay queued until saved."""
    wanted = {"of_crawl": crawl, "of_host": host, "count": count, "but": list(but)}
    return [Entry(*row) for row in connection.execute(_NEXT, wanted).all()]


def save(connection: Connection, done: Iterable[Entry], staying: Iterable[Entry]) -> None:
    """Keep what visits found. The `done` leave the queue."""
    results = attrgetter(*_RESULTS)
    rows = [
        (*results(entry), stays, entry.depth, entry.id)
        for entries, stays in ((done, False), (staying, True))
        for entry in entries
    ]
    execute_many(connection, _SAVE, rows)


def find(connection: Connection, crawl: int, urls: Iterable[str]) -> list[Entry]:
    wanted = among(_c.id, (entry_id(crawl, url) for url in urls))
    return [Entry(*row) for row in connection.execute(select(*_c[*_FIELDS]).where(wanted))]


def known(connection: Connection, crawl: int, urls: Iterable[str]) -> set[str]:
    """Those of the URLs that the crawl has come across."""
    ids = [entry_id(crawl, url) for url in urls]
    chunks = (among(_c.id, ids[start : start + CHUNK]) for start in range(0, len(ids), CHUNK))
    return {url for chunk in chunks for url in connection.scalars(select(_c.url).where(chunk))}


def holders(connection: Connection, gists: Collection[int]) -> Sequence[tuple[int, str, int]]:
    """The `gist`, URL and digest of each page whose records have one of these hashes."""
    query = select(_c.gist, _c.url, _c.digest).where(among(_c.gist, gists))
    return [(row.gist, row.url, row.digest) for row in connection.execute(query)] if gists else []


def rerank(connection: Connection, crawl: int, host: str, pattern: str, rank: Rank) -> None:
    queued = _c.rank.is_not(None), _c.pattern == pattern, _c.kind == "page", _c.parent.is_not(None)
    change = update(frontier).where(*_ON_HOST, *queued).values(rank=rank.value)
    connection.execute(change, {"of_crawl": crawl, "of_host": host})


def retry(connection: Connection, ids: Iterable[int]) -> None:
    connection.execute(update(frontier).where(among(_c.id, ids)).values(rank=Rank.USUAL.value))


def unvisited(connection: Connection, crawl: int, host: str, round: int) -> list[str]:
    """The host's pages with records that this round has not read."""
    query = select(_c.url).where(*_ON_HOST, _c.records > 0, _c.visited_round < round)
    return list(connection.scalars(query, {"of_crawl": crawl, "of_host": host}))


def busy_hosts(connection: Connection, crawl: int) -> Iterator[str]:
    """The hosts with a queue, by one step through the index for each.

    Every source is asked whenever a lane ends, so the statements go straight to the driver.
    """
    host = ""
    while host := fetch(connection, _NEXT_HOST, crawl, host)[0][0]:
        if fetch(connection, _ANY_QUEUED, crawl, host):
            yield host


def count(connection: Connection, crawls: Collection[int]) -> int:
    """How many URLs are still to be fetched."""
    unvisited = _c.visited_round.is_distinct_from(_c.round)
    queued = among(_c.crawl, crawls), _c.rank < Rank.DROPPED.value, unvisited
    return connection.scalar(select(func.count()).select_from(frontier).where(*queued)) or 0
