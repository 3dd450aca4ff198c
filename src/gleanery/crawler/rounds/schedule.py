"""Deciding which rounds begin or end now, and which hosts this process takes."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from gleanery.crawler.rounds.end import finish, queue_last_visits
from gleanery.crawler.state import MAX_LANES, CrawlState, SourceTask
from gleanery.store.crawls import Pace, frontier, leased_hosts

_COUNTING_SHARE = 0.02  # of the time, at most, goes to counting a long queue for the display


@dataclass
class Workload:
    """The hosts that have work, and those of them that this process has just leased."""

    busy: set[str] = field(default_factory=set)
    """The hosts with a queue, whichever process serves them."""
    leased: list[tuple[SourceTask, str, Pace]] = field(default_factory=list)
    share: int = MAX_LANES
    """The most hosts that this process may serve, so that others get their part."""
    has_ended_round: bool = False

    def count(self, queues: Sequence[list[str]], sharers: int) -> None:
        self.busy = {host for hosts in queues for host in hosts}
        self.share = min(math.ceil(len(self.busy) / sharers), MAX_LANES)


class Schedule:
    def __init__(self, state: CrawlState) -> None:
        self._state, self._tasks, self._every = state, state.tasks, state.plan.every
        self._count_at = 0.0

    @property
    def next_round(self) -> float:
        """When the first of the finished sources is due again."""
        finished = (task.round for task in self._tasks if task.round.state == "finished")
        return min((r.started_at + (self._every or math.inf) for r in finished), default=math.inf)

    def claim_work(self, served: Collection[str], resting: Collection[str]) -> Workload:
        """End and begin rounds as they fall due, and lease the hosts that nobody serves.

        That takes a write lock, so a read-only look first finds whether there is anything to do.
        """
        state, workload, ours = self._state, Workload(), set(served)
        with state.database.reading() as connection:
            state.refresh_rounds(connection, self._tasks)
            queues = [self._queues(connection, task) for task in self._tasks]
            others = state.lease_holder.others(connection)
            barred = {*resting, *leased_hosts(connection, others)}
            self._count_queue(connection, is_idle=not ours)
        sharers = 1 + list(others.values()).count(state.lease_holder.job)
        workload.count(queues, sharers)
        due = {
            place: task
            for place, (task, hosts) in enumerate(zip(self._tasks, queues, strict=True))
            if (not hosts and not self._is_idle(task))
            or any(self._wants(host, ours, barred, workload) for host in hosts)
        }
        if due:
            with state.database.transaction() as connection:
                state.refresh_rounds(connection, due.values())
                for place, task in due.items():
                    queues[place] = self._advance(connection, task, workload)
                workload.count(queues, sharers)
                for task, host in ((t, host) for place, t in due.items() for host in queues[place]):
                    if self._wants(host, ours, barred, workload):
                        delay = task.source.delay_for(f"http://{host}/")
                        if pace := state.lease_holder.acquire(connection, host, time.time(), delay):
                            workload.leased.append((task, host, pace))
                            ours.add(host)
        state.log.flush()
        return workload

    def _queues(self, connection: Connection, task: SourceTask) -> list[str]:
        is_over = task.round.state == "finished"
        return [] if is_over else list(frontier.busy_hosts(connection, task.source.id))

    def _wants(self, host: str, ours: set[str], barred: set[str], workload: Workload) -> bool:
        is_free = host not in ours and host not in barred
        return (
            is_free
            and not self._state.budget.is_spent
            and len(ours & workload.busy) < workload.share
        )

    def _is_idle(self, task: SourceTask) -> bool:
        """Whether the task's round is over, and the next is not yet due."""
        due_at = task.round.started_at + (self._every or math.inf)
        return task.round.state == "finished" and time.time() < due_at

    def _advance(self, connection: Connection, task: SourceTask, workload: Workload) -> list[str]:
        if self._is_idle(task):
            return []
        if task.round.state == "finished":
            self._state.begin_round(connection, task)
        hosts = self._queues(connection, task)
        if not hosts and queue_last_visits(connection, task):
            hosts = self._queues(connection, task)
        if not hosts:
            finish(connection, self._state, task)
            workload.has_ended_round = True
        return hosts

    def _count_queue(self, connection: Connection, *, is_idle: bool) -> None:
        if (began := time.monotonic()) >= self._count_at or is_idle:
            queued = frontier.count(connection, [task.source.id for task in self._tasks])
            self._state.log.update(queued=queued)
            self._count_at = began + (time.monotonic() - began) / _COUNTING_SHARE
