"""Following an API's pages until nothing is new, and no further than a limit."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

from gleanery.crawler.http import header_links
from gleanery.crawler.paging.addresses import listed_by_hand, unpaged
from gleanery.crawler.paging.api_page import ApiPage
from gleanery.crawler.paging.next_page import NextPage, next_of, total_of
from gleanery.crawler.urls import origin_of, path_of, resolve
from gleanery.documents import Document, site_of
from gleanery.errors import InputError

MAX_PAGES = 1000
"""The most pages of a list that does not say how long it is."""

_MAX_STATED = 100_000  # pages; a longer list is no list that could be crawled
_IDLE_PAGES = 3  # an API that filters after it pages can send an empty page with a cursor
_REMEMBERED = 10_000  # lists that wait for their next page


@dataclass
class _Sequence:
    """The pages of one list that have followed each other."""

    most: int
    urls: set[str] = field(default_factory=set)
    items: set[int] = field(default_factory=set)
    idle: int = 0
    came_by: NextPage | None = None


class Pager:
    """Follows the paging of one source's APIs.

    A page that no other has led to starts a new sequence, so each round begins afresh.
    """

    def __init__(self, start: Collection[str] = (), most_pages: float = math.inf) -> None:
        """`most_pages` is the user's own limit on the crawl, which lifts the one on a list."""
        self._by_hand = listed_by_hand(start)
        self._most = max(MAX_PAGES, int(most_pages) if most_pages < math.inf else 0)
        self._awaited: dict[str, _Sequence] = {}

    def is_settled(self, url: str) -> bool:
        """Whether the address is of a list whose pages the start URLs have named."""
        return bool(self._by_hand) and unpaged(url) in self._by_hand

    def is_a_try(self, url: str) -> bool:
        """Whether the address was guessed by counting, and no reply promised such a page."""
        run = self._awaited.get(url)
        return bool(run and run.came_by and run.came_by.is_counted and not run.came_by.is_promised)

    def follow(self, document: Document, api_page: ApiPage, named: str | None = None) -> str | None:
        """The next page's address, or None at the end; `InputError` if the end cannot be had.

        It is `named` by a caller that knows the service's own way of paging.
        """
        if self.is_settled(document.source):
            return None
        url = document.address or document.source
        run = self._awaited.pop(document.source, None) or _Sequence(self._limit(api_page))
        if run.came_by and run.came_by.is_promised and not api_page.items and api_page.error:
            raise InputError(f"the API answered with an error: {api_page.error[:200]}")
        run.urls.add(url)
        has_news = not run.items.issuperset(api_page.items)
        run.items.update(api_page.items)
        run.idle = 0 if has_news or not run.items else run.idle + 1
        following = (
            NextPage(named, True, True) if named else _next(document, api_page, len(run.items))
        )
        if following is None:
            return None
        if following.is_counted and run.idle:
            was_promised = following.is_promised or (run.came_by and run.came_by.is_promised)
            if was_promised and api_page.items:
                raise InputError(_stuck("it repeats an earlier page, though it says there is more"))
            return None
        target = resolve(url, following.url)
        if target and path_of(target).partition("?")[0] == path_of(url).partition("?")[0]:
            target = origin_of(url) + path_of(target)  # behind a proxy, it may not know its name
        if not target or target in run.urls or run.idle >= _IDLE_PAGES:
            if api_page.items or target not in run.urls:
                raise InputError(_stuck("its paging never ends: the next page brings nothing new"))
            return None
        if site_of(target) != site_of(url):
            raise InputError(f"its next page is on another site, {site_of(target)}; start there")
        if len(run.urls) >= run.most:
            raise InputError(
                f"its paging has not ended after {run.most:,} pages, the limit; "
                "ask for larger pages, or give a larger --max-pages"
            )
        if len(self._awaited) > _REMEMBERED:
            del self._awaited[next(iter(self._awaited))]
        run.came_by, self._awaited[target] = following, run
        return target

    def _limit(self, first: ApiPage) -> int:
        stated = (total_of(first) or 0) // max(len(first.items), 1) + 2
        return max(self._most, stated if stated <= _MAX_STATED else 0)


def _next(document: Document, api_page: ApiPage, seen: int) -> NextPage | None:
    links = header_links(document)
    if "next" in links:
        return NextPage(links["next"], is_promised=True)
    is_last = not links.keys().isdisjoint(("prev", "previous"))
    return None if is_last else next_of(document.address or document.source, api_page, seen)


def _stuck(fault: str) -> str:
    return f"{fault}; name the pages in the start URL, as in page={{1..20}}"
