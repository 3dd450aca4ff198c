"""Which pages a crawl comes to."""

import gzip
import itertools
import random
import time
import zlib

import pytest

from gleanery.crawler.http.bodies import Limit
from gleanery.crawler.links import sitemaps
from gleanery.crawler.links.anchors import Link, page_links
from gleanery.crawler.links.policy import LinkPolicy
from tests.crawler.sites import bike, cards, links, log, moved, page, prices, run, run_file, shop

pytestmark = pytest.mark.usefixtures("_on_both_databases")


@pytest.mark.parametrize(("depth", "asked"), [(0, ["/"]), (2, ["/", "/a", "/b"])])
def test_depth_counts_links_from_the_start(serve, depth, asked):
    site = serve({"/": links("/a"), "/a": links("/b"), "/b": links("/c"), "/c": links()})
    run(site, depth=depth)
    assert site.asked == asked


@pytest.mark.parametrize("depth", [1, 2])
def test_a_crawl_knows_whether_its_depth_left_links_out(serve, depth):
    site = serve({"/": links("/a"), "/a": links("/b"), "/b": links("/a", "/photo.jpg")})
    assert run(site, depth=depth).is_cut_short == (depth == 1)


def test_a_shorter_way_that_is_found_later_still_counts(serve):
    """The bikes go first and reach /x in three links; the slow way round takes two."""
    site = serve({"/": links("/bike/0", *(f"/note/{n}" for n in range(60))), "*": links()})
    site.pages |= {"/bike/0": bike(0, extra="<a href=/bike/1>b</a>"), "/note/59": links("/bike/2")}
    site.pages |= {f"/bike/{n}": bike(n, extra=f"<a href=/bike/{n + 1}>b</a>") for n in (1, 2, 3)}
    run(site)
    assert len(prices()) == 4
    assert site.asked.count("/bike/2") == 1


@pytest.mark.parametrize(
    ("address", "anchor"),
    [
        ("/list?page={}", '<a href="{}">more</a>'),
        ("/list/page/{}/", '<a href="{}">more</a>'),
        ("/after-{}", '<a rel="next" href="{}">more</a>'),
        ("/after-{}", '<a href="{}"><span>Следующая &raquo;</span></a>'),
    ],
)
def test_next_pages_use_up_no_depth(serve, address, anchor):
    paths = ["/list", *map(address.format, range(2, 7))]
    site = serve({a: page(anchor.format(b)) for a, b in itertools.pairwise([*paths, paths[-1]])})
    run(site, "/list", depth=1)
    assert sorted(site.asked) == sorted(["/", *paths])  # the last names itself as the next


def test_filters_by_pattern_word_and_length(serve):
    wanted = ["/bikes/cartwheel", "/%D0%B2%D0%B5%D0%BB%D0%BE/1"]
    others = ["/shoes/1", "/bikes/?sort=up", "/bikes/my_Cart", "/bikes/" + "x" * 80]
    site = serve({"/": links(*wanted, *others)})
    run_file(
        f"sources:\n- start: {site.url}\n  include: [/bikes/, /вело/]\n  exclude: sort=\n"
        "  exclude_words: [cart]\n  max_url_length: 80"
    )
    assert set(site.asked) == {"/", *wanted}


def test_session_ids_and_tracking_cost_no_second_fetch(serve):
    variants = ["&utm_source=x", "&PHPSESSID=k3", f"&sid={'a1' * 16}", "#top"]
    site = serve(
        {"/": links("/p;jsessionid=A1?id=1", *(f"/p?id=1{v}" for v in variants), "/p?id=2")}
    )
    run(site)
    assert sorted(site.asked) == ["/", "/p?id=1", "/p?id=2"]


def test_a_server_that_insists_on_its_session_gets_it(serve):
    def gate(request):
        return bike(1) if request.headers["Cookie"] == "seen=1" else moved("/?PHPSESSID=1")

    site = serve({"/": gate, "/?PHPSESSID=1": moved("/", **{"Set-Cookie": "seen=1"})})
    assert run(site).records == 1


