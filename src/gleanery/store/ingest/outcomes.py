"""From the pipeline's outcomes to rows: what each reading of a page adds, confirms and drops."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import Connection, select

from gleanery.documents import Document
from gleanery.geo.shapes import box_around
from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.records import Record, is_filled
from gleanery.store.db import CHUNK, digest, dump, execute_many, storable
from gleanery.store.ingest.batch import RecordBatch
from gleanery.store.ingest.copies import Copy, Recall, content_of
from gleanery.store.ingest.corrections import Rereading
from gleanery.store.ingest.join import add_arrivals
from gleanery.store.ingest.match import Arrival
from gleanery.store.records import (
    ANY_SITE,
    UNFINISHED,
    Fields,
    IdentityRules,
    Loss,
    PageContext,
    PageRow,
    PageState,
    Sighting,
    drop_sightings,
    load_pages,
    page_id_of,
    precisions_of,
    records_on,
    save_pages,
)
from gleanery.store.tables import sightings


@dataclass(frozen=True)
class OutcomeWriter:
    """Stores outcomes within one transaction."""

    connection: Connection
    identity_rules: Mapping[str, IdentityRules]
    fingerprint: str
    at: float
    run: float
    reader: int
    """An id that tells this writer's unfinished readings from those of a killed one."""
    edition_of: Callable[[Outcome], int]
    archived: Mapping[str, tuple[str, int]]
    copies: Mapping[str, Copy]
    recall: Recall | None
    is_rereading: bool
    """Whether the pages are the archive's copies of those that were already stored."""
    changes: Counter[str] = field(default_factory=Counter)

    def take(self, outcomes: Sequence[Outcome], *, revised: bool = False) -> None:
        """Store outcomes of different pages. `revised` ones were read again by a better wrapper."""
        ids = [page_id_of(outcome) for outcome in outcomes]
        pages = load_pages(self.connection, ids)
        arrivals: list[Arrival] = []
        superseded: list[tuple[PageRow, Rereading | None]] = []
        in_part: list[PageRow] = []
        turned: list[int] = []
        for id, outcome in zip(ids, outcomes, strict=True):
            page = pages.setdefault(
                id, PageRow(id, storable(outcome.source), storable(outcome.site))
            )
            copy = None if revised else self.copies.get(outcome.source)
            if _is_outdated(copy, page):
                continue
            before, seen = replace(page), self._seen(page, copy)
            if self._begin(page, outcome):
                rereading = self._rereading(before, outcome, copy)
                arrivals += self._read(page, outcome, seen, rereading, revised)
                if page.reason:
                    in_part.append(page)
                elif not outcome.more and page.reading > 1:
                    superseded.append((replace(page), rereading))
            if not page.stale and page.reading and not outcome.more:
                page.edition = self.edition_of(outcome)
                page.content = before.content if self.is_rereading else copy and copy.content
            if page.status == Status.READ and not page.reason:
                page.read_at = seen
            if page.stale != before.stale:
                turned.append(id)
        save_pages(self.connection, pages.values())
        if arrivals:
            batch = RecordBatch(self.connection, self.identity_rules, self.at, self.run)
            self.changes.update(add_arrivals(batch, arrivals))
        self._drop(superseded)
        self.changes.update(
            merge_again(self.connection, self.identity_rules, turned, self.at, self.run)
        )
        execute_many(
            self.connection,
            "UPDATE records SET last_seen = ? WHERE id IN "
            "(SELECT record FROM sightings WHERE page = ? AND reading = ?)",
            [(self.at, page.id, page.reading) for page in in_part if page.status != UNFINISHED],
        )

    def _seen(self, page: PageRow, copy: Copy | None) -> float:
        """When the site served what is being read."""
        if self.is_rereading:
            return page.read_at or self.at
        if copy is None or copy.fetched_at is None:
            return self.at
        is_known = copy.content == page.content and page.read_at
        return max(min(copy.fetched_at, self.at), is_known or 0)

    def _rereading(self, page: PageRow, outcome: Outcome, copy: Copy | None) -> Rereading | None:
        """What tells this page's corrections from its changes, or None if it can have none.

        It can have none if it is new, or if the same wrappers read it as before.
        """
        if page.read_at is None and page.edition is None:
            return None
        earlier = partial(self._earlier, page)
        content = page.content
        if page.edition is None and copy and (stored := earlier()):  # of an earlier release
            content = content_of(stored)
        is_same = self.is_rereading or bool(copy and content and copy.content == content)
        if page.checked_at >= self.run and page.reading == 1 and not self.is_rereading:
            is_same = False  # what its first round finds is new, however often it is read
        if not is_same and page.edition == self.edition_of(outcome):
            return None
        return Rereading(is_same, copy and copy.document, earlier)

    def _earlier(self, page: PageRow) -> Document | None:
        if self.recall is None or not page.archive:
            return None
        return self.recall(page.source, page.archive, page.archive_offset or 0)

    def _drop(self, superseded: Sequence[tuple[PageRow, Rereading | None]]) -> None:
        left_out = []
        for page, rereading in superseded:
            if rereading:
                lost = select(sightings.c.record, sightings.c.evidence).where(
                    sightings.c.page == page.id, sightings.c.reading != page.reading
                )
                rows = self.connection.execute(lost).all()
                left_out += [id for id, evidence in rows if rereading.leaves_out(evidence)]
        marking = f"UPDATE records SET loss = '{Loss.CORRECTION}' WHERE id = ? AND type = ?"
        execute_many(
            self.connection, marking, [(id, t) for id in left_out for t in self.identity_rules]
        )
        drop_sightings(self.connection, [page for page, _ in superseded], self.identity_rules)

    def _begin(self, page: PageRow, outcome: Outcome) -> bool:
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
            page.stale |= bool(page.reading) and not continues and not outcome.more
            return False
        page.stale, page.moved_to = page.stale and self.is_rereading, None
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

    def _read(
        self,
        page: PageRow,
        outcome: Outcome,
        seen: float,
        rereading: Rereading | None,
        revised: bool,
    ) -> Iterator[Arrival]:
        by_type: dict[str, list[Record]] = defaultdict(list)
        for record in outcome.records:
            by_type[record["@type"]].append(record)
        boxes = [page.extent]
        state = PageState(page.url, seen, self.at, page.stale, None, page.status)
        is_fetched = "://" in page.source
        for type, records in by_type.items():
            rules = self.identity_rules[type]
            is_subject = len(records) == 1 and not outcome.is_list
            listed = {"prose": False, "geodata": True}.get(rules.cls.origin, not is_subject)
            site = ANY_SITE if rules.cls.origin == "prose" else page.site
            where = PageContext(page.site, page.source, page.url, listed)
            for record, identity in zip(records, rules.identify(records, where), strict=True):
                fields = _fields(rules, record, outcome.doubted)
                text, evidence = dump(fields), dump(record.evidence)
                head = page.id, identity.alias, listed, min(self.run, seen), page.reading
                sighting = Sighting(*head, digest(text + evidence), fields, text, evidence, state)
                sighting.is_first, sighting.box = revised, rules.box_of(fields)
                boxes.append(sighting.box)
                yield Arrival(sighting, identity, rules, site, is_fetched, rereading)
        page.extent = box_around(boxes)


