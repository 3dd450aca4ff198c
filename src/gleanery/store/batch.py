"""Joining a batch of sightings to their records, and writing what that changes."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import Connection, select

from gleanery.records import is_filled
from gleanery.store import tables
from gleanery.store.bulk import Row, execute_many, next_id, put
from gleanery.store.encoding import dump, load
from gleanery.store.identity import Naming
from gleanery.store.index import Entry, entry_of, update_index
from gleanery.store.matching import Arrival, is_taken, resembles
from gleanery.store.merging import differences, merge
from gleanery.store.tables import among
from gleanery.store.things import Sighting, Thing, load_things


class Batch:
    """Reads what it needs in a few statements, works in memory, and writes in a few more."""

    def __init__(
        self, connection: Connection, namings: Mapping[str, Naming], at: float, run: float
    ) -> None:
        self._connection = connection
        self._namings = namings
        self._at = at
        self._run = run
        self._first_new = self._next_id = next_id(connection, tables.records)
        self._things: dict[int, Thing] = {}
        self._aliases: dict[int, int] = {}
        self._new_aliases: dict[int, int] = {}
        self._written: dict[int, set[int]] = {}
        """The records to merge again, each with the pages whose sightings are to be written."""
        self._confirmed: list[Row] = []
        self._changes: list[Row] = []
        self._entries: dict[int, Entry | None] = {}

    def add(self, arrivals: Sequence[Arrival]) -> Counter[str]:
        """Like `settle`, it returns how many changes of each kind it has made."""
        self._load(arrivals)
        # Sure matches go first, so that a likeness cannot take their records.
        for arrival in [arrival for arrival in arrivals if not self._join_known(arrival)]:
            if not self._join_known(arrival):
                self._join(self._alike(arrival) or self._create(arrival), arrival)
        for id in self._written:
            self._merge(self._things[id])
        return self._write()

    def settle(self, ids: Collection[int]) -> Counter[str]:
        """Remove the records that no page shows any longer, and merge the others again."""
        self._things = load_things(self._connection, ids)
        for id in sorted(self._things):
            thing = self._things[id]
            thing.unsettled = False
            self._written[id] = set()
            if thing.sightings:
                self._merge(thing)
            else:
                thing.removed_at, self._entries[id] = self._at, None
                self._changes.append((id, "removed", self._at, None, None))
        return self._write()

    def _load(self, arrivals: Sequence[Arrival]) -> None:
        self._look_up(arrival.identity.alias for arrival in arrivals)
        unknown = (a.identity for a in arrivals if a.identity.alias not in self._aliases)
        self._look_up(alias for identity in unknown for _, alias in identity.likenesses)
        pages = {arrival.sighting.page for arrival in arrivals}
        self._things = load_things(self._connection, set(self._aliases.values()), pages)

    def _look_up(self, aliases: Iterable[int]) -> None:
        if wanted := set(aliases):
            query = select(tables.aliases).where(among(tables.aliases.c.id, wanted))
            self._aliases.update(self._connection.execute(query).all())

    def _join_known(self, arrival: Arrival) -> bool:
        thing = self._things.get(self._aliases.get(arrival.identity.alias, 0))
        is_fact = arrival.naming.cls.origin == "prose"
        if thing is None or (not is_fact and is_taken(thing, arrival.sighting)):
            return False
        self._join(thing, arrival)
        return True

    def _alike(self, arrival: Arrival) -> Thing | None:
        is_fact = arrival.naming.cls.origin == "prose"
        for likeness, alias in arrival.identity.likenesses:
            thing = self._things.get(self._aliases.get(alias, 0))
            if thing and (is_fact or not is_taken(thing, arrival.sighting)):
                if resembles(thing, arrival, likeness):
                    self._adopt(thing, arrival)
                    return thing
        return None

    def _adopt(self, thing: Thing, arrival: Arrival) -> None:
        """A key names a thing better than a link does, and its own page better than a list."""
        naming, sighting = arrival.naming, arrival.sighting
        is_own_page = not (sighting.listed or thing.detailed) and thing.run == self._run
        if naming.key_of(thing.fields) is None and (is_own_page or naming.key_of(sighting.fields)):
            thing.thing = arrival.identity.thing
        self._name(thing, arrival)

    def _create(self, arrival: Arrival) -> Thing:
        sighting, at = arrival.sighting, self._at
        head = self._next_id, arrival.identity.thing, arrival.naming.cls.name, arrival.site
        thing = Thing(*head, sighting.page, "", not sighting.listed, False, self._run, at, at, None)
        thing.fields = sighting.fields
        self._things[thing.id] = thing
        self._next_id += 1
        self._name(thing, arrival)
        return thing

    def _name(self, thing: Thing, arrival: Arrival) -> None:
        alias = arrival.identity.alias
        self._aliases[alias] = self._new_aliases[alias] = thing.id
        for _, alias in arrival.identity.likenesses:
            holder = self._things.get(self._aliases.get(alias, 0))
            if holder is None or holder.removed_at is not None:
                self._aliases[alias] = self._new_aliases[alias] = thing.id

    def _join(self, thing: Thing, arrival: Arrival) -> None:
        sighting = arrival.sighting
        earlier = thing.sightings.get(sighting.page)
        if earlier and earlier.reading == sighting.reading:
            if arrival.naming.cls.origin != "prose":
                return
            sighting = _both(earlier, sighting)
        elif earlier and (earlier.digest, earlier.identity) == (sighting.digest, sighting.identity):
            earlier.reading = sighting.reading
            self._confirmed.append((sighting.reading, sighting.page, thing.id))
            return
        elif earlier:
            _succeed(earlier, sighting)
        else:
            sighting.is_first = True
            sighting.news = sighting.fields if thing.run != self._run else ()
        thing.sightings[sighting.page] = sighting
        thing.last_seen = max(thing.last_seen, self._at)
        thing.detailed |= not sighting.listed
        self._written.setdefault(thing.id, set()).add(sighting.page)

    def _merge(self, thing: Thing) -> None:
        naming = self._namings[thing.type]
        cls, before, old = naming.cls, thing.data, thing.fields
        seen = sorted(thing.sightings.values(), key=Sighting.precedence)
        is_new = not before or thing.removed_at is not None
        if is_new:
            thing.run, thing.removed_at, thing.detailed = self._run, None, False
        # Until its round ends, a new record is still being put together from its pages, and what
        # it becomes must not depend on the order in which they came.
        is_forming = is_new or (
            thing.run == self._run and not any(s.news and not s.is_first for s in seen)
        )
        if is_new and len(seen) == 1:
            thing.fields, thing.data = seen[0].fields, seen[0].text or before
        else:
            lasting = cls.origin == "prose" or (thing.detailed and seen[0].listed)
            held = {} if is_new or (is_forming and not lasting) else old
            thing.fields = merge(cls, seen, held, lasting=lasting)
            thing.data = dump(thing.fields)
        thing.page, thing.detailed = seen[0].page, thing.detailed or not seen[0].listed
        if is_new:
            self._changes.append((thing.id, "added", self._at, before or None, None))
        elif not is_forming and (changed := differences(cls, old, thing.fields)):
            self._changes.append((thing.id, "changed", self._at, before, dump(changed)))
        self._entries[thing.id] = entry_of(naming, thing)
        for sighting in seen:
            if sighting.text is None and (len(seen) > 1 or thing.data != before):
                sighting.text = before
                self._written[thing.id].add(sighting.page)

    def _write(self) -> Counter[str]:
        connection = self._connection
        things = [self._things[id] for id in sorted(self._written)]
        put(connection, tables.records, [thing.row() for thing in things])
        put(connection, tables.aliases, sorted(self._new_aliases.items()))
        execute_many(
            connection,
            "UPDATE sightings SET reading = ? WHERE page = ? AND record = ?",
            self._confirmed,
        )
        put(connection, tables.sightings, [r for thing in things for r in self._sightings(thing)])
        if self._changes:
            numbered = enumerate(self._changes, next_id(connection, tables.changes))
            put(connection, tables.changes, [(id, *change) for id, change in numbered])
        update_index(connection, self._entries, self._first_new)
        return Counter(change[1] for change in self._changes)

    def _sightings(self, thing: Thing) -> Iterable[Row]:
        for page in self._written[thing.id]:
            sighting = thing.sightings[page]
            is_implied = len(thing.sightings) == 1 and sighting.text == thing.data
            yield sighting.row(thing.id, None if is_implied else sighting.text)


def _succeed(earlier: Sighting, sighting: Sighting) -> None:
    """Note what is new in a page's second word on a thing."""
    old, new = earlier.fields, sighting.fields
    sighting.news = {name for name in new if name[0] != "@" and old.get(name) != new[name]}
    if not sighting.news:
        sighting.run = earlier.run
    # The record keeps a value whose check has failed, so the value keeps its evidence.
    if failed := [name for name in new.get("@warnings", ()) if not is_filled(new.get(name))]:
        kept = {name: entries for name, entries in load(earlier.evidence).items() if name in failed}
        sighting.evidence = dump(load(sighting.evidence) | kept)


def _both(first: Sighting, second: Sighting) -> Sighting:
    """One page states a fact twice."""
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
