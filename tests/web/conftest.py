import pytest

from tests.crawler.sites import Site
from tests.web.stock import served, stock, two_price_shop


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
