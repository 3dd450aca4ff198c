import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
import zlib
from datetime import UTC, datetime
from pathlib import Path

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from gleanery.documents import Document, Unreadable, count_inputs, read_inputs, unpack
from gleanery.documents.archives.warc import zstd
from gleanery.documents.document import MAX_BYTES

PAGE = b"<p>page"
PAGES = {"shop/1.html": b"<p>one", "shop/2.html": b"<p>two", "zoo/1.html": b"<p>three"}
CLUTTER = {"__MACOSX/shop/._1.html": b"\0\0", "shop/1_files/frame.html": b"<p>advert"}
SAVED = datetime(2021, 3, 4, 5, 6, 8, tzinfo=UTC)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            info = zipfile.ZipInfo(name, SAVED.timetuple()[:6])
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size, info.mtime = len(content), SAVED.timestamp()
            archive.addfile(info, io.BytesIO(content))
    return packed.getvalue()


def archived(*replies, compressed=False):
    """A WARC of (path, status, headers, body) replies."""
    packed = io.BytesIO()
    writer = WARCWriter(packed, gzip=compressed)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "test"}))
    for path, status, headers, body in replies:
        record = writer.create_warc_record(
            f"https://www.shop.example/{path}",
            "revisit" if path == "again" else "response",
            payload=io.BytesIO(body),
            length=len(body),
            warc_headers_dict={"WARC-Date": "2021-03-04T05:06:08Z"},
            http_headers=StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1"),
        )
        writer.write_record(record)
    return packed.getvalue()


def contents(packed, name="in"):
    return {
        found.source: found.reason if isinstance(found, Unreadable) else found.content
        for found in unpack(Document(name, packed))
    }


PACKERS = {
    "zip": zipped,
    "tar": tarred,
    "tar.gz": lambda members: gzip.compress(tarred(members)),
    "tar.bz2": lambda members: bz2.compress(tarred(members)),
    "tar.xz": lambda members: lzma.compress(tarred(members)),
    "zip.gz": lambda members: gzip.compress(zipped(members)),
}


@pytest.mark.parametrize("packing", PACKERS)
def test_members_are_named_and_grouped_like_files_in_a_folder(packing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pages").write_bytes(PACKERS[packing](PAGES | CLUTTER))
    documents = list(read_inputs(["pages"]))
    assert {d.source: d.content for d in documents} == {f"pages/{n}": c for n, c in PAGES.items()}
    assert [d.site for d in documents] == ["pages/shop", "pages/shop", "pages/zoo"]
    assert documents[0].now() == SAVED


def test_a_zip_can_be_counted_and_a_tar_cannot(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(PAGES | CLUTTER))
    assert count_inputs([tmp_path]) == 3
    (tmp_path / "b.tar.gz").write_bytes(b"")
    assert count_inputs([tmp_path]) is None


def test_archives_inside_archives_and_names_that_point_outside():
    inner = {
        "a.html.gz": gzip.compress(PAGE, mtime=0),
        "bad.gz": gzip.compress(PAGE)[:-9],
        "/../b": PAGE,
    }
    assert contents(zipped({"x.tar": tarred(inner)})) == {
        "in/x.tar/a.html.gz": PAGE,
        "in/x.tar/bad.gz": "is cut short or damaged; get a whole copy",
        "in/x.tar/b": PAGE,
    }


def test_names_from_russian_windows():
    name = "страницы магазина.html"
    packed = zipped({"x" * len(name): PAGE}).replace(b"x" * len(name), name.encode("cp866"))
    assert contents(packed) == {f"in/{name}": PAGE}


@pytest.mark.parametrize(
    "names",
    [
        ["doc.kml", "more.kml"],
        ["map.kml", "files/pin.png"],
        ["a/roads.shp", "a/roads.dbf", "readme.html"],
        ["[Content_Types].xml", "word/document.xml"],
        ["mimetype", "content.xml"],
    ],
)
def test_some_zips_are_one_document(names):
    packed = zipped(dict.fromkeys(names, b"x"))
    assert contents(packed) == {"in": packed}


def test_a_page_over_the_limit_is_refused_and_large_data_is_kept_on_disk():
    filler = random.Random(0).randbytes(20_000).hex().encode() * (MAX_BYTES // 40_000 + 1)
    members = {"a.html": b"<p>" + filler, "b.gml": b"<Features>" + filler, "c.html": PAGE}
    refused, data, page = unpack(Document("in", tarred(members)))
    assert refused.source == "in/a.html"
    assert "larger than 32 MB" in refused.reason
    assert (data.kind, data.data.stat().st_size) == ("xml", len(members["b.gml"]))
    assert page.content == PAGE


def test_a_bomb_in_a_zip_is_refused_alone():
    found = contents(zipped({"a.xml": b"<a>" + b" " * (MAX_BYTES + 1), "b.html": PAGE}))
    assert "over 200 times its size" in found["in/a.xml"]
    assert found["in/b.html"] == PAGE


def test_an_endless_stream_is_given_up():
    header = tarfile.TarInfo(".hidden")
    header.size = 1 << 32
    bomb = gzip.compress(header.tobuf()) + gzip.compress(bytes(1 << 24)) * 256
    assert "over 200 times its size" in contents(bomb)["in"]


def test_layers_are_limited():
    packed = PAGE
    for _ in range(8):
        packed = gzip.compress(packed)
    assert "packed more than 6 times" in contents(packed)["in"]


def test_a_warc_gives_its_pages_with_what_the_server_said():
    html = {"Content-Type": "text/html; charset=koi8-r"}
    packed = archived(
        ("robots.txt", "200 OK", {}, b"User-agent: *"),
        ("old", "301 Moved", html, PAGE),
        ("gone", "404 Not Found", html, PAGE),
        ("logo", "200 OK", {"Content-Type": "image/png"}, b"\x89PNG"),
        ("again", "200 OK", html, b""),
        ("7", "200 OK", html, "<p>Да".encode("koi8-r")),
        compressed=True,
    )
    [page] = unpack(Document("a.warc.gz", packed))
    assert page.source == page.url == "https://www.shop.example/7"
    assert (page.site, page.status, page.now()) == ("shop.example", 200, SAVED)
    assert page.tree.text() == "Да"


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({"Content-Encoding": "gzip"}, gzip.compress(PAGE, mtime=0)),
        ({"Content-Encoding": "br"}, brotli.compress(PAGE)),
        ({"Content-Encoding": "deflate"}, zlib.compress(PAGE)),
        ({"Content-Encoding": "zstd"}, zstd.compress(PAGE)),
        ({"Content-Encoding": "zstd"}, PAGE),
        ({"Content-Encoding": "br"}, PAGE),
        ({"Content-Encoding": "deflate"}, PAGE),
        ({"Transfer-Encoding": "chunked"}, b"3\r\n<p>\r\n4\r\npage\r\n0\r\n\r\n"),
        ({"Transfer-Encoding": "chunked"}, PAGE),
    ],
    ids=repr,
)
def test_a_reply_is_read_in_any_coding(headers, body):
    assert [*contents(archived(("7", "200 OK", headers, body))).values()] == [PAGE]


