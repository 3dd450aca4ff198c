"""A stored record and its sightings, as they are held while a batch is written."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, select

from gleanery.geo.shapes import Box
from gleanery.records import Value
from gleanery.store.db import CHUNK, Row, load
from gleanery.store.tables import among, pages, records, sightings

Fields = dict[str, Value]
"""A record's properties, with any of the notes that `merge` describes."""

# A menu's entry or a famous name is seen on every page; reading all would make a crawl quadratic.
_LEADING = 16


class Loss(StrEnum):
    """What is known of why a record lost a sighting, beyond that a page stopped showing it."""

    GONE = "gone"
    """Its own page no longer exists."""
    CORRECTION = "correction"
    """The page still has it, and a corrected wrapper leaves it out."""


class Pending(StrEnum):
    """Why a new record is kept from view until its round ends. It may prove to be an old one."""

    NAMESAKE = "namesake"
    """It has the key, link or title of a stored record, and differs from that."""
    REREAD = "reread"
    """Its page was read with other wrappers than before."""
    CORRECTION = "correction"
    """Its page has not changed since it was read without it."""
    HALF = "half"
    """It lacks a required value, and stays pending until another page gives that."""


class PageState(NamedTuple):
    """What `pages` says of the page of a sighting."""

    url: str | None = None
    read_at: float | None = None
    checked_at: float = 0
    stale: bool = False
    moved_to: int | None = None
    status: str = ""


_UNKNOWN = PageState()


@dataclass(slots=True)
class Sighting:
    """What one page says of one thing."""

    page: int
    identity: int
    listed: bool
    run: float
    reading: int
    digest: int
    fields: Fields
    text: str | None
    """`fields` as JSON; None if the database leaves them to the record."""
    evidence: str
    state: PageState = _UNKNOWN
    box: Box | None = None
    """The box around its geometries, if this batch has had to work that out."""
    news: Collection[str] = ()
    """The properties whose values on this page changed in this batch."""
    corrected: Collection[str] = ()
    """Those of `news` that come from how the page is read, and not from the site."""
    is_first: bool = False
    """Whether the page showed the thing for the first time in this batch."""

    @property
    def seen(self) -> float:
        """When the page was last fetched with these values."""
        return self.state.read_at or 0

    def precedence(self) -> tuple[bool, bool, float, int]:
        return self.listed, self.state.stale, -self.run, self.page

    def row(self, record: int, data: str | None) -> Row:
        head = self.page, record, self.identity, self.listed, self.run
        return *head, self.reading, self.digest, data, self.evidence


@dataclass(slots=True)
class Thing:
    """A row of `records`: one thing on one site."""

    id: int
    thing: int
    type: str
    site: str
    page: int
    data: str
    detailed: bool
    unsettled: bool
    run: float
    first_seen: float
    last_seen: float
    removed_at: float | None
    loss: str | None = None
    missed: float | None = None
    pending: str | None = None
    rival: int | None = None
    fields: Fields = field(default_factory=dict)
    sightings: dict[int, Sighting] = field(default_factory=dict)
    """Its sightings by page: the leading ones, and those on the batch's pages."""
    state: PageState = _UNKNOWN
    """The state of `page`, which is kept after the sightings are gone."""
    was_detailed: bool = False
    """What `detailed` was before this batch."""

    @property
    def is_removed(self) -> bool:
        return self.removed_at is not None and not self.pending

    def row(self) -> Row:
        head = self.id, self.thing, self.type, self.site, self.page, self.data, self.detailed
        times = self.run, self.first_seen, self.last_seen, self.removed_at
        return *head, self.unsettled, *times, self.loss, self.missed, self.pending, self.rival


def load_things(
    connection: Connection, ids: Collection[int], on_pages: Collection[int] = ()
) -> dict[int, Thing]:
    """The records, each with its leading sightings and with any on the given pages."""
    wanted, things = sorted(ids), dict[int, Thing]()
    for start in range(0, len(wanted), CHUNK):
        things |= _load(connection, wanted[start : start + CHUNK], on_pages)
    return things


def _load(connection: Connection, ids: list[int], on_pages: Collection[int]) -> dict[int, Thing]:
    state, width = pages.c[PageState._fields], len(PageState._fields)
    own = select(records, *state).join_from(records, pages).where(among(records.c.id, ids))
    things = {}
    for row in connection.execute(own):
        thing = things[row[0]] = Thing(*row[:-width])
        thing.fields, thing.state = load(thing.data), PageState(*row[-width:])
        thing.was_detailed = thing.detailed
    other = sightings.alias()
    leading = (
        select(other.c.page)
        .where(other.c.record == records.c.id)
        .order_by(other.c.listed, other.c.run.desc(), other.c.page)
        .limit(_LEADING)
    )
    seen = select(sightings, *state).join_from(sightings, pages)
    query = seen.join(records, sightings.c.record == records.c.id).where(among(records.c.id, ids))
    _attach(connection.execute(query.where(sightings.c.page.in_(leading))).all(), things)
    crowded = [id for id, thing in things.items() if len(thing.sightings) == _LEADING]
    if crowded and on_pages:
        further = among(sightings.c.record, crowded), among(sightings.c.page, on_pages)
        _attach(connection.execute(seen.where(*further)).all(), things)
    return things


def _attach(rows: Collection[Value], things: dict[int, Thing]) -> None:
    for page, record, identity, listed, run, reading, digest, data, evidence, *state in rows:
        thing = things[record]
        fields = thing.fields if data is None else load(data)
        thing.sightings[page] = Sighting(
            page, identity, listed, run, reading, digest, fields, data, evidence, PageState(*state)
        )
