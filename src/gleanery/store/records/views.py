"""Stored records in the shape that users get."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, func, select

from gleanery.records import Evidence, Record, Value, is_filled
from gleanery.store.db import load, public_id, timestamp
from gleanery.store.records.catalogue import Catalogue
from gleanery.store.records.equality import agree
from gleanery.store.records.merge import STALE
from gleanery.store.tables import among, pages, records, sightings


@cache
def select_records() -> Select[Any]:
    """A query with the columns that `fields_of` needs."""
    shown = pages.alias()
    read_at = (
        select(func.max(shown.c.read_at))
        .select_from(sightings.join(shown, shown.c.id == sightings.c.page))
        .where(sightings.c.record == records.c.id)
        .scalar_subquery()
    )
    own = (records.c[name] for name in "id thing type data first_seen last_seen".split())
    place = pages.c.site, pages.c.source, pages.c.url
    return select(*own, read_at.label("read_at"), *place).join_from(records, pages)


def fields_of(
    row: Sequence[Any], catalogue: Catalogue, data: str | None = None
) -> dict[str, Value]:
    """A stored record's JSON form. `data` stands in for its values, to show it as it once was."""
    _, thing, type, current, first_seen, last_seen, read_at, site, source, url, *_ = row
    stored = load(data or current)
    fields = {"@type": type, "@id": public_id(thing), "@site": site, "@source": source, "@url": url}
    for name, prop in catalogue.ontology.classes[type].properties.items():
        value = stored.get(name)
        fields[name] = [] if prop.many and value is None else value
    for name in ("@status", "@date", "@warnings"):
        if name in stored:
            fields[name] = stored[name]
    if stale := {n: _stale(at) for n, at in stored.get(STALE, {}).items() if n in fields}:
        fields["@warnings"] = stale | fields.get("@warnings", {})
    fields["@first_seen"] = timestamp(first_seen)
    fields["@last_seen"] = timestamp(max(last_seen, read_at or 0))
    return fields


def _stale(since: float) -> str:
    return f"stale: last seen {timestamp(since)[:16].replace('T', ' ')} UTC"


def records_of(
    connection: Connection, rows: Sequence[Any], catalogue: Catalogue, *, evidence: bool
) -> list[Record]:
    seen = _sightings(connection, [row.id for row in rows]) if evidence and rows else {}
    found = []
    for row in rows:
        fields = fields_of(row, catalogue)
        is_fact = catalogue.ontology.classes[row.type].origin == "prose"
        found.append(Record(fields, _evidence(fields, seen.get(row.id, ()), every=is_fact)))
    return found


def _sightings(connection: Connection, ids: Collection[int]) -> dict[int, list[Any]]:
    query = (
        select(sightings.c.record, sightings.c.data, sightings.c.evidence, pages.c.source)
        .join_from(sightings, pages)
        .where(among(sightings.c.record, ids))
        .order_by(sightings.c.record, sightings.c.listed, sightings.c.run.desc(), sightings.c.page)
    )
    by_record = defaultdict(list)
    for row in connection.execute(query):
        by_record[row.record].append(row)
    return by_record


def _evidence(
    fields: dict[str, Value], seen: Sequence[Any], *, every: bool
) -> dict[str, list[Evidence]]:
    """Each value's evidence from the page that gave it; with `every`, from all that agree."""
    found: dict[str, list[Evidence]] = {}
    for _, data, evidence, source in seen:
        said = fields if data is None else load(data)
        for name, entries in load(evidence).items():
            value = said.get(name)
            # A value that outlived a failed check, or a relative date, is not the page's latest.
            is_held = not is_filled(value) or name in said.get("@precision", ())
            if is_filled(fields.get(name)) and (every or name not in found):
                if is_held or agree([value], [fields[name]]):
                    found.setdefault(name, []).extend(evidence_of(entries, source))
    return {name: found[name] for name in fields if name in found}


def evidence_of(entries: list[dict[str, Value]], source: str) -> list[Evidence]:
    return [
        Evidence(e["text"], e["context"], e["path"], e["confidence"], e.get("parse"), source)
        for e in entries
    ]
