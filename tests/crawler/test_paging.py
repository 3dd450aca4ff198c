"""APIs and feeds as start URLs."""

import json
from itertools import count
from urllib.parse import parse_qsl

import pytest

from gleanery import UsageError
from gleanery.crawler.links.policy import LinkPolicy
from gleanery.crawler.paging import Pager, expanded, read_api_page
from gleanery.documents import Document
from tests.crawler.sites import bike, cards, changes, links, page, prices, run, run_file

JSON = {"Content-Type": "application/json"}
TWO = [{"id": 1, "name": "a"}, {"id": 2, "name": "b"}]
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom">{}<entry><id>1</id></entry></feed>'


def bikes(numbers):
    return [
        {"id": n, "name": f"Fjord {n}", "price": f"€{500 + n}.00", "weight": f"{8 + n % 5} kg"}
        for n in numbers
    ]


def api(serve, answer):
    """`answer` takes the query's parameters, and gives the reply's value or a status."""

    def reply(request):
        value = answer(dict(parse_qsl(request.path.partition("?")[2])))
        return (value, {}, "") if isinstance(value, int) else (200, JSON, json.dumps(value))

    return serve({"*": reply})


def following(query, reply, link=None):
    url = f"http://shop.example/list{query}"
    content = reply if isinstance(reply, str) else json.dumps(reply)
    document = Document(url, content.encode(), url, headers=link and {"link": link})
    found = Pager().follow(document, read_api_page(document))
    return found and found.removeprefix("http://shop.example/list")


@pytest.mark.parametrize(
    ("query", "envelope", "wanted"),
    [
        ("", {"next": "http://shop.example/list?p=2"}, "?p=2"),
        ("", {"_links": {"self": {"href": "/list"}, "next": {"href": "/list/2"}}}, "/2"),
        ("", {"links": [{"rel": "self", "href": "/"}, {"rel": "next", "href": "?a=1"}]}, "?a=1"),
        ("", {"@odata.nextLink": "list?$skip=2"}, "?$skip=2"),
        ("", {"meta": {"next_page_url": "/list?page=2"}}, "?page=2"),
        ("?q=a", {"next_cursor": "x/y="}, "?q=a&cursor=x%2Fy%3D"),
        ("", {"nextPageToken": "t"}, "?pageToken=t"),
        ("?page_token=s", {"next": "t"}, "?page_token=t"),
        ("", {"pageInfo": {"endCursor": "t", "hasNextPage": True}}, "?after=t"),
        ("", {"after": "t3_x", "before": None}, "?after=t3_x"),
        ("", {"continue": {"apcontinue": "B", "continue": "-"}}, "?apcontinue=B&continue=-"),
        ("", {"object": "list", "has_more": True}, "?starting_after=2"),
        ("", {"next_page": 2}, "?page=2"),
        ("?offset=0", {"next": 2}, "?offset=2"),
        ("?page=3&size=2", {}, "?page=4&size=2"),
        ("?page%5Bnumber%5D=1", {}, "?page%5Bnumber%5D=2"),
        ("?skip=4", {}, "?skip=6"),
        ("/page/7/", {}, "/page/8/"),
        ("", {"total": 9, "skip": 0, "limit": 2}, "?skip=2"),
        ("", {"current_page": 1, "last_page": 4}, "?page=2"),
        ("", {"page": 0, "total_pages": 2}, "?page=1"),
        ("", {"has_more": True}, "?page=2"),
        ("?limit=2", {}, "?limit=2&offset=2"),
        ("?page=1", {"count": 2}, "?page=2"),
        ("", {}, None),
        ("?start=20240305", {}, None),
        ("?page=1", {"next": None}, None),
        ("?page=1", {"has_more": False}, None),
        ("?page=4", {"total_pages": 4}, None),
        ("?offset=7", {"total": 8}, None),
        ("", {"pageInfo": {"endCursor": "t", "hasNextPage": False}}, None),
        ("", {"next": "The evening news"}, None),
    ],
)
def test_the_next_page_of_a_reply(query, envelope, wanted):
    assert following(query, {"items": TWO, **envelope}) == wanted


