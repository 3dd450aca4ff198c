"""Keeping a lane running for each host that has work, until the rounds are over."""

import asyncio
import math
import time
from collections.abc import Callable

from gleanery.crawler.lanes import Lane
from gleanery.crawler.rounds.alerts import AlertSender, senders_for
from gleanery.crawler.rounds.schedule import Schedule, Workload
from gleanery.crawler.state import CrawlState

TICK = 1.0
"""Seconds between looks at the database and at the user's files."""
OUTAGE_REST = 300
"""Seconds before monitoring tries an unavailable host again, if no round is due sooner."""


class Dispatcher:
    """Starts and stops lanes as hosts get work, and sends alerts when a round ends."""

    def __init__(self, state: CrawlState) -> None:
        self._state, self._every, self._schedule = state, state.plan.every, Schedule(state)
        self._senders = senders_for(state)
        self._lanes: dict[str, tuple[Lane, asyncio.Task[None]]] = {}
        self._resting: dict[str, float] = {}
        self._deliveries: dict[AlertSender, asyncio.Task[None]] = {}

    async def run(self, is_called_off: Callable[[], bool]) -> bool:
        """True if there is nothing more to do, False if it was called off."""
        try:
            while not is_called_off():
                if not await self._dispatch():
                    await self._deliver_the_rest()
                    return True
                running = [task for _, task in self._lanes.values()]
                if running:
                    await asyncio.wait(running, timeout=TICK, return_when=asyncio.FIRST_COMPLETED)
                else:
                    await asyncio.sleep(TICK)
        finally:
            await self._wind_down()
        self._collect_lanes()
        return False

    async def _dispatch(self) -> bool:
        """Start the lanes and alerts that are due, and tell whether any process has work left."""
        state, now = self._state, time.time()
        self._collect_lanes()
        resting = {host for host, until in self._resting.items() if until > now}
        is_between_rounds = self._every and state.log.progress.finished
        if is_between_rounds and now < self._schedule.next_round:
            self._notify(has_news=False)
            return True
        workload = await state.write(self._schedule.claim_work, set(self._lanes), resting)
        self._start_lanes(workload)
        self._notify(has_news=workload.has_ended_round)
        next_round = self._schedule.next_round if self._every and not workload.busy else None
        state.log.update(finished=not workload.busy, next_round=next_round)
        return bool(
            self._every or self._lanes or (workload.busy - resting and not state.budget.is_spent)
        )

    def _start_lanes(self, workload: Workload) -> None:
        for task, host, pace in workload.leased:
            lane = Lane(self._state, task, host, pace)
            self._lanes[host] = lane, asyncio.create_task(lane.run())
        self._state.lanes = len(self._lanes)
        for host in [host for host in self._lanes if host in workload.busy][workload.share :]:
            self._lanes[host][0].stop()  # for a process that has joined

    def _collect_lanes(self) -> None:
        for host, (lane, task) in list(self._lanes.items()):
            if task.done():
                del self._lanes[host]
                task.result()
                if lane.resting_until:
                    pause = min(self._every, OUTAGE_REST) if self._every else math.inf
                    self._resting[host] = max(lane.resting_until, time.time() + pause)

    def _notify(self, *, has_news: bool) -> None:
        for sender in self._senders:
            if has_news:
                sender.due_at = 0
            if sender in self._deliveries and self._deliveries[sender].done():
                self._deliveries.pop(sender).result()
            if self._every and sender not in self._deliveries and sender.due_at <= time.time():
                self._deliveries[sender] = asyncio.create_task(sender.deliver())

    async def _deliver_the_rest(self) -> None:
        await asyncio.gather(*(sender.deliver() for sender in self._senders))

    async def _wind_down(self) -> None:
        for lane, _ in self._lanes.values():
            lane.stop()
        tasks = [task for _, task in self._lanes.values()]
        for delivery in self._deliveries.values():
            delivery.cancel()
            tasks.append(delivery)
        await asyncio.gather(*tasks, return_exceptions=True)