REPLIES = [(name, "200 OK", {}, content * 20) for name, content in PAGES.items()]
LONG_PAGES = {name: content * 20 for name, content in PAGES.items()}
SAMPLES = {
    **{packing: pack(LONG_PAGES) for packing, pack in PACKERS.items()},
    "warc": archived(*REPLIES),
    "warc.gz": archived(*REPLIES, compressed=True),
}


@pytest.mark.parametrize("packing", SAMPLES)
def test_a_cut_is_reported_and_no_part_passes_for_a_page(packing):
    whole = SAMPLES[packing]
    for cut in range(300, len(whole), 7 if len(whole) < 5000 else 61):
        found = list(contents(whole[:cut]).values())
        pages = [page for page in found if isinstance(page, bytes)]
        assert pages == list(LONG_PAGES.values())[: len(pages)]
        is_between_records = b"WARC/" in whole[cut : cut + 9] or whole[cut:].startswith(b"\x1f\x8b")
        assert len(pages) == 3 or len(found) > len(pages) or is_between_records, cut


def test_the_pages_before_a_cut_in_a_warc_are_kept():
    replies = [(str(number), "200 OK", {}, PAGE) for number in range(10)]
    found = contents(archived(*replies, compressed=True)[:-99]).values()
    assert [isinstance(page, bytes) for page in found] == [True] * 9 + [False]


@given(st.sampled_from(list(SAMPLES)), st.data())
def test_damage_never_raises(packing, data):
    packed = bytearray(SAMPLES[packing])
    for _ in range(3):
        packed[data.draw(st.integers(0, len(packed) - 1))] = data.draw(st.integers(0, 255))
    assert contents(bytes(packed))


MHTML = b"""From: <Saved by Blink>
Subject: A bike
Date: Thu, 4 Mar 2021 05:06:08 -0000
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="--part"

----part
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable
Content-Location: https://shop.example/bikes/7

<link rel=3D"stylesheet" href=3D"../site.css"><p>=D0=92=D0=B5=D0=BB=D0=BE=D1=81=
=D0=B8=D0=BF=D0=B5=D0=B4</p>
----part
Content-Type: text/css
Content-Transfer-Encoding: base64
Content-Location: https://shop.example/site.css

cHt9
----part--
""".replace(b"\n", b"\r\n")


def test_mhtml_is_its_main_page():
    [page] = unpack(Document("bike.mhtml", MHTML))
    assert (page.source, page.url) == ("bike.mhtml", "https://shop.example/bikes/7")
    assert (page.tree.text(), page.now()) == ("Велосипед", SAVED)
    assert (page.neighbour("../site.css"), page.neighbour("other.css")) == (b"p{}", None)
    assert "cut short" in contents(MHTML[: MHTML.index(b"=D0=B8")])["in"]
