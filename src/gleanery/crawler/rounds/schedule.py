"""Which round each source is in, and which hosts have work: the crawl's view of the database."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from gleanery.crawler.frontier import row_for
from gleanery.crawler.links import Link
from gleanery.crawler.rounds.end import finish, queue_last_visits
from gleanery.crawler.sources import Source
from gleanery.crawler.state import Assignment, Shift
from gleanery.store.crawls import Pace, Round, frontier, leased_hosts, rounds

MAX_LANES = 64

_COUNTING_SHARE = 0.02  # of the time, at most, goes to counting a long queue for the display


@dataclass
class Survey:
    busy: set[str] = field(default_factory=set)
    """The hosts with a queue, whoever serves them."""
    leased: list[tuple[Assignment, str, Pace]] = field(default_factory=list)
    share: int = MAX_LANES
    """How many hosts fall to this process."""
    has_ended_round: bool = False

    def count(self, queues: Sequence[list[str]], sharers: int) -> None:
        self.busy = {host for hosts in queues for host in hosts}
        self.share = min(math.ceil(len(self.busy) / sharers), MAX_LANES)


def open_rounds(shift: Shift, sources: Sequence[Source], *, is_first: bool) -> dict[int, Round]:
    """Resume what is unfinished. If nothing is, a command that has just been given starts anew."""
    with shift.database.transaction() as connection:
        latest = rounds.latest(connection, [source.id for source in sources])
        is_resuming = not is_first or any(round.state == "running" for round in latest.values())
        for source in sources:
            last = latest.get(source.id)
            if last is None or (last.state == "finished" and not is_resuming):
                latest[source.id] = _begin(shift, connection, source)
            elif last.state != "finished":
                rounds.mark(connection, source.id, "running")
                _seed(connection, source, last)
                shift.journal.note(f"{source.start[0]}: round {last.number} is resumed")
        return latest


class Schedule:
    def __init__(self, shift: Shift, tasks: Sequence[Assignment], every: float | None) -> None:
        self._shift, self._tasks, self._every = shift, tasks, every
        self._count_at = 0.0

    @property
    def next_round(self) -> float:
        """When the first of the finished sources is due again."""
        finished = (task.round for task in self._tasks if task.round.state == "finished")
        return min((r.started_at + (self._every or math.inf) for r in finished), default=math.inf)

    def survey(self, served: Collection[str], resting: Collection[str]) -> Survey:
        """End and begin rounds as they fall due, and lease the hosts that nobody serves.

        That holds up every other writer, so a look that holds up none first finds where to do it.
        """
        shift, survey, ours = self._shift, Survey(), set(served)
        with shift.database.reading() as connection:
            self._refresh(connection, self._tasks)
            queues = [self._queues(connection, task) for task in self._tasks]
            others = shift.presence.others(connection)
            barred = {*resting, *leased_hosts(connection, others)}
            self._count_queue(connection, is_idle=not ours)
        sharers = 1 + list(others.values()).count(shift.presence.job)
        survey.count(queues, sharers)
        due = {
            place: task
            for place, (task, hosts) in enumerate(zip(self._tasks, queues, strict=True))
            if (not hosts and not self._is_idle(task))
            or any(self._wants(host, ours, barred, survey) for host in hosts)
        }
        if due:
            with shift.database.transaction() as connection:
                self._refresh(connection, due.values())
                for place, task in due.items():
                    queues[place] = self._advance(connection, task, survey)
                survey.count(queues, sharers)
                for task, host in ((t, host) for place, t in due.items() for host in queues[place]):
                    if self._wants(host, ours, barred, survey):
                        delay = task.source.delay_for(f"http://{host}/")
                        if pace := shift.presence.acquire(connection, host, time.time(), delay):
                            survey.leased.append((task, host, pace))
                            ours.add(host)
        shift.journal.flush()
        return survey

    def _refresh(self, connection: Connection, tasks: Collection[Assignment]) -> None:
        latest = rounds.latest(connection, [task.source.id for task in tasks])
        for task in tasks:
            task.round = latest[task.source.id]

    def _queues(self, connection: Connection, task: Assignment) -> list[str]:
        is_over = task.round.state == "finished"
        return [] if is_over else list(frontier.busy_hosts(connection, task.source.id))

    def _wants(self, host: str, ours: set[str], barred: set[str], survey: Survey) -> bool:
        is_free = host not in ours and host not in barred
        return is_free and self._shift.budget.left > 0 and len(ours & survey.busy) < survey.share

    def _is_idle(self, task: Assignment) -> bool:
        """Its round is over, and the next is not due."""
        due_at = task.round.started_at + (self._every or math.inf)
        return task.round.state == "finished" and time.time() < due_at

    def _advance(self, connection: Connection, task: Assignment, survey: Survey) -> list[str]:
        if self._is_idle(task):
            return []
        if task.round.state == "finished":
            task.round = _begin(self._shift, connection, task.source)
        hosts = self._queues(connection, task)
        if not hosts and queue_last_visits(connection, task):
            hosts = self._queues(connection, task)
        if not hosts:
            finish(connection, self._shift, task)
            survey.has_ended_round = True
        return hosts

    def _count_queue(self, connection: Connection, *, is_idle: bool) -> None:
        if (began := time.monotonic()) >= self._count_at or is_idle:
            queued = frontier.count(connection, [task.source.id for task in self._tasks])
            self._shift.journal.update(queued=queued)
            self._count_at = began + (time.monotonic() - began) / _COUNTING_SHARE


def _begin(shift: Shift, connection: Connection, source: Source) -> Round:
    start = source.start[0]
    round = rounds.begin(
        connection, source.id, source.ontology.name, source.site, start, time.time()
    )
    _seed(connection, source, round)
    shift.journal.begin_round(source.site, f"{start}: round {round.number} begins")
    return round


def _seed(connection: Connection, source: Source, round: Round) -> None:
    frontier.push(connection, source.id, round.number, (row_for(Link(u), 0) for u in source.start))
