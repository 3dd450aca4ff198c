"""Archived pages, as documents."""

from gleanery.crawler.archive.warc import WarcOffset, folder_of, read_reply
from gleanery.crawler.http import Reply
from gleanery.crawler.sources import Source
from gleanery.documents import Document
from gleanery.documents.document import READ_HEADERS
from gleanery.store.crawls import Entry, readings
from gleanery.store.db import Database
from gleanery.store.records import archive_of, archived_sources


def document_of(
    reply: Reply, url: str, source: Source | readings.PageSettings | None = None
) -> Document:
    """The reply as a document for extraction.

    Its source is `url`, which was asked for. After a temporary redirect, the reply's own address
    differs.
    """
    encoding = "utf-8" if reply.rendered else source.encoding if source else None
    return Document(
        url,
        reply.body,
        reply.url,
        reply.headers.get("content-type"),
        encoding,
        reply.at,
        source.content if source else None,
        reply.status,
        headers={name: reply.headers[name] for name in READ_HEADERS if name in reply.headers},
        is_crawled=isinstance(source, Source),
    )


def offset_of(entry: Entry) -> WarcOffset | None:
    return WarcOffset(entry.archive, entry.archive_offset or 0) if entry.archive else None


def archived(database: Database, url: str, source: Source | None = None) -> Document | None:
    """The page from which a stored record's values were read; None if it is not in the archive.

    With no `source`, it has the encoding and the content selector that its crawl was given.
    """
    with database.reading() as connection:
        place = archive_of(connection, url)
        settings = source or readings.settings_for(connection, url)
    reply = place and read_reply(folder_of(database), WarcOffset(*place))
    return document_of(reply, url, settings) if reply else None


def archived_sample(
    database: Database,
    site: str,
    count: int,
    wrapper: str | None = None,
    source: Source | None = None,
) -> list[Document]:
    """Some of the site's archived pages, or of one wrapper's; those that gave records first."""
    with database.reading() as connection:
        urls = archived_sources(connection, site, wrapper=wrapper, limit=count)
    return list(filter(None, (archived(database, url, source) for url in urls)))
