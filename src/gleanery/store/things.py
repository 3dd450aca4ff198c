"""A stored record and its sightings, as they are held while a batch is written."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from gleanery.geo.shapes import Box
from gleanery.records import Value
from gleanery.store.bulk import Row
from gleanery.store.encoding import load
from gleanery.store.tables import among, records, sightings

Fields = dict[str, Value]
"""A class's properties, and `@status`, `@date`, `@warnings` and `@precision` if there are any."""

# A menu's entry or a famous name is seen on every page; reading all would make a crawl quadratic.
_LEADING = 16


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
    box: Box | None = None
    """Around its geometries, if this batch has had to work that out."""
    news: Collection[str] = ()
    """The properties on which this batch has the page say something new."""
    is_first: bool = False
    """This batch has the page name the thing for the first time."""

    def precedence(self) -> tuple[bool, float, int]:
        return self.listed, -self.run, self.page

    def row(self, record: int, data: str | None) -> Row:
        head = self.page, record, self.identity, self.listed, self.run
        return *head, self.reading, self.digest, data, self.evidence


@dataclass(slots=True)
class Thing:
    """A row of `records`."""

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
    fields: Fields = field(default_factory=dict)
    sightings: dict[int, Sighting] = field(default_factory=dict)
    """By page: the leading ones, and those of the batch's pages."""

    def row(self) -> Row:
        head = self.id, self.thing, self.type, self.site, self.page, self.data, self.detailed
        return *head, self.unsettled, self.run, self.first_seen, self.last_seen, self.removed_at


def load_things(
    connection: Connection, ids: Collection[int], pages: Collection[int] = ()
) -> dict[int, Thing]:
    """The records, each with its leading sightings and with any on the given pages."""
    if not ids:
        return {}
    rows = connection.execute(select(records).where(among(records.c.id, ids)))
    things = {row[0]: Thing(*row) for row in rows}
    for thing in things.values():
        thing.fields = load(thing.data)
    other = sightings.alias()
    leading = (
        select(other.c.page)
        .where(other.c.record == records.c.id)
        .order_by(other.c.listed, other.c.run.desc(), other.c.page)
        .limit(_LEADING)
    )
    joined = records.join(sightings, sightings.c.record == records.c.id)
    query = select(sightings).select_from(joined).where(among(records.c.id, ids))
    _attach(connection.execute(query.where(sightings.c.page.in_(leading))).all(), things)
    crowded = [id for id, thing in things.items() if len(thing.sightings) == _LEADING]
    if crowded and pages:
        on_pages = among(sightings.c.record, crowded), among(sightings.c.page, pages)
        _attach(connection.execute(select(sightings).where(*on_pages)).all(), things)
    return things


def _attach(rows: Collection[Value], things: dict[int, Thing]) -> None:
    for page, record, identity, listed, run, reading, digest, data, evidence in rows:
        thing = things[record]
        fields = thing.fields if data is None else load(data)
        thing.sightings[page] = Sighting(
            page, identity, listed, run, reading, digest, fields, data, evidence
        )
