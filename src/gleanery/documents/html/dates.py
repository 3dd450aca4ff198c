"""The date that a saved page states for itself."""

import re
from datetime import UTC, datetime

from gleanery.documents.html.tags import Tag, TagFinder, attributes_of

_STAMP = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?"
_DATING_META = re.compile(
    r"(?i)(?:\w+[:.])?(?:date|last-modified|modified|(?:published|modified|updated)_time"
    r"|date(?:published|modified))"
)
_DATING_KEY = re.compile(rf'"date(?:Published|Modified)"\s*:\s*"({_STAMP})'.encode())
# Caches and site generators sign their work in a comment.
_DATING_NOTE = re.compile(rf"(?i)(?:generated|cached|rendered|served)\D{{0,60}}({_STAMP})".encode())
_FIRST_WEB_YEAR = 1991

_find_tags = TagFinder(rb"meta(?=[^<]*\d-\d\d-\d)")


def stated_date(markup: bytes) -> datetime | None:
    """The latest moment at which the page says that it was published, changed or generated."""
    stamps = {stamp for tag in _find_tags(markup) for stamp in _stamps(tag, markup)}
    moments = filter(None, map(_moment, sorted(stamps)))
    return max(moments, default=None)


def _stamps(tag: Tag, markup: bytes) -> list[str]:
    if tag.name == b"meta":
        attributes = attributes_of(tag)
        names = (attributes.get(key, "") for key in ("property", "name", "itemprop", "http-equiv"))
        is_dating = any(map(_DATING_META.fullmatch, names))
        return re.findall(_STAMP, attributes.get("content", "")) if is_dating else []
    if tag.name != b"!--" and b"json" not in tag.attributes:
        return []
    pattern = _DATING_KEY if tag.name == b"script" else _DATING_NOTE
    return [stamp.decode() for stamp in pattern.findall(markup, tag.start, tag.end)]


def _moment(stamp: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return None
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    # Outside these years it is a placeholder, or a date of another calendar.
    return moment if _FIRST_WEB_YEAR <= moment.year <= datetime.now(UTC).year + 1 else None
