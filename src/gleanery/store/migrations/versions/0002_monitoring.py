"""What it takes to tell a true change: stale pages, proofs of removal, corrections and keys."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _drop_unreadable_spares() -> None:
    """Some stored wrappers have a kind of spare that WDML does not, which would stop a crawl."""
    wrappers, connection = sa.table("wrappers", sa.column("wdml")), op.get_bind()
    marked = sa.select(wrappers.c.wdml).where(wrappers.c.wdml.contains(' holding="'))
    for wdml in connection.scalars(marked).all():
        mended = re.sub(r'\s*<spare [^<]*\bholding="[^<]*/>', "", wdml)
        connection.execute(wrappers.update().where(wrappers.c.wdml == wdml).values(wdml=mended))


def upgrade() -> None:
    _drop_unreadable_spares()
    op.add_column("pages", sa.Column("content", sa.BigInteger()))
    op.add_column("pages", sa.Column("edition", sa.BigInteger()))
    op.add_column("pages", _flag("stale"))
    op.add_column("pages", sa.Column("moved_to", sa.BigInteger()))
    op.add_column("records", sa.Column("loss", sa.Text()))
    op.add_column("records", sa.Column("missed", sa.Double()))
    op.add_column("records", sa.Column("pending", sa.Text()))
    op.add_column("records", sa.Column("rival", sa.BigInteger()))
    op.add_column("wrappers", _flag("filed"))
    op.create_table(
        "example_pages",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "ontology_texts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("saved_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.add_column("changes", _flag("correction"))
    op.add_column("crawls", sa.Column("looked_again", sa.Integer()))
    op.add_column("crawls", sa.Column("problems", sa.Text()))
    op.add_column("crawls", sa.Column("encoding", sa.Text()))
    op.add_column("crawls", sa.Column("content", sa.Text()))
    op.add_column("frontier", sa.Column("closed", sa.Boolean()))
    op.add_column("frontier", sa.Column("in_halves", sa.Boolean()))
    op.add_column("frontier", sa.Column("original", sa.BigInteger()))
    op.add_column("frontier", sa.Column("absence", sa.Text()))
    op.add_column("frontier", sa.Column("absent_since", sa.Integer()))
    # A list that had come up empty still has its sightings, and so must still answer for them.
    op.execute("UPDATE frontier SET records = 1, reading = NULL WHERE listed AND records = 0")
    op.create_index("aliases_by_record", "aliases", ["record"])
    op.create_table(
        "record_keys",
        sa.Column("record", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["record"], ["records.id"]),
        sa.PrimaryKeyConstraint("record", "place"),
    )
    op.create_index("record_keys_by_hash", "record_keys", ["hash"])
    op.create_table(
        "class_keys",
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("keys", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("type"),
    )
