"""Scores on the labelled corpora, as they are and made harder.

    python benchmarks/accuracy.py swde products
    python benchmarks/accuracy.py swde --variant scrambled --misses

The corpora and their scoring live in ../shared. A variant takes away something that a site
may not offer: `scrambled` hashes every class and id, `unlabelled` removes the ontologies' extra
labels, and `one-page` learns from each page alone.
"""

import argparse
import json
import re
import runpy
import sys
import tempfile
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import yaml

import gleanery

SHARED = Path(__file__).resolve().parents[2] / "shared"
VARIANTS = ("plain", "scrambled", "unlabelled", "one-page")
NAMES = re.compile(rb"""(\s(?:class|id)\s*=\s*)("[^"]*"|'[^']*'|[^\s>"']+)""", re.IGNORECASE)


def measuring_tool():
    sys.path.insert(0, str(SHARED / "tools"))
    sys.dont_write_bytecode = True
    return runpy.run_path(str(SHARED / "tools" / "measure"))


def scramble(markup):
    def hashed(name):
        return b"c" + sha256(name).hexdigest()[:7].encode()

    def rename(match):
        return b'%s"%s"' % (match[1], b" ".join(map(hashed, match[2].strip(b"\"'").split())))

    return NAMES.sub(rename, markup)


def without_labels(task, scratch):
    """The task, with copies of its ontologies in which a property's only label is its name."""
    pattern = SHARED / "corpora" / task.ontology
    for path in pattern.parent.glob(pattern.name.format("*")):
        ontology = yaml.safe_load(path.read_bytes())
        for cls in ontology["classes"].values():
            for spec in cls["properties"].values():
                if isinstance(spec, dict):
                    spec.pop("labels", None)
        (scratch / path.name).write_text(yaml.safe_dump(ontology, sort_keys=False))
    return replace(task, ontology=str(scratch / pattern.name))


def page_by_page(task, pages):
    found = {}
    for page in sorted(pages.glob("*/*")):
        name = task.ontology.format(page.parent.name.split("-")[0])
        records = gleanery.extract(SHARED / "corpora" / name if "/" in name else name, page)
        found[f"{page.parent.name}/{page.name}"] = [r.to_dict(evidence=True) for r in records]
    return found


def score(name, variant="plain", report=lambda miss: None):
    """The scores of one task of the measuring tool, by name."""
    tool = measuring_tool()
    task = tool["TASKS"][name]
    corpus = SHARED / "corpora" / task.corpus
    gold = [json.loads(line) for line in (corpus / "gold.jsonl").read_bytes().splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages").resolve()
        tool["unpack"](task, corpus, pages)
        if variant == "scrambled":
            for page in pages.glob("*/*"):
                page.write_bytes(scramble(page.read_bytes()))
        if variant == "unlabelled":
            task = without_labels(task, Path(scratch))
        if variant == "one-page":
            found = page_by_page(task, pages)
        else:
            found = tool["extract"](task, [sys.executable, "-m", "gleanery"], pages)
    return task.score([(line, found.get(line["page"], [])) for line in gold], report)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tasks", nargs="+", choices=measuring_tool()["TASKS"])
    parser.add_argument("--variant", choices=VARIANTS, default="plain")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    args = parser.parse_args()
    for name in args.tasks:
        scores = score(name, args.variant, lambda miss: args.misses and print(miss[:300]))
        print(f"{name} ({args.variant}):", *(f"{key} {value:.3f}" for key, value in scores.items()))


if __name__ == "__main__":
    main()
