"""How each database is asked for entries by their terms and by their boxes."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import orjson

from gleanery.geo.shapes import Box
from gleanery.store.db import dump
from gleanery.store.search.reader import Reader
from gleanery.store.search.words import Wish


class Source(NamedTuple):
    """Rows of `entries AS e`: what follows FROM, up to and including a WHERE clause."""

    tables: str
    condition: str
    parameters: tuple[object, ...] = ()

    def where(self, condition: str, *parameters: object) -> "Source":
        return self._replace(
            condition=f"{self.condition} AND {condition}",
            parameters=(*self.parameters, *parameters),
        )


ALL = Source("entries e", "TRUE")


class Dialect(Protocol):
    def ids_with(self, wishes: Sequence[Wish], most: int) -> list[int]:
        """Of the first entries that have all the wishes, in the order in which they lie."""

    def with_ids(self, ids: list[int]) -> Source: ...

    def in_box(self, box: Box, wishes: Sequence[Wish]) -> Source: ...

    def count_within(self, box: Box, most: int) -> int:
        """The entries that touch the box and are smaller than it, counted up to `most`."""

    def narrowed(self, wish: Wish) -> Wish:
        """The wish without forms that no entry has, where that saves time."""


def dialect_of(reader: Reader) -> Dialect:
    return _SQLite(reader) if reader.connection.dialect.name == "sqlite" else _PostgreSQL(reader)


class _SQLite:
    # CROSS JOIN fixes the order: the planner knows nothing of either index's selectivity.
    _TOUCHING = "b.west <= ? AND b.east >= ? AND b.south <= ? AND b.north >= ?"

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def ids_with(self, wishes: Sequence[Wish], most: int) -> list[int]:
        # Terms are letters, digits and underscores, so quoting them is all that it takes.
        match = " AND ".join('("' + '" OR "'.join(wish.forms) + '")' for wish in wishes)
        found = f"SELECT rowid AS id FROM entry_terms WHERE entry_terms MATCH ? LIMIT {most}"
        ((ids,),) = self._reader.rows(f"SELECT json_group_array(id) FROM ({found})", match)
        return list(orjson.loads(ids))

    def with_ids(self, ids: list[int]) -> Source:
        return Source("json_each(?) i CROSS JOIN entries e ON e.id = i.value", "TRUE", (dump(ids),))

    def in_box(self, box: Box, wishes: Sequence[Wish]) -> Source:
        tables = "entry_boxes b CROSS JOIN entries e ON e.id = b.id"
        source = Source(tables, self._TOUCHING, (box.east, box.west, box.north, box.south))
        return _containing(source, wishes, "instr")

    def count_within(self, box: Box, most: int) -> int:
        source = self.in_box(box, ())._replace(tables="entry_boxes b")
        return _count(self._reader, _smaller(source, "b", box), most)

    def narrowed(self, wish: Wish) -> Wish:
        if len(wish.forms) == 1:
            return wish
        query = (
            "SELECT value FROM json_each(?) WHERE EXISTS "
            "(SELECT 1 FROM entry_terms WHERE entry_terms MATCH '\"' || value || '\"')"
        )
        forms = [form for (form,) in self._reader.rows(query, dump(wish.forms))]
        return Wish(wish.typed, tuple(forms or [wish.typed]))


class _PostgreSQL:
    # Each is spelled as in its index.
    _TERMS = "array_to_tsvector(string_to_array(btrim(e.terms), ' ')) @@ CAST(? AS tsquery)"
    _TOUCHING = (
        "e.west IS NOT NULL AND "
        "ST_MakeEnvelope(e.west, e.south, e.east, e.north) && ST_MakeEnvelope(?, ?, ?, ?)"
    )

    def __init__(self, reader: Reader) -> None:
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

    def ids_with(self, wishes: Sequence[Wish], most: int) -> list[int]:
        self._set(enable_bitmapscan="on")
        quoted = ("('" + "'|'".join(wish.forms) + "')" for wish in wishes)
        source = ALL.where(self._TERMS, "&".join(q.replace(" ", "'&'") for q in quoted))
        # The index has no positions, since a tsvector's end at 16,383.
        source = _containing(source, [wish for wish in wishes if wish.is_phrase], "strpos")
        query = f"SELECT ARRAY(SELECT id FROM entries e WHERE {source.condition} LIMIT {most})"
        return list(self._reader.rows(query, *source.parameters)[0][0])

    def with_ids(self, ids: list[int]) -> Source:
        return ALL.where("e.id = ANY(CAST(? AS bigint[]))", f"{{{dump(ids)[1:-1]}}}")

    def in_box(self, box: Box, wishes: Sequence[Wish]) -> Source:
        return _containing(ALL.where(self._TOUCHING, *map(float, box)), wishes, "strpos")

    def count_within(self, box: Box, most: int) -> int:
        self._set(enable_bitmapscan="off")  # it would take in the whole box before it counts
        return _count(self._reader, _smaller(self.in_box(box, ()), "e", box), most)

    def narrowed(self, wish: Wish) -> Wish:
        return wish

    def _set(self, **settings: str) -> None:
        """For the rest of the transaction."""
        if not settings.items() <= self._settings.items():
            self._settings |= settings
            calls = (f"set_config('{name}', '{value}', true)" for name, value in settings.items())
            self._reader.rows(f"SELECT {', '.join(calls)}")


def _containing(source: Source, wishes: Sequence[Wish], find: str) -> Source:
    """The entries with the wishes among their terms, told without the index of words."""
    for wish in wishes:
        any_form = " OR ".join([f"{find}(e.terms, ?) > 0"] * len(wish.forms))
        source = source.where(f"({any_form})", *(f" {form} " for form in wish.forms))
    return source


def _smaller(source: Source, table: str, box: Box) -> Source:
    size = f"{table}.east - {table}.west + {table}.north - {table}.south"
    return source.where(f"{size} < ?", float(box.east - box.west + box.north - box.south))


def _count(reader: Reader, source: Source, most: int) -> int:
    rows = f"SELECT 1 FROM {source.tables} WHERE {source.condition} LIMIT {most}"
    return int(reader.rows(f"SELECT count(*) FROM ({rows}) AS few", *source.parameters)[0][0])
