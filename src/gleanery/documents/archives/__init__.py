"""Archives and compressed files: the documents inside a zip, tar, WARC, MHTML, gzip, bz2 or xz."""

from gleanery.documents.archives.bookmarks import Bookmark, bookmarks_in, may_have_bookmarks
from gleanery.documents.archives.reader import unpack, unpack_stream
from gleanery.documents.archives.streams import MAX_RATIO
from gleanery.documents.archives.zip import count_members

__all__ = [
    "MAX_RATIO",
    "Bookmark",
    "bookmarks_in",
    "count_members",
    "may_have_bookmarks",
    "unpack",
    "unpack_stream",
]
