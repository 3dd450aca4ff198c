"""`--cluster`, on a real scheduler with two worker processes."""

import gzip
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gleanery
from gleanery.api import outcomes
from gleanery.cluster import Cluster, executor
from gleanery.cluster import inputs as reading
from gleanery.errors import GleaneryError, UsageError
from tests import commands
from tests.cluster.archives import by_name, warc, zipped
from tests.clusters import Dask
from tests.crawler import sites
from tests.pipeline.shop import BIKE, MODERN, events, ontology, pages, save


@pytest.fixture(scope="module")
def _dask(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask"), 2) as dask:
        yield dask


@pytest.fixture
def dask(_dask):
    _dask.scale(2)
    return _dask


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bike.yaml").write_text(BIKE)
    Path("in").mkdir()


def lay_out_all_kinds():
    """Two sites across six inputs; one site is redesigned on the way."""
    other = pages(range(60), MODERN, "other.example")
    Path("in/1.warc.gz").write_bytes(warc(pages(range(30)) + other[:20]))
    Path("in/2.warc").write_bytes(warc(pages(range(30, 540)), packed=False))
    Path("in/3.zip").write_bytes(zipped(by_name(other[20:40])))
    Path("in/4.warc.gz").write_bytes(gzip.compress(warc(other[40:50], packed=False)))
    Path("in/5.warc.gz").write_bytes(warc(other[50:])[:-99])
    save(pages(range(540, 570), MODERN), Path("in/6"))


def told(**options):
    found = outcomes(ontology(), ["in", "missing"], **options)
    return [(o, [record.to_dict(evidence=True) for record in o.records]) for o in found]


def test_the_output_is_that_of_one_process_and_each_wrapper_is_learned_once(dask):
    lay_out_all_kinds()
    alone, together = told(), told(cluster=dask.address, wrappers="wrappers")
    assert together == alone
    assert sum(len(records) for _, records in together) >= 620
    assert events(outcome for outcome, _ in together).count("learned") <= 3
    assert len(list(Path("wrappers").rglob("other.example*.wdml"))) == 1


def test_pages_of_archives_are_read_by_the_workers(dask, monkeypatch):
    Path("in/1.warc.gz").write_bytes(warc(pages(range(150))))
    Path("in/2.zip").write_bytes(zipped(by_name(pages(range(150, 300)))))
    opened_here, open_file = [], Path.open
    monkeypatch.setattr(reading, "unpack", None)
    monkeypatch.setattr(
        Path, "open", lambda *a, **k: opened_here.append(a[0].name) or open_file(*a, **k)
    )
    assert len(list(gleanery.extract("bike.yaml", "in", cluster=dask.address))) == 300
    assert opened_here.count("1.warc.gz") < 10


@pytest.mark.skipif(sys.platform != "linux", reason="needs a path that differs by process")
def test_workers_that_do_not_see_the_files_are_sent_the_pages(dask, caplog):
    Path("in/1.warc.gz").write_bytes(warc(pages(range(20))))
    save(pages(range(20, 40)), Path("in/2"))
    ours = "/proc/self/cwd/in"
    found = list(gleanery.extract("bike.yaml", ours, cluster=dask.address))
    assert len(found) == 40
    assert found == list(gleanery.extract("bike.yaml", ours))
    assert "do not see these files" in caplog.text


def test_the_command_prints_only_what_it_would_without_a_cluster(dask):
    Path("in/1.warc.gz").write_bytes(warc(pages(range(20))))
    alone = commands.run("extract", "bike.yaml", "in/*.gz")
    together = commands.run("extract", "bike.yaml", "in/*.gz", "--cluster", dask.address)
    assert (together.returncode, together.stdout) == (0, alone.stdout)
    assert together.stderr == alone.stderr


def stored(db):
    with gleanery.Store(db) as store:
        records = [{**r, "@first_seen": 0, "@last_seen": 0} for r in store.records()]
        return records, [change["change"] for change in store.changes()]


def test_a_killed_worker_and_a_restart_of_postgresql_lose_and_repeat_nothing(
    dask, postgresql, caplog
):
    for n in range(4):
        Path(f"in/{n}.warc.gz").write_bytes(warc(pages(range(300 * n, 300 * n + 300))))
    expected = list(gleanery.extract("bike.yaml", "in", db="alone.db"))
    db = postgresql.url(postgresql.new_database())
    records = gleanery.extract("bike.yaml", "in", db=db, cluster=dask.address)
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(next, records)
        sites.until(dask.kill_busy_worker)
        found = [first.result()]
        postgresql.stop()
        rest = thread.submit(list, records)
        try:
            sites.until(lambda: "trying again" in caplog.text)
        finally:
            postgresql.start()
        assert found + rest.result() == expected
    assert stored(db) == stored("alone.db")
    assert stored(db)[1] == ["added"] * 1200


def test_a_crawl_extracts_on_the_workers_though_one_is_killed(dask):
    site = sites.Site(sites.shop(60))
    Path("bikes.yaml").write_text(sites.BIKES)
    try:
        sites.run(site, db="alone.db")
        with ThreadPoolExecutor(1) as thread:
            crawl = thread.submit(sites.run, site, cluster=dask.address)
            sites.until(dask.kill_busy_worker)
            assert crawl.result().finished
    finally:
        site.close()
    assert len(sites.prices()) == 60
    assert sites.prices() == sites.prices("alone.db")
    assert sites.log().count("learned from") == 1


def test_workers_of_another_version_are_refused(dask, monkeypatch):
    Path("old/gleanery-0.0.1.dist-info").mkdir(parents=True)
    Path("old/gleanery-0.0.1.dist-info/METADATA").write_text("Name: gleanery\nVersion: 0.0.1\n")
    monkeypatch.setenv("PYTHONPATH", str(Path("old").absolute()), prepend=os.pathsep)
    save(pages(range(1)), Path("in/1"))
    result = commands.run("extract", "bike.yaml", "in", "--cluster", dask.address)
    assert result.returncode == 1
    assert "this command is 0.0.1; install the same version" in result.stderr


def test_a_module_that_workers_lack_is_named(dask):
    with Cluster(dask.address) as cluster, pytest.raises(GleaneryError, match="cannot import abs"):
        cluster.submit(__import__, "absent").result()


def test_a_cluster_without_workers_or_scheduler_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "WITHOUT_WORKERS", 0)
    monkeypatch.setattr(executor, "CONNECTING", 2)
    with Dask(tmp_path, 1) as dask, Cluster(dask.address) as cluster:
        dask.client.close()
        with pytest.raises(GleaneryError, match="no worker for 0 seconds; start some with"):
            cluster.submit(os._exit, 1).result()
        waiting = cluster.submit(int)
        dask.scheduler.kill()
        dask.scheduler.wait()
        with pytest.raises(GleaneryError, match="connection to its scheduler was lost"):
            waiting.result()


def test_an_address_where_nothing_listens(monkeypatch):
    monkeypatch.setattr(executor, "CONNECTING", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(GleaneryError, match=r"no Dask scheduler answers at 127\.0\.0\.1:"):
            Cluster(f"127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "scheduler", "http://127.0.0.1:8787", "127.0.0.1:99999"])
def test_what_is_not_an_address(address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match="write it as tcp://HOST:8786"):
        list(gleanery.extract("bike.yaml", "in", cluster=address))


def test_nothing_readable_is_an_error_in_python_too():
    with pytest.raises(gleanery.InputError, match="typo: no such file"):
        list(gleanery.extract("bike.yaml", "typo"))


def test_the_missing_extra_is_named(dask, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=r"pip install .*\[cluster\]"):
        list(gleanery.extract("bike.yaml", "in", cluster=dask.address))
