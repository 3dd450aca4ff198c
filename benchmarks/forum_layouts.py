"""Accuracy on made-up threads in the layouts of many engines, in three languages.

    python benchmarks/forum_layouts.py
    python benchmarks/forum_layouts.py kunena ucoz --no-stock --scrambled --misses

Each page is read alone, unless `--together`. `posts` is the share of pages with the right
number of posts, and the other figures are shares of those pages' posts.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

from accuracy import scramble

from gleanery.forums.reader import PostReader
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.ontology import load_ontology
from gleanery.pipeline.forums import Forums

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.forums.layouts import LAYOUTS, PHRASES, mistakes, page_of, thread

SIZES = (4, 1, 2, 12)
FIELDS = "author date body quotes author_rank author_posts link position title".split()


def score(layouts, *, stock, scrambled, together, seed, report):
    ontology = load_ontology("forum")
    reader = PostReader(ontology, ontology.classes["Post"], None if stock else {})
    wrong, pages, posts = Counter(), 0, 0
    for layout, language, size in product(layouts, PHRASES, SIZES):
        if size == SIZES[0] or not together:
            forums = Forums(Broadcast(reader))
        written = thread(language, size, seed + sum(layout.encode()))
        page = page_of(layout, language, written)
        page = replace(page, data=scramble(page.data)) if scrambled else page
        ((_, outcome),) = forums.run([(page, None)])
        found = mistakes(layout, language, written, outcome.records)
        wrong.update(name for _, name, _ in found)
        pages, posts = pages + 1, posts + size * (len(outcome.records) == size)
        for name, (n, value) in {name: (n, value) for n, name, value in found}.items():
            count = sum(name == other for _, other, _ in found)
            report(f"{layout} {language} {size}: {count} {name}, as {value!r} in post {n}")
    shares = {name: 1 - wrong[name] / max(1, posts) for name in FIELDS}
    return {"posts": 1 - wrong["posts"] / pages, **shares}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("layouts", nargs="*", default=LAYOUTS)
    parser.add_argument("--no-stock", action="store_true", help="learn every page's wrapper")
    parser.add_argument("--scrambled", action="store_true", help="hash every class and id")
    parser.add_argument("--together", action="store_true", help="keep a site's wrappers")
    parser.add_argument("--seed", type=int, default=0, help="for other threads")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    args = parser.parse_args()
    scores = score(
        args.layouts,
        stock=not args.no_stock,
        scrambled=args.scrambled,
        together=args.together,
        seed=args.seed,
        report=lambda miss: args.misses and print(miss),
    )
    print(*(f"{name} {value:.3f}" for name, value in scores.items()))


if __name__ == "__main__":
    main()
