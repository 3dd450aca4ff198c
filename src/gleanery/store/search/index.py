"""Keeping the search index in step with the records.

`entries` has each record's terms and box. PostgreSQL indexes that table itself; SQLite needs
two more, `entry_terms` (FTS5) and `entry_boxes` (R*Tree), which are written here.
"""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, select

from gleanery.store.db import Row, execute_many, put
from gleanery.store.records import IdentityRules, Thing
from gleanery.store.search.text import BREAK, LONGEST, in_title, terms_of, texts_of, whole_title
from gleanery.store.tables import among, entries

_MOST_BYTES = 1_000_000


class IndexEntry(NamedTuple):
    id: int
    type: str
    terms: str
    """The record's terms, with a space at each end, so that ` word ` finds a word."""
    west: float | None = None
    south: float | None = None
    east: float | None = None
    north: float | None = None


def entry_of(rules: IdentityRules, thing: Thing) -> IndexEntry:
    fields = thing.fields
    terms: list[str] = []
    for name in rules.searched:
        for text in texts_of(fields.get(name)):
            terms += terms_of(text)
            terms.append(BREAK)
    if isinstance(title := fields.get(rules.title or ""), str) and (words := terms_of(title)):
        terms += [*map(in_title, words[:50]), whole_title(words)]
    leader = thing.sightings.get(thing.page)
    box = (leader and leader.fields is fields and leader.box) or rules.box_of(fields)
    return IndexEntry(thing.id, thing.type, f" {' '.join(_bounded(terms))} ", *(box or ()))


def _bounded(terms: list[str]) -> list[str]:
    """The terms, cut to the megabyte of distinct ones that PostgreSQL indexes for a row."""
    if len(terms) * LONGEST * 4 < _MOST_BYTES:
        return terms
    distinct = list(dict.fromkeys(terms))
    sizes = accumulate(len(term.encode()) for term in distinct)
    kept = {term for term, size in zip(distinct, sizes, strict=True) if size < _MOST_BYTES}
    return [term if term in kept else BREAK for term in terms]


def update_index(
    connection: Connection, wanted: Mapping[int, IndexEntry | None], first_new: int
) -> None:
    """Make the entries as wanted. Records from `first_new` on have none yet."""
    stored: dict[int, IndexEntry] = {}
    if known := [id for id in wanted if id < first_new]:
        rows = connection.execute(select(entries).where(among(entries.c.id, known)))
        stored = {row[0]: IndexEntry(*row) for row in rows}
    stale = [entry for id, entry in sorted(stored.items()) if entry != wanted[id]]
    fresh = [entry for id, entry in sorted(wanted.items()) if entry and entry != stored.get(id)]
    execute_many(connection, "DELETE FROM entries WHERE id = ?", [entry[:1] for entry in stale])
    put(connection, entries, fresh)
    if connection.dialect.name == "sqlite":
        _update_virtual_tables(connection, stale, fresh)


def _update_virtual_tables(
    connection: Connection, stale: list[IndexEntry], fresh: list[IndexEntry]
) -> None:
    # Triggers would do this too, but FTS5 writes out its buffer after every triggering statement.
    statements: dict[str, list[Row]] = {
        "DELETE FROM entry_boxes WHERE id = ?": [e[:1] for e in stale if e.west is not None],
        "INSERT INTO entry_boxes VALUES (?, ?, ?, ?, ?)": [
            (e.id, e.west, e.east, e.south, e.north) for e in fresh if e.west is not None
        ],
        "INSERT INTO entry_terms (entry_terms, rowid, terms) VALUES ('delete', ?, ?)": [
            (entry.id, entry.terms) for entry in stale
        ],
        "INSERT INTO entry_terms (rowid, terms) VALUES (?, ?)": [(e.id, e.terms) for e in fresh],
    }
    for statement, rows in statements.items():
        execute_many(connection, statement, rows)
