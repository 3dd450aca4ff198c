"""Connections, transactions and locks, on SQLite and on PostgreSQL."""

from gleanery.store.db.bulk import CHUNK, Row, execute_many, fetch, marks, next_id, put
from gleanery.store.db.database import DEFAULT, OUTAGE, Database, Interrupted
from gleanery.store.db.encoding import dump, load, storable, timestamp
from gleanery.store.db.hashes import digest, public_id, thing_of
from gleanery.store.db.locks import lock_records

__all__ = [
    "CHUNK",
    "DEFAULT",
    "OUTAGE",
    "Database",
    "Interrupted",
    "Row",
    "digest",
    "dump",
    "execute_many",
    "fetch",
    "load",
    "lock_records",
    "marks",
    "next_id",
    "public_id",
    "put",
    "storable",
    "thing_of",
    "timestamp",
]
