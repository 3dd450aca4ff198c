import pytest

from gleanery.store.db.database import DEFAULT
from gleanery.store.db.engines import location_of
from tests.crawler.sites import BIKES, Site
from tests.databases import db, postgresql  # noqa: F401


@pytest.fixture(autouse=True)
def _on_its_own(tmp_path, monkeypatch):
    """In a folder with bikes.yaml, with no proxy, and with short pauses between attempts."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bikes.yaml").write_text(BIKES)
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("gleanery.crawler.http.hosts.FIRST_BACKOFF", 0.005)
    monkeypatch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.05)


@pytest.fixture
def _on_both_databases(db, monkeypatch):  # noqa: F811
    """The default database stands for one of either kind."""
    monkeypatch.setenv("GLEANERY_ARCHIVE", "gleanery.archive")
    monkeypatch.setattr(
        "gleanery.store.db.database.location_of",
        lambda name: location_of(db if name == DEFAULT else name),
    )


@pytest.fixture
def serve():
    sites = []

    def serve(pages=None, tls=None):
        sites.append(Site(pages or {}, tls))
        return sites[-1]

    yield serve
    for site in sites:
        site.close()
