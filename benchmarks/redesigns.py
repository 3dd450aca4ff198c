"""How many values outlive a redesign, how many turn wrong, and how often the alarm is false.

    python benchmarks/redesigns.py swde listings
    python benchmarks/redesigns.py wild --taught --every 10
    python benchmarks/redesigns.py swde --revisit --only renamed --misses

A site's wrapper is learned from every second page. The other pages are then read twice, each time
by a new run that has only the saved wrapper: as they are, and redesigned. What the first reading
gave is what the second should give; on `swde`, only where the labels say that it was right.
With `--revisit` the pages that were learned from are redesigned instead, and their values are
remembered, as when a site is monitored. A site with one page has that redesigned, with its values
forgotten unless it is revisited. With `--taught`, each site of `wild` is first taught its first
labelled record, and only those properties are scored.
"""

import argparse
import json
import shutil
import tarfile
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from accuracy import SHARED
from redesigning import REDESIGNS, Brief, redesigned

import gleanery
from gleanery.documents import Document
from gleanery.lifecycle.corrections.correction import Correction
from gleanery.lifecycle.teaching.teacher import teach
from gleanery.pipeline import FolderRepository, Pipeline
from gleanery.records import is_filled, properties_of
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.verify.verifier import agree

PAGES = 20
# All of an entry's visible text, which these redesigns change on purpose.
UNSCORED = ("text",)


def sites(corpus):
    """Each site's name, ontology and pages."""
    pages = defaultdict(list)
    with tarfile.open(SHARED / "corpora" / corpus / "pages.tar.xz") as archive:
        for member in archive:
            if member.isfile():
                path = Path(member.name)
                pages[path.parent.name].append((path.name, archive.extractfile(member).read()))
    for name in sorted(pages):
        own = SHARED / "corpora" / corpus / "ontologies" / f"{name.split('-')[0]}.yaml"
        ontology = "listing" if corpus == "listings" else own
        yield name, ontology, [Document(f"{name}/{n}", data) for n, data in sorted(pages[name])]


def run(ontology, documents, folder):
    """The outcomes of a new run on a copy of the wrappers, and the repository that it leaves."""
    with tempfile.TemporaryDirectory() as scratch:
        repository = FolderRepository(
            Path(shutil.copytree(folder, Path(scratch, "wrappers"))), ontology
        )
        outcomes = list(Pipeline(ontology, repository).run(documents))
        return outcomes, [w for site in {o.site for o in outcomes} for w in repository.load(site)]


@cache
def labels_by_page():
    lines = (SHARED / "corpora" / "swde" / "gold.jsonl").read_bytes().splitlines()
    return {line["page"]: line["records"][0] for line in map(json.loads, lines)}


@cache
def first_records():
    lines = (SHARED / "corpora" / "wild" / "gold.jsonl").read_bytes().splitlines()
    return {line["page"].split("/")[0]: line for line in map(json.loads, reversed(lines))}


def taught(name, ontology, documents, repository):
    """Teach the site its first labelled record, and give the properties that it then keeps."""
    line, properties = first_records()[name], ontology.concrete[0].properties
    labels = line["records"][0].items()
    values = {n: v if properties[n].many else next(iter(v), None) for n, v in labels}
    page = next(document for document in documents if document.source == line["page"])
    teach(ontology, repository, page.site, [Correction(page, values)], documents)
    return {each.name for wrapper in repository.load(page.site) for each in wrapper.taught}


def misread(outcome):
    """The properties that were wrong before any redesign. Only `swde` has labels to tell."""
    if (labels := labels_by_page().get(outcome.source)) is None:
        return []
    return [
        name
        for record in outcome.records
        for name, entries in record.evidence.items()
        if not any(
            agree(entries[0].text, label) or agree(entries[0].context, label)
            for label in labels.get(name, ())
        )
    ]


def values_of(outcome, but=()):
    return Counter(
        (name, json.dumps(value, ensure_ascii=False))
        for record in outcome.records
        for name, value in properties_of(record).items()
        if is_filled(value) and name not in (*UNSCORED, *but)
    )


def victims_of(outcomes, ontology):
    """Two filled properties, of one type if there are such; none that is a part of another."""
    records = [record for outcome in outcomes for record in outcome.records]
    properties = ontology.concrete[0].properties
    spans = [
        {name: e[0].text for name, e in r.evidence.items() if name not in UNSCORED} for r in records
    ]
    names = [
        name
        for name, prop in properties.items()
        if prop.type not in ("title", "url", "image")
        and 2 * sum(name in span for span in spans) > len(spans)
        and not any(
            span[name] in text
            for span in spans
            if name in span
            for n, text in span.items()
            if n != name
        )
    ]
    types = Counter(properties[name].type for name in names)
    return tuple(sorted(names, key=lambda name: -types[properties[name].type]))


def is_false_alarm(outcome):
    warnings = [text for r in outcome.records for text in r.get("@warnings", {}).values()]
    is_flagged = outcome.doubted or any("another" in text for text in warnings)
    return bool(is_flagged or any(notice.kind.startswith("repair") for notice in outcome.notices))


