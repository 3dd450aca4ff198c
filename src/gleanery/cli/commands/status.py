"""`gleanery status`"""

from collections.abc import Iterator
from typing import Any

from gleanery.cli.messages import say
from gleanery.cli.options import DEFAULT_DB, Db, Format, is_for_people

Report = dict[str, Any]

_UNMATCHED_SHOWN = 10


def status(db: Db = DEFAULT_DB, format: Format = None) -> None:
    """Show each site's progress, the health of its wrappers, and its rejected pages.

    Example: gleanery status --db shops.db
    """
    from gleanery.export import printable, write_rows
    from gleanery.store.db import Database
    from gleanery.store.reports import site_reports

    with Database(db, create=False) as database, database.reading() as connection:
        reports = site_reports(connection)
    if is_for_people(format):
        for report in reports:
            print(printable(report["site"] or "(no site)"))
            for label, text in _lines(report):
                print(f"  {label:10} {printable(text)}")
    else:
        write_rows(reports, format=format)
    if not reports:
        say("no page has been stored yet")


def _lines(report: Report) -> Iterator[tuple[str, str]]:
    for crawl in report["crawls"]:
        progress = ", ".join(f"{crawl[name]:,} {name}" for name in ("done", "queued", "failed"))
        yield "crawl", f"{crawl['start']}: round {crawl['round']} {crawl['state']}; {progress}"
        for pattern, count in crawl["dropped"].items():
            yield "dropped", f"{pattern}: {count:,} addresses that led to no records"
    if report["checked_at"]:
        yield "pages", f"{_counts(report['pages'])}; last visit {_minute(report['checked_at'])}"
    yield "records", _counts(report["records"]) or "none"
    if report["stale"]:
        yield "stale", f"{report['stale']:,} of them have values that no page now confirms"
    if report["matches"]:
        yield from _matches(report["matches"])
    for wrapper in report["wrappers"]:
        made = f"revision {wrapper['revision']}, {_minute(wrapper['at'])}"
        yield "wrapper", f"{wrapper['id']}: {made}, {wrapper['reason']}"
    for type, (before, latest) in _last_two(report["fill_rates"]).items():
        shares = (
            f"{name} {share:.0%}" + (f" (was {was:.0%})" if abs(was - share) >= 0.05 else "")
            for name, share in latest.items()
            for was in [before.get(name, share)]
        )
        yield "filled", f"{type}: {', '.join(shares)}"
    for doubt in report["doubts"]:
        yield "check", f"{doubt['property']}: {doubt['warning']}, in {doubt['source']}"
    for problem in report["problems"]:
        yield "PROBLEM", problem
    for page in report["rejected"]:
        label = "partial" if page["status"] == "read" else page["status"]
        yield label, ": ".join(filter(None, (page["source"], page["reason"])))
    faulty = sum(count for name, count in report["pages"].items() if name != "read")
    if (rest := faulty - sum(page["status"] != "read" for page in report["rejected"])) > 0:
        yield "", f"and {rest:,} more without records; `gleanery serve` lists them all"


def _matches(matches: Report) -> Iterator[tuple[str, str]]:
    total = matches["matched"] + matches["unmatched"]
    yield "matched", f"{matches['matched']:,} of {total:,} are on another site too"
    for thing in matches["alone"][:_UNMATCHED_SHOWN]:
        key = [f"{n} {v}" for n, v in thing["key"].items() if v and v != thing["title"]]
        yield "unmatched", ", ".join([str(thing["title"] or thing["@source"]), *key])
    if (rest := matches["unmatched"] - _UNMATCHED_SHOWN) > 0:
        yield "", f"and {rest:,} more; `gleanery export --compare PROPERTY` shows them all"


def _last_two(rates: list[Report]) -> dict[str, tuple[Report, Report]]:
    rounds: dict[str, tuple[Report, Report]] = {}
    for rate in rates:
        rounds[rate["type"]] = rounds.get(rate["type"], ({}, {}))[1], rate["filled"]
    return rounds


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def _minute(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"
