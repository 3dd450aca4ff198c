"""Merging records in memory, and writing them with their changes and index entries."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from gleanery.records import is_filled
from gleanery.store import tables
from gleanery.store.db import Row, dump, next_id, put
from gleanery.store.ingest.keys import share_ids
from gleanery.store.records import (
    STALE,
    Differences,
    Fields,
    IdentityRules,
    Loss,
    PreviousState,
    Sighting,
    Thing,
    differences_between,
    load_things,
    merge_sightings,
    without_stale,
)
from gleanery.store.search import IndexEntry, entry_of, update_index

CORRECTED = "corrected"
"""The name under which a correction of any kind is counted."""


class _Change(NamedTuple):
    """A row of `changes`, without its id."""

    record: int
    kind: str
    at: float
    before: str | None
    fields: str | None
    correction: bool


class RecordBatch:
    """A set of records that is read in a few statements, changed in memory, and written back."""

    def __init__(
        self,
        connection: Connection,
        identity_rules: Mapping[str, IdentityRules],
        at: float,
        run: float,
    ) -> None:
        self.connection, self.identity_rules, self.at, self.run = (
            connection,
            identity_rules,
            at,
            run,
        )
        self.things: dict[int, Thing] = {}
        self.written: dict[int, set[int]] = {}
        """The records to write, each with the pages whose sightings are to be written."""
        self.first_new = next_id(connection, tables.records)
        self._changes: list[_Change] = []
        self._entries: dict[int, IndexEntry | None] = {}
        self._rekeyed: list[Thing] = []

    def load(self, ids: Collection[int], pages: Collection[int] = ()) -> None:
        self.things |= load_things(self.connection, set(ids) - self.things.keys(), pages)

    def merge(self, thing: Thing) -> None:
        """Merge the record from its sightings again, and note the changes that this makes."""
        rules, before, old = self.identity_rules[thing.type], thing.data, thing.fields
        seen = sorted(thing.sightings.values(), key=Sighting.precedence)
        is_new = not before or bool(thing.pending)
        # Until its round ends, a new record is still being put together from its pages, and what
        # it becomes must not depend on the order in which they came.
        is_forming = is_new or (
            thing.run == self.run
            and thing.removed_at is None
            and not any(s.news and not s.is_first for s in seen)
        )
        if seen:
            thing.page, thing.detailed = seen[0].page, thing.detailed or not seen[0].listed
        if not before and len(seen) == 1:
            thing.fields, thing.data = seen[0].fields, seen[0].text or before
        else:
            is_afresh = is_forming and bool(seen) and rules.cls.origin != "prose"
            past = PreviousState({} if is_afresh else old, thing.detailed, thing.last_seen)
            thing.fields = merge_sightings(rules.cls, seen, past)
            thing.data = dump(thing.fields)
        self.written.setdefault(thing.id, set())
        thing.unsettled |= STALE in thing.fields
        for sighting in seen:
            if sighting.text is None and (len(seen) > 1 or thing.data != before):
                sighting.text = before
                self.written[thing.id].add(sighting.page)
        if thing.pending:
            return
        is_back = thing.removed_at is not None
        if not before:
            self._note(thing, "added")
        elif not is_forming:
            changed = differences_between(rules, old, thing.fields)
            corrected = self._corrected(thing, old, changed) if changed else {}
            self._note_moves(thing, old, changed, corrected)
        if not before or is_back or rules.keys_of(old) != rules.keys_of(thing.fields):
            self._rekeyed.append(thing)
        if seen:
            thing.removed_at = None
        if not before or is_back or without_stale(old) != without_stale(thing.fields):
            self._entries[thing.id] = entry_of(rules, thing)

    def announce(self, thing: Thing, *, correction: bool) -> None:
        """Publish a pending record that has proved to be a new one."""
        thing.pending = thing.rival = thing.removed_at = None
        self._note(thing, "added", correction=correction)
        self._entries[thing.id] = entry_of(self.identity_rules[thing.type], thing)
        self._rekeyed.append(thing)

    def remove(self, thing: Thing) -> None:
        thing.removed_at, thing.unsettled, thing.missed = self.at, False, None
        if STALE in thing.fields:
            thing.fields = without_stale(thing.fields)
            thing.data = dump(thing.fields)
        self._note(thing, "removed", correction=thing.loss == Loss.CORRECTION)
        self._entries[thing.id] = None
        self._rekeyed.append(thing)
        self.written.setdefault(thing.id, set())

    def write(self) -> Counter[str]:
        """Write it all, and return how many changes of each kind were made."""
        connection = self.connection
        things = [self.things[id] for id in sorted(self.written)]
        put(connection, tables.records, [thing.row() for thing in things])
        put(connection, tables.sightings, [r for thing in things for r in self._sightings(thing)])
        if self._changes:
            numbered = enumerate(self._changes, next_id(connection, tables.changes))
            put(connection, tables.changes, [(id, *change) for id, change in numbered])
        update_index(connection, self._entries, self.first_new)
        share_ids(connection, self.identity_rules, self._rekeyed)
        return Counter(CORRECTED if c.correction else c.kind for c in self._changes)

    def _corrected(self, thing: Thing, old: Fields, changed: Differences) -> Differences:
        """The differences that come from how the site is read, and not from the site."""
        seen = thing.sightings.values()
        said = {
            name
            for sighting in seen
            for name in set(sighting.news).difference(sighting.corrected)
            if name in changed and sighting.fields.get(name) == thing.fields[name]
            if not (sighting.is_first and self._only_adds(thing, sighting, name, old))
        }
        unsaid = {name for s in seen for name in s.news} - said
        # A property that the old fields do not even name is new in the ontology.
        return {name: step for name, step in changed.items() if name in unsaid or name not in old}

    def _only_adds(self, thing: Thing, first: Sighting, name: str, old: Fields) -> bool:
        """Whether a first sighting on another kind of page only adds what was true all along.

        A list and the thing's own page often show different properties, and that is no change.
        """
        others = [s for s in thing.sightings.values() if s.listed != first.listed]
        if first.listed:
            is_only_list = len(others) + 1 == len(thing.sightings) and "@alike" not in old
            return bool(others) and is_only_list and not is_filled(old.get(name))
        if thing.was_detailed:
            return False
        if not is_filled(old.get(name)) or name == self.identity_rules[thing.type].title:
            return True
        lists = (s for s in others if s.state.checked_at >= self.run and not s.state.stale)
        return any(sighting.fields.get(name) == old[name] for sighting in lists)

    def _note_moves(
        self, thing: Thing, old: Fields, changed: Differences, corrected: Differences
    ) -> None:
        old, true = (
            without_stale(old),
            {n: step for n, step in changed.items() if n not in corrected},
        )
        kind = "changed"
        if thing.removed_at is not None and thing.loss == Loss.CORRECTION:
            self._note(thing, "added", old, correction=True)
        elif thing.removed_at is not None:
            kind = "added"
        if corrected:
            self._note(thing, "changed", old, corrected, correction=True)
            old = old | {name: step["to"] for name, step in corrected.items()}
        if true or kind == "added":
            self._note(thing, kind, old, true)

    def _note(
        self,
        thing: Thing,
        kind: str,
        before: Fields | None = None,
        fields: Differences | None = None,
        *,
        correction: bool = False,
    ) -> None:
        """Add a change, dated by the page that showed it, which for a capture is in the past."""
        shown = [s.seen for s in thing.sightings.values() if s.news or s.is_first]
        at = self.at if correction else max(shown, default=0) or self.at
        texts = (dump(part) if part else None for part in (before, fields))
        self._changes.append(_Change(thing.id, kind, at, next(texts), next(texts), correction))

    def _sightings(self, thing: Thing) -> Iterable[Row]:
        for page in self.written[thing.id]:
            sighting = thing.sightings[page]
            is_implied = len(thing.sightings) == 1 and sighting.text == thing.data
            yield sighting.row(thing.id, None if is_implied else sighting.text)
