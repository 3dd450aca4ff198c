import shutil
from importlib.util import find_spec

import pytest

from gleanery import UsageError
from tests.crawler.sites import bike, changes, links, moved, prices, run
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
