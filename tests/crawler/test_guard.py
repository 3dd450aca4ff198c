"""Private addresses and secrets. Names are answered by a stand-in; only our own servers are met."""

import asyncio
import gzip
import socket
from pathlib import Path

import pytest
from aiohttp.abc import AbstractResolver

from gleanery.crawler import Crawl, CrawlOptions
from gleanery.crawler.http.access import Access
from gleanery.crawler.http.client import Client
from gleanery.crawler.http.guard import AddressGuard, Forbidden
from gleanery.crawler.http.replies import Skipped
from gleanery.crawler.links.anchors import Link, page_links
from gleanery.crawler.links.policy import LinkPolicy
from tests.crawler.sites import links, log, moved, prices, run, run_file, shop

PRIVATE = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
    *("224.0.0.1", "::1", "::", "fd00::1", "fe80::1", "fec0::1", "::ffff:10.0.0.1", "::10.0.0.1"),
    *("64:ff9b::a00:1", "2002:a00:1::"),
]
PUBLIC = "93.184.216.34"


class Names(AbstractResolver):
    def __init__(self, names):
        self.names = names

    async def resolve(self, host, port=0, family=0):
        plain = {"hostname": host, "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}
        return [{"host": number, **plain} for number in self.names[host]]

    async def close(self):
        pass


class Roaming(LinkPolicy):
    """Leaves the site, as the search for files of data does."""

    def links(self, document):
        return [Link(anchor.url, offsite=True) for anchor in page_links(document).anchors]

    def follows_offsite(self, url, target):
        return True


def resolved(names, host, port=80):
    async def ask():
        return await AddressGuard(["https://shop.example/"], Names(names)).resolve(host, port)

    return [result["host"] for result in asyncio.run(ask())]


@pytest.mark.parametrize("number", PRIVATE)
def test_a_name_with_a_private_address_is_refused(number):
    with pytest.raises(Forbidden):
        resolved({"files.example": [PUBLIC, number]}, "files.example")


@pytest.mark.parametrize(
    "host", ["10.0.0.1", "[::1]", "127.1", "2130706433", "0x7f000001", "0177.0.0.1"]
)
def test_a_private_number_is_refused_in_any_spelling(host):
    with pytest.raises(Forbidden):
        AddressGuard(["https://shop.example/"], Names({})).check(f"http://{host}/")


def test_public_and_given_addresses_are_allowed_but_not_the_given_hosts_other_ports():
    names = {
        "files.example": [PUBLIC],
        "shop.example": ["10.0.0.1"],
        "www.shop.example": ["10.0.0.2"],
    }
    assert resolved(names, "files.example") == [PUBLIC]
    assert resolved(names, "shop.example") == ["10.0.0.1"]
    for host, port in (("shop.example", 6379), ("www.shop.example", 443)):
        with pytest.raises(Forbidden):
            resolved(names, host, port)


def test_a_name_that_turns_private_is_refused_at_the_connection(serve):
    inner, names = serve(), Names({"files.example": [PUBLIC]})

    async def ask():
        client = Client(("https://shop.example/",), Access(), resolver=names)
        await AddressGuard([], names).resolve("files.example", inner.port)
        names.names["files.example"] = ["127.0.0.1"]
        try:
            await client.request(f"http://files.example:{inner.port}/", lambda _: None)
        finally:
            await client.close()

    with pytest.raises(Skipped, match="private address"):
        asyncio.run(ask())
    assert inner.requests == []


def crawl_named(url, *names):
    resolver = Names({name: ["127.0.0.1"] for name in names})
    Crawl(CrawlOptions("bikes.yaml", [url], delay=0), resolver=resolver).start().wait()


def test_no_link_redirect_or_sitemap_leads_inside(serve, monkeypatch):
    monkeypatch.setattr("gleanery.crawler.state.crawl_state.policy_for", lambda *_: Roaming())
    inner = serve({"*": links()})
    named = f"http://inner.example:{inner.port}"
    site = serve(
        {"/": links(f"{inner.url}/a", f"{named}/b", "/c", "/d", "/e", "file:///bikes.yaml")}
    )
    site.pages |= {"/c": moved(f"{inner.url}/c"), "/d": moved(f"{named}/d", 301)}
    site.pages |= {"/e": moved("file:///bikes.yaml"), "/robots.txt": f"Sitemap: {named}/map.xml"}
    crawl_named(f"http://shop.example:{site.port}/", "shop.example", "inner.example")
    assert inner.requests == []
    assert log().count("is a private address") == 5
    assert "not http or https" in log()


def test_robots_txt_cannot_redirect_inside(serve):
    inner = serve()
    assert run(serve({**shop(2), "/robots.txt": moved(f"{inner.url}/robots.txt")})).records == 2
    assert inner.requests == []


def test_a_start_that_redirects_to_its_www_twin_stays(serve):
    def answer(request):
        if not request.headers["Host"].startswith("www."):
            return moved(f"http://www.shop.example:{site.port}{request.path}", 301)
        return shop()[request.path]

    site = serve({"*": answer})
    crawl_named(f"http://shop.example:{site.port}/", "shop.example", "www.shop.example")
    assert len(prices()) == 6


def test_secrets_go_to_their_own_site_and_nowhere_else(serve, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr("gleanery.crawler.state.crawl_state.policy_for", lambda *_: Roaming())
    monkeypatch.setenv("KEY", "s3cret-key")
    proxy = serve({"*": links()})  # it stands for both sites, so that the other one needs no DNS
    proxy.pages["http://shop.example/"] = 200, {"Set-Cookie": "fresh=s3cret-fresh"}, links("/away")
    proxy.pages["http://shop.example/away"] = moved("http://other.example/")
    Path("cookies.txt").write_text(
        "# Netscape HTTP Cookie File\n"
        "#HttpOnly_.shop.example\tTRUE\t/\tFALSE\t0\tid[1]\ts3cret-id\n"
        "shop.example\tFALSE\t/\tFALSE\t1\told\ts3cret\n"
        "shop.example\tFALSE\t/\tTRUE\t0\ttls\ts3cret\n"
    )
    Path("sources.yaml").write_text(
        "ontology: bikes.yaml\nsources:\n- start: http://me:s3cret@shop.example/\n  delay: 0\n"
        "  headers: {X-Key: '${KEY}'}\n  cookies: cookies.txt\n"
        f"  proxy: http://me:s3cret@127.0.0.1:{proxy.port}"
    )
    names = Names({"shop.example": [PUBLIC], "other.example": [PUBLIC]})
    Crawl(CrawlOptions(sources="sources.yaml", db="out.db"), resolver=names).start().wait()

    sent = {request.path: request.headers for request in proxy.requests}
    home, abroad = sent["http://shop.example/away"], sent["http://other.example/"]
    assert set(home["Cookie"].split("; ")) == {"id[1]=s3cret-id", "fresh=s3cret-fresh"}
    assert (home["X-Key"], home["Authorization"]) == ("s3cret-key", "Basic bWU6czNjcmV0")
    assert not {"Cookie", "X-Key", "Authorization"} & set(abroad)
    written = [file.read_bytes() for file in tmp_path.glob("out.*") if file.is_file()]
    written += [gzip.decompress(file.read_bytes()) for file in tmp_path.glob("out.archive/*")]
    assert len(written) >= 3
    assert not any(
        b"s3cret" in data or b"bWU6" in data for data in (*written, caplog.text.encode())
    )


def test_a_proxy_that_is_down_is_reported_without_its_password(serve, caplog):
    site, proxy = serve(), serve()
    proxy.pages["*"] = 503, {}, ""
    run_file(
        f"sources: [{{start: '{site.url}', proxy: 'http://me:s3cret@127.0.0.1:{proxy.port}'}}]"
    )
    assert "HTTP 503" in caplog.text
    assert "s3cret" not in caplog.text + log()
