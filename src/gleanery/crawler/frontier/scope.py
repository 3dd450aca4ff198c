"""Which of a visit's links join the frontier, and at what depth."""

import time
from collections.abc import Iterable, Iterator
from typing import Any

from gleanery.crawler.frontier.patterns import pattern_of
from gleanery.crawler.frontier.visit import Visit, directives_of, is_sitemap_visit
from gleanery.crawler.http import Skipped
from gleanery.crawler.links import Link, LinkPolicy, is_sitemap_url, sitemap_links
from gleanery.crawler.sources import Source
from gleanery.crawler.urls import canonical, is_logout, path_of, resolve
from gleanery.documents import site_of
from gleanery.store.crawls import BEYOND, Entry, Rank

MAX_NESTING = 4
"""How deep sitemap indexes may nest. The protocol allows no nesting, but large sites do it."""

_REMEMBERED = 20_000  # links; it only saves the database from seeing a site's menus again


def row_for(link: Link, depth: int, parent: Entry | None = None) -> dict[str, Any]:
    return {
        "url": link.url,
        "host": site_of(link.url),
        "pattern": pattern_of(link.url),
        "kind": link.kind,
        "depth": depth,
        "rank": (Rank.USUAL if depth and link.step and link.kind == "page" else Rank.FIRST).value,
        "turn": time.time_ns(),
        "parent": parent.pattern if parent else None,
        "stamp": link.stamp or (parent.stamp if parent and not link.step else None),
    }


def _folder_of(start: str) -> str:
    """The folder of a start URL: `/bikes` for `/bikes`, `/bikes/` and `/bikes/all.html`.

    For a sitemap it is the whole site.
    """
    path = "" if is_sitemap_url(start) else path_of(start).partition("?")[0]
    folder, _, name = path.rpartition("/")
    return path if name and "." not in name else folder


class LinkFilter:
    """Keeps the links that are on the source's site, within its depth and pass its filters."""

    def __init__(self, source: Source, policy: LinkPolicy) -> None:
        self._source, self._policy = source, policy
        self._folders = tuple({f"{_folder_of(url)}/" for url in source.start})
        self._depths: dict[Link, int] = {}
        self.is_cut_short = False
        """Whether some link was left out only because of its depth."""

    def rows(self, visit: Visit) -> Iterator[dict[str, Any]]:
        """The frontier rows for the visit's links.

        It raises `Skipped` for a redirect that is not followed, and `InputError` for bad
        content.
        """
        entry, depths, limit = visit.entry, self._depths, self._source.depth
        # A sitemap's depth counts indexes and redirects; its pages are one link from the start.
        here, nesting = (0, entry.depth + 1) if entry.kind == "sitemap" else (entry.depth, 0)
        if len(depths) > _REMEMBERED:
            depths.clear()
        for link in self._links(visit):
            depth, most = (
                (here + link.step, limit) if link.kind == "page" else (nesting, MAX_NESTING)
            )
            if depth <= most and depths.get(link, BEYOND) > depth:
                is_start_moved = not depth and visit.document is None
                is_wanted = link.kind == "sitemap" or is_start_moved or self._is_wanted(link)
                depths[link] = depth if is_wanted else 0
                if is_wanted:
                    yield row_for(link, depth, entry)
            elif not self.is_cut_short and most < depth < BEYOND and link not in depths:
                self.is_cut_short = link.kind == "page" and self._is_wanted(link)

    def _links(self, visit: Visit) -> Iterable[Link]:
        entry, reply, document = visit.entry, visit.reply, visit.document
        if (
            entry.url in self._source.start
            and self._source.depth
            and reply
            and not is_sitemap_visit(visit)
            and not (document and document.is_data)
        ):
            # A site that lives in a folder of a host has no say in robots.txt.
            folders = dict.fromkeys(("", _folder_of(entry.url)))
            listed = visit.sitemaps or [f"{folder}/sitemap.xml" for folder in folders]
            urls = (resolve(entry.url, url) for url in listed)
            yield from (Link(url, kind="sitemap") for url in urls if url and site_of(url))
        if reply and reply.is_redirect:
            yield self._redirect(entry, canonical(reply.location()) or "")
        elif document and is_sitemap_visit(visit):
            yield from (link for link in sitemap_links(document) if self._is_listed(link, entry))
        elif document and "nofollow" not in directives_of(visit):
            if self._source.depth or document.kind != "html":  # a data service's further pages
                yield from self._policy.links(document)

    def _is_wanted(self, link: Link) -> bool:
        site = site_of(link.url)
        if not site or not (link.offsite or site == self._source.site):
            return False
        if self._policy.pager.is_settled(link.url):
            return False
        return self._policy.wants(link.url) and self._source.admits(link.url)

    def _is_listed(self, link: Link, sitemap: Entry) -> bool:
        """Whether to take a sitemap's link. A start in `/bikes/` asks only for that folder."""
        if link.kind == "sitemap":
            return site_of(link.url) is not None
        is_start = sitemap.kind == "page"
        is_inside = is_start or path_of(link.url).startswith(self._folders)
        return (is_inside or bool(self._source.include)) and not is_logout(link.url)

    def _redirect(self, entry: Entry, url: str) -> Link:
        was_offsite = site_of(entry.url) != self._source.site
        offsite = (
            was_offsite or entry.kind == "sitemap" or self._policy.follows_offsite(entry.url, url)
        )
        if not site_of(url) or not (offsite or site_of(url) == self._source.site):
            way_out = "" if entry.depth else "; to crawl that site, start there"
            raise Skipped(f"it redirects off the site, to {url}{way_out}")
        if is_logout(url):
            raise Skipped("it redirects to a logout")
        return Link(url, step=0, offsite=offsite, kind=entry.kind)
