"""A site's bad day gives no change, and a true one is not lost in it."""

import gzip
import zlib
from pathlib import Path

import brotli
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.crawler import crawl
from gleanery.crawler.http.codings import decoder_for
from gleanery.store.db.database import Database
from gleanery.store.reports.sites import site_reports
from gleanery.store.store import Store
from tests.commands import run as command
from tests.crawler.simulation import KINDS, simulate
from tests.crawler.sites import (
    BIKES,
    bike,
    cards,
    changes,
    links,
    moved,
    page,
    prices,
    run,
    run_file,
    shop,
)


def records():
    with Store() as store:
        return list(store.records())


def stale():
    return sorted(
        r["name"] for r in records() if "stale" in r.get("@warnings", {}).get("price", "")
    )


def report():
    with Database() as database, database.reading() as connection:
        return site_reports(connection)[0]


def listing(numbers, more=None):
    following = f'<a rel="next" href="/?page={more}">Next</a>' if more else ""
    return page(f"<h1>Bikes</h1>{cards(numbers)}{following}")


def paged():
    return {"/": listing(range(5), 2), "/?page=2": listing(range(5, 10))}


@pytest.mark.parametrize(("kind", "seed"), list(zip(KINDS, range(4), strict=True)))
def test_the_feed_of_a_shop_with_bad_days_is_the_truth(kind, seed):
    reader, shop = simulate(kind, 14, seed)
    assert (reader.false, reader.missed) == ([], [])
    assert reader.told > 25
    assert shop.events["troubles"] > 2


@pytest.mark.usefixtures("_on_both_databases")
def test_a_site_that_answers_404_to_everything_loses_nothing_however_long(serve):
    site = serve(pages := shop())
    run(site)
    site.pages = {}
    for _ in range(3):
        run(site)
    assert (changes(), len(stale()), report()["stale"]) == ([], 6, 6)
    assert "taken to be down" in report()["problems"][0]
    site.pages = pages
    run(site)
    assert (changes(), stale(), report()["problems"]) == ([], [], [])


def test_a_round_in_which_the_site_was_down_is_no_first_look(serve):
    site = serve(paged())
    run(site)
    for site.pages in ({}, {"/": paged()["/"]}):
        run(site)
    assert changes() == []


def test_the_one_page_that_is_watched_can_still_go(serve):
    site = serve({"/": bike(1)})
    run(site, depth=0)
    site.pages = {}
    run(site, depth=0)
    assert changes() == []
    run(site, depth=0)
    assert changes() == [("removed", "Tundra 1")]


@pytest.mark.parametrize(("is_linked", "removed"), [(False, 5), (True, 0)])
def test_many_pages_that_go_at_once_are_held_back(serve, caplog, is_linked, removed):
    site = serve(shop())
    run(site)
    site.pages = {"/": site.pages["/"] if is_linked else links("/bike/0"), "/bike/0": bike(0)}
    run(site)
    assert (changes(), len(stale())) == ([], 5)
    assert "5 of its 6 pages of things are gone at once" in caplog.text
    run(site)
    assert len(changes()) == removed


def test_a_host_that_is_left_for_later_has_its_values_marked(serve):
    site = serve(shop(12))
    run(site)
    site.pages = {"*": (503, {}, "")}
    assert not run(site).finished
    assert len(stale()) == 12


def test_an_entry_that_a_shifting_list_hides_twice_is_not_removed(serve):
    site = serve(paged())
    run(site)
    for _ in range(2):
        firsts = [listing(range(5), 2), listing(range(1, 6), 2)]
        site.pages["/"] = lambda _, firsts=firsts: firsts.pop(0) if firsts[1:] else firsts[0]
        site.pages["/?page=2"] = listing(range(6, 10))
        run(site)
    assert changes() == []


def cut_gzip(text):
    packer = zlib.compressobj(wbits=31)
    packed = packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
    return 200, {"Content-Encoding": "gzip"}, packed


HALF = listing(range(5, 10)).partition("07.00")[0]