def test_the_next_page_in_xml_and_in_a_header():
    assert following("", ATOM.format('<link rel="next" href="?p=2"/>')) == "?p=2"
    harvest = "<OAI-PMH><record>a</record><record>b</record><resumptionToken>t</resumptionToken>"
    assert following("?verb=V&set=s", harvest + "</OAI-PMH>") == "?verb=V&resumptionToken=t"
    assert following("?page=1", "<books><book><id>1</id></book></books>") == "?page=2"
    link = '</list?a=1,2>; title="x, rel=next"; rel="prev"\n</list?a=3>; rel="last next"'
    assert following("", TWO, link) == "?a=3"
    assert following("?page=2", TWO, '</list?page=1>; rel="prev"') is None
    assert following("", [{"next": "/list/2"}, {"next": "/list/3"}]) is None


@pytest.mark.parametrize("past_the_end", [[], bikes(range(10, 15)), 400, 404], ids=str)
def test_pages_are_counted_up_until_nothing_is_new(serve, caplog, past_the_end):
    def answer(asked):
        start = (int(asked["page"]) - 1) * 5
        return bikes(range(start, start + 5)) if start < 15 else past_the_end

    site = api(serve, answer)
    run(site, "/list?page=1", depth=0)
    assert site.asked == [f"/list?page={n}" for n in (1, 2, 3, 4)]
    assert (len(prices()), caplog.text) == (15, "")


def test_cursors_that_differ_in_each_round_leave_nothing_behind(serve, caplog):
    stock, token = list(range(15)), "a"

    def answer(asked):
        given, _, start = asked.get("cursor", f"{token}-0").partition("-")
        end = int(start) + 5
        cursor = f"{token}-{end}" if end < len(stock) else None
        return (
            {"items": bikes(stock[end - 5 : end]), "next_cursor": cursor} if given == token else 400
        )

    site = api(serve, answer)
    run(site, "/list")
    assert len(prices()) == 15
    stock.remove(7)
    for token in "bc":
        site.forget()
        run(site, "/list")
        assert site.asked[:3] == ["/list", f"/list?cursor={token}-5", f"/list?cursor={token}-10"]
        assert "cursor=a" not in str(site.asked)
    assert (changes(), caplog.text) == ([("removed", "Fjord 7")], "")


@pytest.mark.parametrize(
    ("items", "cursor", "said", "asked"),
    [
        (lambda n: range(5), "c{}", "never ends", 4),
        (lambda n: range(0 if n else 5), "c{}", "never ends", 4),
        (lambda n: range(5 * n, 5 * n + 5), "c{}", "not ended after 6 pages", 6),
    ],
    ids=["the same items", "no items", "ever new items"],
)
def test_paging_that_never_ends_is_stopped(serve, caplog, monkeypatch, items, cursor, said, asked):
    monkeypatch.setattr("gleanery.crawler.paging.pager.MAX_PAGES", 6)
    numbers = count()
    site = api(
        serve, lambda _: {"items": bikes(items(n := next(numbers))), "cursor": cursor.format(n)}
    )
    run(site, "/list")
    assert said in caplog.text
    assert len(site.asked) == asked


def test_a_guessed_parameter_that_is_ignored_is_reported(serve, caplog):
    run(api(serve, lambda _: {"items": bikes(range(5)), "total": 30}), "/list")
    assert "repeats an earlier page, though it says there is more" in caplog.text


def test_an_error_in_place_of_a_promised_page_is_reported(serve, caplog):
    first = {"items": bikes(range(5)), "next": "/list?page=2"}
    run(api(serve, lambda asked: {"error": "slow down"} if asked else first), "/list")
    assert "the API answered with an error: slow down" in caplog.text


