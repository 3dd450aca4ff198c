"""What each release stored still opens whole. `make.py` says how the folders are made."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import gleanery
from gleanery.crawler.sources.file import read_sources
from gleanery.demo.shops import shops
from tests.crawler.sites import Site
from tests.releases.make import answer

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/answers.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A copy, since opening a database upgrades it."""
    return shutil.copytree(request.param, tmp_path / "release")


def as_far_as(old, new):
    """A later release may add keys, and rank by other scores."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {key: as_far_as(old[key], new[key]) for key in old if key in new}
        return kept | {key: old[key] for key in old.keys() & {"@score"}}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def test_the_first_release_is_there():
    assert RELEASES[0].name == "0.1"


def test_its_files_give_the_answers_that_they_gave(release):
    for question, old in json.loads((release / "answers.json").read_text("utf-8")).items():
        assert old, question
        assert as_far_as(old, answer(question, release)) == old, question


def test_its_database_knows_a_thing_again(release, monkeypatch):
    """The hashes that identify records are part of the format."""
    monkeypatch.chdir(release)
    thread = Path("thread.html")
    thread.write_text(thread.read_text("utf-8").replace("Studded", "Spiked"), "utf-8")
    with gleanery.Store("bikes.db") as store:
        seen = len(list(store.changes()))
        list(gleanery.extract("forum", thread, db="bikes.db"))
        list(gleanery.extract("geo", "lakes.gml", db="bikes.db"))
        changes = list(store.changes())[seen:]
    assert [c["change"] for c in changes if "body" in c["fields"]] == ["changed"]
    assert {c["change"] for c in changes} == {"changed"}


def test_its_next_round_reports_no_change(release, monkeypatch):
    """The shop is as it was left. A proxy on loopback stands in for its port of that day."""
    monkeypatch.chdir(release)
    shop = shops()[1]
    shop.bikes = (replace(shop.bikes[0], price=999), *shop.bikes[1:-1])

    def reply(request):
        page = shop.pages().get(request.path.rpartition("/")[2])
        return (200 if page else 404), {"Content-Type": "text/html"}, page or ""

    start = next(
        c["start"] for site in answer("status --db bikes.db", release) for c in site["crawls"]
    )
    with closing(Site({"*": reply})) as proxy, gleanery.Store("bikes.db") as store:
        before = list(store.changes()), [record["@id"] for record in store.records()]
        Path("again.yaml").write_text(
            f"ontology: bikes.yaml\nproxy: {proxy.url}\nsources: ['{start}']"
        )
        for edit in ("", "\n      frame: text\n"):
            Path("bikes.yaml").write_text(
                Path("bikes.yaml").read_text("utf-8").rstrip() + edit, "utf-8"
            )
            assert gleanery.crawl(sources="again.yaml", db="bikes.db").records >= len(shop.bikes)
            assert len(list(store.changes())) == len(before[0])
        assert [record["@id"] for record in store.records()] == before[1]
        assert not any("@warnings" in record for record in store.records("Bike"))


def test_its_sources_file_means_what_it_meant(release):
    plan = read_sources(release / "sources.yaml")
    (source,) = plan.sources
    assert (plan.every, plan.webhook) == (6 * 3600, "https://hooks.example/bikes")
    assert (source.start, source.ontology.name) == (("https://shop.example/bikes/",), "bikes")
    assert (source.depth, source.delay, source.content) == (2, 0.5, "//main")
    assert (source.encoding, source.render, source.pseudonymise) == ("utf-8", True, True)
    assert source.access.proxy == "http://proxy.example:3128"
    assert dict(source.access.headers) == {"Accept-Language": "ru"}
    paths = ["bikes/7", "about", "bikes/?sort=up", "bikes/cart", "bikes/" + "7" * 300]
    assert [path for path in paths if source.admits(f"https://shop.example/{path}")] == ["bikes/7"]
