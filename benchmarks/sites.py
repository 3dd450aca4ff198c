"""The real sites that replay is measured on, chosen by one rule from each corpus."""

import json
import tarfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"
ONTOLOGIES = {
    "swde": str(CORPORA / "swde/ontologies/{}.yaml"),
    "recipes": str(CORPORA / "recipes/ontology.yaml"),
    "products": "product",
    "listings": "listing",
    "wild": str(CORPORA / "wild/ontologies/{}.yaml"),
}


class Site(NamedTuple):
    name: str
    ontology: str
    is_list: bool
    pages: list[bytes]


def largest_sites(corpus, details, lists):
    """So many sites of each kind: those with the most pages, and of equals the first by name."""
    counts = defaultdict(list)
    for line in map(json.loads, (CORPORA / corpus / "gold.jsonl").read_bytes().splitlines()):
        counts[line["page"].partition("/")[0]].append(len(line["records"]))
    ranked = sorted(counts, key=lambda name: (-len(counts[name]), name))
    names = [name for name in ranked if max(counts[name]) == 1][:details]
    names += [name for name in ranked if min(counts[name]) > 1][:lists]
    pages = {name: {} for name in names}
    with tarfile.open(CORPORA / corpus / "pages.tar.xz") as archive:
        for member in archive:
            if member.isfile() and (name := Path(member.name).parent.name) in pages:
                pages[name][member.name] = archive.extractfile(member).read()
    return [
        Site(
            name,
            ONTOLOGIES[corpus].format(name.partition("-")[0]),
            min(counts[name]) > 1,
            [page for _, page in sorted(pages[name].items())],
        )
        for name in names
    ]
