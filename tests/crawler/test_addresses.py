import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import InputError
from gleanery.crawler import fetching
from gleanery.crawler.frontier.patterns import pattern_of
from gleanery.crawler.links.anchors import page_links
from gleanery.crawler.links.sitemaps import sitemap_links
from gleanery.crawler.urls.spelling import canonical, resolve
from gleanery.documents import Document
from tests.crawler.sites import bike, moved

BASE = "https://shop.example/a/b?x=1"


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("c", "https://shop.example/a/c"),
        ("?y=2", "https://shop.example/a/b?y=2"),
        (" /../c/./d/..\n", "https://shop.example/c/"),
        ("\\c\\d", "https://shop.example/c/d"),
        ("//OTHER.example.:443", "https://other.example/"),
        ("HTTP://me:pw@shop.example:80/%7ea%2fb#c", "http://shop.example/~a%2Fb"),
        ("/я b%d1%8f%", "https://shop.example/%D1%8F%20b%D1%8F%25"),
        ("//пример.рф/", "https://xn--e1afmkfd.xn--p1ai/"),
        ("/?s=lamp&sid=12&b&a=&utm_term=x", "https://shop.example/?s=lamp&sid=12&b&a="),
        ("/?_hsenc=p2&gad_source=1&session-id=7&session=3", "https://shop.example/?session=3"),
        ("javascript:go()", None),
        ("mailto:a@shop.example", None),
        ("http://[broken/", None),
        ("http://shop.example:99999/", None),
    ],
)
def test_a_link_has_one_spelling(link, url):
    assert resolve(BASE, link) == url


@given(st.text("/.%2eE?&#=;:@[]\\ я\udcd1sid", max_size=25) | st.text(max_size=25))
def test_any_link_resolves_to_a_fixed_point_or_to_nothing(link):
    url = resolve(BASE, link)
    assert url is None or (url.isascii() and " " not in url and canonical(url) == url)


@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/", "/"),
        ("/shop/bikes/road/fjord-gravel.html?size=m", "/shop/bikes/*/*.html?size"),
        ("/events/2031/07/", "/events/N/N"),
        ("/index.php?t=4&f=2&start=20", "/index.php?f&start&*"),
    ],
)
def test_the_pattern_of_a_url(path, pattern):
    assert pattern_of(f"https://shop.example{path}") == pattern


def test_links_are_those_that_a_browser_would_see():
    html = """<html><head><base href="/x/"><meta http-equiv=Refresh content="0; URL='fresh'"></head>
    <!-- <a href="comment"> --><script>'<a href="script">'</script><A title="a>b" HREF=bare>
    <a data-href="no" href='q?a=1&amp;b=2&copy=3'><area href="map"><iframe src="frame"></iframe>
    <a href="вело"><a name="top"><a href="#top">"""
    document = Document(BASE, html.encode("cp1251"), BASE, "text/html; charset=windows-1251")
    found = [a.url.removeprefix("https://shop.example/x/") for a in page_links(document).anchors]
    assert found == [
        "fresh",
        "bare",
        "q?a=1&b=2&copy=3",
        "map",
        "frame",
        "%D0%B2%D0%B5%D0%BB%D0%BE",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "<urlset><url><loc><![CDATA[URL]]></loc><image:loc>URL.jpg</image:loc></url></urlset>",
        "Warning: oops\n<s:urlset xmlns:s='x'><!-- <s:loc>URL2</s:loc> --><s:loc>URL</s:loc>",
        "<rss><item><link>URL</link></item></rss>",
        "<feed xmlns='x'><entry><link rel='alternate' href='URL'/></entry></feed>",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_forms_of_a_sitemap(content, encoding):
    document = Document("map", content.replace("URL", BASE).encode(encoding))
    assert [link.url for link in sitemap_links(document)] == [BASE]


def test_single_pages_are_fetched_politely_even_inside_an_event_loop(serve):
    site = serve({"/old": moved("/new", 301), "/new": bike(1), "/big": "x" * (5 << 20)})
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private"

    async def notebook():
        with fetching() as fetch:
            document = fetch(f"http://me:pw@127.0.0.1:{site.port}/old")
            assert (document.url, document.content) == (f"{site.url}/new", bike(1).encode())
            assert site.requests[-1].headers["Authorization"] == "Basic bWU6cHc="
            assert fetch(f"{site.url}/big").data.stat().st_size == 5 << 20
            for path, reason in (("/private", "robots.txt forbids"), ("/none", "HTTP 404")):
                with pytest.raises(InputError, match=reason):
                    fetch(site.url + path)

    asyncio.run(notebook())
