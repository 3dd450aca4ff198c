import os
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.documents import Document, parse
from gleanery.documents.document import MAX_BYTES
from gleanery.documents.embedded.scripts import blocks
from gleanery.errors import InputError

SEVEN = "https://shop.example/bikes/7"
CANONICAL = f'<link rel="canonical" href="{SEVEN}">'


def page(markup, **known):
    return Document("saved/shop/7.html", markup.encode(), **known)


@pytest.mark.parametrize(
    ("markup", "url"),
    [
        (f'<base href="{SEVEN}"><link rel=canonical href="https://other.example/1">', SEVEN),
        (f'<meta property="og:url" content="https://other.example/1">{CANONICAL}', SEVEN),
        (f"<META CONTENT='{SEVEN}?a=1&amp;b&copy=2' PROPERTY='og:url'>", f"{SEVEN}?a=1&b&copy=2"),
        (f"<!-- saved from url=(0028){SEVEN} --><p>", SEVEN),
        (f'<base href="https://cdn.example/">{CANONICAL}', SEVEN),
        ('<base href="https://shop.example/"><link rel=canonical href="bikes/7">', SEVEN),
        ('<base href="https://shop.example/">', "https://shop.example/"),
        (f"<body><p>text</p>{CANONICAL}", SEVEN),
        ('<link rel="canonical" href="/bikes/7">', None),
        ('<link rel="canonical" href="javascript:go()"><base href="file:///c/">', None),
        ('<link rel="canonical" href="http://[:::]/">', None),
        (f"<!-- {CANONICAL} --><script>write('{CANONICAL}')</script>", None),
        (f'<link rel="alternate" title="canonical" href="{SEVEN}">', None),
    ],
)
def test_a_saved_page_tells_its_address(markup, url):
    assert page(markup).url == url
    assert page(markup).site == ("shop.example" if url else "saved/shop")


def test_the_fetched_address_wins_and_links_count_from_the_base():
    fetched = page(f'<base href="../parts/">{CANONICAL}', address="http://a.example/x/y/z")
    assert (fetched.url, fetched.base_url) == (
        "http://a.example/x/y/z",
        "http://a.example/x/parts/",
    )
    assert page(CANONICAL).base_url == SEVEN


@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("HTTPS://user:pw@WWW.Shop.Example:443/a", "shop.example"),
        ("http://shop.example:8080?a=b@c", "shop.example:8080"),
        ("http://[::1]:81/", "[::1]:81"),
        ("https://пример.test/", "xn--e1afmkfd.test"),
    ],
)
def test_site(address, site):
    assert page("<p>", address=address).site == site


@pytest.mark.parametrize(
    ("markup", "language"),
    [
        ("<html lang=RU>", "ru"),
        ('<html dir="rtl" xml:lang="fa_ir">', "fa-IR"),
        ('<html data-lang="de" lang="en-GB">', "en-GB"),
        ('<html lang=""><p lang="fr">', None),
    ],
)
def test_language(markup, language):
    assert page(markup).language == language


@pytest.mark.parametrize(
    ("markup", "year"),
    [
        ("<p>Opened on 2015-01-01", 2022),
        ('<meta property="article:modified_time" content="2019-05-01T10:00+03:00">', 2019),
        ("<meta name=date content=2017-01-01><!-- Cached on 2018-02-03 04:05:06 -->", 2018),
        ('<script type="application/ld+json">{"datePublished": "2016-01-01"}</script>', 2016),
        ('<meta name="date" content="1403-01-15"><meta name="expires" content="2020-01-01">', 2022),
    ],
)
def test_relative_dates_count_from_the_fetch_the_page_or_the_file(markup, year, tmp_path):
    (file := tmp_path / "a.html").write_text(markup)
    os.utime(file, (0, datetime(2022, 6, 1, tzinfo=UTC).timestamp()))
    assert Document("a", file).now().year == year
    assert Document("a", file, fetched_at=datetime(2001, 1, 1, tzinfo=UTC)).now().year == 2001


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"<!DOCTYPE html>\0", "html"),
        (b"<b>fragment</b>", "html"),
        (b"<bike-card><div>x</div></bike-card>", "html"),
        (b"Warning: no such index<br><html>", "html"),
        (b'<?xml version="1.0"?><!-- a --><html xmlns="http://www.w3.org/1999/xhtml">', "html"),
        (b'<?xml version="1.0"?><table><tr/></table>', "xml"),
        (b'<kml xmlns="k"><description><![CDATA[<p>a]]></description>', "xml"),
        (b"<wfs:FeatureCollection>", "xml"),
        (b'\xef\xbb\xbf {"type": "Feature", "note": "<p>"}', "json"),
        (b"[[1, 2]]", "json"),
        (b"[1] A footnote, where a < b.", "text"),
        ("Текст".encode("utf-16"), "text"),
        (b"%PDF-1.7 plain", "binary"),
        (bytes(range(256)), "binary"),
        (bytes(100), "binary"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
    ],
)
def test_kind(content, kind):
    assert Document("a.html", content).kind == kind


