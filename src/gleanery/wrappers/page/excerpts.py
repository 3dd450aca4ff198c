"""The text around some bytes of a page, read without parsing the page."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from gleanery.bytesearch import find
from gleanery.wrappers.page.text import BLOCKS, marks_old_price, tidy

_TAG = re.compile(r"<[^<>]*>|^[^<>]*>|<[^<>]*$")
_LINE_END = re.compile(rf"(?i)</?(?:{'|'.join(sorted(BLOCKS - {'br'}))})\b[^<>]*>")
_OPEN_STRIKE = re.compile(r"(?is)<(del|s|strike)[\s>](?!.*</\1\s*>)")
_CLOSED = re.compile(r"<(\w+)(?:\s[^<>]*)?>[^<]*</\1>")
_REACH = 200  # bytes on either side
_MOST = 40


class Excerpt(NamedTuple):
    """The markup before a place, and from it on."""

    before: str
    after: str

    @property
    def is_in_text(self) -> bool:
        return self.before.rfind("<") <= self.before.rfind(">")

    @property
    def line(self) -> str:
        """The text between the nearest edges of blocks."""
        markup = _LINE_END.split(self.before)[-1] + _LINE_END.split(self.after, 1)[0]
        return tidy(html.unescape(_TAG.sub("", markup)))

    @property
    def texts(self) -> list[str]:
        """The text nodes from the place on."""
        markup = self.before.rpartition(">")[2] + self.after
        return [tidy(html.unescape(text)) for text in _TAG.split(markup) if text.strip()]

    @property
    def may_be_crossed_out(self) -> bool:
        return may_be_crossed_out(self.before)


def may_be_crossed_out(lead: str) -> bool:
    """Whether the markup just before a place leaves open an element that marks a former price."""
    if _OPEN_STRIKE.search(lead):
        return True
    return marks_old_price(lead) and marks_old_price(_CLOSED.sub("", lead))


def excerpts(needle: str, markup: bytes) -> Iterator[Excerpt]:
    """The markup around the first places of a text in the body, outside scripts and styles."""
    wanted = needle.encode()
    at = max(0, find(markup, b"<body"))
    for _ in range(_MOST):
        if (at := find(markup, wanted, at + 1)) < 0:
            return
        following = markup.find(b"<", at)
        if markup.startswith((b"</script", b"</style"), following):
            at = following
        else:
            around = markup[max(0, at - _REACH) : at], markup[at : at + _REACH]
            yield Excerpt(*(side.decode(errors="ignore") for side in around))
