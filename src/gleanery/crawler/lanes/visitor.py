"""Getting the content for one entry of the frontier, from its host or from the archive."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from gleanery.crawler.archive import Archive, document_of, offset_of, read_reply
from gleanery.crawler.browser import Browser
from gleanery.crawler.frontier import Visit
from gleanery.crawler.http import Failed, Host, Limit, Reply, Skipped, Unavailable
from gleanery.crawler.links import LinkPolicy, sitemaps
from gleanery.crawler.paging import has_cursor
from gleanery.crawler.sources import Source
from gleanery.crawler.urls import canonical
from gleanery.documents import Document, site_of
from gleanery.errors import InputError
from gleanery.store.crawls import BEYOND, Entry

GONE = (404, 410)
THOROUGH_EVERY = 5
"""Every thread is fetched once in this many rounds, as a board does not show edited posts."""

_WAYS_OUT = {
    401: "; it wants a login, so put user:password@ in the start URL, or give the source `headers`",
    403: "; the site refuses this crawler, or wants `cookies` in a sources file",
    429: "; try a longer delay",
}
_PAST_THE_END = (400, 416, 422)  # what some APIs answer for the page after their last
_COMPANION = Limit(1 << 20, truncate=True)
_MAX_COMPANIONS = 16


def is_thorough(round: int) -> bool:
    return round % THOROUGH_EVERY == 0


def _freshen(entry: Entry, reply: Reply) -> None:
    """Take a 304's validators, unless it speaks of another version than ours (RFC 9111, 4.3.4)."""
    etag, modified = reply.validators()
    if not (etag and entry.etag) or etag.removeprefix("W/") == entry.etag.removeprefix("W/"):
        entry.etag, entry.modified = etag or entry.etag, modified or entry.modified


class Visitor:
    """Makes the visits of one source to one host, in one round."""

    def __init__(
        self,
        source: Source,
        round: int,
        host: Host,
        policy: LinkPolicy,
        archive: Archive,
        browser: Browser | None,
    ) -> None:
        self._source, self._round, self._host, self._policy = source, round, host, policy
        self._archive, self._browser = archive, browser
        self._apis = {url.partition("?")[0] for url in source.start if policy.is_api(url)}
        self.companions: dict[str, bytes] = {}

    def is_current(self, entry: Entry) -> bool:
        """Whether the archived page can be used without a request."""
        is_same = entry.stamp is not None and entry.stamp == entry.visited_stamp
        return entry.visited_round == self._round or (is_same and not is_thorough(self._round))

    async def visit(self, entry: Entry) -> Visit:
        visit = Visit(entry)
        try:
            if entry.kind == "page" and entry.depth and not self._source.admits(entry.url):
                raise Skipped("the filters no longer let it through")
            if entry.depth >= BEYOND and has_cursor(entry.url):
                # The list now has other cursors; this one has expired, or would show it twice.
                visit.reply = Reply(entry.url, GONE[1], {}, datetime.now(UTC))
                return visit
            reply = await self._reply(visit)
            if reply.status in _PAST_THE_END and self._policy.pager.is_a_try(entry.url):
                reply.status = GONE[0]
            if not (reply.has_content or reply.is_redirect or reply.status in GONE):
                kind = Unavailable if reply.status in (429, 502, 503, 504) else Failed
                raise kind(f"HTTP {reply.status}{_WAYS_OUT.get(reply.status, '')}")
            visit.reply = reply
        except (Failed, Skipped) as problem:
            visit.problem = problem
        if entry.url in self._source.start:
            with suppress(Failed, Skipped):
                visit.sitemaps = (await self._host.robots(entry.url)).sitemaps
        if visit.reply and visit.reply.has_content:
            # A redirect may have put a session id back, which is nothing to store.
            visit.reply.url = canonical(visit.reply.url) or entry.url
            visit.document = document_of(visit.reply, entry.url, self._source)
            await self._fetch_companions(visit.document)
            with suppress(InputError):
                if (
                    entry.kind == "page"
                    and entry.depth
                    and self._policy.repeats_pages(visit.document)
                ):
                    visit.document = None
                    visit.problem = Skipped("it lists the site's pages; to read it, start there")
        return visit

    async def _reply(self, visit: Visit) -> Reply:
        entry = visit.entry
        if entry.kind == "sitemap":
            return await self._host.get(
                entry.url, lambda r: sitemaps.LIMIT if r.has_content else None
            )
        reply, as_data = None, self._is_api(entry.url)
        if self.is_current(entry):
            kept = self._kept(entry)
        elif validators := self._validators(entry):
            reply = await self._host.get(entry.url, self._admit, validators, as_data=as_data)
            if kept := self._kept(entry) if reply.status == 304 else None:
                _freshen(entry, reply)
        else:
            kept = None
        if kept:
            visit.from_archive = True
            return kept
        if reply is None or reply.status == 304:
            reply = await self._host.get(entry.url, self._admit, as_data=as_data)
        if self._browser and reply.has_content and "html" in reply.media_type:
            return await self._browser.render(reply, self._host, self._source.encoding)
        return reply

    def _is_api(self, url: str) -> bool:
        """Whether to ask for data. An API's next link may lack the `f=json` that the user gave."""
        return self._policy.is_api(url) or url.partition("?")[0] in self._apis

    def _validators(self, entry: Entry) -> dict[str, str]:
        """The headers for a conditional request.

        There are none for a page that was not understood, or whose scripts may now show something
        else.
        """
        if self._browser or not entry.archive or entry.reading is None:
            return {}
        known = {"If-None-Match": entry.etag, "If-Modified-Since": entry.modified}
        return {name: value for name, value in known.items() if value}

    def _kept(self, entry: Entry) -> Reply | None:
        place = offset_of(entry)
        return read_reply(self._archive.folder, place, self._archive.scratch) if place else None

    def _admit(self, reply: Reply) -> Limit | None:
        if not reply.has_content:
            return None
        if reply.url in self._source.start and sitemaps.is_sitemap_url(reply.url):
            return self._policy.limit(reply.url, reply.media_type) or sitemaps.LIMIT
        if limit := self._policy.limit(reply.url, reply.media_type):
            return limit
        raise Skipped(f"it is {reply.media_type[:60]}, not a page")

    async def _fetch_companions(self, document: Document) -> None:
        with suppress(InputError):
            for url in self._policy.companions(document):
                is_new = url not in self.companions and len(self.companions) < _MAX_COMPANIONS
                if is_new and site_of(url) == document.site:
                    self.companions[url] = b""
                    with suppress(Failed, Skipped):
                        reply = await self._host.get(
                            url, lambda r: _COMPANION if r.has_content else None
                        )
                        assert not isinstance(reply.body, Path)
                        self.companions[url] = reply.body
        document.parts = self.companions
