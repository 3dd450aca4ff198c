"""Two workers against one, and memory at 5,000 and 50,000 pages.

    python benchmarks/workers.py
    python benchmarks/workers.py --pages 2000 20000

The pages are links to one `swde` site's, and its wrapper is learned beforehand. Wall time means
something only on an idle machine, so CPU time is given too: with N idle cores, the run cannot be
quicker than the larger of the parent's CPU time and an Nth of the total.
"""

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from redesigns import sites

from gleanery.ontology import load_ontology

SITE = "camera-buy"
MEASURED = """
import json, resource, sys
from gleanery.cli import main
try:
    main()
finally:
    own, workers = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
    cpu = [usage.ru_utime + usage.ru_stime for usage in (own, workers)]
    print(json.dumps([*cpu, int(peak.split()[1]) // 1024]))
"""


def lay_out(originals, folder, count):
    for number in range(count):
        path = folder / f"{number // 1000:03}" / f"{number:06}.html"
        path.parent.mkdir(parents=True, exist_ok=True)
        os.link(originals[number % len(originals)], path)
    return folder


def extract(ontology, pages, scratch, jobs):
    """Wall seconds, CPU seconds of the parent and of its workers, and the parent's peak in MB."""
    options = [
        "--wrappers",
        scratch / "wrappers",
        "--jobs",
        str(jobs),
        "-o",
        scratch / f"{jobs}.jsonl",
    ]
    started = time.perf_counter()
    call = [sys.executable, "-c", MEASURED, "extract", ontology.path, pages, *options]
    done = subprocess.run(call, check=True, capture_output=True)
    return time.perf_counter() - started, *json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pages", type=int, nargs="+", default=[5_000, 50_000])
    args = parser.parse_args()
    _, path, documents = next(site for site in sites("swde") if site[0] == SITE)
    ontology = load_ontology(path)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        originals = [scratch / f"{number}.html" for number in range(len(documents))]
        for path, document in zip(originals, documents, strict=True):
            path.write_bytes(document.data)
        extract(ontology, lay_out(originals, scratch / "sample", len(originals)), scratch, 1)
        for count in args.pages:
            pages = lay_out(originals, scratch / str(count), count)
            runs = {jobs: extract(ontology, pages, scratch, jobs) for jobs in (1, 2)}
            for jobs, (wall, own, workers, peak) in runs.items():
                cpu = f"CPU {own:.1f} s + {workers:.1f} s in workers"
                print(f"{count:>6} pages, --jobs {jobs}: {wall:.1f} s, {cpu}, {peak} MB")
            same = filecmp.cmp(scratch / "1.jsonl", scratch / "2.jsonl", shallow=False)
            print(
                f"       two workers: {runs[1][0] / runs[2][0]:.2f} times one; same output: {same}"
            )


if __name__ == "__main__":
    main()
