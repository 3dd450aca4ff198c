"""One `@id` for the records that their keys say are one thing, on whatever sites."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, select

from gleanery.store.db import CHUNK, digest, dump, execute_many, put
from gleanery.store.records import IdentityRules, Thing, load_things
from gleanery.store.tables import aliases, among, class_keys, record_keys, records

_HOSTS = 50


@dataclass(eq=False)
class _Group:
    """Records of different sites that are one thing."""

    members: list[int]
    sites: set[str]
    keys: dict[int, int] = field(default_factory=dict)
    """The hash of a key, by its place among the alternatives."""

    def fits(self, other: "_Group", place: int) -> bool:
        earlier = (at for at in self.keys.keys() & other.keys.keys() if at < place)
        is_alike = all(self.keys[at] == other.keys[at] for at in earlier)
        return is_alike and self.sites.isdisjoint(other.sites)


def share_ids(
    connection: Connection, identity_rules: Mapping[str, IdentityRules], things: Iterable[Thing]
) -> None:
    """Note the keys of records that came, went or changed them, and mend the ids around them.

    A group of records has the id of its oldest, so an id lasts for as long as it can.
    """
    keyed = [
        t for t in things if identity_rules[t.type].is_templated and identity_rules[t.type].cls.keys
    ]
    if not keyed:
        return
    ids = [thing.id for thing in keyed]
    hashes = {
        row[0] for row in _rows(connection, select(record_keys.c.hash), record_keys.c.record, ids)
    }
    execute_many(connection, "DELETE FROM record_keys WHERE record = ?", [(id,) for id in ids])
    rows = [
        (thing.id, place, identity_rules[thing.type].key_hash(key))
        for thing in keyed
        for place, key in enumerate(identity_rules[thing.type].keys_of(thing.fields))
        if key and thing.removed_at is None
    ]
    put(connection, record_keys, rows)
    hashes.update(row[2] for row in rows)
    current, groups = _related(connection, hashes, {thing.thing for thing in keyed})
    taken, moves = set[int](), []
    for group in sorted(_joined(groups), key=lambda group: min(group.members)):
        oldest = min(group.members)
        shared = current[oldest]
        while shared in taken:
            shared = digest(f"{shared} {oldest}")
        taken.add(shared)
        moves += [(shared, id) for id in group.members if current[id] != shared]
    execute_many(connection, "UPDATE records SET thing = ? WHERE id = ?", moves)


def apply_keys(connection: Connection, identity_rules: Mapping[str, IdentityRules]) -> None:
    """Bring the stored records in line with keys that are new or were edited."""
    known: dict[str, str] = dict(connection.execute(select(class_keys)).all())
    for type, rules in identity_rules.items():
        if not rules.is_templated or known.get(type, "[]") == (keys := dump(rules.cls.keys)):
            continue
        of_type = select(records.c.id).where(records.c.type == type)
        connection.execute(record_keys.delete().where(record_keys.c.record.in_(of_type)))
        ids = connection.scalars(
            of_type.where(records.c.removed_at.is_(None)).order_by(records.c.id)
        ).all()
        for start in range(0, len(ids) if rules.cls.keys else 0, CHUNK):
            things = load_things(connection, ids[start : start + CHUNK]).values()
            named = [
                (rules.key_hash(key, thing.site), thing.id)
                for thing in things
                for key in filter(None, rules.keys_of(thing.fields))
            ]
            put(connection, aliases, named, "record = aliases.record")
            share_ids(connection, identity_rules, things)
        put(connection, class_keys, [(type, keys)])


def _related(
    connection: Connection, hashes: set[int], things: set[int]
) -> tuple[dict[int, int], list[_Group]]:
    """The records that share a key or an id with these, however indirectly.

    Returns the id that each has now, and a group for each alone.
    """
    current: dict[int, int] = {}
    groups: dict[int, _Group] = {}
    asked_hashes, asked_things = set[int](), set[int]()
    details = select(*records.c["id", "thing", "site"], *record_keys.c["place", "hash"])
    live = select(records.c.id).where(records.c.removed_at.is_(None))
    while hashes or things:
        asked_hashes |= hashes
        asked_things |= things
        found = [
            *_rows(connection, select(record_keys.c.record), record_keys.c.hash, list(hashes)),
            *_rows(connection, live, records.c.thing, list(things)),
        ]
        ids = list({row[0] for row in found} - current.keys())
        hashes, things = set(), set()
        query = details.outerjoin_from(records, record_keys)
        for id, thing, site, place, hashed in _rows(connection, query, records.c.id, ids):
            current[id] = thing
            group = groups.setdefault(id, _Group([id], {site}))
            things.add(thing)
            if hashed is not None:
                group.keys[place] = hashed
                hashes.add(hashed)
        hashes -= asked_hashes
        things -= asked_things
    return current, [groups[id] for id in sorted(groups)]


def _joined(singles: list[_Group]) -> set[_Group]:
    """The groups that the alternative keys make, tried in their order.

    Where several records of one site have the same key, the oldest joins the group.
    """
    group_of = {single.members[0]: single for single in singles}
    holders: dict[tuple[int, int], list[int]] = defaultdict(list)
    for single in singles:
        for place, hashed in single.keys.items():
            holders[place, hashed].append(single.members[0])
    for (place, _), (first, *others) in sorted(holders.items()):
        hosts = [group_of[first]]
        for id in others:
            group = group_of[id]
            # Namesakes within a site can be thousands, and only the first few can be meant.
            host = next((h for h in hosts[:_HOSTS] if h is group or h.fits(group, place)), None)
            if host is None:
                hosts.append(group)
            elif host is not group:
                host.members += group.members
                host.sites |= group.sites
                host.keys = group.keys | host.keys
                group_of |= dict.fromkeys(group.members, host)
                hosts = [each for each in hosts if each is not group]
    return set(group_of.values())


def _rows(
    connection: Connection, query: Select[Any], column: ColumnElement[Any], values: Sequence[int]
) -> Iterator[Any]:
    for start in range(0, len(values), CHUNK):
        yield from connection.execute(query.where(among(column, values[start : start + CHUNK])))
