"""CPU time for each further page of a site, against parsing it with lexbor and nothing else.

    python benchmarks/replay.py [--keep FOLDER]

`gleanery` is the whole path: listing and reading the file, choosing the wrapper, replay, typed
values, verification, audits and the JSON line. A site's pages are repeated to make 100, and its
wrappers have been learned from them. With `--keep`, a later run starts from the same wrappers.

The other columns compare ways to reach the wrapper's texts, with no values read. `slices` parses
the elements of its cut, or the whole page if it has none. `frostwork` matches its selectors in one
pass with no tree. `finds` counts those that frostwork can express, of all that need a tree; and
`same` is the share of their texts that it gives as the tree does.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import frostwork
from selectolax.lexbor import LexborHTMLParser
from sites import largest_sites

from gleanery.documents import Document, parse, read_inputs
from gleanery.export import write_records
from gleanery.lifecycle.repository import FolderRepository
from gleanery.ontology import load_ontology
from gleanery.pipeline import Pipeline
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import Page
from gleanery.wrappers.replay import Replayer
from gleanery.wrappers.replay.slices import sliced
from gleanery.wrappers.wdml import read_wdml

# Of each corpus, so many sites about one thing a page, and so many lists.
SITES = {"swde": (3, 0), "recipes": (3, 0), "products": (3, 0), "wild": (3, 3), "listings": (0, 4)}
PAGES = 100


def seconds(run):
    start = time.process_time()
    run()
    return time.process_time() - start


def in_parses(run, bare, rounds):
    """Each round is set against a bare parse right before it, as a busy machine's speed drifts."""
    pairs = [(seconds(bare), seconds(run)) for _ in range(rounds)]
    return median(own / base for base, own in pairs)


def query_for(find, rule):
    """The find as a query of frostwork's; None if it takes more than matching a selector."""
    is_plain = find == Find(select=find.select, attribute=find.attribute)
    if not (is_plain and find.select) or rule.span > 1 or rule.by:
        return None
    query = f"{rule.select or ''} {find.select}".strip()
    query += f"::attr({find.attribute})" if find.attribute else " ::text"
    return query if frostwork.check([query]).ok else None


def other_ways(wrapper, ontology, pages, bare, rounds):
    documents = [Document("page.html", page) for page in pages]
    rules = Replayer(wrapper, ontology).rules
    ways = [(r.rule, w) for r in rules for f in r.fields.values() for w in f.consulted]
    ways = [(rule, way.find) for rule, way in ways if way.find.needs_tree]
    queries = {query: (rule, find) for rule, find in ways if (query := query_for(find, rule))}
    scan = frostwork.Page()
    for query in queries or ["title::text"]:
        scan.field_all(query, query)
    agreed = [
        squeezed(scan.extract(document.markup, "utf-8").to_dict()[query])
        == squeezed(texts_in_tree(document, *queries[query]))
        for document in documents
        for query in queries
    ]
    cycled = [documents[n % len(documents)] for n in range(PAGES)]

    def by_slices():
        for document in cycled:
            (wrapper.cut and sliced(document, wrapper.cut.landmarks)) or parse(document.markup)

    def by_scan():
        for document in cycled:
            scan.extract(document.markup, "utf-8")

    expressed = sum(query_for(find, rule) is not None for rule, find in ways)
    same = f"{sum(agreed) / len(agreed):.0%}" if agreed else "-"
    costs = (in_parses(run, bare, rounds) for run in (by_slices, by_scan))
    return *costs, expressed, len(ways), same


def texts_in_tree(document, rule, find):
    matches = Page.whole(document).root.css(f"{rule.select or ''} {find.select}")
    return [
        node.attrs.get(find.attribute) or "" if find.attribute else node.text() for node in matches
    ]


def squeezed(texts):
    return "".join("".join(texts).split())


def measure(site, folder, rounds):
    """Print the site's line, and return its cost in bare parses; None if it gives no records."""
    pages, kept = folder / site.name, folder / "wrappers" / site.name
    pages.mkdir(parents=True, exist_ok=True)
    for n in range(PAGES):
        (pages / f"{n:03}.html").write_bytes(site.pages[n % len(site.pages)])
    ontology = load_ontology(site.ontology)
    pipeline = Pipeline(ontology, FolderRepository(kept, ontology))

    def own():
        records = (r for outcome in pipeline.run(read_inputs([pages])) for r in outcome.records)
        return write_records(records, ontology, output=os.devnull, format="jsonl")

    def bare():
        for page in sorted(pages.iterdir()):
            LexborHTMLParser(page.read_bytes().decode(errors="replace"))

    own()  # learning is paid once for a site, and is measured elsewhere
    if not (records := own()):
        print(f"{site.name:24}gives no records")
        return None
    ratio, first = in_parses(own, bare, rounds), min(kept.glob("*.wdml"))
    wrapper = read_wdml(first.read_bytes(), first.name)[0]
    slices, scan, expressed, finds, same = other_ways(wrapper, ontology, site.pages[:5], bare, 1)
    print(
        f"{site.name:24}{records / PAGES:8.0f}{1000 * seconds(bare) / PAGES:11.2f}{ratio:10.2f}"
        f"{slices:8.2f}{scan:11.2f}{expressed:4} of {finds:<2}{same:>6}",
        flush=True,
    )
    return ratio


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder for the pages and the wrappers")
    parser.add_argument("corpora", nargs="*", default=list(SITES))
    args = parser.parse_args()
    sites = [site for name in args.corpora for site in largest_sites(name, *SITES[name])]
    print(f"{'site':24} records lexbor, ms  gleanery  slices  frostwork     finds  same")
    with tempfile.TemporaryDirectory() as scratch:
        ratios = [measure(site, args.keep or Path(scratch), args.rounds) for site in sites]
    for title, kinds in (("one thing a page", [False]), ("lists", [True]), ("all", [False, True])):
        own = [r for site, r in zip(sites, ratios, strict=True) if r and site.is_list in kinds]
        if own:
            print(f"{title}: {len(own)} sites, {geometric_mean(own):.2f}, at most {max(own):.2f}")


if __name__ == "__main__":
    main()
