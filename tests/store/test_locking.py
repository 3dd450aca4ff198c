"""What several writers of one PostgreSQL database do to each other."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from gleanery.store.crawls.leases import holding_leases
from gleanery.store.db.database import Database, Interrupted
from gleanery.store.ingest.writer import Writer
from tests.store.storing import ONTOLOGY, page, save, stored, thing


@pytest.fixture
def url(postgresql):
    return postgresql.url(postgresql.new_database())


def with_setting(url, setting):
    return url.replace("options=", f"options=-c{setting.replace('=', '%3D')}%20")


@pytest.mark.parametrize(
    ("first", "second", "waits"),
    [(1, 2, False), (1, 1, True), (None, 1, True), (1, None, True), (None, None, True)],
)
def test_only_writers_of_different_crawls_overlap(url, first, second, waits):
    impatient = with_setting(url, "lock_timeout=50")
    with Database(impatient) as database, database.transaction(crawl=first):
        try:
            with database.transaction(crawl=second):
                has_waited = False
        except Interrupted:
            has_waited = True
    assert has_waited == waits


def test_a_store_in_another_schema_holds_up_nobody(url, postgresql):
    other = with_setting(postgresql.url(postgresql.new_database()), "lock_timeout=50")
    with Database(url) as database, database.transaction():
        assert len(save(other, page("a.example/oak", thing(name="Oak")))) == 1


def test_crawls_store_side_by_side_whatever_isolation_the_server_prefers(url):
    def store(crawl):
        for n in range(8):
            outcome = page(f"s{crawl}.example/{n}", thing(name=f"Oak {n}"))
            with database.transaction(crawl=crawl) as connection:
                writer.add(connection, [outcome], at=1, run=1)

    with Database(with_setting(url, "default_transaction_isolation=serializable")) as database:
        writer = Writer(database, ONTOLOGY)
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(store, range(3)))
    assert len({(record["@site"], record["name"]) for record in stored(url)}) == 24


def test_a_lease_passes_on_only_when_its_owner_is_gone_and_after_the_delay(url):
    with Database(url) as database, holding_leases(database, 1) as second:

        def acquire(lease_holder):
            with database.transaction() as connection:
                return lease_holder.acquire(connection, "a.example", 100, 5)

        with holding_leases(database, 1) as first:
            assert acquire(first).next_at == 0
            assert acquire(second) is None
        for _ in range(1000):  # the server takes a moment to see it go
            if pace := acquire(second):
                break
            time.sleep(0.01)
        assert pace.next_at == 105
        with pytest.raises(Interrupted, match="taken over"), database.transaction() as connection:
            first.renew(connection, "a.example", pace)


def test_a_saved_page_can_claim_an_address_too_long_to_index(url):
    long = page(f"a.example/{random.Random(1).randbytes(4000).hex()}", thing(name="Oak"))
    assert len(save(url, replace(long, source="saved/oak.html"))) == 1
