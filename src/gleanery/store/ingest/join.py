"""Joining a batch of sightings to their records, or making records for them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from gleanery.records import is_filled
from gleanery.store import tables
from gleanery.store.db import CHUNK, Row, dump, execute_many, load, put
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.ingest.match import Arrival, conflicts, is_taken, resembles, said_of
from gleanery.store.records import MatchBy, Pending, Sighting, Thing
from gleanery.store.tables import among


def add_arrivals(batch: RecordBatch, arrivals: Sequence[Arrival]) -> Counter[str]:
    """Store the sightings, and return how many changes of each kind they have made."""
    return _Joiner(batch).add(arrivals)


class _Joiner:
    def __init__(self, batch: RecordBatch) -> None:
        self._batch, self._next_id = batch, batch.first_new
        self._aliases: dict[int, int] = {}
        self._new_aliases: dict[int, int] = {}
        self._confirmed: list[Row] = []

    def add(self, arrivals: Sequence[Arrival]) -> Counter[str]:
        batch = self._batch
        self._load(arrivals)
        # Sure matches go first, so that a likeness cannot take their records.
        unknown = [arrival for arrival in arrivals if not self._join_known(arrival)]
        for arrival in [
            arrival for arrival in unknown if not self._join_alike(arrival, MatchBy.LINK)
        ]:
            if not (self._join_known(arrival) or self._join_alike(arrival, *MatchBy)):
                self._join(self._create(arrival), arrival)
        for arrival in arrivals:
            if (rereading := arrival.rereading) and arrival.sighting.is_first:
                # It has moved here from another page, so only its neighbours can tell.
                sighting = arrival.sighting
                sighting.corrected = sighting.news if rereading.is_same else rereading.corrected
        for id in list(batch.written):
            batch.merge(batch.things[id])
            batch.things[id].loss = batch.things[id].missed = None
        changes = batch.write()
        put(batch.connection, tables.aliases, sorted(self._new_aliases.items()))
        execute_many(
            batch.connection,
            "UPDATE sightings SET reading = ? WHERE page = ? AND record = ?",
            self._confirmed,
        )
        return changes

    def _load(self, arrivals: Sequence[Arrival]) -> None:
        self._look_up(arrival.identity.alias for arrival in arrivals)
        unknown = (a.identity for a in arrivals if a.identity.alias not in self._aliases)
        self._look_up(alias for identity in unknown for _, alias in identity.weak_aliases)
        self._batch.load(self._aliases.values(), {arrival.sighting.page for arrival in arrivals})

    def _look_up(self, aliases: Iterable[int]) -> None:
        wanted = list(set(aliases))
        for start in range(0, len(wanted), 10 * CHUNK):
            some = among(tables.aliases.c.id, wanted[start : start + 10 * CHUNK])
            self._aliases.update(
                self._batch.connection.execute(select(tables.aliases).where(some)).all()
            )

    def _holder(self, alias: int) -> Thing | None:
        return self._batch.things.get(self._aliases.get(alias, 0))

    def _join_known(self, arrival: Arrival) -> bool:
        thing = self._holder(arrival.identity.alias)
        if thing is None or not _is_free(thing, arrival):
            return False
        self._join(thing, arrival)
        return True

    def _join_alike(self, arrival: Arrival, *allowed: MatchBy) -> bool:
        for match_by, alias in arrival.identity.weak_aliases:
            thing = self._holder(alias) if match_by in allowed else None
            if thing and _is_free(thing, arrival) and resembles(thing, arrival, match_by):
                self._adopt(thing, arrival)
                self._join(thing, arrival)
                return True
        return False

    def _adopt(self, thing: Thing, arrival: Arrival) -> None:
        """Give the record the arrival's aliases, and its `@id` if that names a new thing better.

        A key is better than a link, and the thing's own page better than a list.
        """
        rules, sighting = arrival.rules, arrival.sighting
        is_better = not (sighting.listed or thing.detailed) or rules.key_of(sighting.fields)
        if thing.run == self._batch.run and rules.key_of(thing.fields) is None and is_better:
            thing.thing = arrival.identity.thing
        self._name(thing, arrival)

    def _create(self, arrival: Arrival) -> Thing:
        sighting, batch = arrival.sighting, self._batch
        head = self._next_id, arrival.identity.thing, arrival.rules.cls.name, arrival.site
        seen = sighting.seen or batch.at
        thing = Thing(
            *head, sighting.page, "", not sighting.listed, False, batch.run, seen, seen, None
        )
        thing.fields = sighting.fields
        self._defer(thing, arrival)
        batch.things[thing.id] = thing
        self._next_id += 1
        self._name(thing, arrival)
        return thing

    def _defer(self, thing: Thing, arrival: Arrival) -> None:
        """Keep a new record pending if it may prove to be an old one, once all pages are read."""
        if not arrival.rules.is_templated:
            return
        holders = (self._holder(alias) for _, alias in arrival.identity.weak_aliases)
        rival = next((h for h in holders if h and h.run != self._batch.run and not h.pending), None)
        if arrival.rereading:
            thing.pending = Pending.CORRECTION if arrival.rereading.is_same else Pending.REREAD
        elif rival:
            thing.pending = Pending.NAMESAKE
        elif not arrival.rules.is_whole(thing.fields):
            thing.pending = Pending.HALF
        if thing.pending:
            thing.rival, thing.removed_at, thing.unsettled = (
                rival.id if rival else None,
                self._batch.at,
                True,
            )

    def _name(self, thing: Thing, arrival: Arrival) -> None:
        alias = arrival.identity.alias
        self._aliases[alias] = self._new_aliases[alias] = thing.id
        for _, alias in arrival.identity.weak_aliases:
            holder = self._holder(alias)
            if holder is None or holder.is_removed:
                self._aliases[alias] = self._new_aliases[alias] = thing.id

    def _join(self, thing: Thing, arrival: Arrival) -> None:
        sighting = arrival.sighting
        earlier = thing.sightings.get(sighting.page)
        if thing.is_removed and 0 < sighting.seen < thing.last_seen:
            return  # an old capture does not bring it back
        if earlier and earlier.reading == sighting.reading:
            if arrival.rules.cls.origin != "prose":
                return
            sighting = _both(earlier, sighting)
        elif earlier and (earlier.digest, earlier.identity) == (sighting.digest, sighting.identity):
            earlier.reading = sighting.reading
            self._confirmed.append((sighting.reading, sighting.page, thing.id))
            return
        elif earlier:
            _compare_with_earlier(earlier, arrival)
        else:
            sighting.is_first = True
            sighting.news = sighting.fields if thing.run != self._batch.run else ()
        thing.sightings[sighting.page] = sighting
        thing.detailed |= not sighting.listed
        thing.first_seen = min(thing.first_seen, sighting.seen or thing.first_seen)
        thing.last_seen = max(thing.last_seen, sighting.seen or self._batch.at)
        self._batch.written.setdefault(thing.id, set()).add(sighting.page)


def _is_free(thing: Thing, arrival: Arrival) -> bool:
    """Whether the arrival may join this record.

    Two entries of one page are two things, unless they have one code and differ in nothing.
    """
    rules, fields = arrival.rules, arrival.sighting.fields
    if rules.cls.origin == "prose" or not is_taken(thing, arrival.sighting):
        return True
    said = said_of(thing)
    return rules.shares_code(said, fields) and not conflicts(rules, said[1:], fields)


def _compare_with_earlier(earlier: Sighting, arrival: Arrival) -> None:
    """Note which properties differ from the same page's earlier sighting of the thing."""
    sighting = arrival.sighting
    old, new = earlier.fields, sighting.fields
    sighting.news = {name for name in new if name[0] != "@" and old.get(name) != new[name]}
    if not sighting.news:
        sighting.run = earlier.run
    elif arrival.rereading:
        sighting.corrected = arrival.rereading.corrections(earlier, sighting)
    # The record keeps a value whose check has failed, so the value keeps its evidence.
    if failed := [name for name in new.get("@warnings", ()) if not is_filled(new.get(name))]:
        kept = {name: entries for name, entries in load(earlier.evidence).items() if name in failed}
        sighting.evidence = dump(load(sighting.evidence) | kept)


def _both(first: Sighting, second: Sighting) -> Sighting:
    """One sighting for a fact that a page states twice."""
    first.fields = first.fields | {
        name: value
        for name, value in second.fields.items()
        if not is_filled(first.fields.get(name))
    }
    evidence = load(first.evidence)
    for name, entries in load(second.evidence).items():
        evidence.setdefault(name, []).extend(entries)
    first.text, first.evidence = dump(first.fields), dump(evidence)
    first.digest = 0  # it stands for neither statement now, and must match neither next time
    return first