def merge_again(
    connection: Connection,
    identity_rules: Mapping[str, IdentityRules],
    pages: Collection[int],
    at: float,
    run: float,
) -> Counter[str]:
    """Bring the records of pages that have just failed, or recovered, in line with that."""
    ids, changes = records_on(connection, pages), Counter[str]()
    for start in range(0, len(ids), CHUNK):
        batch = RecordBatch(connection, identity_rules, at, run)
        batch.load(ids[start : start + CHUNK])
        for thing in batch.things.values():
            if thing.type in identity_rules:
                thing.unsettled = True
                batch.merge(thing)
        changes += batch.write()
    return changes


def _is_outdated(copy: Copy | None, page: PageRow) -> bool:
    """Whether the copy is a capture from before the one that the page's records came from."""
    if copy is None or copy.fetched_at is None or page.edition is None:
        return False
    is_same = copy.content is not None and copy.content == page.content
    return not is_same and copy.fetched_at < (page.read_at or 0)


def _fields(rules: IdentityRules, record: Record, doubted: Collection[str]) -> Fields:
    given = record.to_dict()
    fields: Fields = {name: given.get(name) for name in rules.cls.properties}
    for name in ("@status", "@date", "@warnings"):
        if name in given:
            fields[name] = given[name]
    for name in doubted:
        if name in fields and not is_filled(fields[name]):
            fields["@warnings"] = {name: "its check failed", **fields.get("@warnings", {})}
    if precision := precisions_of(record):
        fields["@precision"] = precision
    return fields