@pytest.mark.parametrize(
    "reply",
    [
        cut_gzip(HALF),
        HALF,
        f"{HALF}<b>Fatal error</b>: out of memory",
        page("<h1>Back on Monday</h1>"),
        listing(range(5, 10)).replace('"card"><h3>Fjord 7', '"featured"><h3>Fjord 7'),
    ],
    ids=["cut gzip", "cut", "crash", "another page", "restyled"],
)
def test_a_list_that_stays_broken_changes_nothing(serve, reply):
    site = serve(paged())
    run(site)
    site.pages["/?page=2"] = reply
    for _ in range(3):
        run(site)
    assert (changes(), len(prices())) == ([], 10)


def test_a_page_that_is_minified_from_now_on_is_not_cut_off(serve):
    site = serve(shop(3))
    run(site)
    site.pages["/bike/1"] = bike(1, price=444).removesuffix("</body></html>")
    run(site)
    assert changes() == [("changed", "Tundra 1")]


def test_a_name_in_a_sidebar_does_not_keep_a_thing(serve):
    site = serve({"/": listing(range(5))})
    run(site)
    site.pages["/"] = listing(range(4)).replace("</main>", "</main><aside><p>Fjord 4</p></aside>")
    run(site)
    assert stale() == ["Fjord 4"]
    run(site)
    assert changes() == [("removed", "Fjord 4")]


def test_a_list_that_is_empty_twice_has_lost_its_entries(serve):
    site = serve({"/": listing(range(5))})
    run(site)
    site.pages["/"] = listing([])
    run(site)
    assert changes() == []
    run(site)
    assert prices() == []


@pytest.mark.parametrize("key", ["key: [name]", ""])
@pytest.mark.parametrize("old", [moved, lambda *_: None], ids=["301", "404"])
def test_pages_that_all_move_are_the_same_things(serve, key, old):
    Path("bikes.yaml").write_text(BIKES.replace("key: [name]", key))
    site = serve(shop())
    run(site)
    ids = [record["@id"] for record in records()]
    new = {f"/p/{n}": bike(n) for n in range(6)}
    site.pages = {"/": links(*new), **new, **{f"/bike/{n}": old(f"/p/{n}", 301) for n in range(6)}}
    for _ in range(2):
        assert run(site).changes == {}
    assert [record["@id"] for record in records()] == ids
    assert (stale(), {record["@url"] for record in records()}) == ([], {site.url + p for p in new})


def test_a_list_speaks_for_pages_that_fail_where_it_used_to_agree(serve):
    def entries(rise):
        items = (
            f'<li class="card"><h3><a href="/bike/{n}">Fjord {n}</a></h3>'
            f'<p class="price">€{500 + 7 * n + rise}.00</p></li>'
            for n in range(0, 16, 4)
        )
        return page(f"<h1>Bikes</h1><ul>{''.join(items)}</ul>")

    Path("bikes.yaml").write_text(BIKES.replace("kg, required: true", "kg"))
    site = serve({"/": entries(0), **{f"/bike/{n}": bike(n) for n in range(0, 16, 4)}})
    run(site)
    site.pages = {"/": entries(3), "*": (403, {}, "")}
    assert run(site).changes == {"changed": 4}
    assert prices()[0] == ("Fjord 0", 503)
    assert all(list(record["@warnings"]) == ["weight"] for record in records())
    assert "weight: stale: last seen" in command("search", "fjord", "--format", "table").stdout


def test_a_page_that_turns_into_a_notice_gives_no_price(serve):
    site = serve(shop())
    run(site)
    before = prices()
    site.pages["/bike/1"] = bike(1, price=5).replace("Tundra 1", "This bike is no longer available")
    run(site)
    assert (prices(), stale()) == (before, ["Tundra 1"])
    site.pages["/"] = links("/bike/0")
    run(site)
    assert changes() == [("removed", "Tundra 1")]


def test_required_values_can_come_from_a_list_and_its_pages(serve):
    Path("bikes.yaml").write_text(f"{BIKES}      url: url\n")
    items = (
        f'<li class="card"><h3><a href="/bike/{n}">Fjord {n}</a></h3>'
        f'<p class="price">€50{n}</p></li>'
        for n in range(6)
    )
    own = {
        f"/bike/{n}": page(f"<h1>Fjord {n}</h1><table><tr><th>Weight<td>{8 + n} kg</table>")
        for n in range(5)
    }
    assert run(serve({"/": page(f"<ul>{''.join(items)}</ul>"), **own})).changes == {"added": 5}
    assert [(r["price"]["amount"], r["weight"]) for r in records()] == [
        (500 + n, 8 + n) for n in range(5)
    ]