def test_a_range_names_all_the_pages_that_are_wanted(serve):
    site = api(
        serve, lambda asked: bikes(range(5 * int(asked["page"]), 5 * int(asked["page"]) + 5))
    )
    run_file(f"sources:\n  - start: {site.url}/list?page={{2..4}}")
    assert sorted(site.asked) == ["/list?page=2", "/list?page=3", "/list?page=4"]
    listing = page(cards(range(5)) + '<a rel="next" href="/all?page=3">next</a>')
    site = serve({"/all?page=1": listing, "/all?page=2": listing})
    run(site, "/all?page={1..2}", db="other.db")
    assert "/all?page=3" not in site.asked


def test_ranges_are_written_as_in_a_shell():
    assert expanded("/{09..10}?o={0..50..25}")[2:4] == ["/09?o=50", "/10?o=0"]
    assert expanded("/{2..1}/{a}") == ["/2/{a}", "/1/{a}"]
    with pytest.raises(UsageError, match="999,999,999 start URLs, and the limit is 10,000"):
        expanded("/{1..999999999}")


def test_an_api_is_asked_for_data_and_its_stubs_are_followed(serve):
    stubs = json.dumps([{"name": "a", "url": "/api/bikes/1"}, {"name": "b", "url": "/api/bikes/2"}])
    site = serve({"/api/bikes": (200, JSON, stubs), "*": (200, JSON, "{}")})
    run(site, "/api/bikes")
    assert sorted(site.asked) == ["/api/bikes", "/api/bikes/1", "/api/bikes/2"]
    assert site.requests[-1].headers["Accept"].startswith("application/json")


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><link>{0}/home</link><item><link>{0}/bike/0</link></item>"
        "<item><guid>{0}/bike/1</guid></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{0}/bike/"><link href="/home"/>'
        '<entry><link rel="edit" href="e"/><link href="0"/></entry>'
        '<entry xml:base="x/"><source><link href="s"/></source><link href="../1"/></entry></feed>',
        '{{"version": "https://jsonfeed.org/version/1", "home_page_url": "{0}/home", '
        '"items": [{{"url": "{0}/bike/0"}}, {{"url": "{0}/bike/1"}}]}}',
    ],
    ids=["RSS", "Atom", "JSON Feed"],
)
def test_a_feed_as_a_start_url_leads_to_its_sites_pages(serve, feed):
    site = serve({"/bike/0": bike(0), "/bike/1": bike(1)})
    site.pages["/new"] = 200, {"Content-Type": "application/rss+xml"}, feed.format(site.url)
    run(site, "/new", depth=1)
    assert sorted(site.asked) == ["/bike/0", "/bike/1", "/new"]
    assert prices() == [("Fjord 0", 500), ("Tundra 1", 507)]


def test_a_feed_on_another_host_leads_to_its_own_site_only():
    items = "".join(f"<item><link>http://{h}.example/1</link></item>" for h in ("shop", "other"))
    feed = f"<rss><channel><link>http://shop.example/</link>{items}</channel></rss>"
    found = LinkPolicy().links(
        Document("http://feeds.example/", feed.encode(), "http://feeds.example/")
    )
    assert [link.url for link in found if link.offsite] == ["http://shop.example/1"]


def test_a_linked_reply_is_read_but_a_linked_feed_is_not(serve):
    items = "".join(
        f"<item><title>Delta {n}</title><price>€{n}00.00</price><weight>9 kg</weight></item>"
        for n in range(1, 6)
    )
    site = serve({"/": links("/feed", "/all.json")})
    site.pages["/feed"] = (
        200,
        {"Content-Type": "text/xml"},
        f"<rss><channel>{items}</channel></rss>",
    )
    site.pages["/all.json"] = 200, JSON, json.dumps(bikes(range(5)))
    run(site)
    assert [name for name, _ in prices()] == [f"Fjord {n}" for n in range(5)]
