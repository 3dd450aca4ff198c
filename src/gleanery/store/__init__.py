"""The database: pages, wrappers, merged records with their evidence and history, and search.

store.py                 `Store`, for reading from Python
reports/                 status, comparisons, a record's details, streams for export
ingest/                  from the pipeline's outcomes to records, changes and removals
changes/, wrappers/      the change feed; wrappers and their revisions
search/, crawls/         the index and queries; frontier, rounds and leases
records/                 what a stored record is: its identity, its pages, merging
db/, tables.py           connections and transactions; the schema
"""

from gleanery.store.store import Store

__all__ = ["Store"]
