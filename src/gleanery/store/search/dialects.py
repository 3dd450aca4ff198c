"""How each database is asked for entries by their terms and by their boxes."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import orjson

from gleanery.geo.shapes import Box
from gleanery.store.db import dump
from gleanery.store.search.reader import TimedReader
from gleanery.store.search.text import Keyword


class Selection(NamedTuple):
    """A selection of `entries AS e`: the SQL after FROM, up to and including a WHERE clause."""

    tables: str
    condition: str
    parameters: tuple[object, ...] = ()

    def where(self, condition: str, *parameters: object) -> "Selection":
        return self._replace(
            condition=f"{self.condition} AND {condition}",
            parameters=(*self.parameters, *parameters),
        )


ALL = Selection("entries e", "TRUE")


class Dialect(Protocol):
    def ids_with(self, keywords: Sequence[Keyword], most: int) -> list[int]:
        """The ids of the first entries that have all the keywords, in stored order."""

    def with_ids(self, ids: list[int]) -> Selection: ...

    def in_box(self, box: Box, keywords: Sequence[Keyword]) -> Selection: ...

    def count_within(self, box: Box, most: int) -> int:
        """How many entries touch the box and are smaller than it, counted up to `most`."""

    def narrowed(self, keyword: Keyword) -> Keyword:
        """The keyword without the forms that no entry has, where that saves time."""


def dialect_of(reader: TimedReader) -> Dialect:
    return _SQLite(reader) if reader.connection.dialect.name == "sqlite" else _PostgreSQL(reader)


class _SQLite:
    # CROSS JOIN fixes the order: the planner knows nothing of either index's selectivity.
    _TOUCHING = "b.west <= ? AND b.east >= ? AND b.south <= ? AND b.north >= ?"

    def __init__(self, reader: TimedReader) -> None:
        self._reader = reader

    def ids_with(self, keywords: Sequence[Keyword], most: int) -> list[int]:
        # Terms are letters, digits and underscores, so quoting them is all that it takes.
        match = " AND ".join('("' + '" OR "'.join(keyword.forms) + '")' for keyword in keywords)
        found = f"SELECT rowid AS id FROM entry_terms WHERE entry_terms MATCH ? LIMIT {most}"
        ((ids,),) = self._reader.rows(f"SELECT json_group_array(id) FROM ({found})", match)
        return list(orjson.loads(ids))

    def with_ids(self, ids: list[int]) -> Selection:
        return Selection(
            "json_each(?) i CROSS JOIN entries e ON e.id = i.value", "TRUE", (dump(ids),)
        )

    def in_box(self, box: Box, keywords: Sequence[Keyword]) -> Selection:
        tables = "entry_boxes b CROSS JOIN entries e ON e.id = b.id"
        selection = Selection(tables, self._TOUCHING, (box.east, box.west, box.north, box.south))
        return _containing(selection, keywords, "instr")

    def count_within(self, box: Box, most: int) -> int:
        selection = self.in_box(box, ())._replace(tables="entry_boxes b")
        return _count(self._reader, _smaller(selection, "b", box), most)

    def narrowed(self, keyword: Keyword) -> Keyword:
        if len(keyword.forms) == 1:
            return keyword
        query = (
            "SELECT value FROM json_each(?) WHERE EXISTS "
            "(SELECT 1 FROM entry_terms WHERE entry_terms MATCH '\"' || value || '\"')"
        )
        forms = [form for (form,) in self._reader.rows(query, dump(keyword.forms))]
        return Keyword(keyword.typed, tuple(forms or [keyword.typed]))


class _PostgreSQL:
    # Each is spelled as in its index.
    _TERMS = "array_to_tsvector(string_to_array(btrim(e.terms), ' ')) @@ CAST(? AS tsquery)"
    _TOUCHING = (
        "e.west IS NOT NULL AND "
        "ST_MakeEnvelope(e.west, e.south, e.east, e.north) && ST_MakeEnvelope(?, ?, ?, ?)"
    )

    def __init__(self, reader: TimedReader) -> None:
        self._reader = reader
        self._settings: dict[str, str] = {}
        # The planner takes words and places to be spread evenly, and would scan the table for one
        # that is common but lies in its later part. Compiling a plan outlasts any of them.
        self._set(
            enable_seqscan="off",
            enable_bitmapscan="on",
            plan_cache_mode="force_custom_plan",
            max_parallel_workers_per_gather="0",
            jit="off",
        )

    def ids_with(self, keywords: Sequence[Keyword], most: int) -> list[int]:
        self._set(enable_bitmapscan="on")
        quoted = ("('" + "'|'".join(keyword.forms) + "')" for keyword in keywords)
        selection = ALL.where(self._TERMS, "&".join(q.replace(" ", "'&'") for q in quoted))
        # The index has no positions, since a tsvector's end at 16,383.
        selection = _containing(
            selection, [keyword for keyword in keywords if keyword.is_phrase], "strpos"
        )
        query = f"SELECT ARRAY(SELECT id FROM entries e WHERE {selection.condition} LIMIT {most})"
        return list(self._reader.rows(query, *selection.parameters)[0][0])

    def with_ids(self, ids: list[int]) -> Selection:
        return ALL.where("e.id = ANY(CAST(? AS bigint[]))", f"{{{dump(ids)[1:-1]}}}")

    def in_box(self, box: Box, keywords: Sequence[Keyword]) -> Selection:
        return _containing(ALL.where(self._TOUCHING, *map(float, box)), keywords, "strpos")

    def count_within(self, box: Box, most: int) -> int:
        self._set(enable_bitmapscan="off")  # it would take in the whole box before it counts
        return _count(self._reader, _smaller(self.in_box(box, ()), "e", box), most)

    def narrowed(self, keyword: Keyword) -> Keyword:
        return keyword

    def _set(self, **settings: str) -> None:
        """Change the planner's settings for the rest of the transaction."""
        if not settings.items() <= self._settings.items():
            self._settings |= settings
            calls = (f"set_config('{name}', '{value}', true)" for name, value in settings.items())
            self._reader.rows(f"SELECT {', '.join(calls)}")


def _containing(selection: Selection, keywords: Sequence[Keyword], find: str) -> Selection:
    """The selection narrowed to entries with the keywords, without using the word index."""
    for keyword in keywords:
        any_form = " OR ".join([f"{find}(e.terms, ?) > 0"] * len(keyword.forms))
        selection = selection.where(f"({any_form})", *(f" {form} " for form in keyword.forms))
    return selection


def _smaller(selection: Selection, table: str, box: Box) -> Selection:
    size = f"{table}.east - {table}.west + {table}.north - {table}.south"
    return selection.where(f"{size} < ?", float(box.east - box.west + box.north - box.south))


def _count(reader: TimedReader, selection: Selection, most: int) -> int:
    rows = f"SELECT 1 FROM {selection.tables} WHERE {selection.condition} LIMIT {most}"
    return int(reader.rows(f"SELECT count(*) FROM ({rows}) AS few", *selection.parameters)[0][0])