def test_a_huge_file_is_recognised_and_streamed_but_never_loaded(tmp_path):
    with (file := tmp_path / "a.gml").open("wb") as sparse:
        sparse.write(b"<Features>".ljust(20_000))
        sparse.truncate(MAX_BYTES + 1)
    document = Document("maps/a.gml", file)
    assert (document.kind, document.url, document.site) == ("xml", None, "maps")
    with document.open() as stream:
        assert stream.read(3) == b"<Fe"
    with pytest.raises(InputError, match="larger than 32 MB"):
        document.markup  # noqa: B018


def test_only_the_tree_parses_the_page():
    document = page(f"<html lang=en>{CANONICAL}<script>state = [1]</script>" + "<div>" * 5000)
    assert (document.site, document.base_url, document.language) == ("shop.example", SEVEN, "en")
    assert blocks(document)
    with pytest.raises(InputError, match="more than 2,000 deep"):
        document.tree  # noqa: B018


@pytest.mark.parametrize(
    "unit",
    [
        "<DIV>",
        "<div/>",
        "<ul><li>",
        "<li><dd>",
        "<table><td>",
        "<span></x>",
        "<span><p></p>",
        "<rt>",
        '<div title="></div>">',
        "<div><b>x</b></span>",
    ],
)
def test_bottomless_nesting_is_refused(unit):
    with pytest.raises(InputError, match="nests"):
        parse(unit.encode() * 25_000)


def test_a_tag_may_be_long_but_not_have_endless_attributes():
    words = b" ".join(b"w%d" % number for number in range(20_000))
    assert parse(b'<img alt="%s"><script>a<b %s</script>' % (words, words)).css_first("img")
    with pytest.raises(InputError, match="more than 10,000 attributes"):
        parse(b"<p>text<a %s>" % words)


def test_formatting_that_would_be_reopened_in_every_paragraph_is_refused():
    unclosed = b"".join(b"<b id=%d>" % number for number in range(1500))
    with pytest.raises(InputError, match="nests"):
        parse(b"<p>" + unclosed + b"<p>x" * 5000)


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("<table>", "<tr><td><font size=2>a<td><span>b"),
        ("<ul>", "<li><div><a href=x>a<br><img src=y>"),
        ("", "<div><span><p>a<p>b</div>"),
        ("<select>", "<optgroup><option>a"),
        ("<svg>", "<path d='M0 0'/>"),
        ("", "<p><!-- <div> --><script>'<div>'</script>"),
    ],
)
def test_a_long_sloppy_page_is_parsed(start, unit):
    assert len(parse((start + unit * 4000).encode()).css("*")) > 4000


def test_only_neighbours_in_the_pages_own_folder_are_read(tmp_path):
    (tmp_path / "site/a_files").mkdir(parents=True)
    (tmp_path / "site/a_files/my theme.css").write_text("p{}")
    (tmp_path / "private.css").write_text("private")
    (tmp_path / "site/link.css").symlink_to(tmp_path / "private.css")
    document = Document("a", tmp_path / "site/a.html")
    assert document.neighbour("./a_files/my%20theme.css?v=2") == b"p{}"
    for link in ("../private.css", f"{tmp_path}/private.css", "link.css", "//x/a", "%00", ""):
        assert document.neighbour(link) is None


PIECES = ["<base href=", "<link rel=canonical href=", "<script>", "</script>", "<!--", "-->", "<"]
PIECES += ['"', "'", ">", "http://", "[", "é", ":", "/", "<style>", "<body>", "a.b", "\n", "&#0;"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_markup_has_a_site_and_a_time(markup):
    document = page("<html>" + markup)
    assert document.site
    assert document.now().tzinfo
    assert document.base_url is None or document.base_url.startswith("http")


def test_a_frame_closed_the_xml_way_does_not_swallow_the_page():
    page = Document("p.html", b'<html><body><iframe src="ad"/><h1>Fjord</h1></body></html>')
    assert page.tree.css_first("h1").text() == "Fjord"


@pytest.mark.parametrize(
    ("opening", "known"),
    [('<?xml version="1.0"?>\n', {}), ("", {"content_type": "application/xhtml+xml"})],
)
def test_a_self_closed_script_does_not_swallow_an_xhtml_page(opening, known):
    markup = f'{opening}<html><head><title/><script src="/a.js" /></head><h1>Fjord</h1></html>'
    assert page(markup, **known).tree.css_first("h1").text() == "Fjord"
