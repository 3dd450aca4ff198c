"""Learning which parameters are session ids, where their names do not say so."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gleanery.store.crawls import Entry

_PROOFS = 3
_REMEMBERED = 100_000  # pages, in about 7 MB
_TOKEN = re.compile(r"(?<=[?&])([^=&]+)=((?=[^&]*\d)[\w%.-]{8,})(?:&|$)")


class SessionIds:
    """Learns which of a host's URL parameters are session ids.

    A parameter is one if a single value of it is on several pages, each of which repeats the page
    that has another value. That never holds for the id of a thing, a variant or a cursor.

    It is proved for each URL pattern separately, since `?shelf=` can do nothing on a product and
    still select a list. The parameter is still sent, as the server may insist on it.
    """

    def __init__(self) -> None:
        self._read: set[int] = set()
        self._repeats: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
        self._proved: set[tuple[str, str]] = set()

    def note(self, entry: Entry, original: str | None) -> None:
        """Note a page that showed records. `original` is the page that it repeats, if any."""
        if len(self._read) + len(self._repeats) > _REMEMBERED:
            self._read.clear()
            self._repeats.clear()
        for name, value, rest in _tokens(entry.url):
            self._read.add(hash(rest))
            if original and any(rest == other for _, _, other in _tokens(original)):
                pages = self._repeats[entry.pattern, name, value]
                pages.add(rest)
                if len(pages) >= _PROOFS:
                    self._proved.add((entry.pattern, name))

    def is_read(self, entry: Entry) -> bool:
        """Whether the page was read under another session id, and can be skipped.

        A page that has stored records is never skipped, since it must confirm them.
        """
        if not self._proved or entry.records:
            return False
        return any(
            (entry.pattern, name) in self._proved and hash(rest) in self._read
            for name, _, rest in _tokens(entry.url)
        )


def _tokens(url: str) -> Iterator[tuple[str, str, str]]:
    """For each possible session id: its name, its value, and the address without the value."""
    for token in _TOKEN.finditer(url) if "?" in url else ():
        yield token[1], token[2], url[: token.start(2)] + url[token.end(2) :]
