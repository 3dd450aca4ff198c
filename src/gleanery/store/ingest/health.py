"""Storing how often each property is filled, and when wrappers were learned or repaired."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection

from gleanery.lifecycle.outcome import Outcome
from gleanery.records import is_filled
from gleanery.store import tables
from gleanery.store.db import put, storable


def note_health(connection: Connection, outcomes: Sequence[Outcome], at: float, run: float) -> None:
    totals: Counter[tuple[str, str, bool]] = Counter()
    filled: dict[tuple[str, str, bool], dict[str, int]] = {}
    for outcome in outcomes:
        for record in outcome.records:
            fields = record.to_dict()
            group = outcome.site, fields["@type"], outcome.is_list
            totals[group] += 1
            counts = filled.setdefault(group, {})
            for name, value in fields.items():
                if name[0] != "@":
                    counts[name] = counts.get(name, 0) + is_filled(value)
    tallies = [
        (storable(site), type, run, listed, name, count, totals[site, type, listed])
        for (site, type, listed), counts in filled.items()
        for name, count in counts.items()
    ]
    adding = "filled = tallies.filled + excluded.filled, total = tallies.total + excluded.total"
    put(connection, tables.tallies, tallies, adding)
    told: dict[tuple[str, str, float, str], dict[str, None]] = defaultdict(dict)
    for outcome in outcomes:
        for notice in outcome.notices:
            head = storable(outcome.site), storable(notice.wrapper), at, notice.kind
            told[head][storable(notice.message)] = None
    notices = [(*head, "; ".join(messages)) for head, messages in told.items()]
    put(connection, tables.notices, notices)
