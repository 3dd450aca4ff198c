"""Teaching a crawl's examples before its round."""

import asyncio
from collections.abc import Mapping

from gleanery.crawler.archive import archived, archived_sample, document_of
from gleanery.crawler.fetch import followed
from gleanery.crawler.http import Host
from gleanery.crawler.sources import Source
from gleanery.crawler.state import CrawlState, SourceTask
from gleanery.crawler.urls import canonical, without_credentials
from gleanery.documents import Document, site_of
from gleanery.errors import InputError, UsageError
from gleanery.forums.pseudonyms import KEEPS_NAMES
from gleanery.lifecycle.repository import Repository
from gleanery.store.records import post_types

_PAGES = 24


async def teach_sources(state: CrawlState) -> None:
    """Teach each source its examples, on the archived pages or else on freshly fetched ones."""
    taught = [task for task in state.tasks if task.source.examples]
    sites = {task.source.site for task in taught}
    for row in {row.origin: row for task in taught for row in task.source.examples}.values():
        if row.is_url and site_of(row.source) not in sites:
            shown = without_credentials(row.source)
            state.log.warn(f"{row.origin}: {shown}: is on none of the sites that are crawled")
    for task in taught:
        source = task.source
        if state.plan.alias_store and post_types(source.ontology):
            raise UsageError(KEEPS_NAMES)
        urls = (row.source for row in source.examples if row.is_url)
        own = [url for url in dict.fromkeys(urls) if site_of(url) == source.site]
        hosts: dict[str | None, Host] = {}
        pages = {url: await _page(url, task, state, hosts) for url in own}
        others = sites - {source.site} if task is taught[0] else None
        await state.write(_teach, state, source, task.repository, pages, others)


async def _page(
    written: str, task: SourceTask, state: CrawlState, hosts: dict[str | None, Host]
) -> Document | InputError:
    source = task.source
    url = canonical(source.access.secrets.hide(written)) or written
    if document := await state.write(archived, state.database, url, source):
        return document
    delay = source.delay_for(url)
    try:
        reply = await followed(
            url, lambda to: hosts.setdefault(site_of(to), Host(task.client, delay))
        )
        if source.render and state.browser and "html" in reply.media_type:
            reply = await state.browser.render(reply, hosts[site_of(reply.url)], source.encoding)
        return document_of(reply, url, source)
    except InputError as error:
        return error
    finally:
        await asyncio.sleep(delay)  # the site's lane does not know of this request


def _teach(
    state: CrawlState,
    source: Source,
    repository: Repository,
    pages: Mapping[str, Document | InputError],
    others: set[str] | None,
) -> None:
    """Teach one source, and warn of saved example pages that belong to no crawled site.

    `others` holds the crawl's other sites. It is None for all sources but one, so that each warning
    comes once.
    """
    from gleanery.pipeline.examples import Examples  # it brings in the learner

    def fetch(url: str) -> Document:
        if isinstance(page := pages[url], InputError):
            raise page
        return page

    rows = [row for row in source.examples if not row.is_url or row.source in pages]
    examples = Examples(rows, source.ontology, state.log.warn).open(fetch, source.encoding)
    if source.site in examples.sites:
        sample = archived_sample(state.database, source.site, _PAGES, source=source)
        for notice in examples.teach(repository, source.site, sample):
            state.log.note(f"{notice.wrapper}: {notice.message}")
    for site in examples.sites if others is not None else ():
        for example in () if site in (others or ()) else examples.take(site, ()):
            cause = "is saved from none of the sites that are crawled; give the page's URL"
            state.log.warn(f"{example.origin}: {example.document.source}: {cause}")
