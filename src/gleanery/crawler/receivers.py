"""Where changes are sent: a webhook, or any service that Apprise knows."""

import asyncio
from collections.abc import Sequence
from typing import Any, Protocol

import orjson

from gleanery.crawler.http import Access, Client, Failed, Skipped, login_in
from gleanery.crawler.urls import canonical, origin_of
from gleanery.errors import UsageError, missing_extra
from gleanery.export import plain_text, printable
from gleanery.records import properties_of
from gleanery.store.changes import Change, moves

LINES_IN_A_MESSAGE = 30
"""Changes that a message for people names; it counts the others."""

_LONGEST_VALUE = 80


class Receiver(Protocol):
    address: str
    """The URL, which is a secret and is never shown."""
    name: str

    async def send(self, changes: Sequence[Change]) -> str | None:
        """Send the changes. Returns the fault if they were not accepted, and otherwise None."""

    async def close(self) -> None: ...


def receiver_for(written: str) -> Receiver:
    url = canonical(written.strip(), exact=True)
    return _Webhook(url, written) if url else _Service(written.strip())


def checked_address(written: str) -> str:
    """The address, or a `UsageError` that does not quote it, if alerts cannot go there."""
    if not canonical(written.strip()):
        _Service(written.strip())
    return written


class _Webhook:
    def __init__(self, url: str, written: str) -> None:
        self.address = url
        # Only the origin is shown, as the path of a webhook is often its secret.
        self.name = f"the webhook at {origin_of(url)}"
        self._client = Client((url,), Access(login_in(written)))

    async def send(self, changes: Sequence[Change]) -> str | None:
        body, headers = orjson.dumps({"changes": changes}), {"Content-Type": "application/json"}
        try:
            reply = await self._client.request(
                self.address, lambda _: None, headers, method="POST", data=body
            )
        except (Failed, Skipped) as error:
            return str(error)
        return None if reply.has_content else f"HTTP {reply.status}"

    async def close(self) -> None:
        await self._client.close()


class _Service:
    def __init__(self, url: str) -> None:
        scheme, mark, _ = url.partition("://")
        if not mark or not scheme.isalnum() or scheme.lower() in ("http", "https"):
            raise UsageError(
                "an alert goes to an http or https URL, or to an Apprise URL such as tgram://..."
            )
        try:
            import apprise
        except ImportError:
            raise missing_extra(f"an alert to {scheme}://", "alerts") from None
        self.address, self.name = url, f"the {scheme}:// alert"
        self._service: Any = apprise.Apprise()
        if not self._service.add(url):
            raise UsageError(
                f"Apprise does not accept this {scheme}:// URL; see its manual for that service"
            )
        for server in self._service:  # a long message would be refused, and then block the next
            if server.overflow_mode == apprise.OverflowMode.UPSTREAM:
                server.overflow_mode = apprise.OverflowMode.SPLIT

    async def send(self, changes: Sequence[Change]) -> str | None:
        title = f"gleanery: {len(changes):,} change{'s' * (len(changes) > 1)}"
        lines = list(map(_line, changes[:LINES_IN_A_MESSAGE]))
        if rest := len(changes) - len(lines):
            lines.append(f"and {rest:,} more; see `gleanery changes`")
        # As text, a page's words are escaped for a service that takes HTML.
        message = {"title": title, "body": "\n".join(lines), "body_format": "text"}
        is_sent = await asyncio.to_thread(self._service.notify, **message)
        return None if is_sent else "the service did not accept it"

    async def close(self) -> None:
        pass


def _line(change: Change) -> str:
    record = change["record"]
    texts = (value for value in properties_of(record).values() if isinstance(value, str))
    name = record.get("name") or record.get("title") or next(texts, record["@id"])
    steps = [f"{what} {_short(old)} → {_short(new)}" for what, old, new in moves(change["fields"])]
    told = ", ".join(steps if change["change"] == "changed" else [change["change"], *steps])
    stale = " (some of its values are in doubt)" * ("@warnings" in record)
    return printable(f"{_short(name)}: {told}{stale} {record['@url'] or record['@source']}")


def _short(value: object) -> str:
    text = plain_text(value) or "nothing"
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
