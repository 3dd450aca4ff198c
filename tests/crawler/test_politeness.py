import threading
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from gleanery.crawler import crawl
from gleanery.crawler.http.robots import Robots, directives_in
from tests.crawler.sites import bike, in_turn, links, log, moved, prices, run, run_file, shop, until

pytestmark = pytest.mark.usefixtures("_on_both_databases")


def gaps(requests):
    return [later.at - earlier.at for earlier, later in pairwise(requests)]


@pytest.mark.parametrize(
    ("rules", "path", "allowed"),
    [
        ("\ufeffUser-agent: *\nDisallow: /a", "/a", False),
        ("User-agent: *\rDisallow: /a", "/ab", False),
        ("User-agent: *\nDisallow: /a", "/A", True),
        ("User-agent: *\nDisallow: /*?sort=", "/list?sort=up", False),
        ("User-agent: *\nDisallow: /*.php$", "/a.php?x", True),
        ("User-agent: *\nDisallow: /a\nAllow: /a/b", "/a/b", True),
        ("User-agent: *\nDisallow: /a\nAllow: /a", "/a", True),
        ("User-agent: *\nDisallow: /\nAllow: /index.html", "/", False),
        ("User-agent: *\nDisallow: /\nAllow: /index.html", "/index.html", True),
        ("User-agent: *\nDisallow: /я", "/%D1%8F", False),
        ("User-agent: *\nDisallow: /%62az", "/baz", False),
        ("User-agent: *\nDisallow: /\n\nUser-agent: GLEANERY\nDisallow:", "/a", True),
        ("User-agent: gleanery/2.0\nDisallow: /", "/a", False),
        ("User-agent: glean\nDisallow: /", "/a", True),
        ("User-agent: gleanery-news\nDisallow: /", "/a", True),
        ("User-agent: gleanery\nAllow: /x\nUser-agent: gleanery\nDisallow: /a", "/a", False),
        ("Disallow: /", "/a", True),
    ],
)
def test_robots_rules_follow_the_rfc(rules, path, allowed):
    assert Robots(rules.encode()).allows(f"http://shop.example{path}") is allowed


@pytest.mark.parametrize(
    ("reply", "asked"),
    [
        ("\ufeffUser-agent: *\nDisallow: /*b$", ["/", "/a"]),
        (moved("/rules"), ["/rules", "/", "/b"]),
        (moved("/robots.txt"), ["/", "/a", "/b"]),
        ((404, {}, ""), ["/", "/a", "/b"]),
        ((403, {}, ""), ["/", "/a", "/b"]),
        ((500, {}, ""), []),
        ((429, {}, ""), []),
        ("User-agent: *\n" + "# filler\n" * 55_000 + "Disallow: /a\n" + "#" * 2**20, ["/", "/b"]),
    ],
    ids=["rules", "redirect", "loop", "404", "403", "500", "429", "huge"],
)
def test_what_the_reply_for_robots_txt_means(serve, reply, asked):
    site = serve({"/": links("/a", "/b"), "/robots.txt": reply})
    site.pages["/rules"] = "User-agent: *\nDisallow: /a"
    run(site)
    assert sorted(site.asked) == sorted(asked)
    assert all(request.headers["User-Agent"].startswith("gleanery") for request in site.requests)


@pytest.mark.parametrize("status", [301, 302])
def test_robots_txt_holds_on_every_hop(serve, status):
    site = serve({"/": links("/a"), "/a": moved("/b", status), "/b": moved("/private", status)})
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private"
    run(site)
    assert site.asked == ["/", "/a", "/b"]


def test_robots_txt_goes_through_the_sources_proxy(serve):
    site = serve()
    proxy = serve({f"{site.url}/": links("/a", "/b")})
    proxy.pages[f"{site.url}/robots.txt"] = "User-agent: *\nDisallow: /a"
    run_file(
        f"sources: [{{start: '{site.url}', proxy: 'http://me:s3cret@127.0.0.1:{proxy.port}'}}]"
    )
    paths = [request.path.removeprefix(site.url) for request in proxy.requests]
    assert (paths, site.requests) == (["/robots.txt", "/", "/sitemap.xml", "/b"], [])
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic bWU6czNjcmV0"


