"""The fetched pages, kept in WARC files beside the database."""

from gleanery.crawler.archive.pages import archived, archived_sample, document_of, offset_of
from gleanery.crawler.archive.reread import reread_steps
from gleanery.crawler.archive.warc import Archive, WarcOffset, folder_of, read_reply

__all__ = [
    "Archive",
    "WarcOffset",
    "archived",
    "archived_sample",
    "document_of",
    "folder_of",
    "offset_of",
    "read_reply",
    "reread_steps",
]