def differs_when_cut(wrappers, ontology, document):
    for replayer in (Replayer(wrapper, ontology) for wrapper in wrappers):
        cut, whole = replayer.replay(document), replayer.replay(document, whole=True)
        if cut and cut.is_cut and (whole is None or cut.records() != whole.records()):
            return True
    return False


def measure_site(name, ontology, documents, args, totals):
    documents = [Document(d.source, redesigned(d, [], None), d.url) for d in documents[:PAGES]]
    learned = documents[::2]
    later = learned if args.revisit else documents[1::2] or learned
    with tempfile.TemporaryDirectory() as folder:
        repository, unscored = FolderRepository(Path(folder), ontology), set()
        if args.taught:
            names = taught(name, ontology, documents, repository)
            unscored = ontology.concrete[0].properties.keys() - names
        list(Pipeline(ontology, repository).run(learned))
        for remembered in () if args.revisit else Path(folder).glob("history/*.json"):
            remembered.unlink()
        before, wrappers = run(ontology, later, folder)
        totals["unchanged"].update(pages=len(before), alarms=sum(map(is_false_alarm, before)))
        for outcome in filter(is_false_alarm, before) if args.misses else ():
            print(f"false alarm {outcome.source}: {outcome.notices} {outcome.doubted}")
        fields = [
            field for wrapper in wrappers for rule in wrapper.records for field in rule.fields
        ]
        labels = {
            f.label.strip(": ")
            for field in fields
            for f in (*field.finds, field.spare)
            if f and f.label
        }
        victims = victims_of(before, ontology)
        for kind in args.only:
            pages = []
            for document, outcome in zip(later, before, strict=True):
                shown = defaultdict(list)
                for record in outcome.records:
                    for prop, entries in record.evidence.items():
                        shown[prop] += entries
                brief = Brief(shown, labels, victims)
                pages.append(
                    Document(
                        document.source, redesigned(document, REDESIGNS[kind], brief), document.url
                    )
                )
            after, repaired = run(ontology, pages, folder)
            gone = victims[:1] if kind == "removed" else ()
            score(f"{kind} {name}", before, after, gone, unscored, totals[kind], args.misses)
            every = [*wrappers, *repaired]
            totals[kind]["cut"] += sum(differs_when_cut(every, ontology, page) for page in pages)


def score(label, before, after, gone, unscored, total, misses):
    lost, wrong = Counter(), Counter()
    for old, new in zip(before, after, strict=True):
        expected, found = (
            values_of(old, [*gone, *unscored, *misread(old)]),
            values_of(new, unscored),
        )
        # A property that the old wrapper never found has nothing to be compared with.
        judged = {name for name, _ in values_of(old, misread(old))}
        found = Counter({key: count for key, count in found.items() if key[0] in judged})
        # A removed value can live on in the page's address, title or embedded data.
        found -= values_of(old, misread(old)) - expected
        total.update(expected=expected.total(), found=found.total())
        lost, wrong = lost + (expected - found), wrong + (found - expected)
    total.update(lost=lost.total(), wrong=wrong.total())
    if misses and (lost or wrong):
        print(f"{label}: lost {lost.total()}, wrong {wrong.total()}")
        for title, values in (("lost", lost), ("wrong", wrong)):
            for name, value in dict(reversed(list(values))).items():
                print(f"    {title} {name} {value[:80]}")
        for notice in (notice for outcome in after for notice in outcome.notices):
            print(f"    {notice.kind}: {notice.message[:200]}")


def report(corpus, totals):
    unchanged = totals.pop("unchanged")
    totals["all"] = sum(totals.values(), Counter())
    print(corpus)
    for kind, total in totals.items():
        kept = 1 - total["lost"] / max(1, total["expected"])
        wrong = total["wrong"] / max(1, total["found"])
        print(f"  {kind:<11} kept {kept:.1%}, wrong {wrong:.2%} of {total['expected']:,} values")
    print(f"  false alarms on {unchanged['alarms']} of {unchanged['pages']} unchanged pages")
    print(f"  the short cut differs from a whole parse on {totals['all']['cut']} pages")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", choices=("swde", "listings", "wild"))
    parser.add_argument("--revisit", action="store_true")
    parser.add_argument("--taught", action="store_true")
    parser.add_argument("--only", nargs="+", choices=REDESIGNS, default=list(REDESIGNS))
    parser.add_argument("--sites", nargs="+", default=[""], help="how their names start")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth site")
    parser.add_argument("--misses", action="store_true", help="print what was lost or wrong")
    args = parser.parse_args()
    for corpus in args.corpora:
        totals = defaultdict(Counter)
        for name, ontology, documents in list(sites(corpus))[:: args.every]:
            if name.startswith(tuple(args.sites)):
                measure_site(name, gleanery.load_ontology(ontology), documents, args, totals)
        report(corpus, totals)


if __name__ == "__main__":
    main()
