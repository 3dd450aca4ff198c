"""The entries that a search may return: those of its classes that meet its conditions."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gleanery.geo.shapes import Box
from gleanery.records import Value
from gleanery.store.db import CHUNK, load, marks
from gleanery.store.records import catalogue_of, with_parts
from gleanery.store.search.conditions import Condition, read_condition, with_currencies
from gleanery.store.search.dialects import ALL, Selection, dialect_of
from gleanery.store.search.query import Query
from gleanery.store.search.reader import TimedReader
from gleanery.store.search.text import Keyword, exactly, keywords_in

_FIRST_CHUNK = 500


class Candidate(NamedTuple):
    id: int
    type: str
    terms: str
    west: float
    south: float
    east: float
    north: float

    @property
    def box(self) -> Box:
        """The entry's box, which only a candidate that was found by place is sure to have."""
        return Box(self.west, self.south, self.east, self.north)


class CandidateFinder:
    """Finds the entries that have a query's classes and words, and meet its conditions."""

    def __init__(self, reader: TimedReader, query: Query) -> None:
        self.reader = reader
        self.catalogue = catalogue_of(reader.connection)
        self.dialect = dialect_of(reader)
        self._found: dict[tuple[Keyword, ...], tuple[int, list[int]]] = {}
        self._types = self.catalogue.types(query.type)
        classes = self.catalogue.ontology.classes
        self.classes = with_parts(classes, self._types or classes)
        namesakes = self.catalogue.with_namesakes(self.classes)
        self._conditions = [read_condition(text, namesakes) for text in query.where]
        self._asks_source = any(c.path == ("@source",) for c in self._conditions)
        self.keywords = [
            self.dialect.narrowed(keyword) for keyword in keywords_in(query.words or "")
        ]
        self.required = [*self.keywords, *filter(None, map(self._implied, self._conditions))]
        """The keywords that the index can be asked for: the query's, and its conditions'."""
        self._conditions = with_currencies(self._conditions, self._every_match())

    def scan(self, keywords: Sequence[Keyword] = ()) -> Iterator[Candidate]:
        """The candidates in the order of their storing, fetched as they are needed."""
        wanted = list(dict.fromkeys([*keywords, *self.required]))
        for rows in self._chunks_with(wanted) if wanted else self._chunks():
            yield from self._passing(rows)

    def ids_with(self, keywords: Sequence[Keyword], most: int) -> list[int]:
        """The ids of the first entries with the keywords, whatever their class and values."""
        asked, ids = self._found.get(key := tuple(keywords), (0, []))
        if len(ids) == asked < most:
            _, ids = self._found[key] = most, self.dialect.ids_with(keywords, most)
        return ids[:most]

    def few(self, most: int, *, near: Sequence[Box] = ()) -> list[Candidate] | None:
        """All the candidates, in any order; None if more than `most` entries have the words."""
        ids = self.ids_with(self.required, most + 1)
        if not 0 < len(ids) <= most:
            return None if ids else []
        source = self.dialect.with_ids(ids)
        if near:
            touching = "e.west <= ? AND e.east >= ? AND e.south <= ? AND e.north >= ?"
            sides = (side for b in near for side in (b.east, b.west, b.north, b.south))
            source = source.where(f"({' OR '.join([touching] * len(near))})", *map(float, sides))
        return self._passing(self._rows(source))

    def in_box(self, box: Box) -> list[Candidate]:
        return self._passing(self._rows(self.dialect.in_box(box, self.required)))

    def fields_of(self, ids: Sequence[int]) -> dict[int, dict[str, Value]]:
        """The records' values, with the keys of gleanery's that a condition can name."""
        found = {}
        for start in range(0, len(ids), CHUNK):
            some = ids[start : start + CHUNK]
            query = (
                "SELECT r.id, r.data, p.site, p.source FROM records r "
                f"JOIN pages p ON p.id = r.page WHERE r.id IN ({marks(some)})"
            )
            for id, data, site, source in self.reader.rows(query, *some):
                found[id] = load(data) | {"@site": site, "@source": source}
            if self._asks_source:
                self._add_sources(found, some)
        return found

    def count(self, most: int) -> int | None:
        """The number of candidates, up to `most`; None if the index alone cannot tell."""
        if self._conditions or (self.required and self._types is not None):
            return None
        if self.required:
            return len(self.ids_with(self.required, most))
        source = self._of_types(ALL)
        some = f"SELECT 1 FROM {source.tables} WHERE {source.condition} LIMIT {most}"
        return int(self.reader.rows(f"SELECT count(*) FROM ({some}) s", *source.parameters)[0][0])

    def _add_sources(self, found: dict[int, dict[str, Value]], ids: Sequence[int]) -> None:
        """Give each record the `@source` of every document that shows it."""
        query = (
            "SELECT s.record, p.source FROM sightings s JOIN pages p ON p.id = s.page "
            f"WHERE s.record IN ({marks(ids)})"
        )
        for id in ids:
            found[id]["@source"] = [found[id]["@source"]]
        for id, source in self.reader.rows(query, *ids):
            found[id]["@source"].append(source)

    def _every_match(self) -> Iterator[dict[str, Value]]:
        """The values of the records that have the words, whatever the conditions."""
        for rows in self._chunks_with(self.required) if self.required else self._chunks():
            yield from self.fields_of([row[0] for row in rows]).values()

    def _chunks(self) -> Iterator[Sequence[Any]]:
        last, size = 0, _FIRST_CHUNK
        while True:
            rows = self._rows(ALL.where("e.id > ?", last), f"ORDER BY e.id LIMIT {size}")
            yield rows
            if len(rows) < size:
                return
            last, size = rows[-1][0], 10 * CHUNK if last else CHUNK

    def _chunks_with(self, keywords: Sequence[Keyword]) -> Iterator[Sequence[Any]]:
        """The entries with the keywords, in chunks.

        PostgreSQL's index cannot resume from an id, so it is asked for ever more of them.
        """
        done, most = 0, _FIRST_CHUNK
        while True:
            ids = self.ids_with(keywords, most)
            for start in range(done, len(ids), CHUNK):
                yield sorted(self._rows(self.dialect.with_ids(ids[start : start + CHUNK])))
            if len(ids) < most:
                return
            done, most = most, 10 * most

    def _of_types(self, source: Selection) -> Selection:
        if self._types is None:
            return source
        return source.where(f"e.type IN ({marks(self._types)})", *self._types)

    def _rows(self, source: Selection, order: str = "") -> Sequence[Any]:
        source = self._of_types(source)
        query = f"SELECT e.* FROM {source.tables} WHERE {source.condition} {order}"
        return self.reader.rows(query, *source.parameters)

    def _passing(self, rows: Sequence[Any]) -> list[Candidate]:
        if self._conditions:
            fields = self.fields_of([row[0] for row in rows])
            rows = [row for row in rows if all(c.holds(fields[row[0]]) for c in self._conditions)]
        return list(map(Candidate._make, rows))

    def _implied(self, condition: Condition) -> Keyword | None:
        """The keyword that an equality implies, since a record that meets it has those words."""
        name, text = condition.path[0], condition.text
        if condition.sign != "=" or condition.negated or condition.is_date or name[0] == "@":
            return None
        if text is None or text in ("true", "false") or condition.number is not None:
            return None
        identity_rules = (
            self.catalogue.identity_rules[c.name] for c in self.classes if name in c.properties
        )
        return exactly(text) if all(name in rules.searched for rules in identity_rules) else None
