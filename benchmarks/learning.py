"""CPU time to learn each `swde` site and read its pages, and the time of `gleanery --help`.

python benchmarks/learning.py
"""

import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

import gleanery

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpora" / "swde"


def learning_seconds(site):
    ontology = gleanery.load_ontology(CORPUS / "ontologies" / f"{site.name.split('-')[0]}.yaml")
    start = time.process_time()
    records = list(gleanery.extract(ontology, site))
    return time.process_time() - start, len(records)


def help_seconds():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "gleanery", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(CORPUS / "pages.tar.xz") as pages:
        pages.extractall(scratch, filter="data")
        for site in sorted(Path(scratch).iterdir()):
            seconds, records = learning_seconds(site)
            print(f"{site.name:26}{records:4} records{seconds:7.2f} s")
    print(f"gleanery --help: {median(help_seconds() for _ in range(11)):.3f} s elapsed")


if __name__ == "__main__":
    main()
