"""From the pipeline's outcomes to rows: what each reading of a page adds, confirms and drops."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from gleanery.geo.shapes import box_around
from gleanery.pipeline.outcome import Outcome, Status
from gleanery.records import Record, is_filled
from gleanery.store.batch import Batch
from gleanery.store.bulk import execute_many
from gleanery.store.encoding import dump, storable
from gleanery.store.hashing import digest
from gleanery.store.identity import ANY_SITE, Naming, Whereabouts, precisions_of
from gleanery.store.matching import Arrival
from gleanery.store.pages import (
    UNFINISHED,
    Page,
    drop_sightings,
    load_pages,
    page_id_of,
    save_pages,
)
from gleanery.store.things import Fields, Sighting


@dataclass(frozen=True)
class Intake:
    """One transaction's worth of storing."""

    connection: Connection
    namings: Mapping[str, Naming]
    fingerprint: str
    at: float
    run: float
    reader: int
    """Tells this writer's unfinished readings from those that a killed one left."""
    archived: Mapping[str, tuple[str, int]]
    changes: Counter[str] = field(default_factory=Counter)

    def take(self, outcomes: Sequence[Outcome], *, revised: bool = False) -> None:
        """Store outcomes of different pages; `revised` ones are a better wrapper's second look."""
        ids = [page_id_of(outcome) for outcome in outcomes]
        pages = load_pages(self.connection, ids)
        arrivals: list[Arrival] = []
        superseded: list[Page] = []
        partial: list[Page] = []
        for id, outcome in zip(ids, outcomes, strict=True):
            page = pages.setdefault(id, Page(id, storable(outcome.source), storable(outcome.site)))
            if self._begin(page, outcome):
                arrivals += self._read(page, outcome, revised)
                if page.reason:
                    partial.append(page)
                elif not outcome.more and page.reading > 1:
                    superseded.append(replace(page))
            if page.status == Status.READ and not page.reason:
                page.read_at = self.at
        save_pages(self.connection, pages.values())
        if arrivals:
            batch = Batch(self.connection, self.namings, self.at, self.run)
            self.changes.update(batch.add(arrivals))
        drop_sightings(self.connection, superseded, self.namings)
        execute_many(
            self.connection,
            "UPDATE records SET last_seen = ? WHERE id IN "
            "(SELECT record FROM sightings WHERE page = ? AND reading = ?)",
            [(self.at, page.id, page.reading) for page in partial if page.status != UNFINISHED],
        )

    def _begin(self, page: Page, outcome: Outcome) -> bool:
        """Note the visit, and tell whether its records have to be compared with those stored."""
        # The second case is a last part sent again, because its commit was not acknowledged.
        continues = page.reader == self.reader and (
            page.status == UNFINISHED or page.checked_at == self.at
        )
        reason = outcome.reason and storable(outcome.reason)
        page.reason = reason or (page.reason if continues else None)
        page.status = UNFINISHED if outcome.more else outcome.status.value
        page.reader = self.reader if outcome.more or continues else None
        page.checked_at = self.at
        is_read = outcome.status == Status.READ or bool(outcome.records)
        if is_read or not page.reading:
            page.site, page.url = storable(outcome.site), outcome.url and storable(outcome.url)
            page.wrapper = outcome.wrapper and storable(outcome.wrapper)
            if outcome.source in self.archived:
                page.archive, page.archive_offset = self.archived[outcome.source]
        if not is_read:
            return False
        if outcome.status != Status.READ:
            page.reason = page.reason or outcome.status.value
        is_whole = not (continues or outcome.more or page.reason)
        before, page.digest = page.digest, self._digest(outcome) if is_whole else None
        if is_whole and before == page.digest:
            return False
        if not continues:
            page.reading += 1
            page.extent = page.extent if page.reason else None
        return True

    def _digest(self, outcome: Outcome) -> int:
        said = [(record.to_dict(), record.evidence) for record in outcome.records]
        return digest(dump([self.fingerprint, outcome.is_list, said]))

    def _read(self, page: Page, outcome: Outcome, revised: bool) -> Iterator[Arrival]:
        by_type: dict[str, list[Record]] = defaultdict(list)
        for record in outcome.records:
            by_type[record["@type"]].append(record)
        boxes = [page.extent]
        for type, records in by_type.items():
            naming = self.namings[type]
            is_subject = len(records) == 1 and not outcome.is_list
            listed = {"prose": False, "geodata": True}.get(naming.cls.origin, not is_subject)
            site = ANY_SITE if naming.cls.origin == "prose" else page.site
            where = Whereabouts(page.site, page.source, page.url, listed)
            for record, identity in zip(records, naming.identify(records, where), strict=True):
                fields = _fields(naming, record, outcome.doubted)
                text, evidence = dump(fields), dump(record.evidence)
                head = page.id, identity.alias, listed, self.run, page.reading
                sighting = Sighting(*head, digest(text + evidence), fields, text, evidence)
                sighting.is_first, sighting.box = revised, naming.box_of(fields)
                boxes.append(sighting.box)
                yield Arrival(sighting, identity, naming, site)
        page.extent = box_around(boxes)


def _fields(naming: Naming, record: Record, doubted: Collection[str]) -> Fields:
    given = record.to_dict()
    fields: Fields = {name: given.get(name) for name in naming.cls.properties}
    for name in ("@status", "@date", "@warnings"):
        if name in given:
            fields[name] = given[name]
    for name in doubted:
        if name in fields and not is_filled(fields[name]):
            fields["@warnings"] = {name: "its check failed", **fields.get("@warnings", {})}
    if precision := precisions_of(record):
        fields["@precision"] = precision
    return fields
