"""The same things on several sites, side by side."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Connection, distinct, func, select

from gleanery.errors import UsageError, suggestion
from gleanery.records import Record, Value
from gleanery.store.db import load, public_id
from gleanery.store.records import catalogue_of, fields_of, select_records, spelled
from gleanery.store.tables import among, pages, records

UNMATCHED_LISTED = 1000

_LIVE = records.c.removed_at.is_(None)


def compared(connection: Connection, name: str, type: str | None = None) -> Iterator[Record]:
    """A row for each `@id`: its title, and the property as each site has it, under the site's name.

    A value that is stale or in doubt has an entry in `@warnings`, also under the site's name.
    Rows are in the order of their titles, since the order of storing varies from crawl to crawl.
    """
    catalogue = catalogue_of(connection)
    classes = [
        catalogue.ontology.classes[t] for t in catalogue.types(type) or catalogue.identity_rules
    ]
    known = {prop: None for cls in classes for prop in cls.properties}
    if name not in known:
        raise UsageError(f"no stored class has the property {name!r}; {suggestion(name, known)}")
    ours = _LIVE, among(records.c.type, [cls.name for cls in classes if name in cls.properties])
    named = select(pages.c.site).join_from(records, pages).where(*ours).distinct()
    sites = sorted(connection.scalars(named))
    query = select_records().where(*ours).order_by(records.c.thing, pages.c.site, records.c.id)

    def rows() -> Iterator[tuple[list[str], dict[str, Value]]]:
        found = (fields_of(row, catalogue) for row in connection.execute(query))
        for id, group in groupby(found, lambda fields: fields["@id"]):
            same = list(group)
            row: dict[str, Value] = {"@id": id}
            rules = catalogue.identity_rules[same[0]["@type"]]
            titles = [rules.title] if rules.title else rules.cls.key
            for title in titles:
                # A namesake class may have its title under another name.
                others = (n for n, p in rules.cls.properties.items() if p.type == "title")
                names = [title, *others] if rules.title else [title]
                row[title] = next(filter(None, (f[n] for n in names for f in same)), None)
            # A folder's name, such as `name` or `.`, must not take another column's place.
            columns = {
                site: f"{site}/" if site in row or site[:1] in "@" else site for site in sites
            }
            row |= dict.fromkeys(columns.values()) | {columns[f["@site"]]: f[name] for f in same}
            warned = (f for f in same if name in f.get("@warnings", ()))
            if warnings := {columns[f["@site"]]: f["@warnings"][name] for f in warned}:
                row["@warnings"] = warnings
            yield [spelled(row[title]) for title in titles], row

    return (Record(row) for _, row in sorted(rows(), key=itemgetter(0)))


def matches(connection: Connection, site: str | None = None) -> dict[str, dict[str, Value]]:
    """For each site: how many of its things another site has too, and which it has alone.

    Only classes count that have a key and records on several sites.
    """
    identity_rules = catalogue_of(connection).identity_rules
    keyed = [
        type for type, rules in identity_rules.items() if rules.is_templated and rules.cls.keys
    ]
    spread = (
        select(records.c.type).where(_LIVE, among(records.c.type, keyed)).group_by(records.c.type)
    )
    types = connection.scalars(spread.having(func.count(distinct(records.c.site)) > 1)).all()
    other = records.alias()
    is_matched = (
        select(other.c.id)
        .where(other.c.thing == records.c.thing, other.c.site != records.c.site)
        .where(other.c.removed_at.is_(None))
        .exists()
    )
    ours = [
        _LIVE,
        among(records.c.type, types),
        *([] if site is None else [records.c.site == site]),
    ]
    found: dict[str, dict[str, Value]] = defaultdict(
        lambda: {"matched": 0, "unmatched": 0, "alone": []}
    )
    for label, condition in (("matched", is_matched), ("unmatched", ~is_matched)) if types else ():
        counts = select(records.c.site, func.count()).where(*ours, condition)
        for name, count in connection.execute(counts.group_by(records.c.site)):
            found[name][label] = count
    for name, report in found.items():
        query = select(*records.c["thing", "type", "data"], pages.c.source).join_from(
            records, pages
        )
        query = query.where(*ours, records.c.site == name, ~is_matched).order_by(records.c.id)
        for row in connection.execute(query.limit(UNMATCHED_LISTED)):
            fields, rules = load(row.data), identity_rules[row.type]
            key = {prop: fields.get(prop) for prop in rules.cls.key}
            title = fields.get(rules.title or "")
            report["alone"].append(
                {"@id": public_id(row.thing), "@source": row.source, "title": title, "key": key}
            )
    return dict(found)
