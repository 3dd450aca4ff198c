"""The properties of a site whose values carry a doubt, each with one record's warning."""

from collections.abc import Iterable

from sqlalchemy import Connection, func, select

from gleanery.records import Value
from gleanery.store.db import load
from gleanery.store.tables import pages, records, sightings
from gleanery.wrappers.rules import SIGN, is_a_doubt

_SAMPLED = 200  # records with a doubt


def doubts_of(connection: Connection, site: str, wdml: Iterable[str]) -> list[dict[str, Value]]:
    """One example warning for each doubtful property of the site.

    `wdml` holds the site's wrappers. If none marks a field as doubtful, no record is read.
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