@pytest.mark.parametrize("statuses", [(302, 302), (301, 301), (301, 302), (302, 301), (308,) * 3])
def test_a_cookie_check_that_comes_back_to_the_start_is_passed(serve, statuses):
    site = serve(shop(4))
    home, way = site.pages["/"], ["/", *(f"/check/{n}" for n in range(1, len(statuses))), "/"]
    hops = {path: moved(way[n + 1], statuses[n]) for n, path in enumerate(way[:-1])}
    site.pages |= hops | {way[-2]: moved("/", statuses[-1], **{"Set-Cookie": "seen=1; Path=/"})}
    site.pages["/"] = lambda request: home if request.headers["Cookie"] else hops["/"]
    for _ in range(2):
        assert run(site).records == 4


def test_permanent_redirects_in_a_circle_come_to_an_end(serve):
    site = serve({"/": moved("/a", 301), "/a": moved("/", 301)})
    assert run(site).finished
    assert site.asked == ["/", "/a", "/"]


def test_a_session_id_of_an_unknown_name_is_learned(serve):
    tickets = itertools.count(10**9)

    def reply(request):
        ticket = f"{next(tickets):x}"
        others = "".join(f'<a href="/bike/{n}?ticket={ticket}">see</a>' for n in range(20))
        number = request.path.partition("?")[0].rpartition("/")[2]
        return bike(int(number), extra=others) if number else page(others)

    site = serve({"*": reply})
    assert run(site, max_pages=200).finished
    assert len(site.asked) < 100
    assert len(prices()) == 20


def test_the_id_of_a_variant_is_no_session_id_though_most_variants_are_alike(serve):
    variants = {
        f"/bike/{n}?variant=v{n:04}x{v:04}": bike(n, price=99 if (n, v) == (29, 1) else None)
        for v in range(2)
        for n in range(30)
    }
    site = serve({"/": links(*variants), **variants})
    run(site)
    assert set(site.asked) == {"/", *variants}


@pytest.mark.parametrize("status", [301, 302])
def test_redirects(serve, status):
    elsewhere = serve({"*": links()})
    site = serve({"/": links("/away", "/raw", "/escaped", "/loop", f"{elsewhere.url}/direct")})
    site.pages |= {
        "/away": moved(f"{elsewhere.url}/", status),
        "/raw": moved("/вело".encode().decode("latin-1"), status),
        "/escaped": moved("/a%20b", status),
        "/loop": moved("/loop", status),
    }
    assert run(site).finished
    assert {"/%D0%B2%D0%B5%D0%BB%D0%BE", "/a%20b"} < set(site.asked)
    assert elsewhere.requests == []
    assert "redirects off the site" in log()
    assert "redirects more than 10 times" in log()


def test_logout_links_and_files_are_never_asked_for(serve):
    body = '<a href="/logout">x</a><a href="/u?action=log_out">x</a><a href="/bye"><b>Выйти</b></a>'
    body += '<a href="/customer-logout/">x</a><a href="/abmelden">x</a>'
    body += '<a href="/leave" title="Sign out"><img src="door.png"></a>'
    site = serve({"/": page(f'{body}<a href="/a.JPG">x</a><a href="/blog-outing">x</a>')})
    site.pages["/blog-outing"] = moved("/account/signout")
    run(site)
    assert site.asked == ["/", "/blog-outing"]


def test_a_canonical_link_merges_pages_only_when_they_agree(serve):
    home = '<link rel="canonical" href="/">'
    site = serve({f"/bike/{n}": bike(n, head=home) for n in range(5)})
    site.pages["/bike/1?from=sale"] = bike(1, head=home, extra="<!-- sale -->")
    site.pages["/"] = links(*site.pages)
    assert run(site).pages["repeated"] == 1
    assert len(prices()) == 5
    assert f"the same page as {site.url}/bike/1\n" in log()


