"""Posts as mail, which a mail reader shows as threads."""

import re
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import default
from email.utils import format_datetime
from hashlib import sha256
from textwrap import wrap
from urllib.parse import quote

from gleanery.errors import UsageError
from gleanery.export.job import Job, Row

_DOMAIN = "forum.invalid"  # reserved, so that a reply is never delivered
_POLICY = default.clone(refold_source="none")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_FROM_LINE = re.compile(rb"(?m)^>*From ")
_LONGEST_HEADER = 900
_NO_DATE = datetime(1970, 1, 1)


def write(job: Job) -> None:
    classes = job.ontology.classes.values() if job.ontology else ()
    posts = {cls.name for cls in classes if cls.origin == "forum"}
    if not posts:
        raise UsageError("mbox holds forum posts only; use the ontology `forum`, or another format")
    stream = job.open()
    for row in job.rows:
        if row.get("@type") in posts:
            moment = _moment(row.get("date"))
            stream.write(f"From post@{_DOMAIN} {(moment or _NO_DATE).ctime()}\n".encode())
            stream.write(_message(row, moment).as_bytes() + b"\n")


def _message(post: Row, moment: datetime | None) -> EmailMessage:
    message = EmailMessage(_POLICY)
    author, title = _line(post.get("author")) or "unknown", _line(post.get("title"))
    thread = post.get("thread") or post.get("@source")
    message["From"] = Address(author, _digest(author)[:12], _DOMAIN)
    message["Subject"] = title if post.get("is_topic") else f"Re: {title}"
    if moment:
        message["Date"] = format_datetime(moment)
    if post.get("is_topic"):
        message["Message-ID"] = _identifier(thread)
    else:
        own = post.get("link") or post.get("position") or [post.get("date"), post.get("body")]
        message["Message-ID"] = _identifier([thread, own])
        message["In-Reply-To"] = message["References"] = _identifier(thread)
    if link := quote(str(post.get("link") or ""), safe="%!#$&'()*+,/:;=?@[]", errors="replace"):
        # Raw, since the library would make a long one an encoded word (RFC 5064, 2.1).
        lines = wrap(f"<{link.replace('=?', '=%3F')}>", _LONGEST_HEADER, break_on_hyphens=False)
        message.set_raw("Archived-At", "\n ".join(lines))
    body = str(post.get("body") or "").encode(errors="replace").decode()
    message.set_content(body := body.replace("\0", ""))
    # Readers disagree on how such a line is escaped, and Python's gives it back as `>From`.
    if _FROM_LINE.search(message.as_bytes()):
        message.set_content(body, cte="base64")
    return message


def _line(value: object) -> str:
    """The text as a header's value, which can neither start a header nor be an encoded word."""
    return _CONTROLS.sub(" ", str(value or "")).replace("=?", "= ?").strip()[:_LONGEST_HEADER]


def _moment(date: object) -> datetime | None:
    """The date for a mail header, which needs a day. With no offset, the zone is `-0000`."""
    try:
        return datetime.fromisoformat(str(date))
    except ValueError:
        return None


def _identifier(thing: object) -> str:
    return f"<{_digest(thing)}@{_DOMAIN}>"


def _digest(thing: object) -> str:
    return sha256(repr(thing).encode(errors="replace")).hexdigest()[:32]
