"""A page that a browser saved in one file with its resources (RFC 2557)."""

import email
from dataclasses import replace
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime

from gleanery.documents.document import Document
from gleanery.documents.urls import site_of
from gleanery.errors import InputError


def page_of(saved: Document) -> Document:
    """The main page, with the address and time at which it was saved."""
    try:
        message = email.message_from_bytes(saved.content)
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError:
        raise InputError("nests its parts too deep to be a saved page") from None
    pages = [part for part in parts if "html" in part.get_content_subtype()]
    if not pages:
        raise InputError("is an MHTML file with no page in it; save the page again")
    start = message.get_param("start")
    page = next((part for part in pages if start and part["Content-ID"] == start), pages[0])
    if message.defects and page is parts[-1]:
        raise InputError("is cut short; save the page again")
    address = _location(page) or _location(message, "Snapshot-Content-Location")
    return replace(
        saved,
        data=_content(page),
        address=address if site_of(address) else None,
        content_type=str(page["Content-Type"]),
        fetched_at=_saved_at(message),
        parts={_location(part): _content(part) for part in parts if _is_text_resource(part)},
    )


def _is_text_resource(part: Message) -> bool:
    return part.get_content_subtype().endswith(("css", "javascript"))


def _location(part: Message, header: str = "Content-Location") -> str:
    return "".join(str(part[header] or "").split())  # long addresses are folded over lines


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _saved_at(message: Message) -> datetime | None:
    try:
        moment = parsedate_to_datetime(str(message["Date"]))
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
