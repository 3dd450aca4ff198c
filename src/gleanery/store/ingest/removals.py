"""The rule of proof for a removal.

A record that no page shows is removed if its own page is gone, or if the site's lists were all
read and lack it, in a crawl for the second round running, and none still prints its name.
Until then it stays, marked as stale.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from gleanery.documents import Document
from gleanery.records import Value
from gleanery.store.db import load
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.ingest.page_texts import PageTexts
from gleanery.store.records import STALE, IdentityRules, Loss, Thing, page_id, spelled
from gleanery.store.tables import records, sightings


@dataclass(frozen=True)
class Proof:
    """What a run has established about its sites."""

    sound: Collection[str]
    """The sites whose lists were all read."""
    unsure: Collection[str] = ()
    """The sound sites where a list has just come up empty, which cannot be a second look."""
    needs_second_look: bool = False
    lists_of: Callable[[str], Iterable[Document]] = lambda site: ()
    """A function that returns a site's lists, as they are now."""


def review(batch: RecordBatch, things: Iterable[Thing], proof: Proof) -> list[Thing]:
    """Merge unsettled records again, and return those that the lists have lacked long enough."""
    due = []
    for thing in things:
        if thing.sightings:
            thing.loss = thing.missed = None
        elif thing.loss == Loss.GONE or (thing.loss and thing.site in proof.sound):
            batch.remove(thing)
            continue
        elif _is_missed_again(thing, proof, batch.run):
            due.append(thing)
        batch.merge(thing)
        is_failing = any(sighting.state.stale for sighting in thing.sightings.values())
        thing.unsettled = STALE in thing.fields or is_failing or not thing.sightings
    return due


def unlisted(batch: RecordBatch, due: Sequence[Thing], proof: Proof) -> list[Thing]:
    """The due records whose names are on no list. A wrapper merely overlooks the others."""
    by_site: dict[str, list[Thing]] = defaultdict(list)
    for thing in due:
        if batch.identity_rules[thing.type].is_templated:
            by_site[thing.site].append(thing)
    shown: set[int] = set()
    for site, things in by_site.items():
        names = {
            thing.id: _names(batch.identity_rules[thing.type], thing.fields) for thing in things
        }
        for document in proof.lists_of(site):
            texts = PageTexts(document)
            found = {id: [name for name in own if texts.lists(name)] for id, own in names.items()}
            if any(found.values()):
                taken = _names_on(batch, document)
                shown.update(id for id, own in found.items() if set(map(spelled, own)) - taken)
    for thing in due:
        if thing.id in shown:
            thing.missed = None
    return [thing for thing in due if thing.id not in shown]


def _is_missed_again(thing: Thing, proof: Proof, run: float) -> bool:
    """Whether sound lists have now lacked the record twice. A first time is noted on it."""
    if thing.site not in proof.sound:
        return False
    if not proof.needs_second_look:
        return True
    # Another source on the same site has not looked where this one was.
    if thing.state.checked_at < run and thing.state.status != "gone":
        return False
    if thing.missed is None:
        thing.missed = run
    return thing.missed < run and thing.site not in proof.unsure


def _names(rules: IdentityRules, fields: dict[str, Value]) -> list[str]:
    """The record's title or, if it has none, the texts of its key."""
    names = [rules.title] if fields.get(rules.title or "") else rules.cls.key
    return [value for name in names if isinstance(value := fields.get(name or ""), str)]


def _names_on(batch: RecordBatch, document: Document) -> set[str]:
    """The texts of the page's stored entries, which explain why a namesake's title is there."""
    query = select(sightings.c.data, records.c.data).join_from(sightings, records)
    rows = batch.connection.execute(query.where(sightings.c.page == page_id(document.source)))
    values = (value for said, merged in rows for value in load(said or merged).values())
    return {spelled(value) for value in values if isinstance(value, str)}