@pytest.mark.parametrize(("rules", "delay"), [("", 0.1), ("Crawl-delay: 0.1", 0.01)])
def test_the_longer_of_the_two_delays_is_kept(serve, rules, delay):
    site = serve({"/": links("/a", "/b"), "/a": moved("/c")})
    site.pages["/robots.txt"] = f"User-agent: *\n{rules}"
    run(site, delay=delay)
    assert len(site.requests) == 6
    assert min(gaps(site.requests)) >= 0.1


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, True)])
def test_the_whole_host_waits_for_retry_after(serve, status, as_date):
    def busy(_):
        site.pages["/bike/0"] = bike(0)
        return (
            status,
            {"Retry-After": formatdate(time.time() + 2, usegmt=True) if as_date else 1},
            "",
        )

    site = serve({**shop(3), "/bike/0": busy})
    run(site, delay=0.001)
    refusal = [request.path for request in site.requests].index("/bike/0")
    assert gaps(site.requests)[refusal] >= 1
    assert len(prices()) == 3


def test_a_long_retry_after_ends_the_run_and_binds_the_next(serve, caplog):
    site = serve({"/": (429, {"Retry-After": 7200}, "")})
    assert not run(site).finished
    assert "asks us to wait until" in caplog.text
    site.forget()
    assert not run(site).finished
    assert site.requests == []


def test_a_crawl_delay_too_long_to_wait_for_still_allows_a_page_each_time(serve, caplog):
    site = serve({**shop(), "/robots.txt": "User-agent: *\nCrawl-delay: 3600"})
    assert not run(site).finished
    run(site)
    assert [request.path for request in site.requests] == ["/robots.txt", "/"]
    assert "asks us to wait until" in caplog.text


def test_a_start_that_forbids_following_its_links_is_reported(serve, caplog):
    run(serve({"/": links("/a", head='<meta name="robots" content="nofollow">')}))
    assert "it asks robots not to follow its links" in caplog.text


def test_headers_that_are_sent_twice_still_count(serve):
    twice = {"content-type": "text/html", "Retry-After": "0.3", "retry-after": "0.3"}
    site = serve({"/": in_turn((429, twice, ""), (200, twice, bike(0)))})
    assert run(site, depth=0).records == 1
    assert gaps(site.requests)[-1] >= 0.3


def test_a_passing_fault_is_tried_again(serve):
    site = serve(shop(3))
    site.pages["/bike/1"] = in_turn((500, {}, ""), (502, {}, ""), bike(1))
    run(site)
    assert len(prices()) == 3


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("NoIndex, nofollow", {"noindex", "nofollow"}),
        ("none", {"none", "noindex", "nofollow"}),
        ("otherbot: noindex, nofollow\nnoarchive", {"noarchive"}),
        ("gleanery: nofollow", {"nofollow"}),
        ("max-image-preview: none, nofollow", {"nofollow"}),
    ],
)
def test_robots_directives_may_name_their_robot(header, words):
    assert directives_in(header) == words


def test_robots_tags_and_headers_are_obeyed(serve):
    site = serve(shop())
    site.pages |= {
        "/bike/0": bike(
            0, head='<meta name="ROBOTS" content="noindex">', extra='<a href="/yes">y</a>'
        ),
        "/bike/1": (200, {"X-Robots-Tag": "none"}, bike(1, extra='<a href="/no1">n</a>')),
        "/bike/2": bike(
            2, head="<meta name=gleanery content=nofollow>", extra="<a href=/no2>n</a>"
        ),
        "/bike/3": bike(3, extra='<a rel="nofollow" href="/no3">n</a>'),
    }
    run(site)
    assert set(site.asked) - site.pages.keys() == {"/yes"}
    assert [name for name, _ in prices()] == ["Delta 2", "Fjord 4", "Mistral 3", "Tundra 5"]
    assert "asks robots not to index" in log()


def test_a_slow_host_holds_up_no_other(serve):
    quick, released = serve(shop(30)), threading.Event()

    def stuck(_):
        until(lambda: len(prices()) == 30)
        released.set()
        return links()

    crawl("bikes.yaml", serve({"/": stuck}).url, quick.url)
    assert released.is_set()
