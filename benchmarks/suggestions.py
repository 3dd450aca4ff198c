"""The share of the `swde` sites' labelled fields that an unedited draft ontology covers.

A field is covered if some property of the draft gives its labelled value on at least half of the
pages that have one.
"""

import json
import tempfile
from collections import defaultdict
from pathlib import Path

from accuracy import SHARED, measuring_tool

import gleanery
from gleanery.advice.draft import draft_ontology
from gleanery.documents import read_inputs
from gleanery.records import properties_of


def covered_fields(site, gold, same_node):
    draft = site.with_suffix(".yaml")
    draft.write_text(draft_ontology(read_inputs([site])), encoding="utf-8")
    records = {Path(r["@source"]).name: r for r in gleanery.extract(draft, site)}
    for name in next(iter(gold.values())):
        wanted = {page: fields[name] for page, fields in gold.items() if fields[name]}
        right = defaultdict(float)
        for page in wanted.keys() & records.keys():
            record = records[page].to_dict(evidence=True)
            for key, value in properties_of(record).items():
                if value not in (None, []):
                    right[key] += same_node(record, key, wanted[page])
        if wanted:
            yield name, 2 * max(right.values(), default=0) >= len(wanted)


def main():
    tool = measuring_tool()
    corpus = SHARED / "corpora" / "swde"
    gold = defaultdict(dict)
    for line in map(json.loads, (corpus / "gold.jsonl").read_bytes().splitlines()):
        site, page = line["page"].split("/")
        gold[site][page] = line["records"][0]
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        tool["unpack"](tool["TASKS"]["swde"], corpus, pages)
        for site, labels in gold.items():
            fields = dict(covered_fields(pages / site, labels, tool["scoring"].same_node))
            results += fields.values()
            print(f"{site}: misses {', '.join(n for n, ok in fields.items() if not ok) or 'none'}")
    print(f"covered: {sum(results)} of {len(results)} fields ({sum(results) / len(results):.0%})")


if __name__ == "__main__":
    main()
