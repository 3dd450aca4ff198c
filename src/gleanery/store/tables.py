"""The schema, as the code sees it. A change here needs a new file in `migrations/versions/`.

    pages ──< sightings >── records ──< changes
                               ├──< aliases, record_keys
                               └──  entries (the search index)

Times are seconds since 1970. A `run` is the time at which a round or an `extract` began.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    bindparam,
    false,
    text,
)

metadata = MetaData()

# Only a column that is spelled INTEGER becomes SQLite's row id, which is 64 bits wide anyway.
Id = BigInteger().with_variant(Integer(), "sqlite")

SAVED = "url <> source AND length(url) <= 600"
"""The pages that can be found by `url`. PostgreSQL refuses to index more than 2,704 bytes."""


def _id() -> Column[int]:
    return Column("id", Id, primary_key=True, autoincrement=False)


def _given(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, nullable=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _key(name: str, kind: Any, *constraints: ForeignKey) -> Column[Any]:
    return Column(name, kind, *constraints, primary_key=True, autoincrement=False)


def _extent() -> list[Column[float]]:
    """East is above 180 for a box across that longitude."""
    return [Column(side, Double) for side in ("west", "south", "east", "north")]


def _partial(name: str, condition: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(condition), postgresql_where=text(condition))


ontologies = Table(
    "ontologies",
    metadata,
    _key("fingerprint", Text),  # with the name, as a copy under another has its own wrappers
    _given("name", Text),
    _given("yaml", Text),  # needs no other file
    _given("outline", Text),  # the same without its word lists, which can take seconds to parse
    _given("used_at", Double),
)

# What was saved in the web app's editor, as it was written. It has filled nothing until it is used.
ontology_texts = Table(
    "ontology_texts",
    metadata,
    _key("name", Text),
    _given("text", Text),
    _given("fingerprint", Text),  # as in `ontologies`
    _given("saved_at", Double),
)

# It has a row if the posts have aliases for their authors.
pseudonym_key = Table("pseudonym_key", metadata, _key("fingerprint", Text))

authors = Table(
    "authors",
    metadata,
    _key("site", Text),
    _key("hash", BigInteger),  # keyed, of a name or its first word
    _given("alias", Text),
)

wrappers = Table(
    "wrappers",
    metadata,
    _key("site", Text),
    _key("ontology", Text),  # its name, which outlives edits
    _key("id", Text),
    _key("revision", Integer),
    _given("wdml", Text),
    _given("reason", Text),
    _given("at", Double),
    _flag("filed"),  # a wrappers folder has had this revision too
)

# The pages that wrappers were taught on, as they then were.
example_pages = Table(
    "example_pages",
    metadata,
    _key("key", Text),
    _given("content", LargeBinary),  # gzip
)

notices = Table(
    "notices",
    metadata,
    _key("site", Text),
    _key("wrapper", Text),
    _key("at", Double),
    _key("kind", Text),
    _given("message", Text),
)

tallies = Table(
    "tallies",
    metadata,
    _key("site", Text),
    _key("type", Text),
    _key("run", Double),
    _key("listed", Boolean),  # of the entries of lists, not of pages about one thing
    _key("property", Text),
    _given("filled", BigInteger),
    _given("total", BigInteger),
)

pages = Table(
    "pages",
    metadata,
    _id(),  # the hash of `source`
    _given("source", Text),
    _given("site", Text),
    Column("url", Text),
    # The latest attempt:
    _given("status", Text),
    Column("reason", Text),
    _given("checked_at", Double),
    # The latest reading that gave records, to which the sightings belong:
    _given("reading", BigInteger),  # counts them
    Column("reader", BigInteger),  # the writer and run, if it came in parts
    Column("read_at", Double),  # null until one was complete
    Column("digest", BigInteger),  # of all that it gave, if it came complete and in one part
    Column("wrapper", Text),
    Column("archive", Text),
    Column("archive_offset", BigInteger),
    *_extent(),  # of its geometries
    Column("content", BigInteger),  # the hash of the bytes that were read
    Column("edition", BigInteger),  # the hash of the ontology and wrappers that read them
    _flag("stale"),  # a later attempt has not confirmed that reading
    Column("moved_to", BigInteger),  # the page to which it redirects for good
    Index("pages_by_site", "site", "status"),
    _partial("pages_saved", SAVED, "url"),
)

records = Table(
    "records",
    metadata,
    _id(),
    _given("thing", BigInteger),  # `@id`
    _given("type", Text),
    _given("site", Text),
    _given("page", BigInteger, ForeignKey("pages.id")),  # of its leading sighting
    _given("data", Text),  # JSON
    _given("detailed", Boolean),  # a page of its own has been read
    _given("unsettled", Boolean),  # it is stale or pending, or has just lost a sighting
    _given("run", Double),  # that added it
    _given("first_seen", Double),
    _given("last_seen", Double),  # at least; the `read_at` of a sighting's page can be later
    Column("removed_at", Double),  # also set while it is pending
    Column("loss", Text),  # a `things.Loss`
    Column("missed", Double),  # the run in which sound lists first lacked it
    Column("pending", Text),  # a `things.Pending`
    Column("rival", BigInteger),  # the record that a pending one resembles
    Index("records_by_thing", "thing"),
    _partial("records_unsettled", "unsettled", "site"),
)

aliases = Table(
    "aliases",
    metadata,
    _id(),  # the hash of a key, a link, a title, ...
    _given("record", BigInteger, ForeignKey("records.id")),
    Index("aliases_by_record", "record"),
)

# What gives the records of several sites one `@id`. A removed record has no rows here.
record_keys = Table(
    "record_keys",
    metadata,
    _key("record", BigInteger, ForeignKey("records.id")),
    _key("place", Integer),  # among its class's alternative keys
    _given("hash", BigInteger),
    Index("record_keys_by_hash", "hash"),
)

# The keys from which each class's rows of `record_keys` were made, as JSON.
class_keys = Table("class_keys", metadata, _key("type", Text), _given("keys", Text))

sightings = Table(
    "sightings",
    metadata,
    _key("page", BigInteger, ForeignKey("pages.id")),
    _key("record", BigInteger, ForeignKey("records.id")),
    _given("identity", BigInteger),  # the alias by which this page knows the record
    _given("listed", Boolean),  # an entry of a list, not the page's subject
    _given("run", Double),  # in which the page first gave these values
    _given("reading", BigInteger),  # tells the page's latest reading from those before
    _given("digest", BigInteger),
    Column("data", Text),  # JSON; null while it is the only sighting and equals the record
    _given("evidence", Text),  # JSON
)
Index(
    "sightings_by_precedence",
    sightings.c.record,
    sightings.c.listed,
    sightings.c.run.desc(),
    sightings.c.page,
)

changes = Table(
    "changes",
    metadata,
    _id(),
    _given("record", BigInteger, ForeignKey("records.id")),
    _given("kind", Text),
    _given("at", Double),
    # The record's data until then. What it became is the next change's `before`, or the record.
    Column("before", Text),
    Column("fields", Text),  # JSON
    _flag("correction"),  # the page is read differently; the site has not changed
    Index("changes_by_record", "record", "id"),
    Index("changes_by_time", "at"),
)

entries = Table(
    "entries",
    metadata,
    _id(),  # the record's; a removed record has no entry
    _given("type", Text),
    _given("terms", Text),
    *_extent(),
)


def among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """`IN`, without the cost of inspecting each value. SQLite takes 32,766 values at most."""
    return column.in_(bindparam(None, list(values), type_=column.type, expanding=True))
