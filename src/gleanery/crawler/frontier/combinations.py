"""Recognising addresses that combine filters, so that they all count as one URL pattern.

    /shop/red          and  /shop/xl        make  /shop/red/xl, /shop/red/cheap/xl, ...
    /shop?colour=red   and  /shop?size=xl   make  /shop?colour=red&size=xl, ...

Each filter is also offered alone, on the unfiltered list. That tells a combination from a place in
a hierarchy: beside `/shop/bikes/fjord` there is a `/shop/bikes`, but no `/shop/fjord`.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from gleanery.crawler.frontier.patterns import Patterns, folder_shape, pattern_of
from gleanery.crawler.urls import origin_of, path_of
from gleanery.store.crawls import Rank

_COMBINED = "**"
_LONGEST_BASE = 4  # the folders, or the parameters, that can come before the first filter
# The parts that spell a filter, and those that follow the last: red, colour/red, red/index.html
_SPELLINGS = ((1, 0), (2, 0), (1, 1))


class _Guess(NamedTuple):
    first: str
    last: str
    """The addresses that its first and its last filter would have alone."""
    pattern: str


def mark_combinations(
    links: Sequence[dict[str, Any]],
    patterns: Patterns,
    known_among: Callable[[Collection[str]], set[str]],
) -> None:
    """Give the combinations among one host's rows for the frontier the pattern that they share."""
    guesses = []
    for link in links:
        if link["rank"] == Rank.FIRST:  # a list's next page is a combination only if the list is
            if link["parent"].endswith(_COMBINED):
                link["pattern"] = link["parent"]
        elif link["depth"] > 1 and not patterns.is_yielding(link["pattern"]):
            guesses += [(link, guess) for guess in _guesses(link["url"])]
    if guesses:
        known = {link["url"] for link in links}
        known |= known_among({url for _, g in guesses for url in (g.first, g.last)} - known)
        for link, guess in reversed(guesses):  # a link's first guess wins
            if guess.first in known and guess.last in known:
                link["pattern"] = guess.pattern


def _guesses(url: str) -> Iterator[_Guess]:
    address, mark, query = url.partition("?")
    root, segments = f"{origin_of(url)}/", path_of(address).strip("/").split("/")
    slash = "/" * address.endswith("/")
    for base, first, last in _singled(segments):
        pattern = f"/{folder_shape(segments[0], 0)}/{_COMBINED}" if base else f"/{_COMBINED}"
        for end in dict.fromkeys((slash, slash + mark + query)):
            yield _Guess(root + "/".join(first) + end, root + "/".join(last) + end, pattern)
    if "&" in query:
        pattern = f"{pattern_of(address)}?{_COMBINED}"
        for _, first, last in _singled(query.split("&")):
            yield _Guess(f"{address}?{'&'.join(first)}", f"{address}?{'&'.join(last)}", pattern)


def _singled(parts: list[str]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each way to read the parts as a base followed by several filters.

    It yields the length of the base, the parts with only the first filter, and those with only the
    last.
    """
    for base in range(_LONGEST_BASE + 1):
        for width, after in _SPELLINGS:
            if (end := len(parts) - after) >= base + 2 * width:
                yield base, parts[: base + width] + parts[end:], parts[:base] + parts[end - width :]
