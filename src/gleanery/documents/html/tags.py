"""Tags found in the bytes of a page, at a small part of the cost of parsing it."""

import re
import sys
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

ATTRIBUTES = rb"""(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?+)*+"""
"""The rest of a tag, up to its `>`. It cannot fail or backtrack, so scanning stays linear."""
CDATA = re.compile(rb"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)")

_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_ENTITY = re.compile(r"&#?\w{1,32};")
_COMMENT_END = re.compile(rb"--!?>")
_RAW_TEXT_ENDS = {
    b"script": re.compile(rb"</(?i:script)[\s/>]"),
    b"style": re.compile(rb"</(?i:style)[\s/>]"),
}
_WINDOW = 2048


class Tag(NamedTuple):
    name: bytes
    """In lower case; `!--` for a comment."""
    attributes: bytes
    start: int
    """Where the text of a script, style or comment starts."""
    end: int


class TagFinder:
    """Finds comments, scripts and styles, and outside them the start tags that match `names`."""

    def __init__(self, names: bytes = b"(?!)") -> None:
        # The class of first letters lets the engine pass over most tags without trying each name.
        initials = bytes({ord("s"), *(name[0] for name in re.findall(rb"(?:^|\|)(\w)", names))})
        self._pattern = re.compile(
            rb"<(?=[!%s])(?:!--|((?i:script|style|%s))(?=[\s/>])(%s)>?)"
            % (initials + initials.upper(), names, ATTRIBUTES)
        )

    def __call__(self, markup: bytes, stop: int = sys.maxsize, position: int = 0) -> Iterator[Tag]:
        """The tags from `position` on; those that open after `stop` may be left out."""
        search = self._pattern.search
        while position <= stop and (found := search(markup, position)):
            start = position = found.end()
            name = (found[1] or b"!--").lower()
            if name in _RAW_TEXT_ENDS:
                position = _end_of_text(markup, start, _RAW_TEXT_ENDS[name])
            elif name == b"!--":
                closing = _COMMENT_END.search(markup, start - 2)  # `<!-->` closes itself
                position = max(start, closing.start()) if closing else len(markup)
            yield Tag(name, found[2] or b"", start, position)


def _end_of_text(markup: bytes, position: int, closing: re.Pattern[bytes]) -> int:
    # Scripts and styles are most of a page's bytes and have few `<`, which `find` reaches twenty
    # times faster than a pattern does.
    while (position := markup.find(b"<", position)) >= 0:
        if found := closing.search(markup, position, position + _WINDOW + len(b"</script>")):
            return found.start()
        position += _WINDOW
    return len(markup)


def attributes_of(tag: Tag) -> dict[str, str]:
    """The tag's attributes by their names in lower case.

    Of two with one name the first counts, as in a browser.
    """
    found = _ATTRIBUTE.findall(tag.attributes.decode())
    return {
        name.lower(): without_entities(double or single or bare).strip()
        for name, double, single, bare in reversed(found)
    }


def without_entities(text: str) -> str:
    """The text with its entities decoded.

    Only entities that end in `;` are read, so that the `&copy=1` of a URL survives.
    """
    return _ENTITY.sub(lambda found: unescape(found[0]), text) if "&" in text else text
