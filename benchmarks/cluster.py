"""One Dask worker against two, and what a page costs each part of a large installation.

    python benchmarks/cluster.py
    python benchmarks/cluster.py --pages 4000 --files 8

The pages are one `swde` site's, repeated under new addresses in WARC files, and its wrapper is
learned beforehand. Wall time means something only on an idle machine with a core for each
process, so each one's CPU time is given too: the busiest of them bounds the rate.
"""

import argparse
import filecmp
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import psutil
from redesigns import sites
from workers import MEASURED, SITE

from gleanery.api import outcomes
from gleanery.records import Record
from gleanery.store.db.database import Database
from gleanery.store.ingest.writer import Writer

sys.path.append(str(Path(__file__).resolve().parent.parent))
from gleanery.ontology import load_ontology
from tests.cluster.archives import warc
from tests.clusters import Dask
from tests.crawler.sites import BIKES, Site, bike, shop
from tests.databases import PostgreSQL, programs_of_postgresql

BATCH = 20  # pages that a polite crawl stores together
STORED = 2000
HOSTS, ON_A_HOST = 24, 40


def lay_out(documents, folder, pages, files):
    folder.mkdir()
    numbered = (replace(d, source=f"shop.example/{n}") for n, d in enumerate(cycle(documents)))
    for number in range(files):
        (folder / f"{number:04}.warc.gz").write_bytes(warc(islice(numbered, pages // files)))
    return folder


def cpu_of(*processes):
    return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes)


def extract(ontology, folder, output, *options):
    """Wall seconds, and the command's own CPU seconds."""
    wrappers = folder.with_name("wrappers")
    arguments = ["extract", ontology.path, folder, "--wrappers", wrappers, "-o", output, *options]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, *arguments], check=True, capture_output=True
    )
    return time.perf_counter() - started, json.loads(done.stdout)[0]


def compare(ontology, sample, folder, pages):
    """The cost of starting is measured on the sample, and left out of the costs of a page."""
    alone, together = folder.with_name("alone.jsonl"), folder.with_name("together.jsonl")
    extract(ontology, sample, alone, "--jobs", "1")
    start = extract(ontology, sample, alone, "--jobs", "1")[1]
    wall, own = extract(ontology, folder, alone, "--jobs", "1")
    print(f"one process: {wall:.1f} s; {1000 * (own - start) / pages:.2f} ms of CPU a page")
    with Dask(folder.parent, 0) as dask:
        for count in (1, 2):
            dask.scale(count)
            start = extract(ontology, sample, together, "--cluster", dask.address)[1]
            before = start, cpu_of(dask.scheduler), cpu_of(*dask.workers)
            wall, own = extract(ontology, folder, together, "--cluster", dask.address)
            after = own, cpu_of(dask.scheduler), cpu_of(*dask.workers)
            costs = (1000 * (b - a) / pages for a, b in zip(before, after, strict=True))
            parts = "command {:.2f}, scheduler {:.2f}, workers {:.2f}".format(*costs)
            same = filecmp.cmp(alone, together, shallow=False)
            print(
                f"{count} worker(s): {wall:.1f} s; ms of CPU a page: {parts}; same output: {same}"
            )


def distinct(outcome, number):
    """The page as one about another thing, so that it is stored as a new record."""
    records = [
        Record(
            {k: f"{v} {number}" if isinstance(v, str) and k[0] != "@" else v for k, v in r.items()},
            r.evidence,
        )
        for r in outcome.records
    ]
    url = f"https://shop.example/{number}"
    return replace(outcome, source=url, url=url, records=records)


def store(ontology, read, url):
    """All of this is spent holding the lock on the records, so it bounds all writers together."""
    pages = [distinct(outcome, n) for n, outcome in enumerate(islice(cycle(read), STORED))]
    with Database(url) as database:
        writer = Writer(database, ontology)
        with database.reading() as connection:
            server = psutil.Process(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar())
        for run, name in enumerate(("new", "unchanged")):
            before = time.process_time(), cpu_of(server)
            for start in range(0, STORED, BATCH):
                with database.transaction(crawl=1) as connection:
                    writer.add(connection, pages[start : start + BATCH], at=time.time(), run=run)
            after = time.process_time(), cpu_of(server)
            ours, theirs = (1000 * (b - a) / STORED for a, b in zip(before, after, strict=True))
            print(f"PostgreSQL, {name} pages: ms of CPU a page: {ours:.2f} + server {theirs:.2f}")
            if name == "new":
                print(f"  {size_of(database) / STORED:,.0f} bytes a page, with the indexes")


def crawl(server, folder):
    """A round in which every page has changed, on many hosts at once, with wrappers known."""
    shops = [Site(shop(ON_A_HOST)) for _ in range(HOSTS)]
    (folder / "bikes.yaml").write_text(BIKES)
    arguments = [*(site.url for site in shops), "--db", server.url(server.new_database())]
    command = [sys.executable, "-c", MEASURED, "crawl", "bikes.yaml", *arguments, "--delay", "0.2"]
    postmaster = psutil.Process(server.pid)
    try:
        for price in (None, 999):
            for site in shops:
                site.pages |= {f"/bike/{n}": bike(n, price) for n in range(ON_A_HOST)}
            before = postmaster.cpu_times()
            done = subprocess.run(command, cwd=folder, check=True, capture_output=True)
            time.sleep(0.5)  # a server process's time is added to its parent's when it has ended
    finally:
        for site in shops:
            site.close()
    theirs = sum(postmaster.cpu_times()[2:4]) - sum(before[2:4])
    ours, theirs = (1000 * s / (HOSTS * ON_A_HOST) for s in (json.loads(done.stdout)[0], theirs))
    print(
        f"crawl of {HOSTS} hosts with a delay: ms of CPU a page: {ours:.1f} + server {theirs:.1f}"
    )


def size_of(database):
    with database.reading() as connection:
        return connection.exec_driver_sql(
            "SELECT sum(pg_total_relation_size(oid)) FROM pg_class "
            "WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
        ).scalar()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pages", type=int, default=20_000)
    parser.add_argument("--files", type=int, default=20)
    args = parser.parse_args()
    pages = args.pages // args.files * args.files
    _, path, documents = next(site for site in sites("swde") if site[0] == SITE)
    ontology = load_ontology(path)
    with tempfile.TemporaryDirectory() as name:
        sample = lay_out(documents, Path(name, "sample"), len(documents), 2)
        folder = lay_out(documents, Path(name, "pages"), pages, args.files)
        size = sum(len(document.data) for document in documents) / len(documents)
        packed = sum(file.stat().st_size for file in folder.iterdir()) / pages
        print(f"{pages:,} pages of {size / 1000:.0f} kB, {packed / 1000:.0f} kB in WARC")
        compare(ontology, sample, folder, pages)
        read = list(outcomes(ontology, [sample], wrappers=Path(name, "wrappers")))
    if programs := programs_of_postgresql():
        server = PostgreSQL(programs)
        try:
            server.create()
            store(ontology, read, server.url(server.new_database()))
            with tempfile.TemporaryDirectory() as name:
                crawl(server, Path(name))
        finally:
            server.destroy()


if __name__ == "__main__":
    main()
