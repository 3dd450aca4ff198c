"""How well a site's wrappers read it: fill rates, repairs, rejected pages and open problems."""

import re
from collections.abc import Collection

from sqlalchemy import Connection, select

from gleanery.lifecycle.outcome import Status
from gleanery.records import Value
from gleanery.store.db import timestamp
from gleanery.store.reports.doubts import doubts_of, missing_in
from gleanery.store.tables import notices, pages, tallies, wrappers

Report = dict[str, Value]
_ROUNDS_SHOWN = 10
_PAGES_SHOWN = 10
# A property whose share of filled values falls to less than half of its best has broken somewhere,
# unless the round had too few records to tell. Fewer will do if all had it, and now none has.
_FALL = 0.5
_ENOUGH = 10
_ENOUGH_FOR_NONE = 3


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


def health_of(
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
    """The reason, as a list of problems, if an ended crawl could read none of the site's pages."""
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
