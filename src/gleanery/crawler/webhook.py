"""Posting the changes to the user's address, in order and at least once."""

import asyncio
import math
import time
from typing import Any

import orjson

from gleanery.crawler.client import Client
from gleanery.crawler.replies import Failed, PassedOver
from gleanery.crawler.shift import Shift
from gleanery.crawler.sources import Access, login_in
from gleanery.crawler.urls import canonical, origin_of
from gleanery.store import history, webhooks
from gleanery.store.hashing import digest
from gleanery.store.leases import Pace

CHANGES_IN_A_POST = 200
RETRY_SECONDS = 60

_ATTEMPTS = 3
_BACKOFF = 0.25


class Webhook:
    def __init__(self, shift: Shift, written: str) -> None:
        self._shift, self._url = shift, canonical(written.strip(), exact=True) or ""
        self._id = digest(self._url)
        self._lease = f"webhook {self._id}"
        self._client = Client((self._url,), Access(login_in(written)))
        self.due_at = 0.0

    def register(self) -> None:
        with self._shift.database.transaction() as connection:
            webhooks.delivered(connection, self._id)

    async def deliver(self) -> None:
        """What the receiver does not accept stays due, for this run or a later one."""
        self.due_at, last = math.inf, None
        while changes := await self._shift.write(self._advance, last):
            if fault := await self._post([change for _, change in changes]):
                # Only the origin is shown, as the path of a webhook is often its secret.
                self._shift.journal.warn(
                    f"the webhook at {origin_of(self._url)} failed: {fault}; "
                    "its changes are kept, and will be sent again"
                )
                self.due_at = min(self.due_at, time.time() + RETRY_SECONDS)
                return
            last = changes[-1][0]

    async def close(self) -> None:
        await self._client.close()

    def _advance(self, accepted: int | None) -> list[tuple[int, dict[str, Any]]]:
        """The next changes; none if another process is sending them."""
        presence = self._shift.presence
        with self._shift.database.transaction() as connection:
            if not presence.acquire(connection, self._lease, 0, 0):
                return []
            if accepted is not None:
                webhooks.note_delivery(connection, self._id, accepted)
            last = webhooks.delivered(connection, self._id)
            changes = history.changes_after(connection, last, CHANGES_IN_A_POST)
            presence.renew(connection, self._lease, Pace(0, 0), release=not changes)
            return changes

    async def _post(self, changes: list[dict[str, Any]]) -> str | None:
        body, headers = orjson.dumps({"changes": changes}), {"Content-Type": "application/json"}
        for attempt in range(_ATTEMPTS):
            await asyncio.sleep(_BACKOFF * attempt)
            try:
                reply = await self._client.request(
                    self._url, lambda _: None, headers, method="POST", data=body
                )
            except (Failed, PassedOver) as error:
                fault = str(error)
            else:
                if reply.has_content:
                    return None
                fault = f"HTTP {reply.status}"
        return fault