def test_an_unknown_parameter_makes_no_second_record_but_a_number_may(serve):
    addresses = [f"/bike/{n}{query}" for n in range(4) for query in ("", "?via=ab", "?via=cd")]
    site = serve({a: bike(int(a[6]), extra=f"<!--{a}-->") for a in [*addresses, "/bike/0?id=7"]})
    site.pages["/"] = links(*site.pages)
    assert run(site).pages == {"read": 5, "repeated": 8, "rejected": 1}


def test_filters_that_show_the_same_entries_anew_are_dropped(serve, caplog):
    def filtered(request):
        chance = random.Random(request.path)
        shown = cards(chance.sample(range(20), 10))
        return page(f'{shown}<a href="/all?f={chance.random()}">Next</a>')

    site = serve({"*": filtered})
    for _ in range(2):
        site.forget()
        assert run(site, max_pages=400).finished
    assert "/all?f: dropped" in caplog.text
    assert 200 not in site.statuses  # the second round went no further than the first
    assert len(prices()) == 20


def test_an_endless_calendar_is_dropped_and_reported(serve, caplog):
    def calendar(request):
        day = int(request.path.rpartition("=")[2])
        return page(f'<a href="/bike/1">offer</a><a rel="next" href="?day={day + 1}">on</a>')

    site = serve({**shop(), "*": calendar})
    site.pages["/"] = links(*shop(), "/events?day=1")
    assert run(site).finished
    assert 100 <= sum("day" in path for path in site.asked) <= 130
    assert "/events?day: dropped" in caplog.text
    assert len(prices()) == 6


def test_pages_that_lead_to_records_are_no_trap(serve):
    site = serve({f"/maker/{n}": links(f"/bike/{n}") for n in range(140)})
    site.pages["/"] = links(*site.pages)
    site.pages |= {f"/bike/{n}": bike(n) for n in range(140)}
    run(site)
    assert len(prices()) == 140


def test_patterns_that_yield_records_go_first(serve):
    site = serve({**shop(30), "*": links()})
    site.pages["/"] = links(*(f"/note/{n}" for n in range(90)), *shop(30))
    run(site, max_pages=85)
    assert len(prices()) == 30


def urlset(site, *paths, root="urlset", item="url"):
    items = "".join(f"<{item}><loc>\n{site.url}{path}</loc></{item}>" for path in paths)
    xmlns = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0"?><{root} xmlns="{xmlns}">{items}</{root}>'.encode()


def test_sitemaps_are_read_through_an_index_and_gzip(serve):
    site, packed = serve({**shop(), "/": links()}), {"Content-Type": "application/gzip"}
    names = ["/plain.xml", "/once.xml.gz", "/twice.xml.gz", "/list.txt", "/index.xml"]
    twice = gzip.compress(gzip.compress(urlset(site, "/bike/3")))
    site.pages |= {
        "/robots.txt": f"Sitemap: {site.url}/index.xml",
        "/index.xml": urlset(site, *names, root="sitemapindex", item="sitemap"),
        "/plain.xml": urlset(site, "/bike/0", "/bike/1", "/q?a=1&amp;b=2"),
        "/once.xml.gz": (200, packed, gzip.compress(urlset(site, "/bike/2"))),
        "/twice.xml.gz": (200, packed, twice),
        "/list.txt": f"{site.url}/bike/4\r\n{site.url}/bike/5\r\n",
    }
    run(site, depth=1)
    assert len(prices()) == 6
    assert "/q?a=1&b=2" in site.asked


def test_indexes_without_end_are_left(serve):
    def index(request):
        return urlset(site, f"{request.path}x", root="sitemapindex", item="sitemap")

    site = serve({**shop(2), "/sitemap.xml": index, "*": index})
    assert run(site).records == 2
    assert sum("sitemap" in path for path in site.asked) == 4


def test_a_sitemap_past_the_limit_is_reported(serve, monkeypatch, caplog):
    monkeypatch.setattr(sitemaps, "LIMIT", Limit(1 << 20))
    site = serve({**shop(2), "/sitemap.xml": gzip.compress(b" " * (2 << 20))})
    assert run(site).records == 2
    assert "unpacks to over 1 MB" in caplog.text


