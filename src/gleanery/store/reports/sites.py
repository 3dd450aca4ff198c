"""What the database knows of each site: its pages, its wrappers and how well they read it."""

import re
from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, func, select, text, union_all

from gleanery.lifecycle.outcome import Status
from gleanery.records import Value
from gleanery.store.crawl_tables import crawls as crawl_rows
from gleanery.store.crawls import crawl_progress
from gleanery.store.db import timestamp
from gleanery.store.records import STALE, catalogue_of
from gleanery.store.reports.comparison import matches
from gleanery.store.reports.doubts import doubts_of, missing_in
from gleanery.store.tables import notices, pages, records, sightings, tallies, wrappers

Report = dict[str, Value]

_ROUNDS_SHOWN = 10
_PAGES_SHOWN = 10
# A property whose share of filled values falls to less than half of its best has broken somewhere,
# unless the round had too few records to tell. Fewer will do if all had it, and now none has.
_FALL = 0.5
_ENOUGH = 10
_ENOUGH_FOR_NONE = 3


def site_reports(connection: Connection, site: str | None = None) -> list[Report]:
    """One report for each site, or for the one named, as `gleanery status` prints it."""
    only = [] if site is None else [pages.c.site == site]
    by_status = select(pages.c.site, pages.c.status, func.count(), func.max(pages.c.checked_at))
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    checked: dict[str, float] = defaultdict(float)
    for name, status, count, at in connection.execute(
        by_status.where(*only).group_by(pages.c.site, pages.c.status).order_by(pages.c.status)
    ):
        counts[name][status], checked[name] = count, max(checked[name], at)
    stored = _record_counts(connection, site)
    crawls = [crawl for crawl in crawl_progress(connection) if site in (None, crawl["site"])]
    stale, matched = _stale_counts(connection), matches(connection, site)
    return [
        {"site": name, "checked_at": timestamp(checked[name]) if checked[name] else None}
        | {"crawls": [crawl for crawl in crawls if crawl["site"] == name]}
        | {"pages": counts[name], "records": stored[name], "stale": stale.get(name, 0)}
        | {"matches": matched.get(name)}
        | _health(connection, name, [c for c in crawls if c["site"] == name], counts[name])
        for name in sorted({*counts, *(crawl["site"] for crawl in crawls)})
    ]


def count_records(connection: Connection, ontology: str, sites: Collection[str]) -> int:
    """The stored records of these sites that are of the ontology's classes."""
    classes = catalogue_of(connection).by_ontology.get(ontology, {})
    counts = (pair for site in sites for pair in _record_counts(connection, site)[site].items())
    return sum(count for type, count in counts if type in classes)


def _record_counts(connection: Connection, site: str | None) -> dict[str, dict[str, int]]:
    """The number of records by site and class. With a `site`, only its counts are complete."""
    query = (
        select(pages.c.site, records.c.type, func.count())
        .join_from(records, pages)
        .where(records.c.removed_at.is_(None))
        .group_by(pages.c.site, records.c.type)
    )
    if site is not None:
        # No index leads from a page to its records, so they are found by their sightings.
        seen = select(sightings.c.record).join(pages).where(pages.c.site == site)
        unseen = select(records.c.id).where(text("unsettled"))
        query = query.where(records.c.id.in_(union_all(seen, unseen)))
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for name, type, count in connection.execute(query.order_by(records.c.type)):
        counts[name][type] = count
    return counts


def _stale_counts(connection: Connection) -> dict[str, int]:
    """By site, how many records have a value that no page now confirms."""
    marked = (
        text("unsettled"),
        records.c.data.contains(f'"{STALE}":{{'),
        records.c.removed_at.is_(None),
    )
    query = select(pages.c.site, func.count()).join_from(records, pages).where(*marked)
    return dict(connection.execute(query.group_by(pages.c.site)).all())


def fill_rates(connection: Connection, site: str, rounds: int = _ROUNDS_SHOWN) -> list[Report]:
    """For each class and recent round, oldest first: the share of records that had each value.

    Lists show only some properties, so they count only for a class that has no pages of its own.
    """
    own = _rates(connection, site, rounds, listed=False)
    detailed = {report["type"] for report in own}
    listed = _rates(connection, site, rounds, listed=True)
    return own + [report for report in listed if report["type"] not in detailed]


def _rates(connection: Connection, site: str, rounds: int, *, listed: bool) -> list[Report]:
    ours = tallies.c.site == site, tallies.c.listed == listed
    recent = select(tallies.c.run).where(*ours).distinct().order_by(tallies.c.run.desc())
    query = select(tallies).where(*ours, tallies.c.run.in_(recent.limit(rounds)))
    found: dict[tuple[str, float], Report] = {}
    for row in connection.execute(query.order_by(*tallies.c["type", "run", "property"])):
        head = {"type": row.type, "at": timestamp(row.run), "records": row.total}
        report = found.setdefault((row.type, row.run), head | {"filled": {}})
        report["filled"][row.property] = round(row.filled / row.total, 3)
    return list(found.values())


def wrapper_revisions(connection: Connection, site: str) -> list[Report]:
    """Every revision of the site's wrappers, oldest first, with its WDML."""
    query = (
        select(*(c for c in wrappers.c if c.name != "filed"))
        .where(wrappers.c.site == site)
        .order_by(wrappers.c.at)
    )
    return [
        dict(row) | {"at": timestamp(row["at"])} for row in connection.execute(query).mappings()
    ]


