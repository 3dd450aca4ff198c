"""The command, killed, interrupted, crowded and out of space."""

import gzip
import random
import resource
import signal
import subprocess
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from warcio.archiveiterator import ArchiveIterator

import gleanery
from gleanery.crawler import Crawl, CrawlOptions, archived
from gleanery.store.db.database import Database
from gleanery.store.store import Store
from tests.crawler.sites import COMMAND, bike, changes, links, prices, run, shop, until


@pytest.fixture
def launch():
    processes = []

    def launch(*arguments, **options):
        command = [*COMMAND, "bikes.yaml", *arguments]
        processes.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options))
        return processes[-1]

    yield launch
    for process in processes:
        with process:
            process.kill()


def records(db):
    with Store(db) as store:
        found = [record.to_dict() for record in store.records()]
    return sorted(repr({**r, "@first_seen": None, "@last_seen": None}) for r in found)


def archived_urls(folder):
    """Every file must be whole gzip, and WARC whose digests hold."""
    urls = set()
    for file in Path(folder).iterdir():
        gzip.decompress(file.read_bytes())
        with file.open("rb") as stream:
            for record in ArchiveIterator(stream, check_digests="raise"):
                record.content_stream().read()
                urls.add(record.rec_headers["WARC-Target-URI"])
    return urls - {None}


def has_asked(site, count):
    return lambda: len(site.asked) >= count


def test_twenty_kills_lose_nothing_and_repeat_little(serve, launch):
    chance, site = random.Random(6), serve({f"/bike/{n}": bike(n) for n in range(900)})
    bikes = list(site.pages)
    site.pages |= {f"/kind/{n}": links(*bikes[n::9]) for n in range(9)}
    site.pages["/"] = links(*(f"/kind/{n}" for n in range(9)))
    run(site, db="calm.db")
    seen, repeated = set(), []
    for kill in range(21):
        site.forget()
        process = launch(site.url)
        if kill < 20:
            until(has_asked(site, chance.randrange(1, 45)))
            time.sleep(chance.random() * 0.02)
            process.kill()
        assert process.wait() == (-signal.SIGKILL if kill < 20 else 0)
        repeated.append(len(seen & set(site.asked)))
        seen |= set(site.asked)
    assert max(repeated) < 30
    assert len(records("gleanery.db")) == 900
    assert records("gleanery.db") == records("calm.db")
    assert changes() == []
    assert archived_urls("gleanery.archive") == {site.url + path for path in site.pages}
    with Database() as database:
        assert all(
            archived(database, site.url + p).content.decode() == site.pages[p] for p in bikes
        )


def test_the_archive_can_be_extracted_from_without_the_site(serve):
    run(serve(shop()))
    assert len(list(gleanery.extract("bikes.yaml", "gleanery.archive"))) == 6


def test_ctrl_c_stops_cleanly_and_a_second_crawl_is_refused(serve, launch):
    site = serve(shop(12))
    first = launch(site.url, "--delay", "0.3")
    until(has_asked(site, 2))
    with pytest.raises(gleanery.StoreError, match="another crawl is using it"):
        run(site)
    first.send_signal(signal.SIGINT)
    said = first.communicate()[1]
    assert first.returncode == 0
    assert "the same command resumes it" in said
    assert "Traceback" not in said
    run(site)
    assert len(prices()) == 12
    assert len(site.asked) <= 14


@pytest.mark.parametrize("padding", [0, 20_000], ids=["database", "archive"])
def test_a_full_disk_is_told_and_damages_nothing(serve, launch, padding):
    noise, site = random.Random(1), serve(shop(200))
    site.pages |= {
        f"/bike/{n}": f"{bike(n)}<!--{noise.randbytes(padding).hex()}-->" for n in range(60)
    }
    run(site, max_pages=1)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    process = launch(site.url, preexec_fn=limit_files)
    said = process.communicate()[1]
    assert process.returncode == 1
    assert said.startswith("error: gleanery.archive" if padding else "error: gleanery.db")
    assert "Traceback" not in said
    run(site)
    assert len(prices()) == 200
    assert len(archived_urls("gleanery.archive")) == 201


def test_processes_share_a_crawl_politely_though_one_is_killed(serve, launch, postgresql):
    db, sites = postgresql.url(postgresql.new_database()), [serve(shop(40)) for _ in range(2)]
    arguments = (*(site.url for site in sites), "--db", db, "--delay", "0.1")
    victim, survivor = launch(*arguments), launch(*arguments)
    with Database(db) as database:

        def owners():
            with database.reading() as connection:
                return connection.exec_driver_sql(
                    "SELECT count(DISTINCT owner) FROM hosts"
                ).scalar()

        until(lambda: owners() == 2 and all(len(site.asked) > 5 for site in sites))
    victim.kill()
    assert survivor.wait() == 0
    assert Counter(Counter(prices(db)).values()) == {2: 40}
    assert changes(db) == []
    for site in sites:
        assert min(b.at - a.at for a, b in pairwise(site.requests)) >= 0.1
        assert len(site.asked) < 41 + 12
    gleanery.crawl("bikes.yaml", *(site.url for site in sites), db="calm.db")
    assert records(db) == records("calm.db")


def test_a_restart_of_postgresql_loses_and_repeats_nothing(serve, postgresql, caplog):
    db, sites = postgresql.url(postgresql.new_database()), [serve(shop(50)) for _ in range(2)]
    urls = [site.url for site in sites]
    crawls = [Crawl(CrawlOptions("bikes.yaml", urls, delay=0.02, db=db)).start() for _ in urls]
    until(has_asked(sites[0], 25))
    postgresql.stop()
    postgresql.start()
    assert all(crawl.wait(60) and crawl.progress.finished for crawl in crawls)
    assert "trying again" in caplog.text
    assert Counter(Counter(prices(db)).values()) == {2: 50}
    with Store(db) as store:
        assert [change["change"] for change in store.changes()] == ["added"] * 100
    gleanery.crawl("bikes.yaml", *urls, db="calm.db")
    assert records(db) == records("calm.db")
