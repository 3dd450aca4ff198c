"""The properties of a site that a person should look at: the doubtful and the missing."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, func, select

from gleanery.records import Value, is_filled
from gleanery.store.db import load
from gleanery.store.records import catalogue_of
from gleanery.store.tables import pages, records, sightings
from gleanery.wrappers.rules import SIGN, is_a_doubt
from gleanery.wrappers.wdml import read_wdml

_SAMPLED = 200  # records with a doubt
_OF_A_POST = ("author", "date", "body")  # a thread can well be without the others


def doubts_of(connection: Connection, site: str, wdml: Iterable[str]) -> list[dict[str, Value]]:
    """The properties whose values carry a doubt, each with one record's warning.

    `wdml` is that of the site's wrappers. If none has a doubt, no record is looked at.
    """
    if not any(' doubtful="true"' in text for text in wdml):
        return []
    data = func.coalesce(sightings.c.data, records.c.data)
    query = (
        select(pages.c.source, records.c.type, data)
        .select_from(pages.join(sightings).join(records, sightings.c.record == records.c.id))
        .where(pages.c.site == site, data.contains(SIGN, autoescape=True))
        .limit(_SAMPLED)
    )
    found: dict[tuple[str, str], dict[str, Value]] = {}
    for source, type, fields in sorted(map(tuple, connection.execute(query))):
        for name, warning in load(fields).get("@warnings", {}).items():
            if is_a_doubt(warning):
                doubt = {"type": type, "property": name, "warning": warning, "source": source}
                found.setdefault((type, name), doubt)
    return list(found.values())


def missing_in(
    connection: Connection,
    rates: Sequence[dict[str, Value]],
    wdml: Iterable[str],
    doubts: Iterable[dict[str, Value]],
) -> list[dict[str, Value]]:
    """The `type` and `property` that no record of the site's latest round had, and `was_filled`.

    Left out are those among `doubts`, those that cannot be taught, and those that an example
    says a record lacks.
    """
    classes = catalogue_of(connection).ontology.classes
    taught = (text.encode() for text in wdml if "<taught " in text)
    wrappers = (wrapper for text in taught for wrapper in read_wdml(text, "a stored wrapper"))
    denied = {(t.of, t.name) for w in wrappers for t in w.taught if not is_filled(t.typed)}
    doubted = {(doubt["type"], doubt["property"]) for doubt in doubts}
    found = []
    for type, latest in {report["type"]: report for report in rates}.items():
        cls = classes[type]
        names = {"page": cls.properties, "list": cls.properties, "forum": _OF_A_POST}
        for name in names.get(cls.origin, ()):
            if latest["filled"].get(name) != 0 or (type, name) in doubted:
                continue
            if name not in cls.properties or cls.properties[name].type in classes:
                continue
            was_filled = any(r["filled"].get(name) for r in rates if r["type"] == type)
            if denied.isdisjoint([(type, name), (None, name)]):
                found.append({"type": type, "property": name, "was_filled": was_filled})
    return found
