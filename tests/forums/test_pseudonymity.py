"""A database keeps to aliases, or to names."""

from pathlib import Path

import pytest

import gleanery
from gleanery.crawler import Crawl, CrawlOptions
from tests.crawler.sites import Site, until
from tests.databases import db, postgresql  # noqa: F401
from tests.forums.markup import CARDS, NAMES, PROSILVER, page, post
from tests.web.stock import served

KEY = "GLEANERY_PSEUDONYM_KEY"
DB = "posts.db"


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(KEY, "a key that is long enough")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.05)
    site = Site({"/topic/1/": page(CARDS, range(1, 5))})
    site.start = f"{site.url}/topic/1/"
    yield site
    site.close()


def crawl(site, database=DB, **options):
    gleanery.crawl("forum", site.start, db=database, **options)


def extract(site, database=DB, **options):
    list(gleanery.extract("forum", site.start, db=database, **options))


def crawl_by_file(site):
    Path("sources.yaml").write_text(f"ontology: forum\nsources: [{site.start}]")
    gleanery.crawl(sources="sources.yaml", db=DB)


def crawl_in_the_app(site):
    with served(Path(DB)) as app:
        app.post("/api/v1/crawl", json={"ontology": "forum", "urls": [site.start]})
        until(lambda: app.get("/api/v1/crawl").json()["state"] == "finished")


def stored(database=DB):
    """The number of posts, and whether a name is in them or in their history."""
    with gleanery.Store(database) as store:
        posts = list(store.records())
        everything = str([posts, *store.changes()])
    return len(posts), any(name in everything for name in NAMES)


@pytest.mark.parametrize("again", [crawl, extract, crawl_by_file, crawl_in_the_app])
def test_a_later_run_goes_on_with_aliases_and_says_so(site, caplog, again):
    crawl(site, pseudonymise=True)
    assert "pseudonymised" not in caplog.text
    site.pages["/topic/1/"] = page(CARDS, range(1, 7))
    again(site)
    assert stored() == (6, False)
    assert "it is pseudonymised, so this run stores aliases too" in caplog.text


def test_a_name_stays_replaced_when_its_owner_is_not_read_again(site, db):  # noqa: F811
    talk = [post(1, author="Ann", body="I will ask Old Tom, Will and bob."), post(2, author="Ann")]
    owners = [post(n, author=name) for n, name in enumerate(["Old Tom", "Will", "bob"], 3)]
    site.pages = {"/topic/1/": page(PROSILVER, talk), "/topic/2/": page(PROSILVER, owners)}
    list(gleanery.extract("forum", site.start, f"{site.url}/topic/2/", db=db, pseudonymise=True))
    extract(site, db)
    with gleanery.Store(db) as store:
        assert {change["change"] for change in store.changes()} == {"added"}
        (body,) = (post["body"] for post in store.records() if "will ask" in post["body"])
    assert body.count("user-") == 3


def test_either_kind_of_database_remembers(site, db):  # noqa: F811
    extract(site, db, pseudonymise=True)
    extract(site, db)
    assert stored(db) == (4, False)


def test_taking_the_setting_out_of_a_running_crawl_changes_nothing(site, caplog):
    text = f"ontology: forum\nevery: 0.2s\nsources:\n- start: {site.start}\n"
    Path("sources.yaml").write_text(f"{text}  pseudonymise: true")
    running = Crawl(CrawlOptions(sources="sources.yaml", db=DB)).start()
    try:
        Path("sources.yaml").write_text(text)
        until(lambda: "stores aliases too" in caplog.text)
        site.pages["/topic/1/"] = page(CARDS, range(1, 7))
        until(lambda: stored()[0] == 6)
    finally:
        running.stop()
        running.wait(30)
    assert stored() == (6, False)


@pytest.mark.parametrize("again", [crawl, extract])
def test_a_run_without_the_same_key_is_refused(site, monkeypatch, again):
    crawl(site, pseudonymise=True)
    site.forget()
    monkeypatch.setenv(KEY, "another key that is long enough")
    with pytest.raises(gleanery.GleaneryError, match=f"with another key; give that key in {KEY}"):
        again(site, pseudonymise=True)
    monkeypatch.delenv(KEY)
    with pytest.raises(gleanery.GleaneryError, match="its key is missing"):
        again(site)
    assert not Path("gleanery/pseudonym.key").exists()
    assert (site.requests, stored()) == ([], (4, False))


@pytest.mark.parametrize("again", [crawl, extract])
def test_stored_names_are_not_mixed_with_aliases_but_the_archive_can_be_read_anew(site, again):
    crawl(site)
    with pytest.raises(gleanery.GleaneryError, match="pseudonymise into a new database"):
        again(site, pseudonymise=True)
    crawl(site)
    list(gleanery.extract("forum", "posts.archive", db="new.db", pseudonymise=True))
    assert (stored(), stored("new.db")) == ((4, True), (4, False))


def test_a_run_that_began_before_the_aliases_stores_no_name(site):
    def inputs():
        extract(site, pseudonymise=True)
        yield site.start

    with pytest.raises(gleanery.GleaneryError, match="names were not stored"):
        list(gleanery.extract("forum", inputs(), db=DB))
    assert stored() == (4, False)


def test_other_things_need_no_key_unless_they_come_with_posts(site, monkeypatch):
    crawl(site, pseudonymise=True)
    Path("both.yaml").write_text(
        "classes:\n  Remark: {extends: forum.Post}\n  Topic: {properties: {name: title}}"
    )
    with pytest.raises(gleanery.GleaneryError, match="would store other classes"):
        gleanery.crawl("both.yaml", site.start, db=DB)
    monkeypatch.delenv(KEY)
    assert gleanery.crawl("product", site.start, db=DB).finished
