"""What it costs to open a page without parsing it, and the memory that inputs and outputs take.

python benchmarks/documents.py FOLDER_OF_PAGES
"""

import io
import sys
import tarfile
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from selectolax.lexbor import LexborHTMLParser

from gleanery.documents import read_inputs
from gleanery.documents.embedded.scripts import blocks
from gleanery.export import write_records
from gleanery.records import Record

STEPS = {
    "read and parse with lexbor": lambda page: LexborHTMLParser(page.content),
    "read, decode, tell the kind": lambda page: (page.kind, page.markup),
    "the same, and the address": lambda page: page.site,
    "the same, and JSON-LD": lambda page: (page.site, blocks(page, "ld:Product")),
    "read, decode, screen and parse": lambda page: page.tree,
}


def cpu_per_page(step, folder):
    """The best of five rounds, in microseconds, finding the files included."""
    rounds = []
    for _ in range(5):
        start = time.process_time()
        pages = sum(step(page) is not None for page in read_inputs([folder]))
        rounds.append((time.process_time() - start) / pages)
    return min(rounds) * 1e6


def peak_memory(pages, folder):
    """Megabytes that Python holds at most on the way from a tar.gz of pages to a CSV file."""
    with tarfile.open(folder / "pages.tar.gz", "w:gz") as archive:
        for number in range(pages):
            content = f"<h1>Bike {number}</h1>".encode() * 50
            info = tarfile.TarInfo(f"shop/{number}.html")
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    documents = read_inputs([folder / "pages.tar.gz"])
    records = (Record({"@source": page.source, "text": page.markup.decode()}) for page in documents)
    tracemalloc.start()
    write_records(records, None, output=folder / "records.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(folder):
    for name, step in STEPS.items():
        print(f"{name:32} {cpu_per_page(step, folder):6.0f} µs a page")
    for pages in (5_000, 50_000):
        with TemporaryDirectory() as scratch:
            print(
                f"{pages:6} pages from tar.gz to CSV   {peak_memory(pages, Path(scratch)):6.1f} MB"
            )


if __name__ == "__main__":
    main(sys.argv[1])
