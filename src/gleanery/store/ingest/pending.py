"""Deciding, when a round ends, whether each pending record is new or an old one that moved."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from gleanery.records import is_filled
from gleanery.store.db import execute_many
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.ingest.match import conflicts, links_of
from gleanery.store.records import IdentityRules, Pending, Sighting, Thing, agree, spelled

_CANDIDATES = 50  # for one mark; a value that more records share tells none of them


def resolve_pending(batch: RecordBatch, sound: Collection[str]) -> None:
    """Join each pending record to the old one that it replaces, or publish it as new.

    The batch holds the unsettled records. `sound` are the sites whose lists were all read.
    """
    waiting = [thing for thing in batch.things.values() if thing.pending]
    batch.load([thing.rival for thing in waiting if thing.rival])
    marked: dict[object, list[Thing]] = defaultdict(list)
    for thing in batch.things.values() if waiting else ():
        if thing.removed_at is None:
            for mark in _marks(batch.identity_rules[thing.type], thing):
                marked[thing.type, thing.site, mark].append(thing)
    pairs = []
    for new in waiting:
        rules = batch.identity_rules[new.type]
        found = (marked.get((new.type, new.site, mark), []) for mark in _marks(rules, new))
        olds = {old.id: old for some in found for old in some[:_CANDIDATES]}
        if new.rival in batch.things:
            olds[new.rival] = batch.things[new.rival]
        for old in olds.values():
            if new.sightings and not old.pending and _replaces(rules, old, new, batch.run):
                pairs.append((len(conflicts(rules, [old.fields], new.fields)), old.id, new.id))
    folded: dict[int, int] = {}
    unclaimed = {old for _, old, _ in pairs}
    for _, old_id, new_id in sorted(pairs):
        if new_id not in folded and old_id in unclaimed:
            old, new = batch.things[old_id], batch.things[new_id]
            if not _must_wait(old, new, sound, batch.run):
                _absorb(batch, old, new)
            folded[new_id] = old_id
            unclaimed.remove(old_id)
    for new in waiting:
        if new.id in folded:
            continue
        if new.sightings:
            batch.merge(new)
            if batch.identity_rules[new.type].is_whole(new.fields):
                batch.announce(new, correction=new.pending == Pending.CORRECTION)
        else:
            _forget(batch, new)


def _marks(rules: IdentityRules, thing: Thing) -> Iterator[object]:
    """The pages, links and values by which a record's earlier self can be looked up."""
    yield from (("page", page) for page in {thing.page, thing.state.moved_to} if thing.detailed)
    yield from (("link", link) for link in links_of(rules, thing))
    for name in rules.cls.properties:
        if is_filled(value := thing.fields.get(name)):
            yield name, spelled(value)


def _replaces(rules: IdentityRules, old: Thing, new: Thing, run: float) -> bool:
    """Whether the new record takes over from the old one, or is the same after all."""
    differing = conflicts(rules, [old.fields], new.fields)
    keys_agree = rules.keys_agree(old.fields, new.fields)
    is_code = bool(keys_agree) and rules.shares_code([old.fields], new.fields)
    mine, theirs = links_of(rules, old), links_of(rules, new)
    is_relinked = bool(mine and theirs) and mine.isdisjoint(theirs)
    is_named_alike = keys_agree or (
        rules.title_of(new.fields) is not None
        and rules.title_of(old.fields) == rules.title_of(new.fields)
    )
    if rivals := _rivals(old, new):
        # It is still where it was. A key can yet join them, if that page agrees or was not read.
        is_outdated = all(sighting.state.checked_at < run for sighting in rivals)
        return bool(keys_agree) and (is_code or not is_relinked) and (is_outdated or not differing)
    if is_code or (old.state.moved_to in new.sightings and is_named_alike):
        return True
    if new.pending in (Pending.REREAD, Pending.CORRECTION) and old.page in new.sightings:
        shared = [name for name in rules.cls.properties if _agrees(name, old, new)]
        if (
            not new.sightings[old.page].listed
            or (mine & theirs)
            or len(shared) >= max(len(differing), 1)
        ):
            return old.detailed or new.sightings[old.page].listed
    if not is_named_alike or old.is_removed:
        return False
    if keys_agree is False:
        return differing <= set(rules.cls.key) and not is_relinked  # its key was corrected
    return not (is_relinked and differing)


def _agrees(name: str, old: Thing, new: Thing) -> bool:
    return is_filled(old.fields.get(name)) and agree([old.fields[name]], [new.fields.get(name)])


def _rivals(old: Thing, new: Thing) -> list[Sighting]:
    """The old record's fresh sightings on the kinds of page that show the new one."""
    standings = {sighting.listed for sighting in new.sightings.values()}
    return [s for s in old.sightings.values() if s.listed in standings and not s.state.stale]


def _must_wait(old: Thing, new: Thing, sound: Collection[str], run: float) -> bool:
    """Whether to wait one more round, for a failed page that may still show the old record."""
    states = (sighting.state for sighting in old.sightings.values())
    failing = (
        state for state in states if state.stale and state.status != "gone" and not state.moved_to
    )
    return new.run == run and (any(failing) or (not old.sightings and old.site not in sound))


def _absorb(batch: RecordBatch, old: Thing, new: Thing) -> None:
    """Move the new record's sightings and aliases to the old one, and delete it."""
    rules = batch.identity_rules[old.type]
    renamed = {*rules.cls.key, rules.title, rules.link}
    for page, sighting in new.sightings.items():
        sighting.text = sighting.text or new.data
        sighting.is_first, sighting.news = True, sighting.fields
        if new.pending == Pending.CORRECTION:
            sighting.corrected = sighting.news
        elif new.pending == Pending.REREAD and page == old.page:
            sighting.corrected = [
                name
                for name, value in sighting.fields.items()
                if name in renamed or is_filled(value) != is_filled(old.fields.get(name))
            ]
        old.sightings[page] = sighting
        batch.written.setdefault(old.id, set()).add(page)
    old.last_seen = max(old.last_seen, new.last_seen)
    others = "page NOT IN (SELECT page FROM sightings WHERE record = ?)"
    moving = f"UPDATE sightings SET record = ? WHERE record = ? AND {others}"
    execute_many(batch.connection, moving, [(old.id, new.id, old.id)])
    execute_many(
        batch.connection, "UPDATE aliases SET record = ? WHERE record = ?", [(old.id, new.id)]
    )
    _forget(batch, new)
    batch.merge(old)
    old.loss = old.missed = None
    for sighting in old.sightings.values():
        sighting.news, sighting.is_first = (), False


def _forget(batch: RecordBatch, thing: Thing) -> None:
    """Delete a pending record. Nobody has seen it, so it leaves no change."""
    for statement in ("sightings WHERE record", "aliases WHERE record", "records WHERE id"):
        execute_many(batch.connection, f"DELETE FROM {statement} = ?", [(thing.id,)])
    del batch.things[thing.id]
