from urllib.parse import urlsplit

import pytest

from gleanery.crawler.browser import find_chromium
from gleanery.errors import UsageError
from tests.crawler.sites import Site
from tests.needs import require
from tests.web.stock import served, stock, two_price_shop

_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *"--no-proxy-server --disable-gpu --disable-quic --disable-background-networking".split(),
    *"--disable-component-update --disable-sync".split(),
]


@pytest.fixture(scope="package", autouse=True)
def _without_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("http_proxy", "https_proxy", "all_proxy", "gleanery_token"):
            patch.delenv(name, raising=False)
            patch.delenv(name.upper(), raising=False)
        patch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.05)
        yield


@pytest.fixture(scope="package")
def stocked_db(tmp_path_factory, _without_settings):
    return stock(tmp_path_factory.mktemp("stock"))


@pytest.fixture(scope="package")
def stocked(stocked_db):
    """Tests only read through it."""
    with served(stocked_db) as client:
        yield client


@pytest.fixture
def empty(tmp_path):
    with served(tmp_path / "new.db") as client:
        yield client


@pytest.fixture
def shop():
    site = Site(two_price_shop())
    yield site
    site.close()


@pytest.fixture(scope="package")
def browser_tab():
    try:
        chromium = find_chromium()
    except UsageError:
        require(False, "Chromium and playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=_FLAGS).new_page()


@pytest.fixture
def tab(browser_tab):
    """No script of the app may fail, and nothing may be asked of another machine."""
    faults = []
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda r: urlsplit(r.url).hostname == "127.0.0.1" or faults.append(r.url),
    }
    browser_tab.set_viewport_size({"width": 1200, "height": 800})
    for event, watcher in watchers.items():
        browser_tab.on(event, watcher)
    yield browser_tab
    browser_tab.goto("about:blank")
    for event, watcher in watchers.items():
        browser_tab.remove_listener(event, watcher)
    assert faults == []
