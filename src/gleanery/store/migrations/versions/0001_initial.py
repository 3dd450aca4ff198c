"""The first schema. Databases were made by this file, so it is never edited."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_SEARCH_INDEXES = {
    "sqlite": (
        "CREATE VIRTUAL TABLE entry_terms USING fts5(terms, content='entries', "
        "content_rowid='id', columnsize=0, tokenize=\"ascii tokenchars '_'\")",
        "CREATE VIRTUAL TABLE entry_boxes USING rtree(id, west, east, south, north)",
    ),
    "postgresql": (
        "CREATE INDEX entry_terms ON entries USING gin "
        "(array_to_tsvector(string_to_array(btrim(terms), ' ')))",
        "CREATE INDEX entry_boxes ON entries USING gist "
        "(ST_MakeEnvelope(west, south, east, north)) WHERE west IS NOT NULL",
    ),
}


def upgrade() -> None:
    op.create_table(
        "crawls",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("ontology", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("start", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("finished_at", sa.Double()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "entries",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("west", sa.Double()),
        sa.Column("south", sa.Double()),
        sa.Column("east", sa.Double()),
        sa.Column("north", sa.Double()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "frontier",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("crawl", sa.BigInteger(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer()),
        sa.Column("turn", sa.BigInteger(), nullable=False),
        sa.Column("parent", sa.Text()),
        sa.Column("stamp", sa.Text()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("visited_round", sa.Integer()),
        sa.Column("visited_stamp", sa.Text()),
        sa.Column("etag", sa.Text()),
        sa.Column("modified", sa.Text()),
        sa.Column("digest", sa.BigInteger()),
        sa.Column("archive", sa.Text()),
        sa.Column("archive_offset", sa.BigInteger()),
        sa.Column("reading", sa.BigInteger()),
        sa.Column("records", sa.Integer(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("gist", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("frontier_by_crawl", "frontier", ["crawl"])
    op.create_index("frontier_by_gist", "frontier", ["gist"])
    op.create_index(
        "frontier_queue",
        "frontier",
        ["crawl", "host", "rank", "depth", "turn"],
        sqlite_where=sa.text("rank IS NOT NULL"),
        postgresql_where=sa.text("rank IS NOT NULL"),
    )
    op.create_table(
        "hosts",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("owner", sa.Integer()),
        sa.Column("delay", sa.Double(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("host"),
    )
    op.create_table(
        "notices",
        sa.Column("site", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("wrapper", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("site", "wrapper", "at", "kind"),
    )
    op.create_table(
        "ontologies",
        sa.Column("fingerprint", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("yaml", sa.Text(), nullable=False),
        sa.Column("outline", sa.Text(), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint"),
    )
    op.create_table(
        "pages",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("url", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.Column("reading", sa.BigInteger(), nullable=False),
        sa.Column("reader", sa.BigInteger()),
        sa.Column("read_at", sa.Double()),
        sa.Column("digest", sa.BigInteger()),
        sa.Column("wrapper", sa.Text()),
        sa.Column("archive", sa.Text()),
        sa.Column("archive_offset", sa.BigInteger()),
        sa.Column("west", sa.Double()),
        sa.Column("south", sa.Double()),
        sa.Column("east", sa.Double()),
        sa.Column("north", sa.Double()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("pages_by_site", "pages", ["site", "status"])
    op.create_index(
        "pages_saved",
        "pages",
        ["url"],
        sqlite_where=sa.text("url <> source AND length(url) <= 600"),
        postgresql_where=sa.text("url <> source AND length(url) <= 600"),
    )
    op.create_table(
        "tallies",
        sa.Column("site", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("type", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("run", sa.Double(), autoincrement=False, nullable=False),
        sa.Column("listed", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("property", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("filled", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("site", "type", "run", "listed", "property"),
    )
    op.create_table(
        "authors",
        sa.Column("site", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("alias", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("site", "hash"),
    )
    op.create_table(
        "pseudonym_key",
        sa.Column("fingerprint", sa.Text(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("fingerprint"),
    )
    op.create_table(
        "url_patterns",
        sa.Column("crawl", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("parent", sa.Text()),
        sa.Column("fruitful", sa.Boolean(), nullable=False),
        sa.Column("barren", sa.Integer(), nullable=False),
        sa.Column("dropped", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("crawl", "host", "pattern"),
    )
    op.create_table(
        "webhooks",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("delivered", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "wrappers",
        sa.Column("site", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("ontology", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("wdml", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("site", "ontology", "id", "revision"),
    )
    op.create_table(
        "records",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("thing", sa.BigInteger(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("page", sa.BigInteger(), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("detailed", sa.Boolean(), nullable=False),
        sa.Column("unsettled", sa.Boolean(), nullable=False),
        sa.Column("run", sa.Double(), nullable=False),
        sa.Column("first_seen", sa.Double(), nullable=False),
        sa.Column("last_seen", sa.Double(), nullable=False),
        sa.Column("removed_at", sa.Double()),
        sa.ForeignKeyConstraint(
            ["page"],
            ["pages.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("records_by_thing", "records", ["thing"])
    op.create_index(
        "records_unsettled",
        "records",
        ["site"],
        sqlite_where=sa.text("unsettled"),
        postgresql_where=sa.text("unsettled"),
    )
    op.create_table(
        "aliases",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("record", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["record"],
            ["records.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "changes",
        sa.Column("id", _ID, autoincrement=False, nullable=False),
        sa.Column("record", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("before", sa.Text()),
        sa.Column("fields", sa.Text()),
        sa.ForeignKeyConstraint(
            ["record"],
            ["records.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("changes_by_record", "changes", ["record", "id"])
    op.create_index("changes_by_time", "changes", ["at"])
    op.create_table(
        "sightings",
        sa.Column("page", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("record", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("identity", sa.BigInteger(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("run", sa.Double(), nullable=False),
        sa.Column("reading", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.BigInteger(), nullable=False),
        sa.Column("data", sa.Text()),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["page"],
            ["pages.id"],
        ),
        sa.ForeignKeyConstraint(
            ["record"],
            ["records.id"],
        ),
        sa.PrimaryKeyConstraint("page", "record"),
    )
    op.create_index(
        "sightings_by_precedence",
        "sightings",
        ["record", "listed", sa.literal_column("run DESC"), "page"],
    )
    for statement in _SEARCH_INDEXES[op.get_bind().dialect.name]:
        op.execute(statement)