def ontologies_of(connection: Connection, site: str) -> list[str]:
    """The names of those that the site is crawled with, latest first, then of any others that
    it has wrappers for."""
    crawled = select(crawl_rows.c.ontology).where(crawl_rows.c.site == site)
    wrapped = select(wrappers.c.ontology).where(wrappers.c.site == site)
    queries = (
        crawled.order_by(crawl_rows.c.started_at.desc()),
        wrapped.order_by(wrappers.c.at.desc()),
    )
    return list(dict.fromkeys(name for query in queries for name in connection.scalars(query)))


def wrapper_events(connection: Connection, site: str) -> list[Report]:
    """What was learned and repaired, and which repairs failed, oldest first."""
    query = select(*notices.c["wrapper", "at", "kind", "message"]).where(notices.c.site == site)
    rows = connection.execute(query.order_by(notices.c.at)).mappings()
    return [dict(row) | {"at": timestamp(row["at"])} for row in rows]


def rejected_pages(
    connection: Connection, site: str, limit: int = _PAGES_SHOWN, offset: int = 0
) -> list[Report]:
    """The pages whose last visit gave no records or only some; those that once had some first."""
    query = (
        select(*pages.c["source", "status", "reason", "checked_at"])
        .where(pages.c.site == site)
        .where((pages.c.status != Status.READ.value) | pages.c.reason.is_not(None))
        .order_by(pages.c.reading == 0, pages.c.status == Status.REJECTED.value, pages.c.source)
    )
    rows = connection.execute(query.limit(limit).offset(offset)).mappings()
    return [dict(row) | {"checked_at": timestamp(row["checked_at"])} for row in rows]


def _health(
    connection: Connection, site: str, crawls: list[Report], statuses: Collection[str]
) -> Report:
    newest = {(each["ontology"], each["id"]): each for each in wrapper_revisions(connection, site)}
    wdml, rates = [each["wdml"] for each in newest.values()], fill_rates(connection, site)
    rejected = rejected_pages(connection, site)
    problems = [problem for crawl in crawls for problem in crawl["problems"]]
    if any(crawl["state"] != "unfinished" for crawl in crawls) and not problems:
        problems += _unread(statuses, rejected)
    doubts = doubts_of(connection, site, wdml)
    own, listed = (_rates(connection, site, _ROUNDS_SHOWN, listed=kind) for kind in (False, True))
    failed = _open_failures(wrapper_events(connection, site), [own, listed])
    problems += [f"repair failed at {event['at']}: {event['message']}" for event in failed]
    problems += [*_falls(own, "records"), *_falls(listed, "list entries")]
    return {
        "problems": problems,
        "wrappers": [
            {name: revision[name] for name in ("id", "revision", "at", "reason")}
            for revision in newest.values()
        ],
        "doubts": doubts,
        "missing": missing_in(connection, rates, wdml, doubts),
        "fill_rates": rates,
        "rejected": rejected,
    }


def _unread(statuses: Collection[str], rejected: list[Report]) -> list[str]:
    """For a site whose crawl has ended: why none of its pages could be read, if none could."""
    if Status.READ.value in statuses or Status.REJECTED.value in statuses:
        return []
    reason = rejected[0]["reason"] if rejected else "the crawler may not ask for its start page"
    return [f"no page could be read: {reason}"]


def _open_failures(events: list[Report], rates: list[list[Report]]) -> list[Report]:
    """The latest failed repair of each field that is still broken.

    A failure that names properties lasts until each is repaired by name, or is filled again. Any
    other is about the whole wrapper, and ends with that wrapper's next event.
    """
    known = {name for rounds in rates for report in rounds for name in report["filled"]}
    failures: dict[tuple[str, str | None], Report] = {}
    for event in events:
        wrapper, words = event["wrapper"], event["message"]
        if event["kind"] == "repair failed":
            named = [name for name in known if re.search(rf"(?:^|; ){re.escape(name)}:", words)]
            failures |= {(wrapper, name): event for name in named or [None]}
        else:
            named = [n for n in known if re.search(rf"(?:^|[;:] ){re.escape(n)}\b", words)]
            for name in (None, *named):
                if failures.get((wrapper, name), event)["at"] < event["at"]:
                    del failures[wrapper, name]
    lasting = (e for (_, name), e in failures.items() if not _is_filled_again(name, e["at"], rates))
    return sorted({id(event): event for event in lasting}.values(), key=lambda event: event["at"])


def _is_filled_again(name: str | None, since: str, rates: list[list[Report]]) -> bool:
    """Whether a later round filled the property about as often as before, on each kind of page."""
    verdicts = []
    for rounds in rates:
        shares = [(r["at"], r["filled"][name]) for r in rounds if name in r["filled"]]
        if best := max((share for _, share in shares), default=0):
            verdicts.append((shares[-1][0] > since, shares[-1][1] > _FALL * best))
    return any(is_later for is_later, _ in verdicts) and all(is_full for _, is_full in verdicts)


def _falls(rates: list[Report], what: str) -> list[str]:
    falls = {}
    for enough in (_ENOUGH_FOR_NONE, _ENOUGH):
        telling = [report for report in rates if report["records"] >= enough]
        for type, latest in {report["type"]: report for report in telling}.items():
            for name, share in latest["filled"].items():
                best = max(r["filled"].get(name, 0) for r in telling if r["type"] == type)
                if share < _FALL * best and (enough == _ENOUGH or (share, best) == (0, 1)):
                    falls[type, name] = (
                        f"{type}.{name} is filled in {share:.0%} of {what}, down from {best:.0%}"
                    )
    return list(falls.values())
