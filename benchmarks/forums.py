"""Accuracy and speed on the two forum corpora, with the stock wrappers and without them.

    python benchmarks/forums.py
    python benchmarks/forums.py forums --no-stock --half development --misses

The features of posts were developed on every other site of `forums`, in alphabetical order.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from accuracy import SHARED, measuring_tool, scramble

from gleanery.documents import read_inputs
from gleanery.forums.reader import PostReader
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.ontology import load_ontology
from gleanery.pipeline.forums import Forums

HALVES = {"all": slice(None), "development": slice(0, None, 2), "other": slice(1, None, 2)}


def extract(pages, stock):
    """Each page's records, and the CPU seconds that reading and learning took."""
    ontology = load_ontology("forum")
    forums = Forums(
        Broadcast(PostReader(ontology, ontology.classes["Post"], None if stock else {}))
    )
    started = time.process_time()
    outcomes = [outcome for _, outcome in forums.run((d, None) for d in read_inputs(pages))]
    seconds = time.process_time() - started
    return [[r.to_dict(evidence=True) for r in outcome.records] for outcome in outcomes], seconds


def score(name, *, stock=True, half="all", scrambled=False, report=lambda miss: None):
    tool = measuring_tool()
    task = tool["TASKS"][name]
    corpus = SHARED / "corpora" / task.corpus
    gold = [json.loads(line) for line in (corpus / "gold.jsonl").read_bytes().splitlines()]
    sites = sorted({line["page"].split("/")[0] for line in gold})[HALVES[half]]
    gold = [line for line in gold if line["page"].split("/")[0] in sites]
    with tempfile.TemporaryDirectory() as scratch:
        tool["unpack"](task, corpus, Path(scratch))
        pages = [Path(scratch, line["page"]) for line in gold]
        for page in pages if scrambled else ():
            page.write_bytes(scramble(page.read_bytes()))
        found, seconds = extract(pages, stock)
    scores = task.score(list(zip(gold, found, strict=True)), report)
    return {**scores, "ms a page": 1000 * seconds / len(gold)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tasks", nargs="*", default=["forums", "forum-engines"])
    parser.add_argument("--no-stock", action="store_true", help="learn every site's wrapper")
    parser.add_argument("--half", choices=HALVES, default="all")
    parser.add_argument("--scrambled", action="store_true", help="hash every class and id")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    args = parser.parse_args()
    for name in args.tasks:
        scores = score(
            name,
            stock=not args.no_stock,
            half=args.half,
            scrambled=args.scrambled,
            report=lambda miss: args.misses and print(miss[:200]),
        )
        print(f"{name}:", *(f"{key} {value:.3f}" for key, value in scores.items()))


if __name__ == "__main__":
    main()
