"""What the web's standards allow, and real servers do."""

from pathlib import Path
from urllib.parse import quote

import pytest

from gleanery.crawler.http.robots import Robots
from gleanery.crawler.urls.spelling import canonical
from gleanery.documents import site_of
from tests.crawler.sites import bike, cards, links, page, prices, run, run_file

XML = {"Content-Type": "application/xml"}


@pytest.mark.parametrize(
    ("written", "host"),
    [
        ("Straße.de", "xn--strae-oqa.de"),
        ("βόλος.com", "xn--nxasmm1c.com"),
        ("نامه\u200cای.com", "xn--mgba3gch31f060k.com"),
        ("ПРИМЕР。рф", "xn--e1afmkfd.xn--p1ai"),
    ],
)
def test_host_names_follow_idna_2008(written, host):
    assert canonical(f"http://{written}/") == f"http://{host}/"
    assert site_of(f"http://{written.replace('。', '.')}/") == host


def test_robots_rules_are_compared_octet_by_octet():
    cart, catalogue = (quote(word, encoding="cp1251") for word in ("корзина", "каталог"))
    for rule in (cart.lower().encode(), "корзина".encode("cp1251")):
        robots = Robots(b"User-agent: *\nDisallow: /%s\nDisallow: /%s" % (rule, "ёж".encode()))
        allowed = [robots.allows(f"http://a.example/{p}") for p in (cart, catalogue, quote("ёж"))]
        assert allowed == [False, True, False]


def test_a_wildcard_before_a_parameter_is_obeyed():
    assert not Robots(b"User-agent: *\nDisallow: /*&sort=").allows("http://a.example/l?a=1&sort=b")


def test_a_refresh_header_redirects_at_once_or_links(serve):
    site = serve({"/": (200, {"Refresh": "0; url=/bike/0"}, ""), "/bike/1": bike(1)})
    site.pages["/bike/0"] = 200, {"Refresh": "30;URL='/bike/1'"}, bike(0)
    run(site, depth=0)
    assert site.asked == ["/", "/bike/0"]
    run(site)
    assert prices() == [("Fjord 0", 500), ("Tundra 1", 507)]


def test_a_page_with_many_headers_and_a_next_link_among_them(serve):
    hints = [f"</{n}.js>; rel=modulepreload" for n in range(130)]
    site = serve({"/": (200, {"Link": [*hints, "</rest>; rel=next"]}, page(cards(range(5))))})
    site.pages["/rest"] = page(cards(range(5, 10)))
    run(site)
    assert len(prices()) == 10


def test_a_links_query_is_in_its_pages_encoding(serve):
    body = links("/чай?сорт=Чай").encode("cp1251")
    site = serve({"/": (200, {"Content-Type": "text/html; charset=windows-1251"}, body)})
    run(site)
    assert site.asked == ["/", "/%D1%87%D0%B0%D0%B9?%F1%EE%F0%F2=%D7%E0%E9"]


def test_a_cookie_that_wget_saved_with_its_port_is_sent(serve):
    site = serve({"/": bike(0)})
    Path("cookies.txt").write_text(f"127.0.0.1:{site.port}\tFALSE\t/\tFALSE\t0\tsid\tabc\n")
    run_file(f"sources: [{{start: '{site.url}/', cookies: cookies.txt}}]")
    assert site.requests[-1].headers["Cookie"] == "sid=abc"


def test_a_sitemap_that_fails_or_is_too_long_is_reported(serve, caplog, monkeypatch):
    monkeypatch.setattr("gleanery.crawler.links.sitemaps.MAX_ADDRESSES", 2)
    index = "<sitemapindex><loc>/bad.xml</loc><loc>/long.xml</loc></sitemapindex>"
    long = "<urlset><loc>/bike/0</loc><loc>/bike/1</loc><loc>/bike/2</loc></urlset>"
    site = serve({"/": links(), "/sitemap.xml": (200, XML, index), "/long.xml": (200, XML, long)})
    site.pages |= {"/bad.xml": (500, {}, ""), "*": bike(0)}
    run(site)
    assert "bad.xml: HTTP 500" in caplog.text
    assert "long.xml: the sitemap has over 2 addresses" in caplog.text
    assert {"/bike/0", "/bike/1"} <= set(site.asked)
