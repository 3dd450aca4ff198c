"""Sending the changes that an alert asks for, in order and at least once."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Sequence

from gleanery.crawler.receivers import receiver_for
from gleanery.crawler.sources import Alert
from gleanery.crawler.state import CrawlState
from gleanery.errors import UsageError
from gleanery.store.changes import Change, ChangeFilter, deliveries, history
from gleanery.store.crawls import Pace
from gleanery.store.db import digest

CHANGES_IN_A_POST = 200
RETRY_SECONDS = 60

_ATTEMPTS = 3
_BACKOFF = 0.25


def senders_for(state: CrawlState) -> list["AlertSender"]:
    """A sender for the webhook and for each alert.

    An alert is known by its address and its place among the alerts to that address, so its
    conditions can be edited without losing its position in the changes.
    """
    plan, turns = state.plan, Counter[str]()
    senders = [AlertSender(state, Alert(plan.webhook), 0)] if plan.webhook else []
    for alert in plan.alerts:
        turns[alert.to] += 1
        senders.append(AlertSender(state, alert, turns[alert.to]))
    return senders


class AlertSender:
    """Sends one alert's changes. A new alert gets those from the moment this is made."""

    def __init__(self, state: CrawlState, alert: Alert, turn: int) -> None:
        self._state, self._receiver = state, receiver_for(alert.to)
        self._filter = ChangeFilter.read(alert.where, state.plan.classes)
        self._id = digest(f"{self._receiver.address} {turn}" if turn else self._receiver.address)
        self._lease = f"webhook {self._id}"
        self.due_at = 0.0
        state.push_async_callback(self._receiver.close)
        with state.database.transaction() as connection:
            deliveries.delivered(connection, self._id)

    async def deliver(self) -> None:
        """Send the changes that are due. Those that the receiver refuses are sent again later."""
        self.due_at, last = math.inf, None
        try:
            wanted = await self._state.write(self._state.database.read, self._filter.bound)
        except UsageError as error:
            return self._postpone(f"cannot be sent: {error}", math.inf)
        while found := await self._state.write(self._advance, last, wanted):
            last, changes = found
            if changes and (fault := await self._send(changes)):
                return self._postpone(f"failed: {fault}", RETRY_SECONDS)
        return None

    def _postpone(self, why: str, seconds: float) -> None:
        self._state.log.warn(
            f"{self._receiver.name} {why}; its changes are kept, and will be sent again"
        )
        self.due_at = min(self.due_at, time.time() + seconds)

    def _advance(
        self, accepted: int | None, wanted: ChangeFilter
    ) -> tuple[int, list[Change]] | None:
        """The next changes that are wanted, after the id of the last one looked at.

        None if there are no more, or if another process is sending them.
        """
        lease_holder, database = self._state.lease_holder, self._state.database
        with database.transaction() as connection:
            if not lease_holder.acquire(connection, self._lease, 0, 0):
                return None
            if accepted is not None:
                deliveries.note_delivery(connection, self._id, accepted)
            first = last = deliveries.delivered(connection, self._id)
        changes: list[Change] = []
        with database.reading() as connection:
            while (room := CHANGES_IN_A_POST - len(changes)) and (
                found := history.changes_after(connection, last, CHANGES_IN_A_POST)
            ):
                met = [(id, change) for id, change in found if wanted.holds(change)]
                last = met[room - 1][0] if len(met) >= room else found[-1][0]
                changes += [change for _, change in met[:room]]
        with database.transaction() as connection:
            lease_holder.renew(connection, self._lease, Pace(0, 0), release=last == first)
        return None if last == first else (last, changes)

    async def _send(self, changes: Sequence[Change]) -> str | None:
        for attempt in range(_ATTEMPTS):
            await asyncio.sleep(_BACKOFF * attempt)
            if (fault := await self._receiver.send(changes)) is None:
                break
        return fault
