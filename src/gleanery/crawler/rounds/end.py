"""The end of a round: the last visits that it calls for, and what it has proved."""

import math
import time
from collections.abc import Iterator
from functools import partial

from sqlalchemy import Connection

from gleanery.crawler.archive import WarcOffset, document_of, read_reply
from gleanery.crawler.frontier import DOUBTED_AFTER, DROPPED_AFTER
from gleanery.crawler.rounds.absences import FEW, MANY, AbsenceVerdict, judge
from gleanery.crawler.state import CrawlState, SourceTask
from gleanery.documents import Document
from gleanery.store.crawls import rounds
from gleanery.store.ingest import Proof


def queue_last_visits(connection: Connection, task: SourceTask) -> bool:
    """Queue what a round with an empty queue still has to ask, and tell whether there is any."""
    round = task.round
    if rounds.queue_unreached(connection, round) or rounds.queue_repeats(connection, round):
        return True
    # A list that shifts while it is read hides an entry on a page that is already behind us.
    missing = partial(task.writer.count_missing, connection, before=round.started_at)
    sites = [site for site in rounds.sites_of(connection, round) if missing(site)]
    return bool(sites and rounds.queue_lists_again(connection, round, sites))


def finish(connection: Connection, state: CrawlState, task: SourceTask) -> None:
    """Close the round: judge absent pages, remove what is proved gone, and log the problems."""
    round, writer, log, now = task.round, task.writer, state.log, time.time()
    site_counts = {
        site: rounds.count_site(connection, round, site)
        for site in rounds.sites_of(connection, round)
    }
    verdicts = {
        site: judge(counts, round.number, task.source.start) for site, counts in site_counts.items()
    }
    for site, verdict in verdicts.items():
        _withdraw(connection, task, verdict)
        rounds.discount_looks(connection, round, site, is_down=verdict.is_down)
    proof = Proof(
        [site for site, verdict in verdicts.items() if verdict.is_sound],
        [site for site, verdict in verdicts.items() if not verdict.is_sure],
        needs_second_look=True,
        lists_of=partial(_lists_of, connection, state, task),
    )
    log.stored(writer.settle(connection, verdicts, at=now, run=round.started_at, proof=proof))
    problems = []
    for site, verdict in verdicts.items() if round.number > 1 else ():
        missing = writer.count_missing(connection, site, before=math.inf)
        if missing > max(FEW, MANY * (missing + site_counts[site].entries)):
            verdict.problems.append(
                f"{missing:,} records have left its lists at once; "
                "they stay, marked as stale, until another round agrees"
            )
        problems += verdict.problems
        for problem in verdict.problems:
            log.warn(f"{site}: {problem}")
    for pattern, count in rounds.finish(connection, round, now, DOUBTED_AFTER, problems).items():
        log.warn(
            f"{pattern}: dropped, with {count:,} more of its URLs, since {DROPPED_AFTER} such "
            "pages in a row neither held new records nor led to any"
        )
    state.note_finished(task)


def _withdraw(connection: Connection, task: SourceTask, verdict: AbsenceVerdict) -> None:
    writer = task.writer
    writer.withdraw(connection, [page.url for page in verdict.gone])
    writer.withdraw(connection, [page.url for page in verdict.ended], is_proof=False)
    writer.withdraw_lists(connection, [page.url for page in verdict.emptied])
    rounds.give_up(connection, [*verdict.gone, *verdict.ended, *verdict.emptied])


def _lists_of(
    connection: Connection, state: CrawlState, task: SourceTask, site: str
) -> Iterator[Document]:
    for url, file, offset in rounds.archived_lists(connection, task.round, site):
        if reply := read_reply(state.archive.folder, WarcOffset(file, offset)):
            yield document_of(reply, url, task.source)
