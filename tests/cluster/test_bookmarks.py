import gzip
import pickle
from copy import copy
from dataclasses import astuple, replace

import pytest

from gleanery.documents import Document, unpack
from gleanery.documents.archives.bookmarks import bookmarks_in
from gleanery.errors import InputError
from tests.cluster.archives import by_name, warc, zipped
from tests.pipeline.shop import pages

PAGES = pages(range(7))


def saved(tmp_path, content):
    (tmp_path / "archive").write_bytes(content)
    return Document("archive", tmp_path / "archive", encoding="utf-8")


@pytest.mark.parametrize(
    "content",
    [
        warc(PAGES),
        warc(PAGES, packed=False),
        zipped(by_name(PAGES)),
        zipped({"страница.html.gz": gzip.compress(PAGES[0].data), "bad.gz": b"\x1f\x8b\x08?"}),
    ],
    ids=["warc.gz", "warc", "zip", "zip of gzip"],
)
def test_bookmarks_are_the_documents_of_their_archive(tmp_path, content):
    file = saved(tmp_path, content)
    expected, sent = list(map(astuple, unpack(file))), pickle.dumps(bookmarks_in(file))
    assert b"<html" not in sent
    for again in (copy, replace, lambda page: pickle.loads(pickle.dumps(replace(page)))):
        assert [astuple(again(page)) for page in pickle.loads(sent)] == expected


@pytest.mark.parametrize(
    "content",
    [
        warc(PAGES)[:-40],
        warc(PAGES, packed=False)[:-40],
        warc(PAGES) + b"junk",
        gzip.compress(warc(PAGES, packed=False)),
        gzip.compress(PAGES[0].data),
        zipped({"inner.zip": zipped(by_name(PAGES))}),
        zipped({"doc.kml": b"<kml/>"}),
        zipped({}),
        warc([]),
    ],
    ids=["cut", "cut plain", "junk", "one gzip", "page", "nested", "kmz", "empty", "no records"],
)
def test_other_files_are_left_to_be_read_whole(tmp_path, content):
    assert bookmarks_in(saved(tmp_path, content)) is None


def test_an_archive_that_was_replaced_gives_no_other_page(tmp_path):
    bookmarks = bookmarks_in(saved(tmp_path, warc(PAGES, packed=False)))
    saved(tmp_path, warc(pages(range(7), host="other.example"), packed=False))
    for bookmark in bookmarks:
        with pytest.raises(InputError, match="archive"):
            bookmark.content  # noqa: B018
