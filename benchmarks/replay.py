"""CPU time for each further page of a site, against parsing it with lexbor and nothing else.

    python benchmarks/replay.py

gleanery's row is the whole path: listing and reading the file, choosing the wrapper, replay,
typed values, verification and the JSON line. The peers read, parse and select, and return raw
text. A peer that is not installed is left out; autoscraper needs beautifulsoup4 4.12:

    pip install --target /tmp/peers autoscraper "beautifulsoup4==4.12.*"
    PYTHONPATH=/tmp/peers python benchmarks/replay.py
"""

import argparse
import json
import os
import tarfile
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from selectolax.lexbor import LexborHTMLParser

from gleanery.documents import read_inputs
from gleanery.export import write_records
from gleanery.ontology import load_ontology
from gleanery.pipeline import Pipeline

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpora" / "swde"
# What a person would write for each site: CSS for an element, or a tag with the label in it.
BY_HAND = {
    "book-booksamillion": [
        "h2",
        "h3.author a",
        *(("strong", label) for label in ("ISBN-13", "Publisher", "Date")),
    ],
    "camera-amazon": ["#btAsinTitle", ".priceLarge", ("b", "Brand Name")],
    "camera-buy": [
        "#AuthorArtistTitle_productTitle",
        "#spanMainPrice",
        "#ProductSummary_anchorMfgLink",
    ],
}
PEER_ROUNDS = 3


def text_of(page):
    return page.read_bytes().decode(errors="replace")


def bare_parse(site):
    def run():
        for page in sorted(site.iterdir()):
            LexborHTMLParser(text_of(page))

    return run


def with_gleanery(site):
    ontology = load_ontology(CORPUS / "ontologies" / f"{site.name.split('-')[0]}.yaml")
    pipeline = Pipeline(ontology)

    def run():
        records = (r for outcome in pipeline.run(read_inputs([site])) for r in outcome.records)
        return write_records(records, ontology, output=os.devnull, format="jsonl")

    return run


def with_parsel(site):
    from parsel import Selector

    def select(page, place):
        if isinstance(place, str):
            return page.css(f"{place} ::text").get()
        return page.xpath('//{}[contains(., "{}")]/following-sibling::text()'.format(*place)).get()

    return selecting(site, lambda text: Selector(text=text), select)


def with_soup(site):
    from bs4 import BeautifulSoup

    def select(page, place):
        if isinstance(place, str):
            return (found := page.select_one(place)) and found.get_text()
        label = page.find(place[0], string=lambda text: text and place[1] in text)
        return label and label.next_sibling

    return selecting(site, lambda text: BeautifulSoup(text, "lxml"), select)


def selecting(site, parse, select):
    def run():
        pages = (parse(text_of(page)) for page in sorted(site.iterdir()))
        rows = ([select(page, place) for place in BY_HAND[site.name]] for page in pages)
        return sum(map(any, rows))

    return run


def with_autoscraper(site):
    from autoscraper import AutoScraper

    gold = map(json.loads, (CORPUS / "gold.jsonl").read_bytes().splitlines())
    first = next(line for line in gold if line["page"].startswith(f"{site.name}/"))
    scraper = AutoScraper()
    wanted = {name: values for name, values in first["records"][0].items() if values}
    scraper.build(html=text_of(site.parent / first["page"]), wanted_dict=wanted)
    pages = sorted(site.iterdir())
    return lambda: sum(bool(scraper.get_result_exact(html=text_of(page))) for page in pages)


PEERS = {"parsel": with_parsel, "bs4": with_soup, "autoscraper": with_autoscraper}


def seconds(run):
    start = time.process_time()
    result = run()
    return time.process_time() - start, result


def compare(run, bare, rounds):
    """Each round is set against a bare parse right before it, as a busy machine's speed drifts."""
    pairs = [(seconds(bare)[0], *seconds(run)) for _ in range(rounds)]
    ratio = median(own / base for base, own, _ in pairs)
    return median(own for _, own, _ in pairs), ratio, pairs[-1][2]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    peers = {name: make for name, make in PEERS.items() if find_spec(name) and not args.no_peers}
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(CORPUS / "pages.tar.xz") as pages:
        pages.extractall(scratch, filter="data")
        print(f"{'site':20}{'tool':13}{'ms a page':>10}{'x lexbor':>10}{'pages read':>12}")
        for site in (Path(scratch, name) for name in BY_HAND):
            count, bare = len(list(site.iterdir())), bare_parse(site)
            own = with_gleanery(site)
            own()  # learning is paid once for a site, and is measured elsewhere
            tools = [("lexbor", bare, args.rounds), ("gleanery", own, args.rounds)]
            tools += [(name, make(site), PEER_ROUNDS) for name, make in peers.items()]
            for name, run, rounds in tools:
                cost, ratio, read = compare(run, bare, rounds)
                shown = "" if read is None else f"{read} of {count}"
                print(f"{site.name:20}{name:13}{1000 * cost / count:10.2f}{ratio:10.2f}{shown:>12}")


if __name__ == "__main__":
    main()
