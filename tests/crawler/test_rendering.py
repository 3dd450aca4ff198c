import os
import shutil
from importlib.util import find_spec
from itertools import pairwise

import pytest

from gleanery import UsageError
from tests.crawler.sites import bike, cards, changes, links, moved, page, prices, run
from tests.needs import require

SHELL = '<html><head><script src="/app.js" defer></script></head><body><div id="root"></div>'
APP = """
fetch("/api" + location.pathname).then(reply => reply.text()).then(html => {
  document.documentElement.innerHTML = html;
});
"""


def app(serve, script=""):
    site = serve({"*": SHELL, "/app.js": (200, {"Content-Type": "text/javascript"}, script + APP)})
    site.pages |= {"/api/": links("/bike/0", "/bike/1"), "/api/bike/0": bike(0)}
    site.pages |= {"/api/bike/1": moved("/api/1"), "/api/1": bike(1)}
    return site


@pytest.fixture
def chromium():
    require(shutil.which("chromium") and find_spec("playwright"), "Chromium and playwright")


def test_a_script_shell_suggests_rendering(serve, caplog):
    assert run(app(serve)).records == 0
    assert "render: true" in caplog.text


def test_a_missing_browser_is_named_before_anything_is_fetched(serve, monkeypatch):
    monkeypatch.setenv("GLEANERY_CHROMIUM", "/no/such/browser")
    with pytest.raises(UsageError, match="rendering needs"):
        run(serve(), render=True)


def test_rendered_pages_give_links_and_records_and_reach_nothing_private(serve, chromium):
    inner = serve({"*": "hello"})
    site = app(
        serve,
        f"""fetch("{inner.url}/fetch").catch(() => 0); fetch("/inward").catch(() => 0);
        new WebSocket("ws://127.0.0.1:{inner.port}/socket"); new Image().src = "{inner.url}/image";
        navigator.sendBeacon("{inner.url}/beacon"); window.open("{inner.url}/window");""",
    )
    site.pages["/inward"] = moved(f"{inner.url}/redirect")
    run(site, render=True)
    assert prices() == [("Fjord 0", 500), ("Tundra 1", 507)]
    assert (site.asked.count("/app.js"), site.asked.count("/bike/0")) == (1, 1)
    assert "/inward" in site.asked
    assert inner.requests == []

    site.pages |= {"/api/bike/0": (500, {}, ""), "/api/1": bike(1, price=9)}
    assert run(site, render=True).pages["failed"] == 1
    assert changes() == [("changed", "Tundra 1")]


LOADER = """<script>
let loaded = 1;
async function more(button) {
  const html = await (await fetch("/more/" + loaded++)).text();
  document.querySelector("main ul").insertAdjacentHTML("beforeend", html);
  if (button && loaded > 2) button.remove();
}
</script>"""


def growing(serve, control, pages=3):
    site = serve({"/": page(cards(range(10)) + control + LOADER), "*": " "})
    for n in range(1, pages):
        site.pages[f"/more/{n}"] = cards(range(10 * n, 10 * n + 10))[len("<ul>") : -len("</ul>")]
    return site


def test_load_more_is_pressed_politely_and_nothing_else_is(serve, chromium, caplog):
    others = """<button onclick="fetch('/buy')">Buy more</button>
        <form method="post" onsubmit="fetch('/send')"><button>Show more</button></form>
        <button hidden onclick="fetch('/hidden')">Show more bikes</button>"""
    site = growing(serve, f'<button onclick="more(this)">Показать ещё 10</button>{others}')
    run(site, depth=0)
    assert "goes on behind 'Показать ещё 10'; crawl it with --render" in caplog.text

    site.forget(), caplog.clear()
    run(site, depth=0, render=True, delay=0.3)
    assert len(prices()) == 30
    assert site.asked == ["/", "/more/1", "/more/2"]
    assert all(b.at - a.at >= 0.3 for a, b in pairwise(site.requests))
    assert "goes on" not in caplog.text
    assert caplog.text.count("without its sandbox") == (os.geteuid() == 0)


def test_an_endless_scroll_is_followed_to_a_limit(serve, chromium, caplog, monkeypatch):
    monkeypatch.setattr("gleanery.crawler.browser.tab.MAX_STEPS", 3)
    watcher = """<div id="end"></div><style>li { height: 200px }</style><script>
        new IntersectionObserver(([seen]) => seen.isIntersecting && more()).observe(end)</script>"""
    run(growing(serve, watcher, pages=20), depth=0, render=True)
    assert 40 <= len(prices()) < 200
    assert "more entries than the browser could gather" in caplog.text


def test_a_button_that_lies_sends_nothing(serve, chromium):
    deeds = "fetch('/cart/add', {method: 'POST'}); fetch('/logout'); fetch('/1', {method: 'PUT'})"
    site = growing(serve, f'<button onclick="{deeds}">Load more</button>')
    run(site, depth=0, render=True)
    assert (site.asked, len(prices())) == (["/"], 10)


def test_a_page_runs_as_in_a_browser(serve, chromium):
    """With its cookies, its encoding, repeated headers and a closed shadow root."""
    script = """document.cookie = "town=Omsk";
        fetch("/data", {headers: {"X-Seen": document.cookie}}).then(() =>
          box.attachShadow({mode: "closed"}).innerHTML = '<a href="/чай?ч">a</a>')"""
    headers = {"Content-Type": "text/html; charset=windows-1251"}
    headers["Set-Cookie"] = ["token=t", "login=secret; HttpOnly"]
    site = serve({"/": (200, headers, '<div id="box"></div><script src="/app.js"></script>')})
    site.pages["/app.js"] = 200, {"Content-Type": "text/javascript"}, script.encode("cp1251")
    site.pages["/data"] = 200, {"Vary": ["Accept", "Origin"]}, "{}"
    run(site, render=True)
    sent = next(request.headers for request in site.requests if request.path == "/data")
    assert sent["X-Seen"] == "token=t; town=Omsk"
    assert sorted(sent["Cookie"].split("; ")) == ["login=secret", "token=t", "town=Omsk"]
    assert site.asked[-1] == "/%D1%87%D0%B0%D0%B9?%F7"


def test_only_root_goes_without_the_sandbox(serve, chromium, monkeypatch, tmp_path):
    browser = tmp_path / "chromium"
    browser.write_text('#!/bin/sh\necho "$@" >> calls\necho "No usable sandbox!" >&2\nexit 1\n')
    browser.chmod(0o755)
    monkeypatch.setenv("GLEANERY_CHROMIUM", str(browser))
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    with pytest.raises(UsageError, match=r"cannot start its sandbox.*user namespaces"):
        run(serve(), render=True)
    assert "--no-sandbox" not in (tmp_path / "calls").read_text()