@pytest.mark.parametrize(
    ("link", "cookie"),
    [("/?lang=de", "lang=de"), ("/money/usd", "shown=usd"), ("/dollars", "shop_currency=2")],
)
def test_a_link_that_switches_the_currency_changes_no_price(serve, link, cookie):
    def priced(request):
        return bike(1, price=999 if request.headers["Cookie"] else None)

    switch = moved("/", **{"Set-Cookie": f"{cookie}; Path=/"})
    run(
        serve({"/": links(link, "/all"), link: switch, "/all": links("/1"), "/1": priced}),
        delay=0.001,
    )
    assert prices() == [("Tundra 1", 507)]


FORM = '<form><input name="u"><input type="password"></form>' + "<p>Why join us? " * 30


@pytest.mark.parametrize(
    ("target", "robots"),
    [
        ("/account", ""),
        ("/login", "User-agent: *\nDisallow: /login"),
        ("https://id.example/login", ""),
    ],
)
def test_an_expired_login_is_told_by_the_exit_status(serve, target, robots):
    form = page(f"<h1>Login or register</h1>{FORM}", "Velo")
    site = serve({**shop(3), "/account": form, "/robots.txt": robots})
    run(site)
    site.pages["/bike/1"] = moved(target)
    done = command("crawl", "bikes.yaml", site.url)
    assert (done.returncode, changes(), stale()) == (1, [], ["Tundra 1"])
    assert "1 logged out" in done.stderr


def test_a_public_shop_s_account_link_is_no_expired_login(serve):
    site = serve({**shop(3), "/account": moved("/login"), "/login": page(f"<h1>Log in</h1>{FORM}")})
    site.pages["/"] = links("/account", "/bike/1")
    assert run(site).logged_out == set()
    with_cookie = f"sources: [{{start: '{site.url}/', headers: {{Cookie: a=b}}}}]"
    assert run_file(with_cookie, db="members.db").logged_out == {f"127.0.0.1:{site.port}"}


def test_an_edited_ontology_corrects_values_and_the_site_s_own_change_is_still_told(serve):
    site = serve(shop())
    run(site)
    edited = BIKES.replace("unit: kg", "unit: g").replace(
        "title", "{type: title, regex: '\\w+ \\d'}"
    )
    Path("bikes.yaml").write_text(f"{edited}      frame: text\n")
    site.pages |= {f"/bike/{n}": bike(n, extra="<p>token 7</p>") for n in range(3)}
    site.pages["/bike/3"] = bike(3, price=444)
    assert run(site).changes == {"corrected": 6, "changed": 1}
    with Store() as store:
        (change,) = store.changes(where="changed")
        corrections = [c for c in store.changes(corrections=True) if c.get("correction")]
    assert list(change["fields"]) == ["price"]
    assert [list(c["fields"]) for c in corrections] == [["weight", "frame"]] * 6


def test_an_emptied_layer_loses_its_features(serve):
    feature = '{"type": "Feature", "geometry": null, "properties": {"name": "Closure"}}'
    layer = '{"type": "FeatureCollection", "features": [%s]}'
    site = serve({"/": (200, {"Content-Type": "application/geo+json"}, layer % feature)})
    crawl("geo", site.url)
    site.pages["/"] = 200, {"Content-Type": "application/geo+json"}, layer % ""
    for _ in range(2):
        crawl("geo", site.url)
    assert changes() == [("removed", "Closure")]


PACKERS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(PACKERS),
    st.binary(max_size=40),
    st.sampled_from([1, 30_000]),
    st.integers(1, 999),
)
def test_a_packed_reply_is_whole_only_with_its_last_byte(packer, text, times, size):
    packed, decoder, read = packer[1](text * times), decoder_for(packer[0]), []
    for start in range(0, len(packed) - 1, size):
        read += decoder.feed(packed[:-1][start : start + size])
        assert not decoder.is_whole
    read += decoder.feed(packed[-1:])
    assert (b"".join(read), decoder.is_whole) == (text * times, True)
