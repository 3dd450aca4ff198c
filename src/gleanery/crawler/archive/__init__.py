"""The fetched pages, kept in WARC files beside the database."""

from gleanery.crawler.archive.pages import archived, archived_sample, document_of, place_of
from gleanery.crawler.archive.reread import rereadings
from gleanery.crawler.archive.warc import Archive, Place, folder_of, read_reply

__all__ = [
    "Archive",
    "Place",
    "archived",
    "archived_sample",
    "document_of",
    "folder_of",
    "place_of",
    "read_reply",
    "rereadings",
]