@pytest.mark.parametrize("start", ["/bike", "/bike/", "/bike/all.html?sort=new"])
def test_sitemaps_add_only_what_lies_under_the_start(serve, start):
    site = serve({**shop(2), start: links()})
    site.pages["/sitemap.xml"] = urlset(site, "/bike/0", "/biker", "/other")
    site.pages["/bike/sitemap.xml"] = "<urlset><url><loc>/bike/1</loc></url></urlset>"
    run(site, start, depth=1)
    assert set(site.asked) == {"/", start, "/bike/0", "/bike/1"}


@pytest.mark.parametrize("start", ["/maps/bikes", "/maps/all.xml", "/a.xml.gz", "/sitemap.txt"])
def test_a_sitemap_can_be_the_start_and_is_then_the_only_one(serve, start):
    site = serve(shop(3))
    listed = urlset(site, "/bike/0", "/bike/1")
    members = gzip.compress(listed[:60]) + gzip.compress(listed[60:])
    site.pages |= {
        "/sitemap.xml": urlset(site, "/bike/2"),
        "/maps/bikes": listed,
        "/maps/all.xml": urlset(site, "/maps/bikes", root="sitemapindex", item="sitemap"),
        "/a.xml.gz": (200, {"Content-Type": "application/gzip"}, members),
        "/sitemap.txt": f"{site.url}/bike/0\n{site.url}/bike/1\n",
    }
    assert run(site, start, depth=1).records == 2


def endless():
    return itertools.repeat(b"<p>more</p>" * 50_000)


def dripping():
    while True:
        time.sleep(0.05)
        yield b"<"


def bomb():
    packer = zlib.compressobj(1, wbits=31)
    while True:
        yield packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize(
    ("headers", "body", "reason"),
    [
        ({}, endless, "larger than 32 MB"),
        ({}, dripping, "too slowly"),
        ({"Content-Encoding": "gzip"}, bomb, "larger than 32 MB"),
        ({"Content-Type": "video/mp4"}, endless, "video/mp4, not a page"),
    ],
)
def test_a_reply_without_end_is_cut_off(serve, monkeypatch, tmp_path, headers, body, reason):
    monkeypatch.setattr("gleanery.crawler.http.bodies.PATIENCE", 1 if body is dripping else 30)
    site = serve({**shop(4), "/bike/0": lambda _: (200, headers, body())})
    assert run(site).records == 3
    assert reason in log()
    assert [file.suffix for file in (tmp_path / "gleanery.archive").iterdir()] == [".gz"]


class Boards(LinkPolicy):
    """Takes a link's text for the state of its thread, and wants the style sheets."""

    seen = None

    def links(self, document):
        Boards.seen = document.neighbour("/theme.css")
        for url, label, is_next in page_links(document).anchors:
            yield Link(url, 0) if is_next else Link(url, stamp=label if "/bike/" in url else None)

    def companions(self, document):
        return page_links(document).stylesheets


def test_a_link_policy_can_spare_unchanged_threads_and_fetch_a_style_sheet_once(serve, monkeypatch):
    monkeypatch.setattr("gleanery.crawler.state.crawl_state.policy_for", lambda *_: Boards())
    style = '<link rel="stylesheet" href="/theme.css">'
    site = serve({f"/bike/{n}": bike(n, head=style) for n in range(3)})
    site.pages["/bike/0"] = bike(0, head=style, extra='<a rel="next" href="/bike/2">on</a>')
    board = "<a href=/bike/0>7 posts</a><a href=/bike/1>{} posts</a>"
    site.pages |= {
        "/": page(board.format(1)),
        "/theme.css": (200, {"Content-Type": "text/css"}, "p{}"),
    }
    run(site)
    assert (site.asked.count("/theme.css"), Boards.seen) == (1, b"p{}")
    site.forget()
    site.pages["/"] = page(board.format(2))
    assert run(site).records == 3
    assert sorted(site.asked) == ["/", "/bike/1", "/theme.css"]
